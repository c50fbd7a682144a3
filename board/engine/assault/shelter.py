"""What siege equipment does to shooting: whom it hides, whom it covers, and who can shoot from it."""

import math

from board.engine.assault.crews import carried_by, footprint, in_ranks, present, ridden_by
from board.engine.assault.pieces import SiegePiece
from board.engine.state import State, Unit, once_a_position
from board.table.geometry import Outline
from rules.siege.assault import ASSAULT
from rules.siege.equipment import PieceKind
from rules.siege.shelter import Shelter

FAR_BEHIND = 2 * ASSAULT.mantlet_reach
HALF_A_MAN = 0.5
"""Inches by which a line to a man's centre may pass a mantlet, and he still be behind it."""


@once_a_position
def tower_outlines(state: State) -> tuple[Outline, ...]:
    towers = (piece for piece in state.equipment.values() if piece.kind is PieceKind.SIEGE_TOWER)
    return tuple(footprint(state, tower).outlines[0] for tower in towers)


def height_of(state: State, unit: Unit) -> int:
    """Its level, counting the top of a siege tower."""
    on_top = any(unit.id in piece.top for piece in state.equipment.values())
    return ASSAULT.tower_level if on_top else state.level_of(unit)


def roof_over(state: State, man: Unit) -> SiegePiece | None:
    """At 1:1, the ram or siege tower that hides a man."""
    heavy = (piece for piece in state.equipment.values() if piece.kind.is_heavy)
    piece = next((piece for piece in heavy if man.id in (*piece.crew, *piece.climbers)), None)
    return piece if piece and not in_ranks(state) else None


def _men_behind(state: State, mantlet: SiegePiece) -> list[Unit]:
    """At 1:1, those who are close behind it, the nearest first. One that is burning shelters nobody."""
    pose, inches = state.pose_of(mantlet), {}
    for man in [] if mantlet.alight else state.army(mantlet.side):
        right, ahead = pose.local(man.block.centre)
        away = (
            math.hypot(max(0.0, abs(right) - mantlet.row.width / 2), ahead) - HALF_A_MAN - mantlet.row.depth
        )
        if ahead < 0 and away <= ASSAULT.mantlet_reach:
            inches[man.id] = round(away, 3)
    return present(state, sorted(inches, key=lambda name: (inches[name], name)))


def _has_full_set(state: State, unit: Unit) -> bool:
    mantlets = carried_by(state, unit, PieceKind.MANTLET)
    return bool(mantlets) and len(mantlets) >= unit.figures // ASSAULT.figures_per_piece


def shelter_from_equipment(state: State, shooter: Unit, target: Unit) -> Shelter:
    if in_ranks(state):
        right, ahead = target.block.pose.local(shooter.block.centre)
        from_ahead = ahead > 0 and abs(right) - target.block.width / 2 <= ahead
        screens = any(piece.kind is not PieceKind.LADDER for piece in carried_by(state, target))
        if not (from_ahead and screens) or ridden_by(state, target):
            return Shelter.NONE
        return Shelter.FULL if _has_full_set(state, target) else Shelter.SOFT
    if height_of(state, target) > state.level_of(target):
        return Shelter.SOFT if height_of(state, shooter) < ASSAULT.tower_level else Shelter.NONE
    best = Shelter.NONE
    for piece in state.equipment.values():
        if piece.kind is PieceKind.MANTLET and _is_between(state, piece, shooter, target):
            names = [man.id for man in _men_behind(state, piece)]
            if target.id in names:
                best = max(best, Shelter.FULL if target.id in names[: piece.row.shelters] else Shelter.SOFT)
    return best


def _is_between(state: State, mantlet: SiegePiece, shooter: Unit, target: Unit) -> bool:
    pose = state.pose_of(mantlet)
    (x0, y0), (x1, y1) = pose.local(shooter.block.centre), pose.local(target.block.centre)
    return y1 < 0 < y0 and abs(x1 + (x0 - x1) * y1 / (y1 - y0)) <= mantlet.row.width / 2 + HALF_A_MAN


def most_shooters(state: State, unit: Unit) -> int:
    """In ranks. Behind a full set of mantlets, only so many shoot for each."""
    if state.equipment and _has_full_set(state, unit):
        return len(carried_by(state, unit, PieceKind.MANTLET)) * ASSAULT.mantlet_shooters
    return unit.figures


def why_no_shot_from_equipment(state: State, unit: Unit) -> str | None:
    if piece := roof_over(state, unit):
        return f"{unit.name} is inside the {piece.kind}, and can't shoot."
    if any(unit.id in piece.climbers for piece in state.equipment.values()):
        return state.say(unit, "{name} {are} climbing, and can't shoot.")
    for piece in () if in_ranks(state) else state.equipment.values():
        if piece.kind is PieceKind.MANTLET and math.dist(piece.pose.point, unit.block.centre) < FAR_BEHIND:
            sheltered = _men_behind(state, piece)[: piece.row.shelters]
            shooters = [man for man in sheltered if state.troop(man).range]
            if unit.id in [man.id for man in shooters[ASSAULT.mantlet_shooters :]]:
                return f"Only one man shoots from a mantlet, and {shooters[0].name} has the loophole."
    return None
