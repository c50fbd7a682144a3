"""Every position that two units can be in, numbered, so that the rules can be worked out once for each.

A *spot* is a kind of ground, a weather, who is hidden, and the gap. There are a thousand or so. A duel
holds the number of its spot, and finds its move and its score to hit by looking them up.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from board.lab.duels.conditions import GROUNDS, Assumptions
from board.lab.duels.dice import Flags, Ints, Places
from rules.book_of_war import modifiers
from rules.book_of_war.numbers import Weather
from rules.book_of_war.troops import BookOfWarTroop

SettingRule = Callable[[BookOfWarTroop, str, Weather], float]


@lru_cache(maxsize=1024)
def _answers(rule: SettingRule, troops: BookOfWarTroop) -> Ints:
    """A rule's answers for one type, by ground and weather. They don't depend on the enemy."""
    return np.array(
        [rule(troops, ground, weather) for ground in GROUNDS for weather in troops.edition.weathers], np.int32
    )


@lru_cache(maxsize=32)
def _coordinates(shape: tuple[int, ...]) -> Ints:
    return np.indices(shape, np.int32).reshape(len(shape), -1)


class BySpot:
    """A number for every spot. Most are the same everywhere, and need no looking up."""

    def __init__(self, numbers: Ints) -> None:
        self.numbers = numbers.astype(np.int32)
        self.same = int(numbers[0]) if numbers.min() == numbers.max() else None

    def at(self, spot: Places) -> Ints | int:
        return self.numbers.take(spot, mode="wrap") if self.same is None else self.same


class DuelPositions:
    """The spots of one pair of types, as an array for each coordinate."""

    def __init__(self, pair: tuple[BookOfWarTroop, BookOfWarTroop], assumed: Assumptions) -> None:
        self.pair = pair
        self.weathers = pair[0].edition.weathers
        self.assumed = assumed
        self.cover = [np.array([modifiers.hides(troop, ground) for ground in GROUNDS]) for troop in pair]
        """For each side, the kinds of ground on which it starts hidden."""
        # Split-move troops may end farther off than any duel starts.
        retreats = (
            troop.range + top_speed(troop) * assumed.fall_back_share
            for troop in pair
            if troop.has("split-move")
        )
        gaps = 1 + int(max([assumed.most_gap, *retreats]))
        self.shape = len(GROUNDS), len(self.weathers), *(1 + int(cover.any()) for cover in self.cover), gaps
        ground, weather, *hidden, gap = _coordinates(self.shape)
        self.ground: Ints = ground
        self.weather: Ints = weather
        self.hidden: list[Flags] = [flags.astype(bool) for flags in hidden]
        self.gap: Ints = gap

    def __len__(self) -> int:
        return len(self.gap)

    def spot(self, ground: Ints | int, weather: Ints | int, hidden: list[Flags], gap: Ints) -> Places:
        return np.asarray(np.ravel_multi_index((ground, weather, *hidden, gap), self.shape))

    def by_setting(self, rule: SettingRule, troops: BookOfWarTroop) -> Ints:
        """For every spot, a rule's answer for that ground and weather, rounded down."""
        answers = _answers(rule, troops)
        return answers.repeat(len(self) // answers.size)

    def by_weather(self, rule: Callable[[Weather], float]) -> Ints:
        return np.array([rule(weather) for weather in self.weathers], np.int32).take(self.weather)

    def after(self, side: int, gap: Ints, revealed: Flags | bool) -> Places:
        """For every spot, the one that follows if this side's move leaves this gap."""
        hidden = [
            was & (gap > finder.amount("detection"))
            for was, finder in zip(self.hidden, self.pair[::-1], strict=True)
        ]
        hidden[side] &= ~np.asarray(revealed)
        return self.spot(self.ground, self.weather, hidden, gap)


def top_speed(troops: BookOfWarTroop) -> float:
    return troops.amount("flight") or troops.move
