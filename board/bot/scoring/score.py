"""The captain's rules of thumb: what one unit's move is worth, in points, given the orders so far."""

import math
from collections.abc import Sequence
from statistics import fmean

from board.bot.model.estimator import Assault, Effort
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.moves.options import MoveOption
from board.bot.moves.search import BERTH
from board.bot.scoring.doctrine import Doctrine
from board.bot.scoring.melees import Melees
from board.bot.scoring.objectives import ObjectiveScore
from board.bot.scoring.prospects import Prospects
from board.bot.scoring.threats import EnemyReply, Threats
from board.table.geometry import Point

NEAREST = 8
"""A unit considers so many of the enemy, and of its friends."""
SHUNNING = 0.1
"""The share of its worth that it will give to be a move further from an enemy that it can't hurt."""
DETOUR = 0.09
"""The share that it will give for a step round an obstacle."""
CORNERED, ELBOW_ROOM = 0.08, 5.0
"""The share of its worth that it costs to face the edge of the table from within so many inches."""
SCREEN = 0.3
"""The share of the harm to some shooters that is spared by standing in front of them."""
STRAY = 10.0
"""The inches from its friends at which a unit pays the whole price of cohesion."""
LIKELY = 0.2
"""Shooters are screened from a charge that is at least so likely."""


class MoveScorer:
    """Scores the moves of one unit after another, for one phase."""

    def __init__(self, position: RoughPosition, doctrine: Doctrine) -> None:
        self.position, self.estimator, self.doctrine = position, position.estimator, doctrine
        self.objective_score, self.melees = ObjectiveScore(position), Melees(position, doctrine)
        self._threats = Threats(position, doctrine)
        self.plan: dict[str, MoveOption] = {}
        """The orders given."""

    def focus_on(self, piece: PlacedUnit) -> None:
        """Works out all that does not depend on where one unit goes. It comes before `score`."""
        position, self.piece = self.position, piece
        self.objective_score.focus_on(piece)
        self.enemies = sorted(position.enemies, key=piece.apart)[:NEAREST]
        friends = sorted((placed for placed in position.own if placed.id != piece.id), key=piece.apart)[
            : 2 * NEAREST
        ]
        self.friends = [self.plan.get(friend.id) or MoveOption(friend) for friend in friends]
        self.standing = [*(friend.place for friend in self.friends), *self.enemies]
        self.parties = self.melees.parties(self.friends)
        busy = {name for name, foes in position.foes.items() if foes != [piece.id]}
        self.free = [enemy for enemy in self.enemies if enemy.id not in self.parties and enemy.id not in busy]
        self._marks = [enemy for enemy in self.free if position.can_be_shot(enemy)]
        """The enemies that can be shot at."""
        self.left = {
            enemy.id: 1 - self.melees.trade(enemy, self.parties.get(enemy.id, [])).won
            for enemy in self.enemies
        }
        exposed = [
            (friend.place, bool(friend.target) or friend.piece.id in position.foes)
            for friend in self.friends[:NEAREST]
            if not friend.piece.force.routed
        ]
        self.reply = EnemyReply(self._threats, self.free, exposed, self.standing)
        shooters = (placed for placed in self.free if placed.facts.range and self.doctrine.silencing)
        self._silence = {
            shooter.id: self.doctrine.silencing * self.reply.fire(shooter, piece) for shooter in shooters
        }
        """What it is worth to put an end to each enemy's shooting."""
        self._mark_lanes(piece)
        self.prospects = Prospects(
            self.melees, piece, self.enemies, self.parties, self.left, self._silence, self.standing
        )
        self._weariness = self.doctrine.rest * self.estimator.weariness(piece.facts.unit)
        self._find_the_line()

    def _find_the_line(self) -> None:
        marchers = [friend.place for friend in self.friends if not friend.piece.force.routed]
        self._line = sum(map(self._distance, marchers)) / len(marchers) if marchers and self.enemies else None
        fellows = [marcher for marcher in marchers if not marcher.facts.range][:NEAREST] or marchers
        close = (
            fellows and self.doctrine.cohesion and self.enemies and not self.position.view.setup.objectives
        )
        self.middle = (
            (fmean(fellow.cx for fellow in fellows), fmean(fellow.cy for fellow in fellows))
            if close
            else None
        )
        """The centre of the friends that it keeps near; None if there are objectives to go for."""

    def _mark_lanes(self, piece: PlacedUnit) -> None:
        self.lanes: list[tuple[PlacedUnit, PlacedUnit, float]] = []
        """The lines that are worth blocking, and with a worth below 0 those to be kept clear."""
        for option in self.friends:
            friend = option.piece
            if friend.facts.range and not option.target and friend.id not in self.position.foes:
                share, target = self.best_shot(option)
                if target:
                    self.lanes.append((friend, target, -share * target.worth * (1 - self.estimator.overhead)))
                    if friend.id in self.plan:
                        self.left[target.id] *= 1 - share
        if piece.facts.range:
            return
        for enemy, friend, chance, loss in self.reply.charges():
            if friend.facts.range and loss > 0 and chance >= LIKELY:
                self.lanes.append((enemy, friend, SCREEN * loss))

    def rated(self, options: Sequence[MoveOption]) -> list[tuple[float, MoveOption]]:
        """The options that are worth rating, with their scores. The first always is, and stays first."""
        return [(self.score(option), option) for option in options]

    def score(self, option: MoveOption) -> float:
        if option.target and option.assault:
            return self._attacking(option, option.target, option.assault)
        piece, doctrine, reply = option.piece, self.doctrine, self.reply
        score = self.prospects.best(piece)[0] - reply.danger(piece)[0] - reply.passing_fire(self.piece, piece)
        share, target = self.best_shot(option)
        if target:
            worth = doctrine.zeal * target.worth + doctrine.denial * reply.menace.get(target.id, 0.0)
            score += share * worth * self.left[target.id]
        for one, other, worth in self.lanes:
            if self.position.in_the_way(one, other, [piece], 0.0):
                score += worth
        return score + piece.worth * self._place_share(piece)

    def _attacking(self, option: MoveOption, target: PlacedUnit, assault: Assault) -> float:
        """What a charge, or any other move into melee, is worth: its gain less the enemy's reply."""
        piece, end, doctrine, reply = option.piece, option.place, self.doctrine, self.reply
        gain = self.melees.added(self.friends, option)
        gain += doctrine.denial * reply.menace.get(target.id, 0.0) + self._silence.get(target.id, 0.0)
        gain -= reply.danger(end, target)[0] + reply.passing_fire(self.piece, end, target)
        pinned = doctrine.pinned if assault.fresh else 0.0
        share = self.objective_score.place_share(target) - pinned - self._ahead(piece)
        return gain + share * piece.worth

    def _place_share(self, piece: PlacedUnit) -> float:
        """What a place is worth apart from any fighting, as a share of the unit."""
        position = self.position
        share = (
            self.objective_score.place_share(piece)
            - self._ahead(piece)
            - self.doctrine.askew * self._askew(piece)
        )
        if self.middle:
            inches = math.hypot(piece.cx - self.middle[0], piece.cy - self.middle[1])
            share -= self.doctrine.cohesion * max(0.0, inches - 4 * piece.half) / STRAY
        if not position.grid.holds(piece.x + piece.fx * ELBOW_ROOM, piece.y + piece.fy * ELBOW_ROOM):
            share -= CORNERED
        if piece.facts.immune_enemies and (
            fearsome := [enemy for enemy in self.enemies if enemy.id in piece.facts.immune_enemies]
        ):
            share += SHUNNING * min(BERTH, *(position.link(placed, piece).turns for placed in fearsome))
        return share if piece is self.piece else share - self._weariness

    def _askew(self, piece: PlacedUnit) -> float:
        """From 0, if it faces one of the nearest enemies, to 2 if its back is to them all."""
        most = -1.0 if self.enemies else 1.0
        for enemy in self.enemies[:3]:
            dx, dy = enemy.cx - piece.cx, enemy.cy - piece.cy
            most = max(most, (dx * piece.fx + dy * piece.fy) / (math.hypot(dx, dy) or 1))
        return 1 - most

    def _distance(self, piece: PlacedUnit) -> float:
        return min([math.hypot(enemy.cx - piece.x, enemy.cy - piece.y) for enemy in self.enemies])

    def _ahead(self, piece: PlacedUnit) -> float:
        """The share of its worth that it costs to be so far ahead of the line."""
        ahead = 0.0 if self._line is None else self._line - self._distance(piece)
        return self.doctrine.line * max(0.0, ahead / piece.facts.move - 0.75)

    def best_shot(self, option: MoveOption) -> tuple[float, PlacedUnit | None]:
        """The share that this turn's shooting would destroy, and of whom."""
        piece, position = option.piece, self.position
        most, found, target = 0.0, 0.0, None
        if not (reach := piece.facts.range or piece.facts.reach):
            return found, target
        for enemy in self._marks:
            near = piece.apart(enemy) < reach + piece.half + piece.depth + enemy.half + enemy.depth
            if near and (link := position.link(piece, enemy)).aim:
                share = link.standing
                if option.effort is not Effort.NONE:
                    share = link.aim * self.estimator.volley(
                        piece.force, enemy.force, link.band, option.effort
                    )
                worth = enemy.worth * self.left[enemy.id]
                if share * worth > most and position.in_the_way(piece, enemy, self.standing, 0.0):
                    share *= self.estimator.overhead
                if share * worth > most:
                    most, found, target = share * worth, share, enemy
        return found, target

    def way(self, piece: PlacedUnit) -> tuple[Point, PlacedUnit | None]:
        """Where a piece is bound, and the enemy that is there, if it is one."""
        if found := self.objective_score.objective_for(piece):
            return found[0].at, None
        quarry = next(iter(self.prospects.ranked), None)
        return ((quarry.cx, quarry.cy), quarry) if quarry else (self.objective_score.search(piece), None)

    def detour(self, piece: PlacedUnit) -> float:
        """What a step round an obstacle is worth, since it need bring the enemy no nearer."""
        found = self.objective_score.objective_for(piece)
        return piece.worth * (DETOUR * self.doctrine.zeal**2 + (0.4 if found and found[1] else 0.0))
