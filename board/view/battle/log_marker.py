"""Marking on the table where the log's open entry happened."""

import pygame

from board.engine.battle import Battle
from board.engine.events import Event
from board.engine.movement.drag import Ghost
from board.review.event_place import EventPlace, place_of
from board.review.record import Viewer
from board.table.geometry import bounds_of
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.camera import Camera
from board.view.table.figures import draw_ghosts, draw_ring

MARGIN = 2.0
"""Inches round the place that are lit, and brought into view."""
SHADE = 130, 130, 130
"""What the rest of the table is multiplied by."""


class LogMarker:
    """Lights the place of one event, and shows those who took part as they then stood."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.event: Event | None = None
        self.place: EventPlace | None = None

    def mark(self, event: Event, battle: Battle, viewer: Viewer) -> None:
        self.event, self.place = event, place_of(event, battle, viewer)
        if self.place:
            bounds = bounds_of(self.place.points, MARGIN)
            needed = self.camera.rect(bounds)
            if needed.width > self.camera.view.width or needed.height > self.camera.view.height:
                self.camera.show_all()
            elif not self.camera.view.contains(needed.clip(self.camera.table)):
                self.camera.bring_into_view(bounds)

    def draw(self, pen: Pen, opened: Event | None) -> None:
        """Draws nothing unless its event is still the one that is open in the log."""
        place, camera = self.place, self.camera
        if not (place and opened and opened is self.event):
            return
        lit = camera.rect(bounds_of(place.points, MARGIN))
        with pen.within(camera.view):
            _shade_round(pen, lit.clip(camera.view), camera.view)
            pygame.draw.rect(pen.surface, theme.BRASS, lit, pen.px(1.5))
            strokes.wash(pen.surface, [(camera.pixels(area), theme.BRASS, 110) for area in place.areas])
            draw_ghosts(pen, camera, place.state, [Ghost(unit.id, unit.block) for unit in place.units], 190)
            for unit in place.units:
                draw_ring(pen, camera, unit.block, theme.BRASS, 2.5)
            for path in place.paths:
                strokes.dashes(
                    pen.surface, theme.WHITE, camera.pixels(map(camera.elevation.lifted, path)), pen.px(2)
                )
            for pixel in camera.pixels(map(camera.elevation.lifted, place.clashes)):
                pygame.draw.aacircle(pen.surface, theme.ALARM, pixel, pen.px(4))
            caption = f"Turn {place.state.clock.turn}" if place.state.clock.turn else "Setting up"
            pen.tag(f"{caption}: {opened.headline}", theme.BRASS, within=camera.view, midbottom=lit.midtop)


def _shade_round(pen: Pen, lit: pygame.Rect, view: pygame.Rect) -> None:
    for left, top, right, bottom in (
        (view.left, view.top, view.right, lit.top),
        (view.left, lit.bottom, view.right, view.bottom),
        (view.left, lit.top, lit.left, lit.bottom),
        (lit.right, lit.top, view.right, lit.bottom),
    ):
        pen.surface.fill(SHADE, (left, top, right - left, bottom - top), pygame.BLEND_RGB_MULT)
