"""The referee's answers about one position, kept so that drawing a frame asks for nothing twice."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from board.engine.attack_options import attack_options
from board.engine.display import Action, PossibleAttack, Sighting
from board.engine.door import rehearse, why_not
from board.engine.events import Put, changed
from board.engine.games import referee_of
from board.engine.movement.drag import DragPlan, Ghost
from board.engine.movement.drag_odds import quick_outlook
from board.engine.orders import Order, Refusal, Use
from board.engine.state import State, Unit
from board.engine.written_orders import OrderSketch, WritingPhase
from board.table.contact import CLOSE, distance
from board.table.geometry import Point
from board.table.pace import Pace
from board.table.reach import reach_of
from board.table.sides import Side
from board.view import theme
from board.view.table.shades import SUNLIT, Shade, field_of_fire
from rules.forecast import Forecast

THREATS_AT_ONCE = 8


class DragPreview(NamedTuple):
    """What would follow from a drag."""

    state: State
    """With the unit where its ghost stands."""
    forecasts: list[Forecast]
    refusal: str = ""
    summing: bool = False
    """The odds are too slow for a frame, and are not among `forecasts` yet."""


class Previews:
    """Cached reaches, targets, odds and buttons for one position."""

    def __init__(self, view: State, earlier: "Previews | None" = None) -> None:
        self.view = view
        self._areas: dict[tuple[str, str], tuple[object, BaseGeometry]] = earlier._areas if earlier else {}
        """Each unit's reach, and what it follows from. Most are the same from one order to the next."""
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
        self.ranges = cache(lambda name: self.phase.ranges(view, view.units[name]))
        self.attack_options = cache(
            lambda name, enemy: attack_options(view, view.units[name], view.units[enemy])
        )
        self.unit_actions = cache(lambda name: self.phase.unit_actions(view, view.units[name]))
        self._surveyed: list[str] = []
        self._field_of_fire = lru_cache(maxsize=1)(partial(field_of_fire, view))

    @cached_property
    def ready(self) -> list[str]:
        """The units of the acting side that can still do something."""
        return [
            unit.id
            for unit in self.view.army(self.phase.side(self.view))
            if self.phase.can_act(self.view, unit)
        ]

    @cached_property
    def sketches(self) -> dict[str, OrderSketch]:
        """By unit, the orders that the viewer has written in this phase."""
        if not isinstance(self.phase, WritingPhase) or self.view.result:
            return {}
        return {sketch.unit: sketch for sketch in self.phase.sketches(self.view)}

    @cached_property
    def actions(self) -> list[Action]:
        return self.phase.actions(self.view)

    def _aiming_table(self, name: str) -> State:
        """A unit with a written order aims from its ghost."""
        if isinstance(self.phase, WritingPhase) and name in self.view.written:
            return self.phase.as_aiming(self.view, self.view.units[name])
        return self.view

    def _targets(self, name: str) -> list[str]:
        table = self._aiming_table(name)
        return [target.id for target in self.referee.targets(table, table.units[name])]

    def _prospect(self, name: str, target: str) -> PossibleAttack | str:
        """The attack, or why there is none."""
        table = self._aiming_table(name)
        try:
            return self.referee.prospect(table, table.units[name], table.units[target])
        except Refusal as refusal:
            return str(refusal)

    def _sighting(self, name: str, point: Point) -> Sighting | None:
        return self.phase.sighting(self.view, self.view.units[name], point)

    def _reach(self, name: str) -> list[Shade]:
        """The shaded area that a unit can move to, over fainter ones for its charge and its flight."""
        view, unit = self.view, self.view.units[name]
        area, charge = (
            self._area(unit, "move", self.referee.pace(view, unit)),
            self.referee.charge_pace(view, unit),
        )
        colour = theme.mix(theme.SIDES[unit.side], theme.WHITE, 0.35)
        shade = Shade(area, colour, 150, theme.mix(colour, theme.WHITE, 0.4), hatched=True)
        if unit.side is self.phase.side(view):
            shade = Shade(area, SUNLIT, 18, theme.CREAM, dashed=True)
        shades = [shade]
        if charge:
            area = self._area(unit, "charge", charge)
            shades.insert(0, shade._replace(area=area, opacity=shade.opacity // 2, rim=theme.BRASS))
        if inches := self.referee.flying_reach(view, unit):
            flight = shade._replace(area=shapely.Point(unit.block.centre).buffer(inches, quad_segs=32))
            shades = [flight] if unit.aloft else [flight._replace(opacity=shade.opacity // 2), *shades]
        return shades

    def _area(self, unit: Unit, kind: str, pace: Pace) -> BaseGeometry:
        field, key = self.referee.field(self.view, unit), (unit.id, kind)
        grounds = field.survey, field.barred, unit.block, pace
        if key not in self._areas or self._areas[key][0] != grounds:
            self._areas[key] = grounds, reach_of(field, unit.block, pace)
        return self._areas[key][1]

    def threats(self, side: Side) -> list[Shade]:
        """The reach of as many of a side's units as have been surveyed."""
        return [
            shade
            for name in self._surveyed
            if self.view.units[name].side is side
            for shade in self.reach(name)
        ]

    def survey_threats(self, side: Side) -> bool:
        """Works out the reach of a few more of a side's units. Returns True if any were left."""
        waiting = [unit.id for unit in self.view.army(side) if not (unit.routed or unit.id in self._surveyed)]
        self._surveyed += waiting[:THREATS_AT_ONCE]
        return bool(waiting)

    def _fire(self, name: str) -> list[Shade]:
        return self._fire_in(self._aiming_table(name), name)

    def _fire_in(self, state: State, name: str) -> list[Shade]:
        fire = self.referee.fire(state, state.units[name]) if name in state.units else None
        return self._field_of_fire(fire) if fire else []

    def fire_after(self, plan: DragPlan, drag_preview: DragPreview | None) -> list[Shade]:
        """The field of fire from a ghost. With no preview yet, it uses only the move's end and cost."""
        if not plan.order or len(plan.ghosts) != 1:
            return []
        ghost = plan.ghosts[0]
        if drag_preview:
            return self._fire_in(drag_preview.state, ghost.unit)
        near = (self.view.units[name] for name in self.view.base_index.within(ghost.block.bounds(CLOSE)))
        side = self.view.units[ghost.unit].side
        if any(unit.side is not side and distance(unit.block, ghost.block) < CLOSE for unit in near):
            return []
        return self._fire_in(self._standing_at(ghost), ghost.unit)

    def _standing_at(self, ghost: Ghost) -> State:
        unit = self.view.units[ghost.unit]
        return changed(self.view, [Put(replace(unit, block=ghost.block, spent=unit.spent + ghost.cost))])

    def preview_drag(self, plan: DragPlan) -> DragPreview:
        state = self.view
        if plan.order and len(plan.ghosts) == 1:
            try:
                after = rehearse(state, plan.order)
            except Refusal as refusal:
                return DragPreview(state, [], str(refusal))
            moved = after and not isinstance(self.phase, WritingPhase)
            state = after if after and moved else self._standing_at(plan.ghosts[0])
        forecasts = quick_outlook(self.view, plan)
        return DragPreview(state, forecasts or [], summing=forecasts is None)
