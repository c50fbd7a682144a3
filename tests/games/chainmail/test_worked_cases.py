"""The fifteen worked cases of the rules, each played on a table. The first is the book's own."""

import pytest

from board.engine.events import Swept
from board.engine.orders import Aim, Attack, Command, Move, Refusal, SetFigures
from board.table.block import Arc
from board.table.march import Face
from tests.chainmail_kit import (
    advance,
    battle,
    charge,
    end,
    get,
    go_to,
    next_turn,
    ones,
    place,
    play,
    story,
    unit,
)
from tests.table_kit import patch, rolls_in

FIGHT = Attack("red-1", "blue-1")


def melee(red, blue, order=None, gap=2, **options):
    """Red's unit meets the front of Blue's, which stands at y = 40, and the melee phase begins."""
    game = battle([unit(red, 40, 40 + gap)], [unit(blue, 40, 40, 180)], **options)
    play(game, order or advance("red-1", 9))
    go_to(game, "red", "Melee")
    return game


def sums(events):
    return [(line.label, line.value) for event in events for line in event.working]


def test_case_1_post_melee_morale():
    game = melee("10 Heavy Horse, 10 files", "20 Heavy Foot, 10 files")
    events = play(game, FIGHT, [6] * 8 + ones(22), [6, 6], [3], [6, 6])
    assert {("Red total", "90"), ("Blue total", "64"), ("Lost 6 fewer × die 3", "18")} < set(sums(events))
    assert sums(events)[-2:] == [("Gap 26, doubled: under 20 a side", "52"), ("40 to 59", "fall back 1 move")]
    assert place(game, "blue-1") == (40, 31, 180)
    assert not get(game, "blue-1").routed


def test_case_2_a_full_round():
    game = melee("16 Heavy Foot, 8 files", "16 Armored Foot, 8 files")
    events = play(game, FIGHT, [6, 6, 3, 1], [5, 6, 2, 4, 1, 5, 3, 3], [4])
    assert (get(game, "red-1").figures, get(game, "blue-1").figures) == (13, 14)
    assert {("Red total", "65"), ("Blue total", "103"), ("60 to 79", "retreat")} < set(sums(events))
    # Two ranks turn about where they stand, so the new front starts from y = 42.
    assert place(game, "red-1") == (40, 51, 180)
    assert get(game, "red-1").routed
    assert "loss test" not in story(events)


CASE_3 = [1, 2, 3, 4, 5, 6] * 2 + [1, 2, 3, 4]


@pytest.mark.parametrize(("heading", "at", "reply"), [(90, (42, 38), [[6]]), (0, (40, 36), [])])
def test_case_3_a_charge_in_the_flank_or_the_rear(heading, at, reply):
    foot = unit("28 Heavy Foot, 7 files", *at, heading)
    game = battle([unit("4 Heavy Horse", 40, 50)], [foot])
    play(game, charge("red-1"))
    go_to(game, "red", "Melee")
    events = play(game, FIGHT, [6, 6], CASE_3, *reply, [4])
    assert get(game, "blue-1").figures == 28 - 7
    assert rolls_in(events)[1].roll.pools[0].bonus == 1
    struck = [rolled.result for rolled in rolls_in(events) if rolled.roll.purpose.startswith("melee")]
    assert struck == [7] + [1] * len(reply)


@pytest.mark.parametrize(
    ("foot", "horse", "dice"),
    [("7 Light Foot, 7 files", "7 Medium Horse, 7 files", 2), ("3 Light Foot", "3 Heavy Horse", 0)],
)
def test_case_4_dice_round_down(foot, horse, dice):
    game = melee(foot, horse)
    forecast = game.referee.prospect(game.state, get(game, "red-1"), get(game, "blue-1")).forecast
    assert len(forecast.loss_odds[0].losses) - 1 == dice


def test_case_5_pikes_keep_horse_off():
    game = melee("6 Heavy Horse", "12 Pikemen, 6 files", charge("red-1"))
    events = play(game, FIGHT, [6, 6], [6, 6, 5, 4, 3, 2, 1], [1])
    assert "Heavy Horse can't hurt Pikemen: Kept off by the pikes" in story(events)
    assert (get(game, "red-1").figures, get(game, "blue-1").figures) == (4, 12)


def test_case_6_standing_horse_strike_a_class_lower_for_one_round():
    faces = [6, 5, 5, 4, 4, 3, 3, 2, 2, 1]
    game = melee("9 Heavy Foot, 9 files", "5 Medium Horse")
    first = play(game, FIGHT, [1], faces, [1], "Keep ranks")
    go_to(game, "red", "Melee")
    second = play(game, FIGHT, [1], faces, [1], [6, 6])
    assert [rolls_in(events)[1].result for events in (first, second)] == [1, 3]


def archery(*pieces, screen=()):
    game = battle(
        [unit("16 Archers, 8 files", 40, 49), *screen],
        [unit("30 Heavy Foot, 10 files", 40, 40, 180)],
        *pieces,
    )
    go_to(game, "red", "Missiles")
    return game


def test_case_7_archery_direct_into_cover_and_indirect():
    game = archery()
    play(game, FIGHT, [2, 5])
    assert get(game, "blue-1").hits == 5
    game = archery(patch("woods", 30, 30, 50, 40.2))
    play(game, FIGHT, [2, 5])
    assert get(game, "blue-1").hits == 2
    game = archery(screen=[unit("20 Levies, 20 files", 40, 44)])
    assert "indirectly" in story(play(game, FIGHT, [5]))
    assert get(game, "blue-1").hits == 3


def test_case_8_heavy_crossbows_add_one_and_must_reload():
    game = battle([unit("10 Heavy Crossbowmen", 40, 60)], [unit("10 Heavy Horse", 40, 40, 180)])
    go_to(game, "red", "Missiles")
    play(game, FIGHT, [4])
    assert (get(game, "blue-1").figures, game.state.clock.turn) == (8, 2)
    go_to(game, "blue", "Move")
    end(game)
    assert game.state.clock.turn == 3, "with nothing loaded, the missile phase passes by itself"
    go_to(game, "red", "Missiles")


@pytest.mark.parametrize(("rests", "left"), [([], 18), ([patch("wall", 30, 48.3, 50, 48.8)], 16)])
def test_case_9_the_arquebus(rests, left):
    wall = patch("wall", 30, 40.2, 50, 40.7)
    game = battle([unit("6 Arquebusiers", 40, 49)], [unit("20 Armored Foot", 40, 40, 180)], wall, *rests)
    go_to(game, "red", "Missiles")
    play(game, FIGHT, [6, 5, 4, 4, 2, 1])
    assert get(game, "blue-1").figures == left


def under_fire(**options):
    blues = [unit("18 Heavy Foot, 9 files", 40, 40, 180), unit("2 Heavy Horse", 40, 28, 180)]
    game = battle([unit("6 Arquebusiers", 40, 45)], blues, **options)
    go_to(game, "red", "Missiles")
    return game


def test_case_10_the_loss_test():
    game = under_fire()
    play(game, FIGHT, [6] * 5 + [1])
    assert get(game, "blue-1").figures == 13
    game = under_fire()
    play(game, FIGHT, [6] * 6, [3, 3])
    assert "blue-1" not in game.state.units
    game = under_fire(commanders="on")
    assert "they hold" in story(play(game, FIGHT, [6] * 6, [3, 3]))
    game.give(SetFigures("blue-1", 7))
    next_turn(game)
    go_to(game, "red", "Missiles")
    assert "can bear no more: 12 of 18" in story(play(game, FIGHT, [6, *ones(5)]))
    assert "blue-1" not in game.state.units


def test_case_11_the_cavalry_charge_test():
    game = battle([unit("4 Medium Horse", 44, 64)], [unit("16 Heavy Foot, 4 files", 41, 40, 90)])
    for _ in range(5):
        go_to(game, "blue", "Move")
        play(game, advance("blue-1", 1))
        next_turn(game)
    play(game, charge("red-1"))
    go_to(game, "red", "Melee")
    events = play(game, FIGHT, [5, 4])
    assert rolls_in(events)[0].roll.pools[0].summary((5, 4)) == "9 − 1 flank − 1 tired = 7, needing 8"
    assert 'Heavy Foot retreat 13.5"' in story(events)


def test_case_12_a_catapult():
    game = battle(
        [unit("1 Heavy Catapult, 3 crew", 40, 70)], [unit("30 Armored Foot, 10 files", 47, 46, 180)]
    )
    go_to(game, "red", "Artillery")
    events = play(game, Aim("red-1", (47, 46)), [2], [5])
    (burst,) = next(cue for event in events for cue in event.cues if isinstance(cue, Swept)).deadly
    centre = [sum(axis) / len(burst) for axis in zip(*burst, strict=True)]
    assert centre == pytest.approx([40 + 5.6, 70 - 19.2])
    go_to(game, "red", "Artillery")
    assert game.state.clock.turn == 1 + 4


@pytest.mark.parametrize(("aimed_at", "survivors"), [(25, {20, 28, 33}), (20, {25})])
def test_case_13_a_cannon(aimed_at, survivors):
    figures = [unit("1 Heavy Foot", 40, 70 - inches + 0.5, 180) for inches in (20, 25, 28, 33)]
    game = battle([unit("1 Heavy Field Gun", 40, 70)], figures)
    go_to(game, "red", "Artillery")
    play(game, Aim("red-1", (40, 70 - aimed_at)), [4])
    left = [other.block.centre for other in game.state.units.values() if other.name.startswith("Heavy Foot")]
    assert {round(70 - y) for _, y in left} == survivors


def test_case_14_rallying():
    game = battle([unit("10 Medium Horse, 5 files", 40, 82)], [unit("10 Light Foot, 5 files", 40, 80, 180)])
    play(game, advance("red-1", 5))
    go_to(game, "red", "Melee")
    # Nobody falls: 80 against 40, doubled, is a rout.
    assert 'Light Foot rout 13.5"' in story(play(game, FIGHT, ones(10), [1]))
    play(game, advance("red-1", 18))
    go_to(game, "red", "Melee")
    events = play(game, FIGHT, [3], ones(20), [2])
    assert [rolled.roll.roller for rolled in rolls_in(events)][:3] == ["blue-1", "red-1", "blue-1"]
    assert story(events).count('Light Foot rout 13.5"') == 2
    assert place(game, "blue-1") == (40, 78 - 3 * 13.5, 0)
    go_to(game, "blue", "Move")
    assert "scatter for good" in story(end(game, [5]))
    assert "blue-1" not in game.state.units


def test_case_15_the_cost_of_manoeuvre():
    reds = [unit("4 Heavy Foot, 2 files", 20, 60), unit("4 Light Horse", 50, 60), unit("4 Peasants", 70, 60)]
    game = battle(reds, [], patch("hill", 21, 40, 41, 82))
    play(game, Move("red-1", (Face(Arc.RIGHT),)))
    assert get(game, "red-1").spent == 4.5
    play(game, advance("red-1", 9))
    assert place(game, "red-1") == (21 + 2.25, 61, 90)
    play(game, Move("red-2", (Face(Arc.REAR),)))
    assert game.referee.pace(game.state, get(game, "red-2")).left == 12
    play(game, Move("red-3", (Face(Arc.REAR),)))
    assert place(game, "red-3")[2] == 0
    next_turn(game)
    assert place(game, "red-3")[2] == 180
    with pytest.raises(Refusal, match="used their whole move"):
        game.give(Command("red-3", "open order"))
