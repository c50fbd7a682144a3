"""The Book of War abilities that a stat block earns, by what it says and by what it is."""

from rules import words
from rules.book_of_war.abilities import ABILITIES, MOST
from rules.book_of_war.numbers import EDITIONS
from rules.conversion.defaults import is_fighter
from rules.conversion.numbers import CHARACTER_CLASSES, NUMBERS
from rules.conversion.stat_block import MAGIC_USER, Special
from rules.conversion.worksheet import RuleSource, Worksheet

AUTHORS_OWN = ("undead", "silver-to-hit", "magic-to-hit", "paralysis", "elf")
"""He pairs these with what a block says. The other pairings are fitted."""
USED_ELSEWHERE = ("dragon", "leather", "flight")
"""These specials shape its other numbers, and are no abilities themselves."""


def add_abilities(sheet: Worksheet, year: int, solo: bool) -> None:
    """Whatever the block says that earns none is listed as left out."""
    block, mount = sheet.block, sheet.block.mount
    flight = (mount or block).flight
    if mount and not (solo and flight):  # as the author's lord on a griffon is not
        sheet.add_ability("mounted", RuleSource.AUTHOR, f"it rides {words.one(mount.name)}")
    if flight:
        sheet.add_ability(f"flight {_amount(flight)}", RuleSource.FITTED, f"it flies {words.inches(flight)}")
    is_wizard = solo and block.calling == MAGIC_USER
    if is_wizard:
        _add_wizards(sheet)
    elif block.calling and CHARACTER_CLASSES[block.calling].casts:
        sheet.leave_out(f"{words.one(block.calling)}'s spells")
    if solo and is_fighter(block) and year == max(EDITIONS):
        share = NUMBERS.levels_per_sweep
        cause = f"a fighter's level ÷ {share}, less 1"
        source = RuleSource.FITTED if block.calling == "fighter" else RuleSource.RULING
        sheet.add_ability(f"sweep {block.hit_dice // share - 1}", source, cause)
    for special in block.specials:
        if not (is_wizard and special.kind == "spells"):
            _add_special(sheet, special)
    if block.special("dragon"):
        for ability in "fear", f"detection {NUMBERS.dragon_detection}":
            sheet.add_ability(ability, RuleSource.FITTED, "it is a dragon")
    for special in mount.specials if mount else ():
        if special.kind not in USED_ELSEWHERE:
            sheet.leave_out(f"the mount's {special.text}")


def _amount(number: float) -> int:
    return min(max(round(number), 1), MOST)


def _add_wizards(sheet: Worksheet) -> None:
    for ability in "wand", "invisible", "missile-ward", f"detection {NUMBERS.detection}":
        sheet.add_ability(ability, RuleSource.FITTED, "as the author's wizards")
    if (spells := sheet.block.hit_dice - NUMBERS.wizard_level) > 0:
        sheet.add_ability(f"spells {spells}", RuleSource.FITTED, f"his level less {NUMBERS.wizard_level}")


def _add_special(sheet: Worksheet, special: Special) -> None:
    block, kind, said = sheet.block, special.kind, f'from "{special.text}"'
    is_dragon = bool(block.special("dragon"))
    if kind == "breath":
        if is_dragon:
            hits, source = max(block.hit_dice, NUMBERS.dragon_breath), RuleSource.FITTED
            cause = f"a dragon's hit dice, and at least {NUMBERS.dragon_breath}"
        else:
            hits, source, cause = block.hit_dice, RuleSource.RULING, f"{said}, at its hit dice"
        if special is block.special(kind):
            sheet.add_ability(f"breath {special.term} {_amount(hits)}", source, cause)
        else:
            sheet.leave_out(special.text)
    elif kind == "detection":
        usual = NUMBERS.dragon_detection if is_dragon else NUMBERS.detection
        sheet.add_ability(f"detection {_amount(special.amount or usual)}", RuleSource.FITTED, said)
    elif kind == "teleport":
        sheet.add_ability(f"teleport {NUMBERS.teleport}", RuleSource.FITTED, said)
    elif kind == "morale":
        sheet.add_ability(f"morale {_amount(special.amount)}", RuleSource.FITTED, said)
    elif kind == "immune":
        sheet.add_ability(f"immune {special.term}", RuleSource.FITTED, said)
    elif kind == "fearless":
        sheet.add_ability(kind, RuleSource.RULING, said)
    elif kind in ABILITIES and kind not in ("spells", *USED_ELSEWHERE):
        if kind == "undead":
            sheet.add_ability("fearless", RuleSource.AUTHOR, "as all undead are")
        sheet.add_ability(kind, RuleSource.AUTHOR if kind in AUTHORS_OWN else RuleSource.FITTED, said)
    elif kind not in USED_ELSEWHERE and special is not block.special("missile"):
        sheet.leave_out(special.text)
