import gc
import random

import pymunk
import pytest
import shapely

from board.table.base_index import FEW, BaseIndex
from board.table.block import Block
from board.table.geometry import Pose
from board.table.march import Go, Pace, Scout, Wheel, march
from board.table.obstacles import Obstacles
from board.table.survey import survey
from board.table.terrain import Terrain
from tests.table_kit import patch

PACE = Pace(12, lambda ground, uphill: 1 if ground == "open" else 2, facing=3, sidestep=2)


def field_of(blocks, *pieces):
    return Obstacles(survey(Terrain("Test", 48, 48, pieces)), BaseIndex(blocks), "mover", frozenset({"pond"}))


def scattered(dice, number):
    poses = (Pose(dice.uniform(5, 43), dice.uniform(5, 18), dice.uniform(0, 360)) for _ in range(number))
    return {f"unit {at}": Block(pose, 4, 2, (1.0, 1.0)) for at, pose in enumerate(poses)}


def test_a_wheel_does_not_swallow_a_small_base_that_is_pressed_against_it():
    mover = Block(Pose(20.7245066595178, 16.50016545361129, 96.75630993448361), 7, 3, (1.0, 2.0))
    small = Block(Pose(21.043204954544887, 17.626503262407454, 33.98720053221092), 1, 1, (0.5, 0.5))
    done = march(field_of({"mover": mover, "small": small}), mover, [Wheel(13)], PACE)
    ranks, base = shapely.Polygon(done.block.outlines[0]), shapely.Polygon(small.outlines[0])
    assert done.obstacle.block == "small"
    assert ranks.intersection(base).area < 1e-4


@pytest.mark.parametrize("number", [FEW, FEW + 1])
def test_few_blocks_and_many_are_found_alike(number):
    blocks, box = scattered(random.Random(number), number), (15, 8, 30, 14)
    meeting = [
        name
        for name, block in blocks.items()
        if shapely.Polygon(block.outlines[0]).envelope.intersects(shapely.box(*box))
    ]
    assert meeting
    assert BaseIndex(blocks).within(box) == sorted(meeting)


def test_the_index_keeps_no_shapes_of_tables_that_are_gone():
    def shapes_after(tables):
        for seed in range(tables):
            BaseIndex(scattered(random.Random(seed), 10)).across((0, 0), (48, 48))
        gc.collect()
        return sum(type(each) is pymunk.Poly for each in gc.get_objects())

    assert shapes_after(1) == shapes_after(20)


def test_ways_that_share_their_beginnings_end_as_they_would_alone():
    dice, mover = random.Random(1), Block(Pose(24, 24), 8, 4, (1.0, 1.0))
    field = field_of({"mover": mover, **scattered(dice, 14)}, patch("woods", 10, 15, 23, 22))
    scout, blocked = Scout(field, mover, PACE), 0
    for _ in range(150):
        steps = [Go(dice.choice((1, 3, 7))), Wheel(dice.choice((-80, -30, 30, 80))), Go(dice.uniform(1, 9))]
        shared, alone = scout.march(steps), march(field, mover, steps, PACE)
        assert (shared.block.pose, shared.obstacle) == (pytest.approx(alone.block.pose), alone.obstacle)
        blocked += alone.obstacle is not None
    assert blocked > 20
