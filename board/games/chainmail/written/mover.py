"""A unit while the clock runs: how far along its course it is, and why it has stopped."""

from dataclasses import dataclass, field

from board.games.chainmail.written.course import Stage, TimedCourse
from board.table.block import Block
from board.table.geometry import Pose
from board.table.meeting import ROUNDING, Motion, standing
from board.table.sides import Side


@dataclass(eq=False)
class Mover:
    name: str
    side: Side
    course: TimedCourse
    hidden: bool = False
    aloft: bool = False
    """In the air, where it meets nobody."""
    level: int = 0
    """Troops in ranks meet only those on their own level of a castle."""
    charging: bool = False
    fleeing: bool = False
    target: str = ""
    """The enemy that it is charging, or flying at."""
    first_facing: float = 0.0
    """The heading from which its charge may bend."""
    watches: bool = False
    """It has a shot for any enemy that reaches it before the pause."""
    hurls: bool = False
    """It has a weapon to throw at a charge."""
    stopped: bool = False
    held_by: str = ""
    """The last unit for which it has had to wait."""
    caught_changing: Stage | None = None
    """The change of facing or formation that it was making when it was attacked."""
    trail: list[tuple[float, Pose]] = field(default_factory=list)
    """Where it has been, and when, since that was last shown."""

    def __post_init__(self) -> None:
        self.follow(self.course)
        self.began = self.block

    def follow(self, course: TimedCourse) -> None:
        """Sets off on a course from where it is."""
        self.course, self.place = course, course.stages[0]
        self.time = self.place.time
        """How far along its course it is. It falls behind the clock for as long as it waits."""
        self._set_limit(0)

    def _set_limit(self, passed: int) -> None:
        """It can go as far as the stage before its next sudden change."""
        stages = self.course.stages
        sudden = (number for number in range(passed + 1, len(stages)) if stages[number].sudden)
        self._limit = next(sudden, len(stages)) - 1

    @property
    def block(self) -> Block:
        return self.place.block

    @property
    def _change(self) -> Stage | None:
        stages = self.course.stages
        return stages[self._limit + 1] if self._limit + 1 < len(stages) else None

    @property
    def has_arrived(self) -> bool:
        return self._change is None and self.time >= self.course.end.time - ROUNDING

    @property
    def is_under_way(self) -> bool:
        return not (self.stopped or self.has_arrived)

    @property
    def change_in_hand(self) -> Stage | None:
        """The sudden change that it is paying for, or waiting to make."""
        return self._change if self.time >= self.course.stages[self._limit].time - ROUNDING else None

    @property
    def time_to_change(self) -> float:
        """Until its next sudden change is paid for; 0 if it has none to make."""
        return self._change.time - self.time if self._change and not self.stopped else 0.0

    @property
    def change_due(self) -> Block | None:
        change = self._change
        return change.block if change and not self.stopped and self.time_to_change <= ROUNDING else None

    @property
    def is_advancing(self) -> bool:
        """Whether its course is taking it forward at this moment, however it may be held up."""
        ahead = self.course.at(self.time + 1e-3, self._limit).block
        return not self.stopped and self.block.pose.local(ahead.pose.point)[1] > ROUNDING

    def _time_after(self, span: float) -> float:
        return min(self.time + span, (self._change or self.course.end).time)

    def motion(self, span: float) -> Motion:
        if span <= ROUNDING / 10:
            return standing(self.block)
        return self.course.motion(self.block, self.time, self._time_after(span), self._limit)

    def advance(self, span: float, now: float) -> None:
        if span > ROUNDING / 10:
            self.time = self._time_after(span)
            self.place = self.course.at(self.time, self._limit)
        self.trail.append((now, self.block.pose))

    def make_change(self, now: float) -> None:
        self.place = self.course.stages[self._limit + 1]
        self._set_limit(self._limit + 1)
        self.trail.append((now, self.block.pose))

    def adopt(self, block: Block) -> None:
        """Takes the block that its unit now has. It goes on after losses, and stops if it has been moved."""
        lost = self.block.figures - block.figures
        if lost > 0 and self.block.reduced(lost) == block:
            self.course = self.course.reduced(lost)
        elif block != self.block:
            self.stopped = True
        self.place = self.place._replace(block=block)
