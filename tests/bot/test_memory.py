"""A bot plays the same after a save and load, or an undo, as without one."""

from itertools import islice

import pytest

from board.bot import BOTS
from board.bot.player import fight
from board.bot.players.memory import memory_of
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.orders import EndPhase, Move
from board.files.saves import Game, read_save, write_save
from board.table.march import Go
from board.table.sides import Side
from board.view.battle.controller import BattleController
from tests.bench.soak import random_battle
from tests.bot_kit import MARCHING_BOTS
from tests.table_kit import battle, unit


def played(game, name, orders):
    list(islice(fight(game, {side: BOTS[name]() for side in Side}), orders))
    return game


def reloaded(game, entries, players, folder):
    write_save(folder / "save.json", Game(Battle(game.opening, game.history[:entries]), players))
    return read_save(folder / "save.json")


@pytest.mark.parametrize("rules", REFEREES)
@pytest.mark.parametrize("name", MARCHING_BOTS)
def test_a_bot_gives_the_same_order_after_a_save_and_load(name, rules, tmp_path, monkeypatch):
    monkeypatch.setattr("board.bot.simulator.search.EFFORT", 1000)
    whole = played(random_battle(rules, 2).battle, name, 40)
    for entries in range(3, len(whole.history), 7):
        loaded = reloaded(whole, entries, dict.fromkeys(Side, name), tmp_path).battle
        assert played(loaded, name, 1).history[-1].order == whole.history[entries].order, entries


def sit(controller, turn):
    """Red stands still until a turn begins."""
    state = controller.battle.state
    while not state.result and state.clock.turn < turn:
        if controller.players_turn:
            controller.give(EndPhase())
        controller.update(60)
        state = controller.battle.state
    return [entry.order for entry in controller.battle.history]


def test_the_windows_bot_is_the_same_after_a_load_and_after_an_undo(tmp_path):
    players = {Side.RED: "human", Side.BLUE: "captain"}
    red = [unit("12 Pikemen", 20, 44), unit("6 Crossbows", 30, 44)]
    blue = [unit("4 Medium Cavalry", 14, 4, 180), unit("8 Light Infantry", 30, 4, 180)]
    controller = BattleController(Game(battle(red, blue), players), ())
    orders = sit(controller, 7)
    for entries in range(len(orders) // 3, len(orders), 4):
        assert sit(BattleController(reloaded(controller.battle, entries, players, tmp_path), ()), 7) == orders
    controller.undo()
    controller.undo()
    assert sit(controller, 7) == orders


def test_a_bot_that_takes_over_in_mid_phase_moves_the_units_that_have_not_moved():
    red = [unit("4 Medium Cavalry", 10, 30), unit("4 Medium Cavalry", 30, 44)]
    game = battle(red, [unit("8 Light Infantry", 10, 4, 180)])
    game.give(Move("red-2", (Go(1),)), human=False)
    assert played(game, "reckless", 1).history[-1].order.unit == "red-1"


def test_a_memory_holds_no_seed():
    memory = memory_of(played(random_battle("chainmail", 2).battle, "reckless", 20), Side.RED)
    assert {view.seed for view in memory.phases} == {None}
