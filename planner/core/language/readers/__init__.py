"""One reader for each thing that people talk about. Each returns a `Reading`."""
