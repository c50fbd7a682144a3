"""The creature table as troop types, for mass battles and at 1:1."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rules import words
from rules.chainmail.troops import ROSTER as HISTORICAL
from rules.chainmail.troops import Armor, ChainmailTroop, Class
from rules.fantasy.abilities import GLOSSARY
from rules.fantasy.tables import COMBAT, GRADES, NUMBERS, PACKAGE, SAVES
from rules.fantasy.traits import CreatureTraits
from rules.man.men import Man, default_gear
from rules.man.tables import range_of
from rules.tables import read_rows

MOST_INCHES, MOST_FIGURES, MOST_HITS, MOST_MORALE, MOST_POINTS = 240, 40, 100, 1000, 100_000
BASES = 0.75, 6
Inches = Annotated[float, Meta(ge=0, le=MOST_INCHES)]
LINES = {troops.name: troops for troops in HISTORICAL}
ARMOR: dict[Class, Armor] = {
    troop.melee_class: troop.missile_armor for troop in HISTORICAL if not troop.traits
}
AFOOT = {Class.LH: Class.LF, Class.MH: Class.HF, Class.HH: Class.AF}
BOWS = "short_bow", "horse_bow", "longbow"
USUAL_SPELLS = (
    "haste",
    "slowness",
    "confusion",
    "conjure_elemental",
    "cloudkill",
    "detection",
    "protection_from_evil",
)
"""For a magic-user whose army list names none."""


class BadCreature(Exception):
    """A row of the table that makes no sense. Its text says why."""


class _Row(Struct, kw_only=True, forbid_unknown_fields=True):
    """The columns that are no part of its `CreatureTraits`, and the limits on those that are."""

    name: str
    move: Inches
    defend_as: Class
    points: Annotated[float, Meta(ge=0, le=MOST_POINTS)]
    charge: Inches = 0
    range: Inches = 0
    fly: Inches = 0
    attack_as: Class | None = None
    figures: Annotated[int, Meta(ge=1, le=MOST_FIGURES)] = 1
    hits_to_kill: Annotated[int, Meta(ge=1, le=MOST_HITS)] = 1
    turns_aloft: Annotated[int, Meta(ge=0, le=100)] = 0
    stone_save: Annotated[int, Meta(ge=0, le=13)] = 0
    base: Annotated[float, Meta(ge=BASES[0], le=BASES[1])] = 1
    morale: Annotated[int, Meta(ge=0, le=MOST_MORALE)] = NUMBERS.unrated_morale
    line: str = "Heavy Foot"
    icon: str = "flying-flag"
    aliases: str = ""
    singular: str = ""
    evidence: str = ""
    stat_block: str = ""


COLUMNS = ({*_Row.__struct_fields__, *CreatureTraits.__struct_fields__} - {"kind", "spells"}) | {"like"}


def _ability(text: str) -> str:
    """Its name may be written with spaces or hyphens."""
    spelt = text.lower().replace("-", " ").replace("_", " ").replace("armour", "armor").split()
    for length in 3, 2, 1:
        if entry := GLOSSARY.get(name := "_".join(spelt[:length])):
            terms = spelt[length:]
            if len(terms) != len(entry.takes) or not all(map(fits, terms, entry.takes)):
                form = " ".join((name, *(take.upper() if "|" not in take else take for take in entry.takes)))
                raise BadCreature(f'the ability "{text}" should read "{form}".')
            return " ".join((name, *terms))
    raise BadCreature(f'unknown ability "{text[:60]}". The abilities are {words.listed(list(GLOSSARY))}.')


def fits(term: str, kind: str) -> bool:
    """Whether a word is one that an ability takes."""
    if kind == "number":
        return term.replace(".", "", 1).isdecimal() and 0 < float(term) <= MOST_INCHES
    return kind == "word" or term in kind.split("|")


def _one_of(column: str, value: str, allowed: Collection[str]) -> None:
    if unknown := [word for word in value.split() if word not in allowed]:
        raise BadCreature(f'{column} can be {words.listed(list(allowed), "or")}, not "{unknown[0][:40]}".')


def creature(cells: Mapping[str, str]) -> ChainmailTroop:
    """From a row of the table. One `like` another takes from it each cell that it leaves empty."""
    if unknown := sorted(cells.keys() - COLUMNS):
        raise BadCreature(
            f'unknown column "{unknown[0][:40]}". The columns are {words.listed(sorted(COLUMNS))}.'
        )
    cells = dict(cells)
    if like := cells.pop("like", ""):
        known = {
            name.lower().removesuffix("s"): row
            for row in ROWS
            for name in (row["name"], *row.get("aliases", "").split(";"))
        }
        if not (model := known.get(like.lower().removesuffix("s"))):
            raise BadCreature(f'there is no creature called "{like[:60]}" for it to be like.')
        cells = model | {"aliases": ""} | cells
    cells |= {key: cells[key].upper() for key in ("attack_as", "defend_as") if key in cells}
    cells |= {
        key: cells[key].lower()
        for key in ("hit_rule", "row", "saves_as", "alignment", "kin", "grade")
        if key in cells
    }
    cells |= {
        key: {"yes": "1", "no": "0"}.get(cells[key].lower(), cells[key])
        for key in ("normal_missiles", "catapults", "large", "alone", "kit")
        if key in cells
    }
    abilities = [
        _ability(text) for text in cells.pop("abilities", "").replace(",", ";").split(";") if text.strip()
    ]
    try:
        row = msgspec.convert(
            {key: cell for key, cell in cells.items() if key in _Row.__struct_fields__}, _Row, strict=False
        )
        nature = msgspec.convert(cells | {"kind": row.name}, CreatureTraits, strict=False)
    except msgspec.ValidationError as error:
        raise BadCreature(f"{str(error).replace('$.', '')}.") from None
    _one_of("row", nature.row, COMBAT)
    _one_of("saves_as", nature.saves_as, SAVES)
    _one_of("grade", nature.grade, GRADES)
    _one_of("alignment", nature.alignment, ("law", "neutral", "chaos"))
    if row.line not in LINES:
        raise BadCreature(f'line must be a historical troop type such as Heavy Foot, not "{row.line[:40]}".')
    if row.fly and "fly" not in abilities:
        abilities.append("fly")
    return _troops(row, _with_usual_magic(replace(nature, abilities=tuple(abilities))))


def _with_usual_magic(nature: CreatureTraits) -> CreatureTraits:
    if not nature.has("magic"):
        return nature
    grade = GRADES[nature.grade or "wizard"]
    missile = () if nature.has("lightning") or nature.has("fire_ball") else ("fire_ball",)
    spells = USUAL_SPELLS[: grade.spells_known]
    return replace(
        nature, grade=grade.grade, spells=spells, abilities=(*nature.abilities, *missile), alone=True
    )


def _troops(row: _Row, nature: CreatureTraits) -> ChainmailTroop:
    armed = bool(row.range) and "bow" not in nature.arms
    return replace(
        LINES[row.line],
        name=row.name,
        cost=row.points,
        move=row.move,
        charge=row.charge or row.move,
        road_bonus=0.0,
        range=row.range,
        icon=row.icon,
        aliases=row.aliases,
        singular=row.singular,
        stat_block=row.stat_block,
        melee_class=row.defend_as,
        missile_armor=ARMOR[row.defend_as],
        morale_rating=row.morale,
        weapon="bow" if armed else "",
        traits="split-move" if nature.has("split_move") else "",
        nature=nature,
    )


def _graded(row: dict[str, str]) -> list[dict[str, str]]:
    if row["kin"] != "wizard":
        return [row]
    return [
        row
        | {
            "name": row["name"].replace("Wizard", grade.grade.title()),
            "grade": grade.grade,
            "icon": grade.icon,
        }
        | {"morale": f"{grade.morale}", "points": f"{grade.points}"}
        for grade in GRADES.values()
    ]


def as_one(troops: ChainmailTroop) -> Man:
    """At 1:1, with the default kit of its class. A monster's kit serves only as its armor against arrows."""
    riding = troops.mounted and troops.creature_traits.kit
    clad = troops.melee_class if riding else AFOOT.get(troops.melee_class, troops.melee_class)
    gear = default_gear(replace(troops, melee_class=clad, weapon="", nature=None))
    bow = min(BOWS, key=lambda other: abs(range_of(other) - troops.range)) if troops.weapon else ""
    gear = replace(gear, missile="sling" if troops.creature_traits.has("stones") else bow)
    own: dict[str, Any] = {"range": range_of(bow) if bow else troops.range, "gear": gear}
    return Man(**asdict(troops) | own)


ROWS = [graded for row in read_rows(PACKAGE, "creatures.csv") for graded in _graded(row)]
CREATURES = {row["name"]: creature(row) for row in ROWS}
ROSTER = tuple(troop for troop in CREATURES.values() if not troop.creature_traits.has("conjured"))
"""Those that an army list may hold."""
CONJURED = tuple(troops for troops in CREATURES.values() if troops not in ROSTER)
