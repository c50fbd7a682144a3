"""The scratch space in which one piece's moves are listed and weighed."""

from typing import NamedTuple

from msgspec import Struct

from board.bot.simulator.boxes import FRONT, Box
from board.bot.simulator.compiled import Array, Records, compiled
from board.bot.simulator.feature_names import Features, Outlook
from board.bot.simulator.records import NOBODY, Candidate, put
from board.bot.simulator.routes import Routes

MOST_MOVES = 72
NEIGHBOURS = 7
"""A piece takes notice of so many enemies, and so many friends."""
REMEMBERED = 64
"""The pieces whose chances of reaching each other are remembered apart."""
CLEAR = 0.3
"""The inches that it keeps from whatever would stop it."""


class Neighbour(Struct):
    number: int
    apart: float
    free: bool
    # For an enemy:
    choices: float
    """How many of our others he could reach."""
    marks: float
    """How many he could shoot."""
    nearest: float
    """The inches to the nearest of our others."""
    menace: float
    """The most points that he could destroy of any."""
    joiners: float
    """The worth of those who could still attack him in this move."""
    cover: float
    """The worth of all who could reach him."""
    beset: float
    """The worth of those who are fighting him."""
    wearing: float
    """The figures that they kill in a round."""
    weight: float
    """By how much ours outweigh his in that melee's morale."""
    gain: float
    """The points gained by attacking his front."""
    # For a friend who shoots:
    mark: int
    chaser: int


class PieceFocus(Struct):
    """What does not depend on where the piece goes."""

    enemies: int
    friends: int
    moves: int
    """These three count the rows that are in use."""
    headlong: bool
    """It goes straight for the enemy, as `reckless` does, with no thought for its friends or for later."""
    quarry: int
    goal_x: float
    goal_y: float
    """Where it is bound: its errand, or else its quarry."""
    detour: bool
    goal_cell: int
    aim_x: float
    aim_y: float
    """The place to head for now."""
    cost: float
    """Of the way to the goal."""
    line: float
    """How far its friends are from the enemy."""
    next_line: float
    """The same once they have advanced."""
    speed: float
    """Their mean move."""
    middle_x: float
    middle_y: float
    """The centre of its friends."""


class KnownReach(Struct):
    """The chance that one piece could reach another, as it was last worked out."""

    places: float
    """A digest of how the two stood."""
    chance: float


class Workspace(NamedTuple):
    focus: Records[PieceFocus]
    enemies: Records[Neighbour]
    friends: Records[Neighbour]
    moves: Records[Candidate]
    features: Records[Features]
    outlook: Records[Outlook]
    reaches: Records[KnownReach]
    routes: Routes


class NetworkSums(NamedTuple):
    """The same memory as the features and the outlook, as plain numbers; and room for the network's."""

    features: Array
    outlook: Array
    layers: Array
    scores: Array


@compiled
def add_move(work: Workspace, box: Box, files: int, cost: float) -> Candidate:
    """A move with no steps yet. Once the list is full, each takes the place of the last."""
    focus = work.focus[0]
    focus.moves = min(MOST_MOVES, focus.moves + 1)
    move = work.moves[focus.moves - 1]
    put(move, box)
    move.files, move.cost, move.target = files, cost, NOBODY
    move.face = move.run_toward = move.toward = move.side = FRONT
    move.run_up = move.wheel = move.inches = move.contact = 0.0
    move.goes_round = move.charge = move.blind = False
    return move
