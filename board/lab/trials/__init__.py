"""Army trials: whole battles fought many times over, and what they show."""
