"""What one attack does in Book of War, summed from the rules themselves, and cached."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from board.bot.model.estimator import CACHE_SIZE, TroopFacts
from board.games.book_of_war.queries import as_troops
from rules.book_of_war import attack, modifiers, odds
from rules.book_of_war import melee_sequence as book_of_war_melee_sequence
from rules.book_of_war.attack import AttackDice, FigureContact, FigureShot
from rules.book_of_war.effects import AttackEffect, Combatant
from rules.book_of_war.magic import Bolts
from rules.book_of_war.melee_sequence import MeleeSequence
from rules.book_of_war.numbers import FAIR, Weather
from rules.book_of_war.troops import rank_count

ExpectedLoss = tuple[float, float]
"""The figures expected to fall, of which a marked hit is a part; and the chance of rout or destruction."""
NO_LOSS = 0.0, 0.0


class Victim(NamedTuple):
    kind: TroopFacts
    figures: int
    marked: int = 0


def weather_for(kind: TroopFacts) -> Weather:
    return as_troops(kind.troop).edition.weather(kind.weather) if kind.weather else FAIR


def _body(name: str, kind: TroopFacts, figures: int, marked: int = 0) -> Combatant:
    troops = as_troops(kind.troop)
    return Combatant(name, name, troops, figures, marked, led=bool(troops.leader))


def _summed(target: Combatant, fates: odds.Fates) -> ExpectedLoss:
    lost = broken = 0.0
    for after, chance in fates.items():
        lost += chance * (target.figures - after.figures + (after.hits - target.hits) / target.troops.health)
        broken += chance * (after.routed or not after.figures)
    return lost, broken


@lru_cache(maxsize=CACHE_SIZE)
def _of_hits(victim: Victim, hits: int) -> ExpectedLoss:
    target = _body("enemy", *victim)
    return _summed(target, odds.fates_of(target.hurt(hits), (), weather_for(victim.kind)))


def _loss_from(victim: Victim, target: Combatant, effects: Sequence[AttackEffect]) -> ExpectedLoss:
    """The loss from an attack. One that is a single roll shares the cached loss from each number of hits."""
    match effects:
        case [AttackDice() as only] if not target.troops.solo:
            lost = broken = 0.0
            for successes, chance in only.roll.chances().items():
                fall, breaks = _of_hits(victim, only.hits(successes))
                lost, broken = lost + chance * fall, broken + chance * breaks
            return lost, broken
    return _summed(target, odds.fates_of(target, effects, weather_for(victim.kind)))


@lru_cache(maxsize=CACHE_SIZE)
def blow(striker: TroopFacts, fighting: int, victim: Victim, rear: bool, rough: bool) -> ExpectedLoss:
    """The loss from one round of melee."""
    own, target, weather = _body("own", striker, fighting), _body("enemy", *victim), weather_for(striker)
    contacts = [FigureContact(target, rear)] * (1 if target.troops.solo else fighting)
    leader = None
    if solo := own.troops.leader:
        leader = MeleeSequence(
            Combatant(own.id, solo.name, solo, 1), contacts[:1], target, not rough, weather
        )
    return _loss_from(
        victim,
        target,
        book_of_war_melee_sequence.effects(MeleeSequence(own, contacts, target, not rough, weather), leader),
    )


@lru_cache(maxsize=CACHE_SIZE)
def volley(shooters: TroopFacts, figures: int, victim: Victim, inches: float, moved: bool) -> ExpectedLoss:
    """The loss from one volley."""
    own, target, weather = _body("own", shooters, figures), _body("enemy", *victim), weather_for(shooters)
    if modifiers.warded(own.troops, target.troops):
        return NO_LOSS
    return _loss_from(
        victim, target, attack.volley(own, target, [FigureShot(inches)] * figures, moved, weather)
    )


@lru_cache(maxsize=CACHE_SIZE)
def strike(pikes: TroopFacts, files: int, ranks: int, victim: Victim) -> ExpectedLoss:
    """The loss from a pike strike on open ground."""
    own, target = _body("own", pikes, files)._replace(ranks=ranks), _body("enemy", *victim)
    weather = weather_for(pikes)
    if not (own.troops.pikes and modifiers.can_strike(own.troops, True, weather)):
        return NO_LOSS
    return _loss_from(victim, target, [attack.pike_strike(own, target, files, weather)])


@lru_cache(maxsize=CACHE_SIZE)
def bolts(bearer: TroopFacts, victim: Victim, files: int, inches: float) -> ExpectedLoss:
    """The loss from a wand's bolts, which hit a deep unit more easily."""
    target = _body("enemy", *victim)._replace(ranks=rank_count(victim.figures, files), files=files)
    return _loss_from(victim, target, [Bolts(_body("own", bearer, 1), target, inches)])
