"""The tables that ship with the product."""
