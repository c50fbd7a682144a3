"""Attacks: the dice of a melee, a pike strike or a volley, and the losses that they cause."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules import words
from rules.book_of_war.numbers import ARMOR, NUMBERS, Weather
from rules.book_of_war.troops import Troops
from rules.pools import Hits, Modifier
from rules.procedure import Procedure, Roll


class Body(NamedTuple):
    """A unit as the rules see it."""

    id: str
    name: str
    troops: Troops
    figures: int
    hits: int = 0
    """Marked hits that have not yet removed a figure."""
    lost: int = 0
    """Figures lost this turn and not yet tested for."""
    routed: bool = False


class Blow(NamedTuple):
    """The part of an attack that falls on one unit."""

    target: Body
    roll: Roll
    damage: int

    @property
    def can_hurt(self) -> bool:
        return any(isinstance(pool, Hits) and pool.chance for pool in self.roll.pools)


class Harm(NamedTuple):
    lost: int
    hits: int


class Contact(NamedTuple):
    """How one figure fights in a melee."""

    target: Body
    rear: bool = False


class Shot(NamedTuple):
    """How one figure sees its target."""

    inches: float
    overhead: bool = False
    past_enemy: bool = False
    screen: Body | None = None


def _pool(attacker: Body, target: Body, dice: int, label: str, *modifiers: Modifier) -> Hits:
    named = Modifier("Health", attacker.troops.health // NUMBERS.health_per_bonus), *modifiers
    armor = target.troops.armor
    return Hits(
        dice=dice,
        label=label,
        score=armor,
        score_label=f"{ARMOR.get(armor, 'Their')} armor",
        modifiers=tuple(modifier for modifier in named if modifier.value),
    )


def _each(figures: int, dice: int) -> str:
    return f"{words.figures(figures)}, {words.dice(dice)}{' each' if figures > 1 else ''}"


def _halved(dice: Sequence[int], least: int = 0) -> list[int]:
    """Half of all the dice, rounded down once. The odd dice that survive go to the first groups."""
    halves = [number // 2 for number in dice]
    spare = max(least, sum(dice) // 2) - sum(halves)
    for place in [place for place, number in enumerate(dice) if number % 2][:spare]:
        halves[place] += 1
    return halves


def _blows(attacker: Body, purpose: str, pools: Sequence[tuple[Body, Hits]]) -> list[Blow]:
    by_target: dict[Body, list[Hits]] = {}
    for target, pool in pools:
        if pool.dice:
            by_target.setdefault(target, []).append(pool)
    return [
        Blow(target, Roll(attacker.id, purpose, tuple(found)), attacker.troops.damage)
        for target, found in by_target.items()
    ]


def melee(attacker: Body, contacts: Sequence[Contact], on_open_ground: bool, weather: Weather) -> list[Blow]:
    """One attack by every fighting figure: a blow for each enemy."""
    troops = attacker.troops
    groups = Counter(Contact(target, rear or target.routed) for target, rear in contacts)
    dice = [figures * troops.attacks for figures in groups.values()]
    note = ""
    if troops.mounted and (weather.bad or not on_open_ground):
        dice, note = _halved(dice, least=1), f", halved by the {weather.name if weather.bad else 'ground'}"
    pools = []
    for ((target, rear), figures), number in zip(groups.items(), dice, strict=True):
        behind = Modifier("Routing" if target.routed else "In the rear", NUMBERS.rear_bonus * rear)
        pools.append((target, _pool(attacker, target, number, _each(figures, troops.attacks) + note, behind)))
    return _blows(attacker, "melee", pools)


def pike_strike(pikes: Body, target: Body, touched: int, ranks: int) -> Blow:
    each = pikes.troops.attacks * (
        pikes.troops.edition.strike_more_ranks if ranks > 1 else pikes.troops.edition.strike_one_rank
    )
    if target.troops.mounted:
        bonus = Modifier("Pikes against horse", pikes.troops.edition.strike_at_horse)
    else:
        bonus = Modifier("Pikes against foot", pikes.troops.edition.strike_at_foot)
    label = f"{words.count(touched, 'file')} in {words.count(ranks, 'rank')}, {words.dice(each)} each"
    pool = _pool(pikes, target, touched * each, label, bonus)
    return _blows(pikes, f"pike strike/{target.id}", [(target, pool)])[0]


def longest_shot(troops: Troops, extreme: bool) -> float:
    return troops.range * (NUMBERS.extreme_share if extreme else 1)


def range_modifier(troops: Troops, inches: float) -> Modifier:
    inches = round(inches, 6)
    if inches > troops.range:
        return Modifier("Extreme range", NUMBERS.extreme_range)
    return Modifier("Beyond half range", NUMBERS.long_range if inches > troops.range / 2 else 0)


def _shot_modifiers(troops: Troops, shot: Shot, weather: Weather) -> tuple[Modifier, ...]:
    return (
        range_modifier(troops, shot.inches),
        Modifier(weather.name.capitalize(), weather.shooting),
        Modifier("Over friends", NUMBERS.overhead * shot.overhead),
        Modifier("Past other enemies", NUMBERS.past_enemy * shot.past_enemy),
        Modifier("Screened", NUMBERS.screened * bool(shot.screen)),
    )


def volley(shooters: Body, target: Body, shots: Sequence[Shot], moved: bool, weather: Weather) -> list[Blow]:
    """The blows of one volley: on the target, and on any unit that screens it."""
    troops = shooters.troops
    counted = Counter((_shot_modifiers(troops, shot, weather), shot.screen) for shot in shots)
    groups = sorted(counted, key=lambda group: -sum(value for _, value in group[0]))
    dice = dict(zip(groups, [counted[group] * troops.rate for group in groups], strict=True))
    if moved:
        dice = dict(zip(groups, _halved(list(dice.values())), strict=True))
    strays = _strays(dice)
    aimed, strayed = [], []
    for group in groups:
        modifiers, screen = group
        label = _each(counted[group], troops.rate) + (", halved for moving" if moved else "")
        if screen:
            stray = _pool(shooters, screen, strays[group], f"Half go at {screen.name}", *modifiers)
            strayed.append((screen, stray))
            label += ", less the screen's half"
        aimed.append((target, _pool(shooters, target, dice[group] - strays.get(group, 0), label, *modifiers)))
    return _blows(shooters, "shoot", aimed + strayed)


Group = tuple[tuple[Modifier, ...], Body | None]


def _strays(dice: Mapping[Group, int]) -> dict[Group, int]:
    strays: dict[Group, int] = {}
    for screen in {screen for _, screen in dice if screen}:
        behind = [group for group in dice if group[1] == screen]
        strays.update(zip(behind, _halved([dice[group] for group in behind]), strict=True))
    return strays


def land(blow: Blow) -> Procedure[Harm]:
    target = blow.target
    lost, hits = divmod(target.hits + (yield blow.roll) * blow.damage, target.troops.health)
    return Harm(target.figures, 0) if lost >= target.figures else Harm(lost, hits)
