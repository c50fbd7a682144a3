"""The columns of a player's own creatures, for Chainmail at either scale."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import asdict

from board.files.forms import plainly
from board.files.sheets import plain_number
from board.files.troop_sheets import NAME_HEADINGS, TroopSchema
from board.files.type_forms import TypeForm
from board.games.chainmail.fantasy.creature_form import creature_form
from board.games.chainmail.queries import as_troops
from board.table.errors import BadInput
from rules.chainmail.troops import ChainmailTroop
from rules.conversion import chainmail
from rules.conversion.stat_block import StatBlock
from rules.conversion.worksheet import Worksheet
from rules.fantasy.creatures import COLUMNS, LINES, BadCreature, creature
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
        cells = {
            column: cell if column in ("name", "stat_block") else plain_number(cell)
            for column, cell in row.items()
        }
        if cells.get("abilities", "").lower() == "none":
            cells["abilities"] = ""  # unlike an empty cell, it takes none from the creature that it is like
        try:
            return self._sized(creature(cells))
        except BadCreature as fault:
            raise BadInput(plainly(str(fault))) from None

    def suffices(self, headings: Sequence[str]) -> bool:
        return bool({"like", "defend_as"} & set(self.columns_of(headings)))

    def convert(self, block: StatBlock) -> Worksheet:
        return chainmail.convert(block)

    @property
    def form(self) -> TypeForm:
        return creature_form()

    def follow_changes(self, sheet: Worksheet, changed: Mapping[str, str]) -> None:
        chainmail.follow_changes(sheet, changed)

    def cells_of(self, troop: Profile) -> dict[str, str]:
        troops = as_troops(troop)
        traits = troops.creature_traits
        alike = [line for line in LINES.values() if _morale_line(line) == _morale_line(troops)]
        line = min(alike, key=lambda line: (line.name != line.melee_class.label.title(), bool(line.traits)))
        values = {
            "name": troops.name,
            "points": troops.cost,
            "move": troops.move,
            "charge": troops.charge,
            "range": troops.range,
            "defend_as": troops.melee_class.value,
            **{column: value for column, value in asdict(traits).items() if column in COLUMNS},
            "abilities": "; ".join(traits.abilities),
            "morale": troops.morale_rating,
            "line": line.name,
            **{column: getattr(troops, column) for column in ("icon", "aliases", "singular", "figure")},
            "stat_block": troops.stat_block,
        }
        return {column: _cell(value) for column, value in values.items()}


def _morale_line(troops: ChainmailTroop) -> tuple[int, int, str]:
    """All that a creature takes from the historical troops in its `line` column."""
    return troops.loss_divisor, troops.loss_score, troops.charge_row


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.15g}" if isinstance(value, float) else str(value)
