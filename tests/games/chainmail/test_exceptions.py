"""Where one rule must give way to another."""

import pytest
from msgspec.structs import replace

from board.engine.events import Put, changed
from board.engine.orders import Aim, Command, Refusal, SetRouted
from board.games.chainmail.queries import body_of
from board.table.geometry import Pose
from board.table.march import Go
from board.table.ways import ways_through
from tests.chainmail_kit import battle, get, go_to, play, unit
from tests.table_kit import phase


def test_two_engines_do_not_kill_the_same_figures_twice():
    game = battle(
        [unit("1 light catapult", x, 44) for x in (18, 24)], [unit("20 heavy foot, 10 files", 20, 20, 180)]
    )
    go_to(game, "red", "Artillery")
    play(game, Aim("red-1", (20, 19)), [3], [3])
    assert get(game, "blue-1").hits == 4
    play(game, Aim("red-2", (20, 19)), [3], [3])
    assert get(game, "blue-1").figures - get(game, "blue-1").hits == 16


def test_an_engine_may_fire_at_the_limit_of_its_range():
    game = battle([unit("1 light catapult", 20, 44)], [unit("20 heavy foot, 10 files", 20, 13.7, 180)])
    go_to(game, "red", "Artillery")
    assert phase(game) == ("red", "Artillery")


def test_a_fleeing_unit_that_is_caught_cannot_run_on():
    game = battle([unit("8 heavy foot", 20, 30)], [unit("4 heavy horse", 20, 30, 180)])
    game.give(SetRouted("red-1", True))
    with pytest.raises(Refusal, match="have been caught"):
        game.give(Command("red-1", "run on"))


def test_figures_that_lap_round_do_not_count_as_a_rank():
    game = battle([unit("12 pikemen, 6 files", 20, 30)], [])
    pikes = get(game, "red-1")
    lapped = pikes.on(replace(pikes.block, laps=tuple(Pose(4 + at, 0) for at in range(6))))
    assert (body_of(game.state, pikes).ranks, body_of(changed(game.state, [Put(lapped)]), lapped).ranks) == (
        2,
        1,
    )


def test_no_way_is_proposed_with_a_side_step_in_it():
    game = battle([unit("8 mounted knights, 8 files", 20, 30)], [])
    knights = get(game, "red-1")
    ways = ways_through(knights.block, [(23, 29), (23, 10)], game.referee.pace(game.state, knights))
    assert {step.toward for steps in ways for step in steps if isinstance(step, Go)} == {"front"}
