"""Rollouts: rough simulations of the next few turns, hundreds at once, as arrays."""
