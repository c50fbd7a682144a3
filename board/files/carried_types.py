"""The troop file that an army list may carry at its end, so that it needs no other file."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from board.engine.referee import Referee
from board.files.game_files import files_for
from board.files.own_troops import parse_own_troops
from board.files.troop_records import troop_records
from board.files.troop_sheets import troop_file_text
from board.table.errors import BadInput
from rules.profiles import Profile

HEADING = "[troop types]"
HEADING_LINE = re.compile(r"(?im)^[ \t]*\[troop types\][ \t,;]*\r?$")


def split_off_types(text: str) -> tuple[str, str]:
    """The list, and any troop file below it. The lines of each keep their numbers."""
    if not (found := HEADING_LINE.search(text)) or not text[found.end() :].strip():
        return text, ""
    return text[: found.start()], "\n" * text.count("\n", 0, found.end()) + text[found.end() :]


def types_text(troops: Sequence[Profile], referee: Referee) -> str:
    """As a sheet, unless one would lose something. Pictures are in files of their own, and are left out."""
    troops = [troop.with_figure("") if troop.names_picture else troop for troop in troops]
    with suppress(BadInput):
        sheet = troop_file_text(troops, files_for(referee).troop_schema()).replace("\r\n", "\n")
        if list(parse_own_troops(sheet, Path(), referee, [])) == troops:
            return f"{HEADING}\n{sheet}"
    return f"{HEADING}\n{troop_records(troops).decode()}\n"
