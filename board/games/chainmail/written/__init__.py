"""The simultaneous turn: both sides write their orders in secret, and then everything moves at once."""
