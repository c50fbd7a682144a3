"""The fifteen worked cases of the fantasy supplement, played on the table."""

import pytest
import shapely
from pytest import approx

from board.engine.orders import Use
from rules.fantasy.tables import COMBAT
from tests.chainmail_kit import advance
from tests.fantasy_kit import MEN, Table, met


def depth(table, name):
    return round(table[name].block.pose.y)


@pytest.mark.parametrize(("dice", "place"), [((4, 4), 38), ((4, 5), 38 - 9), ((5, 5), None)])
def test_1_a_hero_must_beat_nine_against_an_ogre(dice, place):
    table = met("Hero", "1 Ogres")
    assert table.odds() == approx({"Ogre": 6 / 36, "Hero": 10 / 36})
    table.dice = {"combat red": dice}
    table.fight()
    assert (depth(table, "blue-1") if "blue-1" in table else None) == place


def test_1_both_may_die_in_one_turn():
    table = met("Hero", "1 Ogres")
    hero, ogre = table.odds().values()
    assert hero * ogre == approx(5 / 108)
    table.dice = {"combat": 6}
    table.fight()
    assert "red-1" not in table and "blue-1" not in table


@pytest.mark.parametrize(
    ("hero", "kills", "dice", "fate"),
    [
        ("Hero", 0, (6, 6), "driven back"),
        ("Hero", 0, (6, 5), "no effect"),
        ("Hero, magic sword", 1 / 36, (6, 6), "killed"),
        ("Hero, magic sword", 1 / 36, (6, 5), "driven back"),
    ],
)
def test_2_only_a_magic_sword_lets_a_hero_kill_a_dragon(hero, kills, dice, fate):
    table = met(hero, "Dragon")
    assert table.odds()["Dragon"] == approx(kills)
    table.dice = {"combat red": dice}
    assert f"Hero strikes Dragon: {fate}" in table.fight().story


@pytest.mark.parametrize(
    ("dice", "fate"), [((5, 4), "no effect"), ((5, 5), "driven back"), ((6, 5), "killed")]
)
def test_3_a_warlock_is_at_two_less_both_ways(dice, fate):
    table = met("Warlock", "Hero")
    assert table.odds()["Warlock"] == approx(6 / 36)  # over 9
    table.dice = {"combat red": dice}
    assert f"Warlock strikes Hero: {fate}" in table.fight().story


def test_4_the_table_adds_up_and_only_two_types_outmatch_a_wizard():
    cells = {(row, column): int(COMBAT[row][column]) for row in COMBAT for column in COMBAT}
    assert (len(cells), sum(cells.values()), list(cells.values()).count(12)) == (169, 1458, 23)
    assert {creature for creature in COMBAT if cells[creature, "wizard"] < cells["wizard", creature]} == {
        "giant",
        "super_hero",
    }


@pytest.mark.parametrize(("men", "chance"), [(4, 1 / 1296), (6, 203 / 23328)])
def test_5_a_hero_dies_only_to_four_hits_at_once(men, chance):
    assert met(f"{men} Armored Foot, {men} files", "Hero").odds()["Hero"] == approx(chance)


@pytest.mark.parametrize(("hero", "hits"), [("Hero", 3), ("Super Hero", 7)])
def test_5_fewer_hits_are_forgotten(hero, hits):
    table = met("8 Armored Foot, 8 files", hero)
    table.dice = {"melee red": (6,) * hits}
    table.fight().turn(2).fight()
    assert table.story.count(f"{hits} of the {hits + 1} hits that kill") == 2
    assert "blue-1" in table


def test_6_an_ogres_wounds_add_up():
    table = met("6 Heavy Foot, 6 files", "1 Ogres")
    table.dice = {"melee red": (6,) * 4}
    assert "blue-1" in table.fight()
    table.dice = {"melee red": (6,) * 2}
    assert "blue-1" not in table.turn(2).drag("red-1", "blue-1").fight()


@pytest.mark.parametrize(("hits", "lives"), [(2, True), (3, False)])
def test_6_three_hits_from_elves_kill_an_ogre(hits, lives):
    table = met("6 Elves, 6 files", "1 Ogres")
    table.dice = {"melee red": (6,) * hits}
    assert ("blue-1" in table.fight()) == lives


def test_7_a_giant_kills_half_as_many_dwarves():
    table = met("Giant", "12 Dwarves, 6 files")
    table.dice = {"melee red": (5, 6, 5, 6, 5, 4)}
    assert table.fight().blow("red-1") == [(13, 5)]
    assert table["blue-1"].figures == 10


@pytest.mark.parametrize(
    ("dice", "fate"), [((4, 4), "killed"), ((4, 3), "driven back"), ((3, 3), "no effect")]
)
def test_8_an_elfs_magic_sword_strikes_a_wraith(dice, fate):
    table = met("1 Elves, magic sword", "Wraith")
    assert table.odds()["Wraith"] == approx(15 / 36)
    table.dice = {"combat red": dice}
    assert f"Wraith: {fate}" in table.fight().story


def test_8_five_elves_with_magic_swords_roll_twenty_dice_against_goblins():
    assert met("5 Elves, magic sword, 5 files", "10 Goblins, 5 files").fight().blow("red-1") == [(20, 5)]


def test_8_seven_hobbits_shoot_as_ten():
    def losses(shooters):
        table = Table([(shooters, 40, 50)], [("20 Light Foot, 10 files", 40, 40)]).to("red", "Missiles")
        return (
            table.referee.prospect(table.state, table["red-1"], table["blue-1"]).forecast.loss_odds[0].losses
        )

    assert losses("7 Hobbits, 7 files") == losses("10 Archers, 10 files") != losses("7 Archers, 7 files")


@pytest.mark.parametrize(("dice", "lives"), [((5, 5), False), ((5, 4), True)])
def test_9_a_hero_kills_a_true_troll_on_ten_and_never_drives_it_back(dice, lives):
    table = met("Hero", "True Troll")
    assert table.odds() == approx({"True Troll": 6 / 36, "Hero": 21 / 36})
    table.dice, table.choices = {"combat red": dice}, ["Fight on"]
    assert ("blue-1" in table.fight()) == lives
    assert not lives or depth(table, "blue-1") == 38


def test_9_a_dragon_cannot_harm_a_true_troll():
    assert met("Dragon", "True Troll", dragon_pride="off").odds()["True Troll"] == 0


def test_10_a_fire_ball_deals_with_each_by_its_kind():
    under = [("3 Orcs, 3 files", 38.4, 41), ("Hero", 40.6, 41), ("Giant", 38.5, 39.9), ("Dragon", 41, 39.9)]
    table = Table([("Wizard", 40, 60)], under, dragon_pride="off")
    table.dice = {"saving roll blue-2": (4, 4), "saving roll blue-3": (3, 3)}
    table.cast("fire_ball", (39.2, 40)).turn(2)
    assert "blue-1" not in table and "blue-2" not in table
    assert (depth(table, "blue-3"), depth(table, "blue-4")) == (40 - 12, 40 - 9)


def test_10_a_fire_ball_does_nothing_to_an_earth_elemental():
    table = Table([("Wizard, conjure elemental", 40, 60)], [("Wizard", 40, 36)])
    table.choices = ["Let it be"]
    table.cast("conjure_elemental/Earth Elemental", (40, 55)).cast("fire_ball", (40, 55), by="blue-1")
    assert "Earth Elemental is under the fire ball: unharmed" in table.story


@pytest.mark.parametrize(("thrower", "dies"), [("Wizard", "72%"), ("Warlock", "42%")])  # saves 10/36, 21/36
def test_10_a_hero_saves_more_easily_against_a_warlock(thrower, dies):
    table = Table([(thrower, 40, 60)], [("Hero", 40, 40)]).to("red", "Artillery")
    lines = table.phase.aiming(table.state, Use("red-1", "fire_ball", (40, 39.5))).forecast.lines
    assert [(line.label, line.value) for line in lines] == [("Hero is killed", dies)]


@pytest.mark.parametrize(
    ("caster", "spell", "thirty_sixths"),
    [("Seer", "haste", (6, 9, 21)), ("Wizard", "cloudkill", (15, 11, 10))],
)
def test_11_casting_rolls(caster, spell, thirty_sixths):
    table = Table([(f"{caster}, {spell}", 40, 60), ("9 Heavy Foot", 50, 60)], []).to("red", "Artillery")
    lines = table.phase.aiming(table.state, Use("red-1", spell, table.point("red-2"))).forecast.lines
    assert [line.value for line in lines] == [f"{sixth / 36:.0%}" for sixth in thirty_sixths]


def test_11_hasted_heavy_foot_move_half_as_far_again():
    table = Table([("Wizard, haste", 40, 60), ("9 Heavy Foot", 50, 60)], [])
    assert table.cast("haste", "red-2").turn(2).ahead("red-2", 30) == 13.5


@pytest.mark.parametrize(
    ("caster", "other", "rule", "chance"),
    [
        ("Seer, darkness", "Wizard", "book", 21 / 36),
        ("Wizard, darkness", "Seer", "book", 3 / 36),
        ("Magician, darkness", "Wizard, wizard light", "duel", 30 / 36),
    ],
)
def test_12_counter_spells(caster, other, rule, chance):
    table = Table([(caster, 40, 60)], [(other, 40, 40)], counter_spell=rule)
    table.choices = [other.partition(",")[0]]
    (check,) = table.cast("darkness").pools("blue-1", "counter")
    assert check.chances()[1] == approx(chance)


def test_13_a_magic_sword_is_one_more_die():
    table = met("1 Elves, magic sword", "1 Heavy Foot")  # as armored foot do against their like: a die, and 6
    assert table.odds()["Heavy Foot"] == approx(11 / 36)
    assert met("Hero, magic sword", "8 Armored Foot").fight().blow("red-1") == [(4 + 1, 6)]


@pytest.mark.parametrize(("option", "chance"), [("plus", 6 / 36), ("third_die", 108 / 216)])
def test_13_a_magic_sword_at_one_to_one(option, chance):
    table = met("Hero, magic sword", "sword, plate and shield", referee=MEN, magic_sword_man=option)
    assert [pool.chances()[1] for pool in table.fight().pools("red-1")] == approx([chance] * 4)


def test_14_the_cone_of_a_dragons_breath():
    table = Table([("Dragon", 40, 50)], [("Hero", 40, 46), ("Super Hero", 40, 44)]).to("red", "Missiles")
    (cone,) = table.phase.aiming(table.state, Use("red-1", "breath", (40, 40))).swept.deadly
    assert shapely.Polygon(cone).intersection(shapely.LineString([(0, 45.5), (90, 45.5)])).length == approx(
        1.75
    )
    table.dice = {"saving roll": (3, 4)}
    assert table.use("red-1", "breath", (40, 40)).pools("blue-2")[0].need == 7
    assert "blue-1" not in table.turn(2) and "blue-2" in table


def test_14_lightning_lies_back_from_the_called_distance():
    table = Table([("Wizard, lightning", 40, 59.5)], [], wizard_aim="called")  # his centre is at 60
    (bolt,) = [cue for event in table.cast("lightning/20", (40, 10)).events for cue in event.cues]
    assert shapely.Polygon(bolt.deadly[0]).bounds == approx((39.625, 60 - 20, 40.375, 60 - 14))


@pytest.mark.parametrize(
    ("turn", "light", "men_strike", "orcs_suffer"),
    [(3, "", True, True), (4, "Dim light", True, False), (5, "Darkness", False, False)],
)
def test_15_darkness_comes_on_over_two_turns(turn, light, men_strike, orcs_suffer):
    table = Table(
        [("Wizard, darkness", 5, 90), ("12 Light Foot, 4 files", 40, 42)], [("12 Orcs, 4 files", 40, 38)]
    ).turn(3)
    for now in range(3, turn + 1):
        table.turn(now).give(advance("red-2", 9 if now == turn else 0.5))
        if now == 3:
            table.cast("darkness")
    assert table.referee.conditions(table.state) == light
    assert bool(table.fight().blow("red-2")) == men_strike
    assert bool(table.pools("blue-1", "melee")[0].modifiers) == orcs_suffer
