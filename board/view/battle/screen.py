"""The battle screen: its layout, and what it does in each frame."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from board.engine.battle import HUMAN
from board.engine.state import Question
from board.files.saves import Game, new_autosave
from board.lessons.recording import Retake
from board.table.sides import Side
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.battle import ground_bar, panel_contents, presenter, terms_bar
from board.view.battle.bars import draw_tools, draw_top_bar
from board.view.battle.bot_remarks import BotRemarks
from board.view.battle.briefing import Briefings
from board.view.battle.camera_director import CameraDirector
from board.view.battle.chooser import UnitChooser
from board.view.battle.controller import BattleController
from board.view.battle.controls import BattleControls
from board.view.battle.curtain import Curtain
from board.view.battle.dice_setter import DiceSetter
from board.view.battle.panel import draw_panel
from board.view.battle.questions import ask
from board.view.battle.recorder import Recorder
from board.view.battle.referee_tools import RefereeTools
from board.view.battle.table_screen import TableScreen
from board.view.dialogs.unsaved import explain_failed_autosave, explain_second_autosave
from board.view.pen import Pen
from board.view.routes import Callback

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
        self.chooser = UnitChooser(self)
        self.controls = BattleControls(self, self.chooser, self.bot_remarks, self.recorder)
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
        self.chooser.follow()
        return self.presenter.on or key in ENDING or (stale and not (spot and spot.action))

    def handle(self, event: Event) -> None:
        if not self.referee_tools.handle(event):
            super().handle(event)

    def press_key(self, event: Event) -> None:
        self.controls.press_key(event)

    def update(self, seconds: float) -> bool:
        self.recorder.watch()
        if (place := self.app.autosaves.place_of(self.autosave)) != self._saved_in:
            self._saved_in = place
            explain_second_autosave(self.app, place)
            return True
        if self.controller.opening_orders:
            self.controller.opening_orders, self.gestures.chosen = False, []
            self.open(Curtain(self.app, self.controller, None))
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
            self.open(Curtain(self.app, self.controller, side))
            self.camera.show_all()  # a close view would tell where the last player was busy
            self.app.park_pointer()
            return True
        if self.briefings.show_if_due():
            return True
        self.chooser.follow()
        self.gestures.move(self.app.pointer, hurry=True)
        if (question := self.controller.question) and not self.director.update(0):
            units = self.controller.view.units.values()
            self.gestures.chosen = [
                unit.id for unit in units if unit.id == question.unit or unit.name in question.choices
            ]
            self._asking = question, self._dialog_for(question)
            self.open(self._asking[1])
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
        draw_tools(bar, Rect(0, view.top, strip, view.height), self.controls.tools())
        ground_bar.draw_ground_bar(bar, ground, self.camera, playback.state)
        terms_bar.draw_terms(bar, terms, playback.state, self.controls.show_briefing)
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
            bar, Rect(0, 0, width - side, top), self.controller.shown_state, prompt, self.controls.top_tools()
        )
        column = Rect(width - side, 0, side, height)
        if mode:
            self.referee_tools.draw_panel(panel, column, mode, self.log)
        else:
            contents = self.panel_contents(self.controls.main_tool(), hover)
            contents = contents._replace(referee_tools=self.referee_tools.buttons())
            draw_panel(panel, column, self.controller, self.previews, self.log, contents)
        playback.draw_aside(panel, Rect(width - side, 0, side, height))
        self.presenter.draw(pen)
