"""The life cycle that every kind of plan shares."""
