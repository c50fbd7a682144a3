"""Choosing the miniature and the icon that stand for a converted creature."""

import re

from board.files.figure_words import meanings_in, vocabulary
from board.files.troop_sheets import icon_names
from rules.conversion.numbers import MISSILES, NUMBERS
from rules.conversion.stat_block import MAGIC_USER, StatBlock

NATURAL_WEAPON = re.compile(r"bite|gore|horn|sting|hoo[fv]|tusk|beak|tail|butt|trample|claw|talon")
NEAREST_ICONS = {"wight": "ghost", "skeleton": "ghost", "wolves": "wolf-head"}


def _slot(slot: str, text: str) -> str:
    """What the last word that fills a slot puts there."""
    found = [meaning[slot] for _, meaning in meanings_in(text) if meaning and slot in meaning]
    return found[-1] if found else ""


def _body(block: StatBlock) -> str:
    """By its name if that has a miniature, and otherwise by what it can do."""
    name = block.name if block.special("giant") else re.sub(r"(?i)\bgiant\b", "", block.name)
    natural = [attack for attack in block.attacks if NATURAL_WEAPON.search(attack.name)]
    if block.calling:
        return "wizard" if block.calling == MAGIC_USER else _slot("body", block.calling) or "man"
    if (named := _slot("body", name)) and not (block.flight and named == "wolves"):  # they have no wings
        return named
    if block.special("undead"):
        return (
            "skeleton" if block.hit_dice == 1 else "wight" if block.hit_dice < NUMBERS.row_dice else "wraith"
        )
    if block.flight and not block.mount:
        return "dragon" if block.special("breath") or _slot("mount", name) == "wyvern" else "roc"
    if natural and not any("claw" in attack.name for attack in natural):
        return "wolves"
    if natural or len(block.attacks) >= NUMBERS.many_attacks:
        return "troll" if block.special("regeneration") else "werebear"
    if name != block.name or (not block.mount and (block.move or 0) >= NUMBERS.horse_move):
        return "wolves"
    if block.hit_dice >= NUMBERS.row_dice:
        return "giant" if block.hit_dice >= NUMBERS.great_row_dice else "ogre"
    return "orc" if block.alignment == "chaotic" else "man"


def figure_words(block: StatBlock) -> str:
    if block.figure:
        return block.figure
    chosen = [_body(block)]
    if block.calling and block.calling != MAGIC_USER and block.hit_dice >= NUMBERS.row_dice:
        chosen.append("lord" if block.hit_dice >= NUMBERS.solo_character_2023 else "hero")
    if missile := block.special("missile"):
        chosen.append(MISSILES[missile.term].figure)
    elif block.attacks and (weapon := block.attacks[0].name) in vocabulary() and _slot("weapon", weapon):
        chosen.append(weapon)
    if mount := block.mount:
        beast = "griffon" if mount.flight else "wolf" if mount.fights_alone else "horse"
        chosen.append(_slot("mount", mount.name) or beast)
    elif _slot("mount", block.name):
        chosen.append("afoot")
    return " ".join(chosen)


def icon_for(words: str) -> str:
    """The icon of the miniature's body. For a man, that of his horse or his weapon."""
    for slot in "body", "mount", "weapon":
        if (sought := _slot(slot, words)) and sought != "man":
            alike = (word for word, meaning in vocabulary().items() if meaning.get(slot) == sought)
            if icon := next((word for word in alike if word in icon_names().values()), ""):
                return icon
            if slot == "body":
                return NEAREST_ICONS.get(sought, "ogre")
    return "swordman"
