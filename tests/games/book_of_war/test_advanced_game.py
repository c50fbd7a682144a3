"""The 2011 Advanced game: its roster, its heroes' attack roll, and a player's types of the same names."""

from pathlib import Path

import pytest

from board.armies.random_army import random_army
from board.armies.roster import heading_of
from board.files.armies import parse_army, read_army
from board.lab.duels.troop_set import TroopSet
from rules.book_of_war.troops import ADVANCED, ROSTER
from tests.duel_kit import troops
from tests.games.book_of_war.kit import ATTACK, harm, pools
from tests.games.book_of_war.test_monsters import monster, odds, table
from tests.table_kit import BOOK_OF_WAR, with_dice


@pytest.mark.parametrize(
    ("name", "numbers", "heading"),
    [
        ("Skeletons", (4, 6, 4, 1, 1, 1, 0, 0), "Undead"),
        ("Skeleton Archers", (7, 6, 4, 1, 1, 1, 2, 15), "Undead"),
        ("Zombies", (6, 6, 4, 2, 1, 1, 0, 0), "Undead"),
        ("Ghouls", (9, 9, 5, 2, 1, 1, 0, 0), "Undead"),
        ("Treants", (140, 6, 6, 8, 2, 2, 0, 0), "Monsters"),
    ],
)
def test_the_authors_types_are_as_he_published_them(name, numbers, heading):
    troop = troops(name, 2011)
    columns = "cost", "move", "armor", "health", "attacks", "damage", "rate", "range"
    assert tuple(getattr(troop, column) for column in columns) == numbers
    assert heading_of(troop) == heading


def test_the_manuals_table_is_the_roster():
    manual = (Path(__file__).parents[3] / "docs/rules-book-of-war.md").read_text(encoding="utf-8")
    for troop in ADVANCED:
        numbers = troop.cost, troop.move, troop.armor, troop.health, troop.attacks, troop.damage
        start = " | ".join(["", troop.name, *(f"{number:g}" for number in numbers)]).strip()
        line = next(line for line in manual.splitlines() if line.startswith(start))
        assert troop.abilities.replace(";", ", ") in line


@pytest.mark.parametrize("armor", [3, 7])
@pytest.mark.parametrize(("abilities", "need"), [("", 5), ("blows 2", 3), ("blows 3", 2), ("blows 6", 1)])
def test_a_heros_one_die_goes_by_his_attacks_a_round_whatever_the_armor(abilities, need, armor):
    hero = monster(2011, abilities, solo="yes", health=3)
    game = table((hero, 1), (monster(2011, armor=armor), 5))
    assert odds(game).loss_odds[0].expected == pytest.approx((7 - need) / 6)
    assert pools(game.give(ATTACK))[0] == (1, need)


def test_a_2023_solo_still_never_misses():
    game = table((monster(2023, "blows 2", solo="yes"), 1), (monster(2023, armor=7), 5))
    assert pools(game.give(ATTACK))[0] == (1, 1)


@pytest.mark.parametrize(("target", "left"), [("Light Infantry", (4, 0)), ("Ogres", (5, 3))])
def test_a_heros_die_deals_no_more_hits_than_his_targets_health(target, left):
    game = table((monster(2011, solo="yes", damage=3), 1), (troops(target, 2011), 5))
    with_dice(game, ATTACK, (5,))
    assert harm(game) == left


def test_a_list_buys_monsters_heroes_and_leaders():
    army = parse_army("rules: book-of-war\n10 skeletons, led by lord 10\n1 treant\nwizard", "")
    assert army.points == 10 * 4 + 18 + 140 + 66


def test_a_players_own_type_takes_the_place_of_one_of_the_same_name(tmp_path):
    (tmp_path / "own.csv").write_text("name,cost,move,armor,health\nZombie,3,6,3,1", encoding="utf-8")
    (tmp_path / "army.txt").write_text("troops: own.csv\n10 zombies\n2 ghouls", encoding="utf-8")
    army = read_army(tmp_path / "army.txt")
    assert (army.points, army.warnings) == (10 * 3 + 2 * 9, ())


def test_win_tables_and_random_armies_keep_to_the_basic_game():
    assert TroopSet(2011).usual() == list(ROSTER)
    assert TroopSet(2011).usual(solos=True) == [*ROSTER, *ADVANCED]
    armies = [random_army(BOOK_OF_WAR, 600, seed) for seed in range(12)]
    assert {unit.troop for army in armies for unit in army.units} <= set(ROSTER)
