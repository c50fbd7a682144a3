"""At 1:1 the simulator finds the shots that the referee allows, and counts an army's dead as he does."""

import numpy as np
import pytest
from msgspec.structs import replace

from board.bot.model.estimator import estimator_of
from board.bot.players.captain import Captain
from board.bot.simulator.dice import MODULUS
from board.bot.simulator.records import NOBODY
from board.bot.simulator.simulation import simulate
from board.engine.events import Put, Remove
from board.engine.games import REFEREES
from board.engine.play import Play
from board.engine.visibility import view_of
from board.games.chainmail import counters
from board.games.chainmail.man.measure.pairing import as_paired
from board.games.chainmail.man.measure.shot import shots_of
from board.games.chainmail.man.resolve.melee import outlook_for
from board.table.sides import Side
from tests.table_kit import battle, unit

MEN = REFEREES["chainmail-man"]


@pytest.mark.parametrize(
    ("target", "friend", "has_shot"),
    [
        ((24, 25), (40, 44), True),
        ((24, 23.5), (40, 44), False),
        ((34.5, 28.6), (40, 44), True),  # 15.5" between their middles, and less between their corners
        ((24, 28), (24, 34), False),
        ((24, 28), (24.4, 34), True),  # he shoots past the friend's shoulder
    ],
)
def test_a_slinger_is_expected_to_have_the_shots_that_he_has(target, friend, has_shot):
    """A sling carries 15"."""
    red = [unit("sling", 24, 39.5, 0, MEN), unit("sword", *friend, 0, MEN)]
    game = battle(red, [unit("sword", *target, 180, MEN)], referee=MEN)
    slinger = game.state.units["red-1"]
    assert bool(list(shots_of(game.state, slinger))) == has_shot
    assert (Captain().choices(game.state, slinger).move(0).mark != NOBODY) == has_shot


def gone(state):
    """By rollout and piece: whether it is, at the end of the turn."""
    simulation = simulate(view_of(state, Side.RED))
    batch = simulation.copies(2000)
    batch.pieces["luck"] = np.random.default_rng(1).integers(1, MODULUS, batch.pieces.shape)
    simulation.finish_turn(batch)
    return ~batch.pieces["present"]


def losses(state):
    return gone(state).mean(axis=0)


def three_against_one(men, enemy):
    red = [unit(men, x, 32, 0, MEN) for x in (24, 22.5, 25.5)]
    return as_paired(battle(red, [unit(enemy, 24, 30, 180, MEN)], referee=MEN, man_morale="off").state)


def test_a_man_parries_while_his_friends_strike():
    """A sword kills a man in leather on 8, which is 15 throws of 36; or on 10 if parried, which is 6."""
    *reds, blue = losses(three_against_one("sword, leather", "sword, leather"))
    assert (sum(reds), blue) == pytest.approx((6 / 36, 1 - (21 / 36) ** 2), abs=0.03)


@pytest.mark.parametrize(
    ("men", "monster"),
    [("sword, leather", "Hero"), ("two-handed sword, plate", "Hero"), ("sword, leather", "Ogres")],
)
def test_men_round_a_monster_fare_as_the_referees_odds_say(men, monster):
    state = three_against_one(men, monster)
    exact = {each.unit: each.expected + each.marked for each in outlook_for(state, "blue-1").loss_odds}
    *reds, blue = losses(state)
    assert blue == pytest.approx(exact.pop(state.units["blue-1"].name, 0), abs=0.05)
    assert sum(reds) == pytest.approx(sum(exact.values()), rel=0.15)


def table_of_men(red, blue):
    """Each is a line and a place, and perhaps a heading."""
    armies = (
        [unit(*(*placed, heading)[:4], MEN) for placed in own] for own, heading in ((red, 0), (blue, 180))
    )
    return battle(*armies, referee=MEN, man_morale="off").state


def test_two_heroes_fight_each_other_and_spare_the_men_and_may_both_die():
    """A hero kills a hero on more than 7, which is 15 throws of 36. They roll together."""
    red = [("Hero", 26, 32.5), ("dagger, leather", 24, 31.5)]
    hero, man, enemy = gone(table_of_men(red, [("Hero", 24, 30)])).T
    assert not man.any()
    assert (hero.mean(), enemy.mean()) == pytest.approx((15 / 36, 15 / 36), abs=0.03)
    assert (hero & enemy).mean() == pytest.approx((15 / 36) ** 2, abs=0.03)


@pytest.mark.parametrize(("heading", "dies"), [(0, 1 / 36), (90, 1 - (5 / 6) ** 7)])
def test_a_man_who_is_squaring_up_to_a_man_is_left_to_him_by_a_monster(heading, dies):
    """Against plate and shield a dagger needs 12. A giant has seven dice at armored foot, and needs a 6."""
    blue = [("dagger, plate and shield", 24, 29), ("Giant", 27, 32.5, 270)]
    state = table_of_men([("dagger, plate and shield", 24, 32, heading)], blue)
    assert losses(state)[0] == pytest.approx(dies, abs=0.03)


def test_a_hero_expects_an_answer_from_a_hero_who_is_busy_with_men():
    state = as_paired(table_of_men([("Hero", 24, 40), ("sword", 24, 28, 180)], [("Hero", 24, 30, 0)]))
    choices = Captain().choices(state, state.units["red-1"])
    attacks = [choices.features(number) for number in np.flatnonzero(choices.rows["target"] == 2)]
    assert attacks
    assert [found.harm_taken for found in attacks] == pytest.approx([15 / 36] * len(attacks), abs=0.01)


@pytest.mark.parametrize(("wounds", "left"), [(0, 6), (4, 2)])
def test_a_hit_on_an_ogre_is_a_part_of_his_death(wounds, left):
    """Six hits in all kill him. Against heavy foot, armored foot have a die each and hit on 5 or more."""
    state = table_of_men([("sword, plate and shield", 24, 32)], [("Ogres", 24, 30)])
    estimator = estimator_of(state)
    man, ogre = (estimator.force(state, each) for each in state.units.values())
    assert estimator.crowd(man, 1, ogre._replace(marked=wounds))[0] == pytest.approx(2 / 6 / left)


def flees(dead, fled=0, hidden=0):
    """Whether any of twelve blue men run in a quiet turn. They would check at four dead, and at eight."""
    blue = [unit("sword", 2 + 2 * file, 2, 180, MEN) for file in range(12)]
    play = Play(battle([unit("sword", 24, 46, 0, MEN)], blue, referee=MEN).state)
    men = play.state.army(Side.BLUE)
    play.change(*(Remove(man.id) for man in men[: dead + fled]))
    play.change(*(Put(replace(man, hidden=True)) for man in men[12 - hidden :]))
    play.set(counters.BAND_FLED.of(Side.BLUE), fled)
    return losses(play.state).any()


def test_an_army_checks_when_a_third_of_all_that_it_mustered_are_dead():
    assert flees(dead=4)
    assert not flees(dead=3)
    assert not flees(dead=3, fled=5)


def test_with_morale_off_men_are_steady_but_for_fear():
    """Light foot stand on 8 or more, which is 15 throws of 36."""
    man = ("sword, leather", 24, 40)
    assert simulate(table_of_men([man], [("sword", 24, 30)])).pieces["passes"][0] == 1
    assert losses(table_of_men([man], [("Roc", 24, 30)]))[0] == pytest.approx(21 / 36, abs=0.03)


def test_hidden_men_are_not_taken_for_dead():
    assert not flees(dead=0, hidden=6)
