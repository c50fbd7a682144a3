"""What it is worth to bring a fearsome creature near the enemy."""

from functools import partial

from board.bot.special_orders.risks import gap_to, points_of
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.scale import scale_of
from board.table.geometry import Point
from rules.chainmail import morale
from rules.fantasy.abilities import is_fearless
from rules.fantasy.traits import CreatureTraits
from rules.procedure import chances_of


class Terror:
    """The enemies who have yet to face one kind of creature, and the points that each would lose by it."""

    def __init__(self, view: State, unit: Unit, nature: CreatureTraits | None = None) -> None:
        """`nature` is the creature's, if that is not the unit's own."""
        nature = nature or creature_traits_of(view, unit)
        self.inches, kind = nature.number("fear"), nature.fear_kind
        self.fresh = [
            (enemy, _chance_to_run(view, enemy) * points_of(view, enemy))
            for enemy in (view.enemies(unit) if self.inches else ())
            if not (_is_calm(view, enemy) or kind in enemy.get(counters.FEARED))
        ]

    def at(self, point: Point) -> float:
        return sum(worth for enemy, worth in self.fresh if gap_to(enemy, point) <= self.inches)

    def chief_victim(self, point: Point) -> Unit:
        return max(self.fresh, key=lambda each: each[1] * (gap_to(each[0], point) <= self.inches))[0]


def _is_calm(view: State, unit: Unit) -> bool:
    nature = creature_traits_of(view, unit)
    return nature.fantastic or is_fearless(nature) or unit.routed


def _chance_to_run(view: State, unit: Unit) -> float:
    scale = scale_of(view)
    body = scale.morale_body(view, scale.band(view, unit))
    return chances_of(partial(morale.loss_test, body, "fear")).get(False, 0.0)
