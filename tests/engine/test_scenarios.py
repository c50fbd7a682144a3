"""Arrivals, ambushes, briefings, objectives and missions, in every rule set."""

import pytest

from board.bot import BOTS
from board.bot.player import fight
from board.engine.battle import Battle
from board.engine.missions import MISSIONS
from board.engine.orders import Answer, Attack, EndPhase, Refusal, SetFigures, Shift, Spot
from board.engine.visibility import can_see, public_view, view_of
from board.files.saves import Game, read_save, write_save
from board.review.record import BattleRecord, Viewer
from board.review.unit_results import unit_results
from board.table.errors import BadInput
from board.table.geometry import Pose
from board.table.sides import Side
from tests.bot_kit import MARCHING_BOTS
from tests.scenario_kit import FOOT, begun, pass_until, scenario
from tests.table_kit import go_to

every_game = pytest.mark.parametrize("rules", FOOT)
RED, BLUE = "{unit = FOOT, at = [10, 30]}", "{unit = FOOT, at = [38, 5]}"


def units_of(state, stem):
    return [unit for name, unit in state.units.items() if name.partition(".")[0] == stem]


def remove(game, stem):
    if game.state.asking:
        game.give(Answer((0,)))
    for unit in units_of(game.state, stem):
        game.give(SetFigures(unit.id, 0))


def fought(game, red="captain", blue="captain"):
    list(fight(game, {Side.RED: BOTS[red](), Side.BLUE: BOTS[blue]()}))
    return game.state.result


def against_an_idle_enemy(game, bot):
    player = BOTS[bot]()
    while not game.state.result:
        side = game.referee.acting(game.state)
        thinks = side is Side.RED or game.state.asking
        game.give(player.decide(view_of(game.state, side)).order if thinks else EndPhase())
    return game.state.result


@every_game
@pytest.mark.parametrize(("edge", "heading"), [("west", 90), ("north", 180), ("east", 270), ("south", 0)])
def test_a_unit_comes_on_in_its_turn_with_its_back_to_its_edge(rules, edge, heading):
    game = begun(f'{RED}, {{unit = FOOT, turn = 3, edge = "{edge}"}}', BLUE, rules)
    pass_until(game, 2)
    assert not units_of(game.state, "red-2")
    pass_until(game, 3)
    units = units_of(game.state, "red-2")
    xs, ys = zip(*(corner for unit in units for corner in unit.block.corners), strict=True)
    assert 0 <= {"west": min(xs), "north": min(ys), "east": 48 - max(xs), "south": 36 - max(ys)}[edge] < 0.5
    assert {unit.block.pose.heading for unit in units} == {heading}
    assert sum(unit.figures for unit in units) == int(FOOT[rules].split()[0])


def test_a_roll_of_four_brings_half_on_in_the_first_turn_and_a_quarter_in_the_next():
    turns = []
    for seed in range(120):
        game = begun(f"{RED}, {{unit = FOOT, turn = 1, roll = 4}}", BLUE, seed=seed)
        pass_until(game, 1)
        first = "red-2" in game.state.units
        pass_until(game, 2)
        turns.append(1 if first else 2 if "red-2" in game.state.units else 3)
    assert abs(turns.count(1) - 60) < 17  # three standard deviations
    assert abs(turns.count(2) - 30) < 15


def test_a_unit_whose_place_is_taken_comes_on_near_it_and_clear_of_the_enemy():
    game = begun(f"{RED}, {{unit = FOOT, turn = 2, at = [20, 18]}}", "{unit = FOOT, at = [20, 19]}")
    pass_until(game, 2)
    x, y, _ = game.state.units["red-2"].block.pose
    assert 2 <= abs(x - 20) + abs(y - 18) <= 6
    assert not game.state.engagements


@every_game
def test_a_side_with_troops_to_come_has_not_lost_until_they_are_gone_too(rules):
    game = begun(f"{RED}, {{unit = FOOT, turn = 4}}", BLUE, rules)
    pass_until(game, 1)
    remove(game, "red-1")
    pass_until(game, 4)
    assert not game.state.result
    remove(game, "red-2")
    pass_until(game, 6)
    assert game.state.result.winner is Side.BLUE


@every_game
@pytest.mark.parametrize("bot", MARCHING_BOTS)
def test_bots_play_when_the_table_begins_empty(rules, bot):
    game = begun("{unit = FOOT, turn = 2}", "{unit = FOOT, turn = 3}", rules, "turn_limit = 4")
    fought(game, bot, bot)
    assert not game.state.reserves


@every_game
def test_the_enemy_sees_nothing_of_a_reserve_or_its_rolls(rules):
    games = [
        begun(f"{RED}, {{unit = FOOT, {terms}}}", BLUE, rules, seed=2)
        for terms in ('turn = 1, roll = 6, edge = "west"', "turn = 9")
    ]
    for game in games:
        pass_until(game, 2)
        assert game.state.reserves
    assert any("delayed" in event.headline for event in games[0].events)
    assert view_of(games[0].state, Side.BLUE) == view_of(games[1].state, Side.BLUE)
    logs = [[event.headline for event in game.events if can_see(event, [Side.RED])] for game in games]
    assert logs[0] == logs[1]


def test_a_private_briefing_is_in_its_own_sides_view_alone():
    written = scenario(RED, BLUE)._replace(briefings={Side.RED: "Flank them.", Side.BLUE: "Stand."})
    state = Battle(written.opening(1)).state
    assert view_of(state, Side.BLUE).briefings == {Side.BLUE: "Stand."}
    assert not public_view(state).briefings


@every_game
def test_an_ambush_is_unseen_until_it_shoots(rules):
    game = begun("{unit = BOWS, at = [24, 20], hidden = true}", "{unit = FOOT, at = [24, 14]}", rules)
    pass_until(game, 2)
    assert not view_of(game.state, Side.BLUE).army(Side.RED)
    go_to(game, "red", "Attack" if "book" in rules else "Missiles")
    events = game.give(Attack("red-1", game.state.army(Side.BLUE)[0].id))
    assert events[0].headline.startswith("In sight")
    assert all(can_see(event, [Side.RED]) for event in events if event.headline)
    assert view_of(game.state, Side.BLUE).army(Side.RED)


@every_game
@pytest.mark.parametrize(("inches", "found"), [(1.9, True), (2.1, False)])
def test_an_ambush_is_found_by_an_enemy_within_two_inches(rules, inches, found):
    game = begun("{unit = BOWS, at = [24, 20], hidden = true}", "{unit = BOWS, at = [24, 5]}", rules)
    pass_until(game, 1)
    game.give(Shift((Spot("blue-1", Pose(24, 20 - inches, 180), game.state.units["blue-1"].block.files),)))
    assert game.state.units["red-1"].hidden is not found


def test_a_refused_order_does_not_spring_an_ambush():
    game = begun("{unit = FOOT, at = [24, 30], hidden = true}", BLUE)
    with pytest.raises(Refusal):
        game.give(Attack("red-1", "blue-1"))
    assert game.state.units["red-1"].hidden


@every_game
@pytest.mark.parametrize("task", ['side = "red", slay', 'side = "blue", protect'])
def test_the_battle_ends_with_the_named_unit(rules, task):
    top = f'objectives = [{{{task} = "the guard"}}]'
    guard = f"{{unit = '{FOOT[rules]}, \"The Guard\"', at = [10, 5]}}"
    game = begun(RED, f"{BLUE}, {guard}", rules, top)
    pass_until(game, 2)
    assert not game.state.result
    remove(game, "blue-2")
    assert game.state.result.winner is Side.RED


@pytest.mark.parametrize("task", ['side = "red", slay', 'side = "blue", protect'])
def test_whoever_keeps_the_named_unit_alive_wins_when_time_is_up(task):
    top = f'victory = "objective"\nturn_limit = 2\nobjectives = [{{{task} = "Archers"}}]'
    game = begun(f"{RED}, {{unit = FOOT, at = [20, 30]}}", "{unit = BOWS, at = [24, 5]}", top=top)
    pass_until(game, 3)
    assert game.state.result.winner is Side.BLUE


@every_game
def test_units_at_the_exit_march_off_and_win_once_there_are_enough(rules):
    red = "{unit = FOOT, at = [8, 0.5]}, {unit = FOOT, at = [20, 2.6]}"
    each = scenario(red, BLUE, rules).armies[Side.RED].points / 2
    top = 'objectives = [{{side = "red", exit = "north", points = {}}}]'.format
    short, enough = (begun(red, BLUE, rules, top(points)) for points in (each + 1, 1))
    for game in short, enough:
        pass_until(game, 3)
    assert enough.state.result.winner is Side.RED
    assert not short.state.result and units_of(short.state, "red-2")
    assert len(units_of(short.state, "red-1")) < len(units_of(short.opening, "red-1"))
    assert short.state.points(Side.RED) == 2 * each
    assert not any("morale" in event.headline for event in short.events)


@every_game
@pytest.mark.parametrize("bot", MARCHING_BOTS)
@pytest.mark.parametrize(
    ("mission", "ending"), [("hold-the-hill", "has held"), ("breakthrough", "north edge")]
)
def test_bots_gain_a_missions_objective_against_a_distant_enemy(rules, bot, mission, ending):
    game = begun(
        RED, "{unit = FOOT, at = [45, 2]}, {unit = FOOT, turn = 20}", rules, f'mission = "{mission}"'
    )
    result = against_an_idle_enemy(game, bot)
    assert result.winner is Side.RED
    assert ending in result.reason


@pytest.mark.parametrize("bot", MARCHING_BOTS)
def test_bots_go_for_the_unit_to_be_slain_and_not_the_nearest(bot):
    top = 'objectives = [{side = "red", slay = "Archers"}]'
    blue = "{unit = FOOT, at = [44, 20]}, {unit = BOWS, at = [4, 4]}"
    game = begun('{unit = "6 Heavy Cavalry", at = [24, 32]}', blue, top=top)
    assert against_an_idle_enemy(game, bot).reason == "Blue has lost Archers."
    assert "blue-1" in game.state.units


@pytest.mark.parametrize("mission", MISSIONS)
def test_a_missions_battle_is_saved_and_reopened_whole(mission, tmp_path):
    army = "FOOT, BOWS, {unit = FOOT, hidden = true}, FOOT"
    table, turns = ("curtain-wall", 3) if mission == "siege" else ("open-field", 8)
    game = begun(army, army, top=f'mission = "{mission}"\nturn_limit = {turns}', table=table)
    fought(game)
    write_save(tmp_path / "save.json", Game(game, {}))
    assert read_save(tmp_path / "save.json").battle.state == game.state


def test_a_meeting_holds_back_the_slowest_half():
    army = '"4 Light Cavalry", "6 Heavy Infantry", "4 Medium Cavalry"'
    opening = scenario(army, army, top='mission = "meeting"').opening(1)
    assert [reserve.unit.id for reserve in opening.reserves] == ["red-2", "blue-2"]


@pytest.mark.parametrize(
    ("red", "top", "message"),
    [
        ("{unit = FOOT, roll = 4}", "", '"roll" needs the "turn"'),
        ('{unit = FOOT, turn = 2, edge = "west", at = [5, 5]}', "", "not both"),
        ('{unit = FOOT, turn = 2, edge = "left"}', "", "west"),
        ("{unit = FOOT, turn = 30}", "", "after the last turn"),
        ("{unit = FOOT, turn = 2, at = [300, 5]}", "", "no room"),
        (RED, 'mission = "picnic"', "unknown mission"),
        (RED, 'mission = "siege"', "needs a map with a castle"),
        (RED, 'objectives = [{side = "red"}]', "just one of"),
        (RED, 'objectives = [{side = "red", exit = "north"}]', 'needs the "points"'),
        (RED, 'objectives = [{side = "red", exit = "north", points = 999}]', "but has"),
        (RED, 'objectives = [{side = "red", slay = "Light Infantri"}]', "Did you mean Light Infantry"),
        (RED, 'objectives = [{side = "red", slay = "x", turns = 2}]', 'takes no "turns"'),
        ("FOOT, FOOT", 'objectives = [{side = "red", protect = "Light Infantry"}]', "several units"),
    ],
)
def test_a_fault_is_named_with_its_file(red, top, message):
    with pytest.raises(BadInput, match=f"test.toml.*{message}"):
        begun(red, BLUE, top=top)


def test_a_unit_that_has_marched_off_is_reported_as_standing():
    top = 'objectives = [{side = "red", exit = "north", points = 1}]'
    game = begun("{unit = FOOT, at = [8, 0.5]}", BLUE, top=top)
    pass_until(game, 2)
    (result,) = unit_results(BattleRecord(game, Viewer.REFEREE), Side.RED)
    assert (result.standing, result.missing) == (6, 0)


def test_a_bot_that_is_too_weak_to_win_by_an_exit_stays_and_fights():
    top = 'objectives = [{side = "red", exit = "north", points = 40}]\nturn_limit = 4'
    game = begun(f"{{unit = FOOT, at = [8, 9]}}, {RED}", BLUE, top=top)
    remove(game, "red-2")
    against_an_idle_enemy(game, "captain")
    assert not game.state.departed
