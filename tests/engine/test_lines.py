"""Lines of battle: moving, wheeling and dressing as one body; snapping, waypoints and slow ground."""

import math
import random

import pytest
from pytest import approx

from board.engine.battle import Battle
from board.engine.movement.drag import Drag
from board.engine.movement.placing import Placing
from board.engine.orders import Answer, EndPhase
from board.files.locations import SCENARIOS
from board.files.scenarios import read_scenario
from board.lessons.judging import fault_in
from board.table.errors import BadInput
from board.table.lines import line_through
from board.table.sides import Side
from tests import chainmail_kit
from tests.lesson_kit import written
from tests.table_kit import assert_sound, battle, patch, phase, unit

FAR = [unit("4 Archers", 44, 2, 180)]
FOOT = "8 Light Infantry, 4 files"  # 3 inches wide and 1.5 deep, with a move of 12
HEAVY = "8 Heavy Foot, 4 files"  # in Chainmail: 4 inches wide, with a move of 9


def foot(*places, pieces=(), blue=FAR):
    return battle([unit(FOOT, *place) for place in places], blue, *pieces)


def heavy(*places):
    return chainmail_kit.battle([chainmail_kit.unit(HEAVY, *place) for place in places], [])


def reds(game, count=3):
    return game.state.army(Side.RED)[:count]


def rules(game):
    return game.referee.phase(game.state).drag_rules


def drag(game, units, offset, drag_rules=None, **how):
    x, y = units[0].block.pose.point
    gesture = Drag(offset, (x + offset[0], y + offset[1]), **{"assisted": True} | how)
    return (drag_rules or rules(game)).drag(game.state, units, gesture)


def make(game, plan):
    """Gives a plan's order, checks that each unit ends on its ghost, and returns the log's new lines."""
    assert plan.order, plan.warning
    events = game.give(plan.order)
    while asking := game.state.asking:
        events += game.give(Answer((asking.question.standing,)))
    assert_sound(game)
    for ghost in plan.ghosts:
        assert game.state.units[ghost.unit].block.pose == approx(ghost.block.pose)
    return [event.headline for event in events if event.headline]


def poses(units):
    return [approx(unit.block.pose, abs=0.01) for unit in units]


def test_the_english_at_hastings_stay_in_line_when_dragged_slantwise():
    game = Battle(read_scenario(SCENARIOS.bundled()["hastings"]).opening(2))
    while game.state.asking or phase(game) != ("blue", "Move"):
        game.give(Answer((game.state.asking.question.standing,)) if game.state.asking else EndPhase())
    before = game.state.army(Side.BLUE)
    plan = drag(game, before, (2, 6))
    # Levies pay half a move for each of the two wheels of an incline, which would leave them none.
    assert plan.warning.startswith("Straight ahead: ")
    assert make(game, plan) == ['5 units advance 6"']
    assert poses(game.state.army(Side.BLUE)) == [(unit.block.pose.x, 19, 180) for unit in before]


def test_a_chainmail_line_inclines_for_the_price_of_two_obliques():
    game = chainmail_kit.battle(
        [chainmail_kit.unit("4 Light Horse, 4 files", x, 60) for x in (30, 36, 42)], []
    )
    plan = drag(game, reds(game), (3, -10))
    lines = make(game, plan)
    assert poses(reds(game)) == [(x, 50, 0) for x in (33, 39, 45)]
    for horse, move in zip(reds(game), plan.order.moves[::-1], strict=True):
        straight = sum(getattr(step, "inches", 0) for step in move.steps)
        assert horse.spent == approx(straight + 2 * 24 / 4 / 2)  # horse pay half of a quarter move
    assert len(lines) == 1 and lines[0].endswith('move 10.4" forward and to the right')


def test_a_book_of_war_line_inclines_for_less_than_it_would_pay_to_crab():
    game = foot((20, 40), (17, 40), (23, 40))
    make(game, drag(game, reds(game), (3, -7)))
    assert poses(reds(game)) == [(23, 33, 0), (20, 33, 0), (26, 33, 0)]
    assert all(math.hypot(3, 7) < unit.spent < 12 for unit in reds(game))  # crabbing is 7 + 2 * 3


def test_a_line_halts_where_one_unit_meets_an_obstacle_and_a_scattered_group_does_not():
    house = [patch("building", 22, 30, 24, 36)]
    game = foot((20, 40), (17, 40), (23, 40), pieces=house)
    plan = drag(game, reds(game), (0, -8))
    assert plan.warning == "Light Infantry C are stopped by the building"
    make(game, plan)
    assert [unit.block.pose.y for unit in reds(game)] == approx([36] * 3)
    game = foot((5, 40), (14, 40), (23, 40), pieces=house)
    make(game, drag(game, reds(game), (0, -8)))
    assert [unit.block.pose.y for unit in reds(game)] == approx([32, 32, 36])


def test_a_chainmail_line_dragged_to_the_flank_faces_and_marches_as_a_column():
    game = heavy((30, 60), (34, 60), (38, 60))
    (line,) = make(game, drag(game, reds(game), (9, 0)))
    assert line.endswith('face right and advance 4.5"')
    assert poses(reds(game)) == [(x + 2 + 4.5, 61, 90) for x in (30, 34, 38)]


def wheeled(pivot, radius, degrees):
    """The pose of a unit whose front centre was so far to the left of a pivot, after a wheel to the right."""
    angle = math.radians(degrees)
    return pivot[0] - radius * math.cos(angle), pivot[1] - radius * math.sin(angle), degrees


def test_a_line_wheels_on_its_end_and_each_unit_pays_for_its_own_way():
    game = foot((17, 40), (20, 40), (23, 40))
    lines = make(game, rules(game).wheel_line(game.state, reds(game), 30))
    assert poses(reds(game)) == [wheeled((24.5, 40), radius, 30) for radius in (7.5, 4.5, 1.5)]
    arcs = [radius * math.pi / 6 for radius in (9, 6, 3)]  # of each unit's outer corner
    assert [unit.spent for unit in reds(game)] == approx(arcs, rel=0.02)
    assert lines == ["Light Infantry A, Light Infantry B and Light Infantry C wheel right 30°"]


def test_a_chainmail_line_wheels_only_as_far_as_its_outer_unit_can_pay():
    game = heavy((30, 60), (34, 60), (38, 60), (42, 60))
    plan = rules(game).wheel_line(game.state, reds(game, 4), 80)
    assert plan.warning == "Keeping pace with Heavy Foot A"
    make(game, plan)
    most = 2 * math.degrees(math.atan((9 - 2.25) / 2 / 12))  # an oblique, and two tangents at 12 inches
    (heading,) = {round(unit.block.pose.heading, 6) for unit in reds(game, 4)}
    assert heading == approx(most, abs=0.1)
    assert poses(reds(game, 4)) == [wheeled((44, 60), radius, heading) for radius in (14, 10, 6, 2)]
    assert reds(game, 4)[-1].spent == approx(2.25)


@pytest.mark.parametrize("table", [foot, heavy])
def test_dressing_brings_a_ragged_line_to_one_front_and_facing(table):
    game = table((15, 40), (20, 41, 10), (25, 39))
    assert len(make(game, rules(game).dress(game.state, reds(game)))) == 1
    assert [unit.block.pose[1:] for unit in reds(game)] == [approx((39, 0), abs=1e-3)] * 3
    assert [unit.spent for unit in reds(game)][::2] == approx([1, 0])
    assert rules(game).dress(game.state, reds(game)).warning == "The line is already dressed"


def test_a_line_that_cannot_dress_names_the_unit():
    game = foot((15, 40), (20, 20))
    plan = rules(game).dress(game.state, reds(game))
    assert (plan.order, plan.warning) == (None, "Light Infantry A have too little move")


def test_a_line_is_the_units_that_stand_abreast():
    game = foot((10, 40), (13, 40), (17, 41), (13, 43), (30, 40), (7, 40, 180))
    blocks = {unit.id: unit.block for unit in game.state.army(Side.RED)}
    assert line_through(blocks, "red-1") == ["red-1", "red-2", "red-3"]


@pytest.mark.parametrize("seed", range(12))
def test_any_line_keeps_its_shape_whatever_it_is_told(seed):
    chance = random.Random(seed)
    table, width = chance.choice([(foot, 3), (heavy, 4)])
    heading, gap = chance.uniform(0, 360), chance.choice([0, 0.25])
    across = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    places = [(24 + across[0] * at * (width + gap), 26 + across[1] * at * (width + gap)) for at in (0, -1, 1)]
    game = table(*[(*place, heading) for place in places])
    first = reds(game)[0].block.pose
    for _ in range(4):
        x, y = first.at(chance.uniform(-6, 6), chance.uniform(3, 12))
        plans = (
            drag(game, reds(game), (x - first.x, y - first.y)),
            rules(game).wheel_line(game.state, reds(game), chance.uniform(-90, 90)),
        )
        for plan in plans:
            assert len(make(game, plan)) == 1
            middle, left, right = (unit.block.pose for unit in reds(game))
            assert middle.local(left.point) == approx((-width - gap, 0), abs=0.01)
            assert middle.local(right.point) == approx((width + gap, 0), abs=0.01)
            game.undo()


@pytest.mark.parametrize(
    ("dropped", "place"),
    [
        ((22.85, 30.2), (23, 30)),
        ((16.5, 29.7), (17, 30)),
        ((20.3, 31.8), (20, 31.5)),
        ((22.85, 31), (23, 31)),
    ],
)
def test_a_unit_that_is_placed_near_a_friend_snaps_to_it(dropped, place):
    game = foot((30, 40), (20, 30))
    offset = dropped[0] - 30, dropped[1] - 40
    plan = drag(game, reds(game, 1), offset, Placing(game.referee.barred))
    assert plan.order and plan.ghosts[0].block.pose == approx((*place, 0))
    unassisted = drag(game, reds(game, 1), offset, Placing(game.referee.barred), assisted=False)
    assert unassisted.ghosts[0].block.pose.point == approx(dropped)


def test_dressing_at_set_up_closes_the_intervals():
    game = foot((10, 40), (15, 41, 20), (20, 39))
    plan = Placing(game.referee.barred).dress(game.state, reds(game))
    assert [ghost.block.pose for ghost in plan.ghosts] == [approx((x, 39, 0)) for x in (12, 15, 18)]


def test_a_unit_that_marches_up_to_a_friend_falls_in_beside_it():
    game = foot((25, 40), (20, 33))
    plan = drag(game, reds(game, 1), (-2.2, -6.6))
    assert plan.note.startswith("Beside Light Infantry B")
    make(game, plan)
    assert poses(reds(game, 1)) == [(23, 33, 0)]


def test_in_chainmail_it_comes_level_without_paying_for_two_turns():
    game = heavy((34.3, 60), (30, 54))
    make(game, drag(game, reds(game, 1), (0, -5.6)))
    assert (poses(reds(game, 1)), reds(game)[0].spent) == ([(34.3, 54, 0)], approx(6))


def test_waypoints_take_a_unit_round_a_wood_in_one_move():
    game = battle([unit("2 Light Cavalry", 20, 40)], FAR, patch("woods", 17, 31, 22, 36))
    (line,) = make(game, drag(game, reds(game), (0, -14), waypoints=((4, -3), (4, -10))))
    (horse,) = reds(game)
    assert horse.block.pose.point == approx((20, 26))
    assert 5 + 7 + math.hypot(4, 4) < horse.spent < 22 and "march" in line


def test_a_drag_goes_round_slow_ground_only_when_that_gets_further():
    def ends_at(wood, **how):
        game = battle([unit("2 Light Cavalry", 20, 40)], FAR, patch("woods", *wood))
        return drag(game, reds(game), (0, -18), **how).ghosts[0].block.pose.point

    assert ends_at((18, 26, 21, 35)) == approx((20, 22))
    assert ends_at((18, 26, 21, 35), assisted=False)[1] > 26
    assert ends_at((2, 26, 40, 35))[0] == approx(20)


LINE = """
map = "open-field"
first = "red"
red.units = [
    { unit = '4 Archers, 4 files, "A"', at = [10, 20] },
    { unit = '4 Archers, 4 files, "B, the Bold"', at = [13, 21] },
    { unit = '4 Archers, 4 files, "C"', at = [16, 20] },
]
blue.units = [{ unit = "8 Light Infantry", at = [30, 3] }]
"""


def directed(folder, *directions):
    steps = [f'say = "So."\nask = "Do it."\ndo = ["A, B, the Bold, C: {text}"]' for text in directions]
    return written(folder, 'say = "A line."', *steps, table=LINE)


def test_a_lesson_directs_a_line(tmp_path):
    script = directed(tmp_path, "dress", "advance 6", "wheel 30")
    line = script.state_at(len(script.events)).army(Side.RED)
    assert poses(line) == [wheeled((17.5, 14), radius, 30) for radius in (7.5, 4.5, 1.5)]


def test_a_learner_must_bring_the_whole_line(tmp_path):
    script = directed(tmp_path, "advance 6")
    task = script.played_steps[1].task
    game = Battle(script.opening, script.history[:1])
    assert fault_in(game.state, drag(game, reds(game), (0, -5.5)).order, task.directed) is None
    assert "leaves C behind" in fault_in(game.state, drag(game, reds(game, 2), (0, -6)).order, task.directed)


def test_a_line_that_is_misdirected_says_how(tmp_path):
    with pytest.raises(BadInput, match='no unit called "D"'):
        written(tmp_path, 'say = "So."', 'say = "So."\ndo = ["A, D: advance 6"]', table=LINE)
