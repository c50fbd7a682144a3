"""The fantasy supplement by mouse: every spell, throws, flight, and secrets at a shared screen."""

import pygame
import pytest

from board.engine.battle import HUMAN
from board.engine.orders import RealDice
from board.files.saves import Game
from board.table.sides import Side
from board.view.battle.curtain import Curtain
from rules.fantasy.tables import SPELLS
from tests.fantasy_kit import MASS, MEN, Table
from tests.table_kit import patch
from tests.view.player import Player

FRIEND, ENEMY, NEAR, HILL = (50, 60.5), (40, 29.5), (40, 55), (20, 45)
GESTURES = {
    "phantasmal_forces": ("Giant", NEAR),
    "concealment": (FRIEND,),
    "conjure_elemental": ("Earth Elemental", NEAR),
    "moving_terrain": (HILL, (26, 45)),
    "levitate": (FRIEND,),
    "slowness": (ENEMY,),
    "haste": (FRIEND,),
    "polymorph": ("Roc",),
    "confusion": (ENEMY,),
    "hallucinatory_terrain": ("Marsh", (60, 45)),
    "cloudkill": (NEAR,),
}


def seated(table):
    table.give(RealDice(False))
    return Player(Game(table.game, dict.fromkeys(Side, HUMAN)), size=(1600, 900))


def gesture(player, *steps):
    for step in steps:
        player.press(step) if isinstance(step, str) else player.click(player.pixel(*step))
        player.wait()


@pytest.mark.parametrize("spell", SPELLS.values(), ids=SPELLS)
def test_each_spell_is_chosen_and_aimed_by_mouse_and_shows_while_it_lasts(spell):
    table = Table(
        [(f"Wizard, {spell.name}", 40, 60), ("Hero", 50, 60)],
        [("8 Heavy Foot", 40, 30)],
        patch("hill", 15, 40, 25, 50),
        spell_complexity="off",
    )
    player = seated(table.to("red", "Artillery"))
    player.key(pygame.K_RETURN)  # the curtain, if the spell is a secret one
    gesture(player, (40, 60.5), spell.name, *GESTURES.get(spell.key, ()))
    assert f"Wizard casts {spell.name}: it works" in table.story
    assert table.auras("red") or table.state.survey.ground_at((30, 45)) == "hill"


@pytest.mark.parametrize(("referee", "phase"), [(MASS, "Artillery"), (MEN, "Missiles")], ids=["mass", "1:1"])
def test_a_fire_ball_is_called_by_its_distance_and_then_pointed(referee, phase):
    table = Table([("Seer", 40, 59.5)], [("1 Orcs", 40, 40)], referee=referee, wizard_aim="called")
    gesture(seated(table.to("red", phase)), (40, 60), "Fire ball", '20"', (40, 50))
    assert "under the fire ball: killed" in table.story


def test_a_long_drag_is_a_flight_and_a_click_is_a_breath():
    table = Table([("Dragon", 40, 66)], [("20 Armored Foot, 5 files", 40, 40)])
    player = seated(table)
    player.drag(player.on("red-1"), player.pixel(40, 45))
    assert table["red-1"].aloft
    table.give(RealDice(True)).to("red", "Missiles")
    gesture(seated(table), (40, 45), (40, 36))
    assert "Dragon breathes fire" in table.story and "under the breath" in table.story


def blues_view(goal):
    """Red's elves vanish and walk somewhere."""
    player = seated(Table([("8 Elves", 40, 70)], [("8 Heavy Foot", 40, 20)]))
    gesture(player, (40, 70.5), "Vanish")
    player.drag(player.on("red-1"), player.pixel(*goal))
    player.settle()
    player.end_phase()
    player.settle()
    assert isinstance(player.top, Curtain)
    player.press("Blue is ready")
    player.settle()
    player.point(player.pixel(38, 63))
    for _ in range(5):
        player.wait(2.0)
    return player.state.units["red-1"].block, pygame.image.tobytes(player.app.surface, "RGB")


def test_the_other_player_sees_the_same_picture_wherever_the_invisible_have_gone():
    (here, one), (there, other) = blues_view((38, 62)), blues_view((44, 66))
    assert here != there
    assert one == other
