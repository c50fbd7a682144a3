"""An army list written out as a player would type it."""

import re
from itertools import groupby

from board.engine.setting_up import Recruits
from board.files.armies import Army

QUOTES = re.compile('["“”„]')


def army_text(army: Army) -> str:
    lines = [f"name: {army.name}", f"rules: {army.referee.name}"]
    if army.budget:
        lines.append(f"budget: {army.budget}")
    if army.troops:
        lines.append(f"troops: {army.troops}")
    for unit, alike in groupby(army.units):
        lines.append(_line(unit, len(list(alike)), army.referee.singly))
    return "\n".join(lines) + "\n"


def _line(unit: Recruits, times: int, singly: bool) -> str:
    troop, kind = unit.troop, unit.troop.name
    if troop.crew:
        parts = [f"{times} {kind}", f"{unit.figures} crew" if unit.figures != troop.crew else ""]
    else:
        count = f"{times} x {unit.figures}" if times > 1 else f"{unit.figures}"
        parts = [f"{count} x {kind}" if singly else f"{count} {kind}"]
    parts.append(f"{unit.files} files" if unit.files else "")
    parts.append(f'"{QUOTES.sub(chr(39), unit.name)}"' if unit.name else "")
    return ", ".join(filter(None, parts))
