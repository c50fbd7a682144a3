"""What casters do in place of an ordinary turn. They take the first of these that they can."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from board.lab.duels.combat import files_and_ranks
from board.lab.duels.conditions import GROUNDS, OPEN
from board.lab.duels.dice import Flags, Ints
from board.lab.duels.matchup import HUNDREDTHS
from board.lab.duels.state import Duels
from board.lab.duels.turn import DuelTurn, HitSource
from rules.book_of_war import magic
from rules.book_of_war.numbers import FAIR, NUMBERS


class DuelSpell(NamedTuple):
    """A test of the duels in which a spell is wanted, and the function that casts it."""

    wanted: Callable[[DuelTurn, Duels], Flags]
    cast: Callable[[DuelTurn, Duels], None]


def repertoire(turn: DuelTurn) -> list[DuelSpell]:
    troops = turn.own.troops
    known = {
        DuelSpell(_wants_weather, _control_weather): troops.has("spells") or troops.has("weather-control"),
        DuelSpell(_wants_hill, _move_earth): troops.amount("spells") > 1,
        DuelSpell(_wants_death, _death): troops.has("spells") and magic.mortal(turn.enemy.troops),
        DuelSpell(lambda _, duels: np.ones(len(duels), bool), _use_wand): troops.has("wand"),
    }
    return [spell for spell, knows in known.items() if knows]


def _store(turn: DuelTurn) -> str:
    return "spells" if turn.own.troops.has("spells") else "weather-control"


def _spent(turn: DuelTurn, duels: Duels) -> Ints:
    return turn.units(duels)[0].spent[_store(turn)]


def _show_self(
    turn: DuelTurn, duels: Duels, ground: int | None = None, weather: Ints | None = None, spend: bool = True
) -> None:
    """Casting reveals the caster, and may change the ground or the weather."""
    positions, start = turn.positions, duels.spot
    hidden = [flags.take(start) & (side != turn.own.side) for side, flags in enumerate(positions.hidden)]
    duels.spot = positions.spot(
        positions.ground.take(start) if ground is None else ground,
        positions.weather.take(start) if weather is None else weather,
        hidden,
        positions.gap.take(start),
    )
    if spend:
        turn.units(duels)[0].spent[_store(turn)] = _spent(turn, duels) + 1
    turn.observer.conjured(turn, duels, start)


def _steps_to_best_weather(turn: DuelTurn, duels: Duels) -> Ints:
    names = [weather.name for weather in turn.positions.weathers]
    best = {-1: 0, 0: names.index(FAIR.name), 1: len(names) - 1}[turn.own.wetter]
    return best - turn.positions.weather.take(duels.spot)


def _wants_weather(turn: DuelTurn, duels: Duels) -> Flags:
    wanted: Flags = (_spent(turn, duels) == 0) & (_steps_to_best_weather(turn, duels) != 0)
    return wanted


def _control_weather(turn: DuelTurn, duels: Duels) -> None:
    casters = turn.units(duels)[0].figures
    steps = np.clip(_steps_to_best_weather(turn, duels), -casters, casters)
    _show_self(turn, duels, weather=turn.positions.weather.take(duels.spot) + steps)


def _wants_hill(turn: DuelTurn, duels: Duels) -> Flags:
    level: Flags = (_spent(turn, duels) == 1) & (
        turn.positions.ground.take(duels.spot) == GROUNDS.index(OPEN)
    )
    return level & turn.dice.happens(len(duels), turn.positions.assumed.move_earth_chance)


def _move_earth(turn: DuelTurn, duels: Duels) -> None:
    _show_self(turn, duels, ground=GROUNDS.index("hill"))


def _wants_death(turn: DuelTurn, duels: Duels) -> Flags:
    in_range = turn.positions.gap.take(duels.spot) <= NUMBERS.death_range
    return in_range & (_spent(turn, duels) < turn.own.troops.amount("spells"))


def _death(turn: DuelTurn, duels: Duels) -> None:
    _show_self(turn, duels)
    turn.deal(duels, HitSource.DEATH, turn.units(duels)[0].figures * NUMBERS.death_hits)


def _use_wand(turn: DuelTurn, duels: Duels) -> None:
    """Out of range it creeps forward instead."""
    positions, start, target = turn.positions, duels.spot, turn.enemy.troops
    own, enemy = turn.units(duels)
    duels.spot = turn.own.wand_to.take(start)
    turn.observer.moved(turn, duels, start)
    sides = turn.own.bolt_sides.take(start)
    bolts = own.figures * NUMBERS.wand_bolts * (positions.gap.take(start) <= NUMBERS.wand_range)
    hits = np.int32(magic.energy_hits(target, magic.BOLT, NUMBERS.wand_hits))
    for bolt in range(bolts.max(initial=0)):  # each at what the last has left standing
        fired = (bolt < bolts) & (enemy.strength > 0)
        if not fired.any():
            break
        depth = files_and_ranks(enemy)[1] * turn.enemy.depth
        lands = fired & (2 * HUNDREDTHS * _stray(turn, sides) <= depth)
        if target.solo and lands.any():
            lands &= turn.dice.totals(len(duels)) < NUMBERS.wand_save
        turn.deal(duels, HitSource.WAND, lands * hits, fired)


def _stray(turn: DuelTurn, sides: Ints) -> Ints:
    """The inches by which a bolt misses, where it strays by two dice of so many sides."""
    inches = np.zeros_like(sides)
    for each in NUMBERS.wand_near_sides, NUMBERS.wand_far_sides:
        if (where := sides == each).any():
            inches = inches + where * abs(turn.dice.totals(len(sides), 2, each) - (each + 1))
    return inches
