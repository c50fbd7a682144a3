"""The ground and the weather of a battle, each in a word, by which a trial's games are grouped."""

from collections import Counter
from collections.abc import Iterable

from board.engine.events import Event, SetClock, SetMarkers
from board.engine.state import State
from board.table.terrain import Ground

WEATHER = "weather"
"""The key of every game's option, and the kind of its marker."""
BARE = 0.04
"""A table is open unless one kind of ground covers this share of it."""
KINDS = {
    "Hills": {Ground.HILL},
    "Woods": {Ground.WOODS},
    "Rough": {Ground.ROUGH, Ground.GULLY, Ground.FIELD, Ground.HEDGE},
    "Marsh": {Ground.MARSH},
    "Water": {Ground.STREAM, Ground.RIVER, Ground.POND},
    "Buildings": {Ground.BUILDING, Ground.WALL},
}


def ground_of(state: State) -> str:
    """The kind that covers most of the table."""
    terrain = state.setup.terrain
    areas = {name: state.survey.area(frozenset(kinds)).area for name, kinds in KINDS.items()}
    most = max(areas, key=areas.__getitem__)
    return most if areas[most] >= BARE * terrain.width * terrain.height else "Open"


def weather_of(events: Iterable[Event]) -> str:
    """The weather that held for most of the battle."""
    now, lasted = "fair", Counter[str]()
    for event in events:
        for change in event.changes:
            if isinstance(change, SetMarkers):
                now = next((marker.about for marker in change.markers if marker.kind == WEATHER), now)
            elif isinstance(change, SetClock) and change.clock.turn:
                lasted[now] += 1
    return max(lasted, key=lasted.__getitem__, default=now).replace("_", " ").capitalize()
