"""An army list written out as a player would type it."""

import re
from collections.abc import Sequence
from itertools import groupby

from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.files.carried_types import types_text
from board.files.character_phrases import characters_phrase
from board.files.game_files import files_for
from rules.siege.equipment import equipment_phrases

QUOTES = re.compile('["“”„]')


def army_text(army: Army, comments: Sequence[str] = ()) -> str:
    lines = [f"name: {army.name}", f"rules: {army.referee.name}"]
    if army.budget:
        lines.append(f"budget: {army.budget}")
    if army.troops:
        lines.append(f"troops: {army.troops}")
    has_kits = files_for(army.referee).kits is not None
    for unit, alike in groupby(army.units):
        times = len(list(alike))
        if unit.head_count or unit.muster_roll.characters:
            lines += [unit_line(unit, 1, has_kits)] * times
        else:
            lines.append(unit_line(unit, times, has_kits))
    text = "\n".join([*lines, *comments]) + "\n"
    return f"{text}\n{types_text(army.types, army.referee)}" if army.types else text


def unit_line(unit: Recruits, times: int, has_kits: bool) -> str:
    troop, kind = unit.troop, unit.troop.name
    if troop.crew:
        parts = [f"{times} {kind}", f"{unit.figures} crew" if unit.figures != troop.crew else ""]
    elif unit.head_count:
        parts = [kind, f"{unit.head_count} creatures"]
    else:
        count = f"{times} x {unit.figures}" if times > 1 else f"{unit.figures}"
        parts = [f"{count} x {kind}" if has_kits else f"{count} {kind}"]
    parts.append(f"hp {unit.muster_roll.hit_points}" if unit.muster_roll.hit_points else "")
    parts += equipment_phrases(unit.equipment)
    parts.append(f"{unit.files} files" if unit.files else "")
    parts.append(f'"{QUOTES.sub(chr(39), unit.name)}"' if unit.name else "")
    parts.append(characters_phrase(unit.muster_roll.characters))
    return ", ".join(filter(None, parts))
