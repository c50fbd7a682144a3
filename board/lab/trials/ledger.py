"""Who destroyed whom, read from a battle's events. It knows no game by name.

A unit has lost whatever it is no longer worth, and a routed unit is worth nothing. Each loss is credited
to the enemies whose dice hurt it, in proportion to their hits; failing that to those that it is fighting,
or to the last that hurt it, or its side. A rally takes the credit for the rout back.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from board.engine.events import Event, Put, Remove, changed
from board.engine.state import State, Unit
from board.table.sides import Side

Shares = dict[str, float]
LISTED = re.compile(r"(red|blue)-(\d+)")
"""A unit's id begins with its side and its place in the army list."""


class Showing(NamedTuple):
    """How one unit of an army list did."""

    destroyed: float = 0.0
    lost: float = 0.0
    routed: float = 0.0
    """1 if it ever routed or fled the field; at 1:1, the share of its men who did."""


class Ledger:
    def __init__(self, opening: State, events: Iterable[Event]) -> None:
        self._opening = self._state = opening
        self._hurt_by: defaultdict[str, Shares] = defaultdict(dict)
        """Hits that have not yet cost their victim anything."""
        self._last: dict[str, Shares] = {}
        self._losses: defaultdict[str, list[tuple[float, Shares]]] = defaultdict(list)
        self._routed: set[str] = set()
        for event in events:
            self._read(event)

    def showings(self, side: Side, listed: int) -> tuple[Showing, ...]:
        destroyed, lost, routed = ([0.0] * listed for _ in range(3))
        for victim, losses in self._losses.items():
            for points, shares in losses:
                if (place := _place(victim, side)) is not None and place < listed:
                    lost[place] += points
                for name, share in shares.items():
                    if (place := _place(name, side)) is not None and place < listed:
                        destroyed[place] += points * share / sum(shares.values())
        pieces = Counter(_place(name, side) for name in self._opening.units)
        for name in self._opening.units:
            if name in self._routed and (place := _place(name, side)) is not None and place < listed:
                routed[place] += 1 / pieces[place]
        return tuple(map(Showing, destroyed, lost, routed))

    def _read(self, event: Event) -> None:
        before = self._state
        self._state = changed(before, event.changes)
        for change in event.changes:
            name = change.unit.id if isinstance(change, Put) else isinstance(change, Remove) and change.unit
            if name and name in before.units and name in self._opening.units:
                self._compare(event, before, before.units[name], self._state.units.get(name))

    def _compare(self, event: Event, before: State, was: Unit, now: Unit | None) -> None:
        if now and (was.figures, was.hits, was.routed) == (now.figures, now.hits, now.routed):
            return
        rollers = (before.units.get(rolled.roll.roller) for rolled in event.rolls)
        strikers = dict.fromkeys(it.id for it in rollers if it and it.side is not was.side)
        harm = max(now.hits - was.hits, was.figures - now.figures) if now else max(1, was.figures - was.hits)
        pending = self._hurt_by[was.id]
        for name in strikers if harm > 0 else ():
            pending[name] = pending.get(name, 0) + harm / len(strikers)
        fled = event.side is was.side and not strikers and was.hits < was.figures
        if now.routed if now else fled:
            self._routed.add(was.id)
        points = _worth(before, was) - _worth(self._state, now)
        if points > 0:
            foes = {foe.id: 1.0 for foe in before.foes(was)}
            earlier = self._last.get(was.id) or self._last.get(was.side, {})
            self._last[was.id] = self._last[was.side] = self._hurt_by.pop(was.id) or foes or earlier
            self._losses[was.id].append((points, self._last[was.id]))
        elif points < 0:
            self._give_back(was.id, -points)

    def _give_back(self, name: str, points: float) -> None:
        losses = self._losses[name]
        while losses and points > 0:
            latest, shares = losses.pop()
            if latest > points:
                losses.append((latest - points, shares))
            points -= latest


def _worth(state: State, unit: Unit | None) -> float:
    return state.troop(unit).price(unit.figures) if unit and not unit.routed else 0.0


def _place(name: str, side: Side) -> int | None:
    found = LISTED.match(name)
    return int(found[2]) - 1 if found and found[1] == side else None
