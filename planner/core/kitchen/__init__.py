"""What a kitchen holds from one week to the next, and what its people think of their dishes."""
