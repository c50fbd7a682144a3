"""Recording a lesson in the window, by mouse and keys alone."""

import pygame

from board.files.lessons import LESSONS, read_lesson
from board.lessons.script import Script
from board.view import routes
from board.view.lessons.editor import LessonEditorScreen
from tests.review_kit import game_of
from tests.table_kit import battle, unit
from tests.view.player import Player


def at_the_table():
    red = [unit("10 Pikemen, 5 files", 20, 30), unit("4 Archers, 4 files", 30, 30)]
    player = Player(game_of(battle(red, [unit("5 Heavy Cavalry", 20, 15, 180)])))
    player.settle()
    return player


def advance(player, name, inches):
    x, y = player.state.units[name].block.centre
    player.drag(player.pixel(x, y), player.pixel(x, y - inches))
    player.settle()


def recorded():
    """The pikes advance, and then the archers."""
    player = at_the_table()
    player.press("Record")
    advance(player, "red-1", 3)
    advance(player, "red-2", 2)
    player.press("Stop")
    assert isinstance(player.top, LessonEditorScreen)
    return player


def on_disk():
    (path,) = LESSONS.own()
    return Script(read_lesson(path))


def retype(player, button, text):
    player.press(button)
    player.send(pygame.TEXTINPUT, text=text)
    player.key(pygame.K_RETURN)


def test_a_recording_is_saved_at_once_and_is_on_the_lessons_list():
    player = recorded()
    retype(player, "Edit the caption", "Pikes go first.")
    retype(player, "Rename", "My Drill")
    assert [path.name for path in LESSONS.own()] == ["my-drill.sandtable"]
    assert [played.caption for played in on_disk().played_steps] == ["Pikes go first.", 'Archers advance 2".']
    player.press("Done")
    player.press("My Drill")
    assert player.top.script.title == "My Drill"


def test_steps_are_merged_and_cut_and_that_is_undone():
    player = recorded()
    player.press("Merge with the next")
    assert [len(step.do) for step in on_disk().lesson.steps] == [2]
    player.press("Undo")
    player.press("Cut")
    assert [played.title for played in on_disk().played_steps] == ['Archers advance 2"']


def test_a_step_is_recorded_again_and_the_others_stay():
    player = recorded()
    player.press("Record again")
    player.settle()
    advance(player, "red-1", 5)
    player.press("Stop")
    assert [played.title for played in on_disk().played_steps] == ['Pikemen advance 5"', 'Archers advance 2"']


def test_an_order_that_is_undone_is_not_in_the_lesson_and_the_camera_and_arrows_are():
    player = at_the_table()
    player.press("Record")
    advance(player, "red-2", 2)
    player.press("Undo")
    player.press("Present")
    player.press("Pointer")
    player.drag(player.pixel(20, 26), player.pixel(20, 20))
    player.press("Pointer")
    player.screen.camera.zoom_at(player.pixel(20, 28), 2)
    advance(player, "red-1", 3)
    player.press("Stop")
    (step,) = on_disk().played_steps
    (left, top), (right, bottom) = step.look
    assert left < 20 < right and top < 28 < bottom and bottom - top < 24
    assert [round(y) for _, y in (step.arrows[0][0], step.arrows[0][-1])] == [26, 20]


def test_a_stretch_of_a_replay_becomes_a_lesson():
    player = at_the_table()
    for name, inches in ("red-1", 1), ("red-2", 2), ("red-1", 3):
        advance(player, name, inches)
    player.app.go(routes.ToReplay(player.screen.controller.game))
    player.key(pygame.K_RIGHT)
    player.press("Start a lesson here")
    player.key(pygame.K_RIGHT)
    player.press("End the lesson here")
    assert [played.title for played in on_disk().played_steps] == ['Archers advance 2"']


def test_leaving_in_mid_recording_asks_and_can_keep_the_lesson():
    player = at_the_table()
    player.press("Record")
    advance(player, "red-1", 3)
    for label in "Menu", "Main menu", "Make the lesson":
        player.press(label)
    assert isinstance(player.top, LessonEditorScreen)
    assert len(LESSONS.own()) == 1
