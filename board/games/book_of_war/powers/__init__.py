"""What a unit can be ordered to do besides moving and fighting."""
