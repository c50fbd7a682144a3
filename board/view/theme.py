"""Colours, type and icons."""

import io
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import pygame

from board.table.sides import Side

Colour = tuple[int, int, int]

NIGHT: Colour = (22, 18, 16)
PANEL: Colour = (36, 31, 28)
CARD: Colour = (53, 46, 41)
RAISED: Colour = (74, 64, 56)
WOOD: Colour = (76, 53, 33)
CREAM: Colour = (243, 234, 214)
MUTED: Colour = (178, 166, 147)
FAINT: Colour = (120, 110, 98)
BRASS: Colour = (216, 171, 84)
ALARM: Colour = (255, 140, 112)
WHITE: Colour = (255, 255, 255)
SIDES: dict[Side | None, Colour] = {Side.RED: (180, 50, 44), Side.BLUE: (46, 94, 170), None: FAINT}


class TextStyle(NamedTuple):
    """A typeface, and its size in a window 1600 by 900."""

    file: str
    size: float


REGULAR, BOLD, CAPITALS = "alegreya-sans-500.woff", "alegreya-sans-700.woff", "cinzel-700.woff"
SMALL = TextStyle(REGULAR, 16)
BODY = TextStyle(REGULAR, 18)
STRONG = TextStyle(BOLD, 18)
LABEL = TextStyle(BOLD, 15.5)
LARGE = TextStyle(BOLD, 22)
HEADING = TextStyle(CAPITALS, 17)
TITLE = TextStyle(CAPITALS, 22)
BANNER = TextStyle(CAPITALS, 44)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def font_path(file: str) -> Path:
    return Path(str(files("assets").joinpath("fonts", file)))


@cache
def _icon_files() -> dict[str, bytes]:
    return {
        file.name: file.read_bytes() for file in files("assets").joinpath("icons").iterdir() if file.is_file()
    }


@lru_cache(maxsize=256)
def icon(name: str, pixels: int, colour: Colour) -> pygame.Surface:
    """A name that no bundled icon has, as from a newer release's save, draws as a flag."""
    svg = _icon_files().get(f"{name}.svg") or _icon_files()["flying-flag.svg"]
    painted = svg.replace(b"#fff", b"#" + bytes(colour).hex().encode())
    return pygame.image.load_sized_svg(io.BytesIO(painted), (max(1, pixels),) * 2)
