"""A phase: one step of a turn, with the orders that it obeys and what it offers the window."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import cached_property
from typing import ClassVar, NamedTuple

from board.engine.display import Action, Focus, Sighting
from board.engine.events import Swept
from board.engine.movement.drag import DragPlan, DragRules, Ghost
from board.engine.orders import Order, Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Power, PowerButton, PowerRange, Suggestion
from board.engine.state import State, Unit, once_a_position
from board.table.geometry import Point
from board.table.sides import Side

FURTHEST_AIM = 1e4
"""Inches beyond which a point is on no table."""


class Who(Enum):
    """The side that goes first in the turn, or the other."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Who":
        return Who(1 - self.value)


class Phase:
    """One step of a turn. A phase that is idle passes by itself."""

    name: ClassVar[str]
    key_stem: ClassVar[str] = ""
    """The first part of its key, where that is not its name: it shares the name, or has been renamed."""
    prompt: str = ""
    button: str = "Continue"
    drag_rules: DragRules | None = None
    """How units are dragged in this phase, if they are."""
    attacks: ClassVar[bool] = False
    """Whether a click on an enemy is an `Attack` order."""
    usable_powers: Sequence[Power] = ()
    """The powers that may be used in this phase, by any unit to which they offer a button."""
    siege_powers: Sequence[Power] = ()
    """More of them, where there is a castle."""
    equipment_powers: Sequence[Power] = ()
    """More again, where there is siege equipment."""

    def __init__(self, who: Who) -> None:
        self.who = who

    @cached_property
    def key(self) -> str:
        """What the clock and saves call it, such as "artillery/second". A released key never changes."""
        stem = self.key_stem or self.name.lower().replace(" ", "-")
        return f"{stem}/{self.who.name.lower()}"

    def title(self, state: State) -> str:
        """Its name, as the players of this battle see it."""
        return self.name

    def listed(self, state: State) -> bool:
        """Whether it is shown among the parts of this battle's turn."""
        return True

    def way_on(self, state: State) -> str:
        """The words on the main button."""
        return self.button

    def side(self, state: State) -> Side:
        return state.clock.first if self.who is Who.FIRST else state.clock.first.other

    def shown_side(self, state: State) -> Side | None:
        """The side under whose name the phase is shown; None if it belongs to both."""
        return self.side(state)

    def begin(self, play: Play) -> None:
        pass

    def end(self, play: Play) -> None:
        pass

    def can_act(self, state: State, unit: Unit) -> bool:
        """Whether a unit of the acting side has anything left to do."""
        return self.drag_rules is not None and self.drag_rules.why_fixed(state, unit) is None

    def attacks_with(self, state: State, unit: Unit) -> bool:
        """Whether, with this unit chosen, a click on an enemy is an `Attack` order."""
        return self.attacks

    def sighting(self, state: State, unit: Unit, point: Point) -> Sighting | None:
        """The shot at a point, if the unit is one that is aimed at the ground in this phase."""
        return None

    def focus(self, state: State, chosen: Unit | None = None) -> Focus | None:
        """What should be done next; with a unit chosen, the business that concerns it, if there is any."""
        return None

    def idle(self, state: State) -> bool:
        return not any(self.can_act(state, unit) for unit in state.army(self.side(state)))

    def obey(self, play: Play, order: Order) -> None:
        """Carries out an order. A subclass takes the orders that it knows, and passes the rest on to this."""
        if not isinstance(order, Use):
            raise Refusal(f"That can't be done in the {self.name.lower()} phase.")
        button, planned = self._measure(play.state, order)
        if len(button.prompts) > 1 and order.to is None:
            raise Refusal("Show where it is to go.")
        planned.carry_out(play)

    def own(self, state: State, name: str) -> Unit:
        unit = state.unit(name)
        if unit.side is not self.side(state):
            raise Refusal(
                state.say(
                    unit,
                    "It is {}'s turn, and {those} {are} {}'s {name}.",
                    self.side(state).label,
                    unit.side.label,
                )
            )
        return unit

    def warning(self, state: State) -> str | None:
        """What would be wasted by ending the phase now."""
        return None

    def actions(self, state: State) -> list[Action]:
        return []

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        return []

    def advice(self, state: State, unit: Unit) -> list[Action]:
        """Those of a unit's actions that any sensible player would take."""
        return [action for action in self.unit_actions(state, unit) if action.advice]

    def hint(self, state: State, chosen: Unit | None) -> str:
        """What to do next."""
        return self.prompt

    def powers_of(self, state: State, unit: Unit) -> Iterable[Power]:
        """The powers to ask for a button. A game overrides it where they depend on the unit."""
        return self.usable_powers

    def powers_of_the_table(self, state: State) -> list[Power]:
        """Those that come of a castle, or of siege equipment."""
        with_castle = self.siege_powers if state.survey.castle else ()
        return [*with_castle, *(self.equipment_powers if state.equipment else ())]

    def offered_powers(self, state: State, unit: Unit) -> Iterator[tuple[Power, PowerButton]]:
        for power in *self.powers_of(state, unit), *self.powers_of_the_table(state):
            if button := power.offer(state, unit):
                yield power, button

    def ready_powers(self, state: State, unit: Unit) -> list[tuple[Power, PowerButton]]:
        """The powers that a unit could use now."""
        if unit.side is not self.side(state):
            return []
        return [(power, button) for power, button in self.offered_powers(state, unit) if not button.why_not]

    def powers(self, state: State, unit: Unit) -> list[PowerButton]:
        """The buttons for a unit's card."""
        return [button for _, button in self.offered_powers(state, unit)]

    def ranges(self, state: State, unit: Unit) -> dict[PowerButton, PowerRange]:
        """The range of each power that a unit could use now, for those that have one."""
        found = {button: power.range_of(state, unit) for power, button in self.ready_powers(state, unit)}
        return {button: reach for button, reach in found.items() if reach.inches}

    def _measure(self, state: State, use: Use) -> tuple[PowerButton, PlannedUse]:
        """Finds the power that an order names, and plans its use. Raises Refusal if it can't be used so."""
        unit = self.own(state, use.unit)
        for power, button in self.offered_powers(state, unit):
            if button.why_not and button.key == use.power.partition("/")[0]:
                raise Refusal(button.why_not)
            if use.power in (dict(button.kinds) or [button.key]):
                numbers = (*(use.at or ()), *(use.to or ()))
                on_a_table = all(abs(number) < FURTHEST_AIM for number in numbers)
                if not on_a_table or (button.prompts and not use.at):
                    raise Refusal("That is no place on the table.")
                return button, power.measure(state, unit, use)
        raise Refusal(state.say(unit, "{name} can't do that now."))

    def drop(self, state: State, unit: Unit, point: Point) -> DragPlan | None:
        """The plan for a drag that ends where it means one of the unit's powers, and not a move."""
        for power, _ in once_a_position(self.ready_powers)(state, unit):  # a drag asks in every frame
            if use := power.dropped_on(state, unit, point):
                try:
                    planned = power.measure(state, unit, use)
                except Refusal as refusal:
                    return DragPlan(None, (Ghost(unit.id, unit.block),), warning=str(refusal))
                return DragPlan(
                    use, (Ghost(unit.id, planned.block or unit.block),), planned.note, planned.warning
                )
        return None

    def aiming(self, state: State, use: Use) -> Sighting | None:
        """A power as it would fall. While the first of two clicks is being aimed, `use.to` is None."""
        start = state.units[use.unit].block.centre if use.unit in state.units else (0.0, 0.0)
        try:
            _, planned = self._measure(state, use)
        except Refusal as refusal:
            return Sighting(None, Swept(start, ()), "", str(refusal))
        swept = Swept(start, planned.outlines, struck=planned.struck, tint=planned.tint)
        return Sighting(use, swept, planned.note, planned.warning, planned.odds())

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """Legal uses of a unit's powers that are worth making now. A bot takes the best before all else."""
        ready = self.ready_powers(state, unit)
        return [suggestion for power, _ in ready for suggestion in power.suggest(state, unit)]


class Schedule(NamedTuple):
    """A battle's phases, in the order of play."""

    opening: Sequence[Phase]
    turn: Sequence[Phase]

    def of_turn(self, number: int) -> Sequence[Phase]:
        return self.turn if number else self.opening
