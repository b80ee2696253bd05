"""Other apps' recipe files as plain values, and our own exports. `files.read_file` is the way in."""
