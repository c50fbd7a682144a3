"""The rim's own answers, against shapely's."""

import math

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from board.table.rim import Rim

HORSESHOE = shapely.Polygon(
    [(0, 0), (12, 0.5), (12.5, 10), (9, 10.5), (8.5, 4), (4, 4.5), (3.5, 11), (-0.5, 10)],
    [[(1, 1), (3, 1.2), (2.5, 3)]],
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(-40, 160), st.integers(-40, 160), st.integers(0, 359), st.sampled_from([0.0, 0.75, 6.0]))
def test_an_edge_is_on_a_patch_just_where_shapely_says_that_it_is(x, y, degrees, breadth):
    x, y, angle = x / 10 + 0.013, y / 10 + 0.007, math.radians(degrees + 0.3)
    dx, dy = math.cos(angle), math.sin(angle)
    passages = Rim(HORSESHOE).passages((x, y), (dx, dy), breadth)
    for inches in (number / 2 for number in range(-30, 31)):
        left = x + dx * inches, y + dy * inches
        right = left[0] - dy * breadth, left[1] + dx * breadth
        edge = shapely.LineString([left, right]) if breadth else shapely.Point(left)
        assert any(start <= inches <= end for start, end in passages) == HORSESHOE.intersects(edge)


def test_an_edge_that_runs_along_the_rim_is_on_the_patch():
    assert Rim(shapely.box(2, 0, 5, 3)).passages((0, 0), (1, 0), 0.0) == [pytest.approx((2, 5))]
