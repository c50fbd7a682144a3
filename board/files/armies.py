"""Army lists: what a player would type, or a spreadsheet's CSV."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from board.engine.games import DEFAULT_RULES, REFEREES
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.kinds import Kind, expecting
from board.files.names import find_rules, key_of, tidy_name
from board.files.own_troops import read_own_troops
from board.files.sheets import Row, Sheet, parse_sheet, visible
from board.files.text import read_text
from board.files.units import USUAL, Catalogue, whole_number
from board.limits import LONGEST_LINE, MOST_BUDGET, MOST_UNITS
from board.table.errors import BadInput, blaming
from rules.profiles import Profile

HEADINGS = ("name", "rules", "budget", "troops")
HEADING = re.compile(rf"({'|'.join(HEADINGS)}) ?: ?(.*?)(?: #(?!\d).*)?", re.IGNORECASE)
COLUMNS = ("type", "figures", "files", "name", "extras", "crew")
DRESSING = re.compile(r"^(?:[-*–—] |[•·▪◦] ?)|^(?:```\w*|[-=_*]{3,})$")
"""A bullet, or a line that is only a rule or a fence."""

Lines = Iterable[tuple[int, str]]


class Army(NamedTuple):
    name: str
    referee: Referee
    units: tuple[Recruits, ...]
    warnings: tuple[str, ...] = ()
    budget: int | None = None
    troops: str = ""
    """The file of the player's own types that it names."""
    doubts: tuple[str, ...] = ()
    """Those of its warnings that are about how its files were read."""

    @property
    def points(self) -> float:
        return sum(unit.troop.price(unit.figures) for unit in self.units)


def read_army(path: Path, referee: Referee | None = None, own: Sequence[Profile] = ()) -> Army:
    """`referee` is the game in hand, if there is one; a list that names another is refused."""
    with expecting(path, Kind.ARMY):
        text = read_text(path)
        with blaming(path):
            return parse_army(text, path.stem, referee, path.parent, own)


def parse_army(
    text: str, name: str, referee: Referee | None = None, folder: Path = Path(), own: Sequence[Profile] = ()
) -> Army:
    """`folder` is where a file that it names is looked for."""
    sheet = parse_sheet(text, _is_header)
    headings, lines = _headings(map(_as_line, sheet.above) if sheet else _typed(text))
    named = find_rules(headings.get("rules") or (referee.name if referee else DEFAULT_RULES))
    if referee and named.name not in (referee.name, *referee.also_plays):
        raise BadInput(f"this list is for {named.name}, not {referee.name}.")
    referee, troops, doubts = referee or named, headings.get("troops", ""), list[str]()
    if troops:
        own = (*own, *read_own_troops(folder, troops, referee, doubts))
    catalogue, units = Catalogue(referee, own), list[Recruits]()
    if sheet:
        _check_titles(lines, catalogue, sheet.header)
        doubts += [] if "rules" in headings else _other_rules(lines, referee)
    for number, entry in _rows(sheet, doubts) if sheet else lines:
        with blaming(f"line {number}"):
            units += catalogue.line(entry) if isinstance(entry, str) else catalogue.row(entry)
            check_size(units, referee)
    if not units:
        raise BadInput(f"there are no units in this list. {USUAL}")
    budget = re.sub(r"(?i) ?(points|pts\.?)$", "", headings.get("budget", ""))
    return with_warnings(
        Army(tidy_name(headings.get("name") or name), referee, tuple(units), (), None, troops, (*doubts,)),
        whole_number(budget, "budget", MOST_BUDGET) if budget else None,
    )


def parse_units(line: str, referee: Referee, own: Sequence[Profile] = ()) -> list[Recruits]:
    """One line by itself."""
    return Catalogue(referee, own).line(line)


def check_size(units: Sequence[Recruits], referee: Referee) -> None:
    if (sum(unit.figures for unit in units) if referee.singly else len(units)) > MOST_UNITS:
        raise BadInput(f"an army holds at most {MOST_UNITS} {'men at 1:1' if referee.singly else 'units'}.")


def with_warnings(army: Army, budget: int | None) -> Army:
    warnings = [
        f"{unit.figures} {unit.troop.name} can't fill {unit.files} files, so they stand in one rank."
        for unit in army.units
        if (unit.files or 0) > unit.figures
    ]
    warnings += army.referee.remarks([unit.troop for unit in army.units])
    if budget is not None and army.points > budget:
        warnings.append(
            f"{army.name} costs {army.points:g} points, {army.points - budget:g} over its budget of {budget}."
        )
    return army._replace(warnings=(*army.doubts, *warnings), budget=budget)


def _typed(text: str) -> Lines:
    """A spreadsheet of one column puts quotation marks round each line that has a comma."""
    for number, line in enumerate(text.splitlines(), start=1):
        line = DRESSING.sub("", visible(line)).strip(",; ")
        cell = re.fullmatch(r'"((?:[^"]|"")*)"', line)
        yield number, cell[1].replace('""', '"') if cell else line


def _as_line(row: Row) -> tuple[int, str]:
    """Above a header row, a heading and its value may have a cell each."""
    first, *rest = [cell for cell in row.cells if cell] or [""]
    if rest and (word := first.rstrip(": ").lower()) in HEADINGS:
        first = f"{word}: {rest.pop(0)}"
    return row.line, ", ".join([first, *rest])


def _headings(lines: Lines) -> tuple[dict[str, str], Lines]:
    """And the lines that are left, less blank ones and comments."""
    headings: dict[str, str] = {}
    others = []
    for number, line in lines:
        if heading := HEADING.fullmatch(line):
            if headings.setdefault(heading[1].lower(), heading[2]) != heading[2]:
                raise BadInput(f'line {number}: "{heading[1]}" is given twice.')
        elif line and not line.startswith("#"):
            others.append((number, line))
    return headings, others


def _check_titles(lines: Lines, catalogue: Catalogue, header: Row) -> None:
    """A unit above the header row would be lost without a word."""
    for _, line in lines:
        kind, _, rest = line.partition(", ")
        for reading in filter(re.compile(r"\d").match, (line, f"{rest.partition(',')[0]} {kind}")):
            try:
                catalogue.line(reading)
            except BadInput:
                continue
            raise BadInput(f"line {header.line}: the header row must come before the units.")


def _other_rules(titles: Lines, referee: Referee) -> list[str]:
    """Two games share some types' names, so a title that was meant to choose one must not pass unnoticed."""
    said = [key_of(title[:LONGEST_LINE]) for _, title in titles]
    named = [it for it in REFEREES if any(key_of(it) in title for title in said)]
    if not named or (meant := max(named, key=len)) == referee.name:
        return []
    return [f'This list is read as {referee.name}. For {meant}, write "rules: {meant}" above the header row.']


def _is_header(cells: Sequence[str]) -> bool:
    """Or is meant for one, as a typed line that happens to hold one of the two words is not."""
    found = len({"type", "figures"} & set(map(_column, set(cells))))
    return found == 2 or (found == 1 and not re.search(r"[\d:]", cells[0]))


def _column(heading: str) -> str:
    key = key_of(re.sub(r"\(.*\)$", "", heading[:60]))
    return next((it for it in COLUMNS if key_of(it) == key), "")


def _rows(sheet: Sheet, doubts: list[str]) -> Iterator[tuple[int, dict[str, str] | str]]:
    line, headings = sheet.header
    columns = [_column(it) for it in headings]
    if not {"type", "figures"} <= set(columns):
        raise BadInput(f'line {line}: a header row needs the columns "type" and "figures".')
    if twice := [column for column in COLUMNS if columns.count(column) > 1]:
        raise BadInput(f'line {line}: there are two "{twice[0]}" columns.')
    for heading in (it[:40] for it, column in zip(headings, columns, strict=True) if it and not column):
        if heading.lower() in HEADINGS:
            doubts.append(f'The column "{heading}" is not used. Write "{heading}: ..." above the header row.')
        elif close := difflib.get_close_matches(heading.lower(), set(COLUMNS) - set(columns), 1, 0.7):
            doubts.append(f'The column "{heading}" is not used. Did you mean {close[0]}?')
    for row in sheet.rows:
        if any(row.cells[len(columns) :]):
            raise BadInput(f"line {row.line}: this row has more cells than the header.")
        if row.cells != headings and not row.is_totals:
            yield row.line, dict(zip(columns, row.cells, strict=False))
