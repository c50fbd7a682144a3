"""Each of the sixteen spells in play, and the rules of casting."""

import pytest
from pytest import approx

from board.engine.orders import Attack, Refusal, Use
from board.engine.visibility import view_of
from board.games.chainmail.fantasy.abilities.breath import DragonBreath
from board.table.contact import distance
from board.table.sides import Side
from tests.fantasy_kit import MASS, MEN, Table
from tests.table_kit import patch

both_scales = pytest.mark.parametrize("referee", [MASS, MEN], ids=["mass", "1:1"])


def wizard(spell, *friends, enemies=(), pieces=(), grade="Wizard", **options):
    """He stands with his centre at (40, 60)."""
    return Table([(f"{grade}, {spell}", 40, 59.5), *friends], enemies, *pieces, **options)


def in_force(table):
    return [effect.kind for effect in table.state.effects if not effect.pending]


def phantom_of(table):
    return next((unit for unit in table.state.units.values() if unit.phantom), None)


@both_scales
def test_a_phantom_looks_real_and_frightens_but_vanishes_when_meleed(referee):
    table = wizard("phantasmal forces", enemies=[("1 Heavy Foot", 40, 20)], referee=referee)
    name = phantom_of(table.cast("phantasmal_forces/Dragon", (40, 26))).id
    told = [event.headline for event in table.events if event.headline and not event.secret]
    assert told[0] == "Wizard works a secret spell" and "llusion" not in "".join(told)
    seen = view_of(table.turn(2, "blue").state, Side.BLUE)
    assert (seen.units[name].name, seen.units[name].phantom, seen.effects) == ("Dragon", False, ())
    assert "the terror of Dragon" in table.turn(3, "blue").story
    table.drag(table.state.army(Side.BLUE)[0].id, name)
    assert name not in table and not in_force(table)


def test_a_phantom_lasts_four_turns():
    table = wizard("phantasmal forces").cast("phantasmal_forces/Elves", (40, 40))
    assert phantom_of(table.turn(5)).figures == 20
    assert table.state.points(Side.RED) == 100 + 2 * 2.5  # the wizard and the reserve
    assert not phantom_of(table.turn(6))


def test_a_phantom_fights_under_that_option():
    table = wizard("phantasmal forces", enemies=[("8 Heavy Foot", 40, 20)], phantasm="fights")
    name = phantom_of(table.cast("phantasmal_forces/Giant", (40, 24))).id
    assert table.turn(2).drag(name, "blue-1").fight().blow(name) == [(12 + 12 + 1, 6)]  # with impetus


@both_scales
def test_in_darkness_men_go_at_half_speed_and_cannot_shoot(referee):
    table = wizard("darkness", ("1 Archers", 60, 60), enemies=[("1 Orcs", 66, 46)], referee=referee)
    archer = table.state.army(Side.RED)[1].id
    assert table.cast("darkness").turn(3).ahead(archer, 30) == 9 / 2
    assert not referee.targets(table.state, table[archer])
    assert table.turn(3, "blue").ahead(table.state.army(Side.BLUE)[0].id, 7) == -7


def test_in_dim_light_bows_reach_half_as_far():
    def reaches(inches):
        table = Table([("8 Archers", 40, 50)], [("8 Orcs", 40, 50 - inches)], light="dim")
        return bool(table.referee.targets(table.state, table["red-1"]))

    assert (reaches(7), reaches(8)) == (True, False)  # of 15"


def test_wizard_light_lets_men_see_within_two_feet():
    table = wizard(
        "wizard light",
        ("4 Heavy Foot", 60, 60),
        ("4 Heavy Foot", 70, 60),
        enemies=[("4 Orcs", 5, 5)],
        light="night",
    )
    table.cast("wizard_light").turn(2)
    assert (table.ahead("red-2", 30), table.ahead("red-3", 30)) == (9, 4.5)
    assert table.auras() == ["Wizard Light"]


@pytest.mark.parametrize(("grade", "finds"), [("Wizard", {"blue-1", "blue-2"}), ("Magician", {"blue-1"})])
def test_detection_finds_the_hidden_but_not_a_stronger_magic_user(grade, finds):
    table = wizard("detection", enemies=[("4 Elves", 30, 35), ("Sorcerer", 50, 35)], grade=grade)
    table.choices = ["Let it be"]
    table.turn(1, "blue").use("blue-1", "vanish").use("blue-2", "vanish")
    assert not table.seen_by("red") & {"blue-1", "blue-2"}
    assert table.cast("detection").seen_by("red") & {"blue-1", "blue-2"} == finds


def test_detection_shows_up_an_illusion():
    table = wizard("phantasmal forces", enemies=[("Wizard, detection", 40, 10)])
    table.choices = ["Let it be"]
    assert phantom_of(table.cast("phantasmal_forces/Giant", (40, 40)).turn(2))
    assert not phantom_of(table.cast("detection", by="blue-1"))


def test_a_concealed_unit_moves_unseen_until_it_shoots():
    table = wizard("concealment", ("8 Archers", 60, 60), enemies=[("20 Heavy Foot", 60, 42)])
    table.cast("concealment", "red-2").turn(2).ahead("red-2", 4)
    assert "red-2" not in table.seen_by("blue") and table.auras("blue") == []
    table.to("red", "Missiles").give(Attack("red-2", "blue-1"))
    assert "red-2" in table.seen_by("blue") and not in_force(table)


def elemental(table):
    return next((unit for unit in table.state.units.values() if "Elemental" in unit.name), None)


@both_scales
def test_an_elemental_obeys_while_its_conjurer_is_still_and_then_turns_on_him(referee):
    table = wizard("conjure elemental", referee=referee).cast("conjure_elemental/Fire Elemental", (40, 55))
    name = elemental(table).id
    assert table.turn(2).ahead(name, 3) > 2
    table.ahead("red-1", 1)
    assert table[name].side is Side.BLUE
    assert [foe.id for foe in table.turn(3, "blue").state.foes(table[name])] == ["red-1"]


@pytest.mark.parametrize(
    ("kind", "at", "why"),
    [("Fire", (40, 50), 'within 6" of him'), ("Water", (40, 56), "of water"), ("Earth", (44, 60), "already")],
)
def test_where_an_elemental_cannot_rise(kind, at, why):
    table = wizard("conjure elemental").cast("conjure_elemental/Earth Elemental", (36, 60)).turn(2)
    with pytest.raises(Refusal, match=why):
        table.cast(f"conjure_elemental/{kind} Elemental", at)


def test_moving_terrain_shifts_a_hill_six_inches_with_those_on_it():
    table = wizard(
        "moving terrain", enemies=[("4 Heavy Foot", 25, 25)], pieces=[patch("hill", 20, 20, 30, 30)]
    )
    table.cast("moving_terrain", (25, 25), (45, 25))
    assert [table.state.survey.ground_at((x, 25)) for x in (25, 27, 35, 37)] == [
        "open",
        "hill",
        "hill",
        "open",
    ]
    assert table["blue-1"].block.pose.point == approx((31, 25))


@both_scales
def test_protection_from_evil_thrusts_chaos_out_and_keeps_it_out(referee):
    table = wizard(
        "protection from evil",
        enemies=[("Hero", 40, 50), ("Giant", 45.5, 59), ("Wraith", 36, 45)],
        referee=referee,
    )
    table.cast("protection_from_evil").turn(2, "blue")
    for name in "blue-1", "blue-3":  # a hero in a Chaos army is of Chaos
        table.drag(name, (table.point(name)[0], 60))
    for name in "blue-1", "blue-2", "blue-3":
        assert 5.49 < distance(table[name].block, table["red-1"].block) + 0.21 < 6.2


def test_protection_from_evil_lets_men_in():
    table = wizard("protection from evil", enemies=[("2 Heavy Foot", 40, 51), ("2 Orcs", 5, 5)])
    table.cast("protection_from_evil").turn(2, "blue").drag("blue-1", "red-1")
    assert table.state.foes(table["red-1"]) and not in_force(table)


def test_a_levitated_figure_cannot_be_meleed_or_move_and_comes_down_after_six_turns():
    table = wizard("levitate", enemies=[("Hero", 40, 55)]).cast("levitate", "red-1").turn(2)
    assert table.plan("red-1", (50, 60)).order is None
    table.turn(2, "blue").ahead("blue-1", 9)
    assert not table.state.foes(table["red-1"])
    assert table.turn(7)["red-1"].aloft and not table.turn(8)["red-1"].aloft


@pytest.mark.parametrize(("spell", "moves"), [("slowness", [4.5, 4.5, 9]), ("haste", [13.5, 13.5, 13.5, 9])])
def test_slowness_lasts_two_turns_and_haste_three(spell, moves):
    table = wizard(spell, ("9 Heavy Foot", 60, 80)).cast(spell, "red-2")
    assert [table.turn(2 + turn).ahead("red-2", 30) for turn in range(len(moves))] == moves


def test_haste_and_slowness_cancel():
    table = wizard("haste, slowness", ("9 Heavy Foot", 60, 80))
    assert table.cast("haste", "red-2").turn(2).cast("slowness", "red-2").turn(3).ahead("red-2", 30) == 9


def test_no_more_than_twenty_figures_can_be_hastened():
    with pytest.raises(Refusal, match="up to 20 figures"):
        wizard("haste", ("21 Heavy Foot", 60, 80)).cast("haste", "red-2")


@both_scales
def test_polymorphed_he_flies_as_a_roc_and_works_no_magic_until_he_turns_back(referee):
    table = wizard("polymorph", enemies=[("Hero", 60, 12)], referee=referee).cast("polymorph/Roc").turn(2)
    assert table.ahead("red-1", 55) == 48
    with pytest.raises(Refusal, match="do that now"):
        table.use("red-1", "fire_ball", "blue-1")
    table.turn(3).use("red-1", "own_shape").cast("fire_ball", "blue-1")
    assert "blue-1" not in table.turn(4)


def test_the_confused_go_the_other_way_or_advance_if_told_to_stand():
    table = wizard("confusion", enemies=[("9 Heavy Foot", 20, 20)]).cast("confusion", "blue-1")
    assert table.turn(2, "blue").ahead("blue-1", 5) == 5  # up the table, which is backwards
    assert table.cast("confusion", "blue-1").turn(4)["blue-1"].block.pose.y == approx(20 - 5 + 9)
    assert table.turn(4, "blue").ahead("blue-1", 5) == -5


def test_false_woods_block_sight_until_an_enemy_touches_them():
    table = wizard("hallucinatory terrain", ("8 Heavy Foot", 20, 50), enemies=[("8 Longbowmen", 20, 32)])
    assert table.referee.targets(table.turn(1, "blue").state, table["blue-1"])
    table.cast("hallucinatory_terrain/woods", (20, 42)).turn(2, "blue")
    assert not table.referee.targets(table.state, table["blue-1"])
    assert (table.auras("red"), table.auras("blue")) == (["Illusion"], [])
    table.ahead("blue-1", 6)
    assert table.state.survey.ground_at((20, 42)) == "open"


def test_a_cloud_rolls_six_inches_a_turn_and_kills_only_normal_troops():
    table = wizard(
        "cloudkill", ("2 Dwarves", 40, 45), enemies=[("4 Orcs, 4 files", 39, 52), ("Hero", 42, 52)]
    )
    table.cast("cloudkill", (40, 10))
    assert "blue-1" in table.turn(2) and "blue-1" not in table.turn(3)
    assert "red-2" in table and "red-2" not in table.turn(4)
    assert "blue-2" in table and table.auras() == ["Cloudkill"]


def test_a_cloud_drifts_once_he_moves():
    table = wizard("cloudkill").cast("cloudkill", (40, 10)).turn(2)
    table.ahead("red-1", 0.5)
    before, table.dice = table.state.effects[0].pose, {"drift": 3}
    after = table.turn(3).state.effects[0].pose
    assert (after.heading, after.y > before.y) == (180, True)


def test_no_magic_crosses_an_anti_magic_shell_which_goes_with_him():
    table = wizard("anti-magic shell", ("4 Heavy Foot", 43, 50), enemies=[("Wizard, slowness", 40, 30)])
    table.choices = ["Let it be"]
    table.cast("anti_magic_shell").turn(2).ahead("red-1", 9)
    with pytest.raises(Refusal, match="anti-magic shell"):
        table.cast("slowness", "red-2", by="blue-1")
    assert table.use("blue-1", "fire_ball", "red-2").turn(3)["red-2"].figures == 4
    assert in_force(table.turn(7)) and not in_force(table.turn(8))


def test_a_caster_who_has_moved_can_only_throw():
    table = wizard("haste", enemies=[("8 Heavy Foot", 40, 40)])
    table.ahead("red-1", 1)
    powers = table.to("red", "Artillery").powers("red-1")
    assert not powers["fire_ball"] and "has moved" in powers["haste"]


@pytest.mark.parametrize(("moves", "lands"), [(False, True), (True, False)])
def test_a_delayed_spell_lands_next_turn_unless_he_moves(moves, lands):
    table = wizard("darkness", grade="Seer")
    table.dice = {"casting": (3, 3)}
    assert not in_force(table.cast("darkness").turn(2))
    if moves:
        table.ahead("red-1", 1)
    assert bool(in_force(table.turn(3))) == lands


def test_a_spell_that_he_keeps_up_ends_under_a_fire_ball_that_he_survives():
    table = wizard("darkness", enemies=[("Seer", 40, 40)])
    table.dice, table.choices = {"saving roll": 6}, ["Let it be"]
    assert in_force(table.cast("darkness"))
    assert "red-1" in table.cast("fire_ball", "red-1", by="blue-1").turn(2) and not in_force(table)


def test_a_counter_spell_stops_a_spell_and_takes_his_turn():
    table = wizard("darkness", enemies=[("Wizard", 40, 40)], grade="Seer")
    table.dice, table.choices = {"counter": (3, 4)}, ["Wizard"]
    assert not table.cast("darkness").state.effects
    assert "casts Darkness" not in table.story and table.state.clock.turn == 2


def test_dispelling_an_elemental_sends_it_back():
    table = wizard("conjure elemental", enemies=[("Wizard", 40, 20)])
    table.dice, table.choices = {"counter": 6}, ["Let it be"]
    table.cast("conjure_elemental/Air Elemental", (40, 55)).to("blue", "Artillery")
    dispel = next(
        power for power in table.phase.powers(table.state, table["blue-1"]) if power.key == "dispel"
    )
    assert not elemental(table.use("blue-1", dispel.kinds[0][0]))


def test_a_duel_counter_uses_its_spell_up():
    table = wizard("darkness", enemies=[("Wizard, wizard light, haste", 40, 20)], counter_spell="duel")
    table.choices = ["Wizard"]
    powers = table.cast("darkness").to("blue", "Artillery", 2).powers("blue-1")
    assert "haste" in powers and "wizard_light" not in powers


def test_a_seers_spells_reach_two_feet():
    with pytest.raises(Refusal, match='reach 24"'):
        wizard("slowness", enemies=[("4 Orcs", 40, 35)], grade="Seer").cast("slowness", "blue-1")


def test_under_castings_he_knows_every_spell_but_can_cast_so_few():
    table = wizard(
        "haste", enemies=[("4 Orcs", 40, 40)], grade="Seer", spell_use="castings", spell_complexity="off"
    )
    table.dice = {"casting": 1}
    assert in_force(table.cast("slowness", "blue-1")) == ["slowness"]
    assert "used all" in table.to("red", "Artillery", 2).powers("red-1")["haste"]


def test_under_the_cap_a_seer_cannot_cast_haste():
    table = wizard("haste", enemies=[("4 Orcs", 40, 40)], grade="Seer", spell_complexity="cap")
    assert "too complex" in table.to("red", "Artillery").powers("red-1")["haste"]


def test_a_called_fire_ball_shows_no_pattern_and_falls_at_the_distance_called():
    table = wizard("haste", enemies=[("4 Orcs", 40, 40)], wizard_aim="called").to("red", "Artillery")
    sighting = table.phase.aiming(table.state, Use("red-1", "fire_ball/15", table.point("blue-1")))
    assert not (sighting.swept.deadly or sighting.forecast)
    with pytest.raises(Refusal):
        table.use("red-1", "fire_ball", "blue-1")
    assert table.use("red-1", "fire_ball/15", "blue-1").turn(2)["blue-1"].figures == 4
    assert "blue-1" not in table.cast("fire_ball/21", "blue-1").turn(3)


def test_undoing_a_spell_undoes_all_that_came_of_it():
    table = wizard("cloudkill", enemies=[("4 Orcs, 4 files", 39, 52)]).to("red", "Artillery")
    before = table.state
    assert "blue-1" not in table.use("red-1", "cloudkill", (40, 10)).turn(3)
    while table.state.effects or table.state.asking or table.state.clock != before.clock:
        table.game.undo()
    assert table.state == before and table["blue-1"].figures == 4


def test_a_spell_on_a_hidden_friend_does_not_give_him_away():
    table = wizard("haste", ("4 Elves", 60, 70)).use("red-2", "vanish").cast("haste", "red-2")
    assert in_force(table) == ["haste"] and not view_of(table.state, Side.BLUE).effects
    assert not [cue for event in table.events if not event.secret for cue in event.cues]


@both_scales
@pytest.mark.parametrize(("seeming", "powers"), [("Ent", []), ("Roc", ["fly"]), ("Wizard", [])])
def test_an_illusion_can_do_nothing_but_move(referee, seeming, powers):
    table = (
        wizard("phantasmal forces", referee=referee).cast(f"phantasmal_forces/{seeming}", (40, 50)).turn(2)
    )
    assert list(table.powers(phantom_of(table).id)) == powers


@both_scales
def test_every_illusion_on_offer_can_be_laid(referee):
    table = wizard("phantasmal forces", referee=referee).to(
        "red", "Artillery" if referee.formation.has_ranks else "Missiles"
    )
    (power,) = (other for other in table.phase.powers(table.state, table["red-1"]) if other.secret)
    assert len(power.kinds) > 45
    assert all(table.phase.aiming(table.state, Use("red-1", key, (40, 40))).order for key, _ in power.kinds)


def test_a_cloud_does_not_enter_a_shell():
    table = wizard(
        "anti-magic shell", ("1 Heavy Foot", 41.5, 58.5), enemies=[("Wizard, cloudkill", 41.5, 45)]
    )
    table.choices = ["Let it be"]
    assert "red-2" in table.cast("anti_magic_shell").cast("cloudkill", (41.5, 61), by="blue-1").turn(5)


def test_troops_stop_at_the_edge_of_a_cloud():
    table = wizard("cloudkill", enemies=[("4 Light Horse", 40, 45)]).cast("cloudkill", (40, 10))
    table.turn(2, "blue").ahead("blue-1", 20)
    assert table["blue-1"].block.pose.y == approx(60 - 1 - 3, abs=0.3)


def test_a_confused_dragon_flies_the_other_way_and_does_not_breathe():
    table = wizard("confusion", ("4 Heavy Foot", 40, 14), enemies=[("Dragon", 40, 31.25)])
    table.cast("confusion", "blue-1").turn(2, "blue").use("blue-1", "fly", (40, 40))
    assert table.point("blue-1") == approx((40, 20))
    assert "confused" in DragonBreath().offer(table.state, table["blue-1"]).why_not
