"""The table, in inches: terrain, bases, contact, paths and sight. It knows no game."""
