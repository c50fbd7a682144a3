"""A file of stat blocks: paragraphs of text, or the rows of a sheet with columns such as HD and AC."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice, pairwise, zip_longest
from typing import NamedTuple

from board.files.sheets import Sheet, parse_sheet
from board.files.stat_blocks import LONGEST_BLOCK
from board.files.stat_blocks.block import OWN_MOUNT, RIDES, name_in, read_block
from board.files.stat_blocks.fields import BlockField, field_of, plain_text, split_fields
from board.files.troop_sheets import BLANKS, NAME_HEADINGS
from board.limits import LONGEST_NAME, MOST_TYPES
from board.table.errors import BadInput
from rules.conversion.stat_block import StatBlock

CORE_FIELDS = ("hit dice", "armor class", "move", "attacks", "damage")
"""A block has each of these once."""
RANK_FIELDS = ("hit dice", "level")
CLASS_FIELDS = ("armor class", "ascending class")
OTHER_HEADINGS = {"fly": "Fly Speed", "flight": "Fly Speed", "#": "Count"} | dict.fromkeys(
    NAME_HEADINGS, "Name"
)
MOUNT_TO_COME = re.compile(
    rf"{RIDES}(?![^\n]*horse\W*\n)[^\W\d][\w'-]*(?:\s+[\w'-]+){{0,4}}\s*[:(.,]\s*$", re.IGNORECASE
)
"""The end of a rider's last field, where his mount's own block follows."""
MOST_PASSAGES = 40 * MOST_TYPES
LEAST_PROSE = 8
"""The words in a paragraph that is taken for a description."""


class WrittenBlock(NamedTuple):
    """One block of a file, not yet read."""

    line: int
    text: str
    given_name: str = ""

    @property
    def name(self) -> str:
        return (self.given_name or name_in(self.text))[:LONGEST_NAME]

    def read(self) -> StatBlock:
        return read_block(self.text, self.given_name)


def written_blocks(text: str, warnings: list[str]) -> list[WrittenBlock]:
    """Adds to `warnings`."""
    sheet = stat_sheet(text)
    blocks = []
    for block in _rows(sheet, warnings) if sheet else _paragraphs(text, warnings):
        blocks.append(block)
        if len(blocks) > MOST_TYPES:
            raise BadInput(f"a file holds at most {MOST_TYPES} stat blocks.")
    return blocks


def holds_blocks(text: str) -> bool:
    """Whether a text that is no sheet begins with something like a stat block."""
    kinds = {field.kind for field in split_fields(plain_text(text[:LONGEST_BLOCK]))[1]}
    return bool(kinds & {"hit dice", *CLASS_FIELDS})


def _label(heading: str) -> str:
    bare = re.sub(r"\(.*\)|\[.*\]|\*", "", heading[:60]).strip()
    return OTHER_HEADINGS.get(bare.lower(), bare)


def stat_sheet(text: str) -> Sheet | None:
    """None unless it has a header row with hit dice, a level or an armor class."""

    def is_header(cells: Sequence[str]) -> bool:
        kinds = {field_of(_label(cell)) for cell in cells} - {""}
        has_values = any(re.match(r"-?\d", cell) for cell in cells)
        return len(kinds) > 1 and bool(kinds & {*RANK_FIELDS, *CLASS_FIELDS}) and not has_values

    return parse_sheet(text, is_header)


def has_armor_class(sheet: Sheet) -> bool:
    return any(field_of(_label(heading)) in CLASS_FIELDS for heading in sheet.header.cells)


def _rows(sheet: Sheet, warnings: list[str]) -> Iterator[WrittenBlock]:
    headings = sheet.header.cells
    labels = [_label(heading) for heading in headings]
    kinds = [field_of(label) for label in labels]
    for kind in CORE_FIELDS:
        if kinds.count(kind) > 1:
            raise BadInput(f"line {sheet.header.line}: there are two columns for {kind}.")
    names = [place for place, kind in enumerate(kinds) if kind == "name"]
    names.sort(key=lambda place: headings[place].lower() == "type")
    unknown = [place for place, kind in enumerate(kinds) if not kind]
    # Numbers come first, so that none in a remark is taken for them, and a mount's own block comes last.
    order = sorted(
        range(len(kinds)), key=lambda place: (kinds[place] == "mount", kinds[place] not in CORE_FIELDS)
    )
    unused: set[int] = set()
    for row in sheet.rows:
        if row.cells == headings:
            continue
        if row.is_totals:
            warnings.append(f"line {row.line} is taken for a row of totals, and left out.")
            continue
        if any(row.cells[len(headings) :]):
            raise BadInput(
                f"line {row.line}: this row has more cells than the header. "
                "Put quotation marks round any commas."
            )
        cells = {place: cell for place, cell in enumerate(row.cells) if cell and cell.lower() not in BLANKS}
        name_place = next(iter(names or [place for place in unknown if place in cells]), None)
        unused |= cells.keys() & set(unknown) - {name_place}
        fields = (
            f"{'Notes' if kinds[place] == 'name' else labels[place]}: {cells[place]}"
            for place in order
            if place in cells and kinds[place] and place != name_place
        )
        yield WrittenBlock(
            row.line, "\n".join(fields), "" if name_place is None else cells.get(name_place, "")
        )
    for place in sorted(unused):
        heading = headings[place][:40]
        warnings.append(
            f'the column "{heading}" is not used.'
            if heading
            else f"column {place + 1} has no heading, so it is not used."
        )


class _Passage(NamedTuple):
    """Some lines that belong together: a block, or a part of one, or a title."""

    line: int
    text: str
    head: str
    """What stands before its first field."""
    kinds: frozenset[str]
    """Those of its fields, with a level counted as hit dice."""
    after_gap: bool


def _kind(field: BlockField) -> str:
    return "hit dice" if field.kind == "rank" else field.kind


def _passages(text: str) -> Iterator[_Passage]:
    """Paragraphs, cut again wherever a new block begins, as in a list with one on each line."""
    numbered = (
        (number, line, "" if line.startswith("```") else plain_text(line).replace("\n", "; "))
        for number, line in enumerate(text.split("\n"), start=1)
    )
    for is_filled, group in groupby(numbered, key=lambda line: bool(line[2])):
        if is_filled:
            numbers, lines, plain = zip(*group, strict=True)
            for start, end in pairwise([0, *_cuts(plain), len(lines)]):
                written = "\n".join(lines[start:end])
                head, fields = split_fields(plain_text(written[:LONGEST_BLOCK]))
                yield _Passage(numbers[start], written, head, frozenset(map(_kind, fields)), not start)


def _cuts(lines: Sequence[str]) -> Iterator[int]:
    """The lines at which a field comes a second time, or the line of a name just above."""
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    seen: set[str] = set()
    last_line = -1
    for field in split_fields("\n".join(lines))[1]:
        line = bisect_right(starts, field.start) - 1
        if _kind(field) in seen and line > last_line:
            has_name = field.start > starts[line] and re.search(
                r"\w", lines[line][: field.start - starts[line]]
            )
            yield line - 1 if not has_name and line - 1 > last_line else line
            seen.clear()
        seen |= {_kind(field)} & {*CORE_FIELDS, "name"}
        last_line = line
        if MOUNT_TO_COME.search(field.value[-100:]) or field.kind == "mount":
            seen.clear()


def _paragraphs(text: str, warnings: list[str]) -> Iterator[WrittenBlock]:
    """A heading joins the fields below it, and a description or a mount joins the block above."""
    passages = list(islice(_passages(text), MOST_PASSAGES + 1))
    if len(passages) > MOST_PASSAGES:
        raise BadInput(f"a file holds at most {MOST_TYPES} stat blocks.")
    block: list[_Passage] = []
    kinds: set[str] = set()
    for passage, following in zip_longest(passages, passages[1:]):
        if block and _belongs(passage, kinds):
            block.append(passage)
            kinds |= passage.kinds
        elif _is_title(passage, following, is_first=passage is passages[0]):
            if not passage.text.startswith("#"):
                warnings.append(
                    f'line {passage.line}: "{passage.head[:60]}" is taken for a title, and not used.'
                )
        else:
            if block:
                yield _joined(block)
            block, kinds = [passage], set(passage.kinds)
    if block:
        yield _joined(block)


def _joined(passages: Sequence[_Passage]) -> WrittenBlock:
    return WrittenBlock(passages[0].line, "\n".join(passage.text for passage in passages))


def _is_prose(text: str) -> bool:
    return len(text.split()) >= LEAST_PROSE or text.startswith((";", "- "))


def _is_title(passage: _Passage, following: _Passage | None, is_first: bool) -> bool:
    """As against the name of the block below it."""
    if passage.kinds or not (passage.text.startswith("#") or (is_first and ":" not in passage.head)):
        return False
    if not following:
        return not is_first
    return "\n" in passage.text or (bool(following.head.strip()) and not _is_prose(following.head))


def _belongs(passage: _Passage, kinds_above: set[str]) -> bool:
    """Whether it goes on with the block above it."""
    head, core = passage.head, passage.kinds & {*CORE_FIELDS, "name"}
    if OWN_MOUNT.match(head):
        return True
    if not passage.after_gap:
        return not (core >= {"hit dice", "armor class"} or re.fullmatch(r"[A-Z\d].*[:(.,] ?", head))
    if _is_prose(head) and not (core and kinds_above):
        return not passage.text.startswith("#")
    return bool(passage.kinds) and not head.strip() and not core & kinds_above
