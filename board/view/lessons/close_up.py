"""The close-up of two figures as their ten men each, with every blow of a round."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from board.lessons.exhibits import CloseUp
from board.table.sides import Side
from board.view import theme
from board.view.battle.dice import die
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.counters import LIVERY
from rules.figure.fight import D20, NUMBERS, D20Blow

ZOOMING, BLOW = 0.9, 0.6
"""Seconds."""
CELL, GAP = 112, 128
"""The room for one man, and for the dice between the two figures."""
ICONS = {Side.RED: "swordman", Side.BLUE: "barbarian"}


def seconds_for(close_up: CloseUp) -> float:
    return BLOW * (NUMBERS.front + 1) if close_up.round else ZOOMING


def draw_close_up(pen: Pen, area: Rect, close_up: CloseUp, seconds: float) -> None:
    past = [blow for blow in close_up.fight.blows if blow.round < close_up.round]
    now = [blow for blow in close_up.fight.blows if blow.round == close_up.round][: int(seconds / BLOW)]
    fit = Pen(pen.surface, min(pen.scale, area.height / (4 * CELL + GAP + 50)))
    picture = _figures(fit.scale, close_up, past, now)
    if not close_up.round and seconds < ZOOMING:
        picture = pygame.transform.smoothscale_by(picture, 0.1 + 0.9 * (seconds / ZOOMING) ** 2)
    rect = pen.surface.blit(picture, picture.get_rect(center=area.center))
    if close_up.round or seconds >= ZOOMING:
        _draw_key(pen, Rect(rect.left - pen.px(380), rect.y, pen.px(330), rect.height), close_up)
        fallen = sum(not blow.left for blow in (*past, *now))
        _draw_tally(pen, Rect(rect.right + pen.px(50), rect.y, pen.px(330), rect.height), close_up, fallen)


def _figures(scale: float, close_up: CloseUp, past: Sequence[D20Blow], now: Sequence[D20Blow]) -> Surface:
    pen = Pen(Surface((1, 1)), scale)
    cell, gap = pen.px(CELL), pen.px(GAP)
    pen.surface = Surface((NUMBERS.front * cell, 4 * cell + gap), pygame.SRCALPHA)
    for side, top in (Side.BLUE, 0), (Side.RED, 2 * cell + gap):
        pen.box(Rect(0, top, pen.surface.width, 2 * cell), LIVERY[side][0], radius=14, rim=LIVERY[side][1])
    places = {man: divmod(man, NUMBERS.front) for man in range(NUMBERS.men)}
    for rank, file in places.values():
        man = theme.icon(ICONS[Side.RED], round(cell * 0.72), LIVERY[Side.RED][2])
        pen.surface.blit(man, man.get_rect(center=((file + 0.5) * cell, (2.5 + rank) * cell + gap)))
    left = dict(enumerate(close_up.fight.hit_points))
    for blow in (*past, *now):
        places[blow.foe], left[blow.foe] = (0, blow.file), blow.left
    for man_number in left.keys() - {blow.foe for blow in past if not blow.left}:
        rank, file = places[man_number]
        spot = Rect(file * cell, (1 - rank) * cell, cell, cell)
        _draw_defender(pen, spot, close_up.fight.hit_points[man_number], left[man_number])
    for blow in now:
        x, y = round((blow.file + 0.5) * cell), 2 * cell + gap
        face = die(blow.roll, D20, pen.px(56), bool(blow.damage))
        pen.surface.blit(face, face.get_rect(midbottom=(x, y - pen.px(10))))
        if blow.damage:
            damage = die(blow.damage, NUMBERS.damage_die, pen.px(42))
            pen.surface.blit(damage, damage.get_rect(midtop=(x, 2 * cell + pen.px(10))))
        else:
            pen.text("miss", theme.LARGE, theme.MUTED, center=(x, 2 * cell + pen.px(32)))
    return pen.surface


def _draw_defender(pen: Pen, spot: Rect, hit_points: int, left: int) -> None:
    field, _, ink = LIVERY[Side.BLUE]
    man = theme.icon(ICONS[Side.BLUE], round(spot.width * 0.66), ink if left else theme.mix(ink, field, 0.6))
    rect = pen.surface.blit(man, man.get_rect(midtop=(spot.centerx, spot.y + pen.px(8))))
    for pip in range(hit_points):
        at = spot.centerx + (pip - (hit_points - 1) / 2) * pen.px(16), spot.bottom - pen.px(17)
        pygame.draw.aacircle(pen.surface, theme.SIDES[Side.RED], at, pen.px(6.5), 0 if pip < left else 1)
    if not left:
        for ends in ((rect.topleft, rect.bottomright), (rect.topright, rect.bottomleft)):
            strokes.line(pen.surface, theme.SIDES[Side.RED], ends, pen.px(7))


def _draw_key(pen: Pen, rect: Rect, close_up: CloseUp) -> None:
    armor = close_up.armor
    for y, title, text in (
        (
            rect.top,
            "One Blue figure",
            f"{NUMBERS.men} men in {armor.name}. The pips are each man's hit points.",
        ),
        (
            rect.centery - pen.px(48),
            "The blows",
            f"A d20 hits on {armor.need} or more, and then a d6 gives the damage.",
        ),
        (rect.bottom - pen.px(100), "One Red figure", f"Only the {NUMBERS.front} men in front can strike."),
    ):
        pen.text(title, theme.TITLE, theme.BRASS, topleft=(rect.x, y))
        pen.paragraph(text, rect.x, y + pen.px(34), rect.width, theme.TextStyle(theme.REGULAR, 22))


def _draw_tally(pen: Pen, rect: Rect, close_up: CloseUp, fallen: int) -> None:
    title = f"Round {close_up.round} of {NUMBERS.rounds}" if close_up.round else "Before the fight"
    pen.text(title, theme.TITLE, theme.BRASS, topleft=rect.topleft)
    pen.text(
        f"{fallen} of {NUMBERS.men} down",
        theme.TextStyle(theme.BOLD, 40),
        topleft=(rect.x, rect.y + pen.px(34)),
    )
    for number in range(NUMBERS.men):
        row, column = divmod(number, NUMBERS.front)
        man = theme.icon(ICONS[Side.BLUE], pen.px(50), theme.RAISED if number >= fallen else theme.ALARM)
        pen.surface.blit(man, (rect.x + column * pen.px(56), rect.y + pen.px(96 + 58 * row)))
