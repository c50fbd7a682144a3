"""The screen on which a recorded lesson's steps are captioned, merged, cut and recorded again."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Event, Rect

from board.engine.battle import HUMAN, Battle
from board.engine.visibility import view_of
from board.files.guard import GuardedFile, unused_path
from board.files.lessons import LESSONS, Lesson, Step
from board.files.names import tidy_name
from board.files.packs import pack_lesson
from board.files.saves import Game, file_name
from board.files.sheets import visible
from board.lessons.recording import Retake, merged, with_steps
from board.lessons.script import Script
from board.read_file import PACK_SUFFIX
from board.table.errors import BadInput
from board.table.sides import Side
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.battle.bars import ToolButton, draw_row
from board.view.battle.camera_controls import CameraControls
from board.view.battle.recorder import LOOK_MARGIN
from board.view.lessons.caption_dialog import CaptionDialog
from board.view.lessons.pointers import draw_marks
from board.view.lessons.screen import LessonScreen
from board.view.pen import Pen
from board.view.routes import Callback
from board.view.scenery import Scenery
from board.view.table.camera import Camera
from board.view.table.labels import Labels
from board.view.table.unit_pictures import UnitPictures
from board.view.widgets.controls import Scroller
from board.view.widgets.dialog import ChoiceDialog, show_message
from board.view.widgets.text_prompt import TextPrompt

TOP, LIST, FOOT, ROW, PAD = 84, 400, 250, 58, 16
LONGEST_ABOUT = 160


def _lesson_file(title: str) -> GuardedFile:
    return GuardedFile(unused_path(LESSONS.own_folder / f"{file_name(title)}{PACK_SUFFIX}"))


class LessonEditorScreen(Screen):
    """Every change is written to the lesson's file at once, and can be undone."""

    def __init__(self, app: App, route: routes.ToLessonEditor) -> None:
        super().__init__(app)
        self.lesson, self.chosen, self.back = route.lesson, route.step, route.back
        self.file = route.file or _lesson_file(route.lesson.scenario.title)
        self._earlier: list[Lesson] = []
        self._unsaved = ""
        """Why the last change could not be written, if it could not."""
        self._take(route.lesson)
        state = self.script.state_at(len(self.script.events))
        self.camera = Camera(state.setup.terrain.width, state.setup.terrain.height)
        self.camera_controls, self.scroller = CameraControls(self.camera), Scroller()
        self.scenery, self.unit_pictures, self.labels = Scenery(state), UnitPictures(), Labels()

    def _take(self, lesson: Lesson) -> None:
        self.lesson, self.script = lesson, Script(lesson, strict=False)
        self._choose(self.chosen)
        self._save()

    def _save(self) -> None:
        try:
            self.file.write_or_branch(pack_lesson(self.lesson))
            self._unsaved = ""
        except BadInput as error:
            self._unsaved = str(error)

    def _choose(self, step: int) -> None:
        self.chosen = max(0, min(step, len(self.lesson.steps) - 1))
        self._shown = view_of(self.script.state_at(self.script.every_step[self.chosen].end))
        self._follow_in_list = True

    def _change(self, lesson: Lesson) -> None:
        self._earlier.append(self.lesson)
        self._take(lesson)

    def _undo(self) -> None:
        if self._earlier:
            self._take(self._earlier.pop())

    def _replace(self, count: int, steps: Sequence[Step]) -> None:
        try:
            self._change(with_steps(self.lesson, self.chosen, count, steps))
        except BadInput as error:
            show_message(self.app, "That can't be done", str(error))

    def _recaption(self) -> None:
        step = self.lesson.steps[self.chosen]
        self.app.show(CaptionDialog(self.app, step, lambda edited: self._replace(1, [edited])))

    def _merge(self) -> None:
        try:
            both = merged(*self.lesson.steps[self.chosen : self.chosen + 2])
        except BadInput as error:
            show_message(self.app, "Those steps can't be merged", str(error))
            return
        self._replace(2, [both])

    def _toggle_cut(self) -> None:
        step = self.lesson.steps[self.chosen]
        self._replace(1, [replace(step, cut=not step.cut)])

    def _record_again(self) -> None:
        before = self.script.every_step[self.chosen].orders_before
        game = Game(Battle(self.script.opening, self.script.history[:before]), dict.fromkeys(Side, HUMAN))
        self.app.go(routes.ToBattle(game, retake=Retake(self.lesson, self.chosen, before, self.file)))

    def _rename(self, typed: str) -> None:
        if title := tidy_name(typed):
            self._change(self.lesson._replace(scenario=self.lesson.scenario._replace(title=title)))
            self._move_file(_lesson_file(title))

    def _move_file(self, file: GuardedFile) -> None:
        """The file is named after the lesson. The old one goes only once the new one is written."""
        if self.file.path.stem == file_name(self.lesson.scenario.title):
            return
        old, self.file = self.file, file
        self._save()
        if not self._unsaved:
            with suppress(BadInput):
                old.remove()

    def _describe(self, typed: str) -> None:
        about = visible(typed)[:LONGEST_ABOUT]
        self._change(self.lesson._replace(scenario=self.lesson.scenario._replace(about=about)))

    def _watch(self) -> None:
        self.app.show(LessonScreen(self.app, self.script, False, partial(self.app.show, self)))

    def _leave(self, action: Callback) -> None:
        if self._unsaved:
            self._save()
        if self._unsaved:
            choices = {"Stay": None, "Leave without it": action}
            self.app.show(ChoiceDialog(self.app, "The lesson is not saved", self._unsaved, choices))
        else:
            action()

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key in (pygame.K_UP, pygame.K_DOWN):
            self._choose(self.chosen + (1 if key == pygame.K_DOWN else -1))
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._recaption()
        elif key == pygame.K_z and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            self._undo()
        elif key == pygame.K_ESCAPE:
            self._leave(self.app.link(routes.ToLessons()))

    def update(self, seconds: float) -> bool:
        self.scenery.follow(self._shown)
        settling = self.unit_pictures.blurred or self.labels.unsettled
        return self.scenery.backdrop.update(self.camera, seconds) or settling

    def draw(self, pen: Pen) -> None:
        width, height = pen.surface.get_size()
        top, left, foot = pen.px(TOP), pen.px(LIST), pen.px(FOOT)
        pen.surface.fill(theme.NIGHT)
        self._draw_table(pen, Rect(left, top, max(1, width - left), max(1, height - top - foot)))
        self._draw_top(pen, Rect(0, 0, width, top))
        self._draw_list(pen, Rect(0, top, left, height - top).inflate(-pen.px(PAD), -pen.px(PAD)))
        self._draw_step(pen, Rect(left, height - foot, width - left, foot))

    def _draw_table(self, pen: Pen, rect: Rect) -> None:
        camera, state, played = self.camera, self._shown, self.script.every_step[self.chosen]
        camera.look_through(rect, pen.scale)
        centre, zoom = (
            self.camera_controls.framing_of(played.look, LOOK_MARGIN) if played.look else (camera.centre, 1)
        )
        camera.move_toward(centre, zoom, 1.0)
        units = list(state.units.values())
        self.scenery.draw(pen, camera, state)
        self.unit_pictures.draw(pen, camera, state, units)
        self.labels.draw(pen, camera, state, units)
        draw_marks(pen, camera, state, played)
        pen.surface.set_clip(None)

    def _draw_top(self, pen: Pen, rect: Rect) -> None:
        app, scenario, area = self.app, self.lesson.scenario, rect.inflate(-2 * pen.px(PAD), -pen.px(PAD))
        pen.surface.fill(theme.PANEL, rect)
        rename = TextPrompt(app, "The lesson's name", scenario.title, self._rename)
        describe = TextPrompt(app, "A line for the Lessons list", scenario.about, self._describe)
        tools = [
            ToolButton("Rename", partial(app.show, rename), ""),
            ToolButton("Describe", partial(app.show, describe), "A line for the Lessons list"),
            ToolButton("Undo", self._undo if self._earlier else None, "Ctrl+Z"),
            ToolButton("Watch", self._watch, "The lesson, from its beginning"),
            *([ToolButton("To the battle", partial(self._leave, self.back), "")] if self.back else []),
            ToolButton(
                "Done", partial(self._leave, app.link(routes.ToLessons())), "To the Lessons list", True
            ),
        ]
        row = Rect(0, 0, pen.px(130) * len(tools), pen.px(38)).move_to(topright=area.topright)
        draw_row(pen, row, tools)
        pen.text(scenario.title, theme.TITLE, theme.BRASS, row.x - area.x, midleft=(area.x, row.centery))
        note, colour = (
            (self._unsaved, theme.ALARM) if self._unsaved else (f"Saved as {self.file.path}", theme.MUTED)
        )
        pen.text(note, theme.SMALL, colour, area.width, bottomleft=area.bottomleft)

    def _draw_list(self, pen: Pen, rect: Rect) -> None:
        steps, pitch = self.lesson.steps, pen.px(ROW)
        with self.scroller.over(pen, rect, len(steps) * pitch) as inner:
            for index, step in enumerate(steps):
                row = Rect(inner.x, inner.y + index * pitch, inner.width, pitch - pen.px(6))
                if row.colliderect(rect):
                    self._draw_entry(pen, row, index, step)
        if self._follow_in_list:
            self.scroller.reveal(self.chosen * pitch, (self.chosen + 1) * pitch)
            self._follow_in_list = False

    def _draw_entry(self, pen: Pen, row: Rect, index: int, step: Step) -> None:
        pen.hotspot(row, f"Step {index + 1}", partial(self._choose, index))
        pen.box(row, theme.CARD, rim=theme.BRASS if index == self.chosen else None)
        text, faulty = row.inflate(-pen.px(20), -pen.px(8)), index + 1 in self.script.faults
        colour = theme.ALARM if faulty else theme.MUTED if step.cut else theme.CREAM
        pen.text(f"{index + 1}. {step.title}", theme.STRONG, colour, text.width, topleft=text.topleft)
        pen.text(
            "Cut" if step.cut else step.say, theme.SMALL, theme.MUTED, text.width, bottomleft=text.bottomleft
        )

    def _draw_step(self, pen: Pen, rect: Rect) -> None:
        step, area = self.lesson.steps[self.chosen], rect.inflate(-2 * pen.px(PAD), -2 * pen.px(PAD))
        pen.surface.fill(theme.PANEL, rect)
        is_last = self.chosen == len(self.lesson.steps) - 1
        tools = [
            ToolButton("Edit the caption", self._recaption, "Enter", True),
            ToolButton("Merge with the next", None if is_last else self._merge, "Makes one step of the two"),
            ToolButton(
                "Restore" if step.cut else "Cut", self._toggle_cut, "A cut step happens, but is not shown"
            ),
            ToolButton("Record again", self._record_again, "Play from before this step, and press Stop"),
        ]
        row = area.move_to(height=pen.px(38))
        draw_row(pen, row, tools)
        y = row.bottom + pen.px(12)
        with pen.within(area):
            if fault := self.script.faults.get(self.chosen + 1):
                y = pen.paragraph(
                    f"This step no longer goes as written: {fault}", area.x, y, area.width, colour=theme.ALARM
                )
            y = pen.paragraph(self.script.every_step[self.chosen].caption, area.x, y, area.width)
            if step.ask:
                pen.paragraph(
                    f"A learner is asked: {step.ask}", area.x, y + pen.px(6), area.width, colour=theme.MUTED
                )
