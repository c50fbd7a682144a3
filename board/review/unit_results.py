"""What became of each unit."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from board.engine.events import Fell
from board.engine.games import referee_of
from board.engine.state import State, Unit
from board.review.record import BattleRecord, Viewer
from board.review.remains import was_slain
from board.table.sides import Side
from rules.profiles import Profile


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
    seen: dict[str, Unit] = {}
    for orders in range(1, len(record.history) + 1):
        seen |= {other.id: other for other in _everyone(record.table(orders)) if other.id not in seen}
    groups: dict[str, list[Unit]] = {}
    for unit in seen.values():
        if unit.side is side and not (unit.phantom and unit.id not in record.battle.opening.units):
            groups.setdefault(unit.group or unit.id, []).append(unit)
    now = {unit.id: unit for unit in _everyone(record.end)}
    killed, fled = _losses(record)
    cues = (cue for moment in record.moments for cue in moment.event.cues)
    captured = [cue for cue in cues if isinstance(cue, Fell) and cue.captured]
    results = []
    for units in groups.values():
        troop, left = record.end.troop(units[0]), [now[unit.id] for unit in units if unit.id in now]
        dying = sum(len(referee_of(record.end).dying(unit)) for unit in left if not unit.routed)
        results.append(
            UnitResult(
                name=units[0].group or units[0].name,
                troop=troop,
                figures=sum(now.get(unit.id, unit).mustered for unit in units),
                points=sum(troop.price(unit.mustered) for unit in units),
                killed=sum(killed[unit.id] for unit in units) + dying,
                fled=sum(fled[unit.id] for unit in units) + sum(unit.figures for unit in left if unit.routed),
                captured=sum(cue.figures for cue in captured if cue.unit == units[0].id),
                standing=sum(unit.figures for unit in left if not unit.routed) - dying,
                routing=any(unit.routed for unit in left),
                maybe_hidden=record.has_secrets and record.viewer is not Viewer.REFEREE,
            )
        )
    return results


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
