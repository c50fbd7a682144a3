"""The bots' estimates of Book of War's volleys and melees, in either edition."""

import math
from collections.abc import Sequence
from functools import reduce

from board.bot.model.estimator import (
    BANDS,
    BattleConditions,
    Damage,
    Effort,
    Estimator,
    ExpectedFate,
    Force,
    Front,
    Melee,
    MeleeRole,
    TroopFacts,
)
from board.bot.simulator.compiled import compiled
from board.engine.state import State, Unit
from board.games.book_of_war import counters, expected_losses
from board.games.book_of_war.expected_losses import Harm, Victim, has_wand
from board.games.book_of_war.queries import SIGHT, as_troops
from board.table.block import Arc
from board.table.terrain import Ground
from rules.book_of_war import attack, modifiers
from rules.book_of_war.numbers import GOING, NUMBERS
from rules.book_of_war.odds import HARDY
from rules.book_of_war.troops import rank_count
from rules.profiles import Profile

ROUNDS = 3
"""The rounds for which a melee is followed. Among hardy troops it is two more."""
FADING = 0.85
"""The chance that a melee is left to itself for another round."""
RAGGED = 0.6
"""What is usually left of a back rank, off which the losses come."""
OVERHANG = 0.5
"""The figures by which a wider front is likely to overlap the ends of a narrower one."""
BESIDE = 0.5
"""The figures that strike back for each one that laps onto a flank."""
RALLIED = 0.4
"""What is left of the worth of those who rout with room to rally."""
FEW = 3
"""One hit marked on so many figures or more is overlooked, so that their odds can be reused."""
SETTLED = 0.12
"""A melee is followed no further once it is so unlikely to be going on."""


def _shoots(kind: TroopFacts) -> bool:
    troops, weather = as_troops(kind.troop), expected_losses.weather_for(kind)
    return bool(troops.rate) and not (weather.stops_shooting or modifiers.weather_stops_shot(troops, weather))


class _MeanUnit:
    """A unit in the course of a melee, at its mean strength."""

    def __init__(self, force: Force) -> None:
        self.force, self.kind = force, force.kind
        self.health = as_troops(force.kind.troop).health
        self.whole = self.left = force.figures - force.marked / self.health
        self.standing, self.fallen = 1.0, 0.0

    @property
    def figures(self) -> int:
        return max(1, math.ceil(self.left - 0.5 / self.health))

    @property
    def victim(self) -> Victim:
        marked = round((self.figures - self.left) * self.health)
        return Victim(self.kind, self.figures, max(0, min(self.health - 1, marked)), self.force.routed)

    def suffer(self, attacks: Sequence[tuple[Harm, float]]) -> None:
        """Takes a turn's attacks, each made with some chance, and one morale test for them all."""
        ranked, victim = sorted(attacks, key=lambda each: -each[1]), self.victim
        gone = carried = 0.0
        for count, (_, chance) in enumerate(ranked, 1):
            if exactly := chance - (ranked[count][1] if count < len(ranked) else 0.0):
                lost, broken, borne = expected_losses.loss(victim, tuple(harm for harm, _ in ranked[:count]))
                self.fallen += self.standing * exactly * lost
                gone, carried = gone + exactly * broken, carried + exactly * borne
        self.standing *= 1 - gone
        self.left = max(0.5 / self.health, self.left - carried / max(1 - gone, 1e-6))

    @property
    def fate(self) -> ExpectedFate:
        kept = self.standing * self.left
        if not self.force.routed:
            kept += RALLIED * max(0.0, self.whole - self.fallen - kept)
        return ExpectedFate(1 - kept / self.whole, self.fallen, 1 - self.standing)


def _fighting(body: _MeanUnit, inches: float, enemy: _MeanUnit, laps: int, lapped: int) -> float:
    """The figures in contact once a unit has had so many turns in which to lap round, and the enemy so many.

    Those who lap along a wider front bring more of it into the fight.
    """
    if enemy.kind.troop.alone:
        return 1
    files, width = body.force.files, body.kind.width
    touching = min(files, math.ceil(inches / width - 1e-6))
    spare = max(0.0, enemy.left - enemy.force.files)
    lappers = min(spare, lapped * NUMBERS.lappers_per_turn) * enemy.kind.width / width
    along = min(lappers, files - touching)
    beside = min(lappers - along, 2 * (body.left / files - 1)) * BESIDE
    room = lapping_room(enemy.force.face(Arc.FRONT), enemy.force.face(Arc.LEFT)) / width - touching
    lapping = max(0.0, min(room, laps * NUMBERS.lappers_per_turn))
    return touching + along + max(0.0, min(body.left - files, beside + lapping))


@compiled
def lapping_room(width: float, depth: float) -> float:
    """The inches round a block along which an enemy who laps it is likely to find room."""
    return 1.5 * width + 2 * depth


class BookOfWarEstimator(Estimator):
    sight = SIGHT
    shelter = frozenset(Ground(kind) for kind, going in GOING.items() if not going.open)
    blind = frozenset(Ground(kind) for kind, going in GOING.items() if not going.shooting)
    routers = 0.25
    withdraws = alternates = True
    odds_options = ("extreme_range",)

    def conditions(self, view: State) -> BattleConditions:
        return BattleConditions(super().conditions(view).options, view.get(counters.WEATHER) or "")

    def troop(self, view: State, unit: Unit) -> Profile:
        troops = as_troops(view.troop(unit))
        return troops.led_by(as_troops(view.troop(unit.leader))) if unit.leader else troops

    def force(self, view: State, unit: Unit) -> Force:
        kind = self.kind_of(view, unit)
        marked = unit.hits if as_troops(kind.troop).health > 2 or unit.figures < FEW else 0
        return Force(kind, unit.figures, unit.block.files, unit.routed, marked=marked)

    def files_allowed(self, force: Force) -> tuple[int, int]:
        """Pikes strike harder from a second rank."""
        pikes = as_troops(force.kind.troop).has("pikes")
        return 1, max(force.files, force.figures // 2) if pikes else force.figures

    def _kind(self, troop: Profile, conditions: BattleConditions) -> TroopFacts:
        troops, kind = as_troops(troop), TroopFacts(troop, conditions)
        kind.fights, kind.reach = troops.attacks > 0, troops.reach
        if _shoots(kind):
            kind.range = attack.longest_shot(troops, kind.options["extreme_range"] == "on")
            kind.left_arc = kind.right_arc = NUMBERS.arc
        else:
            kind.range = NUMBERS.wand_range if has_wand(troops) else 0
        return kind

    def blow(self, own: Force, enemy: Force, figures: int, blow: MeleeRole, arc: Arc, charge: bool) -> Damage:
        figures = 1 if enemy.kind.troop.alone else figures
        if blow is MeleeRole.STRIKE:
            return expected_losses.strike(own.kind, figures, own.figures // own.files, enemy.kind).damage
        rear = arc is Arc.REAR and blow is not MeleeRole.REPLY
        return expected_losses.blow(own.kind, figures, enemy.kind, rear, own.sheltered).damage

    def scare(self, own: Force, enemy: Force, arc: Arc, charge: bool) -> float:
        return expected_losses.blow(own.kind, 1, enemy.kind, False, False).fright

    def _missiles(self, shooters: Force, target: Force, band: int, effort: Effort) -> list[Harm]:
        troops, kind, harms = as_troops(shooters.kind.troop), shooters.kind, list[Harm]()
        if effort is Effort.MORE or not kind.range:
            return harms
        inches = kind.range * (band - 0.5) / BANDS
        if _shoots(kind):
            ranks = troops.edition.shooting_ranks or shooters.figures
            firers, half = min(shooters.figures, shooters.files * ranks), troops.range / 2
            farthest = half * math.ceil(inches / half)  # short, long or extreme range
            harms.append(expected_losses.volley(kind, firers, target.kind, farthest, bool(effort)))
        if has_wand(troops):
            inches = min(NUMBERS.wand_range, inches)
            harms.append(
                expected_losses.bolts(kind, target.kind, rank_count(target.figures, target.files), inches)
            )
        return harms

    def _shot(self, shooters: Force, target: Force, band: int, effort: Effort) -> Damage:
        harms = self._missiles(shooters, target, band, effort)
        return reduce(Damage.plus, (harm.damage for harm in harms), Damage())

    def _volley(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        if shooters.kind.reach:  # the band is then the share of its files that reach
            files = max(1, min(round(shooters.files * band / BANDS), shooters.figures))
            harms = [expected_losses.blow(shooters.kind, files, target.kind, target.routed, False)]
        else:
            harms = self._missiles(shooters, target, band, effort)
        body = _MeanUnit(target)
        body.suffer([(harm, 1.0) for harm in harms])
        return body.fate.share

    def _combat(self, melee: Melee) -> tuple[ExpectedFate, ...]:
        """The acting side strikes first in each round."""
        bodies, lengths = [_MeanUnit(force) for force in melee.forces], melee.contact_lengths()
        own, enemies = bodies[: melee.own], bodies[melee.own :]
        _meet_the_pikes(melee, bodies, lengths)
        hardy = max(own[0].health, enemies[0].health) >= HARDY
        for turn in range(melee.rounds or (ROUNDS + 2 if hardy else ROUNDS)):
            for acting in True, False:
                _attack(melee, bodies, lengths, acting, turn)
            going = max(body.standing for body in own) * max(body.standing for body in enemies)
            if going < SETTLED or all(body.force.routed for body in enemies):
                break
        return tuple(body.fate for body in bodies)


def _meet_the_pikes(melee: Melee, bodies: Sequence[_MeanUnit], lengths: Sequence[float]) -> None:
    """Pikes on open ground strike the first who comes against their front."""
    met = set[int]()
    for (attacker, defender, arc, _, fresh, *_), inches in zip(melee.fronts, lengths, strict=True):
        pikes = melee.forces[defender]
        if arc is not Arc.FRONT or defender in met or not as_troops(pikes.kind.troop).pikes:
            continue
        met.add(defender)
        if fresh and not (pikes.sheltered or pikes.routed):
            files = min(pikes.files, math.ceil(inches / pikes.kind.width - 1e-6))
            ranks = min(2, rank_count(pikes.figures, pikes.files))
            harm = expected_losses.strike(pikes.kind, files, ranks, bodies[attacker].kind)
            bodies[attacker].suffer([(harm, 1.0)])


def _attack(
    melee: Melee, bodies: Sequence[_MeanUnit], lengths: Sequence[float], acting: bool, turn: int
) -> None:
    """One side's blows. A unit laps round its first enemy, unless its spare ranks are beset themselves."""
    beset = {front.defender for front in melee.fronts if front.arc is Arc.REAR}
    beset &= {front.defender for front in melee.fronts if front.arc is not Arc.REAR}
    blows = dict[int, list[tuple[int, float, Front]]]()
    for front, inches in zip(melee.fronts, lengths, strict=True):
        striker, target = front[:2] if (front.attacker < melee.own) is acting else front[1::-1]
        laps = 0 if striker in blows or striker in beset else turn + (not (front.fresh and acting))
        if front.arc is Arc.REAR and (turn or not acting):
            inches *= RAGGED
        elif not front.inches:
            inches += OVERHANG * bodies[striker].kind.width
        lapped = 0 if target in beset else turn + (not front.fresh)
        fighting = _fighting(bodies[striker], inches, bodies[target], laps, lapped)
        blows.setdefault(striker, []).append((target, fighting, front))
    attacks = dict[int, list[tuple[Harm, float]]]()
    for striker, struck in blows.items():
        body = bodies[striker]
        if body.force.routed:
            continue
        share = min(1.0, body.figures / sum(fighting for _, fighting, _ in struck))
        chance = body.standing * (1 if melee.rounds else FADING**turn)
        for target, fighting, front in struck:
            victim, rough = bodies[target], melee.forces[front.defender].sheltered
            if len(bodies) == 2:  # whichever has broken, the other broke it, and so still stands
                chance *= max(0.0, body.standing + victim.standing - 1) / (
                    body.standing * victim.standing or 1
                )
            rear = victim.force.routed or (front.attacker == striker and front.arc is Arc.REAR)
            harm = expected_losses.blow(body.kind, max(1, round(fighting * share)), victim.kind, rear, rough)
            if front.fresh and not (turn or victim.force.routed):
                victim.standing *= 1 - chance * harm.fright
            attacks.setdefault(target, []).append((harm, chance))
    for target, suffered in attacks.items():
        bodies[target].suffer(suffered)
