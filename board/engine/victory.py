"""Victory: objectives that a side wins by holding, and the result when time is up."""

from board.engine.counters import Count, On
from board.engine.play import Play
from board.engine.state import Objective, Result, State, Unit
from board.table.geometry import gap
from board.table.sides import Side
from rules import words

TURNS_HELD = Count("held/", on=On.TABLE)
"""For each objective: the turns running for which it has been held."""


def stands_on(unit: Unit, objective: Objective) -> bool:
    near = any(gap((objective.at,), outline) <= objective.radius for outline in unit.block.outlines)
    return near and not (unit.routed or unit.phantom or unit.aloft)


def _held(state: State, objective: Objective) -> Count:
    return TURNS_HELD.of(state.setup.objectives.index(objective))


def turns_held(state: State, objective: Objective) -> int:
    return state.get(_held(state, objective))


def count_objectives(play: Play) -> None:
    """At the end of a turn. A side holds one if it has a figure in the circle and the enemy has none."""
    for objective in play.state.setup.objectives:
        state, side = play.state, objective.side
        held = {unit.side for unit in state.units.values() if stands_on(unit, objective)} == {side}
        before = turns_held(state, objective)
        play.set(_held(state, objective), before + 1 if held else 0)
        if held and before + 1 >= objective.turns:
            reason = f"{side.label} has held {objective.name} for {words.count(objective.turns, 'turn')}."
            play.declare(Result(side, "victory", reason))
            return
        if held:
            play.tell(side, f"{side.label} holds {objective.name}: {before + 1} of {objective.turns} turns")
        elif before:
            play.tell(side.other, f"{side.label} has lost hold of {objective.name}")


def objective_words(state: State) -> list[str]:
    return [
        f"{objective.side.label} must hold {objective.name}: "
        f"{turns_held(state, objective)} of {words.count(objective.turns, 'turn')}"
        for objective in state.setup.objectives
    ]


def result_at_turn_limit(state: State) -> Result:
    """The result of a battle whose last turn has ended."""
    points = {side: state.points(side) for side in Side}
    ahead, setup = max(points, key=points.__getitem__), state.setup
    most, least = points[ahead], points[ahead.other]
    if most and not least:
        return Result(ahead, "victory", f"{ahead.other.label} has no unit left standing.")
    seekers = {objective.side for objective in setup.objectives}
    if setup.victory == "objective" and len(seekers) == 1:
        seeker = seekers.pop()
        return Result(
            seeker.other, "turn-limit", f"Time is up, and {seeker.label} has not held its objective."
        )
    winner = ahead if most > least and setup.victory == "points" else None
    return Result(winner, "turn-limit", f"Time is up, with {most:g} points standing against {least:g}.")
