"""A simultaneous move in a mass battle."""

from collections.abc import Sequence
from dataclasses import replace as amended
from functools import partial
from itertools import accumulate

from board.engine.movement.planning import step_words
from board.engine.orders import Command, Move, Reform, UnitOrder
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.formation_changes import COMMANDED_CHANGES, FormationChange, Frontage
from board.games.chainmail.ground_costs import charge_pace, field_of
from board.games.chainmail.mass.formations import begin_change, change_words
from board.games.chainmail.mass.measure.volley import loose, volley_at
from board.games.chainmail.mass.move_rules import flaw_in_charge
from board.games.chainmail.mass.resolve.move import arrived, dares, measured, turn_on_the_spot
from board.games.chainmail.queries import historical, troops_of
from board.games.chainmail.written.clock import Distances
from board.games.chainmail.written.course import Stage, marched_stages
from board.games.chainmail.written.mover import Mover
from board.games.chainmail.written.scales import Encounter, Moved, Shooter, WrittenScale
from board.games.chainmail.written.squaring import square_up_all
from board.table.block import Arc, Block
from board.table.charging import plan_charge
from board.table.contact import distance, meets_front
from board.table.geometry import bearing, turn_between
from board.table.march import Go, March, Pace, Wheel, march
from board.table.meeting import overlap_of
from board.table.obstacles import Obstacles
from rules import words
from rules.chainmail.numbers import NUMBERS

JUST_BEFORE = 0.1
"""Inches before the touch at which a close shot is taken."""
GLANCING = 87
"""A front that meets an enemy at more degrees than this from its own way only brushes past it."""
MOST_STEPS_TOLD = 3


class WrittenMass(WrittenScale):
    distances = Distances(stop=0.0, control=NUMBERS.control, close_shot=JUST_BEFORE)

    def is_move(self, state: State, unit: Unit, order: UnitOrder) -> bool:
        """A unit in melee can only turn, and does so as the orders are opened."""
        reforms = isinstance(order, Command) and order.what in COMMANDED_CHANGES
        return (reforms or isinstance(order, Move | Reform)) and not state.foes(unit)

    def moved(self, table: State, unit: Unit, move: UnitOrder) -> Moved:
        change = _change_in(table, unit, move)
        if change is None:
            assert isinstance(move, Move)
            way = measured(table, unit, move)
            told = [step_words(step) for step in way.steps]
            said = (
                words.listed(told)
                if 0 < len(told) <= MOST_STEPS_TOLD
                else f"march {words.inches(way.inches)}"
            )
            return Moved(
                arrived(table, unit, way, move.charge), said, way, None, way.charged or "", move.charge
            )
        play = Play(table)
        begin_change(play, unit, change)
        return Moved(play[unit.id], change_words(change), March(play[unit.id].block), change)

    def stages(self, field: Obstacles, block: Block, way: March, pace: Pace) -> list[Stage]:
        return marched_stages(field, block, way.asked, pace)

    def charge_way(self, table: State, unit: Unit, enemy: Unit, first_facing: float) -> March | None:
        pace, bent = charge_pace(table, unit), turn_between(first_facing, unit.block.pose.heading)
        assert pace.drill
        far = 2 * (distance(unit.block, enemy.block) + unit.block.width + enemy.block.width)
        pace = amended(pace, left=far, drill=amended(pace.drill, turned=bent))
        way = plan_charge(field_of(table, unit), unit.block, enemy.id, pace)
        if way is None or flaw_in_charge(table, way):
            return None
        bends = accumulate((step.degrees for step in way.steps if isinstance(step, Wheel)), initial=bent)
        return way if all(abs(bend) <= NUMBERS.charge_bend + 1e-6 for bend in bends) else None

    def run_on(self, field: Obstacles, block: Block, way: March, pace: Pace) -> March:
        steps = list(way.steps)
        while steps and isinstance(steps[-1], Go):
            steps.pop()
        return march(field, block, [*steps, Go(pace.left)], pace)

    def set_off(self, play: Play, movers: Sequence[Mover]) -> None:
        """Peasants dice if their order would bring them against an enemy where it stands."""
        for mover in movers:
            unit = play[mover.name]
            if mover.is_under_way and not mover.fleeing and historical(play.state, unit, "peasants"):
                enemies = {enemy.id: enemy.block for enemy in play.state.enemies(unit)}
                mover.stopped = bool(mover.course.crosses(enemies)) and not dares(play, unit)

    def shooter(self, state: State, firer: Unit, enemy: Unit, close: bool) -> Shooter | None:
        aimed = volley_at(state, firer, enemy)
        if aimed is None:
            return None
        deed = "{name} {shoot} {} at the half-move"
        if close and troops_of(state, firer).weapon == "thrown":
            deed = "{name} {hurl} {their} weapons at {}"
        elif close:
            deed = "{name} {shoot} {} at the last moment"
        return partial(loose, aimed=aimed, deed=deed)

    def encounter(self, state: State, one: Mover, other: Mover, now: float) -> Encounter | None:
        """The attackers are those coming on front first; failing any, one whose front is run into."""
        toward = bearing((0, 0), overlap_of(one.block, other.block)[1])
        pairs = (one, other), (other, one)
        off = {
            one.name: turn_between(one.block.pose.heading, toward),
            other.name: turn_between(other.block.pose.heading, toward + 180),
        }
        sides = {name: Arc.at(degrees) for name, degrees in off.items()}
        fronts = [mover for mover, enemy in pairs if meets_front(mover.block, enemy.block)]
        coming = [mover.name for mover in fronts if mover.is_advancing and abs(off[mover.name]) < GLANCING]
        attackers = coming or [mover.name for mover in fronts if sides[mover.name] is Arc.FRONT]
        if one.level:  # along a rampart, troops go sideways
            attackers = [mover.name for mover in (one, other) if mover.is_under_way]
        if hooks.parted(state, state.units[one.name], state.units[other.name]):
            attackers = []
        able = (name for name in attackers if _can_attack(state, state.units[name]))
        return Encounter(now, tuple(able), sides)

    def come_to_grips(self, play: Play, encounters: Sequence[Encounter], movers: Sequence[Mover]) -> None:
        moved = (play[mover.name] for mover in movers if not mover.aloft)
        advancing = [
            unit.id for unit in moved if unit.get(counters.UNDER_WAY) and _can_attack(play.state, unit)
        ]
        square_up_all(play, encounters, advancing)


def _change_in(table: State, unit: Unit, move: UnitOrder) -> FormationChange | None:
    """None for a march or a charge."""
    match move:
        case Reform(files=files):
            return Frontage(files)
        case Command(what=what):
            return COMMANDED_CHANGES[what]
    return turn_on_the_spot(table, unit, move) if isinstance(move, Move) else None


def _can_attack(state: State, unit: Unit) -> bool:
    return not (unit.routed or troops_of(state, unit).wheeled)
