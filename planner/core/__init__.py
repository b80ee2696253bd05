"""Plain Python: no Django, network, clock or global randomness."""
