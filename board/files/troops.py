"""A designer's own Book of War troop types, in our columns or in those of the author's simulator."""

import difflib
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from board.files.kinds import Kind, expecting
from board.files.names import key_of
from board.files.sheets import Row, csv_text, parse_sheet, plain_number
from board.files.text import read_text, write_atomically
from board.limits import LONGEST_NAME, MOST_TYPES
from board.table.errors import BadInput, blaming
from rules import words
from rules.book_of_war.abilities import ABILITIES, KINDS
from rules.book_of_war.troops import ALIGNMENTS, LARGEST_SOLO, LIMITS, ROSTERS, Troops, troops_from

QUARTERS = 4
"""The author gives a base's width in quarter inches."""

COLUMNS = ("name", *LIMITS, "alignment", "abilities", "solo")
SPELLINGS = {
    "name": ("unit", "type", "troop", "troop type", "unit type"),
    "cost": ("points", "price"),
    "move": ("movement",),
    "health": ("hd", "hit dice"),
    "attacks": ("atk",),
    "damage": ("dam", "dmg"),
    "rate": ("rof", "rate of fire"),
    "alignment": ("align",),
    "abilities": ("special",),
}
KNOWN = {
    key_of(spelling): column
    for column in (*COLUMNS, "width", "icon", "badge", "aliases")
    for spelling in (column, *SPELLINGS.get(column, ()))
}
BLANKS = ("-", "–", "—", "n/a", "null")
"""What stands for an empty cell."""

LEANINGS = {key_of(spelling): it for it in ALIGNMENTS for spelling in (it, it[0])} | {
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
    troops: tuple[Troops, ...]
    warnings: tuple[str, ...]


def read_troops(path: Path, year: int) -> OwnTroops:
    warnings: list[str] = []
    with expecting(path, Kind.TROOPS):
        text = read_text(path)
        with blaming(path):
            troops = tuple(it for _, it in listed_troops(text, year, warnings))
    return OwnTroops(troops, tuple(f"{path}: {it}" for it in dict.fromkeys(warnings)))


def listed_troops(text: str, year: int, warnings: list[str]) -> Iterator[tuple[int, Troops]]:
    """Each with its line. A second header starts a second table, so the author's two files may be joined."""
    if not (sheet := parse_sheet(text, _is_header)):
        raise BadInput(f"there is no header row. It should read: {', '.join(COLUMNS[:-1])}.")
    names: set[str] = set()
    for row in chain([sheet.header], sheet.rows):
        with blaming(f"line {row.line}"):
            if _is_header(row.cells):
                columns = _columns(row.cells, warnings)
                continue
            if row.is_totals:
                warnings.append(f"line {row.line} is taken for a row of totals, and left out.")
                continue
            warnings += overflow(columns, row)
            troops = _troop(columns, row.cells, year, warnings)
            if key_of(troops.name) in names:
                raise BadInput(f'there is already a type called "{troops.name}".')
            if len(names) == MOST_TYPES:
                raise BadInput(f"a file holds at most {MOST_TYPES} troop types.")
            names.add(key_of(troops.name))
        yield row.line, troops
    if not names:
        raise BadInput("there are no troop types in this file.")
    if "width" in columns and year != max(ROSTERS):
        warnings.append(
            f"the author's columns are for the {max(ROSTERS)} rules, but these are the {year} rules."
        )


def overflow(columns: Sequence[str], row: Row) -> list[str]:
    """A bare comma between two abilities pushes the second into the next column, which may be empty."""
    if (
        "abilities" in columns[:-1]
        and len(row.cells) > len(columns)
        and row.cells[columns.index("abilities") + 1]
    ):
        return [f"line {row.line} has more cells than the header. Put semicolons between abilities."]
    return []


def check_name(name: str) -> None:
    if not (key_of(name) and len(name) <= LONGEST_NAME):
        raise BadInput(f"a type needs a name, of at most {LONGEST_NAME} characters.")


def _column(heading: str) -> str:
    return KNOWN.get(key_of(re.sub(r"\(.*\)", "", heading[:60])), "")


def _is_header(cells: Sequence[str]) -> bool:
    return len(set(map(_column, set(cells))) - {""}) >= 3


def _columns(headings: Sequence[str], warnings: list[str]) -> list[str]:
    """The author's file of solos heads its names "Solo"."""
    columns = [_column(it) for it in headings]
    if "name" not in columns and next(filter(None, columns)) == "solo":
        columns = ["solo name" if it == "solo" else it for it in columns]
    given = [{"width": "base", "solo name": "name"}.get(it, it) for it in columns]
    if twice := next((it for it in given if it and given.count(it) > 1), None):
        raise BadInput(f'there are two "{twice}" columns.')
    missing = [it for it in COLUMNS if it not in given]
    for heading in (it for it, column in zip(headings, columns, strict=True) if it and not column):
        if close := difflib.get_close_matches(heading.lower()[:40], missing, n=1, cutoff=0.7):
            raise BadInput(f'unknown column "{heading[:40]}". Did you mean {close[0]}?')
        warnings.append(f'the column "{heading[:40]}" is not used.')
    if needed := [it for it in missing if it == "name" or (it in LIMITS and LIMITS[it][2] is None)]:
        raise BadInput(f"the header row has no column for {words.listed(needed, 'or')}.")
    return columns


def _troop(columns: Sequence[str], cells: Sequence[str], year: int, warnings: list[str]) -> Troops:
    if any(cells[len(columns) :]):
        raise BadInput(
            "this row has more cells than the header. Put quotation marks round a cell with commas."
        )
    if any(it in LIMITS or it == "width" for it in columns[len(cells) :]):
        raise BadInput("this row has fewer cells than the header.")
    row = {
        it: cell
        for it, cell in zip(columns, cells, strict=False)
        if it and cell and ("name" in it or cell.lower() not in (*BLANKS, "none"))
    }
    if "solo name" in columns:
        row |= {"name": row.get("solo name", ""), "solo": "yes"}
    name = row.get("name", "")
    check_name(name)
    with blaming(name):
        row |= {it: plain_number(row[it]) for it in (*LIMITS, "width") if it in row}
        if "width" in columns:
            row = {"solo": "no"} | row | {"base": _inches(row.get("width", ""))}
        row["abilities"] = abilities_of(row.get("abilities", ""))
        row["alignment"] = LEANINGS.get(key_of(row.get("alignment", "neutral"))) or row["alignment"]
        try:
            troops = troops_from(row, year)
        except ValueError as error:
            raise BadInput(f"{error}.") from None
    for column in (it for it in columns if it in LIMITS and it not in row and getattr(troops, it)):
        warnings.append(f"{name} has no {column}, so it is taken as {getattr(troops, column):g}.")
    listed = next((it for it in ROSTERS[year] if key_of(it.name) == key_of(name)), None)
    if troops.solo and "solo" not in row and not (listed and listed.solo):
        warnings.append(
            f'{name} is taken for a solo, since its base is {LARGEST_SOLO:g}" or less. '
            'A "solo" column can say no.'
        )
    if listed and "icon" not in row:
        return replace(troops, icon=listed.icon, badge=listed.badge, aliases=listed.aliases)
    return troops


def _inches(width: str) -> str:
    least, most = (round(it * QUARTERS) for it in LIMITS["base"][:2])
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


def cells_of(troops: Troops) -> dict[str, str]:
    """The row from which `troops_from` would make them."""
    return {
        "name": troops.name,
        **{column: f"{getattr(troops, column):.15g}" for column in LIMITS},
        "alignment": troops.alignment,
        "abilities": "; ".join(map(str, troops.gifts)),
        "solo": "yes" if troops.solo else "no",
        "icon": troops.icon,
        "badge": troops.badge,
        "aliases": troops.aliases,
    }


def write_troops(path: Path, roster: Sequence[Troops]) -> None:
    write_atomically(path, encode_troops(roster))


def encode_troops(roster: Sequence[Troops]) -> bytes:
    rows = [cells_of(it) for it in roster]
    return csv_text([list(rows[0]), *(row.values() for row in rows)]).encode("utf-8-sig")
