"""The fields of a stat block that hold a number: hit dice, armor class and move."""

import math
import re
from typing import NamedTuple

from board.table.errors import BadInput
from rules.conversion.numbers import NUMBERS

MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
DATE = re.compile(
    rf"\d\d?([-/.])\d\d?\1(19|20)\d\d\b|(19|20)\d\d-\d\d-\d\d|\d+[-. ]+{MONTH}\b|{MONTH}[-. ]+\d",
    re.IGNORECASE,
)
SPEED = re.compile(r"""(\d{1,4}(?:\.\d+)?) ?("|'|ft\b|feet\b|in\b|inches\b)?""", re.IGNORECASE)
FLYING = re.compile(r"\b(fl|fly|flying|flight|flies|air)\b", re.IGNORECASE)
OTHER_WAY = re.compile(
    r"\b(sw|swim\w*|br|burrow\w*|climb\w*|cl|webs?|wb|jp|jump\w*|water|dig\w*)\b", re.IGNORECASE
)
MOST_DICE = 999


def check_not_a_date(what: str, value: str) -> None:
    if DATE.match(value):
        raise BadInput(
            f'its {what}, "{value[:20]}", looks like a date. A spreadsheet makes one of 1-6 or 1/2, '
            "unless the column is formatted as text."
        )


def read_hit_dice(value: str) -> int:
    check_not_a_date("hit dice", value)
    if re.match(r"<|\d+ ?/ ?\d|0?[.,]\d|\d+(d\d+| ?- ?\d+)? ?(hp|hit points?)\b", value, re.IGNORECASE):
        return 1
    if not (found := re.match(r"\(?(\d+)", value)) or len(found[1]) > len(str(MOST_DICE)):
        raise BadInput(f'its hit dice, "{value[:20]}", are no number from 0 to {MOST_DICE}.')
    return max(1, int(found[1]))


def read_armor_class(value: str) -> int:
    """The first number, as it is written."""
    check_not_a_date("armor class", value)
    if not (found := re.match(r"[(\[]?([-+]?) ?(\d{1,2})(?!\d)", value)):
        raise BadInput(f'its armor class, "{value[:20]}", is no number of one or two digits.')
    return int(found[1] + found[2])


class Speeds(NamedTuple):
    """In inches."""

    ground: float | None = None
    flight: float = 0
    in_feet: bool = False
    assumed: str = ""


def read_speeds(value: str, ascending: bool) -> Speeds:
    """`ascending` is for a block whose armor class is, and whose feet are therefore feet a round."""
    check_not_a_date("move", value)
    if re.match(r"nil|none", value, re.IGNORECASE):
        return Speeds(0)
    value = re.sub(r"(?<=\d),(?=\d\b)", ".", value)
    if (encounter := re.fullmatch(r"\(?(\d{1,3})'\)", value)) and not ascending:
        assumed = f"a move of ({encounter[1]}') is feet a round, a third of the full move"
        return Speeds(_inches(float(encounter[1]), a_round=True), 0, True, assumed)
    speeds = list(SPEED.finditer(value))
    if not speeds:
        return Speeds()
    unit, assumed = speeds[0][2] or "", ""
    in_feet = unit.lower() in ("'", "ft", "feet")
    if not unit and float(speeds[0][1]) >= NUMBERS.least_bare_feet:
        in_feet, assumed = True, f"a move of {speeds[0][1]} is in feet"
    ground: float | None = None
    flight = 0.0
    for speed, way in zip(speeds, _ways(value, speeds), strict=True):
        inches = _inches(float(speed[1]), ascending) if in_feet and speed[2] != '"' else float(speed[1])
        if way == "flight" and not flight:
            flight = inches
        elif way == "ground" and ground is None:
            ground = inches
    return Speeds(flight if ground is None and flight else ground, flight, in_feet, assumed)


def _inches(feet: float, a_round: bool) -> float:
    if a_round:
        return math.floor(feet * NUMBERS.basic_fantasy_inches_per_foot + 0.5 + 1e-9)
    return round(feet * NUMBERS.inches_per_foot, 2)


def _ways(value: str, speeds: list[re.Match[str]]) -> list[str]:
    """For each speed: "ground", "flight", or an empty string for one that is passed over."""
    edges = [0, *(edge for speed in speeds for edge in speed.span()), len(value)]
    gaps = [value[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    in_brackets = [
        value.count("(", 0, speed.start()) > value.count(")", 0, speed.start()) for speed in speeds
    ]
    marks = [""] * len(speeds)
    for place, gap in enumerate(gaps):
        for mark, pattern in ("flight", FLYING), ("other", OTHER_WAY):
            if found := pattern.search(gap):
                marks[_marked(place, gap, found, in_brackets)] = mark
    ways = []
    for place, mark in enumerate(marks):
        if mark:
            ways.append("flight" if mark == "flight" else "")
        elif in_brackets[place] or "//" in gaps[place]:
            ways.append("")
        else:
            ways.append("flight" if "/" in gaps[place] else "ground")
    return ways


def _marked(place: int, gap: str, word: re.Match[str], in_brackets: list[bool]) -> int:
    """Which speed a word such as "fly" marks: the next if nothing parts them, or else the last."""
    if place < len(in_brackets) and (not place or not gap[word.end() :].strip(" :.")):
        return place
    last = place - 1
    if last and in_brackets[last] and ")" in gap[: word.start()]:
        return last - 1  # as in 360' (120') flying
    return last
