"""What one round between two men does, summed from the rules themselves, and cached."""

import math
from functools import lru_cache, partial
from statistics import fmean
from typing import NamedTuple

from board.bot.model.estimator import CACHE_SIZE
from board.games.chainmail.man.queries import DuelOptions
from rules.man import odds
from rules.man.first_blow import ATTACKER, DEFENDER, Bout, Quarter
from rules.man.melee import Fight
from rules.man.men import Gear
from rules.man.strokes import Fighter, System, life_of, named
from rules.procedure import chances_of


class DuelRound(NamedTuple):
    attacker: Gear
    defender: Gear
    options: DuelOptions
    number: int = 1
    quarter: Quarter = "front"
    """The side on which the defender is attacked."""
    charge: bool = False
    helpless: tuple[bool, bool] = False, False
    """For each: whether he is blind, or busy with somebody else."""
    bonuses: tuple[int, int] = 0, 0
    """What is added to each one's rolls, as by a hero beside him."""
    slow: int | None = None
    """The man who has just changed his weapon."""


def _lives(gear: Gear, system: System) -> tuple[int, int]:
    """The two that lie about the mean of what a man begins with."""
    chances = chances_of(partial(life_of, "", gear, system))
    mean = round(sum(life * chance for life, chance in chances.items()), 6)
    return math.floor(mean), math.ceil(mean)


def _fighter(duel: DuelRound, man: int, life: int) -> Fighter:
    gear, boons = duel.attacker if man == ATTACKER else duel.defender, named(("", duel.bonuses[man]))
    return Fighter(str(man), "", gear, life, slow=duel.slow == man, helpless=duel.helpless[man], boons=boons)


def _fights(duel: DuelRound) -> list[Fight]:
    """One for each of their `_lives`, with no choice yet made."""
    system, longer_keeps_first, any_saved_breaks = duel.options
    lives, found = zip(_lives(duel.attacker, system), _lives(duel.defender, system), strict=True), []
    for life, other_life in dict.fromkeys(lives):
        men = _fighter(duel, ATTACKER, life), _fighter(duel, DEFENDER, other_life)
        bout = Bout(
            men, duel.number, (duel.quarter, "front"), duel.charge, longer_keeps_first=longer_keeps_first
        )
        found.append(Fight(bout, system=system, any_saved_breaks=any_saved_breaks))
    return found


def _harm_to(fight: Fight, man: int) -> float:
    """The simulator keeps no hit points for a man of first level, so only his death counts."""
    lesser = fight.system is System.D20 and fight.men[man].gear.level == 1
    return odds.chance(fight, man) if lesser else odds.harm_to(fight, man)


@lru_cache(maxsize=CACHE_SIZE)
def harms(duel: DuelRound) -> tuple[float, float]:
    """To the defender and to the attacker, with the usual parries. A fall is part of a death."""
    fights = list(map(odds.as_usual, _fights(duel)))
    return fmean(_harm_to(each, DEFENDER) for each in fights), fmean(
        _harm_to(each, ATTACKER) for each in fights
    )


@lru_cache(maxsize=CACHE_SIZE)
def harms_if_parrying(duel: DuelRound, man: int) -> tuple[float, float]:
    """What one of the two does and takes. If he can't parry, he is taken to die."""
    fight = _fights(duel)[0]
    if not odds.may_parry(fight, man):
        return 0.0, 1.0
    fight = odds.parrying(fight, man)
    return odds.harm_to(fight, 1 - man), odds.harm_to(fight, man)
