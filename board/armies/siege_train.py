"""Choosing a unit's siege equipment, in the army builder or the editor."""

from collections.abc import Sequence

from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.table.errors import BadInput
from rules import words
from rules.profiles import Profile
from rules.siege.equipment import EQUIPMENT, PieceKind, in_order, still_brought, why_not_brought

USES = {
    PieceKind.SIEGE_TOWER: "Lets down a drawbridge onto a wall",
    PieceKind.RAM: "Batters a gate or a wall",
    PieceKind.MANTLET: "Shelters the men behind it from arrows",
    PieceKind.LADDER: "Reaches a rampart, but not a tower",
}
PIECE_TIPS = {kind: f"{use}. {words.count(EQUIPMENT[kind].points, 'point')}." for kind, use in USES.items()}


def can_bring_equipment(troop: Profile) -> bool:
    return troop.man_sized and not troop.alone


def with_equipment(referee: Referee, unit: Recruits, pieces: Sequence[PieceKind]) -> Recruits:
    """The unit with as many of the pieces as it may have."""
    in_ranks = referee.formation.has_ranks
    return unit._replace(equipment=still_brought(unit.troop, unit.figures, in_order(pieces), in_ranks))


def with_pieces(referee: Referee, unit: Recruits, kind: PieceKind, count: int) -> Recruits:
    """The unit with up to so many of one kind. A ram replaces a tower. Raises BadInput if it can add none."""
    others = [
        other for other in unit.equipment if other is not kind and not (kind.is_heavy and other.is_heavy)
    ]
    pieces = in_order([*others, *[kind] * min(count, unit.equipment.count(kind) + 1)])
    if reason := why_not_brought(unit.troop, unit.figures, pieces, referee.formation.has_ranks):
        raise BadInput(reason.capitalize())
    for _ in range(min(count, unit.figures) - pieces.count(kind)):
        if not why_not_brought(unit.troop, unit.figures, (*pieces, kind), referee.formation.has_ranks):
            pieces += (kind,)
    return unit._replace(equipment=in_order(pieces))
