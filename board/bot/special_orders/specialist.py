"""A specialist knows when one kind of special order is worth giving."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from board.bot.player import Decision
from board.bot.special_orders.sightings import VanishedUnit
from board.engine.phases import Phase
from board.engine.state import Question, State, Unit
from rules.profiles import Profile


class Situation(NamedTuple):
    """All that a specialist knows."""

    view: State
    phase: Phase
    vanished: Sequence[VanishedUnit] = ()
    impatience: int = 0
    enemy_still: int = 0
    """The turns running for which the enemy has stood still."""


class UnitPlan(NamedTuple):
    """Orders to be given one after another. Any that the referee would refuse is left out."""

    orders: Sequence[Decision] = ()
    complete: bool = True
    """The unit is to do nothing else in this phase."""
    takes_suggestions: bool = True
    """If it is not complete: whether the unit may still do what the rules suggest."""


STAND = UnitPlan()


class Specialist:
    """It is asked once in a phase about each unit that it serves, before the army's ordinary orders."""

    question: str = ""
    """The kind of question that it answers."""
    comes_last = False
    """It is asked after those orders instead."""

    def is_needed(self, situation: Situation) -> bool:
        """Whether it has anything to say in this phase. It is asked in every battle, so it must be quick."""
        return False

    def serves(self, troop: Profile) -> bool:
        return True

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        """None leaves the unit to the next specialist, and then to the ordinary orders."""
        return None

    def before_attack(self, view: State, unit: Unit, target: Unit) -> Decision | None:
        """What a unit should do first, once it has chosen whom to attack."""
        return None

    def answer(self, situation: Situation, question: Question) -> tuple[int, str] | None:
        """A choice and the reason for it. None leaves the usual answer."""
        return None


class SpecialOrders(NamedTuple):
    """What one game adds to the better bots."""

    specialists: Sequence[Specialist] = ()
    """In the order in which they are asked."""
    may_hide: Callable[[State, Unit], bool] = lambda view, unit: True
    """Whether a unit that is no longer seen may be hidden, and not destroyed."""
