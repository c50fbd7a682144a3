"""The weights that a bot gives to its rules of thumb. They are fitted for each game, in `doctrine.csv`."""

from functools import cache

import msgspec

from board.engine.games import DEFAULT_RULES
from rules.tables import read_rows


class Doctrine(msgspec.Struct, frozen=True):
    """A plain number is a weight. A share is of the unit's own worth."""

    zeal: float
    """What a point of the enemy's is worth, against one of our own."""
    denial: float
    """What it counts for that an enemy whom we attack can't do what it would have done."""
    silencing: float
    """The further turns of its fire that are saved by attacking a shooter."""
    pinned: float
    """The share that an attack must gain, for the freedom that it gives up."""

    wary: float
    """The weight of the blows that the enemy could strike next."""
    flinching: float
    """The weight of its shots."""
    joiners: float
    """The weight of those who could join a melee that we are in."""
    ganging: float
    """What two enemies together gain beyond what each would, as a share of the smaller unit."""
    rashness: float
    """How far the enemy is expected to make attacks that will lose."""
    greed: float
    """How far it is expected to choose the best victim, and not the nearest."""
    answered: float
    """The chance that the enemy moves before we do again, when we have had the last move of a turn."""
    margin: float
    """The share of its move by which it is taken to reach further than it is measured to."""

    pull: float
    """The weight of progress along a unit's route. The script has one too, and they multiply."""
    line: float
    """The share that it costs to be a move ahead of the line."""
    room: float
    """The share that it costs to stand on its own edge, where those who break are lost."""
    crowding: float
    """The share that it costs to block a friend's way forward, or to be blocked."""
    cohesion: float
    """The share that it costs to stray from its friends."""
    askew: float
    """The share that it costs to stand side on to the enemy."""
    rest: float
    """The share that it costs to march when that will tire it."""
    spacing: float
    """The inches left between neighbours when it sets up."""
    wing: float
    """The most inches to one side of the middle at which it sets up."""
    aloof: float
    """The share of the army's worth that it will give to set up a foot further to the side of the enemy."""
    forming: float
    """The share that it must gain by a new frontage."""
    patience: float
    """The share of a battle's turns after which it takes ever more risks."""
    outshot: float
    """It rushes an enemy with so many times its own firepower."""
    waiting: float
    """The turns for which it tries to outwait an enemy who does not come on."""
    breaking: float
    """The impatience at which it no longer steps out of melees."""
    efforts: float
    """The attacks for which a unit tries every way in, if the likely ones fail."""
    trust: float
    """The weight of the rollouts, against the rules of thumb."""
    stirring: float = 1.0
    """The chance that an enemy moves at all. It is not fitted, but falls while the enemy stands still."""


@cache
def doctrine_of(bot: str, rules: str) -> Doctrine:
    """A game that has no column of its own takes the default game's weights.

    A bot takes the captain's for any that it has no row for.
    """
    rows = [
        row
        for name in ("captain", bot)
        for row in read_rows("board.bot", "doctrine.csv")
        if row["bot"] == name
    ]
    return msgspec.convert(
        {row["weight"]: row.get(rules, row[DEFAULT_RULES]) for row in rows}, Doctrine, strict=False
    )
