"""Workout programmes and diet plans."""
