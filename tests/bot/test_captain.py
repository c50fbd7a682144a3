"""What the captain does, each on a small table where a sensible player has one good course."""

import pytest
from msgspec.structs import replace

from board.bot import BOTS, DEFAULT_BOT
from board.bot.moves.targeting import Targeting
from board.bot.players.captain import Captain
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.movement.engagements import fighters
from board.engine.orders import Attack, EndPhase
from board.engine.state import Objective
from board.engine.victory import stands_on
from board.engine.visibility import view_of
from board.files.locations import SCENARIOS
from board.files.scenarios import read_scenario
from board.games.chainmail.counters import TIRED
from board.table.block import Arc
from board.table.sides import Side
from tests.bot_kit import apart, foes, orders, reasons, turns
from tests.table_kit import battle, go_to, patch, unit

CHAINMAIL, MEN = REFEREES["chainmail"], REFEREES["chainmail-man"]


def sides_struck(game, name, enemy):
    units = game.state.units
    return {touch.enemy_side for touch in fighters(game.state, units[name], units[enemy])}


def test_the_captain_is_the_default():
    assert type(BOTS[DEFAULT_BOT]()) is Captain


def test_fast_foot_do_not_run_ahead_of_the_line():
    red = [
        unit("8 Light Infantry", 16, 90),
        unit("8 Heavy Infantry", 22, 90),
        unit("8 Heavy Infantry", 28, 90),
    ]
    game = battle(red, [unit("30 Heavy Infantry", 22, 10, 180)], size=(48.0, 96.0))
    turns(game, 5, Captain())
    light, heavy, _ = (other.block.pose.y for other in game.state.army(Side.RED))
    assert heavy < 70
    assert abs(light - heavy) < 12  # left to their own pace, they would be 30" apart


def test_it_shoots_the_best_target_and_not_the_nearest():
    blue = [unit("8 Heavy Infantry", 20, 33.5, 180), unit("12 Archers", 27, 33, 180)]
    game = battle([unit("12 Archers", 22, 40)], blue)
    game.give(EndPhase())
    (shot,) = orders(game, Captain())
    assert shot.order == Attack("red-1", "blue-2")
    assert "the best target" in shot.why


@pytest.mark.parametrize(
    ("rules", "shooters", "weak", "hardy"),
    [
        ("book-of-war-2023", "4 Archers", "1 Goblin Infantry", "2 Hill Giants"),
        ("chainmail", "6 Longbowmen, 6 files", "1 Peasants", "Giant"),
    ],
)
def test_it_wears_down_a_dear_enemy_whom_no_one_volley_can_kill(rules, shooters, weak, hardy):
    referee = REFEREES[rules]
    blue = [unit(weak, 21, 33, 180, referee), unit(hardy, 26, 33, 180, referee)]
    game = battle([unit(shooters, 23, 40, 0, referee)], blue, referee=referee)
    decision = next(Targeting().attacks(game.state, game.state.units["red-1"]))
    assert decision.order == Attack("red-1", "blue-2")
    assert "hits that will add up" in decision.why


def test_foot_screen_archers_from_horse():
    red = [unit("12 Longbows", 24, 44), unit("12 Heavy Infantry, 4 files", 22, 39, 30)]
    game = battle(red, [unit("4 Medium Cavalry", 26, 27, 180)])
    assert "screen Longbows from Medium Cavalry" in reasons(orders(game, Captain()))


@pytest.mark.parametrize("kind", ["woods", "hill"])
def test_foot_know_that_horse_do_less_harm_in_rough_going(kind):
    ground = patch(kind, 19, 41, 29, 47)
    game = battle([unit("6 Heavy Infantry", 24, 40)], [unit("6 Light Cavalry", 24, 33, 180)], ground)
    choices = Captain().choices(view_of(game.state, Side.RED), game.state.units["red-1"])
    standing, *moves = map(choices.features, range(len(choices.scores)))
    assert min(move.charge_harm for move in moves if move.sheltered) < 0.7 * standing.charge_harm


def test_horse_keep_off_the_front_of_pikes_and_take_them_in_the_rear():
    for heading, struck in (180, None), (0, {Arc.REAR}):
        game = battle([unit("4 Heavy Cavalry", 24, 34)], [unit("12 Pikemen", 24, 26, heading)])
        orders(game, Captain())
        assert (sides_struck(game, "red-1", "blue-1") if foes(game, "red-1") else None) == struck


def test_horse_work_round_to_the_flank_of_pikes_that_stand_still():
    game = battle([unit("4 Medium Cavalry", 26, 42)], [unit("12 Pikemen", 24, 20, 180)])
    said = reasons(turns(game, 7, Captain()))
    assert "the flank of Pikemen" in said
    met = next(state for state in game._states if state.engagements)
    assert Arc.FRONT not in {
        fighter.enemy_side for fighter in fighters(met, met.units["red-1"], met.units["blue-1"])
    }


def test_a_man_gets_behind_his_enemy():
    red, blue = [unit("sword, chain", 24, 28, 0, MEN)], [unit("sword, chain", 24, 24, 180, MEN)]
    game = battle(red, blue, referee=MEN)
    assert "rear" in reasons(orders(game, Captain()))
    assert game.state.units["red-1"].block.centre[1] < game.state.units["blue-1"].block.centre[1]


def test_it_comes_to_the_help_of_a_friend_in_melee():
    red = [unit("8 Medium Infantry", 24, 30), unit("8 Medium Infantry", 31, 29, 270)]
    game = battle(red, [unit("16 Medium Infantry, 4 files", 24, 30, 180)])
    assert "to help Red Medium Infantry A" in reasons(orders(game, Captain()))
    assert foes(game, "red-2") == ["blue-1"]


def test_with_the_initiative_it_lets_an_enemy_who_is_out_of_reach_come_on_first():
    red, blue = [unit("8 Heavy Foot", 24, 44, 0, CHAINMAIL)], [unit("8 Heavy Foot", 24, 24, 180, CHAINMAIL)]
    game = battle(red, blue, referee=CHAINMAIL)
    while not game.state.asking:
        game.give(EndPhase())
    winner = game.state.asking.question.side
    game.give(Captain().decide(view_of(game.state, winner)).order)
    assert game.state.clock.first is winner.other


def test_it_goes_for_an_objective_and_holds_it():
    opening = battle([unit("8 Light Infantry", 10, 44)], [unit("2 Heavy Infantry", 44, 4, 180)]).opening
    ford = Objective("the ford", Side.RED, (12.0, 22.0), 3.0, 2)
    game = Battle(replace(opening, setup=replace(opening.setup, objectives=(ford,), victory="objective")))
    assert "make for the ford" in reasons(turns(game, 5, Captain()))
    assert stands_on(game.state.units["red-1"], ford)
    assert game.state.result.winner is Side.RED


def test_it_goes_round_a_pond():
    game = battle(
        [unit("6 Light Infantry", 24, 42)], [unit("1 Archers", 24, 4, 0)], patch("pond", 14, 26, 34, 34)
    )
    turns(game, 10, Captain())
    assert "blue-1" not in game.state.units or apart(game, "red-1", "blue-1") < 6


def test_two_captains_with_nothing_to_gain_still_fight_it_out():
    game = battle([unit("10 Pikemen", 24, 40)], [unit("10 Pikemen", 24, 8, 180)])
    go_to(game, "red", "Move")
    turns(game, 20, Captain(), Captain())
    assert game.state.result.ended_by == "victory"


def test_an_escort_marches_for_the_exit_and_does_not_block_its_charge():
    game = Battle(read_scenario(SCENARIOS.find("kings-ransom")).opening(1))
    turns(game, 3, Captain())
    gone = [
        game.state.units[unit.id].block.pose.x - unit.block.pose.x for unit in game.opening.army(Side.RED)
    ]
    assert min(gone) > 6


def test_it_goes_to_an_enemy_who_stands():
    red, blue = [unit("16 Heavy Foot", 24, 60, 0, CHAINMAIL)], [unit("16 Heavy Foot", 24, 6, 180, CHAINMAIL)]
    game = battle(red, blue, referee=CHAINMAIL, size=(48.0, 96.0))
    turns(game, 12, Captain(), BOTS["sentry"]())
    assert any(state.engagements for state in game._states)


def test_with_friends_at_hand_it_attacks_an_equal_who_has_come_on_alone():
    red = [unit("3 Heavy Cavalry", x, 30) for x in (19, 24, 29)]
    game = battle(red, [unit("3 Heavy Cavalry", 24, 23, 180), unit("3 Heavy Cavalry", 30, 8, 180)])
    orders(game, Captain())
    assert foes(game, "blue-1")


@pytest.mark.parametrize("y", [40, 46, 52])
def test_after_a_long_march_it_rests_before_it_attacks_an_equal_who_stands(y):
    """At 6" a turn it takes over five turns to cross 32", and five turns of marching tire troops."""
    line = "24 Armored Foot, 12 files"
    red, blue = unit(line, 30, y, 0, CHAINMAIL), unit(line, 30, 8, 180, CHAINMAIL)
    game = battle([red], [blue], referee=CHAINMAIL, size=(60.0, 64.0))
    turns(game, 12, Captain(), BOTS["sentry"]())
    met = next(state for state, _ in game.steps if state.engagements)
    assert not met.units["red-1"].get(TIRED)
