"""Pouring burning oil from a wall."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import shapely

from board.engine.assault.counters import OIL_POURED
from board.engine.assault.crews import abandon, in_ranks, present, stand_clear
from board.engine.assault.parapet import FromAbove, is_above, structures_under
from board.engine.assault.pieces import OilPool, SiegePiece
from board.engine.assault.wall_faces import inches_from, square_to
from board.engine.assault.wrecking import ignite_piece, pieces_under
from board.engine.events import Assaulted, SetPools
from board.engine.games import referee_of
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerButton, Suggestion
from board.engine.siege.damage import ignite, strength_of
from board.engine.siege.walls import castle_of
from board.engine.state import State, Unit, once_a_position
from board.table.castle.structure import Structure, WallFace
from board.table.geometry import Point, bounds_of, nearest_on_segment
from board.table.sweep import overlap
from rules import words
from rules.forecast import Forecast
from rules.pools import Line
from rules.siege.assault import ASSAULT
from rules.siege.equipment import PieceKind

STEP = 0.5
"""Inches between the places that are tried along a face."""
WORTH_POURING = 3
"""A bot keeps its oil until it would kill so many figures, or stop a ram or a tower."""


class Pouring(NamedTuple):
    face: WallFace
    pool: OilPool
    struck: dict[str, list[Point]]
    """By unit, where each figure that it covers stands."""
    pieces: list[SiegePiece]

    def gain(self, state: State, unit: Unit) -> float:
        """In figures."""
        figures = sum(
            len(places) * (-2 if state.units[name].side is unit.side else 1)
            for name, places in self.struck.items()
        )
        stopped = sum(_is_worth_stopping(state, piece) for piece in self.pieces)
        return figures + WORTH_POURING * (stopped - 2 * self.face.structure.burns)


def _is_worth_stopping(state: State, piece: SiegePiece) -> bool:
    """A tower burns. A ram is only held up, which matters when it is nearly through."""
    if piece.kind is PieceKind.RAM and piece.against and piece.crew:
        return strength_of(state, state.structure(piece.against)) <= 2 * ASSAULT.ram_damage
    return piece.kind is PieceKind.SIEGE_TOWER and not piece.alight


def oil_left(state: State, structure: Structure) -> int:
    return structure.oil - state.get(OIL_POURED.of(structure.id)) if structure.level else 0


def _faces_near(state: State, unit: Unit) -> list[WallFace]:
    """The outer faces over which a unit could pour."""
    castle, level = castle_of(state), state.level_of(unit)
    near = castle.near(shapely.Polygon(unit.block.frame.outline), ASSAULT.drop_reach)
    standing = (structure for structure in near if structure.stands and structure.level <= level)
    faces = (face for structure in standing for face in castle.faces(structure) if not face.inner)
    return [face for face in faces if inches_from(unit, face.ends) <= ASSAULT.drop_reach]


def _pouring(state: State, face: WallFace, point: Point) -> Pouring:
    """Those who are in a ram or a tower are spared, and a wall shields whoever is behind it."""
    pool = OilPool(square_to(face, point), state.clock.turn + ASSAULT.oil_turns)
    heavy = (piece for piece in state.equipment.values() if piece.kind.is_heavy and not in_ranks(state))
    roofed, struck = {name for piece in heavy for name in (*piece.crew, *piece.riders)}, {}
    for unit in present(state, state.base_index.within(bounds_of(pool.outline))):
        if not (unit.id in roofed or unit.aloft or state.level_of(unit)):
            stands = (
                stand for stand in unit.block.stands if overlap(pool.outline, stand.shrunk(0.01).outline)
            )
            if places := [stand.centre for stand in stands if not castle_of(state).is_inside(stand.centre)]:
                struck[unit.id] = places
    return Pouring(face, pool, struck, pieces_under(state, shapely.Polygon(pool.outline).buffer(-0.01)))


def _places(state: State, unit: Unit) -> Iterator[tuple[WallFace, Point]]:
    for face in _faces_near(state, unit):
        steps = int(face.length / 2 / STEP)
        for point in (face.pose.at(step * STEP, 0) for step in range(-steps, steps + 1)):
            if inches_from(unit, (point,)) <= ASSAULT.drop_reach:
                yield face, point


@once_a_position
def _useful_pourings(state: State, unit: Unit) -> list[Pouring]:
    """Those that would touch an enemy or his equipment, the best first."""
    around = unit.block.bounds(ASSAULT.drop_reach + ASSAULT.oil_pool_width)
    near = (other.side for other in present(state, state.base_index.within(around)))
    equipment = (piece.side for piece in pieces_under(state, shapely.box(*around)))
    if unit.side.other not in (*near, *equipment):
        return []
    pourings = (_pouring(state, face, point) for face, point in _places(state, unit))
    useful = [
        pouring
        for pouring in pourings
        if any(other.side is not unit.side for other in present(state, pouring.struck))
        or any(piece.side is not unit.side for piece in pouring.pieces)
    ]
    return sorted(useful, key=lambda pouring: -pouring.gain(state, unit))


class PourOil(FromAbove):
    key = "oil"

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        under = structures_under(state, unit) if is_above(state, unit) else []
        left = sum(oil_left(state, structure) for structure in under)
        if not (left and _useful_pourings(state, unit)):
            return None
        size = f"{words.inches(ASSAULT.oil_pool_width)} by {words.inches(ASSAULT.oil_pool_depth)}"
        tip = f"It covers {size} at the foot of the wall, and burns for {ASSAULT.oil_turns} turns."
        prompts = ("Click the place on the outer face.",)
        return PowerButton(self.key, f"Pour oil ({left})", tip, prompts, why_not=self.why_busy(state, unit))

    def use_against(self, state: State, unit: Unit, enemy: Unit) -> Use | None:
        for pouring in _useful_pourings(state, unit):
            with_piece = any(enemy.id in (*piece.crew, *piece.riders) for piece in pouring.pieces)
            if with_piece or enemy.id in pouring.struck:
                return Use(unit.id, self.key, pouring.pool.pose.at(0, -0.01))
        return None

    def scald(self, play: Play, unit: Unit, figures: int) -> None:
        headline = play.state.say(unit, "{name} {are} caught in the oil")
        referee_of(play.state).kill(play, unit, figures, headline)

    def harm_words(self, figures: int) -> str:
        return f"{figures} killed"

    def _aimed(self, state: State, unit: Unit, at: Point) -> Pouring:
        nearest = [(face, nearest_on_segment(at, *face.ends)) for face in _faces_near(state, unit)]
        face, point = min(nearest, key=lambda pair: math.dist(at, pair[1]))
        if math.dist(at, point) > ASSAULT.oil_pool_depth:
            raise Refusal("Point at the outer face of the wall, or the ground below it.")
        if inches_from(unit, (point,)) > ASSAULT.drop_reach + 1e-6:
            raise Refusal(f"Oil is poured within {words.inches(ASSAULT.drop_reach)} of the pourer.")
        return _pouring(state, face, point)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        assert use.at
        face, pool, struck, pieces = self._aimed(state, unit, use.at)
        stock = max(structures_under(state, unit), key=lambda structure: oil_left(state, structure))

        def pour(play: Play) -> None:
            self.lean_over(play, unit)
            play.set(OIL_POURED.of(stock.id), state.get(OIL_POURED.of(stock.id)) + 1)
            play.tell(
                unit.side,
                state.say(unit, "{name} {pour} oil down {}", face.structure.name),
                SetPools((*state.pools, pool)),
                outcome=f"nobody can enter it until turn {pool.until + 1}",
                cues=[Assaulted("oil", pool.pose)],
            )
            for name, places in struck.items():
                if name in play.state.units:
                    self.scald(play, play[name], len(places))
            _burn(play, unit, pool, pieces)
            ignite(play, unit.side, face.structure.id)

        def odds() -> Forecast:
            names = [state.units[name].group or state.units[name].name for name in struck]
            figures = dict.fromkeys(names, 0)
            for name, places in zip(names, struck.values(), strict=True):
                figures[name] += len(places)
            lines = [Line(name, self.harm_words(count), total=True) for name, count in figures.items()]
            lines += [
                Line(f"The {piece.kind}", "burns" if piece.row.burns_in_oil else "is abandoned")
                for piece in pieces
            ]
            return Forecast(
                "Pour oil", (*lines, Line(f"It bars the ground for {ASSAULT.oil_turns} turns")), ()
            )

        friends = [state.units[name].name for name in struck if state.units[name].side is unit.side]
        warning = f"It would hit your own {words.listed(friends)}" if friends else ""
        warning = f"It would set {face.structure.name} alight" if face.structure.burns else warning
        under = tuple(place for places in struck.values() for place in places)
        return PlannedUse(pour, "Pour oil here", (pool.outline,), odds, "fire", under, warning)

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        best = _useful_pourings(state, unit)[0]
        if (gain := best.gain(state, unit)) >= WORTH_POURING:
            use = Use(unit.id, self.key, best.pool.pose.at(0, -0.01))
            yield Suggestion(use, f"{unit.name}: pour oil on those below", 1 + gain)


def _burn(play: Play, unit: Unit, pool: OilPool, pieces: list[SiegePiece]) -> None:
    """Wood catches fire, and the men in a ram or a tower get out beyond the pool."""
    for piece in pieces:
        if piece.row.burns_in_oil:
            ignite_piece(play, unit.side, piece.id)
        elif piece.id in play.state.equipment:
            abandon(play, piece.id)
    for name in [] if in_ranks(play.state) else play.state.base_index.within(bounds_of(pool.outline)):
        if not (play.state.level_of(play[name]) or play[name].aloft):
            stand_clear(play, play[name])


def burn_out(play: Play) -> None:
    """As a turn ends."""
    burning = tuple(pool for pool in play.state.pools if pool.until > play.state.clock.turn)
    if burning != play.state.pools:
        play.tell(play.state.setup.siege.holder, "The oil burns out", SetPools(burning))
