"""Briefings and missions in the window."""

import pygame

from board.engine.battle import HUMAN, Battle
from board.files.locations import SCENARIOS
from board.files.saves import Game
from board.files.scenarios import read_scenario
from board.table.sides import Side
from board.view import routes
from board.view.battle.curtain import Curtain
from tests.scenario_kit import scenario
from tests.view.player import Player


def player_of(blue):
    briefings = {Side.RED: "Flank them.", Side.BLUE: "Stand fast."}
    written = scenario("FOOT", "FOOT")._replace(briefing="A ford.", briefings=briefings)
    player = Player(Game(Battle(written.opening(1)), {Side.RED: HUMAN, Side.BLUE: blue}), reads_briefing=True)
    player.settle()
    return player


def test_each_person_reads_their_own_briefing_behind_the_curtain():
    player = player_of(HUMAN)
    for own in "For Red alone: Flank them.", "For Blue alone: Stand fast.":
        assert isinstance(player.top, Curtain)
        player.key(pygame.K_RETURN)
        player.settle()
        assert player.top.messages == ["A ford.", own]
        player.press("To battle")
        player.end_phase()
        player.settle()
    assert player.top is player.screen


def test_a_solo_player_can_read_the_briefing_again():
    player = player_of("captain")
    first = player.top.messages
    player.press("To battle")
    player.press("Menu")
    player.press("Briefing")
    assert player.top.messages == first == ["A ford.", "For Red alone: Flank them."]


def test_the_briefing_says_which_side_a_solo_player_has():
    assert player_of("captain").top.players == {Side.RED: "You", Side.BLUE: "Computer"}


def test_a_click_outside_closes_a_sheet_and_a_click_inside_does_not():
    player = player_of("captain")
    player.press("To battle")
    for sheet in "Armies", "Rules", "Keys":
        player.press(sheet)
        close = next(spot.rect for spot in player.app.hotspots if spot.label == "Close")
        player.click((close.x - 5, close.y))
        assert player.top is not player.screen
        player.click((2, 400))
        assert player.top is player.screen


def test_a_mission_is_chosen_for_a_new_battle():
    player = Player()
    player.app.go(routes.ToNewBattle("book-of-war"))
    player.wait()
    player.pick(player.top.widgets, "mission", "Breakthrough")
    player.press("Begin")
    assert [objective.edge for objective in player.state.setup.objectives] == ["north"]


def test_the_strength_bar_leaves_out_the_enemys_reserves():
    """Red's 4 heavy cavalry are its own to count. Blue's 4 light cavalry, at 10 points each, are a secret."""
    opening = read_scenario(SCENARIOS.find("relief-column")).opening(1)
    playback = Player(
        Game(Battle(opening), {Side.RED: HUMAN, Side.BLUE: "captain"})
    ).screen.controller.playback
    assert playback.mustered.points(Side.RED) == opening.points(Side.RED)
    assert playback.mustered.points(Side.BLUE) == playback.counted.points(Side.BLUE)
    assert playback.mustered.points(Side.BLUE) == opening.points(Side.BLUE) - 4 * 10
