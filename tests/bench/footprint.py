"""How soon the window opens, what it costs when idle, its memory, and the frames that an autosave touches.

python -m tests.bench footprint [starting | opening | idling | memory | autosaving | sharpening]...
"""

import multiprocessing
import os
import re
import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pygame

from board.engine.battle import HUMAN
from board.engine.orders import EndPhase, Move
from board.table.march import Go
from board.table.sides import Side
from board.view import routes
from board.view.app import FRAME_RATE
from board.view.battle.questions import ConfirmEnding
from board.view.miniatures.sprites import SPRITES
from tests.bench import frames
from tests.bench.hosts import hosts, ready
from tests.view.player import Player

FIRST_BATTLE = """
import sys, time
from board.view import routes
from tests.bench import frames
from tests.bench.hosts import ready
from tests.view.player import Player
player = Player(size=frames.SIZE)
started = time.thread_time()
player.app.go(routes.ToBattle(ready(sys.argv[1])))
player.wait()
print(time.thread_time() - started)
"""
FIRST_FRAME = """
import os
from board.view.window import GameWindow
GameWindow.flip = lambda self: os._exit(0)
from board.cli import main
main([])
"""
RUNS, IDLE_SECONDS, ORDERS = 7, 4, 2000


def starting():
    """By the clock, with the bytecode compiled, as it is once installed."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    environment["PYTHONPYCACHEPREFIX"] = str(Path(os.environ["SANDTABLE_HOME"], "bytecode"))
    for what, arguments in (
        ("`sandtable --help`", ["main.py", "--help"]),
        ("launch to menu", ["-c", FIRST_FRAME]),
    ):
        seconds = []
        for _ in range(RUNS + 1):
            started = time.perf_counter()
            subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
            seconds.append(time.perf_counter() - started)
        yield what, f"{statistics.median(seconds[1:]):.2f} s"


def _idle_share(player):
    """Of the real loop, once it has had two seconds to settle."""
    readings = []

    def watch():
        for seconds in 2, IDLE_SECONDS:
            time.sleep(seconds)
            readings.append(time.process_time())
        pygame.event.post(pygame.Event(pygame.QUIT))

    threading.Thread(target=watch).start()
    player.app.run()
    return f"{(readings[1] - readings[0]) / IDLE_SECONDS:.1%} of a core"


def idling():
    yield "idle in a battle of 200 units", _idle_share(Player(hosts("book-of-war", 200), frames.SIZE))
    player = Player(size=frames.SIZE)
    player.app.go(routes.ToNewBattle())
    yield "idle on a screen with a form", _idle_share(player)


def _peak(process):
    status = Path(f"/proc/{process}/status").read_text("utf-8")
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def _play_about(size):
    """From the menu into 200 units: drags, zooms and pans, and then the computer's first order."""
    player, game = Player(size=size), hosts("book-of-war", 200)
    for _ in range(4):
        player.wait()
    player.app.go(routes.ToBattle(game._replace(players={Side.RED: HUMAN, Side.BLUE: "captain"})))
    player.wait()
    for gesture in frames.dragging, frames.zooming, frames.panning:
        for number, events in zip(range(40), gesture(player), strict=False):
            player.app.step(events, 1 / FRAME_RATE)
            if number % 8 == 7:
                player.wait(1)
                SPRITES.finish()
        player.let_go()
        player.key(pygame.K_HOME)
    while not multiprocessing.active_children() or player.screen.controller.bots.thinking:
        if player.screen.controller.players_turn:
            player.end_phase()
            if isinstance(player.top, ConfirmEnding):  # there are shots left
                player.key(pygame.K_RETURN)
        player.wait(1)
    return _peak("self"), _peak(multiprocessing.active_children()[0].pid)


def memory():
    """The peak resident size, which only Linux tells."""
    for size in (frames.SIZE, (3840, 2160)) if sys.platform == "linux" else ():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
            window, computer = apart.submit(_play_about, size).result()
        yield (
            f"memory with 200 units at {size[0]}×{size[1]}",
            f"{window:.0f} MB, and the computer's process {computer:.0f} MB",
        )


def autosaving():
    """By the clock, since a frame could be kept waiting: the slowest of those that go by during 20 saves."""
    game = hosts("book-of-war", 200)
    battle = game.battle
    while len(battle.history) < ORDERS:
        if battle.referee.phase(battle.state).drag_rules:
            for unit in battle.state.army(battle.referee.acting(battle.state)):
                battle.give(Move(unit.id, (Go(0.1),)))
        battle.give(EndPhase())
    player = Player(game, frames.SIZE)
    player.wait()
    times, autosaves = [], player.app.autosaves
    for _ in range(20):
        started = time.perf_counter()
        autosaves.keep(player.screen.autosave, game)
        while True:
            player.wait()
            times.append(time.perf_counter() - started)
            if not autosaves.update():
                break
            time.sleep(max(0, 1 / FRAME_RATE - times[-1]))
            started = time.perf_counter()
    megabytes = player.screen.autosave.stat().st_size / 1e6
    yield (
        f"slowest frame during an autosave of {ORDERS:,} orders ({megabytes:.1f} MB)",
        f"{1000 * max(times):.1f} ms",
    )


def sharpening():
    for name in "battle-of-millbrook", "crecy", "dragon-raid", "gatehouse":
        player, times, counts = Player(ready(name), frames.SIZE), [], []
        player.point(player.screen.camera.view.center)
        for _ in range(10):
            player.send(pygame.MOUSEWHEEL, x=0, y=1)
            before = len(times)
            while player.screen.tabletop.scenery.backdrop.is_blurred(player.screen.camera):
                started = time.thread_time()
                player.wait(1)
                times.append(time.thread_time() - started)
            counts.append(len(times) - before)
        yield (
            f"slowest frame while `{name}` is repainted, at ten zooms",
            f"{1000 * max(times):.0f} ms, of at most {max(counts)} frames",
        )


def opening():
    def seconds(name):
        output = subprocess.check_output([sys.executable, "-c", FIRST_BATTLE, name], text=True)
        return float(output.split()[-1])

    names = "battle-of-millbrook", "crecy", "dragon-raid", "five-armies", "gatehouse"
    yield "slowest of five ready battles to open, in a new process", f"{max(map(seconds, names)):.2f} s"


def main(names):
    print("| what | measured |\n| --- | --- |")
    for part in starting, opening, idling, memory, autosaving, sharpening:
        for what, figure in part() if part.__name__ in names or not names else ():
            print(f"| {what} | {figure} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
