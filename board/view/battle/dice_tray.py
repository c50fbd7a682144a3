"""A roll laid on the table: in passing, or held there with the whole sum behind it."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from board.engine.events import Event
from board.view import theme
from board.view.battle.card_placing import clear_place, subjects_of
from board.view.battle.cards import draw_lines, lines_height
from board.view.battle.dice import dice_picture
from board.view.battle.scenes import Scene
from board.view.pen import Pen
from board.view.table.camera import Camera

ON_THE_TABLE = 1.0, 0.85, 0.7
"""The sizes that a card is tried at, before it gives up the table."""
ASIDE = 1.0, 0.85, 0.7, 0.55, 0.4


def _place(
    pen: Pen, camera: Camera, scene: Scene, size: tuple[int, int], kept: Sequence[Rect]
) -> Rect | None:
    units = [camera.rect(unit.block.bounds(1)) for unit in scene.after.units.values()]
    room = camera.view.inflate(-pen.px(20), -pen.px(20))
    return clear_place(size, room, [*subjects_of(scene, camera), *kept], units)


def draw_tray(pen: Pen, camera: Camera, scene: Scene, covered: Sequence[Rect]) -> None:
    """Draws a roll clear of its units, and of the cards in `covered`. With no room, the log alone has it."""
    event = scene.event
    for small in map(pen.enlarged, ON_THE_TABLE):
        pad = small.px(16)
        most = min(small.px(640), camera.view.width - 4 * pad)
        dice = dice_picture(small, event.rolls, 36, most)
        texts = small.width_of(event.headline, theme.LARGE), small.width_of(event.gist, theme.STRONG)
        width = min(most, max(dice.width, *texts))
        height = dice.height + small.px(62) + small.height_of(event.gist, theme.STRONG, width)
        if rect := _place(pen, camera, scene, (width + 2 * pad, height), covered):
            x = rect.x + pad
            small.box(rect, theme.PANEL, radius=10, rim=theme.SIDES[event.side])
            small.text(event.headline, theme.LARGE, width=width, midleft=(x, rect.y + small.px(23)))
            pen.surface.blit(dice, (x, rect.y + small.px(44)))
            small.paragraph(
                event.gist, x, rect.y + small.px(51) + dice.height, width, theme.STRONG, theme.BRASS
            )
            return


class _Explained(NamedTuple):
    """A roll with its modifiers, measured at one size."""

    pen: Pen
    event: Event
    dice: Surface
    size: tuple[int, int]

    def draw(self, rect: Rect) -> None:
        pen, event = self.pen, self.event
        x, width = rect.x + pen.px(16), rect.width - 2 * pen.px(16)
        pen.box(rect, theme.PANEL, radius=10, rim=theme.SIDES[event.side])
        y = pen.paragraph(event.headline, x, rect.y + pen.px(12), width, theme.LARGE)
        pen.surface.blit(self.dice, (x, y + pen.px(8)))
        y = draw_lines(pen, event.explanation, x, y + self.dice.height + pen.px(18), width)
        pen.paragraph(event.gist, x, y + pen.px(8), width, theme.LARGE, theme.BRASS)
        hint = "Space goes on.  Enter skips.  W: what if?"
        pen.text(hint, theme.SMALL, theme.MUTED, width, bottomleft=(x, rect.bottom - pen.px(9)))


def _explained(pen: Pen, event: Event, outer: int) -> _Explained:
    width = outer - 2 * pen.px(16)
    few = sum(len(roll.faces) for roll in event.rolls) < 13
    dice = dice_picture(pen, event.rolls, 54 if few else 40, width)
    height = dice.height + lines_height(pen, event.explanation, width) + pen.px(78)
    height += sum(pen.height_of(text, theme.LARGE, width) for text in (event.headline, event.gist))
    return _Explained(pen, event, dice, (outer, height))


def draw_explained(pen: Pen, camera: Camera, scene: Scene, covered: Sequence[Rect]) -> bool:
    """Draws a roll with its modifiers, clear of its units. Returns False if the table has no such room."""
    for small in map(pen.enlarged, ON_THE_TABLE):
        card = _explained(small, scene.event, small.px(400))
        if rect := _place(pen, camera, scene, card.size, covered):
            card.draw(rect)
            return True
    return False


def draw_explained_aside(pen: Pen, room: Rect, event: Event) -> None:
    """Draws it over the foot of the side panel instead, shrunk if need be to fit."""
    for small in map(pen.enlarged, ASIDE):
        card = _explained(small, event, room.width)
        if card.size[1] <= room.height:
            break
    card.draw(Rect((0, 0), card.size).move_to(midbottom=room.midbottom))
