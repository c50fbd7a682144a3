"""The battle screen: its layout, its keys and its buttons."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from board.engine.orders import EndPhase, RealDice
from board.engine.state import Question, State
from board.files.saves import HUMAN, Game, new_autosave
from board.table.sides import Side
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.battle import panel_contents, presenter
from board.view.battle.bars import Tool, draw_tools, draw_top_bar
from board.view.battle.bot_remarks import BotRemarks
from board.view.battle.camera_director import CameraDirector, next_elsewhere
from board.view.battle.controller import BattleController
from board.view.battle.curtain import Curtain
from board.view.battle.panel import draw_panel
from board.view.battle.pause import Pause, SaveAs
from board.view.battle.questions import ConfirmEnding, ask
from board.view.battle.result import ResultScreen
from board.view.battle.setting_dice import DiceSetter
from board.view.battle.table_screen import TableScreen
from board.view.dialogs.keys import Keys
from board.view.dialogs.unsaved import explain, tell_of_branch
from board.view.pen import Pen
from board.view.routes import Callback

TOP, SIDE_PANEL, STRIP = 54, 352, 74
ENDING = pygame.K_SPACE, pygame.K_PAGEDOWN
SKIPPING = *ENDING, pygame.K_RETURN, pygame.K_TAB


class BattleScreen(TableScreen):
    def __init__(self, app: App, game: Game, autosave: Path | None = None) -> None:
        self.autosave = autosave or new_autosave(game.battle.opening.setup.title)
        self._saved_in = app.autosaves.place_of(self.autosave)
        keep = partial(app.autosaves.keep, self.autosave, game)
        super().__init__(app, BattleController(game, app.preferences.asked, keep))
        self.director = CameraDirector(self.hand, self.steering)
        self.bot_remarks = BotRemarks(self.hand)
        self._followed: State | None = None
        self._asking: tuple[Question, Screen] | None = None

    def rescue(self) -> Path:
        self.app.autosaves.keep(self.autosave, self.controller.game)
        return self.autosave

    def ways_back(self) -> dict[str, Callback]:
        """If it is the computer that has failed, the players can go on without it."""
        game = self.controller.game
        games = {"Back to the battle": game}
        if self.controller.opponents.names:
            games["Play both sides"] = game._replace(players=dict.fromkeys(Side, HUMAN))
        return {label: self.app.link(routes.ToBattle(other, self.autosave)) for label, other in games.items()}

    def intercept(self, event: Event) -> bool:
        """A click or a key skips the show.

        It also counts as itself, unless it is a key that ends a phase, or the phase on show has passed.
        """
        controller, key = self.controller, event.key if event.type == pygame.KEYDOWN else None
        click = event.type == pygame.MOUSEBUTTONDOWN and event.button == 1
        if not (controller.show.playing and (click or key in SKIPPING)):
            return False
        spot = self.app.hotspot_at(self.app.pointer) if click else None
        if self.presenter.on and key != pygame.K_RETURN:
            if spot or (click and self.presenter.pointing):
                return False
            controller.show.go_on()
            return True
        stale = controller.show.state.clock != controller.view.clock or not controller.players_turn
        controller.show.skip()
        self._follow()
        return self.presenter.on or key in ENDING or (stale and not (spot and spot.action))

    def press_key(self, event: Event) -> None:
        if action := self._key(event):
            if event.key != pygame.K_ESCAPE:
                self.hand.let_go()
            action()

    def _key(self, event: Event) -> Callable[[], object] | None:
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            return {
                pygame.K_z: self.controller.redo if event.mod & pygame.KMOD_SHIFT else self._undo,
                pygame.K_y: self.controller.redo,
                pygame.K_s: lambda: self._open(SaveAs(self.app, self.controller)),
                pygame.K_a: self._choose_all,
            }.get(event.key)
        return {
            **dict.fromkeys(ENDING, self._main_tool().action),
            pygame.K_TAB: self._choose_next,
            pygame.K_ESCAPE: self._escape,
            pygame.K_F1: lambda: self._open(Keys(self.app)),
            pygame.K_r: self._toggle_ruler,
            pygame.K_g: partial(self._toggle_preference, "grid"),
            pygame.K_n: partial(self._toggle_preference, "snap"),
            pygame.K_e: self._toggle_threats,
            pygame.K_h: self.bot_remarks.tool.action,
            pygame.K_d: self._setting_dice().action if self.presenter.on else None,
        }.get(event.key)

    def _escape(self) -> None:
        if self.hand.grip:
            self.hand.let_go()
        elif self.hand.wielding:
            self.hand.wielding = None
        elif self.hand.measuring:
            self._toggle_ruler()
        elif self.hand.units and not self.controller.question:
            self.hand.chosen = []
        else:
            self._open(Pause(self.app, self.controller))

    def _undo(self) -> None:
        self.controller.undo(self.hand.refereeing)

    def _toggle_ruler(self) -> None:
        self.hand.measuring, self.hand.ruler = not self.hand.measuring, None

    def _toggle_threats(self) -> None:
        self.tabletop.threats = not self.tabletop.threats

    def _toggle_referee(self) -> None:
        self.hand.refereeing = not self.hand.refereeing

    def _toggle_preference(self, name: str) -> None:
        setattr(self.app.preferences, name, not getattr(self.app.preferences, name))
        self.app.preferences.keep()

    def _choose_all(self) -> None:
        self.hand.chosen = list(self.advice.ready) if self.controller.players_turn else []

    def _choose_next(self) -> None:
        ready, unit = self.advice.ready if self.controller.players_turn else [], self.hand.unit
        if focus := self.hand.focus:
            self.hand.chosen = next_elsewhere(ready, focus) or self.hand.chosen
        elif ready:
            name = ready[(ready.index(unit.id) + 1) % len(ready) if unit and unit.id in ready else 0]
            self.hand.chosen = [name]
            self.camera.bring_into_view(self.controller.view.units[name].block.bounds(2))

    def _end_phase(self) -> None:
        phase, view = self.controller.phase, self.controller.view
        end, warning = partial(self.controller.give, EndPhase()), phase.warning(view)
        if phase.drag_rules and self.controller.battle.would_pass:
            warning = f"{self.controller.acting.label} has not moved anything."
        if warning:
            self._open(ConfirmEnding(self.app, phase.way_on(view), warning, end))
        else:
            end()

    def update(self, seconds: float) -> bool:
        if (place := self.app.autosaves.place_of(self.autosave)) != self._saved_in:
            self._saved_in = place
            tell_of_branch(self.app, place)
            return True
        panning, show = self.steering.pan(seconds), self.controller.show
        show.pausing, show.pace = self.presenter.on, self.app.preferences.pace
        # The computer and the questions wait for the camera, so that they are seen in their setting.
        busy = self.director.update(seconds) or (self.controller.update(seconds) and not show.held)
        if side := self.controller.curtain:
            self.hand.chosen = []
            self._open(Curtain(self.app, self.controller, side))
            return True
        self._follow()
        self.hand.move(self.app.pointer, hurry=True)
        if (question := self.controller.question) and not self.director.update(0):
            units = self.controller.view.units.values()
            self.hand.chosen = [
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
        if (
            self._asking and self._asking[0] is not self.controller.question
        ):  # undone, or now answered unasked
            self.app.close(self._asking[1])
        return self.director.update(seconds) | super().idle(seconds)

    def _follow(self) -> None:
        """Once the table has caught up with the battle, puts the right unit in the player's hand."""
        view, last = self.controller.view, self._followed
        if self.controller.show.playing or view is last:
            return
        self._followed, self.hand.wielding = view, None
        if view.result:
            self.hand.chosen = []
            self._open(ResultScreen(self.app, self.controller))
            return
        if last is None or last.clock != view.clock:
            self.hand.chosen = []
        leading = self.controller.phase.attacks or len(self.advice.ready) == 1
        if self.hand.focus:
            self.hand.chosen = []
        elif leading and not self.hand.refereeing and not set(self.hand.chosen) & set(self.advice.ready):
            self._choose_next()

    def draw(self, pen: Pen) -> None:
        width, height = pen.surface.get_size()
        table, panel, bar = (
            self.presenter.pen(pen, factor) for factor in (presenter.TABLE, presenter.PANEL, presenter.BAR)
        )
        top, side, strip = bar.px(TOP), panel.px(SIDE_PANEL), bar.px(STRIP)
        view = Rect(strip, top, max(1, width - side - strip), max(1, height - top))
        self.camera.look_through(view, table.scale)
        gaze, show = self.gaze(pen), self.controller.show
        self.draw_table(table, gaze)
        self.bot_remarks.draw(table)
        self.tabletop.covered = self.bot_remarks.card
        if self.autosave in self.app.autosaves.unsaved:
            warning = pen.tag("The autosave failed. Click for help", theme.ALARM, midtop=view.midtop)
            pen.hotspot(warning, "The autosave failed", partial(explain, self.app, self.autosave))
        draw_tools(bar, Rect(0, top, strip, height - top), self._tools())
        prompt = panel_contents.prompt_for(self.hand)
        if self.presenter.on and self.presenter.pointing:
            prompt = "Click to point, or drag to draw an arrow.  P rubs them out."
        elif self.presenter.on and self.controller.question and self.controller.question.roll:
            prompt = "Set the dice."
        elif self.presenter.on and show.playing:
            prompt = "Space or a click goes on."
        draw_top_bar(bar, Rect(0, 0, width - side, top), self.controller.on_show, prompt, self._top_tools())
        contents = self.panel_contents(self._main_tool(), gaze)
        draw_panel(
            panel, Rect(width - side, 0, side, height), self.controller, self.advice, self.log, contents
        )
        self.presenter.draw(pen)

    def _main_tool(self) -> Tool:
        controller = self.controller
        if self.presenter.on and controller.show.playing:
            return Tool("Go on  (Space)", controller.show.go_on, "")
        if controller.show.state.result:
            return Tool("Show the result", lambda: self._open(ResultScreen(self.app, controller)), "")
        label = f"{controller.referee.phase(controller.show.state).way_on(controller.show.state)}  (Space)"
        ready = (
            controller.players_turn or controller.watching
        ) and controller.show.state.clock == controller.view.clock
        focus = self.hand.focus
        go_on = partial(controller.give, focus.order) if focus else self._end_phase
        return Tool(label, go_on if ready else None, "")

    def _top_tools(self) -> list[Tool]:
        battle = self.controller.battle
        return [
            Tool(
                "Undo",
                self._undo if battle.can_undo else None,
                "Ctrl+Z" if battle.can_undo else "Nothing to undo",
            ),
            Tool(
                "Redo",
                self.controller.redo if battle.can_redo else None,
                "Ctrl+Y" if battle.can_redo else "Nothing to redo",
            ),
            Tool(
                "Menu", lambda: self._open(Pause(self.app, self.controller)), "Save, concede or leave  (Esc)"
            ),
        ]

    def _setting_dice(self) -> Tool:
        controller, on = self.controller, self.controller.view.real_dice
        toggle = controller.put_dice_away if on else partial(controller.give, RealDice(True))
        return Tool("Set dice", toggle, "Choose the faces of each roll. The log says so  (D)", on)

    def _tools(self) -> list[Tool]:
        hand, preferences, shown = self.hand, self.app.preferences, self.presenter
        pointer = Tool("Pointer", shown.toggle_pointing, "Point and draw on the table  (P)", shown.pointing)
        return [
            Tool("Ruler", self._toggle_ruler, "Measure anything  (R)", hand.measuring),
            Tool(
                "Threats", self._toggle_threats, "Show where the enemy can reach  (E)", self.tabletop.threats
            ),
            self.bot_remarks.tool,
            Tool("Grid", partial(self._toggle_preference, "grid"), "The inch grid  (G)", preferences.grid),
            Tool(
                "Snap",
                partial(self._toggle_preference, "snap"),
                "Snap to inches and 15°  (N)",
                preferences.snap,
            ),
            Tool("Fit", self.camera.show_all, "Show the whole table  (Home)"),
            Tool("Referee", self._toggle_referee, "Overrule the rules, or use real dice", hand.refereeing),
            Tool("Keys", lambda: self._open(Keys(self.app)), "The mouse and the keys  (F1)"),
            Tool("Present", shown.toggle, "Larger type, and a pause at each roll  (F5)", shown.on),
            *((pointer, self._setting_dice()) if shown.on else ()),
        ]
