"""Ordinary troops with magic swords are ordinary in all else."""

import pytest

from board.armies.equipment import offers
from board.engine.games import REFEREES
from board.engine.orders import Command, Move
from board.files.armies import parse_units
from board.table.march import Go
from tests.fantasy_kit import MASS, Table

MAN = REFEREES["chainmail-man"]


def test_each_figure_rolls_one_more_die_on_the_table():
    table = Table([("1 Armored Foot, magic sword", 40, 42)], [("1 Armored Foot", 40, 40)])
    table.give(Move("red-1", (Go(3),)))
    fight = MASS.prospect(table.state, table["red-1"], table["blue-1"]).forecast
    assert fight.loss_odds[0].expected == pytest.approx(11 / 36)


def test_horse_stay_mounted_and_pay_for_their_swords():
    plain, armed = (parse_units(f"4 Heavy Horse{sword}", MASS)[0].troop for sword in ("", ", magic sword +2"))
    assert armed.mounted and armed.base_size == plain.base_size
    assert armed.cost == plain.cost + 20


def test_a_man_keeps_his_sword_when_he_dismounts():
    table = Table([("sword, chain, horse, magic sword", 40, 60)], [("dagger", 40, 20)], referee=MAN)
    table.give(Command("red-1", "dismount"))
    man = table.state.troop(table["red-1"])
    assert not man.mounted and man.creature_traits.has("magic_sword") and man.name.endswith("magic sword")


def test_the_builder_keeps_a_mans_sword_through_a_change_of_kit():
    plain = parse_units("sword, chain", MAN)[0].troop
    armed = offers(MAN, plain)["Sword"][0].troop()
    plated = next(offer for offer in offers(MAN, armed)["Armor"] if offer.label == "Plate").troop()
    assert plated == parse_units("sword, plate, magic sword", MAN)[0].troop
    assert offers(MAN, armed)["Sword"][0].troop() == plain
