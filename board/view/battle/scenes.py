"""Events as scenes: how long each lasts, and what the table looks like part of the way through one."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.events import Assaulted, Clashed, Cue, Event, Fell, Flew, Marched, Plotted, Swept
from board.engine.state import State, Unit
from board.review.remains import Remains, newly_dead, remains_of
from board.table.block import Block
from board.table.geometry import Pose, turn_between
from board.view import theme
from board.view.battle import simultaneous
from board.view.effects.blasts import draw_blast
from board.view.effects.fallen import draw_toppling
from board.view.effects.missiles import draw_volley, missile_of
from board.view.effects.particles import Airbrush
from board.view.effects.siege import DEEDS, Harmed, draw_collapse, draw_hit, harm_between
from board.view.pen import Pen
from board.view.table import orders, shots, strokes
from board.view.table.camera import Camera
from board.view.table.elevation import elevation_of
from board.view.table.standing import HOVER
from rules.chainmail.written_orders import WRITTEN

MOTION = 0.4
"""Seconds for a march or a clash."""
FLIGHT = 0.7
"""Seconds for a shot to land, and as many again for its smoke to clear."""
FALLING = 0.3
"""Seconds for the dead to fall."""
READING = 1.3
"""Seconds for which dice stay on the table."""


class Scene(NamedTuple):
    """One event to animate, with the table before and after it."""

    event: Event
    before: State
    after: State
    merged: tuple[Event, ...] = ()
    """The earlier events that are shown along with it: the marches of a group."""
    paths: tuple[Plotted, ...] = ()
    """The written orders that are being carried out."""

    @property
    def marching(self) -> bool:
        return not (self.event.rolls or any(self.harmed)) and all(
            isinstance(cue, Marched) for cue in self.cues
        )

    @property
    def cues(self) -> tuple[Cue, ...]:
        return tuple(cue for event in (*self.merged, self.event) for cue in event.cues)

    @property
    def motion(self) -> float:
        """The seconds for which something moves."""
        if span := simultaneous.span_of(self.cues):
            return (span[1] - span[0]) * simultaneous.WHOLE_MOVE
        if any(isinstance(cue, Plotted) for cue in self.cues):
            return simultaneous.PATHS
        if any(isinstance(cue, Flew | Swept | Assaulted) for cue in self.event.cues) or self.harmed.felled:
            return FLIGHT
        return MOTION if any(not isinstance(cue, Fell) for cue in self.cues) or self.harmed.battered else 0.0

    @property
    def ends_at_half_move(self) -> bool:
        span = simultaneous.span_of(self.cues)
        return span is not None and span[1] == WRITTEN.pause_at

    @property
    def harmed(self) -> Harmed:
        return harm_between(self.before, self.after)

    @property
    def length(self) -> float:
        """The seconds for which it is shown in all."""
        if self.ends_at_half_move:
            return self.motion + simultaneous.HALT
        if not (self.motion or self.event.rolls) and self.event.cues:
            return READING / 2  # long enough to see the dead taken off
        reading = READING if self.event.rolls else 0.0
        if self.event.working:
            reading += 2 * READING
        return self.motion + max(reading, FLIGHT if self.motion == FLIGHT or self.harmed.battered else 0)

    @property
    def remains(self) -> Remains:
        """What it leaves on the table, from the end of its motion."""
        return remains_of(self.event, self.before, self.after)

    @property
    def log_entries(self) -> list[Event]:
        """The events that it adds to the log."""
        return [event for event in (*self.merged, self.event) if event.headline]

    def state_at(self, seconds: float) -> State:
        return self.before if seconds < self.motion else self.after

    def units_at(self, seconds: float) -> list[Unit]:
        units, share = dict(self.state_at(seconds).units), seconds / (self.motion or MOTION)
        start, end = simultaneous.span_of(self.cues) or (0.0, 1.0)
        for cue in self.cues if seconds < self.motion else ():
            if isinstance(cue, Marched) and (unit := units.get(cue.unit)):
                block = self.after.units.get(cue.unit, unit).block
                if cue.times:
                    block = simultaneous.block_at(unit.block, block, cue, start + (end - start) * share)
                else:
                    block = _along(block, cue.track, share * share * (3 - 2 * share))
                units[cue.unit] = unit.on(block)
        return list(units.values())

    def draw_cues(self, pen: Pen, camera: Camera, seconds: float) -> None:
        moving, share, brush = seconds < self.motion, seconds / (self.motion or MOTION), Airbrush(pen, camera)
        if self.paths:
            orders.draw_opened(pen, camera, self.units_at(seconds), self.paths)
        if self.ends_at_half_move and not moving:
            orders.announce_half_move(pen, camera)
        if 0 < (fallen := (seconds - self.motion) / FALLING) < 1:
            draw_toppling(pen, camera, newly_dead(self.event, self.before, self.after), fallen)
        lifted, (battered, felled) = camera.elevation.lifted, self.harmed
        for structure in battered:
            draw_hit(brush, structure, (seconds - self.motion) / FLIGHT)
        for structure in felled:
            draw_collapse(brush, structure, share)
        for cue in self.event.cues:
            if isinstance(cue, Flew):
                flights = tuple((lifted(start), lifted(end)) for start, end in cue.flights)
                draw_volley(brush, replace(cue, flights=flights), missile_of(self.before, cue), share)
            elif isinstance(cue, Assaulted):
                DEEDS[cue.deed](brush, cue.pose, share)
            elif isinstance(cue, Clashed) and moving:
                _draw_clash(pen, camera, cue, share)
            elif isinstance(cue, Swept):
                if not moving:
                    shots.outline_swept(pen, camera, cue)
                draw_blast(brush, _from_the_air(self.before, cue), share)
            elif isinstance(cue, Fell) and not moving and cue.unit in self.before.units:
                x, y = camera.pixel(lifted(self.before.units[cue.unit].block.centre))
                rise = pen.px(34) * (seconds - self.motion) / READING
                pen.tag(f"−{cue.figures}", theme.ALARM, style=theme.LARGE, center=(round(x), round(y - rise)))


def scenes_of(moments: Iterable[tuple[Event, State, State]]) -> list[Scene]:
    """Makes scenes from events, each given with the table before and after it."""
    scenes: list[Scene] = []
    paths: tuple[Plotted, ...] = ()
    for event, before, after in moments:
        opened = tuple(cue for cue in event.cues if isinstance(cue, Plotted))
        paths = paths + opened if before.clock == after.clock else ()
        under_way = opened or simultaneous.span_of(event.cues)
        scenes.append(Scene(event, before, after, paths=paths if under_way else ()))
        if len(scenes) > 1 and _at_once(*scenes[-2:]):
            last, first = scenes.pop(), scenes.pop()
            merged = *first.merged, first.event
            scenes.append(last._replace(before=first.before, merged=merged, paths=last.paths or first.paths))
    return scenes


def _at_once(first: Scene, then: Scene) -> bool:
    """Whether two scenes can be one: different units marching in one phase, or both sides' orders."""
    if first.cues and all(isinstance(cue, Plotted) for cue in (*first.cues, *then.cues)):
        return bool(then.cues) or not (then.event.rolls or then.event.changes)
    if simultaneous.span_of(first.cues) != simultaneous.span_of(then.cues) and then.cues:
        return False
    movers = [cue.unit for cue in (*first.cues, *then.cues) if isinstance(cue, Marched)]
    together = first.marching and then.marching and first.before.clock == then.after.clock
    return together and bool(first.cues) and len(set(movers)) == len(movers)


def _along(block: Block, track: Sequence[Pose], share: float) -> Block:
    """The block at a share of its track. Centres are interpolated, so an about-face turns in place."""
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


def _from_the_air(state: State, swept: Swept) -> Swept:
    """The blast of a flier, or of one on a wall, starts where he is drawn."""
    source = state.units.get(state.base_index.nearest(swept.start, 0.1) or "")
    x, y = elevation_of(state).lifted(swept.start)
    return replace(swept, start=(x, y - HOVER if source and source.aloft else y))


def _draw_clash(pen: Pen, camera: Camera, cue: Clashed, share: float) -> None:
    size = pen.px(15) * math.sin(math.pi * share)
    for x, y in camera.pixels(map(camera.elevation.lifted, cue.points)):
        spark = Pose(x, y, share * 60)
        star = [spark.shifted(0, 0, ray * 45).at(0, size * (0.3 if ray % 2 else 1)) for ray in range(8)]
        strokes.solid(pen.surface, (255, 240, 170), star)
