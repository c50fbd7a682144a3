"""Melee, pikes, morale and victory, through the engine on a table."""

import pytest

from board.engine.orders import (
    Answer,
    Attack,
    Concede,
    EndPhase,
    FightAll,
    Move,
    Refusal,
    SetFigures,
    SetRouted,
)
from board.table.block import Arc
from board.table.contact import touches
from board.table.march import Face, Go
from board.table.sides import Side
from tests.table_kit import assert_sound, battle, go_to, patch, phase, rolls_in, unit, with_dice

CHARGE = Move("red-1", (Go(24),))
SPARE = unit("4 Heavy Infantry", 44, 3, 180)


def dice_of(game, name="red-1", target="blue-1"):
    """How many dice, and the score that they need, for each pool of an attack."""
    events = game.give(Attack(name, target))
    game.undo()
    rolls = [rolled.roll for rolled in rolls_in(events) if rolled.roll.purpose in ("melee", "shoot")]
    return [(pool.dice, pool.need) for roll in rolls for pool in roll.pools]


def charged(red, *blue, pieces=()):
    game = battle([red], blue, *pieces)
    game.give(CHARGE)
    go_to(game, "red", "Attack")
    return game


def test_a_figure_that_overlaps_only_in_part_fights():
    game = charged(unit("10 Light Infantry, 10 files", 20, 40), unit("3 Medium Infantry", 20, 34, 180))
    assert dice_of(game) == [(4, 5)]


def test_light_cavalry_on_the_rear_of_heavy_cavalry_hit_on_five():
    assert dice_of(charged(unit("3 Light Cavalry", 20, 40), unit("3 Heavy Cavalry", 20, 30, 0))) == [(6, 5)]


def test_a_flank_attack_has_no_bonus_and_the_flank_fights_back():
    game = charged(unit("2 Heavy Infantry", 19.25, 40), unit("12 Heavy Infantry, 6 files", 20, 34, 90))
    assert dice_of(game) == [(2, 6)]
    game.give(EndPhase())
    game.give(EndPhase())
    assert dice_of(game, "blue-1", "red-1") == [(2, 6)]


def test_a_unit_engaged_on_one_flank_may_turn_to_it_keeping_contact():
    game = charged(unit("2 Heavy Infantry", 19.25, 40), unit("11 Heavy Infantry, 6 files", 20, 34, 90))
    go_to(game, "blue", "Move")
    game.give(Move("blue-1", (Face(Arc.RIGHT),)))
    red, blue = game.state.units.values()
    assert {touch.own_side for touch in touches(blue.block, red.block)} == {Arc.FRONT}
    assert game.state.engagements


def test_a_unit_engaged_on_two_sides_cannot_turn():
    game = battle([unit("4 Archers", 20, 30)], [unit("4 Archers", 20, 30, 180), unit("4 Archers", 20, 30.75)])
    with pytest.raises(Refusal, match="more than one side"):
        game.give(Move("red-1", (Face(Arc.REAR),)))


def test_one_attack_covers_all_the_enemies_touched():
    blues = unit("3 Archers", 18.125, 34, 180), unit("3 Heavy Infantry", 21.875, 34, 180)
    assert dice_of(charged(unit("8 Light Infantry, 8 files", 20, 40), *blues)) == [(3, 4), (3, 6)]


def test_brushing_an_enemy_with_a_flank_starts_no_melee():
    game = battle([unit("4 Light Infantry", 20, 40)], [unit("4 Heavy Infantry", 23, 35, 180)])
    game.give(Move("red-1", (Go(5.5),)))
    assert touches(*(other.block for other in game.state.units.values()))
    assert not game.state.engagements


def test_the_side_charged_is_the_quarter_that_the_charger_set_off_from():
    game = charged(unit("4 Light Cavalry", 12, 32, 80), unit("12 Heavy Infantry, 4 files", 20, 32, 180))
    assert game.state.units["red-1"].block.pose.heading == pytest.approx(90)


def test_with_no_room_to_square_up_one_figure_fights_on_each_side():
    walls = patch("wall", 17, 20, 18.49, 45), patch("wall", 21.51, 20, 23, 45)
    game = charged(unit("8 Light Infantry, 4 files", 20, 40), unit("3 Archers", 20, 33, 205), pieces=walls)
    assert game.state.units["red-1"].block.pose.heading == 0
    assert dice_of(game) == [(1, 4)]
    go_to(game, "blue", "Attack")
    assert dice_of(game, "blue-1", "red-1") == [(1, 4)]


def test_a_unit_may_walk_out_of_melee():
    game = charged(unit("4 Heavy Infantry", 20, 40), unit("4 Heavy Infantry", 20, 36, 180))
    go_to(game, "blue", "Move")
    game.give(Move("blue-1", (Go(1, Arc.REAR),)))
    assert not game.state.engagements


def test_losses_come_off_the_back_rank_and_an_enemy_there_closes_up():
    game = charged(unit("4 Light Infantry", 20, 40), unit("12 Archers, 4 files", 20, 30, 0))
    with_dice(game, Attack("red-1", "blue-1"), [6, 6, 6, 6])
    assert game.state.units["blue-1"].block.pose.y == 30
    assert game.state.units["red-1"].block.pose.y == pytest.approx(31.5)
    assert game.state.engagements


def test_a_single_rank_loses_the_end_that_is_not_in_contact():
    game = charged(unit("2 Light Infantry", 22.25, 40), unit("8 Archers, 8 files", 20, 34, 180))
    with_dice(game, Attack("red-1", "blue-1"), [6, 6])
    assert game.state.units["blue-1"].block.bounds()[::2] == pytest.approx((18.5, 23))


def lapping_game(answer):
    game = battle(
        [unit("15 Heavy Infantry, 3 files", 20, 30)], [unit("6 Heavy Infantry, 3 files", 20, 30, 180)]
    )
    game.give(EndPhase())
    assert game.state.asking.question.choices == ("Lap round", "Keep ranks")
    game.give(Answer((answer,)))
    assert_sound(game)
    return game


def test_six_spare_figures_lap_round_the_flanks_and_then_the_rear():
    assert dice_of(lapping_game(0)) == [(3 + 4, 6), (2, 5)]
    assert dice_of(lapping_game(1)) == [(3, 6)]


def test_lapping_figures_rejoin_when_the_melee_ends():
    game = lapping_game(0)
    game.give(SetFigures("blue-1", 0))
    assert game.state.units["red-1"].block.laps == ()


def test_a_unit_does_not_lap_in_the_turn_that_it_charges():
    game = charged(unit("15 Heavy Infantry, 3 files", 20, 40), unit("3 Heavy Infantry", 20, 36, 180))
    assert dice_of(game) == [(3, 6)]


def pikes(line="10 Pikemen, 5 files", *pieces, charger="4 Heavy Cavalry", heading=180):
    return battle(
        [unit(charger, 20, 40), unit("1 Heavy Infantry", 3, 46)], [unit(line, 20, 33, heading)], *pieces
    )


def test_heavy_cavalry_charge_two_ranks_of_pikes_and_take_twenty_dice_then_test_morale():
    game = pikes()
    strike, test = rolls_in(with_dice(game, CHARGE, [4, 4] + [3] * 18, [1, 3]))
    assert (strike.roll.pools[0].dice, strike.roll.pools[0].need) == (20, 4)
    assert test.roll.pools[0].need == 5  # 10 - health 2 - 3 left ÷ 1 lost
    assert game.state.units["red-1"].routed
    game.give(EndPhase())
    assert phase(game) == ("blue", "Move")  # routed, they made no attack


def test_losses_to_a_strike_are_tested_only_once():
    game = pikes()
    with_dice(game, CHARGE, [4, 4] + [3] * 18, [6, 6])
    assert game.state.units["red-1"].lost == 0


def test_pikes_in_one_rank_strike_foot_with_two_dice_each_at_plus_one():
    pool = rolls_in(pikes("5 Pikemen", charger="5 Medium Infantry").give(CHARGE))[0].roll.pools[0]
    assert (pool.dice, pool.need) == (10, 4)


def test_pikes_on_a_hill_have_no_strike_and_attack_with_one_die_each():
    game = pikes("10 Pikemen, 5 files", patch("hill", 10, 25, 30, 33.5))
    assert not rolls_in(game.give(CHARGE))
    go_to(game, "blue", "Move")
    game.give(EndPhase())
    game.give(Answer((1,)))
    assert dice_of(game, "blue-1", "red-1") == [(5, 6)]


def test_pikes_attack_up_a_hill_with_one_die_a_figure():
    hill = patch("hill", 10, 20, 30, 38)
    game = charged(unit("10 Pikemen, 5 files", 20, 40), unit("5 Archers", 20, 35, 180), pieces=[hill])
    assert dice_of(game) == [(5, 4)]


def test_pikes_do_not_strike_to_their_rear():
    assert not rolls_in(pikes(heading=0).give(CHARGE))


def test_pikes_whose_front_is_engaged_do_not_strike_again():
    game = battle(
        [unit("2 Archers", 22, 40), unit("2 Archers", 18, 33)], [unit("8 Pikemen, 8 files", 20, 33, 180)]
    )
    assert not rolls_in(game.give(CHARGE))


@pytest.mark.parametrize(("inches", "reaches"), [(6, True), (5.9, False)])
def test_pikes_reach_an_inch_without_provoking_a_strike(inches, reaches):
    game = pikes(charger="10 Pikemen, 5 files")
    assert not rolls_in(game.give(Move("red-1", (Go(inches),))))
    game.give(EndPhase())
    assert (phase(game) == ("red", "Attack")) == reaches
    assert not game.state.engagements


def test_a_unit_attacks_once_and_one_button_fights_all_melees():
    reds = [unit("3 Heavy Infantry", x, 30) for x in (10, 20, 30)]
    game = battle(reds, [unit("9 Heavy Infantry, 3 files", x, 30, 180) for x in (10, 20, 30)])
    game.give(EndPhase())
    game.give(Attack("red-1", "blue-1"))
    with pytest.raises(Refusal, match="already attacked"):
        game.give(Attack("red-1", "blue-1"))
    fought = [
        rolled.roll.roller for rolled in rolls_in(game.give(FightAll())) if rolled.roll.purpose == "melee"
    ]
    assert fought == ["red-2", "red-3"]


def routed(*pieces, y=20):
    """Blue's archers have just lost two of four, and failed their test."""
    game = battle([unit("4 Heavy Infantry", 20, y)], [unit("4 Archers", 20, y, 180), SPARE], *pieces)
    game.give(EndPhase())
    with_dice(game, Attack("red-1", "blue-1"), [6, 6, 1, 1], [3, 4])
    return game


def test_a_routed_unit_turns_about_and_runs_a_full_move_for_its_own_edge():
    archers = routed().state.units["blue-1"]
    assert archers.routed
    assert archers.block.pose == pytest.approx((20, 20 - 0.75 - 12, 0))


@pytest.mark.parametrize(("faces", "rallies"), [([4, 5], True), ([4, 4], False)])
def test_a_router_may_rally_once_it_has_run(faces, rallies):
    game = routed()
    with_dice(game, EndPhase(), faces)
    assert game.state.units["blue-1"].routed != rallies
    assert phase(game) == (("blue", "Morale") if rallies else ("red", "Move"))


def test_a_router_is_gone_once_it_leaves_the_table():
    assert "blue-1" not in routed(y=10).state.units


def test_routers_go_round_obstacles():
    game = routed(patch("pond", 15, 14, 22, 16))
    assert game.state.units["blue-1"].block.pose.y < 14
    assert_sound(game)


def test_a_router_with_no_way_out_is_removed_after_two_turns():
    walls = patch("wall", 0, 18, 48, 19), patch("wall", 0, 0, 1, 18)
    game = battle([unit("1 Heavy Infantry", 5, 45)], [unit("4 Archers", 20, 19.2), SPARE], *walls)
    game.give(SetRouted("blue-1", True))
    game.give(EndPhase())
    with_dice(game, EndPhase(), [1, 1])
    assert "blue-1" in game.state.units
    with_dice(game, EndPhase(), [1, 1])
    assert "blue-1" not in game.state.units


def test_a_side_with_no_unrouted_unit_at_the_end_of_its_own_turn_has_lost():
    game = battle([unit("4 Heavy Infantry", 20, 20)], [unit("4 Archers", 20, 20, 180)])
    game.give(EndPhase())
    with_dice(game, Attack("red-1", "blue-1"), [6, 6, 1, 1], [3, 4], [1, 1])
    assert (game.state.result.winner, game.state.result.ended_by) == (Side.RED, "victory")
    with pytest.raises(Refusal, match="over"):
        game.give(EndPhase())


@pytest.mark.parametrize(("figures", "winner"), [(8, Side.BLUE), (9, None), (10, Side.RED)])
def test_at_the_turn_limit_more_points_win(figures, winner):
    game = battle([unit(f"{figures} Light Infantry", 5, 45)], [SPARE], turn_limit=2)
    for _ in range(4):
        game.give(EndPhase())
    assert (game.state.result.winner, game.state.result.ended_by) == (winner, "turn-limit")


def test_a_side_may_concede():
    game = battle([unit("9 Light Infantry", 5, 45)], [SPARE])
    game.give(Concede(Side.RED))
    assert game.state.result.winner is Side.BLUE
