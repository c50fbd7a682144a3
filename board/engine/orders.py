"""Everything that a player, a bot or the umpire can ask for, and the refusal that may come back."""

from msgspec import Struct
from msgspec.structs import astuple

from board.limits import GREATEST_NUMBER
from board.table.geometry import Point, Pose
from board.table.march import Step
from board.table.sides import Side
from board.table.terrain import Piece
from rules.profiles import Profile


class Refusal(Exception):
    """An order that the rules forbid. Its text says why, in a player's words."""


class _Order(Struct, frozen=True, omit_defaults=True, tag_field="order"):
    pass


class Spot(Struct, frozen=True):
    unit: str
    pose: Pose
    files: int


class Begin(_Order, frozen=True, tag="begin"):
    """Makes the opening rolls."""


class Place(_Order, frozen=True, tag="place"):
    """Puts units down, where a phase lets them be placed rather than moved."""

    spots: tuple[Spot, ...]


class LineUp(_Order, frozen=True, tag="lineup"):
    """Sets the whole army up automatically."""


class Move(_Order, frozen=True, tag="move"):
    unit: str
    steps: tuple[Step, ...]
    charge: bool = False
    """Where a game tells a charge from an ordinary move into contact."""


class MoveTogether(_Order, frozen=True, tag="together"):
    """Several moves as one order. Those that cannot be made are left out."""

    moves: tuple[Move, ...]


class Walk(Struct, frozen=True, omit_defaults=True):
    unit: str
    legs: tuple[Pose, ...]
    charge: bool = False


class Walks(_Order, frozen=True, tag="stroll"):
    """The moves of single figures, who have no ranks to keep. Those that cannot be made are left out."""

    walks: tuple[Walk, ...]


class Reform(_Order, frozen=True, tag="reform"):
    unit: str
    files: int


class Attack(_Order, frozen=True, tag="attack"):
    unit: str
    target: str


class Aim(_Order, frozen=True, tag="aim"):
    """A shot at a point on the table."""

    unit: str
    at: Point


class Command(_Order, frozen=True, tag="command"):
    """Something that a game lets a unit do, by the game's own name for it, such as "square"."""

    unit: str
    what: str


class Use(_Order, frozen=True, tag="use"):
    """One of a unit's powers, by its key, with the points at which it is aimed."""

    unit: str
    power: str
    at: Point | None = None
    to: Point | None = None


UnitOrder = Move | Walks | Reform | Command | Use
"""What one unit can be told in a move."""


class WrittenOrder(Struct, frozen=True, omit_defaults=True):
    """All that a unit is to do while both sides move at once. A blank one is no order: the unit stands."""

    unit: str
    before: tuple[UnitOrder, ...] = ()
    """What it does, in no time, as the orders are opened."""
    moves: tuple[UnitOrder, ...] = ()
    after: tuple[UnitOrder, ...] = ()
    """What it does once all have stopped."""
    pause: int | None = None
    """In a split move, how many of `moves` come before its shot."""
    fire_at: str = ""
    hold_fire: bool = False
    ward: str = ""
    """It is to charge if this unit, which may be itself, is charged."""
    commander: bool = False
    """He is to ride to it."""
    compelled: bool = False
    """The referee has written it, and it can't be changed."""


class Write(_Order, frozen=True, tag="write"):
    """Replaces the written orders of some units. Those that are not legal are left out."""

    orders: tuple[WrittenOrder, ...]


class FightAll(_Order, frozen=True, tag="fightall"):
    """Makes every attack that is waiting."""


class Answer(_Order, frozen=True, tag="answer"):
    """The number of a choice; or, asked for real dice, their faces, or none to have them rolled."""

    values: tuple[int, ...]


class EndPhase(_Order, frozen=True, tag="endphase"):
    pass


class Concede(_Order, frozen=True, tag="concede"):
    side: Side


class Shift(_Order, frozen=True, tag="shift"):
    """Referee mode: puts units anywhere that they fit."""

    spots: tuple[Spot, ...]


class SetFigures(_Order, frozen=True, tag="setfigures"):
    """Referee mode. With no figures the unit is removed."""

    unit: str
    figures: int


class SetRouted(_Order, frozen=True, tag="setrouted"):
    """Referee mode."""

    unit: str
    routed: bool


class Refresh(_Order, frozen=True, tag="refresh"):
    """Referee mode: gives a unit back this turn's move and attack."""

    unit: str


class RealDice(_Order, frozen=True, tag="realdice"):
    """Referee mode: whether each roll asks for the faces of real dice."""

    on: bool


class AddUnit(_Order, frozen=True, tag="addunit"):
    """Referee mode: puts new troops on the table, with the middle of their front at a pose."""

    side: Side
    troop: Profile
    figures: int
    pose: Pose


class SetHits(_Order, frozen=True, tag="sethits"):
    """Referee mode: the hits marked on a figure that takes several to kill."""

    unit: str
    hits: int


class SetTerrain(_Order, frozen=True, tag="setterrain"):
    """Referee mode: replaces all the pieces of terrain."""

    pieces: tuple[Piece, ...]
    art_above: tuple[int, ...] = ()
    """For each layer of a map's own art, how many of the pieces lie under it."""


class SetWeather(_Order, frozen=True, tag="setweather"):
    """Referee mode."""

    weather: str


class GoToPhase(_Order, frozen=True, tag="gotophase"):
    """Referee mode: skips on, or goes back, to another phase of this turn, by its key."""

    phase: str


class SwapTurns(_Order, frozen=True, tag="swapturns"):
    """Referee mode: the sides change places in the order of play, so the present phase is the other's."""


class LayPin(_Order, frozen=True, tag="laypin"):
    """Referee mode: lays a labelled marker on the table."""

    at: Point
    label: str


class LiftPin(_Order, frozen=True, tag="liftpin"):
    """Referee mode: takes a marker away, by its place in `State.pins`."""

    number: int


class WriteNote(_Order, frozen=True, tag="writenote"):
    """Referee mode: writes in the log."""

    text: str


Overrule = (
    Shift
    | SetFigures
    | SetRouted
    | Refresh
    | RealDice
    | AddUnit
    | SetHits
    | SetTerrain
    | SetWeather
    | GoToPhase
    | SwapTurns
    | LayPin
    | LiftPin
    | WriteNote
)
Order = (
    Begin
    | Place
    | LineUp
    | Move
    | MoveTogether
    | Walks
    | Reform
    | Attack
    | Aim
    | Command
    | Use
    | Write
    | FightAll
    | Answer
    | EndPhase
    | Concede
    | Overrule
)


def has_sound_numbers(part: object) -> bool:
    """Whether a save could hold every number in an order, even one that the rules have no use for."""
    if isinstance(part, Struct):
        part = astuple(part)
    if isinstance(part, tuple):
        return all(map(has_sound_numbers, part))
    return not isinstance(part, int | float) or abs(part) <= GREATEST_NUMBER
