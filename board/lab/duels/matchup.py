"""Two troop types' terms against each other, taken from the table game's rules for every spot."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from board.lab.duels.conditions import Assumptions
from board.lab.duels.dice import faces_for
from board.lab.duels.positions import BySpot, DuelPositions
from board.lab.duels.tactics import DuelTactics, bows, opening_march, plan
from rules.book_of_war import magic, modifiers, morale
from rules.book_of_war.numbers import GOING, NUMBERS, Weather
from rules.book_of_war.troops import BookOfWarTroop

HUNDREDTHS = 100
"""Bases are measured in hundredths of an inch, so that fronts compare exactly."""
WEATHER_LOVERS = ("giant", "light-weakness", "wand", "weather-control")


class Duellist:
    """One side. Its arrays have an entry for each spot."""

    def __init__(self, positions: DuelPositions, side: int, tactics: DuelTactics) -> None:
        own, enemy = positions.pair[side], positions.pair[1 - side]
        self.side, self.troops, self.plan = side, own, tactics
        self.width, self.depth = (round(length * HUNDREDTHS) for length in own.base_size)

        def faces(modifiers_in: Callable[[Weather], modifiers.Modifiers]) -> BySpot:
            return BySpot(
                faces_for(
                    positions.by_weather(lambda weather: modifiers.need(own, enemy, modifiers_in(weather)))
                )
            )

        def melee_faces(rear: bool) -> BySpot:
            return faces(
                lambda weather: modifiers.melee_modifiers(own, enemy, weather, "In the rear" if rear else "")
            )

        self.melee_dice = (
            0 if modifiers.warded(own, enemy, missile=False) else modifiers.melee_dice(own, enemy)
        )
        rears = [modifiers.takes_rear(own, opening) for opening in (False, True)]
        by_arc = {rear: melee_faces(rear) for rear in set(rears)}
        self.melee_faces, self.opening_faces = (by_arc[rear] for rear in rears)
        self.hampered = BySpot(positions.by_setting(_hampered, own))
        """1 where it rolls half its melee dice."""

        if own.pikes:
            self.strikes = (positions.by_setting(_can_strike, own) > 0) & (self.melee_dice > 0)
            self.strike_faces = faces(lambda weather: modifiers.strike_modifiers(own, enemy, weather))

        self.morale_need = BySpot(positions.by_setting(_shortfall, own))
        """What the two dice and the figures term must make together."""
        self.shoots = bool(tactics.volley.any())
        self.thrusts = bool(tactics.thrusts.any())
        self.heals = modifiers.healed(own, 1)
        self.casts = any(map(own.has, ("wand", "spells", "weather-control")))
        self.wetter = int(np.sign(_love_of_rain(own) - _love_of_rain(enemy)))
        """The weather that a caster wants: 1 for wetter, -1 for drier, 0 for cloudy."""
        if own.has("wand"):
            creep = (positions.gap > NUMBERS.wand_range) * np.int32(NUMBERS.least_move)
            self.wand_to = positions.after(side, positions.gap - creep, revealed=True)
            strays = [magic.bolt_sides(inches) for inches in range(positions.gap.max() + 1)]
            self.bolt_sides = np.array(strays, np.int32).take(positions.gap)


class DuelMatchup:
    """Both sides' numbers and tactics for every spot."""

    def __init__(self, pair: tuple[BookOfWarTroop, BookOfWarTroop], assumed: Assumptions) -> None:
        self.positions = positions = DuelPositions(pair, assumed)
        first, second = bows(positions, 0), bows(positions, 1)
        plans = [plan(positions, 0, first, second), plan(positions, 1, second, first)]
        self.sides = [Duellist(positions, side, tactics) for side, tactics in enumerate(plans)]
        busy = [np.full(len(positions), side.casts) for side in self.sides]
        self.marched_to, self.marched_for = opening_march(plans, busy, positions.assumed.turn_limit)


def matchup(first: BookOfWarTroop, second: BookOfWarTroop, assumed: Assumptions) -> DuelMatchup:
    """The match-up of two types. It is cached without their prices, which play no part in it."""
    return _matchup((replace(first, cost=1), replace(second, cost=1)), assumed)


_matchup = lru_cache(maxsize=64)(DuelMatchup)


def _hampered(troops: BookOfWarTroop, ground: str, weather: Weather) -> bool:
    return modifiers.hampered(troops, GOING[ground].open, weather)


def _can_strike(troops: BookOfWarTroop, ground: str, weather: Weather) -> bool:
    return modifiers.can_strike(troops, GOING[ground].open, weather)


def _shortfall(troops: BookOfWarTroop, ground: str, weather: Weather) -> int:
    return troops.edition.morale_score - sum(value for _, value in morale.spirit(troops, weather))


def _love_of_rain(troops: BookOfWarTroop) -> int:
    return sum(map(troops.has, WEATHER_LOVERS)) - troops.mounted
