"""Working out what a written order asks: whether it is legal, and the course that it gives its unit.

Each part is tried by the rules of an ordinary move, on its writer's view of the table. A march is tried
with nobody in its way, since the others may move.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace as amended
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.assault.crews import carried_by
from board.engine.events import Put, PutPiece, changed
from board.engine.orders import Command, Refusal, UnitOrder, Use, Walks, WrittenOrder
from board.engine.phases import Who
from board.engine.play import NeedsAnswer, NoDice, Play
from board.engine.state import State, Unit
from board.engine.written_orders import order_of
from board.games.chainmail import counters
from board.games.chainmail.fantasy.abilities.flying import FLY, flight_to, fly, why_no_flight
from board.games.chainmail.fantasy.flying_drag import turned_aside
from board.games.chainmail.ground_costs import charge_pace, pace_for, pace_of
from board.games.chainmail.mass.retreat import check_may_run_on, next_flight, way_of_flight
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.written.course import Stage, TimedCourse, paced, tracked_stages
from board.games.chainmail.written.option import RUN_ON
from board.games.chainmail.written.scales import Moved, WrittenScale, among
from board.table.march import March
from rules import words
from rules.chainmail.written_orders import WRITTEN

MOST_PARTS = 20


class Plot(NamedTuple):
    course: TimedCourse
    table: State
    """With the unit where its moves end; after a charge, that is against its target."""
    parts: tuple[Moved, ...]
    diverted: str = ""
    """Why a spell has changed its course, once the orders are opened."""

    @property
    def last(self) -> Moved | None:
        return self.parts[-1] if self.parts else None

    @property
    def is_charge(self) -> bool:
        return bool(self.last and self.last.charge)


def is_flight(move: UnitOrder) -> bool:
    """Whether it is through the air."""
    return isinstance(move, Use) and move.power == FLY


def is_fleeing(move: UnitOrder) -> bool:
    return isinstance(move, Command) and move.what == RUN_ON


def moves_last(state: State, unit: Unit) -> bool:
    """Whether it pushes a ram or a tower, or leads a crew. Such a move waits until the rest have stopped."""
    return any(piece.kind.is_heavy or piece.crew[1:] for piece in carried_by(state, unit))


def unit_of(order: UnitOrder) -> str:
    return order.walks[0].unit if isinstance(order, Walks) else order.unit


def standing_friends(view: State, unit: Unit) -> list[str]:
    return [
        friend.id
        for friend in view.army(unit.side)
        if friend.id != unit.id and not order_of(view, friend).moves
    ]


class Plotter:
    def __init__(self, written: WrittenScale) -> None:
        self.written, self.scale = written, written.scale
        self._phases = {who: ChainmailMovePhase(who, written.scale) for who in Who}

    def move_phase(self, state: State, unit: Unit) -> ChainmailMovePhase:
        """The ordinary move of a unit's side."""
        return self._phases[Who.FIRST if unit.side is state.clock.first else Who.SECOND]

    def is_move(self, state: State, unit: Unit, order: UnitOrder) -> bool:
        """Whether an order is carried out on the clock. Any other is a deed, which takes no time."""
        return is_flight(order) or is_fleeing(order) or self.written.is_move(state, unit, order)

    def is_siege_work(self, state: State, unit: Unit, deed: UnitOrder) -> bool:
        """Climbing, going up or down, working a gate, or other such work that takes a unit's move."""
        if not isinstance(deed, Use):
            return False
        buttons = (
            power.offer(state, unit) for power in self.move_phase(state, unit).powers_of_the_table(state)
        )
        if any(button and button.key == deed.power.partition("/")[0] for button in buttons):
            with suppress(Refusal):
                return self.after_deeds(state, [deed]).unit(unit.id).spent > unit.spent
        return False

    def do(self, play: Play, deed: UnitOrder) -> None:
        """Equipment is first brought up to its carrier, who may put it down."""
        state, unit = play.state, play.state.unit(unit_of(deed))
        if isinstance(deed, Use) and (pieces := carried_by(state, unit)):
            play.change(*(PutPiece(replace(piece, pose=state.pose_of(piece))) for piece in pieces))
        self.move_phase(state, unit).obey(play, deed)

    def after_deeds(self, table: State, deeds: Sequence[UnitOrder]) -> State:
        """The table once some deeds are done, as far as that takes no dice to know. Raises their refusal."""
        play = Play(table)
        for deed in deeds:
            with suppress(NoDice, NeedsAnswer):
                self.do(play, deed)
        return replace(play.state, result=None) if deeds else table

    def plot(self, view: State, order: WrittenOrder, opened: bool = False) -> Plot:
        """Raises Refusal if it can't be carried out. Spells turn it aside only once it is `opened`."""
        if len(order.before) + len(order.moves) + len(order.after) > MOST_PARTS:
            raise Refusal(f"An order has at most {MOST_PARTS} parts.")
        table = self.after_deeds(view, order.before)
        unit = table.unit(order.unit)
        if order.compelled:
            table = changed(table, [Put(unit := unit.without(counters.HALTED))])
        halves: list[list[Stage]] = [[Stage(unit.block, unit.spent)]]
        parts, diverted = list[Moved](), ""
        for number in range(len(order.moves) + 1):
            if number == order.pause:
                table = changed(table, [Put(unit := self.paused(table, unit))])
                halves.append([halves[0][-1]])
            if number == len(order.moves) or diverted:
                break
            move = order.moves[number]
            self._check_follows(order, number, parts)
            part = self.moved(table, unit, move)
            stages, diverted = self._stages(among(table, ()), unit, move, part, opened)
            halves[-1] += stages
            parts.append(part)
            table = changed(table, [Put(unit := part.unit)])
        run = charge_pace(view, view.units[unit.id]).left if parts and parts[-1].charge else 0.0
        return Plot(_timed(halves, run), table, tuple(parts), diverted)

    def paused(self, table: State, unit: Unit) -> Unit:
        """A unit as it is once it has split its move and shot."""
        troops = table.troop(unit)
        if unit.spent > troops.move / 2 + 1e-6 and not self.why_no_split(table, replace(unit, spent=0.0)):
            half = words.inches(troops.move / 2)
            raise Refusal(
                f"Each part of a split move is at most {half}. Drag the first part, and split it there."
            )
        if reason := self.why_no_split(table, unit):
            raise Refusal(reason)
        return unit.set(counters.SPLIT, unit.spent + troops.move / 2).add(counters.SHOTS, 1)

    def why_no_split(self, table: State, unit: Unit) -> str | None:
        return self.scale.movement.why_no_split(table, unit)

    def _check_follows(self, order: WrittenOrder, number: int, parts: Sequence[Moved]) -> None:
        move = order.moves[number]
        if (is_flight(move) or is_fleeing(move)) and (order.moves[1:] or order.pause is not None):
            raise Refusal("A flight is the whole of a written order.")
        if parts and parts[-1].charge:
            raise Refusal("A charge is the whole move.")

    def moved(self, table: State, unit: Unit, move: UnitOrder) -> Moved:
        """One part of an order. A charge is tried against the enemy, and re-forming among friends."""
        if is_flight(move) or is_fleeing(move):
            return self.moved_on(among(table, ()), unit, move)
        walk = move.walks[0] if isinstance(move, Walks) else move
        solid = [enemy.id for enemy in table.enemies(unit)] if getattr(walk, "charge", False) else []
        part = self.moved_on(among(table, solid), unit, move)
        if part.change:
            with suppress(Refusal):
                return self.moved_on(among(table, standing_friends(table, unit)), unit, move)
        return part

    def moved_on(self, table: State, unit: Unit, move: UnitOrder) -> Moved:
        """One part of an order, with whoever is in the way on that table."""
        if isinstance(move, Use):
            return _flown(table, unit, move)
        if is_fleeing(move):
            check_may_run_on(table, unit)
            way = way_of_flight(table, unit, next_flight(table, unit))
            return Moved(replace(unit, block=way.block, spent=way.cost).set(counters.FLED, True), "flee", way)
        if not self.written.is_move(table, unit, move):
            raise Refusal(table.say(unit, "{name} can't do that on the move."))
        return self.written.moved(table, unit, move)

    def _stages(
        self, bare: State, unit: Unit, move: UnitOrder, part: Moved, opened: bool
    ) -> tuple[list[Stage], str]:
        """With the reason, if a spell has turned them aside."""
        end = Stage(part.unit.block, part.unit.spent)
        if part.change:
            return [end._replace(sudden=True, change=part.change)], ""
        if is_flight(move):
            turned = unit.block.spun(end.block.pose.heading - unit.block.pose.heading)
            return [Stage(turned, unit.spent, sudden=True), end], ""
        if is_fleeing(move):
            pace = pace_for(bare, unit, next_flight(bare, unit).inches)
            return tracked_stages(self.scale.field(bare, unit), unit.block, part.way, pace), ""
        if part.charge:
            target = bare.units[part.quarry]
            aimed = None
            if not self.scale.formation.has_ranks:  # a man may be sent to any spot within reach of his enemy
                aimed = self.written.charge_way(
                    among(bare, [target.id]), unit, target, unit.block.pose.heading
                )
            return self.charge_stages(bare, unit, aimed or part.way, opened)
        stages, why = self._diverted_stages(bare, unit, part.way, charge=False, opened=opened)
        return [stage._replace(spent=min(stage.spent, end.spent)) for stage in stages], why

    def charge_stages(
        self, bare: State, unit: Unit, way: March, opened: bool = True, share: float = 1.0
    ) -> tuple[list[Stage], str]:
        """Of a charge along a way and on beyond it, for a share of the distance that is left."""
        pace = charge_pace(bare, unit)
        pace = amended(pace, left=pace.left * share)
        run = self.written.run_on(self.scale.field(bare, unit), unit.block, way, pace)
        return self._diverted_stages(bare, unit, run, charge=True, opened=opened)

    def _diverted_stages(
        self, bare: State, unit: Unit, way: March, charge: bool, opened: bool
    ) -> tuple[list[Stage], str]:
        field, pace = self.scale.field(bare, unit), (charge_pace if charge else pace_of)(bare, unit)
        if opened and (instead := turned_aside(bare, unit, way)):
            stages, why = tracked_stages(field, unit.block, instead[0], pace), instead[1]
        else:
            stages, why = self.written.stages(field, unit.block, way, pace), ""
        return [stage._replace(spent=unit.spent + stage.spent) for stage in stages], why


def _flown(table: State, unit: Unit, use: Use) -> Moved:
    if use.at is None or not all(abs(number) < 1e6 for number in (*use.at, *(use.to or ()))):
        raise Refusal("That is no place on the table.")
    if reason := why_no_flight(table, unit):
        raise Refusal(reason)
    flown, play = flight_to(table, unit, use.at, use.to), Play(table)
    fly(play, unit, flown._replace(quarry=None))
    said = f"fly at {flown.quarry.name}" if flown.quarry else f"fly {words.inches(flown.inches)}"
    way = March(flown.block, track=(unit.block.pose, flown.block.pose), inches=flown.inches)
    return Moved(play[unit.id], said, way, quarry=flown.quarry.id if flown.quarry else "")


def _timed(halves: Sequence[Sequence[Stage]], run: float) -> TimedCourse:
    """A march spends evenly over the turn, or a split move over each half. A charge goes `run` a turn."""
    ends = (WRITTEN.pause_at, 1.0) if halves[1:] else (1.0,)
    timed = [halves[0][0]]
    for stages, end in zip(halves, ends, strict=True):
        start = timed[-1]
        cost = stages[-1].spent - start.spent
        timed += paced(stages[1:], start, run or cost / (end - start.time))
        if end < 1 and not cost:
            timed.append(timed[-1]._replace(time=end, sudden=False, change=None, wheel=None))
    return TimedCourse(timed)
