"""The miniatures that stand on the units' bases: which they are, and drawing them from back to front."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from board.table.geometry import Point, between
from board.table.sides import Side
from board.view.miniatures.assembly import NOTHING
from board.view.miniatures.recipes import VARIANTS, FigurePose, Miniature, is_single_model, slots_for
from board.view.miniatures.sprites import FACINGS, SPRITES, FigureSprite, facing_of, size_of
from board.view.pen import Pen
from board.view.table.camera import Projection
from board.view.table.pieces import LEADER_AHEAD, SOLID, TOKEN, UnitPiece, is_tiny
from rules.profiles import Profile

Tint = tuple[int, int, int, int]

PLAIN: Tint = (255, 255, 255, SOLID)
CAST_SHADOW: Tint = (0, 0, 0, 90)
MOST_CAPTIVES = 6
CREW = "unarmored unarmed", "leather club"
FEWEST_WITH_BANNER = 3
HOVER = 1.1
"""Inches up the screen at which a flier is drawn."""
FOOTING = 0.14
"""Inches below its base's middle at which a figure's feet are drawn, so that its body looks centred."""
LEADER_SIZE = 1.25
PANIC = (-34, 22, 0, 45, -22)
"""Degrees by which routed figures stray from their unit's heading."""
OVERHANG = 5
"""Inches from its feet beyond which no figure shows."""


class FigureLook(NamedTuple):
    figure: Miniature
    heading: float
    shadow: bool
    tint: Tint


class StandingFigure(NamedTuple):
    depth: float
    """Of two figures, that with the greater is drawn over the other."""
    at: Point
    look: FigureLook


def miniature_of(troop: Profile, side: Side, variant: int = 0, device: int = 0) -> Miniature:
    """One of a troop type's rank and file. What would not show is left at 0, so that sprites are shared."""
    words = troop.figure_words
    if troop.picture:
        return Miniature(words, side, troop.base_size[0], picture=troop.picture)
    slots = slots_for(words)
    heraldic = slots["shield"] != NOTHING or (slots["mount"] != NOTHING and slots["barding"] == "caparison")
    variant = 0 if is_single_model(words) else variant % VARIANTS
    return Miniature(words, side, troop.base_size[0], variant, device=device if heraldic else 0)


def _banner(piece: UnitPiece) -> list[tuple[Miniature, Point, float]]:
    """Off centre in the rank that is highest on the screen, so that it hides nobody. It faces the viewer."""
    block, words = piece.block, piece.troop.figure_words
    if piece.routed or block.figures - len(piece.dying) < FEWEST_WITH_BANNER or is_single_model(words):
        return []
    file = block.stands[(block.files - 1) // 4 : block.in_ranks : block.files]
    x, y = min((stand.centre for stand in file), key=lambda centre: round(centre[1], 1))
    size = 1.0 if slots_for(words)["mount"] == NOTHING else 1.15
    return [(Miniature("unit-banner", piece.side, size, device=piece.device), (x - 0.25, y + 0.01), 0.0)]


def _rank_and_file(piece: UnitPiece) -> list[tuple[Miniature, Point, float]]:
    block, placed = piece.block, _banner(piece)
    kinds = [miniature_of(piece.troop, piece.side, variant, piece.device) for variant in range(VARIANTS)]
    for number, stand in enumerate(block.stands):
        rank, file = divmod(number, block.files)
        figure = kinds[(file * 3 + rank * 2 + file // 4 + piece.device) % VARIANTS]
        if number in piece.dying:
            figure = figure._replace(pose=FigurePose.FALLEN)
        elif piece.fighting and not piece.routed and (rank < 2 or number >= block.in_ranks or block.outward):
            figure = figure._replace(pose=FigurePose.FIGHTING)
        stray = PANIC[number % len(PANIC)] if piece.routed else 0
        placed.append((figure, stand.centre, stand.pose.heading + stray))
    return placed


def _engine_and_crew(piece: UnitPiece) -> list[tuple[Miniature, Point, float]]:
    """The crew stand a little out from their places, to leave room for the engine."""
    block = piece.block
    engine = Miniature(piece.troop.figure_words, piece.side, 2 * block.base[0])
    placed = [(engine, block.centre, block.pose.heading)]
    for number, stand in enumerate(block.stands):
        man = Miniature(CREW[number % len(CREW)], piece.side, 0.7, number % VARIANTS)
        if number in piece.dying:
            man = man._replace(pose=FigurePose.FALLEN)
        placed.append((man, between(block.centre, stand.centre, 1.4), stand.pose.heading))
    return placed


def _captives(piece: UnitPiece) -> list[tuple[Miniature, Point, float]]:
    """Some of its prisoners, bareheaded and in their own colours, in a row behind it."""
    block, shown = piece.block, min(piece.captives, MOST_CAPTIVES)
    return [
        (
            Miniature("unarmed", piece.side.other, 0.7, number % VARIANTS),
            block.pose.at((number - (shown - 1) / 2) * 0.55, -block.depth - 0.35),
            block.pose.heading,
        )
        for number in range(shown)
    ]


@lru_cache(maxsize=512)
def figures_of(piece: UnitPiece) -> list[StandingFigure]:
    block, tint = piece.block, (*PLAIN[:3], piece.opacity)
    placed = _engine_and_crew(piece) if piece.troop.crew else _rank_and_file(piece)
    if is_tiny(block):
        placed = [(figure._replace(base=TOKEN), at, heading) for figure, at, heading in placed]
    if piece.leader:
        leader = miniature_of(piece.leader, piece.side, device=piece.device)
        leader = leader._replace(base=max(leader.base, LEADER_SIZE * float(slots_for(leader.words)["base"])))
        placed.append((leader, block.pose.at(0, LEADER_AHEAD), block.pose.heading))
    if piece.escort:
        escort = Miniature(piece.escort, piece.side, 1.0, device=piece.device)
        placed.append((escort, block.pose.at(0, -block.depth + 0.2), block.pose.heading))
    placed += _captives(piece)
    standing = []
    for figure, (x, y), heading in placed:
        look = FigureLook(figure, facing_of(heading) * 360 / FACINGS, not piece.aloft, tint)
        if piece.aloft:
            standing.append(StandingFigure(y - OVERHANG, (x + 0.2, y + 0.3), look._replace(tint=CAST_SHADOW)))
            standing.append(StandingFigure(y + OVERHANG, (x, y - HOVER), look))
        elif figure.pose is FigurePose.FALLEN:
            standing.append(StandingFigure(y - OVERHANG, (x, y), look))
        else:
            standing.append(StandingFigure(y, (x, y + FOOTING), look))
    return standing


@lru_cache(maxsize=48)
def _tinted(picture: Surface, tint: Tint) -> Surface:
    tinted = picture.copy()
    tinted.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return tinted


class FigureLayer:
    """Draws the figures of many units in one order of depth, and keeps what it can for the next frame."""

    def __init__(self) -> None:
        self.unsettled = False
        """Whether the zoom has just changed, so that another frame is needed to order its sprites."""
        self._pieces: Sequence[UnitPiece] = ()
        self._looks: list[FigureLook] = []
        self._points = np.zeros((0, 2))
        self._look_numbers = np.zeros(0, int)
        self._sprites: dict[FigureLook, FigureSprite] = {}
        self._inch: float | None = None
        self._laid_out_for: object = None
        # Flat lists, since thousands of new pairs in each frame would keep the garbage collector busy.
        self._pictures: list[Surface] = []
        self._lefts: list[int] = []
        self._tops: list[int] = []

    def draw(self, pen: Pen, camera: Projection, pieces: Sequence[UnitPiece]) -> None:
        if pen.counters:
            self.unsettled = False
            return
        if pieces != self._pieces:
            self._sort(pieces)
        seen_through = camera.origin, camera.inch, pen.surface.get_clip(), SPRITES.made
        if self.unsettled or self._laid_out_for != seen_through:
            self._laid_out_for = seen_through
            self._lay_out(pen, camera)
        pen.surface.fblits(zip(self._pictures, zip(self._lefts, self._tops, strict=True), strict=True))

    def _sort(self, pieces: Sequence[UnitPiece]) -> None:
        figures = [figure for piece in pieces for figure in figures_of(piece)]
        figures.sort(key=lambda figure: figure.depth)
        numbers: dict[FigureLook, int] = {}
        self._look_numbers = np.array([numbers.setdefault(look, len(numbers)) for _, _, look in figures], int)
        self._points = np.array([figure.at for figure in figures]).reshape(-1, 2)
        self._pieces, self._looks, self._laid_out_for = pieces, list(numbers), None

    def _lay_out(self, pen: Pen, camera: Projection) -> None:
        inch, last_inch, kept = camera.inch, self._inch or camera.inch, self._sprites
        if size_of(inch) != size_of(last_inch):
            kept = {}
            SPRITES.cancel()
        self._inch, self.unsettled, self._sprites = inch, inch != last_inch, {}
        pixels = np.rint(self._points * inch).astype(int) + camera.origin
        room = pen.surface.get_clip().inflate(2 * OVERHANG * inch, 2 * OVERHANG * inch)
        seen = ((pixels >= room.topleft) & (pixels < room.bottomright)).all(axis=1)
        pictures, anchors = {}, np.zeros((len(self._looks), 2), int)
        for number in np.unique(self._look_numbers[seen]).tolist():
            look = self._looks[number]
            if sprite := self._sprite(pen, look, inch, kept.get(look)):
                self._sprites[look] = sprite
                pictures[number], anchors[number] = sprite.picture, sprite.anchor
        seen &= np.isin(self._look_numbers, list(pictures))
        numbers = self._look_numbers[seen]
        self._pictures = [pictures[number] for number in numbers.tolist()]
        self._lefts, self._tops = (pixels[seen] - anchors[numbers]).T.tolist()

    def _sprite(
        self, pen: Pen, look: FigureLook, inch: float, kept: FigureSprite | None
    ) -> FigureSprite | None:
        if kept and kept.final:
            return kept
        figure, heading, shadow, tint = look
        sprite = SPRITES.get(figure, heading, inch, not pen.live, shadow, not self.unsettled, kept)
        if sprite is None or sprite is kept or tint == PLAIN:
            return sprite
        return sprite._replace(picture=_tinted(sprite.picture, tint))
