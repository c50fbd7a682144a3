"""The troop types that a list can be made of, sorted by what they are for."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum

from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.files.army_shelf import armies_folder
from board.files.game_files import files_for
from board.files.names import with_own
from board.files.own_troops import read_own_troops
from board.table.errors import BadInput
from rules import words
from rules.chainmail.troops import ChainmailTroop
from rules.fantasy.tables import SPELLS
from rules.profiles import Profile
from rules.siege.equipment import equipment_phrases

NAMED_SPELLS = 2


class Role(StrEnum):
    FOOT = "Foot"
    SHOT = "Missile troops"
    HORSE = "Horse"
    ENGINE = "Engines"


def roster_of(referee: Referee) -> Sequence[Profile]:
    """The game's types, after some common kits where a list may name kits."""
    kits = files_for(referee).kits
    return (*kits.usual_figures(), *referee.roster) if kits else referee.roster


def role_of(troop: Profile) -> Role:
    if troop.crew or not troop.cost:
        return Role.ENGINE
    if troop.mounted:
        return Role.HORSE
    return Role.SHOT if getattr(troop, "shooters", troop.range > 0) else Role.FOOT


def price_of_one(troop: Profile) -> float:
    """The price of one figure, or of an engine with its crew."""
    return troop.price(troop.crew or 1)


def comes_singly(troop: Profile) -> bool:
    """Whether each is a unit by itself, as an engine or a hero is."""
    return bool(troop.crew or troop.alone)


def troop_name(troop: Profile, figures: int = 1) -> str:
    """A type's name for so many figures, with any kit: "Archers: dagger, leather, short bow"."""
    if isinstance(troop, ChainmailTroop) and troop.creature:
        return _creature_name(troop, figures)
    if troop.name.startswith(troop.unit_name):
        return troop.name
    return f"{troop.noun.many if figures > 1 else troop.noun.one}: {troop.name.lower()}"


def _creature_name(troop: ChainmailTroop, figures: int) -> str:
    """A creature's name with its extras. A long list of spells is only counted."""
    given = troop.name.removeprefix(troop.creature_traits.kind).split(", ")[1:]
    if len(spells := [extra for extra in given if extra in spells_of(troop)]) > NAMED_SPELLS:
        given = [*(extra for extra in given if extra not in spells), f"{len(spells)} chosen spells"]
    return ", ".join([troop.noun.many if figures > 1 else troop.noun.one, *given])


def spells_of(troop: Profile) -> list[str]:
    """A magic-user's spells, as an army list names them."""
    return (
        [SPELLS[spell].name.lower() for spell in troop.creature_traits.spells]
        if isinstance(troop, ChainmailTroop)
        else []
    )


def type_name(troop: Profile) -> str:
    """A type's name as the roster lists it."""
    return troop_name(troop, 2 if troop.family else 1)


def unit_name(unit: Recruits) -> str:
    troop = unit.troop
    kind = type_name(troop) if comes_singly(troop) else f"{unit.figures} {troop_name(troop, unit.figures)}"
    men = (
        [f"with {words.listed(names)}"]
        if (names := [man.name for man in unit.muster_roll.characters])
        else []
    )
    kind = ", ".join([kind, *equipment_phrases(unit.equipment), *men])
    return f"{unit.name} ({kind})" if unit.name else kind


def muster_words(unit: Recruits) -> str:
    """Its head count or its hit points, if it has either."""
    if unit.head_count:
        return f"{unit.head_count:,} creatures"
    return f"{hit_points} hp" if (hit_points := unit.muster_roll.hit_points) else ""


def unit_lines(unit: Recruits) -> tuple[str, str]:
    """What it is called, and in a second line any kit, or its type if it has a name of its own."""
    kind = unit_name(unit._replace(name=None))
    called, _, kit = kind.partition(": ")
    return (unit.name, kind) if unit.name else (called, kit)


def heading_of(troop: Profile) -> str:
    if isinstance(troop, ChainmailTroop) and {"law", "chaos"} <= set(troop.creature_traits.alignment.split()):
        return "Heroes and wizards"
    return troop.family or role_of(troop)


def own_types(army: Army) -> Sequence[Profile]:
    """Those that the list carries, and those of any troop file that it names and that can still be read."""
    if army.troops:
        with suppress(BadInput):
            return with_own(read_own_troops(armies_folder(), army.troops, army.referee), army.types)
    return army.types


def would_join(referee: Referee, troops: Sequence[Profile], newcomer: Profile) -> bool:
    """Whether it is of their alignment or none, and its coming would draw no new warning."""
    sides = {_alignment(troop) for troop in (*troops, newcomer)} - {"neutral"}
    known = len(sides) <= 1 or _alignment(newcomer) in map(_alignment, troops)
    return known and referee.remarks([*troops, newcomer]) == referee.remarks(troops)


def allies(referee: Referee, troops: Sequence[Profile]) -> list[Profile]:
    """The ordinary troops and those of the same families as these, less any that would not join them."""
    families = {"", *(troop.family for troop in troops)}
    return [
        troop
        for troop in roster_of(referee)
        if troop.family in families and would_join(referee, troops, troop)
    ]


def _alignment(troop: Profile) -> str:
    return getattr(troop, "alignment", "neutral")


def allowance(army: Army) -> float:
    """The points that an army may spend: its budget, or without one its present total."""
    return army.budget or army.points
