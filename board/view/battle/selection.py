"""The chosen units: which they are, whether they may be dragged, and what lies under the pointer."""

import math

from board.engine.assault.crews import crew_at
from board.engine.movement.drag import DragRules
from board.engine.movement.placing import FreeHand
from board.engine.state import Unit
from board.files.preferences import Preferences
from board.table.block import Block
from board.table.geometry import Point
from board.view.battle.chosen_line import ChosenLine
from board.view.battle.controller import BattleController
from board.view.table.camera import Camera
from board.view.table.labels import Labels
from board.view.table.picking import shown_bases
from board.view.table.pieces import TOKEN, is_tiny

Pixel = tuple[int, int]
BODY_HEIGHT = 0.45
"""Inches by which a miniature's head shows above the far edge of its base."""
CLICK_SLACK = 5
"""Pixels that the pointer may move and still make a click."""
HANDLE = 8


def _covers(block: Block, point: Point, margin: float) -> bool:
    right, ahead = block.pose.local(point)
    return abs(right) <= block.width / 2 + margin and -block.depth - margin <= ahead <= margin


class Selection:
    def __init__(self, controller: BattleController, camera: Camera, preferences: Preferences) -> None:
        self.controller, self.camera, self.preferences = controller, camera, preferences
        self.chosen: list[str] = []
        self.labels = Labels()
        """A label is as good to click as its unit, and a ram or a siege tower as its crew."""
        self.refereeing = False
        self._line: tuple[object, ChosenLine] | None = None

    @property
    def units(self) -> list[Unit]:
        units = self.controller.view.units
        return [units[name] for name in self.chosen if name in units]

    @property
    def unit(self) -> Unit | None:
        """The chosen unit, if there is exactly one."""
        return self.units[0] if len(self.units) == 1 else None

    @property
    def drag_rules(self) -> DragRules | None:
        return (
            FreeHand(self.controller.referee.barred) if self.refereeing else self.controller.phase.drag_rules
        )

    @property
    def line(self) -> ChosenLine:
        units = self.units
        ordered = self.refereeing or all(map(self.commands, units))
        key = self.controller.previews, list(self.chosen), self.refereeing, ordered
        if self._line is None or self._line[0] != key:
            self._line = key, ChosenLine(self.controller.view, units, self.drag_rules if ordered else None)
        return self._line[1]

    def commands(self, unit: Unit) -> bool:
        """Whether the player may give this unit orders now."""
        return self.controller.players_turn and unit.side is self.controller.acting

    def why_fixed(self, unit: Unit) -> str | None:
        """Why a unit can't be dragged, or None if it can."""
        controller = self.controller
        if controller.view.result:
            return "The battle is over."
        if not (self.refereeing or self.commands(unit)):
            return f"It is {controller.acting.label}'s turn."
        if self.drag_rules is None:
            return f"Units can't move in the {controller.phase.title(controller.view).lower()} phase."
        return self.drag_rules.why_fixed(controller.view, unit)

    @property
    def ghosts(self) -> dict[str, Block]:
        """Where the orders that are being written put their units."""
        sketches = (
            self.controller.previews.sketches if self.controller.writing and not self.refereeing else {}
        )
        return {name: sketch.ghost.block for name, sketch in sketches.items() if sketch.ghost}

    def ghost_at(self, pixel: Pixel) -> str | None:
        """The unit whose ghost is under a pixel, unless a unit itself is."""
        point, slack = self.camera.point(pixel), CLICK_SLACK * self.camera.scale / self.camera.inch
        if not (ghosts := self.ghosts) or shown_bases(self.controller.view).nearest(point, 0):
            return None
        shown = self.camera.elevation.shown
        return next(
            (name for name, block in reversed(ghosts.items()) if _covers(shown(block), point, slack)), None
        )

    def unit_at(self, pixel: Pixel) -> Unit | None:
        """A ghost is as good to click as its unit."""
        view, camera = self.controller.view, self.camera
        if not camera.view.collidepoint(pixel):
            return None
        if ghost := self.ghost_at(pixel):
            return view.units[ghost]
        bases = shown_bases(view)
        name = bases.nearest(camera.point(pixel), CLICK_SLACK * camera.scale / camera.inch)
        token = bases.nearest(camera.point(pixel), TOKEN / 2.5)
        name = token if token and is_tiny(view.units[token].block) else name
        if not name and not self.preferences.counters:  # a miniature's body is drawn above its base
            x, y = camera.point(pixel)
            name = bases.nearest((x, y + BODY_HEIGHT), 0.05)
        name = name or next(
            (name for name, rect in self.labels.rects.items() if rect.collidepoint(pixel)), None
        )
        return view.units.get(name or crew_at(view, camera.point(pixel)))

    def handles(self) -> list[Point]:
        """The pixels of the wheeling handles, just outside the front corners of the chosen unit or line."""
        unit = self.unit
        block = (
            self.ghosts.get(unit.id, unit.block) if unit and not self.why_fixed(unit) else self.line.outline
        )
        if block is None:
            return []
        block = self.camera.elevation.shown(block)
        out = HANDLE * self.camera.scale / self.camera.inch
        return self.camera.pixels(
            block.pose.at(side * (max(block.width, TOKEN) / 2 + out), out / 2) for side in (-1, 1)
        )

    def handle_at(self, pixel: Pixel) -> int | None:
        near = (
            at
            for at, handle in enumerate(self.handles())
            if math.dist(handle, pixel) <= 1.3 * HANDLE * self.camera.scale
        )
        return next(near, None)
