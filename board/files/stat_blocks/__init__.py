"""Reading D&D stat blocks as people write them: `block.py` reads one, and `documents.py` a file of them."""

LONGEST_BLOCK = 10_000
MOST_CREATURES = 10_000
