"""One short run in a real window, under Xvfb, with real input."""

import pytest

from board.files.saves import kept_games, read_save
from tests.view.player import Player
from tests.view.x11 import eventually, point_at, run, started, xvfb  # noqa: F401


@pytest.mark.usefixtures("xvfb")
def test_a_ready_battle_is_begun_and_a_unit_dragged_and_the_move_survives_a_kill():
    rehearsal = Player(seed=3, reads_briefing=True)
    button = next(spot.rect.center for spot in rehearsal.app.hotspots if spot.label == "Two players")
    rehearsal.press("Two players")
    accept = next(spot.rect.center for spot in rehearsal.app.hotspots if spot.label.startswith("To battle"))
    rehearsal.press("To battle")
    mover = rehearsal.state.army(rehearsal.screen.controller.acting)[2]
    start, end = (rehearsal.pixel(*mover.block.pose.at(0, ahead)) for ahead in (-0.4, 3.6))
    with started("--seed", "3") as (program, _):
        run(f"xdotool {point_at(button)} sleep 0.2 click 1 sleep 1")
        run(f"xdotool {point_at(accept)} sleep 0.5 click 1 sleep 0.5")
        run(f"xdotool {point_at(start)} sleep 0.2 mousedown 1 {point_at(end)} sleep 0.2 mouseup 1")
        eventually(lambda: kept_games() or program.poll() is not None)
    assert read_save(kept_games()[0]).battle.state.units[mover.id].spent == pytest.approx(4, abs=0.2)
