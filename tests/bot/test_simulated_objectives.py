"""Rollouts count objectives as the referee does, and the bots play for them."""

import random

import pytest

from board.bot.players.captain import Captain
from board.bot.players.general import General
from board.bot.players.sentry import Sentry
from board.bot.simulator.networks import STANDER, learned
from board.bot.simulator.objectives import GAINED, inches_to_exit, inches_to_place
from board.bot.simulator.rollouts import Rollouts
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import simulate
from board.engine.games import REFEREES
from board.engine.state import Objective
from board.engine.victory import is_at_exit, stands_on, turns_held
from board.engine.visibility import view_of
from board.table.edges import TableEdge
from board.table.sides import Side
from tests.bot_kit import HILL, turns, way_out, with_objectives
from tests.table_kit import battle, unit

FOOT = {
    "book-of-war": "12 Medium Infantry",
    "book-of-war-2023": "12 Medium Foot",
    "chainmail": "20 Heavy Foot",
    "chainmail-man": "battle axe, plate and shield",
}
every_game = pytest.mark.parametrize("rules", FOOT)


def foot_at(rules, red, blue, **more):
    referee = REFEREES[rules]
    sides = ([unit(FOOT[rules], *at, referee=referee) for at in places] for places in (red, blue))
    return battle(*sides, referee=referee, **more)


def worths_if_all_stand(game, more_turns):
    """To Red, by run."""
    simulation = simulate(view_of(game.state, Side.RED))
    rollouts = Rollouts(simulation, Scratch(), learned(game.referee.name).critic, 0, STANDER, STANDER)
    return rollouts.worths(simulation.copies(1), 4, more_turns, 1)[0].tolist()


def test_a_block_is_on_a_place_or_at_an_exit_when_the_referee_says_so():
    dice, found = random.Random(1), set()
    for _ in range(60):
        at = dice.uniform(4, 12), dice.uniform(4, 12), dice.uniform(0, 360)
        state = foot_at("book-of-war", [at], [(30, 30)], size=(36.0, 36.0)).state
        pieces, red, terrain = simulate(state).pieces, state.units["red-1"], state.setup.terrain
        place = Objective("the well", Side.RED, (8, 8), 1.5)
        assert (inches_to_place(pieces, place)[0] <= 0) == stands_on(red, place)
        found.add(("on", stands_on(red, place)))
        for edge in TableEdge:
            there = is_at_exit(terrain, red.block, way_out(Side.RED, edge))
            assert (inches_to_exit(pieces, terrain, edge)[0] <= 0) == there
            found.add(("at", there))
    assert len(found) == 4


@every_game
@pytest.mark.parametrize(
    ("red", "blue", "objectives", "winner"),
    [
        ([(24, 24)], [(8, 8, 180)], HILL, Side.RED),
        ([(40, 40)], [(24, 24, 180)], HILL, Side.BLUE),
        ([(24, 1), (40, 40)], [(8, 20, 180)], [way_out(Side.RED, "north", points=1)], Side.RED),
        ([(40, 40)], [(8, 8, 180)], HILL[:1], Side.BLUE),
    ],
    ids=["we hold it", "he holds it", "we march off", "our time runs out"],
)
def test_a_rollout_ends_as_the_battle_does(rules, red, blue, objectives, winner):
    game = with_objectives(foot_at(rules, red, blue, turn_limit=4), *objectives, victory="objective")
    worths = worths_if_all_stand(game, 5)
    turns(game, 5, Sentry(), Sentry())
    assert game.state.result.winner is winner
    assert worths == pytest.approx([GAINED if winner is Side.RED else -GAINED] * len(worths))


def test_a_place_that_both_stand_on_is_held_by_neither():
    game = with_objectives(foot_at("book-of-war", [(24, 27)], [(24, 21, 180)]), *HILL)
    assert max(map(abs, worths_if_all_stand(game, 4))) < GAINED / 2


def test_the_turns_that_are_already_counted_go_into_a_rollout():
    game = with_objectives(foot_at("book-of-war", [(24, 24)], [(24, 14, 180)]), *HILL)
    first = worths_if_all_stand(game, 0)
    turns(game, 2, Sentry(), Sentry())
    assert max(first) < GAINED == pytest.approx(min(worths_if_all_stand(game, 0)))


def test_a_battle_is_lost_with_the_unit_that_was_to_be_kept_alive():
    red = [unit("1 Light Infantry", 24, 24), unit("30 Heavy Infantry", 8, 44)]
    game = battle(red, [unit("30 Longbows", 24, 18, 180)])
    game = with_objectives(game, Objective("the envoy", Side.RED, kind="protect", unit="red-1"))
    assert worths_if_all_stand(game, 1) == pytest.approx([-GAINED] * 4)


@pytest.mark.parametrize("bot", [Captain, General])
@pytest.mark.parametrize("own", ["6 Light Cavalry", "6 Light Infantry"])
def test_a_good_attack_is_passed_over_for_a_move_that_breaks_the_enemys_hold(bot, own):
    """The pikemen's rear, and much of their flank, are just off the hill."""
    game = with_objectives(battle([unit(own, 38, 24, 270)], [unit("20 Pikemen", 24, 21.5, 180)]), *HILL)
    turns(game, 2, Sentry())
    assert turns_held(game.state, HILL[1]) == 2
    turns(game, 1, bot())
    assert turns_held(game.state, HILL[1]) == 0


def test_one_who_is_to_be_kept_alive_is_not_lost_by_marching_off():
    game = foot_at("book-of-war", [(24, 1), (40, 40), (30, 40)], [(8, 20, 180)])
    envoy = Objective("the envoy", Side.RED, kind="protect", unit="red-1")
    game = with_objectives(game, envoy, way_out(Side.RED, "north", points=game.state.points(Side.RED) / 2))
    worths = worths_if_all_stand(game, 2)
    turns(game, 3, Sentry(), Sentry())
    assert "red-1" not in game.state.units and not game.state.result
    assert min(worths) > -GAINED / 2
