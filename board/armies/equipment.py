"""What may be changed about a unit's troops: a man's kit at 1:1, and spells and items."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from board.armies.roster import spells_of
from board.engine.referee import Extra, Referee
from board.files.characters import character_of, character_type
from board.files.names import with_own
from board.files.units import TroopCatalogue
from rules import words
from rules.chainmail.troops import ChainmailTroop
from rules.man.men import HIGHEST_LEVEL, Gear, Man, man_with, usual_sidearm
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
    """One choice of equipment in the army builder."""

    label: str
    taken: bool
    troop: Callable[[], Profile]
    """The troops once it is taken, or given up. May raise BadInput."""
    tip: str = ""


def offers(referee: Referee, troop: Profile, own: Sequence[Profile] = ()) -> dict[str, list[Offer]]:
    """The choices that the builder offers for a troop type, by heading."""
    if isinstance(troop, Man) and not troop.creature:
        return _man_offers(referee, troop)
    outfit = Outfit(referee, troop, own)
    found: dict[str, list[Offer]] = {}
    for extra in outfit.extras:
        heading = f"{extra.group} (up to {extra.most})" if 1 < extra.most < 99 else extra.group
        label = extra.word[0].upper() + extra.word[1:]
        offer = Offer(label, extra in outfit.taken, partial(outfit.toggled, extra), extra.tip)
        found.setdefault(heading, []).append(offer)
    return found


def _man_offers(referee: Referee, man: Man) -> dict[str, list[Offer]]:
    """The choices of a man's kit and magic sword. A change to one leaves the other as it is."""
    plain = man_with(man.gear)
    swords = referee.extras(plain)
    carried = [sword.word for sword in swords if man.name.endswith(f", {sword.word}")]

    def armed(make: Callable[[], Profile], words: Sequence[str]) -> Profile:
        return referee.equipped(make(), words) if words else make()

    found = {
        heading: [offer._replace(troop=partial(armed, offer.troop, carried)) for offer in kit]
        for heading, kit in _kit_offers(man.gear).items()
    }
    for sword in swords:
        taken = sword.word in carried
        toggled = partial(armed, lambda: plain, [] if taken else [sword.word])
        found.setdefault(sword.group, []).append(Offer(sword.word.capitalize(), taken, toggled, sword.tip))
    return found


class Outfit:
    """A troop type's extras. Those that it has without asking, as a wizard has spells, count as taken."""

    def __init__(self, referee: Referee, troop: Profile, own: Sequence[Profile] = ()) -> None:
        if character := character_of(troop):
            own = (*own, character_type(referee, character))
        named = [
            troop_type
            for troop_type in with_own(referee.roster, own)
            if f"{troop.name},".startswith(f"{troop_type.name},")
        ]
        self.referee, self.own = referee, own
        self.plain = max(named, key=lambda troop_type: len(troop_type.name), default=troop)
        self.extras = referee.extras(self.plain) if named else []
        listed = f"{troop.name.removeprefix(self.plain.name).lower()},"
        self.taken = [
            extra for extra in self.extras if f", {extra.word.lower()}," in listed or _has(troop, extra)
        ]

    def toggled(self, *extras: Extra) -> Profile:
        """The type with each extra added or removed. In a group of one, the new replaces the old."""
        taken = self.taken
        for extra in extras:
            kept = [
                other for other in taken if other != extra and (other.group != extra.group or extra.most > 1)
            ]
            taken = kept if extra in taken else [*kept, extra]
        innate = {other for other in self.extras if _has(self.plain, other)}
        changed = {other.group for other in innate.symmetric_difference(taken)}
        written = [other.word for other in taken if other.group in changed]
        return TroopCatalogue(self.referee, self.own).troop([self.plain.name, *written])


def _has(troop: Profile, extra: Extra) -> bool:
    abilities = troop.creature_traits.abilities if isinstance(troop, ChainmailTroop) else ()
    return extra.word in spells_of(troop) or extra.word.replace(" ", "_") in abilities


def _counts_as(gear: Gear) -> str:
    return f"Fights, lasts and costs as {words.count(gear.men, 'man', 'men')}"


def _kit_offers(gear: Gear) -> dict[str, list[Offer]]:
    def offer(label: str, field: str, value: object, tip: str = "") -> Offer:
        return Offer(
            label.capitalize(),
            getattr(gear, field) == value,
            partial(_man_with_choice, gear, field, value),
            tip,
        )

    sidearms = {key: weapon for key, weapon in WEAPONS.items() if not weapon.both_hands and key != "lance"}
    levels = sorted({*range(1, 11), min(gear.level, HIGHEST_LEVEL)})
    return {
        "Weapon": [offer(weapon.name, "hand", key) for key, weapon in WEAPONS.items()],
        "Armor": [offer(suit, "suit", suit) for suit in SUITS],
        "With": [
            offer(label, field, not getattr(gear, field), tip)._replace(taken=getattr(gear, field))
            for field, (label, tip) in TRAITS.items()
        ],
        "Missile": [
            offer("none", "missile", ""),
            *(offer(shooter.name, "missile", key) for key, shooter in SHOOTERS.items()),
        ],
        "Sidearm": [
            offer("none", "sidearm", ""),
            *(offer(weapon.name, "sidearm", key) for key, weapon in sidearms.items()),
        ],
        "Level": [
            offer(f"{level}", "level", level, _counts_as(replace(gear, level=level))) for level in levels
        ],
        "Class": [
            offer(calling, "calling", calling, _counts_as(replace(gear, calling=calling)))
            for calling in CALLINGS
        ],
    }


def _man_with_choice(gear: Gear, field: str, value: Any) -> Man:
    """A man with one part of his kit changed, and whatever conflicts with it replaced."""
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
