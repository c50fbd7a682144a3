"""Whole battles, and the round trips that must give back the identical state."""

import random
import subprocess
import sys
from collections import Counter

import pytest
from msgspec.structs import replace

from board.bot.player import fight
from board.bot.players.reckless import Reckless
from board.engine.battle import Battle
from board.engine.door import give
from board.engine.events import Marched
from board.engine.orders import (
    Answer,
    Attack,
    EndPhase,
    LineUp,
    Move,
    Place,
    Refusal,
    SetFigures,
    Shift,
    Spot,
)
from board.engine.setting_up import Recruits
from board.engine.visibility import view_of
from board.files.armies import Army
from board.files.locations import SCENARIOS
from board.files.saves import Game, read_save, write_save
from board.files.scenarios import Scenario, read_scenario
from board.table.geometry import Pose
from board.table.march import Face, Go
from board.table.sides import Side
from rules.book_of_war.troops import ROSTER
from tests.table_kit import BOOK_OF_WAR, assert_sound, battle, go_to, phase, rolls_in, unit, with_dice


def random_battle(seed):
    luck = random.Random(seed)

    def army(side):
        troops = luck.choices(ROSTER, k=luck.randint(2, 5))
        return Army(
            side.label,
            BOOK_OF_WAR,
            tuple(Recruits(troop, int(luck.randint(30, 90) / troop.cost)) for troop in troops),
        )

    armies = {side: army(side) for side in Side}
    return Battle(Scenario("Random", BOOK_OF_WAR, (48.0, 36.0), armies, {"weather": "on"}).opening(seed))


def bots():
    return {side: Reckless() for side in Side}


@pytest.mark.parametrize("seed", range(12))
def test_a_whole_battle_keeps_the_invariants_and_ends(seed):
    game = random_battle(seed)
    for orders, _ in enumerate(fight(game, bots())):
        assert_sound(game)
        assert all(other.spent <= game.state.troop(other).move + 1e-6 for other in game.state.units.values())
        assert orders < 2000
    assert game.state.result.ended_by in ("victory", "turn-limit")


@pytest.mark.parametrize("seed", range(12, 16))
def test_no_unit_travels_further_than_its_allowance(seed):
    """Measured from the tracks, not from what the engine says was paid. Squaring up is the last leg."""
    game, travelled = random_battle(seed), Counter()
    bot = Reckless()
    while not game.state.result:
        before, order = game.state, bot.decide(view_of(game.state)).order
        events = game.give(order)
        if isinstance(order, Move) and not any(isinstance(step, Face) for step in order.steps):
            track = next(cue.track for cue in events[0].cues if isinstance(cue, Marched))
            legs = track[:-1] if "charge" in events[0].headline else track
            key = before.clock, order.unit
            travelled[key] += sum(map(dist, legs, legs[1:]))
            assert travelled[key] <= before.troop(before.units[order.unit]).move + 1e-6
    assert travelled


def dist(one, other):
    return abs(complex(*one.point) - complex(*other.point))


def test_undo_redo_save_and_replay_each_give_back_the_identical_state(tmp_path):
    game, bot, states = random_battle(3), Reckless(), []
    while not game.state.result:
        states.append(game.state)
        game.give(bot.decide(view_of(game.state)).order)
    end = game.state
    write_save(tmp_path / "game.json", Game(game, {}))
    loaded = read_save(tmp_path / "game.json").battle
    assert (loaded.state, loaded.history) == (end, game.history)
    for state in reversed(states):
        loaded.undo()
        assert loaded.state == state
    assert not loaded.can_undo
    while loaded.can_redo:
        loaded.redo()
    assert loaded.state == end
    rerun = game.opening
    for entry in game.history:
        rerun = give(rerun, entry.order).state
    assert rerun == end


def test_a_save_made_while_a_question_waits_goes_on_from_it(tmp_path):
    game = battle([unit("4 Heavy Cavalry", 20, 40)], [unit("5 Pikemen", 20, 33, 180)])
    with_dice(game, Move("red-1", (Go(9),)), [6, 6] + [1] * 8)
    write_save(tmp_path / "game.json", Game(game, {}))
    loaded = read_save(tmp_path / "game.json").battle
    assert loaded.give(Answer((6, 6))) == game.give(Answer((6, 6)))
    assert loaded.state == game.state


def test_real_dice_must_be_the_right_number_of_possible_faces():
    game = battle([unit("4 Heavy Cavalry", 20, 40)], [unit("1 Pikemen", 20, 33, 180)])
    with_dice(game, Move("red-1", (Go(9),)))
    for faces, complaint in ((6,), "takes 2 dice, not 1"), ((6, 7), "1 to 6, not 7"):
        with pytest.raises(Refusal, match=complaint):
            game.give(Answer(faces))
    assert "(real dice)" in game.give(Answer((1, 1)))[0].headline


def test_undo_goes_back_past_the_bots_orders_to_the_last_human_one():
    game = battle([unit("4 Archers", 20, 40)], [unit("4 Archers", 20, 3, 180)])
    before = game.state
    game.give(EndPhase())
    game.give(Move("blue-1", (Go(3),)), human=False)
    game.undo()
    assert game.state == before


def test_reordering_or_retargeting_attacks_changes_no_die():
    def faces(*attacks):
        blues = [unit("20 Pikemen", x, 33, 180) for x in (15, 25)]
        game = battle([unit("5 Archers", 18, 40), unit("5 Archers", 22, 40)], blues)
        game.give(EndPhase())
        rolls = [rolls_in(game.give(Attack(*attack)))[0] for attack in attacks]
        return {rolled.roll.roller: rolled.faces for rolled in rolls}

    assert faces(("red-1", "blue-1"), ("red-2", "blue-2")) == faces(("red-2", "blue-1"), ("red-1", "blue-2"))


def test_the_same_seed_gives_the_same_battle_in_another_process(tmp_path):
    for name in "12":
        command = [
            sys.executable,
            "main.py",
            "battle",
            "cavalry-clash",
            "--seed",
            "5",
            "--save",
            tmp_path / name,
        ]
        subprocess.run(command, check=True, capture_output=True)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_the_odds_card_agrees_with_many_real_resolutions():
    blues = [unit("5 Light Cavalry", 20, 32.9, 180), unit("1 Heavy Infantry", 44, 3, 180)]
    game = battle([unit("12 Archers, 6 files", 20, 40)], blues)
    game.give(EndPhase())
    state, trials = game.state, 1500
    unit_odds = game.referee.prospect(state, state.units["red-1"], state.units["blue-1"]).forecast.loss_odds[
        0
    ]
    lost, broken = Counter(), 0
    for seed in range(trials):
        events = give(replace(state, seed=seed), Attack("red-1", "blue-1")).events
        lost[min(5, rolls_in(events)[0].result // 2)] += 1
        broken += any(event.outcome.endswith(("rout!", "wiped out")) for event in events)
    # Four standard errors of a proportion near one half.
    assert [lost[n] / trials for n in range(6)] == pytest.approx(unit_odds.losses, abs=2 / trials**0.5)
    assert broken / trials == pytest.approx(unit_odds.broken, abs=2 / trials**0.5)


def test_a_view_holds_no_seed():
    assert view_of(random_battle(1).state).seed is None


def test_set_up_is_by_hand_within_the_zone_or_automatic():
    game = random_battle(2)
    side, name = phase(game)
    mine, lined_up = game.state.units[f"{side}-1"], game.state.units
    assert name == "Set up"
    with pytest.raises(Refusal, match="wholly inside"):
        game.give(Place((Spot(mine.id, Pose(24, 18), 2),)))
    game.give(Place((Spot(mine.id, mine.block.pose._replace(x=4.0), mine.block.files),)))
    assert game.state.units[mine.id].block.pose.x == 4
    game.give(LineUp())
    assert game.state.units == lined_up


def test_referee_mode_moves_freely_but_never_onto_another_unit():
    game = battle([unit("4 Archers", 20, 40)], [unit("4 Archers", 20, 3, 180)])
    assert game.give(Shift((Spot("blue-1", Pose(5, 30, 45), 2),)))[0].headline == "Referee moves Blue Archers"
    with pytest.raises(Refusal, match="overlap Red Archers"):
        game.give(Shift((Spot("blue-1", Pose(20, 40, 45), 2),)))
    game.give(SetFigures("red-1", 9))
    assert game.state.units["red-1"].figures == 9


SLOW_SIEGES = "escalade", "gatehouse"
"""Too long to fight to their own turn limits in every run."""


@pytest.mark.parametrize("name", SCENARIOS.bundled())
def test_the_bot_finishes_every_ready_battle(name):
    scenario = read_scenario(SCENARIOS.find(name))
    turns = 4 if name in SLOW_SIEGES else scenario.turn_limit
    game = Battle(scenario._replace(turn_limit=turns).opening(1))
    assert not scenario.warnings
    assert game.state.clock.turn == 1 or game.referee.phase(game.state).name == "Mines"
    for _ in fight(game, bots()):
        pass
    assert_sound(game)


def test_answers_that_do_not_fit_a_held_order_are_refused():
    game = battle([unit("10 Archers", 20, 30)], [unit("10 Light Infantry", 20, 20, 180)])
    go_to(game, "red", "Attack")
    with_dice(game, Attack("red-1", "blue-1"))
    spoilt = replace(game.state, asking=replace(game.state.asking, answers=((9,),)))
    with pytest.raises(Refusal, match="no longer fit"):
        give(spoilt, Answer(()))
