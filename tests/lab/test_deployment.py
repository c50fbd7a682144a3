"""The player's own deployment, on either side of any table."""

import math

import pytest

from board.armies.random_army import random_army, usual_budget
from board.bot import BOTS
from board.bot.player import fight
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.orders import Command, Place, Spot, Use
from board.files.armies import parse_army
from board.files.saves import Game, write_save
from board.lab.trials.deploying_bot import DeployingBot
from board.lab.trials.deployment import deployment_in, read_deployment, was_displaced
from board.lab.trials.trial import Trial, outcome_of, set_up_battle
from board.table.errors import BadInput
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import Terrain
from tests.table_kit import assert_sound, patch

ARMY = parse_army("8 pikemen\n4 crossbows", "Mine")
OPEN = Terrain("", 48, 36, ())
SCENARIO = """size = [48, 36]
[red]
units = ["3 medium cavalry"]
[blue]
units = [{ unit = "4 crossbows, 2 files", at = [40, 3] }, { unit = "8 pikemen", at = [10, 4], facing = 160 }]
"""


def deployed(trial, number):
    """A game, once both sides have set up."""
    battle, side = Battle(trial.opening(number)), trial.side(number)
    bots = {
        side: DeployingBot(BOTS["captain"](), trial.deployment.fitted_to(trial.army)),
        side.other: BOTS["sentry"](),
    }
    for _ in fight(battle, bots):
        if battle.state.clock.turn:
            break
    return battle


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "mine.toml").write_text(SCENARIO, encoding="utf-8")
    return tmp_path / "mine.toml"


def test_a_scenarios_places_are_kept_as_blue_and_turned_about_as_red(scenario):
    trial = Trial(ARMY, ARMY, 1, terrain=OPEN, deployment=read_deployment(scenario, ARMY, []))
    red, blue = (deployed(trial, number).state.units for number in (1, 2))
    assert blue["blue-1"].block.pose == pytest.approx((10, 4, 160))
    assert (*blue["blue-2"].block.pose, blue["blue-2"].block.files) == pytest.approx((40, 3, 180, 2))
    assert red["red-1"].block.pose == pytest.approx((48 - 10, 36 - 4, 340))
    assert not outcome_of(trial._replace(bot="reckless", against_bot="reckless"), 1).displaced


def test_a_unit_whose_place_is_under_a_pond_stands_beside_it_and_the_game_is_counted(scenario):
    ponded = Terrain("", 48, 36, (patch("pond", 38, 0, 42, 6),))
    trial = Trial(ARMY, ARMY, 1, terrain=ponded, deployment=read_deployment(scenario, ARMY, []))
    battle = deployed(trial, 2)
    assert_sound(battle)
    assert 2 < math.dist(battle.state.units["blue-2"].block.pose.point, (40, 3)) < 3.5
    assert battle.state.units["blue-1"].block.pose == pytest.approx((10, 4, 160))
    assert was_displaced(trial.deployment, battle, Side.BLUE)


def test_a_unit_that_replaces_another_takes_its_place(scenario):
    swapped = parse_army("5 longbows\n8 pikemen\n2 medium cavalry", "")
    trial = Trial(swapped, ARMY, 1, terrain=OPEN, deployment=read_deployment(scenario, ARMY, []))
    units = deployed(trial, 2).state.units
    assert units["blue-1"].block.pose.point == pytest.approx((40, 3))
    assert units["blue-2"].block.pose.point == pytest.approx((10, 4))


@pytest.mark.parametrize(
    ("army", "message"),
    [("9 pikemen\n4 crossbows", "9 Pikemen is missing"), ("rules: chainmail\n9 heavy foot", "not chainmail")],
)
def test_a_file_that_sets_up_another_list_is_refused(scenario, army, message):
    with pytest.raises(BadInput, match=f"mine.toml: .*{message}"):
        read_deployment(scenario, parse_army(army, ""), [])


@pytest.mark.parametrize("referee", REFEREES.values(), ids=list(REFEREES))
def test_a_set_up_that_was_saved_is_made_again_figure_for_figure(referee, tmp_path):
    army = random_army(referee, usual_budget(referee), 2)
    battle = set_up_battle(Trial(army, army, 1))
    own = battle.state.army(Side.RED)
    battle.give(
        Place(tuple(Spot(unit.id, unit.block.pose.shifted(0, -0.25), unit.block.files) for unit in own))
    )
    write_save(tmp_path / "a.json", Game(battle, {Side.RED: "human", Side.BLUE: "captain"}))
    again = set_up_battle(Trial(army, army, 2, deployment=read_deployment(tmp_path / "a.json", army, [])))
    for unit in own:
        assert again.state.units[unit.id].block.pose.point == pytest.approx(unit.block.pose.at(0, -0.25))


def test_formations_and_leaders_are_part_of_a_set_up():
    foot = parse_army("rules: chainmail\n12 light foot\n12 heavy foot", "")
    battle = set_up_battle(trial := Trial(foot, foot, 1))
    battle.give(Place((Spot("red-1", Pose(20, 42), 6),)))
    battle.give(Command("red-1", "open order"))
    trial = trial._replace(deployment=deployment_in(battle, Side.RED), terrain=battle.state.setup.terrain)
    assert (
        deployed(trial, 2).state.units["blue-1"].block.spread == battle.state.units["red-1"].block.spread > 0
    )
    led = parse_army("rules: book-of-war-2023\nLord, 9th level\n6 heavy foot\n6 archers", "")
    battle = set_up_battle(trial := Trial(led, led, 1))
    battle.give(Use("red-1", "join", battle.state.units["red-3"].block.centre))
    assert (
        deployed(trial._replace(deployment=deployment_in(battle, Side.RED)), 2).state.units["blue-3"].leader
    )
