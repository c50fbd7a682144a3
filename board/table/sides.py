"""The two sides of a battle."""

from enum import StrEnum

from board.table.keeping import kept


class Side(StrEnum):
    RED = "red"
    BLUE = "blue"

    @kept
    def other(self) -> "Side":
        return Side.BLUE if self is Side.RED else Side.RED

    @property
    def label(self) -> str:
        return self.value.capitalize()
