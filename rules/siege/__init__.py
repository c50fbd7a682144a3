"""The numbers and dice of sieges, which both games play."""
