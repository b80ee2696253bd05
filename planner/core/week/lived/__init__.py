"""An approved week as it is lived: what has happened to it, and how its remaining days follow."""
