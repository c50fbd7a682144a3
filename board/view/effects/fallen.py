"""The dead as they fall and as they lie, and the marks that fire leaves on the ground."""

from collections.abc import Iterable
from functools import lru_cache

import pygame
from pygame import Surface

from board.review.remains import Casualty, Remains, Scorch
from board.table.geometry import Point, bounds_of
from board.view import theme
from board.view.effects.particles import Airbrush, luck_at, spots_in
from board.view.miniatures.recipes import FigurePose, Miniature
from board.view.miniatures.sprites import SPRITES, FigureSprite, size_of
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.camera import Projection
from board.view.table.occlusion import cut_to
from board.view.table.standing import CREW, miniature_of
from board.view.theme import Colour

MOST_SHOWN = 500
"""Beyond so many, the oldest remains are cleared away."""
FACINGS = 8
MUTED = (200, 190, 180, 220)
"""What the dead are multiplied by, so that they are not taken for troops."""
CHAR: Colour = (30, 24, 20)
ASH: Colour = (128, 120, 110)
SCORCH_INCH, SCORCH_MARGIN = 24, 0.8
"""The pixels to the inch at which a scorch is painted, and the inches by which it may spread."""


def _miniature(casualty: Casualty, pose: FigurePose) -> Miniature:
    troop = casualty.troop
    if troop.crew:
        return Miniature(CREW[0], casualty.side, casualty.base.width, pose=pose)
    return miniature_of(troop, casualty.side)._replace(pose=pose)


@lru_cache(maxsize=2 * MOST_SHOWN)
def _lying(casualty: Casualty) -> tuple[Point, tuple[Miniature, float]]:
    """Its place, a little astray from its base, and its figure with a heading."""
    x, y = casualty.base.centre
    luck = luck_at((x, y))
    facing = round(casualty.base.pose.heading * FACINGS / 360) + luck.choice((-2, -1, 0, 1, 2, 4))
    at = x + luck.uniform(-0.15, 0.15), y + luck.uniform(-0.15, 0.15)
    return at, (_miniature(casualty, FigurePose.FALLEN), facing % FACINGS * 360 / FACINGS)


def _muted(sprite: FigureSprite) -> FigureSprite:
    picture, grey = sprite.picture.copy(), pygame.transform.grayscale(sprite.picture)
    grey.set_alpha(100)
    picture.blit(grey, (0, 0))
    picture.fill(MUTED, special_flags=pygame.BLEND_RGBA_MULT)
    return sprite._replace(picture=picture)


def _cross(casualty: Casualty, inch: float) -> FigureSprite:
    """What marks a casualty among flat counters."""
    arm = max(2, round(0.2 * inch))
    picture, far = Surface((2 * arm + 5,) * 2, pygame.SRCALPHA), 2 * arm + 2
    colour = theme.mix(theme.SIDES[casualty.side], theme.NIGHT, 0.35)
    for ends in ((2, 2), (far, far)), ((2, far), (far, 2)):
        strokes.line(picture, colour, ends, max(1, arm // 2))
    return FigureSprite(picture, (arm + 2, arm + 2))


@lru_cache(maxsize=64)
def _charred(scorch: Scorch) -> Surface:
    left, top, right, bottom = (edge * SCORCH_INCH for edge in bounds_of(scorch.outline, SCORCH_MARGIN))
    picture = Surface((right - left, bottom - top), pygame.SRCALPHA)
    brush = Airbrush(Pen(picture, 1), Projection((-round(left), -round(top)), SCORCH_INCH))
    luck, count = luck_at(scorch.outline[0]), min(300, picture.width * picture.height // SCORCH_INCH**2 * 5)
    for spot in spots_in([scorch.outline], count, luck):
        brush.glow(spot, 0, luck.uniform(0.35, SCORCH_MARGIN), CHAR, 0.15)
    for spot in spots_in([scorch.outline], count, luck):
        brush.glow(spot, 0, luck.uniform(0.06, 0.16), luck.choice((ASH, CHAR)), 0.5)
    return picture


def _in_sight(
    camera: Projection, at: Point, picture: Surface, place: tuple[int, int]
) -> tuple[Surface, tuple[int, int]]:
    """The dead do not show through a wall."""
    elevation = camera.elevation
    if elevation.occlusion and (cover := elevation.occlusion.cover(at, elevation.height_at(at))):
        corner = place[0] - camera.origin[0], place[1] - camera.origin[1]
        picture = cut_to(picture, tuple((outline, 0) for outline, _ in cover), camera.inch, corner)
    return picture, place


class RemainsLayer:
    """Draws scorches and then the dead, and keeps their pictures from one frame to the next."""

    def __init__(self) -> None:
        self._laid_out_for: object = None
        self._style: object = None
        self._sprites: dict[tuple[Miniature, float], FigureSprite | None] = {}
        self._blits: list[tuple[Surface, tuple[int, int]]] = []

    def draw(self, pen: Pen, camera: Projection, remains: Remains) -> None:
        clip, occlusion = pen.surface.get_clip(), camera.elevation.occlusion
        wanted = remains, camera.origin, camera.inch, clip, pen.counters, SPRITES.made, occlusion
        if self._laid_out_for != wanted:
            self._laid_out_for, shown = wanted, remains[-MOST_SHOWN:]
            self._blits = []
            for scorch in shown:
                if isinstance(scorch, Scorch):
                    self._lay_scorch(camera, clip, scorch)
            self._lay_dead(pen, camera, (found for found in shown if isinstance(found, Casualty)))
        pen.surface.fblits(self._blits)

    def _lay_scorch(self, camera: Projection, clip: pygame.Rect, scorch: Scorch) -> None:
        """Only the part that is in sight is stretched."""
        whole, factor = camera.rect(bounds_of(scorch.outline, SCORCH_MARGIN)), camera.inch / SCORCH_INCH
        if seen := whole.clip(clip).move(-whole.x, -whole.y):
            picture = _charred(scorch)
            part = pygame.Rect([side / factor for side in seen]).inflate(4, 4).clip(picture.get_rect())
            stretched = pygame.transform.smoothscale_by(picture.subsurface(part), factor)
            self._blits.append(
                (stretched, (whole.x + round(part.x * factor), whole.y + round(part.y * factor)))
            )

    def _lay_dead(self, pen: Pen, camera: Projection, dead: Iterable[Casualty]) -> None:
        style = size_of(camera.inch), pen.counters
        kept = self._sprites if style == self._style else {}
        self._style, self._sprites = style, {}
        room = pen.surface.get_clip().inflate(6 * camera.inch, 6 * camera.inch)
        for casualty in dead:
            at, look = _lying(casualty)
            if not room.collidepoint(pixel := camera.pixel(camera.elevation.lifted(at))):
                continue
            if look not in self._sprites:
                sprite = kept.get(look)
                if pen.counters:
                    sprite = sprite or _cross(casualty, camera.inch)
                elif not (sprite and sprite.final):
                    sprite = SPRITES.get(*look, camera.inch, wait=not pen.live)
                    sprite = sprite and _muted(sprite)
                self._sprites[look] = sprite
            if sprite := self._sprites[look]:
                self._blits.append(_in_sight(camera, at, *sprite.placed(pixel)))


def draw_toppling(pen: Pen, camera: Projection, dead: Iterable[Casualty], share: float) -> None:
    """Each figure keels over about its feet, and fades into the one that lies there."""
    for casualty in () if pen.counters else dead:
        figure, base = _miniature(casualty, FigurePose.STANDING), casualty.base
        if sprite := SPRITES.get(figure, base.pose.heading, camera.inch, wait=not pen.live, order=False):
            angle = luck_at(base.centre).choice((-85, 85)) * share**2
            picture = pygame.transform.rotate(sprite.picture, angle)
            picture.set_alpha(round(255 * min(1, 3 * (1 - share))))
            from_feet = pygame.Vector2(sprite.picture.get_rect().center) - sprite.anchor
            middle = from_feet.rotate(-angle) + camera.pixel(camera.elevation.lifted(base.centre))
            pen.surface.blit(picture, picture.get_rect(center=middle))
