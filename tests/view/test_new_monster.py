"""The New monster screen, from the builder, the editor and the lab."""

import random

import pygame
import pytest

from board.engine.games import REFEREES
from board.files.armies import read_army
from board.files.my_types import my_types
from board.lab.duels import live_duels, new_price
from board.lab.duels.price import usual_base
from board.table.sides import Side
from board.view import routes
from board.view.own_types.new_monster import NewMonsterDialog
from tests.conversion_kit import WORKED_CASES, abilities, numbers
from tests.view.player import Player

BRUTES = '47 Marsh Brutes (AC 5; MV 9"; HD 4+1; #AT 1; D 1-10; keen nose)'


@pytest.fixture(autouse=True)
def few_duels(monkeypatch):
    monkeypatch.setattr(new_price, "PRICE_DUELS", 40)
    monkeypatch.setattr(new_price, "usual_base", lambda year: usual_base(year)[:1])
    monkeypatch.setattr(live_duels, "PASSES", (10,))
    monkeypatch.setattr(live_duels, "PRICE_DUELS", 10)


class Referee(Player):
    def __init__(self, route):
        super().__init__()
        self.app.go(route)
        self.wait()

    def write(self, text):
        self.key(pygame.K_a, pygame.KMOD_CTRL)
        self.send(pygame.TEXTINPUT, text=text)
        self.await_price()

    def await_price(self):
        while self.top.draft.troop and self.top.result.cost is None:
            self.wait()
        self.wait()

    def presses(self, *labels):
        for label in labels:
            self.press(label)
            self.wait()
            if isinstance(self.top, NewMonsterDialog):
                self.await_price()


def test_a_block_is_changed_kept_and_mustered_in_the_builder():
    player = Referee(routes.ToArmyBuilder("book-of-war-2023"))
    player.press("New monster")
    player.write(BRUTES)
    assert player.top.draft.sheet.left_out == ["keen nose"]
    player.presses("More armor", "More health", "Undo", "Abilities", "Fearless", "Done")
    player.presses("Figure", "Minotaur", "Halberd", "Done", "Keep and add", "Save")
    (unit,) = read_army(player.screen.draft.path).units
    assert (unit.figures, unit.head_count, numbers(unit.troop)) == (5, 47, (4, 6, 9, 1, 1))
    assert (abilities(unit.troop), unit.troop.figure) == ({"damage-bonus", "fearless"}, "minotaur halberd")
    player.presses("New monster", "My types", "Marsh Brutes", "More cost")
    assert "Delete it" not in player.labels
    player.press("Keep it")
    assert player.screen.draft.army.points == 5 * (unit.troop.cost + 1)


def test_a_type_made_in_the_lab_reaches_the_builder_and_the_editor():
    player = Referee(routes.ToLab())
    player.press("New monster")
    player.write(BRUTES)
    player.press("Keep it")
    assert player.screen.live_table.table.rows == ("Marsh Brutes",)
    player.presses("Copy as a new type", "OK")
    player.app.go(routes.ToArmyBuilder())
    player.wait()
    assert {"Add Marsh Brutes", "Add Marsh Brutes II"} <= set(player.labels)
    player.app.go(routes.ToEditor())
    player.wait()
    player.presses("Armies", "Add a unit", "Marsh Brutes II", "New monster")
    player.write(WORKED_CASES[15])
    player.press("Keep and add")
    units = player.screen.draft.units(Side.RED)
    assert [(unit.troop.name, unit.muster_roll.hit_points) for unit in units] == [
        ("Marsh Brutes II", 0),
        ("Dame Oriel", 61),
    ]


def test_nothing_is_lost_or_replaced_unasked():
    player, referee = Referee(routes.ToArmyBuilder("chainmail")), REFEREES["chainmail"]
    player.press("New monster")
    player.write(f"{BRUTES}\n\n{BRUTES.replace('4+1', '6')}\n\nWisp: HD 2")
    player.key(pygame.K_ESCAPE)
    player.presses("Go back", "Keep it", "Keep it", "Cancel")
    assert [troop.creature_traits.figures for troop in my_types(referee)] == [4]
    player.presses("Keep it", "Replace it")
    assert [troop.creature_traits.figures for troop in my_types(referee)] == [6]
    assert "armor class" in player.top.draft.fault
    assert "Keep it" not in player.labels
    player.presses("My types", "Marsh Brutes", "Delete it", "Delete it")
    assert my_types(referee) == ()


def test_the_box_edits_as_any_text_box_does():
    player = Referee(routes.ToArmyBuilder("chainmail"))
    player.press("New monster")
    player.write("<b>Imp & Co\r\nHD 2")
    for key, mod, text in [
        (pygame.K_UP, 0, ""),
        (pygame.K_HOME, 0, ""),
        *[(pygame.K_DELETE, 0, "")] * 3,
        (pygame.K_END, 0, ""),
        *[(pygame.K_LEFT, pygame.KMOD_SHIFT, "")] * 5,
        (pygame.K_s, 0, "s"),
        (pygame.K_BACKSPACE, 0, ""),
        (pygame.K_z, pygame.KMOD_CTRL, ""),
    ]:
        player.key(key, mod, text)
    assert player.top.text.text == "Imps\nHD 2"


@pytest.mark.parametrize("rules", ["book-of-war", "chainmail-man"])
def test_whatever_is_clicked_the_type_is_one_that_the_game_can_field(rules, steps=8, seed=1):
    luck, player = random.Random(seed), Referee(routes.ToArmyBuilder(rules))
    player.press("New monster")
    dialog = player.top
    player.write(luck.choice(WORKED_CASES))
    for _ in range(steps):
        offered = [
            label for label in player.labels if not label.startswith(("Close", "Keep", "Paste", "Exam"))
        ]
        player.press(luck.choice(offered))
    while player.top is not dialog:
        player.key(pygame.K_ESCAPE)
    player.await_price()
    player.press("Keep it")
    assert my_types(REFEREES[rules]) == (dialog.draft.at_cost(dialog.result.cost),)
