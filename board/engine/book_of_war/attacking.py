"""The attack phase: each unit of the active side fights or shoots once."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from board.engine.book_of_war.casualties import land
from board.engine.book_of_war.melee import clash_points, lapped, melee_blows, opponents
from board.engine.book_of_war.shooting import measure_volley, why_no_shot
from board.engine.book_of_war.situation import Mark, barred, troops_of
from board.engine.engagements import close_up, engage
from board.engine.events import Clashed, Cue, Flew, Put
from board.engine.orders import Attack, FightAll, Order, Refusal
from board.engine.play import Play
from board.engine.referee import Action, Phase, Prospect
from board.engine.state import Question, State, Unit
from rules import words
from rules.book_of_war import odds
from rules.book_of_war.attack import Blow

LAPPING = "lapping"


class Measured(NamedTuple):
    blows: list[Blow]
    cue: Cue


def why_no_attack(unit: Unit) -> str | None:
    if unit.routed:
        return f"{unit.name} are routing, and can't attack."
    return f"{unit.name} have already attacked this turn." if unit.count(Mark.ATTACKED) else None


def measure(state: State, unit: Unit, target: Unit) -> Measured:
    """A melee attack if any figure can fight the target, and otherwise a volley."""
    if target.side is unit.side:
        raise Refusal(f"{target.name} are on the same side.")
    if reason := why_no_attack(unit):
        raise Refusal(reason)
    fights = opponents(state, unit, target.id)
    if any(foe.id == target.id for foe, _ in fights.values()) or target in state.foes(unit):
        blows = sorted(melee_blows(state, unit, fights), key=lambda blow: blow.target.id != target.id)
        return Measured(blows, Clashed(clash_points(unit, list(fights))))
    if troops_of(state, unit).pikes:
        reach = words.inches(troops_of(state, unit).reach)
        raise Refusal(f"Pikes fight only an enemy that touches them or is within {reach} straight ahead.")
    volley = measure_volley(state, unit, target)
    return Measured(volley.blows, Flew(volley.flights))


def targets(state: State, unit: Unit) -> Iterator[Unit]:
    if why_no_attack(unit):
        return
    fought = {foe.id for foe, _ in opponents(state, unit).values()} | {foe.id for foe in state.foes(unit)}
    shoots = why_no_shot(state, unit) is None
    for enemy in state.army(unit.side.other):
        with suppress(Refusal):
            if (shoots or enemy.id in fought) and any(
                it.can_hurt for it in measure(state, unit, enemy).blows
            ):
                yield enemy


def prospect(state: State, unit: Unit, target: Unit) -> Prospect:
    blows, cue = measure(state, unit, target)
    if not isinstance(cue, Flew):
        return Prospect(odds.forecast(f"Fight {words.listed([blow.target.name for blow in blows])}", blows))
    line = min(cue.flights, key=lambda flight: math.dist(flight[0], unit.block.pose.point))
    troops, inches = troops_of(state, unit), math.dist(*line)
    band = "extreme" if inches > troops.range else "long" if inches > troops.range / 2 else "short"
    return Prospect(
        odds.forecast(f"Shoot at {target.name}", blows), line, f"{words.inches(inches)}  {band} range"
    )


class Attacking(Phase):
    name = "Attack"
    prompt = "Click a unit, then the enemy to attack.  Tab: next unit"
    button = "End attacks"
    attacks = True

    def begin(self, play: Play) -> None:
        for name in [it.id for it in play.state.army(self.side(play.state))]:
            unit = play[name]
            block = lapped(play.state, unit)
            if more := len(block.laps) - len(unit.block.laps):
                text = f"Should {unit.name} lap round the enemy with {words.count(more, 'spare figure')}?"
                if (
                    play.ask(Question(unit.side, LAPPING, text, ("Lap round", "Keep ranks"), unit=unit.id))
                    == 0
                ):
                    play.tell(
                        unit.side, f"{unit.name} lap round with {words.figures(more)}", Put(unit.on(block))
                    )
                    close_up(play, unit.id, barred)
                    engage(play, unit.id)

    def can_act(self, state: State, unit: Unit) -> bool:
        return any(targets(state, unit))

    def _next_melee(self, state: State) -> Attack | None:
        for unit in state.army(self.side(state)):
            if opponents(state, unit) and (target := next(targets(state, unit), None)):
                return Attack(unit.id, target.id)
        return None

    def warning(self, state: State) -> str | None:
        waiting = [unit.name for unit in state.army(self.side(state)) if self.can_act(state, unit)]
        return f"{words.listed(waiting)} can still attack." if waiting else None

    def actions(self, state: State) -> list[Action]:
        return [Action("Resolve all melees", FightAll())] if self._next_melee(state) else []

    def obey(self, play: Play, order: Order) -> None:
        match order:
            case Attack(name, target):
                _attack(play, self.own(play.state, name), play.state.unit(target))
            case FightAll():
                if not self._next_melee(play.state):
                    raise Refusal("No melee is waiting to be fought.")
                while melee := self._next_melee(play.state):
                    self.obey(play, melee)
            case _:
                super().obey(play, order)


def _attack(play: Play, unit: Unit, target: Unit) -> None:
    blows, cue = measure(play.state, unit, target)
    if not any(blow.can_hurt for blow in blows):
        raise Refusal(f"{unit.name} can't hit {target.name} from there: they would need more than a 6.")
    play.put(unit.marked(Mark.ATTACKED))
    for number, blow in enumerate(blows):
        verb = (
            "fight"
            if isinstance(cue, Clashed)
            else "shoot"
            if blow.target.id == target.id
            else "hit the screening"
        )
        land(play, unit, f"{unit.name} {verb} {blow.target.name}", blow, [] if number else [cue])
