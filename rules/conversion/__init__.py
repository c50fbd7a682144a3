"""Turning a D&D stat block into a troop type, for Book of War and for Chainmail."""
