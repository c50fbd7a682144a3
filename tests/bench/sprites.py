"""How soon a battle's figures are on the table, and how long frames take while they are being made.

python -m tests.bench sprites [SCENARIO...]
"""

import statistics
import sys
import time

import pygame

from board.view import routes
from board.view.app import FRAME_RATE
from board.view.miniatures.sprites import SPRITES
from tests.bench import frames
from tests.bench.hosts import ready
from tests.view.player import Player

READY = "battle-of-millbrook", "five-armies", "gatehouse"


def frames_until_sharp(player, events=()):
    """Runs at the window's own rate. By the clock, since the thread that makes sprites can delay a frame."""
    times, clock, busy = [], pygame.Clock(), True
    while busy:
        started, making = time.perf_counter(), SPRITES.busy
        busy = player.app.step(events, 1 / FRAME_RATE) or making or SPRITES.busy
        times.append(1000 * (time.perf_counter() - started))
        events = ()
        clock.tick(FRAME_RATE)
    return times


def main(names):
    print("| battle | first frame | every figure | sharp after a zoom | frames meanwhile, median / slowest |")
    print("| --- | --- | --- | --- | --- |")
    for name in names or READY:
        player, game = Player(size=frames.SIZE), ready(name)
        started = time.perf_counter()
        player.app.go(routes.ToBattle(game))
        if "is ready" in " ".join(player.labels):
            player.key(pygame.K_RETURN)
        first, *times = frames_until_sharp(player)
        opened = time.perf_counter()
        player.point(player.on(frames.own(player)[0].id))
        times += frames_until_sharp(player, [pygame.Event(pygame.MOUSEWHEEL, precise_x=0, precise_y=5)])
        seconds = first / 1000, opened - started, time.perf_counter() - opened
        cells = " | ".join(f"{each:.1f} s" for each in seconds)
        print(f"| `{name}` | {cells} | {statistics.median(times):.1f} / {max(times):.0f} ms |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
