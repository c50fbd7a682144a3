"""Which system decides a blow when a creature gives or takes it, and the dice of each."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules import words
from rules.chainmail import melee
from rules.chainmail.body import Body
from rules.chainmail.melee import Blow, Contact
from rules.chainmail.troops import Class
from rules.fantasy.abilities import dice_rules_of, modifiers_from, worth_of
from rules.fantasy.tables import COMBAT, GRADES, NUMBERS, SPECIAL
from rules.fantasy.traits import CreatureTraits
from rules.pools import Contest, Modifier
from rules.procedure import Roll

ELF, ANY_MAGIC = "elf_with_magic_sword", "other_with_magic_weapon"


class CombatOptions(NamedTuple):
    """The options that bear on a round."""

    per_unit: bool = False
    attacker_first: bool = False


def penalty_of(nature: CreatureTraits) -> int:
    return GRADES[nature.grade].penalty if nature.grade else 0


def _named(row: str) -> str:
    return row.replace("_", " ")


def may_withdraw(nature: CreatureTraits) -> bool:
    return any(COMBAT[row]["may_withdraw"] == "yes" for row in nature.row.split())


def _against_true_troll(rows: Sequence[str], magic: bool, modifiers: tuple[Modifier, ...]) -> Contest | None:
    """Only a few rows, and magic weapons, have a number against a creature that regenerates."""
    able = [*rows, ANY_MAGIC] if magic else rows
    score = min(filter(None, (SPECIAL.get((row, "true_troll")) for row in able)), default=None)
    if score is None:
        return None
    return Contest(dice=2, score=score, modifiers=modifiers, against="a true troll", drives=False)


def _hardest_column(row: str, target: CreatureTraits) -> tuple[int, str]:
    """The number to beat and its column. A target that is two things is struck as the harder. 0 for none."""
    numbers = []
    for column in target.row.split():
        number = SPECIAL.get((ELF, column), 0) if row == ELF else int(COMBAT[row][column])
        if number and column == "wizard":
            number -= penalty_of(target)
        numbers.append((number, column))
    return max(numbers, default=(0, ""))


def table_pool(
    striker: CreatureTraits, target: CreatureTraits, *modifiers: Modifier, magic: bool = False
) -> Contest | None:
    """The roll on the Fantasy Combat Table, or None if the striker has no number against that target.

    `magic` is for a magic weapon that is not one of its abilities.
    """
    rows = striker.row.split() if striker.fantastic else []
    magic = magic or any(rule.magic_weapon for _, rule in dice_rules_of(striker))
    if target.has("regenerate"):
        return _against_true_troll([] if striker.has("regenerate") else rows, magic, modifiers)
    if not rows and magic and striker.has("elven"):
        rows = [ELF]
    choices = []
    for row in rows:
        number, column = _hardest_column(row, target)
        if number:
            choices.append((number, penalty_of(striker) if row == "wizard" else 0, column))
    if not choices:
        return None
    number, penalty, column = min(choices, key=lambda choice: choice[0] + choice[1])
    if penalty:
        modifiers = (Modifier(striker.grade.capitalize(), -penalty), *modifiers)
    against = target.grade if column == "wizard" and target.grade else _named(column)
    return Contest(dice=2, score=number + 1, modifiers=modifiers, against=words.one(against))


def _on_the_table(contact: Contact) -> Contest | None:
    striker, target = contact.striker.nature, contact.target.nature
    if not target.row or not (striker.fantastic or target.fantastic):
        return None
    if any(rule.replaces_table_roll for _, rule in dice_rules_of(striker)):
        return None
    own = modifiers_from(striker, lambda rule: rule.table_bonus(contact))
    return table_pool(striker, target, *own, *modifiers_from(target, lambda rule: rule.guard(contact)))


def _strikes_with_magic(striker: CreatureTraits) -> bool:
    """Such a striker harms, in normal combat, an immune creature that has no row to be struck on."""
    return striker.fantastic or any(rule.magic_weapon for _, rule in dice_rules_of(striker))


def _why_no_dice(contact: Contact) -> str:
    striker, target = contact.striker.nature, contact.target.nature
    if striker.fantastic and target.row:
        return "Only heroes, a few monsters and magic weapons can harm it"
    if target.hit_rule == "immune" and (target.row or not _strikes_with_magic(striker)):
        return "Normal weapons can't harm it"
    shares = (rule.share(contact) for _, rule in dice_rules_of(target))
    return "" if all(shares) else "They strike unseen"


def _normal(contact: Contact, terms: CombatOptions, first: bool) -> Blow:
    """By the mass table, with the creature as so many figures of its attacking class."""
    striker, target, nature = contact.striker, contact.target, contact.striker.nature
    if reason := _why_no_dice(contact):
        return Blow(contact, None, reason)
    rules = [rule for _, rule in dice_rules_of(nature)]
    times = nature.figures * striker.might * math.prod(rule.times(contact) for rule in rules)
    usual = Class(nature.attack_as or striker.troops.melee_class)
    armed = next(filter(None, (rule.attack_class(contact) for rule in rules)), usual)
    stand_in = contact._replace(
        striker=striker._replace(troops=replace(striker.troops, melee_class=armed)),
        figures=contact.figures * times,
        heedless=nature.fantastic,
    )
    extra = [(name, dice) for name, rule in dice_rules_of(nature) if (dice := rule.dice(contact))]
    bonus = modifiers_from(nature, lambda rule: rule.bonus(contact))
    blow = melee.blow(stand_in, terms.per_unit, first, extra, bonus)
    if blow.roll and times > 1:
        label = f"{f'{contact.figures}, each' if contact.figures > 1 else 'Fights'} as {times} {armed.label}"
        blow = blow._replace(roll=replace(blow.roll, pools=(replace(blow.roll.pools[0], label=label),)))
    share = math.prod(rule.share(contact) for _, rule in dice_rules_of(target.nature))
    return blow._replace(contact=contact, worth=share * worth_of(striker, target))


def _blows_of(contact: Contact, terms: CombatOptions, first: bool) -> list[Blow]:
    striker, nature = contact.striker, contact.striker.nature
    if striker.helpless or not contact.figures:
        return [Blow(contact, None, striker.helpless or "None of them can get at it")]
    touches = [blow for _, rule in dice_rules_of(nature) for blow in rule.touches(contact)]
    if pool := _on_the_table(contact):
        late = terms.attacker_first and not contact.attacking and striker.figures == 1
        roll = Roll(striker.id, "fantasy combat", (pool,))
        return [*(Blow(contact, roll, late=late) for _ in range(contact.figures)), *touches]
    return touches if nature.row and not nature.attack_as else [_normal(contact, terms, first), *touches]


def crowd_round(target: Body) -> int:
    """The most figures that may strike a fantastic unit in one round."""
    return (NUMBERS.crowd_large if target.nature.large else NUMBERS.crowd) * target.figures


def _crowded(contacts: Sequence[Contact]) -> list[Contact]:
    """Troops that touch a fantastic figure press round it with all who have nobody else to fight."""
    spare = {other.striker.id: other.striker.figures - other.striker.numb for other in contacts}
    found, taken = list(contacts), Counter[str]()
    pressing = [
        not other.striker.nature.fantastic and other.target.nature.fantastic and not _on_the_table(other)
        for other in found
    ]
    for at in sorted(range(len(found)), key=pressing.__getitem__):
        contact, name = found[at], found[at].striker.id
        most = crowd_round(contact.target) - taken[contact.target.id] if pressing[at] else contact.figures
        found[at] = contact._replace(figures=max(0, min(most, spare[name])))
        spare[name] -= found[at].figures
        taken[contact.target.id] += found[at].figures * pressing[at]
    return found


def blows(contacts: Sequence[Contact], terms: CombatOptions) -> list[Blow]:
    """What a unit has only once in a round goes to the blow that most of its figures strike."""
    contacts = _crowded(contacts)
    first = {contact.striker.id: contact for contact in sorted(contacts, key=lambda other: other.figures)}
    found = [
        blow
        for contact in contacts
        for blow in _blows_of(contact, terms, first[contact.striker.id] is contact)
    ]
    return sorted(found, key=lambda blow: blow.late)


def can_hurt(striker: Body, target: Body) -> bool:
    """Whether a round of melee could ever cost the target a figure."""
    found = blows([Contact(striker, target, striker.figures, attacking=True)], CombatOptions())
    most = sum(max(blow.hit_chances()) for blow in found)
    at_once = target.nature.hit_rule == "simultaneous"
    return most >= (target.troops.hits_to_kill if at_once else 1)


def arrow_pool(shooter: CreatureTraits, target: CreatureTraits) -> Contest | None:
    """For an enchanted arrow: an elf rolls on the hero's row, and a hero on his own with a bonus."""
    bonus = modifiers_from(shooter, lambda rule: rule.arrow_bonus())
    armor = modifiers_from(target, lambda rule: rule.arrow_guard())
    if shooter.fantastic:
        bonus = (Modifier("Enchanted arrow", NUMBERS.arrow_bonus), *bonus)
    else:
        shooter = replace(shooter, row="hero")
    return table_pool(shooter, target, *bonus, *armor, magic=True)
