"""An army list written out as a player would type it."""

import re
from itertools import groupby

from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.files.game_files import files_for
from rules.siege.equipment import equipment_phrases

QUOTES = re.compile('["“”„]')


def army_text(army: Army) -> str:
    lines = [f"name: {army.name}", f"rules: {army.referee.name}"]
    if army.budget:
        lines.append(f"budget: {army.budget}")
    if army.troops:
        lines.append(f"troops: {army.troops}")
    has_kits = files_for(army.referee).kits is not None
    for unit, alike in groupby(army.units):
        lines.append(unit_line(unit, len(list(alike)), has_kits))
    return "\n".join(lines) + "\n"


def unit_line(unit: Recruits, times: int, has_kits: bool) -> str:
    troop, kind = unit.troop, unit.troop.name
    if troop.crew:
        parts = [f"{times} {kind}", f"{unit.figures} crew" if unit.figures != troop.crew else ""]
    else:
        count = f"{times} x {unit.figures}" if times > 1 else f"{unit.figures}"
        parts = [f"{count} x {kind}" if has_kits else f"{count} {kind}"]
    parts += equipment_phrases(unit.equipment)
    parts.append(f"{unit.files} files" if unit.files else "")
    parts.append(f'"{QUOTES.sub(chr(39), unit.name)}"' if unit.name else "")
    return ", ".join(filter(None, parts))
