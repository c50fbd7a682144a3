"""The list of lessons."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from board.files.guard import GuardedFile
from board.files.kinds import FileKind
from board.files.lessons import LESSONS, Lesson, bundled_lessons, read_lesson
from board.lessons.script import Script
from board.read_file import PACK_SUFFIX
from board.table.errors import BadInput
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.battle.bars import ToolButton, draw_row
from board.view.lessons.screen import LessonScreen
from board.view.pen import Pen
from board.view.widgets.controls import Scroller
from board.view.widgets.dialog import show_message
from board.view.widgets.messages import show_messages
from rules import words

COLUMNS, CARD = 3, 168


def show_lesson(app: App, script: Script, playing: bool) -> None:
    """Opens a lesson. A bundled one ends with a button that leads to the next."""
    lessons = list(bundled_lessons().values())
    sources = [lesson.scenario.source for lesson in lessons]
    source = script.lesson.scenario.source
    following = lessons[sources.index(source) + 1] if source in sources[:-1] else None
    screen = LessonScreen(app, script, playing, app.link(routes.ToLessons()))
    if following:
        go_on = partial(_begin, app, following)
        screen.onward = ToolButton(
            "Next lesson", lambda: go_on(screen.tutor.learning), following.scenario.title, True
        )
    app.show(screen)
    show_messages(app, "Parts of this lesson do not go as written", script.warnings)


def _begin(app: App, lesson: Lesson | Path, playing: bool) -> None:
    try:
        show_lesson(
            app, Script(read_lesson(lesson) if isinstance(lesson, Path) else lesson, strict=False), playing
        )
    except BadInput as error:
        show_message(app, "That lesson can't be given", str(error))


class OwnLesson(NamedTuple):
    file: GuardedFile
    lesson: Lesson | BadInput


def _own_lessons() -> Iterator[OwnLesson]:
    for path in LESSONS.own():
        file = GuardedFile.as_it_is(path)
        try:
            yield OwnLesson(file, read_lesson(path))
        except BadInput as error:
            yield OwnLesson(file, error)


class LessonListScreen(Screen):
    """A card for each of the player's own lessons, and then for each bundled one."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lessons, self.own = list(bundled_lessons().values()), list(_own_lessons())
        self.scroller = Scroller()

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def take_file(self, path: Path, kind: FileKind | None) -> bool:
        if kind is FileKind.LESSON:
            _begin(self.app, path, playing=False)
        return kind is FileKind.LESSON

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.go(routes.ToMenu())

    def _browse(self) -> None:
        from board.view.widgets.file_picker import FilePicker

        self.app.show(
            FilePicker(self.app, "Open a lesson", LESSONS.suffixes, partial(_begin, self.app, playing=False))
        )

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(theme.NIGHT)
        area = Rect(0, 0, pen.px(1510), pen.px(850)).move_to(center=pen.surface.get_rect().center)
        heading = pen.text("Lessons", theme.BANNER, theme.BRASS, topleft=area.topleft)
        hint = "Play one to make the moves yourself, or watch it with a caption at each step."
        pen.text(hint, theme.BODY, theme.MUTED, midleft=(heading.right + pen.px(28), heading.centery))
        buttons = Rect(0, 0, pen.px(330), pen.px(40)).move_to(midright=(area.right, heading.centery))
        tools = [
            ToolButton("Open a file…", self._browse, ""),
            ToolButton("Main menu", self.app.link(routes.ToMenu()), ""),
        ]
        draw_row(pen, buttons, tools)
        cards = [partial(self._draw_own_card, own=own) for own in self.own]
        cards += [
            partial(
                self._draw_card,
                lesson=lesson,
                heading=f"{number}. {lesson.scenario.title}",
                first=number == 1,
            )
            for number, lesson in enumerate(self.lessons, start=1)
        ]
        step, listed = pen.px(CARD + 12), area.move(0, pen.px(76)).clip(area)
        with self.scroller.over(pen, listed, math.ceil(len(cards) / COLUMNS) * step) as inner:
            for number, draw_card in enumerate(cards):
                row, column = divmod(number, COLUMNS)
                strip = Rect(inner.x, inner.y + row * step, inner.width, pen.px(CARD))
                if strip.colliderect(listed):
                    draw_card(pen, pen.columns(strip, COLUMNS, gap=12)[column])

    def _draw_own_card(self, pen: Pen, card: Rect, own: OwnLesson) -> None:
        file, lesson = own
        if isinstance(lesson, BadInput):
            area = card.inflate(-pen.px(36), -pen.px(26))
            explain = partial(show_messages, self.app, "That lesson can't be given", lesson.lines)
            pen.hotspot(card, file.path.name, explain)
            pen.box(card, theme.CARD, radius=10)
            pen.text(file.path.name, theme.TITLE, width=area.width, topleft=area.topleft)
            pen.paragraph(
                "It can't be read. Click to see why.",
                area.x,
                area.y + pen.px(50),
                area.width,
                colour=theme.ALARM,
            )
            return
        recorded = lesson.start and file.path.suffix.lower() == PACK_SUFFIX
        edit = (
            [ToolButton("Edit", self.app.link(routes.ToLessonEditor(lesson, file)), "")] if recorded else []
        )
        self._draw_card(pen, card, lesson, f"Yours: {lesson.scenario.title}", more=edit)

    def _draw_card(
        self,
        pen: Pen,
        card: Rect,
        lesson: Lesson,
        heading: str,
        first: bool = False,
        more: Sequence[ToolButton] = (),
    ) -> None:
        scenario, area = lesson.scenario, card.inflate(-pen.px(36), -pen.px(26))
        pointed = pen.hotspot(card, scenario.title, partial(_begin, self.app, lesson, True))
        pen.box(card, theme.CARD, radius=10, rim=theme.BRASS if pointed else None)
        pen.text(heading, theme.TITLE, width=area.width, topleft=area.topleft)
        about = (
            f"{scenario.referee.title}  ·  {words.count(sum(not step.cut for step in lesson.steps), 'step')}"
        )
        pen.text(about, theme.SMALL, theme.BRASS, topleft=(area.x, area.y + pen.px(31)))
        pen.paragraph(scenario.about, area.x, area.y + pen.px(52), area.width, colour=theme.MUTED)
        tools = [
            ToolButton("Play", partial(_begin, self.app, lesson, True), "", first),
            ToolButton("Watch", partial(_begin, self.app, lesson, False), ""),
            *more,
        ]
        draw_row(pen, Rect(area.x, area.bottom - pen.px(32), pen.px(130) * len(tools), pen.px(32)), tools)
