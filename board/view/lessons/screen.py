"""The lesson screen: a table, a caption, and the sum behind each roll."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Rect

from board.engine.events import Event as BattleEvent
from board.engine.orders import EndPhase
from board.lessons.script import Script
from board.view import theme
from board.view.app import App
from board.view.battle import presenter
from board.view.battle.bars import ToolButton, draw_top_bar
from board.view.battle.log import BattleLog
from board.view.battle.panel import draw_panel
from board.view.battle.recorder import LOOK_MARGIN
from board.view.battle.table_screen import Hover, TableScreen
from board.view.battle.what_if import what_if_tool
from board.view.dialogs.choose_players import ask_who_plays
from board.view.lessons import caption, exhibits
from board.view.lessons.pointers import draw_marks, draw_task
from board.view.lessons.sums import Sums, rolls_among, state_of_rolls
from board.view.lessons.tutor import Tutor
from board.view.pen import Pen
from board.view.report.export_dialog import offer_lesson_export
from board.view.report.marks import draw_blows
from board.view.sound import MUTE_KEY

TOP, SIDE_PANEL = 54, 352
LARGER = 1.15
"""Than a battle's type, on the table and in the panel."""
FORWARD = pygame.K_RIGHT, pygame.K_PAGEDOWN, pygame.K_SPACE, pygame.K_RETURN


class LessonScreen(TableScreen):
    """Steps through a lesson, to be watched or played."""

    def __init__(self, app: App, script: Script, learning: bool, back: Callable[[], object]) -> None:
        self.tutor = Tutor(script, learning)
        super().__init__(app, self.tutor)
        self.script, self.back = script, back
        self.onward = ToolButton("Finish", back, "", True)
        """What follows the last step."""
        self.autoplay, self.sums = False, BattleLog(explaining=True)
        self._rested = 0.0
        """Seconds since the step was played out."""
        self._framed: object = None
        self._arranged: object = None
        self._laid_out: tuple[object, Sums] | None = None

    def go_to(self, step: int) -> None:
        self.tutor.open(step)
        self.gestures.chosen, self.gestures.aimed_power, self.presenter.marks = [], None, []
        self.gestures.cancel_drag()
        self._rested, self._framed, self._arranged = 0.0, None, None
        self.sums = BattleLog(explaining=True)

    @property
    def _last(self) -> bool:
        return self.tutor.step == len(self.script.played_steps) - 1

    def _forward(self) -> ToolButton:
        if self.tutor.task:
            return ToolButton("Show me", self.tutor.demonstrate, "Has the lesson make this move")
        if self._last:
            return self.onward
        return ToolButton("Next", partial(self.go_to, self.tutor.step + 1), "Space, or the right arrow", True)

    def _back(self) -> ToolButton:
        return ToolButton("Back", partial(self.go_to, self.tutor.step - 1) if self.tutor.step else None, "")

    def _set_learning(self, learning: bool) -> None:
        self.tutor.learning, self.autoplay = learning, False
        if self.tutor.played.task:
            self.go_to(self.tutor.step)

    def _toggle_autoplay(self) -> None:
        autoplay, self._rested = not self.autoplay, 0.0
        if self.tutor.learning:
            self._set_learning(False)
        self.autoplay = autoplay

    def _take_over(self) -> None:
        self.autoplay = False
        ask_who_plays(self.app, "Take over", self.script.battle_at(self.tutor.shown))

    def _main_tool(self) -> ToolButton:
        """The battle's own main button, which some tasks ask for."""
        tutor, focus = self.tutor, self.gestures.focus
        order = focus.order if focus else EndPhase()
        wanted = tutor.task and not tutor.playback.playing and (focus or tutor.task.directed.order == order)
        return ToolButton(tutor.phase.way_on(tutor.view), partial(tutor.give, order) if wanted else None, "")

    def intercept(self, event: Event) -> bool:
        click = event.type == pygame.MOUSEBUTTONDOWN and event.button == 1
        if click and self.camera.view.collidepoint(event.pos) and not self.presenter.pointing:
            self.tutor.playback.skip()
            self._arrange()
        return False

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_SPACE and self.tutor.task:
            action = self._main_tool().action
        elif key == MUTE_KEY:
            self.app.speaker.toggle_mute()
        elif key in FORWARD and self.tutor.playback.has_dice_to_show:
            action = self.tutor.playback.skip  # so that a clicker can't pass a caption unseen
        elif key in FORWARD:
            action = self._forward().action
        elif key in (pygame.K_LEFT, pygame.K_PAGEUP):
            action = self._back().action
        elif event.type == pygame.MOUSEWHEEL and not self.camera.view.collidepoint(self.app.pointer):
            action = partial(
                (self.sums if self._rolls() else self.log).scroll,
                round(event.precise_y * 60 * self.app.scale),
            )
        else:
            covered = self.tutor.played.exhibit and not self.tutor.task and event.type != pygame.KEYDOWN
            action = None if covered else partial(super().handle, event)
        if action:
            action()
        task, aimed_power = self.tutor.task, self.gestures.aimed_power
        amiss = task and aimed_power and aimed_power.use.power != getattr(task.directed.order, "power", "")
        if amiss and event.type == pygame.MOUSEBUTTONDOWN:
            self.gestures.aimed_power = None  # so that its button offers the choice again

    def press_key(self, event: Event) -> None:
        if event.key == pygame.K_a:
            self._toggle_autoplay()
        elif event.key == pygame.K_w and (what_if := self._what_if_tool().action):
            what_if()
        elif event.key == pygame.K_ESCAPE and (self.gestures.mouse_press or self.gestures.aimed_power):
            self.gestures.cancel_drag()
            self.gestures.aimed_power = None
        elif event.key == pygame.K_ESCAPE:
            self.back()

    def _arrange(self) -> None:
        """Once the animation has caught up, chooses the unit that the step is about."""
        tutor = self.tutor
        if not tutor.playback.playing and self._arranged != (tutor.step, tutor.task is None):
            self._arranged = tutor.step, tutor.task is None
            chosen = tutor.task.directed.unit if tutor.task else tutor.played.chosen
            others = tutor.task.directed.others if tutor.task else ()
            self.gestures.chosen = [chosen, *others] if chosen else []

    def _reading_time(self) -> float:
        played = self.tutor.played
        watching = exhibits.seconds_for(played.exhibit) if played.exhibit else 0
        return watching + caption.reading_seconds(played.caption)

    def update(self, seconds: float) -> bool:
        tutor, camera, played = self.tutor, self.camera, self.tutor.played
        laid_out, tutor.playback.pace = camera.view.width > 1, self.app.preferences.pace
        self.app.speaker.play(tutor.playback.take_sounds())
        if laid_out and self._framed != camera.view:
            self._framed = camera.view
            self.camera_controls.go(
                self.camera_controls.framing_of(played.look, LOOK_MARGIN)
                if played.look
                else (camera.centre, 1)
            )
        busy = not laid_out or self.camera_controls.glide(seconds) or tutor.update(seconds)
        tutor.playback.unpin()  # the panel has the sum
        self._arrange()
        self.gestures.move(self.app.pointer, hurry=True)
        if not (busy or tutor.task):
            moving = bool(played.exhibit and self._rested < exhibits.seconds_for(played.exhibit))
            self._rested += seconds
            self.autoplay &= not self._last
            if self.autoplay and self._rested >= self._reading_time():
                self.go_to(tutor.step + 1)
            busy = moving or self.autoplay
        return self.tabletop.update(seconds) | self.camera_controls.pan(seconds) | busy

    def _rolls(self) -> list[BattleEvent]:
        """This step's events with dice, or none while the panel is needed for a task or the odds."""
        tutor = self.tutor
        told = () if tutor.task or tutor.played.odds else tutor.playback.log[tutor.log_start :]
        return rolls_among(told)

    def _sums_of_step(self, pen: Pen, size: tuple[int, int]) -> Sums:
        """All of the step's, so that the panel does not change its width as they come."""
        played = self.tutor.played
        key = self.tutor.step, pen.scale, pen.lettering, size
        if self._laid_out is None or self._laid_out[0] != key:
            events = () if played.odds else self.script.events[played.start : played.end]
            self._laid_out = key, Sums(pen, rolls_among(events), size)
        return self._laid_out[1]

    def _what_if_tool(self) -> ToolButton:
        rolls = self._rolls()
        attack = what_if_tool(self.app, rolls)
        return (
            attack if attack.action else what_if_tool(self.app, rolls or self.tutor.playback.log, bool(rolls))
        )

    def draw(self, pen: Pen) -> None:
        tutor, (width, height) = self.tutor, pen.surface.get_size()
        table = pen.enlarged(presenter.TABLE if self.presenter.on else LARGER)
        panel = pen.enlarged(presenter.PANEL if self.presenter.on else LARGER)
        top, side, foot = pen.px(TOP), panel.px(SIDE_PANEL), pen.px(caption.HEIGHT)
        stage = Rect(0, top, width, max(1, height - top - foot))
        sums = self._sums_of_step(panel, (side - panel.px(24), stage.height - panel.px(12)))
        side = side if tutor.task else sums.width + panel.px(24)
        self.camera.look_through(Rect(0, top, max(1, width - side), stage.height), table.scale)
        if tutor.played.exhibit and not (tutor.task or tutor.playback.playing):
            exhibits.draw_exhibit(pen, stage, tutor.played.exhibit, self._rested)
        else:
            hover = self._hover(pen)
            self._draw_table(table, hover)
            self._draw_panel(panel, Rect(width - side, top, side, stage.height), hover, sums)
        tools = [
            self._what_if_tool(),
            ToolButton("Export", partial(offer_lesson_export, self.app, self.script), "As a page, or a GIF"),
            ToolButton(
                "Present", self.presenter.toggle, "Larger type, and a pointer  (F5, P)", self.presenter.on
            ),
            ToolButton("Lessons", self.back, "Back to the list  (Esc)"),
        ]
        shown = tutor.playback.state
        if not tutor.playback.playing:
            shown = state_of_rolls(tutor.moments, self._rolls(), shown)
        draw_top_bar(pen, Rect(0, 0, width, top), shown, self.script.title, tools)
        caption.draw_caption(pen, Rect(0, stage.bottom, width, foot), tutor, self._controls())
        share = min(1.0, self._rested / self._reading_time()) if self.autoplay else 1.0
        caption.draw_progress(pen, Rect(0, stage.bottom, width, pen.px(7)), tutor, share, self.go_to)
        self.presenter.draw(pen)

    def _controls(self) -> list[list[ToolButton]]:
        learning = self.tutor.learning
        return [
            [self._back(), self._forward()],
            [
                ToolButton(
                    "Watch", partial(self._set_learning, False), "The lesson makes every move", not learning
                ),
                ToolButton("Play", partial(self._set_learning, True), "You make the moves", learning),
                ToolButton("Autoplay", self._toggle_autoplay, "Goes on by itself  (A)", self.autoplay),
            ],
            [ToolButton("Take over", self._take_over, "Turns this position into a free game")],
        ]

    def _hover(self, pen: Pen) -> Hover:
        """Between tasks, the only odds on show are the step's own, or those of an enemy pointed at."""
        tutor, hover = self.tutor, self.hover(pen)
        if (
            tutor.task
            or tutor.playback.playing
            or (hover.pointed and self.gestures.unit and not self.gestures.focus)
        ):
            return hover
        odds = tutor.played.odds if self.gestures.chosen == [tutor.played.chosen] else None
        return Hover(hover.pointed, odds, None)

    def _draw_table(self, pen: Pen, hover: Hover) -> None:
        tutor, camera = self.tutor, self.camera
        self.draw_table(pen, hover)
        if not tutor.playback.playing:
            pen.surface.set_clip(camera.view)
            if tutor.task:
                draw_task(pen, camera, tutor.view, tutor.task.directed)
            else:
                draw_blows(pen, camera, tutor.moments)
            if not tutor.task:
                draw_marks(pen, camera, tutor.view, tutor.played)
            pen.surface.set_clip(None)

    def _draw_panel(self, pen: Pen, rect: Rect, hover: Hover, sums: Sums) -> None:
        if rolls := self._rolls():
            pen.surface.fill(theme.PANEL, rect)
            area = rect.inflate(-pen.px(24), -pen.px(12))
            if sums.fits:
                sums.draw(pen, area, len(rolls))
            else:
                self.sums.draw(pen, area, rolls)
            return
        contents = self.panel_contents(self._main_tool(), hover)
        if not (self.tutor.task and self.tutor.task.directed.button):
            contents = contents._replace(actions=(), unit_actions=(), powers=(), line_tools=())
        draw_panel(pen, rect, self.tutor, self.previews, self.log, contents)
