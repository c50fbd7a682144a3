"""The referee's answers about one position, kept so that drawing a frame asks for nothing twice."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.door import rehearse, why_not
from board.engine.events import Put, changed
from board.engine.games import referee_of
from board.engine.handling import Plan
from board.engine.orders import Order, Refusal, Use
from board.engine.referee import Action, Prospect, Sighting
from board.engine.state import State
from board.table.geometry import Point
from board.table.reach import reach_of
from board.view import theme
from board.view.table.overlays import Shade, field_of_fire
from rules.forecast import Forecast


class Foresight(NamedTuple):
    """What would follow from a drag."""

    plan: Plan
    state: State
    """With the unit where its ghost stands."""
    fire: list[Shade]
    forecasts: list[Forecast]


class Advice:
    def __init__(self, view: State) -> None:
        self.view = view
        self.referee = referee_of(view)
        self.phase = self.referee.phase(view)
        self.why_not: Callable[[Order], str | None] = cache(lambda order: why_not(view, order))
        self.targets = cache(self._targets)
        self.prospect = cache(self._prospect)
        self.reach = cache(self._reach)
        self.fire = cache(self._fire)
        self.sighting = lru_cache(maxsize=1)(self._sighting)
        self.aiming: Callable[[Use], Sighting | None] = lru_cache(maxsize=1)(
            lambda use: self.phase.aiming(view, use)
        )
        self.powers = cache(lambda name: self.phase.powers(view, view.units[name]))
        self.unit_actions = cache(lambda name: self.phase.unit_actions(view, view.units[name]))
        self._foresight: Foresight | None = None

    @cached_property
    def ready(self) -> list[str]:
        """The units of the acting side that can still do something."""
        return [
            unit.id
            for unit in self.view.army(self.phase.side(self.view))
            if self.phase.can_act(self.view, unit)
        ]

    @cached_property
    def actions(self) -> list[Action]:
        return self.phase.actions(self.view)

    def _targets(self, name: str) -> list[str]:
        return [target.id for target in self.referee.targets(self.view, self.view.units[name])]

    def _prospect(self, name: str, target: str) -> Prospect | str:
        """The attack, or why there is none."""
        try:
            return self.referee.prospect(self.view, self.view.units[name], self.view.units[target])
        except Refusal as refusal:
            return self.view.worded(str(refusal))

    def _sighting(self, name: str, point: Point) -> Sighting | None:
        return self.phase.sighting(self.view, self.view.units[name], point)

    def _reach(self, name: str) -> list[Shade]:
        """A move, over a fainter charge."""
        view, unit = self.view, self.view.units[name]
        field, charge = self.referee.field(view, unit), self.referee.charge_pace(view, unit)
        area = reach_of(field, unit.block, self.referee.pace(view, unit))
        colour = theme.SIDES[unit.side]
        shade = Shade(area, colour, 70, theme.mix(colour, theme.WHITE, 0.5))
        if unit.side is self.phase.side(view):
            shade = Shade(area, theme.WHITE, 26, theme.CREAM)
        if charge is None:
            return [shade]
        return [
            Shade(reach_of(field, unit.block, charge), shade.colour, shade.opacity // 2, theme.BRASS),
            shade,
        ]

    def _fire(self, name: str) -> list[Shade]:
        return _fire_of(self.view, name)

    def foresee(self, plan: Plan) -> Foresight:
        if self._foresight is None or self._foresight.plan is not plan:
            state, fire = self.view, []
            if plan.order and len(plan.ghosts) == 1:
                ghost = plan.ghosts[0]
                unit = state.units[ghost.unit]
                moved = replace(unit, block=ghost.block, spent=unit.spent + ghost.cost)
                state = rehearse(state, plan.order) or changed(state, [Put(moved)])
                fire = _fire_of(state, unit.id) if unit.id in state.units else []
            self._foresight = Foresight(plan, state, fire, self.phase.outlook(self.view, plan))
        return self._foresight


def _fire_of(state: State, name: str) -> list[Shade]:
    fire = referee_of(state).fire(state, state.units[name])
    return field_of_fire(state, fire) if fire else []
