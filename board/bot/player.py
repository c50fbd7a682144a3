"""What a bot is, and playing a battle out between two of them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from board.bot.players.memory import Memory, memory_of
from board.engine.battle import Battle
from board.engine.events import Event
from board.engine.orders import Order
from board.engine.state import State
from board.engine.visibility import view_of
from board.table.sides import Side

STUCK = 0.5
"""A unit that can go no further than this many inches must try another way."""


class Decision(NamedTuple):
    order: Order
    why: str
    """In a line; or, for several men's moves in one order, a line for each."""
    routine: bool = False
    """There was no real choice to make."""
    measured: bool = False
    """The referee has found it legal already, so that it needs no rehearsal."""

    @property
    def lines(self) -> list[str]:
        return self.why.splitlines()

    @property
    def recorded_why(self) -> str:
        """The reason that the history keeps: none, if there was no real choice."""
        return "" if self.routine else self.why


class Bot(Protocol):
    def recall(self, memory: Memory) -> None:
        """Becomes what it would be if it had played the battle so far."""

    def decide(self, view: State) -> Decision:
        """A legal order for the side that is acting."""


def fight(battle: Battle, bots: Mapping[Side, Bot]) -> Iterator[tuple[Event, ...]]:
    """Plays to the end, yielding the events of each order."""
    for side, bot in bots.items():
        bot.recall(memory_of(battle, side))
    while not battle.state.result:
        side = battle.referee.acting(battle.state)
        decision = bots[side].decide(view_of(battle.state, side))
        yield battle.give(decision.order, human=False, why=decision.recorded_why)
