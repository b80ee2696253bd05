"""The meal library in Django admin."""
