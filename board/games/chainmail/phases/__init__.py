"""The phases of a turn: initiative, moves, artillery, missiles and melee."""
