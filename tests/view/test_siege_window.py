"""A siege with the mouse: what is clicked and dragged is what is drawn."""

import pygame
import pytest

from board.engine.battle import HUMAN, Battle
from board.engine.games import REFEREES
from board.engine.movement.drag_odds import outlook
from board.engine.orders import EndPhase
from board.engine.state import SiegeTerms
from board.files.armies import Army, parse_units
from board.files.saves import Game
from board.files.scenarios import Scenario
from board.table import shaping
from board.table.castle.laying_out import castle_grounds, ready_castle
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import Terrain, Zone, ring_of
from board.view.battle.ground_bar import describe_ground
from board.view.ground.castle.parts import TOWER_HEIGHT, WALL_HEIGHT
from board.view.ground.light import LEAN
from tests.siege_kit import siege
from tests.view.player import Player

WALL, TOWER = LEAN * WALL_HEIGHT, LEAN * TOWER_HEIGHT
"""Inches up the screen at which their tops are drawn."""
FAR_OFF = ("4 Heavy Foot", 40, 44, 0)
RED_HOLDS = SiegeTerms(holder=Side.RED)


def playing(battle):
    return Player(Game(battle, dict.fromkeys(Side, HUMAN)), size=(960, 540))


def holding(*units, rules="chainmail", enemy=FAR_OFF):
    return playing(siege(rules, units, [enemy], terms=RED_HOLDS, real_dice=False))


def level(player, name):
    return player.state.level_of(player.state.units[name])


def test_ranks_are_picked_where_they_are_drawn_and_slide_go_up_and_come_down():
    player = holding(("4 Heavy Foot, 2 files", 9, 13, 180), ("4 Heavy Foot, 2 files", 36, 11, 180))
    player.click(player.pixel(9, 12.8))  # their true place, where the wall's face is drawn
    assert player.screen.gestures.chosen == []
    player.drag(player.pixel(9.5, 12.5 - WALL), player.pixel(12.5, 12.8 - WALL))
    assert player.state.units["red-1"].block.pose == pytest.approx((12, 13, 180), abs=0.15)

    player.settle()
    player.drag(player.pixel(36.5, 10.5), player.pixel(36.5, 11.2))  # from behind the wall, into it
    assert level(player, "red-2") == 1
    player.settle()
    player.key(pygame.K_z, pygame.KMOD_CTRL)
    player.key(pygame.K_z, pygame.KMOD_CTRL)
    player.drag(player.pixel(9.5, 12.5 - WALL), player.pixel(9.5, 7))
    assert (level(player, "red-1"), level(player, "red-2")) == (0, 0)


def test_a_man_is_dragged_up_the_stairs_to_where_the_pointer_is_on_the_rampart():
    man = "sword, chain and shield"
    player = holding((man, 5, 7.5, 180), rules="chainmail-man", enemy=(man, 40, 44, 0))
    (name,) = (unit.id for unit in player.state.army(Side.RED))
    player.drag(player.on(name), player.pixel(6.5, 12.2 - WALL))
    assert player.state.units[name].block.centre == pytest.approx((6.5, 12.2), abs=0.2)


def test_pointing_at_a_towers_top_tells_of_it_and_not_of_the_ground_behind():
    player = holding(("4 Heavy Foot", 9, 5, 180))
    place = player.screen.camera.place(player.pixel(20, 10.5 - TOWER))
    assert describe_ground(player.state, place)[1][0] == "Strength 37 of 37."


def test_a_giant_that_is_dragged_onto_the_gate_is_told_how_long_it_will_take():
    game = siege("chainmail", [("Giant", 23, 20, 0)], [("4 Heavy Foot", 9, 5, 180)], real_dice=False)
    state = game.state
    plan = game.referee.phase(state).drop(state, state.units["red-1"], (24, 12))
    (card,) = outlook(state, plan)
    assert (plan.warning, card.title, card.lines[-1].value) == ("", "Batter the gate", "13 turns")


def test_a_unit_that_is_dragged_aslant_onto_a_wall_ends_square_against_it():
    game = siege("chainmail", [("4 Longbowmen, 2 files", 9, 6, 180)], [FAR_OFF], terms=RED_HOLDS)
    plan = game.referee.phase(game.state).drop(game.state, game.state.units["red-1"], (13, 12))
    assert plan.ghosts[0].block.pose == pytest.approx((13, 11, 180), abs=0.05)
    assert plan.note.startswith("Up to the south wall (3), to go up next turn")


def keep(red, blue, **terms):
    """The ready castle, with its gate at (26, 20), as Blue's zone."""
    referee = REFEREES["chainmail"]
    terrain, _ = shaping.added(Terrain("Keep", 52.0, 48.0), ready_castle(Pose(26, 13, 180), 40, 14))
    zone = Zone(Side.BLUE, ring_of(castle_grounds(terrain)[0].exterior))
    armies = {
        side: Army(side.label, referee, tuple(unit for line in lines for unit in parse_units(line, referee)))
        for side, lines in zip(Side, (red, blue), strict=True)
    }
    terrain = Terrain("Keep", 52.0, 48.0, terrain.pieces, (zone,))
    scenario = Scenario("Keep", referee, terrain, armies, first=Side.BLUE, mission="siege")
    return Battle(scenario._replace(siege=SiegeTerms(**terms)).opening(1))


def test_a_garrison_sets_up_with_its_shooters_on_top_and_the_rest_can_be_dropped_there():
    player = playing(keep(["8 Heavy Foot"], ["8 Heavy Foot", "6 Longbowmen", "Light Catapult"]))
    while player.screen.controller.acting is not Side.BLUE:
        player.end_phase()
    foot, bows, engine = player.state.army(Side.BLUE)
    assert (level(player, foot.id), level(player, bows.id) > 0, level(player, engine.id)) == (0, True, 2)
    assert bows.block.pose.heading == engine.block.pose.heading == 180
    assert player.state.setup.objectives[0].at == pytest.approx((26, 13), abs=0.2)
    player.drag(player.on(foot.id), player.pixel(6, 13 - WALL))
    foot = player.state.units[foot.id]
    assert (level(player, foot.id), foot.block.ranks, foot.block.pose.heading) == (1, 2, 270)


def test_an_attacker_with_no_sappers_is_told_why_he_digs_no_mine():
    battle = keep(["8 Heavy Foot"], ["8 Heavy Foot"], mines=1)
    events = [event for _ in range(2) for event in battle.give(EndPhase())]
    survey = next(event for event in events if event.headline == "Red surveys the ground for mines")
    assert survey.outcome.startswith("none can be dug") and not survey.rolls
