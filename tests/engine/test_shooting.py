import pytest

from board.engine.orders import Move, Refusal
from board.table.march import Go
from tests.table_kit import battle, patch, unit

BOWS = unit("4 Crossbows", 20, 40)
TARGET = unit("4 Pikemen", 20, 32, 180)


def shot(game, target="blue-1"):
    """The dice and the score needed, as the odds card gives them."""
    state = game.state
    lines = game.referee.prospect(state, state.units["red-1"], state.units[target]).forecast.lines
    dice = [int(line.value.split()[0]) for line in lines if line.value.endswith((" die", " dice"))]
    return list(zip(dice, [line.value for line in lines if line.total], strict=True))


def test_only_the_front_three_ranks_shoot():
    assert shot(battle([unit("12 Archers, 3 files", 20, 38)], [TARGET])) == [(18, "4+")]


def test_range_is_measured_from_each_figure():
    game = battle([unit("8 Crossbows, 4 files", 20, 40.5)], [TARGET])
    assert shot(game) == [(4, "4+"), (4, "5+")]


def test_half_a_move_halves_the_dice_and_more_forbids_the_shot():
    game = battle([unit("5 Crossbows", 20, 46)], [TARGET])
    game.give(Move("red-1", (Go(6),)))
    assert shot(game) == [(2, "4+")]
    game.give(Move("red-1", (Go(0.1),)))
    with pytest.raises(Refusal, match="more than half"):
        shot(game)


def test_the_arc_is_measured_from_each_figure():
    # The target's near corner is 4" ahead at x = 24, so only figures right of x = 20 have it within 45°.
    game = battle([BOWS], [unit("1 Pikemen", 24.375, 36.75, 180)])
    assert shot(game) == [(2, "4+")]
    with pytest.raises(Refusal, match="outside the arc"):
        shot(battle([BOWS], [unit("1 Pikemen", 28, 36, 180)]))


def test_extreme_range_is_an_option():
    far = [unit("4 Pikemen", 20, 14, 180)]
    with pytest.raises(Refusal, match='out of range: 26" away, and Crossbows shoot 18"'):
        shot(battle([BOWS], far))
    assert shot(battle([BOWS], far, extreme_range="on")) == [(4, "6+")]


@pytest.mark.parametrize(
    "piece",
    [
        patch("woods", 0, 35, 48, 36.1),
        patch("gully", 0, 35, 48, 36.1),
        patch("wall", 0, 35, 48, 35.1),
        patch("building", 0, 35, 48, 36),
        patch("hill", 0, 34, 48, 37),
    ],
)
def test_terrain_blocks_sight(piece):
    with pytest.raises(Refusal, match="can't see"):
        shot(battle([BOWS], [TARGET], piece))


@pytest.mark.parametrize(
    "piece",
    [
        patch("woods", 0, 20, 48, 32.9),
        patch("marsh", 0, 33, 48, 39),
        patch("hill", 0, 34, 48, 44),
        patch("hill", 0, 25, 48, 37),
    ],
)
def test_sight_passes_an_inch_of_woods_and_a_hill_on_which_one_end_stands(piece):
    assert shot(battle([BOWS], [TARGET], piece)) == [(4, "4+")]


def test_two_thin_woods_add_up():
    with pytest.raises(Refusal, match="can't see"):
        shot(battle([BOWS], [TARGET], patch("woods", 0, 34, 48, 34.6), patch("woods", 0, 36, 48, 36.6)))


def test_only_the_figures_that_can_see_shoot():
    assert shot(battle([BOWS], [TARGET], patch("building", 0, 39, 20, 39.9))) == [(2, "4+")]


def test_nobody_shoots_from_inside_woods():
    with pytest.raises(Refusal, match="inside the woods"):
        shot(battle([BOWS], [TARGET], patch("woods", 0, 39.5, 48, 48)))


def test_a_storm_stops_all_shooting_and_rain_costs_one():
    assert shot(battle([BOWS], [TARGET], weather="rain")) == [(4, "5+")]
    with pytest.raises(Refusal, match="storm"):
        shot(battle([BOWS], [TARGET], weather="storm"))


def test_shooting_over_a_friend_costs_one_unless_from_higher_ground():
    reds = [BOWS, unit("4 Pikemen", 20, 36), unit("4 Pikemen", 20, 34)]
    assert shot(battle(reds, [TARGET])) == [(4, "5+")]
    assert shot(battle(reds, [TARGET], patch("hill", 0, 39, 48, 48))) == [(4, "4+")]


def test_an_enemy_close_in_front_is_a_screen_and_one_further_off_only_a_penalty():
    assert shot(battle([BOWS], [TARGET, unit("4 Medium Infantry", 20, 35.7, 180)])) == [(2, "5+"), (2, "6+")]
    assert shot(battle([BOWS], [TARGET, unit("4 Medium Infantry", 20, 35.8, 180)])) == [(4, "5+")]


def test_a_unit_in_melee_neither_shoots_nor_is_shot_at():
    with pytest.raises(Refusal, match="can't be shot at"):
        shot(battle([BOWS, unit("4 Archers", 20, 31.25, 180)], [TARGET]))
    with pytest.raises(Refusal, match="can't shoot"):
        shot(battle([BOWS], [TARGET, unit("4 Archers", 20, 40.75)]))
