"""Two troop types' terms against each other, taken from the table game's rules for every spot."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from board.lab.duels.dice import faces_for
from board.lab.duels.positions import BySpot, DuelPositions
from board.lab.duels.tactics import DuelTactics, bows, opening_march, plan
from rules.book_of_war import magic, morale
from rules.book_of_war import modifiers as book_of_war_modifiers
from rules.book_of_war.numbers import GOING, NUMBERS, Weather
from rules.book_of_war.troops import BookOfWarTroop

HUNDREDTHS = 100
"""Bases are measured in hundredths of an inch, so that fronts compare exactly."""
WEATHER_LOVERS = ("giant", "light-weakness", "wand", "weather-control")


class Duellist:
    """One side. Its arrays have an entry for each spot."""

    def __init__(self, field: DuelPositions, side: int, tactics: DuelTactics) -> None:
        own, enemy = field.pair[side], field.pair[1 - side]
        self.side, self.troops, self.plan = side, own, tactics
        self.width, self.depth = (round(length * HUNDREDTHS) for length in own.base_size)

        def faces(modifiers: Callable[[Weather], book_of_war_modifiers.Modifiers]) -> BySpot:
            return BySpot(
                faces_for(
                    field.by_weather(
                        lambda weather: book_of_war_modifiers.need(own, enemy, modifiers(weather))
                    )
                )
            )

        def melee_faces(rear: bool) -> BySpot:
            return faces(
                lambda weather: book_of_war_modifiers.melee_modifiers(
                    own, enemy, weather, "In the rear" * rear
                )
            )

        self.melee_dice = book_of_war_modifiers.melee_dice(own, enemy)
        rears = [book_of_war_modifiers.takes_rear(own, opening) for opening in (False, True)]
        by_arc = {rear: melee_faces(rear) for rear in set(rears)}
        self.melee_faces, self.opening_faces = (by_arc[rear] for rear in rears)
        self.hampered = BySpot(field.by_setting(_hampered, own))
        """1 where it rolls half its melee dice."""

        if own.pikes:
            self.strikes = field.by_setting(_can_strike, own) > 0
            self.strike_faces = faces(
                lambda weather: book_of_war_modifiers.strike_modifiers(own, enemy, weather)
            )

        self.morale_need = BySpot(field.by_setting(_shortfall, own))
        """What the two dice and the figures term must make together."""
        self.shoots = bool(tactics.volley.any())
        self.thrusts = bool(tactics.thrusts.any())
        self.heals = book_of_war_modifiers.healed(own, 1)
        self.casts = any(map(own.has, ("wand", "spells", "weather-control")))
        self.wetter = int(np.sign(_love_of_rain(own) - _love_of_rain(enemy)))
        """The weather that a caster wants: 1 for wetter, -1 for drier, 0 for cloudy."""
        if own.has("wand"):
            creep = (field.gap > NUMBERS.wand_range) * np.int32(NUMBERS.least_move)
            self.wand_to = field.after(side, field.gap - creep, revealed=True)
            strays = [magic.bolt_sides(inches) for inches in range(field.gap.max() + 1)]
            self.bolt_sides = np.array(strays, np.int32).take(field.gap)


class DuelMatchup:
    def __init__(self, pair: tuple[BookOfWarTroop, BookOfWarTroop]) -> None:
        self.field = field = DuelPositions(pair)
        first, second = bows(field, 0), bows(field, 1)
        plans = [plan(field, 0, first, second), plan(field, 1, second, first)]
        self.sides = [Duellist(field, side, tactics) for side, tactics in enumerate(plans)]
        busy = [np.full(len(field), side.casts) for side in self.sides]
        self.marched_to, self.marched_for = opening_march(plans, busy, field.assumed.turn_limit)


def matchup(first: BookOfWarTroop, second: BookOfWarTroop) -> DuelMatchup:
    """Prices play no part in it, so the search for a fair one works it out only once."""
    return _matchup((replace(first, cost=1), replace(second, cost=1)))


_matchup = lru_cache(maxsize=64)(DuelMatchup)


def _hampered(troops: BookOfWarTroop, ground: str, weather: Weather) -> bool:
    return book_of_war_modifiers.hampered(troops, GOING[ground].open, weather)


def _can_strike(troops: BookOfWarTroop, ground: str, weather: Weather) -> bool:
    return book_of_war_modifiers.can_strike(troops, GOING[ground].open, weather)


def _shortfall(troops: BookOfWarTroop, ground: str, weather: Weather) -> int:
    return troops.edition.morale_score - sum(value for _, value in morale.spirit(troops, weather))


def _love_of_rain(troops: BookOfWarTroop) -> int:
    return sum(map(troops.has, WEATHER_LOVERS)) - troops.mounted
