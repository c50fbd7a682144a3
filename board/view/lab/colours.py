"""The colours of a win rate: blue for winning and orange for losing, which any eye can tell apart."""

from board.view import theme
from board.view.theme import Colour

LOSING: Colour = (196, 96, 30)
EVEN: Colour = (236, 229, 214)
WINNING: Colour = (36, 104, 164)
DEEPEST = 0.35
"""A win rate this far from a half has the full colour."""


def shade(rate: float) -> Colour:
    return theme.mix(EVEN, WINNING if rate > 0.5 else LOSING, min(1.0, abs(rate - 0.5) / DEEPEST))


def ink(rate: float) -> Colour:
    """For lettering on that shade."""
    return theme.WHITE if abs(rate - 0.5) > 0.72 * DEEPEST else theme.NIGHT
