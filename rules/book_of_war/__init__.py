"""Book of War, by Daniel R. Collins: the 2011 Basic game."""
