"""Looking back over a battle: its positions and turns, each side's luck, and what mattered."""
