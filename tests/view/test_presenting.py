"""Presenting to a room: a clicker, chosen outcomes, the dice card, the banner and What if."""

import pygame
import pytest
from pygame import Rect

from board.engine.orders import Move, RealDice
from board.table.march import Go
from board.table.sides import Side
from board.view import theme
from board.view.battle import dice_tray
from board.view.battle.bars import banner_of
from board.view.battle.questions import ConfirmEnding
from board.view.battle.what_if import WhatIfDialog
from board.view.lessons.sums import Sums, rolls_among
from board.view.pen import Pen
from board.view.typefaces import typeface
from board.view.window import start_display
from tests.lesson_kit import NAMES, script_of
from tests.review_kit import game_of
from tests.table_kit import battle, phase, rolls_in, unit
from tests.view.monkey import reading
from tests.view.player import Player
from tests.view.test_lessons_window import Learner


def presenting():
    armies = [unit("3 Archers", 12, 18)], [unit("9 Light Infantry, 5 files", 12, 12, 180)]
    player = Player(game_of(battle(*armies, size=(24, 24))))
    player.press("Present")
    return player


def shooting(setting=False):
    player = presenting()
    if setting:
        player.press("Set dice")
    player.end_phase()
    player.click(player.on("blue-1"))
    player.wait(60)
    player.wait(60)
    return player


def first_roll(player):
    return rolls_in(player.screen.controller.battle.events)[-1]


def texts_on(player):
    with reading() as texts:
        player.wait()
    return " ".join(texts)


@pytest.mark.parametrize("key", [pygame.K_PAGEDOWN, pygame.K_SPACE])
def test_no_number_of_clicks_forward_ends_a_phase_and_back_withdraws_the_question(key):
    player = presenting()
    player.drag(player.on("red-1"), player.pixel(11.25, 16))
    for _ in range(6):
        player.key(key)
    assert isinstance(player.top, ConfirmEnding) and phase(player.screen.controller.battle) == ("red", "Move")
    player.key(pygame.K_PAGEUP)
    assert player.top is player.screen and player.state.units["red-1"].spent > 0


def test_back_takes_an_order_back_and_forward_plays_it_again():
    player = presenting()
    player.drag(player.on("red-1"), player.pixel(11.25, 16))
    moved = player.state
    player.key(pygame.K_PAGEUP)
    assert player.state.units["red-1"].spent == 0
    player.key(pygame.K_PAGEDOWN)
    assert player.state.units == moved.units and player.screen.controller.playback.playing


def test_an_outcome_is_chosen_with_the_dice_unseen_and_the_log_marks_it():
    player = shooting(setting=True)
    assert "hits on 4+" not in texts_on(player)
    player.press("4 hits")
    game = player.screen.controller.battle
    (shot,) = (event for event in game.events if event.rolls and "Archers" in event.headline)
    assert sum(face >= 4 for face in shot.rolls[0].faces) == 4 and "(real dice)" in shot.headline
    player.wait(60)
    player.key(pygame.K_SPACE)
    player.wait(60)
    player.press("Fails")
    assert game.state.units["blue-1"].routed if "blue-1" in game.state.units else game.state.result


def test_undo_and_redo_keep_the_chosen_dice():
    player = shooting(setting=True)
    player.press("5 hits")
    chosen = first_roll(player).faces
    player.key(pygame.K_z, pygame.KMOD_CTRL)
    player.wait(1)
    assert tuple(player.top.faces) == chosen
    player.key(pygame.K_y, pygame.KMOD_CTRL)
    assert first_roll(player).faces == chosen
    for _ in range(2):
        player.key(pygame.K_PAGEUP)
        player.wait(1)
    assert not player.state.asking
    player.click(player.on("blue-1"))
    player.wait(1)
    assert tuple(player.top.faces) == chosen


@pytest.mark.parametrize(("zoom", "aside"), [(1, False), (2, False), (3.2, False), (9, True)])
def test_the_dice_card_covers_neither_unit(monkeypatch, zoom, aside):
    player, cards = shooting(), []
    camera = player.screen.camera
    camera.move_toward((12, 11.5) if aside else (12, 15), zoom, 1)
    monkeypatch.setattr(dice_tray._Explained, "draw", lambda _, rect: cards.append(rect))
    player.wait()
    units = [camera.rect(other.block.bounds()).clip(camera.view) for other in player.state.units.values()]
    assert cards[-1].collidelist(units) < 0 and player.app.surface.get_rect().contains(cards[-1])
    assert not aside or cards[-1].left >= camera.view.right


def test_what_if_throws_the_attack_a_thousand_times_and_changes_nothing():
    player = shooting()
    before = player.state
    player.key(pygame.K_w)
    assert isinstance(player.top, WhatIfDialog)
    (rolled,), (tally,) = player.top.rolls, player.top.tallies
    assert len(rolled.faces) == 6 and tally.total() == 1000
    assert sum(hits * count for hits, count in tally.items()) / 1000 == pytest.approx(3, abs=0.25)
    assert f"This throw: {rolled.result} hit" in texts_on(player)
    player.key(pygame.K_PAGEDOWN)
    assert player.top is player.screen and player.state is before and player.screen.controller.playback.held


@pytest.mark.parametrize(
    ("step", "side", "part"), [(6, "Red", "Attack"), (7, "Red", "Morale"), (8, "Blue", "Morale")]
)
def test_the_banner_agrees_with_a_lessons_step(step, side, part):
    script = script_of("first-turn")
    state = script.state_at(script.played_steps[step - 1].end)
    assert (banner_of(state).title, script.lesson.scenario.referee.phase(state).name) == (side, part)


def test_a_pike_strike_is_shown_in_the_chargers_move():
    game = battle([unit("4 Heavy Cavalry", 20, 30)], [unit("10 Pikemen, 5 files", 20, 24, 180)])
    game.give(RealDice(True))
    game.give(Move("red-1", (Go(8),)))
    assert game.state.asking.question.side is Side.BLUE and banner_of(game.state).side is Side.RED


def test_a_caption_waits_for_its_dice_and_a_clicker_does_not_pass_it():
    learner = Learner("first-turn", playing=False)
    learner.screen.go_to(5)
    assert "dice, each needing" not in texts_on(learner)
    learner.key(pygame.K_PAGEDOWN)
    assert learner.tutor.step == 5 and "dice, each needing" in texts_on(learner)


@pytest.mark.parametrize("name", NAMES)
def test_every_sum_of_a_lesson_fits_in_presenter_mode_at_720_lines(name):
    start_display()
    script, pen = script_of(name), Pen(pygame.Surface((1, 1)), 0.8).enlarged(1.25)
    for played in script.played_steps:
        assert Sums(pen, rolls_among(script.events[played.start : played.end]), (328, 513)).fits


@pytest.mark.parametrize("pixels", [13, 16, 20, 28])
def test_the_c_of_cloudy_stands_clear_of_the_l(pixels):
    start_display()
    picture = typeface(theme.REGULAR, pixels).render("cl", theme.WHITE)
    ink = picture.get_bounding_rect()
    columns = (picture.subsurface(Rect(x, 0, 1, picture.height)) for x in range(ink.left, ink.right))
    assert any(not column.get_bounding_rect(min_alpha=8) for column in columns)
