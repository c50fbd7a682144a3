"""What happened. Events carry their own results, so that a replay never runs the rules again."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from board.engine.assault.pieces import OilPool, SiegePiece
from board.engine.counters import Marker
from board.engine.orders import WrittenOrder
from board.engine.state import Asking, Clock, Effect, Engagement, Pin, Result, State, Unit
from board.table.edges import TableEdge
from board.table.geometry import Outline, Point, Pose
from board.table.sides import Side
from board.table.terrain import CastleState, Piece, Terrain
from rules.pools import AnyPool, Line
from rules.procedure import Rolled
from rules.profiles import Profile

LONG = 100
"""Characters."""


class _Change(Struct, frozen=True, tag_field="change"):
    pass


class Put(_Change, frozen=True, tag="put"):
    unit: Unit


class Remove(_Change, frozen=True, tag="remove"):
    unit: str


class Arrive(_Change, frozen=True, tag="arrive"):
    """Takes a unit out of the reserves. The `Put`s that follow place it."""

    unit: str


class Depart(_Change, frozen=True, tag="depart"):
    """A unit that is in no melee marches off the table, and is not lost."""

    unit: str
    edge: TableEdge


class Define(_Change, frozen=True, tag="define"):
    """Adds a troop profile, for a figure that has become something that no army list named."""

    key: str
    troop: Profile


class SetClock(_Change, frozen=True, tag="setclock"):
    clock: Clock


class SetMarkers(_Change, frozen=True, tag="setmarkers"):
    markers: tuple[Marker, ...]


class SetEngagements(_Change, frozen=True, tag="setengagements"):
    engagements: tuple[Engagement, ...]


class SetEffects(_Change, frozen=True, tag="seteffects"):
    effects: tuple[Effect, ...]


class SetPieces(_Change, frozen=True, tag="setpieces"):
    """The terrain, once magic or the referee has altered it."""

    pieces: tuple[Piece, ...]
    art_above: tuple[int, ...] = ()
    """For each layer of the map's own art, how many of the pieces now lie under it. Empty for no change."""


class PutPiece(_Change, frozen=True, tag="putpiece"):
    """Adds or alters a piece of siege equipment."""

    piece: SiegePiece


class RemovePiece(_Change, frozen=True, tag="removepiece"):
    piece: str


class SetPools(_Change, frozen=True, tag="setpools"):
    pools: tuple[OilPool, ...]


class SetCastle(_Change, frozen=True, tag="setcastle"):
    """The breaches, abatis and gates, once any of them has changed."""

    castle: CastleState


class SetWritten(_Change, frozen=True, tag="setwritten"):
    """Puts down written orders in place of any that their units had. A blank one rubs its unit's out."""

    orders: tuple[WrittenOrder, ...]


class SetPins(_Change, frozen=True, tag="setpins"):
    pins: tuple[Pin, ...]


class SetRealDice(_Change, frozen=True, tag="setrealdice"):
    on: bool


class CountRolls(_Change, frozen=True, tag="countrolls"):
    """Brings some of the counts in `State.rolls_made` up to date."""

    counts: dict[str, int]


class Ask(_Change, frozen=True, tag="ask"):
    asking: Asking


class End(_Change, frozen=True, tag="end"):
    result: Result


Change = (
    Put
    | Remove
    | Arrive
    | Depart
    | Define
    | SetClock
    | SetMarkers
    | SetEngagements
    | SetEffects
    | SetPieces
    | PutPiece
    | RemovePiece
    | SetPools
    | SetCastle
    | SetWritten
    | SetPins
    | SetRealDice
    | CountRolls
    | Ask
    | End
)


class _Cue(Struct, frozen=True, tag_field="cue"):
    """Something to show on the table. Cues change nothing."""


class Marched(_Cue, frozen=True, omit_defaults=True, tag="marched"):
    unit: str
    track: tuple[Pose, ...]
    times: tuple[float, ...] = ()
    """Where both sides move at once, the share of the movement that has gone by at each pose."""


class Plotted(_Cue, frozen=True, tag="plotted"):
    """The path of a written order, as it is opened."""

    unit: str
    track: tuple[Pose, ...]
    charge: bool = False


class Flew(_Cue, frozen=True, tag="flew"):
    """Missiles, each from one point to another."""

    flights: tuple[tuple[Point, Point], ...]


class Clashed(_Cue, frozen=True, tag="clashed"):
    points: tuple[Point, ...]


class Fell(_Cue, frozen=True, tag="fell"):
    """Figures that left the table, dead or fled."""

    unit: str
    figures: int
    slain: bool = False
    """They were killed, and did not flee, surrender or vanish."""
    captured: bool = False


Delivery = Literal["spell", "cannon_ball", "stone", "fire_ball", "breath", "lightning"]
"""How a shot gets to the ground that it covers."""


class Swept(_Cue, frozen=True, tag="swept"):
    """The ground that a shot covers."""

    start: Point
    deadly: tuple[Outline, ...]
    harmless: tuple[Outline, ...] = ()
    """Where it passes overhead."""
    struck: tuple[Point, ...] = ()
    """The figures under it."""
    tint: str = "fire"
    delivery: Delivery = "spell"


AssaultDeed = Literal["rock", "oil", "ram", "grapple", "raise", "topple", "drawbridge", "wreck"]


class Assaulted(_Cue, frozen=True, tag="assaulted"):
    """Something done at a wall: a rock dropped, a ram's blow, a ladder raised and so on."""

    deed: AssaultDeed
    pose: Pose
    """Where it happens, looking at the wall."""


Cue = Marched | Plotted | Flew | Clashed | Fell | Swept | Assaulted


class Event(Struct, frozen=True, omit_defaults=True):
    """An event with no headline is bookkeeping, and is left out of the log."""

    headline: str = ""
    side: Side | None = None
    rolls: tuple[Rolled, ...] = ()
    outcome: str = ""
    changes: tuple[Change, ...] = ()
    cues: tuple[Cue, ...] = ()
    working: tuple[Line, ...] = ()
    """A sum that the players should see, line by line."""
    secret: Side | None = None
    """The side that alone may see it."""
    preface: str = ""
    """What was settled before the dice were rolled, such as who has first blow."""

    @property
    def is_heading(self) -> bool:
        """Whether it only divides the log, as the start of a turn does."""
        return self.side is None and not (self.rolls or self.outcome)

    @property
    def throws(self) -> list[tuple[AnyPool, tuple[int, ...]]]:
        """Each pool that was rolled, with its faces."""
        return [throw for rolled in self.rolls for throw in rolled.by_pool()]

    @property
    def verdict(self) -> str:
        """The dice read out, and what came of them."""
        read = "; ".join(pool.summary(faces) for pool, faces in self.throws)
        return self._prefaced(": ".join(filter(None, (read, self.outcome))))

    @property
    def is_long(self) -> bool:
        """Whether its throws are read out one to a line."""
        return bool(self.preface) or (len(self.throws) > 1 and len(self.verdict) > LONG)

    @property
    def gist(self) -> str:
        """The verdict, without the reading of the dice if that is long."""
        return self._prefaced(self.outcome) if self.is_long and self.outcome else self.verdict

    @property
    def explanation(self) -> list[Line]:
        """What each throw needed and, where the gist leaves it out, how it fell."""
        lines, long = [], self.is_long
        for pool, faces in self.throws:
            lines += pool.lines()
            if long:
                lines.append(Line(pool.summary(faces)))
        return lines

    def _prefaced(self, text: str) -> str:
        return f"{self.preface}. {text[:1].upper()}{text[1:]}" if self.preface else text


def changed(state: State, changes: Iterable[Change]) -> State:
    """The only way in which a state ever changes, in play and in replay."""
    for change in changes:
        match change:
            case Put(unit):
                state = replace(state, units=state.units | {unit.id: unit})
            case CountRolls(counts):
                state = replace(state, rolls_made=state.rolls_made | counts)
            case Remove(name):
                units = {other: unit for other, unit in state.units.items() if other != name}
                fights = tuple(
                    engagement
                    for engagement in state.engagements
                    if name not in (engagement.attacker, engagement.defender)
                )
                written = {other: order for other, order in state.written.items() if other != name}
                state = replace(state, units=units, written=written, engagements=fights)
            case Arrive(name):
                waiting = tuple(reserve for reserve in state.reserves if reserve.unit.id != name)
                state = replace(state, reserves=waiting)
            case Depart(name, edge) if name in state.units:
                departed = *state.departed, (state.units[name], edge)
                state = replace(changed(state, [Remove(name)]), departed=departed)
            case Define(key, troop):
                state = replace(state, setup=replace(state.setup, troops=state.setup.troops | {key: troop}))
            case SetClock(clock):
                rolls_made = state.rolls_made if clock.turn == state.clock.turn else {}
                state = replace(state, clock=clock, rolls_made=rolls_made)
            case SetMarkers(markers):
                state = replace(state, markers=markers)
            case SetEngagements(engagements):
                state = replace(state, engagements=engagements)
            case SetEffects(effects):
                state = replace(state, effects=effects)
            case SetPieces():
                terrain = _with_pieces(state.setup.terrain, change)
                state = replace(state, setup=replace(state.setup, terrain=terrain))
            case PutPiece(piece):
                state = replace(state, equipment=state.equipment | {piece.id: piece})
            case RemovePiece(name):
                kept = {other: piece for other, piece in state.equipment.items() if other != name}
                state = replace(state, equipment=kept)
            case SetPools(pools):
                state = replace(state, pools=pools)
            case SetCastle(castle):
                terrain = replace(state.setup.terrain, castle_state=castle)
                state = replace(state, setup=replace(state.setup, terrain=terrain))
            case SetWritten(orders):
                state = replace(state, written=_with_orders(state.written, orders))
            case SetPins(pins):
                state = replace(state, pins=pins)
            case SetRealDice(on):
                state = replace(state, real_dice=on)
            case Ask(asking):
                state = replace(state, asking=asking)
            case End(result):
                state = replace(state, result=result)
    return state


def _with_orders(written: dict[str, WrittenOrder], orders: Iterable[WrittenOrder]) -> dict[str, WrittenOrder]:
    written = dict(written)
    for order in orders:
        written.pop(order.unit, None)
        if order != WrittenOrder(order.unit):
            written[order.unit] = order
    return written


def _with_pieces(terrain: Terrain, change: SetPieces) -> Terrain:
    art = terrain.art
    if art and len(change.art_above) == len(art.layers):
        layers = zip(art.layers, change.art_above, strict=True)
        art = replace(art, layers=tuple(replace(layer, above=above) for layer, above in layers))
    return replace(terrain, pieces=change.pieces, art=art)


def after(state: State, events: Iterable[Event]) -> State:
    """The state once one order's events have happened. Any question that was pending is settled."""
    origin = state.before or state
    state = replace(state, asking=None, before=None)
    for event in events:
        state = changed(state, event.changes)
    return replace(state, before=origin) if state.asking else state
