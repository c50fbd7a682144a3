"""The battle as an animated GIF."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image
from pygame import Rect

from board.engine.events import Event
from board.review.record import BattleRecord, Moment
from board.review.remains import Remains
from board.table.sides import Side
from board.view import theme
from board.view.battle.dice import dice_picture
from board.view.battle.scenes import Scene, scenes_of
from board.view.pen import Pen
from board.view.report.job import Job
from board.view.report.marks import draw_blows
from board.view.report.stage import PictureStage, ground_covered, height_for

WIDTH, SCALE, STRIP = 760, 0.85, 70
MOST_FRAMES = 1200
SMOOTHEST, BLOW = 6, 3
"""Frames for one march, and for a volley or a clash."""
MOTION, READING, GLANCE, ENDS = 400, 900, 250, 2500
"""Milliseconds."""
CLEAR = 255
"""The place in the palette that stands for a pixel that has not changed."""


class GifFrame(NamedTuple):
    """One frame: a moment in a scene, and how long it is shown."""

    scene: Scene
    seconds: float
    """How far into the scene."""
    milliseconds: int
    remains: Remains = ()


def frames_of(record: BattleRecord) -> list[GifFrame]:
    """Chooses the frames. A long battle gets fewer for each scene, and a very long one skips scenes."""
    start, end = record.turns[0].end, record.end
    moments = [moment[:3] for turn in record.turns if turn.number for moment in turn.moments]
    scenes = [scene for scene in scenes_of(moments) if scene.cues or scene.event.rolls or scene.motion]
    remains: list[Remains] = list(accumulate((scene.remains for scene in scenes), initial=()))
    shown = list(enumerate(scenes))[:: len(scenes) // MOST_FRAMES + 1]
    room = MOST_FRAMES // max(1, len(shown)) - 1
    frames = [GifFrame(Scene(Event(start.setup.title), start, start), 0, ENDS // 2)]
    for number, scene in shown:
        steps = min(room, SMOOTHEST if scene.marching else BLOW)
        shares = [(step + 1) / (steps + 1) for step in range(steps if scene.motion else 0)]
        frames += [
            GifFrame(scene, scene.motion * share, MOTION // steps, remains[number]) for share in shares
        ]
        frames.append(
            GifFrame(scene, scene.motion, READING if scene.event.rolls else GLANCE, remains[number + 1])
        )
    result = end.result
    ending = Event(result.headline, result.winner, outcome=result.reason) if result else Event("Unfinished")
    return [*frames, GifFrame(Scene(ending, end, end), 0, ENDS, remains[-1])]


def _draw_strip(pen: Pen, rect: Rect, frame: GifFrame, full: dict[Side, float]) -> None:
    """The turn, each side's strength, and what is happening, with its dice."""
    scene, state = frame.scene, frame.scene.state_at(frame.seconds)
    pen.surface.fill(theme.PANEL, rect)
    x, upper, lower = rect.x + pen.px(14), rect.y + pen.px(23), rect.y + pen.px(57)
    pen.text(f"Turn {state.clock.turn}" if state.clock.turn else "Set-up", theme.TITLE, midleft=(x, upper))
    for row, side in enumerate(Side):
        bar = Rect(x, lower - pen.px(12 - 14 * row), pen.px(110), pen.px(10))
        pen.box(bar, theme.CARD, radius=3)
        share = min(1.0, state.points(side) / (full[side] or 1))
        pen.box(Rect(bar.topleft, (round(bar.width * share), bar.height)), theme.SIDES[side], radius=3)
    x += pen.px(136)
    width, log_entries = rect.right - x - pen.px(14), scene.log_entries
    pen.surface.fill(
        theme.SIDES[log_entries[-1].side if log_entries else None],
        (x - pen.px(12), rect.y + 8, 4, rect.height - 16),
    )
    headline = log_entries[0].headline if log_entries else ""
    if len(log_entries) > 1:
        headline += f", and {len(log_entries) - 1} more"
    pen.text(headline, theme.LARGE, width=width, midleft=(x, upper))
    if frame.seconds >= scene.motion:
        dice = dice_picture(pen, scene.event.rolls, 24, 10 * width)
        if 0 < dice.width <= width * 0.62:
            x = pen.surface.blit(dice, dice.get_rect(midleft=(x, lower))).right + pen.px(12)
        pen.text(scene.event.gist, theme.STRONG, theme.BRASS, rect.right - x - pen.px(14), midleft=(x, lower))


def _pictures(record: BattleRecord, stage: PictureStage, frames: Sequence[GifFrame]) -> Iterator[Image.Image]:
    pen, full = stage.pen, {side: max(record.strength(side)) for side in Side}
    for frame in frames:
        scene = frame.scene
        state, units = scene.state_at(frame.seconds), scene.units_at(frame.seconds)
        stage.draw_ground(state, frame.remains)
        stage.draw_troops(state, units)
        if frame.seconds >= scene.motion:
            draw_blows(pen, stage.camera, [Moment(scene.event, scene.before, scene.after, {})])
        stage.draw_names(state, units)
        scene.draw_cues(pen, stage.camera, frame.seconds)
        pen.surface.set_clip(None)
        _draw_strip(pen, Rect(0, stage.camera.view.bottom, WIDTH, STRIP), frame, full)
        yield stage.photograph()


def _palette(samples: Sequence[Image.Image]) -> Image.Image:
    """An octree keeps rare colours, such as the dice's, which a median cut would give to the grass."""
    sheet = Image.fromarray(np.concatenate([np.asarray(sample) for sample in samples]))
    rare = sheet.quantize(CLEAR - 96, Image.Quantize.FASTOCTREE).getpalette() or []
    common = sheet.quantize(96, Image.Quantize.MEDIANCUT).getpalette() or []
    colours = (rare[: 3 * (CLEAR - 96)] + common + [0] * 3 * CLEAR)[: 3 * CLEAR]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours + colours[:3])
    return palette


def animated_gif(record: BattleRecord) -> Job:
    """The whole battle, briskly."""
    frames = frames_of(record)
    ground = ground_covered((frame.scene.after for frame in frames), record.end)
    stage = PictureStage(record.end, (WIDTH, height_for(ground, WIDTH)), SCALE, below=STRIP)
    stage.frame(ground)
    yield 0.0
    samples = list(_pictures(record, stage, frames[:: len(frames) // 7 + 1]))
    milliseconds = [frame.milliseconds for frame in frames]
    return (yield from encoded_gif(samples, _pictures(record, stage, frames), milliseconds))


def encoded_gif(
    samples: Sequence[Image.Image], pictures: Iterable[Image.Image], milliseconds: Sequence[int]
) -> Job:
    """`samples` give the palette. Each frame holds only the pixels that differ from the last."""
    palette, parts, last = _palette(samples), [], None
    for done, (held, picture) in enumerate(zip(milliseconds, pictures, strict=True)):
        yield done / len(milliseconds)
        indexed = picture.quantize(palette=palette, dither=Image.Dither.NONE)
        now = np.asarray(indexed) % CLEAR  # the last colour repeats the first
        if last is None:
            parts += GifImagePlugin.getheader(indexed, info={"loop": 0, "optimize": False})[0]
        differs = np.ones(now.shape, bool) if last is None else now != last
        box = Image.fromarray(differs).getbbox() or (0, 0, 1, 1)
        patch = Image.fromarray(np.where(differs, now, CLEAR).astype(np.uint8)).crop(box)
        parts += GifImagePlugin.getdata(patch, box[:2], duration=held, transparency=CLEAR, disposal=1)
        last = now
    return b"".join([*parts, b";"])
