"""The attacker's plan. Equipment and monsters make ways in, bows cover them, and the rest go through."""

import math
from collections.abc import Iterator
from itertools import chain

import shapely

from board.bot.player import Decision
from board.bot.siege.layout import WardWall, inches_to, is_in_the_castle, nearest, prize_of, shoots
from board.bot.siege.steps import Steps
from board.engine.assault.approach import STANDOFF, approach_wall, leading_piece, place_at
from board.engine.assault.crews import footprint, ridden_by
from board.engine.assault.ditches import DITCHES
from board.engine.assault.handling import LetGo, TakeUp, pieces_at_hand, wants_hands
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.storming import StormWall
from board.engine.assault.wall_fights import fights_of
from board.engine.siege.damage import is_burning, strength_of
from board.engine.state import Unit
from board.engine.victory import stands_on
from board.table.castle.structure import Structure
from board.table.contact import distance
from board.table.geometry import Point, Pose, bearing, between, turn_between
from board.table.terrain import Ground
from rules.siege.assault import ASSAULT
from rules.siege.equipment import PieceKind

BLOW = 3.0
"""About what a monster takes off a wall in a turn."""
DITCH_DETOUR = 12.0
"""The inches that a ram or a tower goes round, sooner than fill a ditch."""
QUEUE = 4.5
"""Inches from a ladder's head at which men wait their turn, beyond any oil."""
BOWSHOT = 0.6
"""The share of their range to which bowmen come."""
TURN_OF_WHEELING = 45.0
"""Degrees of turning that are reckoned as the loss of a turn."""
WEAK = 0.5
"""A block lets another lead if it is worth less than this share of it."""
LADDERS_APART = 3.0
LONG_WAY_ROUND = 14.0
"""A man takes a breach sooner than a ladder, unless it is so many inches further."""


class Attacker(Steps):
    def orders(self, own: Iterator[Decision]) -> Iterator[Decision]:
        """`own` are the moves that the bot would make in the open field."""
        view, unit, troop = self.view, self.unit, self.view.troop(self.unit)
        if view.foes(unit) or self.referee.flying_reach(view, unit):
            yield from () if ridden_by(view, unit) else own
        elif ridden_by(view, unit) or fights_of(view, unit):
            return
        elif troop.crew:
            yield from self._bring_into_range()
        elif view.level_of(unit):
            yield from self._from_the_wall()
        elif pieces := view.pieces_with(unit):
            yield from self._with_equipment(pieces[0])
        elif is_in_the_castle(view, unit):
            yield from self._take_the_prize(own)
        else:
            fights = not (self._should_let_others_lead() or self._has_bowmen_to_cover())
            yield from chain(
                self.charge(self._enemies_on_its_level() if fights else []), self._find_a_way_in()
            )

    # Reading the castle

    @property
    def _ward(self) -> int:
        return self.layout.ward_at(self.unit.block.centre)

    @property
    def _goal(self) -> int:
        return self.layout.ward_at(prize_of(self.view).at)

    def _enemies_on_its_level(self) -> list[Unit]:
        view, unit = self.view, self.unit
        enemies = [enemy for enemy in view.enemies(unit) if view.level_of(enemy) == view.level_of(unit)]
        if view.level_of(unit):
            return enemies
        return [enemy for enemy in enemies if self.layout.ward_at(enemy.block.centre) == self._ward]

    def _best_gap(self) -> Structure | None:
        """The next on the way to the prize: an open one, or else one that has an abatis."""
        here, prize, ward, goal = self.unit.block.centre, prize_of(self.view).at, self._ward, self._goal

        def leads_on(gap: Structure) -> bool:
            door = self.layout.way_in(gap, prize)
            passed = door.local(here)[1] > STANDOFF and self.layout.castle.is_inside(here)
            return (
                self.layout.ward_at(door.at(0, -0.6)) == ward
                and gap.has_abatis != (ward == goal)
                and not passed
            )

        def inches(gap: Structure) -> float:
            """One that is round a corner is further than it looks."""
            hidden = self.layout.way_in(gap, prize).local(here)[1] > 0
            return math.dist(here, gap.centre) + math.dist(gap.centre, prize) / 4 + LONG_WAY_ROUND * hidden

        return min(filter(leads_on, self.layout.gaps), key=inches, default=None)

    def _weakest_barrier(self, speed: float, blow: float) -> WardWall | None:
        """The one by which the prize would be reached soonest."""

        def turns(barrier: WardWall, start: Point) -> float:
            structure = barrier.face.structure
            return (
                math.dist(start, barrier.face.pose.point) / speed + strength_of(self.view, structure) / blow
            )

        def turns_in_all(barrier: WardWall) -> float:
            block = self.unit.block
            turn = turn_between(block.pose.heading, bearing(block.centre, barrier.face.pose.point))
            own = turns(barrier, block.centre) + self.in_ranks * abs(turn) / TURN_OF_WHEELING
            if barrier.beyond is None or barrier.beyond == self._goal:
                return own if barrier.beyond is not None else math.inf
            inner = (each for each in self.layout.barriers(barrier.beyond) if each.beyond == self._goal)
            return own + min((turns(each, barrier.face.pose.point) for each in inner), default=1e3)

        return min(self.layout.barriers(self._ward), key=turns_in_all, default=None)

    def _best_spot(self, piece: SiegePiece) -> Pose | None:
        """For ladders or a tower: near, straight ahead, clear of other pieces, and leading to the prize."""
        view, block = self.view, self.unit.block
        others = [
            view.pose_of(other).point
            for other in view.equipment.values()
            if other.side is piece.side
            and other.carrier != self.unit.id
            and other.kind is not PieceKind.MANTLET
        ]
        width = max(block.width, piece.row.width)

        def inches(spot: Pose) -> float:
            right, ahead = spot.local(block.pose.point)
            claimed = (spot.local(other) for other in others)
            crowded = sum(
                abs(x) < max(width, LADDERS_APART) and abs(y) <= abs(ahead) + 0.01 for x, y in claimed
            )
            ditch = piece.kind.is_heavy and view.survey.meets(DITCHES, block.pose.point, spot.point)
            oiled = any(
                math.dist(pool.pose.point, spot.point) < ASSAULT.oil_pool_width for pool in view.pools
            )
            aside = abs(right) * (1.5 if self.in_ranks else 0.3)
            return math.hypot(right, ahead) + aside + 4 * crowded + DITCH_DETOUR * (ditch + oiled)

        walls = [
            barrier
            for barrier in self.layout.barriers(self._ward)
            if barrier.face.structure.level == 1
            and not (barrier.face.inner or is_burning(view, barrier.face.structure))
        ]
        walls = [barrier for barrier in walls if barrier.beyond == self._goal] or walls
        spots = (spot for barrier in walls for spot in self.layout.spots(barrier.face, width))
        return min(spots, key=inches, default=None)

    # What each kind of troops does

    def _bring_into_range(self) -> Iterator[Decision]:
        """An engine that moves must wait to fire, so it goes once, and only as far as it must."""
        fire, barrier = self.referee.fire(self.view, self.unit), self._weakest_barrier(1.0, math.inf)
        if fire and barrier:
            mark = barrier.face.pose.point
            yield from self.go_to(mark, fire.bands[-1] - 1, "come within range of the wall", mark)

    def _with_equipment(self, held: SiegePiece) -> Iterator[Decision]:
        view, unit = self.view, self.unit
        piece = leading_piece(view, unit)
        if not self._is_of_use(held):
            yield from self.use(LetGo.key, f"leave the {held.kind}, which is of no more use")
        elif held.carrier != unit.id or (piece and piece.against):
            return
        elif piece is None:
            yield from self._shoot_or_come_on() if shoots(view, unit) else self._find_a_way_in()
        elif spot := self._spot_for(piece):
            name = self.layout.castle.structure_at(spot.at(0, 0.1))
            why = f"bring the {piece.kind} to {name.name if name else 'the wall'}"
            yield from self.make(approach_wall(view, unit, self.planner, piece, spot), why)

    def _spot_for(self, piece: SiegePiece) -> Pose | None:
        if piece.kind is not PieceKind.RAM:
            return self._best_spot(piece)
        barrier = self._weakest_barrier(piece.row.max_move, ASSAULT.ram_damage)
        return barrier and place_at(barrier.face, self.unit.block.centre, piece.row.width + 1)

    def _is_of_use(self, piece: SiegePiece) -> bool:
        """Whether it is worth carrying, or taking up. An open way in is better than a distant wall."""
        view = self.view
        if piece.kind is PieceKind.MANTLET:
            return self._ward != self._goal or self._has_bowmen_to_cover()
        if self.in_ranks and piece.kind.is_heavy and self.unit.figures < piece.row.least_crew:
            return False
        if self._ward != self._goal:
            return not (piece.caught and view.setup.siege.ram_caught == "for_good")
        gap, place = self._best_gap(), view.pose_of(piece).point
        if piece.kind is PieceKind.RAM or gap is None or self.layout.castle.is_inside(place):
            return False
        to_the_wall = self.layout.castle.masonry.distance(shapely.Point(place)) * (
            2 if piece.kind.is_heavy else 1
        )
        return to_the_wall + LADDERS_APART < math.dist(place, gap.centre)

    def _has_bowmen_to_cover(self) -> bool:
        """Whether the unit has missiles, and enemies on the walls to use them on."""
        on_top = any(self.view.level_of(enemy) for enemy in self.view.enemies(self.unit))
        return on_top and shoots(self.view, self.unit)

    def _find_a_way_in(self) -> Iterator[Decision]:
        troop, gap = self.view.troop(self.unit), self._best_gap()
        breaks_walls = self.referee.batters(self.view, self.unit)
        is_open, ladder = self._ward == self._goal, self._equipment_to_join() if troop.man_sized else None
        if self._has_bowmen_to_cover() and troop.man_sized and not (is_open and self._time_is_short()):
            yield from self._shoot_or_come_on()
        elif self._should_let_others_lead():
            return
        elif ladder and not ((is_open or gap) and self._is_nearer(gap, ladder)):
            yield from self._join(ladder)
        elif is_open:
            prize = prize_of(self.view)
            why = f"go in by {gap.name}" if gap else f"make for {prize.name}"
            yield from self.go_through(gap, prize.at, why) if gap else self.go_to(prize.at, 1.0, why)
        elif gap and not troop.mounted:
            door = self.layout.way_in(gap, prize_of(self.view).at)
            yield from self.go_up_to(door.shifted(0, 0.7), f"clear the abatis from {gap.name}")
        elif breaks_walls and (barrier := self._weakest_barrier(troop.move, BLOW)):
            yield from self._batter(barrier)

    def _should_let_others_lead(self) -> bool:
        """A weak block waits for a strong one to go in first, unless it is in that one's way."""
        view, unit = self.view, self.unit

        def weight(other: Unit) -> float:
            troop = view.troop(other)
            return troop.price(other.figures) / (2 if shoots(view, other) else 1) if troop.man_sized else 0.0

        waiting = (other for other in view.army(unit.side) if not (other.routed or view.level_of(other)))
        stronger = [other for other in waiting if self.in_ranks and 0 < weight(unit) < WEAK * weight(other)]
        outside = [other for other in stronger if not is_in_the_castle(view, other)]
        return bool(outside) and all(distance(unit.block, other.block) > STANDOFF for other in outside)

    def _time_is_short(self) -> bool:
        turns = inches_to(self.unit, prize_of(self.view).at) / max(1.0, self.view.troop(self.unit).move)
        return self.view.setup.turn_limit - self.view.clock.turn <= turns + 4

    def _is_nearer(self, gap: Structure | None, piece: SiegePiece) -> bool:
        by_gap = inches_to(self.unit, gap.centre) if gap else 0.0
        return by_gap <= inches_to(self.unit, piece.pose.point) + LONG_WAY_ROUND

    def _batter(self, barrier: WardWall) -> Iterator[Decision]:
        face, unit = barrier.face, self.unit
        if face.structure not in self.layout.castle.touched_by(unit.block):
            spots = [place_at(face, at, unit.block.width) for at in (unit.block.centre, *face.ends)]
            field = self.planner.field(self.view, unit).known
            spot = next((spot for spot in spots if field.fits(unit.block.at(spot))), None)
            why = f"break down {face.structure.name}"
            yield from (
                self.go_up_to(spot, why, slack=0.7) if spot else self.go_to(spots[0].at(0, -QUEUE), 3, why)
            )

    def _shoot_or_come_on(self) -> Iterator[Decision]:
        view, unit = self.view, self.unit
        enemy = nearest(unit, [enemy for enemy in view.enemies(unit) if view.level_of(enemy)])
        if enemy and not self.referee.has_target(view, unit):
            inches = math.dist(unit.block.centre, enemy.block.centre)
            wanted = max(QUEUE + 2, min(BOWSHOT * view.troop(unit).range, inches - 2))
            place = between(enemy.block.centre, unit.block.centre, min(1.0, wanted / inches))
            yield from self.go_to(place, 0.5, f"find a shot at {enemy.name}", enemy.block.centre)

    def _equipment_to_join(self) -> SiegePiece | None:
        """What a unit with nothing of its own should follow, climb or take up."""
        view, unit = self.view, self.unit

        def suits(piece: SiegePiece) -> bool:
            if piece.side is not unit.side or piece.alight or piece.kind is PieceKind.MANTLET:
                return False
            if piece.kind is PieceKind.RAM or self.in_ranks:
                near = inches_to(unit, piece.pose.point) <= LONG_WAY_ROUND
                return near and wants_hands(view, piece) and self._is_of_use(piece)
            return bool(piece.against) or self._is_of_use(piece)

        def inches(piece: SiegePiece) -> float:
            """A long queue is as bad as a long walk."""
            own = inches_to(unit, piece.pose.point)
            ahead = (man for man in view.army(unit.side) if not (view.level_of(man) or view.troop(man).range))
            return own + sum(
                math.dist(man.block.centre, piece.pose.point) < min(own, 2 * QUEUE) for man in ahead
            )

        return min(filter(suits, view.equipment.values()), key=inches, default=None)

    def _join(self, piece: SiegePiece) -> Iterator[Decision]:
        view, pose = self.view, self.view.pose_of(piece)
        needed = wants_hands(view, piece) and not piece.is_raised and not (piece.against and piece.riders)
        if needed and piece in pieces_at_hand(view, self.unit)[:1]:
            yield from self.use(TakeUp.key, f"take up the {piece.kind}")
        elif self.in_ranks and piece.is_raised:
            yield from self.go_up_to(pose, "go to the ladders", slack=self.unit.block.width / 2 - 0.1)
        elif needed:
            rear = footprint(view, piece).pose.at(0, -piece.row.depth - 0.7 * piece.kind.is_heavy)
            yield from self.go_to(rear, 0.1, f"go to the {piece.kind}")
        else:
            waiting = pose.at(0, -QUEUE - piece.lead)
            yield from self.go_to(waiting, 1.5, f"wait behind the {piece.kind}")

    def _from_the_wall(self) -> Iterator[Decision]:
        prize = prize_of(self.view)
        if not self.in_ranks:
            yield from self.charge(self._enemies_on_its_level())
            yield from self.go_to(prize.at, 1.0, f"go down to {prize.name}")
            return
        yield from self.come_down("come down inside")
        if enemy := nearest(self.unit, self._enemies_on_its_level()):
            yield from self.slide_to(enemy.block.centre, f"go along the wall at {enemy.name}")

    def _take_the_prize(self, own: Iterator[Decision]) -> Iterator[Decision]:
        """With no place to hold, it is a battle like any other."""
        view, unit, prize = self.view, self.unit, prize_of(self.view)
        enemies = self._enemies_on_its_level()
        if prize not in view.setup.objectives:
            yield from own if enemies else self._hunt_on_the_walls()
            return
        in_the_way = [enemy for enemy in enemies if stands_on(enemy, prize) or not stands_on(unit, prize)]
        yield from self.charge([enemy for enemy in in_the_way if not enemy.routed])
        if self.in_ranks and not self._is_clear_of_the_wall():
            yield from self._go_straight_on()
        if stands_on(unit, prize) and not any(stands_on(enemy, prize) for enemy in enemies):
            threat = nearest(unit, enemies)
            yield from self.turn_to(threat.block.centre, f"face {threat.name}") if threat else ()
        elif not self.in_ranks and (gate := self._gate_to_open()):
            yield from self.go_up_to(self.layout.threshold(gate, unit.block.centre), "open the gate")
        else:
            yield from self.go_to(prize.at, 0.5, f"make for {prize.name}")

    def _is_clear_of_the_wall(self) -> bool:
        return all(self.layout.castle.structure_at(corner) is None for corner in self.unit.block.cores[0])

    def _go_straight_on(self) -> Iterator[Decision]:
        block = self.unit.block
        yield from self.go_to(block.pose.at(0, block.depth + 2), 0.1, "get clear of the wall")

    def _gate_to_open(self) -> Structure | None:
        """The nearest man inside goes to it, while it is shut and he is close."""
        view, unit = self.view, self.unit
        for gate in self.layout.castle.structures.values():
            if (
                gate.kind is Ground.GATE
                and gate.stands
                and inches_to(unit, gate.centre) <= view.troop(unit).move
            ):
                inside = (man for man in view.army(unit.side) if is_in_the_castle(view, man))
                if min(inside, key=lambda man: inches_to(man, gate.centre)).id == unit.id:
                    return gate
        return None

    def _hunt_on_the_walls(self) -> Iterator[Decision]:
        view, unit = self.view, self.unit
        enemy = nearest(unit, view.enemies(unit))
        top = enemy and self.layout.castle.top_under(enemy.block)
        if not (enemy and top and view.troop(unit).man_sized):
            return
        if not self.in_ranks:
            yield from chain(
                self.charge([enemy]), self.go_to(enemy.block.centre, 2.0, f"go after {enemy.name}")
            )
        elif face := next((face for face in self.layout.castle.faces(top) if face.inner), None):
            if distance(unit.block, enemy.block) <= ASSAULT.held_within:
                yield from self.use(StormWall.key, f"storm {top.name} from inside")
            yield from self.go_up_to(place_at(face, enemy.block.centre, 1.0), f"go after {enemy.name}")
