"""The captain in battles that are won by reaching or holding a place."""

from msgspec.structs import replace

from board.bot.players.captain import Captain
from board.engine.battle import Battle
from board.engine.victory import stands_on
from board.files.locations import SCENARIOS
from board.files.scenarios import read_scenario
from board.table.geometry import Pose
from board.table.sides import Side
from tests.bot_kit import turns


def opening(name):
    return read_scenario(SCENARIOS.find(name)).opening(1)


def test_a_block_caught_on_the_corner_of_a_wood_gets_free():
    state = opening("kings-ransom")
    guard, pursuer = state.units["red-3"], state.units["blue-1"]
    places = (guard, Pose(23.8413, 18.9713, 87.87)), (pursuer, Pose(27, 9, 180))
    units = {one.id: one for one in state.army(Side.RED)}
    units |= {one.id: one.on(replace(one.block, pose=pose)) for one, pose in places}
    game = Battle(replace(state, units=units))
    turns(game, 3, Captain())
    assert game.state.units["red-3"].block.pose.x > 30


def test_a_garrison_stays_in_the_gate_that_it_would_lose_by():
    game = Battle(opening("gatehouse"))
    turns(game, 2, Captain(), Captain())
    (gate,) = game.state.setup.objectives
    assert any(stands_on(man, gate) for man in game.state.army(Side.BLUE))
