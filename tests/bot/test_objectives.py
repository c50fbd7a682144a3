"""The captain in battles that are won by reaching or holding a place."""

import pytest
from msgspec.structs import replace

from board.bot.moves.errands import errands_of
from board.bot.players.captain import Captain
from board.bot.players.reckless import Reckless
from board.bot.players.sentry import Sentry
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.orders import Attack
from board.engine.victory import stands_on, turns_held
from board.files.locations import SCENARIOS
from board.files.scenarios import read_scenario
from board.table.geometry import Pose
from board.table.sides import Side
from tests.bot_kit import HILL, reasons, turns, way_out, with_objectives
from tests.table_kit import battle, patch, unit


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


def test_the_nearest_foot_are_sent_to_hold_a_hill_and_the_rest_are_freer_to_fight():
    red = [unit("10 Archers", 24, 36), unit("10 Light Infantry", 14, 34), unit("10 Light Infantry", 40, 44)]
    game = with_objectives(battle(red, [unit("10 Light Infantry", 24, 4, 180)]), *HILL)
    archers, near, far = (errand.weight for errand in errands_of(game.state, Side.RED).values())
    assert near > archers == far > 0


def test_a_hill_counts_for_more_as_the_enemy_counts_his_turns_on_it():
    game = with_objectives(
        battle([unit("10 Light Infantry", 4, 46)], [unit("10 Pikemen", 24, 24, 180)]), *HILL
    )
    weights = []
    for held in range(3):
        assert turns_held(game.state, HILL[1]) == held
        weights.append(errands_of(game.state, Side.RED)["red-1"].weight)
        turns(game, 1, Sentry())
    assert weights[0] < weights[1] < weights[2]


def test_foot_head_off_an_enemy_who_would_march_past_them_to_his_exit():
    game = battle([unit("16 Medium Infantry", 30, 40)], [unit("12 Light Infantry", 8, 3, 180)])
    game = with_objectives(game, way_out(Side.BLUE, "south"), victory="objective")
    said = reasons(turns(game, 4, Captain(), Reckless()))
    assert "head off Light Infantry" in said
    assert any(state.engagements for state, _ in game.steps)


@pytest.mark.parametrize(
    ("enemy", "limit", "runs"),
    [
        (unit("10 Light Infantry", 24, 6, 180), 20, False),
        (unit("20 Light Infantry", 24, 6, 180), 20, True),
        (unit("10 Light Infantry", 24, 6, 180), 6, True),
        (unit("4 Heavy Infantry", 44, 46), 20, True),
    ],
    ids=["an equal bars the way", "a stronger one does", "time is short", "the way is clear"],
)
def test_an_army_beats_an_equal_before_it_makes_for_its_exit(enemy, limit, runs):
    game = battle([unit("10 Light Infantry", 24, 40)], [enemy], turn_limit=limit)
    game = with_objectives(game, way_out(Side.RED, "north"), victory="objective")
    assert ("red-1" in errands_of(game.state, Side.RED)) is runs


def test_the_gatehouses_crossbowmen_keep_to_the_ramparts_and_shoot():
    game = Battle(opening("gatehouse"))
    posts = {man.id: man.block.centre for man in game.state.army(Side.BLUE) if game.state.troop(man).range}
    turns(game, 5, Captain(), Captain())
    kept = [name for name in posts if name in game.state.units]
    assert sum(game.state.units[name].block.centre == pytest.approx(posts[name]) for name in kept) >= 6
    assert any(isinstance(entry.order, Attack) and entry.order.unit in posts for entry in game.history)


def test_an_archer_turns_to_shoot_over_his_wall_and_does_not_walk_round_it():
    men = REFEREES["chainmail-man"]
    red, blue = unit("longbow, leather", 24, 30.2, 90, men), unit("sword, leather", 24, 15, 180, men)
    game = battle([red], [blue], patch("wall", 14, 29, 34, 29.5), referee=men)
    post = game.state.units["red-1"].block.centre
    given = turns(game, 1, Captain(), Sentry())
    assert game.state.units["red-1"].block.centre == pytest.approx(post)
    assert Attack("red-1", "blue-1") in [decision.order for decision in given]


def test_he_leaves_it_in_the_end_if_no_shot_from_there_can_kill():
    men = REFEREES["chainmail-man"]
    red, blue = (
        unit("short bow, leather", 24, 29.7, 0, men),
        unit("sword, plate and shield", 24, 17, 180, men),
    )
    game = battle([red], [blue], patch("wall", 22, 29, 26, 29.5), referee=men)
    turns(game, 12, Captain(), Sentry())
    assert any(state.units["red-1"].block.centre[1] < 28 for state, _ in game.steps)
