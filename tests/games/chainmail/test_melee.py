"""Melee and what follows from it, and the optional rules, on the table."""

import pytest

from board.engine.orders import Attack, Command, FightAll, Move, Refusal, SetFigures, SetRouted, Shift, Spot
from board.engine.play import Play
from board.games.chainmail.mass.retreat import fall_back, flee
from board.table.block import Arc
from board.table.geometry import Pose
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
from tests.table_kit import assert_sound, patch, rolls_in

FIGHT = Attack("red-1", "blue-1")


def met(reds, blues, *pieces, order=None, **options):
    game = battle(reds, blues, *pieces, **options)
    play(game, order or advance("red-1", 9))
    go_to(game, "red", "Melee")
    return game


def blows(game):
    return [
        line.value
        for line in game.referee.prospect(game.state, get(game, "red-1"), get(game, "blue-1")).forecast.brief
        if "strike" in line.label
    ]


def knights_on_foot(*more, pieces=(), figures=12, at=40):
    """With no losses on either side: 12 × 7 = 84 against 8 × 5 + 0 = 40, and 4 more standing; doubled, 96."""
    reds = [unit(f"{figures} Armored Foot, 4 files", 40, at + 2)]
    return met(reds, [unit("8 Heavy Foot, 4 files", 40, at, 180), *more], *pieces)


NO_LOSSES = ones(4), ones(2)


def test_a_rout_sweeps_away_the_friends_that_it_meets():
    game = knights_on_foot(unit("4 Archers", 40, 32, 180))
    play(game, FIGHT, *NO_LOSSES)
    assert place(game, "blue-1") == (40, 38 - 13.5, 0)
    assert (get(game, "blue-2").routed, place(game, "blue-2")) == (True, (40, 31 - 13.5, 0))
    assert_sound(game)


def test_a_retreat_stops_at_formed_friends_and_both_rally_after_a_quiet_turn():
    game = knights_on_foot(unit("4 Levies", 40, 34, 180), figures=10)
    play(game, FIGHT, *NO_LOSSES)
    assert place(game, "blue-1") == (40, 34, 0)
    assert [get(game, name).routed for name in ("blue-1", "blue-2")] == [True, True]
    go_to(game, "blue", "Move")
    with pytest.raises(Refusal, match="must rally"):
        game.give(advance("blue-1", 1))
    next_turn(game)
    assert [get(game, name).routed for name in ("blue-1", "blue-2")] == [False, False]
    assert place(game, "blue-1")[2] == 180


def test_a_retreat_passes_through_friends_in_open_order():
    game = battle(
        [unit("10 Armored Foot, 4 files", 40, 42)],
        [unit("8 Heavy Foot, 4 files", 40, 40, 180), unit("4 Levies", 40, 34, 180)],
    )
    play(game, advance("red-1", 9))
    end(game)
    play(game, Command("blue-2", "open order"))
    end(game)
    play(game, FIGHT, *NO_LOSSES)
    assert (place(game, "blue-1"), get(game, "blue-2").routed) == ((40, 29, 0), False)


@pytest.mark.parametrize(
    ("setting", "fate"),
    [
        ({"pieces": [patch("pond", 30, 30, 50, 34)]}, "into the pond: they surrender"),
        ({"at": 8}, "off the table"),
        ({"figures": 13}, "Heavy Foot surrender"),
    ],
)
def test_a_unit_is_lost_if_it_surrenders_or_has_nowhere_to_flee(setting, fate):
    game = knights_on_foot(**setting)
    assert fate in story(play(game, FIGHT, *NO_LOSSES))
    assert "blue-1" not in game.state.units


def test_a_charge_that_wins_goes_on_into_the_next_unit_with_impetus_and_then_cannot_charge():
    blues = [unit("1 Light Foot", 40, 40, 180), unit("6 Armored Foot, 3 files", 40, 33, 180)]
    game = met([unit("3 Heavy Horse", 40, 44)], blues, order=charge("red-1"))
    events = play(game, FIGHT, [6, 6], [6] * 5, [6, 6], ones(3 * (2 + 1)), [1])
    assert 'charge on 7" into Blue Armored Foot' in story(events)
    assert "can't charge this turn" in dict(game.referee.card(game.state, get(game, "red-1")).notes)


def test_a_unit_nearby_joins_and_all_count_in_one_sum():
    reds = [unit("4 Heavy Foot", 38, 42), unit("4 Heavy Foot", 42.5, 42.5)]
    game = met(reds, [unit("8 Heavy Foot, 8 files", 40, 40, 180)])
    assert "join the melee" in story(game.events)
    events = play(game, FightAll(), ones(4), ones(4), ones(4), ones(4))
    assert [line.value for event in events for line in event.working if line.total] == [
        "40",
        "40",
        "fight on",
    ]


def test_spare_figures_lap_round_after_the_first_round_and_strike_the_flank():
    game = met([unit("8 Heavy Foot, 4 files", 40, 42)], [unit("8 Heavy Foot, 4 files", 40, 40, 180)])
    assert blows(game) == ["4 dice, 6+", "4 dice, 6+"]
    play(game, FIGHT, ones(4), ones(4), "Lap round")
    go_to(game, "red", "Melee")
    assert sorted(blows(game)[:2]) == ["4 dice, 5+", "4 dice, 6+"]


def test_idle_figures_on_the_wings_lap_round_too():
    game = met([unit("6 Levies", 40, 42)], [unit("4 Armored Foot, 2 files", 40, 40, 180)])
    play(game, FIGHT, ones(1), ones(2), "Lap round")
    block = get(game, "red-1").block
    assert (block.files, len(block.laps), place(game, "red-1")) == (2, 4, (40, 40, 0))
    assert_sound(game)


def lapped_from_the_wings(x=40):
    """Six files, from x - 3 to x + 3, meet two that stand from 39 to 41."""
    game = met([unit("6 Levies", x, 42)], [unit("4 Armored Foot, 2 files", 40, 40, 180)])
    play(game, FIGHT, ones(1), ones(2), "Lap round")
    assert get(game, "red-1").block.files < 6
    return game


@pytest.mark.parametrize("x", [40, 39, 42])
def test_wings_that_have_lapped_round_go_back_to_their_places_when_the_melee_ends(x):
    game = lapped_from_the_wings(x)
    game.give(SetFigures("blue-1", 0))
    block = get(game, "red-1").block
    assert (block.files, block.ranks, block.laps, place(game, "red-1")) == (6, 1, (), (x, 40, 0))


def test_a_line_that_has_lost_figures_while_lapping_round_comes_back_as_wide_as_it_can():
    game = lapped_from_the_wings()
    game.give(SetFigures("red-1", 4))
    game.give(SetFigures("blue-1", 0))
    assert (get(game, "red-1").block.files, place(game, "red-1")) == (4, (40, 40, 0))


def test_a_line_that_has_lapped_round_falls_back_and_flees_as_a_line():
    game = lapped_from_the_wings()
    fallen, fled = (Play(game.state) for _ in range(2))
    fall_back(fallen, fallen["red-1"], 3, 180)
    flee(fled, fled["red-1"], 1, 180, rout=False)
    assert [(each["red-1"].block.files, each["red-1"].block.pose.x) for each in (fallen, fled)] == [
        (6, 40)
    ] * 2


def test_wings_whose_places_are_taken_wait_behind_until_there_is_room():
    game = lapped_from_the_wings()
    game.give(Shift((Spot("red-2", Pose(42.5, 40, 0), 1),)))
    game.give(SetFigures("blue-1", 0))
    assert (get(game, "red-1").block.files, get(game, "red-1").block.ranks) == (2, 3)
    assert_sound(game)
    game.give(Shift((Spot("red-2", Pose(80, 80, 0), 1),)))
    assert (get(game, "red-1").block.files, place(game, "red-1")) == (6, (40, 40, 0))


def test_a_flanked_unit_may_turn_after_the_first_round_and_so_end_the_bonus():
    game = battle([unit("3 Elite Heavy Foot", 40, 45)], [unit("3 Heavy Foot, 1 file", 41.5, 40, 90)])
    play(game, advance("red-1", 9))
    assert blows(game)[0] == "3 dice, 5+"
    turn = Move("blue-1", (Face(Arc.RIGHT),))
    end(game)
    with pytest.raises(Refusal, match="in melee"):
        game.give(turn)
    go_to(game, "red", "Melee")
    play(game, FIGHT, ones(3), ones(3))
    go_to(game, "blue", "Move")
    play(game, turn)
    assert blows(game)[0] == "3 dice, 6+"


def test_a_unit_caught_changing_formation_counts_as_flanked():
    game = battle([unit("8 Heavy Foot, 4 files", 40, 45)], [unit("4 Heavy Foot", 40, 40, 180)])
    play(game, Command("red-1", "square"))
    end(game)
    play(game, advance("blue-1", 9))
    assert blows(game)[0] == "4 dice, 5+"


def test_missile_troops_in_a_mixed_line_refuse_melee():
    blues = [unit("4 Archers", 40, 40, 180), unit("4 Levies", 44.5, 38.5, 180)]
    game = battle([unit("4 Heavy Foot", 39, 42)], blues)
    play(game, advance("red-1", 9), "Hold fire")
    end(game)
    end(game)
    play(game, FIGHT, "Step back")
    assert (place(game, "blue-1"), game.state.engagements) == ((40, 37, 180), ())


def test_a_pike_charge_forces_a_loss_test():
    game = met(
        [unit("10 Swiss, 5 files", 40, 50)], [unit("20 Heavy Foot", 40, 40, 180)], order=charge("red-1")
    )
    play(game, FIGHT, [3, 3])
    assert ("blue-1" in game.state.units, place(game, "red-1")[1]) == (False, 50 - 15)


def test_only_pole_arms_can_hurt_a_hedgehog_from_any_side():
    def against_a_square(line):
        game = battle([unit("16 Swiss Halberdiers, 8 files", 40, 40)], [unit(line, 40, 48)])
        play(game, Command("red-1", "square"))
        end(game)
        play(game, advance("blue-1", 9))
        return blows(game)[0]

    assert [against_a_square(line) for line in ("4 Heavy Horse", "4 Pikemen")] == ["no dice", "8 dice, 6+"]


@pytest.mark.parametrize(("choice", "dice"), [("figure", 4 * 3), ("unit", 4 + 2)])
def test_the_pike_and_impetus_dice_go_to_each_figure_or_to_the_unit(choice, dice):
    game = met(
        [unit("4 Pikemen", 40, 45)],
        [unit("4 Heavy Foot", 40, 40, 180)],
        order=charge("red-1"),
        extra_dice=choice,
    )
    assert blows(game)[0] == f"{dice} dice, 6+"


def test_the_commander_rallies_a_unit_that_he_joins():
    game = battle([unit("4 Levies", 40, 60), unit("4 Heavy Horse", 50, 60)], [], commanders="on")
    game.give(SetRouted("red-1", True))
    play(game, Command("red-1", "commander"))
    assert not get(game, "red-1").routed
    with pytest.raises(Refusal, match="already moved"):
        game.give(Command("red-2", "commander"))


def test_when_the_commander_falls_the_whole_army_tests_at_minus_two():
    blues = [unit("1 Heavy Horse", 40, 40, 180), unit("4 Heavy Foot", 10, 10, 180)]
    game = battle([unit("4 Arquebusiers", 40, 45)], blues, commanders="on")
    go_to(game, "red", "Missiles")
    play(game, FIGHT, [6] * 4, [4, 4], [4, 4])
    assert [other.name for other in game.state.army(get(game, "red-1").side.other)] == ["Blue Armored Foot"]


def historical(line, *blues):
    """The first turn's obedience dice are not scripted, so this waits for a seed on which they obey."""
    games = (battle([unit(line, 40, 60)], list(blues), historical="on", seed=seed) for seed in range(99))
    game = next(other for other in games if "they will obey" in story(other.events))
    go_to(game, "blue", "Move")
    return game


def test_knights_charge_unbidden_at_the_worthiest_enemy_unless_they_roll_a_six():
    enemies = unit("4 Levies", 36, 52, 180), unit("4 Light Horse", 46, 46, 180)
    game = historical("4 Knights", *enemies)
    end(game, [6])
    assert not game.state.engagements
    game = historical("4 Knights", *enemies)
    end(game, [5])
    assert [foe.name for foe in game.state.foes(get(game, "red-1"))] == ["Light Horse"]


@pytest.mark.parametrize(
    ("throws", "told"),
    [
        ([[1]], "do nothing"),
        ([[6], [1]], "demanding pay"),
        ([[6], [2]], "march off"),
        ([[6], [4]], "will not wait"),
        ([[6], [6]], "change sides"),
    ],
)
def test_mercenaries_dice_for_their_mood(throws, told):
    game = historical("4 Mercenary Pikemen")
    assert told in story(end(game, *throws))
    mercenaries = game.state.units.get("red-1")
    free = (
        mercenaries
        and mercenaries.side == "red"
        and game.referee.phase(game.state).can_act(game.state, mercenaries)
    )
    assert not free


@pytest.mark.parametrize(("faces", "melees"), [([4, 4], 1), ([4, 3], 0)])
def test_peasants_must_roll_their_loss_score_to_attack(faces, melees):
    game = battle([unit("8 Peasants", 40, 45)], [unit("4 Levies", 40, 40, 180)], historical="on")
    assert len(rolls_in(play(game, advance("red-1", 9), faces))) == 1
    assert len(game.state.engagements) == melees


def test_a_religious_order_routs_where_others_would_surrender():
    game = met([unit("30 Armored Foot, 2 files", 40, 42)], [unit("2 Templars", 40, 40, 180)], historical="on")
    assert 'Religious Knights rout 18"' in story(play(game, FIGHT, ones(4)))
