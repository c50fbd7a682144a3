"""Drawing the table in play: the units, and whatever the player is pointing at or dragging."""

import pygame
from pygame import Rect

from board.engine.display import PossibleAttack, Sighting
from board.engine.movement.placing import InZone
from board.engine.movement.planning import MovePlanner
from board.engine.state import Unit
from board.table.geometry import bounds_of
from board.table.sides import Side
from board.view import theme
from board.view.battle.cards import draw_sum
from board.view.battle.gestures import HANDLE, Gesture, Gestures
from board.view.battle.previews import Previews
from board.view.pen import Pen
from board.view.scenery import Scenery
from board.view.table import overlays, shots, strokes
from board.view.table.backdrop import Marks
from board.view.table.figures import draw_ring
from board.view.table.pieces import Pieces
from board.view.table.shades import draw_shades


class Tabletop:
    def __init__(self, hand: Gestures) -> None:
        self.hand, self.controller, self.camera = hand, hand.controller, hand.camera
        self.scenery = Scenery(hand.controller.view)
        self.pieces = Pieces()
        self.covered: Rect | None = None
        """A card that lies on the table, which the dice keep clear of."""
        self.threats = False
        """Whether to show where the enemy could reach."""

    @property
    def _enemy(self) -> Side:
        return (self.controller.show.viewer or self.controller.acting).other

    @property
    def unfinished(self) -> bool:
        """Whether something was left for a later frame."""
        blurred = self.scenery.backdrop.is_blurred(self.camera) or self.pieces.blurred
        return blurred or self.hand.hurried or self.hand.labels.unsettled

    def update(self, seconds: float) -> bool:
        """Returns True while there is more to show."""
        surveying = self.threats and self.controller.advice.survey_threats(self._enemy)
        return self.scenery.backdrop.update(self.camera, seconds) or surveying or self.unfinished

    def draw(
        self,
        pen: Pen,
        advice: Previews,
        pointed: Unit | None,
        prospect: PossibleAttack | None,
        sighting: Sighting | None,
    ) -> None:
        hand, camera, show = self.hand, self.camera, self.controller.show
        still, units = not show.playing, show.units()
        marks = self._ground_marks(advice) if still else []
        self.scenery.draw(pen, camera, show.state, hand.preferences.grid, marks)
        if still and hand.plan:
            with pen.within(camera.table):
                draw_shades(
                    pen, camera, advice.fire_after(hand.plan, None if hand.hurried else hand.foresight)
                )
        self.pieces.draw(pen, camera, show.state, units)
        if still:
            self._draw_rings(pen, advice, pointed)
        ready = advice.ready if still and self.controller.players_turn and show.state.clock.turn else ()
        hand.labels.draw(pen, camera, show.state, units, ready, hand.chosen)
        if still:
            self._draw_hand(pen, prospect)
            if sighting:
                shots.draw_sighting(pen, camera, sighting, (pen.pointer[0], pen.pointer[1]))
        if show.pinned:
            draw_sum(pen, camera.view, show.pinned, show.unpin)
        show.draw(pen, camera, self.covered)
        if side := self.controller.herald:
            at = camera.view.centerx, camera.view.top + pen.px(60)
            pen.tag(
                f"  {side.label}'s turn  ",
                theme.SIDES[side],
                theme.CREAM,
                theme.Style(theme.CAPITALS, 30),
                center=at,
            )
        if self.controller.notice:
            x, y = camera.view.midbottom
            pen.note(self.controller.notice, camera.view, theme.BRASS, midbottom=(x, y - pen.px(34)))
        pen.surface.set_clip(None)

    def _ground_marks(self, advice: Previews) -> Marks:
        """All but a ghost's field of fire, which changes with every frame."""
        hand, view, unit = self.hand, advice.view, self.hand.unit
        marks = []
        if isinstance(hand.drag_rules, InZone):
            marks.append(
                overlays.zone_shades(
                    zone for zone in view.setup.terrain.zones if zone.side is self.controller.acting
                )
            )
        if self.threats:
            marks.append(advice.threats(self._enemy))
        if unit and not hand.wielding:
            marks.append([] if hand.plan else advice.fire(unit.id))
            marching = isinstance(hand.drag_rules, MovePlanner) and not hand.why_fixed(unit)
            if not unit.routed and (marching or unit.side is not advice.phase.side(view)):
                marks.append(advice.reach(unit.id))
        return marks

    def _draw_rings(self, pen: Pen, advice: Previews, pointed: Unit | None) -> None:
        hand, unit = self.hand, self.hand.unit
        if unit and hand.commands(unit) and not hand.plan and advice.view.clock.turn:
            for name in advice.targets(unit.id):
                draw_ring(pen, self.camera, advice.view.units[name].block, theme.ALARM)
        for name in hand.focus.units if hand.focus else ():
            draw_ring(pen, self.camera, advice.view.units[name].block, theme.CREAM)
        if pointed and not hand.plan:
            draw_ring(pen, self.camera, pointed.block, theme.WHITE)
        for chosen in hand.units:
            draw_ring(pen, self.camera, chosen.block, theme.BRASS, 2.5)

    def _draw_hand(self, pen: Pen, prospect: PossibleAttack | None) -> None:
        hand, camera = self.hand, self.camera
        pointer = pen.pointer[0], pen.pointer[1]
        if prospect and prospect.line:
            overlays.draw_line(pen, camera, prospect.line, prospect.note)
        if hand.plan:
            overlays.draw_plan(pen, camera, self.controller.view, hand.plan)
            overlays.draw_plan_note(pen, camera, hand.plan, pointer)
        elif not hand.measuring:
            held = hand.handle_at(pointer)
            for number, handle in enumerate(hand.handles()):
                pygame.draw.aacircle(pen.surface, theme.NIGHT, handle, pen.px(HANDLE))
                pygame.draw.aacircle(
                    pen.surface, theme.WHITE if number == held else theme.BRASS, handle, pen.px(HANDLE - 2)
                )
            if held is not None:
                pen.tag("Drag to wheel", within=camera.view, midbottom=(pointer[0], pointer[1] - pen.px(14)))
        if hand.grip and hand.grip.moved and hand.grip.gesture is Gesture.BOX:
            left, top, right, bottom = bounds_of([camera.pixel(hand.grip.start), pointer])
            box = Rect(left, top, right - left, bottom - top)
            strokes.wash(
                pen.surface, [([box.topleft, box.topright, box.bottomright, box.bottomleft], theme.CREAM, 40)]
            )
            pygame.draw.rect(pen.surface, theme.CREAM, box, 1)
        if hand.ruler:
            overlays.draw_ruler(pen, camera, hand.ruler, self.controller.referee.inch_stands_for)
