"""Whether a learner's order is the one asked for, and what to tell them if it is not."""

import math
from typing import NamedTuple

from board.engine.ambush import given_to
from board.engine.events import Event, Marched, changed
from board.engine.movement.drag import DragPlan, Ghost
from board.engine.orders import Aim, Move, MoveTogether, Order, Use, Walks
from board.engine.state import State, Unit
from board.lessons.directions import DirectedOrder
from board.lessons.scripted_dice import ScriptedDice
from board.table.block import Block
from board.table.contact import CLOSE, distance
from board.table.geometry import Point, turn_between
from rules import words

NEAR = 1.5
"""Inches by which a drag or an aim may be out."""
ASKEW = 30
"""Degrees by which a unit's facing may be out."""


class Rehearsal(NamedTuple):
    """What an order would do."""

    headlines: list[str]
    arrivals: dict[str, Block]
    """Where each unit that it moves would first come to rest."""


def _rehearse(state: State, order: Order) -> Rehearsal:
    events: tuple[Event, ...] = ScriptedDice().entry_for(state, order).events
    arrivals: dict[str, Block] = {}
    settled = set()
    for event in events:
        state = changed(state, event.changes)
        for cue in event.cues:
            if isinstance(cue, Marched) and cue.unit in state.units and cue.unit not in settled:
                arrivals[cue.unit] = state.units[cue.unit].block
                if event.headline:  # otherwise it may be only half way
                    settled.add(cue.unit)
    return Rehearsal([event.headline for event in events if event.headline], arrivals)


def with_ghosts(state: State, directed: DirectedOrder) -> DirectedOrder:
    """A move that was directed step by step, with the ghosts that its drag would show."""
    if directed.plan or not isinstance(directed.order, Move | MoveTogether | Walks):
        return directed
    movers = given_to(directed.order)
    ghosts = tuple(
        Ghost(name, block, (state.units[name].block.pose, block.pose))
        for name, block in _rehearse(state, directed.order).arrivals.items()
        if name in movers
    )
    if not ghosts:
        return directed
    first, *others = ghosts
    met = (
        enemy.id
        for enemy in state.enemies(state.units[first.unit])
        if distance(first.block, enemy.block) <= CLOSE
    )
    return DirectedOrder(
        directed.order,
        first.unit,
        next(met, ""),
        DragPlan(directed.order, ghosts),
        others=tuple(ghost.unit for ghost in others),
    )


def fault_in(state: State, order: Order, wanted: DirectedOrder) -> str | None:
    """What is wrong with an order, or None if it is near enough. Raises its refusal, if it has one."""
    if order == wanted.order:
        return None
    tried, unit = _rehearse(state, order), state.units.get(wanted.unit)
    if unit and wanted.plan:
        faults = (
            _fault_in_move(state, state.units[ghost.unit], wanted, ghost.block, tried)
            for ghost in wanted.plan.ghosts
        )
        return next(filter(None, faults), None)
    same_power = getattr(order, "power", "") == getattr(wanted.order, "power", "")
    if isinstance(order, Aim | Use) and order.at and wanted.at and order.unit == wanted.unit and same_power:
        return _fault_in_aim(state, order.at, wanted.at, wanted.target)
    if tried.headlines and tried.headlines[0] in _rehearse(state, wanted.order).headlines[:1]:
        return None
    return f"That is allowed, but the lesson has something else in mind. {instructions(state, wanted)}"


def _fault_in_aim(state: State, aimed: Point, mark: Point, target: str) -> str | None:
    if (off := math.dist(aimed, mark)) <= NEAR or state.base_index.nearest(aimed, 0.3) == target:
        return None
    return f"Nearly. That is {words.inches(off)} from the spot that is marked."


def _fault_in_move(
    state: State, unit: Unit, wanted: DirectedOrder, goal: Block, tried: Rehearsal
) -> str | None:
    arrived = tried.arrivals.get(unit.id)
    if arrived is None and wanted.others:
        return f"That leaves {unit.name} behind. {instructions(state, wanted)}"
    if arrived is None:
        return f"Keep that for later: this step is about {unit.name}. {instructions(state, wanted)}"
    askew = abs(turn_between(arrived.pose.heading, goal.pose.heading)) > ASKEW
    target = state.units.get(wanted.target)
    if target and distance(goal, target.block) <= CLOSE:
        if distance(arrived, target.block) > CLOSE:
            return state.say(
                target, "Nearly. That does not reach {name}: let go with the pointer right on {them}."
            )
        return f"A good charge, but go for the side of {target.name} that the ghost shows." if askew else None
    for enemy in state.enemies(unit):
        if distance(arrived, enemy.block) <= CLOSE < distance(goal, enemy.block) and not target:
            return state.say(
                enemy, "Steady! That runs into {name}. Let go on the ghost, which stops short of {them}."
            )
    if (off := math.dist(arrived.centre, goal.centre)) > NEAR:
        return f"Not quite. That ends {words.inches(off)} from the ghost. Try again, and let go on top of it."
    return "That is the place, but the ghost faces another way. Try once more." if askew else None


def instructions(state: State, wanted: DirectedOrder) -> str:
    """How to give an order with the mouse."""
    unit, target = (
        state.units[key].name if key in state.units else "" for key in (wanted.unit, wanted.target)
    )
    if wanted.others:
        unit = words.listed([unit, *(state.units[key].name for key in wanted.others)])
    if wanted.plan and wanted.others:
        return f"Choose {unit}, and drag one of them, or a handle at the end of the line, to the ghosts."
    if wanted.plan:
        return f"Drag {unit} onto {target or 'the ghost'}."
    steps = []
    if unit:
        steps.append(f"choose {unit}")
    if wanted.button:
        steps.append(f"press “{wanted.button}”")
    if wanted.choice:
        steps.append(f"pick {wanted.choice}")
    if target or wanted.at:
        steps.append(f"click {target or 'the spot that is marked'}")
    sentence = words.listed(steps, "and then")
    return f"{sentence[:1].upper()}{sentence[1:]}."
