"""The clock of a simultaneous move: it brings every unit along its course, as far as the next meeting.

All the motions of a tick are worked out from the same position, so that no unit moves before another.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from board.games.chainmail.written.mover import Mover
from board.table.contact import meets_front
from board.table.geometry import bounds_meet
from board.table.meeting import (
    ROUNDING,
    Motion,
    closing_shift,
    first_touch,
    first_within,
    inches_to_meet,
    overlaps,
    standing,
)
from board.table.sweep import overlap
from rules.chainmail.written_orders import WRITTEN

MOST_TRIES = 4
"""At fitting two friends' motions to each other within a tick, before both wait."""


class MeetingKind(Enum):
    CONTACT = auto()
    """Two enemies touch, or at 1:1 come within a pace."""
    CONTROL = auto()
    """The mover's front enters the ground beside an enemy."""
    FRIEND = auto()
    """A mover that can't wait runs into a friend."""
    CLOSE_SHOT = auto()
    """An enemy is about to reach a mover that may shoot at it."""


class ClockMeeting(NamedTuple):
    kind: MeetingKind
    mover: Mover
    other: Mover


class Distances(NamedTuple):
    """The inches at which enemies affect each other."""

    stop: float
    """Both stop. With 0 they go on until they touch."""
    control: float
    close_shot: float


Pair = tuple[Mover, Mover]


class MoveClock:
    def __init__(self, movers: Sequence[Mover], distances: Distances) -> None:
        """`movers` holds every unit on the table. Where two want one place, the earlier has it."""
        self.movers, self.distances = list(movers), distances
        self.now = 0.0
        self._passed: set[tuple[MeetingKind, Mover, Mover]] = set()
        """The meetings that have been dealt with, and are not to come again."""

    def run_until(self, end: float) -> Iterator[list[ClockMeeting]]:
        """Stops at each moment at which anything meets, with all the meetings of that moment."""
        while True:
            self._make_sudden_changes()
            if self.now >= end - ROUNDING or not any(mover.is_under_way for mover in self.movers):
                self.now = end
                return
            if meetings := self._step(end):
                self._passed.update(meetings)
                yield meetings

    def _make_sudden_changes(self) -> None:
        """Each change of facing or formation that has been paid for is made, if there is room."""
        for mover in self.movers:
            while block := mover.change_due:
                others = (
                    other for other in self.movers if not (other is mover or other.aloft or mover.aloft)
                )
                near = (other for other in others if bounds_meet(block.extent, other.block.extent))
                if blocker := next((other for other in near if overlaps(block, other.block)), None):
                    mover.held_by = blocker.name
                    break
                mover.make_change(self.now)

    def _step(self, end: float) -> list[ClockMeeting]:
        """Goes on to the end of the tick, or to the first meeting or sudden change within it."""
        tick = (math.floor(self.now * WRITTEN.ticks + 1e-6) + 1) / WRITTEN.ticks
        waits = (mover.time_to_change for mover in self.movers)
        length = min(end - self.now, tick - self.now, *(wait for wait in waits if wait > ROUNDING))
        spans = {mover: length if mover.is_under_way else 0.0 for mover in self.movers}
        motions = {mover: mover.motion(span) for mover, span in spans.items()}
        friends, enemies = self._pairs(motions)
        rushing = _give_way(friends, spans, motions)
        share, meetings = 1.0, list[ClockMeeting]()
        while found := [*self._rushes(rushing, motions), *self._enemy_meetings(enemies, motions)]:
            first = min(when for when, _ in found)
            together = WRITTEN.same_moment / (length * share)
            meetings += [meeting for when, meeting in found if when <= first + together]
            share *= first
            if share * length <= WRITTEN.same_moment or not any(motion.curve for motion in motions.values()):
                break
            # A corner may have swung through another and out again, so the shorter time is searched too.
            motions = {mover: mover.motion(span * share) for mover, span in spans.items()}
            earlier = [*self._rushes(rushing, motions), *self._enemy_meetings(enemies, motions)]
            if not any((1 - when) * share * length > WRITTEN.same_moment for when, _ in earlier):
                break
            meetings = []
        self.now += length * share
        for mover, span in spans.items():
            mover.advance(span * share, self.now)
        return meetings

    def _pairs(self, motions: dict[Mover, Motion]) -> tuple[list[Pair], list[Pair]]:
        """The friends and the enemies that are near enough to meet, and of which one at least is moving."""
        solid = [mover for mover in self.movers if not mover.aloft]
        boxes = np.array([motions[mover].bounds for mover in solid]).reshape(-1, 4)
        moving = np.array([not motions[mover].is_still for mover in solid], dtype=bool)
        sides = np.array([mover.side for mover in solid])
        beyond = (boxes[:, None, :2] - boxes[None, :, 2:]).max(axis=2, initial=-np.inf)
        apart, hostile = np.maximum(beyond, beyond.T), sides[:, None] != sides[None, :]
        near = np.triu((apart <= hostile * max(self.distances)) & (moving[:, None] | moving[None, :]), 1)
        found = ((solid[one], solid[other]) for one, other in np.argwhere(near).tolist())
        pairs = [(one, other) for one, other in found if one.level == other.level]
        return (
            [pair for pair in pairs if pair[0].side is pair[1].side],
            [pair for pair in pairs if pair[0].side is not pair[1].side],
        )

    def _rushes(
        self, pairs: Sequence[Pair], motions: dict[Mover, Motion]
    ) -> Iterator[tuple[float, ClockMeeting]]:
        for mover, friend in pairs:
            if (when := first_touch(motions[mover], motions[friend])) is not None:
                yield when, ClockMeeting(MeetingKind.FRIEND, mover, friend)

    def _enemy_meetings(
        self, pairs: Sequence[Pair], motions: dict[Mover, Motion]
    ) -> Iterator[tuple[float, ClockMeeting]]:
        for one, other in pairs:
            when = None
            if self.distances.stop and ClockMeeting(MeetingKind.CONTACT, one, other) not in self._passed:
                when = first_within(motions[one], motions[other], self.distances.stop)
            if when is None:
                when = first_touch(motions[one], motions[other])
            if when is not None:
                yield when, ClockMeeting(MeetingKind.CONTACT, one, other)
            for mover, enemy in (one, other), (other, one):
                shot = ClockMeeting(MeetingKind.CLOSE_SHOT, mover, enemy)
                if self._may_shoot(mover, enemy) and shot not in self._passed:
                    when = first_within(motions[mover], motions[enemy], self.distances.close_shot)
                    if when is not None:
                        yield when, shot
                if (when := self._enters_control(mover, enemy, motions)) is not None:
                    yield when, ClockMeeting(MeetingKind.CONTROL, mover, enemy)

    def _may_shoot(self, mover: Mover, enemy: Mover) -> bool:
        watching = mover.watches and self.now < WRITTEN.pause_at - ROUNDING
        return not enemy.hidden and (watching or (mover.hurls and enemy.charging))

    def _enters_control(self, mover: Mover, enemy: Mover, motions: dict[Mover, Motion]) -> float | None:
        """When its front enters the ground beside an enemy, unless it is on the point of meeting one."""
        control, own, other = self.distances.control, motions[mover], motions[enemy]
        free = mover.fleeing or enemy.hidden or (mover.charging and mover.target == enemy.name)
        if free or own.is_still or not control:
            return None
        shift, front = closing_shift(own, other), own.start.front
        zone = other.start.pose.box(other.start.width + 2 * control, other.start.depth)
        inches, length = inches_to_meet((front,), shift, (zone,)), math.hypot(*shift)
        if inches >= length - ROUNDING or overlap(front, zone):
            return None
        for foe in (foe for foe in self.movers if foe.side is enemy.side and not (foe.aloft or foe.hidden)):
            ahead = inches_to_meet(own.start.outlines, closing_shift(own, motions[foe]), foe.block.outlines)
            if ahead < (math.inf if foe is enemy else inches + control):
                return None
        return inches / length


def _give_way(pairs: Sequence[Pair], spans: dict[Mover, float], motions: dict[Mover, Motion]) -> list[Pair]:
    """Slows those that would run into friends. Returns those that can't slow down, each with its friend."""
    tries, waiting = Counter[Pair](), list(pairs)
    rushing: dict[Pair, list[Pair]] = {}
    while waiting:
        shares: dict[Mover, float] = {}
        for pair in waiting:
            rushing.pop(pair, None)
            if (when := first_touch(motions[pair[0]], motions[pair[1]])) is None:
                continue
            tries[pair] += 1
            yielding = _who_yields(pair, when, motions)
            if rushes := [
                (mover, friend)
                for mover, friend in yielding
                if (mover.charging or mover.fleeing)
                and meets_front(motions[mover].at(when), motions[friend].at(when))
            ]:
                rushing[pair] = rushes
                continue
            if tries[pair] > MOST_TRIES:
                yielding, when = [pair, pair[::-1]], 0.0
            for mover, friend in yielding:
                share = when if yielding[1:] else first_touch(motions[mover], standing(motions[friend].end))
                shares[mover] = min(shares.get(mover, 1.0), when if share is None else share)
                if not motions[mover].is_still:
                    mover.held_by = friend.name
        for mover, share in shares.items():
            spans[mover] *= share
            motions[mover] = mover.motion(spans[mover])
        waiting = [pair for pair in pairs if pair[0] in shares or pair[1] in shares]
    return [rush for rushes in rushing.values() for rush in rushes]


def _who_yields(pair: Pair, when: float, motions: dict[Mover, Motion]) -> list[Pair]:
    """Of two friends that would touch, the one that can keep clear by waiting; failing one, both.

    If either could, it is the one whose front makes the touch. Each comes with its friend.
    """
    both = [pair, pair[::-1]]
    able = [
        (mover, friend)
        for mover, friend in both
        if not motions[mover].is_still and first_touch(standing(mover.block), motions[friend]) is None
    ]
    if len(able) > 1:
        able = [
            (mover, friend)
            for mover, friend in able
            if meets_front(motions[mover].at(when), motions[friend].at(when))
        ]
    return able or both
