"""Measuring a catapult's burst and a cannon ball's path, and finding the figures under them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from board.engine.assault.pieces import SiegePiece
from board.engine.assault.wrecking import area_of, pieces_under
from board.engine.events import Swept
from board.engine.siege.damage import can_be_damaged
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.mass.retreat import REFORMING
from board.games.chainmail.queries import body_of, troops_of
from board.games.chainmail.siege.bombardment import (
    SiegeTarget,
    damage_lines,
    is_shielded,
    name_of,
    struck_by_burst,
)
from board.table.castle.structure import Structure
from board.table.contact import nearest_points
from board.table.geometry import Outline, Point, Pose, bearing, bounds_of, circle, turn_between
from board.table.sight import SightRules, sight
from board.table.terrain import Ground
from rules import words
from rules.chainmail import artillery, odds
from rules.chainmail.numbers import GOING, NUMBERS
from rules.chainmail.troops import Engine
from rules.forecast import Forecast, worst_hit
from rules.pools import Line
from rules.procedure import Procedure, chances_of
from rules.siege.numbers import NUMBERS as SIEGE

OVER_HILLS = SightRules(frozenset(), 0, frozenset())
BALL = SightRules(frozenset(), 0, frozenset(kind for kind, going in GOING.items() if going.stops_ball))
"""For drawing a cannon's field of fire."""


class AimedEngine(NamedTuple):
    """An engine, aimed at a point."""

    unit: Unit
    engine: Engine
    at: Point
    ranged_in: bool = False
    """It drops the shot where its last one fell."""

    @property
    def line(self) -> Pose:
        muzzle = self.unit.block.pose.point
        return Pose(*muzzle, bearing(muzzle, self.at))

    @property
    def inches(self) -> float:
        return math.dist(self.unit.block.pose.point, self.at)

    @property
    def lobbed(self) -> bool:
        return lobs(self.unit, self.engine)

    @property
    def long(self) -> bool:
        """The call is the colour of the rod at the point aimed at."""
        bands = artillery.bands(self.engine)
        return next((band for band in bands if self.inches <= band.end), bands[-1]).long

    def error(self) -> Procedure[float]:
        if self.ranged_in:
            return 0.0
        return (yield from artillery.scatter(self.unit.id) if self.lobbed else artillery.drift(self.unit.id))


def lobs(unit: Unit, engine: Engine) -> bool:
    return not engine.rod_bands or unit.get(counters.LOBBING)


def least_range(unit: Unit, engine: Engine) -> float:
    return artillery.LEAST_LOB if unit.get(counters.LOBBING) else engine.range_min


def turns_to_wait(state: State, unit: Unit, engine: Engine) -> int:
    period, turn = artillery.turns_per_shot(engine, unit.figures), state.clock.turn
    fired, shifted = (
        unit.get(counters.FIRED),
        turn if unit.get(counters.MOVED) else unit.get(counters.SHIFTED),
    )
    return max(turn, fired and fired + period, shifted and shifted + period + 1) - turn


def why_silent(state: State, unit: Unit, patient: bool = False) -> str | None:
    engine = troops_of(state, unit).engine
    if engine is None:
        return state.say(unit, "{name} {are} not artillery.")
    if (
        unit.routed
        or unit.get(counters.HALTED) == REFORMING
        or state.foes(unit)
        or hooks.why_no_shot(state, unit)
    ):
        return f"The crew of the {unit.name} can't fire now."
    wait = 0 if patient else turns_to_wait(state, unit, engine)
    return f"The {unit.name} will be ready in {words.count(wait, 'turn')}." if wait else None


def why_not_there(state: State, laid: AimedEngine) -> str | None:
    unit, engine, inches = laid.unit, laid.engine, laid.inches
    if not inches <= engine.range_max:
        return f"Out of range: the {unit.name} reaches {words.inches(engine.range_max)}."
    if inches < max(least_range(unit, engine), 0.5):
        return f"Too near: the least range is {words.inches(max(least_range(unit, engine), 0.5))}."
    if abs(turn_between(unit.block.pose.heading, laid.line.heading)) > NUMBERS.arc + 1e-6:
        return f"Outside the arc: {NUMBERS.arc:g}° either side of straight ahead."
    if not laid.lobbed and state.survey.ground_at(laid.at) is Ground.WOODS:
        return "Cannon may not fire into woods."
    under = state.base_index.nearest(laid.at, 0.5)
    return "Artillery may not be aimed at a melee." if under and state.foes(state.units[under]) else None


def _piece_met(state: State, unit: Unit, line: Pose, inches: float) -> tuple[float, SiegePiece | None]:
    """The first piece of equipment on a ball's line within so many inches, and how far off it is."""
    if not (state.equipment and state.survey.castle):
        return inches, None
    start = min(inches, SIEGE.tower_gun_clears if state.level_of(unit) else 0.0)
    path = shapely.LineString([line.at(0, start), line.at(0, inches)])
    met = [
        (start + path.project(area_of(state, piece).centroid), piece) for piece in pieces_under(state, path)
    ]
    return min(met, key=lambda pair: pair[0], default=(inches, None))


def _carry(state: State, unit: Unit, line: Pose, inches: float) -> float:
    """How far a ball gets before something stops it."""
    return _piece_met(state, unit, line, _carry_over_ground(state, unit, line, inches))[0]


def _carry_over_ground(state: State, unit: Unit, line: Pose, inches: float) -> float:
    """From a tower it clears what is near and lower."""
    survey, level, high = state.survey, state.survey.height_at(line.point), state.level_of(unit)
    for stretch in sorted(survey.stretches((line.point, line.point), line.forward, inches)):
        middle = line.at(0, (stretch.start + stretch.end) / 2)
        rising = stretch.uphill and survey.height_at(middle) > level
        if high and stretch.start < SIEGE.tower_gun_clears:
            assert survey.castle
            if stretch.start < 0.1 or survey.castle.level_at(middle) < high:
                continue
        if GOING[stretch.kind].stops_ball or rising or stretch.kind is Ground.ABATIS:
            return stretch.start
    return inches


def _rod(laid: AimedEngine, error: float) -> Pose:
    return laid.line.shifted(0, 0, math.degrees(math.asin(error / laid.engine.range_max)))


def struck_by(state: State, laid: AimedEngine, error: float = 0.0) -> SiegeTarget | None:
    """What a shot damages. A ball does so only with the colour that was called."""
    if (castle := state.survey.castle) is None:
        return None
    if laid.lobbed:
        centre = laid.line.at(0, laid.inches + error)
        return struck_by_burst(state, circle(centre, laid.engine.blast_diameter / 2), centre, laid.unit.id)
    under = (state.units[name] for name, _ in _figures_hit(state, laid, error)[2])
    if engine := next((unit for unit in under if troops_of(state, unit).engine), None):
        return engine
    rod = _rod(laid, error)
    carry = _carry_over_ground(state, laid.unit, rod, laid.engine.range_max)
    carry, piece = _piece_met(state, laid.unit, rod, carry)
    called = any(
        band.start <= carry < band.end and band.long == laid.long for band in artillery.bands(laid.engine)
    )
    if piece:
        return piece if called else None
    structure = castle.structure_at(rod.at(0, carry + 0.01)) if called else None
    return structure if structure and can_be_damaged(structure) and not structure.is_open else None


def _ground_covered(state: State, laid: AimedEngine, error: float) -> tuple[list[Outline], list[Outline]]:
    engine, line = laid.engine, laid.line
    if laid.lobbed:
        return [circle(line.at(0, laid.inches + error), engine.blast_diameter / 2)], []
    rod = _rod(laid, error)
    carry = _carry(state, laid.unit, rod, engine.range_max)
    overhead = SIEGE.tower_gun_clears if state.level_of(laid.unit) else 0.0
    lengths: dict[bool, list[Outline]] = {True: [], False: []}
    path = shapely.LineString([rod.point, rod.at(0, carry)])
    (seen,) = sight(state.survey, OVER_HILLS).stretches_seen(rod.point, np.array([rod.forward]), carry, path)
    for band, (near, far) in product(artillery.bands(engine), seen):
        start, end = max(band.start, near, overhead), min(band.end, far)
        if end > start:
            lengths[band.long].append(rod.shifted(0, end).box(engine.rod_width, end - start))
    return lengths[laid.long], lengths[not laid.long]


def figures_under(
    state: State, outlines: Sequence[Outline], but: str, aloft: bool = False
) -> dict[tuple[str, int], Point]:
    """Where each figure under a shot or a blast stands, by its unit and its number.

    Those already killed by such fire are left out.
    """
    struck: dict[tuple[str, int], Point] = {}
    for outline in outlines:
        area = shapely.Polygon(outline)
        for unit in (
            state.units[name] for name in state.base_index.within(bounds_of(outline)) if name != but
        ):
            stands = unit.block.stands if unit.aloft == aloft and not unit.has(counters.SAPPER) else ()
            bases = [stand.shrunk(0.001).outline for stand in stands]
            if bases:
                for figure in shapely.intersects(area, shapely.polygons(bases)).nonzero()[0]:
                    if figure not in unit.get(counters.UNDER_FIRE):
                        struck[unit.id, int(figure)] = stands[figure].centre
    return struck


def _figures_hit(
    state: State, laid: AimedEngine, error: float
) -> tuple[list[Outline], list[Outline], dict[tuple[str, int], Point]]:
    """The deadly ground, the harmless, and the figures on the first that no wall saves."""
    deadly, harmless = _ground_covered(state, laid, error)
    under = figures_under(state, deadly, laid.unit.id)
    if castle := state.survey.castle:
        centre = laid.line.at(0, laid.inches + error)
        saved = partial(is_shielded, state, centre) if laid.lobbed else castle.level_at
        under = {key: at for key, at in under.items() if not saved(at)}
    return deadly, harmless, under


def sweep(state: State, laid: AimedEngine, error: float = 0.0) -> tuple[Swept, Counter[str]]:
    """Where a shot goes with some scatter or drift, and the figures that it kills of each unit under it."""
    deadly, harmless, under = _figures_hit(state, laid, error)
    struck = {
        key: at
        for key, at in under.items()
        if troops_of(state, state.units[key[0]]).creature_traits.catapults
    }
    killed = Counter({name: 0 for name, _ in under})
    killed.update(name for name, _ in struck)
    swept = Swept(
        laid.line.point,
        tuple(deadly),
        tuple(harmless),
        tuple(struck.values()),
        delivery="cannon_ball" if laid.engine.rod_width else "stone",
    )
    return swept, killed


def shot_forecast(state: State, laid: AimedEngine) -> Forecast | None:
    """None if the shot can hit nobody and nothing, however it goes."""
    errors = chances_of(partial(AimedEngine.error, laid))
    falls = [(sweep(state, laid, error)[1], chance) for error, chance in errors.items()]
    loss_odds = []
    for name in sorted({name for killed, _ in falls for name in +killed}):
        body, losses = body_of(state, state.units[name]), defaultdict[int, float](float)
        for killed, chance in falls:
            losses[min(body.figures, killed[name])] += chance
        friendly = state.units[name].side is laid.unit.side
        loss_odds.append(
            odds.loss_odds_of(body._replace(name=f"your own {body.name}" if friendly else body.name), losses)
        )
    lines = [Line("Range", words.inches(laid.inches))]
    if laid.lobbed:
        lines.append(Line("Burst", f"{words.inches(laid.engine.blast_diameter)} across"))
    else:
        lines.append(Line("The call", "long (black)" if laid.long else "short (white)"))
    if laid.ranged_in:
        lines.append(Line("Ranged in", "no scatter"))
    else:
        lines += [
            Line(
                "Long or short by up to" if laid.lobbed else "Far end drifts up to", words.inches(max(errors))
            )
        ]
        lines += [Line("Flies true", words.percent(errors[0]), total=True)]
    hits = [(struck_by(state, laid, error), chance) for error, chance in errors.items()]
    lines += damage_lines(state, hits, laid.engine.siege_damage)
    worst = worst_hit(loss_odds)
    struck = struck_by(state, laid) or next((struck for struck, _ in hits if struck), None)
    if not (worst or struck):
        return None
    return Forecast(f"Fire at {name_of(struck) if struck else worst[0].unit}", tuple(lines), worst)


def spares_friends(state: State, laid: AimedEngine) -> bool:
    """Whether a shot kills none of the gunners' own side, however it goes."""
    errors = chances_of(partial(AimedEngine.error, laid))
    killed = (name for error in errors for name in +sweep(state, laid, error)[1])
    return all(state.units[name].side is not laid.unit.side for name in killed)


def laid_on(state: State, unit: Unit, engine: Engine, point: Point) -> AimedEngine:
    """Aimed again at the structure that its last burst hit, an engine is ranged in, unless it has moved."""
    spot, castle = unit.get(counters.RANGED_IN), state.survey.castle
    if (
        castle
        and len(spot) == 2
        and lobs(unit, engine)
        and unit.get(counters.SHIFTED) < unit.get(counters.FIRED)
    ):
        again = AimedEngine(unit, engine, (spot[0], spot[1]), ranged_in=True)
        if (aimed_at := castle.structure_at(point)) and aimed_at is struck_by(state, again):
            return again
    return AimedEngine(unit, engine, point)


def structure_aims(state: State, unit: Unit) -> Iterator[tuple[Structure, AimedEngine]]:
    """Each of the enemy's structures that an engine could hit now, with the aim that does so."""
    engine, castle = troops_of(state, unit).engine, state.survey.castle
    if not (engine and castle) or unit.side is state.setup.siege.holder or why_silent(state, unit):
        return
    for structure in castle.structures.values():
        face = castle.nearest_face(structure, unit.block.pose.point)
        points = (
            [structure.centre]
            if lobs(unit, engine) or structure.fallen or not face
            else [face.pose.at(0, -0.05)]
        )
        for laid in (laid_on(state, unit, engine, point) for point in points):
            if not why_not_there(state, laid) and struck_by(state, laid) is structure:
                yield structure, laid


def _aims(laid: AimedEngine, target: Unit) -> Iterator[AimedEngine]:
    block = target.block
    figures = sorted({0, block.files // 2, block.files - 1, block.in_ranks - 1})
    points = [block.centre, *(block.bases[figure].centre for figure in figures)]
    # A burst that falls at the limit of the range may still catch a unit beyond it.
    toward = laid._replace(at=nearest_points((laid.unit.block.pose.point,), block)[1])
    points.append(toward.line.at(0, min(toward.inches, laid.engine.range_max - 1e-6)))
    return (laid._replace(at=point) for point in points)


def could_hit(state: State, unit: Unit) -> bool:
    """Whether any shot would harm the enemy's castle, or kill an enemy even at the price of friends."""
    engine = troops_of(state, unit).engine
    enemies = state.enemies(unit) if engine and not why_silent(state, unit) else []
    aims = (
        (laid, enemy)
        for enemy in enemies
        if engine
        for laid in _aims(AimedEngine(unit, engine, enemy.block.centre), enemy)
    )
    kills = (not why_not_there(state, laid) and sweep(state, laid)[1][other.id] for laid, other in aims)
    return any(kills) or any(structure_aims(state, unit))


def best_aim(state: State, unit: Unit, target: Unit) -> AimedEngine | None:
    """The aim at a unit that kills the most if it flies true, and none of the gunners' own side."""
    engine = troops_of(state, unit).engine
    best, most = None, 0
    if engine:
        for laid in _aims(AimedEngine(unit, engine, target.block.centre), target):
            if not why_not_there(state, laid):
                killed = sweep(state, laid)[1]
                safe = all(state.units[name].side is target.side for name in +killed)
                if safe and killed[target.id] and killed.total() > most:
                    best, most = laid, killed.total()
    return best
