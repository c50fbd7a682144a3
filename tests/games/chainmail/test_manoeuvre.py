"""The turn, moves, charges, ground, formations and fatigue."""

import pytest

from board.engine.movement.drag import Drag
from board.engine.orders import Answer, Command, EndPhase, Move, Reform, Refusal
from board.table.block import Arc
from board.table.march import Go, Wheel
from tests.chainmail_kit import advance, battle, charge, end, get, go_to, next_turn, place, play, story, unit
from tests.table_kit import patch, phase


def alone(line, *pieces, **options):
    return battle([unit(line, 40, 80)], [], *pieces, **options)


def gone(game):
    return round(80 - place(game, "red-1")[1], 2)


def test_the_winner_of_the_initiative_may_move_second_and_ties_are_rolled_again():
    game = alone("4 Heavy Foot")
    go_to(game, "blue", "Move")
    game.give(EndPhase())
    for face in 3, 3, 5, 2:
        game.give(Answer((face,)))
    question = game.state.asking.question
    assert (question.side, question.choices) == ("red", ("Move first", "Move second"))
    game.give(Answer((1,)))
    assert phase(game) == ("blue", "Move")


@pytest.mark.parametrize(
    ("line", "kind", "inches"),
    [
        ("4 Heavy Foot", "rough", 9),
        ("4 Heavy Foot", "field", 9),
        ("4 Heavy Foot", "hedge", 1 + 8 / 2),
        ("4 Heavy Foot", "marsh", 1 + 8 / 2),
        ("4 Heavy Foot", "woods", 1),
        ("4 Heavy Foot", "pond", 1),
        ("1 Bombard", "marsh", 1),
    ],
)
def test_ground_slows_or_bars_a_move(line, kind, inches):
    game = alone(line, patch(kind, 20, 40, 60, 79))
    play(game, advance("red-1", 30))
    assert gone(game) == inches


def test_open_order_costs_half_a_move_and_may_enter_woods():
    game = alone("4 Heavy Foot", patch("woods", 20, 40, 60, 79.5))
    play(game, Command("red-1", "open order"))
    play(game, advance("red-1", 9))
    assert (gone(game), get(game, "red-1").block.width) == (0.5 + 4 / 2, 8)
    next_turn(game)
    with pytest.raises(Refusal, match="in the woods"):
        game.give(Command("red-1", "close order"))


def test_a_stream_takes_six_inches_to_cross():
    game = alone("4 Longbowmen", patch("stream", 0, 76, 96, 78))
    play(game, advance("red-1", 30))
    assert gone(game) == 2 + 2 + (12 - 2 - 6)


def test_a_river_stops_a_unit_on_each_bank():
    game = alone("4 Light Horse", patch("river", 0, 75, 96, 78))
    banks = []
    for _ in range(2):
        play(game, advance("red-1", 30))
        banks.append(gone(game))
        next_turn(game)
    assert banks == [2, 5]


@pytest.mark.parametrize(
    ("line", "road_ends", "inches"),
    [("2 Medium Horse", 0, 24), ("2 Medium Horse", 70, 18), ("2 Heavy Foot", 0, 9)],
)
def test_only_horse_and_wheels_gain_from_a_road_and_only_by_keeping_to_it(line, road_ends, inches):
    game = alone(line, patch("road", 39, road_ends, 41, 96))
    play(game, advance("red-1", 40))
    assert gone(game) == inches


@pytest.mark.parametrize(
    ("line", "turns", "cost"),
    [
        ("2 Heavy Foot", [30], 2.25),
        ("2 Heavy Foot", [10, 20], 2.25),
        ("2 Heavy Foot", [40, 40], 4.5),
        ("2 Heavy Foot", [100], 9),
        ("2 Levies", [30], 4.5),
        ("2 Swiss", [90], 3),
    ],
)
def test_the_net_turn_in_one_place_is_priced_by_its_angle(line, turns, cost):
    game = alone(line)
    for degrees in turns:
        play(game, Move("red-1", (Wheel(degrees),)))
    # A second wheel within the same price still pays for the ground that the front centre covers.
    assert cost <= get(game, "red-1").spent <= cost + 0.35 * (turns == [10, 20]) + 1e-9
    assert place(game, "red-1")[2] == sum(turns)


def test_troops_do_not_step_sideways():
    with pytest.raises(Refusal, match="straight ahead"):
        alone("4 Heavy Foot").give(Move("red-1", (Go(1, Arc.LEFT),)))


def test_nobody_slips_past_within_an_inch_of_an_enemy():
    for enemy_at, inches in (42.5, 4), (43.1, 9):
        game = battle([unit("2 Heavy Foot", 40, 80)], [unit("2 Heavy Foot", enemy_at, 76, 180)])
        play(game, advance("red-1", 9))
        assert (gone(game), game.state.engagements) == (inches, ())


def test_a_square_takes_two_moves_from_line_and_moves_at_half_speed():
    game = alone("16 Heavy Foot, 8 files")
    play(game, Command("red-1", "square"))
    assert not get(game, "red-1").block.outward
    next_turn(game)
    assert (get(game, "red-1").block.outward, get(game, "red-1").block.files) == (True, 4)
    next_turn(game)
    play(game, advance("red-1", 9))
    assert gone(game) == 4.5
    with pytest.raises(Refusal, match="Only foot"):
        alone("9 Light Horse").give(Command("red-1", "square"))


def test_a_frontage_set_a_file_at_a_time_costs_half_a_move_and_a_column_a_whole_one():
    game = alone("16 Heavy Foot, 8 files")
    spent = []
    for files in 7, 6, 4, 3:
        play(game, Reform("red-1", files))
        spent.append(get(game, "red-1").spent)
    assert spent == [4.5, 4.5, 4.5, 9]


def test_a_new_rank_cannot_form_off_the_table():
    with pytest.raises(Refusal, match="edge of the table"):
        battle([unit("14 Light Horse, 7 files", 40, 92)], []).give(Reform("red-1", 6))


def facing(inches, *pieces, x=40):
    return battle([unit("4 Heavy Horse", 40, 80)], [unit("4 Heavy Foot", x, 80 - inches, 180)], *pieces)


def dragged(game):
    target = get(game, "blue-1").block.centre
    drag = Drag((target[0] - 40, target[1] - 80), target)
    return game.referee.phase(game.state).drag_rules.drag(game.state, [get(game, "red-1")], drag)


def test_a_charge_goes_further_than_a_move_but_must_arrive():
    game = facing(17.9)
    play(game, dragged(game).order)
    assert gone(game) == 17.9
    with pytest.raises(Refusal, match="must reach an enemy"):
        facing(18.1).give(charge("red-1"))


@pytest.mark.parametrize(
    ("piece", "allowed"),
    [
        (patch("rough", 30, 74, 50, 76), False),
        (patch("hill", 30, 50, 50, 76), False),
        (patch("hill", 30, 74, 50, 96), True),
        (patch("hill", 38, 76, 90, 84), False),
    ],
    ids=["rough", "uphill", "downhill", "along the slope"],
)
def test_ground_that_bars_a_charge_leaves_an_ordinary_move_into_contact(piece, allowed):
    plan = dragged(facing(7, piece))
    assert (plan.order.charge, "No charge" in plan.warning) == (allowed, not allowed)


@pytest.mark.parametrize(("enemy_at", "dragged_by"), [(10, 14), (15, 15.5)])
def test_dragging_a_units_front_into_an_enemy_is_a_charge_wherever_the_pointer_is(enemy_at, dragged_by):
    game = facing(enemy_at)
    drag = Drag((0, -dragged_by), (40, 81.9 - dragged_by))
    assert game.referee.phase(game.state).drag_rules.drag(game.state, [get(game, "red-1")], drag).order.charge


def test_a_charge_bends_by_no_more_than_45_degrees():
    assert dragged(facing(10, x=48)).order.charge
    with pytest.raises(Refusal, match="no more than 45"):
        facing(14, x=46).give(Move("red-1", (Wheel(40), Go(4), Wheel(-40), Go(20)), charge=True))


def test_a_unit_in_melee_cannot_leave():
    game = facing(5)
    play(game, advance("red-1", 9))
    end(game)
    with pytest.raises(Refusal, match="in melee"):
        game.give(advance("blue-1", 1))


@pytest.mark.parametrize(
    ("line", "pieces", "turns"),
    [("4 Heavy Foot", [], 5), ("4 Swiss", [], 10), ("4 Heavy Foot", [patch("hill", 20, 10, 60, 90)], 3)],
)
def test_marching_tires_a_unit_and_one_turn_of_rest_restores_it(line, pieces, turns):
    game = alone(line, *pieces)
    for turn in range(1, turns + 1):
        play(game, advance("red-1", 1))
        assert ("are tired" in story(end(game))) == (turn == turns)
        next_turn(game)
    next_turn(game)
    assert "have rested" in story(game.events)


def test_three_turns_of_hard_rain_bring_mud_that_halves_movement():
    games = (battle([unit("4 Heavy Foot", 40, 80)], [], weather="on", seed=seed) for seed in range(99))
    game = next(other for other in games if other.referee.conditions(other.state) == "Weather: light rain")
    for turn in range(1, 4):
        assert "mud" not in game.referee.conditions(game.state)
        end(game)
        end(game, *[[6]] * (turn % 2))
    play(game, advance("red-1", 9))
    assert gone(game) == 4.5
