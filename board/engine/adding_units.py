"""Referee mode: putting new troops on the table in the middle of a battle."""

import math
from itertools import count

from msgspec.structs import replace

from board.engine.counters import Count, On
from board.engine.events import Define, Put, changed
from board.engine.movement.drag import obstacle_name
from board.engine.orders import AddUnit, Refusal
from board.engine.play import Play
from board.engine.referee import Referee
from board.engine.setting_up import Recruits, plain_name, recruited
from board.engine.state import State, Unit
from board.limits import FARTHEST, MOST_FIGURES, MOST_UNITS
from rules import words
from rules.profiles import Profile

ADDED = Count("units added", on=On.TABLE)
"""How many the referee has added, so that no id is given twice."""


def add_unit(play: Play, referee: Referee, order: AddUnit) -> None:
    define, whole = newcomer(play.state, referee, order)
    state = changed(play.state, [define])
    if obstacle := state.field(whole, referee.barred(order.troop)).in_the_way(whole.block):
        raise Refusal(
            state.say(whole, "No room for {name}: {they} would overlap {}.", obstacle_name(state, obstacle))
        )
    units = referee.formation.mustered(whole, order.troop)
    play.set(ADDED, state.get(ADDED) + 1)
    headline = f"Referee adds {whole.name} to {order.side.label}"
    play.tell(None, headline, define, *map(Put, units), outcome=words.figures(order.figures))
    referee.receive(play, units)
    for unit in units:
        referee.settle(play, unit.id)


def newcomer(state: State, referee: Referee, order: AddUnit) -> tuple[Define, Unit]:
    """The troop type and the block that an order would add, whether or not there is room."""
    _check(state, referee, order)
    recruits = Recruits(
        order.troop, order.figures, pose=order.pose._replace(heading=order.pose.heading % 360)
    )
    unit_id, key = f"{order.side}-added-{state.get(ADDED) + 1}", troop_key(state, order.troop)
    unit = recruited(referee, order.side, unit_id, _free_name(state, plain_name(recruits)), recruits)
    return Define(key, order.troop), replace(unit, troop=key)


def _check(state: State, referee: Referee, order: AddUnit) -> None:
    troop, figures = order.troop, order.figures
    if type(troop) is not type(referee.roster[0]) or troop in referee.conjured:
        raise Refusal(f"{troop.unit_name} can't be added to a battle of {referee.title}.")
    if not all(math.isfinite(number) and abs(number) < FARTHEST for number in order.pose):
        raise Refusal("That is no place on the table.")
    if not 0 < figures <= MOST_FIGURES:
        raise Refusal(f"A unit holds from 1 to {MOST_FIGURES} figures.")
    if (troop.crew or troop.alone) and figures != (troop.crew or 1):
        raise Refusal(f"{troop.unit_name}: add one at a time.")
    if len(state.army(order.side)) + referee.formation.units_in(figures) > MOST_UNITS:
        raise Refusal(f"A side has at most {MOST_UNITS} {referee.formation.unit_word}.")


def troop_key(state: State, troop: Profile) -> str:
    """Its name, unless the battle already has a different type of that name."""
    keys = (troop.name if number == 1 else f"{troop.name} ({number})" for number in count(1))
    return next(key for key in keys if state.setup.troops.get(key, troop) == troop)


def _free_name(state: State, name: str) -> str:
    """A name that is not the start of any other in sight, so that the log tells them apart."""
    taken = [unit.name for unit in state.units.values() if not unit.hidden]
    if not any(other.startswith(name) for other in taken):
        return name
    names = (f"New {name}" if number == 1 else f"New {name} ({number})" for number in count(1))
    return next(free for free in names if not any(other.startswith(free) for other in taken))
