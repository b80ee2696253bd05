"""The household's week of meals."""
