"""The card on the table that gives a bot's reasons or a hint, in a battle or in a replay."""

from collections.abc import Iterable, Sequence

from pygame import Rect

from board.table.block import Block
from board.view import theme
from board.view.battle.bars import ToolButton
from board.view.pen import ButtonStyle, Pen
from board.view.table.camera import Camera

WIDTH = 470
LINES = 7
"""The most reasons that a card lists."""


def draw_remark_card(
    pen: Pen,
    camera: Camera,
    blocks: Iterable[Block],
    title: str,
    lines: Sequence[str],
    rim: theme.Colour,
    tool: ToolButton | None = None,
) -> Rect:
    """Draws it in whichever corner of the table hides the fewest of `blocks`, and returns its place."""
    pad, inner = pen.px(10), camera.view.inflate(-pen.px(16), -pen.px(16))
    widths = [
        pen.width_of(title, theme.STRONG) + (pen.px(90) if tool else 0),
        *(pen.width_of(line, theme.BODY) for line in lines),
    ]
    width = min(max(widths) + 2, pen.px(WIDTH), inner.width - 2 * pad)
    head = pen.px(30) if tool else pen.line_height(theme.STRONG)
    body = sum(pen.height_of(line, theme.BODY, width) for line in lines)
    corner = _clearest_corner(pen, inner, [camera.rect(block.bounds(1)) for block in blocks])
    card = Rect(0, 0, width + 2 * pad, head + 2 * pad + body).move_to(**{corner: getattr(inner, corner)})
    pen.box(card, theme.NIGHT, rim=rim)
    pen.text(title, theme.STRONG, theme.BRASS, topleft=(card.x + pad, card.y + pad))
    if tool:
        pen.hotspot(card, title, None)
        button = Rect(0, 0, pen.px(76), pen.px(26)).move_to(
            topright=(card.right - pad, card.y + pad - pen.px(2))
        )
        pen.button(button, tool.label, tool.action, ButtonStyle.RAISED, tool.tip, theme.LABEL)
    y = card.y + pad + head
    for line in lines:
        y = pen.paragraph(line, card.x + pad, y, width)
    return card


def _clearest_corner(pen: Pen, inner: Rect, taken: Sequence[Rect]) -> str:
    """It assumes a card of the usual size, so that the card does not jump about."""
    usual = Rect(0, 0, pen.px(WIDTH), pen.px(140))
    return min(
        ("topleft", "topright", "bottomleft", "bottomright"),
        key=lambda corner: len(usual.move_to(**{corner: getattr(inner, corner)}).collidelistall(taken)),
    )
