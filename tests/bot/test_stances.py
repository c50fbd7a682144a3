"""The sentry, and the stances that a player can give the captain."""

import pytest

from board.bot import BOTS, find_player, with_stance
from board.bot.scripts import Stance
from board.engine.games import REFEREES
from board.engine.orders import Attack, Move, Place, Reform
from tests.bot_kit import apart, turns
from tests.table_kit import battle, unit


def test_the_sentry_stands_and_shoots():
    red = [unit("8 Longbows", 20, 40), unit("8 Medium Infantry", 30, 40)]
    game = battle(red, [unit("20 Light Infantry", 24, 24, 180)])
    given = [type(decision.order) for decision in turns(game, 2, BOTS["sentry"]())]
    assert given.count(Attack) == 2
    assert not {Move, Place, Reform} & set(given)


@pytest.mark.parametrize("rules", ["book-of-war-2023", "chainmail"])
def test_the_sentrys_dragon_does_not_fly(rules):
    referee = REFEREES[rules]
    red, blue = [unit("Red Dragon", 24, 36, 0, referee)], [unit("20 Heavy Foot", 24, 18, 180, referee)]
    game = battle(red, blue, referee=referee, weather="off")
    turns(game, 2, BOTS["sentry"]())
    assert game.state.units["red-1"].block == game.opening.units["red-1"].block


def after_two_turns(stance):
    """The inches that light and heavy foot still have to go, of 60."""
    red = [unit("8 Light Infantry", 20, 70), unit("8 Heavy Infantry", 26, 70)]
    game = battle(red, [unit("30 Heavy Infantry, 15 files", 23, 10, 180)], size=(48.0, 96.0))
    turns(game, 2, BOTS[find_player(with_stance(stance))]())
    return apart(game, "red-1", "blue-1"), apart(game, "red-2", "blue-1")


def test_holding_it_keeps_its_ground():
    assert after_two_turns(Stance.HOLD) == pytest.approx((60, 60), abs=1)


def test_advancing_the_fast_wait_for_the_slow():
    light, heavy = after_two_turns(Stance.ADVANCE)
    assert heavy < 52
    assert heavy - light < 10


def test_rushing_each_goes_at_its_own_speed():
    assert after_two_turns(Stance.RUSH) == pytest.approx((36, 48), abs=2)


@pytest.mark.parametrize(("guns", "plan"), [(1, Stance.ADVANCE), (6, Stance.HOLD)])
def test_an_army_that_is_mostly_engines_stands_by_them(guns, plan):
    chainmail = REFEREES["chainmail"]
    red = [unit("1 Light Field Gun", 4 + 4 * place, 90, 0, chainmail) for place in range(guns)]
    red.append(unit("24 Armored Foot", 38, 90, 0, chainmail))
    blue = [unit("20 Heavy Foot", 24, 10, 180, chainmail)]
    assert BOTS["captain"]().plan(battle(red, blue, size=(48.0, 96.0), referee=chainmail).state) == plan


def test_a_large_army_advances_with_its_horse_in_reserve():
    def behind(blocks):
        """The inches by which the horse are behind the nearest foot, while the enemy is far off."""
        foot = [unit("6 Medium Infantry", 9 + 4 * place, 84) for place in range(blocks)]
        blue = [unit("30 Heavy Infantry, 15 files", 23, 4, 180)]
        game = battle([unit("4 Light Cavalry", 4, 84), *foot], blue, size=(48.0, 96.0))
        turns(game, 2, BOTS["captain"]())
        return game.state.units["red-1"].block.pose.y - game.state.units["red-2"].block.pose.y

    assert behind(9) > max(0, behind(3))
