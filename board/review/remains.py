"""What a battle leaves lying on the table: the dead, and scorched ground.

They are no part of the state. They follow from the events, so undo, loads, replays and reports agree.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from board.engine.battle import HistoryEntry
from board.engine.events import Clashed, Event, Fell, Flew, Swept, changed
from board.engine.games import referee_of
from board.engine.state import State, Unit
from board.engine.visibility import can_see
from board.table.block import Base
from board.table.geometry import Outline
from board.table.sides import Side
from rules.profiles import Profile


class Casualty(NamedTuple):
    """One dead figure, and the base on which it stood."""

    troop: Profile
    side: Side
    base: Base


class Scorch(NamedTuple):
    outline: Outline


Remains = tuple[Casualty | Scorch, ...]


def _places(state: State, unit: Unit, count: int, left: Unit | None) -> list[Base]:
    """Where so many of a unit's figures died: where they were hit, or else on the ground that it gave up."""
    stands = unit.block.stands
    if dying := referee_of(state).dying(unit):
        return [stands[figure] for figure in dying[:count]]
    if left is None:
        return list(stands[:count])
    held = [stand.centre for stand in left.block.stands]
    return sorted(stands, key=lambda stand: -min(math.dist(stand.centre, at) for at in held))[:count]


def was_slain(fell: Fell, event: Event, before: State, after: State) -> bool:
    """Whether fallen figures were killed. The first release's saves don't say, so the event is read too."""
    if fell.captured:
        return False
    if fell.slain or fell.unit in after.units:
        return True
    carriers = (unit for unit in before.units.values() if unit.leader and unit.leader.id == fell.unit)
    unit = before.units.get(fell.unit) or next(carriers, None)
    if unit is None:  # a leader, lost in the press when his unit had already gone
        return True
    struck_by_enemy = event.side is unit.side.other
    struck = struck_by_enemy or any(isinstance(cue, Clashed | Flew | Swept) for cue in event.cues)
    return struck or len(referee_of(before).dying(unit)) == unit.figures


def remains_of(event: Event, before: State, after: State, kept_by: Collection[Side] = ()) -> Remains:
    """What one event leaves, for a viewer from whom some sides' secrets are kept."""
    found: list[Casualty | Scorch] = []
    for cue in event.cues if can_see(event, kept_by) else []:
        if isinstance(cue, Fell) and (unit := before.units.get(cue.unit)):
            left = after.units.get(unit.id)
            if was_slain(cue, event, before, after) and not (unit.hidden and unit.side in kept_by):
                places = _places(before, unit, cue.figures, left)
                found += [Casualty(before.troop(unit), unit.side, base) for base in places]
        elif isinstance(cue, Swept) and cue.tint == "fire" and cue.delivery in ("fire_ball", "breath"):
            found += map(Scorch, cue.deadly)
    return tuple(found)


def newly_dead(event: Event, before: State, after: State) -> Iterator[Casualty]:
    """The figures that go down in an event. Where losses come off later, that is as they are hit."""
    dying = referee_of(before).dying
    for unit in after.units.values():
        if (was := before.units.get(unit.id)) and unit.hits > was.hits:
            for figure in sorted({*dying(unit)} - {*dying(was)}):
                yield Casualty(after.troop(unit), unit.side, unit.block.stands[figure])
    down = {unit.block.stands[figure] for unit in before.units.values() for figure in dying(unit)}
    for found in remains_of(event, before, after):
        if isinstance(found, Casualty) and found.base not in down:
            yield found


class RemainsFinder:
    """Finds all that a history has left. It remembers each order's share, so that asking again is quick."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, tuple[Side, ...]], tuple[HistoryEntry, Remains]] = {}

    def after(self, steps: Iterable[tuple[State, HistoryEntry]], kept_by: tuple[Side, ...]) -> Remains:
        """`steps` are a history's entries, each with the state before it."""
        found: list[Casualty | Scorch] = []
        for state, entry in steps:
            key = id(entry), kept_by  # the entry is kept too, so that its id is never reused
            if key not in self._known:
                self._known[key] = entry, self._left_by(state, entry, kept_by)
            found += self._known[key][1]
        return tuple(found)

    def _left_by(self, state: State, entry: HistoryEntry, kept_by: Collection[Side]) -> Remains:
        found: Remains = ()
        if any(isinstance(cue, Fell | Swept) for event in entry.events for cue in event.cues):
            for event in entry.events:
                before, state = state, changed(state, event.changes)
                found += remains_of(event, before, state, kept_by)
        return found
