"""Undo never gets better dice: no choice of phase, turn order or target changes a unit's roll."""

import pytest

from board.engine.games import REFEREES
from board.engine.orders import Answer, Attack, EndPhase, FightAll, Move
from board.engine.visibility import view_of
from board.files.saves import Game, read_save, write_save
from board.table.march import Go
from board.table.sides import Side
from tests.table_kit import battle, go_to, rolls_in, unit

MASS, MEN = REFEREES["chainmail"], REFEREES["chainmail-man"]
seeds = pytest.mark.parametrize("seed", range(1, 5))


def table(referee, seed, red, *blue):
    """Each unit is a line and a place. Red faces up, and Blue down."""
    return battle(
        [unit(*red, 0, referee)], [unit(*each, 180, referee) for each in blue], seed=seed, referee=referee
    )


def faces(game, order, roller="red-1"):
    """Those of the roller's first roll, with any question given its standing answer."""
    events = list(game.give(order))
    while game.state.asking:
        events += game.give(Answer((game.state.asking.question.standing,)))
    return next(rolled.faces for rolled in rolls_in(events) if rolled.roll.roller == roller)


def horse_archers(seed):
    return table(MASS, seed, ("10 Light Horse Archers, 10 files", 20, 30), ("20 Light Foot", 20, 15))


@seeds
def test_a_first_shot_rolls_the_same_in_mid_move_as_in_the_missile_phase(seed):
    game, shot = horse_archers(seed), Attack("red-1", "blue-1")
    game.give(Move("red-1", (Go(1),)))
    early = faces(game, shot)
    game.undo()
    go_to(game, "red", "Missiles")
    assert faces(game, shot) == early


@seeds
@pytest.mark.parametrize(
    ("referee", "bows", "target"), [(MASS, "10 Archers", "20 Light Foot"), (MEN, "longbow", "dagger")]
)
def test_a_shot_rolls_the_same_whoever_moves_first(referee, bows, target, seed):
    thrown, steps = set(), set()
    for choice in 0, 1:
        game = table(referee, seed, (bows, 20, 30), (target, 20, 20))
        while not game.state.asking:
            game.give(EndPhase())
        game.give(Answer((choice,)))
        go_to(game, "red", "Missiles")
        steps.add(game.state.clock.phase)
        thrown.add(faces(game, Attack("red-1", "blue-1")))
    assert len(steps) == 2 and len(thrown) == 1


@seeds
@pytest.mark.parametrize("striker", ["6 Heavy Foot, 6 files", "Giant"])
def test_a_melee_rolls_the_same_against_either_enemy(striker, seed):
    thrown = set()
    for x in 10, 30:
        foot = "12 Heavy Foot, 6 files"
        game = table(MASS, seed, (striker, x, 24), (foot, 10, 20), (foot, 30, 20))
        game.give(Move("red-1", (Go(6),)))
        go_to(game, "red", "Melee")
        thrown.add(faces(game, FightAll()))
    assert len(thrown) == 1


def test_the_count_of_rolls_is_saved_is_kept_from_a_view_and_lasts_one_turn(tmp_path):
    game = horse_archers(3)
    faces(game, Attack("red-1", "blue-1"))
    write_save(tmp_path / "save.json", Game(game, dict.fromkeys(Side, "human")))
    assert read_save(tmp_path / "save.json").battle.state.rolls_made["red-1/shooting/1"] == 1
    assert not view_of(game.state, Side.BLUE).rolls_made
    while game.state.clock.turn == 1:
        game.give(EndPhase())
    assert "red-1/shooting/1" not in game.state.rolls_made
