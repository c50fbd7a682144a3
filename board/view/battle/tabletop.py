"""Drawing the table in play: the units, and whatever the player is pointing at or dragging."""

import pygame
from pygame import Rect

from board.engine.display import PossibleAttack, Sighting
from board.engine.movement.placing import InZone
from board.engine.movement.planning import MovePlanner
from board.engine.state import Unit
from board.engine.written_orders import OrderSketch
from board.table.geometry import bounds_of
from board.table.sides import Side
from board.view import theme
from board.view.battle.gestures import DragKind, Gestures
from board.view.battle.previews import Previews
from board.view.battle.selection import HANDLE
from board.view.pen import Pen
from board.view.scenery import Scenery
from board.view.table import orders, overlays, shots, strokes
from board.view.table.backdrop import Marks
from board.view.table.figures import draw_ring
from board.view.table.ranges import Ranges, name_ranges, range_shades
from board.view.table.shades import draw_shades
from board.view.table.unit_pictures import UnitPictures


class Tabletop:
    """Draws the table of a battle in play, from the ground up to the notices."""

    def __init__(self, gestures: Gestures) -> None:
        self.gestures, self.controller, self.camera = gestures, gestures.controller, gestures.camera
        self.scenery = Scenery(gestures.controller.view)
        self.unit_pictures = UnitPictures()
        self.covered: Rect | None = None
        """A card that lies on the table, which the dice keep clear of."""
        self.threats = False
        """Whether to show where the enemy could reach."""

    @property
    def _enemy(self) -> Side:
        return (self.controller.playback.viewer or self.controller.acting).other

    @property
    def unfinished(self) -> bool:
        """Whether something was left for a later frame."""
        blurred = self.scenery.backdrop.is_blurred(self.camera) or self.unit_pictures.blurred
        gestures = self.gestures
        return blurred or gestures.preview_stale or gestures.summing or gestures.labels.unsettled

    def update(self, seconds: float) -> bool:
        """Returns True while there is more to show."""
        surveying = self.threats and self.controller.previews.survey_threats(self._enemy)
        return self.scenery.backdrop.update(self.camera, seconds) or surveying or self.unfinished

    def draw(
        self,
        pen: Pen,
        previews: Previews,
        pointed: Unit | None,
        prospect: PossibleAttack | None,
        sighting: Sighting | None,
    ) -> None:
        gestures, camera, playback = self.gestures, self.camera, self.controller.playback
        still, units = not playback.playing, playback.units()
        marks = self._ground_marks(previews) if still else []
        self.scenery.draw(pen, camera, playback.state, gestures.preferences.grid, marks, playback.remains)
        if still and gestures.plan:
            with pen.within(camera.table):
                draw_shades(
                    pen,
                    camera,
                    previews.fire_after(
                        gestures.plan, None if gestures.preview_stale else gestures.drag_preview
                    ),
                )
        self.unit_pictures.draw_flat(pen, camera, playback.state, units)
        if still:
            self._draw_rings(pen, previews, pointed)
        self.unit_pictures.draw_figures(pen, camera)
        sketches = self._sketches(previews) if still else []
        orders.draw_sketches(pen, camera, previews.view, sketches)
        ready = previews.ready if still and self.controller.players_turn and playback.state.clock.turn else ()
        gestures.labels.draw(pen, camera, playback.state, units, ready, gestures.chosen)
        if still:
            if (ranges := self._ranges(previews)).powers:
                bases = [camera.rect(unit.block.bounds(0.5)) for unit in units]
                name_ranges(pen, camera, ranges, [*bases, *gestures.labels.rects.values()])
            orders.name_sketches(pen, camera, previews.view, sketches)
            self._draw_gestures(pen, prospect)
            if sighting:
                shots.draw_sighting(pen, camera, sighting, (pen.pointer[0], pen.pointer[1]))
        playback.draw(pen, camera, self.covered)
        if self.controller.notice:
            x, y = camera.view.midbottom
            pen.note(self.controller.notice, camera.view, theme.BRASS, midbottom=(x, y - pen.px(34)))
        pen.surface.set_clip(None)

    def _sketches(self, previews: Previews) -> list[OrderSketch]:
        """The written orders, but for those that a drag is rewriting."""
        plan = self.gestures.plan
        in_hand = {ghost.unit for ghost in plan.ghosts} if plan and plan.order else set()
        return [sketch for name, sketch in previews.sketches.items() if name not in in_hand]

    def _ground_marks(self, previews: Previews) -> Marks:
        """The shaded areas that last between frames: zones, threats, fire and reach."""
        gestures, view, unit = self.gestures, previews.view, self.gestures.unit
        marks = []
        if isinstance(gestures.drag_rules, InZone):
            marks.append(
                overlays.zone_shades(
                    zone for zone in view.setup.terrain.zones if zone.side is self.controller.acting
                )
            )
        if self.threats:
            marks.append(previews.threats(self._enemy))
        if unit and not gestures.aimed_power:
            marks.append([] if gestures.plan else previews.fire(unit.id))
            marching = isinstance(gestures.drag_rules, MovePlanner) and not gestures.why_fixed(unit)
            if not unit.routed and (marching or unit.side is not previews.phase.side(view)):
                marks.append(previews.reach(unit.id))
        marks.append(range_shades(self._ranges(previews)))
        return marks

    def _ranges(self, previews: Previews) -> Ranges:
        """The ranges of the chosen unit's powers. That of one which is pointed at or being aimed is lit."""
        gestures, unit = self.gestures, self.gestures.unit
        if not (unit and gestures.commands(unit)) or gestures.refereeing:
            return Ranges()
        ranges = previews.ranges(unit.id)
        lit = next((power for power in ranges if power.label == gestures.pointed_button), None)
        if gestures.aimed_power:
            lit = gestures.aimed_power.power
        if lit is None:
            return Ranges(tuple((power.label, reach) for power, reach in ranges.items() if not reach.minor))
        return Ranges(((lit.label, ranges[lit]),), lit=True) if lit in ranges else Ranges()

    def _draw_rings(self, pen: Pen, previews: Previews, pointed: Unit | None) -> None:
        gestures, unit = self.gestures, self.gestures.unit
        if unit and gestures.commands(unit) and not gestures.plan and previews.view.clock.turn:
            for name in previews.targets(unit.id):
                draw_ring(pen, self.camera, previews.view.units[name].block, theme.ALARM)
        if gestures.focus:
            for name in gestures.focus.units:
                draw_ring(pen, self.camera, previews.view.units[name].block, theme.CREAM)
        if pointed and not gestures.plan:
            draw_ring(pen, self.camera, pointed.block, theme.WHITE)
        for chosen in gestures.units:
            draw_ring(pen, self.camera, chosen.block, theme.BRASS, 2.5)

    def _draw_waypoints(self, pen: Pen) -> None:
        press, unit = self.gestures.mouse_press, self.gestures.unit
        if press and unit:
            for offset in press.waypoints:
                pixel = self.camera.pixel(self.camera.elevation.lifted(unit.block.moved(offset).pose.point))
                pygame.draw.aacircle(pen.surface, theme.NIGHT, pixel, pen.px(6))
                pygame.draw.aacircle(pen.surface, theme.CREAM, pixel, pen.px(4))

    def _draw_gestures(self, pen: Pen, prospect: PossibleAttack | None) -> None:
        gestures, camera = self.gestures, self.camera
        pointer = pen.pointer[0], pen.pointer[1]
        if prospect and prospect.line:
            overlays.draw_line(pen, camera, prospect.line, prospect.note)
        if gestures.plan:
            overlays.draw_plan(pen, camera, self.controller.view, gestures.plan)
            for ghost in gestures.plan.ghosts:
                orders.draw_half_move(pen, camera, ghost)
            self._draw_waypoints(pen)
            overlays.draw_plan_note(pen, camera, gestures.plan, pointer)
        elif not gestures.measuring:
            held = gestures.handle_at(pointer)
            for number, handle in enumerate(gestures.handles()):
                pygame.draw.aacircle(pen.surface, theme.NIGHT, handle, pen.px(HANDLE))
                pygame.draw.aacircle(
                    pen.surface, theme.WHITE if number == held else theme.BRASS, handle, pen.px(HANDLE - 2)
                )
            if held is not None:
                tip = "Drag to wheel the line" if gestures.line.outline else "Drag to wheel"
                pen.tag(tip, within=camera.view, midbottom=(pointer[0], pointer[1] - pen.px(14)))
        if (
            gestures.mouse_press
            and gestures.mouse_press.moved
            and gestures.mouse_press.gesture is DragKind.BOX
        ):
            left, top, right, bottom = bounds_of([camera.pixel(gestures.mouse_press.start), pointer])
            box = Rect(left, top, right - left, bottom - top)
            strokes.wash(
                pen.surface, [([box.topleft, box.topright, box.bottomright, box.bottomleft], theme.CREAM, 40)]
            )
            pygame.draw.rect(pen.surface, theme.CREAM, box, 1)
        if gestures.ruler:
            overlays.draw_ruler(pen, camera, gestures.ruler, self.controller.referee.inch_stands_for)
