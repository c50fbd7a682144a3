"""Missiles, blasts and lasting spells as they are drawn."""

from typing import get_args

import pygame
import pytest
from pygame import Surface

from board.engine.events import Delivery, Flew, Swept
from board.engine.games import REFEREES
from board.engine.powers import Motif
from board.table.geometry import Pose
from board.view.effects.blasts import draw_blast
from board.view.effects.missiles import MissileKind, draw_volley, missile_of
from board.view.effects.motifs import MOTIFS
from board.view.effects.particles import Airbrush
from board.view.pen import Pen
from board.view.table.camera import Projection
from tests.fantasy_kit import Table
from tests.table_kit import battle, unit

PATCH = Pose(12, 8, 90).box(3, 3)
BLANK = bytes(320 * 320 * 3)


def painted(draw, *arguments):
    surface = Surface((320, 320))
    draw(Airbrush(Pen(surface, 1), Projection((0, 0), 20)), *arguments)
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize(
    ("game", "line", "kind"),
    [
        ("chainmail", "4 Longbowmen", MissileKind.ARROW),
        ("chainmail", "4 Crossbowmen", MissileKind.BOLT),
        ("chainmail", "4 Arquebusiers", MissileKind.BULLET),
        ("chainmail", "4 Light Horse Javelins", MissileKind.JAVELIN),
        ("book-of-war-2023", "4 Halfling Slingers", MissileKind.SLING_STONE),
        ("book-of-war-2023", "2 Hill Giants", MissileKind.BOULDER),
    ],
)
def test_troops_shoot_what_they_are_armed_with(game, line, kind):
    referee = REFEREES[game]
    armies = (
        [unit(line, 12, 18, 0, referee)],
        [unit("4 Heavy Crossbowmen" if game == "chainmail" else "4 Pikemen", 12, 6, 180, referee)],
    )
    state = battle(*armies, referee=referee).state
    assert missile_of(state, Flew((((12, 18), (12, 6)),))) is kind


@pytest.mark.parametrize(
    ("line", "power", "delivery"),
    [
        ("Wizard", "fire_ball", "fire_ball"),
        ("Wizard, lightning", "lightning", "lightning"),
        ("Giant", "rock", "stone"),
    ],
)
def test_a_blast_says_what_it_is(line, power, delivery):
    table = Table([(line, 20, 30)], [("6 Heavy Foot", 20, 20)]).cast(power, "blue-1")
    assert [cue.delivery for event in table.events for cue in event.cues if isinstance(cue, Swept)] == [
        delivery
    ]


def test_each_missile_blast_and_spell_has_a_look_of_its_own():
    volley = Flew((((2, 8), (12, 8)), ((2, 9), (12, 9))))
    pictures = [painted(draw_volley, volley, kind, 0.5) for kind in MissileKind]
    pictures += [
        painted(draw_blast, Swept((2, 8), (PATCH,), delivery=way), 0.5) for way in get_args(Delivery)
    ]
    pictures += [painted(MOTIFS[motif], PATCH, (200, 100, 250)) for motif in get_args(Motif)]
    assert len({BLANK, *pictures}) == len(pictures) + 1


@pytest.mark.parametrize("delivery", get_args(Delivery))
@pytest.mark.parametrize("deadly", [(PATCH,), (), (((2, 8),) * 3,)], ids=["ground", "none", "a point"])
def test_a_blast_is_the_same_each_time_and_clears_away(delivery, deadly):
    swept = Swept((2, 8), deadly, delivery=delivery)
    for time in 0, 0.4, 0.8, 1, 1.5:
        assert painted(draw_blast, swept, time) == painted(draw_blast, swept, time)
    assert painted(draw_blast, swept, 2) == BLANK


@pytest.mark.parametrize("kind", MissileKind)
def test_a_volley_at_no_distance_is_drawn_and_clears_away(kind):
    volley = Flew((((8, 8), (8, 8)),))
    assert painted(draw_volley, volley, kind, 0.5) != BLANK
    assert painted(draw_volley, volley, kind, 2) == BLANK
