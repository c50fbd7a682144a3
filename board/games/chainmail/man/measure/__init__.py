"""Measuring shots, and pairing men off for melee."""
