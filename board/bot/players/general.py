"""The strongest bot. It plans each move for the whole army, by playing out what would come of it."""

from collections.abc import Iterable

from board.bot.model.rollout.run import rollout_for
from board.bot.moves.missions import keeps_safe, must_stand
from board.bot.moves.options import MoveOption
from board.bot.moves.tactics import tactics_of
from board.bot.moves.to_orders import BuiltOrder, OrderBuilder
from board.bot.players.captain import Captain, has_no_choice
from board.bot.scoring.score import MoveScorer
from board.bot.search.shortlist import Shortlist, shortlist
from board.bot.search.turn_plan import TurnPlan, within_reach
from board.engine.movement.planning import MovePlanner
from board.engine.phases import Phase
from board.engine.state import State, Unit

MOST_UNITS = 24
"""One plan takes in so many units of each side. A bigger army is planned a part at a time."""


class General(Captain):
    """The captain's rules of thumb draw up each unit's options, and rollouts choose among them."""

    rank = "general"
    thorough = True

    def __init__(self) -> None:
        super().__init__()
        self._plan: TurnPlan | None = None

    def begin(self, view: State, phase: Phase) -> None:
        super().begin(view, phase)
        self._plan = None

    def options(self, view: State, unit: Unit, planner: MovePlanner, scorer: MoveScorer) -> list[MoveOption]:
        piece = scorer.position.pieces[unit.id]
        if unit.id in scorer.plan:  # the second part of a move
            return super().options(view, unit, planner, scorer)
        if not (self._plan and self._plan.covers(piece)):
            self._plan = self._planned(view, unit, planner, scorer)
        if not self._plan:
            return super().options(view, unit, planner, scorer)
        scorer.focus_on(piece)
        return self._plan.options_of(piece)

    def _choose(
        self, scorer: MoveScorer, order_builder: OrderBuilder, options: list[MoveOption]
    ) -> BuiltOrder | None:
        if self._plan and self._plan.covers(order_builder.piece):
            return self._plan.order_for(order_builder)
        return super()._choose(scorer, order_builder, options)

    def _planned(self, view: State, unit: Unit, planner: MovePlanner, scorer: MoveScorer) -> TurnPlan | None:
        """A plan for a unit and those round it; None if the enemy is too far off for one to be of use."""
        position, piece = scorer.position, scorer.position.pieces[unit.id]
        own, enemies = (
            sorted(army, key=piece.apart)[:MOST_UNITS] for army in (position.own, position.enemies)
        )
        if not (rollout_for(view.setup.rules) and within_reach(own, enemies)):
            return None
        own.sort(key=lambda placed: self.precedence(view, view.units[placed.id]))
        given, shortlists = dict(scorer.plan), dict[str, Shortlist]()
        for friend in (view.units[placed.id] for placed in own):
            if friend is unit or self._is_free(view, friend, planner, scorer):
                shortlists[friend.id] = found = self._shortlist(
                    view, friend, planner, scorer, shortlists.values()
                )
                scorer.plan[friend.id] = found.favourite
        scorer.plan = given
        return TurnPlan(scorer, own, enemies, shortlists, self._patience.enemy_still)

    def _is_free(self, view: State, unit: Unit, planner: MovePlanner, scorer: MoveScorer) -> bool:
        """Whether a unit has yet to be given its move, and has a choice of one."""
        if unit.id in scorer.plan or unit.id in self._settled or unit.id in self._moved:
            return False
        held = planner.why_fixed(view, unit) or scorer.position.referee.why_stay(view, unit)
        return not (held or has_no_choice(view, unit) or must_stand(view, unit) or keeps_safe(view, unit))

    def _shortlist(
        self, view: State, unit: Unit, planner: MovePlanner, scorer: MoveScorer, earlier: Iterable[Shortlist]
    ) -> Shortlist:
        builder = tactics_of(view).orders(scorer.position, view, unit, planner, int(scorer.doctrine.efforts))
        options = super().options(view, unit, planner, scorer)
        found = shortlist(scorer, builder, options, earlier)
        if scorer.is_held_up([found.favourite]) and (way_round := super()._choose(scorer, builder, options)):
            found.prefer(way_round)
        return found
