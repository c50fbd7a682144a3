"""Showing a move in which both sides march at once: by the clock, and with a halt at the half-move."""

from bisect import bisect_right
from collections.abc import Iterable

from board.engine.events import Cue, Marched
from board.table.block import Block
from board.table.geometry import turn_between

WHOLE_MOVE = 2.6
"""Seconds for the movement, without its halts."""
PATHS = 1.2
"""Seconds for which the opened orders are shown before anyone moves."""
HALT = 0.6
"""Seconds for which all stand at the half-move."""
SUDDEN = 1e-4
"""A share of the movement in which nothing can be seen to move."""


def span_of(cues: Iterable[Cue]) -> tuple[float, float] | None:
    """The shares of the movement between which some cues run; None if they are not on the clock."""
    times = [cue.times for cue in cues if isinstance(cue, Marched) and cue.times]
    return (min(own[0] for own in times), max(own[-1] for own in times)) if times else None


def block_at(before: Block, after: Block, cue: Marched, time: float) -> Block:
    """A unit at a moment of its march. It keeps its old formation until it makes a sudden change."""
    number = max(1, bisect_right(cue.times, time))
    if number == len(cue.times):
        return after.at(cue.track[-1])
    (start, end), (first, last) = cue.times[number - 1 : number + 1], cue.track[number - 1 : number + 1]
    block = after if any(_is_sudden(cue, step) for step in range(1, number)) else before
    one, other, share = block.at(first), block.at(last), max(0.0, time - start) / (end - start or 1)
    offset = other.centre[0] - one.centre[0], other.centre[1] - one.centre[1]
    return one.spun(turn_between(first.heading, last.heading) * share).moved(offset, share)


def _is_sudden(cue: Marched, step: int) -> bool:
    return cue.times[step] - cue.times[step - 1] < SUDDEN and cue.track[step] != cue.track[step - 1]
