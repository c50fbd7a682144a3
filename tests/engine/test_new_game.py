"""A game is added from one file and one line of the registry, and the rest of the program can play it."""

import subprocess
import sys

import pytest

from board.bot import BOTS
from board.bot.player import fight
from board.engine.battle import Battle
from board.engine.games import GAMES, REFEREES
from board.files.armies import parse_army
from board.files.own_troops import read_own_troops
from board.files.saves import Game, read_save, write_save
from board.files.scenarios import Scenario
from board.table.errors import BadInput
from board.table.sides import Side
from tests import tiny_game
from tests.bot_kit import MARCHING_BOTS


@pytest.fixture
def brawl(monkeypatch):
    monkeypatch.setitem(GAMES, "brawl", tiny_game.PARTS)
    return REFEREES["brawl"]


def ogres_against_peasants(referee):
    armies = {
        Side.RED: parse_army("2 x 8 Ogres", "", referee),
        Side.BLUE: parse_army("6 peasants", "", referee),
    }
    return Battle(Scenario("Brawl", referee, (30.0, 24.0), armies, turn_limit=12).opening(seed=1))


def orders_by(bot, battle):
    return fight(battle, {side: BOTS[bot]() for side in Side})


@pytest.mark.parametrize("bot", MARCHING_BOTS)
def test_the_bots_fight_it_out_and_the_far_stronger_army_wins(brawl, bot):
    battle = ogres_against_peasants(brawl)
    list(orders_by(bot, battle))
    assert battle.state.result.winner is Side.RED
    assert not battle.state.army(Side.BLUE)


def test_it_is_saved_in_mid_battle_and_plays_on_alike_when_reopened(brawl, tmp_path):
    battle = ogres_against_peasants(brawl)
    orders = orders_by("captain", battle)
    while battle.state.clock.turn < 2:
        next(orders)
    write_save(tmp_path / "brawl.json", Game(battle, dict.fromkeys(Side, "captain")))
    reopened = read_save(tmp_path / "brawl.json").battle
    assert reopened.state == battle.state
    assert reopened.state.setup.troops["Ogres"].dice == 3
    list(orders)
    list(orders_by("captain", reopened))
    assert reopened.history == battle.history


def test_its_attacks_have_odds(brawl):
    battle = ogres_against_peasants(brawl)
    orders = orders_by("reckless", battle)
    while not battle.state.engagements:
        next(orders)
    peasants = battle.state.army(Side.BLUE)[0]
    ogres = brawl.targets(battle.state, peasants)[0]
    odds = brawl.prospect(battle.state, peasants, ogres).forecast.loss_odds[0]
    assert odds.losses[0] == pytest.approx((2 / 3) ** peasants.figures)


def test_a_game_with_no_troop_files_says_so(brawl, tmp_path):
    (tmp_path / "own.csv").write_text("name,cost,move\nGiants,9,12\n")
    with pytest.raises(BadInput, match="Brawl takes no troop types of your own"):
        read_own_troops(tmp_path, "own.csv", brawl)


def test_the_engine_the_bots_and_the_readers_load_no_game():
    code = "import sys, board.bot, board.files.saves, board.files.scenarios; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "board.engine.door" in loaded
    assert not any(name in loaded for name in ("board.games", "rules.book_of_war", "rules.chainmail"))
