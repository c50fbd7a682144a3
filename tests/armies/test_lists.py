import random
from collections import Counter

import pytest

from board.armies.draft import Draft
from board.armies.equipment import offers
from board.armies.random_army import random_army, usual_budget
from board.armies.roster import own_types, roster_of, unit_name
from board.engine.games import REFEREES
from board.files.armies import parse_army, read_army
from board.files.army_shelf import armies_folder, lists_for, place_for
from board.files.army_text import army_text
from board.files.guard import GuardedFile
from board.files.locations import ARMIES
from board.lab.trials.trial import Trial
from board.table.errors import BadInput

every_game = pytest.mark.parametrize("referee", REFEREES.values(), ids=list(REFEREES))
WAR, MASS, MAN = REFEREES["book-of-war"], REFEREES["chainmail"], REFEREES["chainmail-man"]


@every_game
def test_each_game_has_four_distinct_armies_within_budget_that_are_written_back_as_read(referee):
    armies = [other for other in map(read_army, ARMIES.bundled().values()) if other.referee is referee]
    assert len({frozenset(unit.troop.name for unit in army.units) for army in armies}) >= 4
    for army in armies:
        assert not army.warnings
        assert parse_army(army_text(army), "") == army


@pytest.mark.parametrize("name", ["levy", "lancers"])
def test_the_benchmark_armies_have_200_points_in_four_units(name):
    army = read_army(ARMIES.find(name))
    assert (army.points, len(army.units)) == (200, 4)


@every_game
def test_a_random_army_fills_its_budget_with_a_mixed_force_that_can_take_the_field(referee):
    seen = set()
    for seed in range(16):
        budget = usual_budget(referee) * (1 + seed % 2)
        army = random_army(referee, budget, seed)
        assert 0.9 * budget <= army.points <= budget
        assert len(army.units) >= 4 and len({unit.troop.name for unit in army.units}) >= 2
        assert not army.warnings
        assert {"lawful", "chaotic"} - {getattr(unit.troop, "alignment", "") for unit in army.units}
        assert parse_army(army_text(army), "") == army == random_army(referee, budget, seed)
        if seed < 4:
            Trial(army, army, seed).opening(1)
        seen.add(army.units)
    assert len(seen) == 16


@every_game
def test_a_random_army_never_exceeds_a_tiny_or_a_huge_budget(referee):
    for budget in 5, 23, 20_000:
        army = random_army(referee, budget, budget)
        assert 0 < army.points <= budget
        assert parse_army(army_text(army), "").units == army.units


def test_a_small_random_army_is_still_a_band_of_several_kinds():
    for seed in range(40):
        units = random_army(MAN, 20, seed).units
        assert sum(unit.figures for unit in units) >= 4 and len({unit.troop for unit in units}) >= 2


def test_a_random_army_of_fantastic_troops_has_a_champion():
    armies = [[unit.troop for unit in random_army(MASS, 300, seed).units] for seed in range(20)]
    fantastic = [troops for troops in armies if any(troop.family for troop in troops)]
    assert 5 <= len(fantastic) <= 15
    assert all(any(troop.alone for troop in troops) for troops in fantastic)


def test_a_budget_that_buys_nothing_is_refused():
    with pytest.raises(BadInput, match="3 points will not buy"):
        random_army(WAR, 3, 1)


@every_game
def test_whatever_is_done_in_the_builder_is_saved_as_a_list_that_reads_back(referee):
    dice = random.Random(1)
    for troop in roster_of(referee):
        draft = Draft.blank(referee)
        draft.add(troop)
        for _ in range(4):
            offered = [offer for group in offers(referee, draft.unit.troop).values() for offer in group]
            try:
                draft.equip(0, dice.choice(offered).troop() if offered else troop)
            except BadInput:
                continue
        if not troop.alone:
            draft.resize(0, dice.randint(1, 9))
        draft.name_unit(0, dice.choice(["", 'The "Old" #1, 2 files', "Ælfric’s; # men"]))
        draft.rename(dice.choice(["a # b", "rules: x", "#1 <b>"]))
        draft.repeat(0)
        assert parse_army(draft.text, "")[:3] == draft.army[:3]


@every_game
def test_an_extra_that_is_taken_shows_as_taken_and_can_be_given_up(referee):
    for troop in referee.roster[::3]:
        for heading, group in offers(referee, troop).items():
            if not any(offer.taken for offer in group):
                again = offers(referee, group[-1].troop())[heading]
                assert [offer.label for offer in again if offer.taken] == [group[-1].label]
                assert again[-1].troop() == troop


def test_a_magic_users_usual_spells_show_as_taken_and_are_changed_one_by_one():
    def spells(troop):
        return {offer.label: offer for offer in offers(MASS, troop)["Spells (up to 3)"]}

    magician = parse_army("Magician", "", MASS).units[0].troop
    assert {label for label, offer in spells(magician).items() if offer.taken} == {
        "Haste",
        "Slowness",
        "Confusion",
    }
    with pytest.raises(BadInput, match="only 3"):
        spells(magician)["Darkness"].troop()
    fewer = spells(magician)["Haste"].troop()
    assert spells(fewer)["Darkness"].troop().name == "Magician, darkness, slowness, confusion"
    assert spells(fewer)["Haste"].troop() == magician


@pytest.mark.parametrize(
    ("rules", "line", "name"),
    [
        ("chainmail-man", "3 elves", "3 Elves"),
        ("chainmail-man", "1 goblins, bows", "1 Goblin, bows"),
        ("chainmail-man", "2 x longbow", "2 Longbowmen: dagger, no armor, longbow"),
        ("chainmail", "Wizard, lightning, haste, darkness, levitate", "Wizard, lightning, 3 chosen spells"),
    ],
)
def test_a_unit_is_named_as_a_player_would(rules, line, name):
    assert unit_name(parse_army(line, "", REFEREES[rules]).units[0]) == name


def test_a_kit_gives_way_to_the_latest_choice():
    def take(man, heading, label):
        return next(offer for offer in offers(MAN, man)[heading] if offer.label == label).troop()

    man = parse_army("sword, chain and shield", "", MAN).units[0].troop
    assert (lancer := take(man, "Weapon", "Lance")).name == "Lance, chain and shield, horse"
    assert take(lancer, "With", "Horse") == man
    assert take(lancer, "Weapon", "Pike").name == "Pike, chain"


def test_splitting_keeps_every_figure_and_can_be_undone():
    draft = Draft.pasted("15 crossbows, 12 files", WAR)
    draft.split(0)
    assert [(unit.figures, unit.files) for unit in draft.army.units] == [(8, 8), (7, 7)]
    draft.undo()
    assert draft.text.endswith("15 Crossbows, 12 files\n")
    draft.redo()
    assert Counter(unit.figures for unit in draft.army.units) == {8: 1, 7: 1}


def test_saving_a_typed_list_again_keeps_its_comments():
    armies_folder().mkdir(parents=True)
    path = armies_folder() / "mine.txt"
    path.write_text("# For Tuesday\n8 pikemen  # paint these\n", encoding="utf-8")
    draft = Draft.opened(path)
    draft.resize(0, 9)
    draft.save(draft.file)
    assert path.read_text(encoding="utf-8").endswith("9 Pikemen\n# For Tuesday\n# paint these\n")


def test_a_list_of_a_players_own_types_still_finds_them_once_saved_elsewhere(tmp_path):
    (tmp_path / "own.csv").write_text("name,cost,move,armor,health\nOafs,2,6,4,1\n", encoding="utf-8")
    (tmp_path / "list.txt").write_text("troops: own.csv\n5 oafs\n", encoding="utf-8")
    draft = Draft.opened(tmp_path / "list.txt")
    assert [troop.name for troop in own_types(draft.army)] == ["Oafs"]
    draft.save(GuardedFile(place_for("oafs")))
    assert lists_for(WAR)[str(place_for("oafs"))].points == 10


def test_a_spoilt_copy_of_an_unsaved_list_is_set_aside_and_not_overwritten(home):
    home.mkdir()
    (home / "unsaved-army.json").write_text('{"text": "8 pike', encoding="utf-8")
    with pytest.raises(BadInput, match=r"unsaved-army\.unreadable"):
        Draft.left_unsaved()
    assert (home / "unsaved-army.unreadable").read_text(encoding="utf-8") == '{"text": "8 pike'
    assert Draft.left_unsaved() is None
