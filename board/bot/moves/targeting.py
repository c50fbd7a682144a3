"""Choosing whom to shoot or fight, by the referee's exact odds."""

from collections.abc import Iterator

from board.bot.model.estimator import estimator_of
from board.bot.moves.missions import importance
from board.bot.player import Decision
from board.engine.games import referee_of
from board.engine.orders import Attack, Refusal
from board.engine.state import State, Unit
from rules import words
from rules.forecast import LossOdds

WEIGHED = 5
"""A unit weighs up so many of its targets, the referee's first."""
SHOOTERS = 1.25
"""What it adds to a target's worth that it can shoot back."""


def _prospect_words(odds: LossOdds, ranked: bool) -> str:
    if odds.marked > odds.expected:
        return "for hits that will add up"
    if not ranked:
        return f"with {words.percent(odds.broken)} to kill"
    return f"with {odds.expected:.1f} likely to fall and {words.percent(odds.broken)} to break"


class Targeting:
    """Lasts for one phase, so that a unit which is likely to break already draws no more than its due."""

    def __init__(self) -> None:
        self._shaken: dict[str, float] = {}

    def attacks(self, view: State, unit: Unit) -> Iterator[Decision]:
        referee = referee_of(view)
        if view.foes(unit) and not referee.phase(view).can_act(view, unit):
            return
        targets = referee.targets(view, unit)
        measured = referee.phase(view).attacks and not view.setup.has_creatures
        if len(targets) == 1:
            name = targets[0].name
            yield Decision(
                Attack(unit.id, targets[0].id),
                f"{unit.name}: attack {name}, the only target",
                measured=measured,
            )
            return
        weighed = [found for other in targets[:WEIGHED] if (found := self._weigh(view, unit, other))]
        for _, broken, target, why in sorted(weighed, key=lambda scored: -scored[0]):
            self._shaken[target.id] = broken
            yield Decision(
                Attack(unit.id, target.id),
                f"{unit.name}: attack {target.name}, the best target, {why}",
                measured=measured,
            )

    def _weigh(self, view: State, unit: Unit, target: Unit) -> tuple[float, float, Unit, str] | None:
        estimator, referee = estimator_of(view), referee_of(view)
        try:
            odds = referee.prospect(view, unit, target).forecast.loss_odds[0]
        except (Refusal, IndexError):
            return None
        force, shaken = estimator.force(view, target), self._shaken.get(target.id, 0.0)
        killed = min(1.0, (odds.expected + odds.marked) / target.figures)
        share = killed * (1 - shaken) + max(0.0, odds.broken - shaken) * (1 - killed)
        worth = (
            share * estimator.worth(force) * importance(view, target) * (SHOOTERS if force.kind.range else 1)
        )
        ranked = referee.formation.has_ranks
        return worth, odds.broken * ranked, target, _prospect_words(odds, ranked)
