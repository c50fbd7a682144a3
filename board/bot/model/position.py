"""A rough copy of the table, on which a bot can try hundreds of moves in the time that one real one takes."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

from board.bot.model.estimator import BANDS, Assault, Effort, Force, estimator_of
from board.bot.model.ground_grid import BARRED, LEVEL, MoveCosts, grid_of
from board.bot.moves.missions import importance
from board.engine.games import referee_of
from board.engine.state import Engagement, State, Unit
from board.table.block import ARCS, Arc
from board.table.geometry import Point, Pose, direction
from board.table.pace import ROADS
from board.table.sides import Side
from board.table.terrain import Ground
from board.table.zones import home_of

FRONT, RIGHT, REAR, LEFT = ARCS
ARC = 45.0
"""Degrees to each side within which a charge is aimed."""
RADIAN = math.radians(1)
MARGIN = 0.4
"""Inches that a threat is taken to reach further than it is measured to."""
STRETCH = 1.25
"""No unit is feared from more than so many of its moves away."""


class UnitFacts:
    """What is true of a unit wherever it may be put in this phase."""

    def __init__(self, position: "RoughPosition", view: State, unit: Unit) -> None:
        referee, estimator, kinds = position.referee, position.estimator, position.grid.kinds
        pace, barred = referee.pace(view, referee.refreshed(unit)), referee.field(view, unit).barred
        self.unit, self.force = unit, estimator.force(view, unit)
        self.sheltered = self.force._replace(sheltered=True) if kinds else self.force
        self.flight = estimator.flight(self.force.kind)
        self.home = position.homes[unit.side]
        self.cornered: dict[Force, Force] = {}
        if self.flight:
            self.cornered = {force: force._replace(cornered=True) for force in (self.force, self.sheltered)}
        self.worth = estimator.worth(self.force) * importance(view, unit)
        self.move = max(1.0, pace.left - (pace.drill.road if pace.drill else 0.0))
        self.range = 0.0 if unit.routed else self.force.kind.range
        self.reach = 0.0 if unit.routed else self.force.kind.reach
        self.move_costs = MoveCosts.of(pace, barred, kinds)
        self.turns = pace.drill.turns if pace.drill else ()
        self.facing, self.half, self.depth = pace.facing, unit.block.width / 2, unit.block.depth
        self.level = self.move_costs.prices[LEVEL]
        self.charge = estimator.next_charge(view, unit)
        rush = max(self.move, self.charge) * STRETCH + self.reach + estimator.reach
        shot = self.range + self.move / 2 if self.range else 0.0
        self.threat_radius = max(rush, shot) + unit.block.width / 2
        """The inches from the middle of its front beyond which it can harm nobody in its next turn."""
        self.immune_enemies = position.immune_to(view, unit) if view.setup.has_creatures else set()

    def turn_cost(self, degrees: float, width: float) -> float:
        if self.turns:
            for most, price in self.turns:
                if degrees <= most:
                    return price if degrees > 1 else 0.0
            return BARRED
        if degrees < ARC:
            return degrees * RADIAN * width
        faced = min((180 - degrees) * width, abs(90 - degrees) * self.depth)
        return min(degrees * RADIAN * width, self.facing + faced * RADIAN)


class PlacedUnit:
    """A piece: a unit in one real or supposed place.

    (x, y) is the middle of its front, (cx, cy) its centre, (fx, fy) its facing, and `half` half its width.
    """

    __slots__ = (
        "cx",
        "cy",
        "depth",
        "facts",
        "force",
        "fx",
        "fy",
        "ground",
        "half",
        "id",
        "pose",
        "worth",
        "x",
        "y",
    )

    def __init__(self, position: "RoughPosition", facts: UnitFacts, pose: Pose, files: int = 0) -> None:
        """`files` is for a frontage other than the unit's own."""
        self.facts, self.id, self.worth, self.pose = facts, facts.unit.id, facts.worth, pose
        self.x, self.y, heading = pose
        self.fx, self.fy = direction(heading)
        self.half, self.depth = facts.half, facts.depth
        if files:
            block = facts.unit.block.formed(files)
            self.half, self.depth = block.width / 2, block.depth
        self.cx, self.cy = self.x - self.fx * self.depth / 2, self.y - self.fy * self.depth / 2
        self.ground: Ground = position.grid.ground_at(self.x, self.y)
        self.force: Force = facts.sheltered if self.ground in position.estimator.shelter else facts.force
        if facts.flight:
            dx, dy = facts.home if position.estimator.runs_home else (-self.fx, -self.fy)
            if not position.grid.holds(self.x + dx * facts.flight, self.y + dy * facts.flight):
                self.force = facts.cornered[self.force]
        if files:
            self.force = self.force._replace(files=files)

    @property
    def name(self) -> str:
        return self.facts.unit.name

    def apart(self, other: "PlacedUnit") -> float:
        return math.hypot(other.cx - self.cx, other.cy - self.cy)

    def clear_of(self, other: "PlacedUnit") -> float:
        """About the inches between the edges of two pieces; less than 0 if they overlap."""
        dx, dy = other.cx - self.cx, other.cy - self.cy
        along, across = (
            abs(self.fx * other.fx + self.fy * other.fy),
            abs(self.fx * other.fy - self.fy * other.fx),
        )
        most = -math.inf
        for one, two in (self, other), (other, self):
            ahead = abs(dx * one.fx + dy * one.fy) - (one.depth + two.depth * along) / 2 - two.half * across
            aside = abs(dy * one.fx - dx * one.fy) - one.half - two.half * along - two.depth / 2 * across
            most = max(most, math.hypot(ahead, aside) if ahead > 0 < aside else max(ahead, aside))
        return most

    def side_toward(self, x: float, y: float) -> Arc:
        dx, dy = x - self.x, y - self.y
        return _side(dy * self.fx - dx * self.fy, dx * self.fx + dy * self.fy, self.half, self.depth)


def _side(right: float, ahead: float, half: float, depth: float) -> Arc:
    aside, behind = abs(right) - half, -ahead - depth
    if ahead >= aside and ahead >= behind:
        return FRONT
    return REAR if behind > aside else RIGHT if right > 0 else LEFT


class Reach:
    """What one unit could do to an enemy, if neither moved first."""

    __slots__ = (
        "aim",
        "arc",
        "arc_of_fire",
        "band",
        "charge",
        "gap",
        "shot",
        "standing",
        "surely",
        "turns",
        "wheel",
    )

    gap: float
    wheel: float
    """The degrees by which it must turn to face the enemy."""
    arc_of_fire: float
    """The degrees within which it can shoot, on the side where the enemy is."""
    arc: Arc
    """The side of the enemy that it would strike."""
    turns: float
    """The least moves in which it might get into melee."""
    surely: float
    """The moves that would bring it in squarely, with something to spare."""
    charge: bool
    aim: float
    """The share of it that could shoot as it stands."""
    band: int
    standing: float
    """The share of the enemy that it would destroy by shooting as it stands."""
    shot: float
    """The same, by its best way of shooting within one move."""


class RoughPosition(ABC):
    """The units of a view as rectangles. A subclass gives the geometry of each formation."""

    def __init__(self, view: State) -> None:
        self.referee, self.estimator = referee_of(view), estimator_of(view)
        self.grid = grid_of(view.setup.terrain)
        self.side = self.referee.acting(view)
        self.enemy_comes = self.estimator.enemy_comes(view)
        self.homes = {side: direction(home_of(view.setup.terrain, side)) for side in Side}
        """The direction of each side's own edge."""
        self.pieces: dict[str, PlacedUnit] = {}
        self.foes: dict[str, list[str]] = {}
        self._engagements: tuple[Engagement, ...] = ()
        self._links: dict[tuple[PlacedUnit, PlacedUnit], Reach] = {}
        self._closed: dict[tuple[PlacedUnit, PlacedUnit], PlacedUnit] = {}
        self._can_hurt: dict[tuple[object, ...], bool] = {}
        self.update(view)

    def update(self, view: State) -> None:
        """Measures again only the units that have changed."""
        pieces = {}
        for name, unit in view.units.items():
            old = self.pieces.get(name)
            same = old and old.facts.unit.block == unit.block and old.facts.unit.routed == unit.routed
            pieces[name] = (
                old if old and same else PlacedUnit(self, UnitFacts(self, view, unit), unit.block.pose)
            )
        self.view, self.pieces = view, pieces
        self.own = [piece for piece in pieces.values() if piece.facts.unit.side is self.side]
        self.enemies = [piece for piece in pieces.values() if piece.facts.unit.side is not self.side]
        self.everyone = [*self.own, *self.enemies]
        ours, theirs = (
            sum(complex(placed.cx, placed.cy) for placed in army) / (len(army) or 1)
            for army in (self.own, self.enemies)
        )
        self._across = ((theirs - ours) / (abs(theirs - ours) or 1)).conjugate()
        if view.engagements is not self._engagements:
            self._engagements, self.foes = view.engagements, {}
            for fight in self.estimator.melees(view):
                self.foes.setdefault(fight.attacker, []).append(fight.defender)
                self.foes.setdefault(fight.defender, []).append(fight.attacker)

    def immune_to(self, view: State, unit: Unit) -> set[str]:
        """The enemies that a unit can't hurt. The referee is asked once for all the men of a band."""
        found = set()
        for enemy in view.army(unit.side.other):
            key = (
                unit.group or unit.id,
                unit.side,
                unit.troop,
                unit.figures,
                enemy.group or enemy.id,
                enemy.troop,
            )
            if key not in self._can_hurt:
                self._can_hurt[key] = self.referee.can_hurt(view, unit, enemy)
            if not self._can_hurt[key]:
                found.add(enemy.id)
        return found

    def abreast(self, piece: PlacedUnit, enemy: PlacedUnit) -> float:
        """The inches between two pieces, measured across the line from one army's middle to the other's."""
        return abs((complex(enemy.cx - piece.cx, enemy.cy - piece.cy) * self._across).imag)

    def link(self, piece: PlacedUnit, enemy: PlacedUnit) -> Reach:
        """What a piece could do to an enemy. Each pair is measured once."""
        link = self._links.get((piece, enemy))
        if link is None:
            link = self._links[piece, enemy] = self._measure(piece, enemy)
        return link

    def _measure(self, piece: PlacedUnit, enemy: PlacedUnit) -> Reach:
        link, facts = Reach(), piece.facts
        x, y = self._origin(piece)
        # The point of the enemy that is nearest, and then how that lies from our own front.
        dx, dy, half = x - enemy.x, y - enemy.y, enemy.half
        right, ahead = dy * enemy.fx - dx * enemy.fy, dx * enemy.fx + dy * enemy.fy
        link.arc = _side(right, ahead, half, enemy.depth)
        right = half if right > half else -half if right < -half else right
        ahead = 0.0 if ahead > 0 else -enemy.depth if ahead < -enemy.depth else ahead
        nx, ny = enemy.x - enemy.fy * right + enemy.fx * ahead, enemy.y + enemy.fx * right + enemy.fy * ahead
        dx, dy = nx - piece.x, ny - piece.y
        aside, ahead = dy * piece.fx - dx * piece.fy, dx * piece.fx + dy * piece.fy
        link.arc_of_fire = piece.force.kind.right_arc if aside > 0 else piece.force.kind.left_arc
        inches, turning, squarely = self._approach(link, piece, enemy, nx, ny, abs(aside), ahead)
        crossing, level = self.grid.crossing(x, y, nx, ny), facts.level
        going = facts.move_costs.cost(inches, crossing) if crossing else inches * level
        going = going if going < BARRED / 2 else inches * 1.5 + facts.move  # there is a way round
        link.turns = (turning + going - MARGIN) / facts.move
        link.surely = (squarely + going + MARGIN) / facts.move
        link.charge = (
            facts.charge > 0
            and link.wheel <= ARC
            and inches * level - MARGIN <= facts.charge
            and all(kind in ROADS for (kind, _), _ in crossing)
        )
        if link.charge:
            link.turns = min(link.turns, (inches - MARGIN) / facts.charge)
            link.surely = min(link.surely, (inches + MARGIN) / facts.charge)
        link.aim = link.standing = link.shot = 0.0
        if facts.reach and link.gap <= facts.reach:
            self._measure_pikes(link, piece, enemy)
        elif facts.range:
            hidden = piece.ground in self.estimator.blind
            if crossing and not hidden and link.gap < facts.threat_radius:
                hidden = self.grid.hides(self.estimator.sight, (x, y), (nx, ny))
                hidden = hidden and not self._is_glimpsed(piece, enemy)
            self._measure_shot(link, piece, enemy, hidden, going / max(inches, 0.1))
        return link

    def _is_glimpsed(self, piece: PlacedUnit, enemy: PlacedUnit) -> bool:
        """Whether either end of a piece's front sees the end of an enemy's that is opposite."""
        hides, sight = self.grid.hides, self.estimator.sight
        return piece.half + enemy.half > 2 and not all(
            hides(sight, piece.pose.at(side * piece.half, 0), enemy.pose.at(-side * enemy.half, 0))
            for side in (-1, 1)
        )

    def _measure_pikes(self, link: Reach, piece: PlacedUnit, enemy: PlacedUnit) -> None:
        """Counts the files whose pikes reach."""
        reach, band = piece.facts.reach, 0
        for file in range(BANDS):
            x, y = piece.pose.at(piece.half * ((2 * file + 1) / BANDS - 1), reach)
            right, ahead = enemy.pose.local((x, y))
            band += abs(right) <= enemy.half + 0.2 and -enemy.depth <= ahead <= 0
        if band:
            link.aim, link.band = 1.0, band
            link.standing = link.shot = self.estimator.volley(piece.force, enemy.force, band, Effort.NONE)

    def _measure_shot(
        self, link: Reach, piece: PlacedUnit, enemy: PlacedUnit, hidden: bool, price: float
    ) -> None:
        facts, volley = piece.facts, self.estimator.volley
        inches, turning, share = self._firing(link, piece)
        price = max(1.0, price)
        if hidden or inches < piece.force.kind.least_range:
            return
        if inches <= facts.range + 0.5 and link.wheel <= link.arc_of_fire:
            link.aim = share / 2 if inches > facts.range else share
            link.band = min(BANDS, math.ceil(BANDS * inches / facts.range) or 1)
            link.shot = link.standing = link.aim * volley(piece.force, enemy.force, link.band, Effort.NONE)
        closer = inches - (facts.move / 2 - turning) / price - MARGIN
        if closer <= facts.range and turning <= facts.move / 2:
            band = max(1, math.ceil(BANDS * closer / facts.range))
            link.shot = max(link.shot, volley(piece.force, enemy.force, band, Effort.HALF))

    def assault(self, piece: PlacedUnit, enemy: PlacedUnit, fresh: bool = True) -> Assault:
        link = self.link(piece, enemy)
        return Assault(piece.force, link.arc, link.charge and fresh, fresh)

    def closed(self, piece: PlacedUnit, enemy: PlacedUnit) -> PlacedUnit:
        """A piece as it would stand once it had attacked an enemy."""
        if (piece, enemy) not in self._closed:
            self._closed[piece, enemy] = PlacedUnit(self, piece.facts, self._attacking_pose(piece, enemy))
        return self._closed[piece, enemy]

    def gain(self, piece: PlacedUnit, enemy: PlacedUnit, frontally: bool = False) -> tuple[float, float]:
        """The points destroyed and lost if a piece attacks an enemy alone. One that is far off will turn."""
        link = self.link(piece, enemy)
        arc = FRONT if frontally or not (link.turns <= STRETCH or enemy.id in self.foes) else link.arc
        won, lost = self.estimator.duel(piece.force, self._duel_arc(arc), link.charge, enemy.force)
        destroyed = 0.0 if enemy.id in piece.facts.immune_enemies else won * enemy.worth
        return destroyed, lost * piece.worth

    def is_clear_shot(self, piece: PlacedUnit, enemy: PlacedUnit) -> bool:
        """Whether a shot is so clear that the referee need not be asked about it."""
        return (
            not self.view.setup.has_creatures
            and self.link(piece, enemy).aim == 1
            and not self.grid.crossing(piece.x, piece.y, enemy.cx, enemy.cy)
            and piece.ground is Ground.OPEN
            and not self.in_the_way(piece, enemy, self.everyone, 0.0)
        )

    def shut_off(self, piece: PlacedUnit, x: float, y: float) -> bool:
        """Whether ground that it cannot cross lies on the way to a place, for any part of its front."""
        if not (barred := piece.facts.move_costs.barred):
            return False
        rx, ry = -piece.fy * piece.half * 0.9, piece.fx * piece.half * 0.9
        lanes = (self.grid.crossing(piece.x + side * rx, piece.y + side * ry, x, y) for side in (-1, 1, 0))
        return any(kind in barred for lane in lanes for (kind, _), _ in lane)

    def in_the_way(
        self, piece: PlacedUnit, enemy: PlacedUnit, others: Sequence[PlacedUnit], breadth: float
    ) -> bool:
        """Whether another piece stands on the line between two, which is `breadth` inches to each side."""
        x, y = piece.x, piece.y
        dx, dy = enemy.cx - x, enemy.cy - y
        length = math.hypot(dx, dy) or 1.0
        dx, dy, length = dx / length, dy / length, length - enemy.depth / 2
        for other in others:
            ox, oy = other.cx - x, other.cy - y
            if 0 < ox * dx + oy * dy < length and other.id != piece.id and other.id != enemy.id:
                facing = abs(other.fx * dx + other.fy * dy)
                if abs(oy * dx - ox * dy) < other.half * facing + other.depth / 2 * (1 - facing) + breadth:
                    return True
        return False

    def touched(self, end: PlacedUnit) -> list[tuple[PlacedUnit, float]]:
        """The enemies against a piece's front, each with the inches that it shares."""
        return []

    def joiners(self, end: PlacedUnit, target: PlacedUnit) -> list[PlacedUnit]:
        """The free enemies who would be drawn into a melee between two pieces before its first blow."""
        inches = self.estimator.join_within
        return [
            enemy
            for enemy in self.enemies
            if inches
            and enemy is not target
            and enemy.id not in self.foes
            and min(enemy.clear_of(end), enemy.clear_of(target)) <= inches
            and self.estimator.joins(self.view, enemy.facts.unit)
            and self._can_join(enemy, end, target)
        ]

    def _can_join(self, enemy: PlacedUnit, end: PlacedUnit, target: PlacedUnit) -> bool:
        link = self.link(enemy, end)
        inches = link.gap + enemy.facts.turn_cost(link.wheel, 2 * enemy.half)
        return inches <= self.estimator.join_move and not self.in_the_way(enemy, end, [target], 0.0)

    @abstractmethod
    def hindered(self, piece: PlacedUnit, enemy: PlacedUnit, others: Sequence[PlacedUnit]) -> bool:
        """Whether troops, or ground that it cannot cross, lie in the way of an attack."""

    @abstractmethod
    def can_be_shot(self, enemy: PlacedUnit) -> bool:
        """Whether an enemy who is free to be fought may also be shot at."""

    @abstractmethod
    def _origin(self, piece: PlacedUnit) -> Point:
        """The point from which a unit's distances are measured."""

    @abstractmethod
    def _approach(
        self,
        link: Reach,
        piece: PlacedUnit,
        enemy: PlacedUnit,
        x: float,
        y: float,
        aside: float,
        ahead: float,
    ) -> tuple[float, float, float]:
        """Sets the gap and the wheel to (x, y), the enemy's nearest point, which lies `aside` and `ahead`.

        Returns the inches to go, and the costs of turning to touch it and to meet it squarely.
        """

    @abstractmethod
    def _firing(self, link: Reach, piece: PlacedUnit) -> tuple[float, float, float]:
        """The range of a shot, the cost of turning to make it, and the share of the unit that could shoot."""

    @abstractmethod
    def _attacking_pose(self, piece: PlacedUnit, enemy: PlacedUnit) -> Pose: ...

    @abstractmethod
    def _duel_arc(self, arc: Arc) -> Arc:
        """The side to ask the estimator about. Sides that fight alike share one cached answer."""
