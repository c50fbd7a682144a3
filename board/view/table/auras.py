"""Lasting magic, drawn on the ground."""

from collections.abc import Iterable

from board.engine.powers import Aura
from board.table.geometry import bounds_of
from board.view import theme
from board.view.effects.motifs import MOTIFS
from board.view.effects.particles import Airbrush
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
OPACITY = {"poison": 90, "shadow": 80}


def draw_auras(pen: Pen, camera: Camera, auras: Iterable[Aura]) -> None:
    with pen.within(camera.table):
        for aura in auras:
            if not camera.rect(bounds_of(aura.outline, 2)).colliderect(camera.view):
                continue
            outline = camera.elevation.laid_on(aura.outline)
            colour, ring = TINTS[aura.tint], camera.pixels(outline)
            strokes.wash(pen.surface, [(ring, colour, OPACITY.get(aura.tint, 44))])
            strokes.line(pen.surface, colour, ring, pen.px(1.5), closed=True)
            MOTIFS[aura.motif](Airbrush(pen, camera), outline, colour)


def name_auras(pen: Pen, camera: Camera, auras: Iterable[Aura]) -> None:
    """After the figures, which would hide the names."""
    seen = camera.table.clip(camera.view)
    for aura in auras:
        if aura.label and (
            rect := camera.rect(bounds_of(camera.elevation.laid_on(aura.outline)))
        ).colliderect(seen):
            ink = theme.CREAM if aura.tint == "shadow" else theme.NIGHT
            pen.tag(aura.label, TINTS[aura.tint], ink, within=seen, midbottom=rect.midtop)
