"""Written orders in the window: two people at one screen, and one against the computer."""

import pygame
from pytest import approx

from board.bot.players.hint import hint_for
from board.engine.battle import HUMAN
from board.engine.orders import EndPhase
from board.engine.visibility import view_of
from board.files.saves import Game, read_save, write_save
from board.table.sides import Side
from board.view import routes
from board.view.battle.curtain import Curtain
from board.view.battle.questions import ConfirmEnding
from tests import table_kit
from tests.chainmail_kit import CHAINMAIL, advance, unit
from tests.view.player import Player

FOOT = "8 Heavy Foot, 4 wide"


def battle(red=FOOT, blue=FOOT):
    armies = [unit(red, 20, 40), unit(FOOT, 40, 44)], [unit(blue, 20, 14, 180), unit(FOOT, 40, 4, 180)]
    return table_kit.battle(*armies, referee=CHAINMAIL, turn_sequence="simultaneous")


def seated(game, blue=HUMAN):
    """With the curtain, if any, lifted."""
    player = Player(Game(game, {Side.RED: HUMAN, Side.BLUE: blue}))
    player.settle()
    if isinstance(player.top, Curtain):
        player.key(pygame.K_RETURN)
    return player


def ghosts(player):
    """The y of each ghost's front."""
    sketches = player.screen.controller.previews.sketches.values()
    return {sketch.unit: round(sketch.ghost.block.pose.y) for sketch in sketches if sketch.ghost}


def seal(player):
    player.end_phase()
    player.wait()
    player.wait()


def picture(player):
    player.point((0, 0))
    for _ in range(3):
        player.wait(5.0)
    return pygame.image.tobytes(player.app.surface, "RGB")


def test_a_drag_leaves_a_ghost_which_can_be_dragged_again_undone_and_rubbed_out():
    player = seated(battle())
    player.drag(player.pixel(20, 41), player.pixel(20, 37))
    assert ghosts(player) == {"red-1": 36} and player.state.units["red-1"].block.pose.y == 40
    player.drag(player.pixel(20, 37), player.pixel(20, 34))
    assert ghosts(player) == {"red-1": 33}
    player.press("Undo")
    assert ghosts(player) == {"red-1": 36}
    player.click(player.pixel(20, 37))
    player.key(pygame.K_DELETE)
    assert not player.state.written


def test_two_players_write_behind_the_curtain_and_watch_the_move_together():
    player = seated(battle())
    player.drag(player.pixel(20, 41), player.pixel(20, 33))
    player.key(pygame.K_SPACE)
    assert isinstance(player.top, ConfirmEnding)
    player.key(pygame.K_RETURN)
    player.settle()
    assert player.top.side is Side.BLUE
    player.key(pygame.K_RETURN)
    player.press("Undo")
    assert not ghosts(player) and "Sealed" in player.screen.controller.notice
    player.drag(player.pixel(20, 13), player.pixel(20, 17))
    seal(player)
    assert isinstance(player.top, Curtain) and player.top.side is None
    player.press("Open the orders")
    playback, places = player.screen.controller.playback, []
    while playback.playing:
        shown = {each.id: each.block.pose.y for each in playback.units()}
        places.append((40 - shown["red-1"], shown["blue-1"] - 14))
        player.wait(0.2)
    assert all(red == approx(2 * blue, abs=0.2) for red, blue in places)
    assert sum(red == approx(4, abs=0.06) for red, _ in places) >= 3  # they halt at the half-move
    assert places[-1][0] == approx(8, abs=0.1)


def test_the_second_writer_sees_the_same_screen_whatever_the_first_wrote_even_from_a_save(tmp_path):
    pictures = []
    for orders in [], [advance("red-1", 8), advance("red-2", 3)]:
        game = battle()
        for order in *orders, EndPhase():
            game.give(order)
        write_save(tmp_path / "save.json", Game(game, dict.fromkeys(Side, HUMAN)))
        player = Player(read_save(tmp_path / "save.json"))
        player.settle()
        assert player.top.side is Side.BLUE
        player.key(pygame.K_RETURN)
        player.press("Threats")
        player.click(player.on("red-1"))
        table = picture(player)
        player.app.go(routes.ToReplay(player.screen.controller.game))
        player.wait()
        player.key(pygame.K_END)
        pictures.append((table, picture(player)))
    assert pictures[0] == pictures[1]


def test_a_save_with_unsealed_orders_shows_none_until_its_writer_has_the_screen():
    frames = []
    for orders in [], [advance("red-1", 8)]:
        game = battle()
        for order in advance("red-2", 0.1), *orders:
            game.give(order)
        player = Player(Game(game, dict.fromkeys(Side, HUMAN)), reads_briefing=True)
        frames.append(pygame.image.tobytes(player.app.surface, "RGB"))
    assert frames[0] == frames[1]


def test_the_curtain_can_be_turned_off():
    player = Player(Game(battle(), dict.fromkeys(Side, HUMAN)))
    player.settle()
    player.press("Write without the curtain")
    for _ in Side:
        seal(player)
        assert player.top is player.screen
    assert player.state.clock.turn == 2


def test_the_computer_writes_with_no_curtain_and_gives_no_reasons_until_the_orders_are_opened():
    player = seated(battle(), blue="reckless")
    seal(player)
    player.settle()
    controller = player.screen.controller
    assert player.top is player.screen and player.state.clock.turn == 2
    assert player.state.written and not ghosts(player) and not controller.bots.remarks
    assert controller.playback.log[-1].headline == "Blue's orders are sealed"


def test_horse_archers_aim_from_their_ghost_and_split_their_move_with_a_click_on_the_enemy():
    player = seated(battle(red="4 Light Horse Archers, 4 wide"))
    player.click(player.on("red-1"))
    assert not player.screen.controller.previews.targets("red-1")
    player.drag(player.pixel(20, 41), player.pixel(20, 31))
    assert player.screen.controller.previews.targets("red-1") == ["blue-1"]
    player.click(player.on("blue-1"))
    player.drag(player.pixel(20, 31), player.pixel(20, 28))
    order = player.state.written["red-1"]
    assert (order.fire_at, order.pause, len(order.moves), ghosts(player)) == ("blue-1", 1, 2, {"red-1": 27})


def test_horse_is_told_to_countercharge_for_itself_or_a_friend():
    player = seated(battle(red="4 Heavy Horse"))
    player.click(player.on("red-1"))
    player.press("Countercharge")
    assert player.state.written["red-1"].ward == "red-1"
    player.press("Guard a friend")
    player.click(player.on("red-2"))
    assert "within 12" in player.screen.controller.notice


def test_a_hint_is_given_without_the_enemys_sealed_orders():
    """Horse stand behind some foot, who may be about to march off."""
    hints = []
    for orders in [], [advance("red-1", 9)]:
        red, blue = [unit("8 Light Foot, 4 wide", 20, 28, 180)], [unit("4 Heavy Horse, 4 wide", 20, 18, 180)]
        game = table_kit.battle(red, blue, referee=CHAINMAIL, turn_sequence="simultaneous")
        for order in *orders, EndPhase():
            game.give(order)
        hints.append(hint_for(view_of(game.state, Side.BLUE)))
    assert hints[0] == hints[1] and hints[0].ghosts
