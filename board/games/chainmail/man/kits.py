"""One man's kit as an army list names it: `sword, chain and shield`, or a mass troop type."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from board.files.game_files import KIT_SEPARATOR, KitReader
from board.files.names import key_of, nearest
from board.table.errors import BadInput
from rules.chainmail.troops import ROSTER
from rules.conversion.defaults import is_fighter
from rules.conversion.numbers import NUMBERS as CONVERSION
from rules.conversion.stat_block import StatBlock
from rules.man.men import HIGHEST_LEVEL, Gear, Man, default_gear, man_with, usual_sidearm
from rules.man.tables import CALLINGS, SHOOTERS, SUITS, WEAPONS

USUAL_KITS = (
    "spear, leather",
    "spear, leather and shield",
    "mace, chain",
    "sword, chain and shield",
    "battle axe, chain and shield",
    "battle axe, berserker",
    "morning star, chain and shield",
    "flail, chain",
    "halberd, chain",
    "pike, leather",
    "sword, plate and shield",
    "two-handed sword, plate",
    "sling",
    "short bow, leather",
    "longbow, leather",
    "light crossbow, chain",
    "heavy crossbow, chain",
    "arquebus, leather",
    "spear, leather and shield, horse",
    "mace, chain and shield, horse",
    "lance, chain and shield, horse",
    "lance, plate and shield, horse",
    "horse bow, leather, horse",
)
ARTICLE = re.compile(r"^(?:an?|the)\s+", re.IGNORECASE)
LEVEL = re.compile(r"(?:level|lvl)\s*(\d{1,4})\b|\b(\d{1,4})(?:st|nd|rd|th)[\s-]+level", re.IGNORECASE)
SIDEARM = re.compile(r"sidearm:?\s+(.*)|(.*)\s+sidearm", re.IGNORECASE)

Setting = tuple[str, Any]
"""A field of `Gear`, and its value."""


def _vocabulary() -> dict[str, Setting]:
    spellings: dict[str, Setting] = {
        "unarmed": ("hand", ""),
        "no sidearm": ("sidearm", ""),
        "shield": ("shield", True),
        "no shield": ("shield", False),
        "horse;mounted;horseback;warhorse;barded horse;light horse;medium horse;heavy horse": (
            "mounted",
            True,
        ),
        "foot;afoot;dismounted": ("mounted", False),
        "leader;captain;sergeant": ("leader", True),
        "berserker;berserk;viking berserker": ("berserker", True),
        "garrison": ("garrison", True),
    }
    spellings |= {f"{weapon.name};{weapon.aliases}": ("hand", weapon.weapon) for weapon in WEAPONS.values()}
    spellings |= {
        f"{shooter.name};{shooter.aliases}": ("missile", shooter.missile) for shooter in SHOOTERS.values()
    }
    spellings |= {f"{suit.suit};{suit.aliases}": ("suit", suit.suit) for suit in SUITS.values()}
    spellings |= {calling: ("calling", calling) for calling in CALLINGS}
    return {name: setting for names, setting in spellings.items() for name in names.split(";") if name}


WORDS = _vocabulary()
SETTINGS: dict[str, Setting] = {key_of(weapon.bearer): ("hand", weapon.weapon) for weapon in WEAPONS.values()}
SETTINGS |= {key_of(name): setting for name, setting in WORDS.items()}
MASS = {key_of(name): troop for troop in ROSTER for name in (troop.name, *troop.aliases.split(";")) if name}


class ManKitReader(KitReader):
    keys = SETTINGS.keys()

    def begins_kit(self, phrase: str) -> bool:
        """Whether it starts with a weapon, an armor or the like, or with a mass troop type."""
        key = key_of(ARTICLE.sub("", KIT_SEPARATOR.split(phrase)[0]))
        return key in SETTINGS or key in MASS

    def read(self, text: str, other_names: Sequence[str] = ()) -> Man:
        return read_kit(text, other_names)

    def character_kit(self, block: StatBlock, written: Sequence[str], input_warnings: list[str]) -> list[str]:
        parts = [ARTICLE.sub("", part.strip()) for phrase in written for part in KIT_SEPARATOR.split(phrase)]
        given = dict(SETTINGS[key] for key in map(key_of, parts) if key in SETTINGS)
        calling = CALLINGS.get(block.calling, CALLINGS[Gear().calling])
        if block.hit_dice > HIGHEST_LEVEL:
            input_warnings.append(f"at 1:1 no level counts for more than {HIGHEST_LEVEL}.")
        kit = [*written, f"level {min(block.hit_dice, HIGHEST_LEVEL)} {calling.calling}"]
        if missile := block.special("missile"):
            kit.append(missile.term)
        if block.mount:
            kit.append("horse")
        if "hand" not in given and not (written and key_of(written[0]) in MASS):
            kit.append(WEAPONS[calling.weapon].name)
        armor_class = block.armor_class
        if armor_class is None and is_fighter(block) and block.hit_dice >= CONVERSION.solo_character_2023:
            armor_class = CONVERSION.lord_class
        if armor_class is not None and given.keys().isdisjoint(("suit", "shield")):
            both_hands = bool(given.get("hand")) and WEAPONS[given["hand"]].both_hands
            kit += _armor_of_class(armor_class, both_hands)
        return kit

    def plain_figure(self) -> Man:
        return read_kit("sword")

    def usual_figures(self) -> Sequence[Man]:
        return _usual_men()


def _armor_of_class(armor_class: int, both_hands: bool) -> list[str]:
    """The best suit that is no better than the class, and a shield if that leaves it short."""
    worse = [suit for suit in SUITS.values() if suit.armor_class >= armor_class] or [SUITS[Gear().suit]]
    suit = min(worse, key=lambda suit: suit.armor_class)
    return [suit.suit, "shield"] if suit.armor_class > armor_class and not both_hands else [suit.suit]


@cache
def _usual_men() -> tuple[Man, ...]:
    return tuple(map(read_kit, USUAL_KITS))


def read_kit(text: str, types: Sequence[str] = ()) -> Man:
    """A second melee weapon is the sidearm. Anything after a mass troop type changes its default kit.

    `types` are other names to suggest, if a word is misspelt.
    """
    phrases = [" ".join(part.split()) for part in KIT_SEPARATOR.split(text) if part.strip()]
    # "12 pikes" is a line from a mass list, but "12 x pike" names a weapon.
    exact = bool(phrases) and WORDS.get(phrases[0].lower(), ("",))[0] in ("hand", "missile")
    mass = MASS.get(key_of(phrases[0])) if phrases and not exact else None
    if mass and mass.wheeled:
        raise BadInput(f"there are no engines or wagons at 1:1, so {mass.name} can't be played.")
    given: dict[str, Any] = {}
    for phrase in phrases[1:] if mass else phrases:
        for field, value in _settings(phrase, types):
            field = "sidearm" if field == "hand" and "hand" in given else field
            if field in given:
                raise BadInput(
                    f'"{phrase}" is one too many: a man has one weapon, sidearm, armor and missile.'
                )
            given[field] = value
    gear = replace(default_gear(mass) if mass else Gear(), **given)
    if not mass and "hand" not in given:
        if not gear.missile:
            raise BadInput(
                f'"{text.strip()[:80]}" names no weapon. A kit reads like "sword, chain and shield".'
            )
        gear = replace(gear, hand=given.pop("sidearm", "") or gear.kit.default_sidearm)
    if gear.hand and WEAPONS[gear.hand].both_hands and "shield" not in given:
        gear = replace(gear, shield=False)
    if "sidearm" not in given:
        gear = replace(gear, sidearm=usual_sidearm(gear) if gear.hand else "")
    if fault := gear.fault():
        raise BadInput(fault)
    return man_with(gear)


def _settings(phrase: str, types: Sequence[str] = ()) -> list[Setting]:
    phrase = ARTICLE.sub("", phrase)
    if setting := SETTINGS.get(key_of(phrase)):
        return [setting]
    if found := LEVEL.search(phrase):
        level, calling = int(found[1] or found[2]), LEVEL.sub("", phrase, count=1).strip()
        if not 1 <= level <= HIGHEST_LEVEL:
            raise BadInput(f"a level is from 1 to {HIGHEST_LEVEL}, not {level}.")
        return [("level", level), *(_settings(calling) if calling else ())]
    if sidearm := SIDEARM.fullmatch(phrase):
        field, weapon = _settings(sidearm[1] or sidearm[2])[0]
        if field == "hand":
            return [("sidearm", weapon)]
    known = {key: troop.name for key, troop in MASS.items()} | {
        key_of(name): name for name in (*WORDS, *types)
    }
    hint = nearest(phrase, known) or 'A kit reads like "sword, chain and shield".'
    raise BadInput(f'unknown weapon, armor or troop type "{phrase[:80]}". {hint}')
