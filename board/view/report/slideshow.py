"""Slides to take away: one page to step through, or a GIF that waits for its reader."""

import io
from collections.abc import Callable, Iterator
from functools import partial

from PIL import Image

from board.review.remains import Remains
from board.view.battle.scenes import scenes_of
from board.view.lessons.caption import reading_seconds
from board.view.report.gif import BLOW, MOST_FRAMES, MOTION, SMOOTHEST, encoded_gif
from board.view.report.job import Job
from board.view.report.page import inline, render_page
from board.view.report.slide_painter import SlidePainter
from board.view.report.slides import Slide, Slideshow

GIF_SCALE = 0.75

Frame = tuple[Callable[[], Image.Image], int]
"""What draws a picture, and the milliseconds for which it is shown."""


def _remains_after(slide: Slide) -> Remains:
    return slide.remains + tuple(found for moment in slide.moments for found in moment.remains)


def slides_page(show: Slideshow) -> Job:
    painter, pictures = SlidePainter(show.slides[0].end, 1.0, captioned=False), []
    for done, slide in enumerate(show.slides):
        yield done / len(show.slides)
        file = io.BytesIO()
        painter.still(slide, _remains_after(slide)).save(file, "webp", quality=72)
        pictures.append(inline("image/webp", file.getvalue()))
    return render_page("slides.html", title=show.title, slides=list(zip(show.slides, pictures, strict=True)))


def _held_for(*texts: str) -> int:
    return round(1000 * reading_seconds(" ".join(texts)))


def _frames(painter: SlidePainter, slide: Slide, smooth: bool) -> Iterator[Frame]:
    """A slide of several rolls holds each in turn, and then its caption."""
    scenes, remains = scenes_of(moment[:3] for moment in slide.moments), slide.remains
    several = sum(bool(scene.event.rolls) for scene in scenes) > 1
    for scene in scenes:
        if smooth and scene.motion and not slide.exhibit:
            steps = SMOOTHEST if scene.marching else BLOW
            for step in range(1, steps + 1):
                seconds = scene.motion * step / (steps + 1)
                yield partial(painter.moving, slide, scene, seconds, remains), MOTION // steps
        remains += scene.remains
        if several and scene.event.rolls:
            held = _held_for(scene.event.headline, scene.event.gist)
            yield partial(painter.moving, slide, scene, scene.motion, remains), held
    told = slide.caption or " ".join(event.headline for event in slide.log[1:8])
    yield partial(painter.still, slide, _remains_after(slide)), _held_for(slide.title, told)


def slides_gif(show: Slideshow) -> Job:
    """A long one does without the motion between its results, and leaves no result out."""
    painter = SlidePainter(show.slides[0].end, GIF_SCALE, captioned=True)
    for smooth in True, False:
        frames = [frame for slide in show.slides for frame in _frames(painter, slide, smooth)]
        if len(frames) <= MOST_FRAMES:
            break
    yield 0.0
    samples = [draw() for draw, _ in frames[:: -(len(frames) // 9 + 1)]]
    return (yield from encoded_gif(samples, (draw() for draw, _ in frames), [held for _, held in frames]))
