"""Building a scenario with the mouse."""

import pygame
import pytest

from board.engine.state import Arrival
from board.files.locations import SCENARIOS
from board.files.scenarios import read_scenario
from board.table import shaping
from board.table.sides import Side
from board.table.terrain import Ground
from board.view.battle.screen import BattleScreen
from board.view.editor import balance
from board.view.table_tools.handles import Handles
from tests.view.player import Player
from tests.view.test_window import table


class Builder(Player):
    def __init__(self):
        super().__init__()
        self.press("Editor")

    @property
    def draft(self):
        return self.screen.draft

    def at(self, x, y):
        return tuple(map(round, self.screen.camera.pixel((x, y))))

    def button(self, label):
        self.wait()
        return next(spot.rect.center for spot in self.app.hotspots if spot.label == label)

    def drop(self, label, x, y):
        self.drag(self.button(label), self.at(x, y))

    def trace(self, *points):
        self.hold(self.at(*points[0]), self.at(*points[1]))
        for point in points[2:]:
            self.point(self.at(*point), (1, 0, 0))
        self.let_go()

    def type(self, text):
        self.wait()
        self.send(pygame.TEXTINPUT, text=text)
        self.key(pygame.K_RETURN)

    def field_armies(self):
        self.press("Armies")
        for side, army in ("Red", "Levy"), ("Blue", "Lancers"):
            self.press(side)
            self.press("Army list…")
            self.press(next(label for label in self.labels if army in label))

    @property
    def shape(self):
        return shaping.area_of(self.draft.terrain, self.screen.terrain_tab.tools.chosen)


def save(builder, title):
    builder.press("Save…")
    builder.type(title)


def test_a_saved_scenario_opens_as_it_was_built_and_another_is_not_replaced_unasked():
    builder = Builder()
    builder.press("Use a map…")
    builder.press("Hill and woods")
    builder.drop("Pond", 6, 18)
    builder.field_armies()
    save(builder, "Mill Pond")
    (path,) = SCENARIOS.own()
    built, read = builder.draft.scenario.opening(1), read_scenario(path).opening(1)
    assert (path.name, read.setup.title) == ("mill-pond.sandtable", "Mill Pond")
    assert read.survey.ground_at((6, 18)) is Ground.POND
    assert [piece.kind for piece in read.setup.terrain.pieces] == [
        piece.kind for piece in built.setup.terrain.pieces
    ]
    assert [(unit.name, unit.figures) for unit in read.units.values()] == [
        (unit.name, unit.figures) for unit in built.units.values()
    ]
    path.write_bytes(b"changed elsewhere")
    save(builder, "Mill Pond")
    builder.press("Keep it")
    assert path.read_bytes() == b"changed elsewhere"


def test_the_balance_shows_reds_share_of_the_battles_fought(monkeypatch):
    monkeypatch.setattr(balance, "GAMES", 2)
    builder = Builder()
    builder.press("Armies")
    for side, troop in ("Red", "Heavy Cavalry"), ("Blue", "Light Infantry"):
        for label in side, "Add a unit…", troop:
            builder.press(label)
    builder.draft.change_unit((Side.BLUE, 0), figures=1)
    builder.press("Test the balance")
    builder.top.job.wait()
    assert builder.top.job.latest == (2, 0, 0)
    builder.press("Close")


def test_a_table_with_two_lists_and_an_objective_is_built_and_played():
    builder = Builder()
    builder.drop("Woods", 10, 15)
    builder.click(builder.button("Hill"))
    builder.click(builder.at(30, 18))
    builder.click(builder.button("Road"))
    builder.trace((20, 0.5), (21, 12), (19, 24), (20, 35.5))
    builder.field_armies()
    builder.press("Objectives")
    builder.press("Hold a place")
    builder.click(builder.at(30, 18))
    builder.press("Play")
    assert isinstance(builder.screen, BattleScreen)
    ground = builder.state.survey.ground_at
    assert [ground(point) for point in ((10, 15), (30, 18), (21, 12))] == [
        Ground.WOODS,
        Ground.HILL,
        Ground.ROAD,
    ]
    assert builder.state.setup.objectives[0].at == pytest.approx((30, 18), abs=0.1)


def test_a_piece_is_moved_turned_stretched_named_deleted_and_brought_back():
    builder = Builder()
    builder.drop("Wall", 20, 18)
    builder.trace((20, 18), (24, 20))
    assert builder.shape.bounds == pytest.approx((18, 19.7, 30, 20.3), abs=0.15)
    builder.trace(Handles(builder.screen.camera, builder.shape).knob, (34, 20))
    assert builder.shape.bounds == pytest.approx((23.7, 14, 24.3, 26), abs=0.3)
    x, y = Handles(builder.screen.camera, builder.shape).corners[2]
    builder.trace((x, y), (x, y + 4))
    assert builder.shape.bounds[1::2] == pytest.approx((14, 30), abs=0.3)
    builder.press("Name…")
    builder.type("Long Wall")
    builder.key(pygame.K_DELETE)
    assert not builder.draft.terrain.pieces
    builder.key(pygame.K_z, pygame.KMOD_CTRL)
    assert [piece.name for piece in builder.draft.terrain.pieces] == ["Long Wall"]


def test_a_zone_is_drawn_and_a_unit_is_dragged_to_a_fixed_place():
    builder = Builder()
    builder.field_armies()
    builder.press("Draw the zone")
    builder.trace((4, 1), (44, 10))
    (zone,) = builder.draft.terrain.zones
    assert zone.side is Side.BLUE and zone.outline[2] == pytest.approx((44, 10), abs=0.1)
    builder.trace(builder.draft.blocks[Side.RED, 0].centre, (24, 20))
    assert builder.draft.scenario.opening(1).units["red-1"].block.centre == pytest.approx((24, 20), abs=0.15)


def test_work_is_still_there_after_a_crash_and_after_starting_something_else():
    builder = Builder()
    builder.drop("Marsh", 12, 18)
    again = Builder()
    assert again.draft.terrain == builder.draft.terrain
    again.press("New or open…")
    again.press("Chainmail")
    assert not again.draft.terrain.pieces
    again.press("New or open…")
    again.press("My battle")
    assert again.draft.terrain == builder.draft.terrain


def test_a_battles_position_opens_in_the_editor():
    player = table()
    blocks = [unit.block for unit in player.state.units.values()]
    player.key(pygame.K_ESCAPE)
    player.press("Edit this position")
    assert list(player.screen.draft.blocks.values()) == blocks


def test_arrivals_an_ambush_objectives_and_briefings_reach_the_battle():
    builder = Builder()
    builder.field_armies()
    builder.click(builder.at(*builder.draft.blocks[Side.BLUE, 0].centre))
    builder.press("In ambush")
    builder.click(builder.at(*builder.draft.blocks[Side.RED, 1].centre))
    for label in "Later", "More turns to wait", "4+", "West", "Objectives", "Exit by an edge", "Slay a unit…":
        builder.press(label)
    builder.press(next(label for label in builder.labels if "Heavy Cavalry" in label))
    builder.press("Battle")
    builder.press("Red only")
    builder.type("Hold on.")
    opening = builder.draft.scenario.opening(1)
    assert [(later.unit.id, later.arrival) for later in opening.reserves] == [
        ("red-2", Arrival(3, 4, "west"))
    ]
    assert opening.units["blue-1"].hidden and opening.briefings == {Side.RED: "Hold on."}
    leave, slay = opening.setup.objectives
    assert (leave.edge, leave.points) == ("north", 100)
    assert opening.units[slay.unit].name == "Heavy Cavalry"
