"""The program in a real window on an X server, driven by xdotool."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

ORIGIN = 43, 24
"""Of a window 1280 by 720, centred on the display of `xvfb`."""


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def server(command, monkeypatch, **options):
    """Without -noreset it would restart whenever its last client left, and turn away any who came then."""
    command = f"{command} -displayfd 1 -nolisten tcp -noreset".split()
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, **options) as process:
        monkeypatch.setenv("DISPLAY", f":{process.stdout.readline().strip()}")
        yield


@pytest.fixture
def xvfb(monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    with server("Xvfb -screen 0 1366x768x24", monkeypatch):
        yield


def run(command):
    done = subprocess.run(command.split(), capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def point_at(pixel):
    """Words for xdotool."""
    x, y = (round(at + origin) for at, origin in zip(pixel, ORIGIN, strict=True))
    return f"mousemove {x} {y}"


def eventually(condition):
    """What the condition gives once it is true, or None after a minute."""
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.1)
    return None


@contextmanager
def started(*arguments):
    """The program and its window, once that is up and idle. At the end it is killed without warning."""
    command = [sys.executable, "main.py", *arguments]
    with subprocess.Popen(command, env=os.environ | {"SDL_VIDEODRIVER": "x11"}) as program:
        try:
            window = eventually(lambda: _window_of(program))
            assert window, "no window opened"
            _await_sleep(program)
            yield program, window
        finally:
            program.kill()


def _window_of(program):
    """A search dies if any window closes during it, as the program's probe of a second display does.

    So a failure only means "not yet", and xdotool's own --sync won't do.
    """
    assert program.poll() is None, "the program has stopped"
    command = f"xdotool search --onlyvisible --limit 1 --pid {program.pid}".split()
    return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.strip()


def _await_sleep(program):
    """A click made while it is still starting is lost."""
    run("xdotool mousemove_relative 1 1")
    status, asleep = Path(f"/proc/{program.pid}/status"), 0
    for _ in range(600):
        time.sleep(0.1)
        asleep = asleep + 1 if not status.exists() or "(sleeping)" in status.read_text() else 0
        if asleep == 5:
            return
