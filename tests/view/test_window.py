"""The window, driven by mouse and key events."""

import math

import pygame
import pytest

from board.engine.battle import HUMAN
from board.files.saves import Game, kept_games, read_save, saves_folder
from board.table.sides import Side
from board.view import theme
from board.view.battle.result import ResultDialog
from board.view.pen import Pen
from board.view.widgets.dialog import ChoiceDialog
from tests.table_kit import assert_sound, battle, patch, phase, unit
from tests.view.monkey import reading
from tests.view.player import Player

PEOPLE = dict.fromkeys(Side, HUMAN)


def table(red=None, blue=None, *pieces, players=PEOPLE):
    red = red or [unit("8 Crossbows, 4 files", 20, 40), unit("8 Light Infantry, 4 files", 28, 40)]
    return Player(Game(battle(red, blue or [unit("10 Heavy Infantry", 22, 30, 180)], *pieces), players))


def test_a_battle_is_played_from_the_menu_to_the_result_screen():
    player = Player()
    player.press("Two players")
    assert player.state.setup.title == "Pikes and Crossbows"
    while not isinstance(player.top, ResultDialog):
        side, name = phase(player.screen.controller.battle)
        clock = player.state.clock
        for mine in player.state.army(Side(side)):
            enemies = player.state.army(mine.side.other)
            if not enemies or mine.id not in player.screen.previews.ready or player.state.clock != clock:
                continue
            targets = player.screen.previews.targets(mine.id)
            if name == "Move" and not targets:
                nearest = min(
                    enemies,
                    key=lambda enemy: (enemy.routed, math.dist(enemy.block.centre, mine.block.centre)),
                )
                player.drag(player.on(mine.id), player.on(nearest.id))
            elif name == "Attack":
                player.click(player.on(mine.id))
                player.click(player.on(targets[0]))
            player.settle()
        if player.state.clock == clock and not player.state.result:
            assert name != "Attack"
            player.end_phase()
            player.settle()
        assert_sound(player.screen.controller.battle)
    assert player.state.result.ended_by == "victory"
    player.press("Main menu")
    assert "New battle" in player.labels


def test_a_drag_shows_a_ghost_and_moves_only_when_let_go():
    player = table()
    before = player.state
    player.hold(player.pixel(28, 40.5), player.pixel(28, 20))
    assert player.state is before
    assert player.screen.gestures.plan.note == '12" spent, 0" left'
    player.let_go()
    assert player.state.units["red-2"].block.pose.y == pytest.approx(28)


def test_escape_cancels_a_drag():
    player = table()
    player.hold(player.on("red-2"), player.pixel(28, 33))
    player.key(pygame.K_ESCAPE)
    player.let_go()
    assert not player.screen.controller.battle.can_undo


def test_a_move_that_is_cut_short_says_why():
    player = table(None, None, patch("pond", 25, 30, 48, 36))
    player.drag(player.pixel(28, 40.5), player.pixel(28, 34))
    assert player.screen.controller.notice == "Stopped by the pond."


def test_dragging_the_enemy_says_whose_turn_it_is():
    player = table()
    player.drag(player.on("blue-1"), player.pixel(22, 35))
    assert player.screen.controller.notice == "It is Red's turn."


def test_a_corner_handle_wheels_on_the_other_corner():
    player = table()
    player.click(player.on("red-1"))
    player.drag(player.screen.gestures.handles()[0], player.pixel(21.5 - 3, 40 - 3))
    block = player.state.units["red-1"].block
    assert block.front[1] == pytest.approx((21.5, 40))
    assert block.pose.heading == pytest.approx(42, abs=4)


def test_a_box_chooses_several_units_and_one_drag_moves_them_all():
    player = table()
    player.drag(player.pixel(15, 37), player.pixel(32, 42))
    player.drag(player.pixel(20, 40.5), player.pixel(20, 35.5))
    assert [other.block.pose.y for other in player.state.army(Side.RED)] == pytest.approx([35, 35], abs=0.1)


def test_snapping_lands_on_whole_inches():
    player = table()
    player.key(pygame.K_n)
    player.drag(player.pixel(28, 40.5), player.pixel(30.3, 35.2))
    assert player.state.units["red-2"].block.pose.point == pytest.approx((30, 35))
    assert Player().app.preferences.snap


def test_buttons_face_and_reform_and_say_why_when_they_cannot():
    player = table([unit("2 Archers, 1 file", 20, 40)])
    player.click(player.on("red-1"))
    assert next(spot.tip for spot in player.app.hotspots if spot.label == "Fewer files").endswith(
        "single file."
    )
    player.press("More files")
    player.press("About")
    block = player.state.units["red-1"].block
    assert (block.files, block.pose.heading) == (2, 180)


def test_the_odds_of_a_pike_strike_show_before_the_charge_is_made():
    player = table([unit("3 Heavy Cavalry", 20, 40)], [unit("10 Pikemen", 20, 32, 180)])
    player.hold(player.pixel(20, 40.5), player.pixel(20, 31.5))
    titles = [forecast.title for forecast in player.screen.gestures.drag_preview.forecasts]
    assert titles == ["On the way", "Then: Fight Pikemen"]
    assert player.screen.gestures.drag_preview.forecasts[0].lines[0].label == "Pikemen strike Heavy Cavalry"


def test_ending_the_attacks_warns_of_those_unused():
    player = table(blue=[unit("10 Pikemen", 22, 30, 180)])
    player.end_phase()
    player.end_phase()
    assert player.top.text == "Crossbows can still attack."
    player.press("Go back")
    assert phase(player.screen.controller.battle) == ("red", "Attack")


def test_undo_and_redo():
    player = table()
    before = player.state
    player.drag(player.on("red-2"), player.pixel(30, 34))
    after = player.state
    player.key(pygame.K_z, pygame.KMOD_CTRL)
    assert player.state == before
    player.press("Redo")
    assert player.state == after != before


def test_the_wheel_zooms_at_the_pointer_and_a_right_drag_pans():
    player = table()
    player.point(player.pixel(20, 30))
    held = player.app.pointer
    player.send(pygame.MOUSEWHEEL, y=5)
    assert player.pixel(20, 30) == pytest.approx(held, abs=2)
    player.drag(held, (held[0] + 50, held[1] - 20), button=3)
    assert player.pixel(20, 30) == pytest.approx((held[0] + 50, held[1] - 20), abs=2)


def test_the_ruler_measures_and_moves_nothing():
    player = table()
    player.press("Ruler")
    player.drag(player.pixel(20, 40.5), player.pixel(26, 32.5))
    assert math.dist(*player.screen.gestures.ruler) == pytest.approx(10, abs=0.15)
    assert not player.screen.controller.battle.can_undo


def test_referee_mode_moves_the_enemy_adds_a_figure_and_takes_real_dice():
    player = table()
    player.press("Referee")
    player.drag(player.pixel(22, 29.5), player.pixel(20, 34.5))
    player.press("+ Figure")
    player.press("Real dice")
    player.press("Referee")
    player.end_phase()
    player.click(player.on("blue-1"))
    player.settle()
    for _ in range(2):
        player.press("Face 6")
    for face in "554321":
        player.key(ord(face), text=face)
    player.press("Use these")
    assert player.state.units["blue-1"].figures == 11 - 2
    log = [event.headline for event in player.screen.controller.battle.events]
    assert {"Referee moves Heavy Infantry", "Crossbows shoot Heavy Infantry (real dice)"} <= set(log)


@pytest.mark.parametrize("asked", [False, True])
def test_lapping_has_a_standing_answer_unless_the_players_ask_to_be_asked(asked):
    player = table([unit("12 Heavy Infantry, 3 files", 20, 30)], [unit("6 Heavy Infantry", 20, 30, 180)])
    if asked:
        player.press("Menu")
        for label in "Settings", "Ask before lapping", "Done":
            player.press(label)
        player.press("Back")
    player.end_phase()
    player.settle()
    assert isinstance(player.top, ChoiceDialog) == asked
    if asked:
        player.press("Keep ranks")
    assert bool(player.state.units["red-1"].block.laps) != asked


def test_real_dice_can_be_put_away_in_the_middle_of_a_roll():
    player = table(blue=[unit("10 Pikemen", 22, 30, 180)])
    for label in "Referee", "Real dice", "Referee":
        player.press(label)
    player.end_phase()
    player.click(player.on("blue-1"))
    player.press("Stop asking")
    for _ in range(3):
        player.settle()
    log = [event.headline for event in player.screen.controller.battle.events]
    assert "Crossbows shoot Pikemen" in log
    assert not player.state.real_dice


def test_a_ghost_that_would_be_refused_says_so():
    player = table(
        [unit("4 Archers", 20, 30)], [unit("4 Archers", 20, 30, 180), unit("4 Archers", 20, 30.75)]
    )
    player.hold(player.on("red-1"), player.pixel(20, 45))
    assert player.screen.gestures.plan.order is None


def test_the_computer_takes_its_turn_and_hands_back():
    player = table(players={Side.RED: HUMAN, Side.BLUE: "reckless"}, red=[unit("4 Light Infantry", 22, 46)])
    player.end_phase()
    player.settle()
    assert (player.state.clock.turn, player.state.units["blue-1"].block.pose.y) == (2, pytest.approx(36))


def test_a_killed_program_continues_where_it_stopped():
    player = table()
    player.drag(player.on("red-2"), player.pixel(30, 34))
    again = Player()
    again.press("Continue")
    assert again.state == player.state
    again.press("Undo")
    assert len(kept_games()) == 1


def test_saving_under_a_name_and_loading_it():
    player = table()
    player.drag(player.on("red-2"), player.pixel(30, 34))
    saved = player.state
    for attempt in range(2):
        player.key(pygame.K_s, pygame.KMOD_CTRL)
        for letter in "Zoë":
            player.key(0, text=letter)
        player.key(pygame.K_RETURN)
        assert ("Replace it" in player.labels) == bool(attempt)
    assert read_save(saves_folder() / "Zoë.json").battle.state == saved
    again = Player()
    again.press("Load")
    again.press("Zoë")
    assert again.state == saved


def test_a_damaged_save_gets_a_message_and_the_menu_stays():
    saves_folder().mkdir(parents=True)
    (saves_folder() / "cut.json").write_text('{"kind": "sand-table-save", "format": 1, "opening": {')
    player = Player()
    player.press("Continue")
    assert player.top.text.endswith("cut.json: this save is cut short or damaged.")


def test_conceding_leads_to_the_result_and_a_new_fight():
    player = table()
    for label in "Menu", "Concede", "Red concedes":
        player.press(label)
    player.settle()
    assert player.state.result.winner is Side.BLUE
    player.press("Fight it again")
    assert player.state.result is None


def test_a_new_battle_is_made_up_and_then_set_up_by_hand():
    player = Player()
    player.press("New battle")
    player.pick(player.top.widgets, "map", "Random terrain, 4×3 feet")
    player.pick(player.top.widgets, "turns", "20")  # already chosen, and the list must still close
    player.pick(player.top.widgets, "weather", "Storm")
    player.pick(player.top.widgets, "red army", "The Yeomen")
    player.press("Begin")
    setup = player.state.setup
    assert (setup.terrain.width, setup.options["weather"], setup.armies[Side.RED]) == (
        48,
        "storm",
        "The Yeomen",
    )
    side, name = phase(player.screen.controller.battle)
    assert name == "Set up"
    before = player.state.units
    player.drag(player.on(f"{side}-1"), player.pixel(4, 18))
    left, top, _, bottom = player.state.units[f"{side}-1"].block.bounds()
    assert left < 5
    assert top >= 30 - 1e-6 or bottom <= 6 + 1e-6
    player.press("Set up automatically")
    assert player.state.units == before
    player.press("Ready")
    player.press("Ready")
    assert player.state.clock.turn == 1


def test_a_name_is_only_ever_text():
    game = battle([unit('8 Archers, "<b>Łódź & 弓 {0}%s"', 20, 40)], [unit("30 Heavy Infantry", 20, 35, 180)])
    player = Player(Game(game, PEOPLE))
    player.end_phase()
    player.click(player.on("blue-1"))
    player.settle()
    assert any(label.startswith("<b>Łódź & 弓 {0}%s shoot") for label in player.labels)


def test_an_idle_window_asks_for_no_more_frames():
    player = table()
    player.wait(1)
    assert not player.wait()


def test_the_enemys_hidden_units_are_not_counted_as_lost():
    player = Player(seed=4)
    player.press("Book of War (2023)")
    player.begin("The Dark Host", "Blue against")
    assert len(player.screen.controller.view.units) < len(player.state.units)
    with reading() as texts:
        player.wait()
    points = math.ceil(player.state.points(Side.RED))
    assert f"{points} of {points}" in texts


def test_a_save_that_is_dropped_on_the_menu_opens():
    player = table()
    player.drag(player.on("red-2"), player.pixel(30, 34))
    again = Player()
    again.send(pygame.DROPFILE, file=str(kept_games()[0]))
    assert again.state == player.state


def test_a_tip_never_covers_its_own_button():
    pen = Pen(pygame.Surface((400, 300)), 1)
    button = pygame.Rect(100, 200, 100, 30)
    tip = pen.note("A long tip " * 14, pen.surface.get_rect(), clear_of=button, midtop=(150, 236))
    assert tip.bottom < button.top


def test_a_long_path_is_broken_between_lines_with_nothing_added_or_lost():
    pen, path = Pen(pygame.Surface((1, 1)), 1), "/a/long/way/down" * 9
    lines = pen.wrap(path, theme.BODY, 200)
    assert "".join(lines) == path and max(pen.width_of(line, theme.BODY) for line in lines) <= 200


def test_a_window_too_small_to_lay_out_says_so_and_the_battle_is_there_when_it_grows():
    player = table()
    player.app.window.resize((300, 200))
    with reading() as texts:
        player.wait()
    assert texts == {"The window is too small"}
    player.app.window.resize((1280, 720))
    player.wait()
    assert "Menu" in player.labels
