"""Reads of the conversation."""
