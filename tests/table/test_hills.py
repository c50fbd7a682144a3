"""Sight over hills, for shots, for the field of fire that is drawn, and for the bots."""

import random

import numpy as np
import pygame
import pytest
import shapely

from board.bot.simulator.ground import in_sight
from board.bot.simulator.records import Rules
from board.bot.simulator.simulation import simulate
from board.engine.display import FieldOfFire
from board.engine.events import Swept
from board.engine.games import REFEREES
from board.engine.orders import Aim, Attack, Refusal
from board.table.geometry import Pose
from board.table.sight import SightRules, sight
from board.table.survey import survey
from board.table.terrain import Ground, Piece, Terrain
from board.view.pen import Pen
from board.view.table.camera import Projection
from board.view.table.shades import Shade, draw_shades, field_of_fire
from tests.table_kit import battle, go_to, patch, unit

HILLS_ONLY = SightRules(frozenset(), 0, frozenset())
HORSESHOE = patch("hill", 10, 26, 40, 31), patch("hill", 10, 16, 40, 20), patch("hill", 38, 16, 40, 31)


def ridges(*spans):
    """Contours that run right across the table, each between two values of y."""
    return tuple(patch("hill", 0, top, 48, bottom) for top, bottom in spans)


CROWNED = ridges((10, 30), (18, 22))
SUMMIT_AND_KNOLL = ridges((34, 44), (36, 42), (24, 28))
LINES = {
    "a crown hides the far slope": (CROWNED, 28, 12, False),
    "a crown hides the far slope from the plain": (CROWNED, 40, 12, False),
    "the near slope is seen from the plain": (CROWNED, 40, 24, True),
    "the crown sees the plain": (CROWNED, 20, 4, True),
    "one arm of a horseshoe hides the ground beyond": (HORSESHOE, 28, 8, False),
    "the arms of a horseshoe see each other": (HORSESHOE, 28, 18, True),
    "a knoll hides the ground just behind it from a summit": (SUMMIT_AND_KNOLL, 38, 22, False),
    "a summit sees the ground well behind a knoll": (SUMMIT_AND_KNOLL, 38, 19, True),
    "two summits see each other over a knoll": (
        SUMMIT_AND_KNOLL + ridges((18, 23), (20, 22.9)),
        38,
        22,
        True,
    ),
    "two hills see each other over a third as high": (ridges((34, 44), (24, 28), (4, 14)), 38, 10, True),
    "outlines that overlap are one hill": (ridges((20, 30), (12, 21)), 28, 4, True),
}
every_line = pytest.mark.parametrize(("pieces", "one", "other", "seen"), LINES.values(), ids=LINES)


@every_line
def test_the_ruling_holds_both_ways_for_the_referee_and_the_bots(pieces, one, other, seen):
    state = battle([unit("1 Archers", 2, 46)], [unit("1 Archers", 2, 2)], *pieces).state
    terrain, board = state.setup.terrain, simulate(state).board
    for eye, target in ((20, one), (20, other)), ((20, other), (20, one)):
        assert sight(survey(terrain), HILLS_ONLY).sees(eye, [target])[0] == seen
        assert (
            in_sight(board.ground.view(np.recarray), Rules(*board.rules[0].item()), *eye, *target)[0] == seen
        )


@every_line
def test_the_field_of_fire_shows_the_ruling(pieces, one, other, seen):
    state = battle([unit("1 Archers", 2, 46)], [unit("1 Archers", 2, 2)], *pieces).state
    lit = field_of_fire(state, FieldOfFire((Pose(20, one),), 45, (40,), HILLS_ONLY))[-1]
    assert lit.area.contains(shapely.Point(20, other)) == seen


@pytest.mark.parametrize(
    ("rules", "phase", "bows", "foot"),
    [
        ("book-of-war", "Attack", "3 Longbows, 3 files", "3 Light Infantry, 3 files"),
        ("book-of-war-2023", "Attack", "3 Archers, 3 files", "3 Light Infantry, 3 files"),
        ("chainmail", "Missiles", "6 Longbowmen, 6 files", "3 Light Foot, 3 files"),
        ("chainmail-man", "Missiles", "longbow", "dagger"),
    ],
)
@pytest.mark.parametrize(("pieces", "y"), [(CROWNED, 16), (HORSESHOE, 14)])
def test_nobody_shoots_through_a_hill_in_any_game(rules, phase, bows, foot, pieces, y):
    referee = REFEREES[rules]
    red = [unit(bows, 20, 28, 0, referee)]
    blue = [unit(foot, 20, y, 180, referee), unit(foot, 27, 19.5, 180, referee)]
    game = battle(red, blue, *pieces, referee=referee)
    go_to(game, "red", phase)
    with pytest.raises(Refusal, match="can't see"):
        game.give(Attack("red-1", "blue-1"))
    assert game.give(Attack("red-1", "blue-2"))


@pytest.mark.parametrize(("pieces", "hit"), [((), True), (HORSESHOE, False)])
def test_a_cannon_ball_kills_nobody_whom_a_hill_hides(pieces, hit):
    referee = REFEREES["chainmail"]
    gun, foot = unit("1 Heavy Field Gun", 20, 28, 0, referee), unit("20 Light Foot", 20, 12, 180, referee)
    game = battle([gun], [foot, unit("4 Light Foot", 27, 19, 180, referee)], *pieces, referee=referee)
    go_to(game, "red", "Artillery")
    events = game.give(Aim("red-1", (20, 11.5)))
    assert any(cue.struck for event in events for cue in event.cues if isinstance(cue, Swept)) == hit


def by_the_words(contours, eye, target):
    """The ruling as it is written, measured with shapely. No two of the contours cross."""
    ends = shapely.Point(eye), shapely.Point(target)
    heights = [sum(contour.covers(end) for contour in contours) for end in ends]
    lower = ends[heights.index(min(heights))]
    for contour in contours:
        height = sum(other.covers(contour) for other in contours)
        for stretch in shapely.get_parts(contour.intersection(shapely.LineString([eye, target]))):
            apart = not stretch.is_empty and all(stretch.distance(end) > 1e-9 for end in ends)
            if apart and height > min(heights) and (height >= max(heights) or stretch.distance(lower) <= 3):
                return False
    return True


def test_sight_agrees_with_the_words_of_the_ruling_on_random_lines():
    rounds = (14, 14, 11), (13, 14, 7), (12, 13, 3), (34, 30, 8), (35, 30, 4), (16, 36, 4), (36, 10, 3)
    contours = [shapely.Point(x, y).buffer(radius, 4) for x, y, radius in rounds]
    pieces = tuple(Piece(Ground.HILL, tuple(contour.exterior.coords[:-1])) for contour in contours)
    looking, luck = sight(survey(Terrain("Hills", 48, 48, pieces)), HILLS_ONLY), random.Random(1)
    for _ in range(30):
        eye, *targets = [(luck.uniform(0, 48), luck.uniform(0, 48)) for _ in range(21)]
        assert looking.sees(eye, targets).tolist() == [by_the_words(contours, eye, end) for end in targets]


def test_dead_ground_in_the_middle_of_a_shade_is_not_painted():
    surface = pygame.Surface((100, 100))
    ring = shapely.box(1, 1, 9, 9).difference(shapely.box(4, 4, 6, 6))
    draw_shades(Pen(surface, 1), Projection((0, 0), 10), [Shade(ring, (255, 255, 255), 255)])
    assert [surface.get_at((x, 50)).r for x in (20, 50, 80)] == [255, 0, 255]
    assert surface.get_at((50, 20)).r == 255
