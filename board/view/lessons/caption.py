"""The strip under a lesson's table: the caption or the task, and the buttons that move the lesson on."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from board.view import theme
from board.view.battle.bars import ToolButton, draw_row
from board.view.lessons.tutor import Tutor
from board.view.pen import Pen

HEIGHT, CONTROLS = 190, 328
PAUSE, WORDS_A_SECOND = 2.0, 3.2
"""How long a caption is left to be read, where it goes on by itself."""
SIZES = 29, 27, 25, 23, 21, 19, 16, 13
"""Of type, to try until the words fit."""


def draw_caption(pen: Pen, rect: Rect, tutor: Tutor, rows: Sequence[Sequence[ToolButton]]) -> None:
    pen.surface.fill(theme.PANEL, rect)
    area = rect.inflate(-pen.px(24), -pen.px(36)).move(0, pen.px(6))
    controls = Rect(0, area.y, pen.px(CONTROLS), pen.px(56)).move_to(right=area.right)
    for tools in rows:
        draw_row(pen, controls, tools)
        controls = Rect(controls.x, controls.bottom + pen.px(8), controls.width, pen.px(40))
    x, width = area.x + pen.px(14), controls.x - area.x - pen.px(44)
    count = f"{tutor.step + 1} of {len(tutor.script.played_steps)}"
    place = pen.text(count, colour=theme.MUTED, topright=(x + width, area.y)).left
    title = "Your move" if tutor.task else tutor.played.title or tutor.script.title
    pen.text(title, theme.TITLE, theme.BRASS, place - x - pen.px(20), topleft=(x, area.y - pen.px(3)))
    told = "" if tutor.playback.has_dice_to_show else tutor.played.caption  # it would give the result away
    texts = (
        (tutor.task.ask if tutor.task else told, theme.CREAM),
        (tutor.remark, theme.BRASS),
    )
    top = area.y + pen.px(29)
    draw_fitted(pen, Rect(x, top, width, rect.bottom - pen.px(6) - top), texts)


def draw_fitted(pen: Pen, rect: Rect, texts: Sequence[tuple[str, theme.Colour]]) -> None:
    """Paragraphs, in the largest type at which they fit."""
    y = rect.y
    for style in (theme.TextStyle(theme.REGULAR, size) for size in SIZES):
        if sum(pen.height_of(text, style, rect.width) for text, _ in texts) <= rect.height:
            break
    for text, colour in texts:
        y = pen.paragraph(text, rect.x, y, rect.width, style, colour)


def reading_seconds(text: str) -> float:
    return PAUSE + len(text.split()) / WORDS_A_SECOND


def draw_progress(pen: Pen, rect: Rect, tutor: Tutor, share: float, go_to: Callable[[int], None]) -> None:
    """A cell for each step, which a click goes to. `share` of the present one is filled."""
    played_steps = tutor.script.played_steps
    for step, cell in enumerate(pen.columns(rect, len(played_steps), gap=3)):
        pen.hotspot(
            cell.inflate(0, pen.px(10)), f"Step {step + 1}", partial(go_to, step), played_steps[step].title
        )
        pen.surface.fill(theme.RAISED, cell)
        filled = share if step == tutor.step else float(step < tutor.step)
        pen.surface.fill(theme.BRASS, Rect(cell.topleft, (round(cell.width * filled), cell.height)))
