"""The worked cases of the siege rules that need no equipment, and the rulings round them."""

import pytest

from board.engine.battle import HUMAN
from board.engine.orders import Aim, Attack, EndPhase, RealDice, Refusal, Shift, Spot, Use
from board.engine.siege.damage import strength_of
from board.engine.state import SiegeTerms
from board.engine.visibility import view_of
from board.files.saves import Game, read_save, write_save
from board.games.chainmail.siege.mines import countermines_of, mines_of
from board.table.geometry import Pose
from board.table.sides import Side
from board.view.battle.ground_bar import describe_ground
from tests import table_kit
from tests.chainmail_kit import advance, end, get, go_to, next_turn, play, story
from tests.siege_kit import at, castle, siege
from tests.view.player import Player

FAR_OFF = "4 Armored Foot", 44, 44, 0
GARRISON = "4 Armored Foot", 44, 4, 180


def strength(game, x, y=12):
    return strength_of(game.state, at(game, x, y))


def card(game, shooter="red-1", target="blue-1"):
    return game.referee.prospect(game.state, get(game, shooter), get(game, target)).forecast


def lines(forecast):
    return {line.label: line.value for line in forecast.lines}


def to_turn(game, turn):
    while game.state.clock.turn < turn:
        next_turn(game)


@pytest.mark.parametrize(("y", "heading", "need"), [(23, 0, "10+"), (2, 180, "9+")])
def test_case_3_the_battlements_are_cover_against_a_man_outside(y, heading, need):
    game = siege("chainmail-man", [("short bow", 9, y, heading)], [("sword, chain", 9, 13, 180)])
    assert lines(card(game))["Kills on"] == need


@pytest.mark.parametrize(("y", "heading", "kills"), [(25, 0, 1), (2, 180, 3)])
def test_case_3_ten_archers_kill_one_on_the_wall_and_not_three(y, heading, kills):
    game = siege(
        "chainmail", [("10 Archers, 5 files", 9, y, heading)], [("12 Heavy Foot, 6 files", 9, 13, 180)]
    )
    assert card(game).loss_odds[0].expected == pytest.approx(kills)


def test_slits_stop_arrows_and_not_guns():
    red = [("10 Archers, 5 files", 6, 25, 0), ("6 Arquebusiers, 6 files", 12, 18, 0)]
    game = siege("chainmail", red, [("12 Heavy Foot, 6 files", 9, 13, 180)], castle(slits=True))
    with pytest.raises(Refusal, match="full cover"):
        card(game)
    assert card(game, "red-2").loss_odds[0].expected > 0


def test_those_who_keep_down_neither_shoot_nor_are_seen():
    game = siege("chainmail", [("10 Archers, 5 files", 9, 13, 180)], [("10 Archers, 5 files", 9, 25, 0)])
    play(game, Use("red-1", "keep down"))
    for pair in ("red-1", "blue-1"), ("blue-1", "red-1"):
        with pytest.raises(Refusal, match="keeping down"):
            card(game, *pair)


@pytest.mark.parametrize(
    ("y", "spotter", "shoots"), [(17, True, True), (15, True, False), (17, False, False)]
)
def test_bows_shoot_over_a_distant_wall_at_what_a_friend_sees(y, spotter, shoots):
    red = [("10 Archers, 5 files", 9, y, 0), ("4 Heavy Foot", 30, 5, 270) if spotter else FAR_OFF]
    game = siege("chainmail", red, [("10 Light Foot, 5 files", 9, 9, 180)])
    assert bool(game.referee.targets(game.state, get(game, "red-1"))) is shoots


def test_a_unit_on_a_tower_shoots_all_round():
    game = siege("chainmail", [("9 Archers, 3 files", 20, 13.5, 180)], [("8 Light Foot", 20, 3, 180)])
    assert card(game).loss_odds[0].expected > 0


def test_case_4_a_bombard_makes_a_breach_on_turn_16():
    game, left = siege("chainmail", [("Bombard", 9, 34, 0)], [GARRISON]), []
    for shot, turn in enumerate(range(1, 17, 3)):
        to_turn(game, turn)
        go_to(game, "red", "Artillery")
        assert "long" in game.referee.phase(game.state).sighting(game.state, get(game, "red-1"), (9, 13)).note
        play(game, Aim("red-1", (9, 12.9)), [shot + 1])
        left.append(strength(game, 9))
    assert left == [26, 20, 14, 8, 2, 0]
    assert game.state.survey.ground_at((9, 12)) == "breach"


def test_a_ball_harms_no_wall_with_the_wrong_colour_and_misses_those_on_top():
    game = siege("chainmail", [("Bombard", 9, 34, 0)], [("8 Heavy Foot, 4 files", 9, 13, 180)])
    go_to(game, "red", "Artillery")
    play(game, Aim("red-1", (9, 20)), [3])
    assert (strength(game, 9), get(game, "blue-1").figures) == (32, 8)


def test_case_5_a_catapult_that_hits_is_ranged_in_and_fells_the_section_on_turn_31():
    game = siege("chainmail", [("Heavy Catapult", 9, 42, 0)], [GARRISON])
    go_to(game, "red", "Artillery")
    odds = game.referee.phase(game.state).sighting(game.state, get(game, "red-1"), (9, 12)).forecast
    assert lines(odds)[f"Hits {at(game, 9).name}"] == f"{8 / 36:.0%}"
    play(game, Aim("red-1", (9, 12)), [4], [4])
    for turn in range(4, 32, 3):
        assert not at(game, 9).fallen
        to_turn(game, turn)
        go_to(game, "red", "Artillery")
        play(game, Aim("red-1", (8, 12)))
    assert at(game, 9).fallen


def test_case_5_those_on_a_falling_wall_die_on_1_to_3_and_the_rest_come_down_inside():
    blue = [("4 Heavy Foot, 4 files", 9, 13, 180), GARRISON]
    game = siege("chainmail", [("Bombard", 9, 34, 0)], blue, damage=(((9, 12), 30),))
    go_to(game, "red", "Artillery")
    events = play(game, Aim("red-1", (9, 12.9)), [3], [1, 3, 4, 6], [6, 6])
    assert "fall with" in story(events) and get(game, "blue-1").figures == 2
    assert game.state.survey.castle.is_inside(get(game, "blue-1").block.centre)


def test_a_burst_kills_on_the_wall_and_spares_those_behind_it():
    blue = [("8 Heavy Foot, 8 files", 9, 13, 180), ("8 Heavy Foot, 8 files", 9, 11, 180)]
    game = siege("chainmail", [("Heavy Catapult", 9, 42, 0)], blue)
    go_to(game, "red", "Artillery")
    odds = game.referee.phase(game.state).sighting(game.state, get(game, "red-1"), (9, 13.1))
    assert odds.swept.struck and {y for _, y in odds.swept.struck} == {12.5}


def mined():
    red = [("4 Heavy Foot", 3, 26, 0), ("4 Heavy Foot", 39, 26, 0), ("4 Heavy Foot", 20, 26, 0), FAR_OFF]
    game = siege("chainmail", red, [GARRISON], terms=SiegeTerms(mines=2, countermines=1), real_dice=False)
    for order in (
        Use("red-1", "mine", (3, 12)),
        Use("red-2", "mine", (39, 12)),
        Use("red-3", "decoy"),
        EndPhase(),
    ):
        game.give(order)
    game.give(Use("blue-1", "countermine", (9, 12)))
    return game


def test_case_11_a_countermine_kills_one_party_and_the_other_mine_makes_a_breach():
    game = mined()
    game.give(RealDice(True))
    to_turn(game, 6)
    with pytest.raises(Refusal, match="sapping"):
        play(game, advance(game.state.army(Side.RED)[0].id, 2))
    assert not at(game, 39).fallen
    to_turn(game, 7)
    assert "red-1" not in game.state.units and not at(game, 3).fallen
    assert at(game, 39).fallen and at(game, 39).area.bounds == (36, 11, 42, 13)
    play(game, advance("red-2", 2))


def test_each_side_sees_only_its_own_digging_and_a_save_keeps_it(tmp_path):
    write_save(tmp_path / "save.json", Game(mined(), dict.fromkeys(Side, HUMAN)))
    state = read_save(tmp_path / "save.json").battle.state
    red, blue = (view_of(state, side) for side in Side)
    assert (len(mines_of(red)), countermines_of(red)) == (2, ())
    assert (mines_of(blue), len(countermines_of(blue))) == ({}, 1)
    assert len({tuple(marker.kind for marker in blue.units[f"red-{n}"].markers) for n in (1, 2, 3)}) == 1


def breached(red, blue):
    return siege("chainmail", red, blue, damage=(((9, 12), 32),))


def work(game, name):
    go_to(game, name.partition("-")[0], "Move")
    play(game, Use(name, "abatis"))
    next_turn(game)


@pytest.mark.parametrize(("raided", "turns"), [(False, 3), (True, 5)])
def test_case_12_an_abatis_takes_three_turns_with_no_attacker_in_the_breach(raided, turns):
    game = breached([("2 Heavy Foot", 9, 14, 0), FAR_OFF], [("4 Heavy Foot", 9, 11, 180)])
    while not at(game, 9).has_abatis:
        if raided and game.state.clock.turn == 2:
            play(game, advance("red-1", 1.5))
            next_turn(game)
            game.give(Shift((Spot("red-1", Pose(9, 20, 0), 2),)))
        work(game, "blue-1")
    assert game.state.clock.turn - 1 == turns


def blocked(*red):
    game = breached([*red, FAR_OFF], [("4 Heavy Foot", 9, 11, 180), GARRISON])
    for _ in range(3):
        work(game, "blue-1")
    return game


@pytest.mark.parametrize(("engine", "y", "left"), [("Light Catapult", 36, 1), ("Heavy Catapult", 42, 0)])
def test_case_12_a_catapult_damages_an_abatis(engine, y, left):
    game = blocked((engine, 9, y, 0))
    go_to(game, "red", "Artillery")
    play(game, Aim("red-1", (9, 13)), [2], [2])
    assert (strength(game, 9), at(game, 9).has_abatis) == (left, bool(left))


def test_an_abatis_bars_the_way_shelters_its_men_and_is_pulled_down_in_three_unbroken_turns():
    game = blocked(("4 Heavy Foot", 9, 15, 0), ("10 Archers, 5 files", 9, 24, 0))
    with pytest.raises(Refusal, match="full cover"):
        card(game, "red-2")
    play(game, advance("red-1", 9))
    assert get(game, "red-1").block.pose.y == pytest.approx(12.25, abs=0.01)
    next_turn(game)
    work(game, "red-1")
    next_turn(game)
    for _ in range(3):
        assert at(game, 9).has_abatis
        work(game, "red-1")
    assert not at(game, 9).has_abatis


def test_case_14_a_giant_breaks_the_gate_in_13_turns():
    game = siege("chainmail", [("Giant", 24, 13, 0)], [GARRISON])
    to_turn(game, 13)
    assert strength(game, 24) == 1
    to_turn(game, 14)
    assert at(game, 24).fallen


def test_case_14_a_palisade_that_a_dragon_lights_on_turn_2_is_a_breach_after_turn_8():
    game = siege("chainmail", [("Dragon", 9, 18, 0)], [GARRISON], castle(wall="palisade"), real_dice=False)
    game.give(RealDice(True))
    to_turn(game, 2)
    go_to(game, "red", "Missiles")
    play(game, Use("red-1", "breath", (9, 12)))
    to_turn(game, 8)
    assert "On fire" in " ".join(describe_ground(game.state, (9, 12))[1]) and not at(game, 9).fallen
    to_turn(game, 9)
    assert at(game, 9).fallen and not at(game, 15).fallen


def test_a_giant_fights_men_on_a_rampart_from_the_ground():
    game = siege("chainmail", [("Giant", 9, 16, 0)], [("8 Heavy Foot, 4 files", 9, 13, 180)])
    play(game, advance("red-1", 9))
    assert [foe.id for foe in game.state.foes(get(game, "red-1"))] == ["blue-1"]


def test_case_17_cover_halves_the_dice_in_book_of_war():
    game = siege(
        "book-of-war", [("10 Archers, 10 files", 9, 20, 0)], [("8 Medium Infantry, 4 files", 9, 13, 180)]
    )
    table_kit.go_to(game, "red", "Attack")
    game.give(Attack("red-1", "blue-1"))
    (pool,) = game.state.asking.question.roll.pools
    assert (pool.dice, pool.need) == (10, 5)


def test_case_17_two_hill_giants_break_the_gate_in_10_turns():
    blue = [("4 Light Foot", 44, 4, 180)]
    game, turns = siege("book-of-war-2023", [("2 Hill Giants, 2 files", 24, 13, 0)], blue, real_dice=False), 0
    while not at(game, 24).fallen:
        table_kit.go_to(game, "red", "Attack")
        game.give(Use("red-1", "batter", (24, 12)))
        turns += 1
        assert strength(game, 24) == max(0, 37 - 4 * turns)
    assert turns == 10


@pytest.mark.parametrize(("rules", "foot"), [("chainmail", "Heavy Foot"), ("book-of-war", "Medium Infantry")])
def test_a_unit_is_dragged_up_a_wall_from_inside_and_down_again(rules, foot):
    game = siege(rules, [(f"9 {foot}, 3 files", 12, 11, 180)], [(f"4 {foot}", 44, 44, 0)])
    player = Player(Game(game, dict.fromkeys(Side, HUMAN)))
    player.settle()
    player.drag(player.on("red-1"), player.pixel(12, 12))
    block = get(game, "red-1").block
    assert (block.ranks, block.pose.y, block.pose.heading) == pytest.approx((2, 13, 180))
    with pytest.raises(Refusal, match="whole move"):
        game.give(Use("red-1", "change level", (12, 5)))
    while game.state.clock.turn == 1:
        end(game)
    table_kit.go_to(game, "red", "Move")
    game.give(Use("red-1", "change level", (12, 5)))
    assert get(game, "red-1").block.extent[3] == pytest.approx(11, abs=0.01)


def test_a_unit_slides_along_its_wall_at_half_speed_and_passes_to_a_tower():
    game = siege("chainmail", [("8 Heavy Foot, 4 files", 12, 13, 180)], [FAR_OFF])
    player = Player(Game(game, dict.fromkeys(Side, HUMAN)))
    player.settle()
    player.drag(player.pixel(12, 10.5), player.pixel(17, 10.9))  # as they are drawn, up on the wall
    assert (get(game, "red-1").block.pose.x, get(game, "red-1").spent) == pytest.approx((16, 8), abs=0.01)
    next_turn(game)
    play(game, Use("red-1", "change level", (20, 12)))
    assert game.state.level_of(get(game, "red-1")) == 2


def test_a_gate_is_worked_from_inside_and_not_shut_on_anyone():
    game = siege(
        "chainmail", [("4 Heavy Foot, 2 files", 24, 11, 180), ("4 Heavy Foot, 2 files", 24, 13, 0)], [FAR_OFF]
    )
    with pytest.raises(Refusal):
        play(game, Use("red-2", "gate"))
    play(game, Use("red-1", "gate"))
    play(game, advance("red-2", 1))
    assert at(game, 24).is_open and get(game, "red-2").block.pose.y == pytest.approx(12)
    next_turn(game)
    with pytest.raises(Refusal, match="in the gateway"):
        play(game, Use("red-1", "gate"))


def test_pointing_at_a_wall_gives_its_strength():
    game = siege("chainmail", [FAR_OFF], [GARRISON], damage=(((24, 12), 21),))
    title, said = describe_ground(game.state, (24, 12))
    assert (title, said[0]) == ("The gate", "Strength 16 of 37.")
