"""The phases of a side's turn: move, attack, split move and morale."""
