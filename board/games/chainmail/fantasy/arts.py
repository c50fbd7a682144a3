"""Things that a player may have a creature do, each of them a button on its card."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from board.engine.display import Sighting
from board.engine.events import Swept
from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import PowerButton, Suggestion
from board.engine.state import State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.counters import Mark
from board.games.chainmail.hooks import TableRule, ability
from board.table.geometry import Point


class PowerTiming(Enum):
    MOVE = auto()
    MAGIC = auto()
    """With the artillery, or at 1:1 with the missiles."""
    MISSILES = auto()


class Art:
    stage: PowerTiming
    seeming = False
    """Whether an illusion can do it."""

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        """None if it is not worth a button now."""
        raise NotImplementedError

    def aim(self, state: State, unit: Unit, use: Use) -> Sighting:
        """Raises Refusal if it can't be aimed so."""
        return Sighting(use, Swept(unit.block.centre, ()), "")

    def use(self, play: Play, unit: Unit, use: Use) -> None:
        """It has been offered, and `aim` has passed it."""
        raise NotImplementedError

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """It is on offer."""
        return ()

    def pressing(self, state: State, unit: Unit) -> bool:
        """It is on offer. Whether the phase should wait for it."""
        return self.stage is not PowerTiming.MOVE


def point_of(use: Use) -> Point:
    """For an art that is aimed."""
    assert use.at is not None
    return use.at


def kind_of(use: Use) -> str:
    return use.power.partition("/")[2]


def why_busy(state: State, unit: Unit) -> str:
    """What keeps a creature from throwing, breathing or working magic."""
    reasons = (
        (unit.count(Mark.ACTED), "have already acted this turn"),
        (state.foes(unit), "are in melee"),
        (unit.routed or unit.count(Mark.DAZED) >= state.clock.turn, "are in flight"),
    )
    return next((state.subject(unit).does(f"{reason}.") for holds, reason in reasons if holds), "")


def grants(name: str, art: Art) -> None:
    """Enters an ability that is nothing but an art."""

    @ability(name)
    class Granting(TableRule):
        def arts(self, state: State, unit: Unit) -> Iterable[Art]:
            return [art]


def arts_of(state: State, unit: Unit, stages: Iterable[PowerTiming]) -> Iterator[tuple[Art, PowerButton]]:
    arts = (art for hook in hooks.hooks_on(state, unit) for art in hook.arts(state, unit))
    fitting = (art for art in arts if art.stage in stages and (art.seeming or not unit.phantom))
    return ((art, power) for art in fitting if (power := art.offer(state, unit)))
