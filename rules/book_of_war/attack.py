"""Blows: the dice of a melee, a pike strike or a volley."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules import words
from rules.book_of_war import modifiers as book_of_war_modifiers
from rules.book_of_war.effects import Combatant
from rules.book_of_war.modifiers import Modifiers
from rules.book_of_war.numbers import ARMOR, FAIR, NUMBERS, Weather
from rules.book_of_war.troops import BookOfWarTroop
from rules.pools import Hits, Line, Modifier, Under
from rules.procedure import Procedure, Roll


class AttackDice(NamedTuple):
    """The dice of an attack that fall on one unit."""

    by: Combatant
    target: Combatant
    deed: str
    roll: Roll
    damage: int
    missile: bool = False

    @property
    def can_hurt(self) -> bool:
        return bool(self.damage) and any(isinstance(pool, Hits) and pool.chance for pool in self.roll.pools)

    @property
    def _doubtful(self) -> bool:
        return self.missile and self.target.troops.solo

    @property
    def paralysis_need(self) -> int | None:
        """The d6 that makes a hit remove a whole figure, if paralysis can add anything to these dice."""
        if self.missile or self.damage >= self.target.troops.health:
            return None
        return book_of_war_modifiers.paralysis_need(self.by.troops, self.target.troops)

    @property
    def is_one_roll(self) -> bool:
        """Whether `hits` of its roll's result is all that it does."""
        return not (self._doubtful or self.paralysis_need)

    def lines(self) -> list[Line]:
        lines = self.roll.lines()
        if self._doubtful:
            most = book_of_war_modifiers.confirmed_on(self.target.troops)
            lines.append(Line("A hit on a solo counts on", f"{most} or less"))
        if need := self.paralysis_need:
            lines.append(Line("Each hit paralyses a figure", f"on {need}+" if need > 1 else "always"))
        return lines

    def befall(self, target: Combatant) -> Procedure[Combatant]:
        successes = yield self.roll
        if successes and self._doubtful:
            most = book_of_war_modifiers.confirmed_on(target.troops)
            pool = Under(
                dice=successes,
                label="Hits on a solo",
                score=most,
                score_label="Quarter inches of base",
                noun="real hit",
            )
            successes = yield Roll(self.by.id, "confirm hits", (pool,))
        paralysed = yield from self._paralyse(successes)
        return target.hurt(self.hits(successes, paralysed))

    def _paralyse(self, successes: int) -> Procedure[int]:
        """How many of the successful dice remove a whole figure."""
        need = self.paralysis_need
        if not (need and successes):
            return 0
        if need == 1:
            return successes
        pool = Hits(dice=successes, label="Paralysis", score=need, score_label="Half their health")
        return (yield Roll(self.by.id, "paralysis", (pool,)))

    def hits(self, successes: int, paralysed: int = 0) -> int:
        if self.missile:
            return successes * self.damage
        return book_of_war_modifiers.melee_hits(
            self.by.troops, self.target.troops, successes, self.damage, paralysed
        )


class FigureContact(NamedTuple):
    """How one figure fights in a melee."""

    target: Combatant
    rear: bool = False


class FigureShot(NamedTuple):
    """How one figure sees its target."""

    inches: float
    overhead: bool = False
    past_enemy: bool = False
    screen: Combatant | None = None


def _pool(
    attacker: Combatant, target: Combatant, dice: int, label: str, modifiers: Modifiers, damage: int
) -> Hits:
    working: tuple[Line, ...] = ()
    if attacker.troops.damage > damage == book_of_war_modifiers.capped(attacker.troops.damage, target.troops):
        working = (Line("Hits for each success, at most their health", f"{damage}"),)
    elif damage != 1:
        working = (Line("Hits for each success", f"{damage}"),)
    if attacker.troops.solo:
        score = attacker.troops.solo_score
        reason = "A hero, against any armor" if score > 1 else "A solo never misses"
        return Hits(dice=dice, label=label, score=score, score_label=reason, working=working)
    armor = target.troops.armor
    return Hits(
        dice=dice,
        label=label,
        score=armor,
        score_label=f"{ARMOR.get(armor, 'Their')} armor",
        modifiers=book_of_war_modifiers.telling(*modifiers),
        working=working,
    )


def _each(attacker: Combatant, figures: int, dice: int) -> str:
    if attacker.troops.solo:
        return attacker.name
    return f"{words.figures(figures)}, {words.dice(dice)}{' each' if figures > 1 else ''}"


def _halved(dice: Sequence[int], least: int = 0) -> list[int]:
    """Half of all the dice, rounded down once. The odd dice that survive go to the first groups."""
    halves = [number // 2 for number in dice]
    spare = max(least, sum(dice) // 2) - sum(halves)
    for place in [place for place, number in enumerate(dice) if number % 2][:spare]:
        halves[place] += 1
    return halves


def _rolls(
    attacker: Combatant, purpose: str, pools: Sequence[tuple[Combatant, Hits]]
) -> dict[Combatant, Roll]:
    by_target: dict[Combatant, list[Hits]] = {}
    for target, pool in pools:
        if pool.dice:
            by_target.setdefault(target, []).append(pool)
    return {target: Roll(attacker.id, purpose, tuple(found)) for target, found in by_target.items()}


def melee(
    attacker: Combatant,
    contacts: Sequence[FigureContact],
    on_open_ground: bool,
    weather: Weather,
    opening: bool = False,
) -> list[AttackDice]:
    """One attack by every fighting figure: a blow for each enemy. `opening` is the first after a leap."""
    troops, swoops = attacker.troops, book_of_war_modifiers.takes_rear(attacker.troops, opening)
    counted = Counter(FigureContact(target, rear or target.routed or swoops) for target, rear in contacts)
    groups = {
        contact: figures
        for contact, figures in counted.items()
        if not book_of_war_modifiers.warded(troops, contact.target.troops, missile=False)
    }
    dice = [
        figures * book_of_war_modifiers.melee_dice(troops, target.troops)
        for (target, _), figures in groups.items()
    ]
    note = ""
    if book_of_war_modifiers.hampered(troops, on_open_ground, weather):
        dice, note = _halved(dice, least=1), f", halved by the {weather.name if weather.bad else 'ground'}"
    if troops.has("damage-bonus"):
        note += ", hits raised by half"
    pools = []
    for ((target, rear), figures), number in zip(groups.items(), dice, strict=True):
        behind = ("Routing" if target.routed else "In the rear") * rear
        label = _each(attacker, figures, book_of_war_modifiers.melee_dice(troops, target.troops)) + note
        modifiers = book_of_war_modifiers.melee_modifiers(troops, target.troops, weather, behind)
        damage = book_of_war_modifiers.melee_damage(troops, target.troops)
        pools.append((target, _pool(attacker, target, number, label, modifiers, damage)))
    return [
        AttackDice(
            attacker,
            target,
            f"fight {target.name}",
            roll,
            book_of_war_modifiers.melee_damage(troops, target.troops),
        )
        for target, roll in _rolls(attacker, "melee", pools).items()
    ]


def pike_strike(pikes: Combatant, target: Combatant, touched: int, weather: Weather = FAIR) -> AttackDice:
    troops, touched = pikes.troops, 1 if target.troops.solo else touched
    each = book_of_war_modifiers.strike_dice(troops, target.troops, pikes.ranks)
    damage = book_of_war_modifiers.strike_damage(troops, target.troops)
    label = f"{words.count(touched, 'file')} in {words.count(pikes.ranks, 'rank')}, {words.dice(each)} each"
    modifiers = book_of_war_modifiers.strike_modifiers(troops, target.troops, weather)
    pool = _pool(pikes, target, touched * each, label, modifiers, damage)
    return AttackDice(
        pikes, target, f"strike {target.name}", Roll(pikes.id, f"pike strike/{target.id}", (pool,)), damage
    )


def longest_shot(troops: BookOfWarTroop, extreme: bool) -> float:
    return troops.range * (NUMBERS.extreme_share if extreme else 1)


def range_modifier(troops: BookOfWarTroop, inches: float) -> Modifier:
    inches = round(inches, 6)
    if inches > troops.range:
        return Modifier("Extreme range", NUMBERS.extreme_range)
    return Modifier("Beyond half range", NUMBERS.long_range if inches > troops.range / 2 else 0)


def _hindrances(troops: BookOfWarTroop, shot: FigureShot) -> Modifiers:
    return (
        range_modifier(troops, shot.inches),
        Modifier("Over friends", NUMBERS.overhead * shot.overhead),
        Modifier("Past other enemies", NUMBERS.past_enemy if shot.past_enemy else 0),
        Modifier("Screened", NUMBERS.screened if shot.screen else 0),
    )


def volley(
    shooters: Combatant,
    target: Combatant,
    shots: Sequence[FigureShot],
    halved: bool,
    weather: Weather,
    why: str = "for moving",
    covered: bool = False,
) -> list[AttackDice]:
    """The blows of one volley: on the target, and on any unit that screens it."""
    troops = shooters.troops
    counted = Counter((_hindrances(troops, shot), shot.screen) for shot in shots)
    groups = sorted(counted, key=lambda group: -sum(value for _, value in group[0]))
    dice = dict(zip(groups, [counted[group] * troops.rate for group in groups], strict=True))
    halvings = [reason for reason, holds in ((why, halved), ("for cover", covered)) if holds]
    for _ in halvings:
        dice = dict(zip(groups, _halved(list(dice.values())), strict=True))

    def pool(victim: Combatant, number: int, label: str, hindrances: Modifiers) -> tuple[Combatant, Hits]:
        modifiers = *book_of_war_modifiers.missile_modifiers(troops, victim.troops, weather), *hindrances
        damage = book_of_war_modifiers.missile_damage(troops, victim.troops)
        return victim, _pool(shooters, victim, number, label, modifiers, damage)

    strays = _strays(dice)
    aimed, strayed = [], []
    for group in groups:
        hindrances, screen = group
        label = _each(shooters, counted[group], troops.rate)
        label += "".join(f", halved {reason}" for reason in halvings)
        if screen:
            strayed.append(pool(screen, strays[group], f"Half go at {screen.name}", hindrances))
            label += ", less the screen's half"
        aimed.append(pool(target, dice[group] - strays.get(group, 0), label, hindrances))
    return [
        AttackDice(
            shooters,
            victim,
            f"{'shoot' if victim == target else 'hit the screening'} {victim.name}",
            roll,
            book_of_war_modifiers.missile_damage(troops, victim.troops),
            True,
        )
        for victim, roll in _rolls(shooters, "shoot", aimed + strayed).items()
        if not book_of_war_modifiers.warded(troops, victim.troops)
    ]


Group = tuple[Modifiers, Combatant | None]


def _strays(dice: Mapping[Group, int]) -> dict[Group, int]:
    strays: dict[Group, int] = {}
    for screen in {screen for _, screen in dice if screen}:
        behind = [group for group in dice if group[1] == screen]
        strays.update(zip(behind, _halved([dice[group] for group in behind]), strict=True))
    return strays
