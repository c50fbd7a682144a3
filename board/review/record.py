"""A battle's history laid out for looking back: every position, and every event in its setting."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from board.engine.battle import Battle
from board.engine.events import Event, Fell, after, changed
from board.engine.state import State
from board.engine.visibility import LastSeen, can_see, has_secrets, public_view, reason_would_betray, view_of
from board.files.sheets import visible
from board.review.remains import Remains, RemainsFinder, remains_of
from board.table.sides import Side

LONGEST_REASON = 300
"""Characters. No bot says so much, but a save may have been edited."""


class Viewer(StrEnum):
    """Whose knowledge a record shows."""

    ONLOOKER = "onlooker"
    """Knows only what both sides know."""
    RED = "red"
    BLUE = "blue"
    REFEREE = "referee"
    """Knows every secret."""

    @property
    def kept_by(self) -> tuple[Side, ...]:
        """The sides whose secrets are kept from this viewer."""
        return () if self is Viewer.REFEREE else tuple(side for side in Side if side != self.value)

    def table(self, state: State) -> State:
        if self is Viewer.ONLOOKER:
            return public_view(state)
        return view_of(state, None if self is Viewer.REFEREE else Side(self))


class Moment(NamedTuple):
    """An event, with the table before and after it."""

    event: Event
    before: State
    after: State
    costs: Mapping[Side, float]
    """The points of standing troops that it took from each side. A rally's are below 0."""

    @property
    def remains(self) -> Remains:
        """The dead and the scorches that it left."""
        return remains_of(self.event, self.before, self.after)

    def fallen(self, side: Side) -> int:
        """The figures that left the table, dead or fled."""
        units = self.before.units
        fell = (cue for cue in self.event.cues if isinstance(cue, Fell) and cue.unit in units)
        return sum(cue.figures for cue in fell if units[cue.unit].side is side)


class BotReason(NamedTuple):
    """One line of why a bot gave an order."""

    side: Side
    text: str


class RecordedTurn(NamedTuple):
    number: int
    moments: tuple[Moment, ...]

    @property
    def start(self) -> State:
        return self.moments[0].before

    @property
    def end(self) -> State:
        return self.moments[-1].after


class TurnRange(NamedTuple):
    first: int
    last: int

    def __str__(self) -> str:
        return f"turn {self.first}" if self.first == self.last else f"turns {self.first} to {self.last}"


class BattleRecord:
    """A battle's positions and events, as one viewer knew them."""

    def __init__(self, battle: Battle, viewer: Viewer | None = None) -> None:
        """Unless a viewer is named, a battle keeps its secrets for as long as it is unfinished."""
        self.battle, self.history = battle, tuple(battle.history)
        self.viewer = viewer or (Viewer.REFEREE if battle.state.result else Viewer.ONLOOKER)
        self._remains_finder = RemainsFinder()
        self._states = [battle.set_up]
        for entry in self.history:
            self._states.append(after(self._states[-1], entry.events))

    def table(self, orders: int) -> State:
        """As the viewer saw it once so many orders had been given."""
        return self.viewer.table(self._states[orders])

    def remains(self, orders: int) -> Remains:
        """The dead and the scorches that the viewer saw once so many orders had been given."""
        steps = zip(self._states, self.history[:orders], strict=False)
        return self._remains_finder.after(steps, self.viewer.kept_by)

    @property
    def end(self) -> State:
        return self.table(len(self.history))

    @cached_property
    def _last_seen(self) -> list[LastSeen]:
        """What had gone out of the viewer's sight, before each order and after the last."""
        found = [LastSeen(self._states[0], self.viewer.kept_by)]
        for entry in self.history:
            found.append(found[-1].after(entry.events))
        return found

    def counted(self, table: State, orders: int) -> State:
        """A table for counting points, with what was then out of sight as it was last seen."""
        return self._last_seen[orders].added_to(table)

    @cached_property
    def set_up(self) -> State:
        """The armies as the viewer first saw them."""
        return self.table(0)

    def moments_of(self, order: int) -> Iterator[Moment]:
        """What the viewer saw of one order, counting from 0."""
        state, last_seen = self._states[order], self._last_seen[order]
        table = self.viewer.table(state)
        counted = last_seen.added_to(table)
        for event in self.history[order].events:
            before, was = table, counted
            costs = {}
            if event.changes:
                state, last_seen = changed(state, event.changes), last_seen.after([event])
                table = self.viewer.table(state)
                counted = last_seen.added_to(table)
                costs = {side: was.points(side) - counted.points(side) for side in Side}
            yield Moment(event if can_see(event, self.viewer.kept_by) else Event(), before, table, costs)

    def reasons_for(self, order: int) -> list[BotReason]:
        """Why a bot gave an order, counting from 0, unless that would tell the viewer a secret."""
        entry, states = self.history[order], self._states[order : order + 2]
        if not (entry.why and states[0].clock.phase):
            return []
        side = self.battle.referee.acting(states[0])
        if side in self.viewer.kept_by and reason_would_betray(entry.why, side, states, entry.events):
            return []
        return [BotReason(side, visible(line[:LONGEST_REASON])) for line in entry.why.splitlines()]

    @cached_property
    def moments(self) -> list[Moment]:
        return [moment for order in range(len(self.history)) for moment in self.moments_of(order)]

    @cached_property
    def turns(self) -> list[RecordedTurn]:
        """Turn 0 is the opening."""
        by_turn = groupby(self.moments, key=lambda moment: moment.after.clock.turn)
        return [RecordedTurn(number, tuple(moments)) for number, moments in by_turn]

    @property
    def last_turn(self) -> int:
        return self._states[-1].clock.turn

    def moments_in(self, turns: TurnRange) -> list[Moment]:
        chosen = (turn for turn in self.turns if turns.first <= turn.number <= turns.last)
        return [moment for turn in chosen for moment in turn.moments]

    def strength(self, side: Side) -> list[float]:
        """A side's unrouted points at the end of each of `turns`, as far as the viewer can tell."""
        points = [self.set_up.points(side)]
        for turn in self.turns:
            points.append(points[-1] - sum(moment.costs.get(side, 0) for moment in turn.moments))
        return [round(point, 6) + 0 for point in points[1:]]

    @cached_property
    def has_secrets(self) -> bool:
        told = any(event.secret for entry in self.history for event in entry.events)
        return told or any(map(has_secrets, self._states))

    def branch(self, orders: int) -> Battle:
        """A new battle that shares this one's first orders."""
        return Battle(self.battle.opening, self.history[:orders])
