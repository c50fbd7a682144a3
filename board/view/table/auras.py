"""Lasting magic, drawn on the ground."""

from collections.abc import Iterable

from board.engine.powers import Aura
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.camera import Camera
from board.view.theme import Colour

TINTS: dict[str, Colour] = {
    "fire": (255, 120, 40),
    "light": (255, 236, 150),
    "holy": (240, 244, 255),
    "poison": (176, 226, 60),
    "frost": (150, 220, 255),
    "shadow": (70, 56, 110),
    "arcane": (206, 140, 255),
}
OPACITY = {"poison": 150, "shadow": 110}


def draw_auras(pen: Pen, camera: Camera, auras: Iterable[Aura]) -> None:
    with pen.within(camera.table):
        for aura in auras:
            colour, ring = TINTS[aura.tint], camera.pixels(aura.outline)
            strokes.wash(pen.surface, [(ring, colour, OPACITY.get(aura.tint, 62))])
            strokes.line(pen.surface, colour, ring, pen.px(1.5), closed=True)
            if aura.label:
                xs, ys = zip(*ring, strict=True)
                top = round((min(xs) + max(xs)) / 2), round(min(ys))
                ink = theme.CREAM if aura.tint == "shadow" else theme.NIGHT
                pen.tag(aura.label, colour, ink, within=pen.surface.get_clip(), midbottom=top)
