"""The move phase: routers run, then the active side moves, charges and changes frontage."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from board.engine.display import Action
from board.engine.events import Clashed, Put
from board.engine.movement.block_planning import BlockPlanner
from board.engine.movement.drag import Drag, DragPlan, Ghost, obstacle_name
from board.engine.movement.engagements import close_up, engage, release, sides_engaged
from board.engine.movement.march_log import MarchLog, move_together
from board.engine.movement.move_phase import MovePhase
from board.engine.movement.placing import check_files
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Move, MoveTogether, Order, Reform, Refusal, Use
from board.engine.play import Play
from board.engine.powers import Power
from board.engine.state import State, Unit
from board.games.book_of_war import counters, hiding
from board.games.book_of_war.casualties import land, run_for_home, take_morale_test
from board.games.book_of_war.measure.melee import clash_points, opponents, pike_strike
from board.games.book_of_war.phases.attack import prospect
from board.games.book_of_war.powers.base import unit_at
from board.games.book_of_war.powers.flight_and_teleport import FlightPower, TeleportPower
from board.games.book_of_war.powers.leaders import Join, Leave
from board.games.book_of_war.queries import (
    barred,
    field_of,
    flies,
    may_have_powers,
    pace_of,
    troops_of,
    why_halted,
)
from board.table.block import Arc
from board.table.geometry import along
from board.table.march import Face
from rules import words
from rules.book_of_war.numbers import NUMBERS
from rules.forecast import Forecast

FLY, JOIN = FlightPower(), Join()


class BookOfWarDrag(BlockPlanner):
    """A flier that is dragged flies, and a solo that is dropped on its own troops joins them."""

    def drag(self, state: State, units: Sequence[Unit], drag: Drag) -> DragPlan:
        unit = units[0]
        if len(units) > 1 or drag.keep_facing:
            return super().drag(state, units, drag)
        friend = state.units.get(state.base_index.nearest(drag.pointer, 0.01) or "")
        try:
            solo = troops_of(state, unit).solo
            if solo and friend and friend.side is unit.side and not troops_of(state, friend).solo:
                join = Use(unit.id, JOIN.key, drag.pointer)
                ghost = Ghost(unit.id, unit.block.at(friend.block.pose))
                return DragPlan(join, (ghost,), JOIN.measure(state, unit, join).note)
            if flies(state, unit):
                return self._flight(state, unit, drag)
        except Refusal as refusal:
            return DragPlan(None, (Ghost(unit.id, unit.block),), warning=str(refusal))
        return super().drag(state, units, drag)

    def _flight(self, state: State, unit: Unit, drag: Drag) -> DragPlan:
        aimed = unit_at(state, state.enemies(unit), drag.pointer)
        goal = drag.pointer if aimed else along(unit.block.centre, drag.offset, 1)
        down = FLY.landing(state, unit, goal)
        cost = FLY.paid(state, unit, down.inches).spent - unit.spent
        ghost = Ghost(unit.id, down.block, (unit.block.pose, down.block.pose), cost)
        left = words.inches(pace_of(state, unit).left - cost)
        note = f"Fly onto {down.prey.name}" if down.prey else f"Fly {words.inches(down.inches)}: {left} left"
        warning = f"Can't get to {aimed.name}" if aimed and not down.prey else ""
        return DragPlan(Use(unit.id, FLY.key, goal), (ghost,), note, warning)


class BookOfWarMovePhase(MovePhase):
    name = "Move"
    prompt = "Drag a unit where it should go, or onto an enemy to charge."
    button = "End moves"
    drag_rules: MovePlanner = BookOfWarDrag(barred, pace_of, why_halted)
    usable_powers: Sequence[Power] = FLY, TeleportPower(), JOIN, Leave()

    def powers_of(self, state: State, unit: Unit) -> Sequence[Power]:
        return self.usable_powers if may_have_powers(state, unit) else ()

    def begin(self, play: Play) -> None:
        side = self.side(play.state)
        for name in [unit.id for unit in play.state.army(side) if unit.routed]:
            run_for_home(play, play[name])
        play.put(
            *(
                unit.set(counters.BEGAN_IN_MELEE, True)
                for unit in play.state.army(side)
                if play.state.foes(unit)
            )
        )

    def idle(self, state: State) -> bool:
        """The phase waits even when all have moved, so that the last move can be thought over."""
        return all(unit.routed for unit in state.army(self.side(state)))

    def obey(self, play: Play, order: Order) -> None:
        match order:
            case Move():
                self._move(play, order, MarchLog())
            case MoveTogether(moves):
                move_together(play, moves, partial(self._move, play))
            case Reform(name, files):
                _take_strikes(play, name, self._reform(play, self.own(play.state, name), files))
            case _:
                super().obey(play, order)

    def _move(self, play: Play, move: Move, log: MarchLog) -> None:
        state = play.state
        unit = self.own(state, move.unit)
        turning = bool(move.steps) and isinstance(move.steps[0], Face)
        if turning and len(sides_engaged(state, unit)) > 1:
            raise Refusal(play.state.say(unit, "{name} {are} engaged on more than one side, and can't turn."))
        done = self.drag_rules.made(state, unit, move.steps)
        moved = replace(unit, block=done.block, spent=unit.spent + done.cost)
        log.tell(play, unit, done, moved.set(counters.CHARGED, True) if done.charged else moved, done.track)
        if turning and len(done.steps) == 1:
            close_up(play, unit.id, barred)
        release(play, barred)
        hiding.after_order(play)
        met = engage(play, unit.id, done.charged)
        if met and flies(state, unit):
            play.put(play[unit.id].set(counters.LEAPT, True))
        _take_strikes(play, unit.id, met)

    def _reform(self, play: Play, unit: Unit, files: int) -> list[Unit]:
        """Changes a unit's frontage, and returns the enemies that it has newly met."""
        state, change = play.state, abs(files - unit.block.files)
        if reason := self.drag_rules.why_fixed(state, unit):
            raise Refusal(reason)
        check_files(play.state, unit, files)
        if not change:
            raise Refusal(play.state.say(unit, "{name} {are} already {} wide.", words.count(files, "file")))
        if unit.get(counters.FILES_CHANGED) + change > NUMBERS.files_per_turn:
            raise Refusal(f"A unit may add or drop only {NUMBERS.files_per_turn} files a turn.")
        if (cost := change * NUMBERS.file_price) > pace_of(state, unit).left + 1e-9:
            raise Refusal(
                play.state.say(
                    unit, "That costs {}, and {name} {have} too little move left.", words.inches(cost)
                )
            )
        field, centred = field_of(state, unit), unit.block.formed(files)
        half = (centred.width - unit.block.width) / 2
        places = [centred.at(centred.pose.shifted(by, 0)) for by in (0, half, -half)]
        block = field.first_free(places)
        if block is None:
            obstacle = field.in_the_way(centred)
            raise Refusal(
                state.say(
                    unit, "No room: {they} would overlap {}.", obstacle and obstacle_name(state, obstacle)
                )
            )
        formed = replace(unit, block=block, spent=unit.spent + cost).add(counters.FILES_CHANGED, change)
        play.tell(
            unit.side, play.state.say(unit, "{name} {form} {} wide", words.count(files, "file")), Put(formed)
        )
        close_up(play, unit.id, barred)
        return engage(play, unit.id)

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        facing = f"Costs {words.inches(pace_of(state, unit).facing)}. Each figure turns where it stands."
        file = f"Costs {words.inches(NUMBERS.file_price)}"
        actions = [
            Action("Face left", Move(unit.id, (Face(Arc.LEFT),)), facing),
            Action("About", Move(unit.id, (Face(Arc.REAR),)), facing),
            Action("Face right", Move(unit.id, (Face(Arc.RIGHT),)), facing),
            Action("Fewer files", Reform(unit.id, unit.block.files - 1), file),
            Action("More files", Reform(unit.id, unit.block.files + 1), file),
        ]
        return actions[:3] if troops_of(state, unit).solo else actions

    def advice(self, state: State, unit: Unit) -> list[Action]:
        return []

    def next_attack(self, state: State, unit: Unit) -> Forecast | None:
        """The odds of the melee that a unit would fight where it stands."""
        for enemy, _ in opponents(state, unit).values():
            with suppress(Refusal):
                return prospect(state, unit, enemy).forecast
        return None


def _take_strikes(play: Play, name: str, met: list[Unit]) -> None:
    """All the pikes that a unit has met strike together, and it tests once for what it loses."""
    if not met:
        return
    before = play[name].figures
    strikes = [(pikes, pike_strike(play.state, pikes, play[name])) for pikes in met]
    made = [(pikes, strike) for pikes, strike in strikes if strike]
    if troops_of(play.state, play[name]).solo:
        made = made[:1]
    for pikes, (blow, figures) in made:
        if name in play.state.units:
            play.put(play[pikes.id].add(counters.STRUCK, {name}))
            land(play, pikes.side, blow, [Clashed(clash_points(pikes, figures))])
    if name in play.state.units:
        take_morale_test(play, play[name], before - play[name].figures, f"morale/{met[0].id}")
