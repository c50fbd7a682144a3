"""The creature table against the reference's, and creatures of a player's own."""

import csv
from pathlib import Path

import pytest

from board.engine.battle import Battle
from board.files.armies import parse_units, read_army
from board.files.saves import Game, read_save, write_save
from board.files.scenarios import read_scenario
from board.table.errors import BadInput
from rules.fantasy.creatures import CREATURES
from tests.fantasy_kit import MASS

ROOT = Path(__file__).parents[3]
TABLES = ROOT.parent / "shared" / "rules" / "tables"
MONSTERS = """name,like,move,fly,points,abilities
Manticore,Werewolves,12,18,35,fearless; venom; fear 9
Frost Giant,Giant,,,70,fearless; breath frost 6
"""


def reference(name):
    if not TABLES.is_dir():
        pytest.skip("the reference tables are not here")
    return list(csv.DictReader((TABLES / f"chainmail-fantasy-{name}.csv").read_text("utf-8").splitlines()))


def test_every_creature_has_the_references_numbers():
    plurals = {"dwarf": "Dwarves", "elf": "Elves", "werewolf": "Werewolves", "giant_wolf": "Giant Wolves"}
    for row in reference("creatures"):
        kind, _, mounted = row["creature"].partition("_mount")
        name = plurals.get(kind) or "Mounted " * bool(mounted) + kind.replace("_", " ").title()
        troops = CREATURES.get(name) or CREATURES[f"{name}s"]
        ours = {
            "move": troops.move,
            "charge": troops.charge,
            "fly": troops.creature_traits.fly,
            "max_turns_aloft": troops.creature_traits.turns_aloft,
            "figures": troops.creature_traits.figures,
            "hits_to_kill": troops.creature_traits.hits_to_kill,
            "morale": troops.morale_rating,
            "points": troops.cost,
            "attack_as": troops.creature_traits.attack_as,
            "defend_as": troops.melee_class.value,
            "hit_rule": troops.creature_traits.hit_rule,
            "table_row": troops.creature_traits.row,
            "normal_missiles": "yes" if troops.creature_traits.normal_missiles else "no",
            "catapults": "yes" if troops.creature_traits.catapults else "no",
        }
        given = {key: row[key] for key in ours if row[key] not in ("", "kit")}
        assert {
            key: value if isinstance(value := ours[key], str) else f"{value:g}" for key in given
        } == given, name


@pytest.mark.parametrize("name", ["combat", "saves", "casting"])
def test_a_table_is_the_references(name):
    ours = list(csv.DictReader((ROOT / "rules" / "fantasy" / f"{name}.csv").read_text("utf-8").splitlines()))
    assert ours == [{key: row[key] for key in ours[0]} for row in reference(name)]


def test_each_kind_of_creature_has_an_icon_of_its_own():
    icons = {name.removeprefix("Mounted "): troop.icon for name, troop in CREATURES.items()}
    assert len(set(icons.values())) == len(icons)
    assert all((ROOT / "assets" / "icons" / f"{icon}.svg").is_file() for icon in icons.values())


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("Hero, magic sword +3, magic armor", 20 + 30 + 10),
        ("Warlock, lightning", 80),
        ("Wizard, hero", 100 + 20),
        ("10 Orcs, bows", 10 * (2 + 3)),
        ("4 Elves, enchanted arrows", 4 * (4 + 10)),
    ],
)
def test_what_items_cost(line, points):
    (recruits,) = parse_units(line, MASS)
    assert recruits.troop.price(recruits.figures) == points


@pytest.mark.parametrize("line", ["Seer, haste, slowness", "Sorcerer, moving terrain", "4 Orcs, magic sword"])
def test_what_a_creature_may_not_have(line):
    with pytest.raises(BadInput):
        parse_units(line, MASS)


@pytest.mark.parametrize("rules", ["chainmail", "chainmail-man"])
def test_a_players_own_monster_fights_and_its_save_needs_no_other_file(rules, tmp_path):
    (tmp_path / "monsters.csv").write_text(MONSTERS, encoding="utf-8")
    (tmp_path / "hunt.toml").write_text(
        f"rules = '{rules}'\ntroops = 'monsters.csv'\nmap = 'open-field'\nfirst = 'red'\n"
        "[red]\nunits = [{ unit = '1 Manticore', at = [20, 30] }]\n"
        "[blue]\nunits = [{ unit = '1 Heavy Foot', at = [20, 5] }]\n",
        encoding="utf-8",
    )
    write_save(tmp_path / "hunt.json", Game(Battle(read_scenario(tmp_path / "hunt.toml").opening(1)), {}))
    (tmp_path / "monsters.csv").unlink()
    game = read_save(tmp_path / "hunt.json").battle
    manticore = game.state.units["red-1"]
    assert "fly" in [power.key for power in game.referee.phase(game.state).powers(game.state, manticore)]
    nature = game.state.troop(manticore).creature_traits
    assert (nature.row, nature.figures, nature.fly, nature.number("fear")) == ("lycanthrope", 4, 18, 9)


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("Hydra,Dragon,,,90,many heads", 'unknown ability "many heads"'),
        ("Hydra,Dragon,,,90,fear", 'should read "fear NUMBER"'),
        ("Hydra,Newt,,,90,", 'no creature called "Newt"'),
    ],
)
def test_a_bad_row_is_named_with_its_file(row, complaint, tmp_path):
    (tmp_path / "monsters.csv").write_text(MONSTERS + row, encoding="utf-8")
    (tmp_path / "army.txt").write_text(
        "rules: chainmail\ntroops: monsters.csv\nFrost Giant", encoding="utf-8"
    )
    (warning,) = read_army(tmp_path / "army.txt").warnings
    assert warning.startswith("monsters.csv")
    assert complaint.lower() in warning.lower()
