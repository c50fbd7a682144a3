"""Missiles and artillery on the table."""

import pytest

from board.engine.orders import Aim, Answer, Attack, Command, FightAll, Refusal
from tests.chainmail_kit import advance, battle, charge, end, get, go_to, next_turn, play, story, unit
from tests.table_kit import patch, phase, rolls_in

SHOOT = Attack("red-1", "blue-1")


def foot(y=40, x=40):
    return unit("40 Heavy Foot, 10 files", x, y, 180)


def why_no_shot(game):
    with pytest.raises(Refusal) as refusal:
        game.referee.prospect(game.state, get(game, "red-1"), get(game, "blue-1"))
    return str(refusal.value)


@pytest.mark.parametrize(
    ("line", "moved", "throws", "left"),
    [
        ("10 Archers", 0, [[6], [6]], 34),
        ("10 Archers", 4.5, [[6]], 37),
        ("10 Archers", 5, [[4], [3], [6]], 37),
        ("10 Archers", 5, [[3], [3]], 40),
        ("10 Crossbowmen", 0, [[6]], 37),
    ],
)
def test_the_rate_of_fire_depends_on_the_weapon_and_the_move(line, moved, throws, left):
    game = battle([unit(line, 40, 52)], [foot()])
    if moved:
        play(game, advance("red-1", moved))
    go_to(game, "red", "Missiles")
    play(game, FightAll(), *throws)
    assert (get(game, "blue-1").figures, game.state.clock.turn) == (left, 2)


def test_fire_is_simultaneous_so_the_dead_still_shoot():
    game = battle([unit("10 Crossbowmen", 40, 52)], [unit("4 Crossbowmen", 40, 40, 180)])
    go_to(game, "red", "Missiles")
    play(game, SHOOT, [6])
    assert (phase(game), get(game, "blue-1").hits) == (("blue", "Missiles"), 4)
    play(game, Attack("blue-1", "red-1"), [6])
    assert (get(game, "red-1").figures, "blue-1" in game.state.units) == (8, False)


def test_horse_shoot_all_round_their_left_and_foot_only_ahead():
    def targets(line, x):
        game = battle([unit(line, 40, 50)], [foot(56, x)])
        return len(game.referee.targets(game.state, get(game, "red-1")))

    assert [targets("6 Light Horse Archers", x) for x in (27, 53)] + [targets("6 Archers", 27)] == [1, 0, 0]


def test_only_two_ranks_shoot_unless_from_higher_ground():
    def firers(*pieces):
        game = battle([unit("15 Archers, 5 files", 40, 50)], [foot()], *pieces)
        return (
            game.referee.prospect(game.state, get(game, "red-1"), get(game, "blue-1")).forecast.lines[0].label
        )

    assert [firers(), firers(patch("hill", 30, 48, 50, 60))] == [
        "10 firers in 1 group",
        "15 firers in 2 groups",
    ]


@pytest.mark.parametrize(
    ("line", "screen_at", "target", "reason"),
    [
        ("10 Crossbowmen", 44, foot(), "only bows"),
        ("10 Archers", 46, foot(), 'over 3" away'),
        ("10 Archers", 44, foot(38), 'within 10"'),
        ("10 Archers", 44, unit("10 Armored Foot", 40, 40, 180), "full armor"),
    ],
)
def test_the_limits_of_indirect_fire(line, screen_at, target, reason):
    assert reason in why_no_shot(
        battle([unit(line, 40, 49), unit("30 Levies, 30 files", 40, screen_at)], [target])
    )


def test_nobody_shoots_into_a_melee_or_through_a_wood():
    game = battle([unit("10 Archers", 48, 50), unit("2 Heavy Foot", 36, 42)], [foot()])
    play(game, advance("red-2", 5))
    assert "in melee" in why_no_shot(game)
    assert "can't see" in why_no_shot(
        battle([unit("10 Archers", 40, 50)], [foot()], patch("woods", 20, 43, 60, 46))
    )


def test_pass_through_fire_comes_at_the_middle_of_the_move_and_costs_the_firers_their_own():
    game = battle([unit("12 Light Horse, 6 files", 40, 66)], [unit("6 Archers", 40, 40, 180)])
    game.give(advance("red-1", 24))
    assert 'passing 14" from Archers' in game.state.asking.question.text
    events = play(game, Answer((0,)), [1])
    assert (get(game, "red-1").figures, round(get(game, "red-1").block.pose.y, 2)) == (10, 42)
    assert len(rolls_in(events)) == 1
    end(game)
    with pytest.raises(Refusal, match="shot at passing troops"):
        game.give(advance("blue-1", 1))


def test_a_charge_that_is_broken_by_fire_on_the_way_never_arrives():
    game = battle([unit("8 Light Horse, 4 files", 40, 66)], [unit("6 Archers", 40, 40, 180)])
    play(game, charge("red-1"), [1], [3, 4])
    assert ("red-1" in game.state.units, game.state.engagements) == (False, ())


def test_horse_archers_split_their_move_and_may_be_shot_at_in_the_pause():
    game = battle([unit("10 Mongols, 5 files", 40, 62)], [unit("20 Crossbowmen, 4 files", 40, 40, 180)])
    play(game, advance("red-1", 5))
    play(game, SHOOT, "Shoot", [1], [1])
    assert (get(game, "blue-1").figures, get(game, "red-1").figures) == (16, 7)
    assert game.referee.pace(game.state, get(game, "red-1")).left == 12
    with pytest.raises(Refusal, match="Only horse archers"):
        battle([unit("10 Archers", 40, 50)], [foot()]).give(SHOOT)


def test_thrown_weapons_meet_a_charge():
    game = battle([unit("12 Medium Horse, 6 files", 40, 60)], [unit("10 Heavy Foot Throwers", 40, 40, 180)])
    assert "hurl their weapons" in story(play(game, charge("red-1"), [1]))
    assert (get(game, "red-1").figures, len(game.state.engagements)) == (9, 1)


def test_a_burst_kills_every_figure_that_it_touches_friends_too():
    """A disc of radius 1 on a corner shared by four bases touches only those; the next lie along its rim."""
    game = battle([unit("1 Light Catapult", 40, 60), unit("20 Levies, 10 files", 40, 44)], [foot()])
    go_to(game, "red", "Artillery")
    play(game, Aim("red-1", (40, 38)), [3], [3])
    assert get(game, "blue-1").figures == 36
    go_to(game, "red", "Artillery")
    play(game, Aim("red-1", (40, 40)), [1], [5])
    assert (get(game, "red-2").figures, game.state.clock.turn) == (16, 4)


@pytest.mark.parametrize(
    ("line", "point", "reason"),
    [
        ("1 Light Catapult", (40, 50), "Too near"),
        ("1 Light Catapult", (40, 29), "Out of range"),
        ("1 Light Catapult", (60, 45), "Outside the arc"),
        ("1 Light Catapult", (float("nan"), 45), "Out of range"),
        ("1 Light Field Gun", (30, 44), "into woods"),
    ],
)
def test_an_aim_must_be_in_range_and_arc(line, point, reason):
    game = battle([unit(line, 40, 60)], [foot()], patch("woods", 28, 42, 32, 46))
    go_to(game, "red", "Artillery")
    with pytest.raises(Refusal, match=reason):
        game.give(Aim("red-1", point))


def test_drift_swings_the_rod_and_its_odds_are_exact():
    game = battle([unit("1 Light Field Gun", 40, 60)], [unit("1 Heavy Foot", 40, 40, 180), foot(10, 80)])
    go_to(game, "red", "Artillery")
    unit_odds = (
        game.referee.phase(game.state)
        .sighting(game.state, get(game, "red-1"), (40, 39.5))
        .forecast.loss_odds[0]
    )
    # At 20" a drift of 1.5" in 30 is 1" wide: more than half the rod and half the base together.
    assert unit_odds.losses == pytest.approx((4 / 6, 2 / 6))


def test_a_marsh_stops_a_ball_but_a_bombard_can_lob_over_it():
    game = battle([unit("1 Bombard", 40, 70)], [foot()], patch("marsh", 20, 55, 60, 58))
    go_to(game, "red", "Artillery")
    with pytest.raises(Refusal, match="No shot reaches"):
        game.give(SHOOT)
    play(game, Command("red-1", "lob"))
    # A disc of radius 1.75 on the middle of a block four deep touches 4 by 4 bases.
    assert "kills 16 of Heavy Foot" in story(play(game, Aim("red-1", (40, 38)), [2], [2], [6, 6]))


def test_an_engine_that_has_moved_waits_its_turns_per_shot():
    game = battle([unit("1 Light Field Gun", 40, 60)], [foot()])
    play(game, advance("red-1", 1))
    next_turn(game)
    go_to(game, "red", "Artillery")
    assert game.state.clock.turn == 4
