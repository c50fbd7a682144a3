"""Units stand on the table as miniatures, or lie on it as counters."""

import io

import numpy as np
import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from board.cli import main
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.files.preferences import read_preferences
from board.files.saves import read_save, write_save
from board.table.block import Block
from board.table.geometry import Pose
from board.table.sides import Side
from board.view.miniatures.recipes import FigurePose
from board.view.miniatures.sprites import SPRITES
from board.view.pen import Pen
from board.view.table.camera import Projection
from board.view.table.figures import draw_flat, draw_pieces
from board.view.table.pieces import UnitPiece
from board.view.table.standing import figures_of
from tests.bench.hosts import hosts
from tests.review_kit import game_of, skirmish
from tests.view.player import Player

MAGENTA = (255, 0, 255)


def piece(name, figures=12, files=4, pose=None, **others):
    troop = next(troop for troop in REFEREES["chainmail"].roster if troop.name == name)
    return UnitPiece(Block(pose or Pose(5, 4), figures, files, troop.base_size), troop, Side.RED, **others)


def pikes(**others):
    return piece("Armored Pikemen", **others)


def drawn(draw, pieces, inch=40):
    surface = pygame.Surface((10 * inch, 10 * inch), pygame.SRCALPHA)
    draw(Pen(surface, 1), Projection((0, 0), inch), pieces)
    return surface


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (20, 30), colour).save(file, "PNG")
    return file.getvalue()


def showing(unit, colour):
    return unit._replace(troop=replace(unit.troop, picture=png(colour)))


def test_the_bases_cover_the_units_ground_to_within_a_pixel():
    unit = pikes(figures=6, routed=True)
    width, depth = unit.block.base
    alpha = pygame.surfarray.array_alpha(drawn(draw_flat, unit))
    columns, rows = np.nonzero(alpha > 128)
    edges = np.array([5 - 2 * width, 5 + 2 * width, 4, 4 + 2 * depth]) * 40
    assert [columns.min(), columns.max(), rows.min(), rows.max()] == pytest.approx(edges, abs=1)
    assert alpha[round((5 + width) * 40), round((4 + 1.5 * depth) * 40)] == 0  # the gap in the rear rank


def test_a_unit_has_one_banner_and_several_kinds_of_man():
    figures = [standing.look.figure for standing in figures_of(pikes())]
    assert len(figures) == 13 and sum("banner" in figure.words for figure in figures) == 1
    assert len({figure.variant for figure in figures}) == 4


def test_routers_drop_their_banner_and_scatter():
    looks = [standing.look for standing in figures_of(pikes(routed=True))]
    assert len(looks) == 12 and len({look.heading for look in looks}) > 2


def test_in_melee_the_first_two_ranks_level_their_pikes():
    poses = [standing.look.figure.pose for standing in figures_of(pikes(fighting=True))]
    assert poses.count(FigurePose.FIGHTING) == 8


def test_an_engine_has_its_crew_and_a_flier_its_shadow():
    assert len(figures_of(piece("Heavy Catapult", 4, 2))) == 5
    shadow, flier = figures_of(pikes(figures=1, files=1, aloft=True))
    assert shadow.look.tint[:3] == (0, 0, 0) and flier.at[1] < shadow.at[1] - 1


@pytest.mark.parametrize("order", [1, -1])
def test_the_nearer_figure_hides_the_farther_whichever_unit_comes_first(order):
    far = showing(pikes(figures=1, files=1), (0, 255, 0))
    near = showing(pikes(figures=1, files=1, pose=Pose(5, 4.3)), MAGENTA)
    assert drawn(draw_pieces, [far, near][::order]).get_at((200, 170))[:3] == pytest.approx(MAGENTA, abs=4)


def test_a_damaged_picture_gives_way_to_the_model():
    man = pikes(figures=1, files=1)
    damaged = man._replace(troop=replace(man.troop, picture=b"junk"))
    assert pygame.mask.from_surface(drawn(draw_pieces, [damaged])).count() > (
        pygame.mask.from_surface(drawn(draw_flat, man)).count()
    )


def test_a_players_own_picture_travels_in_the_save_and_render_offers_both_styles(tmp_path):
    opening = skirmish().opening
    troops = {key: replace(troop, picture=png(MAGENTA)) for key, troop in opening.setup.troops.items()}
    opening = replace(opening, setup=replace(opening.setup, troops=troops))
    write_save(save := tmp_path / "save.json", game_of(Battle(opening)))
    assert read_save(save).battle.state.setup.troops == troops

    def magenta(*style):
        main(["render", str(save), "-o", str(tmp_path / "table.png"), "--width", "500", "--force", *style])
        pixels = np.asarray(Image.open(tmp_path / "table.png").convert("RGB"), int)
        return (abs(pixels - MAGENTA).max(axis=2) < 9).sum()

    assert magenta() > 500 and magenta("--style", "counters") == 0


def test_one_key_changes_to_counters_and_back_and_is_remembered():
    player = Player(hosts("book-of-war", 4))

    def picture():
        for _ in range(3):
            player.wait(1)
            SPRITES.finish()
        return pygame.image.tobytes(player.app.surface, "RGB")

    miniatures = picture()
    player.key(pygame.K_c)
    assert read_preferences().counters and picture() != miniatures
    player.key(pygame.K_c)
    assert picture() == miniatures


def test_a_click_on_a_figures_head_chooses_its_unit():
    player = Player(hosts("book-of-war", 4))
    player.click(player.pixel(*player.state.units["red-1"].block.pose.at(0, 0.45)))
    assert player.screen.gestures.chosen == ["red-1"]
