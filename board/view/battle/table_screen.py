"""What a battle and a lesson have in common: a table on which the mouse moves the figures."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from board.engine.display import PossibleAttack, Sighting
from board.engine.events import Event as BattleEvent
from board.engine.state import Unit
from board.review.record import Viewer
from board.view.app import App, Screen
from board.view.battle.attack_menu import draw_attack_menu
from board.view.battle.bars import ToolButton
from board.view.battle.camera_controls import CameraControls
from board.view.battle.controller import BattleController
from board.view.battle.gestures import Gestures
from board.view.battle.log import BattleLog
from board.view.battle.log_marker import LogMarker
from board.view.battle.panel import PanelContents
from board.view.battle.panel_contents import contents_for, prospect_for
from board.view.battle.powers import power_tools, take_option
from board.view.battle.presenter import Presenter
from board.view.battle.previews import Previews
from board.view.battle.tabletop import Tabletop
from board.view.pen import Pen
from board.view.table.camera import Camera

CORNERS = "bottomright", "midright", "topright", "bottomleft", "midleft", "topleft"


class Hover(NamedTuple):
    """What is under the pointer, and what the chosen unit could do to it."""

    pointed: Unit | None
    prospect: PossibleAttack | str | None
    sighting: Sighting | None


class TableScreen(Screen):
    """A screen with a camera, gestures, a tabletop and a log."""

    def __init__(self, app: App, controller: BattleController) -> None:
        super().__init__(app)
        self.controller = controller
        terrain = controller.battle.opening.setup.terrain
        self.camera = Camera(terrain.width, terrain.height)
        self.camera_controls = CameraControls(self.camera)
        self.gestures = Gestures(controller, self.camera, app.preferences)
        self.tabletop, self.log = Tabletop(self.gestures), BattleLog(on_open=self._mark_entry)
        self.log_marker = LogMarker(self.camera)
        self._marked_in: Previews | None = None
        self.presenter = Presenter(app.preferences, self.camera)
        self._spot: tuple[object, Rect] | None = None

    @property
    def previews(self) -> Previews:
        return self.controller.previews

    def _mark_entry(self, event: BattleEvent) -> None:
        viewer = None if self.controller.view.result else self.controller.playback.viewer
        self.log_marker.mark(event, self.controller.battle, Viewer(viewer) if viewer else Viewer.REFEREE)
        self._marked_in = self.previews

    def handle(self, event: Event) -> None:
        gestures, pointer = self.gestures, self.app.pointer
        if event.type == pygame.MOUSEMOTION:
            spot = self.app.hotspot_at(pointer)
            gestures.pointed_button = spot.label if spot else ""
        if self._marks_route(event):
            return
        if self.presenter.consumes(event) or self.camera_controls.consumes(event, pointer):
            return
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            if self.camera.view.collidepoint(pointer):
                self._marked_in = None
                gestures.press(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1:
            gestures.release(event.pos, double=event.dict.get("clicks", 1) > 1)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 3:
            gestures.cancel_drag()
        elif event.type == pygame.MOUSEWHEEL:
            self.log.scroll(round(event.precise_y * 60 * self.app.scale))
        elif event.type == pygame.KEYDOWN:
            self.press_key(event)

    def _marks_route(self, event: Event) -> bool:
        """Sets or lifts a waypoint, if that is what an event asks in the middle of a drag."""
        if not self.gestures.takes_waypoints:
            return False
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_w or (event.type == pygame.MOUSEBUTTONDOWN and event.button == 2):
            self.gestures.add_waypoint(self.app.pointer)
        elif key == pygame.K_BACKSPACE:
            self.gestures.drop_waypoint()
        else:
            return False
        return True

    def press_key(self, event: Event) -> None:
        raise NotImplementedError

    def open(self, dialog: Screen) -> None:
        self.camera_controls.release()
        self.gestures.cancel_drag()
        self.app.show(dialog)

    def idle(self, seconds: float) -> bool:
        return self.tabletop.update(seconds)

    def clear_spot(self, rect: Rect) -> Rect:
        """The corner that hides the fewest units. It stays the same until the question changes."""
        asking = self.previews, self.gestures.chosen, self.camera.view
        if self._spot is None or self._spot[0] != asking:
            units = [self.camera.rect(unit.block.bounds(1)) for unit in self.controller.view.units.values()]
            units += [self.camera.rect(unit.block.bounds(4)) for unit in self.gestures.units] * len(units)
            inner = self.camera.view.inflate(-20, -20)
            spots = (rect.move_to(**{corner: getattr(inner, corner)}) for corner in CORNERS)
            self._spot = asking, min(spots, key=lambda spot: len(spot.collidelistall(units)))
        return rect.move_to(center=self._spot[1].center)

    def hover(self, pen: Pen) -> Hover:
        gestures, pixel = self.gestures, (pen.pointer[0], pen.pointer[1])
        if self.controller.playback.playing:
            return Hover(None, None, None)
        if self.controller.view.asking:  # in the middle of an order, there are no odds to give
            return Hover(gestures.unit_at(pixel), None, None)
        pointed, aim, sighting = gestures.unit_at(pixel), gestures.aim(pixel), None
        if gestures.aimed_power and aim:
            sighting = self.previews.aiming(gestures.aimed_power.aimed(aim))
        elif gestures.unit and aim:
            sighting = self.previews.sighting(gestures.unit.id, aim)
        if sighting:
            return Hover(pointed, PossibleAttack(sighting.forecast) if sighting.forecast else None, sighting)
        return Hover(pointed, prospect_for(gestures, self.previews, pointed), None)

    def draw_table(self, pen: Pen, hover: Hover) -> None:
        prospect = hover.prospect if isinstance(hover.prospect, PossibleAttack) else None
        self.tabletop.draw(pen, self.previews, hover.pointed, prospect, hover.sighting)
        if self._marked_in is self.previews:  # any order, or a change of viewer, puts the mark away
            self.log_marker.draw(pen, self.log.opened)
        if (menu := self.gestures.attack_menu) and not self.controller.playback.playing:
            draw_attack_menu(pen, self.camera, menu, partial(take_option, self.app, self.gestures))
        if self.tabletop.unfinished and self.app.screens[-1] is self:  # as when this frame has a new layout
            self.app.draw_again()

    def panel_contents(self, main: ToolButton, hover: Hover) -> PanelContents:
        contents = contents_for(self.gestures, self.previews, main, hover.pointed, hover.prospect)
        if self.gestures.plan or (hover.sighting and hover.sighting.forecast):
            return contents
        return contents._replace(powers=power_tools(self.app, self.gestures, self.previews))
