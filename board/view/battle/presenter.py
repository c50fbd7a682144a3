"""Presenter mode: larger type, and a pointer that the back of the room can see."""

import math

import pygame
from pygame import Event

from board.files.preferences import Preferences
from board.table.geometry import Point
from board.view import theme
from board.view.pen import Pen
from board.view.table.arrows import draw_arrow, draw_pointing
from board.view.table.camera import Camera

TABLE, PANEL, BAR = 1.4, 1.25, 1.1
"""How much larger each part of the screen is drawn."""
HALO = 22


class Presenter:
    """Switches presenter mode, and draws its pointer and the arrows made with it."""

    def __init__(self, preferences: Preferences, camera: Camera) -> None:
        self.preferences, self.camera = preferences, camera
        self.pointing = False
        """Whether the mouse draws on the table instead of moving the figures."""
        self.marks: list[list[Point]] = []
        self._drawing = False

    @property
    def on(self) -> bool:
        return self.preferences.presenting

    def toggle(self) -> None:
        self.preferences.presenting, self.pointing, self.marks = not self.on, False, []
        self.preferences.keep()

    def toggle_pointing(self) -> None:
        """Switches the pointer on or off, and erases what it drew."""
        self.pointing, self.marks, self._drawing = self.on and not self.pointing, [], False

    def pen(self, pen: Pen, factor: float) -> Pen:
        return pen.enlarged(factor) if self.on else pen

    def consumes(self, event: Event) -> bool:
        """Handles an event if it changes how the table is presented. Returns True if it was."""
        key, pointing = event.key if event.type == pygame.KEYDOWN else None, self.on and self.pointing
        if key == pygame.K_F5:
            self.toggle()
        elif key == pygame.K_c and not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            self.preferences.counters = not self.preferences.counters
            self.preferences.keep()
        elif (self.on and key == pygame.K_p) or (pointing and key == pygame.K_ESCAPE):
            self.toggle_pointing()
        elif pointing and event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            self._drawing = self.camera.view.collidepoint(event.pos)
            if self._drawing:
                self.marks.append([self.camera.point(event.pos)])
        elif self._drawing and event.type == pygame.MOUSEMOTION:
            if math.dist(self.camera.pixel(self.marks[-1][-1]), event.pos) > 6:
                self.marks[-1].append(self.camera.point(event.pos))
        elif self._drawing and event.type == pygame.MOUSEBUTTONUP and event.button == 1:
            self._drawing = False
        else:
            return False
        return True

    def draw(self, pen: Pen) -> None:
        if not self.on:
            return
        pen.surface.set_clip(self.camera.view)
        for mark in map(self.camera.pixels, self.marks):
            if len(mark) > 1:
                draw_arrow(pen, mark, theme.BRASS, 7)
            else:
                draw_pointing(pen, mark[0], self.camera.view)
        pen.surface.set_clip(None)
        if pen.pointer[0] >= 0:
            colour = theme.ALARM if self.pointing else theme.BRASS
            pygame.draw.aacircle(pen.surface, theme.NIGHT, pen.pointer, pen.px(HALO + 1.5), pen.px(7))
            pygame.draw.aacircle(pen.surface, colour, pen.pointer, pen.px(HALO), pen.px(4))
