"""The timeline: both sides' strength through the battle, with its turns, and a handle to drag."""

import pygame
from pygame import Rect

from board.table.sides import Side
from board.view import theme
from board.view.pen import Pen
from board.view.replay.playhead import Playhead
from board.view.report.marks import INKS
from board.view.table import strokes


class Timeline:
    """Draws the replay's chart, and converts between its pixels and the playhead's stops."""

    def __init__(self, playhead: Playhead) -> None:
        self.playhead = playhead
        self.rect = Rect(0, 0, 1, 1)
        tables = [playhead.record.table(orders) for orders in playhead.stops]
        self._points = {side: [table.points(side) for table in tables] for side in Side}

    def x_of(self, stop: int) -> int:
        return self.rect.x + round(self.rect.width * stop / max(1, len(self.playhead.stops) - 1))

    def stop_at(self, x: int) -> int:
        return round((x - self.rect.x) / self.rect.width * (len(self.playhead.stops) - 1))

    def draw(self, pen: Pen, area: Rect) -> None:
        pen.box(area, theme.NIGHT)
        self.rect = rect = area.inflate(-pen.px(28), 0)
        top, floor, clear = rect.top + pen.px(22), rect.bottom - pen.px(6), 0
        for turn, stop in self.playhead.turns.items():
            x, label = self.x_of(stop), f"{turn}" if turn else ""
            pen.surface.fill(theme.RAISED, (x, rect.top + pen.px(4), 1, rect.height - pen.px(8)))
            if label and x >= clear:
                label = f"Turn {label}" if not clear and len(self.playhead.turns) < 12 else label
                clear = pen.text(label, theme.SMALL, theme.MUTED, topleft=(x + pen.px(5), rect.top)).right
        most = max(1.0, *(max(points) for points in self._points.values()))
        for side, points in self._points.items():
            line = [
                (self.x_of(stop), floor - (floor - top) * standing / most)
                for stop, standing in enumerate(points)
            ]
            strokes.line(pen.surface, INKS[side], line, pen.px(2))
        x = self.x_of(self.playhead.stop)
        pen.surface.fill(theme.BRASS, (x - pen.px(1), rect.top, pen.px(3), rect.height))
        pygame.draw.aacircle(pen.surface, theme.BRASS, (x, rect.bottom), pen.px(8))
