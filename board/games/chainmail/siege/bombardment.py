"""What a burst or a ball does among walls: what it strikes, and whom a wall shields."""

import math
from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from board.engine.assault.pieces import SiegePiece
from board.engine.assault.wrecking import (
    area_of,
    damage_piece,
    ignite_piece,
    piece_name,
    piece_strength,
    pieces_under,
)
from board.engine.play import Play
from board.engine.siege.damage import can_be_damaged, damage, ignite, strength_of, target_name
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.mass.resolve.losses import hit
from board.games.chainmail.queries import troops_of
from board.table.castle.structure import Structure
from board.table.geometry import Outline, Point
from board.table.sides import Side
from rules import words
from rules.pools import Line

SiegeTarget = Structure | Unit | SiegePiece
"""What a shot can damage: a structure, an engine, or a piece of equipment."""


def struck_by_burst(state: State, outline: Outline, centre: Point, but: str = "") -> SiegeTarget | None:
    """The one thing that a burst touches nearest its centre. Engines count only where there is a castle."""
    if (castle := state.survey.castle) is None:
        return None
    area, middle = shapely.Polygon(outline), shapely.Point(centre)
    shapes: list[tuple[SiegeTarget, BaseGeometry]] = [
        (structure, castle.abatis_of(structure) if structure.fallen else structure.area)
        for structure in castle.near(area)
        if can_be_damaged(structure) and not structure.is_open
    ]
    units = (state.units[name] for name in state.base_index.within(area.bounds) if name != but)
    engines = [
        (unit, shapely.Polygon(unit.block.frame.outline)) for unit in units if troops_of(state, unit).engine
    ]
    shapes[:0] = [(piece, area_of(state, piece)) for piece in pieces_under(state, area)]
    touched = [(thing, shape) for thing, shape in (*engines, *shapes) if shape.intersects(area)]
    return min(touched, key=lambda pair: pair[1].distance(middle))[0] if touched else None


def is_shielded(state: State, centre: Point, figure: Point) -> bool:
    """Whether a figure is on the ground with a standing structure between it and the centre of a burst."""
    castle = state.survey.castle
    if castle is None or castle.level_at(figure):
        return False
    under = castle.structure_at(centre)
    between = castle.near(shapely.LineString([centre, figure]))
    return any(other.stands and not (under and other.run == under.run) for other in between)


def name_of(struck: SiegeTarget) -> str:
    if isinstance(struck, SiegePiece):
        return piece_name(struck)
    return struck.name if isinstance(struck, Unit) else target_name(struck)


def strength_left(state: State, struck: SiegeTarget) -> int:
    if isinstance(struck, Structure):
        return strength_of(state, struck)
    if isinstance(struck, SiegePiece):
        return piece_strength(struck)
    engine = troops_of(state, struck).engine
    return max(0, engine.defense - struck.get(counters.ENGINE_DAMAGE)) if engine else 0


def damage_lines(state: State, falls: Iterable[tuple[SiegeTarget | None, float]], points: int) -> list[Line]:
    """The odds of a shot at whatever it may strike. Each way that it may fall has its chance."""
    chances: dict[SiegeTarget, float] = {}
    for struck, chance in falls:
        if struck:
            chances[struck] = chances.get(struck, 0.0) + chance
    lines = []
    for struck in sorted(chances, key=chances.__getitem__, reverse=True)[:2]:
        left = strength_left(state, struck)
        lines.append(Line(f"Hits {name_of(struck)}", words.percent(chances[struck]), total=True))
        if points:
            lines.append(
                Line(f"{points} off its {left}", f"{words.count(math.ceil(left / points), 'hit')} to go")
            )
    return lines


def strike(play: Play, side: Side, struck: SiegeTarget, points: int, ignites: bool = False) -> None:
    """Takes a hit's points off what it has struck."""
    if isinstance(struck, Structure):
        if points:
            damage(play, side, struck.id, points, f"It strikes {name_of(struck)}")
        if ignites and can_be_damaged(play.state.structure(struck.id)):
            ignite(play, side, struck.id)
    elif isinstance(struck, SiegePiece):
        if points and struck.id in play.state.equipment:
            damage_piece(play, side, struck.id, points, f"It strikes {name_of(struck)}")
        if ignites and struck.id in play.state.equipment:
            ignite_piece(play, side, struck.id)
    elif points and struck.id in play.state.units:
        engine = play[struck.id].add(counters.ENGINE_DAMAGE, points)
        left = strength_left(play.state, engine)
        outcome = f"{points} damage, leaving {left}" if left else "it is smashed"
        play.tell(
            side, f"It strikes the {engine.name}", hit(engine, 0 if left else engine.figures), outcome=outcome
        )
