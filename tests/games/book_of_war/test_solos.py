"""Leaders, wands and spells in play, what the bot makes of them, and undoing and saving them."""

from math import comb
from pathlib import Path

import pytest

from board.bot.players.reckless import Reckless
from board.engine.door import why_not
from board.engine.movement.drag import Drag
from board.engine.orders import Answer, Attack, EndPhase, Move, Refusal, SetRouted, Use
from board.engine.referee import Matchup
from board.engine.visibility import view_of
from board.files.armies import parse_army, parse_units
from board.table.errors import BadInput
from board.table.march import Go
from board.table.sides import Side
from tests.games.book_of_war.kit import ATTACK, EDITION, attacking, blue, harm, next_turn, pools, red, table
from tests.table_kit import assert_sound, go_to, patch, with_dice

LED = "4 Light Foot, led by Lord, 12th Level"
HILL = patch("hill", 10, 10, 16, 16)


def test_a_list_prices_a_leader_with_his_unit():
    army = parse_army(f"rules: book-of-war-2023\n{LED}\n2 Red Dragon", "")
    assert [unit.figures for unit in army.units] == [4, 1, 1]
    assert army.points == 4 * 4 + 65 + 2 * 80
    game = table([red(LED)], [blue("1 Titan", y=4)])
    assert game.opening.points(Side.RED) == game.state.points(Side.RED) == 81


def test_a_leader_adds_his_attacks():
    game = attacking(LED, "10 Heavy Foot, 5 files")
    assert pools(with_dice(game, ATTACK, [1] * 4, [1] * 3)) == [(4, 6), (3, 1)]
    assert harm(game) == (7, 0)


def test_a_leader_is_the_one_figure_that_fights_a_solo():
    assert pools(with_dice(attacking(LED, "1 Titan"), ATTACK, [1])) == [(1, 1)]


def test_a_giant_leader_throws_his_own_stones():
    game = attacking("4 Light Foot, led by Cloud Giant", "5 Heavy Foot", gap=15)
    with_dice(game, ATTACK, [1])
    assert harm(game) == (4, 0)


def test_a_led_unit_moves_at_the_slower_rate():
    game = table([red("2 Light Horse, led by Lord, 9th Level", y=40)], [blue("1 Light Foot", 2, 2)])
    game.give(Move("red-1", (Go(24),)))
    assert game.state.units["red-1"].block.pose.y == pytest.approx(31)


@pytest.mark.parametrize("throws", [[[6, 6, 6, 6]], [[6, 6, 6, 1], [1, 1]]], ids=["destroyed", "routed"])
def test_a_leader_is_safe_until_his_unit_is_gone_or_routed(throws):
    game = attacking("4 Light Foot", LED)
    assert len(game.state.army(Side.BLUE)) == 2
    with_dice(game, ATTACK, *throws)
    assert [unit.name for unit in game.state.army(Side.BLUE) if not unit.routed] == [
        "Blue Heavy Foot",
        "Lord, 12th Level",
    ]
    assert_sound(game)


def test_a_leader_leaves_a_unit_that_the_referee_routs():
    game = table([red(LED)], [blue("1 Titan", y=4)])
    game.give(SetRouted("red-1", True))
    assert game.state.points(Side.RED) == 65


def test_a_solo_dropped_on_a_unit_joins_it_and_gains_no_move_by_leaving():
    game = table([red("4 Light Foot"), red("1 Lord, 9th Level", y=29.65)], [blue("1 Titan", y=4)])
    state = game.state
    plan = game.referee.phase(state).drag_rules.drag(state, [state.units["red-2"]], Drag((0, -5), (24, 24.4)))
    game.give(plan.order)
    assert game.state.units["red-1"].leader.id == "red-2"
    game.give(Move("red-1", (Go(12),)))
    assert game.state.units["red-1"].block.pose.y == pytest.approx(24 - (9 - 4))
    game.give(Use("red-1", "leave"))
    assert "whole move" in why_not(game.state, Move("red-2", (Go(1),)))
    assert_sound(game)


def test_a_solo_cannot_join_from_afar_or_a_unit_that_is_led():
    game = table([red(LED, 20), red("4 Light Foot", y=10), red("1 Lord, 9th Level")], [blue("1 Titan", y=4)])
    assert "already have a leader" in why_not(game.state, Use("red-3", "join", (20, 24.4)))
    assert "can't get within" in why_not(game.state, Use("red-3", "join", (24, 10.4)))
    assert "no place" in why_not(game.state, Use("red-3", "join", (float("nan"), 1)))


@pytest.mark.parametrize(
    ("target", "gap", "throws", "after"),
    [
        ("6 Light Foot, 6 files", 6, [], (4, 0)),
        ("2 Fire Giants", 6, [], (1, 1)),
        ("12 Light Foot, 4 files", 12, [[1, 2], [3, 3]], (11, 0)),
        ("10 Light Foot, 4 files", 12, [[1, 2], [1, 2]], (9, 0)),
        ("4 Light Foot", 12, [[1, 2], [1, 3]], (3, 0)),
        ("12 Light Foot, 2 files", 13, [[6, 3], [6, 4]], (11, 0)),
        ("1 Titan", 5, [[3, 3], [5, 1]], (1, 0)),
        ("1 Titan", 5, [[3, 3], [4, 1]], (0, 0)),
    ],
)
def test_a_bolt_lands_if_it_strays_by_no_more_than_half_the_depth(target, gap, throws, after):
    game = attacking("1 Wizard, 11th Level", target, gap=gap)
    with_dice(game, ATTACK, *throws)
    assert harm(game) == after
    assert not game.state.units["red-1"].hidden


def test_an_embedded_wizard_casts_and_his_unit_still_shoots():
    game = attacking("4 Crossbows, led by Wizard, 12th Level", "20 Heavy Foot", gap=5)
    game.give(Use("red-1", "death", (24, 18.9)))
    assert harm(game) == (16, 0)
    assert "already" in why_not(game.state, Use("red-1", "wand", (24, 18.9)))
    assert pools(game.give(ATTACK))[0] == (4, 6)
    next_turn(game)
    assert [
        power.key for power in game.referee.phase(game.state).powers(game.state, game.state.units["red-1"])
    ] == ["wand"]


def test_ending_the_phase_warns_of_a_leaders_unused_wand():
    game = attacking("4 Light Foot, led by Wizard, 11th Level", "20 Heavy Foot", gap=5)
    assert game.referee.phase(game.state).warning(game.state) == "Wizard, 11th Level can still attack."


def test_death_deals_four_hits_to_health_eight():
    game = attacking("1 Wizard, 12th Level", "2 Hill Giants", gap=20)
    game.give(Use("red-1", "death", (24, 3.9)))
    assert harm(game) == (2, 4)


@pytest.mark.parametrize(
    ("target", "gap", "why"),
    [
        ("1 Stone Giants", 10, "too mighty"),
        ("1 Cloud Giant", 10, "too mighty"),
        ("4 Ogres", 24.5, "out of range"),
    ],
)
def test_death_spares_the_mighty_and_the_distant(target, gap, why):
    game = table([red("1 Wizard, 12th Level", y=40)], [blue(target, y=40 - gap)])
    game.give(EndPhase())
    assert why in why_not(game.state, Use("red-1", "death", (24, 39.9 - gap)))


def test_magic_needs_sight_and_no_more_than_half_a_move():
    game = attacking("1 Wizard, 12th Level", "4 Ogres", patch("woods", 10, 18, 40, 21), gap=10)
    assert "can see no part" in why_not(game.state, ATTACK)
    game = table([red("1 Wizard, 12th Level")], [blue("4 Ogres", y=10)])
    game.give(Move("red-1", (Go(6.1),)))
    with pytest.raises(Refusal, match="more than half"):
        game.referee.prospect(game.state, *game.state.units.values())


@pytest.mark.parametrize(("caster", "casts"), [("1 Storm Giant", 1), ("1 Titan", 2)])
def test_control_weather_goes_a_step_at_a_time(caster, casts):
    game = attacking(caster, "4 Light Foot", gap=10, weather="sunny")
    assert "no drier" in why_not(game.state, Use("red-1", "drier"))
    for weather in ["Cloudy", "Rain"][:casts]:
        game.give(Use("red-1", "wetter"))
        assert game.referee.conditions(game.state).startswith(weather)
        next_turn(game)
    assert "can't do that" in why_not(game.state, Use("red-1", "drier"))


def test_move_earth_shifts_a_hill_six_inches_and_undo_puts_it_back():
    game = attacking("1 Titan", "4 Light Foot", HILL, gap=10)
    before = game.state
    game.give(Use("red-1", "earth", (13, 13), (13, 40)))
    assert [game.state.survey.height_at((13, y)) for y in (15.9, 16.1, 21.9, 22.1)] == [0, 1, 1, 0]
    game.undo()
    assert game.state == before


def bot_orders(game):
    """Those of Red's turn."""
    bot, orders = Reckless(), []
    while game.referee.acting(game.state) is Side.RED and not game.state.result:
        orders.append(bot.decide(view_of(game.state, Side.RED)).order)
        game.give(orders[-1])
    return orders


@pytest.mark.parametrize(
    ("reds", "blues", "weather", "power"),
    [
        ([red("1 Red Dragon")], [blue("2 Trolls", y=6)], "cloudy", "fly"),
        ([red("3 Unicorn Warriors", y=40)], [blue("12 Archers", y=8)], "cloudy", "teleport"),
        ([red("1 Lord, 9th Level", y=28), red("8 Medium Foot")], [blue("2 Trolls", y=4)], "cloudy", "join"),
        ([red("1 Wizard, 11th Level")], [blue("2 Trolls", y=19)], "cloudy", "wand"),
        ([red("1 Lich & Wyvern")], [blue("8 Heavy Foot", y=6)], "cloudy", "death"),
        ([red("1 Storm Giant")], [blue("40 Orc Medium Foot", y=10)], "cloudy", "drier"),
        ([red("1 Storm Giant")], [blue("8 Heavy Horse", y=10)], "cloudy", "wetter"),
        (
            [red("1 Titan"), red("4 Heavy Foot", 13, 19)],
            [blue("8 Men Elite Knights, 8 files", 13, 19), blue("9 Light Foot", 40, 10)],
            "sunny",
            "earth",
        ),
    ],
)
def test_the_bot_uses_what_it_is_given(reds, blues, weather, power):
    orders = bot_orders(table(reds, blues, patch("hill", 10, 8, 16, 14.5), weather=weather))
    assert power in [order.power for order in orders if isinstance(order, Use)]


def test_the_bots_horse_archers_fall_back_after_shooting():
    game = table([red("4 Horse Archers", y=40)], [blue("8 Light Foot", y=16)])
    kinds = [type(order) for order in bot_orders(game)]
    assert kinds[:4] == [Move, EndPhase, Attack, Move]


def odds(attackers, defenders, inches=None, charge=False):
    first, second = (parse_units(line, EDITION)[0][:2] for line in (attackers, defenders))
    return EDITION.odds(Matchup(first, second, inches, charge=charge)).loss_odds[0]


def test_the_odds_of_a_dragon_cover_fear_breath_and_bite():
    stands = 15 / 36
    unit_odds = odds("1 Red Dragon", "10 Light Foot")
    assert unit_odds.losses == pytest.approx([1 - stands, 0, stands])
    assert unit_odds.broken == pytest.approx(1 - stands + stands * 3 / 36)


def test_the_odds_of_a_wand_a_shot_at_a_solo_and_a_damage_bonus():
    assert odds("1 Wizard, 11th Level", "5 Light Foot", 20).losses == pytest.approx(
        [25 / 36, 10 / 36, 1 / 36]
    )
    assert odds("6 Crossbows", "1 Red Dragon", 5).broken == pytest.approx(1 - (1 - 1 / 6 * 2 / 6) ** 6)
    assert odds("6 Crossbows", "1 Lich & Wyvern", 5).losses == (1.0,)
    ways = [comb(3, hits) * (2 / 3) ** hits * (1 / 3) ** (3 - hits) for hits in range(4)]
    assert odds("3 Ogres", "8 Light Foot").losses == pytest.approx([*ways[:2], 0, *ways[2:]])


def test_a_monster_of_the_players_own_is_one_row(tmp_path):
    manual = (Path(__file__).parents[3] / "docs/troop-files.md").read_text(encoding="utf-8")
    rows, listed = (manual.split(f"```{kind}\n")[1].split("```")[0] for kind in ("csv", "text"))
    (tmp_path / "monsters.csv").write_text(rows, encoding="utf-8")
    hounds = parse_army(listed, "", folder=tmp_path).units[0]
    game = table([hounds._replace(pose=red(LED).pose)], [blue("12 Heavy Foot, 6 files")])
    go_to(game, "red", "Attack")
    game.give(ATTACK)
    assert game.state.asking.question.kind == "breathing"
    game.give(Answer((0,)))
    assert harm(game)[0] <= 12 - 3 * 2


@pytest.mark.parametrize(
    ("rules", "cells", "why"),
    [
        ("book-of-war-2023", "5,flihgt 24", 'unknown ability "flihgt"'),
        ("book-of-war-2023", "5,breath 9", 'written "breath KIND N"'),
        ("book-of-war-2023", "5,flight far", "whole number"),
        ("book-of-war-2023", "0,", "health must be a whole number from 1"),
    ],
)
def test_a_bad_row_is_refused_with_its_place_and_cause(tmp_path, rules, cells, why):
    rows = f"name,cost,move,armor,health,abilities\nYeti,20,9,5,{cells}\n"
    (tmp_path / "own.csv").write_text(rows, encoding="utf-8")
    with pytest.raises(BadInput, match=f"own.csv.*line 2.*{why}"):
        parse_army(f"rules: {rules}\ntroops: own.csv\n2 Yeti", "", folder=tmp_path)
