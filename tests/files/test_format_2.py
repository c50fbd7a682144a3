"""Saves in format 2 open whole, in the phase in which they were written, and play on."""

import json
from pathlib import Path

import msgspec
import pytest

from board.bot import BOTS
from board.bot.player import fight
from board.files.saves import read_save
from board.table.sides import Side

SAVES = sorted((Path(__file__).parents[1] / "fixtures" / "formats").glob("save-2-*.json"))


def contains(read, written):
    """A later release may add fields, but must drop and change none."""
    if isinstance(written, dict):
        return all(key in read and contains(read[key], value) for key, value in written.items())
    if isinstance(written, list):
        return len(read) == len(written) and all(map(contains, read, written))
    return read == written


def test_there_is_a_save_of_each_game():
    assert len({json.loads(path.read_bytes())["opening"]["setup"]["rules"] for path in SAVES}) == 4


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_save_in_format_2_opens_whole_and_plays_on(path):
    battle, written = read_save(path).battle, json.loads(path.read_bytes())
    assert written["format"] == 2
    assert contains(json.loads(msgspec.json.encode(battle.opening)), written["opening"])
    assert contains(json.loads(msgspec.json.encode(battle.history)), written["history"])
    changes = (
        change
        for entry in written["history"]
        for event in entry["events"]
        for change in event.get("changes", ())
    )
    clocks = [change["clock"] for change in changes if change["change"] == "setclock"]
    assert battle.referee.phase(battle.state).key == clocks[-1]["phase"]
    list(fight(battle, {side: BOTS["reckless"]() for side in Side}))
    assert battle.state.result
