"""What became of each unit."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from board.engine.events import Fell
from board.engine.games import referee_of
from board.engine.state import CAPTURED_FROM, State, Unit
from board.review.record import BattleRecord, Viewer
from board.review.remains import was_slain
from board.table.sides import Side
from rules.profiles import Profile


class UnitFate(NamedTuple):
    """One unit's figures at the end. The counts are those of `UnitResult`."""

    first: Unit
    """As it was first seen."""
    last: Unit
    """As it is now, or as it left the table."""
    killed: int
    fled: int
    captured: int
    standing: int
    routing: bool


class UnitResult(NamedTuple):
    """A unit, or single figures that were mustered together."""

    name: str
    troop: Profile
    figures: int
    points: float
    killed: int
    fled: int
    """Those who left the table alive or surrendered, and those who are still running."""
    captured: int
    """Those of the fled who were taken prisoner."""
    standing: int
    routing: bool
    """Whether it is still on the table, and running."""
    maybe_hidden: bool
    """Whether the viewer might not see all of it."""

    @property
    def missing(self) -> int:
        """The figures that are out of sight, were sent back by magic, or were taken off by the referee."""
        return max(0, self.figures - self.killed - self.fled - self.standing)

    @property
    def beaten(self) -> bool:
        return not (self.standing or (self.missing and self.maybe_hidden))

    @property
    def remark(self) -> str:
        """What the three counts leave unsaid."""
        if not self.missing:
            remarks = {"routing": self.routing, f"{self.captured} captured": self.captured}
            return ", ".join(remark for remark, holds in remarks.items() if holds)
        why = "out of sight" if self.maybe_hidden else "gone"
        return why if self.missing == self.figures else f"{self.missing} {why}"


def _everyone(state: State) -> Iterator[Unit]:
    """With the leaders that they carry, and those that have marched off by an exit."""
    present = *state.units.values(), *(unit for unit, _ in state.departed)
    return (unit for own in present for unit in (own, own.leader) if unit)


def unit_results(record: BattleRecord, side: Side) -> list[UnitResult]:
    """A result for each unit that the viewer ever saw, in order of appearance, without illusions."""
    maybe_hidden = record.has_secrets and record.viewer is not Viewer.REFEREE
    results = []
    for fates in unit_fates(record, side):
        unit = fates[0].first
        troop = record.end.troop(unit)
        results.append(
            UnitResult(
                name=unit.group or unit.name,
                troop=troop,
                figures=sum(fate.last.mustered for fate in fates),
                points=sum(troop.price(fate.first.mustered) for fate in fates),
                killed=sum(fate.killed for fate in fates),
                fled=sum(fate.fled for fate in fates),
                captured=sum(fate.captured for fate in fates),
                standing=sum(fate.standing for fate in fates),
                routing=any(fate.routing for fate in fates),
                maybe_hidden=maybe_hidden,
            )
        )
    return results


def unit_fates(record: BattleRecord, side: Side) -> list[list[UnitFate]]:
    """Of the same units. Single figures that were mustered together share a list."""
    first: dict[str, Unit] = {}
    for orders in range(1, len(record.history) + 1):
        first |= {other.id: other for other in _everyone(record.table(orders)) if other.id not in first}
    now = {unit.id: unit for unit in _everyone(record.end)}
    last = first | _as_they_left(record) | now
    killed, fled = _losses(record)
    captured = Counter[str]()
    for cue in (cue for moment in record.moments for cue in moment.event.cues):
        if isinstance(cue, Fell) and cue.captured:
            captured[cue.unit] += cue.figures
    fates: dict[str, UnitFate] = {}
    for key, unit in first.items():
        if unit.side is not side or (unit.phantom and key not in record.battle.opening.units):
            continue
        left = now.get(key)
        running = left.figures if left and left.routed else 0
        dying = len(referee_of(record.end).dying(left)) if left and not running else 0
        standing = left.figures - running - dying if left else 0
        fates[key] = UnitFate(
            unit, last[key], killed[key] + dying, fled[key] + running, captured[key], standing, bool(running)
        )
    for key in reversed(list(fates)):  # the latest first, since some are taken and escape again
        if (origins := first[key].get(CAPTURED_FROM)) and origins.keys() <= fates.keys():
            fates |= _rejoined(fates.pop(key), {origin: fates[origin] for origin in origins})
    groups: dict[str, list[UnitFate]] = {}
    for key, fate in fates.items():
        groups.setdefault(fate.first.group or key, []).append(fate)
    return list(groups.values())


def _rejoined(escaped: UnitFate, origins: dict[str, UnitFate]) -> dict[str, UnitFate]:
    """Prisoners who escaped are counted with the units that they were taken from, and not twice."""
    scattered = escaped.fled - escaped.captured
    counts = Counter(
        standing=escaped.standing, scattered=scattered, captured=escaped.captured, killed=escaped.killed
    )
    ends, rejoined = counts.elements(), {}
    for key, figures in escaped.first.get(CAPTURED_FROM).items():
        fate, own = origins[key], Counter(islice(ends, figures))
        rejoined[key] = fate._replace(
            killed=fate.killed + own["killed"],
            fled=max(0, fate.fled - figures) + own["scattered"] + own["captured"],
            captured=max(0, fate.captured - figures) + own["captured"],
            standing=fate.standing + own["standing"],
            routing=fate.routing or escaped.routing,
        )
    return rejoined


def _as_they_left(record: BattleRecord) -> dict[str, Unit]:
    """Each unit that lost figures, as it was just before it lost the last of those."""
    fell = ((moment.before, cue) for moment in record.moments for cue in moment.event.cues)
    return {
        cue.unit: state.units[cue.unit]
        for state, cue in fell
        if isinstance(cue, Fell) and cue.unit in state.units
    }


def _losses(record: BattleRecord) -> tuple[Counter[str], Counter[str]]:
    """The figures of each unit that the viewer saw killed, and those that he saw leave the table alive."""
    killed, fled = Counter[str](), Counter[str]()
    for event, before, after, _ in record.moments:
        by_referee = event.side is None
        for cue in event.cues:
            if not isinstance(cue, Fell) or by_referee:
                continue
            unit = before.units.get(cue.unit)
            if was_slain(cue, event, before, after):
                killed[cue.unit] += cue.figures
            elif unit is None or before.troop(unit).cost:  # what was summoned does not flee
                dead = len(referee_of(before).dying(unit)) if unit else 0
                killed[cue.unit] += dead
                fled[cue.unit] += cue.figures - dead
    return killed, fled
