"""What an army list may give a creature (magic arms, spells, a bow, a tribe) or a man (a magic sword)."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from rules.chainmail.arms import weapons_for, with_weapon
from rules.chainmail.troops import POINTS, ChainmailTroop, Class
from rules.fantasy.abilities import GLOSSARY
from rules.fantasy.creatures import ARMOR, CREATURES
from rules.fantasy.tables import GRADES, NUMBERS, SPELLS

ORDINALS = "first", "second", "third", "fourth", "fifth"
SPELL = "Spells"


class Gift(NamedTuple):
    word: str
    group: str
    tip: str
    give: Callable[[ChainmailTroop], ChainmailTroop]
    most: int = 1


def _able(ability: str, cost: float, troops: ChainmailTroop, instead: str = "") -> ChainmailTroop:
    kept = (other for other in troops.creature_traits.abilities if other != instead)
    return replace(
        troops, cost=troops.cost + cost, nature=replace(troops.creature_traits, abilities=(*kept, ability))
    )


def _item(word: str, group: str, ability: str, cost: float = 0, instead: str = "") -> Gift:
    name, *terms = ability.split()
    tip = GLOSSARY[name].about.format(*terms) + (f" {cost:g} points a figure." if cost else "")
    return Gift(word, group, tip, partial(_able, ability, cost, instead=instead))


def _bow(cost: float, troops: ChainmailTroop) -> ChainmailTroop:
    return replace(troops, weapon="bow", cost=troops.cost + cost)


def _arrows(troops: ChainmailTroop) -> ChainmailTroop:
    return _able("enchanted_arrows", NUMBERS.item_points, replace(troops, weapon="bow"))


def _clad(armed: Class, troops: ChainmailTroop) -> ChainmailTroop:
    nature = replace(troops.creature_traits, attack_as=armed.value)
    return replace(troops, melee_class=armed, missile_armor=ARMOR[armed], nature=nature)


def _taught(spell: str, troops: ChainmailTroop) -> ChainmailTroop:
    return replace(
        troops, nature=replace(troops.creature_traits, spells=(*troops.creature_traits.spells, spell))
    )


def _heroic(troops: ChainmailTroop) -> ChainmailTroop:
    """The two prices added, and the better number in each case."""
    own, hero = troops.creature_traits, CREATURES["Mounted Hero" if troops.mounted else "Hero"]
    nature = replace(
        own,
        figures=max(own.figures, hero.creature_traits.figures),
        attack_as=hero.creature_traits.attack_as,
        hits_to_kill=hero.creature_traits.hits_to_kill,
        hit_rule=hero.creature_traits.hit_rule,
        row=f"{own.row} {hero.creature_traits.row}",
        abilities=(*(ability for ability in own.abilities if ability != "steady"), "inspire", "fearless"),
    )
    charge = max(troops.charge, hero.charge)
    return replace(
        troops, cost=troops.cost + hero.cost, melee_class=hero.melee_class, charge=charge, nature=nature
    )


def gifts_for(troops: ChainmailTroop) -> Iterator[Gift]:
    nature, arms, price = troops.creature_traits, troops.creature_traits.arms.split(";"), NUMBERS.item_points
    for word, cost in weapons_for(troops).items():
        yield Gift(word, "Weapon", f"{cost:g} points a figure.", partial(with_weapon, word))
    if nature.grade:
        yield _item("fire ball", "Missile", "fire_ball", instead="fire_ball")
        yield _item("lightning", "Missile", "lightning", instead="fire_ball")
        for spell in SPELLS.values():
            if spell.key != "moving_terrain" or not GRADES[nature.grade].penalty:
                tip = f"Complexity {spell.complexity}. {spell.about}"
                known = GRADES[nature.grade].spells_known
                yield Gift(spell.name.lower(), SPELL, tip, partial(_taught, spell.key), known)
    if "hero" in arms:
        yield Gift("hero", "Calling", f"He is a hero too, for {CREATURES['Hero'].cost:g} points.", _heroic)
    if "bow" in arms:
        yield Gift("bow", "Bow", "He can shoot, even at a flying dragon.", partial(_bow, 0))
    if "bows" in arms:
        yield Gift("bows", "Bow", f"{POINTS['bow']:g} points a figure.", partial(_bow, POINTS["bow"]))
    if "class" in arms:
        for armed in (
            other
            for other in Class
            if (other[1] == "H") == troops.mounted and other is not troops.melee_class
        ):
            yield Gift(armed.label, "Arms", f"He fights as {armed.label}.", partial(_clad, armed))
    if "tribe" in arms:
        for number, ordinal in enumerate(ORDINALS[: NUMBERS.tribes], start=1):
            yield _item(f"{ordinal} tribe", "Tribe", f"tribe {number}")
    if "magic" in arms or not (troops.creature or troops.wheeled):
        for bonus in range(1, NUMBERS.best_sword + 1):
            word = f"magic sword +{bonus}" if bonus > 1 else "magic sword"
            yield _item(word, "Sword", f"magic_sword {bonus}", price * bonus)
    if "magic" in arms:
        yield _item("magic armor", "Armor", "magic_armor", price)
        if troops.range:
            yield _item("enchanted arrows", "Arrows", "enchanted_arrows", price)._replace(give=_arrows)


def equipped(troops: ChainmailTroop, chosen: Sequence[str]) -> ChainmailTroop:
    """Spells that are named replace the usual ones."""
    gifts = [gift for gift in gifts_for(troops) if gift.word in chosen]
    if any(gift.group == SPELL for gift in gifts):
        troops = replace(troops, nature=replace(troops.creature_traits, spells=()))
    for gift in gifts:
        troops = gift.give(troops)
    return replace(troops, name=", ".join([troops.name, *(gift.word for gift in gifts)]), aliases="")
