"""Reading the options that the pricing commands share."""

import math
import re
from pathlib import Path

from board.cli.output import warn
from board.engine.games import DEFAULT_RULES
from board.files.names import find_rules, key_of
from board.lab.duels.conditions import GROUNDS, OPEN, Conditions, terrain_times
from board.lab.duels.troop_set import TroopSet, year_of
from board.limits import MOST_SPENT
from board.table.errors import BadInput
from rules import words


def duel_year(rules: str | None) -> int:
    referee = find_rules(rules or DEFAULT_RULES)
    if year := year_of(referee):
        return year
    raise BadInput(
        f"Only Book of War has duels. For a win table, run: sandtable matrix --rules {referee.name}"
    )


def read_terms(
    rules: str | None,
    troops: Path | None,
    budget: str | None,
    terrain: str | None,
    weather: str | None,
    flank: str | None,
) -> tuple[TroopSet, Conditions]:
    troop_set = TroopSet.of(duel_year(rules), troops)
    conditions = Conditions.usual(troop_set.year)
    if budget is not None:
        conditions = conditions._replace(budget=read_budget(budget))
    if terrain is not None:
        conditions = conditions.with_terrain(_terrain(terrain))
    if weather is not None:
        conditions = conditions.under(_one_of(weather, list(conditions.weather), "--weather"))
    if flank is not None:
        conditions = conditions._replace(flank_chance=_percent(flank, "--flank"))
    warn(troop_set.warnings)
    return troop_set, conditions


def read_budget(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"(\d{1,9})(?:\s*(?:-|–|to|\.\.)\s*(\d{1,9}))?", text.strip()):
        low, high = int(found[1]), int(found[2] or found[1])
        if 1 <= low <= high <= MOST_SPENT:
            return low, high
    raise BadInput(
        f'--budget takes points from 1 to {MOST_SPENT:,}, as "50-200" or "100", not "{text[:40]}".'
    )


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _percent(text: str, option: str) -> float:
    number = _number(text.strip().removesuffix("%"))
    if not 0 <= number <= 100:
        raise BadInput(f'{option} takes a percentage from 0 to 100, not "{text[:40]}".')
    if 0 < number < 1 and "%" not in text:
        raise BadInput(
            f"{option} takes a percentage. Write {number * 100:g}, or {number:g}% if you mean that."
        )
    return number / 100


def _one_of(text: str, known: list[str], option: str) -> str:
    if found := next((name for name in known if key_of(name) == key_of(text)), None):
        return found
    raise BadInput(f'{option} can be {words.listed(known, "or")}, not "{text.strip()[:40]}".')


def _terrain(text: str) -> dict[str, float]:
    if (factor := _number(text)) >= 0:
        chances = terrain_times(factor)
    else:
        chances = {}
        for kind, _, share in (part.partition("=") for part in text.split(",")):
            if (ground := _one_of(kind, list(GROUNDS), "--terrain")) in chances:
                raise BadInput(f"--terrain gives {ground} twice.")
            chances[ground] = _percent(share or "100", "--terrain")
    total = sum(chances.values())
    if total > 1 + 1e-9 or (OPEN in chances and not math.isclose(total, 1)):
        raise BadInput(f"--terrain adds up to {100 * total:.10g}% of the ground.")
    return chances
