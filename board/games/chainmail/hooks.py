"""The named points at which an ability, a spell or a condition may step into Chainmail's rules.

The rules put these questions to `hooks_on` a unit. The answers come from small classes in `fantasy/`,
which `fantasy/catalogue.py` lists. A battle with no creature in it has no hooks.
"""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, cast

from board.engine.assault.crews import why_laden
from board.engine.games import referee_of
from board.engine.play import Play
from board.engine.powers import Aura
from board.engine.siege.cover import why_holding_fire
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.powers import ChainmailPower, PowerTiming
from board.table.geometry import Point
from board.table.march import March
from rules.chainmail.body import Body
from rules.chainmail.melee import Blow
from rules.chainmail.troops import ChainmailTroop


class TableRule:
    """The half of an ability, a condition or a spell that knows where units stand."""

    # These are asked only of a unit's own abilities: see `own_rules`.
    sees_in_dark = False
    glows = False
    """Whether it lights the ground round it."""
    steadies = False
    """Whether it adds to the morale dice of the troops that it is with."""
    inspires = False
    """Whether it also adds to their melee dice, and moves with them."""
    always_aloft = False
    """Whether it never lands, and so may melee those on the ground from the air."""

    def detection_range(self, state: State, unit: Unit, in_cover: bool) -> float:
        """The inches within which it sees a hidden enemy. `in_cover` is for one that only terrain hides."""
        return 0.0

    def body(self, state: State, unit: Unit, body: Body) -> Body:
        """The unit as the dice rules are to know it."""
        return body

    def speed(self, state: State, unit: Unit) -> float:
        """Multiplies its move and its charge."""
        return 1.0

    def range(self, state: State, unit: Unit) -> float:
        """Multiplies the range of its missiles."""
        return 1.0

    def why_still(self, state: State, unit: Unit) -> str | None:
        """Why it can't move. This and the next three go on from the unit's name."""
        return None

    def why_no_charge(self, state: State, unit: Unit) -> str | None:
        return None

    def why_no_shot(self, state: State, unit: Unit) -> str | None:
        return None

    def why_safe(self, state: State, unit: Unit) -> str | None:
        """Why normal missiles can't touch it."""
        return None

    def parted(self, state: State, unit: Unit, enemy: Unit) -> bool:
        """Whether it can't melee an enemy, however near."""
        return False

    def shields(self, state: State, unit: Unit, enemy: Unit) -> bool:
        """Whether an enemy that it is fighting can't strike it."""
        return False

    def diverts(self, state: State, unit: Unit, done: March) -> tuple[March, str] | None:
        """What it does instead of a move that it is given, and why."""
        return None

    def contrary(self, state: State, unit: Unit) -> bool:
        """Whether it flies the opposite way to that which it is told."""
        return False

    def powers(self, state: State, unit: Unit) -> Iterable[ChainmailPower]:
        """Powers that depend on the unit or the position. Fixed ones are listed in its `Ability`."""
        return ()

    def why_stay(self, state: State, unit: Unit) -> str | None:
        """For the bots: why it had best not move."""
        return None

    def move_begins(self, play: Play, unit: Unit) -> None:
        """As its side's move opens."""

    def move_ends(self, play: Play, unit: Unit) -> None:
        """As its side's move closes."""

    def all_have_moved(self, play: Play, unit: Unit) -> None:
        pass

    def has_moved(self, play: Play, unit: Unit, before: State, track: Sequence[Point]) -> None:
        """After any order that has taken its centre along a track."""

    def has_fought(self, play: Play, unit: Unit, struck: Sequence[tuple[Blow, int]]) -> None:
        """After a round of its melee, with each blow of that round and its roll."""

    def watch(self, play: Play, unit: Unit) -> None:
        """After every order and every change of phase."""

    def turn_ends(self, play: Play, unit: Unit) -> None:
        pass

    def badge(self, state: State, unit: Unit) -> str:
        return ""

    def aura(self, state: State, unit: Unit) -> Aura | None:
        return None


class Ability(NamedTuple):
    """What an ability does on the table. What it does to the dice is its `DiceRule`, in `rules.fantasy`."""

    table: TableRule | None = None
    powers: tuple[ChainmailPower, ...] = ()


class Catalogue(NamedTuple):
    """All the rules that may hook into a battle."""

    conditions: Sequence[TableRule]
    """Asked about every unit."""
    abilities: Mapping[str, Ability]
    """Asked about the units that have them."""
    spells: Mapping[str, TableRule]
    """Asked about every unit, while they are in force."""


class _RefereeWithCatalogue(Protocol):
    catalogue: Catalogue


def catalogue_of(state: State) -> Catalogue:
    """The referee holds it, since the rules in it import this module."""
    return cast(_RefereeWithCatalogue, referee_of(state)).catalogue


def _abilities_of(troops: ChainmailTroop, catalogue: Catalogue) -> list[Ability]:
    names = (text.partition(" ")[0] for text in troops.creature_traits.abilities)
    return [catalogue.abilities[name] for name in names if name in catalogue.abilities]


def _spells_in_force(state: State, catalogue: Catalogue) -> list[TableRule]:
    return [catalogue.spells[effect.kind] for effect in state.effects if not effect.pending]


def own_rules(state: State, unit: Unit) -> list[TableRule]:
    """The table rules of a unit's own abilities."""
    troops = state.troop(unit)
    assert isinstance(troops, ChainmailTroop)
    if not troops.creature_traits.abilities:
        return []
    return [ability.table for ability in _abilities_of(troops, catalogue_of(state)) if ability.table]


def hooks_on(state: State, unit: Unit) -> Sequence[TableRule]:
    """The rules that bear on a unit: the conditions, its own abilities, and the spells in force."""
    if not state.setup.has_creatures:
        return ()
    catalogue = catalogue_of(state)
    return [
        *catalogue.conditions,
        *dict.fromkeys(own_rules(state, unit) + _spells_in_force(state, catalogue)),
    ]


def powers_of(state: State, unit: Unit, timings: Collection[PowerTiming]) -> list[ChainmailPower]:
    """The powers that a unit has for those parts of the turn."""
    if not (state.setup.has_creatures and timings):
        return []
    catalogue = catalogue_of(state)
    troops = state.troop(unit)
    assert isinstance(troops, ChainmailTroop)
    found = [power for rule in catalogue.conditions for power in rule.powers(state, unit)]
    for ability in dict.fromkeys(_abilities_of(troops, catalogue)):
        found += ability.powers
        if ability.table:
            found += ability.table.powers(state, unit)
    for spell in dict.fromkeys(_spells_in_force(state, catalogue)):
        found += spell.powers(state, unit)
    return [power for power in found if power.timing in timings and (power.for_illusions or not unit.phantom)]


def _reason(state: State, unit: Unit, reasons: Iterable[str | None]) -> str | None:
    return next((state.subject(unit).does(f"{reason}.") for reason in reasons if reason), None)


def why_still(state: State, unit: Unit) -> str | None:
    return _reason(state, unit, (hook.why_still(state, unit) for hook in hooks_on(state, unit)))


def why_no_charge(state: State, unit: Unit) -> str | None:
    reasons = (hook.why_no_charge(state, unit) for hook in hooks_on(state, unit))
    return why_laden(state, unit) or _reason(state, unit, reasons)


def why_no_shot(state: State, unit: Unit) -> str | None:
    if unit.has(counters.SAPPER):
        return state.say(unit, "{name} {are} sapping, and can't shoot.")
    reasons = (hook.why_no_shot(state, unit) for hook in hooks_on(state, unit))
    return why_holding_fire(state, unit) or _reason(state, unit, reasons)


def why_safe(state: State, unit: Unit) -> str | None:
    if unit.has(counters.SAPPER):
        return state.say(unit, "{name} {are} under ground, and can't be shot.")
    return _reason(state, unit, (hook.why_safe(state, unit) for hook in hooks_on(state, unit)))


def speed_of(state: State, unit: Unit) -> float:
    return math.prod((hook.speed(state, unit) for hook in hooks_on(state, unit)), start=1.0)


def range_of(state: State, unit: Unit) -> float:
    return math.prod((hook.range(state, unit) for hook in hooks_on(state, unit)), start=1.0)


def parted(state: State, one: Unit, other: Unit) -> bool:
    """Whether two units can't melee each other, however near."""
    if not state.setup.has_creatures:
        return False
    pairs = (one, other), (other, one)
    return any(hook.parted(state, unit, enemy) for unit, enemy in pairs for hook in hooks_on(state, unit))


def shielded(state: State, unit: Unit, enemy: Unit) -> bool:
    return any(hook.shields(state, unit, enemy) for hook in hooks_on(state, unit))


def have_fought(play: Play, names: Iterable[str], struck: Sequence[tuple[Blow, int]]) -> None:
    for_each(play, names, lambda hook, unit: hook.has_fought(play, unit, struck))


def for_each(play: Play, names: Iterable[str], point: Callable[[TableRule, Unit], None]) -> None:
    """Each hook sees the unit as the last one left it, if it is still on the table."""
    if not play.state.setup.has_creatures:
        return
    for name in list(names):
        if name not in play.state.units:
            continue
        for hook in hooks_on(play.state, play[name]):
            if name in play.state.units and not play.state.result:
                point(hook, play[name])
