"""The bots attack and hold a castle with a plan."""

import pytest
from msgspec.structs import replace

from board.bot import BOTS
from board.bot.player import fight
from board.engine.battle import Battle
from board.engine.state import Objective, SiegeTerms
from board.table.sides import Side
from tests.siege_kit import at, castle, siege
from tests.table_kit import assert_sound, patch

PRIZE = Objective("the bailey", Side.RED, (24, 4), turns=2)
FOOT = {"chainmail": "Heavy Foot", "book-of-war": "Heavy Infantry", "chainmail-man": "x sword, chain"}


def fought(rules, red, blue, red_bot="captain", blue_bot="sentry", turns=12, **more):
    opening = siege(rules, red, blue, real_dice=False, **more).opening
    setup = replace(opening.setup, objectives=(PRIZE,), victory="objective", turn_limit=turns)
    game = Battle(replace(opening, setup=setup))
    for _ in fight(game, {Side.RED: BOTS[red_bot](), Side.BLUE: BOTS[blue_bot]()}):
        pass
    assert_sound(game)
    return game


def log(game):
    return " | ".join(event.headline for event in game.events)


def bystander(rules):
    return f"2 {FOOT[rules]}", 46, 3, 180


@pytest.mark.parametrize("rules", FOOT)
@pytest.mark.parametrize(
    ("equipment", "deed"),
    [("2 ladders", "raise"), ("siege tower", "drops its bridge"), ("ram", "ram strikes the gate")],
)
def test_each_piece_of_equipment_takes_a_bot_to_the_prize(rules, equipment, deed):
    red = [(f"8 {FOOT[rules]}, 3 files, {equipment}", 24 if equipment == "ram" else 11, 22, 0)]
    game = fought(rules, red, [bystander(rules)], damage=(((24, 12), 33),))
    assert deed in log(game)
    assert game.state.result.reason.startswith("Red has held")


@pytest.mark.parametrize("bot", ["reckless", "captain", "general"])
def test_a_bot_makes_a_breach_with_its_guns_and_marches_through_it(bot):
    red = [("Bombard", 39, 34, 0), ("8 Heavy Foot, 4 files", 30, 26, 0)]
    game = fought("chainmail", red, [("2 Heavy Foot", 2, 3, 180)], bot, damage=(((39, 12), 26),))
    assert at(game, 39).fallen and game.state.result.winner is Side.RED


def test_a_bot_fills_a_ditch_for_its_tower():
    red, terrain = [("8 Heavy Foot, 4 files, siege tower", 9, 25, 0)], castle(patch("gully", 0, 18, 48, 20))
    assert "drops its bridge" in log(fought("chainmail", red, [bystander("chainmail")], terrain=terrain))


def test_a_bot_mines_a_wall_that_faces_its_sappers():
    red, terms = [("4 Light Foot, 2 files", 9, 30, 0)], SiegeTerms(mines=1, mine_turn=2)
    game = fought("chainmail", red, [bystander("chainmail")], terms=terms, turns=2)
    assert any(at(game, x).fallen for x in (3, 9, 15))


@pytest.mark.parametrize("rules", FOOT)
def test_a_garrison_goes_up_to_meet_the_ladders_and_drops_rocks(rules):
    red, blue = [(f"6 {FOOT[rules]}, 3 files, 1 ladder", 7, 34, 0)], [(f"4 {FOOT[rules]}", 9, 7, 180)]
    assert "a rock" in log(fought(rules, red, blue, blue_bot="captain", turns=5))


def test_a_garrison_blocks_a_breach():
    red, blue = [("4 Armored Foot", 9, 46, 0)], [("8 Heavy Foot, 4 files", 9, 8, 180)]
    game = fought("chainmail", red, blue, "sentry", "captain", turns=4, damage=(((9, 12), 32),))
    assert at(game, 9).has_abatis


@pytest.mark.parametrize("rules", ["chainmail", "chainmail-man"])
def test_a_bot_takes_a_wall_under_written_orders(rules):
    red = [(f"6 {FOOT[rules]}, 3 files, 2 ladders", 11, 20, 0)]
    game = fought(rules, red, [bystander(rules)], turn_sequence="simultaneous")
    assert game.state.result.reason.startswith("Red has held")
