"""Man-to-man combat away from any table. The numbered cases are the reference's worked cases."""

from fractions import Fraction

import pytest

from board.games.chainmail.man.kits import read_kit
from rules.man import odds
from rules.man.first_blow import Bout, first_blow, order_of_blows
from rules.man.melee import BlowAim, Fight, Helper, fight_round, stroke_of
from rules.man.shooting import Shot, shoot
from rules.man.strokes import Fate, Fighter, System, life_of
from rules.procedure import Rolled, carry_out, chances_of

ATTACKER, DEFENDER = 0, 1


def man(kit, **fields):
    return Fighter(kit, kit, read_kit(kit).gear, **fields)


def bout(attacker, defender, **fields):
    return Bout(
        tuple(man(fighter) if isinstance(fighter, str) else fighter for fighter in (attacker, defender)),
        **fields,
    )


def fought(procedure, *totals):
    """Plays a procedure with these dice totals, all of which it must use."""
    left = list(totals)

    def throw(roll):
        total = left.pop(0)
        return Rolled(roll, (total // 2, total - total // 2) if len(roll.sides) == 2 else (total,)).result

    outcome = carry_out(procedure, throw)
    assert not left
    return outcome


def round_of(pair, *totals, **fields):
    return fought(fight_round(Fight(pair, **fields)), *totals)


def weapons(pair, parries=(False, False)):
    return [pair.men[turn.man].gear.hand + "*" * turn.parried for turn in order_of_blows(pair, parries)]


def in_36(chance):
    return pytest.approx(chance / 36)


def test_case_1_a_miss_and_a_deadly_reply():
    assert round_of(bout("sword, leather", "sword, chain and shield"), 8, 8) == (Fate(dead=True), Fate())


@pytest.mark.parametrize(
    ("striker", "target", "ways"),
    [
        ("sword", "sword, chain and shield", 10),
        ("sword, leader", "sword, chain and shield", 15),
        ("sword", "sword, plate", 6),
        ("sword", "sword, plate and shield", 3),
        ("dagger", "sword, plate and shield", 1),
        ("two-handed sword", "sword, chain", 30),
        ("lance, horse", "sword, leather, horse", 30),
        ("sword, berserker", "sword, chain and shield", 21),
        ("sword", "sword, plate, berserker", 10),
    ],
)
def test_case_2_one_blow(striker, target, ways):
    fight = Fight(bout(striker, target))
    assert stroke_of(fight, ATTACKER, fight.men[1].gear, False, BlowAim.MAN).chances()[1] == in_36(ways)


def test_case_3_the_first_striker_wins_18_in_31():
    for number in 1, 2:
        fight = Fight(bout("sword, chain and shield", "sword, chain and shield", round=number))
        wins, loses = odds.chance(fight, DEFENDER), odds.chance(fight, ATTACKER)
        assert wins / (wins + loses) == pytest.approx(18 / 31)


def test_case_4_reach_wins_the_opening_and_speed_wins_afterwards():
    assert weapons(bout("sword", "spear")) == ["spear", "sword", "sword"]
    assert weapons(bout("sword", "spear", round=2, last_first=DEFENDER)) == ["sword", "spear", "sword"]
    assert weapons(bout("sword", "spear", round=2, longer_keeps_first=True))[0] == "spear"


def test_case_5_a_dagger_strikes_three_times():
    assert weapons(bout("two-handed sword", "dagger")) == ["dagger", "dagger", "two_handed_sword", "dagger"]
    assert weapons(bout("pike", "dagger", charged=True)) == ["pike", "dagger", "dagger", "dagger"]
    # Three rolls with nothing in between: a helper's, at a man who cannot answer.
    target = man("two-handed sword, plate", stunned=False)
    fight = Fight(
        Bout((man("unarmed"), target._replace(gear=target.gear))), (Helper(man("dagger"), DEFENDER),)
    )
    assert odds.chance(fight, DEFENDER) == pytest.approx(3781 / 46656)


@pytest.mark.parametrize(("total", "dead"), [(9, False), (10, True)])
def test_case_6_a_parry_takes_two_off_and_gives_up_the_reply(total, dead):
    assert round_of(bout("sword", "mace, chain"), total, parries=(False, True)) == (Fate(), Fate(dead=dead))
    assert not bout("sword", "spear").can_parry(DEFENDER)


def parry_chances(pair, **fields):
    """Of the first parried blow: it kills, it breaks the weapon, or neither."""
    stroke = stroke_of(Fight(pair, **fields), ATTACKER, pair.men[1].gear, False, BlowAim.MAN, parried=True)
    return [round(stroke.chances()[result] * 36) for result in (1, 2, 0)]


def test_case_7_a_halberd_may_break_the_sword_that_parries_it():
    pair = bout("halberd", "sword, plate")
    assert parry_chances(pair) == [10, 6, 20]
    assert parry_chances(pair, any_saved_breaks=True) == [10, 11, 15]
    assert round_of(pair, 7, parries=(False, True))[1] == Fate(broke=True)
    assert round_of(pair, 8, 12, parries=(False, True)) == (Fate(dead=True), Fate())


def test_case_8_a_dagger_strikes_parries_and_strikes_again():
    pair = bout("two-handed sword", "dagger, leather")
    assert weapons(pair, (False, True)) == ["dagger", "two_handed_sword*", "dagger"]
    assert parry_chances(pair) == [21, 5, 10]


def test_case_9_a_lancer_is_dragged_down_and_killed_where_he_lies():
    pair = bout("lance, plate and shield, horse", "sword, plate and shield", charged=True)
    fight, (lancer, footman) = Fight(pair), pair.men
    assert weapons(pair) == ["lance", "sword", "sword"]
    assert stroke_of(fight, ATTACKER, footman.gear, False, BlowAim.MAN).need == 7
    assert [
        stroke_of(fight, DEFENDER, lancer.gear, False, mark).need for mark in (BlowAim.MAN, BlowAim.DRAG)
    ] == [
        12,
        11,
    ]
    dragging = {"marks": ((DEFENDER, BlowAim.DRAG),)}
    assert round_of(pair, 6, 11, 4, 6, **dragging)[0] == Fate(fell=True, stunned=1)
    assert round_of(pair, 6, 11, 4, 7, **dragging)[0].dead
    assert not round_of(pair, 6, 11, 2, 10, **dragging)[0].dead  # unhurt, he is on his feet


def test_case_10_a_horse_strikes_from_the_second_round():
    rider, footman = man("unarmed, chain, horse"), man("unarmed, chain")
    assert odds.chance(Fight(Bout((rider, footman))), DEFENDER) == 0
    assert odds.chance(Fight(Bout((rider, footman), round=2)), DEFENDER) == pytest.approx(95 / 144)
    assert odds.chance(Fight(Bout((rider, man("unarmed, horse")), round=2)), DEFENDER) == 0


def test_case_11_a_dagger_from_the_rear():
    pair = bout("dagger", "sword, chain", quarters=("rear", "front"))
    assert round_of(pair, 8)[1].dead
    assert round_of(pair, 7) == (Fate(), Fate())
    assert not pair.can_parry(DEFENDER)
    assert first_blow(bout("spear", "dagger", round=2, surprised=True)) == (ATTACKER, "he came from the rear")


@pytest.mark.parametrize(
    ("shooter", "target", "inches", "fields", "need"),
    [
        ("longbow", "chain and shield", 7, {}, 8),
        ("longbow", "chain and shield", 7.5, {}, 9),
        ("longbow", "chain and shield", 21, {}, 10),
        ("longbow", "chain and shield", 21.5, {}, None),
        ("short bow", "plate", 11, {}, None),
        ("javelin", "no armour", 3, {}, 7),
        ("javelin", "no armour", 3, {"cover": "hard"}, 9),
        ("longbow", "chain and shield", 5, {"indirect": True}, 9 + 2),
        ("longbow", "chain and shield", 14.5, {"indirect": True}, None),
        ("longbow", "plate, horse", 7, {"at_horse": True}, 9),
    ],
)
def test_case_12_missiles_by_thirds_of_range(shooter, target, inches, fields, need):
    stroke = Shot(man(shooter), man(f"sword, {target}"), inches, **fields).stroke
    assert (stroke and stroke.need) == need


@pytest.mark.parametrize(
    ("attacker", "defender", "fields", "first"),
    [
        ("sword", "spear", {"quarters": ("left", "front")}, ATTACKER),
        ("sword", man("sword", above=True), {}, DEFENDER),
        ("lance, horse", man("sword", above=True), {"charged": True}, DEFENDER),
        ("sword", "battle axe", {}, ATTACKER),
        ("lance, horse", "pike", {"charged": True}, ATTACKER),
        ("spear", "sword", {}, DEFENDER),
        ("spear", "sword", {"charged": True}, ATTACKER),
        ("flail", "sword", {}, ATTACKER),
        (man("spear", above=True), "dagger", {"round": 3}, ATTACKER),
        ("sword", "mace", {"round": 2, "last_first": DEFENDER}, DEFENDER),
        (man("dagger", slow=True), "spear", {"round": 2}, DEFENDER),
    ],
)
def test_who_strikes_first(attacker, defender, fields, first):
    assert first_blow(bout(attacker, defender, **fields))[0] == first


def test_if_both_parry_nothing_happens():
    assert weapons(bout("sword", "mace"), (True, True)) == []


def test_an_unarmed_man_strikes_no_blow_and_takes_only_one():
    assert weapons(bout("dagger", "unarmed")) == ["dagger"]


def test_the_others_strike_with_their_extra_blows_and_no_reply():
    helpers = (Helper(man("dagger"), DEFENDER, rear=True),)
    assert round_of(bout("spear", "spear, chain"), 2, 2, 7, 8, helpers=helpers) == (
        Fate(),
        Fate(dead=True),
        Fate(),
    )


def test_killing_a_horse_throws_its_rider():
    assert fought(shoot(Shot(man("longbow"), man("lance, chain, horse"), 5, at_horse=True)), 7, 6) == Fate(
        fell=True, stunned=3
    )


def test_the_standing_answer_parries_only_where_it_pays():
    # A man who gives up his only blow can never win by himself, but his friends may win for him.
    assert not odds.should_parry(Fight(bout("sword, chain", "sword, chain")), DEFENDER)
    friends = (Helper(man("mace"), DEFENDER),) * 2
    assert odds.should_parry(Fight(bout("dagger, leather", "hand axe, plate and shield"), friends), ATTACKER)
    # Striking, the axe kills 9% and dies 42%. Parrying, it kills 6%, dies 17% and breaks 14%.
    assert odds.should_parry(Fight(bout("spear, plate", "hand axe, leather", charged=True)), DEFENDER)


@pytest.mark.parametrize(
    ("striker", "armour", "need"),
    [
        ("sword", "no armor", 10),
        ("sword", "leather and shield", 13),
        ("sword", "chain", 14),
        ("sword, level 4", "plate and shield", 15),
    ],
)
def test_d20_hits_on_19_less_the_armor_class_and_deals_a_die(striker, armour, need):
    fight = Fight(bout(striker, man(f"unarmed, {armour}", life=5)), system=System.D20, first=ATTACKER)
    assert odds.chance(fight, DEFENDER) == pytest.approx((21 - need) / 20 * 2 / 6)


def test_d20_hit_points_are_a_die_a_level():
    lives = chances_of(lambda: life_of("man", man("sword, level 3").gear, System.D20))
    assert (min(lives), max(lives), lives[10]) == (3, 18, pytest.approx(27 / 216))


@pytest.mark.parametrize(
    ("striker", "armour", "each"),
    [
        ("level 3", "no armor", Fraction(4, 6)),
        ("level 3 cleric", "leather", Fraction(3, 8)),
        ("level 3, thief", "chain", Fraction(2, 10)),
        ("level 3 magic-user", "plate", Fraction(1, 12)),
    ],
)
def test_class_dice_roll_a_die_a_level_under_the_armours_number(striker, armour, each):
    fight = Fight(bout(f"mace, {striker}", man(f"unarmed, {armour}", life=2)), system=System.CLASS_DICE)
    assert odds.chance(fight, DEFENDER) == pytest.approx(float(each**3 + 3 * each**2 * (1 - each)))


def test_under_d20_all_of_the_winning_side_strike_before_the_reply():
    fight = Fight(bout("sword", "sword"), (Helper(man("mace"), DEFENDER),), System.D20, first=ATTACKER)
    assert odds.chance(fight, ATTACKER) == pytest.approx(0.45 * 0.45 * 0.55)
