"""Book of War, 2011: the roster, the author's reported armies, horse archers, and the cap on damage."""

import csv
from pathlib import Path

import pytest
from msgspec.structs import replace

from board.bot import BOTS
from board.bot.model.estimator import estimator_of
from board.bot.player import fight
from board.cli import main
from board.engine.orders import Attack, EndPhase, Move
from board.files.armies import parse_army, read_army
from board.files.lessons import LESSONS, read_lesson
from board.files.locations import ARMIES, SCENARIOS
from board.files.scenarios import read_scenario
from board.games.book_of_war import expected_losses
from board.table.block import Arc
from board.table.march import Go
from board.table.sides import Side
from rules.book_of_war import attack
from rules.book_of_war.attack import FigureContact, FigureShot
from rules.book_of_war.effects import Combatant
from rules.book_of_war.numbers import FAIR
from rules.book_of_war.troops import ROSTER, troops_from
from tests.duel_kit import troops
from tests.table_kit import battle, go_to, phase, rolls_in, unit, with_dice

FIXTURES = Path(__file__).parents[1] / "fixtures" / "book-of-war"


def rows_of(name):
    return list(csv.DictReader((FIXTURES / name).read_text(encoding="utf-8").splitlines()))


GIANTS = troops_from(rows_of("giants.csv")[0], 2011)
PRICED = [row for row in rows_of("reported-armies-2011.csv") if row["points"]]


def test_the_roster_is_the_references():
    listed = [troops_from(row, 2011) for row in rows_of("troops-2011.csv")]
    assert [replace(own, icon="", aliases="") for own in ROSTER] == [replace(row, icon="") for row in listed]


@pytest.mark.parametrize("row", PRICED, ids=[row["army"] for row in PRICED])
def test_a_reported_army_costs_what_is_listed(row):
    army = parse_army("rules: book-of-war\n" + row["troops"].replace("; ", "\n"), "")
    assert army.points == int(row["points"]) <= int(row["budget"])


@pytest.mark.parametrize("name", ["levy", "lancers", "yeomen", "steppe-riders", "city-league", "royal-host"])
def test_a_bundled_army_spends_its_budget(name):
    army = read_army(ARMIES.find(name))
    assert army.points == army.budget


@pytest.mark.parametrize(
    ("name", "budget"), [("pikes-and-crossbows", 200), ("cavalry-clash", 200), ("battle-of-millbrook", 600)]
)
def test_both_sides_of_a_bundled_scenario_spend_its_budget(name, budget):
    opening = read_scenario(SCENARIOS.find(name)).opening(1)
    assert [opening.points(side) for side in Side] == [budget, budget]


@pytest.mark.parametrize("name", ["first-game", "second-game"])
def test_a_reconstructed_game_leaves_too_little_of_200_points_for_another_figure(name):
    opening = read_lesson(LESSONS.bundled()[name]).scenario.opening(1)
    assert all(200 - 4 < opening.points(side) <= 200 for side in Side)


@pytest.mark.parametrize("attackers", ["4 Light Infantry", "3 Heavy Cavalry"])
def test_horse_archers_are_hit_on_four(attackers):
    game = battle([unit(attackers, 20, 24)], [unit("3 Horse Archers", 20, 20, 180)])
    game.give(Move("red-1", (Go(12),)))
    game.give(EndPhase())
    assert rolls_in(game.give(Attack("red-1", "blue-1")))[0].roll.pools[0].need == 4


@pytest.mark.parametrize("side", ["red", "blue"])
def test_horse_archers_make_half_a_move_shoot_and_make_the_other_half(side):
    riders, foot = [unit("3 Horse Archers", 20, 44)], [unit("12 Medium Infantry", 20, 16, 180)]
    game = battle(riders, foot) if side == "red" else battle(foot, riders)
    other = Side(side).other.value
    go_to(game, side, "Move")
    game.give(Move(f"{side}-1", (Go(12),)))
    game.give(EndPhase())
    with_dice(game, Attack(f"{side}-1", f"{other}-1"), (1, 1, 1))
    assert phase(game) == (side, "Split move")
    game.give(Move(f"{side}-1", (Go(24),)))
    assert game.state.units[f"{side}-1"].block.pose.y == pytest.approx(44 - 24)
    assert phase(game) == (other, "Move")


@pytest.mark.parametrize("bot", ["reckless", "captain", "general"])
def test_a_bot_rides_its_horse_archers_back_from_those_who_could_charge_them(bot):
    game = battle([unit("3 Horse Archers", 20, 30)], [unit("12 Light Infantry", 20, 16, 180)])
    game.give(Move("red-1", (Go(6),)))
    game.give(EndPhase())
    game.give(Attack("red-1", "blue-1"))
    assert phase(game) == ("red", "Split move")
    next(fight(game, {side: BOTS[bot]() for side in Side}))
    assert game.history[-1].order == Move("red-1", (Go((24 - 6) / 2, Arc.REAR),))


@pytest.mark.parametrize(
    ("year", "target", "hits"), [(2011, "Archers", 3), (2011, "Heavy Horse", 6), (2023, "Archers", 9)]
)
def test_in_2011_no_die_deals_more_hits_than_its_targets_health(year, target, hits):
    titans = Combatant(
        "a", "Titans", replace(GIANTS, year=year, damage=3, rate=1, range=20, abilities="pikes"), 3
    )
    victims = Combatant("b", target, troops(target, year), 10)
    (melee,) = attack.melee(titans, [FigureContact(victims)] * 3, True, FAIR)
    (volley,) = attack.volley(titans, victims, [FigureShot(5)] * 3, False, FAIR)
    assert melee.hits(3) == volley.hits(3) == hits
    assert attack.pike_strike(titans, victims, 3).hits(3) == hits * (2 if year == 2023 else 1)


def test_a_screen_and_its_friend_each_cap_damage_at_their_own_health():
    giants = Combatant("a", "Giants", replace(GIANTS, rate=1, range=20), 4)
    horse, foot = (Combatant(name, name, troops(name, 2011), 10) for name in ("Light Cavalry", "Archers"))
    blows = attack.volley(giants, horse, [FigureShot(5, screen=foot)] * 4, False, FAIR)
    assert [(blow.target, blow.hits(1)) for blow in blows] == [(horse, 2), (foot, 1)]


def test_a_giants_blow_removes_one_figure_of_men_on_the_table():
    giants = unit("3 Light Infantry", 20, 24)._replace(troop=GIANTS)
    game = battle([giants], [unit("10 Light Infantry, 10 files", 20, 20, 180)])
    game.give(Move("red-1", (Go(12),)))
    game.give(EndPhase())
    with_dice(game, Attack("red-1", "blue-1"), (6, 6, 6), (6, 6))
    assert game.state.units["blue-1"].figures == 10 - 3


def test_the_odds_and_the_bots_expect_a_giant_to_fell_one_figure_a_hit(capsys):
    """Three dice hit leather on 2 or more."""
    main(["odds", "3 hill giants", "10 light infantry", "--troops", str(FIXTURES / "giants.csv")])
    assert "lose 2.50 figures" in capsys.readouterr().out
    giants = unit("3 Light Infantry", 20, 24)._replace(troop=GIANTS)
    state = battle([giants], [unit("10 Light Infantry", 20, 10, 180)]).state
    own, enemy = (estimator_of(state).kind_of(state, each) for each in state.units.values())
    harm = expected_losses.blow(own, 3, enemy, False, False)
    assert harm.damage.mean == pytest.approx(3 * 5 / 6)
