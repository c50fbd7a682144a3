"""What a game tells its players about its own rules: what ground does, and a sheet of its tables."""

from collections.abc import Sequence
from typing import NamedTuple

from board.engine.state import State
from board.table.terrain import Ground


class ReferenceTable(NamedTuple):
    """One table of the quick-reference sheet. The first cell of each row is its heading."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    """How to read it."""


class Guide:
    """A game's help. Its numbers come from the tables that the game is played by."""

    def ground(self, state: State, kind: Ground) -> list[str]:
        """What a kind of ground does in this battle, as short sentences."""
        return []

    def pages(self, state: State) -> dict[str, list[ReferenceTable]]:
        """The tables that this battle uses, by the title of their page."""
        return {}


def moves_in_words(moves: float) -> str:
    """A number of moves, as "half a move" or "2 moves"."""
    names = {0.25: "a quarter move", 0.5: "half a move", 1: "a move", 1.5: "a move and a half"}
    return names.get(moves, f"{moves:g} moves")
