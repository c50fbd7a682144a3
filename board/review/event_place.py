"""Where on the table a past event happened, as far as one viewer knew."""

from typing import NamedTuple

from msgspec.structs import replace

from board.engine.battle import Battle
from board.engine.events import Clashed, Event, Fell, Flew, Marched, Plotted, Put, Remove, Swept, changed
from board.engine.state import State, Unit
from board.review.record import Viewer
from board.table.geometry import Outline, Point


class EventPlace(NamedTuple):
    state: State
    """The table as it was then, with any whom the event took off it."""
    units: list[Unit]
    """Those that took part, where the event left them, or where they were last seen."""
    paths: list[tuple[Point, ...]]
    """Of marches and missiles."""
    areas: list[Outline]
    clashes: list[Point]

    @property
    def points(self) -> list[Point]:
        outlines = (*(unit.block.corners for unit in self.units), *self.paths, *self.areas, self.clashes)
        return [point for outline in outlines for point in outline]


def place_of(event: Event, battle: Battle, viewer: Viewer) -> EventPlace | None:
    """None for an event that is not in the battle's history, or that happened nowhere in particular."""
    for state, entry in battle.steps:
        if any(other is event for other in entry.events):
            for other in entry.events:
                before, state = state, changed(state, other.changes)
                if other is event:
                    place = _place(event, viewer.table(before), viewer.table(state))
                    return place if place.points else None
    return None


def _place(event: Event, before: State, after: State) -> EventPlace:
    seen = before.units | after.units
    names = [rolled.roll.roller for rolled in event.rolls]
    names += [change.unit.id for change in event.changes if isinstance(change, Put)]
    names += [change.unit for change in event.changes if isinstance(change, Remove)]
    place = EventPlace(replace(after, units=seen), [], [], [], [])
    for cue in event.cues:
        match cue:
            case Marched() | Plotted() if cue.unit in seen:
                place.paths.append(tuple(pose.point for pose in cue.track))
            case Fell():
                names.append(cue.unit)
            case Flew():
                place.paths.extend(cue.flights)
            case Clashed():
                place.clashes.extend(cue.points)
            case Swept():
                place.areas.extend(cue.deadly)
    return place._replace(units=[seen[name] for name in dict.fromkeys(names) if name in seen])
