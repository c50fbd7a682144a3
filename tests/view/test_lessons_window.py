"""Lessons in the window, by mouse and keys alone."""

import math

import pygame
import pytest

from board.engine.orders import Aim, Attack, Use
from board.files.saves import kept_games
from board.table.geometry import rotate, turn_between
from board.view import routes
from board.view.battle.screen import BattleScreen
from board.view.lessons.lesson_list import LessonListScreen, show_lesson
from board.view.table import backdrop
from tests.lesson_kit import NAMES, script_of
from tests.review_kit import game_of
from tests.view.player import Player


@pytest.fixture(autouse=True)
def bare_ground(monkeypatch):
    """Painting the ground for each move of the camera would take most of the time."""
    monkeypatch.setattr(backdrop.Backdrop, "draw", lambda *_, **__: None)
    monkeypatch.setattr(backdrop.Backdrop, "update", lambda *_: False)


class Learner(Player):
    def __init__(self, name, playing, size=(880, 500)):
        super().__init__(game_of(script_of(name).battle_at(0)), size)
        show_lesson(self.app, script_of(name), playing)
        self.rest()

    @property
    def tutor(self):
        return self.screen.tutor

    def rest(self):
        """Time passes without drawing, but for the last frame."""
        self.app.draw()
        for _ in range(100):
            if not (self.screen.camera_controls.goal or self.tutor.playback.playing) and _:
                return self.app.draw()
            self.screen.update(0.1 if self.screen.camera_controls.goal else 5)
        raise AssertionError("the step never ended")

    def middle(self, name):
        return self.pixel(*self.state.units[name].block.centre)

    def do_task(self):
        """From what is on the screen: the ghost, the unit pointed at, or the button named."""
        directed = self.tutor.task.directed
        block = self.state.units[directed.unit].block if directed.unit else None
        ghost = directed.plan.ghosts[0].block if directed.plan else None
        if ghost and "handle" in self.tutor.task.ask:
            handle = self.screen.camera.point(self.screen.gestures.handles()[1])
            turn = turn_between(block.pose.heading, ghost.pose.heading)
            self.drag(self.pixel(*handle), self.pixel(*rotate(handle, turn, block.front[0])))
        elif ghost:
            self.drag(
                self.middle(directed.unit),
                self.middle(directed.target) if directed.target else self.pixel(*ghost.centre),
            )
        elif isinstance(directed.order, Attack) and self.screen.gestures.focus:
            self.press(self.tutor.phase.way_on(self.state))
        elif isinstance(directed.order, Attack):
            self.click(self.middle(directed.target))
        else:
            if directed.button:
                self.press(directed.button)
            if directed.choice:
                self.press(directed.choice)
            if isinstance(directed.order, Aim | Use) and directed.at:
                self.click(self.pixel(*directed.at))


@pytest.mark.parametrize("playing", [False, True], ids=["watched", "played"])
@pytest.mark.parametrize("name", NAMES)
def test_every_lesson_runs_to_its_end(name, playing):
    learner, script = Learner(name, playing), script_of(name)
    for step, played in enumerate(script.played_steps):
        assert learner.tutor.step == step
        assert bool(learner.tutor.task) == bool(playing and played.task)
        if learner.tutor.task:
            learner.do_task()
            assert not learner.tutor.task, f"step {step + 1}: {learner.tutor.remark}"
            learner.rest()
        assert learner.state == script.state_at(played.end)
        if played is not script.played_steps[-1]:
            learner.screen.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_RIGHT))
            learner.rest()
    assert list(learner.tutor.battle.events) == script.events
    assert not kept_games()


def at_step(name, number, playing=True):
    learner = Learner(name, playing)
    learner.press(f"Step {number}")
    learner.rest()
    return learner


def test_a_wrong_move_is_not_made_and_the_learner_is_told_why():
    learner = at_step("first-turn", 3)
    before = learner.state
    learner.drag(learner.middle("red-1"), learner.pixel(21, 20))
    assert "this step is about Guards" in learner.tutor.remark
    learner.drag(learner.middle("red-2"), learner.pixel(28, 23.75))
    assert learner.tutor.remark.startswith("Not quite. That ends 3")
    assert learner.state == before and learner.tutor.task


def test_a_move_into_contact_is_never_near_enough_to_one_that_stops_short():
    learner = at_step("pikes", 2)
    learner.drag(learner.middle("red-1"), learner.middle("blue-1"))
    assert "runs into Hired Pikes" in learner.tutor.remark and learner.tutor.task


def test_a_move_that_is_near_enough_is_made_as_scripted():
    learner = at_step("first-turn", 3)
    learner.drag(learner.middle("red-2"), learner.pixel(28.3, 21.5))
    assert math.dist(learner.state.units["red-2"].block.pose.point, (28, 20)) < 1e-6


def test_show_me_does_the_task_and_back_undoes_it():
    learner = at_step("first-turn", 3)
    learner.press("Show me")
    assert learner.state.units["red-2"].spent == pytest.approx(5)
    learner.press("Back")
    assert learner.state.units["red-2"].spent == 0


def test_a_watcher_cannot_move_the_figures():
    learner = at_step("first-turn", 2, playing=False)
    learner.drag(learner.middle("red-1"), learner.pixel(21, 20))
    assert learner.state.units["red-1"].spent == 0 and "Take over" in learner.tutor.remark


def test_autoplay_goes_on_by_itself_and_stops_at_the_end():
    learner = Learner("pikes", playing=True)
    learner.press("Autoplay")
    learner.wait(1.0)
    assert learner.tutor.step == 0
    for _ in range(200):
        learner.screen.update(10)
    assert learner.tutor.step == len(script_of("pikes").played_steps) - 1 and not learner.screen.autoplay


def test_taking_over_gives_a_free_game_from_that_position():
    learner = at_step("first-turn", 4, playing=False)
    position = learner.state
    learner.press("Take over")
    learner.press("Two players")
    assert isinstance(learner.screen, BattleScreen) and learner.state == position
    learner.drag(learner.middle("red-2"), learner.pixel(28, 19))
    assert learner.state.units["red-2"].spent == pytest.approx(6) and len(kept_games()) == 1


def test_the_list_opens_a_lesson_whose_end_leads_to_the_next():
    learner = Learner("first-turn", playing=False)
    learner.app.go(routes.ToLessons())
    learner.wait()
    learner.press("Watch")
    learner.press("Step 10")
    learner.press("Next lesson")
    assert learner.screen.script.title == "Archery" and not learner.tutor.learning
    learner.key(pygame.K_ESCAPE)
    assert isinstance(learner.screen, LessonListScreen)
