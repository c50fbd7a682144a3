"""Army lists, scenarios and saves."""
