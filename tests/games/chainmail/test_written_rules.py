"""The rulings on written orders that no worked case covers. Red faces up the table, and Blue down."""

import pytest
from pytest import approx

from board.engine.battle import HUMAN
from board.engine.movement.drag import Drag
from board.engine.orders import (
    Attack,
    Command,
    EndPhase,
    FightAll,
    Move,
    RealDice,
    Refusal,
    SetRouted,
    Use,
)
from board.engine.visibility import view_of
from board.files.saves import Game, read_save, write_save
from board.games.chainmail import counters
from board.games.chainmail.mass.commanders import SUMMON
from board.games.chainmail.written.option import RUN_ON
from board.table.march import Go, Wheel
from board.table.sides import Side
from rules.pools import Modifier
from tests import table_kit
from tests.chainmail_kit import CHAINMAIL, advance, charge, get, ones, place, unit
from tests.fantasy_kit import Table
from tests.table_kit import go_to, patch, phase
from tests.written_kit import Movement, battle, dragged, give, man, order, plan_of, skirmish, walk

FOOT = "8 Heavy Foot, 4 wide"
FAR_OFF = unit(FOOT, 80, 10, 180)


def melees(moved):
    """Each attacker with its enemy."""
    attacks = set()
    for fight in moved.table.engagements:
        attacks.add((fight.attacker, fight.defender))
        if fight.get(counters.MUTUAL):
            attacks.add((fight.defender, fight.attacker))
    return attacks


# Writing


def test_nothing_moves_while_orders_are_written_and_any_can_be_changed():
    game = battle([unit(FOOT, 40, 50)], [FAR_OFF])
    game.give(plan_of(game, "red-1", 40, 43).order)
    assert place(game, "red-1") == (40, 50, 0)
    game.give(order("red-1"))
    assert not game.state.written
    Movement(game, [dragged("red-1", 40, 43), dragged("red-1", 40, 48)])
    assert place(game, "red-1") == (40, 47, 0)


def test_the_second_to_write_is_the_first_in_the_next_turn():
    game = battle([unit(FOOT, 40, 50)], [FAR_OFF])
    Movement(game)
    assert (game.state.clock.turn, phase(game)) == (2, ("blue", "Orders"))


def test_a_march_is_not_checked_against_friends_but_warns_of_one_who_is_to_stand():
    game = battle([unit(FOOT, 40, 50), unit("24 Heavy Foot, 24 wide", 40, 46)], [FAR_OFF])
    assert "crosses Red Heavy Foot B" in plan_of(game, "red-1", 40, 43).warning
    game.give(advance("red-2", 9))
    assert not plan_of(game, "red-1", 40, 43).warning


@pytest.mark.parametrize(
    ("given", "why"),
    [
        (order("blue-1", advance("blue-1", 3)), "Red's turn"),
        (order("red-1", advance("red-2", 3)), "not an order that can be written"),
        (order("red-1", advance("red-1", 3), compelled=True), "not an order that can be written"),
        (order("red-1", advance("red-1", 3), pause=5), "not an order that can be written"),
        (order("red-1", advance("red-1", 3), pause=1), "split|shoot"),
        (order("red-1", *[advance("red-1", 0.1)] * 21), "at most 20 parts"),
        (order("red-1", charge("red-1")), "charge"),
        (order("red-1", ward="red-1"), "Only horse"),
        (order("red-1", fire_at="blue-1"), "no missiles"),
        (order("red-2", ward="red-1"), 'within 12"'),
        (order("red-2", ward="blue-1"), "only a friend"),
        (order("red-2", advance("red-2", 3), ward="red-2"), "must stand"),
        (order("red-2", advance("red-2", 13), advance("red-2", 1), pause=1), 'at most 12"'),
        (FightAll(), "can't be done"),
    ],
)
def test_an_illegal_order_is_refused(given, why):
    game = battle([unit(FOOT, 40, 50), unit("4 Light Horse Archers", 60, 50)], [FAR_OFF])
    with pytest.raises(Refusal, match=why):
        game.give(given)


def test_the_referee_writes_the_order_of_knights_who_will_not_wait():
    for seed in range(20):
        armies = [unit("4 Mounted Knights", 24, 40), unit(FOOT, 6, 44)], [unit(FOOT, 24, 26, 180)]
        game = table_kit.battle(
            *armies, seed=seed, referee=CHAINMAIL, historical="on", turn_sequence="simultaneous"
        )
        if game.state.written:
            break
    assert place(game, "red-1") == (24, 40, 0)
    with pytest.raises(Refusal, match="will not wait"):
        game.give(order("red-1"))
    assert melees(Movement(game)) == {("red-1", "blue-1")}


def test_sealed_orders_survive_a_save_and_stay_their_sides_secret(tmp_path):
    game = battle([unit(FOOT, 40, 50)], [FAR_OFF])
    game.give(advance("red-1", 7))
    game.give(EndPhase())
    write_save(tmp_path / "save.json", Game(game, dict.fromkeys(Side, HUMAN)))
    opened = read_save(tmp_path / "save.json").battle
    assert not view_of(opened.state, Side.BLUE).written and opened.undo_would_unseal
    Movement(opened)
    assert place(opened, "red-1") == (40, 43, 0)


@pytest.mark.parametrize(("apart", "arrives"), [(40, True), (6, False)])
def test_the_commander_rides_when_all_have_stopped_unless_he_is_in_melee_by_then(apart, arrives):
    units = [unit("4 Heavy Horse", 40, 50), unit(FOOT, 50, 50)]
    game = battle(units, [unit(FOOT, 40, 50 - apart, 180)], commanders="on")
    moved = Movement(game, [Command("red-2", SUMMON)], [advance("blue-1", 9)])
    assert moved.before.units["red-1"].has(counters.COMMANDER)
    assert moved.table.units["red-2"].has(counters.COMMANDER) == arrives


# Meetings


def test_the_edge_that_is_touched_at_the_moment_of_meeting_counts():
    """Blue crosses Red's front. By t = 2/3, when Red has gone 6", its flank is before them."""
    game = battle([unit(FOOT, 40, 50)], [unit("16 Heavy Foot, 4 wide", 36, 42, 90)])
    moved = Movement(game, [advance("red-1", 9)], [advance("blue-1", 9)])
    assert moved.stopped_at("blue-1") == approx(2 / 3)
    assert melees(moved) == {("red-1", "blue-1")} and "meet the flank of" in moved.story


def test_a_unit_stops_where_it_would_slip_past_an_enemys_flank():
    game = battle([unit(FOOT, 40, 50)], [unit(FOOT, 44.5, 45, 180)])
    moved = Movement(game, [advance("red-1", 9)])
    assert place(game, "red-1") == (40, 45, 0) and not melees(moved)


def test_a_charger_that_runs_into_a_friend_stops_for_good():
    """The foot cross its way at 9" a turn, and are in it by t = 1/9."""
    units = [unit("4 Heavy Horse, 4 wide", 40, 50), unit(FOOT, 37, 42, 90)]
    game = battle(units, [unit(FOOT, 40, 33, 180)])
    moved = Movement(game, [advance("red-2", 9), charge("red-1")])
    assert place(game, "red-1") == (40, 44, 0) and place(game, "red-2") == (46, 42, 90)
    assert "ends their charge" in moved.story


def test_friends_whose_fronts_touch_both_wait():
    game = battle([unit(FOOT, 40, 50), unit(FOOT, 40, 44, 180)], [FAR_OFF])
    Movement(game, [advance("red-1", 8), advance("red-2", 4)])
    assert (place(game, "red-1"), place(game, "red-2")) == ((40, 46, 0), (40, 46, 180))


def test_two_attackers_each_turn_through_half_the_angle_between_them():
    game = battle([unit(FOOT, 40, 50)], [unit(FOOT, 41, 42, 200)])
    moved = Movement(game, [advance("red-1", 9)], [advance("blue-1", 9)])
    assert (place(game, "red-1")[2], place(game, "blue-1")[2]) == (10, 190)
    assert not moved.table.engagements[0].skew


def test_a_charge_aims_again_at_the_pause():
    """Straight on, it would pass behind the foot."""
    game = battle([unit("2 Medium Horse, 2 wide", 40, 50)], [unit("4 Heavy Foot, 2 wide", 41, 29, 90)])
    moved = Movement(game, [charge("red-1")], [advance("blue-1", 4)])
    assert moved.at_the_pause("red-1").heading == 0 and melees(moved) == {("red-1", "blue-1")}


def test_a_charge_that_misses_stops_at_ground_that_bars_it():
    game = battle(
        [unit("4 Medium Horse, 4 wide", 40, 50)],
        [unit("4 Light Horse", 40, 36)],
        patch("woods", 20, 20, 60, 30),
    )
    Movement(game, [charge("red-1")], [Move("blue-1", (Wheel(90), Go(15)))])
    assert place(game, "red-1")[1] >= 30 - 0.01 and get(game, "red-1").get(counters.BLOWN)


def test_horse_with_an_order_to_march_is_not_standing_however_early_it_is_caught():
    for orders, standing in ([], True), ([advance("blue-1", 6)], False):
        game = battle([unit("4 Heavy Horse", 40, 50)], [unit("4 Medium Horse", 40, 49.9, 180)])
        Movement(game, [charge("red-1")], orders)
        lines = game.referee.prospect(game.state, get(game, "blue-1"), get(game, "red-1")).forecast.lines
        assert any(line.label == "Standing horse" for line in lines) == standing


def test_horse_countercharges_for_a_friend():
    game = battle(
        [unit("4 Heavy Horse", 40, 50)], [unit(FOOT, 40, 32, 180), unit("4 Medium Horse", 46, 32, 180)]
    )
    moved = Movement(game, [charge("red-1")], [Use("blue-2", "guard", (40, 31))])
    assert ("blue-2", "red-1") in melees(moved) and "countercharge" in moved.story


def test_a_unit_in_flight_runs_on_while_the_rest_move():
    game = battle([unit(FOOT, 40, 50, 180)], [FAR_OFF])
    game.give(SetRouted("red-1", True))
    moved = Movement(game, [Command("red-1", RUN_ON)])
    fled = moved.table.units["red-1"].block.pose.y - 50
    assert fled >= 9 and moved.at_the_pause("red-1").y == approx(50 + fled / 2)


# Fire


def shot_at(moved):
    return [
        event.headline.partition(" shoot ")[2].partition(" at ")[0] for event in moved.events if event.rolls
    ][:-1]


@pytest.mark.parametrize(
    ("red", "target"),
    [
        ([], ["Heavy Horse"]),
        ([Attack("red-1", "blue-2")], ["Light Foot"]),
        ([Attack("red-1", "blue-3")], ["Heavy Horse"]),
        ([order("red-1", hold_fire=True)], []),
        ([advance("red-1", 0.5)], []),
    ],
)
def test_standing_archers_shoot_whom_they_are_told_and_else_the_charger_before_the_nearest(red, target):
    """The levies are nearest of all, but have not moved."""
    blue = [unit("12 Heavy Horse, 4 wide", 40, 32, 180), unit("12 Light Foot, 4 wide", 45, 42, 180)]
    game = battle([unit("6 Archers, 6 wide", 40, 50)], [*blue, unit("12 Levies, 4 wide", 35, 45, 180)])
    game.give(RealDice(False))
    assert shot_at(Movement(game, red, [charge("blue-1"), advance("blue-2", 2)]))[:1] == target


def test_the_shot_at_the_pause_counts_against_the_turns_total():
    game = battle([unit("6 Archers, 6 wide", 40, 50)], [unit("24 Heavy Foot", 40, 36, 180)])
    moved = Movement(game, [], [advance("blue-1", 2)], [1])
    assert moved.table.units["red-1"].get(counters.SHOTS) == 1


def test_a_charger_that_a_close_shot_removes_makes_no_contact():
    game = battle([unit("2 Light Horse, 2 wide", 40, 50)], [unit("10 Archers", 40, 44, 180)])
    moved = Movement(game, [charge("red-1")], [], [6])
    assert "red-1" not in moved.table.units and not melees(moved)


def test_throwers_throw_at_a_charge_in_the_second_half_even_on_the_march():
    """They close at 12" + 2" a turn from 11" apart."""
    game = battle([unit("12 Heavy Foot", 40, 50)], [unit("8 Heavy Foot Throwers", 40, 39, 180)])
    moved = Movement(game, [charge("red-1")], [advance("blue-1", 2)], [1])
    assert "hurl their weapons" in moved.story and moved.stopped_at("red-1") == approx(11 / 14)


# Prisoners and baggage


def test_prisoners_are_taken_after_a_written_charge():
    units = [unit("10 Heavy Horse, 10 files", 40, 50)], [unit("20 Heavy Foot, 10 files", 40, 44, 180)]
    game = battle(*units, prisoners="on")
    Movement(game, [advance("red-1", 7)])
    give(game, FightAll(), [6] * 8 + ones(22), [6, 6], [3], [4], [2])
    assert get(game, "red-1").get(counters.PRISONERS) == {"Heavy Foot": 6}


def test_baggage_is_looted_by_a_unit_that_was_ordered_near_it():
    red = [unit("8 Light Horse", 48, 40), unit("2 Armored Foot", 90, 90)]
    options = {"baggage": "on", "turn_sequence": "simultaneous"}
    game = table_kit.battle(red, [unit(FOOT, 10, 50, 180)], size=(96.0, 96.0), referee=CHAINMAIL, **options)
    for name, point in ("red-1", (0.0, 96.0)), ("blue-1", (48.0, 9.0)):
        game.give(Use(name, "baggage", point))
        game.give(EndPhase())
    Movement(game, [advance("red-1", 20)])
    go_to(game, "blue", "Orders")
    assert [gone.id for gone, _ in game.state.departed] == ["red-1"]


# Fantasy


def fantasy(red, blue, *pieces):
    table = Table(red, blue, *pieces, turn_sequence="simultaneous")
    table.dice["first side red"] = 6
    return table


def move(table, red=(), blue=()):
    turn = table.state.clock.turn
    while table.state.clock.turn == turn and table.phase.name == "Orders":
        for given in red if phase(table.game)[0] == "red" else blue:
            table.give(given)
        table.give(EndPhase())
    return table


def test_a_flier_meets_nobody_and_lands_at_the_last_free_place_on_its_path():
    table = fantasy([("Roc", 40, 60)], [(FOOT, 40, 31), (FOOT, 40, 50)])
    move(table, [Use("red-1", "fly", (40, 39))], [advance("blue-1", 9)])
    assert table["blue-1"].block.pose.y == approx(40)
    assert 40 <= table["red-1"].block.pose.y <= 40.5 and not table.state.engagements


def test_two_fliers_that_want_one_place_draw_back_by_equal_times():
    table = fantasy([("Roc", 40, 60)], [("Roc", 40, 20)])
    move(table, [Use("red-1", "fly", (40, 40))], [Use("blue-1", "fly", (40, 40))])
    assert table["red-1"].block.pose.y - 40 == approx(40 - table["blue-1"].block.pose.y, abs=1e-6)
    assert 0 <= table["red-1"].block.pose.y - 40 < 0.5


def test_confusion_reverses_an_order_once_it_is_sealed():
    table = fantasy([("Wizard, confusion", 40, 59.5)], [("9 Heavy Foot", 20, 20)])
    move(table).cast("confusion", "blue-1").to("blue", "Orders").give(advance("blue-1", 5))
    (sketch,) = table.phase.sketches(view_of(table.state, Side.BLUE))
    assert sketch.ghost.block.pose.y == approx(25)
    assert move(table)["blue-1"].block.pose.y == approx(15)


def test_a_hidden_unit_is_met_like_any_other_and_so_revealed():
    ambusher = unit(FOOT, 40, 45, 180)._replace(hidden=True)
    game = battle([unit(FOOT, 40, 50)], [ambusher])
    assert plan_of(game, "red-1", 40, 42).ghosts[0].block.pose.y == approx(41)
    moved = Movement(game, [advance("red-1", 9)])
    assert place(game, "red-1") == (40, 45, 0) and melees(moved) == {("red-1", "blue-1")}
    assert not get(game, "blue-1").hidden


def test_peasants_dice_as_the_orders_are_opened():
    for dice, y in ((6, 6), 45), ((1, 1), 50):
        game = battle([unit("8 Peasants", 40, 50)], [unit(FOOT, 40, 45, 180)], historical="on")
        assert Movement(game, [advance("red-1", 6)], [], dice).table.units["red-1"].block.pose.y == approx(y)


# At 1:1


def test_men_stop_within_an_inch_and_roll_off_for_the_attack():
    game = skirmish([man("sword", 20, 30)], [man("spear", 20, 20, 180)])
    orders = [walk("red-1", 20, 24, 0)], [walk("blue-1", 20, 26, 180)]
    moved = Movement(game, *orders, {"red-1": [2], "blue-1": [5]})
    assert (place(game, "red-1"), place(game, "blue-1")) == ((20, 25.5, 0), (20, 24.5, 180))
    assert melees(moved) == {("blue-1", "red-1")}


def test_a_man_who_charges_is_the_attacker_of_one_who_only_walks():
    game = skirmish([man("sword", 20, 30)], [man("spear", 20, 17, 180)])
    moved = Movement(
        game, [dragged("red-1", *get(game, "blue-1").block.centre)], [walk("blue-1", 20, 21, 180)]
    )
    assert melees(moved) == {("red-1", "blue-1")} and moved.table.units["red-1"].get(counters.CHARGING)


def test_two_riders_who_charge_each_other_both_test_with_their_bonus():
    rider = "lance, plate, medium horse"
    game = skirmish([man(rider, 20, 30)], [man(rider, 20, 14, 180)], man_morale="by_unit")
    game.give(RealDice(False))
    red, blue = (get(game, name).block.centre for name in ("red-1", "blue-1"))
    moved = Movement(game, [dragged("red-1", *blue)], [dragged("blue-1", *red)])
    tests = [rolled.roll for rolled in table_kit.rolls_in(moved.events) if "charge" in rolled.roll.purpose]
    assert {roll.roller: roll.pools[0].modifiers[-1] for roll in tests} == dict.fromkeys(
        ("red-1", "blue-1"), Modifier("Both charging", 2)
    )


def test_a_group_shares_one_order():
    game = skirmish([man("3 x sword", 20, 30)], [])
    men = game.state.army(Side.RED)[:3]
    plan = game.referee.phase(game.state).drag_rules.drag(game.state, men, Drag((0, -5), (20, 25)))
    moved = Movement(game, [plan.order])
    assert [get(game, each.id).block.pose.y - each.block.pose.y for each in men] == approx([-5] * 3)
    assert "3 are to move" in moved.story
