"""Baggage: each side's secret path to its camp, and the troops who leave the table by it."""

from collections.abc import Iterator, Sequence

from board.engine.events import Depart
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.play import Play
from board.engine.powers import Aura
from board.engine.state import POINTS_FORFEITED, Setup, State, Unit
from board.engine.victory import result_on_points
from board.games.chainmail import counters
from board.games.chainmail.ground_costs import barred
from board.games.chainmail.mass.resolve.losses import holds_the_field, present, sides_left
from board.games.chainmail.queries import troops_of
from board.table.edges import home_edge
from board.table.geometry import Outline, Point, Pose, between, gap
from board.table.sides import Side
from rules import words
from rules.chainmail.numbers import NUMBERS
from rules.pools import Total
from rules.procedure import Roll

PLACES = 20
"""A path that its owner does not place lies at one of so many places along his edge."""
DEPTH = 2.5
"""Inches of the path that are drawn on the table."""


def has_baggage(setup: Setup) -> bool:
    return setup.options.get("baggage") == "on"


def _edge(state: State, side: Side) -> tuple[Pose, float]:
    """The left end of a side's own edge, facing into the table, and the edge's length."""
    edge = home_edge(state.setup.terrain, side)
    length = edge.length(state.setup.terrain)
    return edge.middle(state.setup.terrain).shifted(-length / 2, 0), length


def place_near(state: State, side: Side, point: Point) -> float:
    """The inches along a side's edge to the middle of the path that is nearest a point."""
    corner, length = _edge(state, side)
    half = min(NUMBERS.baggage_path, length) / 2
    return round(min(length - half, max(half, corner.local(point)[0])), 1)


def path_at(state: State, side: Side, place: float) -> Outline:
    """The ground that a path covers. Its first two corners are on the table, and its last two on the edge."""
    return _edge(state, side)[0].shifted(place, DEPTH).box(NUMBERS.baggage_path, DEPTH)


def path_of(state: State, side: Side) -> Outline | None:
    """None if the side has none, or it is not in this view."""
    place = state.get(counters.BAGGAGE.of(side)) or state.get(counters.BAGGAGE_FOUND.of(side))
    return path_at(state, side, place) if place else None


def pitch_camps(play: Play) -> None:
    """Each path is put somewhere by lot. Its owner may move it as he sets up."""
    holder = play.state.survey.castle and play.state.setup.siege.holder
    for side in (side for side in Side if side is not holder):
        corner, length = _edge(play.state, side)
        lot = play.throw(
            Roll(
                side,
                "baggage",
                (Total(dice=1, sides=PLACES, label=f"Of {PLACES} places along the edge, number"),),
            ),
            secret=True,
        )
        place = place_near(play.state, side, corner.at(length * (lot - 0.5) / PLACES, 0))
        warning = "an enemy who ends a turn within a move of the path to it will go to loot it"
        play.tell(side, f"{side.label} pitches camp", outcome=warning, secret=True)
        play.set(counters.BAGGAGE.of(side), place)
        play.set(counters.CAMP_WORTH.of(side), play.state.points(side))


def paths_shown(state: State) -> Iterator[Aura]:
    for side in Side:
        if path := path_of(state, side):
            looted = state.get(counters.LOOTED.of(side))
            label = f"{side.label}'s baggage path" + (", taken" if looted else "")
            yield Aura(path, "light", label, "tracks")


def _is_free(state: State, unit: Unit) -> bool:
    troops = troops_of(state, unit)
    return holds_the_field(state, unit) and not (troops.wheeled or unit.routed or state.foes(unit))


def _within_a_move(state: State, side: Side, path: Outline) -> list[Unit]:
    """The free units of a side that are within their own normal move of a path, in a straight line."""
    return [
        unit
        for unit in state.army(side)
        if _is_free(state, unit)
        and min(gap(path[2:], part) for part in unit.block.outlines) <= troops_of(state, unit).move + 1e-6
    ]


def _has_clear_route(state: State, unit: Unit, path: Outline) -> bool:
    """Whether a straight line to the middle or an end of the path is free of enemies and of barred ground."""
    enemies, start = {enemy.id for enemy in state.enemies(unit)}, unit.block.centre
    return any(
        enemies.isdisjoint(state.base_index.across(start, end))
        and not state.survey.meets(barred(state.troop(unit)), start, end)
        for end in (between(path[2], path[3], share) for share in (0.5, 0.0, 1.0))
    )


def look_for_baggage(play: Play) -> None:
    """At the end of a turn, a path is found by any enemy within a move of it."""
    for side in Side:
        state, place = play.state, play.state.get(counters.BAGGAGE.of(side))
        if place and (finders := _within_a_move(state, side.other, path_at(state, side, place))):
            for finder in finders:
                reveal_if_hidden(play, finder.id)
            play.set(counters.BAGGAGE.of(side), 0.0)
            play.set(counters.BAGGAGE_FOUND.of(side), place)
            names = words.listed([finder.name for finder in finders])
            play.tell(side.other, f"The path to {side.label}'s baggage is found", outcome=f"by {names}")


def loot_baggage(play: Play) -> None:
    """As a turn's movement begins, the finders go off to loot, and the defenders nearby go after them."""
    state, raids = play.state, []
    for side in Side:
        place = state.get(counters.BAGGAGE_FOUND.of(side))
        if place and not state.get(counters.LOOTED.of(side)):
            path = path_at(state, side, place)
            near = _within_a_move(state, side.other, path)
            if looters := [unit for unit in near if _has_clear_route(state, unit, path)]:
                raids.append((side, looters, _within_a_move(state, side, path)))
    for raid in raids:
        _raid(play, *raid)
    if raids and len(sides_left(play.state)) < len(Side):
        play.declare(result_on_points(play.state, "victory", "A whole army has gone after the baggage"))


def _raid(play: Play, side: Side, looters: Sequence[Unit], pursuers: Sequence[Unit]) -> None:
    edge, worths = home_edge(play.state.setup.terrain, side), []
    began = play.state.get(counters.CAMP_WORTH.of(side))
    play.set(counters.CAMP_WORTH.of(side), 0.0)
    play.set(counters.LOOTED.of(side), True)
    for units, deed in (
        (looters, "{name} {go} off to loot {}'s baggage"),
        (pursuers, "{name} {go} to save {}'s baggage"),
    ):
        leaving = list(present(play, (unit.id for unit in units)))
        worths.append(sum(play.state.troop(unit).price(unit.figures) for unit in leaving))
        for unit in leaving:
            reveal_if_hidden(play, unit.id)
            play.tell(unit.side, play.state.say(unit, deed, side.label), Depart(unit.id, edge))
    odds = f"{worths[0]:g} points of looters against {worths[1]:g}"
    if worths[0] > worths[1]:
        lost = round(NUMBERS.baggage_penalty * began, 2)
        play.set(POINTS_FORFEITED.of(side), lost)
        play.tell(
            side.other,
            f"{side.label}'s baggage is plundered",
            outcome=f"{odds}, so {side.label} counts {lost:g} less",
        )
    else:
        play.tell(side, f"{side.label}'s baggage is saved", outcome=odds)
