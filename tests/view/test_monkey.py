"""A short run of the monkey on each screen. `python -m tests.bench monkey` makes a long one."""

import pytest

from tests.view.monkey import INTERNAL, STARTS, Monkey


@pytest.mark.parametrize("start", STARTS)
def test_nothing_that_a_monkey_does_breaks_a_screen_or_shows_an_internal_name(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Monkey(start, 1).play(35) == []


@pytest.mark.parametrize("text", ["red-3 shoots", "fire_ball", "<Side.RED: 'red'>", "Move(unit='x')"])
def test_the_monkey_knows_an_internal_name(text):
    assert INTERNAL.search(text)
