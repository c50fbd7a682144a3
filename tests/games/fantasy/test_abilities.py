"""Each ability of the creatures, in play."""

import pytest
from pytest import approx

from board.bot.model.estimator import MeleeRole, estimator_of
from board.engine.orders import Attack, Refusal, Use
from board.table.block import Arc
from board.table.errors import BadInput
from board.table.sides import Side
from rules.fantasy.abilities import GLOSSARY
from tests.chainmail_kit import advance
from tests.fantasy_kit import MASS, MEN, Table, met
from tests.table_kit import patch

both_scales = pytest.mark.parametrize("referee", [MASS, MEN], ids=["mass", "1:1"])
WOOD = patch("woods", 20, 20, 30, 30)


def first(table, side):
    return table.state.army(Side(side))[0].id


def can_shoot(table, name="red-1"):
    return [target.name for target in table.referee.targets(table.state, table[name])]


@pytest.mark.parametrize(
    ("attacker", "defender", "blow"),
    [
        ("Hero", "8 Light Foot", (4, 4)),  # four armored foot
        ("Hero, light foot", "8 Heavy Foot", (2, 6)),
        ("Mounted Hero", "8 Heavy Foot", (12, 5)),  # four heavy horse
        ("Ranger", "8 Armored Foot", (4, 5)),
        ("Super Hero", "8 Heavy Foot", (8, 5)),
        ("Wizard, hero", "8 Armored Foot", (4, 6)),
        ("2 Ogres, 2 files", "8 Heavy Foot", (12, 6)),
        ("4 Giant Wolves, 4 files", "8 Light Foot, 4 files", (8, 5)),
        ("1 Giant Wolves", "Hero, light foot", (4, 5)),  # as two light horse
        ("4 Goblins, 4 files", "8 Light Foot, 4 files", (4, 6)),  # 5, but for the daylight
        ("4 Goblins, 4 files", "8 Heavy Foot, 4 files", (4, 6)),  # which never asks more than 6
        ("4 Elves, magic sword, 4 files", "8 Orcs, 4 files", (4 + 8, 6)),
    ],
)
def test_the_dice_of_creatures_in_normal_combat(attacker, defender, blow):
    assert met(attacker, defender).fight().blow("red-1") == [blow]


def test_strictly_goblins_cannot_hurt_heavy_foot_by_day():
    assert met("4 Goblins, 4 files", "8 Heavy Foot", light_penalty="strict").odds()["Heavy Foot"] == 0


@pytest.mark.parametrize(("light", "rating"), [("day", 4), ("dim", 5)])
def test_daylight_costs_orcs_a_point_of_morale(light, rating):
    table = met("10 Orcs, 5 files", "10 Heavy Foot, 5 files", light=light).fight()
    assert any(f"10 Orcs × {rating}" in line.label for event in table.events for line in event.working)


@pytest.mark.parametrize(("target", "dice"), [("Hero, light foot", 8), ("1 Ogres", 12)])
def test_only_so_many_men_can_crowd_round_one_creature(target, dice):
    assert met("20 Heavy Foot, 10 files", target).fight().blow("red-1")[0][0] == dice


@pytest.mark.parametrize("monster", ["Wraith", "Balrog", "Ent", "Dragon", "True Troll", "Giant Spider"])
def test_men_cannot_harm_the_immune(monster):
    table = met("4 Armored Foot, 4 files", monster)
    assert not table.referee.can_hurt(table.state, table["red-1"], table["blue-1"])
    table.dice = {"melee red": 6}
    assert table.odds()[monster] == 0 and not table.fight().blow("red-1")


@pytest.mark.parametrize(("target", "open_to"), [("Wizard", False), ("2 Wights", False), ("Giant", True)])
def test_normal_missiles_harm_only_some(target, open_to):
    assert bool(can_shoot(Table([("10 Archers, 10 files", 40, 50)], [(target, 40, 40)]))) == open_to


def test_hits_on_a_hero_add_up_under_the_house_rule():
    table = met("8 Armored Foot, 8 files", "Hero", hero_hits="cumulative")
    table.dice = {"melee red": (6, 6)}
    assert "blue-1" in table.fight() and "blue-1" not in table.turn(2).fight()


@pytest.mark.parametrize(
    ("rule", "to_kill", "hurts"), [("simultaneous", "4 at once", False), ("cumulative", "4 hits", True)]
)
def test_the_card_and_the_bots_follow_the_house_rule_for_hits_on_a_hero(rule, to_kill, hurts):
    """Two armored foot throw two dice at a hero, and he takes four hits."""
    state = met("2 Armored Foot, 2 files", "Hero", hero_hits=rule).state
    men, hero = state.units["red-1"], state.units["blue-1"]
    assert ("To kill", to_kill) in [stat[:2] for stat in MASS.card(state, hero).stats]
    assert MASS.can_hurt(state, men, hero) == hurts
    estimator = estimator_of(state)
    forces = estimator.force(state, men), estimator.force(state, hero)
    mean = estimator.blow(*forces, 2, MeleeRole.LATER, Arc.FRONT, False).mean
    assert mean == approx(2 / 6 / 4 * hurts)


def test_under_attacker_first_the_slain_do_not_reply():
    table = met("Hero", "1 Ogres", fantasy_order="attacker_first")
    table.dice = {"combat": 6}
    assert "red-1" in table.fight() and "blue-1" not in table


def test_magic_armor_is_one_less_on_the_table_and_three_less_man_to_man():
    assert met("1 Ogres", "Hero, magic armor").odds()["Hero"] == approx(6 / 36)  # over 9, not 8
    plain, armored = (
        met("sword", line, referee=MEN).fight().pools("red-1")[0] for line in ("Hero", "Hero, magic armor")
    )
    assert armored.need == plain.need + 3


def test_a_hero_may_break_off_after_a_blow_that_had_no_effect():
    table = met("Hero", "Giant")
    table.choices = ["Withdraw"]
    assert table.fight()["red-1"].block.pose.y == approx(38 + 12)


@pytest.mark.parametrize(
    ("leader", "options", "score"),
    [("Hero", {}, 5), ("Super Hero", {}, 5), ("Super Hero", {"super_hero_bonus": "2"}, 4)],
)
def test_a_hero_adds_to_each_die_of_his_unit(leader, options, score):
    table = Table(
        [("4 Heavy Foot, 4 files", 40, 42), (leader, 40, 43.2)],
        [("8 Heavy Foot, 4 files", 40, 41, 180)],
        **options,
    )
    table.choices = ["Stay out"]
    assert table.give(advance("red-1", 1)).fight().blow("red-1") == [(4, score)]


def test_a_hero_goes_with_his_unit_and_cannot_be_shot_out_of_it():
    table = Table([("4 Heavy Foot, 4 files", 40, 55), ("Hero", 42.6, 55)], [("10 Archers", 40, 40)])
    table.ahead("red-1", 5)
    assert table["red-2"].block.pose.point == approx((42.6, 50))
    assert can_shoot(table.turn(1, "blue"), "blue-1") == ["Heavy Foot"]


def test_a_wizard_steadies_his_unit():
    table = Table([("8 Heavy Foot, 4 files", 40, 50), ("Seer", 42.6, 50)], [("Dragon", 40, 40)])
    table.dice = {"fear": (3, 2)}  # 5, and 1 on each die makes their 7
    assert "red-1" in table.turn(2)


@both_scales
@pytest.mark.parametrize(("inches", "flees"), [(14.9, True), (15.1, False)])
def test_a_dragon_frightens_within_fifteen_inches(referee, inches, flees):
    table = Table([("1 Heavy Foot", 40, 40 + inches)], [("Dragon", 40, 40)], referee=referee)
    name, table.dice = first(table, "red"), {"fear": 1}
    assert (name not in table.turn(2)) == flees


def test_fear_is_tested_once_and_not_by_the_fantastic_or_of_the_unseen():
    table = Table([("8 Heavy Foot", 40, 50), ("1 Ogres", 50, 50)], [("Roc", 44, 40), ("Wizard", 36, 40)])
    table.turn(1, "blue").use("blue-2", "vanish").turn(4)
    assert table.story.count("the terror of") == 1 == table.story.count("Heavy Foot face the terror of Roc")


def test_the_fearless_ignore_morale_after_melee():
    table = met("30 Armored Foot, 10 files", "Giant").fight()
    assert table["blue-1"].block.pose.y == 38 and "but for being fearless" in table.story


@both_scales
def test_the_invisible_cannot_be_seen_or_shot_until_they_attack(referee):
    table = Table([("1 Elves", 40, 50)], [("1 Longbowmen", 40, 38)], referee=referee)
    elf, bow = first(table, "red"), first(table, "blue")
    assert elf not in table.use(elf, "vanish").seen_by("blue") and elf in table.seen_by("red")
    assert not can_shoot(table.turn(1, "blue"), bow)
    with pytest.raises(Refusal):
        table.give(Attack(bow, elf))
    assert elf in table.to("red", "Missiles").give(Attack(elf, bow)).seen_by("blue")


def test_walking_into_the_invisible_stops_a_unit_and_reveals_them():
    table = Table([("4 Elves", 40, 45)], [("8 Heavy Foot", 40, 40)]).use("red-1", "vanish").turn(1, "blue")
    table.give(advance("blue-1", 9))
    assert table["blue-1"].block.pose.y == approx(45, abs=0.01) and "red-1" in table.seen_by("blue")
    assert table.game.undo_would_tell


@pytest.mark.parametrize(
    ("seeker", "inches", "seen"), [("Super Hero", 23, True), ("Super Hero", 25, False), ("Roc", 9, False)]
)
def test_who_detects_the_invisible(seeker, inches, seen):
    table = Table([("4 Elves", 40, 30 + inches)], [(seeker, 40, 30)]).use("red-1", "vanish")
    assert ("red-1" in table.seen_by("blue")) == seen


def test_hobbits_hide_only_in_cover_and_not_from_a_roc():
    def hobbits(at, *enemies):
        return Table([("4 Hobbits", *at)], enemies, WOOD)

    assert "Only in woods" in hobbits((50, 50)).powers("red-1")["vanish"]
    assert "red-1" in hobbits((25, 25), ("Roc", 60, 25)).use("red-1", "vanish").seen_by("blue")
    table = hobbits((25, 22)).use("red-1", "vanish")
    assert "red-1" not in table.seen_by("blue")
    table.ahead("red-1", 5)
    assert "red-1" in table.seen_by("blue")


def test_sprites_take_no_losses_in_the_first_round_that_they_begin():
    assert met("8 Sprites", "8 Heavy Foot").odds()["Sprites"] == 0
    assert met("8 Heavy Foot", "8 Sprites").odds()["Sprites"] > 0


def test_elves_move_shoot_and_move_on():
    table = Table([("8 Elves, 8 files", 40, 56)], [("20 Heavy Foot", 40, 36)])
    table.ahead("red-1", 5)
    assert table.give(Attack("red-1", "blue-1")).ahead("red-1", 5) == 5


@both_scales
def test_a_flier_crosses_anything_and_only_fliers_can_reach_it_aloft(referee):
    table = Table([("Dragon", 40, 60)], [("Hero", 40, 30)], patch("river", 0, 45, 96, 50), referee=referee)
    assert table.ahead("red-1", 26) == 24 and table["red-1"].aloft
    table.turn(1, "blue").give(table.plan("blue-1", (40, 35)).order)
    assert not table.state.foes(table["red-1"])
    assert table.turn(2).drag("red-1", "blue-1").state.foes(table["red-1"]) and not table["red-1"].aloft


def test_a_shot_at_a_flier_is_six_inches_longer():
    def reached(inches):
        table = Table([("Roc", 40, 70)], [("20 Archers, 10 files", 40, 40)]).use(
            "red-1", "fly", (40, 41 + inches)
        )
        return bool(can_shoot(table.turn(1, "blue"), "blue-1"))

    assert (reached(8.5), reached(9.5)) == (True, False)  # of 15"


def test_a_balrog_must_come_down_after_three_turns():
    table = Table([("Balrog", 40, 90)], []).use("red-1", "fly", (40, 80))
    assert table.turn(3)["red-1"].aloft and not table.turn(4)["red-1"].aloft
    assert "on the ground" in table.powers("red-1")["fly"] and not table.turn(5).powers("red-1")["fly"]


def test_a_roc_carries_a_hero_and_sets_him_down():
    table = (
        Table([("Roc", 40, 80), ("Hero", 42, 80)], [])
        .use("red-1", "carry/red-2")
        .use("red-1", "fly", (40, 40))
    )
    assert "red-2" not in table
    table.turn(2).use("red-1", "land").use("red-1", "carry")
    assert table["red-2"].block.centre == approx((40, 40), abs=2)


def test_a_dragon_breathes_three_times_and_then_rekindles_for_a_turn():
    table = Table([("Dragon", 40, 50)], [("Ent", 46, 48)], dragon_pride="off")
    for turn in 1, 2, 3:
        table.to("red", "Missiles", turn).use("red-1", "breath", (40, 0))
    assert table.turn(4).plan("red-1", (40, 70)).order is None
    assert "blue-1" not in table.to("red", "Missiles", 5).use("red-1", "breath", "blue-1").turn(6)


@pytest.mark.parametrize(("dragon", "dead"), [("Dragon", 8), ("White Dragon", 3), ("Blue Dragon", 6)])
def test_the_reach_of_each_breath_down_a_file_of_men(dragon, dead):
    table = Table([(dragon, 40, 70)], [("40 Armored Foot, 2 files", 40.5, 49.95)])
    table.use("red-1", "fly", (40, 52.2)).to("red", "Missiles")
    swept = table.phase.aiming(table.state, Use("red-1", "breath", (40, 0))).swept
    assert len({round(y) for x, y in swept.struck if x == approx(40)}) == dead


def test_a_dragons_pride_sends_it_at_a_giant_before_an_ogre_even_a_friendly_one():
    table = Table([("Dragon", 40, 60)], [("1 Ogres", 40, 50), ("Giant", 55, 50)])
    assert [foe.name for foe in table.state.foes(table["red-1"])] == ["Giant"]
    assert "Dragon turns on Giant" in Table([("Dragon", 40, 60), ("Giant", 55, 50)], []).story


@pytest.mark.parametrize(
    ("bowman", "dice", "falls"),
    [
        ("Hero, bow", (5, 5), True),
        ("Hero, bow", (5, 4), False),
        ("Hero, enchanted arrows", (5, 4), True),
        ("Super Hero, bow", (4, 4), True),
    ],
)
def test_a_hero_shoots_down_a_flying_dragon(bowman, dice, falls):
    table = Table([(bowman, 40, 50)], [("Dragon", 40, 20)]).turn(1, "blue").use("blue-1", "fly", (40, 40))
    table.dice = {"dragon shot": dice}
    assert (
        "blue-1" not in table.to("red", "Missiles").use("red-1", "dragon_shot", "blue-1").turn(2)
    ) == falls


def test_enchanted_arrows_always_kill_men_and_run_out_after_three():
    table = Table([("4 Elves, enchanted arrows, 4 files", 40, 50)], [("40 Armored Foot", 40, 40)])
    for turn in 1, 2, 3:
        table.to("red", "Missiles", turn).use("red-1", "enchanted_arrows", (40, 39.5))
    assert table.to("red", "Missiles", 4)["blue-1"].figures == 40 - 12
    assert "None are left" in table.powers("red-1")["enchanted_arrows"]


def test_an_enchanted_arrow_rolls_on_the_heros_row_against_a_monster():
    table = Table([("Hero, enchanted arrows", 40, 50)], [("1 Ogres", 40, 40)]).to("red", "Missiles")
    forecast = table.phase.aiming(
        table.state, Use("red-1", "enchanted_arrows", table.point("blue-1"))
    ).forecast
    assert forecast.loss_odds[0].expected == approx(10 / 36)  # over 9, at +1


@pytest.mark.parametrize(("target", "lives"), [("Hero", False), ("Ent", False), ("Super Hero", True)])
def test_a_giants_rock_kills_outright_what_catapults_can_harm(target, lives):
    table = Table([("Giant", 40, 55)], [(target, 40, 40)]).cast("rock", "blue-1")
    assert ("blue-1" in table.turn(2)) == lives


def test_a_giant_cannot_move_and_throw():
    table = Table([("Giant", 40, 55), ("Seer", 50, 55)], [("Hero", 40, 40)])
    table.ahead("red-1", 1)
    assert "has moved" in table.to("red", "Artillery").powers("red-1")["rock"]


def test_a_low_roll_under_a_fire_ball_routs_a_giant_for_a_turn():
    table = Table([("Wizard", 40, 70)], [("Giant", 40, 50)]).cast("fire_ball", "blue-1").turn(2, "blue")
    assert table["blue-1"].block.pose.y == approx(50 - 18)
    assert (
        table.plan("blue-1", (40, 50)).order is None and table.turn(3, "blue").plan("blue-1", (40, 50)).order
    )


def test_a_wraith_paralyses_the_men_that_it_passes_until_a_hero_touches_them():
    table = Table(
        [("Wraith", 43.5, 50)],
        [("8 Heavy Foot, 4 files", 40, 40), ("Hero", 30, 39.5), ("4 Dwarves, 4 files", 47, 45)],
    )
    table.give(advance("red-1", 15)).turn(1, "blue")
    assert "2 paralysed" in table.story and "on Dwarves" not in table.story
    assert table.plan("blue-1", (40, 20)).order is None
    assert table.drag("blue-2", (37, 39)).plan("blue-1", (40, 20)).order


def test_the_paralysed_may_be_left_behind():
    table = Table([("Wraith", 43.5, 50)], [("16 Heavy Foot, 4 files", 40, 40)]).give(advance("red-1", 18))
    assert table.turn(1, "blue").use("blue-1", "abandon")["blue-1"].figures == 12
    assert table.plan("blue-1", (20, 40)).order


def test_each_wight_paralyses_a_man_for_the_next_turn():
    table = met("3 Wights, 3 files", "4 Armored Foot, 4 files").fight()
    assert table.blow("blue-1") == [(1, 6)]  # four men, one die to three
    assert "3 paralysed for a turn" in table.story and not table.turn(2).fight().blow("blue-1")


def test_a_balrog_burns_two_figures_besides_its_dice():
    assert met("Balrog", "20 Heavy Foot").fight()["blue-1"].figures == 18


@pytest.mark.parametrize(
    ("victims", "dice", "left"),
    [("Heavy Foot", 3, 18), ("Heavy Foot", 4, 20), ("Dwarves", 4, 18), ("Dwarves", 5, 20)],
)
def test_a_basilisk_turns_two_figures_to_stone_unless_they_save(victims, dice, left):
    table = met("Basilisk", f"20 {victims}")
    table.dice = {"petrify": dice}
    assert table.fight()["blue-1"].figures == left


def test_a_spider_kills_a_man_unless_he_rolls_eight():
    assert met("Giant Spider", "20 Heavy Foot").odds()["Heavy Foot"] == approx(21 / 36)


def test_lycanthropes_fight_double_near_a_wood():
    near = patch("woods", 44, 30, 54, 45)
    assert [
        met("1 Werebears", "20 Armored Foot", *others).fight().blow("red-1") for others in ([], [near])
    ] == [
        [(4, 6)],
        [(8, 6)],
    ]


@both_scales
def test_an_ent_rouses_two_trees_which_sleep_when_he_leaves(referee):
    def trees():
        return sum(unit.name.startswith("Tree") for unit in table.state.units.values())

    table = Table([("Ent", 34, 25)], [], WOOD, referee=referee).use("red-1", "rouse")
    assert trees() == 2
    for turn in 2, 3:
        table.turn(turn).ahead("red-1", 6)
    assert table.turn(4) and trees() == 0


def test_dwarves_charge_goblins_unbidden_but_not_orcs():
    assert Table([("8 Dwarves", 40, 48)], [("8 Goblins", 40, 40)]).state.engagements
    assert not Table([("8 Dwarves", 40, 48)], [("8 Orcs", 40, 40)]).state.engagements


@pytest.mark.parametrize(("other", "die", "left"), [("second", 3, 8), ("second", 4, 12), ("first", 3, 12)])
def test_orcs_of_rival_tribes_brawl(other, die, left):
    table = Table(
        [("12 Orcs, first tribe, 4 files", 40, 48), (f"12 Orcs, {other} tribe, 4 files", 50, 48)], []
    )
    table.dice = {"tribal": die, "melee": 6}
    assert table.turn(2)["red-2"].figures == left


def test_a_magic_sword_lights_the_men_round_it():
    table = Table(
        [("Hero, magic sword", 40, 60), ("4 Heavy Foot", 45, 60), ("4 Heavy Foot", 55, 60)], [], light="night"
    )
    assert (table.ahead("red-3", 30), table.ahead("red-2", 30)) == (4.5, 9)


@pytest.mark.parametrize(
    ("kind", "pieces", "blow"),
    [
        ("Earth", [], (8, 4)),  # four heavy horse at +1
        ("Fire", [], (8, 6)),
        ("Air", [], (4, 6)),
        ("Water", [patch("stream", 30, 52, 36, 62)], (4, 6)),
        ("Water", [patch("ford", 30, 50, 50, 58)], (8, 3)),  # four heavy horse at +2
    ],
)
def test_how_each_elemental_fights_armored_foot(kind, pieces, blow):
    table = Table(
        [("Wizard, conjure elemental", 40, 60)], [("20 Armored Foot", 40, 52)], *pieces, extra_dice="unit"
    )
    table.cast(f"conjure_elemental/{kind} Elemental", (40, 55)).turn(2)
    name = next(unit.id for unit in table.state.units.values() if "Elemental" in unit.name)
    table.give(Use(name, "fly", table.point("blue-1")) if kind == "Air" else advance(name, 4))
    assert table.fight().blow(name) == [blow]


def test_an_air_elemental_has_two_more_against_a_flier():
    table = Table([("Wizard, conjure elemental", 40, 60)], [("Roc", 40, 20)])
    table.turn(1, "blue").use("blue-1", "fly", (40, 40)).cast(
        "conjure_elemental/Air Elemental", (40, 55)
    ).turn(2)
    name = next(unit.id for unit in table.state.units.values() if "Elemental" in unit.name)
    assert table.use(name, "fly", "blue-1").fight().pools(name)[0].bonus == 2


def test_at_one_to_one_a_hero_strikes_four_blows_and_a_monster_rolls_as_in_mass_combat():
    assert len(met("Hero", "sword, chain and shield", referee=MEN).fight().pools("red-1")) == 4
    assert met("True Troll", "sword, plate", referee=MEN).fight().blow("red-1")[0][1] == 6


def test_law_and_chaos_serve_together_only_if_alignment_is_free():
    with pytest.raises(BadInput, match="Dwarves are of Law and Orcs of Chaos"):
        Table([("8 Dwarves", 40, 48), ("8 Orcs", 60, 48)], [], alignment="enforced")


def test_every_ability_is_explained_without_a_gap():
    texts = [line.label + line.value for troop in MASS.roster for line in MASS.about(troop)]
    assert not [text for text in texts if "{" in text or "_" in text]
    assert all(
        any(GLOSSARY[ability.split()[0]].name in text for text in texts)
        for troop in MASS.roster
        for ability in troop.creature_traits.abilities
    )


def test_at_one_to_one_men_of_one_class_add_their_strength_against_a_monster():
    men = [(f"{weapon}, chain", 38 + 2 * place, 40) for place, weapon in enumerate(("sword", "mace"))]
    table = Table(men, [("Giant", 39, 38)], referee=MEN)
    assert table.fight().blow("red-1") == [(1, 6)]  # two heavy foot to a die, against armored foot
