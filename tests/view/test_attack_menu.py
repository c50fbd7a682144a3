"""A click on an enemy offers whatever can hurt it."""

import pygame
import pytest

from board.view.battle.panel_contents import prospect_for
from tests.fantasy_kit import Table
from tests.games.book_of_war import kit
from tests.review_kit import game_of
from tests.view.player import Player
from tests.view.test_fantasy_window import gesture, seated


def dragon_overhead():
    table = Table([("Hero, bow", 40, 60), ("8 Longbowmen", 50, 60)], [("Dragon", 44, 30)])
    return table.to("blue", "Move").use("blue-1", "fly", (44, 53)).to("red", "Missiles")


def offered(player):
    menu = player.screen.gestures.attack_menu
    return list(menu.rows) if menu else []


@pytest.mark.parametrize(
    ("chosen", "label"),
    [("red-1", "Dragon shot"), ("red-2", "Hero: Dragon shot"), (None, "Hero: Dragon shot")],
)
def test_a_click_on_a_flying_dragon_offers_the_heros_shot_whoever_is_chosen(chosen, label):
    table = dragon_overhead()
    player = seated(table)
    player.click(player.on(chosen) if chosen else player.pixel(10, 10))
    player.click(player.on("blue-1"))
    assert offered(player) == [f"{label}  ·  17% kill"]  # 10 or more on two dice is 6 in 36
    player.press(offered(player)[0])
    assert "Dragon shot: Hero at Dragon" in table.story and not offered(player)


def test_pointing_at_the_dragon_gives_the_odds_of_the_heros_shot():
    player = seated(dragon_overhead())
    player.click(player.on("red-1"))
    pointed = player.state.units["blue-1"]
    prospect = prospect_for(player.screen.gestures, player.screen.previews, pointed)
    assert prospect.forecast.loss_odds[0].expected == pytest.approx(6 / 36)


@pytest.mark.parametrize(
    "dismiss", [lambda player: player.key(pygame.K_ESCAPE), lambda player: player.click(player.pixel(10, 10))]
)
def test_the_menu_is_put_away_with_nothing_done(dismiss):
    player = seated(dragon_overhead())
    before = player.state
    player.click(player.on("blue-1"))
    assert offered(player)
    dismiss(player)
    assert not offered(player) and player.state is before


def test_a_wizard_is_offered_what_harms_or_hinders_and_a_called_throw_is_still_called():
    table = Table([("Wizard, Slowness, Haste", 40, 60)], [("8 Heavy Foot", 40, 42)], wizard_aim="called")
    player = seated(table.to("red", "Artillery"))
    player.key(pygame.K_RETURN)
    gesture(player, (40, 60.5), (40, 41.5))
    assert offered(player) == ["Fire ball…", "Slowness"]
    gesture(player, "Fire ball…", '19"', (40, 50))
    assert 'Wizard throws a fire ball 19"' in table.story


def test_a_wand_is_listed_once_beside_the_death_spell():
    player = Player(game_of(kit.attacking("1 Wizard, 13th Level", "20 Heavy Foot", gap=5)))
    player.key(pygame.K_RETURN)
    player.click(player.on("blue-1"))
    assert sorted(label.split()[0] for label in offered(player)) == ["Death", "Wand"]
