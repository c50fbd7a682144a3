"""Making army lists: the roster as a builder shows it, random armies, and a list being edited."""
