"""Talents: what a unit can be ordered to do besides marching and fighting, and the phases that offer them.

A talent is one small class. It says who has it, measures one use of it, and tells bots which uses
are worth making. The button, the template, the odds and the order all come from that one measuring.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from board.engine.display import Sighting
from board.engine.events import Swept
from board.engine.orders import Order, Refusal, Use
from board.engine.phases import Phase
from board.engine.play import Play
from board.engine.powers import PowerButton, Suggestion
from board.engine.state import State, Unit
from board.games.book_of_war.queries import does
from board.table.geometry import Outline, Point
from rules.forecast import Forecast

NEAR = 0.6
"""A point within this many inches of a unit is aimed at it."""


class PlannedUse(NamedTuple):
    """One use of a talent, measured and ready."""

    carry_out: Callable[[Play], None]
    note: str = ""
    outlines: tuple[Outline, ...] = ()
    """What to mark on the table."""
    odds: Callable[[], Forecast | None] = lambda: None


class Talent(ABC):
    key: ClassVar[str]
    label: ClassVar[str]
    tip: ClassVar[str]
    prompts: ClassVar[tuple[str, ...]] = ()
    tint: ClassVar[str] = "arcane"

    @abstractmethod
    def bearer(self, state: State, unit: Unit) -> Unit | None:
        """The unit or its leader, whichever has the talent."""

    @abstractmethod
    def why_not(self, state: State, unit: Unit, bearer: Unit) -> str | None:
        """Why it cannot be used at all just now."""

    @abstractmethod
    def measure(self, state: State, unit: Unit, bearer: Unit, use: Use) -> PlannedUse:
        """Raises Refusal if it cannot be used like that."""

    def suggest(self, state: State, unit: Unit, bearer: Unit) -> Iterable[Suggestion]:
        return ()


def unit_at(state: State, units: Iterable[Unit], point: Point | None) -> Unit | None:
    """The unit at which a point is aimed, if it is one of these."""
    name = state.crowd.nearest(point, NEAR) if point else None
    return next((unit for unit in units if unit.id == name), None)


def spot_on(unit: Unit) -> Point:
    """A point that is aimed at this unit and no other."""
    return unit.block.parts[0].centre


class Talented(Phase):
    talents: ClassVar[Sequence[Talent]] = ()

    def _held(self, state: State, unit: Unit) -> Iterator[tuple[Talent, Unit]]:
        return ((talent, bearer) for talent in self.talents if (bearer := talent.bearer(state, unit)))

    def ready_talents(self, state: State, unit: Unit) -> list[tuple[Talent, Unit]]:
        return [
            (talent, bearer)
            for talent, bearer in self._held(state, unit)
            if not talent.why_not(state, unit, bearer)
        ]

    def powers(self, state: State, unit: Unit) -> list[PowerButton]:
        return [
            PowerButton(
                talent.key,
                talent.label,
                talent.tip,
                talent.prompts,
                why_not=talent.why_not(state, unit, bearer) or "",
            )
            for talent, bearer in self._held(state, unit)
        ]

    def _measure(self, state: State, use: Use) -> tuple[Talent, PlannedUse]:
        unit = self.own(state, use.unit)
        talent, bearer = next(
            (held for held in self._held(state, unit) if held[0].key == use.power), (None, None)
        )
        if talent is None or bearer is None:
            raise Refusal(does(state, unit, f"can't do that in the {self.name.lower()} phase."))
        if reason := talent.why_not(state, unit, bearer):
            raise Refusal(reason)
        if (talent.prompts and not use.at) or not all(map(math.isfinite, (*(use.at or ()), *(use.to or ())))):
            raise Refusal("That is no place on the table.")
        return talent, talent.measure(state, unit, bearer, use)

    def aiming(self, state: State, use: Use) -> Sighting | None:
        start = state.unit(use.unit).block.centre
        try:
            talent, deed = self._measure(state, use)
        except Refusal as refusal:
            return Sighting(None, Swept(start, ()), "", str(refusal))
        return Sighting(use, Swept(start, deed.outlines, tint=talent.tint), deed.note, forecast=deed.odds())

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        ready = self.ready_talents(state, unit)
        return [suggestion for talent, bearer in ready for suggestion in talent.suggest(state, unit, bearer)]

    def obey(self, play: Play, order: Order) -> None:
        if isinstance(order, Use):
            self._measure(play.state, order)[1].carry_out(play)
        else:
            super().obey(play, order)
