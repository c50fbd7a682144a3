"""Victory: objectives to hold, exit, slay or protect, and the result when time is up."""

from typing import Literal

from board.engine.counters import Count, On
from board.engine.events import Depart
from board.engine.play import Play
from board.engine.referee import Referee
from board.engine.state import Objective, Result, State, Unit
from board.table.block import Block
from board.table.geometry import gap
from board.table.sides import Side
from board.table.terrain import Terrain
from rules import words

TURNS_HELD = Count("held/", on=On.TABLE)
"""For each objective: the turns running for which it has been held."""

EXIT_WITHIN = 2.0
"""A unit that ends a turn within so many inches of its side's exit edge marches off."""


def stands_on(unit: Unit, objective: Objective) -> bool:
    near = any(gap((objective.at,), outline) <= objective.radius for outline in unit.block.outlines)
    return near and not (unit.routed or unit.phantom or unit.aloft)


def _held(state: State, objective: Objective) -> Count:
    return TURNS_HELD.of(state.setup.objectives.index(objective))


def turns_held(state: State, objective: Objective) -> int:
    return state.get(_held(state, objective))


def places_to_hold(state: State) -> list[Objective]:
    return [objective for objective in state.setup.objectives if objective.kind == "hold"]


def open_exits(state: State) -> list[Objective]:
    """The exits whose sides still have points enough to win by them. Nobody leaves by any other."""
    exits = (objective for objective in state.setup.objectives if objective.kind == "exit")
    return [objective for objective in exits if state.points(objective.side) >= objective.points]


def is_at_exit(terrain: Terrain, block: Block, objective: Objective) -> bool:
    edge = objective.edge
    return edge is not None and min(edge.inches_from(terrain, at) for at in block.corners) <= EXIT_WITHIN


def points_exited(state: State, objective: Objective) -> float:
    gone = (unit for unit, edge in state.departed if unit.side is objective.side and edge is objective.edge)
    return sum(state.troop(unit).price(unit.figures) for host in gone for unit in (host, host.leader) if unit)


def is_named_by(objective: Objective, unit: Unit) -> bool:
    """Whether a unit is the one to slay or protect, or one of its single figures, or carries it."""
    named = objective.unit in (unit.id, unit.id.partition(".")[0])
    return named or (unit.leader is not None and unit.leader.id == objective.unit)


def owner_of_named(objective: Objective) -> Side:
    return objective.side if objective.kind == "protect" else objective.side.other


def check_named_units(play: Play) -> None:
    """Ends the battle once a unit that is to be slain or protected is dead, or has fled the table."""
    state = play.state
    fallen = [
        objective
        for objective in state.setup.objectives
        if objective.unit
        and owner_of_named(objective) not in state.partly_hidden
        and not any(is_named_by(objective, unit) for unit in (*state.units.values(), *state.off_table))
    ]
    losers = {owner_of_named(objective) for objective in fallen}
    if state.result or not losers:
        return
    if len(losers) > 1:
        names = words.listed(list(dict.fromkeys(objective.name for objective in fallen)))
        play.declare(Result(None, "victory", f"{names} are both lost."))
    else:
        loser = losers.pop()
        play.declare(Result(loser.other, "victory", f"{loser.label} has lost {fallen[0].name}."))


def count_objectives(play: Play, referee: Referee) -> None:
    """At the end of a turn, marches units off their exit edges and counts the places that are held."""
    exits = open_exits(play.state)
    for objective in exits:
        _march_off(play, referee, objective)
    met = [objective for objective in exits if points_exited(play.state, objective) >= objective.points]
    if len({objective.side for objective in met}) > 1:
        play.declare(Result(None, "victory", "Both sides have got their troops off the table."))
    elif met:
        side, points = met[0].side, words.count(points_exited(play.state, met[0]), "point")
        play.declare(Result(side, "victory", f"{side.label} has got {points} off the {met[0].edge} edge."))
    else:
        _count_places_held(play)


def _march_off(play: Play, referee: Referee, objective: Objective) -> None:
    state, side = play.state, objective.side
    assert objective.edge
    for unit in state.army(side):
        free = not (unit.routed or unit.phantom or state.foes(unit))
        if free and is_at_exit(state.setup.terrain, unit.block, objective):
            if unit.hidden:
                referee.unmask(play, unit)
            referee.dismiss(play, [play[unit.id]])
            headline = state.say(unit, "{name} {leave} by the {} edge", objective.edge)
            play.tell(side, headline, Depart(unit.id, objective.edge))


def _count_places_held(play: Play) -> None:
    """A side holds one if it has a figure in the circle and the enemy has none."""
    for objective in places_to_hold(play.state):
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


def objective_task(state: State, objective: Objective) -> str:
    """What its side must do, and how far it has got, such as "hold the hill: 1 of 3 turns"."""
    if objective.kind == "hold":
        return (
            f"hold {objective.name}: {turns_held(state, objective)} of {words.count(objective.turns, 'turn')}"
        )
    if objective.kind == "exit":
        points = f"{points_exited(state, objective):g} of {words.count(objective.points, 'point')}"
        return f"exit by the {objective.edge} edge: {points}"
    return f"{objective.kind} {objective.name}"


def ways_to_win(state: State, side: Side) -> list[str]:
    """Each thing that would win the battle for a side, the chief one first."""
    setup, ways = state.setup, []
    for objective in setup.objectives:
        if objective.kind == "protect" and objective.side is not side:
            ways.append(f"slay {objective.name}")
        elif objective.kind != "protect" and objective.side is side:
            ways.append(objective_task(state, objective))
    if setup.victory == "points":
        ways.append(f"lead on points after turn {setup.turn_limit}")
    elif side_that_must_win(state) is side.other:
        ways.append(f"hold {side.other.label} off for {words.count(setup.turn_limit, 'turn')}")
    return list(dict.fromkeys([*ways, "rout or destroy the enemy"]))


def must_not_lose(state: State, side: Side) -> list[str]:
    """The names of the units whose loss would lose a side the battle."""
    named = (objective for objective in state.setup.objectives if objective.unit)
    return list(dict.fromkeys(objective.name for objective in named if owner_of_named(objective) is side))


def turn_limit_words(state: State) -> str:
    """What happens if the last turn ends with nobody having won."""
    outcome = "it is a draw"
    if state.setup.victory == "points":
        outcome = "the side with more unrouted points wins"
    elif seeker := side_that_must_win(state):
        outcome = f"{seeker.other.label} wins"
    return f"If nobody has won by the end of turn {state.setup.turn_limit}, {outcome}."


def side_that_must_win(state: State) -> Side | None:
    """The side that loses when time is up, where the objectives decide the battle and only it has a task."""
    objectives = state.setup.objectives
    seekers = {objective.side for objective in objectives if objective.kind != "protect"}
    seekers = seekers or {objective.side.other for objective in objectives}
    return seekers.pop() if state.setup.victory == "objective" and len(seekers) == 1 else None


def result_at_turn_limit(state: State) -> Result:
    """The result of a battle whose last turn has ended."""
    points = {side: state.points(side) for side in Side}
    ahead, setup = max(points, key=points.__getitem__), state.setup
    most, least = points[ahead], points[ahead.other]
    if most and not least:
        return Result(ahead, "victory", f"{ahead.other.label} has no unit left standing.")
    if seeker := side_that_must_win(state):
        verb = "held" if len(places_to_hold(state)) == len(setup.objectives) else "gained"
        return Result(
            seeker.other, "turn-limit", f"Time is up, and {seeker.label} has not {verb} its objective."
        )
    return result_on_points(state, "turn-limit", "Time is up")


def result_on_points(state: State, ended_by: Literal["victory", "turn-limit"], why: str) -> Result:
    """A draw, unless points decide this battle and one side has more."""
    (least, _), (most, ahead) = sorted((state.points(side), side) for side in Side)
    winner = ahead if most > least and state.setup.victory == "points" else None
    return Result(winner, ended_by, f"{why}, with {most:g} points standing against {least:g}.")
