"""Army lists: what a player would type, or a spreadsheet's CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from board.engine.games import DEFAULT_RULES
from board.engine.overrule import MOST_FIGURES
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.extras import read_own_troops, read_troop
from board.files.names import find_rules, named_troop
from board.files.text import read_text
from board.table.errors import BadInput, blaming
from rules.profiles import Profile

MOST_UNITS = 250
LONGEST_NAME = 60
LONGEST_LINE = 500
HEADING = re.compile(r"(name|rules|budget|troops)\s*:\s*(.*?)(?:\s+#(?!\d).*)?", re.IGNORECASE)
COUNT_FIRST = re.compile(
    r"(?:(?P<units>\d+)\s*[x×*]\s*(?=\d))?(?P<figures>\d+)\s*(?:[x×*](?:\s+|$)|[×*])?(?P<type>\D*)",
    re.IGNORECASE,
)
COUNT_LAST = re.compile(r"(?P<type>\D+?)\s*(?:\s[x]|[×*])\s*(?P<figures>\d+)(?P<units>)", re.IGNORECASE)
FILES = re.compile(r"(\d+)\s*(?:files?|wide)|files?\s*:?\s*(\d+)", re.IGNORECASE)
CREW = re.compile(r"(\d+)\s*crew|crew\s*(?:of|:)?\s*(\d+)", re.IGNORECASE)
UNPUNCTUATED = re.compile(r"(?<=[a-z])\s+(?:in\s+)?(\d+\s*(?:files?|wide)\b)", re.IGNORECASE)
QUOTED = re.compile(r'["“„](.*?)["”“]')
COLUMNS = ("type", "figures", "files", "name", "extras")
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
"""Digits that are not taken for a count, but that `key_of` reads as the plain ones."""


class Army(NamedTuple):
    name: str
    referee: Referee
    units: tuple[Recruits, ...]
    warnings: tuple[str, ...] = ()
    budget: int | None = None
    troops: str = ""
    """The file of the player's own types that it names."""

    @property
    def points(self) -> float:
        return sum(unit.troop.price(unit.figures) for unit in self.units)


def read_army(path: Path, referee: Referee | None = None, own: Sequence[Profile] = ()) -> Army:
    """`referee` is the game in hand, if there is one; a list that names another is refused."""
    text = read_text(path)
    with blaming(path):
        return parse_army(text, path.stem, referee, path.parent, own)


def parse_army(
    text: str, name: str, referee: Referee | None = None, folder: Path = Path(), own: Sequence[Profile] = ()
) -> Army:
    """`folder` is where a file that it names is looked for."""
    lines = text.split("\n")
    table = _find_header(lines)
    headings: dict[str, str] = {}
    listed: list[tuple[int, str]] = []
    for number, line in enumerate(lines[: table[0]] if table else lines, start=1):
        line = line.strip().strip(',;\t"' if table else "")
        if heading := HEADING.fullmatch(line[:LONGEST_LINE]):
            if headings.setdefault(heading[1].lower(), heading[2]) != heading[2]:
                raise BadInput(f'line {number}: "{heading[1]}" is given twice.')
        elif line and not line.startswith("#"):
            listed.append((number, line))
    if table and any(
        line[0].isdigit() and COUNT_FIRST.match(line) and _is_unit(line, referee) for _, line in listed
    ):
        raise BadInput(f"line {table[0] + 1}: the header row must come before the units.")
    named = find_rules(headings.get("rules") or (referee.name if referee else DEFAULT_RULES))
    if referee and named.name not in (referee.name, *referee.also_plays):
        raise BadInput(f"this list is for {named.name}, not {referee.name}.")
    named = referee or named
    if headings.get("troops"):
        own = (*own, *read_own_troops(folder, headings["troops"], named))
    units: list[Recruits] = []
    for number, row in _rows(lines, *table) if table else listed:
        with blaming(f"line {number}"):
            units += parse_units(row, named, own) if isinstance(row, str) else _row_units(row, named, own)
            check_size(units, named)
    if not units:
        raise BadInput('there are no units in this list. A line should read like "12 Pikemen, 6 files".')
    army = Army(
        tidy_name(headings.get("name") or name), named, tuple(units), troops=headings.get("troops", "")
    )
    return with_warnings(
        army,
        _whole(headings["budget"].lower().removesuffix("points"), "budget") if "budget" in headings else None,
    )


def check_size(units: Sequence[Recruits], referee: Referee) -> None:
    if (sum(unit.figures for unit in units) if referee.singly else len(units)) > MOST_UNITS:
        raise BadInput(f"an army holds at most {MOST_UNITS} {'men at 1:1' if referee.singly else 'units'}.")


def _is_unit(line: str, referee: Referee | None) -> bool:
    try:
        return bool(parse_units(line, referee or find_rules(DEFAULT_RULES)))
    except BadInput:
        return False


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
    return army._replace(warnings=tuple(warnings), budget=budget)


def tidy_name(name: str) -> str:
    """On one line, with no control characters, and short enough to show."""
    return " ".join("".join(it if it.isprintable() else " " for it in name).split())[:LONGEST_NAME]


def _respelt(line: str, roster: Sequence[Profile]) -> str:
    """With any type whose name holds a comma or a digit, as "Lord, 9th Level" does, made one plain word."""
    names = (name for it in roster for name in (it.name, *it.aliases.split(";")))
    awkward = [name for name in names if re.search(r"[\d,;]", name)]
    for name in sorted(awkward, key=len, reverse=True):
        if re.split(r"\W", name.lower())[0] not in line.lower():
            continue
        pattern = r"s?[\s,;-]*".join(map(re.escape, re.findall(r"\w+", name)))
        line = re.sub(
            rf"(?i)(?<![^\W\d]){pattern}(?=s?\b)", "".join(re.findall(r"\w", name)).translate(RAISED), line
        )
    return line


def parse_units(line: str, referee: Referee, own: Sequence[Profile] = ()) -> list[Recruits]:
    """One line, such as `2 x 8 light infantry, 4 files, "The Guard"`. `own` holds the player's own types."""
    roster = (*referee.roster, *own)
    if len(line) > LONGEST_LINE:
        raise BadInput(f"this line is longer than {LONGEST_LINE} characters.")
    quoted = QUOTED.search(line)
    if quoted and "#" in line[: quoted.start()]:
        quoted = None
    bare = (line[: quoted.start()] + line[quoted.end() :] if quoted else line).partition("#")[0]
    bare = re.sub(r"(?i)\b2[ -]?hand", "two-hand", UNPUNCTUATED.sub(r", \1", bare))
    bare = _respelt(bare, roster)
    head, *details = [part.strip() for part in re.split("[,;]", bare) if part.strip()] or [""]
    found = COUNT_FIRST.fullmatch(head) or COUNT_LAST.fullmatch(head)
    if not found and (referee.singly or ((named := named_troop(head, roster)) and named.alone)):
        found = COUNT_FIRST.fullmatch(f"1 {head}")
    if not found or not found["type"].strip():
        raise BadInput(f'can\'t read "{line.strip()[:80]}". A line should read like "12 Pikemen, 6 files".')
    files = crew = None
    kit = [found["type"]]
    for detail in details:
        if not crew and (served := CREW.fullmatch(detail)):
            crew = served[1] or served[2]
        elif not files and (frontage := FILES.fullmatch(detail)):
            files = frontage[1] or frontage[2]
        else:
            kit.append(detail)
    unit = _recruits(read_troop(kit, referee, own), found["figures"], files, quoted[1] if quoted else "")
    return _crewed(unit, crew) * _whole(found["units"] or "1", "number of units", MOST_UNITS)


def _crewed(unit: Recruits, crew: str | None = None) -> list[Recruits]:
    """A list counts engines, not their crews, and each engine or solitary figure is a unit."""
    if not unit.troop.crew:
        if crew:
            raise BadInput(f"{unit.troop.name} are not an engine, and have no crew.")
        alone = unit._replace(figures=1, files=None)
        return (
            [alone] * _whole(str(unit.figures), "number of them", MOST_UNITS) if unit.troop.alone else [unit]
        )
    figures = _whole(crew, "crew", MOST_FIGURES) if crew else unit.troop.crew
    return [unit._replace(figures=figures)] * _whole(str(unit.figures), "number of engines", MOST_UNITS)


def _recruits(troop: Profile, figures: str, files: str | None, name: str) -> Recruits:
    return Recruits(
        troop,
        _whole(figures, "number of figures", MOST_FIGURES),
        _whole(files, "number of files", MOST_FIGURES) if files else None,
        tidy_name(name) or None,
    )


def _whole(text: str, what: str, most: int = 1_000_000) -> int:
    found = re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", text.strip())  # a spreadsheet may write 12 as 12.00
    if not found or not 1 <= int(found[1]) <= most:
        raise BadInput(f'the {what} must be a whole number from 1 to {most}, not "{text.strip()[:20]}".')
    return int(found[1])


def _find_header(lines: Sequence[str]) -> tuple[int, str] | None:
    """The place and the separator of a spreadsheet's header row, which may have a title above it."""
    for number, line in enumerate(lines):
        for separator in ",;\t|":
            cells = {cell.strip().strip('"').strip().lower() for cell in line.split(separator)}
            if {"type", "figures"} <= cells:
                return number, separator
            if len(cells) > 1 and cells & {"type", "figures"} and not line.lstrip().startswith("#"):
                raise BadInput(f'line {number + 1}: a header row needs the columns "type" and "figures".')
    return None


def _rows(lines: Sequence[str], header: int, separator: str) -> Iterator[tuple[int, dict[str, str] | str]]:
    reader = csv.reader(
        io.StringIO("\n".join(lines[header:])), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        columns = [cell.strip().lower() for cell in next(reader)]
        if twice := [column for column in COLUMNS if columns.count(column) > 1]:
            raise BadInput(f'line {header + 1}: there are two "{twice[0]}" columns.')
        for cells in reader:
            number = header + reader.line_num
            if any(map(str.strip, cells)) and not cells[0].lstrip().startswith("# "):
                if any(map(str.strip, cells[len(columns) :])):
                    raise BadInput(f"line {number}: this row has more cells than the header.")
                yield number, dict(zip(columns, map(str.strip, cells), strict=False))
    except csv.Error as error:
        raise BadInput(f"line {header + reader.line_num}: this is not valid CSV: {error}.") from None


def _row_units(row: dict[str, str], referee: Referee, own: Sequence[Profile]) -> list[Recruits]:
    written = _respelt(f"{row.get('type', '')},{row.get('extras', '')}", (*referee.roster, *own))
    kit = [part.strip() for part in re.split("[,;]", written) if part.strip()] or [""]
    unit = _recruits(
        read_troop(kit, referee, own), row.get("figures", ""), row.get("files"), row.get("name", "")
    )
    return _crewed(unit, row.get("crew"))
