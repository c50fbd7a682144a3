"""The creatures' abilities, as they act on the table."""
