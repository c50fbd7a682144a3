"""Flight, fear and fire balls in the bots' simulator, held to the rulebook's numbers."""

import numpy as np
import pytest

from board.bot.model.estimator import estimator_of
from board.bot.moves.choices import STAND
from board.bot.players.captain import Captain
from board.bot.simulator.boxes import REAR
from board.bot.simulator.dice import MODULUS
from board.bot.simulator.networks import learned
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import simulate
from board.engine.games import REFEREES
from board.engine.orders import EndPhase, Use
from board.games.chainmail.estimator import open_to_magic
from tests.table_kit import battle, unit

MASS, MEN = REFEREES["chainmail"], REFEREES["chainmail-man"]
RUNS = 4000


def facing(red, blue, inches, referee=MASS):
    """One unit a side, with their fronts so far apart."""
    armies = [unit(red, 30, 70, 0, referee)], [unit(blue, 30, 70 - inches, 180, referee)]
    return battle(*armies, size=(60.0, 80.0), referee=referee, alignment="free")


def choices_of(game, name):
    return Captain().choices(game.state, game.state.units[name])


def share_left(state, turns):
    """Of Red's unit, over many rollouts in which nobody moves."""
    simulation = simulate(state)
    batch = simulation.copies(RUNS)
    batch.pieces["luck"] = np.random.default_rng(1).integers(1, MODULUS, batch.pieces.shape)
    for _ in range(turns):
        simulation.finish_turn(batch)
    return batch.pieces["present"][:, 0].mean()


@pytest.mark.parametrize(("inches", "chargers"), [(40, True), (60, False)])
def test_a_roc_is_a_threat_from_as_far_as_it_flies(inches, chargers):
    """It can't walk at all, and flies 48"."""
    found = choices_of(facing("16 Heavy Foot", "Roc", inches), "red-1").features(STAND)
    assert (found.charged_in_rear > 0) == chargers


@pytest.mark.parametrize("aloft", [False, True])
def test_troops_think_of_attacking_a_flier_only_while_it_is_on_the_ground(aloft):
    game = facing("Roc", "10 Heavy Horse", 8)
    if aloft:
        game.give(Use("red-1", "fly", (30.0, 69.0)))
    game.give(EndPhase())
    assert (choices_of(game, "blue-1").rows["target"] == 0).any() != aloft


def test_a_flier_falls_on_the_rear_in_a_rollout():
    simulation = simulate(facing("Roc", "16 Light Foot", 40).state)
    Scratch().move(simulation, simulation.batch, 0, learned("chainmail").player)
    contact = simulation.batch.contacts[0, 0, 1]
    assert (contact["figures"], contact["side"]) == (1, REAR)


@pytest.mark.parametrize("turns", [1, 3])
@pytest.mark.parametrize(("inches", "left"), [(14, 21 / 36), (16, 1)])
def test_troops_test_once_for_fear_of_a_roc_within_15_inches(inches, left, turns):
    """Heavy foot stand on 7 or more."""
    assert share_left(facing("16 Heavy Foot", "Roc", inches).state, turns) == pytest.approx(left, abs=0.025)


def test_single_men_take_fright_too():
    assert share_left(facing("sword, chain", "Roc", 14, MEN).state, 1) < 0.8


def test_troops_who_have_stood_their_test_have_no_more_to_fear():
    game = facing("16 Mounted Knights", "Roc", 14)
    assert choices_of(game, "red-1").features(STAND).terror > 0
    while game.state.clock.turn == 1:
        game.give(Captain().decide(game.state).order if game.state.asking else EndPhase())
    assert share_left(game.state, 1) == 1


def test_a_wizard_who_can_vanish_is_not_expected_to_frighten_anybody():
    assert choices_of(facing("16 Heavy Foot", "Wizard", 10), "red-1").features(STAND).terror == 0


@pytest.mark.parametrize(
    ("line", "dies"),
    [("Hero", 26 / 36), ("Wizard", 15 / 36), ("2 Werebears", 1), ("Giant", 0), ("8 Orcs", 1)],
)
def test_a_fire_ball_is_expected_to_kill_as_the_saving_rolls_allow(line, dies):
    """A hero is saved on 9 or more, and a wizard on 7. A giant is at worst put to flight."""
    state = facing(line, "Wizard", 20).state
    assert open_to_magic(estimator_of(state).force(state, state.units["red-1"])) == pytest.approx(dies)
