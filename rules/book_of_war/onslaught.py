"""A whole melee attack: fear, then breath, then the dice, then a shot at the same enemy."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from rules.book_of_war import attack, terms
from rules.book_of_war.attack import Contact, Shot
from rules.book_of_war.effects import Body, Effect
from rules.book_of_war.magic import Breath, Fright
from rules.book_of_war.numbers import FAIR, Weather


class Onslaught(NamedTuple):
    """The circumstances in which a unit, or the solo embedded in it, makes a melee attack."""

    attacker: Body
    contacts: Sequence[Contact]
    """One for each figure that fights."""
    target: Body
    """The enemy that it chose, among those that it touches."""
    on_open_ground: bool = True
    weather: Weather = FAIR
    opening: bool = False
    """It flew or teleported into this melee, this turn."""
    faced: Collection[str] = ()
    """The units that it has attacked in melee before."""
    has_breath: bool = True
    may_shoot: bool = True
    """It has moved no more than half, and the ground allows shooting."""


def _fear(it: Onslaught) -> Iterator[Effect]:
    if it.attacker.troops.has("fear"):
        enemies = dict.fromkeys(contact.target for contact in it.contacts)
        frights = (Fright(it.attacker, enemy, it.weather) for enemy in enemies if enemy.id not in it.faced)
        yield from (fright for fright in frights if fright.can_hurt)


def _breath(it: Onslaught) -> Iterator[Effect]:
    breathers = Counter(contact.target for contact in it.contacts)[it.target]
    if (ability := it.attacker.troops.ability("breath")) and it.has_breath and breathers:
        breath = Breath(it.attacker, it.target, ability, breathers)
        yield from [breath] * breath.can_hurt


def _dice(it: Onslaught) -> Iterator[Effect]:
    blows = attack.melee(it.attacker, it.contacts, it.on_open_ground, it.weather, it.opening)
    yield from sorted(blows, key=lambda blow: blow.target != it.target)


def _shot(it: Onslaught) -> Iterator[Effect]:
    troops = it.attacker.troops
    if troops.has("melee-shot") and it.may_shoot and not terms.weather_stops_shot(troops, it.weather):
        yield from attack.volley(
            it.attacker, it.target, [Shot(0)] * it.attacker.figures, True, it.weather, "in melee"
        )


STAGES: tuple[Callable[[Onslaught], Iterator[Effect]], ...] = _fear, _breath, _dice, _shot


def effects(own: Onslaught, leader: Onslaught | None = None) -> list[Effect]:
    """A unit and its leader go through each stage together. If he fights a solo, he is the one who may."""
    if leader and leader.target.troops.solo and leader.attacker.troops.attacks:
        own = own._replace(contacts=[it for it in own.contacts if it.target != leader.target])
    return [effect for stage in STAGES for it in (own, leader) if it for effect in stage(it)]
