"""The result tells the killed from the fled and the standing."""

from pathlib import Path

import pytest

from board.engine.events import Swept
from board.engine.orders import Attack, EndPhase, Use
from board.files.saves import read_save
from board.review.record import BattleRecord, Viewer
from board.review.unit_results import unit_results
from board.table.sides import Side
from tests.fantasy_kit import MEN, Table
from tests.review_kit import skirmish
from tests.table_kit import battle, unit, with_dice

OLD_SAVES = sorted((Path(__file__).parents[1] / "fixtures" / "formats").glob("save-1*.json"))


def counts(fought, side):
    row = unit_results(BattleRecord(fought, Viewer.REFEREE), side)[0]
    return row.killed, row.fled, row.standing


def test_a_routing_unit_counts_as_fled_and_its_enemy_as_standing():
    assert counts(skirmish(), Side.BLUE) == (5 + 2, 2, 0)
    assert counts(skirmish(), Side.RED) == (0, 0, 3)


def test_a_unit_that_is_shot_down_to_the_last_figure_has_nobody_fled():
    fought = battle([unit("3 Archers", 12, 18)], [unit("2 Light Infantry", 12, 12, 180)], size=(24, 24))
    fought.give(EndPhase())
    with_dice(fought, Attack("red-1", "blue-1"), (6,) * 6)
    assert counts(fought, Side.BLUE) == (2, 0, 0)


def test_those_who_fail_a_loss_test_have_fled_and_those_under_the_fire_ball_are_killed():
    table = Table([("Wizard", 40, 60)], [("6 Light Foot, 6 files", 40, 40)]).to("red", "Artillery")
    table.dice["loss"] = 1
    table.give(Use("red-1", "fire_ball", table["blue-1"].block.stands[0].centre))
    (swept,) = (cue for event in table.game.events for cue in event.cues if isinstance(cue, Swept))
    under = len(swept.struck)
    assert 0 < under < 6
    assert "blue-1" not in table and counts(table.game, Side.BLUE) == (under, 6 - under, 0)


def test_a_single_man_under_a_fire_ball_is_killed():
    table = Table([("Wizard", 40, 60)], [("sword", 40, 40)], referee=MEN).to("red", "Missiles")
    table.give(Use("red-1", "fire_ball", table["blue-1"].block.centre)).to("red", "Move")
    assert "blue-1" not in table and counts(table.game, Side.BLUE) == (1, 0, 0)


@pytest.mark.parametrize("path", OLD_SAVES, ids=lambda path: path.stem)
def test_every_figure_of_a_released_save_is_counted_once(path):
    record = BattleRecord(read_save(path).battle, Viewer.REFEREE)
    for row in (row for side in Side for row in unit_results(record, side) if row.points):
        assert row.killed + row.fled + row.standing == row.figures, row.name
