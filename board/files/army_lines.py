"""The body of an army list: telling its units from its title, section headings, totals and remarks."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from board.engine.muster_roll import NamedCharacter
from board.engine.setting_up import Recruits
from board.files.character_phrases import KNOWN_CLASS
from board.files.game_files import KIT_SEPARATOR
from board.files.markup import ListLine
from board.files.muster_rolls import can_hold_characters, with_characters
from board.files.synonyms import LABELS, label_key
from board.files.unit_lines import AMOUNT, COST, Entry, amount, parse_line
from board.files.unit_numbers import same_cost
from board.files.units import USUAL, TroopCatalogue
from board.limits import MOST_LINES
from board.table.errors import BadInput, blaming
from rules import words

MOST_ERRORS = 20
LEADING_LABEL = re.compile(r"([^\d:=(\[,|]{1,30})(?:[:=(\[,|]|(?=\d)|$)")
PLURAL = re.compile(r"(?:[^s]s|men|foot|horse|infantry|cavalry)$", re.IGNORECASE)
ODD_COUNT = re.compile(r"\W?\d[\d.,/]* ")
"""Such as -3 or 2.5, which is a mistake rather than a remark."""
LAST_COUNT = re.compile(r"\D{1,30} \d{1,3}")
POINTS_TITLE = re.compile(rf"(?:an? )?(?:{AMOUNT})[ -]?(?:points?|pts?)\b.*", re.IGNORECASE)


class Item(NamedTuple):
    """A line or a row, and what the grammar made of it."""

    line: ListLine
    entry: Entry | BadInput
    is_row: bool = False
    """Whether it fills several columns of a sheet, and so is no heading or remark."""


class _Sum(NamedTuple):
    """A stated total, and the place of the first unit that it may cover."""

    line: ListLine
    points: float
    start: int
    end: int | None


def typed_item(line: ListLine, catalogue: TroopCatalogue) -> Item:
    try:
        return Item(line, parse_line(line.text, catalogue.type_span))
    except BadInput as error:
        return Item(line, error)


def label_of(text: str) -> str:
    """The kind of label that a line begins with, such as total or section; or nothing."""
    found = LEADING_LABEL.match(text)
    return LABELS.get(label_key(found[1]), "") if found else ""


class ListBody:
    """Reads the items in order. Every error is kept, to be raised with the others at the end."""

    def __init__(
        self,
        catalogue: TroopCatalogue,
        input_warnings: list[str],
        check_size: Callable[[Sequence[Recruits]], None],
        title: str,
    ) -> None:
        self.catalogue, self.input_warnings, self._check_size = catalogue, input_warnings, check_size
        self.units: list[Recruits] = []
        self.title = title
        self.budget: float | None = None
        """The points that the title gives."""
        self._errors: list[str] = []
        self._passed_over: list[Item] = []
        self._sums: list[_Sum] = []
        self._section_start = 0
        self._lone_characters: list[tuple[ListLine, NamedCharacter, int]] = []
        """Each with the number of units that stand above him."""

    def read(self, items: Iterable[Item]) -> None:
        for count, (item, following) in enumerate(pairwise(chain(items, [None]))):
            if item is None or count == MOST_LINES:
                raise BadInput(f"a list has at most {MOST_LINES} lines, besides comments.")
            self._read(item, following)
            with blaming(f"line {item.line.number}"):
                self._check_size(self.units)
            if len(self._errors) == MOST_ERRORS:
                raise BadInput(f"{MOST_ERRORS} lines or more can't be read.", *self._errors)
        self._place_lone_characters()
        if not self.units and not self._errors:
            for item in self._passed_over[:3]:
                self._add_units(item)
        if len(self._errors) > 1:
            raise BadInput(f"{len(self._errors)} lines can't be read.", *self._errors)
        if self._errors or not self.units:
            raise BadInput(self._errors[0] if self._errors else f"there are no units in this list. {USUAL}")
        self._check_sums()

    def _read(self, item: Item, following: Item | None) -> None:
        line, entry = item.line, item.entry
        if line.struck_out:
            self._warn(line, "is struck out, and is left out.")
        elif line.text.startswith("#") and not item.is_row:
            self._read_numbered(line)
        elif isinstance(entry, BadInput):
            self._errors.append(f"line {line.number}: {entry}")
        elif self.catalogue.character_span(entry.phrases):
            self._read_character(item, entry)
        elif item.is_row:
            self._add_units(item)
        elif self._is_title_like_a_kit(entry, following):
            self.title = line.text
            self._warn(line, "is no kit, and is taken for the title.")
        elif self.catalogue.type_span(entry.phrases):
            if entry.values or entry.characters or not self._is_heading(line, entry, following):
                self._add_units(item)
            else:
                self._begin_section(line, entry)
        else:
            self._read_other(item, entry)

    def _read_character(self, item: Item, entry: Entry) -> None:
        if label_of(item.line.text) == "note":
            self._warn(item.line, "is not used.")
            return
        is_bare = not (entry.name or entry.values or entry.phrases[1:] or item.is_row)
        if is_bare and not re.search(KNOWN_CLASS, entry.phrases[0], re.IGNORECASE):
            self._read_other(item, entry)  # such as "P1" or "Level 3 Dungeon"
            return
        try:
            lone = self.catalogue.lone_character(entry)
        except BadInput as error:
            self._errors.append(f"line {item.line.number}: {error}")
            return
        if lone:
            self._lone_characters.append((item.line, lone, len(self.units)))
        else:
            self._add_units(item)

    def _place_lone_characters(self) -> None:
        """Each joins the nearest unit above his line that has room, or else the first below it."""
        for line, character, above in self._lone_characters:
            places = *reversed(range(above)), *range(above, len(self.units))
            place = next((place for place in places if can_hold_characters(self.units[place], 1)), None)
            if place is None:
                self._errors.append(
                    f"line {line.number}: {character.name} is below solo rank, and has no unit to serve in."
                )
                continue
            unit = self.units[place] = with_characters(self.units[place], [character])
            men = unit.name or unit.troop.unit_name
            self._warn(line, f"is below solo rank, and is named among the men of {men}.")

    def _is_title_like_a_kit(self, entry: Entry, following: Item | None) -> bool:
        """Whether a first line is a kit-like title: "The Garrison" or "Sword and Shield Company"."""
        if (
            self.title
            or self.units
            or self._errors
            or entry.values
            or len(entry.phrases) != 1
            or not following
        ):
            return False
        begins_kit = self.catalogue.kits and self.catalogue.type_span(entry.phrases)
        capitals = sum(word.istitle() for word in entry.phrases[0].split())
        return bool(begins_kit and capitals > 1 and self.catalogue.fault(entry.phrases))

    def _read_numbered(self, line: ListLine) -> None:
        """In "#1 10 Pikemen" the # numbers the line, but in "#10 Pikemen" it makes a comment."""
        if numbered := re.fullmatch(r"#\d+[.):]?(?: [-–])? (?!x|×)(.*)", line.text):
            item = typed_item(line._replace(text=numbered[1]), self.catalogue)
            if (
                isinstance(item.entry, Entry)
                and item.entry.counted
                and self.catalogue.type_span(item.entry.phrases)
            ):
                self._add_units(item)
                return
        self._warn(line, "is taken for a comment.")

    def _read_other(self, item: Item, entry: Entry) -> None:
        """A line that begins with no troop type."""
        line, label = item.line, label_of(item.line.text)
        only_points = re.fullmatch(rf"(?i)\W*{COST}\W*|= ?(?:{AMOUNT})", line.text)
        if label == "total" or ((only_points or label == "budget") and self.units):
            self._add_total(line)
        elif label == "budget" and amount(line.text):
            self.budget = amount(line.text)
        elif label == "note":
            self._warn(line, "is not used.")
        elif label == "section" and not entry.counted and len(entry.phrases) == 1:
            self._begin_section(line, entry)
        elif POINTS_TITLE.fullmatch(line.text) and not (self.units or self._errors):
            self.budget = amount(line.text)
            if not only_points:
                self.title = self.title or line.text
        elif (
            entry.counted or ODD_COUNT.match(line.text) or self.catalogue.resembles_unit(entry.phrases)
        ) or ((self.title or self.units) and LAST_COUNT.fullmatch(line.text)):
            self._add_units(item)
        else:
            self._pass_over(item, entry)

    def _pass_over(self, item: Item, entry: Entry) -> None:
        """A title, a section's heading or a remark."""
        line = item.line
        self._passed_over.append(item)
        if not (self.title or self.units or self._errors or line.text.endswith(":")):
            self.title = re.sub(rf"(?i)[\s(\[:,–—-]*{COST}[)\]]?$", "", line.text)
            self.budget = amount(entry.costs[-1]) if entry.costs else self.budget
            if self.title[-1:].isdigit():
                self._warn(line, "is taken for the title.")
        elif line.text == self.title:
            return
        elif line.emphasized or line.text.endswith(":") or (line.text.isupper() and not entry.costs):
            self._begin_section(line, entry)
        else:
            self._warn(line, "is not a unit, and is left out.")

    def _is_heading(self, line: ListLine, entry: Entry, following: Item | None) -> bool:
        """Whether a troop type with no count only heads the units below it, as "Heroes:" does."""
        below = following.entry if following else None
        if KIT_SEPARATOR.search(",".join(entry.phrases)) or entry.name or not isinstance(below, Entry):
            return False
        if not (self.catalogue.type_span(below.phrases) or self._may_be_title(entry)):
            return False
        troop, next_troop = self.catalogue.named(entry.phrases), self.catalogue.named(below.phrases)
        marked, plural = line.text.endswith(":") or line.emphasized, PLURAL.search(entry.phrases[0])
        repeated = troop is not None and troop == next_troop
        if troop and (troop.alone or troop.crew) and not (marked and (plural or repeated)):
            heads = bool(plural and next_troop and (next_troop.alone or next_troop.crew))
        elif self.catalogue.kits:
            section = label_of(line.text) == "section"
            heads = marked or section or bool(plural and (below.counted or len(below.phrases) > 1))
        else:
            heads = True
        if heads and not (marked or repeated or label_of(line.text) == "section"):
            self._warn(line, "has no number, and is taken for a heading.")
        return heads

    def _may_be_title(self, entry: Entry) -> bool:
        """Whether a first line such as "Mongols" may be a title, since as a unit it would need a count."""
        return not (self.title or self.units or self.catalogue.needs_no_count(entry.phrases))

    def _add_units(self, item: Item) -> None:
        assert isinstance(item.entry, Entry)
        input_warnings: list[str] = []
        try:
            self.units += self.catalogue.units(item.entry, item.line.text, input_warnings)
        except BadInput as error:
            cause, listed, types = str(error).partition(" The types ")
            if not any(listed + types in earlier for earlier in self._errors):
                cause += listed + types  # once is enough
            self._errors.append(f"line {item.line.number}: {cause}")
        self.input_warnings += [f"Line {item.line.number}: {warning}" for warning in input_warnings]

    def _begin_section(self, line: ListLine, entry: Entry) -> None:
        self._section_start = len(self.units)
        self._sums = [
            stated._replace(end=len(self.units)) if stated.end is None else stated for stated in self._sums
        ]
        for cost in entry.costs:
            self._sums.append(_Sum(line, amount(cost) or 0, len(self.units), None))

    def _add_total(self, line: ListLine) -> None:
        """Its points are the number so marked; or else the first, as in "Total: 140/200"."""
        counts = r"(?i)\d+ (?:fig|model|unit|men)\w*|(?:/|\bout of|\bof) ?\d+"
        text = re.sub(counts, "", line.text)
        marked = re.search(COST, text, re.IGNORECASE)
        if (points := amount(marked[0] if marked else text)) is not None:
            self._sums.append(_Sum(line, points, self._section_start, len(self.units)))
        self._section_start = len(self.units)

    def _check_sums(self) -> None:
        costs = [unit.points for unit in self.units]
        for line, points, start, end in self._sums:
            section = sum(costs[start:end])
            if not any(same_cost(points, cost) for cost in (section, sum(costs[:end]), sum(costs))):
                whole = not section or (end == len(costs) and "sub" not in line.text.lower())
                self._warn(
                    line, f"differs from our {words.count(sum(costs) if whole else section, 'point')}."
                )

    def _warn(self, line: ListLine, why: str) -> None:
        self.input_warnings.append(f'Line {line.number}: "{line.text[:60]}" {why}')
