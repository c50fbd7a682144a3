"""The captain's rules of thumb: what one unit's move is worth, in points, given the orders so far."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from board.bot.lore.common import Assault, Effort
from board.bot.options import Option
from board.bot.sketch import Piece, Sketch
from board.bot.wandering import BERTH, hiding_place
from board.engine.state import Objective, State
from board.table.block import Arc
from board.table.geometry import Point

NEXT_TURN = 0.25
"""The worth of an attack that could be made next turn, against one that is made now."""
LATER = 0.55
"""What is left of that for each further turn that it would take."""
OBSTRUCTED = 0.4
"""What is left of a charge that has other troops in its way."""
PULL = 0.025
"""The share of its worth that any unit will give to be a move nearer the enemy."""
SHUNNING = 0.1
"""The share that it will give to be a move further from an enemy that it can't hurt."""
DETOUR = 0.09
"""The share that it will give for a step round an obstacle."""
LINE = 0.15
"""The share of its worth that it costs to be a move out of line."""
LANE = 14.0
"""A distant enemy so many inches along the line has a third of its attraction, so that units do not cross."""
ASKEW = 0.05
"""The share of its worth that it costs to stand side on to the enemy."""
CORNERED, ELBOW_ROOM = 0.08, 5.0
"""The share of its worth that it costs to face the edge of the table from within so many inches."""
PINNED = 0.03
"""The share of its worth that a unit must gain by an attack, for the freedom that it gives up."""
PILING_ON = 0.2
"""The weight given to a second enemy that could join the melee."""
SCREEN = 0.3
"""The share of the harm to some shooters that is spared by standing in front of them."""
NEAREST = 8
"""A unit gives thought to so many of the enemy."""
WARY, SECOND = 0.9, 0.5
"""The weight given to the worst that the enemy could do to a unit, and against that to the rest."""
LOOMING = 0.3
"""The weight of a blow that the enemy could strike only in a later turn."""
ELSEWHERE = 0.4
"""How far an enemy is thought to be drawn off by what it could do to the rest of the army."""
DENIAL = 0.7
"""How far that counts as a reason to attack it first."""
JOINING = 0.9
"""The chance that a melee will still be there to join."""
TOKEN = 0.15
"""Even a losing attack is worth so much of the harm that it would do, as something to make for."""


class Mood(NamedTuple):
    zeal: float = 1.1
    """What a point of the enemy's is worth, against one of our own."""
    wariness: float = 1.0
    """The weight given to what the enemy could do next."""
    eagerness: float = 1.0
    """The weight given to being placed for a later attack."""


class Blow(NamedTuple):
    """An attack that the enemy could make: the points that it would destroy, and lose."""

    dealt: float = 0.0
    taken: float = 0.0
    melee: bool = False


class Judgement:
    def __init__(self, sketch: Sketch, view: State, mood: Mood) -> None:
        self.sketch, self.lore, self.mood = sketch, sketch.lore, mood
        self.objectives, self._decisive = view.setup.objectives, view.setup.victory == "objective"
        self._threats: dict[tuple[Piece, Piece], Blow] = {}
        self.plan: dict[str, Option] = {}
        """The orders given or intended in this phase."""

    def attend(self, piece: Piece) -> None:
        """Takes stock of all that does not depend on where one unit goes. It comes before `score`."""
        sketch = self.sketch
        self._prospects: dict[tuple[Piece, Piece], tuple[float, float]] = {}

        def apart(other: Piece) -> float:
            return math.hypot(other.cx - piece.cx, other.cy - piece.cy)

        self.enemies = sorted(sketch.enemies, key=apart)[:NEAREST]
        self._opposite = {it.id: math.exp(-sketch.abreast(piece, it) / LANE) for it in self.enemies}
        friends = sorted((it for it in sketch.own if it.id != piece.id), key=apart)
        self.friends = [self.plan.get(it.id) or Option(it) for it in friends[: 2 * NEAREST]]
        self.standing = [*(it.piece for it in self.friends), *self.enemies]
        self.assaults: dict[str, list[tuple[Piece, Assault]]] = {}
        for option in self.friends:
            if option.target and option.assault:
                self.assaults.setdefault(option.target.id, []).append((option.piece, option.assault))
                continue
            for name in sketch.foes.get(option.piece.id, ()):
                old = sketch.assault(option.piece, sketch.pieces[name], fresh=False)
                self.assaults.setdefault(name, []).insert(0, (option.piece, old))
        busy = {name for name, foes in sketch.foes.items() if foes != [piece.id]}
        self.free = [it for it in self.enemies if it.id not in self.assaults and it.id not in busy]
        self.busy = sketch.foes.keys() - {piece.id}
        self.menace: dict[str, float] = {}
        """What each free enemy could gain on the rest of our army."""
        self._take_stock(piece)

    def _take_stock(self, piece: Piece) -> None:
        self.left = {it.id: 1 - self.fought(it, self.assaults.get(it.id, []))[1] for it in self.enemies}
        self.lanes: list[tuple[Piece, Piece, float]] = []
        """The lines that are worth blocking, and with a worth below 0 those to be kept clear."""
        for option in self.friends:
            friend = option.piece
            if not friend.troupe.range or option.target or friend.id in self.sketch.foes:
                continue
            share, target = self.best_shot(option, self.free, self.left, self.standing)
            if target:
                self.lanes.append((friend, target, -share * target.worth * (1 - self.lore.overhead)))
                self.left[target.id] *= 1 - share * (friend.id in self.plan)
            for enemy in () if piece.troupe.range else self.free:
                blow = self.threat(enemy, friend)
                if blow.melee and blow.dealt > blow.taken:
                    self.lanes.append((enemy, friend, SCREEN * (blow.dealt - blow.taken)))
        exposed = [it.piece for it in self.friends if not (it.target or it.piece.id in self.busy)]
        for enemy in self.free:
            blows = [self.threat(enemy, friend) for friend in exposed[:NEAREST]]
            self.menace[enemy.id] = max([it.dealt - it.taken for it in blows], default=0.0)
        marchers = [it.piece for it in self.friends if not it.piece.force.routed]
        self._line = sum(map(self._distance, marchers)) / len(marchers) if marchers and self.enemies else None

    def _distance(self, piece: Piece) -> float:
        return min([math.hypot(it.cx - piece.x, it.cy - piece.y) for it in self.enemies])

    def rated(self, options: Sequence[Option]) -> list[tuple[float, Option]]:
        """Those that are worth rating, with their scores. The first always is, and stays first."""
        return [(self.score(option), option) for option in options]

    def score(self, option: Option) -> float:
        piece = option.piece
        if option.target and option.assault:
            others = self.assaults.get(option.target.id, [])
            before = self.fought(option.target, others)[0]
            gain = self.fought(option.target, [*others, (piece, option.assault)])[0] - before
            gain += DENIAL * self.menace.get(option.target.id, 0.0)
            gain -= self.mood.wariness * self._pinned(piece, option.target) * option.assault.fresh
            return gain + self.post(option.target, piece.worth) - self._line_cost(piece)
        share, target = self.best_shot(option, self.free, self.left, self.standing)
        score = 0.0
        if target:
            worth = self.mood.zeal * target.worth + DENIAL * self.menace.get(target.id, 0.0)
            score = share * worth * self.left[target.id]
        score += self.prospects(piece, self.left)[0] + self.post(piece, piece.worth) - self._line_cost(piece)
        score += sum(
            worth for one, other, worth in self.lanes if self.sketch.in_the_way(one, other, [piece], 0.0)
        )
        if fearsome := [it for it in self.enemies if it.id in piece.troupe.unhurt]:
            score += (
                SHUNNING * piece.worth * min(BERTH, *(self.sketch.link(it, piece).turns for it in fearsome))
            )
        cornered = not self.sketch.chart.holds(
            piece.x + piece.fx * ELBOW_ROOM, piece.y + piece.fy * ELBOW_ROOM
        )
        score -= ASKEW * piece.worth * self._askew(piece)
        return score - CORNERED * piece.worth * cornered - self.mood.wariness * self.danger(piece)[0]

    def _askew(self, piece: Piece) -> float:
        """From 0, if it faces one of the nearest enemies, to 2 if its back is to them all."""
        ways = [(it.cx - piece.cx, it.cy - piece.cy) for it in self.enemies[:3]]
        return 1 - max(
            [(dx * piece.fx + dy * piece.fy) / (math.hypot(dx, dy) or 1) for dx, dy in ways], default=1
        )

    def _pinned(self, piece: Piece, target: Piece) -> float:
        """What it costs to be tied to a melee, where the enemy's other units can set on its flanks."""
        sketch, worst = self.sketch, 0.0
        for enemy in self.free:
            near = math.hypot(enemy.x - target.cx, enemy.y - target.cy) - target.half - piece.half
            able = enemy is not target and enemy.force.kind.fights and not enemy.force.routed
            if able and near < max(enemy.troupe.move, enemy.troupe.charge) * 0.8:
                worst = max(worst, self.lore.melee((Assault(enemy.force, Arc.LEFT),), piece.force).defender)
        return piece.worth * (PINNED + PILING_ON * sketch.tempo.enemy_moves * worst)

    def _line_cost(self, piece: Piece) -> float:
        ahead = 0.0 if self._line is None else self._line - self._distance(piece)
        return LINE * self.mood.wariness * piece.worth * max(0.0, ahead / piece.troupe.move - 0.75)

    def fought(
        self, enemy: Piece, assaults: list[tuple[Piece, Assault]]
    ) -> tuple[float, float, tuple[float, ...]]:
        """What a melee gains us, the share of the enemy destroyed, and the share of each attacker."""
        if not assaults:
            return 0.0, 0.0, ()
        lost, taken = self.lore.melee(tuple([assault for _, assault in assaults]), enemy.force)
        cost = sum([piece.worth * share for (piece, _), share in zip(assaults, taken, strict=True)])
        return self.mood.zeal * lost * enemy.worth - cost, lost, taken

    def best_shot(
        self, option: Option, enemies: list[Piece], left: dict[str, float], standing: list[Piece]
    ) -> tuple[float, Piece | None]:
        """The share that this turn's shooting would destroy, and of whom."""
        piece, sketch = option.piece, self.sketch
        most, found, target = 0.0, 0.0, None
        for enemy in enemies if piece.troupe.range or piece.troupe.reach else ():
            link = sketch.link(piece, enemy)
            if link.aim:
                share = link.standing
                if option.effort is not Effort.NONE:
                    share = link.aim * self.lore.volley(piece.force, enemy.force, link.band, option.effort)
                worth = enemy.worth * left[enemy.id]
                if share * worth > most and sketch.in_the_way(piece, enemy, standing, 0.0):
                    share *= self.lore.overhead
                if share * worth > most:
                    most, found, target = share * worth, share, enemy
        return found, target

    def threat(self, enemy: Piece, piece: Piece) -> Blow:
        """The worst that an enemy could do to one of ours before it moves again, or be placed to do later."""
        blow = self._threats.get((enemy, piece))
        if blow is None:
            blow = self._threats[enemy, piece] = Blow() if enemy.force.routed else self._threat(enemy, piece)
        return blow

    def _threat(self, enemy: Piece, piece: Piece) -> Blow:
        link, moves = self.sketch.link(enemy, piece), self.sketch.tempo.enemy_moves
        shot = max(link.standing, link.shot * moves) * piece.worth
        if enemy.troupe.range and not shot:
            volley = self.lore.volley(enemy.force, piece.force, 3, Effort.NONE)
            shot = LOOMING * 0.4 * volley * LATER**link.turns_to_shoot * piece.worth
        if enemy.force.kind.fights and link.turns < 3:
            dealt, taken = self.sketch.gain(enemy, piece, link)
            if enemy.troupe.reach:
                dealt, taken = self.lore.volley(enemy.force, piece.force, 3, Effort.NONE) * piece.worth, 0.0
            share = moves if link.turns <= 1 else LOOMING * LATER ** (link.turns - 1)
            if (dealt - taken) * share > shot:
                return Blow(dealt * share, taken * share, melee=link.turns <= 1)
        return Blow(shot)

    def danger(self, piece: Piece) -> tuple[float, Piece | None]:
        """The points that a piece is likely to lose where it stands, and the enemy most to be feared."""
        worst, total, whom = 0.0, 0.0, None
        for enemy in self.free:
            blow = self.threat(enemy, piece)
            loss = WARY * max(0.0, blow.dealt - blow.taken - ELSEWHERE * self.menace.get(enemy.id, 0.0))
            total += loss
            if loss > worst:
                worst, whom = loss, enemy
        return worst + SECOND * (total - worst), whom

    def pull(self, piece: Piece, turns: float) -> float:
        return PULL * self.mood.eagerness * piece.worth * self.mood.zeal**2 * -turns

    def prospects(self, piece: Piece, left: dict[str, float]) -> tuple[float, Piece | None]:
        """The worth of the best attack that a piece is placed to make later, and on whom."""
        best, quarry, soonest = -1.0, None, math.inf
        for enemy in self.enemies:
            worth, turns = self.prospect(piece, enemy)
            worth *= 1.0 if enemy.id in self.assaults else left[enemy.id]
            if worth > best:
                best, quarry = worth, enemy
            if turns < soonest:
                soonest = turns
        return max(0.0, best) + self.pull(piece, soonest if soonest < math.inf else 0.0), quarry

    def prospect(self, piece: Piece, enemy: Piece) -> tuple[float, float]:
        """The worth of a later attack on one enemy, and the moves that it would take to make."""
        if found := self._prospects.get((piece, enemy)):
            return found
        sketch, zeal, worth, turns = self.sketch, self.mood.zeal, 0.0, math.inf
        link = sketch.link(piece, enemy)
        if piece.force.kind.fights and enemy.id not in piece.troupe.unhurt:
            dealt, taken = sketch.gain(piece, enemy, link)
            if (others := self.assaults.get(enemy.id)) and link.surely < 2:
                joined = [*others, (piece, sketch.assault(piece, enemy))]
                dealt, taken = JOINING * (self.fought(enemy, joined)[0] - self.fought(enemy, others)[0]), 0.0
            elif others:
                dealt, taken = dealt / 3, taken / 3
            elif piece.troupe.reach:
                dealt, taken = self.lore.volley(piece.force, enemy.force, 4, Effort.NONE) * enemy.worth, 0.0
            turns = link.surely + (0.6 if link.surely < 1.5 and self._is_barred(piece, enemy) else 0.0)
            worth = max(zeal * dealt - taken, TOKEN * dealt) * LATER ** (
                0.2 * turns if turns <= 1 else turns - 0.6
            )
        if piece.troupe.range and enemy.id not in sketch.foes:
            volley = self.lore.volley(piece.force, enemy.force, 3, Effort.NONE)
            if volley:
                turns = min(turns, link.turns_to_shoot)
                shot = max(link.shot, 0.4 * volley * LATER**link.turns_to_shoot)
                worth = max(worth, zeal * enemy.worth * shot)
        if turns > 1:
            worth *= self._opposite.get(enemy.id, 1.0) ** min(1.0, turns - 1)
        found = self._prospects[piece, enemy] = NEXT_TURN * self.mood.eagerness * worth, turns
        return found

    def _is_barred(self, piece: Piece, enemy: Piece) -> bool:
        return self.sketch.in_the_way(piece, enemy, self.standing, piece.half * 0.6)

    def objective_for(self, piece: Piece) -> tuple[Objective, float] | None:
        """The nearest objective, ours or one to be denied, and the inches to the ground that holds it."""
        inches = [(math.dist(it.at, (piece.x, piece.y)) - it.radius, it) for it in self.objectives]
        found = min(inches, key=lambda it: it[0], default=None)
        return (found[1], max(0.0, found[0] + 0.5)) if found else None

    def post(self, place: Piece, worth: float) -> float:
        """What it is worth to a unit to be near an objective."""
        if not (found := self.objective_for(place)):
            seeking = not self.enemies
            return -worth * math.dist(self.search(place), (place.x, place.y)) / 100 if seeking else 0.0
        objective, inches = found
        weight = (0.5 if objective.side is self.sketch.side else 0.3) * (1.0 if self._decisive else 0.6)
        return weight * worth * (0.5 * (not inches) - inches / 12)

    def search(self, piece: Piece) -> Point:
        return hiding_place(self.sketch.view, piece.troupe.unit)

    def way(self, piece: Piece) -> tuple[Point, Piece | None]:
        """Where a piece is bound, and the enemy that is there, if it is one."""
        if found := self.objective_for(piece):
            return found[0].at, None
        quarry = self.prospects(piece, self.left)[1]
        return ((quarry.cx, quarry.cy), quarry) if quarry else (self.search(piece), None)

    def detour(self, piece: Piece) -> float:
        """What a step round an obstacle is worth, since it need bring the enemy no nearer."""
        found = self.objective_for(piece)
        return piece.worth * (DETOUR * self.mood.zeal**2 + (0.4 if found and found[1] else 0.0))
