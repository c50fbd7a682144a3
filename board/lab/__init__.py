"""Experiments: whole battles fought many times over, and duels that price troop types."""
