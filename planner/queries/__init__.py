"""Reads, always scoped to a household. Rows become the core's values here."""
