"""The referee's tools that take over the mouse: laying terrain, placing a new unit, and laying markers."""

import math
from functools import partial
from typing import ClassVar

import pygame
from pygame import Event, Rect

from board.armies.random_army import usual_figures
from board.armies.roster import comes_singly, type_name
from board.engine.adding_units import newcomer
from board.engine.events import Put, changed
from board.engine.movement.drag import Ghost
from board.engine.movement.leaping import centred
from board.engine.orders import AddUnit, LayPin, LiftPin, Refusal, SetTerrain
from board.limits import MOST_FIGURES
from board.table.geometry import Point, Pose
from board.table.sides import Side
from board.table.terrain import Terrain
from board.table.zones import home_of
from board.view import theme
from board.view.app import App
from board.view.battle.controller import BattleController
from board.view.pen import ButtonStyle, Pen
from board.view.table import pins
from board.view.table.camera import Camera
from board.view.table.figures import draw_ghosts, draw_ring
from board.view.table_tools.terrain_tools import Carrying, TerrainTools
from board.view.table_tools.troop_picker import pick_troop
from board.view.widgets.controls import Chip, chips, stepper
from board.view.widgets.text_prompt import TextPrompt, ask_number
from rules.profiles import Profile

ROW, GAP = 34, 8


class RefereeMode:
    """A tool in the referee's hand. It has the left button on the table, and the side panel."""

    title: ClassVar[str]

    def __init__(self, app: App, controller: BattleController, camera: Camera) -> None:
        self.app, self.controller, self.camera = app, controller, camera

    @property
    def hint(self) -> str:
        """What to do next."""
        raise NotImplementedError

    def intercept(self, event: Event) -> bool:
        """Sees an event before the buttons do. Returns True if it was for this tool."""
        return False

    def handle(self, event: Event) -> bool:
        """Returns True if the event was for this tool."""
        is_left = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == 1
        if is_left and event.type == pygame.MOUSEBUTTONDOWN and (point := self.pointed()):
            self.click(point)
        return is_left

    def pointed(self) -> Point | None:
        """The place under the pointer, if that is on the table."""
        camera, pixel = self.camera, self.app.pointer
        return camera.place(pixel) if camera.table.clip(camera.view).collidepoint(pixel) else None

    def click(self, point: Point) -> None:
        pass

    def draw_on_table(self, pen: Pen) -> None:
        pass

    def draw_controls(self, pen: Pen, area: Rect) -> int:
        """Returns the y below them."""
        return area.y


class LayingTerrain(RefereeMode):
    title = "Terrain"

    def __init__(self, app: App, controller: BattleController, camera: Camera) -> None:
        super().__init__(app, controller, camera)
        self.tools = TerrainTools(app, lambda: camera, lambda: controller.view.setup.terrain, self._change)

    def _change(self, terrain: Terrain, _: Carrying) -> None:
        above = tuple(layer.above for layer in terrain.art.layers) if terrain.art else ()
        self.controller.give(SetTerrain(terrain.pieces, above))

    @property
    def hint(self) -> str:
        return self.tools.hint

    def intercept(self, event: Event) -> bool:
        return self.tools.intercept(event)

    def handle(self, event: Event) -> bool:
        return self.tools.handle(event) or super().handle(event)

    def draw_on_table(self, pen: Pen) -> None:
        self.tools.draw_on_table(pen)

    def draw_controls(self, pen: Pen, area: Rect) -> int:
        return self.tools.draw_palette(pen, area)


class AddingUnits(RefereeMode):
    title = "Add a unit"

    def __init__(self, app: App, controller: BattleController, camera: Camera) -> None:
        super().__init__(app, controller, camera)
        self.side, self.figures, self.turned = controller.acting, 1, 0
        self.troop: Profile | None = None

    @property
    def hint(self) -> str:
        return "Click the table to put the unit down." if self.troop else "Choose a troop type."

    def pick(self) -> None:
        """Offers the types that are in sight, so as to betray none that is hidden, and then the roster."""
        view, referee = self.controller.view, self.controller.referee
        fielded = (view.troop(unit) for unit in view.army(self.side))
        own = [troop for troop in fielded if troop.cost and troop not in referee.roster]
        pick_troop(self.app, self.title, referee, own, self._take)

    def _take(self, troop: Profile) -> None:
        self.troop, self.figures = troop, usual_figures(self.controller.referee, troop)

    def _set_figures(self, figures: int) -> None:
        self.figures = max(1, min(MOST_FIGURES, figures))

    def _set_side(self, side: Side) -> None:
        self.side, self.turned = side, 0

    def _turn(self, degrees: int) -> None:
        self.turned += degrees

    def _order_at(self, troop: Profile, point: Point) -> AddUnit:
        """With the unit's centre at a point, facing away from its own edge. May raise Refusal."""
        view = self.controller.view
        heading = (home_of(view.setup.terrain, self.side) + 180 + self.turned) % 360
        order = AddUnit(self.side, troop, self.figures, Pose(*point, heading))
        _, unit = newcomer(view, self.controller.referee, order)
        return AddUnit(self.side, troop, self.figures, centred(unit.block, point, heading).pose)

    def click(self, point: Point) -> None:
        if self.troop:
            try:
                self.controller.give(self._order_at(self.troop, point))
            except Refusal as refusal:
                self.controller.say(str(refusal))

    def draw_on_table(self, pen: Pen) -> None:
        view, referee, point = self.controller.view, self.controller.referee, self.pointed()
        if not (self.troop and point and self.app.screens[-1] is self.app.screens[0]):
            return
        try:
            define, unit = newcomer(view, referee, self._order_at(self.troop, point))
        except Refusal:
            return
        fits = view.field(unit, referee.barred(self.troop)).fits(unit.block)
        draw_ghosts(pen, self.camera, changed(view, [define, Put(unit)]), [Ghost(unit.id, unit.block)], 190)
        draw_ring(pen, self.camera, unit.block, theme.CREAM if fits else theme.ALARM)

    def draw_controls(self, pen: Pen, area: Rect) -> int:
        row, step = area.move_to(height=pen.px(ROW)), pen.px(ROW + GAP)
        label = type_name(self.troop) if self.troop else "Choose a troop type…"
        pen.button(row, label, self.pick, ButtonStyle.RAISED, "Choose another type" if self.troop else "")
        row = row.move(0, step)
        sides = (Chip(f"For {side.label}", side is self.side, partial(self._set_side, side)) for side in Side)
        chips(pen, row.x, row.y, row.width, sides, ROW)
        row = row.move(0, step)
        if self.troop and not comes_singly(self.troop):
            words, field = pen.columns(row, 2)
            pen.text("Figures", colour=theme.MUTED, midleft=words.midleft)
            typed = partial(ask_number, self.app, "Figures", self.figures, self._set_figures, 4)
            stepper(pen, field, "figures", self.figures, self._set_figures, typed)
            row = row.move(0, step)
        for cell, (label, degrees) in zip(
            pen.columns(row, 2), (("Turn left", -45), ("Turn right", 45)), strict=True
        ):
            pen.button(cell, label, partial(self._turn, degrees), ButtonStyle.RAISED, style=theme.LABEL)
        return row.y + step


class LayingMarkers(RefereeMode):
    title = "Markers"

    @property
    def hint(self) -> str:
        return "Click the table to lay a marker, or click a marker to take it away."

    def click(self, point: Point) -> None:
        controller, reach = self.controller, 1.5 * pins.RADIUS * self.camera.scale / self.camera.inch
        for number, pin in enumerate(controller.view.pins):
            if math.dist(pin.at, point) <= reach:
                controller.give(LiftPin(number))
                return
        label = f"Marker {len(controller.view.pins) + 1}"
        self.app.show(
            TextPrompt(self.app, "Label the marker", label, lambda text: controller.give(LayPin(point, text)))
        )
