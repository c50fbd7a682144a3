"""What became of each unit."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from board.engine.events import Fell
from board.engine.state import State, Unit
from board.review.record import BattleRecord, Viewer
from board.table.sides import Side
from rules.profiles import Profile


class UnitResult(NamedTuple):
    """A unit, or single figures that were mustered together."""

    name: str
    troop: Profile
    figures: int
    points: float
    fate: str
    beaten: bool


def _everyone(state: State) -> Iterator[Unit]:
    return (unit for own in state.units.values() for unit in (own, own.leader) if unit)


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
    lost = _seen_to_fall(record) if record.has_secrets and record.viewer is not Viewer.REFEREE else set(seen)
    return [_row(record.end, units, now, lost) for units in groups.values()]


def _seen_to_fall(record: BattleRecord) -> set[str]:
    cues = ((cue, moment.after) for moment in record.moments for cue in moment.event.cues)
    return {cue.unit for cue, after in cues if isinstance(cue, Fell) and cue.unit not in after.units}


def _row(end: State, units: Sequence[Unit], now: dict[str, Unit], lost: set[str]) -> UnitResult:
    left, troop = [now[unit.id] for unit in units if unit.id in now], end.troop(units[0])
    began = sum(now.get(unit.id, unit).mustered for unit in units)
    unseen = not left and any(unit.id not in lost for unit in units)
    if left:
        fate = "routing" if left[0].routed else "standing"
        if began > 1:
            fate = f"{sum(unit.figures for unit in left)} of {began} {fate}"
    elif unseen:
        fate = "out of sight"
    else:
        fate = "dead or fled" if troop.cost else "gone"
    points = sum(troop.price(unit.mustered) for unit in units)
    beaten = all(unit.routed for unit in left) and not unseen
    return UnitResult(units[0].group or units[0].name, troop, began, points, fate, beaten)
