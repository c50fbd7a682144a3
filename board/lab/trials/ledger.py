"""Who destroyed whom, read from a battle's events. It knows no game by name.

A unit has lost whatever it is no longer worth, and a routed unit is worth nothing. Each loss is credited
to the enemies who hurt it, in proportion to their hits; failing that to those that it is fighting, or to
the last that hurt it, or its side. A rally takes the credit for the rout back. What a summoned creature or
an illusion does is credited to whoever called it up.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.events import Arrive, Define, Event, Put, Remove, SetClock, SetEffects, Swept, changed
from board.engine.state import State, Unit
from board.table.geometry import Point
from board.table.sides import Side

Shares = dict[str, float]
LISTED = re.compile(r"(red|blue)-(\d+)")
"""A unit's id begins with its side and its place in the army list."""


class UnitScore(NamedTuple):
    """How one unit of an army list did."""

    destroyed: float = 0.0
    lost: float = 0.0
    routed: float = 0.0
    """1 if it ever routed or fled the field; at 1:1, the share of its men who did."""


class DamageLedger:
    """The points that each unit destroyed and lost in one battle."""

    def __init__(self, opening: State, events: Iterable[Event]) -> None:
        self._state = opening
        self.fielded = dict(opening.units)
        """The units of the army lists that have been on the table, as each first stood."""
        self._listed = set(map(_place, [*opening.units, *(unit.id for unit in opening.off_table)]))
        self._hurt_by: defaultdict[str, Shares] = defaultdict(dict)
        """Hits that have not yet cost their victim anything."""
        self._last: dict[str, Shares] = {}
        self._losses: defaultdict[str, list[tuple[float, Shares]]] = defaultdict(list)
        self._routed: set[str] = set()
        self._masters: dict[str, str] = {}
        """For each unit that is in no army list, the one that it was called up by."""
        self._blast = ""
        """Whoever last swept the ground in this phase. The hits of a blast follow it, with no dice of his."""
        for event in events:
            self._read(event)

    def destroyed(self) -> dict[str, float]:
        """The enemy's points, by the id of each unit that is credited with any."""
        points = defaultdict[str, float](float)
        for victim, losses in self._losses.items():
            for lost, shares in losses:
                for name, share in shares.items():
                    master = self._masters.get(name, name)
                    if _side_of(master) != _side_of(victim):
                        points[master] += lost * share / sum(shares.values())
        return points

    def unit_scores(self, side: Side, listed: int) -> tuple[UnitScore, ...]:
        destroyed, lost, routed = (defaultdict[object, float](float) for _ in range(3))
        for name, points in self.destroyed().items():
            destroyed[_place(name)] += points
        for name, losses in self._losses.items():
            lost[_place(name)] += sum(points for points, _ in losses)
        pieces = Counter(map(_place, self.fielded))
        for name in filter(self._routed.__contains__, self.fielded):
            routed[_place(name)] += 1 / pieces[_place(name)]
        places = ((side, number + 1) for number in range(listed))
        return tuple(UnitScore(destroyed[place], lost[place], routed[place]) for place in places)

    def _read(self, event: Event) -> None:
        before = self._state
        self._state = changed(before, event.changes)
        for cue in event.cues:
            if isinstance(cue, Swept) and event.side:
                self._blast = _nearest(before, event.side, cue.start)
        names = []
        for change in event.changes:
            if isinstance(change, Put | Remove):
                names.append(change.unit.id if isinstance(change, Put) else change.unit)
            elif isinstance(change, SetClock):
                self._blast = ""
            elif isinstance(change, SetEffects):
                summoned = (
                    (name, effect)
                    for effect in change.effects
                    for name in effect.targets
                    if name in self._masters
                )
                self._masters |= {name: effect.use.unit for name, effect in reversed(list(summoned))}
        if not before.clock.turn and any(isinstance(other, Define) for other in event.changes):
            return  # a leader who was listed with his unit is being parted from it
        were, are = _pieces(before, names), _pieces(self._state, names)
        if any(isinstance(change, Arrive) for change in event.changes):
            self.fielded |= are
        for name in were | are:
            if _place(name) not in self._listed:
                if name not in were and name not in self._masters:
                    self._masters[name] = _nearest(before, are[name].side, are[name].block.centre) or name
            elif name in were:
                self._compare(event, before, were[name], are.get(name))
            else:
                self._give_back(name, _worth(self._state, are[name]))

    def _compare(self, event: Event, before: State, was: Unit, now: Unit | None) -> None:
        if now and now.markers != was.markers:
            named = (
                marker.about
                for marker in now.markers
                if marker not in was.markers and marker.about in before.units
            )
            if feared := {name: 1.0 for name in named if before.units[name].side is not was.side}:
                self._last[was.id] = feared
        if now and (was.figures, was.hits, was.routed) == (now.figures, now.hits, now.routed):
            return
        rollers = (before.units.get(rolled.roll.roller) for rolled in event.rolls)
        strikers = list(
            dict.fromkeys(roller.id for roller in rollers if roller and roller.side is not was.side)
        )
        if not strikers and self._blast and now and now.hits > was.hits:
            strikers = [self._blast]
        harm = max(now.hits - was.hits, was.figures - now.figures) if now else max(1, was.figures - was.hits)
        pending = self._hurt_by[was.id]
        if harm > 0:
            for name in strikers:
                pending[name] = pending.get(name, 0) + harm / len(strikers)
        fled = event.side is was.side and not strikers and was.hits < was.figures
        if was.id in before.units and (now.routed if now else fled):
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


def _pieces(state: State, names: Sequence[str]) -> dict[str, Unit]:
    """These units and any leaders that they carry, who rout with them."""
    found = {name: state.units[name] for name in names if name in state.units}
    return found | {
        unit.leader.id: replace(unit.leader, routed=unit.routed) for unit in found.values() if unit.leader
    }


def _nearest(state: State, side: Side, point: Point) -> str:
    """Of a side's units, counting a spell that is on the table as its caster."""
    places = [(unit.block.centre, unit.id) for unit in state.army(side)]
    places += [
        (effect.pose.point, effect.use.unit)
        for effect in state.effects
        if effect.side is side and effect.pose
    ]
    return min(places, key=lambda place: math.dist(place[0], point), default=(point, ""))[1]


def _worth(state: State, unit: Unit | None) -> float:
    return state.troop(unit).price(unit.figures) if unit and not unit.routed else 0.0


def _side_of(name: str) -> str:
    return name.partition("-")[0]


def _place(name: str) -> tuple[str, int] | None:
    found = LISTED.match(name)
    return (found[1], int(found[2])) if found else None
