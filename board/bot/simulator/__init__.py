"""A simplified battle, compiled by numba, in which the bots weigh their moves and play them out."""
