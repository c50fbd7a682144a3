"""The odds of a drag, against arithmetic and against really giving the order."""

from collections import Counter
from math import comb, sqrt

import pytest
from msgspec.structs import replace

from board.engine.door import give
from board.engine.events import Put, changed
from board.engine.games import REFEREES
from board.engine.movement.drag import Drag
from board.engine.movement.drag_odds import ON_THE_WAY, outlook
from board.engine.orders import Answer
from board.engine.visibility import view_of
from board.games.chainmail import counters
from board.table.sides import Side
from tests import table_kit
from tests.fantasy_kit import Table

MAN = REFEREES["chainmail-man"]
SWORD = "sword, chain and shield"


def cards(table, where="blue-1", name="red-1"):
    return outlook(view_of(table.state, Side.RED), table.plan(name, where))


def binomial(dice, chance):
    return [comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in range(dice + 1)]


def played(state, order, games):
    """The position after an order, with each of many seeds and the standing answers."""
    for seed in range(games):
        after = give(replace(state, seed=seed, real_dice=False), order).state
        while after.asking:
            after = give(after, Answer((after.asking.question.standing,))).state
        yield after


def assert_frequency(times, games, chance):
    assert abs(times / games - chance) <= 3.5 * sqrt(chance * (1 - chance) / games) + 1e-9


def test_a_move_that_meets_nothing_has_no_odds():
    table = Table([("6 Heavy Foot", 40, 60)], [("6 Heavy Foot", 40, 20)])
    assert cards(table, (40, 55)) == []


def charge_on_guns():
    return Table([("12 Heavy Foot, 12 files", 40, 48)], [("4 Arquebusiers, 4 files", 40, 40)])


def test_pass_through_fire_is_counted_and_thins_the_charge():
    way, melee = cards(charge_on_guns())
    # At 4" each of four guns kills on 2 or more. A third lost is a loss test, passed on 7 or more.
    shot = binomial(4, 5 / 6)
    assert way.title == ON_THE_WAY
    assert way.loss_odds[0].losses == pytest.approx(shot)
    assert way.loss_odds[0].broken == pytest.approx(shot[4] * 15 / 36)
    assert melee.lines[0].value == "80%"
    assert sum(chance for _, chance in melee.results) == pytest.approx(1 - shot[4] * 15 / 36)
    assert all(sum(unit_odds.losses) == pytest.approx(1) for unit_odds in melee.loss_odds)


def test_the_odds_of_fire_from_several_units_are_the_frequencies_of_play():
    table = Table(
        [("9 Light Foot, 3 files", 40, 48)],
        [("3 Arquebusiers, 3 files", 40, 40), ("4 Archers, 4 files", 45, 38)],
    )
    both = changed(table.state, [Put(table["blue-2"].set(counters.HALTED, "stand still"))])
    plan, games = table.plan("red-1", "blue-1"), 150
    way = outlook(view_of(both, Side.RED), plan)[0]
    assert sum("shoot at" in line.label for line in way.lines) == 2
    ends = list(played(both, plan.order, games))
    assert_frequency(sum("red-1" not in end.units for end in ends), games, way.loss_odds[0].broken)
    lost = Counter(9 - end.units["red-1"].figures for end in ends if "red-1" in end.units)
    assert all(way.loss_odds[0].losses[figures] > 0 for figures in lost)


def test_fire_that_the_enemy_would_hold_is_named_but_not_counted():
    table = Table([("12 Heavy Foot", 40, 52)], [("8 Archers", 40, 40)])
    (way,) = cards(table, (40, 49))
    assert not way.loss_odds and "pass-through fire by Archers" in way.lines[0].label


def test_a_hidden_unit_changes_no_odds():
    plain = charge_on_guns()
    table = Table(
        [("12 Heavy Foot, 12 files", 40, 48)], [("4 Arquebusiers, 4 files", 40, 40), ("8 Archers", 48, 38)]
    )
    lurking = changed(table.state, [Put(replace(table["blue-2"], hidden=True))])
    assert outlook(view_of(lurking, Side.RED), table.plan("red-1", "blue-1")) == cards(plain)


def test_the_test_against_a_cavalry_charge_is_counted():
    table = Table([("3 Medium Horse", 40, 57)], [("8 Heavy Foot", 40, 40)])
    way, melee = cards(table)
    stands = 15 / 36  # Heavy foot need 8 against medium horse, and run further than the charge has left.
    assert way.results == (("Heavy Foot break", pytest.approx(1 - stands)),)
    assert sum(chance for _, chance in melee.results) == pytest.approx(stands)


def test_peasants_may_not_dare():
    table = Table([("8 Peasants", 40, 43)], [("8 Light Foot", 40, 40)], historical="on")
    way, melee = cards(table)
    plan, games = table.plan("red-1", "blue-1"), 150
    went = sum(bool(end.engagements) for end in played(table.state, plan.order, games))
    assert way.lines[0].label == "Peasants are told to attack"
    assert_frequency(went, games, sum(chance for _, chance in melee.results))


def test_fear_is_counted_for_the_mover_alone():
    table = Table(
        [("8 Heavy Foot", 40, 46), ("8 Light Foot", 48, 46)], [("Dragon", 40, 40)], dragon_pride="off"
    )
    way = cards(table, (40, 44))[0]
    assert way.results == (("Heavy Foot break", pytest.approx(15 / 36)),)  # They stand on 7 or more.


def test_a_mans_fight_is_only_as_likely_as_his_getting_there():
    table = Table([(SWORD, 40, 48)], [("longbow", 40, 40)], referee=MAN)
    way, fight = cards(table)
    shot = 15 / 36  # At short range, against chain and shield, on 8 or more.
    assert way.loss_odds[0].broken == pytest.approx(shot)
    unopposed = cards(Table([(SWORD, 40, 48)], [("longbow", 40, 40, 0)], referee=MAN))
    assert len(unopposed) == 1
    assert fight.lines[0].value == "58%" and fight.loss_odds[0].broken < 1 - shot
    plan, games = table.plan("red-1", "blue-1"), 150
    dead = sum("red-1" not in end.units for end in played(table.state, plan.order, games))
    assert_frequency(dead, games, shot)


def test_a_man_may_run_from_a_charging_horse():
    lancer, swordsman = ("lance, plate and shield, horse", 40, 50), (SWORD, 40, 40)
    way, fight = cards(Table([lancer], [swordsman], referee=MAN, man_morale="army_third"))
    # Heavy foot stand against heavy horse on 9 or more.
    assert way.lines[0].value == "28% pass" and fight.lines[0].value == "28%"


def test_a_man_who_leaves_a_melee_risks_a_blow_in_the_back():
    table = Table([("dagger, plate", 40, 42)], [("dagger, plate", 40, 40)], referee=MAN)
    table.turn(2)
    (way,) = cards(table, (40, 47))
    plan, games = table.plan("red-1", (40, 47)), 200
    dead = sum("red-1" not in end.units for end in played(table.state, plan.order, games))
    assert "as he leaves" in way.lines[0].label and way.loss_odds[0].broken > 0
    assert_frequency(dead, games, way.loss_odds[0].broken)


def test_a_pike_strike_and_its_morale_test_come_before_the_attack():
    game = table_kit.battle(
        [table_kit.unit("1 light infantry", 20, 24)], [table_kit.unit("1 pikeman", 20, 20, 180)]
    )
    view = view_of(game.state, Side.RED)
    unit, (x, y) = view.units["red-1"], view.units["blue-1"].block.centre
    plan = game.referee.phase(view).drag_rules.drag(view, [unit], Drag((0, -4), (x, y)))
    way, attack = outlook(view, plan)
    # The pikeman's two dice each hit on 3 or more, and must both miss. The swordsman then hits on 4.
    assert way.loss_odds[0].broken == pytest.approx(1 - 1 / 9)
    assert attack.loss_odds[0].expected == pytest.approx(1 / 9 / 2)


def test_a_group_is_told_of_the_fire_on_its_way():
    table = Table([(SWORD, 40, 48), (SWORD, 42, 48)], [("longbow", 41, 40)], referee=MAN)
    men, goal = [table["red-1"], table["red-2"]], table["blue-1"].block.centre
    plan = table.phase.drag_rules.drag(table.state, men, Drag((0, -8), goal))
    (way,) = outlook(view_of(table.state, Side.RED), plan)
    assert [unit_odds.broken for unit_odds in way.loss_odds] == pytest.approx([15 / 36])
