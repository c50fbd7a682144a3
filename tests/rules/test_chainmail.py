"""Chainmail's tables and exact odds, against the reference's figures and independent arithmetic."""

import itertools
import math
from collections import Counter

import pytest

from board.engine.referee import Matchup
from board.files.armies import parse_army
from board.files.names import find_troop, key_of
from board.table.block import Arc
from board.table.errors import BadInput
from board.view import theme
from rules.chainmail import melee, missiles, morale
from rules.chainmail.body import Body, Led
from rules.chainmail.fatigue import Exertion, tires
from rules.chainmail.melee import Contact
from rules.chainmail.post_melee import SideAfterBlows, verdict
from rules.chainmail.preparation import draw_terrain
from rules.chainmail.troops import ROSTER
from rules.pools import AtMost, Hits, Lookup, Modifier, TableCell
from rules.procedure import carry_out
from tests.chainmail_kit import CHAINMAIL


def troop(name):
    return find_troop(name, ROSTER)


def body(name, figures=10, files=5, **more):
    return Body(name, name, troop(name), figures, figures, files, **more)


def test_figures_cost_their_troop_value_and_their_weapon():
    points = {"Peasants": 0.5, "Levies": 0.75, "Archers": 4, "Longbowmen": 5, "Arquebusiers": 2.5, "Swiss": 3}
    points |= {"Light Horse Archers": 6, "Medium Horse Archers": 7, "Knights": 5, "Mercenary Pikemen": 1.5}
    assert {name: troop(name).cost for name in points} == points


def test_a_list_counts_engines_and_buys_their_crews():
    army = parse_army("2 Bombards\n1 light catapult, 3 crew", "Guns", CHAINMAIL)
    assert ([unit.figures for unit in army.units], army.points) == ([4, 4, 3], 2 * 34 + 18)
    with pytest.raises(BadInput, match="no crew"):
        parse_army("8 Archers, 3 crew", "Bows", CHAINMAIL)


def test_no_two_types_share_a_name_and_each_has_its_icon():
    names = [
        {key_of(name) for name in (troop_type.name, *troop_type.aliases.split(";")) if name}
        for troop_type in ROSTER
    ]
    assert max(Counter(itertools.chain(*names)).values()) == 1
    icons = theme.font_path("").parent / "icons"
    assert [troop_type.name for troop_type in ROSTER if not (icons / f"{troop_type.icon}.svg").exists()] == []


@pytest.mark.parametrize(
    ("contact", "dice", "need"),
    [
        (Contact(body("Swiss"), body("Heavy Foot"), 5, attacking=True), 12, 5),
        (Contact(body("Swiss"), body("Heavy Foot"), 5), 10, 6),
        (Contact(body("Swiss", 8, 4), body("Heavy Foot"), 4, attacking=True), 8, 6),
        (Contact(body("Swiss", open_order=True), body("Heavy Foot"), 5, attacking=True), 2, 6),
        (Contact(body("Heavy Horse"), body("Swiss"), 2, "flank"), 6, 4),
        (Contact(body("Heavy Horse"), body("Halberdiers"), 2), 6, 5),
        (Contact(body("Heavy Foot"), body("Pikemen", 5), 5), 5, 6),
        (Contact(body("Light Horse", tired=True), body("Light Foot"), 4), 4, 4),
        (Contact(body("Heavy Foot"), body("Armored Foot", tired=True), 4), 4, 6),
        (Contact(body("Armored Foot"), body("Armored Foot"), 4, "flank"), 4, 5),
        (Contact(body("Light Foot"), body("Light Foot"), 4, attacking=True, impetus=True), 4, 6),
        (Contact(body("Heavy Foot", led=Led.WITH), body("Heavy Foot"), 4), 4, 5),
    ],
)
def test_classes_and_extra_dice_in_melee(contact, dice, need):
    (pool,) = melee.blow(contact).roll.pools
    assert (pool.dice, pool.need) == (dice, need)


def test_a_large_body_shoots_in_the_fewest_equal_groups():
    assert [missiles.groups(*case) for case in ((10, 10), (11, 10), (23, 10), (23, 20))] == [
        [10],
        [6, 5],
        [8, 8, 7],
        [12, 11],
    ]


@pytest.mark.parametrize(
    ("gap", "result", "moves"),
    [
        (19, "continues", 0),
        (20, "fall_back", 0.5),
        (59, "fall_back", 1),
        (60, "retreat", 1),
        (99, "rout", 1.5),
        (100, "surrender", 0),
    ],
)
def test_the_post_melee_table(gap, result, moves):
    found = verdict(SideAfterBlows(0, 20, 100 + gap), SideAfterBlows(0, 20, 100), 1)
    assert (found.loser, found.result.result, found.result.moves_back) == (1, result, moves)


@pytest.mark.parametrize(
    ("name", "run", "tired"),
    [
        ("Levies", (4, 0, 2), False),
        ("Levies", (3, 2, 1), True),
        ("Levies", (2, 1, 1), False),
        ("Levies", (0, 1, 2), True),
        ("Levies", (0, 0, 3), True),
        ("Swiss", (4, 3, 3), False),
        ("Swiss", (5, 4, 2), True),
    ],
)
def test_the_runs_that_tire_a_unit(name, run, tired):
    assert tires(troop(name), Exertion(*run)) == tired


def test_swiss_face_horse_without_a_roll_but_not_in_the_flank():
    assert morale.charge_test(body("Swiss"), body("Knights"), "front") is None
    assert next(morale.charge_test(body("Swiss"), body("Knights"), "flank")).pools[0].need == 9 + 1


def test_terrain_cards_are_not_put_back():
    assert carry_out(draw_terrain(), lambda roll: 1) == ["open"] * 6 + ["hill"] * 2


@pytest.mark.parametrize(
    "pool",
    [
        Hits(dice=3, score=5, score_label="", helper="Commander"),
        Hits(dice=2, score=6, score_label="", helper="Commander", modifiers=(Modifier("Cover", -1),)),
        Lookup(
            dice=3,
            score=4,
            cells=(TableCell("", 2, 3), TableCell("", 2, 2), TableCell("", 0, 1)),
            helper="Commander",
        ),
        AtMost(dice=1, score=2),
    ],
)
def test_a_pools_chances_are_those_of_every_throw_counted_out(pool):
    results = Counter(map(pool.read, itertools.product(range(1, 7), repeat=pool.dice)))
    chances = {result: chance for result, chance in enumerate(pool.chances()) if chance > 1e-12}
    assert chances == pytest.approx({result: n / 6**pool.dice for result, n in results.items()})


def test_a_nearby_commander_helps_only_one_die():
    assert Hits(dice=3, score=6, score_label="", helper="Commander").read([5, 5, 6]) == 2


def test_the_odds_of_a_shot():
    """Two groups of 8 at half armor each kill 2, or 3 on a 4 or more."""
    unit_odds = CHAINMAIL.odds(Matchup((troop("Archers"), 16), (troop("Heavy Foot"), 18), 9)).loss_odds[0]
    assert unit_odds.losses == pytest.approx((0, 0, 0, 0, 0.25, 0.5, 0.25))
    assert unit_odds.broken == pytest.approx(0.25 * 15 / 36)


def test_the_odds_of_a_melee_give_both_sides_losses_and_the_morale_result():
    forecast = CHAINMAIL.odds(Matchup((troop("Armored Foot"), 4), (troop("Heavy Foot"), 4)))

    def binomial(dice, chance):
        return [math.comb(dice, k) * chance**k * (1 - chance) ** (dice - k) for k in range(dice + 1)]

    theirs, ours = binomial(4, 1 / 3), binomial(2, 1 / 6)
    assert [unit_odds.losses for unit_odds in forecast.loss_odds] == [
        pytest.approx(theirs),
        pytest.approx(ours),
    ]
    held = 0
    for killed, lost, die in itertools.product(range(4), range(3), range(1, 7)):
        lead = (killed - lost) * (die + 1) + (4 - lost) * 7 - (4 - killed) * 5
        held += theirs[killed] * ours[lost] / 6 * (2 * abs(lead) < 20)
    assert dict(forecast.results)["Both fight on"] == pytest.approx(held)
    assert sum(chance for _, chance in forecast.results) == pytest.approx(1)


def test_troops_struck_in_the_rear_do_no_harm():
    forecast = CHAINMAIL.odds(Matchup((troop("Levies"), 4), (troop("Knights"), 4), arc=Arc.REAR))
    assert forecast.loss_odds[1].losses == (1,)
