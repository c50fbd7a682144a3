"""Editing a scenario, without the window."""

import pytest

from board.editor import starts
from board.editor.draft import ScenarioDraft
from board.editor.recovery import KeptDraft, kept_drafts
from board.engine.games import REFEREES
from board.engine.state import Objective
from board.engine.visibility import view_of
from board.files.army_shelf import lists_for
from board.files.locations import SCENARIOS
from board.files.scenarios import read_scenario
from board.table.errors import BadInput
from board.table.geometry import Pose
from board.table.sides import Side
from tests.secrets_kit import case


def with_armies(rules="book-of-war"):
    draft = ScenarioDraft(starts.blank(REFEREES[rules]))
    for side in Side:
        draft.set_army(side, min(lists_for(REFEREES[rules]).values(), key=lambda army: army.points))
    return draft


@pytest.mark.parametrize("rules", REFEREES)
def test_a_blank_table_is_playable_once_it_has_armies_and_units_stand_as_shown(rules):
    assert ScenarioDraft(starts.blank(REFEREES[rules])).problem == "Red has no army yet."
    draft = with_armies(rules)
    draft.set_fixed(Side.RED, True)
    draft.add_unit(Side.RED, draft.units(Side.RED)[0].troop)
    opening = draft.scenario.opening(1)
    assert not draft.problem and opening.setup.deployed == (Side.RED,)
    assert [unit.block for unit in opening.army(Side.RED)] == [
        unit.block for unit in draft.preview.army(Side.RED)
    ]


def test_placing_one_unit_leaves_the_others_where_they_were_and_is_undone_in_one_step():
    draft = with_armies()
    before, blocks = draft.scenario, draft.blocks
    draft.place_unit((Side.RED, 0), Pose(10, 18, 90))
    assert draft.blocks == blocks | {(Side.RED, 0): blocks[Side.RED, 0].at(Pose(10, 18, 90))}
    after = draft.scenario
    draft.undo()
    assert draft.scenario == before
    draft.redo()
    assert draft.scenario == after


def test_a_wrong_draft_says_why_and_is_still_laid_out():
    draft = with_armies()
    draft.place_unit((Side.RED, 0), draft.blocks[Side.BLUE, 0].pose)
    draft.place_unit((Side.BLUE, 0), draft.blocks[Side.RED, 0].pose)
    assert "would overlap" in draft.problem and (Side.RED, 0) in draft.blocks


def test_a_table_too_small_for_an_objective_is_a_problem():
    draft = with_armies()
    draft.add_objective(Objective("the hill", Side.RED, (45, 18)))
    draft.resize(42, 36)
    assert "too small" in draft.problem


@pytest.mark.parametrize("name", SCENARIOS.bundled())
def test_every_ready_battle_can_be_edited_and_comes_back_from_disk_the_same(name):
    scenario = starts.from_scenario(read_scenario(SCENARIOS.bundled()[name]), 1)
    assert not ScenarioDraft(scenario).problem
    KeptDraft().write(scenario)
    assert KeptDraft(next(iter(kept_drafts()))).read().opening(1) == scenario.opening(1)


def test_two_windows_do_not_replace_each_others_draft():
    one, other, blank = KeptDraft(), KeptDraft(), starts.blank(REFEREES["chainmail"])
    one.write(blank._replace(title="One"))
    other.write(blank._replace(title="Other"))
    assert {label.title for label in kept_drafts().values()} == {"One", "Other"}


def test_a_damaged_draft_is_refused_by_name():
    kept = KeptDraft()
    kept.write(starts.blank(REFEREES["chainmail"]))
    kept.path.write_text(kept.path.read_text().replace('"width"', '"wide"'))
    with pytest.raises(BadInput, match=kept.path.name):
        KeptDraft(kept.path).read()


def test_a_position_becomes_a_scenario_without_the_enemys_hidden_units():
    state = case("routers-skirt-hidden").state
    opening = starts.from_position(view_of(state, Side.RED)).opening(1)
    seen = [unit.block for unit in state.units.values() if not unit.hidden]
    assert len(seen) == 3 and [unit.block for unit in opening.units.values()] == seen
