"""A castle as it now stands. `parts` says what there is, `building` models it, and `layer` paints it."""
