"""The captain's and the general's use of all but ordinary moves and attacks. Each game lists its own."""
