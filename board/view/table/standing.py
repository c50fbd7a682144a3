"""The miniatures that stand on the units' bases: which they are, and drawing them from back to front."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from board.table.geometry import Point, between
from board.table.sides import Side
from board.view.ground.light import LEAN
from board.view.miniatures.assembly import NOTHING
from board.view.miniatures.recipes import VARIANTS, FigurePose, Miniature, is_single_model, slots_for
from board.view.miniatures.sprites import FACINGS, SPRITES, FigureSprite, facing_of, size_of
from board.view.pen import Pen
from board.view.table.camera import Projection
from board.view.table.elevation import BRIDGE_HEIGHT, Perch
from board.view.table.equipment import EquipmentModel
from board.view.table.occlusion import Cover, Occlusion, cut_to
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
EQUIPMENT_REACH = 3.0
"""Inches from its front within which a wall may hide some of a piece of equipment."""
MOST_CUT = 40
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
    cover: Cover = ()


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
    """In the order of its figures."""
    block, placed = piece.block, []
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


def _look(figure: Miniature, heading: float, shadow: bool, tint: Tint) -> FigureLook:
    return FigureLook(figure, facing_of(heading) * 360 / FACINGS, shadow, tint)


def _perched(figure: Miniature, perch: Perch, tint: Tint, occlusion: Occlusion | None) -> StandingFigure:
    _, (x, y, heading), height, depth = perch
    cover = occlusion.cover((x, y), height) if occlusion and height < BRIDGE_HEIGHT else ()
    return StandingFigure(depth, (x, y - LEAN * height), _look(figure, heading, False, tint), cover)


def _model(model: EquipmentModel, tint: Tint, occlusion: Occlusion | None) -> StandingFigure:
    figure, pose, depth = model
    cover = occlusion.cover(pose.at(0, -0.3), 0.0, EQUIPMENT_REACH) if occlusion else ()
    return StandingFigure(depth, pose.point, _look(figure, pose.heading, True, tint), cover)


@lru_cache(maxsize=512)
def figures_of(piece: UnitPiece) -> list[StandingFigure]:
    block, tint = piece.block, (*PLAIN[:3], piece.opacity)
    placed = _engine_and_crew(piece) if piece.troop.crew else _rank_and_file(piece)
    standing = [_perched(placed[perch.figure][0], perch, tint, piece.occlusion) for perch in piece.perches]
    perched = {perch.figure for perch in piece.perches}
    placed = [entry for number, entry in enumerate(placed) if number not in perched]
    if not piece.troop.crew:
        placed = _banner(piece) + placed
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
    standing += [_model(model, tint, piece.occlusion) for model in piece.equipment]
    lift = LEAN * piece.height
    for figure, (x, y), heading in placed:
        look = _look(figure, heading, not piece.aloft, tint)
        if piece.aloft:
            standing.append(
                StandingFigure(y - OVERHANG, (x + 0.2, y + 0.3 - lift), look._replace(tint=CAST_SHADOW))
            )
            standing.append(StandingFigure(y + OVERHANG, (x, y - HOVER - lift), look))
            continue
        cover = piece.occlusion.cover((x, y), piece.height) if piece.occlusion else ()
        if figure.pose is FigurePose.FALLEN:
            standing.append(StandingFigure(y - OVERHANG, (x, y - lift), look, cover))
        else:
            standing.append(StandingFigure(y, (x, y + FOOTING - lift), look, cover))
    return standing


@lru_cache(maxsize=48)
def _tinted(picture: Surface, tint: Tint) -> Surface:
    tinted = picture.copy()
    tinted.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return tinted


@lru_cache(maxsize=256)
def _covered(picture: Surface, cover: Cover, inch: float, corner: tuple[int, int]) -> Surface:
    return cut_to(picture, cover, inch, corner)


class FigureLayer:
    """Draws the figures of many units in one order of depth, and keeps what it can for the next frame."""

    def __init__(self) -> None:
        self.unsettled = False
        """Whether the zoom has just changed, so that another frame is needed to order its sprites."""
        self._pieces: Sequence[UnitPiece] = ()
        self._equipment: Sequence[EquipmentModel] = ()
        self._covers: dict[int, Cover] = {}
        """By their places in the order, for the figures that a castle hides part of."""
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

    def draw(
        self,
        pen: Pen,
        camera: Projection,
        pieces: Sequence[UnitPiece],
        equipment: Sequence[EquipmentModel] = (),
    ) -> None:
        """Among counters, only the siege equipment stands."""
        if pen.counters:
            equipment = (*equipment, *(model for piece in pieces for model in piece.equipment))
            pieces = ()
        if pieces != self._pieces or equipment != self._equipment:
            self._sort(pieces, equipment, camera.elevation.occlusion)
        seen_through = camera.origin, camera.inch, pen.surface.get_clip(), SPRITES.made
        if self.unsettled or self._laid_out_for != seen_through:
            self._laid_out_for = seen_through
            self._lay_out(pen, camera)
        pen.surface.fblits(zip(self._pictures, zip(self._lefts, self._tops, strict=True), strict=True))

    def _sort(
        self, pieces: Sequence[UnitPiece], equipment: Sequence[EquipmentModel], occlusion: Occlusion | None
    ) -> None:
        figures = [figure for piece in pieces for figure in figures_of(piece)]
        figures += [_model(model, PLAIN, occlusion) for model in equipment]
        figures.sort(key=lambda figure: figure.depth)
        numbers: dict[FigureLook, int] = {}
        self._look_numbers = np.array([numbers.setdefault(each.look, len(numbers)) for each in figures], int)
        self._covers = {place: figure.cover for place, figure in enumerate(figures) if figure.cover}
        self._equipment = equipment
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
        if self._covers:
            self._cut_covered(camera, np.flatnonzero(seen).tolist())

    def _cut_covered(self, camera: Projection, places: list[int]) -> None:
        """While a crowded castle is being zoomed, only those behind a wall are cut."""
        hurried = self.unsettled and len(self._covers) > MOST_CUT
        for drawn, place in enumerate(places):
            if (cover := self._covers.get(place)) and (cover[-1][1] or not hurried):
                corner = self._lefts[drawn] - camera.origin[0], self._tops[drawn] - camera.origin[1]
                self._pictures[drawn] = _covered(self._pictures[drawn], cover, camera.inch, corner)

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
