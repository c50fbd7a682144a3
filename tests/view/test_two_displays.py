"""A laptop with a projector beside it, played by Xorg's dummy driver and a window manager."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.view.x11 import eventually, run, running, server, started

XORG = Path("/usr/lib/xorg/Xorg")
DRIVER = Path("/usr/lib/xorg/modules/drivers/dummy_drv.so")
CONFIGURATION = """
Section "ServerFlags"
    Option "AutoAddDevices" "false"
EndSection
Section "Device"
    Identifier "card"
    Driver "dummy"
    VideoRam 64000
EndSection
Section "Screen"
    Identifier "screen"
    Device "card"
    DefaultDepth 24
    SubSection "Display"
        Depth 24
        Virtual 2944 1080
    EndSubSection
EndSection
"""
LAPTOP, PROJECTOR = (0, 0, 1920, 1080), (1920, 0, 1024, 768)

pytestmark = pytest.mark.skipif(
    not (XORG.exists() and DRIVER.exists() and all(map(shutil.which, ("openbox", "xrandr", "xdotool")))),
    reason="needs Xorg with its dummy driver, openbox, xrandr and xdotool",
)


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    (tmp_path / "xorg.conf").write_text(CONFIGURATION)
    with server(f"{XORG} -config xorg.conf -logfile xorg.log", monkeypatch, cwd=tmp_path):
        for number, (x, y, width, height) in enumerate((LAPTOP, PROJECTOR)):
            mode, across, down = f"mode{number}", f"{width} " * 3, f"{height} " * 3
            run(f"xrandr --newmode {mode} 100 {across} {width + 80} {down} {height + 30}")
            run(f"xrandr --addmode DUMMY{number} {mode}")
            run(f"xrandr --output DUMMY{number} --mode {mode} --pos {x}x{y}")
        run("xrandr --query")  # only now does the driver report the second output as connected
        with running(["openbox", "--startup", f"touch {tmp_path / 'ready'}"], stderr=subprocess.DEVNULL):
            assert eventually((tmp_path / "ready").exists)
            yield


def geometry(window):
    values = dict(re.findall(r"(\w+)=(-?\d+)", run(f"xdotool getwindowgeometry --shell {window}")))
    return tuple(int(values[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))


def test_the_window_fits_the_projector_and_f11_fills_whichever_display_it_is_on(desktop):
    monitors = run("xrandr --listmonitors")
    run("xdotool mousemove 2400 400")
    with started() as (program, window):
        x, _, width, height = geometry(window)
        assert x >= 1920 and width < 1024 and height < 768
        for display in PROJECTOR, LAPTOP:
            run(f"xdotool windowactivate --sync {window} key F11")
            assert eventually(lambda display=display: geometry(window) == display)
            run("xdotool key F11")
            assert eventually(lambda: geometry(window)[2:] == (width, height))
            run(f"xdotool windowmove --sync {window} 100 100")
        assert program.poll() is None and run("xrandr --listmonitors") == monitors
