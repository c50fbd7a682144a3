"""Duels: one Book of War troop type against another along a line, fought by the ten thousand."""
