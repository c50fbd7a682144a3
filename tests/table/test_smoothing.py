import numpy as np
import shapely

from board.table.smoothing import smoothed


def test_a_traced_outline_loses_its_jitter_but_keeps_its_place():
    angles = np.linspace(0, 2 * np.pi, 2000, endpoint=False)
    radii = 4 + np.random.default_rng(1).uniform(-0.05, 0.05, len(angles))
    traced = shapely.Polygon(np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]))
    smooth = smoothed(traced, 0.5)
    assert smooth.is_valid
    assert shapely.get_num_coordinates(smooth) < 1000
    assert smooth.hausdorff_distance(shapely.Point(0, 0).buffer(4)) < 0.2


def test_a_shape_of_many_corners_far_apart_is_left_as_it_is():
    lake = shapely.Point(0, 0).buffer(20, quad_segs=200)
    assert smoothed(lake, 0.5) is lake
