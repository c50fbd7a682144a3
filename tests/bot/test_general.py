"""The general's rollouts, and the hint that comes of them."""

import pytest

from board.bot.players.captain import Captain
from board.bot.players.general import General
from board.bot.players.hint import hint_for
from board.bot.players.sentry import Sentry
from board.bot.simulator.networks import Player, learned, weights_in, weights_of
from board.bot.simulator.rollouts import Rollouts
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.search import TurnSearch
from board.bot.simulator.simulation import simulate
from board.engine.games import REFEREES
from board.engine.orders import EndPhase
from board.engine.visibility import view_of
from board.table.sides import Side
from tests.bot_kit import foes, orders, reasons, turns
from tests.table_kit import BOOK_OF_WAR, battle, unit

CHAINMAIL, MEN = REFEREES["chainmail"], REFEREES["chainmail-man"]


def rollouts_for(game, **more):
    """Red plays on with some more weights, and Blue rushes."""
    simulation, found = simulate(view_of(game.state, Side.RED)), learned(game.referee.name)
    own, enemy = (
        Player(found.network, found.weights + added) for added in (weights_of(more), weights_in("rush"))
    )
    return Rollouts(simulation, Scratch(), found.critic, simulation.side, own, enemy)


@pytest.mark.parametrize(
    ("referee", "prey", "hunter"),
    [
        (BOOK_OF_WAR, "12 Archers", "2 Heavy Cavalry"),
        (CHAINMAIL, "20 Heavy Foot", "4 Medium Horse"),
        (MEN, "sword, chain", "sword, chain"),
    ],
)
def test_a_rollout_sees_the_enemys_reply(referee, prey, hunter):
    """With its back to him, and in his reach, the prey is in danger."""

    def worth(y):
        red, blue = [unit(prey, 24, y, 180, referee)], [unit(hunter, 24, 10, 180, referee)]
        rollouts = rollouts_for(battle(red, blue, size=(48.0, 96.0), referee=referee))
        return rollouts.worths(rollouts.simulation.copies(1), 100, 0, 1).mean()

    assert worth(17) < worth(90) - 0.1


def test_the_search_finds_the_attack_that_its_weights_would_pass_over():
    game = battle([unit("4 Heavy Cavalry", 24, 34)], [unit("10 Longbows", 24, 26, 0)])
    search = TurnSearch(rollouts_for(game, attacks=-85))
    best = search.best()
    assert [plan.moves[0]["target"] for plan in (search.plans[0], best)] == [-1, 1]


@pytest.mark.parametrize("bot", [Captain, General])
def test_a_column_is_widened_to_charge(bot):
    game = battle([unit("6 Light Cavalry, 2 files", 24, 32)], [unit("6 Archers, 6 files", 24, 24, 0)])
    orders(game, bot())
    assert foes(game, "red-1") == ["blue-1"]
    assert game.state.units["red-1"].block.files > 2


@pytest.mark.parametrize("bot", [Captain, General])
@pytest.mark.parametrize(
    ("referee", "enemy", "ranks"), [(BOOK_OF_WAR, "12 Medium Infantry", 3), (CHAINMAIL, "12 Medium Horse", 2)]
)
def test_a_file_of_archers_forms_a_line_to_shoot(bot, referee, enemy, ranks):
    """Only so many ranks can."""
    red, blue = unit("12 Archers, 1 files", 24, 34, 0, referee), unit(enemy, 24, 20, 180, referee)
    game = battle([red], [blue], referee=referee)
    assert "wide, so that more can shoot" in reasons(turns(game, 3, bot(), Sentry()))
    assert game.state.units["red-1"].block.files * ranks >= 9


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
