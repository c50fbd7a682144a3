"""The 2023 edition's differences and abilities, in play. Expected values are worked out from the rules."""

import pytest

from board.engine.orders import Answer, Attack, EndPhase, Move, Refusal, Use
from board.engine.visibility import view_of
from board.games.book_of_war import counters
from board.table.block import Arc
from board.table.march import Go
from board.table.sides import Side
from rules.book_of_war.preparation import roll_weather
from tests.games.book_of_war.kit import (
    ATTACK,
    EDITION,
    attacking,
    blue,
    first_pool,
    harm,
    next_turn,
    pools,
    red,
    table,
)
from tests.table_kit import go_to, patch, phase, rolls_in, with_dice

ROUGH = patch("rough", 10, 10, 40, 40)
CHARGE = Move("red-1", (Go(6),))


@pytest.mark.parametrize(
    ("defenders", "weather", "holds_on"),
    [
        ("2 Light Foot", "sunny", 9 - 1 - 1),
        ("2 Elf Light Foot", "sunny", 9 - 1 - 1 - 1),
        ("2 Orc Light Foot", "cloudy", 9 - 1 - 1 + 1),
        ("2 Orc Light Foot", "sunny", 9 - 1 - 1 + 1 + 1),
        ("2 Hobgoblin Med Foot", "sunny", 9 - 1 - 1 + 1 - 1),
        ("2 Light Foot, led by Lord, 9th Level", "sunny", 9 - 1 - 1 - 1),
    ],
)
def test_morale_needs_nine_with_alignment_leader_and_abilities(defenders, weather, holds_on):
    for total in holds_on, holds_on - 1:
        game = attacking("1 Light Foot", defenders, weather=weather)
        with_dice(game, ATTACK, [6], [total // 2, total - total // 2])
        assert game.state.units["blue-1"].routed == (total < holds_on)


@pytest.mark.parametrize(("face", "weather"), list(enumerate(["Sunny"] * 3 + ["Cloudy"] * 2 + ["Rain"], 1)))
def test_the_weather_is_one_die(face, weather):
    rolling = roll_weather(EDITION.edition)
    assert next(rolling).sides == [6]
    with pytest.raises(StopIteration) as rolled:
        rolling.send(face)
    assert rolled.value.value.name == weather.lower()


@pytest.mark.parametrize(
    ("line", "inches"), [("4 Light Foot", 6), ("2 Light Horse", 6), ("1 Red Dragon", 12)]
)
def test_rain_is_bad_weather_even_for_fliers(line, inches):
    game = table([red(line, y=40)], [blue("1 Light Foot", 2, 2)], weather="rain")
    game.give(Move("red-1", (Go(30),)))
    assert game.state.units["red-1"].block.pose.y == pytest.approx(40 - inches)


def test_pikes_strike_with_their_melee_dice_and_double_damage():
    game = table([red("3 Medium Horse", y=28)], [blue("8 Pikemen, 4 files")])
    events = with_dice(game, CHARGE, [5, 1, 1, 1, 1, 1, 1, 1], [6, 6])
    assert pools(events)[0] == (8, 5)
    assert harm(game, "red-1") == (2, 0)


def test_pikes_do_not_strike_in_rain():
    game = table([red("4 Light Foot", y=26)], [blue("8 Pikemen, 4 files")], weather="rain")
    assert not rolls_in(game.give(CHARGE))
    assert game.state.engagements


def test_pikes_have_no_reach():
    game = table([red("4 Pikemen")], [blue("4 Light Foot", y=23.5)])
    assert game.referee.targets(game.state, game.state.units["red-1"]) == []


@pytest.mark.parametrize(
    ("attackers", "defenders", "conditions", "dice", "need"),
    [
        ("4 Pikemen", "4 Light Foot", {}, 8, 4),
        ("4 Pikemen", "4 Light Foot", {"weather": "rain"}, 4, 4),
        ("3 Light Horse", "4 Light Foot", {"weather": "rain"}, 3, 4),
        ("3 Orc Light Foot", "4 Light Foot", {"weather": "sunny"}, 3, 5),
        ("3 Orc Light Foot", "4 Light Foot", {"weather": "off"}, 3, 4),
        ("2 Hill Giants", "4 Medium Foot", {}, 2, 5 - 2),
        ("2 Hill Giants", "4 Dwarf Medium Foot", {}, 2, 5 - 2 + 1),
        ("3 Bugbears", "4 Dwarf Medium Foot", {}, 3, 5 - 1),
        ("1 Lord, 15th Level", "4 Heavy Foot", {}, 4, 1),
        ("1 Lord, 15th Level", "4 Heavy Horse", {}, 1, 1),
        ("4 Light Foot", "1 Lord, 9th Level", {}, 1, 7 - 1),
        ("12 Crossbows, 3 files", "4 Light Foot", {"gap": 4}, 12, 4),
        ("4 Archers", "4 Light Foot", {"gap": 4, "weather": "rain"}, 8, 5),
        ("4 Halfling Slingers", "4 Medium Foot", {"gap": 4}, 8, 5 - 1),
        ("4 Halfling Slingers", "4 Medium Foot", {}, 4, 5),
        ("1 Elephant Archers", "4 Medium Foot", {"gap": 4}, 4, 5),
        ("1 Cloud Giant", "4 Heavy Foot", {"gap": 19}, 1, 1),
    ],
)
def test_dice_and_scores(attackers, defenders, conditions, dice, need):
    assert first_pool(attackers, defenders, **conditions) == (dice, need)


def test_pikes_roll_half_dice_off_open_ground():
    assert first_pool("4 Pikemen", "4 Light Foot", ROUGH) == (4, 4)


@pytest.mark.parametrize(
    ("attackers", "gap", "faces", "hits"),
    [
        ("1 Hill Giants", 0, [6], 2),
        ("1 Hill Giants", 4, [6], 2),
        ("1 Stone Giants", 4, [6], 3),
        ("1 Stone Giants", 0, [6], 2),
        ("1 Elephant Archers", 4, [6, 6, 6, 1], 3),
        ("3 Ogres", 0, [6, 6, 6], 4),
        ("3 Ogres", 0, [6, 1, 1], 1),
    ],
)
def test_damage(attackers, gap, faces, hits):
    game = attacking(attackers, "3 Fire Giants", gap=gap)
    with_dice(game, ATTACK, faces)
    assert harm(game) == (3, hits)


def test_horse_archers_cannot_shoot_in_rain():
    game = table([red("4 Horse Archers")], [blue("4 Light Foot", y=20)], weather="rain")
    with pytest.raises(Refusal, match="can't shoot in the rain"):
        game.referee.prospect(game.state, *game.state.units.values())


def test_a_split_move_uses_the_rest_of_the_move_after_a_shot():
    game = table([red("2 Horse Archers", y=34)], [blue("10 Heavy Foot", y=20)])
    game.give(Move("red-1", (Go(10),)))
    game.give(EndPhase())
    assert pools(game.give(ATTACK))[0] == (2, 6)
    assert phase(game) == ("red", "Split move")
    game.give(Move("red-1", (Go(20, Arc.REAR),)))
    assert game.state.units["red-1"].block.pose.y == pytest.approx(24 + 14 / 2)


@pytest.mark.parametrize(("line", "inches"), [("2 Horse Archers", 0), ("2 Dwarf Cranequiniers", 2)])
def test_no_split_move_for_those_that_stood_or_lack_it(line, inches):
    game = table([red(line, y=28)], [blue("10 Light Foot", y=22)])
    if inches:
        game.give(Move("red-1", (Go(inches),)))
    game.give(EndPhase())
    game.give(ATTACK)
    assert phase(game)[0] == "blue"


@pytest.mark.parametrize(("inches", "expected"), [(6, [(4, 3), (4, 5)]), (7, [(4, 3)])])
def test_a_melee_shot_follows_the_melee_unless_they_moved_more_than_half(inches, expected):
    game = table([red("2 Elephant Archers", y=24 + inches)], [blue("2 Fire Giants")])
    game.give(Move("red-1", (Go(12),)))
    game.give(EndPhase())
    assert pools(game.give(ATTACK))[:2] == expected


def test_trolls_heal_a_hit_a_figure_after_the_enemys_turn():
    game = attacking("4 Light Foot", "2 Trolls")
    with_dice(game, ATTACK, [6, 6, 6, 1])
    assert phase(game) == ("blue", "Move")
    assert harm(game) == (2, 3 - 2)


def test_a_missile_hit_on_a_solo_must_be_confirmed():
    for confirming, left in ([3, 4], 2), ([2, 3], 1):
        game = attacking("2 Crossbows", "1 Titan", gap=4)
        with_dice(game, ATTACK, [6, 6], confirming)
        assert harm(game) == (1, 2 - left)


def test_a_ward_stops_light_missiles_but_not_stones_or_solos():
    def can_shoot(line):
        game = table([red(line)], [blue("1 Lich & Wyvern", y=20)])
        return bool(game.referee.targets(game.state, game.state.units["red-1"]))

    assert [can_shoot(text) for text in ("4 Crossbows", "1 Hill Giants", "1 Cloud Giant")] == [
        False,
        True,
        True,
    ]


def test_only_one_figure_a_turn_fights_a_solo_and_its_rear_counts_once():
    game = table(
        [red("3 Light Foot"), red("3 Light Foot", y=23.5, heading=180), red("1 Archers", y=40)],
        [blue("1 Titan"), blue("1 Light Foot", y=36, heading=0)],
    )
    game.give(EndPhase())
    assert pools(with_dice(game, Attack("red-2", "blue-1"), [1])) == [(1, 5)]
    assert game.referee.targets(game.state, game.state.units["red-1"]) == []


def test_one_pike_strikes_a_solo_with_the_rear_bonus():
    game = table([red("1 Titan", y=28)], [blue("8 Pikemen, 4 files")])
    assert pools(with_dice(game, CHARGE, [1, 1])) == [(2, 5)]


def test_fear_tests_a_unit_once_and_routs_it_before_any_blow():
    game = attacking("1 Lich & Wyvern", "10 Heavy Foot")
    assert pools(with_dice(game, ATTACK, [4, 3])) == [(2, 9 - 1)]
    assert game.state.units["blue-1"].routed
    assert harm(game) == (10, 0)
    game = attacking("1 Lich & Wyvern", "10 Heavy Foot")
    with_dice(game, ATTACK, [4, 4], [1], [6, 6])
    next_turn(game)
    assert [roll.roll.purpose for roll in rolls_in(with_dice(game, ATTACK, [1]))] == ["melee"]


def breathe(game, *first, answer=0):
    with_dice(game, ATTACK, *first)
    assert game.state.asking.question.kind == "breathing"
    game.give(Answer((answer,)))


@pytest.mark.parametrize(
    ("dragon", "target", "after"),
    [
        ("Red", "12 Light Foot, 3 files", (10, 0)),
        ("Red", "4 Light Foot", (3, 0)),
        ("Red", "6 Heavy Horse, 2 files", (5, 0)),
        ("White", "2 Fire Giants", (2, 9)),
        ("Red", "2 Frost Giants", (1, 0)),
        ("Gold", "2 Fire Giants", (1, 0)),
    ],
)
def test_breath_covers_two_inches_of_depth_and_is_capped_at_health(dragon, target, after):
    game = attacking(f"1 {dragon} Dragon", target)
    breathe(game, [6, 6])
    assert harm(game) == after


@pytest.mark.parametrize(("dragon", "giants"), [("Red", "Fire"), ("White", "Frost")])
def test_the_immune_take_nothing_and_no_breath_is_spent(dragon, giants):
    game = attacking(f"1 {dragon} Dragon", f"2 {giants} Giants")
    with_dice(game, ATTACK, [6, 6], [1])
    assert harm(game) == (2, 1)
    assert "breath" not in game.state.units["red-1"].get(counters.USED)


@pytest.mark.parametrize(("save", "left"), [([5, 5], 1), ([5, 4], 0)])
def test_a_solo_saves_against_breath(save, left):
    game = attacking("1 Red Dragon", "1 Titan")
    breathe(game)
    game.give(Answer(tuple(save)))
    assert harm(game) == (left, 0)


def test_there_are_three_breaths_and_one_may_be_saved():
    game = table([red("1 Red Dragon")], [blue("60 Heavy Foot, 6 files")])
    asked = []
    for turn in range(5):
        go_to(game, "red", "Attack")
        with_dice(game, ATTACK, *[[6, 6]] * (not turn))
        asked.append(game.state.asking.question.kind == "breathing")
        if asked[-1]:
            game.give(Answer((int(turn == 1),)))
        game.give(Answer((1,)))
        game.give(Answer((6, 6)))
    assert asked == [True, True, True, True, False]


def test_a_flier_passes_over_everything_and_dodges_the_pike_strike():
    blues = [blue("8 Pikemen, 4 files", y=20), blue("8 Light Foot, 8 files", y=30)]
    game = table([red("1 Red Dragon", y=42)], blues, patch("pond", 10, 32, 40, 38))
    assert not rolls_in(game.give(Use("red-1", "fly", (24, 19.9))))
    assert game.state.foes(game.state.units["red-1"]) == [game.state.units["blue-1"]]


def test_a_flight_stops_at_its_range_and_pays_nothing_for_the_ground():
    for order in Use("red-1", "fly", (24, 2)), Move("red-1", (Go(40),)):
        game = table([red("1 Red Dragon", y=42)], [blue("1 Light Foot", 2, 2)], ROUGH)
        game.give(order)
        assert game.state.units["red-1"].block.pose.y == pytest.approx(42 - 24)


def test_a_teleport_opens_a_melee_as_a_rear_attack_once_a_game():
    game = table([red("2 Unicorn Warriors", y=46)], [blue("30 Pikemen, 6 files", y=12)])
    assert not rolls_in(game.give(Use("red-1", "teleport", (24, 11.9))))
    game.give(EndPhase())
    assert pools(with_dice(game, ATTACK, [1] * 6)) == [(6, 4 - 1 - 1)]
    next_turn(game, "Move")
    with pytest.raises(Refusal):
        game.give(Use("red-1", "teleport", (24, 40)))
    game.give(EndPhase())
    assert pools(with_dice(game, ATTACK, [1] * 6)) == [(6, 4 - 1)]


WOOD = patch("woods", 18, 10, 30, 20)


def seen_by(game, side):
    return set(view_of(game.state, side).units)


def test_woods_cover_hides_troops_only_while_they_are_in_woods():
    game = table([red("4 Elf Archers", y=22)], [blue("4 Light Foot", 4, 4)], WOOD)
    assert "red-1" in seen_by(game, Side.BLUE)
    game.give(Move("red-1", (Go(3),)))
    assert "red-1" not in seen_by(game, Side.BLUE)
    game.give(Move("red-1", (Go(2, Arc.REAR),)))
    assert "red-1" in seen_by(game, Side.BLUE)


def test_the_invisible_cannot_be_attacked_until_they_attack():
    game = table([red("4 Archers")], [blue("2 Elf Elite Archers", y=18)])
    assert seen_by(game, Side.RED) == {"red-1"}
    game.give(EndPhase())
    assert phase(game) == ("blue", "Move")
    game.give(EndPhase())
    game.give(Attack("blue-1", "red-1"))
    assert "blue-1" in seen_by(game, Side.RED)


@pytest.mark.parametrize(("inches", "found"), [(5.9, False), (6, True)])
def test_detection_finds_the_hidden_when_a_move_ends(inches, found):
    game = table([red("2 Unicorn Warriors", y=45)], [blue("4 Bugbears", y=15)], WOOD)
    game.give(Move("red-1", (Go(inches),)))
    assert ("blue-1" in seen_by(game, Side.RED)) == found


def test_troops_that_walk_into_a_hidden_unit_stop_and_find_it_for_good():
    game = table([red("4 Light Foot", y=22)], [blue("4 Bugbears", y=18)], WOOD)
    game.give(Move("red-1", (Go(12),)))
    assert game.state.units["red-1"].block.pose.y == pytest.approx(18, abs=0.01)
    game.give(Move("red-1", (Go(1, Arc.REAR),)))
    assert "blue-1" in seen_by(game, Side.RED)
