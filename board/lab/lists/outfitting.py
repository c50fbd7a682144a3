"""What may be changed about a unit's troops: a man's kit at 1:1, and spells and items."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from board.engine.referee import Extra, Referee
from board.files.extras import read_troop
from board.files.kits import HIGHEST_LEVEL
from rules.man.men import Gear, Man, man_with, usual_sidearm
from rules.man.tables import CALLINGS, SHOOTERS, SUITS, WEAPONS
from rules.profiles import Profile

TRAITS = {
    "shield": ("Shield", ""),
    "mounted": ("Horse", ""),
    "leader": ("Leader", "A cut above the men that he leads"),
    "berserker": ("Berserker", "Counts as in leather and shield, whatever he wears"),
    "garrison": ("Garrison", "Defends a castle"),
}


class Offer(NamedTuple):
    label: str
    taken: bool
    troop: Callable[[], Profile]
    """The troops once it is taken, or given up. May raise BadInput."""
    tip: str = ""


def offers(referee: Referee, troop: Profile, own: Sequence[Profile] = ()) -> dict[str, list[Offer]]:
    """By heading."""
    named = [it for it in (*referee.roster, *own) if f"{troop.name},".startswith(f"{it.name},")]
    if not named:
        return _kit_offers(troop.gear) if isinstance(troop, Man) else {}
    plain = max(named, key=lambda it: len(it.name))
    extras, words = referee.extras(plain), f"{troop.name.removeprefix(plain.name).lower()},"
    taken = [it for it in extras if f", {it.word.lower()}," in words]
    found: dict[str, list[Offer]] = {}
    for extra in extras:
        change = partial(read_troop, [plain.name, *_toggled(taken, extra)], referee, own)
        heading = extra.group + f" (up to {extra.most})" * (1 < extra.most < 99)
        label = extra.word[0].upper() + extra.word[1:]
        found.setdefault(heading, []).append(Offer(label, extra in taken, change, extra.tip))
    return found


def _toggled(taken: Sequence[Extra], extra: Extra) -> Iterator[str]:
    """Where only one of a group is allowed, the new takes the place of the old."""
    yield from (it.word for it in taken if it != extra and (it.group != extra.group or extra.most > 1))
    if extra not in taken:
        yield extra.word


def _kit_offers(gear: Gear) -> dict[str, list[Offer]]:
    def offer(label: str, field: str, value: object, tip: str = "") -> Offer:
        return Offer(
            label.capitalize(), getattr(gear, field) == value, partial(_with, gear, field, value), tip
        )

    sidearms = {key: it for key, it in WEAPONS.items() if not it.both_hands and key != "lance"}
    levels = sorted({*range(1, 11), min(gear.level, HIGHEST_LEVEL)})
    return {
        "Weapon": [offer(it.name, "hand", key) for key, it in WEAPONS.items()],
        "Armor": [offer(suit, "suit", suit) for suit in SUITS],
        "With": [
            offer(label, field, not getattr(gear, field), tip)._replace(taken=getattr(gear, field))
            for field, (label, tip) in TRAITS.items()
        ],
        "Missile": [
            offer("none", "missile", ""),
            *(offer(it.name, "missile", key) for key, it in SHOOTERS.items()),
        ],
        "Sidearm": [
            offer("none", "sidearm", ""),
            *(offer(it.name, "sidearm", key) for key, it in sidearms.items()),
        ],
        "Level": [offer(f"{level}", "level", level, "For d20 and class dice") for level in levels],
        "Class": [offer(calling, "calling", calling, "For d20 and class dice") for calling in CALLINGS],
    }


def _with(gear: Gear, field: str, value: Any) -> Man:
    """The latest choice stands, and whatever is at odds with it gives way."""
    new = replace(gear, **{field: value})
    if field == "hand" and WEAPONS[value].both_hands:
        new = replace(new, shield=False, mounted=False)
    elif field == "hand" and value == "lance":
        new = replace(new, mounted=True)
    if replace(new, sidearm="").fault():
        new = replace(new, hand="sword")
    if field != "sidearm" and (gear.sidearm == usual_sidearm(gear) or new.fault()):
        new = replace(new, sidearm=usual_sidearm(new))
    return man_with(new)
