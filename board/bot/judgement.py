"""The captain's rules of thumb: what one unit's move is worth, in points, given the orders so far."""

import math
from collections.abc import Sequence
from statistics import fmean

from board.bot.doctrine import Doctrine
from board.bot.errands import Errands
from board.bot.lore.common import Assault, Effort
from board.bot.melees import Melees
from board.bot.options import Option
from board.bot.prospects import Prospects
from board.bot.reply import Reply, Threats
from board.bot.sketch import Piece, Sketch
from board.bot.wandering import BERTH
from board.table.geometry import Point

NEAREST = 8
"""A unit gives thought to so many of the enemy, and of its friends."""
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


class Judgement:
    """Lasts for one phase."""

    def __init__(self, sketch: Sketch, doctrine: Doctrine) -> None:
        self.sketch, self.lore, self.doctrine = sketch, sketch.lore, doctrine
        self.errands, self.melees = Errands(sketch), Melees(sketch, doctrine)
        self._threats = Threats(sketch, doctrine)
        self.plan: dict[str, Option] = {}
        """The orders given."""

    def attend(self, piece: Piece) -> None:
        """Takes stock of all that does not depend on where one unit goes. It comes before `score`."""
        sketch, self.piece = self.sketch, piece
        self.enemies = sorted(sketch.enemies, key=piece.apart)[:NEAREST]
        friends = sorted((it for it in sketch.own if it.id != piece.id), key=piece.apart)[: 2 * NEAREST]
        self.friends = [self.plan.get(it.id) or Option(it) for it in friends]
        self.standing = [*(it.place for it in self.friends), *self.enemies]
        self.parties = self.melees.parties(self.friends)
        busy = {name for name, foes in sketch.foes.items() if foes != [piece.id]}
        self.free = [it for it in self.enemies if it.id not in self.parties and it.id not in busy]
        self._marks = [it for it in self.free if not sketch.singly or not sketch.view.foes(it.troupe.unit)]
        """Those that can be shot at. A man who is ganging up is free to be fought, but is in melee."""
        self.left = {it.id: 1 - self.melees.trade(it, self.parties.get(it.id, [])).won for it in self.enemies}
        exposed = [
            (it.place, bool(it.target) or it.piece.id in sketch.foes)
            for it in self.friends[:NEAREST]
            if not it.piece.force.routed
        ]
        self.reply = Reply(self._threats, self.free, exposed, self.standing)
        shooters = (it for it in self.free if it.troupe.range and self.doctrine.silencing)
        self._silence = {it.id: self.doctrine.silencing * self.reply.fire(it, piece) for it in shooters}
        """What it is worth to put an end to each enemy's shooting."""
        self._mark_lanes(piece)
        self.prospects = Prospects(
            self.melees, piece, self.enemies, self.parties, self.left, self._silence, self.standing
        )
        self._weariness = self.doctrine.rest * self.lore.weariness(piece.troupe.unit)
        self._find_the_line()

    def _find_the_line(self) -> None:
        marchers = [it.place for it in self.friends if not it.piece.force.routed]
        self._line = sum(map(self._distance, marchers)) / len(marchers) if marchers and self.enemies else None
        fellows = [it for it in marchers if not it.troupe.range][:NEAREST] or marchers
        close = fellows and self.doctrine.cohesion and self.enemies and not self.sketch.view.setup.objectives
        self.middle = (fmean(it.cx for it in fellows), fmean(it.cy for it in fellows)) if close else None
        """Of the friends that it keeps near, unless it has an errand."""

    def _mark_lanes(self, piece: Piece) -> None:
        self.lanes: list[tuple[Piece, Piece, float]] = []
        """The lines that are worth blocking, and with a worth below 0 those to be kept clear."""
        for option in self.friends:
            friend = option.piece
            if friend.troupe.range and not option.target and friend.id not in self.sketch.foes:
                share, target = self.best_shot(option)
                if target:
                    self.lanes.append((friend, target, -share * target.worth * (1 - self.lore.overhead)))
                    self.left[target.id] *= 1 - share * (friend.id in self.plan)
        for enemy, friend, chance, loss in () if piece.troupe.range else self.reply.charges():
            if friend.troupe.range and loss > 0 and chance >= LIKELY:
                self.lanes.append((enemy, friend, SCREEN * loss))

    def rated(self, options: Sequence[Option]) -> list[tuple[float, Option]]:
        """Those that are worth rating, with their scores. The first always is, and stays first."""
        return [(self.score(option), option) for option in options]

    def score(self, option: Option) -> float:
        if option.target and option.assault:
            return self._attacking(option, option.target, option.assault)
        piece, doctrine, reply = option.piece, self.doctrine, self.reply
        score = self.prospects.best(piece)[0] - reply.danger(piece)[0] - reply.gauntlet(self.piece, piece)
        share, target = self.best_shot(option)
        if target:
            worth = doctrine.zeal * target.worth + doctrine.denial * reply.menace.get(target.id, 0.0)
            score += share * worth * self.left[target.id]
        for one, other, worth in self.lanes:
            score += worth * self.sketch.in_the_way(one, other, [piece], 0.0)
        return score + piece.worth * self._bearing(piece)

    def _attacking(self, option: Option, target: Piece, assault: Assault) -> float:
        piece, end, doctrine, reply = option.piece, option.place, self.doctrine, self.reply
        gain = self.melees.joining(target, self.parties.get(target.id, []), piece, assault)
        gain += doctrine.denial * reply.menace.get(target.id, 0.0) + self._silence.get(target.id, 0.0)
        gain -= reply.danger(end, target)[0] + reply.gauntlet(self.piece, end, target)
        share = self.errands.post(target) - doctrine.pinned * assault.fresh - self._ahead(piece)
        return gain + share * piece.worth

    def _bearing(self, piece: Piece) -> float:
        """What a place is worth apart from any fighting, as a share of the unit."""
        sketch = self.sketch
        share = self.errands.post(piece) - self._ahead(piece) - self.doctrine.askew * self._askew(piece)
        if self.middle:
            inches = math.hypot(piece.cx - self.middle[0], piece.cy - self.middle[1])
            share -= self.doctrine.cohesion * max(0.0, inches - 4 * piece.half) / STRAY
        if not sketch.chart.holds(piece.x + piece.fx * ELBOW_ROOM, piece.y + piece.fy * ELBOW_ROOM):
            share -= CORNERED
        if piece.troupe.unhurt and (fearsome := [it for it in self.enemies if it.id in piece.troupe.unhurt]):
            share += SHUNNING * min(BERTH, *(sketch.link(it, piece).turns for it in fearsome))
        return share - self._weariness * (piece is not self.piece)

    def _askew(self, piece: Piece) -> float:
        """From 0, if it faces one of the nearest enemies, to 2 if its back is to them all."""
        most = -1.0 if self.enemies else 1.0
        for enemy in self.enemies[:3]:
            dx, dy = enemy.cx - piece.cx, enemy.cy - piece.cy
            most = max(most, (dx * piece.fx + dy * piece.fy) / (math.hypot(dx, dy) or 1))
        return 1 - most

    def _distance(self, piece: Piece) -> float:
        return min([math.hypot(it.cx - piece.x, it.cy - piece.y) for it in self.enemies])

    def _ahead(self, piece: Piece) -> float:
        """The share of its worth that it costs to be so far ahead of the line."""
        ahead = 0.0 if self._line is None else self._line - self._distance(piece)
        return self.doctrine.line * max(0.0, ahead / piece.troupe.move - 0.75)

    def best_shot(self, option: Option) -> tuple[float, Piece | None]:
        """The share that this turn's shooting would destroy, and of whom."""
        piece, sketch = option.piece, self.sketch
        most, found, target = 0.0, 0.0, None
        if not (reach := piece.troupe.range or piece.troupe.reach):
            return found, target
        for enemy in self._marks:
            near = piece.apart(enemy) < reach + piece.half + piece.depth + enemy.half + enemy.depth
            if near and (link := sketch.link(piece, enemy)).aim:
                share = link.standing
                if option.effort is not Effort.NONE:
                    share = link.aim * self.lore.volley(piece.force, enemy.force, link.band, option.effort)
                worth = enemy.worth * self.left[enemy.id]
                if share * worth > most and sketch.in_the_way(piece, enemy, self.standing, 0.0):
                    share *= self.lore.overhead
                if share * worth > most:
                    most, found, target = share * worth, share, enemy
        return found, target

    def way(self, piece: Piece) -> tuple[Point, Piece | None]:
        """Where a piece is bound, and the enemy that is there, if it is one."""
        if found := self.errands.objective_for(piece):
            return found[0].at, None
        quarry = next(iter(self.prospects.ranked), None)
        return ((quarry.cx, quarry.cy), quarry) if quarry else (self.errands.search(piece), None)

    def detour(self, piece: Piece) -> float:
        """What a step round an obstacle is worth, since it need bring the enemy no nearer."""
        found = self.errands.objective_for(piece)
        return piece.worth * (DETOUR * self.doctrine.zeal**2 + (0.4 if found and found[1] else 0.0))
