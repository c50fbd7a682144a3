import math

import pytest
import shapely

from board.engine.movement.drag import Drag
from board.engine.orders import EndPhase, Move, Reform, Refusal
from board.table.block import Arc
from board.table.contact import touches
from board.table.march import Face, Go, Wheel
from board.table.reach import reach_of
from board.table.sides import Side
from tests import chainmail_kit
from tests.table_kit import assert_sound, battle, go_to, patch, unit

FAR = [unit("4 Light Infantry", 44, 2, 180)]


def foot(*pieces, line="8 Light Infantry, 4 files", **options):
    """3 inches wide and 1.5 deep, with 12 of move, facing up the table from (20, 40)."""
    return battle([unit(line, 20, 40)], FAR, *pieces, **options)


def move(game, *steps, name="red-1"):
    game.give(Move(name, steps))
    assert_sound(game)
    return game.state.units[name]


def drag(game, pointer, names=("red-1",), keep_facing=False):
    units = [game.state.units[name] for name in names]
    x, y = units[0].block.pose.point
    drag_rules = game.referee.phase(game.state).drag_rules
    return drag_rules.drag(game.state, units, Drag((pointer[0] - x, pointer[1] - y), pointer, keep_facing))


def test_a_move_that_is_too_long_stops_at_the_allowance():
    moved = move(foot(), Go(30))
    assert (moved.block.pose.y, moved.spent) == pytest.approx((28, 12))


def test_a_unit_pays_the_worst_price_under_any_part_of_its_front():
    moved = move(foot(patch("woods", 21, 20, 30, 36)), Go(30))
    assert moved.block.pose.y == pytest.approx(40 - 4 - 8 / 2)


def test_horse_pay_double_for_bad_ground():
    moved = move(foot(patch("marsh", 0, 0, 40, 34), line="3 Light Cavalry"), Go(30))
    assert moved.block.pose.y == pytest.approx(40 - 6 - 18 / 6)


def test_a_hill_costs_double_only_on_the_way_up():
    assert move(foot(patch("hill", 10, 33, 30, 39)), Go(8)).spent == pytest.approx(1 + 3 * 2 + 3 + 1)


def test_a_unit_can_always_go_an_inch():
    game = foot(patch("stream", 0, 30, 48, 45), line="3 Heavy Cavalry", weather="storm")
    moved = move(game, Go(5))
    assert (moved.block.pose.y, moved.spent) == pytest.approx((39, 12))


def test_a_wheel_pivots_on_a_front_corner_and_pays_for_the_outer_one():
    moved = move(foot(), Wheel(90))
    assert moved.block.pose == pytest.approx((21.5, 38.5, 90))
    assert moved.spent == pytest.approx(3 * math.pi / 2)


def test_a_wheel_in_woods_costs_double():
    assert move(foot(patch("woods", 0, 20, 40, 48)), Wheel(-60)).spent == pytest.approx(2 * math.pi)


@pytest.mark.parametrize(("kind", "price"), [("field", 2), ("hedge", 4)])
def test_a_field_costs_as_rough_ground_does_and_a_hedge_as_a_stream(kind, price):
    assert move(foot(patch(kind, 0, 20, 40, 48)), Go(2)).spent == pytest.approx(2 * price)


def test_stepping_sideways_or_back_costs_double():
    moved = move(foot(), Go(2, Arc.LEFT), Go(1, Arc.REAR))
    assert (*moved.block.pose, moved.spent) == pytest.approx((18, 41, 0, 6))


def test_facing_costs_a_quarter_and_turns_a_line_into_a_column():
    moved = move(foot(), Face(Arc.RIGHT))
    assert (*moved.block.pose, moved.block.files, moved.spent) == pytest.approx((21.5, 40.75, 90, 2, 3))


def test_files_cost_an_inch_each_up_to_six_a_turn():
    game = foot(line="20 Light Infantry, 4 files")
    game.give(Reform("red-1", 10))
    assert game.state.units["red-1"].spent == 6
    with pytest.raises(Refusal, match="only 6 files a turn"):
        game.give(Reform("red-1", 9))


@pytest.mark.parametrize("kind", ["pond", "river", "wall", "building"])
def test_impassable_ground_stops_a_move_and_is_named(kind):
    game = foot(patch(kind, 21.4, 35, 30, 35.02))
    events = game.give(Move("red-1", (Go(12),)))
    assert game.state.units["red-1"].block.pose.y == pytest.approx(35.02)
    assert events[0].outcome == f"Stopped by the {kind}"


def test_a_bridge_carries_a_unit_over_a_river():
    game = foot(patch("river", 0, 33, 48, 36), patch("bridge", 18, 32, 22, 37))
    assert move(game, Go(12)).block.pose.y == pytest.approx(28)


def test_a_unit_stops_at_the_edge_of_the_table():
    game = battle([unit("4 Light Cavalry", 20, 10)], FAR)
    assert move(game, Go(24)).block.pose.y == pytest.approx(0)
    with pytest.raises(Refusal, match="edge of the table"):
        move(game, Go(1))


def test_no_unit_passes_through_a_friend_but_may_slide_along_one():
    reds = [unit("4 Light Cavalry", 20, 40), unit("4 Archers", 20, 30), unit("4 Archers", 23.5, 36)]
    assert move(battle(reds, FAR), Go(24)).block.pose.y == pytest.approx(30.75)


def test_a_wheel_stops_where_its_swing_meets_a_friend():
    game = battle([unit("4 Archers", 20, 40), unit("8 Archers, 8 files", 20, 37.75)], FAR)
    assert move(game, Wheel(80)).block.pose.heading == pytest.approx(30, abs=0.1)  # sin 30° × 3" is 1.5"


def test_only_the_acting_side_moves():
    with pytest.raises(Refusal, match="It is Red's turn"):
        foot().give(Move("blue-1", (Go(1),)))


def test_the_allowance_comes_back_next_turn():
    game = foot()
    move(game, Go(12))
    game.give(EndPhase())
    go_to(game, "red", "Move")
    assert move(game, Go(12)).block.pose.y == pytest.approx(16)


@pytest.mark.parametrize("goal", [(25, 34), (14, 37), (20, 31), (21, 41), (22, 46)])
def test_a_drag_brings_the_front_to_where_it_was_dropped(goal):
    game = foot()
    plan = drag(game, goal)
    game.give(plan.order)
    assert game.state.units["red-1"].block == plan.ghosts[0].block
    assert plan.ghosts[0].block.pose.point == pytest.approx(goal)


@pytest.mark.parametrize("degrees", [-30, 30])
@pytest.mark.parametrize("heading", [180, 200, 165])
def test_charging_a_target_thirty_degrees_off_the_front_takes_one_drag(degrees, heading):
    x, y = 20 + 8 * math.sin(math.radians(degrees)), 40 - 8 * math.cos(math.radians(degrees))
    game = battle([unit("8 Light Infantry, 4 files", 20, 40)], [unit("10 Archers, 5 files", x, y, heading)])
    game.give(drag(game, game.state.units["blue-1"].block.centre).order)
    red, blue = game.state.units.values()
    assert red.block.pose.heading == pytest.approx((heading + 180) % 360)
    assert len(touches(red.block, blue.block)) == 4
    assert_sound(game)


def test_a_drop_just_short_of_an_enemy_goes_into_contact():
    game = battle([unit("4 Light Infantry", 20, 40)], [unit("4 Archers", 20, 32, 180)])
    game.give(drag(game, (20, 32.5)).order)
    assert game.state.engagements


def test_pikes_can_be_dropped_within_reach_without_touching():
    game = battle([unit("4 Pikemen", 20, 40)], [unit("4 Pikemen", 20, 32, 180)])
    game.give(drag(game, (20, 32.5)).order)
    assert not game.state.engagements


def test_a_charge_that_falls_short_says_by_how_much():
    game = battle([unit("4 Light Infantry", 20, 40)], [unit("4 Archers", 20, 26, 180)])
    assert drag(game, (20, 25.8)).warning == 'Out of move: 2" short of Archers'


def test_a_drag_goes_round_an_obstacle_if_that_gets_it_there():
    game = foot(patch("pond", 18, 33, 21, 35), line="2 Light Cavalry")
    game.give(drag(game, (20, 27)).order)
    assert game.state.units["red-1"].block.pose.point == pytest.approx((20, 27))


def test_a_unit_in_a_tight_line_steps_clear_before_it_wheels():
    game = battle([unit("12 Light Infantry, 4 files", 20, 40), unit("12 Archers, 4 files", 17, 40)], FAR)
    game.give(drag(game, (25, 33)).order)
    assert game.state.units["red-1"].block.pose.point == pytest.approx((25, 33))


def test_a_group_keeps_pace_with_its_slowest_and_is_undone_as_one():
    reds = [unit("4 Light Cavalry", 20, 42), unit("4 Heavy Infantry", 20, 40), unit("4 Archers", 30, 40)]
    game = battle(reds, FAR)
    before = game.state
    game.give(drag(game, (20, 22), ["red-1", "red-2", "red-3"]).order)
    assert [other.block.pose.y for other in game.state.army(Side.RED)] == pytest.approx([36, 34, 34])
    game.undo()
    assert game.state == before


@pytest.mark.parametrize("step", [Go(math.nan), Go(-3), Wheel(math.inf), Face(Arc.FRONT)])
def test_nonsense_is_refused(step):
    with pytest.raises(Refusal, match="not a move"):
        move(foot(), step)


WIDE = "12 Light Infantry, 6 files"


def dropped(game, pointer, names=("red-1",)):
    game.give(drag(game, pointer, names).order)
    assert_sound(game)
    return game.state.units["red-1"].block


@pytest.mark.parametrize("goal", [(24.6, 40), (25.9, 40), (20, 42.6), (20, 45.5)])
def test_a_drag_to_the_side_or_rear_keeps_the_facing_while_that_can_be_afforded(goal):
    assert dropped(foot(line=WIDE), goal).pose == pytest.approx((*goal, 0))


def test_a_long_drag_to_the_side_wheels_no_more_than_square():
    assert dropped(foot(line=WIDE), (28, 40)).pose.heading == pytest.approx(90)


def test_a_unit_threads_a_gap_that_it_only_just_fits():
    houses = patch("building", 10, 34, 17.2, 37), patch("building", 22.2, 34, 30, 37)
    assert dropped(foot(*houses, line=WIDE), (19.7, 31)).pose.y == pytest.approx(31, abs=0.05)


def test_clipping_a_friend_by_a_hair_does_not_stop_the_move():
    game = battle([unit(WIDE, 20, 40), unit(WIDE, 24.4, 36)], FAR)
    assert dropped(game, (20, 29)).pose.y == pytest.approx(29)


def test_a_unit_flush_with_the_edge_can_be_dragged_away_from_it():
    assert dropped(battle([unit(WIDE, 2.25, 40)], FAR), (6.25, 32)).pose.point == pytest.approx((6.25, 32))


def test_a_charge_steps_round_a_house():
    game = battle(
        [unit("5 Light Cavalry", 30, 6, 180)], [unit(WIDE, 24, 20)], patch("building", 28, 10.4, 32.5, 13.8)
    )
    dropped(game, (24, 20.5))
    assert game.state.engagements


def test_a_drag_into_a_wall_never_wastes_the_move_on_a_step_back():
    assert not any(
        getattr(step, "toward", None) is Arc.REAR
        for step in drag(foot(patch("wall", 0, 37, 48, 38)), (25, 32)).order.steps
    )


def test_a_unit_that_stops_at_a_pond_is_on_open_ground():
    game = foot(patch("pond", 10, 30, 30, 36), line="4 Heavy Cavalry")
    dropped(game, (20, 33))
    assert [note.text for note in game.referee.card(game.state, game.state.units["red-1"]).notes] == [
        'moved 4"'
    ]


def test_a_line_dragged_slantwise_stays_a_line_and_one_dropped_just_short_makes_contact():
    names, line = ("red-1", "red-2", "red-3"), [unit(WIDE, x, 40) for x in (20, 15.5, 24.5)]
    game = battle(line, FAR)
    dropped(game, (22, 33), names)
    assert [other.block.pose for other in game.state.army(Side.RED)] == [
        pytest.approx((x, 33, 0)) for x in (22, 17.5, 26.5)
    ]
    game = battle(line, [unit("18 Light Infantry, 18 files", 20, 33, 180)])
    dropped(game, (20, 33.3), names)
    assert len(game.state.engagements) == 3


def test_the_reach_that_is_drawn_covers_a_charge_round_a_house():
    game = foot(patch("building", 18, 32, 22, 35.5), line="5 Light Cavalry")
    horse = game.state.units["red-1"]
    reach = reach_of(game.referee.field(game.state, horse), horse.block, game.referee.pace(game.state, horse))
    assert shapely.contains_xy(reach, 27, 27)
    assert not shapely.contains_xy(reach, 20, 15)


def test_a_group_dropped_on_the_enemy_charges_in_chainmail():
    reds = [chainmail_kit.unit("4 heavy horse", x, 40) for x in (15, 25)]
    game = chainmail_kit.battle(reds, [chainmail_kit.unit("8 heavy foot", x, 25, 180) for x in (16, 24)])
    order = drag(game, (16, 24.5), ["red-1", "red-2"]).order
    assert [move.charge for move in order.moves] == [True, True]
    game.give(order)
    assert len(game.state.engagements) == 2
