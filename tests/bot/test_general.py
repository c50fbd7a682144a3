"""The general's rollouts, and the hint that comes of them."""

import numpy as np
import pytest

from board.bot.model.estimator import Assault, Effort
from board.bot.model.position import PlacedUnit
from board.bot.model.rollout.run import Conduct, Plans, rollout_for
from board.bot.moves.options import MoveOption
from board.bot.moves.tactics import rough_position
from board.bot.players.captain import Captain
from board.bot.players.general import General
from board.bot.players.hint import hint_for
from board.engine.games import REFEREES
from board.engine.orders import EndPhase
from board.engine.visibility import view_of
from board.table.block import Arc
from board.table.sides import Side
from tests.bot_kit import foes, orders, reasons
from tests.table_kit import BOOK_OF_WAR, battle, unit

CHAINMAIL, MEN = REFEREES["chainmail"], REFEREES["chainmail-man"]


def losses(game, options, turns=1):
    """What Red and Blue should lose after each of the options that a function draws for red-1."""
    view = view_of(game.state, Side.RED)
    position = rough_position(view)
    drawn = options(position, position.own[0])
    rollout = rollout_for(position.referee.name)(position, position.own, position.enemies, drawn, (0, 0, 1))
    plans = np.tile(np.arange(len(drawn)), 200)[None]
    lost = rollout.losses(Plans(plans, np.full(plans.size, Conduct.HOLD), 200, 1), turns)
    return lost[0].reshape(200, -1).mean(axis=0), lost[1:].sum(axis=0).reshape(200, -1).mean(axis=0)


@pytest.mark.parametrize(
    ("referee", "prey", "hunter"),
    [
        (BOOK_OF_WAR, "4 Light Infantry", "6 Heavy Cavalry"),
        (CHAINMAIL, "8 Light Foot", "8 Heavy Horse"),
        (MEN, "dagger", "two-handed sword, plate"),
    ],
)
def test_a_playout_sees_the_enemys_reply(referee, prey, hunter):
    red, blue = [unit(prey, 24, 80, 0, referee)], [unit(hunter, 24, 10, 180, referee)]
    game = battle(red, blue, size=(48.0, 96.0), referee=referee)

    def staying_or_coming(position, piece):
        return [MoveOption(piece), MoveOption(PlacedUnit(position, piece.facts, piece.pose.shifted(0, 66)))]

    (staying, coming), _ = losses(game, staying_or_coming)
    assert staying == pytest.approx(0, abs=1e-3)
    assert coming > 0.4 * rough_position(game.state).pieces["red-1"].worth


@pytest.mark.parametrize(
    ("referee", "foot"), [(BOOK_OF_WAR, "8 Medium Infantry"), (CHAINMAIL, "10 Heavy Foot")]
)
def test_a_playout_brings_the_enemys_friends_into_a_melee(referee, foot):
    def attack(position, piece):
        target = position.enemies[0]
        end = position.closed(piece, target)
        return [MoveOption(piece, (), Effort.MORE, target, Assault(piece.force, Arc.FRONT), end=end)]

    def cost(x):
        blue = [unit(foot, 24, 28, 180, referee), unit(foot, x, 31, 270, referee)]
        return losses(
            battle([unit(foot, 24, 32, 0, referee)], blue, size=(96.0, 48.0), referee=referee), attack, 3
        )

    (supported,), _ = cost(31)
    (alone,), _ = cost(90)
    assert supported > 1.3 * alone > 0


@pytest.mark.parametrize("bot", [Captain, General])
def test_a_column_is_widened_to_charge(bot):
    game = battle([unit("6 Light Cavalry, 2 files", 24, 32)], [unit("6 Archers, 6 files", 24, 24, 0)])
    orders(game, bot())
    assert foes(game, "red-1") == ["blue-1"]
    assert game.state.units["red-1"].block.files > 2


def test_a_hint_is_what_the_general_would_do():
    red = [unit("12 Archers", 14, 40), unit("4 Heavy Cavalry", 30, 36)]
    game = battle(red, [unit("6 Light Infantry", 30, 28, 0), unit("8 Heavy Infantry", 14, 10, 180)])
    hint = hint_for(view_of(game.state, Side.RED))
    assert reasons(hint.decisions) == reasons(orders(game, General()))
    assert "red-2" in {ghost.unit for ghost in hint.ghosts}
    assert all(ghost.block == game.state.units[ghost.unit].block for ghost in hint.ghosts)


def test_with_nothing_left_to_do_the_hint_is_to_end_the_phase():
    game = battle([unit("4 Heavy Cavalry", 30, 36)], [unit("6 Light Infantry", 30, 28, 0)])
    orders(game, General())
    assert [decision.order for decision in hint_for(view_of(game.state, Side.RED)).decisions] == [EndPhase()]
