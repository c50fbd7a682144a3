"""Chainmail's mass battles: both sides strike at once, and the weightier side holds the ground."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from statistics import NormalDist

from board.bot.model.estimator import (
    CACHE_SIZE,
    Damage,
    Effort,
    ExpectedFate,
    Force,
    Front,
    Melee,
    MeleeRole,
)
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.estimator import ChainmailEstimator
from board.games.chainmail.mass import expected_losses
from board.games.chainmail.mass.expected_losses import body_of
from board.games.chainmail.queries import as_troops, is_hedgehog
from board.table.block import Arc
from rules.chainmail import odds, post_melee
from rules.chainmail.numbers import NUMBERS
from rules.fantasy.abilities import is_fearless
from rules.profiles import Profile

ROUNDS = 3
COSTS = {"fall_back": 0.04, "retreat": 0.35, "rout": 0.45, "surrender": 1.0}
"""The share of its worth that each result costs a loser. Some never come back."""
FOLLOWED = 0.15
"""What it costs to fall back from a charge, which then comes on again."""
CAUGHT = 0.8
"""What it costs to be caught in flight, and to flee again."""
WORN = 0.35
"""The share of their worth that the survivors have lost by the time that a unit can bear no more."""
MIDWAY = 2
"""The band of their range in which shooters fire at those who come at them."""
SPREAD = -1.22, 0.0, 1.22
"""Three outcomes, in standard deviations, that stand for all the ways that dice can fall."""
DIE = Damage.of(dict.fromkeys(range(1, 7), 1 / 6))
"""The mean and the variance of the morale die."""
NEGLIGIBLE = 0.02
"""A chance too small to be worth following."""


@lru_cache(maxsize=CACHE_SIZE)
def _fitness(force: Force, figures: int) -> float:
    """What a unit is good for with so many left: less as it nears its end, and nothing if it runs."""
    divisor = as_troops(force.kind.troop).loss_divisor
    worn = min(1.0, (force.mustered - figures) * divisor / (2 * force.mustered))
    return expected_losses.survives(force, figures) * figures * (1 - WORN * worn)


def _outcomes(kills: Damage, most: float) -> list[float]:
    deviation = math.sqrt(kills.variance)
    return [min(most, max(0.0, kills.mean + step * deviation)) for step in SPREAD]


@lru_cache(maxsize=CACHE_SIZE)
def _spared(force: Force, kills: Damage) -> tuple[float, float]:
    """After some losses, the share of its worth that a unit keeps, and the chance that it stays."""
    kept = stays = 0.0
    for lost in _outcomes(kills, force.figures):
        whole, part = divmod(force.figures - lost, 1)
        for left, chance in (int(whole), 1 - part), (int(whole) + 1, part):
            if chance:
                kept += chance * _fitness(force, left)
                stays += chance * expected_losses.survives(force, left)
    return min(1.0, kept / len(SPREAD) / (_fitness(force, force.figures) or 1)), stays / len(SPREAD)


class MassEstimator(ChainmailEstimator):
    join_within = NUMBERS.join_within
    odds_options = ("extra_dice",)

    def force(self, view: State, unit: Unit) -> Force:
        return (
            super()
            .force(view, unit)
            ._replace(
                mustered=max(unit.mustered, unit.figures),
                tested=unit.get(counters.TESTED),
                tired=unit.get(counters.TIRED),
                loose=unit.block.spread > 0,
                square=unit.block.outward,
                hedgehog=is_hedgehog(view, unit),
                halted=as_troops(view.troop(unit)).mounted
                and unit.side is not self.referee.acting(view)
                and not (unit.get(counters.MOVED) or unit.get(counters.UNDER_WAY)),
            )
        )

    def worth(self, force: Force) -> float:
        """The price list makes little of numbers and steadiness, which win melees."""
        weight = force.figures * as_troops(force.kind.troop).morale_rating * 0.1
        return (super().worth(force) + weight * (self.routers if force.routed else 1)) * 0.8

    def figure_worth(self, troop: Profile) -> float:
        """The price list makes little of numbers and steadiness, which win melees."""
        return (troop.price(1) + 0.1 * as_troops(troop).morale_rating) * 0.8

    def files_allowed(self, force: Force) -> tuple[int, int]:
        """Swiss keep the formation in which they strike hardest."""
        if not as_troops(force.kind.troop).has("swiss"):
            return super().files_allowed(force)
        return min(force.files, NUMBERS.swiss_files), max(force.files, force.figures // NUMBERS.swiss_ranks)

    def joins(self, view: State, unit: Unit) -> bool:
        troops = as_troops(view.troop(unit))
        keen = not (troops.shooters or troops.wheeled or troops.creature_traits.grade or unit.routed)
        return keen and unit.spent <= troops.move / 2

    def blow(self, own: Force, enemy: Force, figures: int, blow: MeleeRole, arc: Arc, charge: bool) -> Damage:
        if blow is MeleeRole.STRIKE or (blow is MeleeRole.REPLY and own.struck_on(arc) is Arc.REAR):
            return Damage()
        if blow in (MeleeRole.OPENING, MeleeRole.HELPING):
            return expected_losses.blow(own, enemy, figures, arc, True, charge, False)
        return expected_losses.blow(own, enemy, figures, Arc.FRONT, False, False, blow is MeleeRole.REPLY)

    def scare(self, own: Force, enemy: Force, arc: Arc, charge: bool) -> float:
        return 1 - expected_losses.stands_against(enemy, own, arc) if charge else 0.0

    def _shot(self, shooters: Force, target: Force, band: int, effort: Effort) -> Damage:
        kills, often = expected_losses.shot(shooters, target, band, effort)
        return kills.sometimes(often)

    def _volley(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        kills, often = expected_losses.shot(shooters, target, band, effort)
        return often and often * (1 - _spared(target, kills)[0])

    def _combat(self, melee: Melee) -> tuple[ExpectedFate, ...]:
        """Sums over which of the forces stand to fight at all."""
        shot = self._on_the_way_in(melee)
        tests, fates = _first_tests(melee, shot), [ExpectedFate()] * len(melee.forces)
        for stood in product((True, False), repeat=len(tests)):
            chance, fled = 1.0, {}
            for (number, (stands, fate)), stays in zip(tests.items(), stood, strict=True):
                chance *= stands if stays else 1 - stands
                if not stays:
                    fled[number] = fate
            if not chance:
                continue
            fronts = tuple(front for front in melee.fronts if not fled.keys() & front[:2])
            fought = _rounds(melee._replace(fronts=fronts), shot) if fronts else {}
            for number, fate in (fought | fled).items():
                parts = zip(fates[number], fate, strict=True)
                fates[number] = ExpectedFate(*(total + chance * part for total, part in parts))
        return tuple(fates)

    def _on_the_way_in(self, melee: Melee) -> dict[int, Damage]:
        """What each force in a melee loses before the first blow, to shooters who were free until then."""
        fallen = dict.fromkeys(range(len(melee.forces)), Damage())
        busy = set[int]()
        for attacker, defender, arc, _, fresh, *_ in melee.fronts:
            shooters = melee.forces[defender]
            if (
                fresh
                and arc is Arc.FRONT
                and shooters.kind.range
                and not (shooters.routed or defender in busy)
            ):
                shot = self.passing_shot(shooters, melee.forces[attacker], MIDWAY)
                fallen[attacker] = fallen[attacker].plus(shot)
            busy |= {attacker, defender}
        return fallen


def _first_tests(melee: Melee, shot: Mapping[int, Damage]) -> dict[int, tuple[float, ExpectedFate]]:
    """For each force that may be gone before any blow: the chance that it stays, and its fate if not."""
    tests = {}
    for number, force in enumerate(melee.forces):
        kills = shot[number]
        stands = _spared(force, kills)[1] if kills.mean else 1.0
        cost, fallen = 1 - stands, (1 - stands) * kills.mean
        for front in melee.fronts:
            if front.charge and front.defender == number:
                charger = melee.forces[front.attacker]
                runs = stands * (1 - expected_losses.stands_against(force, charger, front.arc))
                price = COSTS["rout"] if as_troops(charger.kind.troop).mounted else 1.0
                stands, cost = stands - runs, cost + runs * price
        if force.routed:
            tests[number] = expected_losses.rallies_at_bay(force), ExpectedFate(CAUGHT, 0.0, 1.0)
        elif stands < 1 - NEGLIGIBLE:
            tests[number] = stands, ExpectedFate(cost / (1 - stands), fallen / (1 - stands), 1.0)
    return tests


def _rounds(melee: Melee, shot: Mapping[int, Damage]) -> dict[int, ExpectedFate]:
    """Follows the mean losses from round to round, for as long as neither side is likely to give way."""
    forces, lengths, rounds = melee.forces, melee.contact_lengths(), melee.rounds or ROUNDS
    fallen = {number: shot[number] for front in melee.fronts for number in front[:2]}
    dead = {number: kills.mean for number, kills in fallen.items()}
    kept, stayed, going = dict.fromkeys(fallen, 0.0), dict.fromkeys(fallen, 0.0), 1.0
    for turn in range(rounds):
        kills = _blows(melee, lengths, turn)
        results = _verdicts(melee, fallen, kills)
        ends = sum(sum(side.values()) for side in results)
        last = turn == rounds - 1 or going * (1 - ends) < 0.1
        ends = 1.0 if last else ends
        for number in fallen:
            fallen[number] = fallen[number].plus(kills[number])
            dead[number] += going * kills[number].mean
            cost, flees = _driven(melee, number, results[number >= melee.own], not turn)
            share, stays = _spared(forces[number], fallen[number])
            kept[number] += going * (ends - cost) * share
            stayed[number] += going * (ends - flees) * stays
        if last:
            break
        going *= 1 - ends
    fates = {}
    for number, force in ((number, forces[number]) for number in fallen):
        arrived = (
            _spared(force, shot[number])[1] if shot[number].mean else 1.0
        ) or 1.0  # it passed that test
        share, broken = (max(0.0, 1 - part / arrived) for part in (kept[number], stayed[number]))
        fates[number] = ExpectedFate(share, min(dead[number], force.figures), broken)
    return fates


def _blows(melee: Melee, lengths: list[float], turn: int) -> dict[int, Damage]:
    """What each force loses in one round."""
    forces, kills, blow = melee.forces, defaultdict[int, Damage](Damage), expected_losses.blow
    free = [force.figures for force in forces]

    def fighting(number: int, inches: float) -> int:
        figures = min(free[number], math.ceil(inches / forces[number].kind.width - 1e-6))
        free[number] -= figures
        return figures

    for (attacker, defender, arc, charge, fresh, *_), inches in zip(melee.fronts, lengths, strict=True):
        opening, pair = fresh and not turn, (forces[attacker], forces[defender])
        dealt = blow(*pair, fighting(attacker, inches), arc, True, charge and opening, False)
        kills[defender] = kills[defender].plus(dealt)
        if pair[1].struck_on(arc) is not Arc.REAR:
            reply = blow(
                *pair[::-1], fighting(defender, inches), Arc.FRONT, False, False, opening and pair[1].halted
            )
            kills[attacker] = kills[attacker].plus(reply)
    for front in melee.fronts:
        if turn or not front.fresh:
            for lapper, enemy, chance in _lappers(melee, front, free):
                lapping, replies = _laps(forces[lapper], free[lapper], forces[enemy])
                dealt = blow(forces[lapper], forces[enemy], lapping, Arc.LEFT, False, False, False)
                reply = blow(forces[enemy], forces[lapper], replies, Arc.FRONT, False, False, False)
                kills[enemy] = kills[enemy].plus(dealt.sometimes(chance))
                kills[lapper] = kills[lapper].plus(reply.sometimes(chance))
            free[front.attacker] = free[front.defender] = 0
    return kills


def _lappers(melee: Melee, front: Front, free: Sequence[int]) -> list[tuple[int, int, float]]:
    """Each party that may get round the other, the other, and the chance. Pole arms keep their ranks."""
    pairs = [front[:2], front[1::-1]] if front.arc is Arc.FRONT else [front[:2]]
    pairs = [
        pair for pair in pairs if free[pair[0]] and not as_troops(melee.forces[pair[0]].kind.troop).pole_arms
    ]
    if len(pairs) < 2:
        return [(lapper, enemy, 1.0) for lapper, enemy in pairs]
    chance = expected_losses.laps_first(*(melee.forces[number].face(Arc.FRONT) for number in front[:2]))
    return [(front.attacker, front.defender, chance), (front.defender, front.attacker, 1 - chance)]


@lru_cache(maxsize=CACHE_SIZE)
def _laps(force: Force, spare: int, enemy: Force) -> tuple[int, ...]:
    inches = (
        force.kind.width,
        force.kind.move * NUMBERS.lap_moves,
        enemy.face(Arc.FRONT),
        enemy.face(Arc.LEFT),
        enemy.kind.depth,
    )
    found = expected_losses.lapping(spare, *inches)
    return tuple(map(round, found))


def _verdicts(
    melee: Melee, fallen: Mapping[int, Damage], kills: Mapping[int, Damage]
) -> list[dict[str, float]]:
    """For each side, the chance of each result that drives it back. The gap is taken as a bell curve."""
    worth = variance = 0.0
    survivors, lost = [0.0, 0.0], [0.0, 0.0]
    for number, before in fallen.items():
        force, side, (mean, spread) = melee.forces[number], number >= melee.own, kills[number]
        left, rating = max(0.5, force.figures - before.mean - mean), rating_of(force)
        survivors[side] += left
        lost[side] += mean
        worth += -left * rating if side else left * rating
        variance += spread * (expected_losses.morale_lead(rating, 1, 1, DIE.mean) ** 2 + DIE.variance)
    lead = expected_losses.morale_lead(worth, survivors[0] - survivors[1], lost[1] - lost[0], DIE.mean)
    gap = NormalDist(lead, math.sqrt(variance + DIE.variance * (lost[1] - lost[0]) ** 2) + 0.1)
    scale = 2 if round(max(survivors)) < NUMBERS.small_melee else 1
    results = []
    for behind in -gap, gap:
        found, worse = defaultdict[str, float](float), 0.0
        for row in post_melee.RESULTS[:0:-1]:
            at_least = 1 - behind.cdf((row.diff_min - 0.5) / scale)
            found[row.result] += at_least - worse
            worse = at_least
        results.append(dict(found))
    return results


@lru_cache(maxsize=CACHE_SIZE)
def rating_of(force: Force) -> int:
    """What each of its figures counts for in post-melee morale."""
    return body_of(force, force.figures).rating


def _driven(melee: Melee, number: int, results: Mapping[str, float], opening: bool) -> tuple[float, float]:
    """What post-melee morale is expected to cost one force, and the chance that it flees or surrenders."""
    force = melee.forces[number]
    if force.kind.troop.family:
        bodies = [body_of(other, other.figures) for other in melee.forces]
        if is_fearless(bodies[number].nature) or not odds.weighs_morale(bodies):
            return 0.0, 0.0
    charged = opening and any(front.charge and front.defender == number for front in melee.fronts)
    costs = COSTS | {"fall_back": FOLLOWED} if charged else COSTS
    cost = sum(chance * costs[result] for result, chance in results.items())
    return cost, results["retreat"] + results["rout"] + results["surrender"]
