"""A bot's rough, quick model of the table and of the game's odds."""
