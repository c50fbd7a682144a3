"""The general's judgement: the whole position after our attacks, the enemy's best reply, and our answer."""

import math

from board.bot.judgement import NEAREST, NEXT_TURN, OBSTRUCTED, Blow, Judgement
from board.bot.lore.common import Assault
from board.bot.options import Option
from board.bot.sketch import Piece

REPLY = 0.9
"""The enemy may not find its best reply."""
RESCUE = 0.6
"""The worth of a counter-attack on an enemy that has charged a friend, against a planned attack."""


class Foresight(Judgement):
    def _take_stock(self, piece: Piece) -> None:
        self.friends = self.friends[:NEAREST]
        self.left = dict.fromkeys((it.id for it in self.enemies), 1.0)
        self.lanes = []

    def score(self, option: Option) -> float:
        orders, assaults = [*self.friends, option], self.assaults
        if option.target and option.assault:
            joined = [*assaults.get(option.target.id, ()), (option.piece, option.assault)]
            assaults = assaults | {option.target.id: joined}
        standing = [*self.standing, option.piece]
        ours, theirs = {it.piece.id: 1.0 for it in orders}, dict(self.left)
        engaged: dict[str, Piece] = {}
        score = self.post(option.target or option.piece, option.piece.worth)
        for enemy in self.enemies:
            if attackers := assaults.get(enemy.id):
                gain, lost, taken = self.fought(enemy, attackers)
                score, theirs[enemy.id] = score + gain, 1 - lost
                for (piece, _), share in zip(attackers, taken, strict=True):
                    ours[piece.id], engaged[piece.id] = ours.get(piece.id, 1.0) * (1 - share), enemy
        free = [it for it in self.free if it.id not in assaults]
        idle = [it for it in orders if it.piece.id not in engaged and it.piece.id not in self.busy]
        for order in idle:
            share, target = self.best_shot(order, free, theirs, standing)
            if target:
                score += self.mood.zeal * share * target.worth * theirs[target.id]
                theirs[target.id] *= 1 - share
        loss, chargers = self._reply(free, orders, engaged, ours, theirs, standing)
        score -= REPLY * self.mood.wariness * loss
        for order in idle:
            piece = order.piece
            later = max(self.prospects(piece, theirs)[0], self._rescue(piece, chargers, theirs))
            score += later * (ours[piece.id] if later > 0 else 1.0)
        return score

    def _reply(
        self,
        enemies: list[Piece],
        orders: list[Option],
        engaged: dict[str, Piece],
        ours: dict[str, float],
        theirs: dict[str, float],
        standing: list[Piece],
    ) -> tuple[float, list[tuple[Piece, Piece]]]:
        """Each free enemy makes its best attack. Returns their gain, and who charges whom."""
        tempo, loss, chargers = self.sketch.tempo, 0.0, []
        for enemy in enemies:
            best, blow, victim = 0.0, Blow(), None
            for order in orders:
                piece = order.piece
                if foe := engaged.get(piece.id):
                    tried = self._joining(enemy, piece, foe)
                else:
                    tried = self.threat(enemy, piece)
                    if not tried.dealt:
                        continue
                    tried = tried._replace(dealt=tried.dealt * ours[piece.id])
                gain = tried.dealt - tried.taken
                if gain > best and self.sketch.in_the_way(
                    enemy, piece, standing, enemy.half / 2 * tried.melee
                ):
                    share = OBSTRUCTED if tried.melee else self.lore.overhead
                    gain, tried = gain * share, Blow(tried.dealt * share, tried.taken * share, tried.melee)
                if gain > best:
                    best, blow, victim = gain, tried, piece
            if victim:
                able = 1 - (1 - theirs[enemy.id]) * (tempo.arrows_first if blow.melee else tempo.outshot)
                loss += best * able
                ours[victim.id] = max(0.0, ours[victim.id] - blow.dealt * able / victim.worth)
                if blow.melee:
                    theirs[enemy.id] *= 1 - blow.taken / enemy.worth
                    chargers.append((enemy, victim))
        return loss, chargers

    def _joining(self, enemy: Piece, piece: Piece, foe: Piece) -> Blow:
        """What an enemy adds by coming to the help of a friend who is in melee with one of ours."""
        sketch = self.sketch
        link = sketch.link(enemy, foe)
        if link.turns > 1 or enemy.force.routed or not enemy.force.kind.fights:
            return Blow()
        old = Assault(foe.force, sketch.link(foe, piece).arc, fresh=False)
        alone, (before,) = self.lore.melee((old,), piece.force)
        lost, (after, taken) = self.lore.melee((old, sketch.assault(enemy, piece)), piece.force)
        share = sketch.tempo.enemy_moves * 0.6  # there may be no room, or no melee left to join
        return Blow(
            share * (lost - alone) * piece.worth,
            share * (taken * enemy.worth + (after - before) * foe.worth),
            True,
        )

    def _rescue(self, piece: Piece, chargers: list[tuple[Piece, Piece]], theirs: dict[str, float]) -> float:
        best = -math.inf
        for enemy, victim in chargers if piece.force.kind.fights else ():
            if victim is not piece and math.hypot(victim.x - piece.x, victim.y - piece.y) < piece.troupe.move:
                dealt = self.sketch.gain(piece, enemy, self.sketch.link(piece, enemy))[0]
                best = max(best, RESCUE * NEXT_TURN * dealt * theirs[enemy.id])
        return best
