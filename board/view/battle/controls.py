"""The battle screen's keys and buttons, and what each does."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event

from board.engine.orders import EndPhase, RealDice, Write, WrittenOrder
from board.view.battle.bars import ToolButton
from board.view.battle.bot_remarks import BotRemarks
from board.view.battle.briefing import briefing_for
from board.view.battle.chooser import UnitChooser
from board.view.battle.pause import PauseDialog, saving
from board.view.battle.questions import ConfirmEnding
from board.view.battle.recorder import Recorder
from board.view.battle.reference import ReferenceDialog
from board.view.battle.result import ResultDialog
from board.view.battle.roster import RosterDialog
from board.view.battle.table_screen import TableScreen
from board.view.battle.what_if import what_if_tool
from board.view.dialogs.keys import KeysDialog
from board.view.sound import MUTE_KEY


class BattleControls:
    """Answers the keys, and lists the buttons of the bars and the panel."""

    def __init__(
        self, table: TableScreen, chooser: UnitChooser, bot_remarks: BotRemarks, recorder: Recorder
    ) -> None:
        self.table, self.chooser, self.bot_remarks, self.recorder = table, chooser, bot_remarks, recorder
        self.app, self.controller = table.app, table.controller
        self.gestures, self.presenter = table.gestures, table.presenter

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
                pygame.K_s: lambda: self.table.open(saving(self.app, self.controller)),
                pygame.K_a: self.chooser.choose_all,
            }.get(event.key)
        return {
            pygame.K_SPACE: self._forward if self.presenter.on else self.main_tool().action,
            pygame.K_PAGEDOWN: self._forward,
            pygame.K_PAGEUP: self._undo,
            pygame.K_w: self._what_if_tool().action,
            pygame.K_TAB: self.chooser.choose_next,
            pygame.K_ESCAPE: self._escape,
            pygame.K_DELETE: self._rub_out,
            pygame.K_BACKSPACE: self._rub_out,
            pygame.K_F1: lambda: self.table.open(KeysDialog(self.app)),
            pygame.K_b: self.show_briefing,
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
            self.table.open(PauseDialog(self.app, self.controller))

    def _rub_out(self) -> None:
        written = [name for name in self.gestures.chosen if name in self.controller.view.written]
        if written and self.controller.writing:
            self.controller.give(Write(tuple(map(WrittenOrder, written))))

    def show_briefing(self) -> None:
        self.table.open(briefing_for(self.app, self.controller))

    def _show_reference(self) -> None:
        self.table.open(ReferenceDialog(self.app, self.controller.playback.state))

    def _show_roster(self) -> None:
        self.controller.playback.skip()
        self.table.open(RosterDialog(self.app, self.controller, self.chooser.go_to))

    def _undo(self) -> None:
        self.controller.undo(self.gestures.refereeing)

    def _toggle_ruler(self) -> None:
        self.gestures.measuring, self.gestures.ruler = not self.gestures.measuring, None

    def _toggle_threats(self) -> None:
        self.table.tabletop.threats = not self.table.tabletop.threats

    def _toggle_mute(self) -> None:
        self.app.speaker.toggle_mute()
        self.controller.say("Sound is off. M turns it on." if self.app.preferences.muted else "Sound is on.")

    def _toggle_referee(self) -> None:
        self.gestures.refereeing = not self.gestures.refereeing

    def _toggle_preference(self, name: str) -> None:
        setattr(self.app.preferences, name, not getattr(self.app.preferences, name))
        self.app.preferences.keep()

    def _forward(self) -> None:
        """A clicker's button: redoes, or starts the next fight, but asks before it ends a phase."""
        action = self.main_tool().action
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
            self.table.open(ConfirmEnding(self.app, phase.way_on(view), warning, end))
        else:
            end()

    def main_tool(self) -> ToolButton:
        controller = self.controller
        if self.presenter.on and controller.playback.playing:
            return ToolButton("Go on  (Space)", controller.playback.go_on, "")
        if controller.playback.state.result:
            return ToolButton(
                "Show the result", lambda: self.table.open(ResultDialog(self.app, controller)), ""
            )
        shown = controller.playback.state
        label = f"{controller.referee.phase(shown).way_on(shown)}  (Space)"
        ready = (
            controller.players_turn or controller.watching
        ) and controller.playback.state.clock == controller.view.clock
        focus = self.gestures.focus
        go_on = partial(controller.give, focus.order) if focus else self._end_phase
        return ToolButton(label, go_on if ready else None, "")

    def top_tools(self) -> list[ToolButton]:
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
                lambda: self.table.open(PauseDialog(self.app, self.controller)),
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

    def tools(self) -> list[ToolButton]:
        gestures, preferences, shown = self.gestures, self.app.preferences, self.presenter
        pointer = ToolButton(
            "Pointer", shown.toggle_pointing, "Point and draw on the table  (P)", shown.pointing
        )
        return [
            ToolButton("Armies", self._show_roster, "Every unit, and what it may still do  (U)"),
            ToolButton("Rules", self._show_reference, "The game's tables  (Q)"),
            ToolButton("Ruler", self._toggle_ruler, "Measure anything  (R)", gestures.measuring),
            ToolButton(
                "Threats",
                self._toggle_threats,
                "Show where the enemy can reach  (E)",
                self.table.tabletop.threats,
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
            ToolButton("Fit", self.table.camera.show_all, "Show the whole table  (Home)"),
            ToolButton(
                "Referee", self._toggle_referee, "Overrule the rules, or use real dice", gestures.refereeing
            ),
            ToolButton("Keys", lambda: self.table.open(KeysDialog(self.app)), "The mouse and the keys  (F1)"),
            ToolButton("Present", shown.toggle, "Larger type, and a pause at each roll  (F5)", shown.on),
            *((pointer, self._set_dice_tool(), self._what_if_tool()) if shown.on else ()),
        ]
