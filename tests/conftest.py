import gc
import os
import subprocess
import sys

import pytest
from hypothesis import settings

from board.bot.simulator.cache import is_compiled

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """The first time, the bots' simulator is compiled once for all the workers, and no test waits for it."""
    if not (hasattr(session.config, "workerinput") or is_compiled()):
        subprocess.run([sys.executable, "-m", "tests.compile_bots"], cwd=session.config.rootpath, check=True)


def pytest_collection_finish():
    """Otherwise a quarter of the time may go in looking for garbage among the modules and their tables."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the user's own saves."""
    monkeypatch.setenv("SANDTABLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
