"""The general's search over whole turns."""
