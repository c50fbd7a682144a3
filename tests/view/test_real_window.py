"""One short run in a real window, under Xvfb, with real input."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from board.files.saves import kept_games, read_save
from tests.view.player import Player

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def await_start(program, xdotool):
    """Until the window is up and the program sleeps. A click made while it is still starting is lost."""
    xdotool("search", "--sync", "--onlyvisible", "--pid", program.pid)
    xdotool("mousemove", 50, 30)
    status, asleep = Path(f"/proc/{program.pid}/status"), 0
    for _ in range(600):
        time.sleep(0.1)
        asleep = asleep + 1 if not status.exists() or "(sleeping)" in status.read_text() else 0
        if asleep == 5:
            return


def test_a_ready_battle_is_begun_and_a_unit_dragged_and_the_move_survives_a_kill(display):
    rehearsal = Player(seed=3, reads_briefing=True)
    button = next(spot.rect.center for spot in rehearsal.app.hotspots if spot.label == "Two players")
    rehearsal.press("Two players")
    accept = next(spot.rect.center for spot in rehearsal.app.hotspots if spot.label.startswith("To battle"))
    rehearsal.press("To battle")
    mover = rehearsal.state.army(rehearsal.screen.controller.acting)[2]
    start, end = (rehearsal.pixel(*mover.block.pose.at(0, ahead)) for ahead in (-0.4, 3.6))
    # The window is 1280 by 720, and centred.
    button, accept, start, end = ((x + 43, y + 24) for x, y in (button, accept, start, end))
    env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

    def xdotool(*words):
        words = [str(round(word)) if isinstance(word, float) else str(word) for word in words]
        subprocess.run(["xdotool", *words], env=env, check=True, capture_output=True, timeout=60)

    with subprocess.Popen([sys.executable, "main.py", "--seed", "3"], env=env) as program:
        try:
            await_start(program, xdotool)
            xdotool("mousemove", *button, "sleep", "0.2", "click", 1, "sleep", 1)
            xdotool("mousemove", *accept, "sleep", "0.5", "click", 1, "sleep", "0.5")
            xdotool(
                "mousemove",
                *start,
                "sleep",
                "0.2",
                "mousedown",
                1,
                "mousemove",
                *end,
                "sleep",
                "0.2",
                "mouseup",
                1,
            )
            for _ in range(600):
                if kept_games() or program.poll() is not None:
                    break
                time.sleep(0.1)
        finally:
            program.kill()
    assert read_save(kept_games()[0]).battle.state.units[mover.id].spent == pytest.approx(4, abs=0.2)
