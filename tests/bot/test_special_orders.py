"""Each special order of the historical games, where it is plainly right and where it is plainly wrong."""

import numpy as np
import pytest
from msgspec.structs import replace

from board.bot import BOTS
from board.engine.battle import Battle
from board.engine.events import Put, changed
from board.engine.games import REFEREES
from board.engine.orders import Answer, Attack, Command, EndPhase, Move, SetRouted
from board.engine.visibility import view_of
from board.games.chainmail import counters
from board.table.sides import Side
from tests import table_kit
from tests.bot_kit import apart, orders, reasons, turns
from tests.chainmail_kit import advance
from tests.siege_kit import siege
from tests.table_kit import battle, go_to, unit

MASS, MEN = REFEREES["chainmail"], REFEREES["chainmail-man"]
Captain = BOTS["captain"]
better_bots = pytest.mark.parametrize("bot", [Captain, BOTS["general"]])


def table(red, blue, *pieces, referee=MASS, **options):
    """Each unit is a line, a place and perhaps a heading. Red faces up, and moves first."""
    armies = (
        [unit(*(*placed, heading)[:4], referee) for placed in own] for own, heading in ((red, 0), (blue, 180))
    )
    return battle(*armies, *pieces, referee=referee, size=(96.0, 96.0), **options)


def commands(decisions):
    return [(each.order.unit, each.order.what) for each in decisions if isinstance(each.order, Command)]


SWISS = [("16 Swiss, 8 files", 48, 48)]
ON_BOTH_FLANKS = [("8 Heavy Horse", 32, 49, 90), ("8 Heavy Horse", 64, 49, 270)]


@better_bots
def test_pikes_form_square_between_two_bodies_of_horse(bot):
    game = table(SWISS, ON_BOTH_FLANKS)
    assert "form square, against" in reasons(orders(game, bot()))
    assert game.state.units["red-1"].block.outward


def attacks_on_the_flank(foot, square):
    """The features of the attacks that horse could make, from the side, on some foot."""
    game = table([("8 Heavy Horse", 32, 47, 90)], [(foot, 48, 48)])
    if square:
        blue = game.state.units["blue-1"]
        game = Battle(changed(game.opening, [Put(blue.on(replace(blue.block, outward=True)))]))
        go_to(game, "red", "Move")
    choices = Captain().choices(game.state, game.state.units["red-1"])
    return [choices.features(number) for number in np.flatnonzero(choices.rows["target"] == 1)]


@pytest.mark.parametrize("square", [False, True])
def test_the_captain_knows_that_a_square_has_no_flank(square):
    found = attacks_on_the_flank("16 Heavy Foot, 4 files", square)
    assert found
    assert any(features.on_flank or features.on_rear for features in found) != square


def test_the_captain_sends_no_horse_against_a_hedgehog():
    """Only pole arms can hurt it."""
    assert attacks_on_the_flank("16 Swiss, 4 files", square=False)
    assert not attacks_on_the_flank("16 Swiss, 4 files", square=True)


def test_pikes_form_no_square_against_horse_who_are_all_in_front():
    game = table(SWISS, [("8 Heavy Horse", 42, 32), ("8 Heavy Horse", 54, 32)])
    assert not commands(orders(game, Captain()))


def test_foot_begin_no_square_that_they_would_be_caught_forming():
    """From line it takes ordinary foot two moves, and meanwhile they count as flanked."""
    assert not commands(orders(table([("16 Heavy Foot, 8 files", 48, 48)], ON_BOTH_FLANKS), Captain()))


@pytest.mark.parametrize(("blue", "stays"), [(ON_BOTH_FLANKS, True), ([("8 Heavy Foot", 48, 4)], False)])
def test_a_square_is_kept_only_while_it_is_threatened(blue, stays):
    game = table(SWISS, blue)
    game.give(Command("red-1", "square"))
    go_to(game, "blue", "Move")
    go_to(game, "red", "Move")
    orders(game, Captain())
    assert game.state.units["red-1"].block.outward is stays


@pytest.mark.parametrize(
    ("woods", "closes"), [((), True), ((table_kit.patch("woods", 30, 38, 66, 44),), False)]
)
def test_troops_close_their_order_to_fight_unless_a_wood_is_in_the_way(woods, closes):
    game = table([("16 Heavy Foot, 4 files", 48, 48)], [("16 Heavy Foot", 48, 28)], *woods)
    game.give(Command("red-1", "open order"))
    assert (("red-1", "close order") in commands(orders(game, Captain()))) is closes


@pytest.mark.parametrize(("engine", "opens"), [("Heavy Catapult", True), ("8 Heavy Foot", False)])
def test_archers_open_their_order_under_a_catapult(engine, opens):
    game = table([("12 Archers", 48, 70)], [(engine, 48, 30)])
    assert (("red-1", "open order") in commands(orders(game, Captain()))) is opens


@better_bots
def test_a_gun_waits_for_an_enemy_who_is_coming_into_range(bot):
    game = table([("Light Field Gun", 48, 70)], [("16 Heavy Foot", 48, 32)])
    assert not orders(game, bot())


def test_a_gun_is_brought_up_against_an_enemy_who_never_comes():
    game = table([("Light Field Gun", 48, 70)], [("16 Heavy Foot", 48, 32)])
    turns(game, 7, Captain())
    assert "blue-1" not in game.state.units or apart(game, "red-1", "blue-1") < 36


def test_a_gun_swings_round_to_an_enemy_on_its_flank():
    game = table([("Light Field Gun", 48, 70)], [("16 Heavy Foot", 74, 62, 270)])
    assert "swing round to bear on Heavy Foot" in reasons(orders(game, Captain()))


@pytest.mark.parametrize(("woods", "lobs"), [([table_kit.patch("woods", 40, 56, 56, 62)], True), ([], False)])
def test_a_bombard_lobs_over_a_wood_and_fires_level_down_a_column(woods, lobs):
    game = table([("Bombard", 48, 70)], [("40 Heavy Foot, 5 files", 48, 44)], *woods)
    go_to(game, "red", "Artillery")
    assert (("red-1", "lob") in commands(orders(game, Captain()))) is lobs


def led(red, blue):
    """The commander begins with the last unit, which is the steadiest."""
    game = table([*red, ("4 Mounted Knights", 48, 64)], blue, commanders="on")
    assert game.state.units[f"red-{len(red) + 1}"].get(counters.COMMANDER)
    return game


@better_bots
def test_the_commander_rides_to_troops_who_are_about_to_win_a_fight(bot):
    game = led([("24 Armored Foot, 8 files", 36, 48)], [("20 Heavy Foot, 10 files", 36, 43)])
    assert "The commander rides to Armored Foot, to add to every die" in reasons(orders(game, bot()))


@pytest.mark.parametrize(("horse_at", "rallies"), [(4, True), (38, False)])
def test_the_commander_rallies_fleeing_troops_unless_they_would_be_ridden_down_with_him(horse_at, rallies):
    game = led([("24 Heavy Foot", 36, 50)], [("10 Heavy Horse", 30, horse_at)])
    game.give(SetRouted("red-1", True))
    assert (("red-1", "commander") in commands(orders(game, Captain()))) is rallies


@pytest.mark.parametrize(("y", "enemy_y", "runs"), [(50, 42, True), (50, 10, False), (90, 82, False)])
def test_fleeing_troops_run_on_from_a_pursuer_but_not_off_the_table(y, enemy_y, runs):
    game = table(
        [("12 Light Foot", 48, y, 180), ("4 Heavy Foot", 5, 90)], [("20 Armored Foot", 48, enemy_y + 2)]
    )
    game.give(SetRouted("red-1", True))
    assert bool(commands(orders(game, Captain()))) is runs


@pytest.mark.parametrize(("enemy", "charge"), [("10 Heavy Horse", 18), ("20 Heavy Foot", 12)])
def test_horse_archers_shoot_and_then_ride_off_from_those_who_could_catch_them(enemy, charge):
    game = table([("10 Light Horse Archers, 5 files", 48, 48)], [(enemy, 42, 46 + charge, 0)])
    given = orders(game, Captain())
    assert [type(each.order) for each in given] == [Move, Attack, Move]
    assert "a parting shot" in given[0].why
    assert apart(game, "red-1", "blue-1") > charge


def asked_to_join(red, blue):
    """Red's first unit has attacked, and the second stands beside it."""
    game = table(red, blue)
    game.give(advance("red-1", 6))
    while not (game.state.asking and game.state.asking.question.kind == "joining"):
        asking = game.state.asking
        game.give(Answer((asking.question.standing,)) if asking else EndPhase())
    question = game.state.asking.question
    return question.choices[Captain().decide(view_of(game.state, Side.RED)).order.values[0]]


def test_archers_join_a_melee_that_their_numbers_will_turn():
    red = [("6 Heavy Horse, 3 files", 46, 50), ("12 Archers, 2 files", 50.5, 49)]
    assert asked_to_join(red, [("18 Armored Foot, 9 files", 48, 46)]) == "Join"


def test_a_few_horse_stay_out_of_a_melee_that_is_lost():
    red = [("4 Peasants, 4 files", 46, 50), ("2 Medium Horse", 51, 49)]
    assert asked_to_join(red, [("40 Armored Foot, 12 files", 48, 46)]) == "Stay out"


@pytest.mark.parametrize(
    ("own", "enemy", "changes"),
    [
        ("sword, chain, sidearm mace", "dagger, plate and shield, no sidearm", True),
        ("mace, chain, sidearm sword", "dagger, plate and shield, no sidearm", False),
    ],
)
def test_a_man_takes_up_the_weapon_that_goes_through_his_enemys_armor(own, enemy, changes):
    """Against plate and shield a mace needs 8, and a sword 11."""
    game = table([(own, 48, 48)], [(enemy, 48, 40)], referee=MEN)
    assert (("red-1", "sidearm") in commands(orders(game, Captain()))) is changes


def test_a_man_who_waits_keeps_the_weapon_with_which_he_would_meet_an_attack():
    """His mace would be the better in an attack on plate, but he is alone against four."""
    blue = [("sword, plate, no sidearm", 45 + 2 * file, 38) for file in range(4)]
    game = table([("spear, no armor, sidearm mace", 48, 48)], blue, referee=MEN)
    given = orders(game, BOTS["captain-hold"]())
    assert not game.state.engagements
    assert len(commands(given)) <= 1
    assert "which is better against" not in reasons(given)


@pytest.mark.parametrize(("enemy_y", "changes"), [(24, True), (4, False)])
def test_a_man_who_may_be_charged_takes_up_the_longer_weapon(enemy_y, changes):
    """A spear strikes before a sword can. A rider charges 30", and he himself only 12"."""
    red, blue = (
        [("sword, no armor, sidearm spear", 48, 48)],
        [("sword, no armor, horse, no sidearm", 48, enemy_y)],
    )
    given = orders(table(red, blue, referee=MEN), BOTS["captain-hold"]())
    assert ("take up the spear, to meet an attack" in reasons(given)) is changes


def test_a_man_on_foot_mounts_the_horse_that_he_leads():
    game = table([("mace, chain, horse", 48, 60)], [("sword", 48, 20)], referee=MEN)
    assert not commands(orders(Battle(game.opening, game.history), Captain()))
    game.give(Command("red-1", "dismount"))
    assert ("red-1", "mount") in commands(orders(game, Captain()))


@pytest.mark.parametrize("name", ["reckless", "sentry"])
def test_the_simple_bots_form_no_square(name):
    assert not commands(orders(table(SWISS, ON_BOTH_FLANKS), BOTS[name]()))


@pytest.mark.parametrize(("y", "dismounts"), [(12, True), (24, False)])
def test_a_rider_dismounts_only_for_an_enemy_who_is_up_on_a_wall(y, dismounts):
    game = siege("chainmail-man", [("mace, chain, horse", 9, 4, 180)], [("sword", 9, y, 0)], real_dice=False)
    assert (("red-1", "dismount") in commands(orders(game, Captain()))) is dismounts


@pytest.mark.parametrize("kits", [("sword", "sword, plate and shield"), ("sword, plate and shield", "sword")])
def test_a_swordsman_who_is_beset_fights_the_enemy_that_he_can_kill(kits):
    """He needs 7 against no armor, and 11 against plate and shield."""
    game = table([(kits[0], 47, 52), (kits[1], 49, 52)], [("sword, chain", 48, 46)], referee=MEN)
    planner = game.referee.phase(game.state).drag_rules
    for name in "red-1", "red-2":
        game.give(planner.charge(game.state, game.state.units[name], "blue-1").order)
    while not game.state.asking:
        game.give(EndPhase())
    (choice,) = Captain().decide(view_of(game.state, Side.BLUE)).order.values
    assert (
        game.state.asking.question.choices[choice] == game.state.units[f"red-{kits.index('sword') + 1}"].name
    )


@pytest.mark.parametrize(("y", "rides"), [(31, True), (39, False)])
def test_in_book_of_war_horse_archers_ride_on_only_from_an_enemy_who_could_reach_them(y, rides):
    """Light infantry move 12"."""
    game = battle([unit("4 Horse Archers", 24, y)], [unit("20 Light Infantry", 24, 20, 180)], weather="off")
    game.give(advance("red-1", 2))
    game.give(EndPhase())
    game.give(Attack("red-1", "blue-1"))
    go_to(game, "red", "Split move")
    assert bool(orders(game, Captain())) is rides
    assert apart(game, "red-1", "blue-1") > 12
