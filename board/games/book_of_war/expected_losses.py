"""What one attack does in Book of War, summed from the rules themselves, and cached."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from board.bot.model.estimator import CACHE_SIZE, Damage, TroopFacts
from board.games.book_of_war.queries import as_troops
from rules.book_of_war import attack, melee_sequence, modifiers, morale, odds
from rules.book_of_war.attack import AttackDice, FigureContact, FigureShot
from rules.book_of_war.effects import AttackEffect, Combatant
from rules.book_of_war.magic import Bolts, Fright
from rules.book_of_war.melee_sequence import MeleeSequence
from rules.book_of_war.numbers import FAIR, Weather
from rules.book_of_war.troops import BookOfWarTroop
from rules.procedure import chances_of

PLENTY = 60
"""Attacks are measured on so many figures, so that no hit goes to waste."""
USUAL_RANKS = 2
"""The ranks that a breath is taken to meet."""


class Harm:
    """What an attack does to any unit of one kind."""

    def __init__(self, hits: Mapping[int, float], health: int, fright: float = 0.0) -> None:
        self.hits, self.damage = hits, Damage.of(hits, 1 / health)
        self.fright = fright
        """The chance that the unit runs before it is struck, the first time."""


NO_HARM = Harm({0: 1.0}, 1)


class Victim(NamedTuple):
    kind: TroopFacts
    figures: int
    marked: int = 0
    routed: bool = False


class ExpectedLoss(NamedTuple):
    figures: float
    """A marked hit is a part of one."""
    broken: float
    """The chance of rout or destruction."""
    borne: float
    """The part of `figures` that falls on a unit which then stands."""


def weather_for(kind: TroopFacts) -> Weather:
    return as_troops(kind.troop).edition.weather(kind.weather) if kind.weather else FAIR


def has_wand(troops: BookOfWarTroop) -> bool:
    return any(troop.has("wand") for troop in (troops, troops.leader) if troop)


def _body(name: str, kind: TroopFacts, figures: int, marked: int = 0) -> Combatant:
    troops = as_troops(kind.troop)
    return Combatant(name, name, troops, figures, marked, led=bool(troops.leader))


def _target(kind: TroopFacts) -> Combatant:
    if kind.troop.alone:
        return _body("enemy", kind, 1)
    return _body("enemy", kind, PLENTY)._replace(ranks=USUAL_RANKS)


def _harm_of(kind: TroopFacts, target: Combatant, effects: Sequence[AttackEffect]) -> Harm:
    hits, health = defaultdict[int, float](float), target.troops.health
    match effects:
        case [AttackDice() as only] if only.is_one_roll and not target.troops.solo:
            for successes, chance in only.roll.chances().items():
                hits[only.hits(successes)] += chance
            return Harm(hits, health)
    blows = [effect for effect in effects if not isinstance(effect, Fright)]
    for after, chance in odds.fates_of(target, blows, weather_for(kind)).items():
        hits[(target.figures - after.figures) * health + after.hits] += chance
    return Harm(hits, health, 1 - steadiness(kind) if len(blows) < len(effects) else 0.0)


@lru_cache(maxsize=CACHE_SIZE)
def blow(striker: TroopFacts, fighting: int, victim: TroopFacts, rear: bool, rough: bool) -> Harm:
    """One round of melee. A wand may be used in it."""
    own, target, weather = _body("own", striker, fighting), _target(victim), weather_for(striker)
    contacts = [FigureContact(target, rear)] * (1 if target.troops.solo else fighting)
    leader = None
    if solo := own.troops.leader:
        leader = MeleeSequence(
            Combatant(own.id, solo.name, solo, 1), contacts[:1], target, not rough, weather
        )
    sequence = MeleeSequence(own, contacts, target, not rough, weather)
    effects = melee_sequence.effects(sequence, leader)
    return _harm_of(victim, target, [*effects, Bolts(own, target, 0)] if has_wand(own.troops) else effects)


@lru_cache(maxsize=CACHE_SIZE)
def volley(shooters: TroopFacts, figures: int, victim: TroopFacts, inches: float, moved: bool) -> Harm:
    own, target, weather = _body("own", shooters, figures), _target(victim), weather_for(shooters)
    if modifiers.warded(own.troops, target.troops):
        return NO_HARM
    return _harm_of(
        victim, target, attack.volley(own, target, [FigureShot(inches)] * figures, moved, weather)
    )


@lru_cache(maxsize=CACHE_SIZE)
def strike(pikes: TroopFacts, files: int, ranks: int, victim: TroopFacts) -> Harm:
    """A pike strike on open ground. Other troops have none."""
    own, target, weather = (
        _body("own", pikes, files)._replace(ranks=ranks),
        _target(victim),
        weather_for(pikes),
    )
    if not (own.troops.pikes and modifiers.can_strike(own.troops, True, weather)):
        return NO_HARM
    return _harm_of(victim, target, [attack.pike_strike(own, target, files, weather)])


@lru_cache(maxsize=CACHE_SIZE)
def bolts(bearer: TroopFacts, victim: TroopFacts, ranks: int, inches: float) -> Harm:
    """A wand's bolts, which hit a deep unit more easily."""
    target = _target(victim)._replace(ranks=ranks)
    return _harm_of(victim, target, [Bolts(_body("own", bearer, 1), target, inches)])


@lru_cache(maxsize=CACHE_SIZE)
def steadiness(kind: TroopFacts, left: int = 0, lost: int = 0) -> float:
    """The chance of passing a morale test for some losses; or, with none, of rallying or facing fear."""
    troops = as_troops(kind.troop)
    terms = [morale.figures_term(left, lost)] if lost else []
    test = partial(
        morale.passes_test, "", troops, "", *terms, weather=weather_for(kind), led=bool(troops.leader)
    )
    return chances_of(test).get(True, 0.0)


@lru_cache(maxsize=CACHE_SIZE)
def nerve(kind: TroopFacts, ratios: int) -> tuple[float, ...]:
    """The chance of passing a morale test with 0, 1, 2 and so on figures left for each that has fallen."""
    return tuple(steadiness(kind, left, 1) for left in range(ratios))


@lru_cache(maxsize=CACHE_SIZE)
def loss(victim: Victim, harms: tuple[Harm, ...]) -> ExpectedLoss:
    """From all of a turn's attacks, with the one morale test that follows."""
    hits, health = harms[0].hits, as_troops(victim.kind.troop).health
    for harm in harms[1:]:
        summed = defaultdict[int, float](float)
        for (some, chance), (more, share) in product(hits.items(), harm.hits.items()):
            summed[some + more] += chance * share
        hits = summed
    lost = broken = borne = 0.0
    for count, chance in hits.items():
        fallen, stands = (victim.marked + count) // health, 1.0
        if fallen >= victim.figures:
            stands = 0.0
        elif fallen and not victim.routed:
            stands = steadiness(victim.kind, victim.figures - fallen, fallen)
        lost += chance * min(count / health, victim.figures - victim.marked / health)
        broken, borne = broken + chance * (1 - stands), borne + chance * stands * count / health
    return ExpectedLoss(lost, broken, borne)
