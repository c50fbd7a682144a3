"""Finding room on the table for a card, clear of the units that it is about."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from board.engine.events import Clashed, Fell, Flew, Put, Swept
from board.table.geometry import Point
from board.view.battle.scenes import Scene
from board.view.table.camera import Camera

MARGIN = 0.6
"""Inches left clear round a unit, for its figures' heads and its label."""
STEPS = 8
"""Places tried along each side of the table."""


def subjects_of(scene: Scene, camera: Camera) -> list[Rect]:
    """Where the units stand that roll, are struck at or are changed in a scene."""
    names = {rolled.roll.roller for rolled in scene.event.rolls}
    names |= {change.unit.id for change in scene.event.changes if isinstance(change, Put)}
    points: list[Point] = []
    for cue in scene.cues:
        if isinstance(cue, Fell):
            names.add(cue.unit)
        elif isinstance(cue, Flew):
            points += [end for _, end in cue.flights]
        elif isinstance(cue, Clashed):
            points += cue.points
        elif isinstance(cue, Swept):
            points += cue.struck
    for x, y in points:
        names.update(scene.before.base_index.within((x - 0.1, y - 0.1, x + 0.1, y + 0.1)))
    tables = scene.before.units, scene.after.units
    return [
        camera.rect(camera.elevation.shown(units[name].block).bounds(MARGIN))
        for units in tables
        for name in names & set(units)
    ]


def clear_place(
    size: tuple[int, int], room: Rect, kept: Sequence[Rect], others: Sequence[Rect]
) -> Rect | None:
    """A place along the room's edge that covers none of `kept`, and the fewest of `others`."""
    free = [spot for spot in _spots(size, room) if room.contains(spot) and spot.collidelist(kept) < 0]
    return min(free, key=lambda spot: len(spot.collidelistall(others)), default=None)


def _spots(size: tuple[int, int], room: Rect) -> Iterator[Rect]:
    """A wide card tries the middle of the top and bottom first, and a tall one the corners."""
    across, down = room.width - size[0], room.height - size[1]
    outward = sorted((step / STEPS for step in range(STEPS + 1)), key=lambda share: abs(share - 0.5))
    level = [(share, edge) for share in outward for edge in (0.0, 1.0)]
    upright = [(edge, share) for share in reversed(outward) for edge in (1.0, 0.0)]
    for x, y in level + upright if size[0] > 2 * size[1] else upright + level:
        yield Rect((room.x + round(x * across), room.y + round(y * down)), size)
