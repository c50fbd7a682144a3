"""What the estimators of Chainmail's two scales share."""

from functools import partial

from board.bot.model.estimator import (
    BattleConditions,
    Damage,
    Effort,
    Estimator,
    Force,
    TroopFacts,
)
from board.engine.games import referee_of
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.blasts import chance_to_die
from board.games.chainmail.fantasy.light import is_blind
from board.games.chainmail.ground_costs import SIGHT
from board.games.chainmail.influences import NO_INFLUENCES, ChainmailFacts, Influences, influences_on
from board.games.chainmail.queries import as_troops, troops_of
from board.table.terrain import Ground
from rules.chainmail import missiles
from rules.chainmail.numbers import GOING, NUMBERS
from rules.fantasy.tables import NUMBERS as FANTASY
from rules.procedure import chances_of
from rules.profiles import Profile

RELOADING = 0.7
"""The share of its turns in which a weapon that must be reloaded is expected to fire: it begins loaded."""
ROLL_OFF = chances_of(partial(missiles.wins_roll_off, ""))[True]


def open_to_magic(target: Force) -> float:
    """The chance that a figure dies, if it is under a wizard's fire ball."""
    return chance_to_die(as_troops(target.kind.troop).creature_traits, "fire_ball")


def shots_of(kind: TroopFacts, effort: Effort) -> tuple[int, float]:
    """The shots that troops have in a turn, and the chance that they get them off."""
    missile = as_troops(kind.troop).missile
    if not (missile and kind.range):
        return 0, 0.0
    rate = missiles.rate_of_fire(missile, effort / 2)
    return rate.shots, (ROLL_OFF if rate.roll_off else 1.0) * (RELOADING if missile.reloads else 1.0)


class ChainmailEstimator(Estimator):
    """The turn, the charge and the arcs of fire."""

    sight = SIGHT
    shelter = frozenset(Ground(kind) for kind, going in GOING.items() if going.soft_cover)
    smooth = frozenset(Ground(kind) for kind, going in GOING.items() if going.charge_allowed)
    routers = 0.7

    def kind_of(self, view: State, unit: Unit) -> TroopFacts:
        if (influences := influences_on(view, unit)) == NO_INFLUENCES:
            return super().kind_of(view, unit)
        return self.kind(self.troop(view, unit), self.conditions(view), influences)

    def troop(self, view: State, unit: Unit) -> Profile:
        return troops_of(view, unit)

    def enemy_comes(self, view: State) -> bool:
        return referee_of(view).acting(view) is view.clock.first

    def _kind(
        self, troop: Profile, conditions: BattleConditions, influences: Influences = NO_INFLUENCES
    ) -> TroopFacts:
        troops, kind = as_troops(troop), ChainmailFacts(troop, conditions, influences)
        if troops.creature_traits.grade:
            kind.range, kind.fights = FANTASY.bolt_range, False
            return kind
        if troops.engine:
            kind.range, kind.fights = 0.0 if influences.blind else troops.engine.range_max, False
            kind.least_range = 0.0 if troops.engine.rod_width else troops.engine.range_min
        else:
            kind.range = min(troops.range * influences.range, conditions.sight) if troops.missile else 0.0
            kind.fights = not troops.wheeled
        kind.left_arc, kind.right_arc = NUMBERS.horse_left_arc if troops.mounted else NUMBERS.arc, NUMBERS.arc
        return kind

    def passing_shot(self, shooters: Force, target: Force, band: int) -> Damage:
        """One shot, as if on the move. Engines and wizards have none."""
        armed = as_troops(shooters.kind.troop).missile
        return self.shot(shooters, target, band, Effort.HALF) if armed else Damage()

    def next_charge(self, view: State, unit: Unit) -> float:
        waiting = unit.side is not view.clock.first and referee_of(view).acting(view) is not unit.side
        blown = unit.get(counters.BLOWN if waiting else counters.CHARGING)
        blind = view.setup.has_creatures and is_blind(view, unit)
        return 0.0 if blown or blind else as_troops(view.troop(unit)).charge
