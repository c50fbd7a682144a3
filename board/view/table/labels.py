"""Each unit's name and strength, set where it hides the least."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from board.engine.display import Badge
from board.engine.games import referee_of
from board.engine.powers import Aura
from board.engine.siege.descriptions import siege_badges
from board.engine.state import State, Unit
from board.table.geometry import Point, bounds_of, nearest_on_outline
from board.view import theme
from board.view.pen import Pen
from board.view.table.auras import name_auras
from board.view.table.camera import Camera
from board.view.table.counters import LIVERY
from board.view.table.pieces import TOKEN, is_tiny
from board.view.table.standing import HOVER
from board.view.theme import Colour

FEW = 5
"""Single men are named only while no more than this many are chosen."""
WIDEST = 220
LETTERS = theme.TextStyle(theme.BOLD, 14)
HEIGHT, PIP_ROOM, ICON_ROOM, GAP = 16, 13, 15, 4
"""Pixels of the design."""
PLATE_OPACITY = 165
"""Of the plate under a label that has no news, so that it weighs less than the troops."""
HEADROOM = 0.6
"""Inches by which miniatures rise above the far edge of their bases."""
CAPTIVES_DEPTH = 0.8
PLACES = (
    (0, 1, 0, 0),
    (0, 1, -1 / 3, 0),
    (0, 1, 1 / 3, 0),
    (0, -1, 0, 0),
    (1, 0, 0, 0),
    (-1, 0, 0, 0),
    (0, 1, 0, 1.1),
)
"""The side of the unit, as ways to the right and behind, and then a shift by so much of the label's own size.

Behind comes first, since the fighting is in front.
"""

Place = tuple[float, float, float, float]


class _Wording(NamedTuple):
    text: str
    icons: tuple[str, ...]
    fill: Colour
    ink: Colour
    pip: Colour
    rim: Colour | None


class _Label(NamedTuple):
    picture: Surface
    place: Place
    root: Point | None
    """If it might be taken for another unit's, where its stem meets its own: inches right and ahead."""


@lru_cache(maxsize=512)
def _picture(wording: _Wording, scale: float, lettering: float) -> Surface:
    text, icons, fill, ink, pip, rim = wording
    pen = Pen(Surface((1, 1)), scale, lettering=lettering)
    rect = Rect((0, 0), _size(pen, wording))
    pen.surface = Surface(rect.size, pygame.SRCALPHA)
    pen.box(rect, fill, radius=99, rim=rim)
    if fill == theme.NIGHT and not rim:
        pen.surface.fill((*theme.WHITE, PLATE_OPACITY), special_flags=pygame.BLEND_RGBA_MULT)
    pygame.draw.aacircle(pen.surface, pip, (pen.px(7), rect.centery), pen.px(3))
    pen.text(text, LETTERS, ink, pen.px(WIDEST), midleft=(pen.px(PIP_ROOM), rect.centery))
    for number, name in enumerate(icons):
        icon = theme.icon(name, pen.px(ICON_ROOM - 2), theme.BRASS)
        pen.surface.blit(
            icon, icon.get_rect(midright=(rect.right - pen.px(5 + ICON_ROOM * number), rect.centery))
        )
    return pen.surface


def _size(pen: Pen, wording: _Wording) -> tuple[int, int]:
    width = min(pen.px(WIDEST), pen.width_of(wording.text, LETTERS))
    return width + pen.px(PIP_ROOM + 6 + ICON_ROOM * len(wording.icons)), pen.px(HEIGHT * pen.lettering)


@lru_cache(maxsize=8)
def _pip(rim: int, middle: int) -> Surface:
    pip = Surface((2 * rim + 3,) * 2, pygame.SRCALPHA)
    pygame.draw.aacircle(pip, theme.NIGHT, (rim + 1, rim + 1), rim)
    pygame.draw.aacircle(pip, theme.BRASS, (rim + 1, rim + 1), middle)
    return pip


def _wordings(
    state: State, unit: Unit, ready: bool, chosen: bool, named: bool
) -> list[tuple[_Wording, float]]:
    """The fullest first, each with the share of itself that it may hide.

    In a crowd the name gives way, and then a bare number, but never news such as a rout.
    """
    referee = referee_of(state)
    marks = {"hidden": unit.hidden, "illusion": unit.phantom, "aloft": unit.aloft}
    badges = [
        *referee.badges(state, unit),
        *siege_badges(state, unit),
        *(Badge(text) for text, shown in marks.items() if shown),
    ]
    figures = [f"{unit.figures}"] if referee.formation.has_ranks and not state.troop(unit).alone else []
    strength = " · ".join([*figures, *(badge.text.upper() for badge in badges if not badge.icon)])
    side = theme.SIDES[unit.side]
    fill, ink, pip = (
        (theme.CREAM, side, side) if unit.routed else (theme.NIGHT, theme.CREAM, LIVERY[unit.side][0])
    )
    icons = tuple(badge.icon for badge in badges if badge.icon)
    texts = {}
    if named:
        texts[f"{unit.name}  {strength}".strip()] = 1 / 6 if strength else 0.6
    texts[strength] = 1 / 3 if strength.isdigit() else math.inf
    pip, rim = theme.BRASS if ready else pip, theme.BRASS if chosen else None
    return [(_Wording(text, icons, fill, ink, pip, rim), share) for text, share in texts.items() if text]


def _ground(pen: Pen, camera: Camera, unit: Unit, leads_captives: bool) -> Rect:
    """The part of the screen that a unit takes up."""
    left, top, right, bottom = unit.block.bounds(TOKEN / 3) if is_tiny(unit.block) else unit.block.extent
    if leads_captives:
        behind = unit.block.pose.at(0, -unit.block.depth - CAPTIVES_DEPTH)
        left, top, right, bottom = bounds_of([(left, top), (right, bottom), behind])
    if not pen.counters:
        top -= HEADROOM + HOVER if unit.aloft else HEADROOM
    return camera.rect((left, top, right, bottom))


def _placed(ground: Rect, size: tuple[int, int], place: Place, gap: int) -> Rect:
    (width, height), (right, down, along, further) = size, place
    x = ground.centerx + right * (gap + (ground.width + width) / 2) + (along - 0.5) * width
    y = ground.centery + down * (gap + (ground.height + height) / 2 + further * height) - height / 2
    return Rect(x, y, width, height)


def _nearest_in(label: Rect, pixel: Point) -> Point:
    """On the line that joins the middles of its round ends."""
    end = label.height / 2
    return max(label.left + end, min(label.right - end, pixel[0])), label.centery


def _root(camera: Camera, unit: Unit, label: Rect) -> Point:
    block = unit.block
    start = camera.point(_nearest_in(label, camera.pixel(block.centre)))
    points = (nearest_on_outline(start, outline) for outline in block.outlines)
    return block.pose.local(min(points, key=lambda point: math.dist(point, start)))


def _hidden(rect: Rect, taken: list[Rect]) -> int:
    return sum([(part := rect.clip(taken[at])).width * part.height for at in rect.collidelistall(taken)])


class Labels:
    """Places and draws the units' labels. Placing is slow, so each keeps its side while anything moves."""

    def __init__(self) -> None:
        self.rects: dict[str, Rect] = {}
        """Where each label was last drawn."""
        self.unsettled = False
        """Whether another frame would arrange them better."""
        self._labels: dict[str, _Label] = {}
        self._pictures: list[tuple[Surface, tuple[int, int]]] = []
        self._captors: set[str] = set()
        self._auras: list[Aura] = []
        self._stems: list[tuple[Point, Point]] = []
        self._state: State | None = None
        self._laid_out_for: object = None
        self._marked: object = None
        self._arranged_for = self._drawn_for = 0.0, 0.0

    def draw(
        self,
        pen: Pen,
        camera: Camera,
        state: State,
        units: Sequence[Unit],
        ready: Collection[str] = (),
        chosen: Collection[str] = (),
    ) -> None:
        """A brass pip marks the units that can still act."""
        size, marked = (
            (camera.inch, camera.zoom),
            (set(ready), set(chosen), pen.scale, pen.lettering, pen.counters),
        )
        if (
            state is not self._state
            or marked != self._marked
            or size == self._drawn_for != self._arranged_for
        ):
            self._state, self._marked, self._arranged_for = state, marked, size
            self._arrange(pen, camera, state, *marked[:2])
        self._drawn_for, self.unsettled = size, size != self._arranged_for
        if self._laid_out_for != (camera.key, units):
            self._laid_out_for = camera.key, units
            self._lay_out(pen, camera, units, marked[0])
        name_auras(pen, camera, self._auras)
        for start, end in self._stems:
            pygame.draw.aaline(pen.surface, theme.NIGHT, start, end, pen.px(1))
        pen.surface.fblits(self._pictures)

    def _lay_out(self, pen: Pen, camera: Camera, units: Sequence[Unit], ready: set[str]) -> None:
        view, gap, pip = camera.view, pen.px(GAP), _pip(pen.px(4.5), pen.px(3.2))
        pips, labels, self._stems, self.rects = [], [], [], {}
        for unit in map(camera.elevation.as_shown, units):
            label = self._labels.get(unit.id)
            if label is None and unit.id in ready:
                x, y = camera.pixel(unit.block.pose.at(0, -unit.block.depth - 0.15))
                if not pen.counters:  # clear of the head of one who faces down the screen
                    y -= HEADROOM * camera.inch * max(0.0, unit.block.pose.forward[1])
                pips.append((pip, (round(x) - pip.width // 2, round(y) - pip.width // 2)))
            elif label and (ground := _ground(pen, camera, unit, unit.id in self._captors)).colliderect(view):
                rect = self.rects[unit.id] = _placed(ground, label.picture.size, label.place, gap).clamp(view)
                labels.append((label.picture, rect.topleft))
                if label.root:
                    root = camera.pixel(unit.block.pose.at(*label.root))
                    self._stems.append((_nearest_in(rect, root), root))
        self._pictures = pips + labels

    def _arrange(self, pen: Pen, camera: Camera, state: State, ready: set[str], chosen: set[str]) -> None:
        units = [camera.elevation.as_shown(unit) for unit in state.units.values()]
        badges = partial(referee_of(state).badges, state)
        self._captors = {
            unit.id for unit in state.units.values() if any(badge.captives for badge in badges(unit))
        }
        grounds = [_ground(pen, camera, unit, unit.id in self._captors) for unit in units]
        taken: list[Rect] = []
        gap, room = pen.px(GAP), camera.view.union(camera.table)
        self._labels, self._laid_out_for, self._auras = {}, None, referee_of(state).auras(state)
        for unit, ground in zip(units, grounds, strict=True):
            # Naming every man of a group would hide the men.
            named = not unit.group or (unit.id in chosen and len(chosen) <= FEW)
            way = 1 if unit.block.pose.forward[1] <= 0 else -1
            wordings = _wordings(state, state.units[unit.id], unit.id in ready, unit.id in chosen, named)
            for wording, tolerance in wordings:
                size, tried = _size(pen, wording), []
                for right, behind, along, further in PLACES:
                    place = right, behind * way, along, further
                    rect = _placed(ground, size, place, gap).clamp(room)
                    tried.append((_hidden(rect, grounds) + 4 * _hidden(rect, taken), rect, place))
                    if not tried[-1][0]:
                        break
                hidden, rect, place = min(tried, key=lambda attempt: attempt[0])
                if unit.id in chosen or hidden < size[0] * size[1] * tolerance:
                    taken.append(rect)
                    near = rect.inflate(3 * gap, 3 * gap).collidelistall(grounds)
                    doubtful = place[2:] != (0, 0) or len(near) != 1
                    root = _root(camera, unit, rect) if doubtful else None
                    self._labels[unit.id] = _Label(_picture(wording, pen.scale, pen.lettering), place, root)
                    break


def draw_labels(pen: Pen, camera: Camera, state: State, units: Sequence[Unit]) -> None:
    """Draws the labels without keeping their layout, for a still picture."""
    Labels().draw(pen, camera, state, units)
