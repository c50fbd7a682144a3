"""The captain's rules of thumb: what one unit's move is worth, in points, given the orders so far."""

import heapq
from collections.abc import Iterator, Sequence

from board.bot.model.estimator import Assault, Effort
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.moves.options import MoveOption
from board.bot.plans.army_plan import ArmyPlan
from board.bot.plans.scripts import ArmyScript
from board.bot.scoring.doctrine import Doctrine
from board.bot.scoring.melees import Melees
from board.bot.scoring.objectives import ObjectiveScore
from board.bot.scoring.places import PlaceScore
from board.bot.scoring.support import Support
from board.bot.scoring.threats import EnemyReply, Threats

NEAREST = 8
"""A unit considers so many of the enemy, and of its friends."""
HELD_UP = 0.4
"""A unit is held up if it can make less than this share of a turn's progress."""
NEXT_VOLLEY = 0.4
"""What the volley counts for that a unit is placed to shoot in the turn after."""
GOOD_VOLLEY = 0.12
"""Shooters stay where a volley wins them this share of their own worth."""
DIREST = 0.9
"""The most of its worth that a unit fears to lose, lest it throw itself away to escape."""
SCREEN = 0.3
"""The share of the harm to some shooters that is spared by standing in front of them."""
LIKELY = 0.2
"""Shooters are screened from a charge that is at least so likely."""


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
        self._support = Support(self.melees, self.friends[:NEAREST], self.plan, self.free, self.standing)
        self._mark_lanes(piece)
        self.route = self.army_plan.routes.get(piece.id)
        near = (piece.clear_of(enemy) < 2 * enemy.facts.move for enemy in self.free[:2])
        threatened = not self.army_plan.script.flanks and any(near)
        places = [friend.place for friend in self.friends]
        self.places = PlaceScore(position, self.doctrine, piece, places, self.enemies, threatened)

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

    def is_content(self, standing: MoveOption) -> bool:
        """Whether a unit is doing so well where it is that its other moves need not be weighed.

        It is winning its melee, or has a volley that is worth more than all it fears.
        """
        piece = standing.piece
        if standing.target:
            return self.score(standing) > 0
        share, target = self.best_shot(standing)
        if not target or self.position.view.setup.objectives or self.reply.chance_of_charge(piece):
            return False
        enough = max(GOOD_VOLLEY * piece.worth, self._fears(standing))
        return share * target.worth > enough and self.position.is_clear_shot(piece, target)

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
        return score + piece.worth * (self.objective_score.place_share(piece) + self.places.share(piece))

    def _fears(self, option: MoveOption) -> float:
        """What the enemy's reply takes back. It is never less than nothing."""
        end, target = option.place, option.target
        held = self._support.held(target).values() if target else ()
        danger = self.reply.danger(end, target, self._support.cover(end), held)[0]
        return min(DIREST * end.worth, max(0.0, danger)) + self.reply.passing_fire(self.piece, end, target)

    def _attacking(self, option: MoveOption, target: PlacedUnit, assault: Assault) -> float:
        """What a charge, or any other move into melee, is worth."""
        piece, doctrine = option.piece, self.doctrine
        gain = self.melees.added(self.friends, option)
        gain += self._support.gain(option, target, gain)
        gain += doctrine.denial * self.reply.menace.get(target.id, 0.0) + self._silence.get(target.id, 0.0)
        if self.route and assault.fresh:
            gain += doctrine.pull * self.route.progress_by_attack(target, assault.arc)
        pinned = doctrine.pinned * (1 - self.reply.chance_of_charge(self.piece)) if assault.fresh else 0.0
        placed = self.places.ahead(piece) + self.places.cramped(option.place)
        return gain + (self.objective_score.place_share(target) - pinned - placed) * piece.worth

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
