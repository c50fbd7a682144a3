"""The replay screen."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Event, Rect

from board.bot import BOTS, DEFAULT_BOT
from board.engine.events import Event as BattleEvent
from board.engine.games import referee_of
from board.engine.state import Unit
from board.files.saves import Game
from board.lessons.recording import recorded_lesson
from board.review.record import BattleRecord, Viewer
from board.table.errors import BadInput
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.battle import presenter
from board.view.battle.bars import ToolButton, draw_row, draw_top_bar
from board.view.battle.camera_controls import CameraControls
from board.view.battle.log import BattleLog
from board.view.battle.log_marker import LogMarker
from board.view.battle.panel import draw_strength
from board.view.battle.presenter import Presenter
from board.view.battle.remark_card import LINES, draw_remark_card
from board.view.battle.unit_card import draw_empty_card, draw_unit_card
from board.view.battle.what_if import what_if_tool
from board.view.dialogs.choose_players import ask_who_plays
from board.view.dialogs.lesson_secrets import after_warning_of_secrets
from board.view.pen import ButtonStyle, Pen
from board.view.replay.playhead import Playhead
from board.view.replay.timeline import Timeline
from board.view.report.export_dialog import GIF, REPORT, export
from board.view.report.turns_dialog import TurnsDialog
from board.view.scenery import Scenery
from board.view.sound import MUTE_KEY
from board.view.table.camera import Camera
from board.view.table.labels import Labels
from board.view.table.picking import shown_bases
from board.view.table.unit_pictures import UnitPictures
from board.view.widgets.dialog import ChoiceDialog, show_message
from rules import words

TOP, SIDE_PANEL, FOOT = 54, 352, 136
SPEEDS = 1, 2, 4
VIEWERS = {Viewer.ONLOOKER: "Onlooker", Viewer.RED: "Red", Viewer.BLUE: "Blue", Viewer.REFEREE: "Referee"}


class ReplayScreen(Screen):
    """Plays a recorded battle back, as either side, an onlooker or the referee."""

    def __init__(self, app: App, game: Game, viewer: Viewer | None, running: bool = False) -> None:
        super().__init__(app)
        self.game, self._back = game, list(app.screens)
        terrain = game.battle.opening.setup.terrain
        self.camera, self.log = Camera(terrain.width, terrain.height), BattleLog(on_open=self._mark_entry)
        self.log_marker = LogMarker(self.camera)
        self.scenery, self.unit_pictures, self.labels = Scenery(game.battle.opening), UnitPictures(), Labels()
        self.camera_controls, self.presenter = (
            CameraControls(self.camera),
            Presenter(app.preferences, self.camera),
        )
        self.running, self.speed, self._scrubbing = running, SPEEDS[0], False
        self.shows_reasons = self._has_reasons = any(entry.why for entry in game.battle.history)
        self._lesson_from: int | None = None
        """The place in the history at which a lesson is to begin."""
        self._marked_at: int | None = None
        self._watch_as(viewer, 1)

    def _watch_as(self, viewer: Viewer | None, orders: int) -> None:
        self.record, self.log.opened = BattleRecord(self.game.battle, viewer), None
        self.playhead = Playhead(self.record, orders)
        self.timeline = Timeline(self.playhead)

    def _mark_entry(self, event: BattleEvent) -> None:
        self.running = False
        self.log_marker.mark(event, self.game.battle, self.record.viewer)
        self._marked_at = self.playhead.stop

    def _choose_viewer(self, viewer: Viewer) -> None:
        watch = partial(self._watch_as, viewer, self.playhead.orders)
        if viewer in (Viewer.ONLOOKER, self.record.viewer) or self.record.end.result:
            watch()
        else:
            whose = "both sides are" if viewer is Viewer.REFEREE else f"{VIEWERS[viewer]} is"
            self._ask_to_show_secrets(whose, watch)

    def _ask_to_show_secrets(self, whose: str, show: Callable[[], None]) -> None:
        text = f"This battle is not over, and you would see what {whose} hiding."
        self.app.show(ChoiceDialog(self.app, "Show secrets?", text, {"Keep them": None, "Show them": show}))

    def _leave(self) -> None:
        for screen in self._back:
            self.app.show(screen)
        if not self._back:
            self.app.go(routes.ToMenu())

    def _play_on(self) -> None:
        self.running = False
        bot = next((name for name in self.game.players.values() if name in BOTS), DEFAULT_BOT)
        play = partial(
            ask_who_plays, self.app, "Play on from here", self.record.branch(self.playhead.orders), bot
        )
        if self.record.has_secrets and not self.record.end.result:
            self._ask_to_show_secrets("both sides are", play)
        else:
            play()

    def _lesson_tool(self) -> ToolButton:
        """It is pressed at each end of the stretch, in either order."""
        if self._lesson_from is None:
            return ToolButton("Start a lesson here", self._mark_lesson, "Then go on to where it should end")
        if self._lesson_from == self.playhead.orders:
            return ToolButton(
                "Go on to the lesson's end", self._mark_lesson, "Press again to give it up", True
            )
        finish = partial(after_warning_of_secrets, self.app, self.game.battle, self._make_lesson)
        return ToolButton("End the lesson here", self._stopping(finish), "Opens its steps", True)

    def _mark_lesson(self) -> None:
        self._lesson_from = self.playhead.orders if self._lesson_from is None else None

    def _make_lesson(self) -> None:
        assert self._lesson_from is not None
        first, last = sorted((self._lesson_from, self.playhead.orders))
        try:
            lesson = recorded_lesson(self.game.battle, first, last, {})
        except BadInput as error:
            show_message(self.app, "No lesson was made", str(error))
            return
        self.app.go(routes.ToLessonEditor(lesson))

    def _toggle_running(self) -> None:
        if self.playhead.held:
            self.playhead.go_on()
            return
        self.running = not self.running
        if self.running and self.playhead.at_end and not self.playhead.playing:
            self.playhead.jump(0)

    def _stopping(self, move: Callable[[], object]) -> Callable[[], None]:
        def stop_and_move() -> None:
            self.running = False
            move()

        return stop_and_move

    def _forward(self) -> None:
        if self.playhead.pausing and self.playhead.playing:
            self.playhead.go_on()
        else:
            self.playhead.forward()

    def _next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def handle(self, event: Event) -> None:
        head = self.playhead
        if event.type == pygame.KEYDOWN and (move := self._move_for(event)):
            self._stopping(move)()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and self._on_timeline(event.pos):
            self._scrubbing = True
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._scrubbing:
            self._scrubbing = False
        elif self.presenter.consumes(event) or self.camera_controls.consumes(event, self.app.pointer):
            return
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            head.go_on()
        elif event.type == pygame.MOUSEWHEEL and self._on_timeline(self.app.pointer):
            self._stopping(partial(head.jump, head.stop - round(event.y)))()
        elif event.type == pygame.MOUSEWHEEL:
            self.log.scroll(round(event.precise_y * 60 * self.app.scale))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self._toggle_running()
        elif event.type == pygame.KEYDOWN and event.key == MUTE_KEY:
            self.app.speaker.toggle_mute()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_RETURN:
            head.skip()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._leave()
        if self._scrubbing:
            self._stopping(partial(head.jump, self.timeline.stop_at(self.app.pointer[0])))()

    def _on_timeline(self, pixel: tuple[int, int]) -> bool:
        return self.timeline.rect.inflate(28 * self.app.scale, 18 * self.app.scale).collidepoint(pixel)

    def _move_for(self, event: Event) -> Callable[[], object] | None:
        head = self.playhead
        moves: dict[int, Callable[[], None]] = {
            pygame.K_RIGHT: self._forward,
            pygame.K_LEFT: head.back,
            pygame.K_PAGEDOWN: self._forward if self.presenter.on else head.next_turn,
            pygame.K_PAGEUP: head.back if self.presenter.on else head.last_turn,
            pygame.K_END: partial(head.jump, len(head.stops)),
        }
        return self._what_if_tool().action if event.key == pygame.K_w else moves.get(event.key)

    def _what_if_tool(self) -> ToolButton:
        return what_if_tool(self.app, self.playhead.log, self.playhead.held)

    def update(self, seconds: float) -> bool:
        head = self.playhead
        head.pausing = self.presenter.on
        head.update(seconds * self.speed)
        if self.running and not head.playing:
            self.running = not head.at_end
            head.forward()
        self.app.speaker.play(head.take_sounds())
        busy = (head.playing or self.running) and not head.held
        busy |= self.unit_pictures.blurred or self.labels.unsettled
        self.scenery.follow(head.state)
        return self.scenery.backdrop.update(self.camera, seconds) | self.camera_controls.pan(seconds) | busy

    def draw(self, pen: Pen) -> None:
        width, height = pen.surface.get_size()
        panel = self.presenter.pen(pen, presenter.PANEL)
        table = self.presenter.pen(pen, presenter.TABLE)
        top, side, foot = pen.px(TOP), panel.px(SIDE_PANEL), pen.px(FOOT)
        self.camera.look_through(Rect(0, top, max(1, width - side), max(1, height - top - foot)), table.scale)
        pointed = self._draw_table(table)
        if self._marked_at == self.playhead.stop:
            self.log_marker.draw(table, self.log.opened)
        if self.shows_reasons:
            self._draw_reasons(table)
        tools = [
            self._what_if_tool(),
            ToolButton(
                "Present",
                self.presenter.toggle,
                "Larger type, and a pause at each roll  (F5)",
                self.presenter.on,
            ),
            ToolButton("Leave", self._leave, "Esc"),
        ]
        if self._has_reasons:
            toggle = partial(setattr, self, "shows_reasons", not self.shows_reasons)
            tools.insert(
                0, ToolButton("Reasons", toggle, "Why the computer gave each order", self.shows_reasons)
            )
        draw_top_bar(
            pen, Rect(0, 0, width - side, top), replace(self.playhead.state, asking=None), "Replay", tools
        )
        self._draw_foot(pen, Rect(0, height - foot, width - side, foot))
        self._draw_panel(panel, Rect(width - side, 0, side, height), pointed)
        self.playhead.draw_aside(panel, Rect(width - side, 0, side, height))
        self.presenter.draw(pen)

    def _draw_table(self, pen: Pen) -> Unit | None:
        """Returns the unit under the pointer."""
        head, camera = self.playhead, self.camera
        state, units = head.state, head.units()
        self.scenery.draw(pen, camera, state, self.app.preferences.grid, remains=head.remains)
        self.unit_pictures.draw(pen, camera, state, units)
        self.labels.draw(pen, camera, state, units)
        head.draw(pen, camera)
        pen.surface.set_clip(None)
        if head.playing or not camera.view.collidepoint(pen.pointer):
            return None
        return state.units.get(
            shown_bases(state).nearest(camera.point((pen.pointer[0], pen.pointer[1])), 0.3) or ""
        )

    def _draw_reasons(self, pen: Pen) -> None:
        if not (reasons := self.playhead.reasons):
            return
        side = reasons[-1].side
        lines = [reason.text for reason in reasons if reason.side is side]
        if len(lines) > LINES:
            lines[LINES - 1 :] = [f"…and {words.count(len(lines) - LINES + 1, 'more order')}."]
        blocks = (unit.block for unit in self.playhead.still.units.values())
        with pen.within(self.camera.view):
            draw_remark_card(pen, self.camera, blocks, f"{side.label}'s reasons", lines, theme.SIDES[side])

    def _draw_foot(self, pen: Pen, rect: Rect) -> None:
        head, area = self.playhead, rect.inflate(-pen.px(24), -pen.px(16))
        pen.surface.fill(theme.PANEL, rect)
        self.timeline.draw(pen, Rect(area.topleft, (area.width, pen.px(70))))
        behind, ahead = head.stop > 0, not head.at_end or head.playing
        play = "Go on" if head.held else "Pause" if self.running else "Play"
        tools = [
            ToolButton("«« Turn", self._stopping(head.last_turn) if behind else None, "Page Up"),
            ToolButton("« Order", self._stopping(head.back) if behind else None, "Left arrow"),
            ToolButton(play, self._toggle_running, "Space", True),
            ToolButton("Order »", self._stopping(self._forward) if ahead else None, "Right arrow"),
            ToolButton("Turn »»", self._stopping(head.next_turn) if ahead else None, "Page Down"),
            ToolButton(f"Speed ×{self.speed}", self._next_speed, ""),
        ]
        row = Rect(0, 0, min(area.width, pen.px(660)), pen.px(36)).move_to(midbottom=area.midbottom)
        draw_row(pen, row, tools)
        place = f"{head.stop + 1} of {len(head.stops)}"
        pen.text(place, colour=theme.MUTED, midright=(area.right, row.centery))

    def _export_turns(self, turn: int) -> None:
        self.running = False
        self.app.show(TurnsDialog(self.app, self.record, turn))

    def _draw_panel(self, pen: Pen, rect: Rect, pointed: Unit | None) -> None:
        app, record, state = self.app, self.record, self.playhead.state
        pen.surface.fill(theme.PANEL, rect)
        area = rect.inflate(-pen.px(24), -pen.px(18))
        row, over = Rect(area.topleft, (area.width, pen.px(36))), self.playhead.still.result
        tip = "The battle is over here. Go back to an earlier order." if over else "As a new game"
        pen.button(row, "Play on from here", None if over else self._play_on, ButtonStyle.PRIMARY, tip)
        row = Rect(area.x, row.bottom + pen.px(6), area.width, pen.px(31))
        report, film = (partial(export, app, record, form) for form in (REPORT, GIF))
        draw_row(
            pen,
            row,
            [ToolButton("Battle report", report, "One page, to post"), ToolButton("Animated GIF", film, "")],
        )
        row = row.move(0, pen.px(37))
        turns = partial(self._export_turns, state.clock.turn) if record.last_turn else None
        some = ToolButton("Export turns", turns, "Some turns, as a page to step through or a GIF")
        draw_row(pen, row, [some, self._lesson_tool()])
        if record.has_secrets:
            row = row.move(0, pen.px(37))
            viewers = [
                ToolButton(
                    label,
                    partial(self._choose_viewer, viewer),
                    "Whose knowledge to show",
                    viewer is record.viewer,
                )
                for viewer, label in VIEWERS.items()
            ]
            draw_row(pen, row, viewers)
        below = Rect(area.x, row.bottom + pen.px(8), area.width, 0)
        if pointed:
            y = draw_unit_card(pen, below, state, pointed, referee_of(state).card(state, pointed))
        else:
            y = draw_empty_card(pen, below, state)
        floor = draw_strength(pen, area, record.counted(state, self.playhead.orders), record.set_up)
        y += pen.px(8)
        self.log.draw(pen, Rect(area.x, y, area.width, max(0, floor - y)), self.playhead.log)
