"""Figures are put together from parts, and painted as sprites."""

import math

import numpy as np
import pytest

from board.engine.games import REFEREES
from board.files.figure_words import catalogue, vocabulary
from board.table.sides import Side
from board.view.miniatures import solids
from board.view.miniatures.paints import Paint
from board.view.miniatures.raycast import FORESHORTENING, LEAN, render
from board.view.miniatures.recipes import FigurePose, Miniature, slots_for, solids_of


def troop(rules, name):
    return next(each for each in (*REFEREES[rules].roster, *REFEREES[rules].conjured) if each.name == name)


def test_a_ball_is_drawn_as_high_and_as_large_as_the_view_makes_it():
    ball = solids.upright(solids.SolidShape.BALL, Paint((200, 0, 0)), np.array([1.0, 0, 2]), [0.5])
    sprite = render([ball], heading=0, inch=100, shadow=False)
    rows, columns = np.nonzero(sprite.rgba[..., 3] == 255)
    assert columns.mean() + 0.5 - sprite.anchor[0] == pytest.approx(100, abs=0.6)
    assert sprite.anchor[1] - rows.mean() - 0.5 == pytest.approx(200 * LEAN, abs=0.6)
    assert len(rows) == pytest.approx(math.pi * 50 * 50 * math.hypot(LEAN, FORESHORTENING), rel=0.03)


@pytest.mark.parametrize(("heading", "sign"), [(90, 1), (270, -1)])
def test_a_levelled_pike_points_the_way_that_its_man_faces(heading, sign):
    model = solids_of(Miniature("pike", Side.RED, pose=FigurePose.FIGHTING))
    sprite = render(model, heading, 40, shadow=False)
    reach = (np.nonzero(sprite.rgba[..., 3])[1] - sprite.anchor[0]) * sign / 40
    assert reach.max() > 1.6 and reach.min() > -0.8


@pytest.mark.parametrize(
    ("rules", "name", "shown"),
    [
        ("book-of-war", "Heavy Cavalry", {"beast": "horse", "held": "lance", "barding": "caparison"}),
        ("book-of-war", "Horse Archers", {"beast": "horse", "weapon": "bow", "shield": "none"}),
        ("book-of-war", "Heavy Crossbows", {"weapon": "crossbow", "armor": "mail"}),
        ("book-of-war-2023", "Goblin Wolf Riders", {"body": "goblin", "beast": "wolf"}),
        ("book-of-war-2023", "Fire Giants", {"body": "giant", "held": "boulder"}),
        ("book-of-war-2023", "Gnoll Longbows", {"body": "gnoll", "weapon": "bow", "model": "footman"}),
        ("book-of-war-2023", "Lord & Griffon", {"beast": "griffon", "helm": "crown"}),
        ("chainmail", "Armored Pikemen", {"held": "pike", "armor": "plate"}),
        ("chainmail", "Giant Orcs", {"body": "orc"}),
        ("chainmail", "Giant Wolves", {"model": "wolf"}),
        ("chainmail", "Mounted Wizard", {"body": "wizard", "beast": "horse", "torso": "robe-top"}),
        ("chainmail", "Heavy Catapult", {"model": "trebuchet"}),
        ("chainmail", "Fire Elemental", {"model": "fire-spirit"}),
    ],
)
def test_a_troop_type_is_shown_with_its_own_arms(rules, name, shown):
    assert slots_for(troop(rules, name).figure_words).items() >= shown.items()


def test_every_word_and_every_troop_type_makes_a_model_in_every_pose():
    listed = {each.figure_words for referee in REFEREES.values() for each in referee.roster}
    words = {*catalogue()["words"], *catalogue()["bodies"], *catalogue()["mounts"], *listed}
    for number, text in enumerate(sorted(words)):
        model = solids_of(Miniature(text, Side.BLUE, variant=number, pose=list(FigurePose)[number % 3]))
        assert len(model) > 5 and all(abs(np.linalg.det(solid.axes)) > 0 for solid in model), text


def test_no_alias_has_two_meanings():
    rows = [row for table in ("words", "bodies", "mounts") for row in catalogue()[table].values()]
    assert sum(1 + len(row.get("aliases", "").split()) for row in rows) == len(vocabulary())


def test_the_sides_differ_without_colour():
    def lightness(side):
        pixels = render(solids_of(Miniature("leather bow", side)), 180, 20, shadow=False).rgba
        return (pixels[pixels[..., 3] == 255][:, :3] @ [0.3, 0.59, 0.11]).mean()

    assert lightness(Side.BLUE) > 1.3 * lightness(Side.RED)
