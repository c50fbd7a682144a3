"""The simplest bot: it shoots if it can, and otherwise goes for the nearest enemy or its objective."""

import math
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from board.bot.player import Decision
from board.engine.door import rehearse
from board.engine.engagements import sides_engaged
from board.engine.events import Put, changed
from board.engine.games import referee_of
from board.engine.marching import Marching
from board.engine.objectives import stands_on
from board.engine.orders import Answer, Attack, EndPhase, Move, Refusal
from board.engine.referee import Phase
from board.engine.state import Clock, State, Unit
from board.table.block import Arc
from board.table.contact import distance
from board.table.march import Face, March

STUCK = 0.5
"""A unit that can go no further than this many inches tries another formation."""


class Reckless:
    def __init__(self) -> None:
        self._clock: Clock | None = None
        self._settled: set[str] = set()
        """The units that need no more orders in this phase."""
        self._moved: set[str] = set()

    def decide(self, view: State) -> Decision:
        if view.asking:
            question = view.asking.question
            return Decision(Answer(() if question.roll else (question.standing,)), "The usual choice")
        if view.clock != self._clock:
            self._clock, self._settled, self._moved = view.clock, set(), set()
        phase = referee_of(view).phase(view)
        ploys = (ploy for unit in view.army(phase.side(view)) for ploy in phase.ploys(view, unit))
        if ploy := max(ploys, key=lambda it: it.worth, default=None):
            return Decision(ploy.order, ploy.why)
        if advised := next((it for it in phase.actions(view) if it.advice), None):
            return Decision(advised.order, advised.advice)
        if focus := phase.focus(view):
            return Decision(focus.order, "It is the next to be fought")
        if decision := self._next_order(view, phase):
            return decision
        self._clock = None
        return Decision(EndPhase(), "Nothing more to do")

    def _next_order(self, view: State, phase: Phase) -> Decision | None:
        """Where a game takes several moves as one order, it holds all that can be planned with no dice."""
        waiting = [unit for unit in view.army(phase.side(view)) if unit.id not in self._settled]
        # Those in flight are seen to first. Then those nearest the enemy go, and so make room for the rest.
        waiting.sort(key=lambda unit: (not unit.routed, _nearest_centre(view, unit)))
        marching = phase.handling if isinstance(phase.handling, Marching) else None
        batch: list[Decision] = []
        for unit in waiting:
            decision, after = self._first_legal(view, phase, view.units[unit.id])
            if decision is None:
                self._settled.add(unit.id)
                continue
            joined = marching.together([it.order for it in (*batch, decision)]) if marching else None
            if batch and not joined:
                break
            if joined or isinstance(decision.order, Move):
                self._moved.add(unit.id)
            batch = [decision._replace(order=joined or decision.order)]
            if not (joined and after):
                break
            view = after
        return batch[0] if batch else None

    def _first_legal(self, view: State, phase: Phase, unit: Unit) -> tuple[Decision | None, State | None]:
        """With the position after it, if that takes no dice to know."""
        for decision in self._options(view, phase, unit):
            with suppress(Refusal):
                return decision, rehearse(view, decision.order)
        return None, None

    def _options(self, view: State, phase: Phase, unit: Unit) -> Iterator[Decision]:
        moved = unit.id in self._moved
        if not moved:
            yield from (Decision(it.order, it.advice) for it in phase.unit_actions(view, unit) if it.advice)
            if isinstance(phase.handling, Marching) and phase.can_act(view, unit):
                yield from _moves(view, unit, phase.handling, phase.attacks_with(view, unit))
        # Troops that may shoot in mid-move do so only if they have moved: standing, they shoot better later.
        if phase.attacks_with(view, unit) and (phase.attacks or moved):
            yield from _attacks(view, unit)


def _nearest_centre(view: State, unit: Unit) -> float:
    enemies = view.army(unit.side.other)
    return min((math.dist(unit.block.centre, enemy.block.centre) for enemy in enemies), default=0.0)


def _by_nearness(unit: Unit, enemies: list[Unit]) -> list[Unit]:
    """Routers come last: they are beaten already."""
    return sorted(enemies, key=lambda enemy: (enemy.routed, distance(unit.block, enemy.block)))


def _attacks(view: State, unit: Unit) -> Iterator[Decision]:
    for target in _by_nearness(unit, referee_of(view).targets(view, unit)):
        yield Decision(Attack(unit.id, target.id), f"{target.name} are the nearest that {unit.name} can hurt")


def _moves(view: State, unit: Unit, marching: Marching, skirmishing: bool) -> Iterator[Decision]:
    """Troops that are `skirmishing` can shoot in mid-move, and come on no faster than lets them."""
    referee = referee_of(view)
    if view.foes(unit):
        sides = sides_engaged(view, unit)
        if len(sides) == 1 and Arc.FRONT not in sides:
            yield Decision(Move(unit.id, (Face(sides.pop()),)), f"{unit.name} turn on their attackers")
        return
    enemies = _by_nearness(unit, [it for it in view.enemies(unit) if referee.can_hurt(view, unit, it)])
    if not enemies or any(target.routed <= enemies[0].routed for target in referee.targets(view, unit)):
        return
    nearest = enemies[0]
    shares = (0.0, 0.5) if referee.singly else (0.5,)  # one man may need only to turn
    for share in shares if referee.fire(view, unit) else ():
        closer = marching.approach(view, unit, nearest.id, share)
        moved = closer.block != unit.block and not closer.charged
        if moved and ((skirmishing and share) or _could_shoot(view, unit, closer)):
            yield Decision(
                marching.order_for(unit, closer, exactly=True), f"{unit.name} can shoot from there"
            )
    goal = next((it for it in view.setup.objectives if it.side is unit.side), None)
    for enemy in enemies[:3]:
        reach = marching.charge_reach(view, unit)
        within = enemy.routed == nearest.routed and distance(unit.block, enemy.block) <= reach
        astray = goal and stands_on(unit, goal) and not stands_on(enemy, goal)
        if within and not astray and (charge := marching.charge(view, unit, enemy.id)) and charge.order:
            yield Decision(charge.order, f"{unit.name} can reach {enemy.name}")
    if goal and stands_on(unit, goal):
        return
    approach = (
        marching.make_for(view, unit, goal.at, goal.radius / 2)
        if goal
        else marching.approach(view, unit, nearest.id)
    )
    stuck = approach.inches < STUCK and not approach.exhausted
    if stuck and (change := marching.way_through(view, unit)):
        yield Decision(change, f"{unit.name} can't get by as they are")
    yield Decision(marching.order_for(unit, approach), f"Making for {goal.name if goal else nearest.name}")


def _could_shoot(view: State, unit: Unit, done: March) -> bool:
    moved = msgspec.structs.replace(unit, block=done.block, spent=unit.spent + done.cost)
    return bool(referee_of(view).targets(changed(view, [Put(moved)]), moved))
