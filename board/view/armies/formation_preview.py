"""An army's units drawn up on the grass, each in the ranks and files in which it will stand."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.table.block import Block
from board.table.geometry import Pose
from board.table.sides import Side
from board.view import theme
from board.view.pen import Pen
from board.view.table.camera import Camera
from board.view.table.figures import draw_pieces, draw_ring
from board.view.table.pieces import UnitPiece

GRASS = 106, 128, 72
GAP = 1.2
"""Inches between units."""
HEADROOM = 1.3
"""Inches above the first line, for banners and pikes."""
FACING_THE_VIEWER = 180
LARGEST = 40
"""Pixels to the inch, at the design's scale."""


def block_of(referee: Referee, unit: Recruits) -> Block:
    width, depth = unit.troop.base_size
    files = referee.files_of(unit.troop, unit.figures, unit.files)
    return Block(Pose(0, 0), unit.figures, files, (width, depth))


def _in_lines(blocks: Sequence[Block], most: float) -> tuple[list[Block], float, float]:
    """The blocks in centred lines no longer than `most`, with the width and the depth of them all."""
    lines: list[list[Block]] = [[]]
    for block in blocks:
        if lines[-1] and sum(other.width + GAP for other in lines[-1]) + block.width > most:
            lines.append([])
        lines[-1].append(block)
    lengths = [sum(other.width + GAP for other in line) - GAP for line in lines]
    placed, y = [], HEADROOM
    for line, length in zip(lines, lengths, strict=True):
        x = (max(lengths) - length) / 2
        depth = max(other.depth for other in line)
        for block in line:
            placed.append(block.at(Pose(x + block.width / 2, y + depth, FACING_THE_VIEWER)))
            x += block.width + GAP
        y += depth + GAP
    return placed, max(lengths), y - GAP


class FormationPreview:
    """Draws an army's units as blocks, which can be clicked."""

    def __init__(self) -> None:
        self._laid_for: object = None
        self._laid: tuple[list[Block], float, float] = [], 0, 0

    def draw(
        self, pen: Pen, area: Rect, army: Army, chosen: int | None, choose: Callable[[int], object]
    ) -> None:
        pen.box(area, GRASS, radius=10)
        if not army.units:
            return
        if self._laid_for != (army.units, area.size):
            blocks = [block_of(army.referee, unit) for unit in army.units]
            layouts = (_in_lines(blocks, 12 * 1.2**step) for step in range(20))
            self._laid = max(
                layouts,
                key=lambda layout: (
                    min(area.width / layout[1], area.height / layout[2], pen.px(LARGEST)),
                    layout[1],
                ),
            )
            self._laid_for = army.units, area.size
        blocks, width, depth = self._laid
        camera = Camera(width, depth)
        most = (pen.px(LARGEST * length + 2 * Camera.MARGIN) for length in (width, depth))
        camera.look_through(Rect(0, 0, *most).move_to(center=area.center).clip(area), pen.scale)
        placed = list(enumerate(zip(army.units, blocks, strict=True)))
        with pen.within(area):
            draw_pieces(
                pen,
                camera,
                [UnitPiece(block, unit.troop, Side.RED, device=place) for place, (unit, block) in placed],
            )
        for place, (unit, block) in placed:
            pen.hotspot(
                camera.rect(block.bounds(0)),
                f"Block {place + 1}",
                partial(choose, place),
                unit.name or unit.troop.name,
            )
            if place == chosen:
                draw_ring(pen, camera, block, theme.CREAM)
