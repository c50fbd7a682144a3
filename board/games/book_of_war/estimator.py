"""The bots' estimates of Book of War's volleys and melees, in either edition."""

import math

from board.bot.model.estimator import (
    BANDS,
    Assault,
    Effort,
    Estimator,
    Force,
    MeleeEstimate,
    TroopFacts,
    fronts,
)
from board.engine.state import State, Unit
from board.games.book_of_war import counters, expected_losses
from board.games.book_of_war.expected_losses import NO_LOSS, ExpectedLoss, Victim
from board.games.book_of_war.queries import SIGHT, as_troops
from board.table.block import Arc
from board.table.terrain import Ground
from rules.book_of_war import modifiers
from rules.book_of_war.numbers import GOING, NUMBERS
from rules.book_of_war.odds import HARDY
from rules.book_of_war.troops import BookOfWarTroop, rank_count
from rules.profiles import Profile

NARROW, DEEP = 2.0, 6.0
"""The inches across and from front to back beyond which no column is formed."""
BROAD = 6.0
"""The inches across beyond which horse form no line."""
ROUNDS = 3
"""The rounds for which a melee is followed. Among hardy troops it is two more."""
FADING = 0.85
"""The chance that a melee is left to itself for another round."""
SETTLED = 0.12
"""A melee is followed no further once it is so unlikely to be going on."""


def _has_wand(troops: BookOfWarTroop) -> bool:
    return any(troop.has("wand") for troop in (troops, troops.leader) if troop)


class _MeanUnit:
    """A unit in the course of a melee, at its mean strength."""

    def __init__(self, force: Force) -> None:
        self.force, self.kind = force, force.kind
        self.health = as_troops(force.kind.troop).health
        self.whole = self.left = force.figures - force.marked / self.health
        self.standing = 1.0

    @property
    def figures(self) -> int:
        return max(1, math.ceil(self.left - 0.5 / self.health))

    @property
    def victim(self) -> Victim:
        marked = round((self.figures - self.left) * self.health)
        return Victim(self.kind, self.figures, max(0, min(self.health - 1, marked)))

    def suffer(self, loss: ExpectedLoss, chance: float) -> None:
        """Takes a loss. Units that stand are those that lost least, so only most of it is carried on."""
        lost, broken = loss
        self.standing *= 1 - chance * (lost >= self.left if self.force.routed else broken)
        left = self.left - chance * lost * (1 if self.force.routed else 1 - broken / 2)
        self.left = max(0.5 / self.health, left)

    @property
    def share_lost(self) -> float:
        return 1 - self.standing * self.left / self.whole


class BookOfWarEstimator(Estimator):
    sight = SIGHT
    shelter = frozenset(Ground(kind) for kind, going in GOING.items() if not going.open)
    blind = frozenset(Ground(kind) for kind, going in GOING.items() if not going.shooting)
    overhead = 0.55
    routers = 0.25
    withdraws = alternates = True
    obstructed = 0.35

    def force(self, view: State, unit: Unit) -> Force:
        troops = as_troops(view.troop(unit))
        troops = troops.led_by(as_troops(view.troop(unit.leader))) if unit.leader else troops
        kind = self.kind(troops, view.get(counters.WEATHER) or "")
        return Force(kind, unit.figures, unit.block.files, unit.routed, marked=unit.hits)

    def frontages(self, force: Force) -> list[int]:
        """Foot in column have many to lap round the enemy, and horse in line strike a heavy first blow.

        A wide front is also a poor mark for a wand.
        """
        if force.kind.range or force.kind.reach:
            return []
        if as_troops(force.kind.troop).mounted:
            line = min(force.figures, math.floor(BROAD / force.kind.width))
            return [force.files, line] if line > force.files else []
        narrow = max(math.ceil(NARROW / force.kind.width), math.ceil(force.figures * force.kind.depth / DEEP))
        wide = min(
            self.referee.usual_files(force.kind.troop, force.figures), force.files + NUMBERS.files_per_turn
        )
        other = max(narrow, force.files - NUMBERS.files_per_turn) if narrow < force.files else wide
        return [force.files, other] if other != force.files else []

    def widest(self, force: Force, inches: float) -> int:
        return min(force.figures, force.files + min(NUMBERS.files_per_turn, int(inches / NUMBERS.file_price)))

    def _kind(self, troop: Profile, weather: str = "") -> TroopFacts:
        troops = as_troops(troop)
        kind = TroopFacts(troop, fights=troops.attacks > 0)
        kind.reach, kind.weather = troops.reach, weather
        weather_now = expected_losses.weather_for(kind)
        shoots = troops.rate and not (
            weather_now.stops_shooting or modifiers.weather_stops_shot(troops, weather_now)
        )
        if shoots:
            kind.range = troops.range
        else:
            kind.range = NUMBERS.wand_range if _has_wand(troops) else 0
        return kind

    def _shot(self, shooters: Force, target: Force, band: int, effort: Effort) -> ExpectedLoss:
        troops, kind = as_troops(shooters.kind.troop), shooters.kind
        lost, broken = NO_LOSS
        if troops.rate and effort is not Effort.MORE:
            firers = min(
                shooters.figures, shooters.files * (troops.edition.shooting_ranks or shooters.figures)
            )
            inches = kind.range / (1 if band > BANDS / 2 else 2)
            lost, broken = expected_losses.volley(
                kind, firers, _MeanUnit(target).victim, inches, bool(effort)
            )
        if _has_wand(troops) and effort is not Effort.MORE:
            inches = min(NUMBERS.wand_range, kind.range * (band - 0.5) / BANDS)
            more, routs = expected_losses.bolts(kind, _MeanUnit(target).victim, target.files, inches)
            lost, broken = lost + more, min(1.0, broken + routs)
        return min(target.figures, lost), broken

    def kills(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        return self._shot(shooters, target, band, effort)[0]

    def _volley(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        body = _MeanUnit(target)
        if shooters.kind.reach:  # the band is then the share of its files that reach
            body.suffer(
                self._blow(_MeanUnit(shooters), body, shooters.files * band / BANDS, False, False), 1.0
            )
        else:
            body.suffer(self._shot(shooters, target, band, effort), 1.0)
        return body.share_lost

    def _blow(
        self, striker: _MeanUnit, target: _MeanUnit, fighting: float, rough: bool, rear: bool
    ) -> ExpectedLoss:
        figures = max(1, min(round(fighting), striker.figures))
        return expected_losses.blow(striker.kind, figures, target.victim, rear or target.force.routed, rough)

    def _melee(self, assaults: tuple[Assault, ...], defender: Force) -> MeleeEstimate:
        defending, bodies = _MeanUnit(defender), [_MeanUnit(other.force) for other in assaults]
        inches, rough = fronts(assaults, defender), defender.sheltered
        if as_troops(defender.kind.troop).pikes and not (rough or defender.routed):
            first = next((at for at, other in enumerate(assaults) if other.arc is Arc.FRONT), None)
            if first is not None and assaults[first].fresh:
                files = min(defender.files, math.ceil(inches[first] / defender.kind.width))
                ranks = min(2, rank_count(defender.figures, defender.files))
                bodies[first].suffer(
                    expected_losses.strike(defender.kind, files, ranks, bodies[first].victim), 1.0
                )
        hardy = max(defending.health, bodies[0].health) >= HARDY
        for turn in range(ROUNDS + 2 if hardy else ROUNDS):
            for assault, body, front in zip(assaults, bodies, inches, strict=True):
                fighting = self._fighting(body, front, defending, turn + (not assault.fresh))
                if not body.force.routed:
                    blow = self._blow(body, defending, fighting, rough, assault.arc is Arc.REAR)
                    defending.suffer(blow, body.standing * FADING**turn)
            if defender.routed:
                break
            for at, (body, front) in enumerate(zip(bodies, inches, strict=True)):
                fighting = self._fighting(defending, front, body, 0 if at else turn + 1)
                blow = self._blow(
                    defending, body, min(fighting, defending.left * front / sum(inches)), rough, False
                )
                body.suffer(blow, defending.standing * FADING**turn)
            if defending.standing * max(body.standing for body in bodies) < SETTLED:
                break
        return MeleeEstimate(defending.share_lost, tuple(body.share_lost for body in bodies))

    def _fighting(self, body: _MeanUnit, front: float, enemy: _MeanUnit, laps: int) -> float:
        """The figures in contact once a unit has had so many turns in which to lap round."""
        if as_troops(enemy.kind.troop).solo:
            return 1
        touching = min(body.force.files, math.ceil(front / body.kind.width))
        room = (
            2 * enemy.force.face(Arc.LEFT) + 1.5 * enemy.force.face(Arc.FRONT)
        ) / body.kind.width - touching
        return touching + max(0.0, min(body.left - body.force.files, room, laps * NUMBERS.lappers_per_turn))
