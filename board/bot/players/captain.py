"""The default bot. It gives each unit in turn the move that its network makes the most of."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

from board.bot.model.estimator import estimator_of
from board.bot.moves.choices import Choices
from board.bot.moves.concession import is_lost
from board.bot.moves.deployment import LineUpSearch, can_choose_line_up
from board.bot.moves.targeting import Targeting
from board.bot.moves.to_orders import builder_for
from board.bot.patience import RASH, Patience
from board.bot.player import Decision
from board.bot.players.base import UnitByUnitBot
from board.bot.players.memory import Memory
from board.bot.players.reasons import why_move
from board.bot.players.reckless import headlong
from board.bot.scripts import RESERVE, Stance
from board.bot.simulator.networks import impatience, learned, weights_in
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import History, Simulation, simulate
from board.bot.special_orders.repertoire import Repertoire
from board.bot.special_orders.risks import points_of
from board.engine.games import referee_of
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Concede, Move, Order
from board.engine.phases import Phase
from board.engine.powers import Suggestion
from board.engine.setting_up import SetUpPhase
from board.engine.state import Question, State, Unit
from board.table.march import Face

FAR_OFF = 44.0
"""The inches between two armies beyond which it has only to march."""
LARGE = 10
"""An army of so many blocks keeps its fastest in reserve."""
SETTLED = 1000.0
"""What it adds to a move's score that it has been decided on already."""


def _is_plain(order: Order) -> bool:
    """Whether it is a move with no facing, which might be a change of formation with rules of its own."""
    return isinstance(order, Move) and not any(isinstance(step, Face) for step in order.steps)


def _is_mostly_engines(view: State, army: list[Unit]) -> bool:
    """By their points."""
    return sum(points_of(view, unit) * (1 if view.troop(unit).crew else -1) for unit in army) > 0


def has_no_choice(view: State, unit: Unit) -> bool:
    """Whether a unit is held in a melee, or can hurt none of the enemies in sight."""
    if view.foes(unit) and not estimator_of(view).withdraws:
        return True
    enemies = view.enemies(unit) if view.setup.has_creatures else []
    return bool(enemies) and not any(referee_of(view).can_hurt(view, unit, enemy) for enemy in enemies)


class Captain(UnitByUnitBot):
    def __init__(self, stance: Stance | None = None) -> None:
        """With no stance it is left to its own judgement."""
        super().__init__()
        self.stance, self.repertoire, self._patience = stance, Repertoire(), Patience()
        self._simulation: Simulation | None = None
        self._weights = self._impatience = weights_in("")
        """The plain weights of the features in this phase: its own with its plan's, and its impatience's."""
        self._beginning = False
        self._targeting = Targeting()
        self._second_leg: dict[str, str | None] = {}
        """Units with more of their move to make, and the enemy that each is then to go for."""

    @cached_property
    def scratch(self) -> Scratch:
        return Scratch()

    def recall(self, memory: Memory) -> None:
        self._patience = Patience()
        for view in memory.phases:
            self._watch(view, referee_of(view).phase(view))
        self.repertoire.sightings = memory.sightings
        super().recall(memory)

    def decide(self, view: State) -> Decision:
        self.repertoire.watch(view)
        return super().decide(view)

    def suggestions(self, view: State, phase: Phase) -> Iterable[Suggestion]:
        found = self.repertoire.suggestions(view, phase, self._patience)
        self._settled |= self.repertoire.taken_over
        return found

    def _watch(self, view: State, phase: Phase) -> None:
        if isinstance(phase.drag_rules, MovePlanner):
            self._patience.watch(view, phase.side(view))

    def begin(self, view: State, phase: Phase) -> None:
        self._watch(view, phase)
        self._simulation, self._targeting, self._second_leg = None, Targeting(), {}
        self._beginning = True
        self.repertoire.begin(view, phase, self._patience)

    def answer(self, view: State, question: Question) -> Decision:
        if special := self.repertoire.answer(view, question, self._patience):
            return special
        return super().answer(view, question)

    def for_the_army(self, view: State, phase: Phase) -> Decision | None:
        beginning, self._beginning, side = self._beginning, False, phase.side(view)
        if beginning and isinstance(phase, SetUpPhase):
            return self.deploy(LineUpSearch(view, self.scratch)) if can_choose_line_up(view) else None
        moving = beginning and isinstance(phase.drag_rules, MovePlanner)
        if moving and is_lost(self.simulation(view), self.scratch):
            return Decision(Concede(side), "Too few are left to win the battle")
        return None if phase.attacks else super().for_the_army(view, phase)

    def closing(self, view: State, phase: Phase) -> Decision | None:
        return self.repertoire.next_order(view, phase, self._patience, last=True)

    def deploy(self, search: LineUpSearch) -> Decision | None:
        return search.decision(search.against_a_rush())

    def attacks(self, view: State, unit: Unit) -> Iterator[Decision]:
        if self._simulation:  # a shot in mid-move, after which they may ride on
            self._second_leg[unit.id] = None
        return self._targeting.attacks(view, unit)

    def moves_again(self, unit: Unit) -> bool:
        return unit.id in self._second_leg

    def simulation(self, view: State) -> Simulation:
        if self._simulation is None:
            patience = self._patience
            self._simulation = simulate(view, History(patience.strongest, patience.still, patience.lull))
            plan = weights_in("always") + weights_in("errands") + weights_in(self.plan(view))
            self._weights = learned(view.setup.rules).weights + plan
            self._impatience = impatience(self._simulation.batch, self._simulation.side)[0]
        self._simulation.update(view, self._settled | self._moved)
        return self._simulation

    def plan(self, view: State) -> str:
        """The army's script. It stands by its engines, or marches up in line until the enemy is near."""
        side = referee_of(view).acting(view)
        own, pairs = view.army(side), product(view.army(side), view.army(side.other))
        gap = min((math.dist(one.block.centre, other.block.centre) for one, other in pairs), default=0)
        if self.stance or view.setup.objectives:
            return self.stance or ""
        if _is_mostly_engines(view, own) and self._patience.impatience < RASH:
            return Stance.HOLD
        if gap < FAR_OFF:
            return ""
        return RESERVE if len(own) >= LARGE and referee_of(view).formation.has_ranks else Stance.ADVANCE

    def choices(self, view: State, unit: Unit) -> Choices:
        simulation = self.simulation(view)
        weights = self._weights + self._impatience
        return Choices(simulation, self.scratch, unit, learned(view.setup.rules).network, weights)

    def moves(self, view: State, unit: Unit, planner: MovePlanner, skirmishing: bool) -> Iterator[Decision]:
        quarry, foes = self._second_leg.pop(unit.id, None), view.foes(unit)
        if self._patience.has_run_out(view, unit) or has_no_choice(view, unit):
            yield from headlong(view, unit, planner, skirmishing)
            return
        if planner.why_fixed(view, unit):
            return
        choices = self.choices(view, unit)
        if quarry in choices.simulation.rows:
            rows = choices.rows
            direct = (rows["target"] == choices.simulation.rows[quarry]) & (rows["files"] == unit.block.files)
            choices.scores = (choices.scores + SETTLED * direct).tolist()
        builder = builder_for(choices, planner)
        number, chosen = builder.best()
        choices.take(number)
        target = choices.unit_at(chosen.move.target) if chosen.order else None
        if target and (first := self.repertoire.before_attack(view, unit, target)):
            self._second_leg[unit.id] = target.id
            yield first
        elif chosen.order:
            if target and chosen.goes_on:
                self._second_leg[unit.id] = target.id
            plain = _is_plain(chosen.order) and not (foes or view.setup.has_creatures)
            yield Decision(chosen.order, why_move(choices, number), measured=plain)
        elif foes:
            yield from headlong(view, unit, planner, skirmishing)
        elif builder.stuck:
            for change in planner.ways_through(view, unit):
                yield Decision(change, f"{unit.name}: change formation, to get by")
