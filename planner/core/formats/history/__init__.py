"""Files of past workouts and weights. `files.read_history` tells the kind by its header."""
