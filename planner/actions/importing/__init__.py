"""Recipes and a household's archive, on their way in."""
