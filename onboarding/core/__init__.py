"""The conversation without Django: what is asked, what is known, and the built-in reader."""
