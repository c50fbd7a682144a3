"""Tools that alter a table with the mouse. The editor and the referee share them."""
