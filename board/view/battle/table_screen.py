"""What a battle and a lesson have in common: a table on which a hand can move the figures."""

from typing import NamedTuple

import pygame
from pygame import Event, Rect

from board.engine.display import PossibleAttack, Sighting
from board.engine.state import Unit
from board.view.app import App, Screen
from board.view.battle import panel_contents as battle_panel_contents
from board.view.battle.bars import Tool
from board.view.battle.camera_controls import CameraControls
from board.view.battle.controller import BattleController
from board.view.battle.gestures import Gestures
from board.view.battle.log import Log
from board.view.battle.panel import Contents
from board.view.battle.powers import power_tools
from board.view.battle.presenter import Presenter
from board.view.battle.previews import Previews
from board.view.battle.tabletop import Tabletop
from board.view.pen import Pen
from board.view.table.camera import Camera

CORNERS = "bottomright", "midright", "topright", "bottomleft", "midleft", "topleft"


class Gaze(NamedTuple):
    """What is under the pointer, and what the chosen unit could do to it."""

    pointed: Unit | None
    prospect: PossibleAttack | str | None
    sighting: Sighting | None


class TableScreen(Screen):
    def __init__(self, app: App, controller: BattleController) -> None:
        super().__init__(app)
        self.controller = controller
        terrain = controller.battle.opening.setup.terrain
        self.camera = Camera(terrain.width, terrain.height)
        self.steering = CameraControls(self.camera)
        self.hand = Gestures(controller, self.camera, app.preferences)
        self.tabletop, self.log = Tabletop(self.hand), Log()
        self.presenter = Presenter(app.preferences, self.camera)
        self._spot: tuple[object, Rect] | None = None

    @property
    def advice(self) -> Previews:
        return self.controller.advice

    def handle(self, event: Event) -> None:
        hand, pointer = self.hand, self.app.pointer
        if self.presenter.takes(event) or self.steering.takes(event, pointer):
            return
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            if self.camera.view.collidepoint(pointer):
                hand.press(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1:
            hand.release(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 3:
            hand.let_go()
        elif event.type == pygame.MOUSEWHEEL:
            self.log.scroll(round(event.precise_y * 60 * self.app.scale))
        elif event.type == pygame.KEYDOWN:
            self.press_key(event)

    def press_key(self, event: Event) -> None:
        raise NotImplementedError

    def _open(self, dialog: Screen) -> None:
        self.steering.release()
        self.hand.let_go()
        self.app.show(dialog)

    def idle(self, seconds: float) -> bool:
        return self.tabletop.update(seconds)

    def clear_spot(self, rect: Rect) -> Rect:
        """It stays put for as long as it is the same question, so that its buttons do not jump."""
        asking = self.advice, self.hand.chosen, self.camera.view
        if self._spot is None or self._spot[0] != asking:
            units = [self.camera.rect(unit.block.bounds(1)) for unit in self.controller.view.units.values()]
            units += [self.camera.rect(unit.block.bounds(4)) for unit in self.hand.units] * len(units)
            inner = self.camera.view.inflate(-20, -20)
            spots = (rect.move_to(**{corner: getattr(inner, corner)}) for corner in CORNERS)
            self._spot = asking, min(spots, key=lambda spot: len(spot.collidelistall(units)))
        return rect.move_to(center=self._spot[1].center)

    def gaze(self, pen: Pen) -> Gaze:
        hand, pixel = self.hand, (pen.pointer[0], pen.pointer[1])
        if self.controller.show.playing:
            return Gaze(None, None, None)
        if self.controller.view.asking:  # in the middle of an order, there are no odds to give
            return Gaze(hand.unit_at(pixel), None, None)
        pointed, aim, sighting = hand.unit_at(pixel), hand.aim(pixel), None
        if hand.wielding and aim:
            sighting = self.advice.aiming(hand.wielding.aimed(aim))
        elif hand.unit and aim:
            sighting = self.advice.sighting(hand.unit.id, aim)
        if sighting:
            return Gaze(pointed, PossibleAttack(sighting.forecast) if sighting.forecast else None, sighting)
        return Gaze(pointed, battle_panel_contents.prospect_for(hand, self.advice, pointed), None)

    def draw_table(self, pen: Pen, gaze: Gaze) -> None:
        prospect = gaze.prospect if isinstance(gaze.prospect, PossibleAttack) else None
        self.tabletop.draw(pen, self.advice, gaze.pointed, prospect, gaze.sighting)
        if self.tabletop.unfinished and self.app.screens[-1] is self:  # as when this frame has a new layout
            self.app.draw_again()

    def panel_contents(self, main: Tool, gaze: Gaze) -> Contents:
        contents = battle_panel_contents.contents_for(
            self.hand, self.advice, main, gaze.pointed, gaze.prospect
        )
        if self.hand.plan or (gaze.sighting and gaze.sighting.forecast):
            return contents
        return contents._replace(powers=power_tools(self.app, self.hand, self.advice))
