"""Putting a simultaneous move into the log, and its motion on the table."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from board.engine.events import Cue, Marched, Plotted, Put
from board.engine.orders import UnitOrder, Use, WrittenOrder
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail.man.queries import so_many
from board.games.chainmail.queries import EDGES
from board.games.chainmail.written.mover import Mover
from board.games.chainmail.written.plot import Plot, Plotter
from board.games.chainmail.written.scales import Encounter
from board.table.geometry import Pose, between, turn_between
from board.table.sides import Side
from rules import words

ASTRAY = 0.03
"""Inches by which a motion as it is shown may differ from the true one."""
DEGREES_TO_THE_INCH = 30
ATTACKS = {
    (True, "front"): "{name} {charge} into {}",
    (True, "flank"): "{name} {charge} into the flank of {}",
    (True, "rear"): "{name} {charge} into the rear of {}",
    (False, "front"): "{name} {meet} {}",
    (False, "flank"): "{name} {meet} the flank of {}",
    (False, "rear"): "{name} {meet} the rear of {}",
}
"""By whether the attacker is charging, and the edge that it touches."""
Trail = Sequence[tuple[float, Pose]]


def deed_words(plotter: Plotter, table: State, unit: Unit, deed: UnitOrder) -> str:
    """The label of the button that orders it."""
    phase = plotter.move_phase(table, unit)
    labels = [action.label for action in phase.unit_actions(table, unit) if action.order == deed]
    if isinstance(deed, Use):
        labels = [
            button.label for button in phase.powers(table, unit) if button.key == deed.power.partition("/")[0]
        ]
    label = next(iter(labels), "act")
    return label[:1].lower() + label[1:]


def order_words(plotter: Plotter, view: State, order: WrittenOrder, plot: Plot) -> list[str]:
    """Each part of an order, such as "advance 6"" or "charge Archers"."""
    unit = view.units[order.unit]
    moves = [f"charge {view.units[part.quarry].name}" if part.charge else part.words for part in plot.parts]
    named = view.units.get(order.fire_at)
    shot = f"shoot {named.name}" if named else "shoot"
    if order.pause is not None:
        moves.insert(order.pause, "pause" if order.hold_fire else shot)
    elif order.hold_fire or named:
        moves.append("hold fire" if order.hold_fire else shot)
    if ward := view.units.get(order.ward):
        moves.append("charge if charged" if ward.id == unit.id else f"charge if anyone charges {ward.name}")
    return [
        *(deed_words(plotter, view, unit, deed) for deed in order.before),
        *moves,
        *(deed_words(plotter, plot.table, plot.table.units[unit.id], deed) for deed in order.after),
        *(["receive the commander"] if order.commander else []),
    ]


def tell_orders(play: Play, told: Mapping[str, Sequence[str]], plots: Mapping[str, Plot]) -> None:
    """A line for each unit, or each group of men. The orders of hidden units stay a secret."""
    for side in Side:
        groups: dict[tuple[str, bool], list[Unit]] = {}
        for unit in (unit for unit in play.state.army(side) if told.get(unit.id)):
            groups.setdefault((unit.group or unit.id, unit.hidden), []).append(unit)
        if all(hidden for _, hidden in groups):
            play.tell(side, f"{side.label}'s troops are to stand")
        for (_, hidden), units in groups.items():
            cues = [_path(unit, plots[unit.id]) for unit in units if plots[unit.id].parts]
            play.tell(side, _order_line(play.state, units, told), cues=cues, secret=hidden)


def _order_line(state: State, units: Sequence[Unit], told: Mapping[str, Sequence[str]]) -> str:
    """The men of one group are counted by what they are to do."""
    if len(units) == 1:
        return state.say(units[0], "{name} {are} to {}", ", then ".join(told[units[0].id]))
    deeds = Counter(_deed(told[man.id][-1]) for man in units)
    counted = (f"{count} {'is' if count == 1 else 'are'} to {deed}" for deed, count in deeds.items())
    return f"{units[0].group}: {words.listed(list(counted))}"


def _deed(part: str) -> str:
    """A part of an order, without its distance or its target."""
    verb = part.partition(" ")[0]
    return verb if verb in ("move", "fly", "shoot", "charge") and not part.startswith("charge if") else part


def _path(unit: Unit, plot: Plot) -> Plotted:
    track = plot.last.way.track if plot.last and plot.is_charge else plot.course.track
    return Plotted(unit.id, track, plot.is_charge)


def tell_motion(play: Play, moved: Iterable[tuple[Unit, Trail]]) -> None:
    """Puts units at the ends of their trails, all at once."""
    by_keeper: dict[Side | None, list[tuple[Put, list[Cue]]]] = {}
    for unit, trail in moved:
        times, track = zip(*_simplified(trail), strict=True)
        cues: list[Cue] = [Marched(unit.id, track, times)] if len(set(track)) > 1 else []
        by_keeper.setdefault(unit.side if unit.hidden else None, []).append((Put(unit), cues))
    for keeper in (keeper for keeper in (None, *Side) if keeper in by_keeper):
        cues = [cue for _, own in by_keeper[keeper] for cue in own]
        play.tell(keeper, "", *(put for put, _ in by_keeper[keeper]), cues=cues)


def _simplified(trail: Trail) -> Trail:
    """Without the poses that lie on an even way between others."""
    (start, first), (end, last) = trail[0], trail[-1]

    def error(number: int) -> float:
        time, pose = trail[number]
        share = (time - start) / (end - start or 1)
        heading = first.heading + turn_between(first.heading, last.heading) * share
        turned = abs(turn_between(heading, pose.heading)) / DEGREES_TO_THE_INCH
        return math.dist(between(first.point, last.point, share), pose.point) + turned

    worst = max(range(1, len(trail) - 1), key=error, default=0)
    if not worst or error(worst) <= ASTRAY:
        return [trail[0], trail[-1]]
    return [*_simplified(trail[: worst + 1])[:-1], *_simplified(trail[worst:])]


class Hindrance(NamedTuple):
    """Why a unit's order was cut short."""

    unit: str
    template: str
    """For `State.say`, with the name of the other unit as its value."""
    other: str = ""
    of_several: str = ""
    """What is said of several men, after their number."""


def tell_hindrances(play: Play, hindrances: Sequence[Hindrance]) -> None:
    """Men who were mustered together share a line. A hidden unit is not named to the enemy."""
    state, counted = play.state, dict[tuple[Side, bool, str], list[Hindrance]]()
    for hindrance in (hindrance for hindrance in hindrances if hindrance.unit in state.units):
        unit = state.units[hindrance.unit]
        kind = hindrance.of_several if unit.group and hindrance.of_several else f"{unit.id} {hindrance}"
        counted.setdefault((unit.side, unit.hidden, kind), []).append(hindrance)
    for (side, hidden, _), (first, *others) in counted.items():
        other = state.units.get(first.other)
        headline = state.say(
            state.units[first.unit], first.template, other.name if other and not other.hidden else "others"
        )
        if men := len({hindrance.unit for hindrance in others} - {first.unit}):
            headline = f"{so_many(state, men + 1)} {first.of_several}"
        play.tell(side, headline, secret=hidden)


def encounter_words(met: Encounter, one: Mover, other: Mover, in_ranks: bool) -> Iterable[Hindrance]:
    if not in_ranks:
        return [
            Hindrance(man.name, "{name} {come} up against {}", enemy.name, "come up against the enemy")
            for man, enemy in ((one, other), (other, one))
            if man.is_under_way
        ]
    if not met.attackers:
        mover, enemy = (one, other) if one.is_under_way else (other, one)
        return [Hindrance(mover.name, "{name} {are} stopped by {}, with no melee", enemy.name)]
    if met.attackers[1:] and one.charging == other.charging:
        both = "{name} and {} charge into each other" if one.charging else "{name} and {} meet front to front"
        return [Hindrance(one.name, both, other.name)]
    attacks = []
    for mover, enemy in (one, other), (other, one):
        if mover.name in met.attackers:
            edge = "front" if met.attackers[1:] else EDGES[met.sides[enemy.name]]
            attacks.append(Hindrance(mover.name, ATTACKS[mover.charging, edge], enemy.name))
    return attacks
