"""What a move is worth, in points."""
