"""Carrying out moves, melees and losses in a mass battle."""
