"""A power shows its range before it is aimed, and a flier its flying reach."""

import pygame
import pytest
import shapely

from board.engine.orders import Use
from board.engine.visibility import view_of
from board.table.sides import Side
from board.view.battle.previews import Previews
from rules.fantasy.tables import SPELLS
from tests.fantasy_kit import Table
from tests.view.test_fantasy_window import seated


def ranges(table):
    found = table.phase.ranges(table.state, table["red-1"])
    return {button.key: reach.inches for button, reach in found.items()}


@pytest.mark.parametrize(
    ("line", "phase", "key", "inches"),
    [
        ("Wizard", "Artillery", "fire_ball", 24),
        ("Wizard, Conjure Elemental", "Artillery", "conjure_elemental", 6),
        ("Wizard, Wizard Light", "Artillery", "wizard_light", 24),
        ("Giant", "Artillery", "rock", 20),
        ("Dragon", "Missiles", "breath", 9),
        ("Dragon", "Move", "fly", 24),
    ],
)
def test_a_power_has_the_range_of_the_rulebook(line, phase, key, inches):
    table = Table([(line, 40, 60)], [("8 Heavy Foot", 40, 54)]).to("red", phase)
    assert ranges(table)[key] == inches


@pytest.mark.parametrize("spell", SPELLS.values(), ids=SPELLS)
def test_every_spell_that_is_aimed_has_a_range(spell):
    table = Table([(f"Wizard, {spell.name}", 40, 60)], [("8 Heavy Foot", 40, 30)]).to("red", "Artillery")
    aimed = {button.key for button in table.phase.powers(table.state, table["red-1"]) if button.prompts}
    assert aimed <= set(ranges(table))


def test_a_throw_is_allowed_just_inside_its_ring_and_refused_just_outside():
    table = Table([("Wizard", 40, 60)], [("8 Heavy Foot", 40, 45)]).to("red", "Artillery")
    (x, y), inches = table["red-1"].block.centre, ranges(table)["fire_ball"]
    inside, outside = (Use("red-1", "fire_ball", (x + inches + more, y)) for more in (-0.05, 0.05))
    assert table.phase.aiming(table.state, inside).order
    assert not table.phase.aiming(table.state, outside).order


def test_an_enemy_flier_threatens_all_the_ground_that_it_can_fly_to():
    table = Table([("8 Heavy Foot", 40, 80)], [("Dragon", 40, 30)])
    x, y = table["blue-1"].block.centre
    area = shapely.union_all(
        [shade.area for shade in Previews(view_of(table.state, Side.RED)).reach("blue-1")]
    )
    assert area.contains(shapely.Point(x, y - 23.9)) and not area.contains(shapely.Point(x, y - 24.1))


def test_pointing_at_a_powers_button_tints_the_ground_in_its_range_and_no_other():
    table = Table([("Seer", 40, 60)], [("8 Heavy Foot", 40, 45)], wizard_aim="called")
    player = seated(table.to("red", "Artillery"))
    player.key(pygame.K_RETURN)
    player.click(player.on("red-1"))

    def colours():
        return [player.app.surface.get_at(player.pixel(40 + inches, 61)) for inches in (22, 27)]

    near, far = colours()
    player.point(next(spot for spot in player.app.hotspots if spot.label == "Fire ball").rect.center)
    assert colours()[0].b > near.b + 20 and colours()[1] == far
