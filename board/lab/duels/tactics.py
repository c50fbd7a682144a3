"""How a duellist moves and shoots before the melee, worked out for every spot at once."""

from typing import NamedTuple

import numpy as np

from board.lab.duels.conditions import OPEN
from board.lab.duels.dice import SIDES, Flags, Ints, Places, faces_for
from board.lab.duels.positions import DuelPositions, top_speed
from rules.book_of_war import modifiers
from rules.book_of_war.numbers import GOING, NUMBERS, Weather
from rules.book_of_war.troops import BookOfWarTroop, price_of, weather_price

WHOLE = 2
"""A volley is counted in halves."""


class Missiles(NamedTuple):
    """One side's missiles, in each spot."""

    need: Ints
    """The score to hit before the range penalty."""
    reach: Ints
    """The range at which they can hit at all."""


class DuelTactics(NamedTuple):
    """What one side does on its turn, from each spot."""

    to: Places
    """The spot in which its turn ends."""
    charges: Flags
    """Its move ends in contact."""
    thrusts: Flags
    """Its pikes attack without touching."""
    volley: Ints
    """The halves of its missile dice that it rolls: after any melee attack."""
    shot_from: Ints
    """The gap across which it shoots."""
    faces: Ints
    """The faces of a missile die that hit."""

    @property
    def only_marches(self) -> Flags:
        return ~(self.charges | self.thrusts | (self.volley > 0))


def bows(positions: DuelPositions, side: int) -> Missiles:
    own, enemy = positions.pair[side], positions.pair[1 - side]
    if not own.rate or modifiers.warded(own, enemy):
        return Missiles(np.full_like(positions.gap, SIDES + 1), np.zeros_like(positions.gap))
    need = positions.by_weather(
        lambda weather: modifiers.need(own, enemy, modifiers.missile_modifiers(own, enemy, weather))
    )
    clear = positions.by_setting(_can_shoot, own)
    reach = np.where(need - NUMBERS.long_range <= SIDES, int(own.range), int(own.range / 2) * (need <= SIDES))
    return Missiles(need, (reach * clear * ~positions.hidden[1 - side]).astype(np.int32))


def plan(positions: DuelPositions, side: int, own_bows: Missiles, enemy_bows: Missiles) -> DuelTactics:
    own, enemy = positions.pair[side], positions.pair[1 - side]
    assumed, gap, reach = positions.assumed, positions.gap, own_bows.reach
    move = np.maximum(int(NUMBERS.least_move), positions.by_setting(_move, own))
    half = move // 2

    # Those who mean to fight close at full speed, and pikes that have a reach stop at it.
    rush = move
    if jump := own.amount("teleport"):
        rush = np.where(gap < jump, gap, int(NUMBERS.least_move))
    standoff = int(own.reach) * ~positions.hidden[1 - side]
    rush = np.minimum(rush, np.maximum(gap - standoff, 0))

    # Those who mean to shoot close no further than to their reach.
    shooting = (reach > 0) & (gap > int(enemy.reach)) & (not _would_rather_fight(positions, own, enemy))
    outreached = enemy_bows.reach > reach
    stalk = np.clip(gap - reach, 0, np.where(outreached, move, np.maximum(half, int(NUMBERS.least_move))))
    if assumed.shooters_wait and not enemy.rate:
        stalk = np.zeros_like(stalk)

    moved = np.where(shooting, stalk, rush).astype(np.int32)
    left = gap - moved
    volley = np.where(moved == 0, WHOLE, moved <= half) * (shooting & (left <= reach))
    retreat = 0 * gap
    if own.has("split-move"):
        retreat = (move * assumed.fall_back_share).astype(np.int32) * ((volley == 1) & ~outreached)
    if own.has("melee-shot"):
        volley = (left == 0) & (moved <= half) & (reach.take(positions.after(side, left, revealed=False)) > 0)

    thrusts = ~shooting & (left > 0) & (left <= standoff)
    far = (left > own.range / 2) & (not own.solo)
    return DuelTactics(
        to=positions.after(side, left, revealed=thrusts | (volley > 0)) + retreat,
        charges=(gap > 0) & (left == 0),
        thrusts=thrusts,
        volley=volley.astype(np.int32),
        shot_from=left,
        faces=faces_for(own_bows.need - NUMBERS.long_range * far).astype(np.int32),
    )


def _can_shoot(troops: BookOfWarTroop, ground: str, weather: Weather) -> bool:
    return GOING[ground].shooting and not modifiers.weather_stops_shot(troops, weather)


def _move(troops: BookOfWarTroop, ground: str, weather: Weather) -> float:
    flying = troops.has("flight")
    price = weather_price(weather) if flying else price_of(ground, ground != OPEN, troops, weather)
    return top_speed(troops) / price


def _would_rather_fight(positions: DuelPositions, own: BookOfWarTroop, enemy: BookOfWarTroop) -> bool:
    if own.has("melee-shot"):
        return True
    compared = positions.assumed.shooters_may_close and bool(own.rate and enemy.rate)
    return compared and own.attacks / own.rate > enemy.attacks / enemy.rate


def opening_march(plans: list[DuelTactics], busy: list[Flags], most: int) -> tuple[Places, Ints]:
    """Skips the turns in which both sides only march. `busy` is where a side has something else to do.

    A *start* is a spot, plus the number of spots if the second side is to move. Returns, for each
    start, the start at which the marching ends and the turns that it took, which may be `most` or more.
    """
    spots = len(plans[0].to)
    marches = np.concatenate(
        [tactics.only_marches & ~other for tactics, other in zip(plans, busy, strict=True)]
    )
    to = np.where(marches, np.concatenate([plans[0].to + spots, plans[1].to]), np.arange(2 * spots))
    turns = marches.astype(np.int32)
    for _ in range(most.bit_length()):  # each pass looks twice as far ahead
        to, turns = to.take(to), turns + turns.take(to)
    return to, turns
