"""The games. Each is a folder with its referee, its phases, and what the bots know of it."""
