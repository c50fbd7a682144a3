"""Who fights whom at a wall: units in ranks by one of the ways up, and men from a ladder or a tower."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from board.engine.assault.counters import STORMING
from board.engine.assault.crews import in_ranks, ridden_by
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.wall_faces import head_of, holders, holders_at, in_oil, inches_from
from board.engine.state import State, Unit, once_a_position
from board.table.castle.structure import Structure
from board.table.contact import CLOSE, distance, nearest_points
from board.table.geometry import Outline, Point, between
from rules.siege.assault import ASSAULT
from rules.siege.equipment import PieceKind
from rules.siege.ways import WayUp


class Ascent(NamedTuple):
    """A unit in ranks on its way up a structure."""

    way: WayUp
    structure: Structure
    heads: tuple[Outline, ...]
    """Where it comes over the top."""
    pieces: tuple[SiegePiece, ...] = ()


class WallFight(NamedTuple):
    attacker: Unit
    defender: Unit
    way: WayUp
    abreast: int
    """The attacker's figures that can strike."""
    points: tuple[Point, ...]
    pieces: tuple[SiegePiece, ...] = ()

    def figures_of(self, unit: Unit) -> int:
        """How many figures of either side can strike."""
        each = 1 if unit.id == self.attacker.id else self.way.defenders_each
        return min(unit.figures, self.abreast * each)

    def enemy_of(self, unit: Unit) -> Unit:
        return self.defender if unit.id == self.attacker.id else self.attacker


def ascent_by(state: State, pieces: Sequence[SiegePiece]) -> Ascent:
    """By some pieces that stand against a wall. With a siege tower among them, the ladders are not used."""
    towers = [piece for piece in pieces if piece.kind is PieceKind.SIEGE_TOWER]
    used, way = (towers, WayUp.DRAWBRIDGE) if towers else (pieces, WayUp.LADDERS)
    heads = tuple(head_of(state, piece) for piece in used)
    return Ascent(way, state.structure(used[len(used) // 2].against), heads, tuple(used))


def ascent_of(state: State, unit: Unit) -> Ascent | None:
    """The one that a unit has begun."""
    if pieces := [piece for piece in state.equipment.values() if unit.id in piece.climbers and piece.against]:
        return ascent_by(state, pieces)
    castle, name = state.survey.castle, unit.get(STORMING)
    if castle and name in castle.structures:
        structure = castle.structures[name]
        if structure.level > state.level_of(unit) and structure in castle.touched_by(unit.block):
            return Ascent(WayUp.STAIRS, structure, (unit.block.outlines[0],))
    return None


def holders_against(state: State, unit: Unit, ascent: Ascent) -> list[Unit]:
    return holders(state, unit.side, ascent.structure, ascent.heads)


@once_a_position
def wall_fights(state: State) -> list[WallFight]:
    """Those of units in ranks. There are none at 1:1."""
    if state.survey.castle is None or not in_ranks(state):
        return []
    standing = [unit for unit in state.units.values() if not (unit.routed or unit.aloft)]
    fights = [fight for unit in standing if (fight := _from_below(state, unit))]
    return [*fights, *_along_the_top(state, [unit for unit in standing if state.level_of(unit)])]


def fights_of(state: State, unit: Unit) -> list[WallFight]:
    return [fight for fight in wall_fights(state) if unit.id in (fight.attacker.id, fight.defender.id)]


def _from_below(state: State, unit: Unit) -> WallFight | None:
    ascent = ascent_of(state, unit)
    if state.foes(unit) or not (ascent and (enemies := holders_against(state, unit, ascent))):
        return None
    if ascent.way is WayUp.STAIRS:
        point = between(*nearest_points(unit.block.outlines[0], enemies[0].block))
        return WallFight(unit, enemies[0], ascent.way, ASSAULT.inner_ladders, (point,))
    clear = (
        piece for piece in ascent.pieces if not (in_oil(state, piece) or piece.is_swept(state.clock.turn))
    )
    if not (pieces := tuple(clear)[: unit.figures]):
        return None
    abreast = len(pieces) * (ASSAULT.tower_abreast if ascent.way is WayUp.DRAWBRIDGE else 1)
    points = tuple(state.pose_of(piece).point for piece in pieces)
    return WallFight(unit, enemies[0], ascent.way, abreast, points, pieces)


def _along_the_top(state: State, units: list[Unit]) -> Iterator[WallFight]:
    for unit in (unit for unit in units if unit.side is state.clock.first):
        foes = state.foes(unit)
        for enemy in (other for other in units if other.side is not unit.side and other not in foes):
            if (
                state.level_of(unit) == state.level_of(enemy)
                and distance(unit.block, enemy.block) <= 2 * CLOSE
            ):
                point = nearest_points(unit.block.outlines[0], enemy.block)[0]
                yield WallFight(unit, enemy, WayUp.RAMPART, ASSAULT.run_abreast, (point,))


@once_a_position
def opponents_over_the_wall(state: State, man: Unit) -> list[Unit]:
    """At 1:1, those whom a man on a ladder or in a siege tower can fight. Only the foremost have any."""
    piece = ridden_by(state, man)
    if not (piece and piece.against and man.id in piece.climbers):
        return []
    place = piece.climbers.index(man.id)
    if piece.kind is PieceKind.LADDER:
        is_first = place == 0 and not piece.is_swept(state.clock.turn)
        return holders_at(state, piece)[: ASSAULT.ladder_defenders] if is_first else []
    is_abreast = place < ASSAULT.tower_abreast and piece.since < state.clock.turn
    return holders_at(state, piece)[: ASSAULT.tower_abreast] if is_abreast else []


def reach_from_equipment(state: State, one: Unit, other: Unit) -> bool | None:
    """At 1:1, whether two enemies can fight. None if neither is on a ladder or in a tower."""
    for man, enemy in (one, other), (other, one):
        if piece := ridden_by(state, man):
            opposed = any(enemy.id == opponent.id for opponent in opponents_over_the_wall(state, man))
            return opposed and inches_from(enemy, head_of(state, piece)) <= ASSAULT.held_within + 1e-6
    return None
