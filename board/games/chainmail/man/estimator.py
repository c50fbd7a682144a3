"""Chainmail at 1:1: duels, in which the first blow and a friend's help count for most."""

from collections.abc import Iterable
from functools import lru_cache

from board.bot.model.estimator import BANDS, CACHE_SIZE, Assault, Effort, Force, MeleeEstimate, TroopFacts
from board.engine.orders import Refusal
from board.engine.referee import Matchup, Referee
from board.engine.state import Engagement, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.man.measure.pairing import as_paired
from board.games.chainmail.mass.estimator import ChainmailEstimator, open_to_magic
from board.games.chainmail.queries import as_troops
from board.table.block import Arc
from rules.chainmail import missiles
from rules.forecast import LossOdds
from rules.man.tables import NUMBERS

ROUNDS = 3
BAND = 6
"""The most men who are expected to set on a monster together."""


class ManEstimator(ChainmailEstimator):
    reach = NUMBERS.melee_range
    obstructed = 1.0

    def __init__(self, referee: Referee) -> None:
        super().__init__(referee)
        self.loss_odds = lru_cache(maxsize=CACHE_SIZE)(self._loss_odds)

    def _loss_odds(
        self,
        attacker: TroopFacts,
        fighting: int,
        defender: TroopFacts,
        figures: int,
        inches: float | None = None,
        arc: Arc = Arc.FRONT,
        charge: bool = False,
    ) -> tuple[tuple[float, float], ...]:
        """The figures expected to fall, and the chance of breaking: the defender's, then any attacker's."""
        matchup = Matchup((attacker.troop, fighting), (defender.troop, figures), inches, arc, charge)
        try:
            loss_odds: tuple[LossOdds, ...] = self.referee.odds(matchup).loss_odds
        except Refusal:
            loss_odds = ()
        return (*((unit_odds.expected, unit_odds.broken) for unit_odds in loss_odds), (0.0, 0.0), (0.0, 0.0))[
            :2
        ]

    def force(self, view: State, unit: Unit) -> Force:
        """Against a monster a man counts on his band, which is his `mustered`."""
        band = (
            view.setup.has_creatures
            and unit.group
            and [other for other in view.army(unit.side) if other.group == unit.group]
        )
        return super().force(view, unit)._replace(mustered=min(len(band), BAND) if band else 1)

    def melees(self, view: State) -> Iterable[Engagement]:
        """As the referee would pair them off. An enemy who is ganging up is still to be found an opponent."""
        side = self.referee.acting(view)
        return [
            engagement
            for engagement in (as_paired(view) if view.engagements else view).engagements
            if not (helper := engagement.get(counters.UNANSWERED)) or view.units[helper].side is side
        ]

    def worth(self, force: Force) -> float:
        """Every death counts alike toward the army's morale, whatever the man cost."""
        return 2 + force.kind.troop.cost / 2

    def kills(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        return self.volley(shooters, target, band, effort)

    def _volley(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        missile = as_troops(shooters.kind.troop).missile
        if as_troops(shooters.kind.troop).creature_traits.grade:
            return open_to_magic(target) * (0.5 if effort else 0.9)
        if missile is None:
            return 0.0
        rate, inches = (
            missiles.rate_of_fire(missile, effort / 2),
            shooters.kind.range * (band + band % 2) / BANDS,
        )
        kills = self.loss_odds(shooters.kind, 1, target.kind, 1, inches)[0][1] * (
            0.7 if target.sheltered else 1
        )
        return (
            (1 - (1 - kills) ** rate.shots) * (0.4 if rate.roll_off else 1) * (0.7 if missile.reloads else 1)
        )

    def round(self, attacker: Force, defender: Force, arc: Arc, charge: bool = False) -> tuple[float, float]:
        """The chances that the defender dies, and that the attacker does."""
        arc = Arc.FRONT if arc is Arc.RIGHT else arc
        monsters = [as_troops(force.kind.troop).creature_traits.fantastic for force in (attacker, defender)]
        men = attacker.mustered if monsters == [False, True] else 1
        dealt, taken = self.loss_odds(attacker.kind, men, defender.kind, 1, None, arc, charge)
        return (dealt[1], taken[1]) if men == 1 else (dealt[1] / men, taken[0] / men)

    def _melee(self, assaults: tuple[Assault, ...], defender: Force) -> MeleeEstimate:
        """The first attacker has the duel. The others strike with no reply, until it is their turn."""
        assaults, idle = assaults[: NUMBERS.most_strikers], len(assaults[NUMBERS.most_strikers :])
        spared = 1.0
        for helper in assaults[1:]:
            dealt, taken = self.round(
                helper.force, defender, Arc.REAR if helper.arc is Arc.REAR else Arc.FRONT
            )
            spared *= 1 - dealt / (1 - taken / 2)
        force, arc, charge, fresh, _ = assaults[0]
        later, answered = self.round(force, defender, Arc.FRONT), self.round(defender, force, Arc.FRONT)
        later = (later[0] + answered[1]) / 2, (later[1] + answered[0]) / 2
        going, dead, lost = 1.0, 0.0, 0.0
        for turn in range(ROUNDS):
            dealt, taken = self.round(force, defender, arc, charge) if fresh and not turn else later
            dealt, taken = 1 - (1 - dealt) * spared, taken * (1 + spared) / 2
            dead, lost = dead + going * dealt, lost + going * taken
            going *= max(0.0, 1 - dealt - taken) * 0.8  # others will have a say before long
        return MeleeEstimate(dead, (lost, *[0.0] * (len(assaults) - 1 + idle)))
