"""Every ability: what it is called, what it takes, and what it does to the dice of a blow.

An ability that acts on the table has its other half, under the same name, in
`board.games.chainmail.fantasy.catalogue`.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.chainmail.body import Body
from rules.chainmail.melee import Blow, Contact
from rules.chainmail.troops import Class
from rules.fantasy.tables import NUMBERS, PACKAGE
from rules.fantasy.traits import CreatureTraits
from rules.pools import AtMost, Modifier
from rules.procedure import Roll
from rules.tables import read_rows


class AbilityRow(NamedTuple):
    name: str
    takes: tuple[str, ...]
    """For each term: "number", "word", or the words allowed with bars between."""
    about: str
    """Its terms go in the braces."""


GLOSSARY = {
    row["ability"]: AbilityRow(row["name"], tuple(row.get("takes", "").split()), row["about"])
    for row in read_rows(PACKAGE, "abilities.csv")
}


class DiceRule:
    """The questions that the dice rules put to an ability. Its owner strikes, except where it says."""

    fearless = False
    """Whether its owner never checks morale."""
    magic_weapon = False
    """Whether its owner's blows count as those of a magic weapon."""
    strikes_unseen = False
    """At 1:1, whether its owner strikes before it is seen."""
    replaces_table_roll = False
    """Whether its owner has only its `touches`, and no roll on the Fantasy Combat Table."""

    def attack_class(self, contact: Contact) -> Class | None:
        """The class that it attacks as, in place of its own."""
        return None

    def times(self, contact: Contact) -> int:
        """Multiplies the number of figures that it fights as."""
        return 1

    def dice(self, contact: Contact) -> float:
        """Extra dice in normal combat."""
        return 0

    def bonus(self, contact: Contact) -> int:
        """On each die in normal combat, and once on the Fantasy Combat Table."""
        return 0

    def table_bonus(self, contact: Contact) -> int:
        return self.bonus(contact)

    def worth(self, striker: Body, target: Body) -> float:
        """What each of its hits counts as, in melee or with missiles."""
        return 1

    def firers(self) -> float:
        """What each of its figures counts as on the missile table."""
        return 1

    def touches(self, contact: Contact) -> list[Blow]:
        """Blows besides its dice."""
        return []

    def guard(self, contact: Contact) -> int:
        """Its owner is struck: added to the enemy's total on the Fantasy Combat Table."""
        return 0

    def share(self, contact: Contact) -> float:
        """Its owner is struck: the share of normal hits that count."""
        return 1

    def arrow_bonus(self) -> int:
        """On its roll with an enchanted arrow."""
        return 0

    def arrow_guard(self) -> int:
        """Its owner is shot at: added to the roll of an enchanted arrow."""
        return 0

    def man_bonus(self, nature: CreatureTraits, third_die: bool) -> int:
        """At 1:1, on its total in melee. `third_die` is the option for magic swords."""
        return 0

    def man_dice(self, third_die: bool) -> int:
        """At 1:1, extra dice in melee."""
        return 0

    def man_aim(self) -> int:
        """At 1:1, on its total with missiles."""
        return 0

    def man_guard(self) -> int:
        """At 1:1, its owner is struck: added to the enemy's total."""
        return 0


def dice_rules_of(nature: CreatureTraits) -> Iterator[tuple[str, DiceRule]]:
    """The dice rules of a creature's abilities, each with the name that the log gives it."""
    names = (ability.split()[0] for ability in nature.abilities)
    return ((GLOSSARY[name].name, DICE_RULES[name]) for name in names if name in DICE_RULES)


def modifiers_from(nature: CreatureTraits, question: Callable[[DiceRule], int]) -> tuple[Modifier, ...]:
    """A modifier for each of a creature's abilities that answers a question with other than 0."""
    return tuple(Modifier(name, value) for name, rule in dice_rules_of(nature) if (value := question(rule)))


def is_fearless(nature: CreatureTraits) -> bool:
    return any(rule.fearless for _, rule in dice_rules_of(nature))


def worth_of(striker: Body, target: Body) -> float:
    return max((rule.worth(striker, target) for _, rule in dice_rules_of(striker.nature)), default=1)


def firers_of(nature: CreatureTraits, figures: int) -> int:
    return math.floor(
        figures * nature.figures * math.prod(rule.firers() for _, rule in dice_rules_of(nature))
    )


class Stones(DiceRule):
    def firers(self) -> float:
        return NUMBERS.stones

    def man_aim(self) -> int:
        return 1


class MagicSword(DiceRule):
    magic_weapon = True

    def dice(self, contact: Contact) -> float:
        """An elf's dice against orcs and goblins are in place of the usual one."""
        bane = {
            "orc": NUMBERS.elf_orc_dice,
            "goblin": NUMBERS.elf_goblin_dice,
            "kobold": NUMBERS.elf_goblin_dice,
        }
        elven = contact.striker.nature.has("elven")
        return contact.figures * (bane.get(contact.target.nature.kin, 1) if elven else 1)

    def table_bonus(self, contact: Contact) -> int:
        return round(contact.striker.nature.number("magic_sword"))

    def man_bonus(self, nature: CreatureTraits, third_die: bool) -> int:
        return 0 if third_die else round(nature.number("magic_sword"))

    def man_dice(self, third_die: bool) -> int:
        return 1 if third_die else 0


class MagicArmor(DiceRule):
    def guard(self, contact: Contact) -> int:
        return NUMBERS.armor_on_table

    def arrow_guard(self) -> int:
        return NUMBERS.armor_on_table

    def man_guard(self) -> int:
        return NUMBERS.armor_on_man


class Ranger(DiceRule):
    def bonus(self, contact: Contact) -> int:
        return 1

    def arrow_bonus(self) -> int:
        return 1

    def man_bonus(self, nature: CreatureTraits, third_die: bool) -> int:
        return 1


class Fearless(DiceRule):
    fearless = True


class Pack(DiceRule):
    def times(self, contact: Contact) -> int:
        return NUMBERS.pack if contact.target.nature.fantastic else 1


class Mighty(DiceRule):
    def dice(self, contact: Contact) -> float:
        return contact.figures


class Elven(DiceRule):
    def worth(self, striker: Body, target: Body) -> float:
        return NUMBERS.elf_on_ogre if target.nature.kin == "ogre" else 1


class Dodge(DiceRule):
    def share(self, contact: Contact) -> float:
        return 0.5 if contact.striker.nature.has("lumbering") else 1


class Flit(DiceRule):
    strikes_unseen = True

    def share(self, contact: Contact) -> float:
        return float(contact.attacking or not contact.first_round)


class OfAir(DiceRule):
    def bonus(self, contact: Contact) -> int:
        return NUMBERS.air_bonus if contact.target.aloft else 0


class OfEarth(DiceRule):
    def bonus(self, contact: Contact) -> int:
        return 0 if contact.target.aloft else NUMBERS.earth_bonus


class OfWater(DiceRule):
    def bonus(self, contact: Contact) -> int:
        return NUMBERS.water_bonus if contact.striker.in_water else 0

    def attack_class(self, contact: Contact) -> Class | None:
        return Class.HH if contact.striker.in_water else None


class Immolate(DiceRule):
    def touches(self, contact: Contact) -> list[Blow]:
        burnt = 0 if contact.target.nature.fantastic else NUMBERS.touches * contact.figures
        return [Blow(contact, None, "Burnt by its touch", sure=burnt, verb="burn")] if burnt else []


def _unless_saved(contact: Contact, figures: int, score: int, verb: str) -> list[Blow]:
    save = AtMost(dice=2, score=score - 1, label="The touch")
    pools = (save,) * min(figures * contact.figures, contact.target.figures)
    roll = Roll(contact.striker.id, verb, pools)
    return [Blow(contact, roll, worth=contact.target.troops.hits_to_kill, verb=verb)]


class Petrify(DiceRule):
    replaces_table_roll = True

    def touches(self, contact: Contact) -> list[Blow]:
        score = contact.target.nature.stone_save or NUMBERS.stone_save
        return _unless_saved(contact, NUMBERS.touches, score, "petrify")


class Venom(DiceRule):
    def touches(self, contact: Contact) -> list[Blow]:
        fantastic = contact.target.nature.row
        return [] if fantastic else _unless_saved(contact, 1, NUMBERS.venom_save, "bite")


DICE_RULES: dict[str, DiceRule] = {
    "dodge": Dodge(),
    "elven": Elven(),
    "fearless": Fearless(),
    "flit": Flit(),
    "immolate": Immolate(),
    "magic_armor": MagicArmor(),
    "magic_sword": MagicSword(),
    "mighty": Mighty(),
    "of_air": OfAir(),
    "of_earth": OfEarth(),
    "of_water": OfWater(),
    "pack": Pack(),
    "petrify": Petrify(),
    "ranger": Ranger(),
    "stones": Stones(),
    "venom": Venom(),
}
