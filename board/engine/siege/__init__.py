"""Sieges as both games play them."""
