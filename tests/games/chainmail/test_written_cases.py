"""The worked cases of the simultaneous turn. Red faces up the table from y = 50, and Blue faces it."""

import pytest
from pytest import approx

from board.engine.orders import Answer, FightAll, Move, Refusal
from board.games.chainmail import counters
from board.table.block import Arc
from board.table.march import Face, Go
from tests.chainmail_kit import advance, charge, get, ones, place, story, unit
from tests.table_kit import go_to, patch, rolls_in
from tests.written_kit import Movement, battle, give, order


def facing(red, blue, apart, *pieces):
    return battle([unit(red, 40, 50)], [unit(blue, 40, 50 - apart, 180)], *pieces)


def pools(events, purpose):
    """By roller."""
    rolls = (rolled.roll for rolled in rolls_in(events))
    return {roll.roller: roll.pools[0] for roll in rolls if roll.purpose.startswith(purpose)}


def next_roll(game):
    return game.state.asking.question.roll


def test_1_half_of_a_march_is_made_at_the_pause():
    game = facing("8 Heavy Foot", "8 Heavy Foot", 40)
    moved = Movement(game, [advance("red-1", 8)])
    assert moved.at_the_pause("red-1").y == approx(46)
    assert place(game, "red-1") == (40, 42, 0)


def test_1_it_is_half_of_the_cost_and_not_of_the_distance():
    game = facing("8 Heavy Foot", "8 Heavy Foot", 40, patch("hill", 20, 20, 60, 47))
    moved = Movement(game, [advance("red-1", 6)])
    assert moved.at_the_pause("red-1").y == approx(50 - 3.75, abs=0.01)
    assert place(game, "red-1") == (40, 44, 0)


@pytest.mark.parametrize(("apart", "flanked"), [(5.3, True), (5.5, False)])
def test_1_a_unit_counts_as_flanked_until_its_turn_is_paid_for(apart, flanked):
    """A square block faces right by t = 0.6. Foot who come on at 9" a turn have then gone 5.4"."""
    game = facing("16 Heavy Foot, 4 wide", "8 Heavy Foot, 4 wide", apart)
    moved = Movement(game, [Move("red-1", (Face(Arc.RIGHT), Go(3)))], [advance("blue-1", 9)])
    caught = moved.table.units["red-1"]
    assert caught.has(counters.CHANGING) == flanked
    assert caught.block.pose.heading == (0 if flanked else 90)
    assert moved.table.foes(caught)


def test_2_two_marches_meet_unordered():
    game = facing("8 Heavy Foot", "8 Heavy Foot", 10)
    moved = Movement(game, [advance("red-1", 9)], [advance("blue-1", 6)])
    assert moved.stopped_at("red-1") == approx(2 / 3) == moved.stopped_at("blue-1")
    assert (place(game, "red-1"), place(game, "blue-1")) == ((40, 44, 0), (40, 44, 180))
    (fight,) = game.state.engagements
    assert fight.get(counters.MUTUAL)
    blows = pools(give(game, FightAll(), ones(4), ones(4)), "melee")
    assert [pool.dice for pool in blows.values()] == [4, 4]  # one die a figure, with none for impetus


def test_2_marches_that_fall_short_start_no_melee():
    game = facing("8 Heavy Foot", "8 Heavy Foot", 16)
    Movement(game, [advance("red-1", 9)], [advance("blue-1", 6)])
    assert (place(game, "red-1"), place(game, "blue-1")) == ((40, 41, 0), (40, 40, 180))
    assert not game.state.engagements


def test_3_horse_and_foot_both_charge():
    game = facing("4 Medium Horse, 4 wide", "8 Heavy Foot, 4 wide", 9)
    moved = Movement(game, [charge("red-1")], [charge("blue-1")])
    assert moved.stopped_at("red-1") == approx(1 / 4)
    assert place(game, "red-1") == (40, 44, 0)
    events = [*game.give(FightAll()), *game.give(Answer((3, 4)))]
    for _ in range(2):
        events += game.give(Answer((1,) * len(next_roll(game).sides)))
    assert pools(events, "cavalry charge")["blue-1"].score == 8
    assert "they stand" in story(events)
    struck = pools(events, "melee")
    assert [(struck[name].dice, struck[name].need) for name in ("red-1", "blue-1")] == [(12, 5), (5, 6)]


def test_4_horse_that_both_charge_add_2():
    game = facing("4 Heavy Horse", "4 Medium Horse", 14)
    moved = Movement(game, [charge("red-1")], [charge("blue-1")])
    assert moved.stopped_at("blue-1") == approx(1 / 3)
    assert place(game, "red-1") == (40, 44, 0)
    game.give(FightAll())
    failing = {}
    for _ in range(2):
        failing[next_roll(game).roller] = next_roll(game).chances().get(0, 0)
        game.give(Answer((6, 6)))
    assert failing == {"red-1": 0, "blue-1": approx(3 / 36)}


def test_4_if_both_fail_both_retreat():
    game = facing("4 Light Horse", "4 Light Horse", 14)
    Movement(game, [charge("red-1")], [charge("blue-1")])
    give(game, FightAll(), (1, 1), (1, 1))
    assert get(game, "red-1").routed and get(game, "blue-1").routed
    assert (place(game, "red-1")[2], place(game, "blue-1")[2]) == (180, 0)


@pytest.mark.parametrize("die", [1, 6])
def test_5_archers_shoot_at_a_charge_in_the_pause(die):
    game = facing("12 Medium Horse", "10 Archers", 20)
    moved = Movement(game, [charge("red-1")], [], [die])
    assert moved.at_the_pause("red-1").y == approx(38)
    assert moved.table.units["red-1"].figures == 9
    assert moved.stopped_at("red-1") == approx(5 / 6)


def test_5_the_loss_test_is_taken_at_the_pause():
    game = facing("9 Medium Horse", "10 Archers", 20)
    moved = Movement(game, [charge("red-1")], [], [1], (3, 3))
    assert pools(moved.events, "loss test")["red-1"].score == 7
    assert "red-1" not in game.state.units
    assert moved.track("red-1")[-1][0] == 0.5


def test_5_the_same_shot_is_taken_just_before_an_earlier_contact():
    game = facing("12 Medium Horse", "10 Archers", 10)
    moved = Movement(game, [charge("red-1")], [], [1])
    assert moved.stopped_at("red-1") == approx(5 / 12)
    assert moved.table.units["red-1"].figures == 9
    assert moved.table.foes(moved.table.units["red-1"])


def guarded(apart, move):
    game = facing("4 Heavy Horse", "4 Medium Horse", apart)
    return game, Movement(game, [move], [order("blue-1", ward="blue-1")])


def test_6_a_countercharge_starts_at_the_pause():
    game, moved = guarded(16, charge("red-1"))
    assert moved.at_the_pause("red-1").y == approx(34 + 7)
    assert moved.stopped_at("blue-1") == approx(2 / 3)
    assert (place(game, "red-1"), place(game, "blue-1")) == ((40, 38, 0), (40, 38, 180))
    assert game.state.engagements[0].get(counters.MUTUAL)
    assert get(game, "red-1").get(counters.CHARGING) and get(game, "blue-1").get(counters.CHARGING)


def test_6_horse_that_is_reached_before_the_pause_is_standing():
    game, moved = guarded(8, charge("red-1"))
    assert moved.stopped_at("red-1") == approx(4 / 9)
    assert place(game, "blue-1") == (40, 42, 180)
    lines = game.referee.prospect(game.state, get(game, "blue-1"), get(game, "red-1")).forecast.lines
    assert ("Standing horse", "as light horse") in [(line.label, line.value) for line in lines]


def test_6_a_march_sets_off_no_countercharge():
    game, moved = guarded(16, advance("red-1", 12))
    assert place(game, "blue-1") == (40, 34, 180)
    assert not moved.table.units["blue-1"].get(counters.MOVED)


def pursuit(behind):
    game = battle([unit("4 Heavy Horse", 40, 50)], [unit("8 Light Foot, 4 wide", 40, 50 - behind - 2)])
    return game, Movement(game, [charge("red-1")], [advance("blue-1", 9)])


def test_7_a_pursuit_catches_the_rear():
    game, moved = pursuit(6)
    assert moved.stopped_at("blue-1") == approx(2 / 3)
    assert place(game, "blue-1") == (40, 42 - 6, 0)
    assert "charge into the rear of Light Foot" in moved.story
    assert not game.state.engagements[0].get(counters.MUTUAL)


def test_7_a_charge_that_misses_is_still_a_charge():
    game, _ = pursuit(10)
    assert (place(game, "red-1"), place(game, "blue-1")) == ((40, 32, 0), (40, 29, 0))
    assert not game.state.engagements
    go_to(game, "red", "Orders")
    with pytest.raises(Refusal, match="charged last turn"):
        game.give(charge("red-1"))


def test_8_an_exchange_at_the_pause_is_simultaneous():
    game = facing("10 Light Horse Archers", "10 Archers", 20)
    split = order("red-1", advance("red-1", 7), advance("red-1", 5), pause=1)
    shots, tests = {"red-1": [2], "blue-1": [2]}, {"red-1": (4, 5), "blue-1": (3, 4)}
    moved = Movement(game, [split], [], shots, tests)
    assert moved.at_the_pause("red-1").y == approx(43)
    assert [pool.score for pool in pools(moved.events, "loss test").values()] == [8, 8]
    assert "blue-1" not in game.state.units
    assert (get(game, "red-1").figures, place(game, "red-1")) == (6, (40, 38, 0))


def test_9_a_unit_follows_a_slower_friend():
    friends = [unit("8 Light Foot", 40, 53), unit("8 Armored Foot", 40, 50)]
    game = battle(friends, [unit("8 Heavy Foot", 40, 10, 180)])
    moved = Movement(game, [advance("red-1", 9), advance("red-2", 6)])
    assert [time for time, _ in moved.track("red-1")][:2] == approx([0, 1 / 3], abs=1e-3)
    assert (place(game, "red-1"), place(game, "red-2")) == ((40, 46, 0), (40, 44, 0))
    assert "Light Foot are held up by Red Armored Foot" in moved.story
