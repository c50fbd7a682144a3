"""A lesson that was written for an earlier release opens, and says where it now goes otherwise."""

from pathlib import Path

import pytest

from board.files.lessons import read_lesson
from board.lessons.script import Script
from tests.lesson_kit import TABLE

OLD_LESSONS = sorted((Path(__file__).parents[1] / "fixtures" / "formats").glob("lesson-1-*.toml"))


@pytest.mark.parametrize("path", OLD_LESSONS, ids=lambda path: path.stem)
def test_a_released_lesson_opens_with_every_step(path):
    script = Script(read_lesson(path), strict=False)
    assert len(script.played_steps) == path.read_text(encoding="utf-8").count("[[steps]]")
    assert script.battle_at(len(script.events)).state.clock.turn


def test_each_step_that_goes_otherwise_is_named_and_the_rest_are_played(tmp_path):
    steps = ['say = "A"\nexpect = ["a dragon lands"]', 'say = "B"', 'say = "Roll {9.hits}"\ndo = ["end"]']
    path = tmp_path / "mine.toml"
    path.write_text(TABLE + "".join(f"\n[[steps]]\n{step}\n" for step in steps), encoding="utf-8")
    script = Script(read_lesson(path), strict=False)
    first, third = script.warnings
    assert "step 1 " in first and "a dragon lands" in first and "step 3 " in third
    assert [played.caption for played in script.played_steps] == ["A", "B", "Roll ?"]
    assert len(script.history) == 2
