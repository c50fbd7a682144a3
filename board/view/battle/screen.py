"""The battle screen: its layout, its keys and its buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from board.engine.battle import HUMAN
from board.engine.orders import EndPhase, RealDice, Write, WrittenOrder
from board.engine.state import Question, State
from board.files.saves import Game, new_autosave
from board.lessons.recording import Retake
from board.table.geometry import bounds_of
from board.table.sides import Side
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.battle import ground_bar, panel_contents, presenter, terms_bar
from board.view.battle.bars import ToolButton, draw_tools, draw_top_bar
from board.view.battle.bot_remarks import BotRemarks
from board.view.battle.briefing import Briefings, briefing_for
from board.view.battle.camera_director import CameraDirector, next_elsewhere
from board.view.battle.controller import BattleController
from board.view.battle.curtain import Curtain
from board.view.battle.dice_setter import DiceSetter
from board.view.battle.panel import draw_panel
from board.view.battle.pause import PauseDialog, saving
from board.view.battle.questions import ConfirmEnding, ask
from board.view.battle.recorder import Recorder
from board.view.battle.referee_tools import RefereeTools
from board.view.battle.reference import ReferenceDialog
from board.view.battle.result import ResultDialog
from board.view.battle.roster import RosterDialog
from board.view.battle.table_screen import TableScreen
from board.view.battle.what_if import what_if_tool
from board.view.dialogs.keys import KeysDialog
from board.view.dialogs.unsaved import explain_failed_autosave, explain_second_autosave
from board.view.pen import Pen
from board.view.routes import Callback
from board.view.sound import MUTE_KEY

TOP, SIDE_PANEL, STRIP = 54, 352, 74
ENDING = pygame.K_SPACE, pygame.K_PAGEDOWN
SKIPPING = *ENDING, pygame.K_RETURN, pygame.K_TAB


class BattleScreen(TableScreen):
    """A battle being played, with its bars, side panel and keys."""

    def __init__(
        self, app: App, game: Game, autosave: Path | None = None, retake: Retake | None = None
    ) -> None:
        self.autosave = autosave or new_autosave(game.battle.opening.setup.title)
        self._saved_in = app.autosaves.place_of(self.autosave)
        keep = partial(app.autosaves.keep, self.autosave, game)
        super().__init__(app, BattleController(game, app.preferences.asked, keep))
        self.director = CameraDirector(self.gestures, self.camera_controls)
        self.bot_remarks = BotRemarks(self.gestures)
        self.referee_tools = RefereeTools(app, self.gestures)
        back = app.link(routes.ToBattle(game, self.autosave))
        self.recorder = Recorder(app, game.battle, self.presenter, back, retake)
        self._followed: State | None = None
        self.briefings = Briefings(app, self.controller)
        self._asking: tuple[Question, Screen] | None = None

    def leave(self, action: Callback) -> None:
        self.recorder.leave(action)

    def autosave_after_error(self) -> Path:
        self.app.autosaves.keep(self.autosave, self.controller.game)
        return self.autosave

    def recovery_actions(self) -> dict[str, Callback]:
        """Offers to resume the battle, with or without the bots, which may be what failed."""
        game = self.controller.game
        games = {"Back to the battle": game}
        if self.controller.bots.names:
            games["Play both sides"] = game._replace(players=dict.fromkeys(Side, HUMAN))
        return {label: self.app.link(routes.ToBattle(other, self.autosave)) for label, other in games.items()}

    def intercept(self, event: Event) -> bool:
        """A click or a key skips the animation.

        It also does its usual job, unless it is a key that ends a phase, or the phase shown has passed.
        """
        controller, key = self.controller, event.key if event.type == pygame.KEYDOWN else None
        click = event.type == pygame.MOUSEBUTTONDOWN and event.button == 1
        if not (controller.playback.playing and (click or key in SKIPPING)):
            return self.referee_tools.intercept(event)
        spot = self.app.hotspot_at(self.app.pointer) if click else None
        if self.presenter.on and key != pygame.K_RETURN:
            if spot or (click and self.presenter.pointing):
                return False
            controller.playback.go_on()
            return True
        stale = controller.playback.state.clock != controller.view.clock or not controller.players_turn
        controller.playback.skip()
        self._follow()
        return self.presenter.on or key in ENDING or (stale and not (spot and spot.action))

    def handle(self, event: Event) -> None:
        if not self.referee_tools.handle(event):
            super().handle(event)

    def press_key(self, event: Event) -> None:
        if action := self._key(event):
            if event.key != pygame.K_ESCAPE:
                self.gestures.cancel_drag()
            action()

    def _key(self, event: Event) -> Callable[[], object] | None:
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            return {
                pygame.K_z: self.controller.redo if event.mod & pygame.KMOD_SHIFT else self._undo,
                pygame.K_y: self.controller.redo,
                pygame.K_s: lambda: self._open(saving(self.app, self.controller)),
                pygame.K_a: self._choose_all,
            }.get(event.key)
        return {
            pygame.K_SPACE: self._forward if self.presenter.on else self._main_tool().action,
            pygame.K_PAGEDOWN: self._forward,
            pygame.K_PAGEUP: self._undo,
            pygame.K_w: self._what_if_tool().action,
            pygame.K_TAB: self._choose_next,
            pygame.K_ESCAPE: self._escape,
            pygame.K_DELETE: self._rub_out,
            pygame.K_BACKSPACE: self._rub_out,
            pygame.K_F1: lambda: self._open(KeysDialog(self.app)),
            pygame.K_b: self._show_briefing,
            pygame.K_u: self._show_roster,
            pygame.K_q: self._show_reference,
            pygame.K_r: self._toggle_ruler,
            pygame.K_g: partial(self._toggle_preference, "grid"),
            pygame.K_n: partial(self._toggle_preference, "snap"),
            MUTE_KEY: self._toggle_mute,
            pygame.K_e: self._toggle_threats,
            pygame.K_h: self.bot_remarks.tool.action,
            pygame.K_d: self._set_dice_tool().action if self.presenter.on else None,
        }.get(event.key)

    def _escape(self) -> None:
        if self.gestures.mouse_press:
            self.gestures.cancel_drag()
        elif self.gestures.aimed_power:
            self.gestures.aimed_power = None
        elif self.gestures.measuring:
            self._toggle_ruler()
        elif self.gestures.units and not self.controller.question:
            self.gestures.chosen = []
        else:
            self._open(PauseDialog(self.app, self.controller))

    def _rub_out(self) -> None:
        written = [name for name in self.gestures.chosen if name in self.controller.view.written]
        if written and self.controller.writing:
            self.controller.give(Write(tuple(map(WrittenOrder, written))))

    def _show_briefing(self) -> None:
        self._open(briefing_for(self.app, self.controller))

    def _show_reference(self) -> None:
        self._open(ReferenceDialog(self.app, self.controller.playback.state))

    def _show_roster(self) -> None:
        self.controller.playback.skip()
        self._open(RosterDialog(self.app, self.controller, self._go_to))

    def _go_to(self, names: Sequence[str]) -> None:
        """Chooses some units, and brings them into view."""
        self._follow()
        units = self.controller.view.units
        self.gestures.chosen = list(names)
        self.camera.bring_into_view(
            bounds_of((corner for name in names for corner in units[name].block.corners), 2)
        )

    def _undo(self) -> None:
        self.controller.undo(self.gestures.refereeing)

    def _toggle_ruler(self) -> None:
        self.gestures.measuring, self.gestures.ruler = not self.gestures.measuring, None

    def _toggle_threats(self) -> None:
        self.tabletop.threats = not self.tabletop.threats

    def _toggle_mute(self) -> None:
        self.app.speaker.toggle_mute()
        self.controller.say("Sound is off. M turns it on." if self.app.preferences.muted else "Sound is on.")

    def _toggle_referee(self) -> None:
        self.gestures.refereeing = not self.gestures.refereeing

    def _toggle_preference(self, name: str) -> None:
        setattr(self.app.preferences, name, not getattr(self.app.preferences, name))
        self.app.preferences.keep()

    def _choose_all(self) -> None:
        self.gestures.chosen = list(self.previews.ready) if self.controller.players_turn else []

    def _choose_next(self) -> None:
        ready, unit = self.previews.ready if self.controller.players_turn else [], self.gestures.unit
        if focus := self.gestures.focus:
            self.gestures.chosen = next_elsewhere(ready, focus) or self.gestures.chosen
        elif ready:
            name = ready[(ready.index(unit.id) + 1) % len(ready) if unit and unit.id in ready else 0]
            self.gestures.chosen = [name]
            self.camera.bring_into_view(self.controller.view.units[name].block.bounds(2))

    def _forward(self) -> None:
        """A clicker's button: redoes, or starts the next fight, but asks before it ends a phase."""
        action = self._main_tool().action
        if self.controller.battle.can_redo:
            self.controller.redo(animated=True)
        elif action == self._end_phase:
            self._end_phase(asking=True)
        elif action:
            action()

    def _end_phase(self, asking: bool = False) -> None:
        phase, view = self.controller.phase, self.controller.view
        end, warning = partial(self.controller.give, EndPhase()), phase.warning(view)
        if phase.drag_rules and self.controller.battle.would_pass:
            warning = f"{self.controller.acting.label} has not moved anything."
        if asking and not warning:
            warning = f"This ends {self.controller.acting.label}'s {phase.title(view).lower()} phase."
        if warning:
            self._open(ConfirmEnding(self.app, phase.way_on(view), warning, end))
        else:
            end()

    def update(self, seconds: float) -> bool:
        self.recorder.watch()
        if (place := self.app.autosaves.place_of(self.autosave)) != self._saved_in:
            self._saved_in = place
            explain_second_autosave(self.app, place)
            return True
        if self.controller.opening_orders:
            self.controller.opening_orders, self.gestures.chosen = False, []
            self._open(Curtain(self.app, self.controller, None))
            return True
        panning, playback = self.camera_controls.pan(seconds), self.controller.playback
        self.controller.bots_paused = self.gestures.refereeing
        playback.pausing, playback.pace = self.presenter.on, self.app.preferences.pace
        # The computer and the questions wait for the briefing and the camera, to be seen in their setting.
        busy = self.briefings.have_begun and (
            self.director.update(seconds) or (self.controller.update(seconds) and not playback.held)
        )
        self.app.speaker.play(playback.take_sounds())
        if side := self.briefings.take_curtain():
            self.gestures.chosen = []
            self._open(Curtain(self.app, self.controller, side))
            self.camera.show_all()  # a close view would tell where the last player was busy
            self.app.park_pointer()
            return True
        if self.briefings.show_if_due():
            return True
        self._follow()
        self.gestures.move(self.app.pointer, hurry=True)
        if (question := self.controller.question) and not self.director.update(0):
            units = self.controller.view.units.values()
            self.gestures.chosen = [
                unit.id for unit in units if unit.id == question.unit or unit.name in question.choices
            ]
            self._asking = question, self._dialog_for(question)
            self._open(self._asking[1])
        busy = self.bot_remarks.update() or busy
        return self.tabletop.update(seconds) or busy or panning

    def _dialog_for(self, question: Question) -> Screen:
        if question.roll and self.presenter.on:
            return DiceSetter(self.app, self.controller, question, question.roll)
        return ask(self.app, self.controller, question)

    def idle(self, seconds: float) -> bool:
        # The question may have been undone, or answered by a standing answer.
        if self._asking and self._asking[0] is not self.controller.question:
            self.app.close(self._asking[1])
        return self.director.update(seconds) | super().idle(seconds)

    def _follow(self) -> None:
        """Once the animation has caught up with the battle, chooses the unit that should act next."""
        view, last = self.controller.view, self._followed
        if self.controller.playback.playing or view is last:
            return
        self._followed, self.gestures.aimed_power = view, None
        if view.result:
            self.gestures.chosen = []
            self._open(ResultDialog(self.app, self.controller))
            return
        if last is None or last.clock != view.clock:
            self.gestures.chosen = []
        last_to_act = len(self.previews.ready) == 1 and not self.controller.writing
        leading = self.controller.phase.attacks or last_to_act
        if self.gestures.focus:
            self.gestures.chosen = []
        elif (
            leading
            and not self.gestures.refereeing
            and not set(self.gestures.chosen) & set(self.previews.ready)
        ):
            self._choose_next()

    def draw(self, pen: Pen) -> None:
        width, height = pen.surface.get_size()
        table, panel, bar = (
            self.presenter.pen(pen, factor) for factor in (presenter.TABLE, presenter.PANEL, presenter.BAR)
        )
        top, side, strip = bar.px(TOP), panel.px(SIDE_PANEL), bar.px(STRIP)
        terms = Rect(0, top, width - side, bar.px(terms_bar.HEIGHT))
        ground = terms.move_to(height=bar.px(ground_bar.HEIGHT), bottom=height)
        view = Rect(strip, terms.bottom, max(1, width - side - strip), max(1, ground.top - terms.bottom))
        self.camera.look_through(view, table.scale)
        hover, playback = self.hover(pen), self.controller.playback
        self.draw_table(table, hover)
        if mode := self.referee_tools.mode:
            with table.within(view):
                mode.draw_on_table(table)
        self.bot_remarks.draw(table)
        self.tabletop.covered = self.bot_remarks.card
        if self.autosave in self.app.autosaves.unsaved:
            warning = pen.tag("The autosave failed. Click for help", theme.ALARM, midtop=view.midtop)
            pen.hotspot(
                warning, "The autosave failed", partial(explain_failed_autosave, self.app, self.autosave)
            )
        draw_tools(bar, Rect(0, view.top, strip, view.height), self._tools())
        ground_bar.draw_ground_bar(bar, ground, self.camera, playback.state)
        terms_bar.draw_terms(bar, terms, playback.state, self._show_briefing)
        if (announced := self.controller.announced_side) and not playback.state.result:
            terms_bar.draw_banner(bar, terms, playback.state, announced)
        prompt = f"Referee: {mode.title.lower()}." if mode else panel_contents.prompt_for(self.gestures)
        if self.presenter.on and self.presenter.pointing:
            prompt = "Click to point, or drag to draw an arrow.  P rubs them out."
        elif self.presenter.on and self.controller.question and self.controller.question.roll:
            prompt = "Set the dice."
        elif self.presenter.on and playback.playing:
            prompt = "Space or a click goes on."
        draw_top_bar(
            bar, Rect(0, 0, width - side, top), self.controller.shown_state, prompt, self._top_tools()
        )
        column = Rect(width - side, 0, side, height)
        if mode:
            self.referee_tools.draw_panel(panel, column, mode, self.log)
        else:
            contents = self.panel_contents(self._main_tool(), hover)
            contents = contents._replace(referee_tools=self.referee_tools.buttons())
            draw_panel(panel, column, self.controller, self.previews, self.log, contents)
        playback.draw_aside(panel, Rect(width - side, 0, side, height))
        self.presenter.draw(pen)

    def _main_tool(self) -> ToolButton:
        controller = self.controller
        if self.presenter.on and controller.playback.playing:
            return ToolButton("Go on  (Space)", controller.playback.go_on, "")
        if controller.playback.state.result:
            return ToolButton("Show the result", lambda: self._open(ResultDialog(self.app, controller)), "")
        shown = controller.playback.state
        label = f"{controller.referee.phase(shown).way_on(shown)}  (Space)"
        ready = (
            controller.players_turn or controller.watching
        ) and controller.playback.state.clock == controller.view.clock
        focus = self.gestures.focus
        go_on = partial(controller.give, focus.order) if focus else self._end_phase
        return ToolButton(label, go_on if ready else None, "")

    def _top_tools(self) -> list[ToolButton]:
        battle = self.controller.battle
        return [
            self.recorder.tool,
            ToolButton(
                "Undo",
                self._undo if battle.can_undo else None,
                "Ctrl+Z" if battle.can_undo else "Nothing to undo",
            ),
            ToolButton(
                "Redo",
                self.controller.redo if battle.can_redo else None,
                "Ctrl+Y" if battle.can_redo else "Nothing to redo",
            ),
            ToolButton(
                "Menu",
                lambda: self._open(PauseDialog(self.app, self.controller)),
                "Save, concede or leave  (Esc)",
            ),
        ]

    def _what_if_tool(self) -> ToolButton:
        return what_if_tool(self.app, self.controller.playback.log, self.controller.playback.held)

    def _set_dice_tool(self) -> ToolButton:
        controller, on = self.controller, self.controller.view.real_dice
        toggle = controller.stop_real_dice if on else partial(controller.give, RealDice(True))
        return ToolButton(
            "Set dice", toggle, "Choose the outcome or the faces of each roll. The log says so  (D)", on
        )

    def _tools(self) -> list[ToolButton]:
        gestures, preferences, shown = self.gestures, self.app.preferences, self.presenter
        pointer = ToolButton(
            "Pointer", shown.toggle_pointing, "Point and draw on the table  (P)", shown.pointing
        )
        return [
            ToolButton("Armies", self._show_roster, "Every unit, and what it may still do  (U)"),
            ToolButton("Rules", self._show_reference, "The game's tables  (Q)"),
            ToolButton("Ruler", self._toggle_ruler, "Measure anything  (R)", gestures.measuring),
            ToolButton(
                "Threats", self._toggle_threats, "Show where the enemy can reach  (E)", self.tabletop.threats
            ),
            self.bot_remarks.tool,
            ToolButton(
                "Grid", partial(self._toggle_preference, "grid"), "The inch grid  (G)", preferences.grid
            ),
            ToolButton(
                "Snap",
                partial(self._toggle_preference, "snap"),
                "Snap to inches and 15°  (N)",
                preferences.snap,
            ),
            ToolButton("Fit", self.camera.show_all, "Show the whole table  (Home)"),
            ToolButton(
                "Referee", self._toggle_referee, "Overrule the rules, or use real dice", gestures.refereeing
            ),
            ToolButton("Keys", lambda: self._open(KeysDialog(self.app)), "The mouse and the keys  (F1)"),
            ToolButton("Present", shown.toggle, "Larger type, and a pause at each roll  (F5)", shown.on),
            *((pointer, self._set_dice_tool(), self._what_if_tool()) if shown.on else ()),
        ]
