"""The player's own deployment, in a form that suits any table and either side.

Places are measured from the middle of the front of the set-up zone. A unit is named by its id without the
side, which begins with its number in the army list. A past trial's file holds these types.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from board.armies.roster import unit_name
from board.engine.battle import HUMAN, Battle
from board.engine.orders import Command, Spot, Use
from board.engine.state import State, Unit
from board.files.armies import Army
from board.files.saves import is_save, read_save
from board.files.scenarios import read_scenario
from board.table.block import Block
from board.table.errors import BadInput
from board.table.geometry import Pose, turn_between
from board.table.sides import Side
from board.table.terrain import Terrain
from board.table.zones import home_of, in_zone, zone_of

DISPLACED = 0.5
"""Inches. A unit that ends up further from its place has been displaced."""
NUMBERED = re.compile(r"(\d{0,6})(.*)", re.DOTALL)


class ListEntry(NamedTuple):
    """One unit of the list that was deployed."""

    troop: str
    figures: int


class SetUpOrder(Struct, frozen=True):
    """An order of the set-up other than a placing: a formation, the commander's unit, a leader joining."""

    unit: str
    key: str
    """The command, or the power."""
    is_power: bool = False
    friend: str = ""
    """The unit at which a power was aimed."""


class Deployment(Struct, frozen=True):
    """Where a list's units stand in their zone, and what else they are told before the battle."""

    entries: tuple[ListEntry, ...]
    spots: tuple[Spot, ...]
    orders: tuple[SetUpOrder, ...] = ()

    def fitted_to(self, army: Army) -> "Deployment":
        """For a changed list. A unit takes the place of its like, or else of one that has gone."""
        entries = _entries_of(army)
        numbers = _matched(self.entries, entries)

        def renamed(name: str) -> str:
            number, rest = _split(name)
            return f"{numbers[number]}{rest}" if number in numbers else ""

        def refitted(old: Spot) -> Spot:
            number = _split(old.unit)[0]
            same = self.entries[number - 1] == entries[numbers[number] - 1]
            return Spot(renamed(old.unit), old.pose, old.files if same else 0)

        orders = (replace(old, unit=renamed(old.unit), friend=renamed(old.friend)) for old in self.orders)
        return Deployment(
            entries,
            tuple(refitted(old) for old in self.spots if renamed(old.unit)),
            tuple(order for order in orders if order.unit),
        )

    def blocks(self, state: State, side: Side) -> dict[str, Block]:
        """The place that it asks for each unit, by id. A spot of no files leaves the frontage as it is."""
        origin, wanted = front_of_zone(state.setup.terrain, side), {}
        for place in self.spots:
            if unit := state.units.get(f"{side}-{place.unit}"):
                block = unit.block.formed(place.files or unit.block.files)
                wanted[unit.id] = block.at(origin.shifted(*place.pose))
        return wanted


def deployment_in(battle: Battle, side: Side) -> Deployment:
    """A side's, as it stood when the set-up ended."""
    state, prefix = _after_set_up(battle), f"{side}-"
    origin = front_of_zone(state.setup.terrain, side)

    def relative(unit: Unit) -> Spot:
        pose = unit.block.pose
        place = Pose(*origin.local(pose.point), turn_between(origin.heading, pose.heading))
        return Spot(unit.id.removeprefix(prefix), place, unit.block.files)

    orders = []
    for before, entry in battle.steps:
        order = entry.order
        if before.clock.turn or not (isinstance(order, Command | Use) and order.unit.startswith(prefix)):
            continue
        if isinstance(order, Command):
            orders.append(SetUpOrder(order.unit.removeprefix(prefix), order.what))
        else:
            friend = (before.base_index.nearest(order.at, 1.0) if order.at else None) or ""
            orders.append(
                SetUpOrder(order.unit.removeprefix(prefix), order.power, True, friend.removeprefix(prefix))
            )
    return Deployment(
        _entries_in(battle.opening, side), tuple(map(relative, state.army(side))), tuple(orders)
    )


def read_deployment(path: Path, army: Army, warnings: list[str]) -> Deployment:
    """The army's, from a save or from a scenario that places its units."""
    battle, sides = _battle_in(path)
    if battle.referee is not army.referee:
        raise BadInput(f"{path}: this is a battle of {battle.referee.name}, not {army.referee.name}.")
    wanted = Counter(_entries_of(army))
    lacking = {side: wanted - Counter(_entries_in(battle.opening, side)) for side in sides}
    side = min(sides, key=lambda each_side: lacking[each_side].total())
    if lacking[side]:
        unit = army.units[_entries_of(army).index(next(iter(lacking[side])))]
        raise BadInput(f"{path}: it does not set up {army.name}: {unit_name(unit)} is missing.")
    state = _after_set_up(battle)
    zone = zone_of(state.setup.terrain, side)
    if outside := [unit.name for unit in state.army(side) if not in_zone(zone, unit.block)]:
        warnings.append(
            f"{path.name}: a trial moves into the set-up zone those outside it: {', '.join(outside)}."
        )
    return deployment_in(battle, side).fitted_to(army)


def _battle_in(path: Path) -> tuple[Battle, list[Side]]:
    """With the sides whose deployment it may give, a person's first."""
    if is_save(path):
        battle, players = read_save(path)
        return battle, sorted(Side, key=lambda side: players[side] != HUMAN)
    scenario = read_scenario(path)
    sides = [side for side in Side if any(unit.pose for unit in scenario.armies[side].units)]
    if not sides:
        raise BadInput(f'{path}: it sets nobody up. Give each unit an "at".')
    return Battle(scenario.opening(0)), sides


def was_displaced(deployment: Deployment, battle: Battle, side: Side) -> bool:
    """Whether some unit began the battle away from the place that a deployment gave it."""
    state = _after_set_up(battle)
    return any(
        math.dist(block.pose.point, state.units[name].block.pose.point) > DISPLACED
        for name, block in deployment.blocks(state, side).items()
    )


def front_of_zone(terrain: Terrain, side: Side) -> Pose:
    """The middle of the front of the box round a side's zone, facing the enemy."""
    left, top, right, bottom = zone_of(terrain, side).bounds
    centre = Pose((left + right) / 2, (top + bottom) / 2, (home_of(terrain, side) + 180) % 360)
    return centre.shifted(0, abs(centre.local((left, top))[1]))


def _after_set_up(battle: Battle) -> State:
    if not battle.state.clock.turn:
        return battle.state
    *_, last = takewhile(lambda state: not state.clock.turn, (state for state, _ in battle.steps))
    return last


def _split(name: str) -> tuple[int, str]:
    """The number in the list with which a unit's name begins, and the rest."""
    found = NUMBERED.fullmatch(name)
    assert found
    return int(found[1] or 0), found[2]


def _entries_of(army: Army) -> tuple[ListEntry, ...]:
    return tuple(ListEntry(unit.troop.name, unit.figures) for unit in army.units)


def _entries_in(opening: State, side: Side) -> tuple[ListEntry, ...]:
    """A side's list. A unit that is still to come has an empty entry."""
    entries: dict[int, ListEntry] = {}
    for unit in opening.army(side):
        number = _split(unit.id.removeprefix(f"{side}-"))[0]
        counted = entries[number].figures if number in entries else 0
        entries[number] = ListEntry(unit.troop, counted + unit.figures)
    return tuple(entries.get(number, ListEntry("", 0)) for number in range(1, max(entries, default=0) + 1))


def _matched(old: Sequence[ListEntry], new: Sequence[ListEntry]) -> dict[int, int]:
    """The new number of each old one: the same units are paired first, then those of a type, then any."""
    numbers: dict[int, int] = {}
    for compared in 2, 1, 0:
        for number, entry in enumerate(new, start=1):
            if number not in numbers.values():
                alike = (at for at, was in enumerate(old, start=1) if was[:compared] == entry[:compared])
                if match := next((at for at in alike if at not in numbers), None):
                    numbers[match] = number
    return numbers
