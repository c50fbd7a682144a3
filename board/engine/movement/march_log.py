"""Putting marches into the log: one unit's by itself, and a group's as one line."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from board.engine.events import Marched, Put
from board.engine.movement.planning import march_words, step_words, why_stopped
from board.engine.orders import Move, Refusal
from board.engine.play import Play
from board.engine.state import Unit
from board.table.geometry import Pose, turn_between
from board.table.march import Face, Go, March, Wheel
from rules import words

MOST_NAMES = 3
"""A headline names so many units, and counts any more."""


class _Marcher(NamedTuple):
    unit: Unit
    """As it was before it moved."""
    done: March
    headline: str


class MarchLog:
    """Tells of marches. In a group, those that meet nothing are kept back for `close` to sum up."""

    def __init__(self, grouped: bool = False) -> None:
        self._grouped = grouped
        self._kept: list[_Marcher] = []

    def tell(
        self, play: Play, unit: Unit, done: March, moved: Unit, track: tuple[Pose, ...], verb: str = "charge"
    ) -> None:
        """Puts a unit at the end of its march."""
        headline, cues = march_words(play.state, unit, done, verb), [Marched(unit.id, track)]
        if self._grouped and not (done.charged or done.obstacle):
            self._kept.append(_Marcher(unit, done, headline))
            headline = ""
        outcome = why_stopped(play.state, done) if done.obstacle else ""
        play.tell(unit.side, headline, Put(moved), outcome=outcome, cues=cues)

    def close(self, play: Play) -> None:
        """Hidden units get a secret line of their own."""
        for hidden in False, True:
            if group := [marcher for marcher in self._kept if marcher.unit.hidden is hidden]:
                names = words.listed([marcher.unit.name for marcher in group])
                headline, outcome = f"{names} {_manoeuvre(group)}", ""
                if len(group) == 1:
                    headline = group[0].headline
                elif len(group) > MOST_NAMES:
                    headline, outcome = f"{len(group)} units {_manoeuvre(group)}", names
                play.tell(group[0].unit.side, headline, outcome=outcome, secret=hidden)


def move_together(play: Play, moves: Sequence[Move], make: Callable[[Move, MarchLog], None]) -> None:
    """Makes the moves that can be made. It is refused only if none can."""
    log, told = MarchLog(grouped=True), len(play.events)
    for move in moves:
        with suppress(Refusal):
            make(move, log)
    if len(play.events) == told:
        raise Refusal("None of those units can move that way.")
    log.close(play)


def _manoeuvre(group: Sequence[_Marcher]) -> str:
    """What all of a group have done, such as "wheel left 20°"."""
    deeds = {_deed(marcher.unit, marcher.done) for marcher in group}
    if len(deeds) == 1:
        return deeds.pop()
    return f"move up to {words.inches(max(marcher.done.inches for marcher in group))}"


def _deed(unit: Unit, done: March) -> str:
    start, end = unit.block.pose, done.block.pose
    if len(done.steps) == 1 or any(isinstance(step, Face) for step in done.steps):
        return words.listed([step_words(step) for step in done.steps])
    if abs(turn := turn_between(start.heading, end.heading)) >= 0.5:
        return step_words(Wheel(turn))
    right, ahead = start.local(end.point)
    if abs(right) < 0.05 < ahead:
        return step_words(Go(ahead))
    way = f"{'forward' if ahead > 0 else 'back'} and to the {'right' if right > 0 else 'left'}"
    return f"move {words.inches(math.hypot(right, ahead))} {way}"
