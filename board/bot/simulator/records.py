"""What the simulator knows of a battle. Distances are in inches, and angles in radians."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Struct

from board.bot.model.estimator import BANDS, Effort, MeleeRole
from board.bot.simulator.boxes import FRONT, Box
from board.bot.simulator.compiled import Array, Records, compiled, inlined

NOBODY = -1
WAYS = 6
"""A melee begins from the front, a flank or the rear; and then the same three by a charge."""
OPENING, REPLY, LATER, HELPING, STRIKE = (WAYS * blow for blow in MeleeRole)
SHOT = WAYS * len(MeleeRole)
"""These are the first rows of each kind in `MatchupOdds.kills`. Shots go by effort, and then by band."""
STOOD, HALF, MORE = map(int, Effort)
KNOTS = 1, 4, 10
"""The numbers of figures for which kills are tabled."""
RATIOS = 13
"""Morale is tabled for up to so many figures left for each that has fallen."""


class BotPiece(Struct):
    """A unit. What a game has no use for keeps its default."""

    # Where it stands, as in `Box`.
    x: float
    y: float
    fx: float
    fy: float
    half: float
    deep: float

    side: int
    kind: int
    """Its row in the matchups."""
    gait: int
    """Its layer of the ground."""
    figures: float
    """A marked hit is a part of one."""
    files: int
    base_width: float
    base_depth: float
    price: float
    """What a figure is worth."""
    move: float
    left: float
    spent: float
    level: float
    """The price of an inch of open ground."""
    facing: float
    sidestep: float
    """These two are as in `Pace`."""
    turn_prices: Annotated[tuple[float, ...], float, 3]
    """Under a drill: of up to 45°, of up to 90°, and of more."""
    dash: float
    """The inches that it could charge in its next move."""
    home_x: float
    home_y: float
    """The direction of its own edge."""
    range: float
    least_range: float
    left_arc: float
    right_arc: float
    reach: float
    """As in `TroopFacts`."""
    fights: bool
    routed: bool
    moved: bool
    """It has had its move in this turn."""

    health: float = 1.0
    nerve: Annotated[tuple[float, ...], float, RATIOS] = (1.0,) * RATIOS
    """The chance of holding after losses, by the figures left for each that has fallen."""
    mustered: float = 0.0
    loss_share: float = 0.0
    """The share of those whose loss brings a loss test. Twice as many is the end."""
    passes: float = 1.0
    """The chance that it passes a loss test."""
    rallies: float = 0.0
    rating: float = 0.0
    """What a figure counts for in post-melee morale; 0 if it takes no notice of that."""
    charge: float = 0.0
    flight: float = 0.0
    """The inches that it runs if it breaks."""
    stamina: float = 0.0
    """What the runs that tire it are multiplied by; 0 if nothing does."""
    shooting_ranks: int = 1
    overhead: float = 0.0
    overhead_range: float = math.inf
    """What is left of its volley if troops are in the way, and how far it then carries."""
    widens: int = 0
    """The files that it can add before an attack, at an inch each."""
    splits: bool = False
    """It can shoot in the middle of its move."""
    laps: bool = False
    joins: bool = False
    mounted: bool = False
    all_round: bool = False
    """It has no flank or rear."""
    monstrous: bool = False
    """At 1:1, it fights all who are round it at once."""
    fantastic: bool = False
    """At 1:1, all who fight it and others strike at it alone."""
    wing: float = 0.0
    """The inches that it can fly in a move."""
    hovers: bool = False
    """It stays in the air after a flight."""
    aloft: bool = False
    terror: float = 0.0
    terror_kind: int = 0
    """The inches within which troops must test for fear of it, and the bit that stands for its kind."""
    faced: int = 0
    """The bits of the kinds that it has tested for."""

    present: bool = True
    foes: int = 0
    shots: int = 0
    """1 once it has shot in passing, and 2 once it can shoot no more in this turn."""
    charged: bool = False
    tested: bool = False
    tired: bool = False
    marches: int = 0
    approach: int = 0
    rounds: int = 0
    """These three are its unbroken turns of moving, of moving before a charge, and of melee."""
    fought: bool = False
    has_fought: bool = False
    """In this round, and in this turn."""
    melee: int = 0
    """The same for all who are in one."""
    drawn: bool = False
    opponent: int = NOBODY
    """At 1:1: whether it must join a monster's fight, whoever else is near; and whom it strikes in one."""
    flights: int = 0
    driven: bool = False
    """It has been forced back in this turn."""
    fallen: float = 0.0
    """The figures lost since morale was last looked at."""
    due: float = 0.0
    due_variance: float = 0.0
    """The kills that are about to be rolled against it."""
    aimed: float = 0.0
    """Those that the enemies who have moved mean to shoot."""
    credit: float = 0.0
    """The points that it has been expected to destroy, less those that it has been expected to lose."""
    errand: float = 0.0
    """How much it cares for a place that it must go to; 0 if there is none."""
    errand_x: float = 0.0
    errand_y: float = 0.0
    errand_radius: float = 0.0
    seen_x: float = 0.0
    seen_y: float = 0.0
    """Where the enemy saw it at the start of his last move."""
    precedence: float = 0.0
    luck: int = 1
    """The state of its own dice, so that rival plans meet the same luck."""
    whim: int = 0
    """The seed from which it picks among its good moves; 0 to take the best."""


class MeleeContact(Struct):
    """One unit's part in its melee with another."""

    figures: float = 0.0
    """Those that strike; 0 if there is no melee."""
    laps: float = 0.0
    """Those that have lapped round, where they strike as on a flank."""
    side: int = FRONT
    """The side of the enemy that it strikes."""
    began: bool = False
    charge: bool = False
    rounds: int = 0


class MatchupOdds(Struct):
    """What one kind of unit does to another."""

    kills: Annotated[Array, np.float64, (SHOT + len(Effort) * BANDS, len(KNOTS) + 1)]
    """For each blow and shot: the mean at each of the `KNOTS`, and then the variance for each kill."""
    scares: Annotated[Array, np.float64, WAYS]
    """The chance that the other runs before a blow is struck."""
    rough: float
    tired: float
    exposed: float
    """These multiply its blows: off open ground, if it is tired, and if the other is."""
    cover: float
    """This multiplies its shots, if the other is sheltered."""
    hurts: bool


class Square(Struct):
    """A square inch, as one gait finds it."""

    price: Annotated[float, np.float32]
    climb: Annotated[float, np.float32]
    """The price uphill, which is the way of `up_x` and `up_y`."""
    fee: Annotated[float, np.float32]
    up_x: Annotated[float, np.float32]
    up_y: Annotated[float, np.float32]
    kind: Annotated[int, np.int8]
    height: Annotated[int, np.int8]
    clear: Annotated[int, np.int8]
    """The steps to the nearest square that is not open."""
    smooth: bool
    """A charge may cross it, though not uphill."""
    dense: bool
    solid: bool
    shelter: bool
    blind: bool


class Rules(Struct):
    width: float
    height: float
    loose: bool
    """Each unit is one man."""
    drill: bool
    """Turns are priced by their angle, and ground under the middle of the front."""
    control: float
    dense_depth: float
    reach: float
    join_within: float
    withdraws: bool
    alternates: bool
    routers: float
    """These are as in `Drill`, `SightRules` and `Estimator`."""
    small_melee: float
    turn_limit: int


class RolloutClock(Struct):
    """Each pair has a number for each side."""

    turn: int = 1
    first: int = 0
    whole: Annotated[Array, np.float64, 2] = (1.0, 1.0)  # type: ignore[assignment]
    """What the army was worth at its strongest."""
    still: Annotated[Array, np.int64, 2] = (0, 0)  # type: ignore[assignment]
    """The turns running for which it has been seen to stand."""
    lull: int = 0
    """The turns since a figure fell."""
    checks: Annotated[Array, np.int64, 2] = (0, 0)  # type: ignore[assignment]
    """The checks that the army has made for its dead."""
    absent: Annotated[Array, np.int64, 2] = (0, 0)  # type: ignore[assignment]
    """Its men who are neither dead nor on the table."""
    winner: int = NOBODY
    over: bool = False
    dice_held: bool = False
    """Shots in mid-move are left due, so that a plan is not judged by one throw."""
    fortune: float = 0.0
    """The points by which the dice have favoured side 0, beyond what was to be expected."""


class Candidate(Struct):
    """A candidate move. It ends as in `Box`."""

    x: float
    y: float
    fx: float
    fy: float
    half: float
    deep: float
    files: int
    cost: float
    # Its steps, in their order.
    face: int = FRONT
    run_up: float = 0.0
    run_toward: int = FRONT
    wheel: float = 0.0
    inches: float = 0.0
    toward: int = FRONT
    via_x: float = 0.0
    via_y: float = 0.0
    goes_round: bool = False
    """A man turns at (via_x, via_y). A block's steps take it only to where its attack begins."""
    target: int = NOBODY
    side: int = FRONT
    contact: float = 0.0
    """The inches along which the two touch."""
    charge: bool = False
    blind: bool = False
    """The referee has found that it has no shot from there."""
    # What is found in weighing it.
    mark: int = NOBODY
    kills: float = 0.0
    """Whom it would shoot, and to what effect."""
    clear_shot: bool = False
    feared: int = NOBODY
    screened: int = NOBODY
    chaser: int = NOBODY
    """The enemy from whom that friend is screened."""
    quarry: int = NOBODY
    quarry_side: int = FRONT
    """The enemy whom it has most to gain by attacking later, and the side of him that it would strike."""


class Board(NamedTuple):
    """What is the same in every rollout of a battle."""

    rules: Records[Rules]
    matchups: Records[MatchupOdds]
    """By kind and kind."""
    ground: Records[Square]
    """By gait, x and y."""


class RolloutBatch(NamedTuple):
    """Any number of rollouts. Each array is by rollout first."""

    pieces: Array
    contacts: Array
    clocks: Array


class Table(NamedTuple):
    """One rollout."""

    rules: Rules
    matchups: Records[MatchupOdds]
    ground: Records[Square]
    pieces: Records[BotPiece]
    contacts: Records[MeleeContact]
    """By striker and enemy."""
    clock: RolloutClock


@inlined
def table_of(board: Board, batch: RolloutBatch, rollout: int) -> Table:
    pieces, contacts, clock = batch.pieces[rollout], batch.contacts[rollout], batch.clocks[rollout]
    return Table(board.rules[0], board.matchups, board.ground, pieces, contacts, clock)


@compiled
def box_of(placed: BotPiece | Candidate) -> Box:
    return Box(placed.x, placed.y, placed.fx, placed.fy, placed.half, placed.deep)


@compiled
def put(placed: BotPiece | Candidate, box: Box) -> None:
    placed.x, placed.y, placed.fx, placed.fy, placed.half, placed.deep = box


@compiled
def worth_of(rules: Rules, piece: BotPiece) -> float:
    return piece.price * piece.figures * (rules.routers if piece.routed else 1.0)


@compiled
def is_free(piece: BotPiece) -> bool:
    return piece.present and not piece.routed and piece.foes == 0


@compiled
def struck_on(piece: BotPiece, side: int) -> int:
    """What an attack on one of its sides counts as."""
    return FRONT if piece.all_round else side


@compiled
def striking_distance(piece: BotPiece) -> float:
    """The most inches that it could go to an attack."""
    return max(piece.move, piece.dash, piece.wing)


@compiled
def can_strike(matchups: Records[MatchupOdds], piece: BotPiece, enemy: BotPiece) -> bool:
    return matchups[piece.kind, enemy.kind].hurts and (piece.wing > 0 or not enemy.aloft)


@compiled
def effort_of(piece: BotPiece, more: float) -> int:
    spent = piece.spent + more
    return STOOD if spent <= 0 else HALF if spent <= piece.move / 2 + 1e-6 else MORE
