"""Small 2023 tables. Red faces up the table from y = 24, and Blue faces down it."""

from board.engine.games import REFEREES
from board.engine.orders import Attack
from tests import table_kit
from tests.table_kit import go_to, rolls_in

EDITION = REFEREES["book-of-war-2023"]


def red(line, x=24, y=24, heading=0):
    return table_kit.unit(line, x, y, heading, EDITION)


def blue(line, x=24, y=24, heading=180):
    return table_kit.unit(line, x, y, heading, EDITION)


def table(reds, blues, *pieces, weather="cloudy"):
    """At the start of Red's first move."""
    return table_kit.battle(reds, blues, *pieces, referee=EDITION, weather=weather)


def attacking(attackers, defenders, *pieces, gap=0, weather="cloudy"):
    """Two units face to face, in Red's attack phase. A reserve far off keeps each side in being."""
    reds = [red(attackers), red("1 Heavy Foot", 2, 46)]
    game = table(reds, [blue(defenders, y=24 - gap), blue("1 Heavy Foot", 46, 2)], *pieces, weather=weather)
    go_to(game, "red", "Attack")
    return game


ATTACK = Attack("red-1", "blue-1")


def pools(events):
    """The dice of each pool that was rolled, and what each needed."""
    return [(pool.dice, pool.need) for rolled in rolls_in(events) for pool in rolled.roll.pools]


def first_pool(attackers, defenders, *pieces, **conditions):
    return pools(attacking(attackers, defenders, *pieces, **conditions).give(ATTACK))[0]


def harm(game, name="blue-1"):
    """Figures left, and hits marked."""
    unit = game.state.units.get(name)
    return (unit.figures, unit.hits) if unit else (0, 0)


def next_turn(game, phase="Attack"):
    go_to(game, "blue", "Move")
    go_to(game, "red", phase)
