"""Chainmail's man-to-man combat, in which one figure is one man."""
