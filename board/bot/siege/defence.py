"""The garrison's plan. Bows man the walls, foot meet ladders and breaches, and a reserve keeps the prize."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from board.bot.player import Decision
from board.bot.siege.layout import (
    has_a_wall_to_pass,
    inches_to,
    is_in_the_castle,
    layout_of,
    nearest,
    prize_of,
    shoots,
)
from board.bot.siege.steps import Steps
from board.engine.assault.shelter import roof_over
from board.engine.assault.wall_fights import fights_of
from board.engine.siege.damage import is_burning, strength_of
from board.engine.siege.walls import ChangeLevel
from board.engine.state import State, Unit, once_a_position
from board.engine.victory import stands_on
from board.table.castle.structure import Structure, WallFace
from board.table.geometry import Point, Pose, gap, nearest_on_segment
from rules.siege.assault import ASSAULT
from rules.siege.equipment import PieceKind

MEN_TO_A_LADDER, MEN_TO_A_GAP = 2, 6
RESERVE = 0.2
"""At 1:1, the share of the garrison's fighting men that stays by the prize."""
TOTTERING = 12
"""The strength at which the garrison expects a breach."""
CLIMB = 6.0
"""The inches that a change of level is reckoned as."""
NEAR = 12.0
"""Inches from the wall within which enemy equipment keeps troops on it, whatever else is happening."""


class Post(NamedTuple):
    """A place where the garrison is wanted."""

    pose: Pose
    """On the outer face, or the inner edge of a gap, looking out."""
    structure: Structure
    inches: float
    """How far off the enemy is."""
    men: int
    """How many are wanted at 1:1."""
    is_gap: bool = False
    """It is a way in on the ground, or soon will be."""


def _ramparts(view: State) -> list[WallFace]:
    """The outer faces of the walls round the prize."""
    layout = layout_of(view)
    inner = (barrier.face for barrier in layout.barriers(layout.ward_at(prize_of(view).at)))
    walls = dict.fromkeys(face.structure for face in inner if face.inner and face.structure.level == 1)
    safe = (wall for wall in walls if not is_burning(view, wall))
    return [face for wall in safe for face in layout.castle.faces(wall) if not face.inner and face.length > 2]


def _post_facing(faces: list[WallFace], point: Point, men: int) -> Post:
    face = min(faces, key=lambda face: gap((point,), face.ends))
    place = nearest_on_segment(point, *face.ends)
    return Post(Pose(*place, face.pose.heading), face.structure, math.dist(place, point), men)


@once_a_position
def _posts(view: State) -> list[Post]:
    """The most pressing first."""
    layout, holder, prize = layout_of(view), view.setup.siege.holder, prize_of(view).at
    faces, posts, carriers = _ramparts(view), [], set()
    for piece in view.equipment.values() if faces else ():
        in_use = piece.crew or (piece.against and view.setup.terrain.single_figures)
        climbs = in_use and piece.kind in (PieceKind.LADDER, PieceKind.SIEGE_TOWER)
        if climbs and piece.side is not holder and not (piece.carrier and piece.carrier in carriers):
            carriers.add(piece.carrier)
            carrier = view.units.get(piece.carrier)
            place = carrier.block.pose.at(0, piece.lead) if carrier else piece.pose.point
            coming = any(
                inches_to(enemy, place) < NEAR and not view.level_of(enemy)
                for enemy in view.army(holder.other)
            )
            men = MEN_TO_A_LADDER * (2 if piece.kind.is_heavy else 1)
            posts += [_post_facing(faces, place, men)] if coming else []
    tottering = [
        barrier.face.structure
        for barrier in layout.barriers(layout.ward_at(prize))
        if barrier.face.inner
        and strength_of(view, barrier.face.structure) <= TOTTERING < barrier.face.structure.defense
    ]
    for opening in *layout.gaps, *tottering:
        door = layout.threshold(opening, prize)
        if layout.castle.is_inside(door.at(0, -0.5)) and not has_a_wall_to_pass(
            layout, door.at(0, -0.5), prize
        ):
            inches = min((inches_to(enemy, opening.centre) for enemy in view.army(holder.other)), default=0.0)
            posts.append(Post(door, opening, inches / 2, MEN_TO_A_GAP, is_gap=True))
    return sorted(posts, key=lambda post: post.inches)


def _fights_hand_to_hand(view: State, unit: Unit) -> bool:
    return not (view.troop(unit).crew or shoots(view, unit) or unit.routed)


@once_a_position
def _postings(view: State) -> dict[str, Post]:
    """By unit. Each post in its turn takes the nearest that are free, one at a time."""
    holder, prize, singly = view.setup.siege.holder, prize_of(view), view.setup.terrain.single_figures
    free = [unit for unit in view.army(holder) if _fights_hand_to_hand(view, unit)]
    reserve = math.ceil(RESERVE * len(free)) if singly else int(len(free) > 2)
    free.sort(
        key=lambda unit: (
            view.troop(unit).man_sized and not view.troop(unit).alone,
            inches_to(unit, prize.at),
        )
    )
    free, postings = [unit for unit in free[reserve:] if view.troop(unit).man_sized], {}
    for round_of_posting in range(MEN_TO_A_GAP if singly else 1):
        for post in (post for post in _posts(view) if round_of_posting < post.men):

            def inches(unit: Unit, post: Post = post) -> float:
                return inches_to(unit, post.pose.point) + CLIMB * (bool(view.level_of(unit)) == post.is_gap)

            if free:
                free.remove(chosen := min(free, key=inches))
                postings[chosen.id] = post
    return postings


class Defender(Steps):
    def orders(self, own: Iterator[Decision]) -> Iterator[Decision]:
        """`own` are the moves that the bot would make in the open field."""
        view, unit = self.view, self.unit
        top = self.layout.castle.top_under(unit.block)
        outside = not (top or self.layout.castle.is_inside(unit.block.centre) or is_in_the_castle(view, unit))
        if view.foes(unit) or outside or self.referee.flying_reach(view, unit):
            yield from () if top and view.foes(unit) else own
        elif top and is_burning(view, top):
            yield from self._fall_back("get away from the fire")
        elif view.troop(unit).crew or fights_of(view, unit):
            return
        elif self._must_save_the_prize():
            yield from self._fall_back(f"save {prize_of(view).name}")
        elif not _fights_hand_to_hand(view, unit):
            yield from self._find_a_shot()
        else:
            yield from self._fight()

    @property
    def _intruders(self) -> list[Unit]:
        return [enemy for enemy in self.view.enemies(self.unit) if is_in_the_castle(self.view, enemy)]

    def _must_save_the_prize(self) -> bool:
        """Whether the enemy is at it, or nearly, with too few there to keep him off."""
        view, prize = self.view, prize_of(self.view)
        near = [enemy for enemy in self._intruders if inches_to(enemy, prize.at) <= view.troop(enemy).move]
        guards = [friend for friend in view.army(self.unit.side) if stands_on(friend, prize)]
        return sum(enemy.figures for enemy in near) > sum(friend.figures for friend in guards)

    def _fall_back(self, why: str) -> Iterator[Decision]:
        prize = prize_of(self.view)
        if self.in_ranks and self.view.level_of(self.unit):
            yield from self.come_down(why)
        elif stands_on(self.unit, prize) or not self.view.level_of(self.unit):
            near = [enemy for enemy in self._intruders if self.in_ranks or stands_on(enemy, prize)]
            yield from self.charge(near) if _fights_hand_to_hand(self.view, self.unit) else ()
            yield from self._keep_the_prize(why)
        else:
            yield from self._keep_the_prize(why)

    def _keep_the_prize(self, why: str) -> Iterator[Decision]:
        prize, enemy = prize_of(self.view), nearest(self.unit, self._intruders)
        yield from self.go_to(prize.at, prize.radius - 1, why, enemy.block.centre if enemy else None)

    def _fight(self) -> Iterator[Decision]:
        view, unit, prize = self.view, self.unit, prize_of(self.view)
        post, level = _postings(view).get(unit.id), view.level_of(unit)
        on_the_wall = [enemy for enemy in view.enemies(unit) if view.level_of(enemy) and not enemy.aloft]
        holding = (
            post and level and inches_to(unit, post.pose.point) < ASSAULT.held_within and post.inches < 1
        )
        last_guard = [friend.id for friend in view.army(unit.side) if stands_on(friend, prize)] == [unit.id]
        if not level:
            within_call = [
                enemy for enemy in self._intruders if inches_to(enemy, prize.at) < NEAR or not last_guard
            ]
            yield from self.charge(within_call)
        elif not (self.in_ranks or holding):
            yield from self.charge(on_the_wall)
        if post and not (self._intruders and post.inches > NEAR / 2):
            yield from self._take_post(post)
        elif not level or self._intruders or any(post.is_gap for post in _posts(view)):
            yield from self._fall_back(f"guard {prize.name}")

    def _take_post(self, post: Post) -> Iterator[Decision]:
        unit, name = self.unit, post.structure.name
        top = self.layout.castle.top_under(unit.block)
        if not self.in_ranks:
            place = post.pose.at(0, -0.7)
            yield from self.go_to(place, 1.2, f"hold {name}", post.pose.at(0, 3))
        elif top and not post.is_gap and top.run == post.structure.run:
            if abs(unit.block.pose.local(post.pose.point)[0]) > unit.block.width / 2:
                yield from self.slide_to(post.pose.point, f"hold {name}")
        elif top:
            yield from self.come_down(f"go to {name}")
        elif post.is_gap:
            yield from self.go_up_to(post.pose, f"hold the gap in {name}")
        else:
            yield from self._go_up(post)

    def _go_up(self, post: Post) -> Iterator[Decision]:
        """In ranks, by the inner face."""
        why = f"man {post.structure.name}"
        if abs(post.pose.local(self.unit.block.centre)[0]) < NEAR / 2:
            yield from self.use(ChangeLevel.key, why, post.pose.at(0, -0.5))
        for face in self.layout.castle.faces(post.structure):
            spots = self.layout.spots(face, self.unit.block.width) if face.inner else ()
            if spot := min(spots, key=lambda spot: inches_to(self.unit, spot.point), default=None):
                yield from self.go_up_to(spot, why, slack=3.0)

    def _find_a_shot(self) -> Iterator[Decision]:
        view, unit = self.view, self.unit
        enemy = nearest(unit, [enemy for enemy in view.enemies(unit) if not roof_over(view, enemy)])
        if enemy is None or self.referee.has_target(view, unit):
            return
        faces, why = _ramparts(view), f"find a shot at {enemy.name}"
        if view.level_of(unit):
            yield from () if self.in_ranks else self.turn_to(enemy.block.centre, why)
        elif self._intruders or not (faces and view.troop(unit).man_sized):
            yield from self._keep_the_prize(f"guard {prize_of(view).name}")
        else:
            yield from self._take_post(_post_facing(faces, unit.block.centre, 1))
