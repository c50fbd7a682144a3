"""Siege equipment: what each piece is and costs, who may bring it, and how fast it goes."""

import math
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from rules import words
from rules.profiles import Profile
from rules.siege.assault import ASSAULT
from rules.tables import read_table


class PieceKind(StrEnum):
    SIEGE_TOWER = "siege tower"
    RAM = "ram"
    MANTLET = "mantlet"
    LADDER = "ladder"

    @property
    def is_heavy(self) -> bool:
        """Whether it goes on wheels, and takes up room on the table."""
        return self in (PieceKind.SIEGE_TOWER, PieceKind.RAM)


class PieceRow(Struct, frozen=True):
    kind: PieceKind
    width: float
    depth: float
    inches_per_man: float
    max_move: float
    least_crew: int
    most_crew: int
    """More men than this add nothing to it."""
    shelters: int
    defense: int
    """The damage that destroys it; 0 if nothing does."""
    burns_in_oil: bool
    points: float


EQUIPMENT = {row.kind: row for row in read_table("rules.siege", "equipment.csv", PieceRow)}
Equipment = tuple[PieceKind, ...]
"""What one unit of an army list brings, with an entry for each piece."""


def in_order(pieces: Sequence[PieceKind]) -> Equipment:
    """The heaviest first."""
    return tuple(sorted(pieces, key=list(PieceKind).index))


def equipment_price(pieces: Equipment) -> float:
    return sum(EQUIPMENT[kind].points for kind in pieces)


def equipment_phrases(pieces: Sequence[PieceKind]) -> list[str]:
    """Such as ["ram", "4 ladders"], as an army list writes them."""
    counts = Counter(in_order(pieces)).items()
    return [kind.value if kind.is_heavy else words.count(count, kind.value) for kind, count in counts]


def speed_with(kind: PieceKind, men: int, move: float) -> float:
    """The inches in a turn that so many men go with one piece, if their own move is `move`."""
    row = EQUIPMENT[kind]
    if kind is PieceKind.LADDER:
        return move if men >= row.most_crew else move * ASSAULT.lone_ladder_speed
    if men < row.least_crew:
        return 0.0
    return min(move, row.max_move, math.floor(men * row.inches_per_man))


def why_not_brought(troop: Profile, figures: int, pieces: Equipment, in_ranks: bool) -> str | None:
    """Why one unit of an army list can't have this equipment. `in_ranks` is False at 1:1."""
    if not pieces:
        return None
    if not troop.man_sized or troop.alone:
        return "only a unit of man-sized foot can bring siege equipment."
    heavy = [kind for kind in pieces if kind.is_heavy]
    if len(heavy) > 1:
        return "a unit can push only one ram or siege tower."
    crew = sum(EQUIPMENT[kind].least_crew for kind in (heavy if in_ranks else pieces))
    if figures < crew:
        return f"it takes at least {words.figures(crew)} to bring {words.listed(equipment_phrases(pieces))}."
    most = figures // ASSAULT.figures_per_piece
    for kind in PieceKind.LADDER, PieceKind.MANTLET:
        if in_ranks and pieces.count(kind) > most:
            return (
                f"a unit may have one {kind} for each {ASSAULT.figures_per_piece} figures, "
                f"so {most or 'none'} for {figures}."
            )
    return None


def still_brought(troop: Profile, figures: int, pieces: Equipment, in_ranks: bool) -> Equipment:
    """As much of some equipment as a unit may have, the heaviest first."""
    kept: Equipment = ()
    for kind in in_order(pieces):
        if not why_not_brought(troop, figures, (*kept, kind), in_ranks):
            kept += (kind,)
    return kept
