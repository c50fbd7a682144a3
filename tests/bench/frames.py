"""How long a frame takes at 1920 by 1080 while a unit is dragged, and while the table is zoomed and panned.

python -m tests.bench frames [WORD...]      only the rows that hold every word
"""

import math
import statistics
import sys
import time
from functools import partial
from itertools import product

import pygame

from board.view.app import FRAME_RATE
from board.view.miniatures.sprites import SPRITES
from tests.bench.hosts import TROOPS, hosts, ready
from tests.view.player import Player

SIZE = 1920, 1080
FRAMES = 300
READY = (
    ("battle-of-millbrook", "a unit", "Crossbows", False),
    ("battle-of-millbrook", "the whole army", "", True),
    ("dark-host", "a unit", "Longbows", False),
    ("crecy", "a unit", "", False),
    ("gatehouse", "a man, through the crowd", "Captain", False),
    ("gatehouse", "fourteen men", "Swordsman", True),
)
"""Each with a word from the names of the units to drag, and whether to take them all."""


def motion(player, pixel, buttons):
    pixel, last = (round(pixel[0]), round(pixel[1])), player.app.pointer
    return pygame.Event(
        pygame.MOUSEMOTION, pos=pixel, rel=(pixel[0] - last[0], pixel[1] - last[1]), buttons=buttons
    )


def own(player, prefix=""):
    return [unit for unit in player.state.army(player.screen.controller.acting) if prefix in unit.name]


def dragging_far(player, prefix="", together=False, inches=12):
    """The pointer weaves from side to side while it goes forward, and never rests."""
    units = own(player, prefix)[: None if together else 1]
    player.screen.gestures.chosen = [unit.id for unit in units]
    pose = units[0].block.pose
    player.hold(player.on(units[0].id), player.pixel(*pose.at(0, 2)))
    x, y = pose.local(units[0].block.bases[0].centre)
    for step in range(FRAMES):
        ahead = inches * (0.3 + 0.7 * step / FRAMES)
        right, down = player.pixel(*pose.at(x + 0.4 * ahead * math.sin(step / 15), y + ahead))
        resting = (round(right), round(down)) == player.app.pointer
        yield [motion(player, (right + resting, down), (1, 0, 0))]
        assert player.screen.gestures.plan.ghosts


def dragging(player):
    """A shooter, never so far that it loses its shot: every frame has a ghost and a field of fire."""
    for events in dragging_far(player, inches=4):
        yield events
        assert player.screen.previews.fire_after(player.screen.gestures.plan, None)


def pausing(player, prefix="", together=False):
    """The frames that follow a drag's, from when the pointer rests until the odds are shown."""
    for number, events in enumerate(dragging_far(player, prefix, together)):
        if number % 6 == 0:
            player.app.step(events, 1 / FRAME_RATE)
            yield []
            while player.screen.gestures.summing or player.screen.gestures.preview_stale:
                time.sleep(1 / FRAME_RATE)
                yield []


def zooming(player):
    """With a shooter chosen: a notch of the wheel in every frame, eight in and eight out."""
    player.click(player.on(own(player)[0].id))
    for step in range(FRAMES):
        yield [pygame.Event(pygame.MOUSEWHEEL, precise_x=0, precise_y=-1 if step // 8 % 2 else 1)]


def panning(player):
    """With a shooter chosen, at twice the size: round and round with the right button."""
    player.click(player.on(own(player)[0].id))
    player.send(pygame.MOUSEWHEEL, x=0, y=4)
    player.wait(1)
    x, y = player.app.pointer
    for step in range(FRAMES):
        yield [
            motion(player, (x + 250 * math.sin(step / 15), y + 150 * (math.cos(step / 15) - 1)), (0, 0, 1))
        ]


def milliseconds(game, gesture):
    """The processor time of each frame, from its events to the flip. `sprites` covers the other thread."""
    player, times = Player(game, SIZE), []
    if "is ready" in " ".join(player.labels):
        player.key(pygame.K_RETURN)
    SPRITES.finish()
    for events in gesture(player):
        started = time.thread_time()
        player.app.step(events, 1 / FRAME_RATE)
        player.app.window.flip()
        times.append(1000 * (time.thread_time() - started))
    return times


def row(title, game, gestures):
    cells = []
    for gesture in gestures:
        times = milliseconds(game(), gesture)
        cells.append(f"{statistics.median(times):.1f} / {statistics.quantiles(times, n=100)[-1]:.1f}")
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def main(words):
    def wanted(title):
        return all(word in title for word in words)

    print("Median / 99th percentile, in milliseconds.\n")
    print("| rules | units | dragging | zooming | panning |\n| --- | --- | --- | --- | --- |")
    for units, rules in product((20, 200), TROOPS):
        if wanted(title := f"`{rules}` | {units}"):
            row(title, partial(hosts, rules, units), (dragging, zooming, panning))
    for units, rules in product((20, 200), ("chainmail", "chainmail-man")):
        if wanted(title := f"`{rules}`, a siege | {units}"):
            row(title, partial(hosts, rules, units, siege=True), (dragging, zooming, panning))
    print("\n| battle | what is dragged | dragging | pausing |\n| --- | --- | --- | --- |")
    for name, what, prefix, together in READY:
        if wanted(title := f"`{name}` | {what}"):
            gestures = [
                partial(gesture, prefix=prefix, together=together) for gesture in (dragging_far, pausing)
            ]
            row(title, partial(ready, name), gestures)


if __name__ == "__main__":
    main(sys.argv[1:])
