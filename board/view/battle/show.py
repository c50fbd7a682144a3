"""Playing events out on the table, one after another. The battle itself has already moved on."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect

from board.engine.battle import Battle
from board.engine.events import Clashed, Cue, Event, Fell, Flew, Marched, Swept, changed
from board.engine.secrecy import as_seen
from board.engine.state import State, Unit
from board.table.block import Block
from board.table.geometry import Pose, between, turn_between
from board.table.sides import Side
from board.view import theme
from board.view.battle.dice import dice_picture
from board.view.pen import Pen
from board.view.table import shots, strokes
from board.view.table.camera import Camera

MOTION = 0.4
"""Seconds for a march, a flight of arrows or a clash."""
READING = 1.3
"""Seconds for which dice stay on the table."""
PATIENCE, FASTEST = 4, 5
"""With more rolls than this waiting the show hurries, up to so many times its usual speed."""


class Scene(NamedTuple):
    event: Event
    before: State
    after: State
    chorus: tuple[Event, ...] = ()
    """The earlier events that are shown along with it: the marches of a group."""

    @property
    def marching(self) -> bool:
        return not self.event.rolls and all(isinstance(cue, Marched) for cue in self.cues)

    @property
    def cues(self) -> tuple[Cue, ...]:
        return tuple(cue for event in (*self.chorus, self.event) for cue in event.cues)

    @property
    def motion(self) -> float:
        return MOTION if any(not isinstance(cue, Fell) for cue in self.cues) else 0.0

    @property
    def length(self) -> float:
        if not (self.motion or self.event.rolls) and self.event.cues:
            return READING / 2  # long enough to see the dead taken off
        return self.motion + READING * (bool(self.event.rolls) + 2 * bool(self.event.working))


def _at_once(first: Scene, then: Scene) -> bool:
    """Whether two scenes can be one: different units marching, in the same phase."""
    movers = [cue.unit for cue in (*first.cues, *then.cues) if isinstance(cue, Marched)]
    together = first.marching and then.marching and first.before.clock == then.after.clock
    return together and bool(first.cues) and len(set(movers)) == len(movers)


class Show:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.viewer: Side | None = None
        """The side as which the table is seen. With none, and once the battle is over, nothing is secret."""
        self._still: tuple[State, State] | None = None
        self._scenes: deque[Scene] = deque()
        self._seconds = 0.0
        self.log: list[Event] = []
        self.pinned: Event | None = None
        """The latest sum, which stays on the table to be read until the players go on."""
        self.skip()

    @property
    def cues(self) -> tuple[Cue, ...]:
        return self._scenes[0].event.cues if self._scenes else ()

    def watch_as(self, side: Side | None) -> None:
        self.viewer, self._still = side, None
        self.skip()

    def _known(self, state: State) -> State:
        secretive = self.viewer and not state.result and state.secrets(self.viewer.other)
        return state.view(self.viewer) if secretive else state

    def unpin(self) -> None:
        self.pinned = None

    def _pin(self, event: Event) -> None:
        if event.working:
            self.pinned = event
        elif any(isinstance(cue, Clashed) for cue in event.cues):
            self.unpin()

    @property
    def playing(self) -> bool:
        return bool(self._scenes)

    @property
    def state(self) -> State:
        """The table as it is shown now."""
        if not self._scenes:
            if self._still is None or self._still[0] is not self.battle.state:
                self._still = self.battle.state, self._known(self.battle.state)
            return self._still[1]
        scene = self._scenes[0]
        return scene.before if self._seconds < scene.motion else scene.after

    def add(self, state: State, events: Iterable[Event]) -> None:
        scenes: list[Scene] = []
        known = self._known(state)
        for event in events:
            state = changed(state, event.changes)
            scenes.append(Scene(as_seen(event, self.viewer), known, known := self._known(state)))
            if len(scenes) > 1 and _at_once(*scenes[-2:]):
                last, first = scenes.pop(), scenes.pop()
                scenes.append(last._replace(before=first.before, chorus=(*first.chorus, first.event)))
        self._scenes += scenes
        self.update(0)

    def skip(self) -> None:
        for scene in self._scenes:
            self._pin(scene.event)
        self._scenes.clear()
        self._seconds = 0.0
        viewer = None if self.battle.state.result else self.viewer
        self.log = [event for event in self.battle.events if as_seen(event, viewer).headline]

    def update(self, seconds: float) -> None:
        waiting = sum(bool(scene.event.rolls) for scene in self._scenes)
        self._seconds += seconds * min(FASTEST, max(1, waiting / PATIENCE))
        while self._scenes:
            scene = self._scenes[0]
            told = [event for event in (*scene.chorus, scene.event) if event.headline]
            if self._seconds >= scene.motion and told and not (self.log and self.log[-1] is told[-1]):
                self.log += told
                self._pin(scene.event)
            if self._seconds < scene.length:
                return
            self._scenes.popleft()
            self._seconds = 0.0
        self._seconds = 0.0

    def _under_way(self) -> float | None:
        """The share of the motion that has passed, if anything is moving."""
        return self._seconds / MOTION if self._scenes and self._seconds < self._scenes[0].motion else None

    def units(self) -> list[Unit]:
        units, share = dict(self.state.units), self._under_way()
        if share is not None:
            scene = self._scenes[0]
            for cue in scene.cues:
                if isinstance(cue, Marched) and cue.unit in units:
                    block = scene.after.units.get(cue.unit, units[cue.unit]).block
                    eased = share * share * (3 - 2 * share)
                    units[cue.unit] = units[cue.unit].on(_along(block, cue.track, eased))
        return list(units.values())

    def draw(self, pen: Pen, camera: Camera) -> None:
        if not self._scenes:
            return
        scene, share = self._scenes[0], self._under_way()
        for cue in scene.event.cues:
            if isinstance(cue, Flew) and share is not None:
                _draw_flights(pen, camera, cue, share)
            elif isinstance(cue, Clashed) and share is not None:
                _draw_clash(pen, camera, cue, share)
            elif isinstance(cue, Swept) and share is not None:
                shots.draw_shot_in_flight(pen, camera, cue, share)
            elif isinstance(cue, Swept):
                shots.draw_swept(pen, camera, cue)
            elif isinstance(cue, Fell) and share is None and cue.unit in scene.before.units:
                x, y = camera.pixel(scene.before.units[cue.unit].block.centre)
                rise = pen.px(34) * (self._seconds - scene.motion) / READING
                pen.tag(f"−{cue.figures}", theme.ALARM, style=theme.LARGE, center=(round(x), round(y - rise)))
        if share is None and scene.event.rolls and not scene.event.working:
            _draw_tray(pen, camera, scene)


def _along(block: Block, track: Sequence[Pose], share: float) -> Block:
    """Centres are interpolated, so that a unit that faces about turns where it stands."""
    stops = [block.at(pose) for pose in track]
    turns = [turn_between(one.pose.heading, other.pose.heading) for one, other in pairwise(stops)]
    lengths = [
        math.dist(a.centre, b.centre) + abs(turn) / 45
        for (a, b), turn in zip(pairwise(stops), turns, strict=True)
    ]
    left = share * sum(lengths)
    for (start, end), turn, length in zip(pairwise(stops), turns, lengths, strict=True):
        if left < length:
            offset = end.centre[0] - start.centre[0], end.centre[1] - start.centre[1]
            return start.spun(turn * left / length).moved(offset, left / length)
        left -= length
    return stops[-1] if stops else block


def _draw_flights(pen: Pen, camera: Camera, cue: Flew, share: float) -> None:
    for number, (start, end) in enumerate(cue.flights):
        head = min(1.0, max(0.0, share * 1.25 - number * 0.618 % 0.25))
        tail = max(0.0, head - 0.8 / max(0.8, math.dist(start, end)))
        ends = camera.pixels([between(start, end, tail), between(start, end, head)])
        strokes.line(pen.surface, theme.NIGHT, ends, pen.px(2))
        pygame.draw.aacircle(pen.surface, theme.WHITE, ends[1], pen.px(2))


def _draw_clash(pen: Pen, camera: Camera, cue: Clashed, share: float) -> None:
    size = pen.px(15) * math.sin(math.pi * share)
    for x, y in camera.pixels(cue.points):
        spark = Pose(x, y, share * 60)
        star = [spark.shifted(0, 0, ray * 45).at(0, size * (0.3 if ray % 2 else 1)) for ray in range(8)]
        strokes.solid(pen.surface, (255, 240, 170), star)


def _draw_tray(pen: Pen, camera: Camera, scene: Scene) -> None:
    """At the top or the bottom of the table, whichever is further from the unit that rolled."""
    event, pad = scene.event, pen.px(16)
    most = min(pen.px(640), camera.view.width - 3 * pad)
    dice = dice_picture(pen, event.rolls, 36, most)
    width = min(
        most,
        max(dice.width, pen.width_of(event.headline, theme.LARGE), pen.width_of(event.gist, theme.STRONG)),
    )
    rect = Rect(
        0, 0, width + 2 * pad, dice.height + pen.px(62) + pen.height_of(event.gist, theme.STRONG, width)
    )
    roller = scene.before.units.get(event.rolls[0].roll.roller)
    inside = camera.view.inflate(0, -pen.px(70))
    high = roller is None or camera.pixel(roller.block.centre)[1] > inside.centery
    rect = rect.move_to(midtop=inside.midtop) if high else rect.move_to(midbottom=inside.midbottom)
    pen.box(rect, theme.PANEL, radius=10, rim=theme.SIDES[event.side])
    pen.text(event.headline, theme.LARGE, width=width, midleft=(rect.x + pad, rect.y + pen.px(23)))
    pen.surface.blit(dice, (rect.x + pad, rect.y + pen.px(44)))
    pen.paragraph(
        event.gist, rect.x + pad, rect.y + pen.px(51) + dice.height, width, theme.STRONG, theme.BRASS
    )
