"""Pages. Each finds what this person may see, validates, calls an action and responds."""
