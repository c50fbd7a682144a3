"""Troops as flat counters. Red's are dark with a pale device, and Blue's pale with a dark one."""

from functools import lru_cache

import pygame
from pygame import Surface

from board.table.geometry import Point
from board.table.sides import Side
from board.view import theme
from board.view.pen import Pen
from board.view.table.bases import draw_front
from board.view.table.camera import Projection
from board.view.table.pieces import SOLID, TOKEN, UnitPiece, is_tiny
from board.view.theme import Colour
from rules.profiles import Look, Profile

LIVERY: dict[Side, tuple[Colour, Colour, Colour]] = {
    Side.RED: (theme.SIDES[Side.RED], (96, 22, 20), (255, 244, 228)),
    Side.BLUE: ((205, 224, 250), theme.SIDES[Side.BLUE], (18, 48, 112)),
}
"""Each side's field, rim and device."""
METALS: tuple[Colour, ...] = (theme.NIGHT, (196, 140, 78), (160, 172, 186), (255, 255, 255))
"""For no armor, leather, chain and plate."""
SHADOW: Colour = (44, 54, 30)


@lru_cache(maxsize=256)
def base_sprite(look: Look, side: Side, size: tuple[int, int], heading: int, routed: bool = False) -> Surface:
    """Drawn large and shrunk, for smooth edges. The device leans by at most 45°, to stay readable."""
    fine = 2 if max(size) < 80 else 1
    quarters, lean = divmod(heading + 45, 90)
    width, depth = (length * fine for length in size[:: -1 if quarters % 2 else 1])
    return pygame.transform.rotozoom(_upright(look, side, width, depth, routed), 45 - lean, 1 / fine)


@lru_cache(maxsize=64)
def _upright(look: Look, side: Side, width: int, depth: int, routed: bool) -> Surface:
    field, rim, device = (
        theme.mix(colour, (150, 146, 138), 0.55 if routed else 0) for colour in LIVERY[side]
    )
    sprite = Surface((width + 4, depth + 4), pygame.SRCALPHA)
    sprite.fill((*rim, 0))
    rect, least = pygame.Rect(2, 2, width, depth), min(width, depth)
    edge = max(1, round(least * 0.06))
    pygame.draw.rect(sprite, rim, rect, border_radius=edge)
    pygame.draw.rect(sprite, field, rect.inflate(-2 * edge, -2 * edge), border_radius=edge)
    if look.armor >= 0:
        _draw_kit(sprite, rect.inflate(-2 * edge, -2 * edge), look, device)
    elif look.icon:
        picture = theme.icon(look.icon, round(least * 0.82), device)
        sprite.blit(picture, picture.get_rect(center=rect.center))
        _draw_crest(sprite, rect, look)
    return sprite


def _draw_kit(sprite: Surface, rect: pygame.Rect, look: Look, device: Colour) -> None:
    """His weapon, over a band with a bar for each grade of armor. A shield or a crest sits in a corner."""
    least = min(rect.size)
    if look.mount and rect.width != rect.height:
        half = pygame.Rect(0, 0, least, least).move_to(bottomright=rect.bottomright)
        horse = theme.icon(look.mount, round(least * 0.85), device)
        sprite.blit(horse, horse.get_rect(center=half.center))
        rect = half.move_to(topleft=rect.topleft)
    band_height = round(least * 0.24) if look.armor else 0
    band = pygame.Rect(0, 0, rect.width, band_height).move_to(bottomleft=rect.bottomleft)
    sprite.fill(theme.NIGHT, band)
    step = band.width / (len(METALS) - 1)
    for bar in range(look.armor):
        sprite.fill(
            METALS[look.armor],
            pygame.Rect(band.x + step * bar, band.y, step, band.height).inflate(-least // 14, -least // 14),
        )
    weapon = theme.icon(look.icon, round(least * 0.8), device)
    sprite.blit(weapon, weapon.get_rect(center=(rect.centerx, (rect.top + band.top) // 2)))
    if look.shield:
        shield = theme.icon("shield", round(least * 0.42), device)
        sprite.blit(shield, shield.get_rect(bottomright=(rect.right, band.top)))
    _draw_crest(sprite, rect, look)


def _draw_crest(sprite: Surface, rect: pygame.Rect, look: Look) -> None:
    if look.crest:
        crown = theme.icon(look.crest, round(min(rect.size) * 0.42), theme.BRASS)
        pygame.draw.circle(
            sprite, theme.NIGHT, crown.get_rect(topleft=rect.topleft).center, crown.width * 0.6
        )
        sprite.blit(crown, rect.topleft)


@lru_cache(maxsize=256)
def _token(icon: str, side: Side, pixels: int) -> Surface:
    field, _, device = LIVERY[side]
    token, middle = Surface((pixels + 2, pixels + 2), pygame.SRCALPHA), (pixels / 2 + 1,) * 2
    pygame.draw.aacircle(token, theme.BRASS, middle, pixels / 2)
    pygame.draw.aacircle(token, field, middle, pixels * 0.43)
    picture = theme.icon(icon, round(pixels * 0.68), device)
    token.blit(picture, picture.get_rect(center=middle))
    return token


def _draw_token(pen: Pen, camera: Projection, at: Point, troop: Profile, side: Side, opacity: int) -> None:
    token = _token(troop.icon, side, max(4, round(TOKEN * camera.inch)))
    token.set_alpha(opacity)
    pen.surface.blit(token, token.get_rect(center=camera.pixel(at)))


def draw_counters(pen: Pen, camera: Projection, piece: UnitPiece) -> None:
    """An engine's crew are plain bases, with the one engine over them."""
    block, troop, side, opacity = piece.block, piece.troop, piece.side, piece.opacity
    if opacity == SOLID:
        dx, dy = (0.45, 0.65) if piece.aloft else (0.07, 0.1)
        for part in block.stands if block.spread else block.parts:
            pygame.draw.polygon(pen.surface, SHADOW, camera.pixels((x + dx, y + dy) for x, y in part.outline))
    stands = [(stand, Look("") if troop.crew else troop.look) for stand in block.stands]
    if troop.crew:
        stands.append((block.frame.shrunk(min(block.width, block.depth) * 0.1), troop.look))
    for base, look in stands:
        size = max(2, round(base.width * camera.inch)), max(2, round(base.depth * camera.inch))
        sprite = base_sprite(look, side, size, round(base.pose.heading) % 360, piece.routed)
        x, y = camera.pixel(base.centre)
        sprite.set_alpha(opacity)
        pen.surface.blit(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)))
    if is_tiny(block):
        _draw_token(pen, camera, block.centre, troop, side, opacity)
    draw_front(pen, camera, piece)
    if piece.leader:
        _draw_token(pen, camera, block.pose.at(0, -TOKEN / 2), piece.leader, side, opacity)
