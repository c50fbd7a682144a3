"""Bots over whole battles: they end, they give reasons, and they think alike in a process of their own."""

import re

import pytest

from board.bot import BOTS
from board.bot.player import fight
from board.bot.players.background import BackgroundBots, ask_for_hint
from board.bot.players.memory import Memory
from board.bot.players.reckless import Reckless
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.orders import EndPhase, FightAll
from board.engine.powers import Suggestion
from board.engine.visibility import view_of
from board.files.armies import parse_army
from board.files.scenarios import Scenario
from board.table.sides import Side
from tests.bench.soak import random_battle, soak
from tests.bench.turns import ARMIES
from tests.table_kit import battle, unit


@pytest.mark.parametrize("rules", REFEREES)
def test_a_random_battle_stays_sound_and_ends_and_is_saved(rules, tmp_path):
    game = random_battle(rules, 3)._replace(players={Side.RED: "captain", Side.BLUE: "general"})
    soak(game, tmp_path)
    assert game.battle.state.result


@pytest.mark.parametrize("rules", ["chainmail", "chainmail-man"])
def test_so_does_one_with_written_orders(rules, tmp_path):
    game = random_battle(rules, 4, turn_sequence="simultaneous")
    soak(game._replace(players={Side.RED: "general", Side.BLUE: "captain"}), tmp_path)
    assert game.battle.state.result


@pytest.mark.parametrize(
    ("rules", "horse", "foot"),
    [("chainmail", "6 Heavy Horse", "8 Light Foot"), ("chainmail-man", "lance, plate, horse", "dagger")],
)
def test_a_charge_is_written_down(rules, horse, foot):
    referee = REFEREES[rules]
    red, blue = [unit(horse, 24, 36, 0, referee)], [unit(foot, 24, 21, 180, referee)]
    game = battle(red, blue, referee=referee, turn_sequence="simultaneous")
    list(fight(game, {Side.RED: BOTS["captain"](), Side.BLUE: BOTS["sentry"]()}))
    assert any(" to charge " in event.headline for event in game.events)


@pytest.mark.parametrize("name", BOTS)
def test_every_order_has_a_reason_in_a_players_words(name):
    game = random_battle("book-of-war", 4).battle
    bots = {side: BOTS[name]() for side in Side}
    while not game.state.result and game.state.clock.turn < 5:
        side = game.referee.acting(game.state)
        decision = bots[side].decide(view_of(game.state, side))
        assert 10 < len(decision.why) < 140
        assert not re.search(r"(red|blue)-\d|_|\n", decision.why)
        game.give(decision.order)


def test_an_order_that_changes_nothing_is_not_given_again(monkeypatch):
    game = battle([unit("4 Archers", 24, 44)], [unit("4 Archers", 24, 4, 180)])
    phase, bot = type(game.referee.phase(game.state)), Reckless()
    monkeypatch.setattr(phase, "suggest", lambda *_: [Suggestion(FightAll(), "It does nothing", 1.0)])
    view = view_of(game.state, Side.RED)
    assert [bot.decide(view).order == FightAll() for _ in range(2)] == [True, False]


def test_a_bot_in_its_own_process_gives_the_same_orders():
    game = battle([unit("4 Heavy Cavalry", 30, 36)], [unit("6 Light Infantry", 30, 28, 0)])
    thinker, bot = BackgroundBots("general", Memory()), BOTS["general"]()
    hint = ask_for_hint(view_of(game.state, Side.RED)).result(60)
    for expected in *hint.decisions, None:
        view = view_of(game.state, Side.RED)
        decision = thinker.ponder(view).result(60)
        assert decision == bot.decide(view)
        assert decision == expected or (expected is None and decision.order == EndPhase())
        game.give(decision.order)


def test_a_facing_that_there_is_no_room_for_is_not_ordered():
    """In this battle the captain wants to turn a unit at the edge of a wood."""
    referee = REFEREES["chainmail"]
    army = parse_army(ARMIES["chainmail"][3].replace("; ", "\n"), "Mixed", referee)
    game = Battle(Scenario("Mirror", referee, referee.table_size, dict.fromkeys(Side, army)).opening(300166))
    list(fight(game, {Side.RED: BOTS["captain"](), Side.BLUE: BOTS["reckless"]()}))
    assert game.state.clock.turn > 1
