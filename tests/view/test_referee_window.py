"""The referee's tools, by mouse."""

import pygame
import pytest

from board.engine.battle import HUMAN
from board.engine.games import REFEREES
from board.engine.orders import EndPhase
from board.files.saves import Game
from board.table.sides import Side
from tests.engine.test_referee_tools import opposed
from tests.fantasy_kit import Table
from tests.review_kit import game_of
from tests.table_kit import battle, patch, unit
from tests.view.player import Player


def refereeing(game):
    player = Player(game_of(game))
    player.press("Referee")
    return player


def write(player, text):
    player.wait()
    player.send(pygame.TEXTINPUT, text=text)
    player.wait()
    player.press("OK")


def swatch(player, label):
    return next(spot.rect.center for spot in player.app.hotspots if spot.label == label)


@pytest.mark.parametrize("rules", REFEREES)
def test_a_unit_is_picked_from_the_roster_and_put_down_facing_the_enemy(rules):
    player = refereeing(opposed(rules))
    player.press("Add a unit")
    player.press(next(label for label in player.labels if label != "Cancel"))
    player.press("For Blue")
    player.click(player.pixel(28, 10))
    added = player.state.army(Side.BLUE)[1:]
    assert added and all(unit.block.pose.heading == 180 for unit in added)
    assert sum(unit.block.centre[0] for unit in added) / len(added) == pytest.approx(28, abs=0.3)


def test_terrain_is_laid_moved_and_undone_with_the_editors_tools():
    player = refereeing(opposed("book-of-war"))
    player.press("Terrain")
    player.drag(swatch(player, "Woods"), player.pixel(26, 18))
    assert player.state.survey.ground_at((26, 18)) == "woods"
    player.drag(player.pixel(26, 18), player.pixel(12, 18))
    assert [player.state.survey.ground_at((x, 18)) for x in (12, 26)] == ["woods", "open"]
    player.press("Delete")
    assert not player.state.setup.terrain.pieces
    player.press("Undo")
    assert player.state.survey.ground_at((12, 18)) == "woods"


def test_a_pond_dragged_onto_troops_stays_where_it_was_and_the_window_says_why():
    player = refereeing(opposed("book-of-war", patch("pond", 20, 14, 30, 22)))
    before = player.state
    player.press("Terrain")
    player.drag(player.pixel(25, 18), player.pixel(12, 30))
    assert player.state is before and "can't stand in the pond" in player.screen.controller.notice


def test_a_marker_is_laid_and_lifted_and_a_note_is_written():
    player = refereeing(opposed("chainmail"))
    player.press("Markers")
    player.click(player.pixel(20, 20))
    write(player, "<b>Baggage")
    assert [pin.label for pin in player.state.pins] == ["<b>Baggage"]
    player.click(player.pixel(20, 20))
    assert not player.state.pins
    player.press("Done")
    player.press("Note")
    write(player, "A truce")
    assert player.screen.controller.playback.log[-1].outcome == "A truce"


def test_the_weather_and_the_phase_are_chosen_from_lists():
    player = refereeing(opposed("book-of-war"))
    for label in "Weather", "Storm", "Phase", "Blue's move phase":
        player.press(label)
    player.settle()
    assert player.screen.controller.referee.conditions(player.state).startswith("Storm")
    assert player.screen.controller.acting is Side.BLUE


def test_a_chosen_unit_takes_hits_and_is_removed():
    table = Table([("2 Ogres", 40, 60)], [("Hero", 40, 20)])
    player = refereeing(table.game)
    player.click(player.on("red-1"))
    player.press("+ Hit")
    assert table.referee.wounds(player.state, player.state.units["red-1"]).marked == 1
    player.press("Remove")
    assert "red-1" not in player.state.units


def test_the_computer_waits_for_the_referee():
    game = battle([unit("6 Archers", 24, 44)], [unit("4 Light Cavalry", 24, 4, 180)])
    player = Player(Game(game, {Side.RED: HUMAN, Side.BLUE: "reckless"}))
    player.press("Referee")
    player.screen.controller.give(EndPhase())
    player.settle()
    before = player.state
    assert player.screen.controller.acting is Side.BLUE
    for _ in range(20):
        player.wait(2.0)
    assert player.state is before
    player.press("Referee")
    player.wait()
    player.settle()
    assert player.screen.controller.acting is Side.RED
