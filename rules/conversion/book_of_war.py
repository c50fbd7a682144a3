"""A stat block as a Book of War type, in either edition."""

import math

from rules import words
from rules.book_of_war.numbers import EDITIONS
from rules.book_of_war.troops import LIMITS
from rules.conversion.attacks import Counted, attacks_a_round, damage_dice
from rules.conversion.book_of_war_abilities import add_abilities
from rules.conversion.defaults import armor_class_of, is_fighter, usual_move
from rules.conversion.numbers import MISSILES, NUMBERS, armor_band
from rules.conversion.stat_block import MAGIC_USER, StatBlock
from rules.conversion.worksheet import RuleSource, Unconvertible, Worksheet

AUTHOR, RULING, FITTED = RuleSource.AUTHOR, RuleSource.RULING, RuleSource.FITTED
FIRST_EDITION = min(EDITIONS)


def convert(block: StatBlock, year: int) -> Worksheet:
    """It has no cost unless the block gives one. Raises Unconvertible."""
    sheet = Worksheet.of(block)
    solo = _choose_solo(sheet, year)
    if solo and block.calling == MAGIC_USER:
        _wizard(sheet)
    else:
        _armor_and_move(sheet, is_lord=solo and is_fighter(block))
        if not solo:
            _troop_health(sheet, year)
            _troop_attacks(sheet, year)
        elif year == FIRST_EDITION:
            _hero(sheet)
        else:
            _later_solo(sheet)
    _missiles(sheet)
    _base(sheet, solo)
    sheet.put(
        "alignment",
        block.alignment,
        FITTED,
        "Neutral unless the block says. Good is lawful, and evil chaotic.",
    )
    add_abilities(sheet, year, solo)
    for column in "move", "health", "attacks", "damage":
        sheet.limit(column, *LIMITS[column][:2])
    if block.cost:
        sheet.cells["cost"] = block.cost
    return sheet


def _choose_solo(sheet: Worksheet, year: int) -> bool:
    block = sheet.block
    if block.calling == MAGIC_USER:
        least, who = NUMBERS.wizard_level, "A magic-user is a solo from level {}."
    elif block.calling:
        least = NUMBERS.solo_character_2011 if year == FIRST_EDITION else NUMBERS.solo_character_2023
        who = "A character is a solo from level {}."
    else:
        least, who = NUMBERS.solo_dice, "A monster is a solo from {} hit dice."
    solo, source, text = block.hit_dice >= least, FITTED, who.format(least)
    if block.special("dragon"):
        solo, text = True, "A dragon is always a solo."
    if block.solo is not None and block.solo != solo:
        if block.solo and block.hit_dice < NUMBERS.least_solo_dice:
            raise Unconvertible(
                f"a solo needs {NUMBERS.least_solo_dice} hit dice, and it has {block.hit_dice}"
            )
        solo, source = block.solo, RULING
        text = f"Your choice. Any solo may be troops, and anything of {NUMBERS.least_solo_dice} dice a solo."
    sheet.put("solo", "yes" if solo else "no", source, text)
    return solo


def _armor_and_move(sheet: Worksheet, is_lord: bool) -> None:
    block = sheet.block
    wearer = block.fighting_mount or block
    armor_class = armor_class_of(sheet, wearer, is_lord and wearer is block)
    armor = armor_band(armor_class).armor
    if wearer.armor_class is None:
        sheet.put("armor", armor, RULING, "A solo fighter is taken to have magic plate and shield.")
    elif armor_class == NUMBERS.leather_class and wearer.special("leather"):
        armor_class -= 1
        sheet.put(
            "armor", armor_band(armor_class).armor, RULING, "Armor class 8 in leather counts as leather."
        )
    elif armor_class < 0:
        sheet.put("armor", armor, AUTHOR, f"A negative armor class is armor {armor}.")
    else:
        sheet.put("armor", armor, FITTED, f"Descending armor class {armor_class} is hit on {armor}.")
    if wearer is not block:
        sheet.explain("armor", FITTED, "It is the fighting mount's.")
    _move(sheet, armor_class, is_lord)


def _move(sheet: Worksheet, armor_class: int, is_lord: bool = False) -> None:
    mover = sheet.block.mount or sheet.block
    if mover.move is None:
        sheet.put(
            "move", usual_move(sheet, armor_class, is_lord), RULING, "With none given, it goes by armor."
        )
    else:
        whose = "The mount's move, in" if sheet.block.mount else "In"
        sheet.put("move", mover.move, AUTHOR, f"{whose} D&D's own inches.")


def _troop_health(sheet: Worksheet, year: int) -> None:
    block, mount = sheet.block, sheet.block.mount
    own = block.hit_dice
    if not mount:
        text = "A character's level." if block.calling else "The whole hit dice, and at least 1."
        sheet.put("health", own, AUTHOR, text)
    elif year != FIRST_EDITION:
        mean = math.ceil((own + mount.hit_dice) / 2)
        text = f"The mean of the rider's {own} and the mount's {mount.hit_dice}, rounded up."
        sheet.put("health", max(own, mean), FITTED, text)
        if own > mean:
            sheet.explain("health", RULING, "It is at least the rider's.")
    elif mount.fights_alone:
        text = f"The rider's {own} and the fighting mount's {mount.hit_dice}, added."
        sheet.put("health", own + mount.hit_dice, AUTHOR, text)
    else:
        text = f"Twice the rider's {own}, gaining at most the mount's {mount.hit_dice}."
        sheet.put("health", own + min(own, mount.hit_dice), AUTHOR, text)


def _attacks(block: StatBlock) -> Counted:
    """In a round, with any mount's."""
    own = attacks_a_round(block.attacks)
    if block.fighting_mount:
        more = attacks_a_round(block.fighting_mount.attacks).number
        return Counted(
            own.number + more, FITTED, f"The rider's {own.number} and the fighting mount's {more}."
        )
    if block.mount:
        text = f"The rider's {own.number}, and {NUMBERS.horse_attacks} for the mount."
        return Counted(own.number + NUMBERS.horse_attacks, AUTHOR, text)
    return own


def _damage(block: StatBlock) -> Counted:
    own = damage_dice(block.attacks)
    if block.mount and (mounts := damage_dice(block.mount.attacks)).number > own.number:
        return Counted(mounts.number, FITTED, f"The mount's, which is the greater. {mounts.text}")
    return own


def _troop_attacks(sheet: Worksheet, year: int) -> None:
    block = sheet.block
    sheet.put("attacks", *_attacks(block))
    sheet.put("damage", *(damage := _damage(block)))
    if year != FIRST_EDITION and not block.mount and len(block.attacks) == damage.number == 1:
        mean = block.attacks[0].mean
        if mean >= NUMBERS.bonus_mean:
            sheet.add_ability("damage-bonus", FITTED, f"its only attack has damage 1, and averages {mean:g}")


def _solo_dice(sheet: Worksheet) -> tuple[int, str]:
    """Its hit dice with those of a fighting mount, and how to say so."""
    block = sheet.block
    if mount := block.fighting_mount:
        dice = block.hit_dice + mount.hit_dice
        return dice, f"{dice} hit dice with the mount's"
    return block.hit_dice, block.rank.capitalize()


def _hero(sheet: Worksheet) -> None:
    block, (dice, said) = sheet.block, _solo_dice(sheet)
    health = dice // NUMBERS.dice_per_health
    sheet.put("health", max(1, health), AUTHOR, f"{said} ÷ {NUMBERS.dice_per_health}, rounded down.")
    if not health:
        sheet.explain("health", RULING, "It is at least 1.")
    if block.hit_points and not block.fighting_mount:
        by_points = max(1, block.hit_points // NUMBERS.hit_points_per_health)
        if by_points != max(1, health):
            text = f"You may use hit points ÷ {NUMBERS.hit_points_per_health} instead: {by_points}."
            sheet.explain("health", AUTHOR, text)
    blows = _attacks(block).number
    sheet.put("attacks", min(1, blows), AUTHOR, "One die, against a score set by its attacks a round.")
    sheet.put("damage", *_damage(block))
    if blows > 1:
        sheet.add_ability(f"blows {blows}", RULING, f"{words.count(blows, 'attack')} a round set its score")


def _later_solo(sheet: Worksheet) -> None:
    (dice, said), share = _solo_dice(sheet), NUMBERS.dice_per_health
    health = max(1, math.ceil(dice / share - 0.5))
    sheet.put("health", health, FITTED, f"{said} ÷ {share}, to the nearest, halves down, and at least 1.")
    if sheet.block.fighting_mount:
        sheet.put("attacks", NUMBERS.flying_lord_attacks, FITTED, "A solo on a fighting mount attacks twice.")
    else:
        sheet.put("attacks", 1, FITTED, "A solo has one attack, which always hits.")
    sheet.put("damage", 1, FITTED, "A solo's hit does 1 damage.")


def _wizard(sheet: Worksheet) -> None:
    block = sheet.block
    classes = [wearer.armor_class for wearer in (block, block.fighting_mount) if wearer]
    worn = [armor_band(armor_class).armor for armor_class in classes if armor_class is not None]
    text = f"A magic-user's armor is at least {NUMBERS.wizard_armor}."
    sheet.put("armor", max([NUMBERS.wizard_armor, *worn]), FITTED, text)
    if block.armor_class is None:
        sheet.assumed.append(f"armor {sheet.cells['armor']}, since the block gives no armor class")
    if block.mount and block.mount.move is not None:
        sheet.put("move", block.mount.move, AUTHOR, "The mount's move, in D&D's own inches.")
    else:
        sheet.put("move", NUMBERS.wizard_move, FITTED, "As the author's wizards.")
    if block.fighting_mount:
        sheet.leave_out(f"the hit dice and attacks of {block.fighting_mount.name}")
    sheet.put("health", NUMBERS.wizard_health, FITTED, "As the author's wizards.")
    for column in "attacks", "damage":
        sheet.put(column, 0, FITTED, "A magic-user has a wand in place of an attack.")


def _missiles(sheet: Worksheet) -> None:
    block = sheet.block
    if not (special := block.special("missile")):
        for column in "rate", "range":
            sheet.put(column, 0, AUTHOR, "It has no missile weapon.")
        return
    missile = MISSILES["horse bow" if block.mount and special.term == "short bow" else special.term]
    sheet.put("rate", missile.rate, AUTHOR, f"The dice for its {missile.weapon}.")
    sheet.put("range", missile.range, AUTHOR, f"D&D's own inches for its {missile.weapon}.")


def _base(sheet: Worksheet, solo: bool) -> None:
    block, health = sheet.block, int(sheet.cells["health"])
    if solo and block.calling and not block.mount:
        base, whose = NUMBERS.solo_man_base, "a solo man on foot"
    elif solo:
        base, whose = NUMBERS.solo_base, "a solo that is no man on foot"
    elif block.mount:
        base, whose = NUMBERS.middle_base, "riders"
    elif block.calling or health == 1:
        base, whose = NUMBERS.small_base, "characters, and for health 1"
    elif health <= NUMBERS.middle_health:
        base, whose = NUMBERS.middle_base, f"health 2 to {NUMBERS.middle_health}"
    else:
        base, whose = NUMBERS.large_base, f"health over {NUMBERS.middle_health}"
    sheet.put("base", base, RULING, f"The width for {whose}, after the author's roster.")
