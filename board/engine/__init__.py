"""State, orders, events and phases, with a referee for each game."""
