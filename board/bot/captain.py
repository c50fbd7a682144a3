"""The default bot. It gives each unit in turn the move that its rules of thumb make the most of."""

import math
from collections.abc import Iterator
from typing import ClassVar

from board.bot.deploying import deployment
from board.bot.doctrine import Doctrine, doctrine_of
from board.bot.forming import reforming
from board.bot.judgement import Judgement
from board.bot.lore import lore_of
from board.bot.manoeuvres import Manoeuvres
from board.bot.marshalling import Marshal, Marshalled
from board.bot.memory import Memory
from board.bot.options import Option
from board.bot.player import Decision
from board.bot.reasons import why_move
from board.bot.reckless import headlong
from board.bot.routine import Routine
from board.bot.sketch import Piece, Sketch
from board.bot.targeting import Targeting
from board.bot.temper import HEADLONG, LATE, Temper
from board.bot.walks import Walks
from board.engine.chainmail.initiative import INITIATIVE
from board.engine.games import referee_of
from board.engine.marching import Marching
from board.engine.orders import Answer, Move, Order, Reform
from board.engine.referee import Phase
from board.engine.setting_up import SetUp
from board.engine.state import Question, State, Unit
from board.table.geometry import Point
from board.table.march import Face

TRIES = 4
"""Moves tried on the real table for one unit, before it settles for the best that has worked."""
INERTIA = 0.004
"""The share of its worth that a unit must gain by moving at all."""


def _is_plain(order: Order) -> bool:
    """A facing may be a change of formation, which has rules of its own."""
    return isinstance(order, Move) and not any(isinstance(step, Face) for step in order.steps)


def _has_no_choice(view: State, unit: Unit) -> bool:
    """It is held in a melee, or can hurt none of the enemies in sight."""
    if foes := view.foes(unit):
        return not (lore_of(view).withdraws and len(foes) == 1 and not foes[0].routed)
    enemies = view.enemies(unit) if view.setup.fanciful else []
    return bool(enemies) and not any(referee_of(view).can_hurt(view, unit, it) for it in enemies)


class Captain(Routine):
    rank: ClassVar[str] = "captain"
    judge: ClassVar[type[Judgement]] = Judgement
    thorough: ClassVar[bool] = False

    def __init__(self) -> None:
        super().__init__()
        self.doctrine: Doctrine | None = None
        """To play by in place of its own, while that is being fitted."""
        self._temper = Temper()
        self._judgement: Judgement | None = None
        self._deploying = False
        self._targeting = Targeting()
        self._second_leg: dict[str, str | None] = {}
        """Units with more of their move to make, and the enemy that each is then to go for."""

    def recall(self, memory: Memory) -> None:
        self._temper = Temper()
        for view in memory.phases:
            self._watch(view, referee_of(view).phase(view))
        super().recall(memory)

    def _watch(self, view: State, phase: Phase) -> None:
        if phase.handling:
            self._temper.watch(view, phase.side(view), self.doctrine_for(view).patience)

    def begin(self, view: State, phase: Phase) -> None:
        self._watch(view, phase)
        self._judgement, self._targeting, self._second_leg = None, Targeting(), {}
        self._deploying = isinstance(phase, SetUp)

    def answer(self, view: State, question: Question) -> Decision:
        if question.kind != INITIATIVE:
            return super().answer(view, question)
        return Decision(Answer((1,)), "Move second, to see the enemy's move and answer it")

    def for_the_army(self, view: State, phase: Phase) -> Decision | None:
        if self._deploying:
            self._deploying = False
            return deployment(view, self.doctrine_for(view))
        return None if phase.attacks else super().for_the_army(view, phase)

    def attacks(self, view: State, unit: Unit) -> Iterator[Decision]:
        if self._judgement:  # a shot in mid-move, after which they may ride on
            self._second_leg[unit.id] = None
        return self._targeting.attacks(view, unit)

    def moves_again(self, unit: Unit) -> bool:
        return unit.id in self._second_leg

    def doctrine_for(self, view: State) -> Doctrine:
        return self.doctrine or doctrine_of(self.rank, view.setup.rules)

    def judgement(self, view: State) -> Judgement:
        if self._judgement is None:
            self._judgement = self.judge(Sketch(view), self._temper.mood(self.doctrine_for(view)))
        self._judgement.sketch.update(view)
        return self._judgement

    def moves(self, view: State, unit: Unit, marching: Marching, skirmishing: bool) -> Iterator[Decision]:
        again = unit.id in self._second_leg
        quarry = self._second_leg.pop(unit.id, None)
        impatience = 0 if again or view.setup.objectives else self._temper.impatience
        foes = view.foes(unit)
        if impatience >= HEADLONG or _has_no_choice(view, unit):
            yield from headlong(view, unit, marching, skirmishing)
            return
        if marching.why_fixed(view, unit):
            return
        judgement = self.judgement(view)
        marshal = Marshal(judgement.sketch, view, unit, marching, int(judgement.doctrine.efforts))
        options = self.options(view, unit, marching, judgement)
        if going_on := [it for it in options if it.target and it.target.id == quarry and not it.steps]:
            options = [options[0], going_on[0]]
        elif again and not quarry:
            options = [it._replace(effort=it.effort.MORE) for it in options if not it.target]
        chosen = self._choose(judgement, marshal, options)
        option = chosen.option if chosen else options[0]
        if not (option.target or unit.spent):
            yield from reforming(judgement, marshal.piece)
        judgement.plan[unit.id] = option
        if chosen:
            if option.target and (option.steps or isinstance(chosen.order, Reform)):
                self._second_leg[unit.id] = option.target.id
            plain = _is_plain(chosen.order) and not (foes or view.setup.fanciful)
            yield Decision(chosen.order, why_move(judgement, marshal.piece, option), measured=plain)
        elif foes or (impatience >= LATE and not judgement.best_shot(option)[1]):
            yield from headlong(view, unit, marching, skirmishing)
        elif marshal.stuck and (change := marching.way_through(view, unit)):
            yield Decision(change, f"{unit.name}: change formation, to get by")

    def options(self, view: State, unit: Unit, marching: Marching, judgement: Judgement) -> list[Option]:
        """Leaves the judgement attending to the unit."""
        sketch = judgement.sketch
        piece = sketch.pieces[unit.id]
        judgement.attend(piece)
        charging = sketch.referee.charge_pace(view, unit)
        pace = marching.pace(view, unit)
        field = marching.field(view, unit)
        choices = (Walks if sketch.singly else Manoeuvres)(
            sketch, piece, field, pace, charging.left if charging else 0.0, judgement.standing
        )
        return choices.all(judgement.enemies, self._goals(judgement, piece), self.thorough)

    def _goals(self, judgement: Judgement, piece: Piece) -> list[Point]:
        sketch, here = judgement.sketch, (piece.cx, piece.cy)
        goals = [found[0].at] if (found := judgement.errands.objective_for(piece)) else []
        if not judgement.enemies:
            return goals or [judgement.errands.search(piece)]
        ranked = judgement.prospects.ranked
        goals += [
            (it.cx, it.cy) for it in dict.fromkeys([*ranked[: 1 + self.thorough], judgement.enemies[0]])
        ]
        quarry = ranked[0]
        if not sketch.singly and not piece.troupe.range:
            side = math.copysign(1, quarry.pose.local(here)[0])
            goals.append(quarry.pose.at(side * (quarry.half + piece.half + 4), 0))
        if judgement.middle:
            goals.append(judgement.middle)
        cover = [
            place for _, place in sketch.chart.strongholds if math.dist(place, here) < piece.troupe.move + 3
        ]
        return goals + sorted(cover, key=lambda place: math.dist(place, here))[:1]

    def _choose(self, judgement: Judgement, marshal: Marshal, options: list[Option]) -> Marshalled | None:
        """The best move that can really be made, or None to stand."""
        marshal.sight(options[0], judgement)
        standing, *ranked = judgement.rated(options)
        ranked.sort(key=lambda it: -it[0])
        least = standing[0] + INERTIA * marshal.piece.worth
        most, best = least, None
        goal, enemy = judgement.way(marshal.piece)
        attacking = options[0].target or (ranked and ranked[0][1].target)
        shut_off = not attacking and judgement.sketch.shut_off(marshal.piece, *goal)
        if shut_off and (best := marshal.roundabout(goal, enemy)):
            most = judgement.rated([best.option])[0][0] + judgement.detour(marshal.piece)
            most, best = (most, best) if most > least else (least, None)
        for score, option in ranked[: 3 * TRIES if best is None else TRIES]:
            if score <= most:
                break
            if made := marshal.order_for(option):
                true = made.true & marshal.sight(made.option, judgement)
                real = score if true else judgement.rated([made.option])[0][0]
                if real > most:
                    most, best = real, made
        return best
