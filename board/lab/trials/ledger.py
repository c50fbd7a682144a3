"""Who destroyed whom, and how, read from a battle's events. It knows no game by name.

A unit has lost whatever it is no longer worth, and a routed unit is worth nothing. Each loss is credited
to those who hurt it, in proportion to their hits; failing that to those that it is fighting, or to
the last that hurt it, or its side. A rally takes the credit for the rout back. What a summoned creature or
an illusion does is credited to whoever called it up. Prisoners who escape count as part of the units
that they were taken from.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.events import (
    Arrive,
    Clashed,
    Define,
    Event,
    Fell,
    Flew,
    Put,
    Remove,
    SetClock,
    SetEffects,
    SetEngagements,
    Swept,
    changed,
)
from board.engine.state import CAPTURED_FROM, State, Unit
from board.table.geometry import Point
from board.table.sides import Side

LISTED = re.compile(r"(red|blue)-(\d+)")
"""A unit's id begins with its side and its place in the army list."""


class Cause(StrEnum):
    """How points were lost."""

    SHOT = "shot"
    """Killed from a distance: by missiles, engines, breath or spells."""
    MELEE = "melee"
    ROUT = "rout"
    """Routed, fled, surrendered or taken prisoner."""
    OWN_FIRE = "own_fire"
    """Killed or routed by their own side."""
    OTHER = "other"
    """Killed by nobody who can be named."""

    @property
    def label(self) -> str:
        return self.replace("_", " ")


Shares = dict[tuple[str, Cause], float]
"""The weight of each striker's part in a loss, by its id and how it struck."""


class UnitScore(NamedTuple):
    """How one unit of an army list did."""

    destroyed: float = 0.0
    lost: float = 0.0
    routed: float = 0.0
    """1 if it ever routed or fled the field; at 1:1, the share of its men who did."""
    never_fought: float = 0.0
    """1 if it made no attack of any kind and was in no melee; at 1:1, the share of its men."""


class Loss(NamedTuple):
    """The points that one unit lost to another in one way. Each is an index into its army list."""

    victim: int
    killer: int | None
    """Of the enemy's list; for `Cause.OWN_FIRE`, of the victim's own. None if nobody can be named."""
    cause: Cause
    points: float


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
        self._fought: set[str] = set()
        self._masters: dict[str, str] = {}
        """For each unit that is in no army list, the one that it was called up by."""
        self._escaped: dict[str, dict[str, float]] = {}
        """For each unit of escaped prisoners, the share of it that came from each unit of the list."""
        self._blast = ""
        """Whoever last swept the ground in this phase. The hits of a blast follow it, with no dice of his."""
        self._way = Cause.SHOT
        """How the latest attack was made. Only the first of an attack's effects has a cue."""
        for event in events:
            self._read(event)

    def _shared_losses(self) -> Iterator[tuple[str, str, Cause, float]]:
        """Each victim's id with a killer's, which may be empty, the cause and the points."""
        for victim, losses in self._losses.items():
            for lost, shares in losses:
                total = sum(shares.values())
                for (striker, cause), share in shares.items():
                    killer = self._masters.get(striker, striker)
                    own = _side_of(killer) == _side_of(victim)
                    yield victim, killer, Cause.OWN_FIRE if own else cause, lost * share / total

    def destroyed(self) -> dict[str, float]:
        """The enemy's points, by the id of each unit that is credited with any."""
        destroyed = defaultdict[str, float](float)
        for _, killer, cause, points in self._shared_losses():
            if killer and cause is not Cause.OWN_FIRE:
                destroyed[killer] += points
        return destroyed

    def losses(self, side: Side) -> tuple[Loss, ...]:
        """Everything that a side lost."""
        return merged_losses(
            Loss(place[1] - 1, self._index_of(killer), cause, points)
            for victim, killer, cause, points in self._shared_losses()
            if (place := _place(victim)) and place[0] == side
        )

    def _index_of(self, name: str) -> int | None:
        place = _place(name)
        return place[1] - 1 if place and place in self._listed else None

    def unit_scores(self, side: Side, listed: int) -> tuple[UnitScore, ...]:
        destroyed, lost = (defaultdict[object, float](float) for _ in range(2))
        for name, points in self.destroyed().items():
            destroyed[_place(name)] += points
        for name, losses in self._losses.items():
            lost[_place(name)] += sum(points for points, _ in losses)
        fighters = {self._masters.get(name, name) for name in self._fought} | self.destroyed().keys()
        pieces = Counter(map(_place, self.fielded))
        routed, fought = (Counter(map(_place, self.fielded.keys() & ids)) for ids in (self._routed, fighters))
        return tuple(
            UnitScore(
                destroyed[place],
                lost[place],
                routed[place] / (pieces[place] or 1),
                1 - fought[place] / (pieces[place] or 1),
            )
            for place in ((side, number + 1) for number in range(listed))
        )

    def _read(self, event: Event) -> None:
        before = self._state
        self._state = changed(before, event.changes)
        for cue in event.cues:
            if isinstance(cue, Flew | Swept | Clashed):
                self._way = Cause.MELEE if isinstance(cue, Clashed) else Cause.SHOT
            if isinstance(cue, Swept) and event.side:
                self._blast = _nearest(before, event.side, cue.start)
                self._fought.add(self._blast)
            elif isinstance(cue, Flew | Clashed):
                rollers = _rollers(event, before)
                self._fought |= {
                    unit.id for unit in rollers if unit.side is event.side or type(cue) is Clashed
                }
        names = []
        for change in event.changes:
            if isinstance(change, Put | Remove):
                names.append(change.unit.id if isinstance(change, Put) else change.unit)
            elif isinstance(change, SetClock):
                self._blast = ""
            elif isinstance(change, SetEngagements):
                self._fought.update(*((melee.attacker, melee.defender) for melee in change.engagements))
            elif isinstance(change, SetEffects):
                summoned = (
                    (name, effect)
                    for effect in change.effects
                    for name in effect.targets
                    if name in self._masters
                )
                self._masters |= {name: effect.use.unit for name, effect in reversed(list(summoned))}
        if not names:
            return
        if not before.clock.turn and any(isinstance(other, Define) for other in event.changes):
            return  # a leader who was listed with his unit is being parted from it
        were, are = _pieces(before, names), _pieces(self._state, names)
        if any(isinstance(change, Arrive) for change in event.changes):
            self.fielded |= are
        for name in were | are:
            if name not in were and are[name].has(CAPTURED_FROM):
                self._release(are[name])
            elif _place(name) not in self._listed and name not in self._escaped:
                if name not in were and name not in self._masters:
                    self._masters[name] = _nearest(before, are[name].side, are[name].block.centre) or name
            elif name in were:
                self._compare(event, before, were[name], are.get(name))
            else:
                self._give_back(name, _worth(self._state, are[name]))

    def _owners(self, name: str) -> dict[str, float]:
        """The units that bear a unit's losses, each with its share."""
        return self._escaped.get(name, {name: 1.0})

    def _release(self, escaped: Unit) -> None:
        """Takes back the loss of some prisoners. They earn for the unit that most of them came from."""
        owners = self._escaped[escaped.id] = defaultdict(float)
        for origin, figures in escaped.get(CAPTURED_FROM).items():
            for owner, share in self._owners(origin).items():
                owners[owner] += share * figures / escaped.figures
        self._masters[escaped.id] = max(owners, key=owners.__getitem__)
        for owner in owners:  # its captures go last, to be given back before its dead
            self._losses[owner].sort(key=lambda loss: any(cause is Cause.ROUT for _, cause in loss[1]))
        self._give_back(escaped.id, _worth(self._state, escaped))

    def _compare(self, event: Event, before: State, was: Unit, now: Unit | None) -> None:
        if now and now.markers != was.markers:
            named = (
                marker.about
                for marker in now.markers
                if marker not in was.markers and marker.about in before.units
            )
            if feared := [name for name in named if before.units[name].side is not was.side]:
                self._last[was.id] = {(name, Cause.OTHER): 1.0 for name in feared}
        if now and (was.figures, was.hits, was.routed) == (now.figures, now.hits, now.routed):
            return
        strikers = self._strikers(event, before, was, now)
        harm = max(now.hits - was.hits, was.figures - now.figures) if now else max(1, was.figures - was.hits)
        pending = self._hurt_by[was.id]
        if harm > 0:
            for name in strikers:
                blow = name, self._way
                pending[blow] = pending.get(blow, 0) + harm / len(strikers)
                self._fought |= {name, was.id} if self._way is Cause.MELEE else {name}
        fled = event.side is was.side and not strikers and was.hits < was.figures
        if was.id in before.units and (now.routed if now else fled):
            self._routed.add(was.id)
        points = _worth(before, was) - _worth(self._state, now)
        if points > 0:
            foes = {(foe.id, Cause.MELEE): 1.0 for foe in before.foes(was)}
            earlier = self._last.get(was.id) or self._last.get(was.side, {})
            shares = self._last[was.id] = self._last[was.side] = self._hurt_by.pop(was.id) or foes or earlier
            shares = shares or {("", Cause.OTHER): 1.0}
            slain = any(isinstance(cue, Fell) and cue.slain for cue in event.cues)
            for owner, share in self._owners(was.id).items():
                self._losses[owner].append((points * share, shares if slain else _as_rout(shares)))
        elif points < 0:
            self._give_back(was.id, -points)

    def _strikers(self, event: Event, before: State, was: Unit, now: Unit | None) -> list[str]:
        """Those who did what an event did to a unit: the enemies who rolled, a blast's maker, or friends."""
        rollers = [roller for roller in _rollers(event, before) if roller.id != was.id]
        if enemies := [roller.id for roller in rollers if roller.side is not was.side]:
            return enemies
        cues = set(map(type, event.cues))
        if self._blast and (Swept in cues or (now and now.hits > was.hits and not cues & {Flew, Clashed})):
            return [self._blast]
        return [roller.id for roller in rollers] if cues & {Flew, Clashed} else []

    def _give_back(self, name: str, points: float) -> None:
        for owner, share in self._owners(name).items():
            losses, owed = self._losses[owner], points * share
            while losses and owed > 0:
                latest, shares = losses.pop()
                if latest > owed:
                    losses.append((latest - owed, shares))
                owed -= latest


def merged_losses(losses: Iterable[Loss]) -> tuple[Loss, ...]:
    """One for each victim, killer and cause."""
    totals = defaultdict[tuple[int, int | None, Cause], float](float)
    for victim, killer, cause, points in losses:
        totals[victim, killer, cause] += points
    return tuple(Loss(*key, points) for key, points in totals.items())


def _rollers(event: Event, before: State) -> list[Unit]:
    names = dict.fromkeys(rolled.roll.roller for rolled in event.rolls)
    return [before.units[name] for name in names if name in before.units]


def _as_rout(shares: Shares) -> Shares:
    routed: Shares = defaultdict(float)
    for (striker, _), share in shares.items():
        routed[striker, Cause.ROUT] += share
    return routed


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
