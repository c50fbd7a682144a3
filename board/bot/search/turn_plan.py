"""The general's plan for one move: searched for once, and again if the table does not go by it."""

from collections.abc import Sequence

from board.bot.model.position import PlacedUnit
from board.bot.model.rollout.run import rollout_for
from board.bot.moves.options import MoveOption, effort_of
from board.bot.moves.to_orders import BuiltOrder, OrderBuilder
from board.bot.scoring.score import MoveScorer
from board.bot.search.evolution import TurnSearch
from board.bot.search.shortlist import Shortlist
from board.engine.door import why_not

SEARCHES = 3
"""The most that are made for one plan."""
FAR_OFF = 2.5
"""The moves of both sides beyond which nothing is played out."""
ASTRAY = 1.5
"""A move that would end so many inches from its option is not made."""
TRIES = 6
MOVING, STILL = (0.45, 0.45, 0.1), (0.7, 0.2, 0.1)
"""The chance of each `Conduct` by an enemy who has been moving, and by one who has not."""
ZEAL = 0.5
"""The share of the doctrine's zeal, beyond an even trade, that counts in the rollouts."""


def within_reach(own: Sequence[PlacedUnit], enemies: Sequence[PlacedUnit]) -> bool:
    """Whether the two could come to blows or shots in the next few moves."""
    return any(
        piece.apart(enemy)
        < FAR_OFF * (piece.facts.move / piece.facts.level + enemy.facts.move / enemy.facts.level) / 2
        + max(piece.facts.range, enemy.facts.range, piece.facts.charge, enemy.facts.charge, 6.0)
        for piece in own
        for enemy in enemies
    )


def _has_two_parts(attack: MoveOption) -> bool:
    """Whether a unit must go round, or form wider, before it attacks."""
    return bool(attack.steps) or attack.piece.force.files != attack.piece.facts.force.files


class TurnPlan:
    def __init__(
        self,
        scorer: MoveScorer,
        own: Sequence[PlacedUnit],
        enemies: Sequence[PlacedUnit],
        shortlists: dict[str, Shortlist],
        enemy_still: int,
    ) -> None:
        """`own` is in the order in which they move. Those with no shortlist do as they have been told."""
        self.scorer, self.position, self.shortlists = scorer, scorer.position, shortlists
        self._own, self._enemies = [piece.id for piece in own], [enemy.id for enemy in enemies]
        self._conduct = STILL if enemy_still else MOVING
        self._ranked: dict[str, list[MoveOption]] = {}
        """Each unit's options, the chosen one first."""
        self._searches, self._strengths = 0, dict[str, tuple[int, bool]]()

    def covers(self, piece: PlacedUnit) -> bool:
        found = self.shortlists.get(piece.id)
        return found is not None and found.options[0].piece is piece and piece.id not in self.scorer.plan

    def options_of(self, piece: PlacedUnit) -> list[MoveOption]:
        return list(self.shortlists[piece.id].options)

    def order_for(self, builder: OrderBuilder) -> BuiltOrder | None:
        """The best of a unit's options that can really be made, or None to stand."""
        name = builder.piece.id
        found = self.shortlists[name]
        if self._strengths != self._present_strengths():
            self._search()
        for _ in range(TRIES):
            option = next(option for option in self._ranked[name] if option in found.options)
            if option is found.options[0]:
                break
            if made := self._made(builder, option, found):
                return made
            found.drop(option)
            if option.target:
                self._search()
        return None

    def _made(self, builder: OrderBuilder, option: MoveOption, found: Shortlist) -> BuiltOrder | None:
        if option.target and option.target.id not in self.position.pieces:
            return None
        if found.detour and option is found.detour.option:
            return None if why_not(builder.view, found.detour.order) else found.detour
        made = builder.order_for(option)
        if not made or option.target:
            return made
        shot = self.scorer.best_shot(option)[0]
        builder.check_shots(made.option, self.scorer)
        as_good = (
            made.option.piece.apart(option.piece) < ASTRAY
            and self.scorer.best_shot(made.option)[0] >= shot / 2
        )
        return made if as_good else None

    def _present_strengths(self) -> dict[str, tuple[int, bool]]:
        return {
            name: (piece.force.figures, piece.force.routed) for name, piece in self.position.pieces.items()
        }

    def _settled(self, piece: PlacedUnit) -> Shortlist:
        """For a unit that is not to be planned. One that is halfway through an attack will finish it."""
        given = self.scorer.plan.get(piece.id)
        if given and given.target and piece.id not in self.position.foes and _has_two_parts(given):
            return Shortlist([(0.0, given)])
        return Shortlist(
            [(0.0, MoveOption(piece, effort=effort_of(piece.facts.unit.spent, piece.facts.move)))]
        )

    def _search(self) -> None:
        position, doctrine = self.position, self.scorer.doctrine
        own, enemies = (
            [position.pieces[name] for name in names if name in position.pieces]
            for names in (self._own, self._enemies)
        )
        self._searches, self._strengths = self._searches + 1, self._present_strengths()
        rollout_type = rollout_for(position.referee.name)
        if self._searches > SEARCHES or not (rollout_type and enemies):
            return
        lists = [self.shortlists[piece.id] if self.covers(piece) else self._settled(piece) for piece in own]
        options = [found.options for found in lists]
        rollout = rollout_type(
            position, own, enemies, [option for each in options for option in each], self._conduct
        )
        priors = [(score - max(found.scores)) / doctrine.trust for found in lists for score in found.scores]
        search = TurnSearch(rollout, options, priors, 1 + ZEAL * (doctrine.zeal - 1))
        first = [found.options.index(found.favourite) for found in lists]
        ranked = search.ranked(first)
        for piece, each, numbers in zip(own, options, ranked, strict=True):
            self._ranked[piece.id] = [each[number] for number in numbers]
