"""Carrying out moves, melees and wounds at 1:1."""
