"""How a bot's patience wears, so that it waits when waiting pays, and still finishes the battle."""

import math
from collections.abc import Iterable

from board.bot.judgement import Mood
from board.engine.games import referee_of
from board.engine.state import State
from board.table.geometry import Point
from board.table.sides import Side
from board.table.terrain import Ground

PATIENCE = 2
"""Turns of lull, in which nobody falls and the armies come no closer, before it takes more risks."""
CLOSING = 2.0
"""The inches that count as closer."""
EAGER = 2.2
"""It lets an enemy who is coming on come, and is so much keener to go to one who is not."""
HEADLONG = 4
"""The impatience at which it goes straight at the enemy, whatever comes of it."""
DECIDED = 3.0
"""A battle is not drawn out once one side has so many times the other's share left."""
USUAL_TURNS = 20


def _apart(some: Iterable[Point], others: list[Point]) -> float:
    """How far each is from the nearest of the others, on average."""
    inches = [min((math.dist(it, other) for other in others), default=0) for it in some]
    return sum(inches) / max(1, len(inches))


def _strength(view: State, side: Side) -> float:
    """Those in flight count, since they may rally."""
    return sum(view.troop(it).price(it.figures) for it in view.army(side))


class Temper:
    def __init__(self) -> None:
        self._figures, self._closest, self._quiet_since = -1, math.inf, 0
        self._strongest = dict.fromkeys(Side, 0.0)
        """The most that each side has been seen to have."""
        self._turn, self._enemies = -1, dict[str, Point]()
        self._enemy_waits = False

    def watch(self, view: State, side: Side) -> None:
        """At the start of each of its phases."""
        turn, own = view.clock.turn, [it.block.centre for it in view.army(side)]
        enemies = {it.id: it.block.centre for it in view.army(side.other)}
        if turn != self._turn:
            both = [name for name in enemies if name in self._enemies]
            then, now = (_apart((places[it] for it in both), own) for places in (self._enemies, enemies))
            self._enemy_waits = turn > 1 and not view.engagements and then - now < CLOSING
            self._turn, self._enemies = turn, enemies
        self._strongest = {it: max(most, _strength(view, it)) for it, most in self._strongest.items()}
        figures, apart = sum(it.figures for it in view.units.values()), _apart(own, list(enemies.values()))
        if figures != self._figures or apart < self._closest - CLOSING or turn < self._quiet_since:
            self._figures, self._closest, self._quiet_since = figures, apart, turn

    def impatience(self, view: State) -> int:
        """Grows through a lull, and after half of the time allowed, or a third if the going is slow."""
        turn, unit = view.clock.turn, next(iter(view.units.values()))
        slow = referee_of(view).pace(view, unit).price(Ground.OPEN, False) > 1
        late = turn - min(USUAL_TURNS, view.setup.turn_limit) // (2 + slow)
        least, most = sorted(_strength(view, it) / (self._strongest[it] or 1) for it in Side)
        return max(HEADLONG * (most > DECIDED * least > 0), turn - self._quiet_since - PATIENCE, late)

    def mood(self, view: State) -> Mood:
        impatience = self.impatience(view)
        return Mood(
            Mood().zeal + 0.2 * impatience,
            max(0.0, 1 - impatience / HEADLONG),
            EAGER if self._enemy_waits else 1.0,
        )
