"""The numbers on a line of an army list: how many units, figures and files, and what they cost."""

import math
import re
from collections.abc import Mapping, Sequence

from board.engine.setting_up import Recruits
from board.files.muster_rolls import mustered_from
from board.files.names import tidy_name
from board.files.unit_lines import Entry, amount
from board.limits import MOST_FIGURES, MOST_UNITS
from board.table.errors import BadInput
from rules import words
from rules.profiles import Profile

FEW_UNITS, LARGE_UNIT = 4, 30


def counted_units(troop: Profile, values: Mapping[str, str], name: str) -> list[Recruits]:
    """A line's units. It counts engines, not crews, and each engine or solitary figure is a unit."""
    count, files, crew = values.get("figures", "1"), values.get("files"), values.get("crew")
    frontage = whole_number(files, "number of files", MOST_FIGURES) if files else None
    unit = Recruits(troop, 1, frontage, tidy_name(name) or None)
    if "head_count" in values:
        return [_from_head_count(unit, values)]
    if troop.crew:
        served = unit._replace(figures=whole_number(crew, "crew", MOST_FIGURES) if crew else troop.crew)
        return [served] * whole_number(count, "number of engines", MOST_UNITS)
    if crew:
        raise BadInput(f"{troop.name} are not an engine, and have no crew.")
    if troop.alone:
        return [unit._replace(files=None)] * whole_number(count, "number of figures", MOST_UNITS)
    figures = whole_number(count, "number of figures", MOST_FIGURES)
    if "ranks" in values and not frontage:
        frontage = math.ceil(figures / whole_number(values["ranks"], "number of ranks", MOST_FIGURES))
    return [unit._replace(figures=figures, files=frontage)]


def _from_head_count(unit: Recruits, values: Mapping[str, str]) -> Recruits:
    most = MOST_FIGURES * unit.troop.creatures_per_figure()
    count = whole_number(values["head_count"].replace(",", ""), "head count", most)
    mustered = mustered_from(unit, count)
    figures = whole_number(values.get("figures", f"{mustered.figures}"), "number of figures", most)
    if figures != mustered.figures:
        made = words.figures(mustered.figures)
        raise BadInput(f"{count} creatures make {made}, not {figures}. Give only one number.")
    if "ranks" in values and not unit.files:
        ranks = whole_number(values["ranks"], "number of ranks", MOST_FIGURES)
        return mustered._replace(files=math.ceil(mustered.figures / ranks))
    return mustered._replace(files=unit.files)


def values_without_price(entry: Entry, troop: Profile) -> Mapping[str, str]:
    """Its numbers, where in "Pikemen 12 x 5 = 60" the 5 is a figure's price and the 12 counts figures."""
    times, figures = (amount(entry.values.get(key, "")) or 0 for key in ("times", "figures"))
    price, stated = troop.price(1), map(amount, (*entry.costs, *entry.numbers))
    if not times or price in (0, 1) or price not in (times, figures) or times * figures not in stated:
        return entry.values
    return {**entry.values, "times": "1", "figures": f"{times * figures / price:g}"}


def check_not_a_size(entry: Entry, troop: Profile) -> None:
    """In "2x Pikemen (10)" the 10 may be a cost, or the size of each of two units."""
    times = entry.values["figures"]
    for size in filter(str.isdecimal, entry.numbers):
        if entry.multiplied and times.isdecimal() and int(times) <= FEW_UNITS < int(size) <= LARGE_UNIT:
            raise BadInput(
                f'"{size}" could be figures or points. Write "{times} x {size} {troop.name}" or "{size} pts".'
            )


def wrong_costs(entry: Entry, units: Sequence[Recruits]) -> list[str]:
    """A warning for each wrong cost. A cost may be for the whole line, for each unit or for each figure."""
    troop, each = units[0].troop, units[0].points
    whole, input_warnings = each * len(units), []
    for stated in entry.costs:
        if not any(same_cost(amount(stated), cost) for cost in (whole, each, troop.price(1))):
            input_warnings.append(
                f"the cost is given as {stated[:20]}, but is {words.count(whole, 'point')}."
            )
    for number in entry.numbers:
        if any(same_cost(amount(number), cost) for cost in (whole, each)):
            continue
        if amount(number) == troop.price(1) and len(entry.numbers) + len(entry.costs) > 1:
            continue  # as in "12 Pikemen (5) = 60"
        if number not in entry.asides:
            raise BadInput(f'can\'t read "{number}". A frontage is written "6 files", and a cost "60 pts".')
        input_warnings.append(f'"{number[:20]}" is not used. The cost is {words.count(whole, "point")}.')
    return input_warnings


def same_cost(stated: float | None, cost: float) -> bool:
    return stated is not None and math.isclose(stated, cost, abs_tol=0.01)


def whole_number(text: str, what: str, most: int) -> int:
    found = re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", text.strip())  # a spreadsheet may write 12 as 12.00
    if not found or not 1 <= int(found[1]) <= most:
        raise BadInput(f'the {what} must be a whole number from 1 to {most}, not "{text.strip()[:20]}".')
    return int(found[1])
