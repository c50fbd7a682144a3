"""A place in a record, and moving it by order or by turn."""

from bisect import bisect_left, bisect_right

from board.engine.state import State
from board.engine.visibility import can_see
from board.review.record import BattleRecord, BotReason
from board.view.battle.playback import ScenePlayer
from board.view.battle.scenes import scenes_of


class Playhead(ScenePlayer):
    """A position in a recorded battle, which steps forward with animation or jumps without."""

    def __init__(self, record: BattleRecord, orders: int = 1) -> None:
        super().__init__()
        self.record = record
        told = (
            number
            for number, entry in enumerate(record.history, start=1)
            if any(event.headline and can_see(event, record.viewer.kept_by) for event in entry.events)
        )
        self.stops = sorted({1, *told, len(record.history)})
        """The positions that can be shown, each as a count of orders.

        Orders that showed nothing are left out.
        """
        self.turns: dict[int, int] = {}
        """The first stop of each turn."""
        for stop, given in enumerate(self.stops):
            self.turns.setdefault(record.table(given).clock.turn, stop)
        self.stop, self._still = 0, record.table(1)
        self.jump(bisect_right(self.stops, orders) - 1)

    @property
    def orders(self) -> int:
        return self.stops[self.stop]

    @property
    def at_end(self) -> bool:
        return self.stop == len(self.stops) - 1

    @property
    def reasons(self) -> list[BotReason]:
        """The bots' reasons for the orders since the stop before."""
        since = self.stops[self.stop - 1] if self.stop else 0
        return [reason for order in range(since, self.orders) for reason in self.record.reasons_for(order)]

    @property
    def still(self) -> State:
        return self._still

    def _move(self, stop: int) -> None:
        self.stop = max(0, min(stop, len(self.stops) - 1))
        self._still = self.record.table(self.orders)

    def jump(self, stop: int) -> None:
        self.skip()
        self._move(stop)
        self._remains = self.record.remains(self.orders)
        events = (event for entry in self.record.history[: self.orders] for event in entry.events)
        self.log = [
            event for event in events if event.headline and can_see(event, self.record.viewer.kept_by)
        ]
        self.unpin()

    def forward(self) -> None:
        """Plays the next order out."""
        self.skip()
        self.unpin()
        start = self.orders
        self._move(self.stop + 1)
        self.queue(
            scenes_of(moment[:3] for at in range(start, self.orders) for moment in self.record.moments_of(at))
        )

    def back(self) -> None:
        self.jump(self.stop - 1)

    def next_turn(self) -> None:
        starts = [*self.turns.values(), len(self.stops)]
        self.jump(starts[bisect_right(starts, self.stop)])

    def last_turn(self) -> None:
        """To the start of this turn, or from there to the start of the one before."""
        starts = list(self.turns.values())
        self.jump(starts[max(0, bisect_left(starts, self.stop) - 1)])
