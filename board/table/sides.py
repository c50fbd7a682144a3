"""The two sides of a battle."""

from enum import StrEnum

from board.table.caching import cached


class Side(StrEnum):
    RED = "red"
    BLUE = "blue"

    @cached
    def other(self) -> "Side":
        return Side.BLUE if self is Side.RED else Side.RED

    @property
    def label(self) -> str:
        return self.value.capitalize()
