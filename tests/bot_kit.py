"""Having a bot play part of a battle, and reading what it did."""

from msgspec.structs import replace

from board.engine.battle import Battle
from board.engine.orders import EndPhase
from board.engine.state import Objective
from board.engine.visibility import view_of
from board.table.contact import distance
from board.table.edges import TableEdge
from board.table.sides import Side

MARCHING_BOTS = "reckless", "captain", "general"
"""Those that go to the enemy and choose their own way of doing it."""
HILL = tuple(Objective("the hill", side, (24, 24), 4, 3) for side in Side)


def with_objectives(game, *objectives, victory="points"):
    setup = replace(game.opening.setup, objectives=objectives, victory=victory)
    return Battle(replace(game.opening, setup=setup))


def way_out(side, edge, points=30):
    return Objective(f"the {edge} edge", side, kind="exit", edge=TableEdge(edge), points=points)


def orders(game, bot):
    """Plays out the present phase, and returns the bot's decisions."""
    clock, side, given = game.state.clock, game.referee.acting(game.state), []
    while game.state.clock == clock and not game.state.result:
        acting = game.referee.acting(game.state)
        decision = (bot if acting is side else type(bot)()).decide(view_of(game.state, acting))
        if isinstance(decision.order, EndPhase):
            break
        game.give(decision.order)
        given += [decision] * (acting is side)
    return given


def reasons(decisions):
    return "\n".join(decision.why for decision in decisions)


def turns(game, count, red, blue=None):
    """Plays so many whole turns, and returns Red's decisions. With no bot, Blue does nothing."""
    last, given = game.state.clock.turn + count, []
    while game.state.clock.turn < last and not game.state.result:
        side = game.referee.acting(game.state)
        bot = red if side == "red" or (game.state.asking and not blue) else blue
        decision = bot and bot.decide(view_of(game.state, side))
        game.give(decision.order if decision else EndPhase())
        given += [decision] * (side == "red")
    return given


def apart(game, one, other):
    return distance(game.state.units[one].block, game.state.units[other].block)


def foes(game, name):
    return [foe.id for foe in game.state.foes(game.state.units[name])]
