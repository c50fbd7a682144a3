"""The bots in a battle: asking them for orders without waiting, and keeping their reasons."""

from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, wait

from board.bot import BOTS, DEFAULT_BOT
from board.bot.player import Decision
from board.bot.players.background import BackgroundBots
from board.bot.players.memory import memory_of
from board.engine.battle import HUMAN, Battle
from board.engine.events import Event
from board.engine.state import State
from board.engine.visibility import reason_would_betray, view_of
from board.table.sides import Side

MOST_WAIT = 0.01
"""Seconds of each frame that may be spent waiting, since most orders take less."""
LINGER = 6.0
"""Seconds for which the reasons stay after the last of them."""
REMARKS = 4


class BotPlayers:
    """The sides that the computer plays, each thinking in the background."""

    def __init__(self, players: Mapping[Side, str]) -> None:
        self.names = {
            side: name if name in BOTS else DEFAULT_BOT for side, name in players.items() if name != HUMAN
        }
        self.remarks: deque[tuple[Side, str]] = deque(maxlen=REMARKS)
        """Why the latest orders were given."""
        self.thinking = 0.0
        """The seconds for which the present order has been awaited."""
        self._linger = 0.0
        self._thought: tuple[State, Future[Decision]] | None = None
        self.forget()

    def forget(self) -> None:
        """Drops the bots' memories and any pending decision, as after an undo or a redo."""
        if self._thought:
            self._thought[1].cancel()
        self._thinkers: dict[Side, BackgroundBots] = {}
        self._thought, self.thinking = None, 0.0
        self.remarks.clear()

    def decision(self, battle: Battle, side: Side) -> Decision | None:
        """A side's next order, or None while its bot is still thinking."""
        state = battle.state
        if self._thought and self._thought[0] is not state:
            self.forget()
        if side not in self._thinkers:
            self._thinkers[side] = BackgroundBots(self.names[side], memory_of(battle, side))
        if self._thought is None:
            self._thought = state, self._thinkers[side].ponder(view_of(state, side))
        future = self._thought[1]
        if not wait([future], MOST_WAIT).done:
            return None
        self._thought, self.thinking = None, 0.0
        return future.result()

    def remark(
        self, side: Side, decision: Decision, states: Sequence[State], events: Sequence[Event]
    ) -> None:
        """`states` are those before and after. A reason that could give a secret away is not told."""
        telling = reason_would_betray(decision.why, side, states, events)
        if not (decision.routine or (telling and side.other not in self.names)):
            self.remarks.extend((side, line) for line in decision.lines[:REMARKS])
            self._linger = LINGER

    def update(self, seconds: float) -> None:
        if self._thought:
            self.thinking += seconds
        self._linger -= seconds
        if self._linger <= 0:
            self.remarks.clear()
