"""The columns of a player's own creatures, for Chainmail at either scale."""

from collections.abc import Callable, Mapping, Sequence

from board.files.forms import plainly
from board.files.sheets import plain_number
from board.files.troop_sheets import NAME_HEADINGS, TroopSchema
from board.table.errors import BadInput
from rules.chainmail.troops import ChainmailTroop
from rules.fantasy.creatures import COLUMNS, BadCreature, creature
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
    def __init__(self, sized: Callable[[ChainmailTroop], Profile]) -> None:
        """`sized` fits a creature to the game's scale."""
        self.columns: Mapping[str, Sequence[str]] = {name: OTHER_HEADINGS.get(name, ()) for name in COLUMNS}
        self._sized = sized

    def troop(self, row: dict[str, str], columns: Sequence[str], warnings: list[str]) -> Profile:
        cells = {column: cell if column == "name" else plain_number(cell) for column, cell in row.items()}
        if cells.get("abilities", "").lower() == "none":
            cells["abilities"] = ""  # unlike an empty cell, it takes none from the creature that it is like
        try:
            return self._sized(creature(cells))
        except BadCreature as fault:
            raise BadInput(plainly(str(fault))) from None
