"""Has pygame_gui set its text with our typeface, since a font of its own covers only a few scripts."""

from functools import lru_cache

import pygame
from pygame import Color, Rect, Surface
from pygame_gui.core import UIAppearanceTheme
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.core.interfaces import IGUIFontInterface

from board.view import theme
from board.view.typefaces import typeface


class WidgetFont(GUIFontPygame):
    def __init__(self, pixels: int) -> None:
        super().__init__(theme.font_path(theme.REGULAR), pixels)
        self._typeface = typeface(theme.REGULAR, pixels)
        self._line = super().get_rect("x")
        margin = pixels // 6  # for the marks above and below Thai or Arabic letters
        self._line.top += margin  # which pygame_gui takes for the ascent
        self._line.height += 2 * margin

    def get_rect(self, text: str) -> Rect:
        return self._line.move_to(width=self._typeface.width(text)) if text else Rect()

    def get_metrics(self, text: str) -> list[tuple[int, int, int, int, int]]:
        """A text box refuses to take a character that has none."""
        widths = map(self._typeface.width, text)
        return [(0, width, 0, self._line.height, width) for width in widths]

    def render_premul(self, text: str, text_color: Color) -> Surface:
        picture = self._typeface.render(text, text_color)
        return picture.convert_alpha().premul_alpha() if picture.width else picture

    def render_premul_to(
        self, text: str, text_colour: Color, surf_size: tuple[int, int], surf_position: tuple[int, int]
    ) -> Surface:
        surface, (x, baseline) = Surface(surf_size, pygame.SRCALPHA), surf_position
        picture = self.render_premul(text, text_colour)
        corner = x, baseline - self._line.top + (self._line.height - picture.height) // 2
        surface.blit(picture, corner, special_flags=pygame.BLEND_PREMULTIPLIED)
        return surface


_widget_font = lru_cache(maxsize=16)(WidgetFont)


class WidgetTheme(UIAppearanceTheme):
    def get_font(self, combined_element_ids: list[str]) -> IGUIFontInterface:
        return _widget_font(super().get_font(combined_element_ids).get_point_size())
