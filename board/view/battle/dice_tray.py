"""A roll laid on the table: in passing, or held there with the whole sum behind it."""

from pygame import Rect

from board.engine.events import Clashed, Fell, Flew
from board.table.geometry import Point
from board.view import theme
from board.view.battle.cards import draw_lines, lines_height
from board.view.battle.dice import dice_picture
from board.view.battle.scenes import Scene
from board.view.pen import Pen
from board.view.table.camera import Camera

CORNERS = "bottomright", "topright", "topleft", "bottomleft"


def draw_tray(pen: Pen, camera: Camera, scene: Scene, covered: Rect | None) -> None:
    """Draws a roll at the top or bottom of the table, whichever is further from the roller."""
    event, pad = scene.event, pen.px(16)
    most = min(pen.px(640), camera.view.width - 3 * pad)
    dice = dice_picture(pen, event.rolls, 36, most)
    width = min(
        most,
        max(dice.width, pen.width_of(event.headline, theme.LARGE), pen.width_of(event.gist, theme.STRONG)),
    )
    rect = Rect(
        0, 0, width + 2 * pad, dice.height + pen.px(62) + pen.height_of(event.gist, theme.STRONG, width)
    )
    roller = scene.before.units.get(event.rolls[0].roll.roller)
    inside = camera.view.inflate(0, -pen.px(70))
    high = roller is None or camera.pixel(roller.block.centre)[1] > inside.centery
    rect = rect.move_to(midtop=inside.midtop) if high else rect.move_to(midbottom=inside.midbottom)
    if covered and rect.colliderect(covered):
        room = covered.inflate(pad, pad)
        below = rect.move_to(top=room.bottom) if high else rect.move_to(bottom=room.top)
        spots = rect.move_to(left=room.right), rect.move_to(right=room.left)
        rect = next(filter(camera.view.contains, spots), below)
    pen.box(rect, theme.PANEL, radius=10, rim=theme.SIDES[event.side])
    pen.text(event.headline, theme.LARGE, width=width, midleft=(rect.x + pad, rect.y + pen.px(23)))
    pen.surface.blit(dice, (rect.x + pad, rect.y + pen.px(44)))
    pen.paragraph(
        event.gist, rect.x + pad, rect.y + pen.px(51) + dice.height, width, theme.STRONG, theme.BRASS
    )


def draw_explained(pen: Pen, camera: Camera, scene: Scene) -> None:
    """Draws a roll with its modifiers in the corner that hides least, shrunk if need be to fit."""
    event, room = scene.event, camera.view.inflate(-pen.px(20), -pen.px(20))
    lines = event.explanation
    for shrink in 1.0, 0.85, 0.7, 0.55, 0.4:
        small = pen.enlarged(shrink)
        pad, width = small.px(16), min(pen.px(370), room.width - pen.px(32))
        dice = dice_picture(
            small, event.rolls, 54 if sum(len(roll.faces) for roll in event.rolls) < 13 else 40, width
        )
        height = dice.height + lines_height(small, lines, width) + small.px(78)
        height += sum(small.height_of(text, theme.LARGE, width) for text in (event.headline, event.gist))
        if height <= room.height:
            break
    corners = CORNERS[:2] if event.working else CORNERS  # its working is pinned on the left
    spots = (
        Rect(0, 0, width + 2 * pad, height).move_to(**{corner: getattr(room, corner)}) for corner in corners
    )
    action = [Rect(at, (0, 0)).inflate(pen.px(90), pen.px(90)) for at in camera.pixels(_action_in(scene))]
    units = [camera.rect(unit.block.bounds(1)) for unit in scene.after.units.values()]
    rect = min(spots, key=lambda spot: (len(spot.collidelistall(action)), len(spot.collidelistall(units))))
    small.box(rect, theme.PANEL, radius=10, rim=theme.SIDES[event.side])
    x = rect.x + pad
    y = small.paragraph(event.headline, x, rect.y + small.px(12), width, theme.LARGE)
    pen.surface.blit(dice, (x, y + small.px(8)))
    y = draw_lines(small, lines, x, y + dice.height + small.px(18), width)
    small.paragraph(event.gist, x, y + small.px(8), width, theme.LARGE, theme.BRASS)
    hint = "Space or a click goes on.  Enter skips the rest."
    small.text(hint, theme.SMALL, theme.MUTED, width, bottomleft=(x, rect.bottom - small.px(9)))


def _action_in(scene: Scene) -> list[Point]:
    names = [rolled.roll.roller for rolled in scene.event.rolls]
    points: list[Point] = []
    for cue in scene.cues:
        if isinstance(cue, Fell):
            names.append(cue.unit)
        elif isinstance(cue, Flew):
            points += [end for _, end in cue.flights]
        elif isinstance(cue, Clashed):
            points += cue.points
    return points + [scene.before.units[name].block.centre for name in names if name in scene.before.units]
