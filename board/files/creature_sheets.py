"""The columns of a player's own creatures, for Chainmail at either scale."""

from collections.abc import Mapping, Sequence

from board.engine.orders import Refusal
from board.engine.referee import Referee
from board.files.forms import plainly
from board.files.sheets import plain_number
from board.files.troop_sheets import NAME_HEADINGS, TroopSchema
from board.table.errors import BadInput
from rules.fantasy.creatures import COLUMNS
from rules.profiles import Profile

OTHER_HEADINGS = {
    "name": (*NAME_HEADINGS, "creature", "monster"),
    "points": ("cost", "price", "pts"),
    "move": ("movement",),
    "fly": ("flight",),
    "defend_as": ("defends as",),
    "attack_as": ("attacks as",),
    "alignment": ("align",),
    "abilities": ("special",),
}


class CreatureSchema(TroopSchema[Profile]):
    def __init__(self, referee: Referee) -> None:
        self.columns: Mapping[str, Sequence[str]] = {name: OTHER_HEADINGS.get(name, ()) for name in COLUMNS}
        self._referee = referee

    def troop(self, row: dict[str, str], columns: Sequence[str], warnings: list[str]) -> Profile:
        cells = {column: cell if column == "name" else plain_number(cell) for column, cell in row.items()}
        if cells.get("abilities", "").lower() == "none":
            cells["abilities"] = ""  # unlike an empty cell, it takes none from the creature that it is like
        return refereed(cells, self._referee)


def refereed(cells: Mapping[str, str], referee: Referee) -> Profile:
    """The type that a game makes of a row in its own columns."""
    try:
        return referee.own_troops(cells)
    except Refusal as refusal:
        raise BadInput(plainly(str(refusal))) from None
