"""Chainmail's blocks can't step aside, and must march by the flank to get round what is before them."""

import pytest

from board.bot import BOTS
from board.engine.games import REFEREES
from tests.bot_kit import MARCHING_BOTS, reasons, turns
from tests.table_kit import battle, patch, unit

CHAINMAIL = REFEREES["chainmail"]


def behind(kind, half_width, enemy_x=30):
    """Red's block has the table's edge behind it, and the obstacle half an inch before it."""
    line = "24 Heavy Foot, 12 files"
    red, blue = unit(line, 30, 57, 0, CHAINMAIL), unit(line, enemy_x, 6, 180, CHAINMAIL)
    obstacle = patch(kind, 30 - half_width, 46, 30 + half_width, 56.5)
    return battle([red], [blue], obstacle, referee=CHAINMAIL, size=(60.0, 60.0))


@pytest.mark.parametrize("bot", MARCHING_BOTS)
@pytest.mark.parametrize(
    ("kind", "half_width", "enemy_x"), [("pond", 8, 30), ("woods", 14, 30), ("pond", 14, 45)]
)
def test_a_wide_block_gets_round_an_obstacle_that_it_stands_against(bot, kind, half_width, enemy_x):
    game = behind(kind, half_width, enemy_x)
    red, blue = BOTS[bot](), BOTS["sentry"]()
    while game.state.units["red-1"].block.centre[1] > 46:
        assert game.state.clock.turn <= 12  # 108" of move, for at most 35" and two facings
        assert turns(game, 1, red, blue)


def test_a_step_that_leads_away_is_not_called_giving_ground():
    why = reasons(turns(behind("woods", 14), 4, BOTS["captain"](), BOTS["sentry"]()))
    assert "find a way round to Blue Heavy Foot" in why
    assert "give ground" not in why


def test_a_block_that_is_told_to_hold_stays_behind_its_pond():
    game = behind("pond", 8)
    turns(game, 3, BOTS["captain-hold"](), BOTS["sentry"]())
    assert game.state.units["red-1"].block.centre == pytest.approx((30, 58), abs=1)


@pytest.mark.parametrize("bot", MARCHING_BOTS)
@pytest.mark.parametrize(("kind", "left", "right"), [("woods", 31, 39), ("pond", 26, 34)])
def test_a_block_that_has_spent_a_whole_move_in_facing_does_not_face_back(bot, kind, left, right):
    line = "66 Levies, 11 files"
    red, blue = unit(line, 30, 53, 0, CHAINMAIL), unit(line, 30, 6, 180, CHAINMAIL)
    game = battle([red], [blue], patch(kind, left, 44, right, 52.5), referee=CHAINMAIL, size=(60.0, 60.0))
    turns(game, 10, BOTS[bot](), BOTS["sentry"]())  # a move for each of two facings, and 72" for at most 22"
    assert game.state.units["red-1"].block.centre[1] < 44


@pytest.mark.parametrize("bot", MARCHING_BOTS)
@pytest.mark.parametrize("line", ["54 Levies, 7 files", "30 Peasants, 10 files"])
def test_the_poorly_trained_face_about_though_it_takes_them_two_turns(bot, line):
    """Their enemy is just behind them, and a friend on each side leaves no room to wheel."""
    block = unit(line, 30, 30, 180, CHAINMAIL)
    half = int(line.split()[-2]) / 2 + 2.1
    friends = [unit("32 Pikemen, 4 files", 30 + side * half, 30, 180, CHAINMAIL) for side in (-1, 1)]
    game = battle([block, *friends], [unit("6 Light Foot", 30, 14, 180, CHAINMAIL)], referee=CHAINMAIL)
    red, blue = BOTS[bot](), BOTS["sentry"]()
    turns(game, 2, red, blue)
    assert game.state.units["red-1"].block.pose.heading == pytest.approx(0)


@pytest.mark.parametrize("bot", MARCHING_BOTS)
def test_a_block_with_no_room_for_open_order_narrows_its_front_to_pass_a_wood(bot):
    """It lies between the table's edge and a pond, and the way on is narrower than its front."""
    red = unit("24 Heavy Foot, 12 files", 6.5, 50, 0, CHAINMAIL)
    pieces = patch("woods", 10.5, 40, 60, 49.9), patch("pond", 13, 50, 60, 60)
    blue = unit("6 Light Foot", 6, 6, 180, CHAINMAIL)
    game = battle([red], [blue], *pieces, referee=CHAINMAIL, size=(60.0, 60.0))
    turns(game, 6, BOTS[bot](), BOTS["sentry"]())
    assert game.state.units["red-1"].block.centre[1] < 40
