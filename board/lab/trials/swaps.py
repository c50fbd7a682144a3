"""Small changes to an army list that keep it within its budget."""

import math
import random
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, permutations
from typing import NamedTuple

from board.armies.equipment import Outfit
from board.armies.random_army import usual_figures
from board.armies.roster import allies, comes_singly, own_types, unit_name
from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.files.muster_rolls import halves
from board.lab.trials.ledger import UnitScore
from board.table.errors import BadInput
from rules.profiles import Profile

SIZES = 1 / 3, 3
"""The least and the most of its usual size at which a new unit is tried."""


class Swap(NamedTuple):
    """One change to an army list, and the list that results."""

    change: str
    """In a player's words."""
    army: Army
    places: tuple[int, ...]
    """The units that it alters."""


def swaps(
    army: Army,
    budget: float,
    unit_scores: Sequence[UnitScore],
    most: int,
    seed: int,
    locked: Collection[int] = (),
) -> list[Swap]:
    """Some of the possible changes, of which none alters a unit whose place is `locked`.

    Those to units that earn least for their points are likeliest.
    """
    dice = random.Random(f"swaps {seed}")
    earned = [
        unit_score.destroyed / (_price(unit) or 1)
        for unit, unit_score in zip(army.units, unit_scores, strict=True)
    ]
    free = {place: unit for place, unit in enumerate(army.units) if place not in locked}
    seen, drawn = {_contents(army)}, []
    for share, kind in ((2, _replacements), (1, _regroupings), (1, _outfittings)):
        found = []
        for swap in kind(army, free, budget - army.points):
            if swap.army.points <= budget + 1e-9 and _contents(swap.army) not in seen:
                seen.add(_contents(swap.army))
                found.append((dice.expovariate(1) * (0.2 + earned[swap.places[0]]), swap))
        found.sort(key=lambda pair: pair[0])
        drawn += [(rank / share, swap) for rank, (_, swap) in enumerate(found)]
    return [swap for _, swap in sorted(drawn, key=lambda pair: pair[0])[:most]]


def _replacements(army: Army, free: dict[int, Recruits], spare: float) -> Iterator[Swap]:
    troops = [unit.troop for unit in army.units]
    known = (*allies(army.referee, troops), *own_types(army), *troops)
    choices = {troop: usual_figures(army.referee, troop) for troop in known if troop.cost}
    for place, unit in free.items():
        for troop, usual in choices.items():
            figures = troop.crew or int((_price(unit) + spare + 1e-9) // troop.cost)
            figures = min(figures, 1) if troop.alone else figures
            if (troop, figures) != unit[:2] and figures > 0 and SIZES[0] <= figures / usual <= SIZES[1]:
                new = Recruits(troop, figures)
                change, changed = f"Replace {unit_name(unit)} with {unit_name(new)}", {place: [new]}
                others = {at: recruits for at, recruits in _bodies(free).items() if at != place}
                if others:  # the cheapest of which takes up the change
                    at, heir = min(others.items(), key=lambda pair: pair[1].troop.cost)
                    more = min(heir.figures, int((_price(unit) + spare - _price(new)) // heir.troop.cost))
                    if more > 0:
                        change += f", and {_resizing(heir, more)}"
                        changed[at] = [_resized(heir, heir.figures + more)]
                yield _swap(army, change, changed)


def _regroupings(army: Army, free: dict[int, Recruits], spare: float) -> Iterator[Swap]:
    bodies = _bodies(free)
    for place, unit in bodies.items():
        if (more := int(spare // unit.troop.cost)) > 0:
            change = f"With the spare points, {_resizing(unit, more)}"
            yield _swap(army, change, {place: [_resized(unit, unit.figures + more)]})
        if army.referee.formation.has_ranks and unit.figures >= max(
            4, usual_figures(army.referee, unit.troop)
        ):
            parts = [half._replace(files=None) for half in halves(unit)]
            yield _swap(army, f"Split {unit_name(unit)} in two", {place: parts})
    for (place, unit), (other, twin) in combinations(bodies.items(), 2):
        if unit.troop == twin.troop and army.referee.formation.has_ranks and not twin.muster_roll.characters:
            joined = _resized(unit, unit.figures + twin.figures)
            yield _swap(army, f"Join {unit_name(unit)} and {unit_name(twin)}", {place: [joined], other: []})
    for (place, unit), (other, heir) in permutations(free.items(), 2):
        if other in bodies and unit.troop != heir.troop:
            more = int((_price(unit) + spare) // heir.troop.cost)
            if 0 < more <= 2 * heir.figures:
                change = f"Drop {unit_name(unit)}, and {_resizing(heir, more)}"
                yield _swap(army, change, {place: [], other: [_resized(heir, heir.figures + more)]})


def _outfittings(army: Army, free: dict[int, Recruits], spare: float) -> Iterator[Swap]:
    """An item, a spell or a leader. What it costs comes out of the unit, or else out of the dearest."""
    bodies = _bodies(free)
    dearest = max(bodies, key=lambda body: _price(bodies[body]), default=None)
    for place, unit in free.items():
        for change, troop in _refits(Outfit(army.referee, unit.troop, own_types(army)), unit_name(unit)):
            changed = {place: unit._replace(troop=troop)}
            short = _price(changed[place]) - _price(unit) - spare
            payer = place if place in bodies and troop.cost > unit.troop.cost else dearest
            if short > 0 and payer is not None:
                paying = changed.get(payer, army.units[payer])
                if (fewer := math.ceil(short / paying.troop.cost)) > paying.figures / 2:
                    continue
                changed[payer] = _resized(paying, paying.figures - fewer)
                change += f", and {_resizing(army.units[payer], -fewer)}"
            yield _swap(army, change, {at: [new] for at, new in changed.items()})


def _refits(outfit: Outfit, name: str) -> Iterator[tuple[str, Profile]]:
    for extra in outfit.extras:
        rivals = [other for other in outfit.taken if other.group == extra.group]
        with suppress(BadInput):
            if extra in rivals:
                if extra.most == 1:
                    yield f"Do without “{extra.word}” for {name}", outfit.toggled(extra)
            elif len(rivals) < extra.most:
                yield f"Add “{extra.word}” to {name}", outfit.toggled(extra)
            else:
                for old in rivals:
                    yield f"Change “{old.word}” to “{extra.word}” for {name}", outfit.toggled(old, extra)


def _swap(army: Army, change: str, changed: dict[int, list[Recruits]]) -> Swap:
    units = tuple(new for place, unit in enumerate(army.units) for new in changed.get(place, [unit]))
    return Swap(change, army._replace(units=units, warnings=()), tuple(changed))


def _bodies(units: dict[int, Recruits]) -> dict[int, Recruits]:
    """The units that can be made bigger or smaller, by their places."""
    return {
        at: recruits
        for at, recruits in units.items()
        if recruits.troop.cost and not comes_singly(recruits.troop)
    }


def _resizing(unit: Recruits, more: int) -> str:
    return f"{'raise' if more > 0 else 'cut'} {unit_name(unit)} to {unit.figures + more}"


def _resized(unit: Recruits, figures: int) -> Recruits:
    return unit._replace(figures=figures, files=None)


def _price(unit: Recruits) -> float:
    return unit.troop.price(unit.figures)


def _contents(army: Army) -> tuple[tuple[str, int], ...]:
    return tuple(sorted((unit.troop.name, unit.figures) for unit in army.units))
