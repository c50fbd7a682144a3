"""Army lists: what a player would type or post, or keep in a spreadsheet."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from board.engine.games import DEFAULT_RULES, REFEREES
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.army_lines import ListBody, label_of, typed_item
from board.files.army_sheets import find_sheet, sheet_items
from board.files.carried_types import split_off_types
from board.files.kinds import FileKind, expecting
from board.files.markup import ListLine, plain_line, plain_lines
from board.files.my_types import with_my_types
from board.files.names import find_rules, key_of, tidy_name, with_own
from board.files.own_troops import parse_own_troops, read_own_troops
from board.files.sheets import SheetRow
from board.files.text import read_text
from board.files.troop_sheets import citing_left_out
from board.files.unit_lines import AMOUNT, POINTS, Entry, amount
from board.files.unit_numbers import whole_number
from board.files.units import TroopCatalogue
from board.limits import LONGEST_LINE, MOST_BUDGET, MOST_LINES, MOST_UNITS
from board.table.errors import BadInput, blaming
from rules.profiles import Profile

HEADINGS = ("name", "rules", "budget", "troops")
HEADING = re.compile(r"([a-z ]{1,20}?) ?: ?(.*?)(?: #(?!\d).*)?", re.IGNORECASE)
BUDGET = re.compile(rf"(?:{AMOUNT}) ?(?:{POINTS})?", re.IGNORECASE)


class Army(NamedTuple):
    name: str
    referee: Referee
    units: tuple[Recruits, ...]
    warnings: tuple[str, ...] = ()
    budget: int | None = None
    troops: str = ""
    """The file of the player's own types that it names."""
    input_warnings: tuple[str, ...] = ()
    """Those of its warnings that are about how its files were read."""
    types: tuple[Profile, ...] = ()
    """Those that it carries at its end."""

    @property
    def points(self) -> float:
        return sum(unit.points for unit in self.units)


def read_army(path: Path, referee: Referee | None = None, own: Sequence[Profile] = ()) -> Army:
    """`referee` is the game in hand, if there is one; a list that names another is refused."""
    with expecting(path, FileKind.ARMY):
        input_warnings: list[str] = []
        text = read_text(path, input_warnings=input_warnings)
        with blaming(path):
            army = parse_army(text, path.stem, referee, path.parent, own, input_warnings)
    # A battle has two lists, so a line's number is not enough.
    placed = (
        f"{path.name}: line {warning[5:]}" if warning.startswith("Line ") else warning
        for warning in army.input_warnings
    )
    return with_warnings(army._replace(input_warnings=tuple(placed)), army.budget)


def parse_army(
    text: str,
    name: str,
    referee: Referee | None = None,
    folder: Path = Path(),
    own: Sequence[Profile] = (),
    earlier_warnings: Sequence[str] = (),
) -> Army:
    """`folder` is where a file that it names is looked for."""
    text, carried = split_off_types(text)
    sheet, input_warnings = find_sheet(text), list(earlier_warnings)
    headings, lines = _headings(map(_as_line, sheet.above) if sheet else plain_lines(text))
    named = find_rules(headings.get("rules") or (referee.name if referee else DEFAULT_RULES))
    if referee and named.name not in (referee.name, *referee.also_plays):
        raise BadInput(f"this list is for {named.name}, not {referee.name}.")
    free_choice = referee is None and "rules" not in headings
    referee, troops = referee or named, headings.get("troops", "")
    if troops:
        own = (*own, *read_own_troops(folder, troops, referee, input_warnings))
    faults: list[str] = []
    types = parse_own_troops(carried, folder, referee, faults) if carried else ()
    input_warnings += [fault[:1].upper() + fault[1:] for fault in dict.fromkeys(faults)]
    catalogue = TroopCatalogue(referee, with_my_types(referee, with_own(own, types), folder))
    other_rules = [] if "rules" in headings else _other_rules(lines, referee)
    input_warnings += other_rules
    body = ListBody(catalogue, input_warnings, partial(check_size, referee=referee), headings.get("name", ""))
    try:
        if sheet:
            input_warnings += _check_above_header(lines, catalogue, sheet.header)
            body.read(sheet_items(sheet, catalogue, input_warnings))
        else:
            body.read(typed_item(line, catalogue) for line in lines)
    except BadInput as error:
        hints = other_rules or (_rules_that_fit(text, folder) if free_choice else [])
        with citing_left_out(input_warnings):
            raise BadInput(*error.lines, *hints) from None
    name = tidy_name(headings.get("name") or ("" if sheet else body.title) or name)
    army = Army(name, referee, tuple(body.units), troops=troops, input_warnings=tuple(input_warnings))
    return with_warnings(army._replace(types=types), _budget(headings.get("budget", ""), body.budget))


def names_rules(text: str) -> bool:
    return "rules" in _headings(plain_lines(split_off_types(text)[0]))[0]


def parse_units(
    line: str, referee: Referee, own: Sequence[Profile] = (), input_warnings: list[str] | None = None
) -> list[Recruits]:
    """One line by itself. With no list for them, warnings are errors."""
    return TroopCatalogue(referee, own).line(line, input_warnings)


def check_size(units: Sequence[Recruits], referee: Referee) -> None:
    formation = referee.formation
    if sum(formation.units_in(unit.figures) for unit in units) > MOST_UNITS:
        raise BadInput(f"an army holds at most {MOST_UNITS} {formation.unit_word}.")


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
    return army._replace(warnings=(*army.input_warnings, *warnings), budget=budget)


def _budget(heading: str, in_title: float | None) -> int | None:
    if heading:
        written = f"{amount(heading) or 0:.10g}" if BUDGET.fullmatch(heading) else heading
        return whole_number(written, "budget", MOST_BUDGET)
    return math.ceil(in_title) if in_title and in_title <= MOST_BUDGET else None


def _as_line(row: SheetRow) -> ListLine:
    """Above a header row, a heading and its value may have a cell each."""
    first, *rest = [cell for cell in row.cells if cell] or [""]
    if rest and (first.rstrip(": ").lower() in HEADINGS or label_of(first) in HEADINGS):
        first = f"{first.rstrip(': ')}: {rest.pop(0)}"
    return plain_line(row.line, ", ".join([first, *rest]))


def _headings(lines: Iterable[ListLine]) -> tuple[dict[str, str], list[ListLine]]:
    """The values of the headings, and the lines that are left, less comments."""
    headings: dict[str, str] = {}
    by_synonym: dict[str, str] = {}
    others: list[ListLine] = []
    for line in lines:
        heading = HEADING.fullmatch(line.text)
        label, value = (heading[1].lower(), heading[2]) if heading else ("", "")
        meaning = label_of(label)
        if label in HEADINGS and not (label == "troops" and not value):
            if headings.setdefault(label, value) != value:
                raise BadInput(f'line {line.number}: "{label}" is given twice.')
        elif meaning not in by_synonym and _suits(meaning, value, others):
            by_synonym[meaning] = value
        elif line.text and not re.match(r"#(?!\d)|sep=.?$", line.text):
            others.append(line)
            if len(others) > MOST_LINES:
                break  # enough for the list to be refused
    return by_synonym | headings, others


def _suits(heading: str, value: str, above: Sequence[ListLine]) -> bool:
    """Whether a value that follows a heading's synonym is one that the heading takes."""
    if heading == "rules":
        with suppress(BadInput):
            return bool(find_rules(value))
    if heading == "budget":  # below the units, "Points: 140" is their total
        return bool(BUDGET.fullmatch(value) and amount(value)) and not any(
            re.search(r"\d", line.text) for line in above
        )
    return heading == "name" and bool(value)


def _check_above_header(lines: Sequence[ListLine], catalogue: TroopCatalogue, header: SheetRow) -> list[str]:
    """Refuses a unit there, and warns of all else but a title and headings."""
    for line in lines:
        entry = typed_item(line, catalogue).entry
        if isinstance(entry, Entry) and entry.counted and catalogue.type_span(entry.phrases):
            raise BadInput(f"line {header.line}: the header row must come before the units.")
    remarks = [line for line in lines[1:] if not line.emphasized]
    return [f'Line {line.number}: "{line.text[:60]}" is not used.' for line in remarks]


def _rules_that_fit(text: str, folder: Path) -> list[str]:
    """A hint for a list that names no rules, and can be read only under others than the default."""
    for referee in REFEREES.values():
        with suppress(BadInput):
            parse_army(text, "", referee, folder)
            return [f'If this list is for {referee.title}, write "rules: {referee.name}" at the top.']
    return []


def _other_rules(lines: Sequence[ListLine], referee: Referee) -> list[str]:
    """Two games share some types' names, so a title that was meant to choose one must not pass unnoticed."""
    titles = [line.text[:LONGEST_LINE] for line in lines[:3] if not line.text[0].isdigit()]
    said = [key_of(title) for title in titles if not re.search('["“„«#]', title)]
    named = [rules for rules in REFEREES if any(key_of(rules) in title for title in said)]
    if not named or (meant := max(named, key=len)) == referee.name or referee.name.startswith(meant):
        return []
    return [f'This list is read as {referee.name}. For {meant}, write "rules: {meant}" at the top.']
