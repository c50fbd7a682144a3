"""The moves that a bot considers, and turning one into an order."""
