"""Moving units in any game: drags, planned moves, placing, leaps, and who is in melee."""
