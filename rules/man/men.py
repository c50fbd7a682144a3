"""One man's kit, and the troop class, price and name that follow from it."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.chainmail.troops import POINTS, ROSTER, ChainmailTroop
from rules.grammar import Noun, plural_of, singular_of
from rules.man.tables import CALLINGS, KITS, NUMBERS, SHOOTERS, SUITS, WEAPONS, Kit, range_of
from rules.profiles import Look

MASS = {troops.name: troops for troops in ROSTER}

HIGHEST_LEVEL = 20


class Gear(Struct, frozen=True, omit_defaults=True):
    hand: str = ""
    """The weapon in his hand, if he has one."""
    sidearm: str = ""
    missile: str = ""
    suit: str = "none"
    shield: bool = False
    mounted: bool = False
    leader: bool = False
    berserker: bool = False
    garrison: bool = False
    level: int = 1
    calling: str = "fighter"

    @property
    def armour(self) -> str:
        """His column in the tables. A berserker counts as in leather and shield, whatever he wears."""
        if self.berserker:
            return "leather_shield"
        return f"{self.suit}_shield".removeprefix("none_") if self.shield else self.suit

    @property
    def men(self) -> int:
        """The men that his level counts for: his rolls for each blow, and the kills that slay him."""
        calling = CALLINGS[self.calling]
        return math.ceil(self.level * calling.men / calling.in_levels)

    @property
    def kit(self) -> Kit:
        fitting = (other for other in KITS.values() if bool(other.horse_armour) == self.mounted)
        return next(other for other in fitting if self.armour in other.armours.split())

    @property
    def unit_name(self) -> str:
        """What such a man is called."""
        if self.leader or self.berserker:
            return "Leader" if self.leader else "Berserker"
        if self.missile and SHOOTERS[self.missile].bearer:
            return SHOOTERS[self.missile].bearer
        return (
            "Rider"
            if self.mounted and self.hand != "lance"
            else WEAPONS[self.hand].bearer
            if self.hand
            else "Man"
        )

    def broken(self) -> "Gear":
        return replace(self, hand=self.sidearm, sidearm="")

    def swapped(self) -> "Gear":
        return replace(self, hand=self.sidearm, sidearm=self.hand)

    def afoot(self) -> "Gear":
        """The lance needs a horse."""
        gear = self.broken() if self.hand == "lance" else self
        return replace(gear, mounted=False, sidearm="" if gear.sidearm == "lance" else gear.sidearm)

    def fault(self) -> str | None:
        for weapon in (WEAPONS[weapon] for weapon in (self.hand, self.sidearm) if weapon):
            if weapon.weapon == "lance" and not self.mounted:
                return 'a lance needs a horse. Add ", horse".'
            if weapon.both_hands and (self.mounted or self.shield):
                return f"a {weapon.name} is for a man on foot with no shield."
        return None


def armour_name(armour: str) -> str:
    return {"none": "no armor", "horse": "a horse", "horse_barded": "a barded horse"}.get(
        armour, armour.replace("_", " and ")
    )


def described(gear: Gear) -> str:
    """As an army list would have it."""
    worn = armour_name(replace(gear, berserker=False).armour)
    parts = [WEAPONS[gear.hand].name if gear.hand else "unarmed", worn, "horse" if gear.mounted else ""]
    parts += [SHOOTERS[gear.missile].name if gear.missile else ""]
    if gear.sidearm != usual_sidearm(gear):
        parts += [f"sidearm {WEAPONS[gear.sidearm].name}" if gear.sidearm else "no sidearm"]
    parts += [trait for trait in ("leader", "berserker", "garrison") if getattr(gear, trait)]
    if (gear.level, gear.calling) != (1, "fighter"):
        parts.append(f"level {gear.level} {gear.calling}")
    return ", ".join(filter(None, parts)).capitalize()


def usual_sidearm(gear: Gear) -> str:
    return "" if gear.hand == gear.kit.default_sidearm else gear.kit.default_sidearm


class Man(ChainmailTroop, frozen=True, kw_only=True, tag="chainmail-man"):
    """He moves, shoots and keeps his nerve as the mass troops of his class do."""

    gear: Gear
    elbow_room: ClassVar[float] = 0.5

    @property
    def unit_name(self) -> str:
        return self.noun.one

    @property
    def hits_to_kill(self) -> int:
        return self.creature_traits.hits_to_kill * self.gear.men

    def creatures_per_figure(self, options: Mapping[str, str] | None = None) -> int:
        return 1

    @property
    def noun(self) -> Noun:
        if self.creature:
            return Noun(
                self.singular or singular_of(self.creature_traits.kind), self.creature_traits.kind, alone=True
            )
        return Noun(self.gear.unit_name, plural_of(self.gear.unit_name), alone=True)

    @property
    def figure_words(self) -> str:
        if self.creature:
            return super().figure_words
        gear = self.gear
        armor = "unarmored" if gear.suit == "none" else gear.suit
        shield = "heater" if gear.suit == "plate" else "shield"
        shown = {
            shield: gear.shield,
            "horse": gear.mounted,
            "leader": gear.leader,
            "berserker": gear.berserker,
        }
        return " ".join([armor, gear.missile or gear.hand or "unarmed", *filter(shown.get, shown)])

    @property
    def look(self) -> Look:
        if self.creature:
            return super().look
        gear = self.gear
        crest = "crown" if gear.leader else "berserk" if gear.berserker else ""
        mount = "horse-head" if gear.mounted else ""
        return Look(self.icon, list(SUITS).index(gear.suit), gear.shield, crest, mount)


def man_with(gear: Gear, cost: float | None = None) -> Man:
    """`cost` is for a man whose kit has changed since he was paid for."""
    like, shooter = MASS[gear.kit.like], SHOOTERS.get(gear.missile)
    if cost is None:
        priced = [
            weapon
            for weapon in (gear.hand, gear.sidearm, shooter and shooter.mass_weapon)
            if weapon and weapon in POINTS
        ]
        cost = like.cost + sum(POINTS[weapon] for weapon in priced)
        cost += NUMBERS.leader_cost * gear.leader + NUMBERS.berserker_cost * gear.berserker
        cost *= gear.men
    own: dict[str, Any] = {
        "name": described(gear),
        "cost": cost,
        "icon": (shooter and shooter.icon) or f"weapon-{gear.hand or 'none'}".replace("_", "-"),
        "aliases": "",
        "weapon": shooter.mass_weapon if shooter else "",
        "range": range_of(gear.missile) if shooter else 0.0,
    }
    return Man(**(msgspec.structs.asdict(like) | own), gear=gear)


def default_gear(troops: ChainmailTroop) -> Gear:
    """What a figure from a mass army list carries. He keeps any pole arm or missile weapon."""
    kit = KITS[troops.melee_class]
    missile = {"bow": "horse_bow" if troops.mounted else "short_bow", "crossbow": "light_crossbow"}.get(
        troops.weapon, troops.weapon
    )
    if troops.weapon == "thrown":
        missile = "javelin" if troops.range == range_of("javelin") else "throwing_axe"
    return Gear(
        hand=troops.weapon if troops.pole_arms else kit.default_weapon,
        sidearm=kit.default_sidearm,
        missile=missile if missile in SHOOTERS else "",
        suit=kit.default_armour.removesuffix("_shield"),
        shield=kit.default_armour.endswith("shield") and not troops.pole_arms,
        mounted=troops.mounted,
    )
