"""The simulator's geometry, moves and dice are held to the real table's, and to plain arithmetic."""

import math
from collections import Counter
from statistics import fmean, pvariance
from types import SimpleNamespace

import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from board.bot import BOTS
from board.bot.moves.to_orders import builder_for
from board.bot.players.captain import Captain
from board.bot.simulator import boxes
from board.bot.simulator.critic import APPRAISED
from board.bot.simulator.dice import roll_kills
from board.bot.simulator.feature_names import UNLEARNED
from board.bot.simulator.networks import FEATURES, INPUTS, RUSHER, STANDER, learned
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import simulate
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.movement.planning import MovePlanner
from board.engine.orders import EndPhase, Move
from board.engine.visibility import view_of
from board.table.block import ARCS, Block
from board.table.geometry import Pose
from board.table.march import Go
from board.table.sides import Side
from board.table.sweep import slide
from tests.bench.mirrors import mirror
from tests.bot_kit import orders
from tests.table_kit import battle, go_to, patch, unit

blocks = st.builds(
    lambda x, y, heading, files, ranks: Block(Pose(x / 3, y / 3, heading), files * ranks, files, (1.0, 1.5)),
    *[st.integers(0, 60)] * 2,
    st.integers(0, 359),
    *[st.integers(1, 6)] * 2,
)


def box(block):
    return boxes.Box(*block.centre, *block.pose.forward, block.width / 2, block.depth / 2)


def inches_between(one, other):
    return shapely.Polygon(one.frame.outline).distance(shapely.Polygon(other.frame.outline))


@given(blocks, st.integers(-170, 170))
def test_a_box_wheels_as_a_block_does(block, degrees):
    wheeled = block.at(block.pose.turned(degrees, block.wheel_pivot(degrees)))
    assert boxes.wheeled(box(block), math.radians(degrees)) == pytest.approx(box(wheeled))


@given(blocks, blocks)
def test_a_box_runs_into_another_where_a_block_would(one, other):
    assume(inches_between(one, other) > 0.1)
    real, rough = (
        slide(one.frame.outline, one.pose.forward, other.frame.outline),
        boxes.room_ahead(box(one), box(other)),
    )
    grazing = boxes.room_ahead(box(one)._replace(half=one.width / 2 + 0.1), box(other)) < rough == boxes.FAR
    assert grazing or rough == pytest.approx(min(real, boxes.FAR), abs=0.05)


@given(blocks, blocks)
def test_the_clearance_is_never_more_than_the_gap_and_tells_an_overlap(one, other):
    inches, rough = inches_between(one, other), boxes.clearance(box(one), box(other))
    assert inches * 0.7 - 1e-6 <= max(0, rough) <= inches + 1e-6


@given(blocks, blocks)
def test_a_box_is_struck_on_the_side_that_a_block_is(one, other):
    x, y = other.pose.x + 0.01, other.pose.y + 0.003
    assert ARCS[boxes.quarter(box(one), x, y)] is one.frame.quarter_of((x, y))


@pytest.mark.parametrize(("dice", "chance", "health"), [(10, 1 / 3, 1), (1, 0.25, 1), (6, 0.5, 2)])
def test_kills_are_rolled_as_a_handful_of_dice_would_be(dice, chance, health):
    piece, mean = SimpleNamespace(luck=7, health=health), dice * chance / health
    variance = dice * chance * (1 - chance) / health**2
    kills = [roll_kills(piece, mean, variance) for _ in range(6000)]
    assert (fmean(kills), pvariance(kills)) == pytest.approx((mean, variance), rel=0.07)


@pytest.mark.parametrize("rules", REFEREES)
def test_each_game_has_networks_for_todays_features(rules):
    network, weights, critic = learned(rules)
    sizes = len(network.first), len(weights), len(critic.pieces.first)
    assert sizes == (INPUTS + 1, len(FEATURES), len(APPRAISED) + 1)
    assert not any(network.first[FEATURES.index(name)].any() for name in UNLEARNED)


@pytest.mark.parametrize("rules", REFEREES)
def test_most_of_the_moves_that_it_lists_end_on_the_real_table_where_it_says(rules):
    game, bot, found = Battle(mirror(rules, 6).opening), BOTS["reckless"](), Counter()
    while game.state.clock.turn < 4 and not game.state.result:
        view = view_of(game.state, side := game.referee.acting(game.state))
        planner = game.referee.phase(view).drag_rules
        free = (
            isinstance(planner, MovePlanner)
            and not view.asking
            and [
                unit
                for unit in view.army(side)
                if not (unit.spent or view.foes(unit) or planner.why_fixed(view, unit))
            ]
        )
        if free:
            choices = Captain().choices(view, free[0])
            for move in map(choices.move, range(1, len(choices.scores))):
                made = builder_for(choices, planner).order_for(move)
                found[bool(made) and math.dist((made.move.x, made.move.y), (move.x, move.y)) < 1] += 1
        game.give(bot.decide(view).order)
    assert found[True] > max(50, 3 * found[False])


def test_the_critic_keeps_to_one_core():
    with threadpool_limits(2, "blas"):
        learned.__wrapped__("book-of-war")
        assert all(pool["num_threads"] == 1 for pool in threadpool_info() if pool["user_api"] == "blas")


def test_no_charge_is_listed_for_troops_who_have_begun_to_move():
    mass = REFEREES["chainmail"]
    red, blue = [unit("8 Heavy Horse", 24, 40, 0, mass)], [unit("16 Heavy Foot", 24, 30, 180, mass)]
    game = battle(red, blue, referee=mass)

    def charges():
        return Captain().choices(game.state, game.state.units["red-1"]).rows["charge"].any()

    assert charges()
    game.give(Move("red-1", (Go(1.0),)))
    assert not charges()


@pytest.mark.parametrize(("x", "y"), [(24, 28), (24, 20.5), (38, 24), (40, 26), (4, 25)])
def test_a_wide_block_is_expected_to_shoot_with_the_files_that_bear(x, y):
    """Longbows shoot 21", within 45 degrees of ahead."""
    red, blue = [unit("16 Longbows, 16 files", 24, 40)], [unit("12 Light Infantry, 4 files", x, y, 180)]
    game = battle(red, blue, weather="off")
    expected = Captain().choices(game.state, game.state.units["red-1"]).move(0).kills
    game.give(EndPhase())
    odds = game.referee.prospect(game.state, *game.state.units.values()).forecast.loss_odds[0]
    assert expected == pytest.approx(odds.expected, rel=0.2)


def moved_by(player, game):
    simulation = simulate(view_of(game.state, Side.RED))
    Scratch().move(simulation, simulation.batch, simulation.side, player)
    return simulation.pieces


@pytest.mark.parametrize("ground", ["woods", "marsh", "rough"])
def test_the_imitation_of_reckless_wades_through_where_it_does(ground):
    red, blue = [unit("8 Medium Infantry", 24, 40)], [unit("8 Medium Infantry", 27, 6, 180)]
    game = battle(red, blue, patch(ground, 19, 26, 30, 37))
    imitated, _ = moved_by(RUSHER, game)
    orders(game, BOTS["reckless"]())
    assert math.dist((imitated["x"], imitated["y"]), game.state.units["red-1"].block.centre) < 1


def test_the_imitation_of_the_sentry_does_not_even_turn():
    men = REFEREES["chainmail-man"]
    game = battle([unit("longbow", 24, 40, 0, men)], [unit("sword", 34, 40, 0, men)], referee=men)
    imitated, _ = moved_by(STANDER, game)
    assert (imitated["fx"], imitated["fy"]) == pytest.approx(game.state.units["red-1"].block.pose.forward)


@pytest.mark.parametrize(
    ("rules", "shooters", "enemy", "inches"),
    [
        ("chainmail", "8 Light Horse Archers", "16 Heavy Foot", 26),
        ("book-of-war", "5 Horse Archers", "8 Light Infantry", 22),
    ],
)
def test_the_imitation_of_reckless_does_not_ride_in_after_a_shot(rules, shooters, enemy, inches):
    """Half of their move is 12"."""
    referee = REFEREES[rules]
    red, blue = [unit(shooters, 24, 44, 0, referee)], [unit(enemy, 24, 44 - inches, 180, referee)]
    imitated, _ = moved_by(RUSHER, battle(red, blue, referee=referee, weather="off"))
    assert imitated["shots"] and 44 - 12 <= imitated["y"] - imitated["deep"] < 44


def attacks_over(ground, rules, line, heading):
    """Whether each attack that is listed is a charge, for troops who face their like across some ground."""
    referee, start = REFEREES[rules], Pose(24, 18, heading).shifted(0, -5)
    red, blue = unit(line, *start, referee), unit(line, *start.shifted(0, 10, 180), referee)
    game = battle([red], [blue], *ground, referee=referee)
    go_to(game, "red", "Move")
    view = view_of(game.state, Side.RED)
    rows = Captain().choices(view, view.units["red-1"]).rows
    return rows["charge"][rows["target"] >= 0].tolist()


@pytest.mark.parametrize("heading", [0, 90, 180, 270])
@pytest.mark.parametrize(
    ("rules", "line"), [("chainmail", "4 Light Horse"), ("chainmail-man", "spear, leather, horse")]
)
def test_no_charge_is_planned_over_rough_ground_whichever_way_it_would_go(rules, line, heading):
    assert any(attacks_over([], rules, line, heading))
    assert not any(attacks_over([patch("rough", 14, 8, 34, 28)], rules, line, heading))


@pytest.mark.parametrize("y", range(17, 23))
def test_no_charge_is_planned_for_a_man_over_a_strip_of_rough_ground_an_inch_wide(y):
    strip = patch("rough", 10, y, 38, y + 1)
    assert not any(attacks_over([strip], "chainmail-man", "spear, leather, horse", 0))
