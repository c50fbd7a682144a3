"""The pricing lab, by mouse and keys."""

import pygame
import pytest

from board.engine.games import REFEREES
from board.files.my_types import store_path
from board.lab.duels import battles, live_duels
from board.view.battle.screen import BattleScreen
from board.view.lab.screen import LabScreen
from tests.view.player import Player

MINE = "name,cost,move,armor,health\nGuards,9,9,5,1\n"


class Designer(Player):
    def __init__(self, *arguments):
        super().__init__()
        self.app.show(LabScreen(self.app, *arguments))
        self.wait()

    @property
    def live_table(self):
        return self.screen.live_table

    def finish(self):
        while self.wait() and self.top is self.screen:
            pass

    def pick(self, row, column):
        table = self.live_table.table
        self.click(self.screen.heat_map.cell_rect(table.rows.index(row), table.columns.index(column)).center)


@pytest.fixture(autouse=True)
def few_duels(monkeypatch):
    monkeypatch.setattr(live_duels, "PASSES", (600,))
    monkeypatch.setattr(live_duels, "BAR_DUELS", 400)
    monkeypatch.setattr(live_duels, "PRICE_DUELS", 200)


def test_the_table_fills_in_and_the_screen_then_rests():
    designer = Designer()
    assert 0 < designer.live_table.fought < 66 * 600
    designer.finish()
    assert designer.live_table.fought == 66 * 600
    cell = designer.screen.heat_map.cell_rect(4, 7)  # archers against heavy crossbows, published as 83%
    red, _, blue, _ = designer.app.surface.get_at((cell.x + 3, cell.y + 3))
    assert blue > red + 60


def test_a_cell_is_shown_by_ground_told_and_set_up():
    designer = Designer()
    designer.pick("Archers", "Pikemen")
    designer.finish()
    records = designer.live_table.breakdown.records
    assert records["Woods"].win_rate < 0.4 < 0.8 < records["Marsh"].win_rate
    designer.press("Marsh")
    designer.press("50–100")
    designer.press("Tell one duel")
    assert "in a marsh" in designer.top.story.sentences[0].text
    designer.press("Close")
    designer.press("Set it up")
    designer.press("Two players")
    assert isinstance(designer.screen, BattleScreen)
    assert [(unit.troop, unit.figures) for unit in designer.state.units.values()] == [
        ("Archers", 10),
        ("Pikemen", 15),
    ]
    assert [piece.kind for piece in designer.state.setup.terrain.pieces] == ["marsh"]


def test_editing_a_type_changes_its_row_and_price_and_is_kept():
    designer = Designer()
    designer.press("Light Infantry")
    designer.finish()
    live_table = designer.live_table
    mean, price = live_table.table.mean("Light Infantry"), live_table.price_search.price
    untouched = live_table.table.record("Archers", "Pikemen")
    designer.press("More armor")
    designer.send(pygame.MOUSEWHEEL, x=0, y=1)
    assert live_table.table.record("Archers", "Pikemen") == untouched
    designer.finish()
    assert live_table.table.mean("Light Infantry") > mean + 0.3 and live_table.price_search.price > 2 * price
    designer.press("Use this price")
    designer.finish()
    assert live_table.table.mean("Light Infantry") == pytest.approx(0.5, abs=0.07)

    designer = Designer()
    assert designer.live_table.named("Light Infantry").armor == 6
    designer.press("Light Infantry")
    designer.press("Back to the book")
    assert not Designer().live_table.troop_set.own


def test_a_new_type_is_named_given_abilities_and_deleted():
    designer = Designer("book-of-war-2023")
    designer.press("Archers")
    designer.press("Copy as a new type")
    designer.key(pygame.K_y, text="Y")
    designer.wait()
    designer.press("OK")
    designer.press("Abilities")
    for label in "Breath", "More breath kind", "Pikes", "Pikes", "Done":
        designer.press(label)
    assert designer.live_table.troops["Y"].abilities == "breath acid 9"
    designer.press("Delete")
    designer.press("Delete it")
    assert "X" not in designer.live_table.table.rows and not designer.screen.panel.names


def test_the_conditions_start_the_table_afresh():
    designer = Designer()
    designer.finish()
    designer.press("Less Weather")
    designer.finish()
    assert list(designer.live_table.conditions.weather) == ["storm"]
    assert designer.live_table.table.rate("Archers", "Pikemen") < 0.3


def test_a_file_is_opened_and_never_replaces_a_type_unasked(tmp_path, home):
    path = tmp_path / "mine.csv"
    path.write_text(MINE, encoding="utf-8")
    designer = Designer("book-of-war", path)
    designer.finish()
    assert designer.live_table.table.rows == ("Guards",)
    designer.press("Save table")
    assert {other.name for other in (home / "lab").glob("*/*")} == {"table.csv", "table.png", "troops.csv"}
    path.write_text(MINE.replace("9,9", "7,9"), encoding="utf-8")
    designer = Designer("book-of-war", path)
    designer.press("Cancel")
    assert designer.live_table.named("Guards").cost == 9


def test_a_damaged_file_of_kept_types_is_reported_and_set_aside():
    kept = store_path(REFEREES["book-of-war"])
    kept.parent.mkdir(parents=True)
    kept.write_text(MINE.replace("9,9", "?,9"), encoding="utf-8")
    assert "cost must be a number" in Designer().top.text
    assert [path.read_text(encoding="utf-8").count("?") for path in kept.parent.iterdir()] == [1]
    assert not kept.exists()


def test_chainmail_fills_by_battles_and_can_be_set_up(monkeypatch):
    monkeypatch.setattr(battles, "BUDGET", (8, 8))
    designer = Designer("chainmail")
    while not designer.live_table.fought:
        assert designer.wait()
    designer.pick("Heavy Horse", "Light Foot")
    designer.press("Set it up")
    designer.press("Two players")
    assert [unit.figures for unit in designer.state.units.values()] == [2, 8]
