"""Keeping the diary, and answering a check-in."""
