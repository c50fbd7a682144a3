"""A fleeing unit is not lost to a graze, or to a table edge that it meets at a slant."""

import pytest

from board.engine.games import REFEREES
from board.engine.orders import RealDice
from board.engine.play import Play
from board.engine.state import Engagement
from board.games.chainmail.man.morale import face_the_charge
from board.games.chainmail.mass.retreat import flee
from tests import table_kit
from tests.chainmail_kit import battle, story, unit
from tests.table_kit import patch


def routed(*pieces, x=20, y=20, heading=0, enemies=()):
    """Twenty heavy foot, 10" wide and 2" deep, flee one move of 9" on a heading."""
    game = battle(enemies, [unit("20 Heavy Foot, 10 files", x, y, heading)], *pieces)
    play = Play(game.state)
    flee(play, play["blue-1"], 1, heading, rout=True)
    return play.state.units.get("blue-1"), story(play.events)


@pytest.mark.parametrize(("left", "right", "x"), [(24.9, 28, 19.9), (23, 28, 18), (10, 16.5, 21.5)])
def test_a_slip_of_up_to_two_inches_clears_a_hut_and_costs_nothing(left, right, x):
    foot, _ = routed(patch("building", left, 12, right, 15))
    assert foot.block.pose.point == pytest.approx((x, 11))


def test_a_unit_that_would_need_a_longer_slip_surrenders():
    foot, told = routed(patch("building", 22.8, 12, 28, 15))
    assert foot is None and "into the building: they surrender" in told


def test_a_gap_that_is_narrower_than_the_unit_is_no_way_out():
    assert routed(patch("building", 24.5, 12, 28, 15), patch("pond", 10, 12, 14.8, 15))[0] is None


def test_a_slip_clears_an_enemy():
    foot, _ = routed(enemies=[unit("2 Armored Foot, 2 files", 25.5, 14)])
    assert foot.block.pose.point == pytest.approx((19.5, 11))


@pytest.mark.parametrize(
    ("x", "y", "heading"), [(5.2, 30, 358), (7, 30, 331), (90.5, 30, 170), (30, 6, 80), (30, 90, 260)]
)
def test_a_flight_runs_along_an_edge_that_it_meets_at_less_than_thirty_degrees(x, y, heading):
    foot, told = routed(x=x, y=y, heading=heading)
    assert 'rout 9"' in told
    assert min(
        min(inches, 96 - inches) for corner in foot.block.corners for inches in corner
    ) == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(("x", "y", "heading"), [(7, 30, 330), (5.2, 6, 358)])
def test_a_flight_is_lost_at_a_steeper_edge_and_in_a_corner(x, y, heading):
    foot, told = routed(x=x, y=y, heading=heading)
    assert foot is None and "off the table" in told


def test_a_man_who_runs_from_a_horse_keeps_along_the_edge():
    men = REFEREES["chainmail-man"]
    rider, man = (
        table_kit.unit("lance, plate, horse", 1.5, 24, 0, men),
        table_kit.unit("spear", 1, 20, 180, men),
    )
    game = table_kit.battle([rider], [man], referee=men, man_morale="army_third")
    game.give(RealDice(True))
    play = Play(game.state, [(1, 1)])
    face_the_charge(play, Engagement("red-1", "blue-1"))
    assert "he runs" in story(play.events) and play["blue-1"].block.centre[1] < 10
