"""What siege equipment does to shooting: whom it hides, whom it covers, and who can shoot from it."""

import shapely

from board.engine.assault.crews import carried_by, footprint, in_ranks, present, ridden_by
from board.engine.assault.pieces import SiegePiece
from board.engine.state import State, Unit, once_a_position
from board.table.geometry import Outline, bounds_of, gap
from rules.siege.assault import ASSAULT
from rules.siege.equipment import PieceKind
from rules.siege.shelter import Shelter

HALF_A_MAN = 0.5
"""Inches by which a line to a man's centre may pass a mantlet, and he still be behind it."""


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


@once_a_position
def _men_behind_mantlets(state: State) -> dict[str, list[Unit]]:
    """At 1:1, for each mantlet, the men who are close behind it, the nearest first."""
    found = {}
    for piece in state.equipment.values():
        if piece.kind is PieceKind.MANTLET and not piece.alight:
            board = footprint(state, piece)
            near = present(state, state.base_index.within(bounds_of(board.front, ASSAULT.mantlet_reach + 1)))
            inches = {
                man.id: round(gap(board.front, man.block.outlines[0]), 3)
                for man in near
                if man.side is piece.side and board.pose.local(man.block.centre)[1] < 0
            }
            close = [name for name in inches if inches[name] <= ASSAULT.mantlet_reach + piece.row.depth]
            found[piece.id] = present(state, sorted(close, key=lambda name: (inches[name], name)))
    return found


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
    line, best = shapely.LineString([shooter.block.centre, target.block.centre]), Shelter.NONE
    for name, men in _men_behind_mantlets(state).items():
        names, piece = [man.id for man in men], state.equipment[name]
        facing_him = target.id in names and piece.pose.local(shooter.block.centre)[1] > 0
        if facing_him and line.dwithin(shapely.LineString(footprint(state, piece).front), HALF_A_MAN):
            best = max(best, Shelter.FULL if target.id in names[: piece.row.shelters] else Shelter.SOFT)
    return best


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
    for name, men in ({} if in_ranks(state) else _men_behind_mantlets(state)).items():
        shooters = [man.id for man in men[: state.equipment[name].row.shelters] if state.troop(man).range]
        if unit.id in shooters[ASSAULT.mantlet_shooters :]:
            return (
                f"Only one man shoots from a mantlet, and {state.units[shooters[0]].name} has the loophole."
            )
    return None
