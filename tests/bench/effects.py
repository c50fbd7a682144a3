"""The CPU time that shots and the dead add to a frame at 1920 by 1080.

python -m tests.bench effects
"""

import statistics
import time
from functools import partial
from typing import get_args

from pygame import Surface

from board.engine.events import Delivery, Flew, Swept
from board.engine.games import REFEREES
from board.review.remains import Casualty, Scorch
from board.table.block import Base
from board.table.geometry import Pose
from board.table.sides import Side
from board.view.effects.blasts import draw_blast
from board.view.effects.fallen import MOST_SHOWN, RemainsLayer
from board.view.effects.missiles import MissileKind, draw_volley
from board.view.effects.particles import Airbrush
from board.view.pen import Pen
from board.view.table.camera import Projection

FRAMES = 84
ZOOMS = 20, 60, 160
"""Pixels to the inch: a whole table, a close view and the closest."""


def timed(draw):
    """The median and the worst, in milliseconds."""
    times = []
    for frame in range(FRAMES):
        start = time.process_time()
        draw(2 * frame / FRAMES)
        times.append(1000 * (time.process_time() - start))
    return f"{statistics.median(times):5.1f} /{max(times):5.1f}"


def panning_over_the_dead(brush):
    troop, layer = REFEREES["chainmail"].roster[0], RemainsLayer()
    places = [Pose(1 + number * 7.3 % 60, 1 + number * 3.7 % 40, number * 40) for number in range(MOST_SHOWN)]
    dead = (Casualty(troop, Side.RED, Base(pose, 1, 1)) for pose in places[12:])
    remains = (*(Scorch(pose.box(3, 6)) for pose in places[:12]), *dead)

    def draw(moment):
        layer.draw(brush.pen, Projection((-round(100 * moment), 0), brush.camera.inch), remains)

    draw(0)
    return draw


def main():
    pen = Pen(Surface((1920, 1080)), 1.2)
    brushes = [Airbrush(pen, Projection((0, 0), inch)) for inch in ZOOMS]
    volley = Flew(tuple(((1, 1 + figure / 6), (10, 1 + figure / 6)) for figure in range(30)))
    rows = {
        kind.name.lower(): [partial(draw_volley, brush, volley, kind) for brush in brushes]
        for kind in MissileKind
    }
    for delivery in get_args(Delivery):
        swept = Swept((1, 3), (Pose(10, 3, 90).box(3.5, 5),), delivery=delivery)
        rows[delivery] = [partial(draw_blast, brush, swept) for brush in brushes]
    rows["the dead"] = [panning_over_the_dead(brush) for brush in brushes]
    print(f"{'median / worst ms':18}", *(f"{inch:>6} px/in" for inch in ZOOMS))
    for name, draws in rows.items():
        print(f"{name:18}", *map(timed, draws))


if __name__ == "__main__":
    main()
