"""A whole melee attack: fear, then breath, then the dice, then a shot at the same enemy."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from rules.book_of_war import attack, modifiers
from rules.book_of_war.attack import FigureContact, FigureShot
from rules.book_of_war.effects import AttackEffect, Combatant
from rules.book_of_war.magic import BreathAttack, Fright
from rules.book_of_war.numbers import FAIR, Weather


class MeleeSequence(NamedTuple):
    """The circumstances in which a unit, or the solo embedded in it, makes a melee attack."""

    attacker: Combatant
    contacts: Sequence[FigureContact]
    """One for each figure that fights."""
    target: Combatant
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


def _fear(sequence: MeleeSequence) -> Iterator[AttackEffect]:
    if sequence.attacker.troops.has("fear"):
        enemies = dict.fromkeys(contact.target for contact in sequence.contacts)
        frights = (
            Fright(sequence.attacker, enemy, sequence.weather)
            for enemy in enemies
            if enemy.id not in sequence.faced
        )
        yield from (fright for fright in frights if fright.can_hurt)


def _breath(sequence: MeleeSequence) -> Iterator[AttackEffect]:
    ability = sequence.attacker.troops.ability("breath") if sequence.has_breath else None
    if ability and (breathers := sum(contact.target == sequence.target for contact in sequence.contacts)):
        breath = BreathAttack(sequence.attacker, sequence.target, ability, breathers)
        if breath.can_hurt:
            yield breath


def _dice(sequence: MeleeSequence) -> Iterator[AttackEffect]:
    blows = attack.melee(
        sequence.attacker, sequence.contacts, sequence.on_open_ground, sequence.weather, sequence.opening
    )
    yield from sorted(blows, key=lambda blow: blow.target != sequence.target)


def _shot(sequence: MeleeSequence) -> Iterator[AttackEffect]:
    troops = sequence.attacker.troops
    if (
        troops.has("melee-shot")
        and sequence.may_shoot
        and not modifiers.weather_stops_shot(troops, sequence.weather)
    ):
        yield from attack.volley(
            sequence.attacker,
            sequence.target,
            [FigureShot(0)] * sequence.attacker.figures,
            True,
            sequence.weather,
            "in melee",
        )


STAGES: tuple[Callable[[MeleeSequence], Iterator[AttackEffect]], ...] = _fear, _breath, _dice, _shot


def effects(own: MeleeSequence, leader: MeleeSequence | None = None) -> list[AttackEffect]:
    """A unit and its leader go through each stage together. If he fights a solo, he is the one who may."""
    if leader and leader.target.troops.solo and leader.attacker.troops.attacks:
        own = own._replace(contacts=[contact for contact in own.contacts if contact.target != leader.target])
    return [
        effect for stage in STAGES for sequence in (own, leader) if sequence for effect in stage(sequence)
    ]
