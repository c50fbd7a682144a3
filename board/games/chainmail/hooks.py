"""The named points at which an ability, a spell or a condition may step into Chainmail's rules.

The rules ask these questions of `hooks_on` a unit. `board.engine.fantasy` supplies the answers, each
in a small class that it enters here. A battle with no creature in it has no hooks.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from board.engine.play import Play
from board.engine.powers import Aura
from board.engine.state import State, Unit
from board.table.geometry import Point
from board.table.march import March
from rules.chainmail.body import Body
from rules.chainmail.melee import Blow
from rules.chainmail.troops import ChainmailTroop

if TYPE_CHECKING:
    from board.games.chainmail.fantasy.arts import Art


class TableRule:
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

    def arts(self, state: State, unit: Unit) -> Iterable["Art"]:
        """What its player may have it do."""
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


Entered = TypeVar("Entered", bound=TableRule)

CONDITIONS: list[TableRule] = []
"""For every unit."""
ABILITIES: dict[str, TableRule] = {}
"""For the units that have the ability."""
EFFECTS: dict[str, TableRule] = {}
"""For every unit, while an effect of that kind is in force."""


def condition(kind: type[Entered]) -> type[Entered]:
    CONDITIONS.append(kind())
    return kind


def ability(*names: str) -> Callable[[type[Entered]], type[Entered]]:
    def enter(kind: type[Entered]) -> type[Entered]:
        ABILITIES.update(dict.fromkeys(names, kind()))
        return kind

    return enter


def hooks_on(state: State, unit: Unit) -> Sequence[TableRule]:
    if not state.setup.has_creatures:
        return ()
    troops = state.troop(unit)
    assert isinstance(troops, ChainmailTroop)
    own = (ABILITIES.get(other.partition(" ")[0]) for other in troops.breed.abilities)
    lasting = (EFFECTS.get(effect.kind) for effect in state.effects if not effect.pending)
    return [*CONDITIONS, *dict.fromkeys(hook for hook in (*own, *lasting) if hook)]


def _reason(state: State, unit: Unit, reasons: Iterable[str | None]) -> str | None:
    return next((state.subject(unit).does(f"{reason}.") for reason in reasons if reason), None)


def why_still(state: State, unit: Unit) -> str | None:
    return _reason(state, unit, (hook.why_still(state, unit) for hook in hooks_on(state, unit)))


def why_no_charge(state: State, unit: Unit) -> str | None:
    return _reason(state, unit, (hook.why_no_charge(state, unit) for hook in hooks_on(state, unit)))


def why_no_shot(state: State, unit: Unit) -> str | None:
    return _reason(state, unit, (hook.why_no_shot(state, unit) for hook in hooks_on(state, unit)))


def why_safe(state: State, unit: Unit) -> str | None:
    return _reason(state, unit, (hook.why_safe(state, unit) for hook in hooks_on(state, unit)))


def speed_of(state: State, unit: Unit) -> float:
    return math.prod((hook.speed(state, unit) for hook in hooks_on(state, unit)), start=1.0)


def range_of(state: State, unit: Unit) -> float:
    return math.prod((hook.range(state, unit) for hook in hooks_on(state, unit)), start=1.0)


def parted(state: State, one: Unit, other: Unit) -> bool:
    pairs = ((one, other), (other, one)) if state.setup.has_creatures else ()
    return any(hook.parted(state, unit, enemy) for unit, enemy in pairs for hook in hooks_on(state, unit))


def shielded(state: State, unit: Unit, enemy: Unit) -> bool:
    return any(hook.shields(state, unit, enemy) for hook in hooks_on(state, unit))


def have_fought(play: Play, names: Iterable[str], struck: Sequence[tuple[Blow, int]]) -> None:
    for_each(play, names, lambda hook, unit: hook.has_fought(play, unit, struck))


def for_each(play: Play, names: Iterable[str], point: Callable[[TableRule, Unit], None]) -> None:
    """Each hook sees the unit as the last one left it, if it is still on the table."""
    for name in list(names) if play.state.setup.has_creatures else ():
        for hook in hooks_on(play.state, play[name]) if name in play.state.units else ():
            if name in play.state.units and not play.state.result:
                point(hook, play[name])
