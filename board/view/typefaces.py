"""Setting a line of text in any script, from as many fonts as it takes."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Surface
from pygame.typing import ColorLike

from board.view.theme import Colour, font_path

LATIN = frozenset(map(chr, range(32, 256))) | frozenset("−–—‘’“”…•€Œœ")
"""What the program's own fonts can draw."""
CROWDED = re.compile("(?<=c)(?=l)")
"""Where our letters touch, so that "cloudy" would read as "doudy"."""
FALLBACK_SCALE = 0.86
"""The fallback fonts are larger than ours at the same size."""
NO_SCRIPT = "Zyyy", "Zinh", "Zzzz"
"""The ISO 15924 codes of signs, accents and unassigned characters."""
UNPRINTED = dict.fromkeys((0, 0xFE0E, 0xFE0F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)))
"""Null, and the controls of emoji style and of direction."""


class TextRun(NamedTuple):
    """A stretch of text that one font sets in one direction."""

    text: str
    fallback: Path | None = None
    """None for the program's own font."""
    script: str = "Latn"
    right_to_left: bool = False


def _package_folder(name: str) -> Path:
    """Found without importing the package, which would be slow."""
    spec = find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent


@cache
def _fallbacks() -> list[Path]:
    """In the order in which they are tried. The large ones come late, since they are slow to read."""
    widgets = _package_folder("pygame_gui") / "data"
    return [
        *(widgets / f"NotoSans{script}-Regular.ttf" for script in ("", "Arabic", "Hebrew", "Georgian")),
        *sorted(font_path("noto").glob("*.ttf")),
        _package_folder("matplotlib") / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf",
        *(widgets / f"NotoSans{name}" for name in ("JP-Regular.otf", "SC-Regular.otf", "KR-Regular.ttf")),
    ]


@cache
def _characters(font: Path) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    with TTFont(font, lazy=True) as tables:
        return frozenset(tables.getBestCmap())


def fallback_for(text: str) -> Path | None:
    """The first fallback font that has every character."""
    wanted = set(map(ord, text))
    return next((font for font in _fallbacks() if wanted <= _characters(font)), None)


def _is_in_word(character: str) -> bool:
    return unicodedata.category(character) in ("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Cf")


def _kind_of_sign(character: str) -> tuple[bool, bool]:
    """Numbers never run backward, and the spaces beside an emoji are not its font's wide ones."""
    return character.isdigit(), character in LATIN


def _runs_of_word(word: str) -> Iterator[TextRun]:
    """A word keeps to one font if any has it all."""
    from fontTools.unicodedata import script

    if LATIN.issuperset(word):
        yield TextRun(word)
    elif (font := fallback_for(word)) or len(word) == 1:
        code = next((code for code in map(script, word) if code not in NO_SCRIPT), NO_SCRIPT[0])
        backward = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in word)
        yield TextRun(word, font, code, backward)
    else:
        for _, letters in groupby(word, fallback_for):
            part = "".join(letters)
            for piece in [part] if fallback_for(part) else part:
                yield from _runs_of_word(piece)


@lru_cache(maxsize=4096)
def text_runs(text: str) -> tuple[TextRun, ...]:
    """From left to right. The line is taken to be English, with names in it that may run the other way."""
    if LATIN.issuperset(text):
        return (TextRun(text),)
    runs: list[TextRun] = []
    phrase_start: int | None = None  # of the right-to-left phrase that the next word might continue
    between: list[TextRun] = []
    for in_word, characters in groupby(unicodedata.normalize("NFC", text).translate(UNPRINTED), _is_in_word):
        token = "".join(characters)
        pieces = [token] if in_word else ["".join(part) for _, part in groupby(token, _kind_of_sign)]
        for run in (run for piece in pieces for run in _runs_of_word(piece)):
            if not in_word:
                between.append(run)
                continue
            if run.right_to_left and phrase_start is not None:
                signs = [sign._replace(right_to_left=not sign.text.isdigit()) for sign in reversed(between)]
                runs[phrase_start:phrase_start] = run, *signs
            else:
                runs += *between, run
                phrase_start = len(runs) - 1 if run.right_to_left else None
            between = []
    return *runs, *between


@lru_cache(maxsize=256)
def _font(path: Path, pixels: int, script: str | None = None, right_to_left: bool = False) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(path, pixels)
    if script:
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
    return font


class Typeface:
    """One of the program's fonts at one size. It borrows from the fallbacks what it lacks."""

    def __init__(self, file: str, pixels: int) -> None:
        self._path, self._pixels = font_path(file), pixels
        self._own = _font(self._path, pixels)

    @property
    def _parting(self) -> int:
        return max(1, round(self._pixels / 16))

    def _parted(self, pieces: list[Surface], width: int) -> Surface:
        line, x = Surface((width, max(piece.height for piece in pieces)), pygame.SRCALPHA), 0
        for piece in pieces:
            x = line.blit(piece, (x, (line.height - piece.height) // 2)).right + self._parting
        return line

    def _font_for(self, run: TextRun) -> pygame.Font:
        pixels = round(self._pixels * FALLBACK_SCALE) if run.fallback else self._pixels
        return _font(run.fallback or self._path, pixels, run.script, run.right_to_left)

    def width(self, text: str) -> int:
        if len(pieces := CROWDED.split(text)) > 1:
            return sum(map(self.width, pieces)) + self._parting * (len(pieces) - 1)
        if LATIN.issuperset(text):
            return self._own.size(text)[0]
        return sum(self._font_for(run).size(run.text)[0] for run in text_runs(text))

    def render(self, text: str, colour: ColorLike) -> Surface:
        """A line of the program's own font, with equal margins above and below if tall marks need them."""
        if len(pieces := CROWDED.split(text)) > 1:
            return self._parted([self.render(piece, colour) for piece in pieces], self.width(text))
        if LATIN.issuperset(text):
            return self._own.render(text, True, colour)
        height, x = self._own.size("x")[1], 0
        line = Surface((self.width(text), 3 * height), pygame.SRCALPHA)
        for run in text_runs(text):
            font = self._font_for(run)
            if width := font.size(run.text)[0]:  # SDL refuses to render what has none
                top = height + self._own.get_ascent() - font.get_ascent()
                line.blit(font.render(run.text, True, colour), (x, top))
            x += width
        ink = line.get_bounding_rect()
        margin = max(0, height - ink.top, ink.bottom - 2 * height) if ink else 0
        return line.subsurface(0, height - margin, line.width, height + 2 * margin).copy()


typeface = lru_cache(maxsize=256)(Typeface)


@lru_cache(maxsize=2048)
def lettering(text: str, file: str, pixels: int, colour: Colour) -> Surface:
    return typeface(file, pixels).render(text, colour)
