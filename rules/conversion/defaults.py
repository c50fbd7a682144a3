"""What every game assumes of a block that gives no armor class or no move."""

from rules import words
from rules.conversion.numbers import CHARACTER_CLASSES, NUMBERS, armor_band
from rules.conversion.stat_block import StatBlock
from rules.conversion.worksheet import Unconvertible, Worksheet

NO_ARMOR_CLASS = "it lacks an armor class (AC)"


def is_fighter(block: StatBlock) -> bool:
    return bool(block.calling) and CHARACTER_CLASSES[block.calling].sweeps


def armor_class_of(sheet: Worksheet, block: StatBlock, is_lord: bool) -> int:
    """Only a fighter of solo rank may go without one."""
    if block.armor_class is not None:
        return block.armor_class
    if not is_lord:
        raise Unconvertible(NO_ARMOR_CLASS if block is sheet.block else "its mount lacks an armor class (AC)")
    sheet.assumed.append(f"armor class {NUMBERS.lord_class}, for magic plate and shield")
    return NUMBERS.lord_class


def usual_move(sheet: Worksheet, armor_class: int, is_lord: bool) -> float:
    """For a block that gives none."""
    in_magic_armor = is_lord and sheet.block.armor_class is None
    move = NUMBERS.lord_move if in_magic_armor else armor_band(armor_class).usual_move
    sheet.assumed.append(f"move {words.inches(move)}, since the block gives none")
    return move
