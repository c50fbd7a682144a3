"""Puts a model together from the parts in `assets/miniatures/`. `parts.toml` there gives their grammar."""

import zlib
from collections.abc import Iterator, Mapping

import numpy as np

from board.files.figure_words import catalogue
from board.view.miniatures import solids
from board.view.miniatures.paints import Paint, Rgb
from board.view.miniatures.solids import Array, Solid, SolidShape

MIRROR = np.diag([-1.0, 1.0, 1.0])
NOTHING = "none"


class Assembler:
    """Makes the solids of a part, for one filling of the slots, one pose and one variant."""

    def __init__(self, slots: Mapping[str, str], pose: str = "", variant: int = 0) -> None:
        self._slots, self._pose, self._variant = slots, pose, variant

    def _resolved(self, word: str) -> str:
        """`$slot` stands for the slot's value, and `a|b|c` for the variant's choice among those."""
        while "|" in word or word.startswith("$"):
            if "|" in word:
                choices = word.split("|")
                word = choices[(zlib.crc32(word.encode()) + self._variant) % len(choices)]
            else:
                word = self._slots[word[1:]]
        return word

    def _number(self, word: str) -> float:
        return float(self._resolved(word))

    def _colour(self, word: str) -> Rgb:
        word = self._resolved(word)
        if not word.startswith("#"):
            return self._paint(word).colour
        red, green, blue = bytes.fromhex(word[1:])
        return red, green, blue

    def _paint(self, word: str) -> Paint:
        row = catalogue()["paints"][self._resolved(word)]
        colour, second = self._colour(row["colour"]), self._colour(row.get("second", "#000000"))
        pattern = self._resolved(row.get("pattern", ""))
        return Paint(colour, pattern, second, row.get("shine", 0.0), row.get("glow", False))

    def part(self, word: str) -> list[Solid]:
        name, parts = self._resolved(word), catalogue()["parts"]
        if name == NOTHING:
            return []
        text: str = parts.get(f"{name}@{self._pose}", parts[name])
        return [solid for line in text.strip().splitlines() for solid in self._line(*line.split())]

    def _line(self, verb: str, name: str, *terms: str) -> Iterator[Solid]:
        if verb == "pair":
            for solid in self._line(name, *terms):
                yield solid
                yield solid.transformed(MIRROR, np.zeros(3))
            return
        points = [np.array([*map(self._number, term.split(","))]) for term in terms if "," in term]
        numbers = [self._number(term) for term in terms if "," not in term]
        if verb == "use":
            scale, *angles = numbers or [1.0]
            stretch = np.diag(points[1]) if len(points) > 1 else np.eye(3)
            matrix, offset = solids.rotation(*angles) @ stretch * scale, points[0] if points else np.zeros(3)
            used = self.part(name)
            yield from (solid.transformed(matrix, offset) for solid in used) if terms else used
        elif self._resolved(name) != NOTHING:
            yield from _shaped(verb, self._paint(name), points, numbers)


def _shaped(verb: str, paint: Paint, points: list[Array], numbers: list[float]) -> list[Solid]:
    match verb, points:
        case "ball" | "box", [centre]:
            return [solids.upright(SolidShape[verb.upper()], paint, centre, numbers)]
        case "ball" | "box", [start, end]:
            return [solids.between(SolidShape[verb.upper()], paint, start, end, numbers[0], numbers[-1])]
        case "rod", [start, end]:
            near, *others = numbers
            return [solids.rod(paint, start, end, near, *(others or [near]))]
        case "chain", _:
            return solids.chain(paint, points, numbers[0], numbers[-1])
        case "fan", [hub, *rim]:
            return [solids.triangle(paint, hub, rim[at], rim[at + 1]) for at in range(len(rim) - 1)]
        case "sheet" | "shield", [centre, right, up]:
            return [solids.flat(SolidShape[verb.upper()], paint, centre, right, up)]
    raise ValueError(f"A part can't have a {verb} with {len(points)} points.")
