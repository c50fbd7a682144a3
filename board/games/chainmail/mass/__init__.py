"""Chainmail's mass battles, in which a unit is a block of figures."""
