"""The rulebooks: dice, tables and odds. Nothing here knows where a figure stands."""
