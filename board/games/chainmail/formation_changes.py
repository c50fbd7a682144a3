"""The changes of formation that a unit can make in a mass battle."""

from enum import StrEnum

from msgspec import Struct

from board.table.block import Arc


class Shape(StrEnum):
    LINE = "line"
    COLUMN = "column"
    SQUARE = "square"


class Spacing(StrEnum):
    OPEN = "open order"
    CLOSE = "close order"


class Facing(Struct, frozen=True):
    """Every figure turns on the spot."""

    toward: Arc

    def __str__(self) -> str:
        return f"face {self.toward}"


class Frontage(Struct, frozen=True):
    files: int

    def __str__(self) -> str:
        return f"files {self.files}"


FormationChange = Shape | Spacing | Facing | Frontage

COMMANDED_CHANGES: dict[str, Shape | Spacing] = {
    **{shape.value: shape for shape in Shape},
    **{spacing.value: spacing for spacing in Spacing},
}
"""The changes that are ordered with a `Command`, by its name for them."""


def parse_change(text: str) -> FormationChange:
    """Reads an unfinished change as `str` wrote it into a counter. Raises ValueError for any other text."""
    match text.split(" "):
        case ["face", toward]:
            return Facing(Arc(toward))
        case ["files", files]:
            return Frontage(int(files))
        case [shape]:
            return Shape(shape)
    return Spacing(text)
