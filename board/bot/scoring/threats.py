"""What the enemy is likely to do in its next move, and how one unit's choice of a place changes that."""

import math
from collections.abc import Container, Sequence
from typing import NamedTuple

from board.bot.model.estimator import Effort
from board.bot.model.position import STRETCH, PlacedUnit, RoughPosition
from board.bot.scoring.doctrine import Doctrine
from board.table.geometry import Pose, between

DOUBT = 0.15
"""The share of an enemy's move over which being in its reach shades into being out of it."""
NEARER = 5.0
"""An enemy is nearly three times as likely to go for a unit that is so many inches nearer."""
SHELTERED = 0.4
"""One who joins a melee loses so much of what he would lose alone."""
SLIPS = 0.25
"""The chance that an enemy whom a friend could attack is left free after all."""
DRAWN_IN = 1.6
"""What it adds to an enemy that he is so near as to strike without moving."""


class Threat(NamedTuple):
    """An attack that an enemy might make on one of ours."""

    chance: float
    """The chance that it can be made."""
    loss: float
    """The points that it would destroy, less those that it would cost."""
    appeal: float
    """How likely it is to be chosen, against the enemy's other attacks."""
    melee: bool


class Threats:
    """The threats that have been worked out in one phase, cached."""

    def __init__(self, position: RoughPosition, doctrine: Doctrine) -> None:
        self.position, self.doctrine = position, doctrine
        self._known: dict[tuple[PlacedUnit, PlacedUnit, bool], Threat | None] = {}

    def threat(
        self, enemy: PlacedUnit, piece: PlacedUnit, locked: bool, standing: Sequence[PlacedUnit]
    ) -> Threat | None:
        """A piece that is `locked` is in melee with somebody else."""
        reach = enemy.facts.threat_radius + piece.half + piece.depth / 2
        if (enemy.x - piece.cx) ** 2 + (enemy.y - piece.cy) ** 2 > reach * reach:
            return None
        key = enemy, piece, locked
        if key not in self._known:
            self._known[key] = self._worst(enemy, piece, locked, standing)
        return self._known[key]

    def _worst(
        self, enemy: PlacedUnit, piece: PlacedUnit, locked: bool, standing: Sequence[PlacedUnit]
    ) -> Threat | None:
        position, doctrine = self.position, self.doctrine
        link = position.link(enemy, piece)
        moves = doctrine.stirring * (1.0 if position.enemy_comes else doctrine.answered)
        shot = 0.0 if locked else doctrine.flinching * max(link.standing, link.shot * moves) * piece.worth
        chance, loss, melee = 1.0, shot, False
        spare, doubt = 1 + doctrine.margin - (link.turns + link.surely) / 2, DOUBT + link.surely - link.turns
        reaches = min(1.0, spare / doubt + 0.5)
        if reaches > 0 and link.turns < STRETCH and enemy.force.kind.fights:
            dealt, taken = position.gain(enemy, piece)
            if enemy.facts.reach:
                dealt, taken = (
                    position.estimator.volley(enemy.force, piece.force, 3, Effort.NONE) * piece.worth,
                    0.0,
                )
            gain = dealt - taken
            if locked:
                weight = doctrine.ganging * min(enemy.worth, piece.worth) if dealt > 0 else 0.0
                gain = doctrine.joiners * (min(piece.worth, dealt + weight) - SHELTERED * taken)
            gain *= doctrine.wary if gain > 0 else doctrine.rashness
            if link.gap < position.estimator.reach:
                gain *= DRAWN_IN
            else:
                reaches *= moves * (
                    position.estimator.obstructed if position.hindered(enemy, piece, standing) else 1
                )
            if not shot or gain * reaches > shot:
                chance, loss, melee = reaches, gain, True
        if not (shot or melee):
            return None
        appeal = chance * math.exp(doctrine.greed * min(1.0, loss / enemy.worth) - link.gap / NEARER)
        return Threat(chance, loss, appeal, melee)


class _Choice:
    """One enemy's attacks on the rest of our army."""

    def __init__(self, enemy: PlacedUnit, attacks: Sequence[tuple[PlacedUnit, Threat]]) -> None:
        self.enemy, self.attacks = enemy, attacks
        self.idle, self.appeal, self.loss = 1.0, 1e-30, 0.0
        for _, (chance, loss, appeal, _) in attacks:
            self.idle *= 1 - chance
            self.appeal += appeal
            self.loss += appeal * loss
        self.menace = (1 - self.idle) * self.loss / self.appeal


class EnemyReply:
    """Each free enemy makes one of the attacks that are open to it, the nearer and the better more often."""

    def __init__(
        self,
        threats: Threats,
        free: Sequence[PlacedUnit],
        friends: Sequence[tuple[PlacedUnit, bool]],
        standing: Sequence[PlacedUnit],
    ) -> None:
        """Each of the `friends` is where it will be, with whether it will be in melee."""
        self.threats, self.doctrine, self.standing = threats, threats.doctrine, standing
        self._choices = [
            _Choice(
                enemy,
                [
                    (placed, threat)
                    for placed, locked in friends
                    if (threat := threats.threat(enemy, placed, locked, standing))
                ],
            )
            for enemy in free
            if not enemy.force.routed
        ]
        watches = threats.position.estimator.watches
        self._watchers = [
            choice
            for choice in self._choices
            if choice.enemy.facts.range and watches(choice.enemy.facts.unit)
        ]
        self.menace = {choice.enemy.id: choice.menace for choice in self._choices}
        """The points that each should gain on the rest of our army."""

    def charges(self) -> list[tuple[PlacedUnit, PlacedUnit, float, float]]:
        """Each enemy, a friend whom it may charge, the chance that it will, and the points at stake."""
        return [
            (choice.enemy, friend, (1 - choice.idle) * threat.appeal / choice.appeal, threat.loss)
            for choice in self._choices
            for friend, threat in choice.attacks
            if threat.melee
        ]

    def danger(
        self, piece: PlacedUnit, foe: PlacedUnit | None = None, cover: float = 0.0, held: Container[str] = ()
    ) -> tuple[float, PlacedUnit | None]:
        """What the army loses by having a piece there, in melee with any `foe`; and whom it should fear.

        `cover` is the points of the friends who could strike back at those who charge it.
        """
        total = worst = chargers = together = charged = 0.0
        whom = None
        for choice in self._choices:
            enemy = choice.enemy
            if enemy is foe or not (
                threat := self.threats.threat(enemy, piece, foe is not None, self.standing)
            ):
                continue
            acts, appeal = 1 - choice.idle * (1 - threat.chance), choice.appeal + threat.appeal
            free = SLIPS if enemy.id in held else 1.0
            total += free * (acts * (choice.loss + threat.appeal * threat.loss) / appeal - choice.menace)
            chosen = free * acts * threat.appeal / appeal
            if chosen * threat.loss > worst:
                worst, whom = chosen * threat.loss, enemy
            if threat.melee:
                together += chosen * min(enemy.worth, piece.worth) * min(1.0, chargers)
                chargers, charged = chargers + chosen, charged + chosen * min(enemy.worth, piece.worth)
        outnumbered = min(together, 2 * piece.worth) - min(cover, charged)
        return total + self.doctrine.ganging * self.doctrine.wary * outnumbered, whom

    def chance_of_charge(self, piece: PlacedUnit) -> float:
        """The best chance that any one enemy has of reaching a piece."""
        threats = (self.threats.threat(choice.enemy, piece, False, self.standing) for choice in self._choices)
        return max((threat.chance for threat in threats if threat and threat.melee), default=0.0)

    def fire(self, enemy: PlacedUnit, piece: PlacedUnit) -> float:
        """The points that an enemy is likely to destroy in a turn, of a piece or of its friends."""
        threat = self.threats.threat(enemy, piece, False, self.standing)
        return max(0.0, self.menace.get(enemy.id, 0.0), threat.loss if threat and not threat.melee else 0.0)

    def passing_fire(self, start: PlacedUnit, end: PlacedUnit, target: PlacedUnit | None = None) -> float:
        """The points lost to fire on the way, beyond what the same shooters would destroy if they waited."""
        position, total = self.threats.position, 0.0
        if not self._watchers or end is start:
            return total
        midway = PlacedUnit(
            position, start.facts, Pose(*between(start.pose.point, end.pose.point), end.pose.heading)
        )
        for choice in self._watchers:
            if (enemy := choice.enemy) is not target and (link := position.link(enemy, midway)).aim:
                share = link.aim * position.estimator.passing_volley(enemy.force, start.force, link.band)
                threat = None if target else self.threats.threat(enemy, end, False, self.standing)
                waiting = max(choice.menace / 2, threat.loss if threat else 0.0)
                total += max(0.0, self.doctrine.flinching * share * start.worth - waiting)
        return total
