"""What Chainmail does differently in a mass battle and at 1:1.

The referee, the phases and the fantasy supplement are written once, against these classes.
`mass/` and `man/` each fill them in.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import ClassVar, Protocol, cast

from board.engine.display import Action, Badge, Card, FieldOfFire, Focus, PossibleAttack
from board.engine.formation import Formation, Ranks
from board.engine.games import referee_of
from board.engine.guide import Guide
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Order
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.referee import Matchup, Option
from board.engine.state import State, Unit
from board.table.march import March
from board.table.obstacles import Obstacles
from board.table.sides import Side
from board.table.terrain import Terrain
from rules.chainmail.body import Body
from rules.chainmail.troops import ChainmailTroop
from rules.forecast import Forecast
from rules.pools import Line
from rules.profiles import Profile

UnitFinder = Callable[[State, str], Unit]
"""Gives the unit that an order names, or refuses it, as `Phase.own` does."""


class Movement(ABC):
    """How units move."""

    prompt: ClassVar[str]
    orders: ClassVar[tuple[type[Order], ...]]
    """The kinds of order that are moves."""
    planner: ClassVar[MovePlanner]
    """Plans moves over the ground."""
    drag_rules: ClassVar[MovePlanner]
    """The same, except that a flier may take wing."""

    @abstractmethod
    def begin(self, play: Play, phase: Phase) -> None:
        """Has a side's units do what they must before they take orders."""

    @abstractmethod
    def can_move(self, state: State, unit: Unit) -> bool: ...

    @abstractmethod
    def idle(self, state: State, phase: Phase) -> bool: ...

    @abstractmethod
    def move(self, play: Play, order: Order, own: UnitFinder = State.unit) -> None:
        """Carries out one of `orders`. With no `own`, the rules compel it, and it may move either side."""

    @abstractmethod
    def reform(self, play: Play, unit: Unit, files: int) -> None: ...

    @abstractmethod
    def command(self, play: Play, unit: Unit, what: str) -> None: ...

    @abstractmethod
    def why_no_split(self, state: State, unit: Unit) -> str | None:
        """Why it can't shoot in the middle of its move."""

    @abstractmethod
    def split_fire(self, play: Play, unit: Unit, target: Unit) -> None: ...

    @abstractmethod
    def unit_actions(self, state: State, unit: Unit) -> list[Action]: ...

    @abstractmethod
    def lead_up(self, play: Play, name: str) -> None:
        """As `MovePhase.lead_up`."""

    @abstractmethod
    def next_attack(self, state: State, unit: Unit) -> Forecast | None:
        """As `MovePhase.next_attack`."""

    @abstractmethod
    def moves_in(self, order: Order) -> list[tuple[str, Order]]:
        """Each unit's own part of an order to move."""

    @abstractmethod
    def joined(self, moves: Sequence[Order]) -> Order:
        """Such parts as one order again."""

    @abstractmethod
    def measured(self, state: State, unit: Unit, move: Order) -> March:
        """Where one such part would take its unit."""

    def end(self, play: Play, side: Side) -> None:
        """Closes a side's move."""
        return

    def actions(self, state: State, phase: Phase) -> list[Action]:
        """Buttons for the whole army."""
        return []


class Shooting(ABC):
    """How missiles are shot. `patient` asks what a unit could do once it had stood and reloaded."""

    prompt: ClassVar[str]

    @abstractmethod
    def why_no_shot(self, state: State, unit: Unit) -> str | None: ...

    @abstractmethod
    def field_of_fire(self, state: State, unit: Unit) -> FieldOfFire | None: ...

    @abstractmethod
    def targets(self, state: State, unit: Unit, patient: bool = False) -> Iterator[Unit]:
        """The enemies that it could hurt, the nearest first."""

    @abstractmethod
    def possible_attack(self, state: State, unit: Unit, target: Unit, patient: bool) -> PossibleAttack: ...

    @abstractmethod
    def shoot(self, play: Play, unit: Unit, target: Unit) -> None: ...

    @abstractmethod
    def remove_the_dead(self, play: Play) -> None:
        """Once both sides have shot."""

    @abstractmethod
    def actions(self, state: State, side: Side) -> list[Action]:
        """Buttons for the whole army."""

    @abstractmethod
    def warning(self, state: State, waiting: Sequence[Unit]) -> str:
        """What to say of units that have not yet shot, before the phase ends."""


class Fighting(ABC):
    """How melees are fought."""

    prompt: ClassVar[str]
    button: ClassVar[str]
    resolve_all: ClassVar[Action]

    @abstractmethod
    def begin(self, play: Play, first: Side) -> None:
        """Settles who fights whom."""

    @abstractmethod
    def is_waiting(self, state: State, unit: Unit) -> bool:
        """Whether it has a fight still to come this turn."""

    @abstractmethod
    def targets(self, state: State, unit: Unit) -> list[Unit]:
        """For a unit in melee, the enemies that it can strike."""

    @abstractmethod
    def focus(self, state: State, side: Side, chosen: Unit | None) -> Focus | None:
        """The next fight; with a unit chosen, its own."""

    @abstractmethod
    def forecast(self, state: State, unit: Unit, target: Unit, begun: bool) -> Forecast | None:
        """The odds of its fight, or None if it is in no melee. `begun` is whether `begin` has been played."""

    @abstractmethod
    def fight(self, play: Play, unit: Unit, target: Unit) -> None: ...

    @abstractmethod
    def fight_all(self, play: Play) -> None: ...

    @abstractmethod
    def close_turn(self, play: Play) -> None:
        """Takes the tests that end a turn, and readies the units for the next."""


class Scale(ABC):
    """A member that has no description here is the `Referee`'s of the same name."""

    name: ClassVar[str]
    title: ClassVar[str]
    roster: ClassVar[Sequence[Profile]]
    options: ClassVar[Sequence[Option]]
    questions: ClassVar[Mapping[str, str]]
    guide: ClassVar[Guide]
    table_size: ClassVar[tuple[float, float]]
    formation: ClassVar[Formation] = Ranks()
    also_plays: ClassVar[tuple[str, ...]] = ()
    has_artillery: ClassVar[bool]
    """Whether a turn has an artillery phase. Without one, magic is worked with the missiles."""
    beside: ClassVar[float]
    """Inches within which a hero is with his troops."""
    movement: ClassVar[Movement]
    shooting: ClassVar[Shooting]
    fighting: ClassVar[Fighting]

    def field(self, state: State, unit: Unit) -> Obstacles:
        return self.movement.planner.field(state, unit)

    def prepared(self, terrain: Terrain) -> Terrain:
        return terrain

    def remarks(self, troops: Sequence[Profile]) -> list[str]:
        return []

    def darkness(self, state: State) -> int:
        return 0

    def sight_note(self, state: State) -> str:
        """A few words on how far men can see, if that is limited."""
        return ""

    def receive(self, play: Play, units: Sequence[Unit]) -> None:
        return

    def dismiss(self, play: Play, units: Sequence[Unit]) -> None:
        return

    def open_turn(self, play: Play) -> None:
        """Makes the rolls that come before the initiative."""
        return

    @abstractmethod
    def set_up_phase(self, who: Who) -> Phase: ...

    @abstractmethod
    def open_battle(self, play: Play) -> None:
        """Readies the armies, before they set up."""

    @abstractmethod
    def about(self, troop: Profile) -> list[Line]: ...

    @abstractmethod
    def barred(self, troop: Profile) -> frozenset[str]: ...

    @abstractmethod
    def usual_files(self, troop: Profile, figures: int) -> int: ...

    @abstractmethod
    def settle(self, play: Play, unit: str) -> None: ...

    @abstractmethod
    def refreshed(self, unit: Unit) -> Unit: ...

    @abstractmethod
    def badges(self, state: State, unit: Unit) -> list[Badge]: ...

    @abstractmethod
    def card(self, state: State, unit: Unit) -> Card: ...

    @abstractmethod
    def can_charge(self, state: State, unit: Unit) -> bool: ...

    @abstractmethod
    def odds(self, state: State, matchup: Matchup) -> Forecast:
        """The odds of a match-up, which `state` has laid out on a bare table."""

    @abstractmethod
    def sized(self, troops: ChainmailTroop) -> ChainmailTroop:
        """A creature of the supplement as it is at this scale."""

    @abstractmethod
    def band(self, state: State, unit: Unit) -> list[Unit]:
        """What the supplement means by a unit: a block of figures, or the men who were mustered together."""

    @abstractmethod
    def morale_body(self, state: State, band: Sequence[Unit]) -> Body:
        """A band as a morale test knows it."""

    @abstractmethod
    def engage(self, play: Play, name: str) -> None:
        """Begins a unit's melees with the enemies that it has reached."""

    @abstractmethod
    def part(self, play: Play) -> None:
        """Ends the melees of those who are no longer near enough."""

    @abstractmethod
    def clear_dead(self, play: Play, names: Sequence[str]) -> None:
        """Takes off the figures that these units have lost."""

    @abstractmethod
    def give_way(self, play: Play, band: Sequence[Unit], headline: str) -> None:
        """Has a band that has failed a morale test flee."""

    @abstractmethod
    def judge(self, play: Play) -> None:
        """Ends the battle if a side has nobody left."""


class _ScaledReferee(Protocol):
    scale: Scale


def scale_of(state: State) -> Scale:
    return cast(_ScaledReferee, referee_of(state)).scale
