"""Referee mode's buttons, and the side panel of whichever tool is in hand."""

from functools import partial

import pygame
from pygame import Event, Rect

from board.engine.orders import SetWeather, WriteNote
from board.engine.phase_jumps import phase_actions
from board.view import theme
from board.view.app import App
from board.view.battle.bars import ToolButton
from board.view.battle.gestures import Gestures
from board.view.battle.log import BattleLog
from board.view.battle.referee_modes import AddingUnits, LayingMarkers, LayingTerrain, RefereeMode
from board.view.pen import ButtonStyle, Pen
from board.view.widgets.list_dialog import ListDialog, ListItem
from board.view.widgets.text_prompt import TextPrompt


class RefereeTools:
    """Its screen passes it events first, and lets it draw the side panel while it has a `mode`."""

    def __init__(self, app: App, gestures: Gestures) -> None:
        self.app, self.gestures, self.controller = app, gestures, gestures.controller
        self._mode: RefereeMode | None = None

    @property
    def _is_on(self) -> bool:
        return self.gestures.refereeing and not self.controller.view.result

    @property
    def mode(self) -> RefereeMode | None:
        """The tool in hand. Leaving referee mode, or taking up the ruler, puts it down."""
        if not self._is_on or self.gestures.measuring:
            self._mode = None
        return self._mode

    def _take_up(self, kind: type[RefereeMode]) -> None:
        self.gestures.cancel_drag()
        self.gestures.chosen, self.gestures.measuring = [], False
        self._mode = kind(self.app, self.controller, self.gestures.camera)
        if isinstance(self._mode, AddingUnits):
            self._mode.pick()

    def put_down(self) -> None:
        self._mode = None

    def _choose_weather(self) -> None:
        weathers, give = self.controller.referee.weathers(), self.controller.give
        items = [ListItem(label, partial(give, SetWeather(key))) for key, label in weathers.items()]
        self.app.show(ListDialog(self.app, "Set the weather", items))

    def _choose_phase(self) -> None:
        actions, give = phase_actions(self.controller.referee, self.controller.view), self.controller.give
        items = [ListItem(action.label, partial(give, action.order), action.tip) for action in actions]
        self.app.show(ListDialog(self.app, "Change the phase", items))

    def _write_note(self) -> None:
        self.app.show(
            TextPrompt(self.app, "A note for the log", "", lambda text: self.controller.give(WriteNote(text)))
        )

    def buttons(self) -> list[ToolButton]:
        if not self._is_on:
            return []
        weather = self._choose_weather if self.controller.referee.weathers() else None
        return [
            ToolButton("Add a unit…", partial(self._take_up, AddingUnits), "New troops, for either side"),
            ToolButton(
                "Terrain", partial(self._take_up, LayingTerrain), "Add, move, reshape or delete pieces"
            ),
            ToolButton("Markers", partial(self._take_up, LayingMarkers), "Label places on the table"),
            ToolButton("Weather…", weather, ""),
            ToolButton("Phase…", self._choose_phase, "Skip on, go back, or change whose turn it is"),
            ToolButton("Note…", self._write_note, "Write in the log"),
        ]

    def intercept(self, event: Event) -> bool:
        return self.mode is not None and self.mode.intercept(event)

    def handle(self, event: Event) -> bool:
        """Returns True if the event was for the tool in hand."""
        if self.mode is None:
            return False
        if self.mode.handle(event):
            return True
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.put_down()
            return True
        return False

    def draw_panel(self, pen: Pen, rect: Rect, mode: RefereeMode, log: BattleLog) -> None:
        pen.fill(rect, theme.PANEL)
        area, gap = rect.inflate(-pen.px(24), -pen.px(18)), pen.px(8)
        done = area.move_to(height=pen.px(36))
        pen.button(done, "Done  (Esc)", self.put_down, ButtonStyle.PRIMARY)
        title = pen.text(mode.title, theme.TITLE, theme.BRASS, topleft=(area.x, done.bottom + gap))
        y = pen.paragraph(mode.hint, area.x, title.bottom, area.width, colour=theme.MUTED)
        y = max(y, title.bottom + 2 * pen.line_height(theme.BODY))  # so that the controls stay put
        y = mode.draw_controls(pen, area.move_to(y=y + gap)) + gap
        if area.bottom - y > pen.px(60):
            log.draw(pen, Rect(area.x, y, area.width, area.bottom - y), self.controller.playback.log)
