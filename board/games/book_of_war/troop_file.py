"""A designer's own Book of War troop types, in our columns or in those of the author's simulator."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from board.files.names import key_of
from board.files.own_troops import read_troop_file
from board.files.sheets import csv_text, plain_number
from board.files.text import write_atomically
from board.files.troop_sheets import NAME_HEADINGS, TroopSchema
from board.files.type_forms import TypeForm
from board.games.book_of_war.queries import as_troops
from board.games.book_of_war.type_form import type_form
from board.table.errors import BadInput
from rules import words
from rules.book_of_war.abilities import ABILITIES, KINDS
from rules.book_of_war.troops import ALIGNMENTS, LARGEST_SOLO, LIMITS, ROSTERS, BookOfWarTroop, troops_from
from rules.conversion import book_of_war
from rules.conversion.stat_block import StatBlock
from rules.conversion.worksheet import Worksheet
from rules.profiles import Profile

QUARTERS = 4
"""The author gives a base's width in quarter inches."""

OTHER_HEADINGS = {
    "name": NAME_HEADINGS,
    "cost": ("points", "price", "pts"),
    "move": ("movement",),
    "health": ("hd", "hit dice"),
    "attacks": ("atk",),
    "damage": ("dam", "dmg"),
    "rate": ("rof", "rate of fire"),
    "alignment": ("align",),
    "abilities": ("special",),
}
TEXT_COLUMNS = ("alignment", "abilities", "solo", "icon", "badge", "aliases", "singular", "stat_block")
COLUMNS = ("name", *LIMITS, "width", *TEXT_COLUMNS)
LEAST_USUAL_ARMOR = 3
"""That of a man with none."""
USUAL_RANGE = "18"
SOLO_NAME = "solo name"
"""The author's file of solos heads its names "Solo"."""

LEANINGS = {
    key_of(spelling): alignment for alignment in ALIGNMENTS for spelling in (alignment, alignment[0])
} | {
    key_of("law"): "lawful",
    key_of("chaos"): "chaotic",
}

AUTHORS_WORDS = {
    "mounts": "mounted",
    "moralebonus": "morale",
    "shotbonus": "shot",
    "giantclass": "giant",
    "invisibility": "invisible",
    "sweepattack": "sweep",
    "animated": "undead",
    **{
        f"{kind.replace('lightning', 'volt')}{suffix}": f"{word} {kind}"
        for kind in KINDS
        for suffix, word in (("breath", "breath"), ("immunity", "immune"))
    },
}
WORDS = {
    **{word.replace("-", ""): word for word in ABILITIES},
    **{
        word + kind: f"{word} {kind}"
        for word in ABILITIES
        if "KIND" in ABILITIES[word].takes
        for kind in KINDS
    },
    **AUTHORS_WORDS,
}
"""Each ability, by its letters alone."""


class OwnTroops(NamedTuple):
    troops: tuple[BookOfWarTroop, ...]
    warnings: tuple[str, ...]


def read_troops(path: Path, year: int) -> OwnTroops:
    """For the lab, where a type may take the place of the book's. One that has no cost is not yet priced."""
    input_warnings: list[str] = []
    troops = read_troop_file(path, BookOfWarSchema(year), input_warnings)
    return OwnTroops(tuple(troops), tuple(input_warnings))


class BookOfWarSchema(TroopSchema[BookOfWarTroop]):
    needed = ("name", *(column for column, (_, _, usual) in LIMITS.items() if usual is None))
    unskippable = (*LIMITS, "width")

    def __init__(self, year: int) -> None:
        self.columns = {column: OTHER_HEADINGS.get(column, ()) for column in COLUMNS}
        self._year = year
        self._book = {key_of(troops.name): troops for troops in ROSTERS[year]}

    def columns_of(self, headings: Sequence[str]) -> list[str]:
        columns = super().columns_of(headings)
        if "name" not in columns and next(filter(None, columns), "") == "solo":
            return [SOLO_NAME if column == "solo" else column for column in columns]
        return columns

    def meaning(self, column: str) -> str:
        return {"width": "base", SOLO_NAME: "name"}.get(column, column)

    def troop(self, row: dict[str, str], columns: Sequence[str], warnings: list[str]) -> BookOfWarTroop:
        row = {column: cell for column, cell in row.items() if column == "name" or cell.lower() != "none"}
        row |= {column: plain_number(row[column]) for column in self.unskippable if column in row}
        if SOLO_NAME in columns:
            row["solo"] = "yes"
        if "width" in columns:
            row = {"solo": "no"} | row | {"base": _inches(row.get("width", ""))}
        row["abilities"] = abilities_of(row.get("abilities", ""))
        row["alignment"] = LEANINGS.get(key_of(row.get("alignment", "neutral"))) or row["alignment"]
        try:
            troops = troops_from({"cost": "1"} | row, self._year)
        except ValueError as error:
            raise BadInput(f"{error}.") from None
        troops = replace(
            troops, cost=troops.cost if "cost" in row else 0, stat_block=row.get("stat_block", "")
        )
        warnings += self._guesses(troops, row, columns)
        if (listed := self._book.get(key_of(troops.name))) and "icon" not in row:
            return replace(troops, icon=listed.icon, badge=listed.badge, aliases=listed.aliases)
        return troops

    def cells_of(self, troop: Profile) -> dict[str, str]:
        return cells_of(as_troops(troop))

    def convert(self, block: StatBlock) -> Worksheet:
        return book_of_war.convert(block, self._year)

    @property
    def form(self) -> TypeForm:
        return type_form(self._year)

    def follow_changes(self, sheet: Worksheet, changed: Mapping[str, str]) -> None:
        sheet.cells = with_range_to_suit(sheet.cells, changed)

    def cautions(self, troop: Profile) -> list[str]:
        if (armor := as_troops(troop).armor) >= LEAST_USUAL_ARMOR:
            return []
        return [
            f"{troop.name} has armor {armor}, which looks like an armor class. "
            "Armor is the score that hits: 4 for leather, 5 for mail and 6 for plate. "
            "To have armor classes converted, head the column AC."
        ]

    def _guesses(self, troops: BookOfWarTroop, row: dict[str, str], columns: Sequence[str]) -> Iterator[str]:
        if not (troops.cost or troops.stat_block):
            yield f"{troops.name} has no cost, so it is given its fair price."
        yield from self.cautions(troops)
        for column in columns:
            if column in LIMITS and column not in row and (taken := getattr(troops, column)):
                yield f"{troops.name} has no {column}, so it is taken as {taken:g}."
        listed = self._book.get(key_of(troops.name))
        if troops.solo and "solo" not in row and not (listed and listed.solo):
            yield (
                f'{troops.name} is taken for a solo, since its base is {LARGEST_SOLO:g}" or less. '
                'A "solo" column can say no.'
            )
        if "width" in columns and self._year != max(ROSTERS):
            yield f"the author's columns are for the {max(ROSTERS)} rules, not those of {self._year}."


def _inches(width: str) -> str:
    least, most = (round(inches * QUARTERS) for inches in LIMITS["base"][:2])
    if not (re.fullmatch(r"\d{1,3}(\.0*)?", width) and least <= float(width) <= most):
        raise BadInput(
            f'width is in quarter inches, a whole number from {least} to {most}, not "{width[:20]}". '
            'For inches, head the column "base".'
        )
    return f"{float(width) / QUARTERS:g}"


def abilities_of(cell: str) -> str:
    """In the roster's spelling: "Mounts, FireBreath (10)" is "mounted; breath fire 10"."""
    found = []
    for typed in filter(None, map(str.strip, re.split("[,;|]", cell))):
        parts = re.fullmatch(r"""([^\d(+]*?)[\s(+:]*(-?[\d.]+)?["\s)]*""", typed[:80])
        letters = re.sub("[^a-z]", "", typed[:80].lower())
        if parts and letters in WORDS:
            found.append(f"{WORDS[letters]} {parts[2] or ''}".strip())
        elif typed.split()[0].lower() in ABILITIES:
            found.append(typed)  # the rules will say how it should be written
        else:
            close = difflib.get_close_matches(letters, WORDS, n=1, cutoff=0.7)
            hint = (
                f"Did you mean {WORDS[close[0]]}?"
                if close
                else f"The abilities are {words.listed(list(ABILITIES))}."
            )
            raise BadInput(f'unknown ability "{(parts[1] if parts else typed)[:40]}". {hint}')
    return "; ".join(found)


def cells_of(troops: BookOfWarTroop) -> dict[str, str]:
    """The row from which `troops_from` would make them."""
    return {
        "name": troops.name,
        **{column: f"{getattr(troops, column):.15g}" for column in LIMITS},
        "cost": f"{troops.cost:.15g}" if troops.cost else "",
        "alignment": troops.alignment,
        "abilities": "; ".join(map(str, troops.gifts)),
        "solo": "yes" if troops.solo else "no",
        "icon": troops.icon,
        "badge": troops.badge,
        "aliases": troops.aliases,
        "singular": troops.singular,
        "figure": troops.figure,
        "stat_block": troops.stat_block,
    }


def with_range_to_suit(row: dict[str, str], changed: Collection[str]) -> dict[str, str]:
    """A type that is given a rate gets a range, and one that is left no range loses its rate."""
    if row["rate"] == "0" or row["range"] != "0":
        return row
    return row | ({"rate": "0"} if "range" in changed else {"range": USUAL_RANGE})


def write_troops(path: Path, roster: Sequence[BookOfWarTroop]) -> None:
    rows = [cells_of(troop) for troop in roster]
    write_atomically(path, csv_text([list(rows[0]), *(row.values() for row in rows)]).encode("utf-8-sig"))
