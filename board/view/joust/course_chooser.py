"""A knight's secret choice: his aim on the other's shield and helm, and his own seat."""

from collections.abc import Callable
from functools import partial

import shapely
from pygame import Rect

from board.view import theme
from board.view.joust.heraldry import (
    SHIELD,
    TARGETS,
    Knight,
    device_of,
    draw_helm,
    draw_shield,
    paint,
    placed,
)
from board.view.pen import ButtonStyle, Pen
from rules import words
from rules.joust.ride import MATRIX, RESULTS, SEATS, STEADY, UNHORSED, Course, spoken, why_illegal

POSTURES = {
    "lower_helm": (0, 0, 0.22),
    "lean_right": (-0.3, 0, 0),
    "lean_left": (0.3, 0, 0),
    "shield_high": (0, -0.25, 0),
    "shield_low": (0, 0.25, 0),
}
"""How far each seat shifts the knight, his shield and his helm, as his opponent sees him."""


def effect(aim: str, seat: str) -> str:
    return words.listed([RESULTS[code].short for code in MATRIX[aim][seat]])


class CourseChooser:
    """The page on which one knight chooses his aim and his seat."""

    def __init__(
        self, knight: Knight, opponent: Knight, shaken: tuple[bool, bool], ride: Callable[[Course], object]
    ) -> None:
        self.knight, self.opponent, self.ride = knight, opponent, ride
        self.shaken, self.opponent_shaken = shaken
        self.aim: str | None = None
        self.seat: str | None = STEADY if self.shaken else None
        self._pointed: str | None = None
        self._targets: dict[str, shapely.Geometry] = {}

    @property
    def go(self) -> Callable[[], object] | None:
        return partial(self.ride, Course(self.aim, self.seat)) if self.aim and self.seat else None

    def aim_under(self, pixel: tuple[int, int]) -> str | None:
        return next((aim for aim, area in self._targets.items() if shapely.intersects_xy(area, *pixel)), None)

    def take_aim(self, aim: str) -> None:
        self.aim = aim
        if self.seat and why_illegal(Course(aim, self.seat), self.shaken):
            self.seat = None

    def draw(self, pen: Pen, area: Rect) -> None:
        left, right = pen.columns(area, 2, gap=24)
        for column, title in (left, f"1.  Aim at {self.opponent.name}"), (right, "2.  Choose your own seat"):
            pen.box(column, theme.PANEL, radius=10)
            pen.text(
                title,
                theme.TITLE,
                theme.BRASS,
                column.width - pen.px(40),
                topleft=column.move(pen.px(20), pen.px(14)).topleft,
            )
        self._draw_target(pen, left.inflate(-pen.px(40), -pen.px(40)))
        inner = right.inflate(-pen.px(40), -pen.px(40))
        self._draw_seats(pen, Rect(inner.x, inner.y + pen.px(40), inner.width, inner.height - pen.px(108)))
        go = self.go
        button = Rect(inner.x, inner.bottom - pen.px(54), inner.width, pen.px(54))
        pen.button(
            button,
            "Ride!",
            go,
            ButtonStyle.PRIMARY,
            "" if go else "Choose an aim and a seat first.",
            theme.LARGE,
        )

    def _draw_target(self, pen: Pen, area: Rect) -> None:
        width = min(area.width * 0.5, (area.height - pen.px(60)) / 1.8)
        corner = area.x + pen.px(4), area.centery + pen.px(22) - width * 0.28
        arms = self.opponent.arms
        draw_helm(pen, corner, width)
        paint(pen, placed(SHIELD, corner, width), arms.field)
        paint(pen, placed(device_of(arms), corner, width), theme.mix(arms.metal, arms.field, 0.55))
        self._targets = {aim: placed(shape, corner, width) for aim, shape in TARGETS.items()}
        self._pointed = self.aim_under((pen.pointer[0], pen.pointer[1]))
        for aim in sorted(TARGETS, key=lambda aim: (aim == self.aim, aim == self._pointed)):
            shape = placed(TARGETS[aim], corner, width)
            lit = theme.BRASS if aim == self.aim else theme.WHITE if aim == self._pointed else None
            paint(pen, shape, None, lit or theme.NIGHT, 5 if lit else 1.5)
            x, y = round(shape.centroid.x), round(shape.centroid.y)
            if aim == "helm":
                y += pen.px(22)
            names = spoken(aim).split()
            for row, name in enumerate(names):
                at = x, y + round((row - (len(names) - 1) / 2) * pen.px(23))
                look = (theme.BRASS, theme.NIGHT) if aim == self.aim else (theme.NIGHT, theme.CREAM)
                pen.hotspot(pen.tag(name, *look, center=at), spoken(aim), partial(self.take_aim, aim))
        left = round(corner[0] + width) + pen.px(30)
        self._draw_effects(pen, Rect(left, area.y + pen.px(90), area.right - left, area.height))

    def _draw_effects(self, pen: Pen, area: Rect) -> None:
        aim = self._pointed or self.aim
        if aim is None:
            pen.paragraph(
                "Click his helm or a part of his shield. What your lance does depends on his seat.",
                area.x,
                area.y,
                area.width,
                colour=theme.MUTED,
            )
            return
        y = pen.text(
            f"{spoken(aim)}, if he takes…", theme.LARGE, width=area.width, topleft=area.topleft
        ).bottom + pen.px(8)
        for seat in [STEADY] if self.opponent_shaken else SEATS:
            pen.text(spoken(seat), theme.SMALL, theme.MUTED, topleft=(area.x, y))
            colour = theme.BRASS if UNHORSED in MATRIX[aim][seat] else theme.CREAM
            y = pen.paragraph(
                effect(aim, seat).capitalize(), area.x, y + pen.px(19), area.width, theme.STRONG, colour
            ) + pen.px(12)
        if self.opponent_shaken:
            pen.paragraph("He must, after the last ride.", area.x, y, area.width, colour=theme.MUTED)

    def _draw_seats(self, pen: Pen, area: Rect) -> None:
        height = (area.height - pen.px(12)) // 2
        cells = [
            cell
            for row in (0, 1)
            for cell in pen.columns(
                Rect(area.x, area.y + row * (height + pen.px(12)), area.width, height), 3, gap=12
            )
        ]
        for cell, seat in zip(cells, SEATS, strict=True):
            reason = why_illegal(Course(self.aim or "fess_pale", seat), self.shaken)
            pointed = pen.hotspot(
                cell, spoken(seat), None if reason else partial(setattr, self, "seat", seat), reason or ""
            )
            fill = theme.NIGHT if reason else theme.RAISED if pointed or seat == self.seat else theme.CARD
            pen.box(cell, fill, rim=theme.BRASS if seat == self.seat else None)
            colour = theme.FAINT if reason else theme.BRASS if seat == self.seat else theme.CREAM
            pen.text(
                spoken(seat),
                theme.LARGE,
                colour,
                cell.width - pen.px(8),
                midtop=(cell.centerx, cell.y + pen.px(8)),
            )
            if reason:
                pad = pen.px(10)
                pen.paragraph(
                    reason, cell.x + pad, cell.y + pen.px(50), cell.width - 2 * pad, theme.SMALL, theme.FAINT
                )
            else:
                self._draw_posture(pen, cell, seat)

    def _draw_posture(self, pen: Pen, cell: Rect, seat: str) -> None:
        lean, shield, helm = POSTURES.get(seat, (0, 0, 0))
        width = min(cell.width * 2 // 5, cell.height // 4)
        x, y = cell.centerx - width / 2, cell.y + pen.px(44) + width * 0.62
        body = shapely.Polygon([(lean - 0.15, 0), (lean + 1.15, 0), (0.85, 1.35), (0.15, 1.35)])
        paint(pen, placed(body, (x, y), width), theme.FAINT)
        draw_helm(pen, (x + lean * width * 1.3, y), width, helm)
        draw_shield(
            pen, self.knight.arms, Rect(x + lean * width * 0.7, y + (0.12 + shield) * width, width, width)
        )
        dangers = [spoken(aim) for aim in MATRIX if UNHORSED in MATRIX[aim][seat]]
        top, pad = round(y + width * 1.6), pen.px(10)
        pen.paragraph(
            f"Unhorsed by {words.listed(dangers, 'or')}",
            cell.x + pad,
            top,
            cell.width - 2 * pad,
            theme.SMALL,
            theme.MUTED,
        )
