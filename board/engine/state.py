"""The whole state of a battle, as plain data that is never changed in place."""

from collections.abc import Callable
from dataclasses import replace as amended
from functools import wraps
from typing import Any, Literal, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from board.engine.assault.pieces import OilPool, SiegePiece
from board.engine.counters import CountBy, HoldsCounters, Hundredths, Marker, On
from board.engine.muster_roll import BLANK_ROLL, MusterRoll
from board.engine.orders import Order, Refusal, Use, WrittenOrder
from board.table.base_index import BaseIndex
from board.table.block import Block
from board.table.caching import cached
from board.table.castle.structure import Structure
from board.table.edges import TableEdge
from board.table.geometry import Point, Pose
from board.table.obstacles import Fixture, Obstacles
from board.table.sides import Side
from board.table.survey import Survey, survey
from board.table.sweep import overlap
from board.table.terrain import MASONRY, Ground, Terrain
from rules.grammar import Subject, say
from rules.procedure import Roll
from rules.profiles import Profile
from rules.siege.equipment import Equipment
from rules.siege.numbers import NUMBERS as SIEGE

NOT_FOR_WHEELS = frozenset(Ground) - {Ground.OPEN, Ground.ROAD, Ground.BRIDGE, Ground.HILL, Ground.FIELD}
"""The ground that a ram or a siege tower cannot enter."""


class Unit(Struct, HoldsCounters, frozen=True, omit_defaults=True):
    id: str
    side: Side
    name: str
    troop: str
    """Its key in `Setup.troops`."""
    mustered: int
    """The figures that it began with."""
    block: Block
    hits: int = 0
    """Hits that have not yet removed a figure."""
    lost: int = 0
    """Figures lost and not yet tested for."""
    spent: float = 0.0
    """Inches of this turn's allowance."""
    routed: bool = False
    markers: tuple[Marker, ...] = ()
    group: str = ""
    """For a single figure that was mustered with others, the name of them all."""
    hidden: bool = False
    """It is not in the enemy's view."""
    phantom: bool = False
    """An illusion, which is real in the enemy's view."""
    aloft: bool = False
    """In the air. Its base keeps its place on the table, as a flying stand would."""
    leader: "Unit | None" = None
    """A single figure that it carries, who is off the table for as long as he stays."""
    in_ambush: bool = False
    """The scenario has hidden it, and it has not yet shown itself."""
    muster_roll: MusterRoll = BLANK_ROLL

    @property
    def figures(self) -> int:
        return self.block.figures

    def on(self, block: Block) -> Self:
        return replace(self, block=block)


class Engagement(Struct, HoldsCounters, frozen=True, omit_defaults=True):
    """Two units in melee. Touching is not enough: a flank that brushes an enemy starts none."""

    attacker: str
    defender: str
    skew: bool = False
    """There was no room to square up."""
    rounds: int = 0
    """The rounds fought so far, where a game counts them."""
    fought: int = 0
    """The turn of the latest."""
    markers: tuple[Marker, ...] = ()


class Effect(Struct, frozen=True, omit_defaults=True):
    """A power that lasts. Each game names its own kinds."""

    kind: str
    side: Side
    use: Use
    """The order that began it."""
    since: int
    until: int = 0
    """Its last turn, if it has one."""
    targets: tuple[str, ...] = ()
    pose: Pose | None = None
    kept: bool = False
    """Whoever began it is keeping it up."""
    pending: bool = False
    """It has yet to take hold."""
    secret: bool = False
    """It is not in the enemy's view."""
    about: str = ""
    caster_unknown: bool = False
    """Only in the enemy's view: whoever began it is hidden, so `use` names nobody."""


Victory = Literal["points", "rout", "objective"]
"""At the turn limit the side with more points wins; or it is a draw; or the side with no objective wins."""


ObjectiveKind = Literal["hold", "exit", "slay", "protect"]


class Objective(Struct, frozen=True, omit_defaults=True):
    """A way for a side to win at once; or, if it is to protect a unit, to lose."""

    name: str
    """The place to hold, or the unit to slay or protect."""
    side: Side
    at: Point = 0.0, 0.0
    radius: float = 3.0
    turns: int = 1
    """To hold: the side must have the circle to itself at the end of so many turns running."""
    kind: ObjectiveKind = "hold"
    edge: TableEdge | None = None
    points: float = 0.0
    """To exit: the side must get so many points off the edge."""
    unit: str = ""
    """To slay or protect: the id that mustering gave the named unit."""


class Arrival(Struct, frozen=True, omit_defaults=True):
    """When and where a unit comes on, if it does not begin on the table."""

    turn: int
    roll: int = 0
    """What it must roll on one die, in that turn or a later one; 0 if it need not."""
    edge: TableEdge | None = None
    """None for a unit that has a place of its own."""


class Reserve(Struct, frozen=True, omit_defaults=True):
    """A unit that is still to come. Single figures wait as one block."""

    unit: Unit
    arrival: Arrival
    equipment: Equipment = ()


class Pin(Struct, frozen=True):
    """A marker that the referee has laid on the table. The rules take no notice of it."""

    at: Point
    label: str


RamCaught = Literal["freed", "for_good"]
"""Whether a ram that the garrison has caught ever strikes again."""


class SiegeTerms(Struct, frozen=True, omit_defaults=True):
    """What a scenario says of its castle. It means nothing on a table that has none."""

    holder: Side = Side.BLUE
    mines: int = 0
    countermines: int = 0
    mine_turn: int = SIEGE.mine_turn
    ram_caught: RamCaught = "freed"


class Setup(Struct, frozen=True, kw_only=True, dict=True):
    """What the scenario fixes."""

    rules: str
    title: str
    terrain: Terrain
    troops: dict[str, Profile]
    options: dict[str, str]
    armies: dict[Side, str]
    turn_limit: int
    victory: Victory = "points"
    objectives: tuple[Objective, ...] = ()
    first: Side | None = None
    """Who goes first, if that is not rolled for."""
    deployed: tuple[Side, ...] = ()
    """The sides that the scenario has already set up."""
    about: str = ""
    """The scenario's story."""
    briefing: str = ""
    """What both sides are told before the battle."""
    unseen_types: dict[str, int] = {}
    """The keys of `troops` that only reserves and ambushers have, each with the number of such units."""
    siege: SiegeTerms = SiegeTerms()

    @cached
    def has_creatures(self) -> bool:
        """Whether there is anything in the battle but ordinary troops."""
        return any(troop.family for troop in self.troops.values())


class Clock(Struct, frozen=True):
    turn: int = 0
    """Turn 0 is the opening, before the first move."""
    phase: str = ""
    """The key of the phase, such as "artillery/second". It is empty until the battle begins."""
    first: Side = Side.RED


class Question(Struct, frozen=True, omit_defaults=True):
    """A choice that the game needs from one side before it can go on."""

    side: Side
    kind: str
    text: str
    choices: tuple[str, ...] = ()
    standing: int = 0
    """The choice made for a player who has not asked to be asked."""
    unit: str | None = None
    roll: Roll | None = None
    """The dice to throw, if it asks for real dice instead of a choice."""


class Asking(Struct, frozen=True):
    """An order that is held up by a question. It is run again, with one more answer, from `State.before`."""

    question: Question
    order: Order
    answers: tuple[tuple[int, ...], ...]
    told: int
    """How many of the order's events have been given out."""


class Result(Struct, frozen=True):
    winner: Side | None
    ended_by: Literal["victory", "turn-limit"]
    reason: str

    @property
    def headline(self) -> str:
        return f"{self.winner.label} wins" if self.winner else "A draw"


POINTS_FORFEITED = Hundredths("points forfeited/", on=On.TABLE)
"""For each side: what is taken from the worth of its figures."""
CAPTURED_FROM = CountBy("captured from", str)
"""For a unit of escaped prisoners: its figures, by the id of the unit that they were taken from."""


class State(Struct, HoldsCounters, frozen=True, omit_defaults=True, dict=True):
    setup: Setup
    seed: int | None
    """None in a side's view."""
    units: dict[str, Unit]
    clock: Clock = Clock()
    markers: tuple[Marker, ...] = ()
    engagements: tuple[Engagement, ...] = ()
    effects: tuple[Effect, ...] = ()
    real_dice: bool = False
    asking: Asking | None = None
    before: "State | None" = None
    result: Result | None = None
    rolls_made: dict[str, int] = {}
    """How many rolls of each series have been made this turn. It is empty in a side's view."""
    partly_hidden: tuple[Side, ...] = ()
    """Only in a view: the sides that have real troops left out of it, who must not be counted as lost."""
    reserves: tuple[Reserve, ...] = ()
    """The units that are still to come. A view has only its own side's."""
    departed: tuple[tuple[Unit, TableEdge], ...] = ()
    """The units that have marched off toward an objective, each with the edge that it left by."""
    briefings: dict[Side, str] = {}
    """What each side alone is told before the battle. A view has only its own side's."""
    pins: tuple[Pin, ...] = ()
    equipment: dict[str, SiegePiece] = {}
    pools: tuple[OilPool, ...] = ()
    written: dict[str, WrittenOrder] = {}
    """The orders that are still to be opened, by unit, the latest last. A view has only its own side's."""
    passable: tuple[str, ...] = ()
    """Only while a written order is worked out: units that are in nobody's way, since they may move."""
    intangible: tuple[str, ...] = ()
    """Only while the referee tries an order again: hidden units that are in no enemy's way."""

    def has_troops_unseen(self, side: Side) -> bool:
        """Whether a side has troops still to come, or left out of this view, and so has not lost."""
        return side in self.partly_hidden or any(reserve.unit.side is side for reserve in self.reserves)

    @property
    def off_table(self) -> list[Unit]:
        """The units that are still to come, and those that have marched off."""
        return [*(reserve.unit for reserve in self.reserves), *(unit for unit, _ in self.departed)]

    @cached
    def survey(self) -> Survey:
        return survey(self.setup.terrain)

    @cached
    def base_index(self) -> BaseIndex:
        return BaseIndex({name: unit.block for name, unit in self.units.items()})

    @cached
    def _fields(self) -> dict[tuple[str, frozenset[str]], Obstacles]:
        return {}

    @cached
    def _measured(self) -> dict[tuple[object, ...], Any]:
        return {}

    def field(self, unit: Unit, barred: frozenset[str]) -> Obstacles:
        if (unit.id, barred) not in self._fields:
            self._fields[unit.id, barred] = self.field_for(unit.side, unit.id, barred)
        return self._fields[unit.id, barred]

    def field_for(self, side: Side, mover: str, barred: frozenset[str]) -> Obstacles:
        """The table as one of a side's units finds it. `mover` is empty for one that is not yet on it."""
        foreign, index = self.army(side.other), self.base_index
        if self.intangible or self.passable:
            absent = {unit.id for unit in foreign}.intersection(self.intangible).union(self.passable)
            foreign = [unit for unit in foreign if unit.id not in absent]
            index = BaseIndex({name: block for name, block in index.blocks.items() if name not in absent})
        enemies = frozenset(unit.id for unit in foreign if not unit.hidden)
        hidden = frozenset(unit.id for unit in foreign if unit.hidden)
        if self.survey.castle and (unit := self.units.get(mover)) and not self.setup.terrain.single_figures:
            enemies = frozenset(name for name in enemies if self.on_a_level(unit, self.units[name]))
            barred |= frozenset() if self.level_of(unit) else MASONRY
        field = Obstacles(self.survey, index, mover, barred, enemies, hidden)
        return self._with_equipment(field) if self.equipment or self.pools else field

    def structure(self, name: str) -> Structure:
        castle = self.survey.castle
        if castle is None or name not in castle.structures:
            raise Refusal("There is no such wall, tower or gate.")
        return castle.structures[name]

    def level_of(self, unit: Unit) -> int:
        """0 on the ground, 1 on a rampart and 2 on a tower."""
        castle = self.survey.castle
        return castle.level_at(unit.block.centre) if castle else 0

    def on_a_level(self, unit: Unit, other: Unit) -> bool:
        """Whether two units could fight by touching. A giant reaches a rampart, and a flier any level."""
        if self.survey.castle is None or self.troop(unit).can_fly or self.troop(other).can_fly:
            return True
        (low, below), (high, _) = sorted((self.level_of(each), each.troop) for each in (unit, other))
        return high - low <= (low == 0 and self.setup.troops[below].reaches_ramparts)

    def _with_equipment(self, field: Obstacles) -> Obstacles:
        """Rams, towers and oil are in the way, except of those who are already in them.

        A carrier takes up the room of what he pushes, and is not hindered by those who go with him.
        """
        fixtures, mover = [], self.units.get(field.mover)
        for pool in self.pools:
            if not (mover and any(overlap(pool.outline, part) for part in mover.block.cores)):
                fixtures.append(Fixture("the burning oil", pool.outline))
        for piece in self.equipment.values():
            if mover and piece.carrier == mover.id:
                going = {*piece.crew, *piece.riders} - {mover.id}
                if going:
                    blocks = field.base_index.blocks.items()
                    index = BaseIndex({name: block for name, block in blocks if name not in going})
                    field = amended(field, base_index=index)
                if piece.kind.is_heavy:
                    load = piece.row.width, piece.row.depth
                    field = amended(field, load=load, barred=field.barred | NOT_FOR_WHEELS)
            elif piece.kind.is_heavy and field.mover not in piece.riders:
                unseen = piece.carrier in field.hidden or piece.carrier in self.intangible
                outline = piece.outline_at(self.pose_of(piece))
                if not (unseen or (mover and any(overlap(outline, part) for part in mover.block.cores))):
                    fixtures.append(Fixture(f"the {piece.kind}", outline))
        return amended(field, fixtures=(*field.fixtures, *fixtures))

    def pieces_with(self, unit: Unit) -> list[SiegePiece]:
        """The equipment that a unit carries or helps to push."""
        return [piece for piece in self.equipment.values() if unit.id in piece.crew]

    def pose_of(self, piece: SiegePiece) -> Pose:
        """Where a piece of equipment is now. Unless it is a raised ladder, it goes with its carrier."""
        carrier = self.units.get(piece.carrier)
        if carrier is None or piece.is_raised:
            return piece.pose
        alike = [other.id for other in self.pieces_with(carrier) if other.kind is piece.kind]
        return piece.pose_with(carrier.block, alike.index(piece.id), len(alike))

    def unit(self, name: str) -> Unit:
        if name not in self.units:
            raise Refusal("That unit is not on the table.")
        return self.units[name]

    def army(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side is side]

    def enemies(self, unit: Unit) -> list[Unit]:
        """Those that it can see."""
        return [other for other in self.units.values() if other.side is not unit.side and not other.hidden]

    def troop(self, unit: Unit) -> Profile:
        return self.setup.troops[unit.troop]

    def subject(self, unit: Unit) -> Subject:
        """How to speak of a unit: as one or as many."""
        return self.troop(unit).subject(unit.name, unit.mustered)

    def say(self, unit: Unit, template: str, *values: object) -> str:
        """A sentence that agrees with a unit: `say(unit, "{name} {are} blocked by {}.", obstacle)`."""
        return say(self.subject(unit), template, *values)

    def foes(self, unit: Unit) -> list[Unit]:
        """The enemies with which a unit is in melee."""
        name = unit.id
        return [
            self.units[engagement.defender if engagement.attacker == name else engagement.attacker]
            for engagement in self.engagements
            if name in (engagement.attacker, engagement.defender)
        ]

    @cached
    def _points(self) -> dict[Side, float]:
        points = dict.fromkeys(Side, 0.0)
        everyone = *self.units.values(), *self.off_table
        for unit in (other for other in everyone if not (other.routed or other.phantom)):
            points[unit.side] += sum(
                self.troop(other).price(other.figures) for other in (unit, unit.leader) if other
            )
        return {side: max(0.0, points[side] - self.get(POINTS_FORFEITED.of(side))) for side in Side}

    def points(self, side: Side) -> float:
        """The worth of a side's unrouted figures, on the table or off it."""
        return self._points[side]

    def share_measurements(self, same_table: "State") -> None:
        """Has what is measured on either of two states, which show the same table, serve for both."""
        self.__dict__.update(
            base_index=same_table.base_index, _fields=same_table._fields, _measured=same_table._measured
        )


Measure = TypeVar("Measure", bound=Callable[..., Any])


def once_a_position(measure: Measure) -> Measure:
    """For a function of a state and some units: keeps its answer on the state, for all who ask again.

    It must not read the seed or the question in hand, and its askers must not alter the answer. Nothing
    is kept for a unit that is only supposed, so a state holds at most an answer for each choice of its own.
    """

    @wraps(measure)
    def measured(state: State, *units: Unit) -> Any:
        key: tuple[object, ...] = (measure,)
        for unit in units:
            if state.units.get(unit.id) is not unit:
                return measure(state, *units)
            key += (unit.id,)
        answers = state._measured
        if key not in answers:
            answers[key] = measure(state, *units)
        return answers[key]

    return cast(Measure, measured)
