"""What a game must tell the engine, the window and the bots."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.counters import Declarations
from board.engine.display import Badge, Card, FieldOfFire, PossibleAttack, Stat, Term
from board.engine.events import Fell, Put, Remove
from board.engine.formation import Formation, Ranks
from board.engine.guide import Guide
from board.engine.movement.engagements import after_losses, close_up, engage, release
from board.engine.orders import Refusal
from board.engine.phases import Phase, Schedule
from board.engine.play import Play
from board.engine.powers import Aura
from board.engine.state import Setup, State, Unit
from board.engine.visibility import is_touched, reveal
from board.table.block import Arc
from board.table.caching import cached
from board.table.obstacles import Obstacles
from board.table.pace import Pace
from board.table.sides import Side
from board.table.terrain import Terrain
from rules import words
from rules.forecast import Forecast
from rules.pools import Line
from rules.profiles import Profile


class Option(NamedTuple):
    key: str
    label: str
    choices: Mapping[str, str]
    """Each value with its label. The first is the default."""
    group: str = ""
    """A heading for options that matter only in some battles."""


class Extra(NamedTuple):
    """A word that may follow a troop type in an army list: a spell, an item or the like."""

    word: str
    group: str
    tip: str = ""
    most: int = 1
    """How many of its group one figure may have."""


class Matchup(NamedTuple):
    """An attack away from any table: a shot if it has a range, and otherwise a round of melee."""

    attackers: tuple[Profile, int]
    defenders: tuple[Profile, int]
    range: float | None = None
    arc: Arc = Arc.FRONT
    charge: bool = False
    files: tuple[int | None, int | None] = None, None
    """Each unit's frontage, if it is stated. If neither's is, every figure fights."""
    names: tuple[str | None, str | None] = None, None
    options: Mapping[str, str] = {}


class Wounds(NamedTuple):
    """The hits on a figure that takes several to kill."""

    marked: int
    most: int
    """All that it can bear and live."""


class Referee(ABC):
    """Measures the table for one game's rules, and applies what they decide.

    A game must give a name, a title, a roster, its phases, `open` and `prospect`. The rest has defaults,
    which suit blocks that fight hand to hand on open ground.
    """

    name: str
    title: str
    roster: Sequence[Profile]
    conjured: Sequence[Profile] = ()
    """The types that only magic brings to a battle, and so no army list may hold."""
    options: Sequence[Option] = ()
    questions: Mapping[str, str] = MappingProxyType({})
    """Each kind of question that has a standing answer, with the label of the switch that has it asked."""
    opening: Sequence[Phase]
    turn: Sequence[Phase]
    counters: Declarations = Declarations(())
    """The counters that the game keeps."""
    zone_depth: float = 6.0
    inch_stands_for: tuple[float, str] = 10, "yards"
    """What an inch stands for, such as (20, "feet")."""
    table_size: tuple[float, float] = 48.0, 36.0
    """For rolled terrain, unless a scenario gives another."""
    formation: Formation = Ranks()
    guide: Guide = Guide()
    also_plays: tuple[str, ...] = ()
    """The other games whose army lists it can field."""

    def prepared(self, terrain: Terrain) -> Terrain:
        """The terrain as it is at this game's scale."""
        return terrain

    def darkness(self, state: State) -> int:
        """For drawing: 0 by day, 1 in poor light and 2 in the dark."""
        return 0

    def rainfall(self, state: State) -> int:
        """For drawing: 0 when it is dry, 1 in rain and 2 in a storm."""
        return 0

    def auras(self, state: State) -> list[Aura]:
        return []

    def can_hurt(self, state: State, unit: Unit, enemy: Unit) -> bool:
        """Whether melee with an enemy could do it any harm."""
        return True

    def why_stay(self, state: State, unit: Unit) -> str | None:
        """Why a unit had best not move, where that has nothing to do with whom it can attack."""
        return None

    def after_order(self, play: Play, before: State) -> None:
        """Follows every order and every change of phase. Here hidden units come to light."""
        for unit in [other for other in play.state.units.values() if other.hidden]:
            if is_touched(play.state, unit):
                self.unmask(play, unit)

    def receive(self, play: Play, units: Sequence[Unit]) -> None:
        """Readies units that have just come on, as `open` does those that begin on the table."""
        return

    def dismiss(self, play: Play, units: Sequence[Unit]) -> None:
        """Called before units march off the table, so that they are not counted as lost."""
        return

    def after_whole_move(self, state: State, unit: Unit) -> Unit:
        """A unit that has given its whole move to something."""
        return replace(unit, spent=unit.spent + self.pace(state, unit).left)

    def kill(self, play: Play, unit: Unit, figures: int, headline: str) -> None:
        """Kills some of a unit's figures outright, as a fall or a fire does."""
        left = Put(after_losses(play.state, unit, figures)) if figures < unit.figures else Remove(unit.id)
        cues = [Fell(unit.id, figures, slain=True)] if figures else []
        play.tell(unit.side, headline, left, outcome=f"{words.figures(figures)} lost", cues=cues)
        close_up(play, unit.id, self.barred)

    def batters(self, state: State, unit: Unit) -> bool:
        """Whether a unit's blows could harm a stone wall."""
        return False

    def unmask(self, play: Play, unit: Unit) -> None:
        """For a hidden unit that is in an enemy's way."""
        reveal(play, unit, "found by the enemy")

    def about(self, troop: Profile) -> list[Line]:
        """A troop type's numbers, and then each of its abilities explained in a line with no value."""
        return [Line("Points", f"{troop.cost:g}"), Line("Move", words.inches(troop.move))]

    def extras(self, troop: Profile) -> list[Extra]:
        return []

    def equipped(self, troop: Profile, extras: Sequence[str]) -> Profile:
        """With some of the words that `extras` offers, under a name of its own. May raise Refusal."""
        return troop

    def inspect(self, state: State) -> None:
        """Refuses armies that the options forbid."""
        return

    def remarks(self, troops: Sequence[Profile]) -> list[str]:
        """Warnings about an army made of these."""
        return []

    def phases(self, setup: Setup) -> Schedule:
        """This battle's phases. A game overrides it to add or leave out a phase by the battle's options."""
        return self._usual_phases

    @cached
    def _usual_phases(self) -> Schedule:
        return Schedule(self.opening, self.turn)

    def phase(self, state: State) -> Phase:
        """The phase that the clock names. Before the battle begins, it is the last of the opening."""
        phases, key = self.phases(state.setup).of_turn(state.clock.turn), state.clock.phase
        for phase in phases:
            if phase.key == key:
                return phase
        if key:
            raise LookupError(f"{self.title} has no phase {key} in turn {state.clock.turn}.")
        return phases[-1]

    def acting(self, state: State) -> Side:
        return state.asking.question.side if state.asking else self.phase(state).side(state)

    def files_of(self, troop: Profile, figures: int, asked: int | None) -> int:
        return min(figures, asked or self.usual_files(troop, figures))

    def field(self, state: State, unit: Unit) -> Obstacles:
        """The table as a unit finds it in its present formation."""
        return state.field(unit, self.barred(state.troop(unit)))

    def flying_reach(self, state: State, unit: Unit) -> float:
        """The inches that a unit could still fly, over everything. It is 0 for one that can't."""
        return 0.0

    def charge_pace(self, state: State, unit: Unit) -> Pace | None:
        """Where a charge goes further than a move, and the unit could make one."""
        return None

    def badges(self, state: State, unit: Unit) -> list[Badge]:
        return [
            Badge(text)
            for text in (words.count(unit.hits, "hit") * bool(unit.hits), "routed" if unit.routed else "")
            if text
        ]

    def dying(self, unit: Unit) -> list[int]:
        """The numbers of its figures that are killed, but stay on the table until all have struck."""
        return []

    def settle(self, play: Play, unit: str) -> None:
        """Brings the melees up to date after a unit has been changed outside the rules."""
        release(play, self.barred)
        if unit in play.state.units:
            engage(play, unit)

    def put_to_flight(self, play: Play, unit: Unit, headline: str) -> None:
        """Routs a unit outside the rules."""
        play.tell(None, headline, Put(replace(unit, routed=True)))

    def wounds(self, state: State, unit: Unit) -> Wounds:
        return Wounds(0, 0)

    def wounded(self, unit: Unit, hits: int) -> Unit:
        """The unit with so many hits marked on a figure that is still alive."""
        return replace(unit, hits=hits)

    def weathers(self) -> dict[str, str]:
        """Each kind of weather that can be set, with its label."""
        return {}

    def set_weather(self, play: Play, weather: str) -> None:
        """Sets one of `weathers`."""
        return

    def refreshed(self, unit: Unit) -> Unit:
        """The unit as if it had done nothing this turn."""
        return replace(unit, spent=0.0)

    def barred(self, troop: Profile) -> frozenset[str]:
        """The kinds of ground that a troop type cannot enter."""
        return frozenset()

    def usual_files(self, troop: Profile, figures: int) -> int:
        """The frontage of a unit whose army list gives none."""
        return math.ceil(figures / 2)

    def random_terrain(self, width: float, height: float, seed: int) -> Terrain:
        return Terrain("Open ground", width, height)

    def pace(self, state: State, unit: Unit) -> Pace:
        """What is left of a unit's move, and what each kind of step costs it."""
        left = state.troop(unit).move - unit.spent
        return Pace(left, price=lambda ground, uphill: 1.0, facing=0.0, sidestep=0.0)

    def card(self, state: State, unit: Unit) -> Card:
        lines = self.about(state.troop(unit))
        stats = tuple(Stat(line.label, line.value) for line in lines if line.value)
        return Card(
            words.figures(unit.figures),
            stats,
            traits=tuple(Term(line.label) for line in lines if not line.value),
        )

    def conditions(self, state: State) -> str:
        """A few words on the weather and the like, or none."""
        return ""

    def fire(self, state: State, unit: Unit) -> FieldOfFire | None:
        """Where a unit could shoot, if it could."""
        return None

    def targets(self, state: State, unit: Unit) -> list[Unit]:
        """The enemies that a unit could hurt from where it stands."""
        return state.foes(unit)

    def has_target(self, state: State, unit: Unit) -> bool:
        """A game overrides it if it can tell without measuring them all."""
        return bool(self.targets(state, unit))

    def odds(self, matchup: Matchup) -> Forecast:
        """The odds of an attack away from any table."""
        raise Refusal(f"{self.title} gives odds only on the table.")

    @abstractmethod
    def open(self, play: Play) -> None:
        """Makes the rolls that come before set-up."""

    @abstractmethod
    def prospect(self, state: State, unit: Unit, target: Unit) -> PossibleAttack:
        """The attack that a unit could make from where it stands. Raises Refusal if there is none."""
