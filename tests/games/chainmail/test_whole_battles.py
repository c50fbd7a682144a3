"""Whole Chainmail battles with every option on, and what must hold throughout them."""

import pickle
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from board.bot.player import fight
from board.bot.players.reckless import Reckless
from board.engine.battle import Battle
from board.engine.door import give
from board.engine.events import changed
from board.engine.games import REFEREES
from board.engine.orders import Attack, RealDice
from board.engine.setting_up import Recruits
from board.engine.visibility import view_of
from board.files.armies import Army
from board.files.locations import SCENARIOS
from board.files.saves import Game, read_save, write_save
from board.files.scenarios import Scenario, read_scenario
from board.table.sides import Side
from rules import dice
from tests import table_kit
from tests.chainmail_kit import CHAINMAIL, advance, battle, get, go_to, play, story, unit
from tests.table_kit import assert_sound

OPTIONS = {"commanders": "on", "historical": "on", "weather": "summer"}


def random_battle(seed, size=(54.0, 42.0)):
    luck = random.Random(seed)

    def army(side):
        troops = luck.choices([troop for troop in CHAINMAIL.roster if not troop.family], k=luck.randint(3, 5))
        return Army(
            side.label,
            CHAINMAIL,
            tuple(Recruits(troop, troop.crew or luck.randint(5, 14)) for troop in troops),
        )

    armies = {side: army(side) for side in Side}
    return Battle(Scenario("Random", CHAINMAIL, size, armies, OPTIONS, turn_limit=10).opening(seed))


def bots():
    return {side: Reckless() for side in Side}


def assert_no_die_is_used_twice(game):
    """Each roll has the next faces in its roller's series for that purpose and turn."""
    state, made = game.opening, Counter()
    for event in game.events:
        for rolled in event.rolls:
            series = state.clock.turn, rolled.roll.roller, rolled.roll.purpose
            made[series] += 1
            assert rolled.faces == dice.throw(rolled.roll.sides, state.seed, *series, made[series]), series
        state = changed(state, event.changes)


@pytest.mark.parametrize("seed", range(10))
def test_a_whole_battle_keeps_the_invariants_and_ends(seed):
    game = random_battle(seed)
    for orders, _ in enumerate(fight(game, bots())):
        assert_sound(game)
        for other in game.state.units.values():
            troops = game.state.troop(other)
            # Joining a melee is 6" on top of half a move.
            assert (
                other.spent <= max(troops.move + troops.road_bonus, troops.charge, troops.move / 2 + 6) + 1e-6
            )
        assert orders < 2000
    assert_no_die_is_used_twice(game)


def test_undo_save_and_replay_each_give_back_the_identical_state(tmp_path):
    game, bot, states = random_battle(3), Reckless(), []
    while not game.state.result:
        states.append(game.state)
        game.give(bot.decide(view_of(game.state)).order)
    write_save(tmp_path / "game.json", Game(game, {}))
    loaded = read_save(tmp_path / "game.json").battle
    assert (loaded.state, loaded.history) == (game.state, game.history)
    for state in reversed(states):
        loaded.undo()
        assert loaded.state == state
    rerun = game.opening
    for entry in game.history:
        rerun = give(rerun, entry.order).state
    assert rerun == game.state


def test_the_odds_card_agrees_with_many_real_melees():
    game = battle([unit("12 Armored Foot, 6 files", 40, 42)], [unit("18 Heavy Foot, 6 files", 40, 40, 180)])
    play(game, advance("red-1", 9))
    go_to(game, "red", "Melee")
    game.give(RealDice(False))
    forecast = game.referee.prospect(game.state, get(game, "red-1"), get(game, "blue-1")).forecast
    trials, results = 400, Counter()
    for seed in range(trials):
        told = story(give(replace(game.state, seed=seed), Attack("red-1", "blue-1")).events)
        results.update(
            result for result, _ in forecast.results if f"so {result}" in told.replace("both sides", "Both")
        )
    # Four standard errors of a proportion near one half.
    assert {name: results[name] / trials for name, _ in forecast.results} == pytest.approx(
        dict(forecast.results), abs=2 / trials**0.5
    )


@pytest.mark.parametrize(
    ("name", "deeds"),
    [
        ("hastings", [" charge ", " shoot ", "Morale after the melee"]),
        ("crecy", ["will not wait for orders", "The weather"]),
        ("swiss-pikes", ["Gun fires", "Bombard fires"]),
        ("steppe", ["split their move"]),
    ],
)
def test_a_ready_battle_brings_out_the_rules_that_it_is_there_for(name, deeds):
    game = Battle(read_scenario(SCENARIOS.find(name)).opening(1))
    for _ in fight(game, bots()):
        assert_sound(game)
    assert [deed for deed in deeds if deed not in story(game.events)] == []


@pytest.mark.parametrize("rules", ["chainmail", "chainmail-man"])
@pytest.mark.parametrize("sequence", ["alternate", "simultaneous"])
def test_every_phases_drag_rules_can_be_sent_to_the_process_that_plans_large_moves(rules, sequence):
    referee = REFEREES[rules]
    options = {"turn_sequence": sequence} if sequence == "simultaneous" else {}
    red, blue = ([table_kit.unit("4 Heavy Foot", 20, y, 0, referee)] for y in (30, 8))
    setup = table_kit.battle(red, blue, referee=referee, **options).state.setup
    planners = [phase.drag_rules for part in referee.phases(setup) for phase in part if phase.drag_rules]
    assert planners
    for planner in planners:
        assert type(pickle.loads(pickle.dumps(planner))) is type(planner)
