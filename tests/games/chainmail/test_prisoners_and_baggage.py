"""Prisoners and baggage, with cases 15 and 16 of the siege rules."""

import pygame
import pytest

from board.engine.battle import HUMAN, Battle
from board.engine.orders import RealDice, SetFigures, SetRouted, Use
from board.engine.play import Play
from board.engine.visibility import view_of
from board.files.saves import Game, read_save, write_save
from board.games.chainmail import counters
from board.games.chainmail.mass.baggage import path_of
from board.games.chainmail.mass.captives import escape, hold
from board.games.chainmail.mass.measure.volley import measure_volley
from board.games.chainmail.queries import body_of, guards_of
from board.lab.trials.ledger import Cause, DamageLedger
from board.review.record import BattleRecord
from board.review.unit_results import unit_results
from board.table.geometry import between
from board.table.sides import Side
from board.view.battle.curtain import Curtain
from rules.chainmail import post_melee, prisoners
from rules.procedure import carry_out
from tests import table_kit
from tests.chainmail_kit import CHAINMAIL, battle, end, get, next_turn, ones, play, story, unit
from tests.games.chainmail.test_worked_cases import FIGHT, melee, sums
from tests.view.player import Player

RESULTS = {row.result: row for row in post_melee.RESULTS}


def case_1(horse="10 Heavy Horse, 10 files"):
    """The horse kill 8 of 20 foot and drive them back, and the two sides roll 4 and 2 for prisoners."""
    game = melee(horse, "20 Heavy Foot, 10 files", prisoners="on")
    return game, play(game, FIGHT, [6] * 8 + ones(22), [6, 6], [3], [4], [2])


def test_case_15_horse_take_both_dice_of_foot_who_are_then_removed_without_a_roll():
    game, events = case_1()
    assert get(game, "red-1").get(counters.PRISONERS) == {"Heavy Foot": 6}
    assert guards_of(get(game, "red-1")) == 2
    assert "can bear no more: 14 of 20 lost" in story(events) and "blue-1" not in game.state.units
    foot = unit_results(BattleRecord(game), Side.BLUE)[0]
    assert (foot.killed, foot.fled, foot.remark) == (8, 12, "6 captured")


@pytest.mark.parametrize(
    ("winners", "losers", "result", "dice", "taken"),
    [
        (["Heavy Foot"], ["Heavy Horse"], "retreat", (2, 5), 1),
        (["Heavy Foot"], ["Heavy Horse"], "fall_back", (5, 2), 3),
        (["Swiss"], ["Heavy Foot"], "rout", (3, 6), 5),
        (["Light Horse"], ["Heavy Horse"], "fall_back", (3, 6), 3),
        (["Light Horse", "Heavy Foot"], ["Heavy Foot"], "fall_back", (3, 6), 3),
    ],
)
def test_case_15_the_table_of_prisoners(winners, losers, result, dice, taken):
    def bodies(names):
        game = battle([unit(f"4 {name}", 10 + 10 * at, 40) for at, name in enumerate(names)], [])
        return [body_of(game.state, each) for each in game.state.army(Side.RED)[:-1]]

    faces = iter(dice)
    procedure = prisoners.taken(bodies(winners), bodies(losers), RESULTS[result])
    assert carry_out(procedure, lambda roll: next(faces))[0] == taken


def surrendering(winners):
    """40 figures of rating 4 or more outweigh 4 light foot by over 100, whatever the blows."""
    game = melee(f"40 {winners}, 4 files", "4 Light Foot, 4 files", prisoners="on")
    game.give(RealDice(False))
    return game, play(game, FIGHT)


def test_a_surrender_hands_over_everyone():
    game, events = surrendering("Peasants")
    foot = unit_results(BattleRecord(game), Side.BLUE)[0]
    assert "surrender" in story(events)
    assert get(game, "red-1").get(counters.PRISONERS) == {"Light Foot": 4 - foot.killed}


def test_turks_kill_their_prisoners():
    game, events = surrendering("Janissaries")
    assert "give no quarter" in story(events) and not get(game, "red-1").has(counters.PRISONERS)
    assert unit_results(BattleRecord(game), Side.BLUE)[0].killed == 4


def test_without_the_option_nobody_is_taken():
    game = melee("10 Heavy Horse, 10 files", "20 Heavy Foot, 10 files")
    events = play(game, FIGHT, [6] * 8 + ones(22), [6, 6], [3], [6, 6])
    assert get(game, "blue-1").figures == 12 and "Prisoners" not in dict(sums(events))


def test_guards_do_not_count_for_morale():
    game, _ = case_1()
    party = post_melee.Party("Red", [body_of(game.state, get(game, "red-1"))], 0)
    assert party.standing == (0, 8 - 2, (8 - 2) * 9)


def test_guards_do_not_shoot():
    game = battle([unit("10 Archers, 5 files", 40, 48)], [unit("20 Light Foot", 40, 40, 180)], prisoners="on")
    state, archers = game.state, get(game, "red-1").set(counters.PRISONERS, {"Light Foot": 11})
    assert measure_volley(state, archers, get(game, "blue-1")).volley.firers == 10 - 3


@pytest.mark.parametrize("order", [SetFigures("red-1", 1), SetRouted("red-1", True)])
def test_prisoners_escape_from_captors_who_are_too_few_or_flee(order):
    game, _ = case_1()
    before = game.state.points(Side.BLUE)
    game.give(RealDice(False))
    game.give(order)
    next_turn(game)
    (escaped,) = [each for each in game.state.army(Side.BLUE) if each.name == "Escaped Heavy Foot"]
    assert (escaped.figures, escaped.mustered) == (6, 6) and not escaped.get(counters.HALTED)
    assert game.state.points(Side.BLUE) == before + 6 * 2
    assert not any(each.has(counters.PRISONERS) for each in game.state.units.values())
    table_kit.assert_sound(game)


def test_prisoners_who_escape_are_counted_once_and_with_their_own_unit():
    """Of 20 foot at 2 points, 8 were killed, 6 fled and 6 were taken."""
    game, _ = case_1()
    game.give(RealDice(False))
    game.give(SetFigures("red-1", 1))
    next_turn(game)
    foot, *others = unit_results(BattleRecord(game), Side.BLUE)
    assert (foot.figures, foot.killed, foot.fled, foot.captured, foot.standing) == (20, 8, 6, 0, 6)
    assert not any(other.name.startswith("Escaped") for other in others)
    losses = DamageLedger(game.opening, game.events).losses(Side.BLUE)
    assert {loss.cause: loss.points for loss in losses} == {Cause.MELEE: 16, Cause.ROUT: 12}


def test_a_gunner_who_escapes_brings_no_gun_with_him():
    game = battle([unit("10 Heavy Foot", 40, 48)], [unit("Light Field Gun", 40, 20, 180)], prisoners="on")
    captor, *_ = hold(game.state, get(game, "red-1"), get(game, "blue-1"), 2)
    scratch = Play(game.state)
    escape(scratch, captor)
    assert scratch.state.units.keys() == game.state.units.keys() and "scatters" in story(scratch.events)


def camps(red, blue, *pieces):
    """Blue's path is the 6" about x = 48 on the north edge, and Red's is in its far corner."""
    game = table_kit.battle(red, blue, *pieces, size=(96.0, 96.0), referee=CHAINMAIL, baggage="on")
    for name, point in ("red-1", (0.0, 96.0)), ("blue-1", (48.0, 9.0)):
        assert game.referee.phase(game.state).name == "Baggage"
        game.give(Use(name, "baggage", point))
        end(game)
    return game


GARRISON = "10 Heavy Foot, 10 files", 40, 9, 180
RESERVE = "4 Armored Foot, 4 files", 53, 8, 180


def test_case_16_looters_and_pursuers_leave_and_the_camp_is_plundered():
    """The AF are 7" away and move 6". Blue has 20 + 10 + 54 x 5 = 300 points."""
    red = [unit("8 Light Horse", 48, 23), unit("2 Armored Foot", 90, 90)]
    game = camps(red, [unit(*GARRISON), unit(*RESERVE), unit("54 Heavy Horse, 18 files", 12, 50, 180)])
    points = {side: game.state.points(side) for side in Side}
    assert points[Side.BLUE] == 300
    next_turn(game)
    assert {gone.id for gone, _ in game.state.departed} == {"red-1", "blue-1"}
    assert (game.state.points(Side.RED), game.state.points(Side.BLUE)) == (points[Side.RED], 270)


@pytest.mark.parametrize(("horse", "y", "left", "lost"), [(8, 24.5, 0, 0), (6, 23, 2, 0), (7, 23, 2, 3)])
def test_a_path_is_found_from_within_a_move_and_saved_by_stronger_pursuers(horse, y, left, lost):
    game = camps(
        [unit(f"{horse} Light Horse", 48, y), unit("2 Armored Foot", 90, 90)],
        [unit(*GARRISON), unit(*RESERVE)],
    )
    next_turn(game)
    assert (len(game.state.departed), game.state.points(Side.BLUE)) == (left, 30 - lost)
    assert bool(path_of(view_of(game.state, Side.RED), Side.BLUE)) == bool(left)


def test_nobody_leaves_while_the_way_to_the_path_is_blocked():
    game = camps([unit("8 Light Horse", 48, 23)], [unit("10 Heavy Foot, 10 files", 48, 9, 180)])
    next_turn(game)
    assert path_of(view_of(game.state, Side.RED), Side.BLUE) and not game.state.departed


def test_a_battle_that_a_whole_army_leaves_is_decided_on_points():
    game = camps([unit("8 Light Horse", 48, 23)], [unit(*GARRISON), unit(*RESERVE)])
    while not game.state.result:
        end(game)
    assert (
        game.state.result.winner is Side.BLUE and "27 points standing against 24" in game.state.result.reason
    )


def test_the_path_is_saved_and_stays_secret(tmp_path):
    game = camps([unit("8 Light Horse", 48, 80)], [unit(*GARRISON)])
    write_save(tmp_path / "save.json", Game(game, dict.fromkeys(Side, HUMAN)))
    state = read_save(tmp_path / "save.json").battle.state
    assert {round(x) for x, _ in path_of(view_of(state, Side.BLUE), Side.BLUE)} == {45, 51}
    assert path_of(view_of(state, Side.RED), Side.BLUE) is None


def test_a_secret_path_does_not_make_a_side_wait_in_fire_phases_with_nothing_to_shoot():
    game = camps([unit("8 Light Horse", 48, 80)], [unit(*GARRISON)])
    waited_in = set()
    while game.state.clock.turn == 1 and not game.state.asking:
        waited_in.add(game.referee.phase(game.state).name)
        end(game)
    assert waited_in == {"Move"}


def test_each_player_clicks_a_path_behind_the_curtain():
    opening = table_kit.battle(
        [unit("8 Light Horse", 24, 44)], [unit(*GARRISON)], referee=CHAINMAIL, baggage="on"
    ).opening
    player = Player(Game(Battle(opening), dict.fromkeys(Side, HUMAN)))
    for side, x, y in (Side.RED, 10, 48), (Side.BLUE, 30, 0):
        player.settle()
        assert isinstance(player.top, Curtain)
        player.key(pygame.K_RETURN)
        player.settle()
        assert player.app.pointer == (640, 360) and player.screen.camera.zoom == 1, "nothing tells of Red's"
        player.click(player.pixel(x, 24))
        player.screen.camera.zoom_at(player.app.pointer, 2)
        middle = between(*path_of(player.state, side)[2:])
        assert middle == pytest.approx((x, y), abs=0.2)
        player.end_phase()
