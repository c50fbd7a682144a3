"""What one attack does in Book of War, summed from the rules themselves, and kept."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from board.bot.lore.common import KEPT, Kind
from board.engine.book_of_war.situation import as_troops
from rules.book_of_war import attack, odds, onslaught, terms
from rules.book_of_war.attack import Blow, Contact, Shot
from rules.book_of_war.effects import Body, Effect
from rules.book_of_war.magic import Bolts
from rules.book_of_war.numbers import FAIR, Weather
from rules.book_of_war.onslaught import Onslaught
from rules.book_of_war.troops import rank_count

Toll = tuple[float, float]
"""The figures expected to fall, of which a marked hit is a part; and the chance of rout or destruction."""
NO_TOLL = 0.0, 0.0


class Victim(NamedTuple):
    kind: Kind
    figures: int
    marked: int = 0


def weather_for(kind: Kind) -> Weather:
    return as_troops(kind.troop).edition.weather(kind.weather) if kind.weather else FAIR


def _body(name: str, kind: Kind, figures: int, marked: int = 0) -> Body:
    troops = as_troops(kind.troop)
    return Body(name, name, troops, figures, marked, led=bool(troops.leader))


def _summed(target: Body, fates: odds.Fates) -> Toll:
    lost = broken = 0.0
    for after, chance in fates.items():
        lost += chance * (target.figures - after.figures + (after.hits - target.hits) / target.troops.health)
        broken += chance * (after.routed or not after.figures)
    return lost, broken


@lru_cache(maxsize=KEPT)
def _of_hits(victim: Victim, hits: int) -> Toll:
    target = _body("enemy", *victim)
    return _summed(target, odds.fates_of(target.hurt(hits), (), weather_for(victim.kind)))


def _toll(victim: Victim, target: Body, effects: Sequence[Effect]) -> Toll:
    """Most attacks are one roll, and what each number of hits does to a unit serves for them all."""
    match effects:
        case [Blow() as only] if not target.troops.solo:
            lost = broken = 0.0
            for successes, chance in only.roll.chances().items():
                fall, breaks = _of_hits(victim, only.hits(successes))
                lost, broken = lost + chance * fall, broken + chance * breaks
            return lost, broken
    return _summed(target, odds.fates_of(target, effects, weather_for(victim.kind)))


@lru_cache(maxsize=KEPT)
def blow(striker: Kind, fighting: int, victim: Victim, rear: bool, rough: bool) -> Toll:
    own, target, weather = _body("own", striker, fighting), _body("enemy", *victim), weather_for(striker)
    contacts = [Contact(target, rear)] * (1 if target.troops.solo else fighting)
    leader = None
    if solo := own.troops.leader:
        leader = Onslaught(Body(own.id, solo.name, solo, 1), contacts[:1], target, not rough, weather)
    return _toll(
        victim, target, onslaught.effects(Onslaught(own, contacts, target, not rough, weather), leader)
    )


@lru_cache(maxsize=KEPT)
def volley(shooters: Kind, figures: int, victim: Victim, inches: float, moved: bool) -> Toll:
    own, target, weather = _body("own", shooters, figures), _body("enemy", *victim), weather_for(shooters)
    if terms.warded(own.troops, target.troops):
        return NO_TOLL
    return _toll(victim, target, attack.volley(own, target, [Shot(inches)] * figures, moved, weather))


@lru_cache(maxsize=KEPT)
def strike(pikes: Kind, files: int, ranks: int, victim: Victim) -> Toll:
    """On open ground."""
    own, target = _body("own", pikes, files)._replace(ranks=ranks), _body("enemy", *victim)
    weather = weather_for(pikes)
    if not (own.troops.pikes and terms.can_strike(own.troops, True, weather)):
        return NO_TOLL
    return _toll(victim, target, [attack.pike_strike(own, target, files, weather)])


@lru_cache(maxsize=KEPT)
def bolts(bearer: Kind, victim: Victim, files: int, inches: float) -> Toll:
    """A deep unit is easier to hit."""
    target = _body("enemy", *victim)._replace(ranks=rank_count(victim.figures, files), files=files)
    return _toll(victim, target, [Bolts(_body("own", bearer, 1), target, inches)])
