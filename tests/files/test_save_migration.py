"""Saves name their phases, so that a game may gain one."""

import json
from pathlib import Path

import pytest

from board.engine.games import referee_of
from board.engine.orders import Answer, EndPhase
from board.engine.phases import Phase, Who
from board.files.save_migration import FORMAT_1_OPENING, FORMAT_1_TURNS
from board.files.saves import read_save, write_save

OLD_SAVES = sorted((Path(__file__).parents[1] / "fixtures" / "formats").glob("save-1*.json"))
old_saves = pytest.mark.parametrize("path", OLD_SAVES, ids=lambda path: path.stem)


class OmensPhase(Phase):
    name = "Omens"

    def idle(self, state):
        return False


def answer_to(question):
    return Answer(tuple(question.roll.sides) if question.roll else (question.standing,))


@old_saves
def test_every_released_key_names_one_phase(path):
    battle = read_save(path).battle
    schedule = battle.referee.phases(battle.state.setup)
    keys = [phase.key for phase in (*schedule.opening, *schedule.turn)]
    assert len(keys) == len(set(keys))
    assert {*FORMAT_1_OPENING, *FORMAT_1_TURNS[battle.referee.name]} <= set(keys)


@old_saves
def test_an_old_save_is_written_again_whole_as_format_2(path, tmp_path):
    game, copy = read_save(path), tmp_path / "copy.json"
    write_save(copy, game)
    assert json.loads(copy.read_bytes())["format"] == 2
    assert len(game.battle.history) == len(json.loads(path.read_bytes())["history"])
    assert read_save(copy).battle.history == game.battle.history


@old_saves
def test_a_phase_added_at_the_head_of_the_turn_leaves_an_old_save_in_its_phase(path, monkeypatch):
    state = read_save(path).battle.state
    referee = referee_of(state)
    phase, side, schedule = referee.phase(state), referee.acting(state), referee.phases(state.setup)
    longer = schedule._replace(turn=(OmensPhase(Who.FIRST), *schedule.turn))
    monkeypatch.setattr(type(referee), "phases", lambda self, setup: longer)
    battle = read_save(path).battle
    assert (referee.phase(battle.state), referee.acting(battle.state)) == (phase, side)
    while battle.state.clock.turn == state.clock.turn and not battle.state.result:
        asking = battle.state.asking
        battle.give(answer_to(asking.question) if asking else EndPhase())
    assert battle.state.result or battle.state.clock.phase == "omens/first"


@pytest.mark.parametrize(
    ("name", "phase", "side", "question"),
    [
        (
            "save-1-asking-chainmail.json",
            "Initiative",
            "blue",
            "Blue has the initiative. Move first, or see the enemy's move and answer it?",
        ),
        (
            "save-1-asking-chainmail-man.json",
            "Initiative",
            "blue",
            "Blue has the initiative. Move first, or see the enemy's move and answer it?",
        ),
        ("save-1-asking-book-of-war.json", "Attack", "red", "Archers: shoot"),
        (
            "save-1-asking-book-of-war-2023.json",
            "Attack",
            "blue",
            "Should Red Dragon breathe fire on Heavy Foot? It has 3 breaths left.",
        ),
    ],
)
def test_an_old_save_keeps_its_pending_question(name, phase, side, question):
    """The expected values are what the release that wrote each save showed."""
    battle = read_save(OLD_SAVES[0].with_name(name)).battle
    state = battle.state
    assert (battle.referee.phase(state).name, battle.referee.acting(state)) == (phase, side)
    assert state.asking.question.text == question
    battle.give(answer_to(state.asking.question))
    battle.undo()
    assert battle.state == state
