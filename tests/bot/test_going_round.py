"""Chainmail's blocks can't step aside, and must march by the flank to get round what is before them."""

import pytest

from board.bot import BOTS
from board.engine.games import REFEREES
from tests.bot_kit import turns
from tests.table_kit import battle, patch, unit

CHAINMAIL = REFEREES["chainmail"]


def behind(kind, line, half_width, enemy_x=30):
    """Red's block has the table's edge behind it, and the obstacle half an inch before it."""
    red, blue = unit(line, 30, 57, 0, CHAINMAIL), unit("6 Light Foot", enemy_x, 6, 180, CHAINMAIL)
    obstacle = patch(kind, 30 - half_width, 46, 30 + half_width, 56.5)
    return battle([red], [blue], obstacle, referee=CHAINMAIL, size=(60.0, 60.0))


@pytest.mark.parametrize("bot", ["reckless", "captain"])
@pytest.mark.parametrize("kind", ["woods", "pond"])
@pytest.mark.parametrize(("half_width", "enemy_x"), [(8, 30), (14, 30), (14, 45)])
def test_a_wide_block_gets_round_an_obstacle_that_it_stands_against(bot, kind, half_width, enemy_x):
    game = behind(kind, "24 Heavy Foot, 12 files", half_width, enemy_x)
    turns(game, 8, BOTS[bot](), BOTS["sentry"]())  # 72" of move, for at most 35" and two facings
    assert game.state.units["red-1"].block.centre[1] < 46


def test_a_block_that_is_told_to_hold_stays_behind_its_pond():
    game = behind("pond", "24 Heavy Foot, 12 files", 8)
    turns(game, 3, BOTS["captain-hold"](), BOTS["sentry"]())
    assert game.state.units["red-1"].block.centre == pytest.approx((30, 58), abs=1)
