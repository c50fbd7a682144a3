"""A scenario that is written out reads back as the same battle."""

import shutil
import tomllib

import pytest

from board.files.locations import SCENARIOS
from board.files.scenario_text import scenario_text
from board.files.scenarios import read_scenario
from board.table.sides import Side
from tests.scenario_kit import scenario


@pytest.mark.parametrize("name", SCENARIOS.bundled())
def test_each_ready_battle_comes_back_the_same(name, tmp_path):
    source = SCENARIOS.find(name)
    written, copy = read_scenario(source), tmp_path / "copy.toml"
    keys = tomllib.loads(source.read_text(encoding="utf-8"))
    for beside in source.parent.glob(f"{name}.*"):
        shutil.copy(beside, tmp_path)
    copy.write_text(scenario_text(written, keys.get("map", ""), keys.get("troops", "")), encoding="utf-8")
    assert read_scenario(copy).opening(1) == written.opening(1)


def test_a_briefing_keeps_its_paragraphs_and_its_quotation_marks(tmp_path):
    text = 'He said """hold\\""".\nThen Éowyn left.'
    written = scenario("FOOT", "FOOT")._replace(briefing=text, briefings={Side.RED: "", Side.BLUE: text})
    (tmp_path / "copy.toml").write_text(scenario_text(written, "open-field"), encoding="utf-8")
    copy = read_scenario(tmp_path / "copy.toml")
    assert (copy.briefing, copy.briefings) == (text, written.briefings)
