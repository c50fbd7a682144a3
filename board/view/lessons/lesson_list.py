"""The list of lessons."""

import math
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from board.files.kinds import FileKind
from board.files.lessons import LESSONS, Lesson, bundled_lessons, read_lesson
from board.lessons.script import Script
from board.table.errors import BadInput
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.battle.bars import ToolButton, draw_row
from board.view.lessons.screen import LessonScreen
from board.view.pen import Pen
from board.view.widgets.dialog import show_message
from board.view.widgets.messages import show_messages
from rules import words

COLUMNS, CARD = 3, 178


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


class LessonListScreen(Screen):
    """A card for each bundled lesson."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lessons = list(bundled_lessons().values())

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
        rows = math.ceil(len(self.lessons) / COLUMNS)
        step = min(pen.px(CARD + 16), (area.height - pen.px(76)) // rows)
        for number, lesson in enumerate(self.lessons):
            row, column = divmod(number, COLUMNS)
            strip = Rect(area.x, area.y + pen.px(76) + row * step, area.width, step - pen.px(16))
            self._draw_card(pen, pen.columns(strip, COLUMNS, gap=16)[column], number + 1, lesson)

    def _draw_card(self, pen: Pen, card: Rect, number: int, lesson: Lesson) -> None:
        scenario, area = lesson.scenario, card.inflate(-pen.px(36), -pen.px(26))
        pointed = pen.hotspot(card, scenario.title, partial(_begin, self.app, lesson, True))
        pen.box(card, theme.CARD, radius=10, rim=theme.BRASS if pointed else None)
        pen.text(f"{number}. {scenario.title}", theme.TITLE, width=area.width, topleft=area.topleft)
        about = f"{scenario.referee.title}  ·  {words.count(len(lesson.steps), 'step')}"
        pen.text(about, theme.SMALL, theme.BRASS, topleft=(area.x, area.y + pen.px(31)))
        pen.paragraph(scenario.about, area.x, area.y + pen.px(56), area.width, colour=theme.MUTED)
        tools = [
            ToolButton("Play", partial(_begin, self.app, lesson, True), "", number == 1),
            ToolButton("Watch", partial(_begin, self.app, lesson, False), ""),
        ]
        draw_row(pen, Rect(area.x, area.bottom - pen.px(36), pen.px(260), pen.px(36)), tools)
