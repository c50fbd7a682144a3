"""What is kept or put off for speed ends as the picture that would be drawn from nothing."""

import pygame
import pytest
import shapely

from board.engine.display import FieldOfFire
from board.table.geometry import Pose
from board.table.sight import SightRules
from board.view.battle.screen import BattleScreen
from board.view.table.shades import field_of_fire
from tests.bench.hosts import hosts, ready
from tests.view.player import Player


def settled(player):
    for _ in range(50):
        if not player.wait(1):
            return pygame.image.tobytes(player.app.surface, "RGB")
    raise AssertionError("the window never went to sleep")


def test_after_moves_zooms_and_pans_the_table_is_as_a_new_screen_would_draw_it():
    game = hosts("book-of-war", 60)
    player = Player(game)
    player.drag(player.on("red-1"), player.pixel(48, 36))
    for notches in 2, 1, -1:
        player.send(pygame.MOUSEWHEEL, x=0, y=notches)
    player.drag((500, 400), (420, 330), button=3)
    picture, old = settled(player), player.screen
    player.app.show(fresh := BattleScreen(player.app, game))
    player.wait()
    fresh.camera.move_toward(old.camera.centre, old.camera.zoom, 1)
    fresh.gestures.chosen = old.gestures.chosen
    assert settled(player) == picture


def test_the_odds_wait_for_the_pointer_to_pause_and_the_window_stays_awake_for_them():
    player = Player(hosts("chainmail", 4))
    gestures, pose = player.screen.gestures, player.state.units["red-1"].block.pose
    settled(player)
    player.hold(player.pixel(*pose.at(0, -0.5)), player.pixel(*pose.at(0, 1.5)))
    motion = pygame.Event(
        pygame.MOUSEMOTION, pos=player.pixel(*pose.at(0, 3.5)), rel=(0, 0), buttons=(1, 0, 0)
    )
    assert player.app.step([motion], 0)
    assert gestures.plan.ghosts[0].cost > gestures.drag_preview.state.units["red-1"].spent + 1
    player.wait()
    assert gestures.drag_preview.state.units["red-1"].spent == pytest.approx(gestures.plan.ghosts[0].cost)


@pytest.mark.parametrize(
    ("point", "lit"), [((18, 26), True), ((18, 9), False), ((8, 14), True), ((2, 28), False)]
)
def test_a_field_of_fire_is_lit_before_a_wood_and_beside_it_but_not_behind_it_or_outside_its_arc(point, lit):
    state = ready("cavalry-clash").battle.state  # one wood, in the middle of a table 36 inches square
    eyes = tuple(Pose(x, 32) for x in (17, 18, 19))
    dark, seen = field_of_fire(
        state, FieldOfFire(eyes, 45, (24,), SightRules(frozenset({"woods"}), 0, frozenset()))
    )
    assert seen.area.contains(shapely.Point(point)) == lit
    assert dark.area.contains(shapely.Point(18, 9))


def test_a_crowd_that_is_let_go_in_mid_sweep_moves_as_the_rules_allow_and_not_as_its_ghosts_slid():
    player = Player(hosts("chainmail-man", 24))
    before, gestures = player.state, player.screen.gestures
    player.key(pygame.K_a, pygame.KMOD_CTRL)
    x, y = before.units["red-1"].block.centre
    player.hold(player.pixel(x, y), player.pixel(x, y - 1))
    player.point(player.pixel(x, y - 14), (1, 0, 0))
    assert len(gestures.plan.ghosts) == 12 and gestures.plan.order is None
    player.let_go()
    player.settle()
    assert 1 < y - player.state.units["red-1"].block.centre[1] <= 12


def test_the_window_does_not_go_to_sleep_on_a_stretched_picture_after_a_resize():
    player = Player(hosts("book-of-war", 4))
    settled(player)
    player.app.window.resize((1000, 600))
    assert player.wait()
