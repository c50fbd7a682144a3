"""What Book of War's powers share: a fixed button, and a bearer who is the unit or its leader."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from board.engine.powers import Power, PowerButton, Tint
from board.engine.state import State, Unit
from board.table.geometry import Point

NEAR = 0.6
"""A point within this many inches of a unit is aimed at it."""


class BookOfWarPower(Power):
    key: ClassVar[str]
    label: ClassVar[str]
    tip: ClassVar[str]
    prompts: ClassVar[tuple[str, ...]] = ()
    tint: ClassVar[Tint] = "arcane"

    @abstractmethod
    def bearer(self, state: State, unit: Unit) -> Unit | None:
        """The unit or its leader, whichever has the power."""

    @abstractmethod
    def why_not(self, state: State, unit: Unit, bearer: Unit) -> str | None:
        """Why it cannot be used at all just now."""

    def user(self, state: State, unit: Unit) -> Unit:
        """The bearer, in a unit that is known to have one."""
        bearer = self.bearer(state, unit)
        assert bearer
        return bearer

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        bearer = self.bearer(state, unit)
        if bearer is None:
            return None
        why_not = self.why_not(state, unit, bearer) or ""
        return PowerButton(self.key, self.label, self.tip, self.prompts, why_not=why_not)


def unit_at(state: State, units: Iterable[Unit], point: Point | None) -> Unit | None:
    """The unit at which a point is aimed, if it is one of these."""
    name = state.base_index.nearest(point, NEAR) if point else None
    return next((unit for unit in units if unit.id == name), None)


def spot_on(unit: Unit) -> Point:
    """A point that is aimed at this unit and no other."""
    return unit.block.parts[0].centre
