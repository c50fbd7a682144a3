"""The captain's rules of thumb: what one unit's move is worth, in points, given the orders so far."""

import heapq
import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from board.bot.model.estimator import Assault, Effort
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.moves.options import MoveOption
from board.bot.moves.search import BERTH
from board.bot.plans.army_plan import ArmyPlan
from board.bot.plans.scripts import ArmyScript
from board.bot.scoring.doctrine import Doctrine
from board.bot.scoring.melees import Melees
from board.bot.scoring.objectives import ObjectiveScore
from board.bot.scoring.threats import EnemyReply, Threats

NEAREST = 8
"""A unit considers so many of the enemy, and of its friends."""
SHUNNING = 0.1
"""The share of its worth that it will give to be a move further from an enemy that it can't hurt."""
HELD_UP = 0.4
"""A unit is held up if it can make less than this share of a turn's progress."""
NEXT_VOLLEY = 0.4
"""What the volley counts for that a unit is placed to shoot in the turn after."""
WEARY = 0.8
"""The weariness at which it thinks of resting."""
SUPPORTERS = 2
"""An attack is priced with so many friends who could still join it."""
RELIED_ON = 0.9
"""The chance that they will."""
COVERED = 0.7
"""What a free friend's worth counts for in making an enemy think twice about a charge."""
DIREST = 0.9
"""The most of its worth that a unit fears to lose, lest it throw itself away to escape."""
ROOMY = 20.0
"""The inches from its own edge at which a unit has all the room that it wants."""
NEIGHBOURS, ELBOW_ROOM = 3, 3.0
"""A unit keeps out of the way of so many friends, and leaves them so many inches."""
SCREEN = 0.3
"""The share of the harm to some shooters that is spared by standing in front of them."""
STRAY = 10.0
"""The inches from its friends at which a unit pays the whole price of cohesion."""
LIKELY = 0.2
"""Shooters are screened from a charge that is at least so likely."""


def _fights_by_hand(piece: PlacedUnit) -> bool:
    return piece.force.kind.fights and not (piece.force.routed or piece.facts.range)


def _is_in_front(other: PlacedUnit, piece: PlacedUnit) -> bool:
    """Whether a piece would run into another before it had gone `ELBOW_ROOM`."""
    dx, dy = other.cx - piece.x, other.cy - piece.y
    along, across = (
        abs(other.fx * piece.fx + other.fy * piece.fy),
        abs(other.fx * piece.fy - other.fy * piece.fx),
    )
    ahead, aside = dx * piece.fx + dy * piece.fy, abs(dy * piece.fx - dx * piece.fy)
    within = 0 < ahead < ELBOW_ROOM + other.half * across + other.depth / 2 * along
    return within and aside < piece.half + other.half * along + other.depth / 2 * across - 0.3


class MoveScorer:
    """Scores the moves of one unit after another, for one phase."""

    def __init__(self, position: RoughPosition, doctrine: Doctrine, script: ArmyScript) -> None:
        doctrine = script.adjusted(doctrine)
        self.army_plan = ArmyPlan(position, doctrine, script)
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
        self._helpers = [
            friend.place
            for friend in self.friends[:NEAREST]
            if _fights_by_hand(friend.piece) and not (friend.target or friend.piece.id in position.foes)
        ]
        """The friends who are free to join a melee, each where it will be."""
        self._mark_lanes(piece)
        self.route = self.army_plan.routes.get(piece.id)
        self._askew_weight = self.doctrine.askew if self._is_threatened(piece) else 0.0
        self._weariness = self.doctrine.rest if self._needs_rest(piece) else 0.0
        self._find_the_line()

    def _is_threatened(self, piece: PlacedUnit) -> bool:
        """Whether it should keep its face to the enemy, rather than to its route."""
        near = (piece.clear_of(enemy) < 2 * enemy.facts.move for enemy in self.free[:2])
        return not self.army_plan.script.flanks and any(near)

    def _needs_rest(self, piece: PlacedUnit) -> bool:
        """Whether marching on would bring it to a fight tired. Far from the enemy that does no harm."""
        if not self.enemies or self.estimator.weariness(piece.facts.unit) < WEARY:
            return False
        enemy = self.enemies[0]
        return piece.clear_of(enemy) < 2 * max(piece.facts.move, enemy.facts.move) + self.estimator.reach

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

    def is_held_up(self, options: Sequence[MoveOption]) -> bool:
        """Whether a unit should be getting on along its route, and none of some options gets it far."""
        route = self.route
        if not (route and self.doctrine.pull and route.turns > HELD_UP):
            return False
        enough = HELD_UP * route.pace * route.turn_cost
        if any(route.progress(option.piece) >= enough for option in options if not option.target):
            return False
        return not (options[0].target or self.best_shot(options[0])[1])

    @property
    def detour_worth(self) -> float:
        """What a step round an obstacle is worth, since it need not look like progress."""
        return self.doctrine.pull * self.route.turn_cost if self.route else 0.0

    def best_first(self, options: Sequence[MoveOption]) -> Iterator[tuple[float, MoveOption]]:
        """The options by falling score. The enemy's reply is worked out only for those that may be next."""
        waiting = [(-self._hopes(option), number, False) for number, option in enumerate(options)]
        heapq.heapify(waiting)
        while waiting:
            cost, number, whole = heapq.heappop(waiting)
            if whole:
                yield -cost, options[number]
            else:
                heapq.heappush(waiting, (cost + self._fears(options[number]), number, True))

    def score(self, option: MoveOption) -> float:
        return self._hopes(option) - self._fears(option)

    def _hopes(self, option: MoveOption) -> float:
        """What an option gains, before the enemy's reply."""
        if option.target and option.assault:
            return self._attacking(option, option.target, option.assault)
        piece, doctrine = option.piece, self.doctrine
        score = doctrine.pull * self.route.progress(piece) if self.route else 0.0
        share, target = self.best_shot(option)
        if target:
            worth = doctrine.zeal * target.worth + doctrine.denial * self.reply.menace.get(target.id, 0.0)
            score += share * worth * self.left[target.id]
        if option.effort and piece.facts.range:
            share, target = self.best_shot(option._replace(effort=Effort.NONE))
        if target:
            score += NEXT_VOLLEY * share * target.worth
        for one, other, worth in self.lanes:
            if self.position.in_the_way(one, other, [piece], 0.0):
                score += worth
        return score + piece.worth * self._place_share(piece)

    def _fears(self, option: MoveOption) -> float:
        """What the enemy's reply takes back. It is never less than nothing."""
        end, target = option.place, option.target
        held = self._held(target).values() if target else ()
        danger = self.reply.danger(end, target, self._cover(end), held)[0]
        return min(DIREST * end.worth, max(0.0, danger)) + self.reply.passing_fire(self.piece, end, target)

    def _held(self, target: PlacedUnit) -> dict[str, str]:
        """For each friend yet to move who could keep an enemy out of a melee with the target: that enemy."""
        position, held = self.position, dict[str, str]()
        near = [
            enemy
            for enemy in self.free
            if enemy is not target and _fights_by_hand(enemy) and enemy.clear_of(target) < enemy.facts.move
        ]
        for enemy in sorted(near, key=target.apart)[:SUPPORTERS]:
            free = (
                friend for friend in self._helpers if friend.id not in self.plan and friend.id not in held
            )
            if (friend := min(free, key=enemy.apart, default=None)) and position.link(
                friend, enemy
            ).turns <= 1:
                held[friend.id] = enemy.id
        return held

    def _cover(self, piece: PlacedUnit) -> float:
        """The points of free friends who are near enough to a place to strike back at its attackers."""
        return COVERED * sum(
            friend.worth
            for friend in self._helpers
            if friend.apart(piece) < 0.7 * friend.facts.move + piece.half
        )

    def _attacking(self, option: MoveOption, target: PlacedUnit, assault: Assault) -> float:
        """What a charge, or any other move into melee, is worth."""
        piece, doctrine = option.piece, self.doctrine
        gain = self.melees.added(self.friends, option)
        gain += self._support(option, target, gain)
        gain += doctrine.denial * self.reply.menace.get(target.id, 0.0) + self._silence.get(target.id, 0.0)
        if self.route and assault.fresh:
            gain += doctrine.pull * self.route.progress_by_attack(target, assault.arc)
        pinned = doctrine.pinned * (1 - self.reply.chance_of_charge(self.piece)) if assault.fresh else 0.0
        share = (
            self.objective_score.place_share(target)
            - pinned
            - self._ahead(piece)
            - self._cramped(option.place)
        )
        return gain + share * piece.worth

    def _support(self, option: MoveOption, target: PlacedUnit, alone: float) -> float:
        """What an attack gains beyond its own worth, by the friends yet to move who can join it."""
        position, support, held = self.position, list[MoveOption](), self._held(target)
        helpers = [friend for friend in self._helpers if not (friend.id in held or friend.id in self.plan)]
        for friend in sorted(helpers, key=target.apart)[:SUPPORTERS]:
            reaches = (
                position.link(friend, target).surely <= 1 and target.id not in friend.facts.immune_enemies
            )
            if reaches and not position.hindered(friend, target, [*self.standing, option.place]):
                assault, end = position.assault(friend, target), position.closed(friend, target)
                support.append(MoveOption(friend, (), Effort.MORE, target, assault, end=end))
        if not support:
            return 0.0
        fighting = [other for other in self.friends if other.target or other.piece.id in position.foes]
        together = self.melees.outcome([*fighting, option, *support]) - self.melees.outcome(fighting)
        return RELIED_ON * max(0.0, together - alone)

    def _place_share(self, piece: PlacedUnit) -> float:
        """What a place is worth apart from any fighting, as a share of the unit."""
        position = self.position
        share = (
            self.objective_score.place_share(piece)
            - self._ahead(piece)
            - self._askew_weight * self._askew(piece)
            - self._cramped(piece)
            - self._crowding(piece)
        )
        if self.middle:
            inches = math.hypot(piece.cx - self.middle[0], piece.cy - self.middle[1])
            share -= self.doctrine.cohesion * max(0.0, inches - 4 * piece.half) / STRAY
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

    def _crowding(self, piece: PlacedUnit) -> float:
        """The share of its worth that it costs to stand across a friend's way, or with one across its own."""
        if not self.doctrine.crowding:
            return 0.0
        blocked = 0
        for friend in self.friends[:NEIGHBOURS]:
            other = friend.place
            if piece.apart(other) < piece.half + other.half + ELBOW_ROOM + piece.depth:
                blocked += _is_in_front(other, piece) + _is_in_front(piece, other)
        return self.doctrine.crowding * blocked

    def _cramped(self, piece: PlacedUnit) -> float:
        """The share of its worth that it costs to have so little room behind it."""
        if not self.doctrine.room or piece.facts.range:
            return 0.0
        inches = self.position.grid.to_edge(piece.cx, piece.cy, *piece.facts.home)
        return self.doctrine.room * max(0.0, 1 - inches / ROOMY)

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
