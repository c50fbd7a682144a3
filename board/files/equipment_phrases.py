"""Siege equipment as an army list writes it: "4 ladders", "a ram", "mantlets x2"."""

import re
from collections.abc import Sequence

from board.files.synonyms import NUMBERS
from board.limits import MOST_FIGURES
from board.table.errors import BadInput
from rules.siege.equipment import Equipment, PieceKind, in_order

SPELLINGS = {
    PieceKind.SIEGE_TOWER: r"(?:siege[ -]?)?towers?|belfr(?:y|ies)",
    PieceKind.RAM: r"(?:battering[ -]?)?rams?",
    PieceKind.MANTLET: r"mante?lets?",
    PieceKind.LADDER: r"(?:(?:scaling|siege)[ -])?ladders?",
}
PHRASES = {
    kind: re.compile(
        rf"(?:(?:with|w/|and|&|\+) ?)?(?:(?P<count>\d{{1,9}}|[a-z]+\b) ?[x×]? ?)??(?:{spelling})(?: each)?",
        re.I,
    )
    for kind, spelling in SPELLINGS.items()
}
AND = re.compile(r" (?:and|&|\+) ", re.I)
BARE_COUNT = re.compile(r"[x×*] ?(\d{1,9})|(\d{1,9})", re.I)
ON_A_UNIT = 'Siege equipment goes on the line of the unit that brings it, as in "18 Heavy Foot, 4 ladders".'

WrittenPiece = tuple[PieceKind, int | None]
"""A kind of piece, and its count if one is given."""


def written_piece(phrase: str) -> WrittenPiece | None:
    """None for any other phrase. "Tower" by itself is more likely the place that a unit holds."""
    if phrase.strip().lower() in ("tower", "towers"):
        return None
    for kind, pattern in PHRASES.items():
        if found := pattern.fullmatch(phrase.strip()):
            word = (found["count"] or "").lower()
            count = NUMBERS.get(word, word)
            if not count or count.isdecimal():
                return kind, int(count) if count else None
    return None


def split_off_equipment(phrase: str) -> tuple[str, list[WrittenPiece]]:
    """What is left of a phrase, and the pieces that it names."""
    parts = {part: written_piece(part) for part in AND.split(phrase)}
    pieces = [piece for piece in parts.values() if piece]
    return " and ".join(part for part, piece in parts.items() if not piece) if pieces else phrase, pieces


def equipment_of(written: Sequence[WrittenPiece]) -> Equipment:
    pieces: list[PieceKind] = []
    for kind, count in written:
        if kind in pieces:
            raise BadInput(f'"{kind}" is given twice.')
        pieces += [kind] * (1 if count is None else min(count, MOST_FIGURES + 1))
    return in_order(pieces)
