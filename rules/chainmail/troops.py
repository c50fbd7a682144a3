"""The troop types, their weapons and engines, and what they cost."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

import msgspec
from msgspec import Struct

from rules.chainmail.numbers import NUMBERS, PACKAGE
from rules.fantasy.traits import HUMAN, CreatureTraits
from rules.grammar import Pronoun
from rules.profiles import Look
from rules.tables import read_rows, read_table
from rules.troop import Troop


class Class(StrEnum):
    """The six classes of the melee table."""

    LF = "LF"
    HF = "HF"
    AF = "AF"
    LH = "LH"
    MH = "MH"
    HH = "HH"

    @property
    def label(self) -> str:
        weight = {"L": "light", "M": "medium", "H": "heavy", "A": "armored"}[self[0]]
        return f"{weight} {'foot' if self[1] == 'F' else 'horse'}"


Armor = Literal["unarmored", "half", "full"]


class Missile(Struct, frozen=True):
    weapon: str
    kind: Literal["bow", "crossbow", "arquebus", "thrown"]
    shots_standing: int
    bonus: int
    reloads: bool


class Engine(Struct, frozen=True, omit_defaults=True):
    range_min: float
    range_max: float
    turns_per_shot: int
    points: float
    blast_diameter: float = 0.0
    rod_width: float = 0.0
    rod_bands: str = ""
    siege_damage: int = 0
    defense: int = 0


class ChainmailTroop(Troop, frozen=True, kw_only=True, tag="chainmail"):
    melee_class: Class
    missile_armor: Armor
    road_bonus: float
    charge: float
    range: float
    morale_rating: int
    loss_divisor: int
    loss_score: int
    charge_row: str
    weapon: str = ""
    traits: str = ""
    """Separated by semicolons."""
    engine: Engine | None = None
    nature: CreatureTraits | None = None
    """For men with magic arms, and for a creature, whose `melee_class` is the one that it defends as."""

    @property
    def creature_traits(self) -> CreatureTraits:
        return self.nature or HUMAN

    @property
    def creature(self) -> bool:
        """Whether it is one of the supplement's own, as a man with a magic sword is not."""
        return bool(self.creature_traits.kind)

    @property
    def hits_to_kill(self) -> int:
        return self.creature_traits.hits_to_kill

    @property
    def family(self) -> str:
        sides = self.nature.alignment.split() if self.nature else [""]
        return sides[0].capitalize() if len(sides) == 1 else "Neutral"

    @property
    def alone(self) -> bool:
        return self.creature_traits.alone

    @property
    def unit_name(self) -> str:
        return self.creature_traits.kind or self.name.partition(",")[0]

    @property
    def pronoun(self) -> Pronoun:
        monster = self.creature and not self.creature_traits.kit
        return "it" if monster or self.wheeled else "he"

    @property
    def weapon_words(self) -> str:
        return "horse spear" if self.mounted else ""

    @property
    def equipment_words(self) -> str:
        if self.creature and not self.creature_traits.kit:
            return self.weapon
        armor = {Class.HF: "mail", Class.MH: "mail", Class.AF: "plate", Class.HH: "plate"}.get(
            self.melee_class
        )
        if self.creature_traits.grade or not armor or (self.weapon and self.weapon != "thrown"):
            return f"{armor or ''} {self.weapon}"
        return f"{armor} {'heater' if armor == 'plate' else 'shield'} {self.weapon}"

    @property
    def look(self) -> Look:
        armed = self.creature_traits.arms and "bow" in self.creature_traits.arms and self.weapon
        crest = "weapon-sword" if self.creature_traits.has("magic_sword") else "weapon-bow" if armed else ""
        return Look(self.icon, crest=crest)

    def has(self, trait: str) -> bool:
        return trait in self.traits.split(";")

    @property
    def mounted(self) -> bool:
        return (
            self.creature_traits.has("mounted")
            if self.creature
            else self.melee_class in (Class.LH, Class.MH, Class.HH)
        )

    @property
    def wheeled(self) -> bool:
        return self.engine is not None or self.has("wagon")

    @property
    def pole_arms(self) -> bool:
        return self.weapon in ("pike", "halberd")

    @property
    def missile(self) -> Missile | None:
        return MISSILES.get(self.weapon)

    @property
    def shooters(self) -> bool:
        """Whether shooting is their trade, as it is not for troops that throw something first."""
        return self.missile is not None and self.missile.kind != "thrown"

    @property
    def training(self) -> float:
        """Multiplies the cost of turns and formations."""
        if self.alone:
            return 0.0
        if self.has("poorly trained"):
            return NUMBERS.poorly_trained_price
        return NUMBERS.well_trained_price if self.mounted or self.has("swiss") else 1.0

    @property
    def crew(self) -> int:
        return NUMBERS.crew if self.engine else 0

    def price(self, figures: int) -> float:
        return figures * self.cost + (self.engine.points if self.engine else 0)

    def creatures_per_figure(self, options: Mapping[str, str] | None = None) -> int:
        if self.alone or self.creature_traits.fantastic:
            return 1
        return int((options or {}).get("men_per_figure", NUMBERS.men_per_figure))

    @property
    def can_fly(self) -> bool:
        return bool(self.creature_traits.fly)

    @property
    def reaches_ramparts(self) -> bool:
        return self.creature_traits.kin == "giant"

    @property
    def base_size(self) -> tuple[float, float]:
        """Four crew, two by two, make up an engine's base."""
        return (
            (2.0, 2.0)
            if self.has("wagon")
            else (self.creature_traits.base, self.creature_traits.base * (1 + self.mounted))
        )


MISSILES = {row.weapon: row for row in read_table(PACKAGE, "weapons.csv", Missile)}
POINTS = {row["item"]: float(row["points"]) for row in read_rows(PACKAGE, "points.csv")}
CREW = "Artillery Crew"


def _troops(row: dict[str, str], engine: dict[str, object] | None = None) -> ChainmailTroop:
    cost = POINTS[row["bought_as"]] + (POINTS[row["weapon"]] if "weapon" in row else 0)
    if "mercenary" in row.get("traits", ""):
        cost /= 2
    return msgspec.convert({**row, "cost": cost, "engine": engine}, ChainmailTroop, strict=False)


def _roster() -> list[ChainmailTroop]:
    rows = {row["name"]: row for row in read_rows(PACKAGE, "troops.csv")}
    crew = rows.pop(CREW)
    for variant in read_rows(PACKAGE, "variants.csv"):
        like = rows[variant["like"]]
        traits = ";".join(row["traits"] for row in (like, variant) if "traits" in row)
        rows[variant["name"]] = like | {"aliases": ""} | variant | {"traits": traits}
    engines = [
        _troops(
            crew | {"name": row["engine"].replace("_", " ").title(), "icon": row["icon"]},
            {**row, "points": POINTS[row["engine"]]},
        )
        for row in read_rows(PACKAGE, "artillery.csv")
    ]
    return [*map(_troops, rows.values()), *engines]


ROSTER = tuple(_roster())
