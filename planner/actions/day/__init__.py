"""One person's day of new recipes."""
