"""A household's meals, their photos, and what it teaches the food table."""
