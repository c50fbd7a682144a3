"""Book of War, by Daniel R. Collins: the 2011 Basic game, and the 2023 edition with its fantasy troops."""
