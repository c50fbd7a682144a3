"""Chainmail at 1:1: duels, in which the first blow and a friend's help count for most."""

from functools import lru_cache

from msgspec.structs import replace

from board.bot.model.estimator import (
    BANDS,
    CACHE_SIZE,
    BattleConditions,
    Damage,
    Effort,
    ExpectedFate,
    Force,
    Front,
    Melee,
    MeleeRole,
    TroopFacts,
)
from board.engine.orders import Refusal
from board.engine.referee import Matchup, Referee
from board.engine.state import State, Unit
from board.games.chainmail.estimator import ChainmailEstimator, open_to_magic, shots_of
from board.games.chainmail.influences import influences_of, strikes_blindly
from board.games.chainmail.man.expected_losses import DuelRound, harms
from board.games.chainmail.man.matchups import QUARTERS
from board.games.chainmail.man.measure.shot import sight_range
from board.games.chainmail.man.queries import as_man, duel_options
from board.games.chainmail.mass.expected_losses import stands_against
from board.games.chainmail.queries import as_troops, wounds_of
from board.table.block import Arc
from rules.forecast import LossOdds
from rules.man.men import Man
from rules.man.tables import NUMBERS
from rules.profiles import Profile

ROUNDS = 3
LEFT_ALONE = 0.8
"""The chance that others leave a duel to itself for another round."""
COVER = 0.7
"""What is left of a shot's chance against a man in cover."""
BAND = 6
"""The most men who are expected to set on a monster together."""


def _are_men(*forces: Force) -> bool:
    return not any(force.kind.troop.family for force in forces)


def _bonus_of(man: Force) -> int:
    return sum(boon.value for boon in influences_of(man.kind).boons if boon.melee)


def _light_for(attacker: TroopFacts, defender: TroopFacts, shot: bool) -> str:
    """That in which the referee is asked about an attack. It is day, unless less light changes the odds."""
    if not shot and (strikes_blindly(attacker, defender) or strikes_blindly(defender, attacker)):
        return "night"
    return "dim" if influences_of(attacker).shaded or (influences_of(defender).shaded and not shot) else "day"


def round_of(attacker: Force, defender: Force, number: int = 1) -> DuelRound:
    """Between two men, face to face."""
    gears = as_man(attacker.kind.troop).gear, as_man(defender.kind.troop).gear
    blind = strikes_blindly(attacker.kind, defender.kind), strikes_blindly(defender.kind, attacker.kind)
    bonuses = _bonus_of(attacker), _bonus_of(defender)
    return DuelRound(*gears, duel_options(attacker.kind.options), number, helpless=blind, bonuses=bonuses)


def _at_first_level(man: Man) -> Man:
    return replace(man, gear=replace(man.gear, level=1))


def _of_life_left(harm: float, force: Force) -> float:
    """Harm as a share of the life that the wounded have left, given it as a share of their whole life."""
    hits = as_man(force.kind.troop).hits_to_kill
    return min(1.0, harm * hits / max(1, hits - force.marked))


def _is_fantastic(force: Force) -> bool:
    return as_man(force.kind.troop).creature_traits.fantastic


class ManEstimator(ChainmailEstimator):
    reach = NUMBERS.melee_range
    odds_options = "man_combat", "later_first_blow", "parry_break", "fantasy_order", "magic_sword_man"

    def __init__(self, referee: Referee) -> None:
        super().__init__(referee)
        self.loss_odds = lru_cache(maxsize=CACHE_SIZE)(self._loss_odds)

    def conditions(self, view: State) -> BattleConditions:
        return super().conditions(view)._replace(sight=sight_range(view))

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
        """The figures expected to fall, and the chance of breaking: the defender's, then any attacker's.

        A hit that is added up is a part of a death. So is each kill on a man of level, who is judged as a
        first-level man.
        """
        own, other = as_man(attacker.troop), as_man(defender.troop)
        options = attacker.options | {"light": _light_for(attacker, defender, inches is not None)}

        def odds_of(one: Man, another: Man) -> tuple[tuple[float, float], ...]:
            sides = (one, fighting), (another, figures)
            return self._exact_odds(Matchup(*sides, inches, arc, charge, options=options))

        if own.gear.men == other.gear.men == 1:
            return odds_of(own, other)
        found = odds_of(own, _at_first_level(other))[0], odds_of(_at_first_level(own), other)[1]
        return tuple(
            (expected / man.gear.men, broken / man.gear.men)
            for (expected, broken), man in zip(found, (other, own), strict=True)
        )

    def _exact_odds(self, matchup: Matchup) -> tuple[tuple[float, float], ...]:
        try:
            loss_odds: tuple[LossOdds, ...] = self.referee.odds(matchup).loss_odds
        except Refusal:
            loss_odds = ()
        if loss_odds and as_man(matchup.defenders[0]).hits_to_kill == 1:  # as in `_harm_to`
            loss_odds = loss_odds[0]._replace(marked=0.0), *loss_odds[1:]
        # Men who fight a champion are listed one by one.
        return tuple(
            (sum(each.expected + each.marked for each in side), side[0].broken + side[0].marked)
            if side
            else (0.0, 0.0)
            for side in (loss_odds[:1], loss_odds[1:])
        )

    def force(self, view: State, unit: Unit) -> Force:
        """Against a monster a man counts on his band, which is his `mustered`."""
        band = (
            view.setup.has_creatures
            and unit.group
            and [other for other in view.army(unit.side) if other.group == unit.group]
        )
        force = Force(
            self.kind_of(view, unit), 1, 1, unit.routed, mustered=min(len(band), BAND) if band else 1
        )
        if unit.hits and as_man(force.kind.troop).hits_to_kill > 1:
            return force._replace(marked=wounds_of(view, unit))
        return force

    def worth(self, force: Force) -> float:
        return self.figure_worth(force.kind.troop)

    def figure_worth(self, troop: Profile) -> float:
        """Every death counts alike toward the army's morale, whatever he cost. A monster fights on alone."""
        return 2 + troop.cost / (1 if as_troops(troop).creature_traits.fantastic else 2)

    def typical(self, force: Force) -> Force:
        return Force(force.kind, 1, 1, mustered=BAND if force.mustered > BAND / 2 else 1, marked=force.marked)

    def blow(self, own: Force, enemy: Force, figures: int, blow: MeleeRole, arc: Arc, charge: bool) -> Damage:
        match blow:
            case MeleeRole.OPENING:
                chance = self.round(own, enemy, arc, charge)[0]
            case MeleeRole.REPLY:
                chance = self.round(enemy, own, arc, charge)[1]
            case MeleeRole.LATER:
                chance = (self.later_round(own, enemy)[0] + self.later_round(enemy, own)[1]) / 2
            case MeleeRole.HELPING:
                chance = self.unanswered(own, enemy, arc is Arc.REAR)
            case MeleeRole.STRIKE:
                chance = 0.0
        return Damage(1.0).sometimes(min(1.0, chance))

    def scare(self, own: Force, enemy: Force, arc: Arc, charge: bool) -> float:
        return 1 - stands_against(enemy, own, arc) if charge else 0.0

    def _shot(self, shooters: Force, target: Force, band: int, effort: Effort) -> Damage:
        return Damage(1.0).sometimes(self.volley(shooters, target, band, effort))

    def _volley(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        if as_troops(shooters.kind.troop).creature_traits.grade:
            return open_to_magic(target)
        shots, often = shots_of(shooters.kind, effort)
        if not shots:
            return 0.0
        inches = shooters.kind.range * (band + band % 2) / BANDS
        kills = _of_life_left(self.loss_odds(shooters.kind, 1, target.kind, 1, inches)[0][1], target)
        return often * (1 - (1 - kills * (COVER if target.sheltered else 1)) ** shots)

    def round(self, attacker: Force, defender: Force, arc: Arc, charge: bool = False) -> tuple[float, float]:
        """The chances that the defender dies in the first round, and that the attacker does."""
        if _are_men(attacker, defender):
            dealt, taken = harms(round_of(attacker, defender)._replace(quarter=QUARTERS[arc], charge=charge))
            return _of_life_left(dealt, defender), _of_life_left(taken, attacker)
        arc = Arc.FRONT if arc is Arc.RIGHT else arc
        if _is_fantastic(defender) and not _is_fantastic(attacker):
            slain, fallen = self.crowd(attacker, attacker.mustered, defender, arc, charge)
            return slain / attacker.mustered, fallen / attacker.mustered
        theirs, own = self.loss_odds(attacker.kind, 1, defender.kind, 1, None, arc, charge)
        return theirs[1], own[1]

    def crowd(
        self, man: Force, men: int, monster: Force, arc: Arc = Arc.FRONT, charge: bool = False
    ) -> tuple[float, float]:
        """In a first round: the share of the monster's life that so many take, and those of them who die."""
        theirs, own = self.loss_odds(man.kind, men, monster.kind, 1, None, arc, charge)
        return _of_life_left(theirs[1], monster), own[0]

    def later_round(self, attacker: Force, defender: Force) -> tuple[float, float]:
        """The same for any other round."""
        if _are_men(attacker, defender):
            dealt, taken = harms(round_of(attacker, defender, 2))
            return _of_life_left(dealt, defender), _of_life_left(taken, attacker)
        first, answered = self.round(attacker, defender, Arc.FRONT), self.round(defender, attacker, Arc.FRONT)
        return (first[0] + answered[1]) / 2, (first[1] + answered[0]) / 2

    def unanswered(self, helper: Force, defender: Force, rear: bool) -> float:
        """The chance that a man kills one who is busy with somebody else."""
        if _are_men(helper, defender):
            duel = round_of(helper, defender)
            duel = duel._replace(quarter="rear" if rear else "front", helpless=(duel.helpless[0], True))
            return _of_life_left(harms(duel)[0], defender)
        dealt, taken = self.round(helper, defender, Arc.REAR if rear else Arc.FRONT)
        return dealt / (1 - taken / 2)

    def _combat(self, melee: Melee) -> tuple[ExpectedFate, ...]:
        """A defender's first attacker has the duel. The others strike with no reply."""
        dies = [0.0] * len(melee.forces)
        for defender in dict.fromkeys(front.defender for front in melee.fronts):
            duel, *helpers = (front for front in melee.fronts if front.defender == defender)
            spared = 1.0
            for helper in helpers[: NUMBERS.most_strikers - 1]:
                pair = melee.forces[helper.attacker], melee.forces[defender]
                spared *= 1 - self.unanswered(*pair, helper.arc is Arc.REAR)
            for number, chance in zip(
                (defender, duel.attacker), self._duel_out(melee, duel, spared), strict=True
            ):
                dies[number] += (1 - dies[number]) * chance
        return tuple(ExpectedFate(chance, chance, chance) for chance in dies)

    def _duel_out(self, melee: Melee, duel: Front, spared: float) -> tuple[float, float]:
        """The chances that the defender and the attacker die. `spared` is his chance against the helpers."""
        pair = melee.forces[duel.attacker], melee.forces[duel.defender]
        going, dead, lost = 1.0, 0.0, 0.0
        for turn in range(melee.rounds or ROUNDS):
            opening = duel.fresh and not turn
            dealt, taken = self.round(*pair, duel.arc, duel.charge) if opening else self.later_round(*pair)
            dealt = 1 - (1 - dealt) * spared
            dead, lost = dead + going * dealt, lost + going * taken
            going *= max(0.0, 1 - dealt - taken) * (1 if melee.rounds else LEFT_ALONE)
        return dead, lost
