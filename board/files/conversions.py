"""D&D stat blocks as a game's troop types."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Generic, NamedTuple

from board.files.names import key_of
from board.files.stat_blocks.documents import has_armor_class, holds_blocks, stat_sheet, written_blocks
from board.files.stat_blocks.figure import figure_words, icon_for
from board.files.troop_sheets import RowFault, TroopSchema, TroopType, has_header, troop_from
from board.limits import LONGEST_NAME
from board.table.errors import BadInput
from rules.conversion.stat_block import StatBlock
from rules.conversion.worksheet import RuleSource, Unconvertible, Worksheet
from rules.profiles import Profile


class Conversion(NamedTuple, Generic[TroopType]):
    worksheet: Worksheet
    troop: TroopType
    """Its cost is 0 if that is for duels to find."""


def worksheet_of(block: StatBlock, schema: TroopSchema[Profile]) -> Worksheet:
    """With the miniature that is to stand for it. Raises BadInput."""
    try:
        sheet = schema.convert(block)
    except Unconvertible as fault:
        raise BadInput(f"{fault}.") from None
    if block.figure or "like" not in sheet.cells:
        figure = figure_words(block)
        sheet.put("figure", figure, RuleSource.RULING, "By its name, or else by what it can do.")
        sheet.cells["icon"] = icon_for(figure)
    sheet.cells["stat_block"] = block.text
    return sheet


def convert_file(
    text: str, schema: TroopSchema[TroopType], warnings: list[str]
) -> tuple[list[Conversion[TroopType]], list[RowFault]]:
    """The blocks that convert, and why each of the others does not. Adds to `warnings`."""
    conversions: dict[str, Conversion[TroopType]] = {}
    faults = []
    if not stat_sheet(text) and has_header(text, schema):
        raise BadInput("this is already a troop file. A sheet to convert has columns such as HD and AC.")
    for written in written_blocks(text, warnings):
        try:
            block = written.read()
            if key_of(block.name) in conversions:
                name = next(_free_names(block.name, conversions))
                warnings.append(
                    f'line {written.line}: there is already a "{block.name}", so this is "{name}".'
                )
                block = replace(block, name=name)
            sheet = worksheet_of(block, schema)
            conversions[key_of(block.name)] = Conversion(sheet, troop_from(sheet.cells, schema, warnings))
        except BadInput as fault:
            faults.append(RowFault(written.line, written.name, str(fault)))
    if not (conversions or faults):
        raise BadInput("there is no stat block in this file.")
    return list(conversions.values()), faults


def _free_names(name: str, taken: Mapping[str, object]) -> Iterator[str]:
    numbered = (f"{name[: LONGEST_NAME - 4]} {number}" for number in count(2))
    return (other for other in numbered if key_of(other) not in taken)


def needs_converting(text: str, schema: TroopSchema[Profile]) -> bool:
    """Whether a troop file is in D&D's terms and not in the game's own."""
    if sheet := stat_sheet(text):
        return has_armor_class(sheet) and not schema.suffices(sheet.header.cells)
    return not has_header(text, schema) and holds_blocks(text)


def converted_types(text: str, schema: TroopSchema[TroopType], warnings: list[str]) -> list[TroopType]:
    """As a troop file: a block that can't be read draws a warning, unless none can be."""
    conversions, faults = convert_file(text, schema, warnings)
    if not conversions:
        raise BadInput(*(fault.refusal for fault in faults))
    warnings += [fault.warning for fault in faults]
    return [conversion.troop for conversion in conversions]
