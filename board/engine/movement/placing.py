"""Putting units down without moving them: in set-up, after a rally, and in referee mode."""

import math
from collections.abc import Callable, Sequence

from board.engine.counters import Flag
from board.engine.events import Put, changed
from board.engine.movement.drag import (
    DRESS,
    Drag,
    DragPlan,
    DragRules,
    Ghost,
    berth_words,
    friends_of,
    obstacle_name,
)
from board.engine.orders import Order, Place, Refusal, Shift, Spot
from board.engine.siege.forming_up import places_on
from board.engine.state import State, Unit
from board.table.alongside import MOST_TURN, berths_near
from board.table.block import Block
from board.table.exact_ways import EXACT
from board.table.geometry import Bounds, along, bearing, bounds_of, turn_between
from board.table.lines import closed_up, outline_of
from board.table.zones import in_zone, zone_of
from rules.profiles import Profile

Barred = Callable[[Profile], frozenset[str]]


def spot(unit: Unit, block: Block) -> Spot:
    return Spot(unit.id, block.pose, block.files)


def check_files(state: State, unit: Unit, files: int) -> None:
    if files < 1:
        raise Refusal(state.say(unit, "{name} {are} already in single file."))
    if files > unit.figures:
        raise Refusal(state.say(unit, "{name} {are} already in a single rank."))


class Placing(DragRules):
    """Anywhere that the bases fit."""

    def __init__(self, barred: Barred) -> None:
        self.barred = barred

    def order(self, spots: tuple[Spot, ...]) -> Order:
        return Place(spots)

    def limits(self, state: State, unit: Unit) -> Bounds:
        return 0, 0, state.survey.width, state.survey.height

    def check(self, state: State, unit: Unit, block: Block) -> None:
        """Refuses a place that this way of placing does not allow."""

    def placed(self, state: State, spots: Sequence[Spot]) -> list[Put]:
        puts = []
        for name, pose, files in ((other.unit, other.pose, other.files) for other in spots):
            unit = state.unit(name)
            check_files(state, unit, files)
            if not all(map(math.isfinite, pose)):
                raise Refusal("That is no place on the table.")
            if reason := self.why_fixed(state, unit):
                raise Refusal(reason)
            block = unit.block.formed(files).at(pose._replace(heading=pose.heading % 360))
            self.check(state, unit, block)
            puts.append(Put(unit.on(block)))
        state = changed(state, puts)
        for unit in (put.unit for put in puts):
            if obstacle := state.field(unit, self.barred(state.troop(unit))).in_the_way(unit.block):
                raise Refusal(
                    state.say(
                        unit, "No room for {name}: {they} would overlap {}.", obstacle_name(state, obstacle)
                    )
                )
        if not puts:
            raise Refusal("No unit was chosen.")
        return puts

    def kept_in(self, state: State, unit: Unit, blocks: Sequence[Block]) -> list[Block]:
        """Nudged back inside the limits, so that a drag slides along them instead of failing."""
        left, top, right, bottom = self.limits(state, unit)
        x0, y0, x1, y1 = bounds_of(corner for block in blocks for corner in block.corners)
        nudge = max(0, left - x0) or min(0, right - x1), max(0, top - y0) or min(0, bottom - y1)
        return [block.moved(nudge) for block in blocks]

    def _plan(self, state: State, units: Sequence[Unit], blocks: Sequence[Block], note: str = "") -> DragPlan:
        spots = tuple(map(spot, units, blocks))
        ghosts = tuple(Ghost(unit.id, block) for unit, block in zip(units, blocks, strict=True))
        try:
            self.placed(state, spots)
        except Refusal as refusal:
            return DragPlan(None, ghosts, note, str(refusal))
        return DragPlan(self.order(spots), ghosts, note)

    def drag(self, state: State, units: Sequence[Unit], drag: Drag) -> DragPlan:
        blocks = [unit.block.unlapped().moved(drag.offset) for unit in units]
        blocks = self.kept_in(state, units[0], blocks)
        snapped = drag.assisted and (self._on_top(state, units, drag) or self._snapped(state, units, blocks))
        return snapped or self._plan(state, units, blocks)

    def _on_top(self, state: State, units: Sequence[Unit], drag: Drag) -> DragPlan | None:
        """A lone unit in ranks that is dropped on a wall or a tower forms up there."""
        castle, unit = state.survey.castle, units[0]
        top = castle.structure_at(drag.pointer) if castle and len(units) == 1 else None
        if not (castle and top and top.level):
            return None
        note, first = f"On {top.name}", None
        for block in places_on(castle, unit.block, top, along(unit.block.centre, drag.offset, 1)):
            if (plan := self._plan(state, units, [block], note)).order:
                return plan
            first = first or plan
        ghost = Ghost(unit.id, unit.block.moved(drag.offset))
        return first or DragPlan(
            None, (ghost,), warning=state.say(unit, "{name} {don't} fit on {}.", top.name)
        )

    def _snapped(self, state: State, units: Sequence[Unit], blocks: Sequence[Block]) -> DragPlan | None:
        """With one of the blocks against a friend, if there is room near by. Only a lone unit is turned."""
        friends = friends_of(state, units)
        for block in blocks:
            for berth in berths_near(block, friends, MOST_TURN if len(blocks) == 1 else EXACT):
                offset = berth.block.pose.x - block.pose.x, berth.block.pose.y - block.pose.y
                moved = [berth.block if other is block else other.moved(offset) for other in blocks]
                if (plan := self._plan(state, units, moved, berth_words(state, berth))).order:
                    return plan
        return None

    def wheel_line(self, state: State, units: Sequence[Unit], degrees: float) -> DragPlan:
        blocks = [unit.block.unlapped() for unit in units]
        centre = outline_of(blocks).centre
        blocks = [block.at(block.pose.turned(degrees, centre)) for block in blocks]
        return self._plan(state, units, self.kept_in(state, units[0], blocks), f"Turn {abs(degrees):.0f}°")

    def dress(self, state: State, units: Sequence[Unit]) -> DragPlan:
        """Placing is free, so the intervals are closed too."""
        places = closed_up({unit.id: unit.block.unlapped() for unit in units})
        units = [state.units[name] for name in places]
        return self._plan(state, units, self.kept_in(state, units[0], list(places.values())), DRESS)

    def turn(self, state: State, unit: Unit, degrees: float) -> DragPlan:
        blocks = self.kept_in(state, unit, [unit.block.unlapped().spun(degrees)])
        return self._plan(state, [unit], blocks, f"Turn {abs(degrees):.0f}°")


class InZone(Placing):
    def limits(self, state: State, unit: Unit) -> Bounds:
        return zone_of(state.setup.terrain, unit.side).bounds

    def check(self, state: State, unit: Unit, block: Block) -> None:
        if not in_zone(zone_of(state.setup.terrain, unit.side), block):
            raise Refusal(f"{unit.name} must set up wholly inside {unit.side.label}'s zone.")


class FreeHand(Placing):
    def order(self, spots: tuple[Spot, ...]) -> Order:
        return Shift(spots)


class OnTheSpot(Placing):
    """Units on which a flag is set may face any way, where they stand."""

    def __init__(self, barred: Barred, flag: Flag) -> None:
        super().__init__(barred)
        self.flag = flag

    def why_fixed(self, state: State, unit: Unit) -> str | None:
        return None if unit.get(self.flag) else f"Only a unit that has just {self.flag.key} may turn now."

    def check(self, state: State, unit: Unit, block: Block) -> None:
        if math.dist(block.centre, unit.block.unlapped().centre) > 0.01 or block.files != unit.block.files:
            raise Refusal(state.say(unit, "{name} may turn, but only where {they} {stand}."))

    def drag(self, state: State, units: Sequence[Unit], drag: Drag) -> DragPlan:
        block = units[0].block
        return self.turn(
            state, units[0], turn_between(block.pose.heading, bearing(block.centre, drag.pointer))
        )
