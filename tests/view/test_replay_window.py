"""The replay screen and presenter mode, by mouse and keys alone."""

import pygame

from board.files.preferences import read_preferences
from board.files.saves import kept_games, saves_folder, write_save
from board.view import routes
from board.view.battle.result import ResultDialog
from board.view.battle.screen import BattleScreen
from board.view.dialogs.load import LoadDialog
from board.view.replay.screen import ReplayScreen
from tests.review_kit import ambush, game_of, skirmish
from tests.table_kit import battle, rolls_in, unit
from tests.view.player import Player

SIZE = 880, 500


def replaying(fought):
    player = Player(game_of(fought), SIZE)
    player.app.go(routes.ToReplay(game_of(fought)))
    player.wait()
    return player


def blue_figures(player):
    return player.screen.playhead.still.units["blue-1"].figures


def test_the_timeline_is_scrubbed_by_turn_by_order_and_by_dragging():
    player = replaying(skirmish())
    head, line = player.screen.playhead, player.screen.timeline.rect
    player.press("Turn »")
    assert (head.still.clock.turn, blue_figures(player)) == (2, 4)
    player.press("« Order")
    assert head.still.clock.turn == 1 and head.log[-1].headline == 'Light Infantry advance 2"'
    player.press("«« Turn")
    assert blue_figures(player) == 9
    player.drag(line.midleft, (line.right + 50, line.centery))
    assert head.still.result and "Play on from here" not in player.labels
    player.key(pygame.K_LEFT)
    assert not head.still.result


def test_a_replay_plays_itself_to_the_end_with_the_whole_log():
    fought = skirmish()
    player = replaying(fought)
    player.key(pygame.K_SPACE)
    for _ in range(100):
        player.screen.update(5)
    assert not player.screen.running
    assert player.screen.playhead.log == [event for event in fought.events if event.headline]


def test_playing_on_begins_a_new_game_and_leaves_the_save_alone():
    path = saves_folder() / "old.json"
    write_save(path, game_of(skirmish()))
    before, player = path.read_bytes(), Player(size=SIZE)
    player.app.show(LoadDialog(player.app))
    player.wait()
    player.press("Replay")
    player.press("Play on from here")
    player.press("Two players")
    player.drag(player.on("red-1"), player.pixel(11.25, 16.4))
    assert player.state.units["red-1"].spent > 0 and player.state.units["blue-1"].figures == 9
    assert path.read_bytes() == before and len(kept_games()) == 2


def test_a_replay_shows_an_unfinished_battles_secrets_only_after_asking():
    player = replaying(ambush())
    player.key(pygame.K_END)
    assert "red-2" not in player.screen.playhead.still.units and len(player.screen.playhead.stops) == 2
    player.press("Referee")
    player.press("Keep them")
    assert "red-2" not in player.screen.playhead.still.units
    player.press("Referee")
    player.press("Show them")
    assert player.screen.playhead.still.units["red-2"].spent == 3


def test_the_result_screen_writes_a_report_and_leads_to_the_replay_and_back(home):
    (home / "reports").mkdir(parents=True)
    (home / "reports" / "test.html").write_text("an earlier one", encoding="utf-8")
    player = Player(game_of(skirmish()), SIZE)
    player.press("Battle report")
    while "Cancel" in player.labels:
        player.wait()
    assert "Red wins" in (home / "reports" / "test-2.html").read_text(encoding="utf-8")
    player.press("Close")
    player.press("Replay")
    assert isinstance(player.top, ReplayScreen)
    player.key(pygame.K_ESCAPE)
    assert isinstance(player.screen, BattleScreen) and isinstance(player.top, ResultDialog)


def presenting():
    fought = battle(
        [unit("3 Archers", 12, 18)], [unit("9 Light Infantry, 5 files", 12, 12, 180)], size=(24, 24)
    )
    player = Player(game_of(fought), SIZE)
    player.press("Present")
    return player


def test_presenter_mode_has_larger_buttons_and_is_remembered():
    def height():
        return next(spot.rect.height for spot in player.app.hotspots if spot.label.startswith("End moves"))

    player = presenting()
    larger = height()
    assert read_preferences().presenting
    player.key(pygame.K_F5)
    assert larger > 1.2 * height()


def test_a_presenter_sets_the_dice_and_each_roll_waits_for_him():
    player = presenting()
    player.press("Set dice")
    player.end_phase()
    player.click(player.on("blue-1"))
    player.wait(1)
    player.press("All high")
    player.press("Die 1")
    player.key(pygame.K_SPACE)
    show = player.screen.controller.playback
    player.wait(60)
    player.wait(60)
    assert show.held and rolls_in(show.log)[-1].faces == (1, 6, 6, 6, 6, 6)
    player.key(pygame.K_SPACE)
    player.wait(1)
    for face in "54":
        player.key(ord(face), text=face)
    player.press("Use these")
    player.wait(60)
    assert show.held and show.log[-1].outcome == "they hold"


def test_the_pointer_draws_instead_of_moving():
    player = presenting()
    player.key(pygame.K_p)
    player.drag(player.on("red-1"), player.pixel(12, 15))
    assert player.state.units["red-1"].spent == 0 and len(player.screen.presenter.marks[0]) == 2
    player.key(pygame.K_p)
    player.drag(player.on("red-1"), player.pixel(11.25, 16))
    assert player.state.units["red-1"].spent > 0 and not player.screen.presenter.marks


def test_playing_on_from_an_unfinished_battle_with_secrets_asks_first():
    player = replaying(ambush())
    player.press("Play on from here")
    assert "Two players" not in player.labels
    player.press("Show them")
    assert "Two players" in player.labels
