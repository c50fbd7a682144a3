"""Counters read back what was set, and are stored in the form that released saves have."""

import json
from pathlib import Path

import msgspec
import pytest

from board.engine.counters import Declarations, Flag, Labelled, Lasts, On
from board.engine.state import Engagement
from board.files.saves import read_save
from board.games.book_of_war import counters as book_of_war
from board.games.chainmail import counters
from board.games.chainmail.formation_changes import Facing, Frontage, Shape, Spacing
from board.table.block import Arc
from board.table.errors import BadInput
from board.table.sides import Side

BARE = Engagement("red-1", "blue-1")
OLD_SAVE = Path(__file__).parents[1] / "fixtures" / "formats" / "save-1-chainmail.json"


@pytest.mark.parametrize(
    ("counter", "value", "stored"),
    [
        (counters.MOVED, True, [{"kind": "moved"}]),
        (counters.TURNED, -45, [{"kind": "turned", "count": -45}]),
        (counters.SPLIT, 13.5, [{"kind": "split", "count": 1350}]),
        (counters.UNSEEN, "", [{"kind": "unseen"}]),
        (counters.UNRULY, counters.Urge.ATTACK, [{"kind": "unruly", "about": "attack"}]),
        (counters.FALLEN, (Side.RED, Side.BLUE), [{"kind": "fallen", "about": "red blue"}]),
        (
            counters.UNDER_FIRE,
            {0, 3},
            [{"kind": "under fire", "about": "0"}, {"kind": "under fire", "about": "3"}],
        ),
        (counters.NUMB, {4: 2}, [{"kind": "numb", "about": "4", "count": 2}]),
        (counters.CHAOS.of(Side.RED), True, [{"kind": "chaos/red"}]),
        (counters.REFORMED, Labelled(Shape.LINE, 0.5), [{"kind": "re-formed", "about": "line", "count": 50}]),
    ],
)
def test_a_value_is_stored_as_in_released_saves_and_read_back(counter, value, stored):
    holder = BARE.set(counter, value)
    assert msgspec.json.decode(msgspec.json.encode(holder.markers)) == stored
    assert holder.get(counter) == value and holder.has(counter)
    assert holder.set(counter, counter.absent) == holder.without(counter) == BARE


@pytest.mark.parametrize(
    ("change", "text"),
    [
        (Frontage(6), "files 6"),
        (Facing(Arc.REAR), "face rear"),
        (Shape.SQUARE, "square"),
        (Spacing.OPEN, "open order"),
    ],
)
def test_an_unfinished_change_of_formation_is_stored_as_in_released_saves(change, text):
    holder = BARE.set(counters.CHANGING, Labelled(change, 2.25))
    assert [(marker.about, marker.count) for marker in holder.markers] == [(text, 225)]
    assert holder.get(counters.CHANGING) == (change, 2.25)
    assert holder.set(counters.CHANGING, Labelled(change, 0.0)) == BARE


def test_adding_sums_a_count_and_joins_a_set():
    holder = BARE.add(counters.SHOTS, 1).add(counters.SHOTS, 2)
    holder = holder.add(counters.FEARED, {"roc"}).add(counters.FEARED, {"wraith"})
    holder = holder.add(book_of_war.USED, {"breath": 1}).add(book_of_war.USED, {"breath": 1, "wand": 1})
    assert holder.get(counters.SHOTS) == 3
    assert holder.get(counters.FEARED) == {"roc", "wraith"}
    assert holder.get(book_of_war.USED) == {"breath": 2, "wand": 1}


def test_the_end_of_a_turn_clears_only_what_lasts_a_turn():
    tired = BARE.set(counters.TIRED, True)
    assert counters.DECLARED.after_turn(tired.set(counters.MOVED, True).set(counters.SHOTS, 2)) == tired


@pytest.mark.parametrize(
    "declared", [[Flag("moved"), Flag("moved")], [Flag("mud", on=On.TABLE, lasts=Lasts.TURN)]]
)
def test_declarations_that_could_not_work_are_refused(declared):
    with pytest.raises(ValueError, match="counters"):
        Declarations(declared)


@pytest.mark.parametrize(
    "marker",
    [
        {"kind": "changing", "about": "files x"},
        {"kind": "numb", "about": "soon"},
        {"kind": "flights", "about": "stroll"},
        {"kind": "mud"},
    ],
)
def test_a_save_with_a_counter_that_cannot_be_used_is_refused(tmp_path, marker):
    save = json.loads(OLD_SAVE.read_text(encoding="utf-8"))
    next(iter(save["opening"]["units"].values()))["markers"] = [marker]
    path = tmp_path / "battle.json"
    path.write_text(json.dumps(save), encoding="utf-8")
    with pytest.raises(BadInput, match=f'damaged: it holds a "{marker["kind"]}" counter'):
        read_save(path)
