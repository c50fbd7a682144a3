"""A scenario built in a real window, under Xvfb, with real input."""

import shutil

import pygame
import pytest

from board.editor.recovery import KeptDraft, drafts_folder, kept_drafts
from board.files.locations import SCENARIOS
from board.files.scenarios import read_scenario
from tests.view.test_editor import Builder
from tests.view.x11 import eventually, point_at, run, started, xvfb  # noqa: F401


class Rehearsal(Builder):
    """Notes what it does, as words for xdotool."""

    def __init__(self):
        self.words = []
        super().__init__()

    def send(self, kind, **fields):
        super().send(kind, **fields)
        if "pos" in fields:
            self.words.append(point_at(fields["pos"]))
        if kind == pygame.MOUSEBUTTONDOWN:
            self.words.append("mousedown 1")
        if kind == pygame.MOUSEBUTTONUP:
            self.words.append("mouseup 1 sleep 0.3")


@pytest.mark.usefixtures("xvfb")
def test_six_pieces_two_lists_and_an_objective_are_built_and_saved():
    rehearsal = Rehearsal()
    for label, x, y in (
        ("Woods", 8, 15),
        ("Hill", 31, 18),
        ("Building", 16, 22),
        ("Hedge", 40, 12),
        ("Field", 41, 25),
    ):
        rehearsal.drop(label, x, y)
    rehearsal.click(rehearsal.button("Road"))
    rehearsal.trace((20, 1), (22, 10), (21, 22), (22, 35))
    rehearsal.field_armies()
    rehearsal.press("Objectives")
    rehearsal.press("Hold a place")
    rehearsal.click(rehearsal.at(31, 18))
    rehearsal.press("Save…")
    rehearsal.press("OK")
    shutil.rmtree(drafts_folder())
    shutil.rmtree(SCENARIOS.own_folder)
    with started() as (program, _):
        run(f"xdotool {' '.join(rehearsal.words)}")
        eventually(lambda: SCENARIOS.own() or program.poll() is not None)
    saved = read_scenario(SCENARIOS.own()[0])
    assert {piece.kind for piece in saved.table.pieces} == {
        "woods",
        "hill",
        "building",
        "hedge",
        "field",
        "road",
    }
    assert [army.points for army in saved.armies.values()] == [200, 200]
    assert saved.objectives[0].at == pytest.approx((31, 18), abs=0.1)
    assert KeptDraft(next(iter(kept_drafts()))).read().objectives == saved.objectives
