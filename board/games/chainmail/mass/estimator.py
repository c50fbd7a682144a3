"""Chainmail's mass battles: both sides strike at once, and the weightier side holds the ground."""

import math
from collections.abc import Mapping
from functools import lru_cache, partial

from board.bot.model.estimator import (
    BANDS,
    CACHE_SIZE,
    Assault,
    Effort,
    Estimator,
    Force,
    MeleeEstimate,
    TroopFacts,
    fronts,
)
from board.engine.games import referee_of
from board.engine.state import Question, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.ground_costs import SIGHT
from board.games.chainmail.phases.initiative import INITIATIVE
from board.games.chainmail.queries import EDGES, as_troops
from board.table.block import Arc
from board.table.terrain import Ground
from rules.chainmail import melee, missiles, morale, odds, post_melee
from rules.chainmail.body import Body
from rules.chainmail.fatigue import RUNS
from rules.chainmail.numbers import GOING, NUMBERS
from rules.chainmail.post_melee import SideAfterBlows
from rules.fantasy import combat
from rules.fantasy.abilities import is_fearless
from rules.fantasy.tables import NUMBERS as FANTASY
from rules.procedure import chances_of
from rules.profiles import Profile

ROUNDS = 3
DRIVEN = {"continues": 0.0, "fall_back": 0.04, "retreat": 0.5, "rout": 0.65, "surrender": 1.0}
"""The share of its worth that each result costs the loser. Many that flee never come back."""
BURST = 4.0
"""The figures that an engine's shot, or a wizard's, usually kills."""
SAVED = 0.2
ROOM, CORNERED = {"retreat": 0.35, "rout": 0.45}, {"retreat": 0.85, "rout": 1.0}
"""What flight costs a unit that is known to have room to rally, and one that would leave the table."""
FOLLOWED = 0.15
"""What it costs to fall back from a charge, which then comes on again."""
PASSING = 0.9
"""What shooters do to those who come at them, against a volley at leisure."""
SPREAD = ((-1.22, 1 / 3), (0.0, 1 / 3), (1.22, 1 / 3))
"""Three outcomes, in standard deviations, that stand for all the ways that dice can fall."""

Kills = tuple[float, float]
"""A mean and a variance."""


class ChainmailEstimator(Estimator):
    """What both scales share: the turn, and the charge."""

    sight = SIGHT
    shelter = frozenset(Ground(kind) for kind, going in GOING.items() if going.soft_cover)
    overhead = 0.3
    routers = 0.7

    def enemy_comes(self, view: State) -> bool:
        return referee_of(view).acting(view) is view.clock.first

    def _kind(self, troop: Profile, weather: str = "") -> TroopFacts:
        troops = as_troops(troop)
        if troops.creature_traits.grade:
            return TroopFacts(troop, FANTASY.bolt_range, fights=False)
        if troops.engine:
            least = 0.0 if troops.engine.rod_width else troops.engine.range_min
            return TroopFacts(troop, troops.engine.range_max, least, fights=False)
        return TroopFacts(troop, troops.range if troops.missile else 0.0, fights=not troops.wheeled)

    def better_answer(self, question: Question) -> tuple[int, str] | None:
        if question.kind == INITIATIVE:
            return 1, "Move second, to see the enemy's move and answer it"
        return None

    def watches(self, unit: Unit) -> bool:
        return not (unit.get(counters.MOVED) or unit.get(counters.SHOT_IN_PASSING))

    def next_charge(self, view: State, unit: Unit) -> float:
        waiting = unit.side is not view.clock.first and referee_of(view).acting(view) is not unit.side
        blown = unit.get(counters.BLOWN if waiting else counters.CHARGING)
        return 0.0 if blown else as_troops(view.troop(unit)).charge


def body_of(force: Force, figures: int) -> Body:
    troops = as_troops(force.kind.troop)
    return Body(
        "",
        "",
        troops,
        figures,
        force.mustered,
        force.files,
        force.loose,
        tired=force.tired,
        tested=force.tested,
    )


@lru_cache(maxsize=CACHE_SIZE)
def _fitness(force: Force, figures: int) -> float:
    """What a unit is good for with so many left: less as it nears its end, and nothing if it runs."""
    if figures <= 0:
        return 0.0
    body = body_of(force, figures)
    worn = min(1.0, (force.mustered - figures) * body.troops.loss_divisor / (2 * force.mustered))
    stays = chances_of(partial(morale.survives_losses, body)).get(True, 0.0)
    return stays * figures * (1 - 0.35 * worn)


def _kept(force: Force, lost: float) -> float:
    """The share of its worth that a unit keeps after some losses."""
    whole, part = divmod(force.figures - lost, 1)
    left = _fitness(force, int(whole)) * (1 - part) + (part and _fitness(force, int(whole) + 1) * part)
    return min(1.0, left / (_fitness(force, force.figures) or 1))


def open_to_magic(target: Force) -> float:
    """Roughly the share of a wizard's throws that would harm it."""
    return SAVED if as_troops(target.kind.troop).creature_traits.fantastic else 1.0


def _outcomes(kills: Kills, most: float) -> list[tuple[float, float]]:
    mean, deviation = kills[0], math.sqrt(kills[1])
    return [(min(most, max(0.0, mean + step * deviation)), share) for step, share in SPREAD]


def _spared(force: Force, kills: Kills) -> float:
    return sum(_kept(force, lost) * share for lost, share in _outcomes(kills, force.figures))


def _moments(chances: Mapping[int, float]) -> Kills:
    mean = sum(kills * chance for kills, chance in chances.items())
    return mean, sum((kills - mean) ** 2 * chance for kills, chance in chances.items())


@lru_cache(maxsize=CACHE_SIZE)
def blow_of(striker: Force, target: Force, inches: float, arc: Arc, attacking: bool, impetus: bool) -> Kills:
    figures = min(striker.figures, math.ceil(inches / striker.kind.width))
    bodies = body_of(striker, striker.figures), body_of(target, target.figures)
    contact = melee.Contact(*bodies, figures, EDGES[arc], attacking, impetus)
    if striker.kind.troop.family or target.kind.troop.family:
        return _moments(odds.losses_of(contact.target, combat.blows([contact], combat.CombatOptions())))
    roll = melee.blow(contact).roll
    return _moments(roll.chances()) if roll else (0.0, 0.0)


@lru_cache(maxsize=CACHE_SIZE)
def stands_against(target: Force, charger: Force, arc: Arc) -> float:
    test = partial(
        morale.charge_test, body_of(target, target.figures), body_of(charger, charger.figures), EDGES[arc]
    )
    first = test()
    return next(first).chances().get(1, 0.0) if first else 1.0


class MassEstimator(ChainmailEstimator):
    obstructed = 0.15

    def flight(self, kind: TroopFacts) -> float:
        return kind.move * NUMBERS.charge_flight

    def force(self, view: State, unit: Unit) -> Force:
        return (
            super()
            .force(view, unit)
            ._replace(
                mustered=max(unit.mustered, unit.figures),
                tested=unit.get(counters.TESTED),
                tired=unit.get(counters.TIRED),
                loose=unit.block.spread > 0,
            )
        )

    def weariness(self, unit: Unit) -> float:
        if unit.get(counters.MOVED):
            return 0.0
        return 1.0 if unit.get(counters.TIRED) else min(1.0, (1 + unit.get(counters.MOVES)) / RUNS[0].moves)

    def worth(self, force: Force) -> float:
        """The price list makes little of numbers and steadiness, which win melees."""
        weight = force.figures * as_troops(force.kind.troop).morale_rating * 0.1
        return (super().worth(force) + weight * (self.routers if force.routed else 1)) * 0.8

    def _shot(self, shooters: Force, target: Force, band: int, effort: Effort) -> tuple[Kills, float]:
        """What a turn's shooting kills, and the share of turns in which it can be done."""
        troops = as_troops(shooters.kind.troop)
        if troops.creature_traits.grade:
            return (BURST, BURST), open_to_magic(target) * (0.5 if effort else 1.0)
        if troops.engine:
            return (BURST, BURST), 0.0 if effort else 1 / troops.engine.turns_per_shot
        if not (troops.missile and as_troops(target.kind.troop).creature_traits.normal_missiles):
            return (0.0, 0.0), 0.0
        rate = missiles.rate_of_fire(troops.missile, effort / 2)
        volley = missiles.Volley(
            body_of(shooters, shooters.figures),
            body_of(target, target.figures),
            min(shooters.figures, shooters.files * NUMBERS.shooting_ranks),
            troops.range * band / BANDS,
            "more" if target.sheltered else "none",
        )
        mean, variance = _moments(volley.roll.chances())
        shots = rate.shots / (2 if volley.halved else 1) / as_troops(target.kind.troop).hits_to_kill
        often = (0.4 if rate.roll_off else 1) * (0.7 if troops.missile.reloads else 1)
        return (mean * shots, variance * shots), often

    def kills(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        kills, often = self._shot(shooters, target, band, effort)
        return kills[0] * often

    def _volley(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        kills, often = self._shot(shooters, target, band, effort)
        return often and often * (1 - _spared(target, kills))

    def _melee(self, assaults: tuple[Assault, ...], defender: Force) -> MeleeEstimate:
        stands, cost = 1.0, 0.0
        for force, arc, charge, _, _ in assaults:
            if charge and not defender.routed:
                runs = stands * (1 - stands_against(defender, force, arc))
                stands -= runs
                cost += runs * (_driven(defender)["rout"] if as_troops(force.kind.troop).mounted else 1)
        if defender.routed:  # it turns to fight one time in three, and otherwise flees again
            stands, cost = 1 / 3, 2 / 3 * DRIVEN["rout"]
        fought = self._rounds(assaults, defender)
        return MeleeEstimate(
            cost + stands * fought.defender, tuple(stands * attacker for attacker in fought.attackers)
        )

    def _rounds(self, assaults: tuple[Assault, ...], defender: Force) -> MeleeEstimate:
        """Follows the mean losses from round to round, for as long as neither side is likely to give way."""
        forces, inches = [defender, *(assault.force for assault in assaults)], fronts(assaults, defender)
        fallen, spread, kept = ([0.0] * len(forces) for _ in range(3))
        going, first = 1.0, assaults[0]
        if defender.kind.range and first.fresh and first.arc is Arc.FRONT and not defender.routed:
            (mean, variance), often = self._shot(defender, first.force, 2, Effort.HALF)
            fallen[1], spread[1] = PASSING * often * mean, PASSING * often * variance
        for turn in range(ROUNDS):
            kills = [[0.0, 0.0] for _ in forces]
            for at, ((force, arc, charge, fresh, _), front) in enumerate(
                zip(assaults, inches, strict=True), 1
            ):
                opening = fresh and not turn
                front *= 1 if opening else 1.4  # figures lap round
                dealt = blow_of(
                    force, defender, front, arc if turn < 2 else Arc.FRONT, True, charge and opening
                )
                kills[0] = [kills[0][0] + dealt[0], kills[0][1] + dealt[1]]
                if arc is not Arc.REAR or turn:
                    kills[at] = list(blow_of(defender, force, front, Arc.FRONT, False, False))
            ends, driven = _verdicts(
                forces, fallen, kills, not turn and any(assault.charge for assault in assaults)
            )
            ends = 1.0 if turn == ROUNDS - 1 or going * (1 - ends) < 0.1 else ends
            for at, force in enumerate(forces):
                fallen[at], spread[at] = fallen[at] + kills[at][0], spread[at] + kills[at][1]
                yielded = driven[bool(at)] * _can_be_driven(force, forces)
                kept[at] += going * (ends - yielded) * _spared(force, (fallen[at], spread[at]))
            going *= 1 - ends
            if not going:
                break
        return MeleeEstimate(1 - kept[0], tuple(1 - share for share in kept[1:]))


def _can_be_driven(force: Force, forces: list[Force]) -> bool:
    if not force.kind.troop.family:
        return True
    fearless = is_fearless(as_troops(force.kind.troop).creature_traits)
    return not fearless and odds.weighs_morale([body_of(other, other.figures) for other in forces])


def _driven(force: Force, followed: bool = False) -> dict[str, float]:
    costs = DRIVEN | (CORNERED if force.cornered else ROOM)
    return costs | {"fall_back": FOLLOWED} if followed else costs


def _verdicts(
    forces: list[Force], fallen: list[float], kills: list[list[float]], charged: bool
) -> tuple[float, list[float]]:
    """The chance that a round ends the melee, and what that costs the defender and the attackers."""
    sides = []
    for members in [0], range(1, len(forces)):
        figures = sum(max(0.5, forces[at].figures - fallen[at]) for at in members)
        worth = sum(
            max(0.5, forces[at].figures - fallen[at]) * body_of(forces[at], 1).rating for at in members
        )
        total = sum(kills[at][0] for at in members), sum(kills[at][1] for at in members)
        sides.append(
            [
                (
                    SideAfterBlows(round(lost), round(figures - lost), round(worth * (1 - lost / figures))),
                    share,
                )
                for lost, share in _outcomes(total, figures)
            ]
        )
    ends, driven, costs = 0.0, [0.0, 0.0], (_driven(forces[0], charged), _driven(forces[1]))
    for one, chance in sides[0]:
        for other, share in sides[1]:
            for die in 2, 5:
                loser, row, _ = post_melee.verdict(one, other, die)
                ends += chance * share / 2 * (row.result != "continues")
                driven[loser] += chance * share / 2 * costs[loser][row.result]
    return ends, driven
