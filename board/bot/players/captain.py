"""The default bot. It gives each unit in turn the move that its rules of thumb make the most of."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import ClassVar

from board.bot.model.estimator import estimator_of
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.moves.frontage import reforming
from board.bot.moves.options import MoveOption
from board.bot.moves.tactics import rough_position, tactics_of
from board.bot.moves.targeting import Targeting
from board.bot.moves.to_orders import BuiltOrder, OrderBuilder
from board.bot.plans.scripts import OF_STANCE, ArmyScript, choose_script
from board.bot.player import Decision
from board.bot.players.base import UnitByUnitBot
from board.bot.players.memory import Memory
from board.bot.players.reasons import why_move
from board.bot.players.reckless import headlong
from board.bot.scoring.doctrine import Doctrine, doctrine_of
from board.bot.scoring.patience import HEADLONG, RASH, Patience
from board.bot.scoring.score import MoveScorer
from board.bot.scoring.stances import Stance
from board.bot.special_orders.repertoire import Repertoire
from board.engine.games import referee_of
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Answer, Move, Order, Reform
from board.engine.phases import Phase
from board.engine.powers import Suggestion
from board.engine.setting_up import SetUpPhase
from board.engine.state import Question, State, Unit
from board.table.geometry import Point
from board.table.march import Face

TRIES = 4
"""Moves tried on the real table for one unit, before it settles for the best that has worked."""
HASTE = 0.7
"""What each degree of impatience adds to the price of a turn spent marching."""
INERTIA = 0.004
"""The share of its worth that a unit must gain by moving at all."""


def _is_plain(order: Order) -> bool:
    """Whether it is a move with no facing, which might be a change of formation with rules of its own."""
    return isinstance(order, Move) and not any(isinstance(step, Face) for step in order.steps)


def has_no_choice(view: State, unit: Unit) -> bool:
    """Whether a unit is held in a melee, or can hurt none of the enemies in sight."""
    if foes := view.foes(unit):
        return not (estimator_of(view).withdraws and len(foes) == 1 and not foes[0].routed)
    enemies = view.enemies(unit) if view.setup.has_creatures else []
    return bool(enemies) and not any(referee_of(view).can_hurt(view, unit, enemy) for enemy in enemies)


class Captain(UnitByUnitBot):
    rank: ClassVar[str] = "captain"
    thorough: ClassVar[bool] = False

    def __init__(self, stance: Stance | None = None) -> None:
        """With no stance it chooses its own, turn by turn."""
        super().__init__()
        self.stance = stance
        self.doctrine: Doctrine | None = None
        """Overrides the weights in `doctrine.csv`, while they are being fitted."""
        self.repertoire = Repertoire()
        self._patience = Patience()
        self._scorer: MoveScorer | None = None
        self._deploying = False
        self._targeting = Targeting()
        self._second_leg: dict[str, str | None] = {}
        """Units with more of their move to make, and the enemy that each is then to go for."""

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
        if phase.drag_rules:
            self._patience.watch(view, phase.side(view), self.doctrine_for(view))

    def begin(self, view: State, phase: Phase) -> None:
        self._watch(view, phase)
        self._scorer, self._targeting, self._second_leg = None, Targeting(), {}
        self._deploying = isinstance(phase, SetUpPhase)
        self.repertoire.begin(view, phase, self._patience)

    def answer(self, view: State, question: Question) -> Decision:
        if special := self.repertoire.answer(view, question, self._patience):
            return special
        if better := estimator_of(view).better_answer(question):
            choice, why = better
            return Decision(Answer((choice,)), why)
        return super().answer(view, question)

    def for_the_army(self, view: State, phase: Phase) -> Decision | None:
        if self._deploying:
            self._deploying = False
            return tactics_of(view).deploy(rough_position(view), self.doctrine_for(view))
        return None if phase.attacks else super().for_the_army(view, phase)

    def attacks(self, view: State, unit: Unit) -> Iterator[Decision]:
        if self._scorer:  # a shot in mid-move, after which they may ride on
            self._second_leg[unit.id] = None
        return self._targeting.attacks(view, unit)

    def moves_again(self, unit: Unit) -> bool:
        return unit.id in self._second_leg

    def doctrine_for(self, view: State) -> Doctrine:
        return self.doctrine or doctrine_of(self.rank, view.setup.rules)

    def script_for(self, position: RoughPosition) -> ArmyScript:
        """How the army is to go about this phase. A stance lasts until its patience is at an end."""
        if self.stance and self._patience.impatience < HEADLONG:
            return OF_STANCE[self.stance]
        script = choose_script(position, self.doctrine_for(position.view), self._patience)
        return script._replace(turn=script.turn * (1 + HASTE * self._patience.impatience))

    def scorer(self, view: State) -> MoveScorer:
        if self._scorer is None:
            position, doctrine = rough_position(view), self._patience.adjusted(self.doctrine_for(view))
            self._scorer = MoveScorer(position, doctrine, self.script_for(position))
        self._scorer.position.update(view)
        return self._scorer

    def moves(self, view: State, unit: Unit, planner: MovePlanner, skirmishing: bool) -> Iterator[Decision]:
        again = unit.id in self._second_leg
        quarry = self._second_leg.pop(unit.id, None)
        impatience = (
            0 if again or view.setup.objectives or self.stance is Stance.HOLD else self._patience.impatience
        )
        foes = view.foes(unit)
        stays_in = (
            foes
            and not (view.troop(unit).range or view.setup.has_creatures)
            and impatience >= self.doctrine_for(view).breaking
        )
        if impatience >= HEADLONG or stays_in or has_no_choice(view, unit):
            yield from headlong(view, unit, planner, skirmishing)
            return
        if planner.why_fixed(view, unit):
            return
        scorer = self.scorer(view)
        order_builder = tactics_of(view).orders(
            scorer.position, view, unit, planner, int(scorer.doctrine.efforts)
        )
        options = self.options(view, unit, planner, scorer)
        if going_on := [
            move for move in options if move.target and move.target.id == quarry and not move.steps
        ]:
            options = [options[0], going_on[0]]
        elif again and not quarry:
            options = [move._replace(effort=move.effort.MORE) for move in options if not move.target]
        chosen = self._choose(scorer, order_builder, options)
        option = chosen.option if chosen else options[0]
        if not (option.target or unit.spent):
            yield from reforming(scorer, order_builder.piece)
        scorer.plan[unit.id] = option
        if chosen:
            if option.target and (option.steps or isinstance(chosen.order, Reform)):
                self._second_leg[unit.id] = option.target.id
            plain = _is_plain(chosen.order) and not (foes or view.setup.has_creatures)
            yield Decision(chosen.order, why_move(scorer, order_builder.piece, option), measured=plain)
        elif foes or (impatience >= RASH and not scorer.best_shot(option)[1]):
            yield from headlong(view, unit, planner, skirmishing)
        elif order_builder.stuck and (change := planner.way_through(view, unit)):
            yield Decision(change, f"{unit.name}: change formation, to get by")

    def options(self, view: State, unit: Unit, planner: MovePlanner, scorer: MoveScorer) -> list[MoveOption]:
        """The unit's candidate moves. The scorer is left focused on the unit."""
        position = scorer.position
        piece = position.pieces[unit.id]
        scorer.focus_on(piece)
        charging = position.referee.charge_pace(view, unit)
        pace = planner.pace(view, unit)
        field = planner.field(view, unit)
        choices = tactics_of(view).moves(
            position, piece, field, pace, charging.left if charging else 0.0, scorer.standing
        )
        if not self.thorough and scorer.is_content(choices.standing):
            return [choices.standing]
        goals = self._goals(scorer, piece)
        options = choices.all(scorer.enemies, goals, self.thorough)
        if not self.thorough and scorer.is_held_up(options):
            options += choices.ways_round(goals)
        return options

    def _goals(self, scorer: MoveScorer, piece: PlacedUnit) -> list[Point]:
        goals = scorer.route.waypoints if scorer.route and scorer.doctrine.pull else []
        goals += [(enemy.cx, enemy.cy) for enemy in scorer.enemies[: 2 if self.thorough else 1]]
        if scorer.places.middle:
            goals.append(scorer.places.middle)
        here, strongholds = (piece.cx, piece.cy), scorer.position.grid.strongholds
        cover = [place for _, place in strongholds if math.dist(place, here) < piece.facts.move + 3]
        return goals + sorted(cover, key=lambda place: math.dist(place, here))[:1]

    def _choose(
        self, scorer: MoveScorer, order_builder: OrderBuilder, options: list[MoveOption]
    ) -> BuiltOrder | None:
        """The best move that can really be made, or None to stand."""
        order_builder.check_shots(options[0], scorer)
        ranked: Iterable[tuple[float, MoveOption]]
        if self.thorough:
            (standing, _), *rated = scorer.rated(options)
            ranked = sorted(rated, key=lambda scored: -scored[0])
        else:
            standing, ranked = scorer.score(options[0]), scorer.best_first(options[1:])
        most, best = standing + INERTIA * order_builder.piece.worth, None
        blocked = scorer.is_held_up(options)
        for score, option in islice(ranked, 2 * TRIES):
            if score <= most:
                break
            made = order_builder.order_for(option)
            blocked |= not (made and (made.as_planned or option.target))
            if made:
                shots_hold = order_builder.check_shots(made.option, scorer)
                real = score if made.as_planned and shots_hold else scorer.rated([made.option])[0][0]
                if real > most:
                    most, best = real, made
        route = scorer.route
        if blocked and route and scorer.is_held_up([best.option if best else options[0]]):
            detour = order_builder.detour_order(route.destination)
            if detour and scorer.rated([detour.option])[0][0] + scorer.detour_worth > most:
                return detour
        return best
