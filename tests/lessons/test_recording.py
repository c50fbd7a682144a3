"""A recorded lesson plays back as the battle that it was made from."""

from functools import cache
from itertools import islice

import pytest
from msgspec.structs import replace

from board.bot import BOTS
from board.bot.player import fight
from board.engine.games import REFEREES
from board.engine.orders import Attack, Concede, EndPhase, Move, Refresh, SetFigures, SetRouted, Shift, Spot
from board.files.lessons import read_lesson
from board.files.packs import pack_file, pack_lesson
from board.files.saves import Game, read_save, write_save
from board.lessons.directions import directed_order
from board.lessons.recording import StepView, merged, recorded_lesson, with_steps
from board.lessons.script import Script
from board.table.errors import BadInput
from board.table.geometry import Pose
from board.table.march import Go, Wheel
from board.table.sides import Side
from tests.random_kit import random_battle
from tests.table_kit import battle, go_to, unit, with_dice


def reopened(lesson, folder):
    path = folder / "mine.sandtable"
    path.write_bytes(pack_lesson(lesson))
    return Script(read_lesson(path))


def table_of(state):
    return state.units, state.engagements, state.effects, state.result


def whole(game, first=1, views=None):
    return recorded_lesson(game, first, len(game.history), views or {})


@cache
def fought(rules, seed):
    game = random_battle(rules, seed)
    orders = fight(game, {Side.RED: BOTS["captain"](), Side.BLUE: BOTS["reckless"]()})
    list(islice(orders, 130))
    while game.state.asking:
        next(orders)
    return game


@pytest.mark.parametrize(("seed", "first"), [(0, 1), (1, 25)])
@pytest.mark.parametrize("rules", REFEREES)
def test_a_bots_battle_plays_back_with_the_same_dice_and_the_same_end(rules, seed, first, tmp_path):
    game = fought(rules, seed)
    script = reopened(whole(game, first), tmp_path)
    assert table_of(script.state_at(len(script.events))) == table_of(game.state)
    assert [event.rolls for event in script.events if event.rolls] == [
        event.rolls for event in game.events if event.rolls
    ]
    assert script.unscripted == 0
    assert all(played.caption for played in script.played_steps)


def skirmish():
    """Archers step forward and shoot, with dice that were chosen: four hits, and morale holds."""
    game = battle([unit("4 Archers, 4 files", 20, 30)], [unit("12 Light Infantry, 6 files", 20, 20, 180)])
    game.give(Move("red-1", (Wheel(5.0), Go(2.5))))
    go_to(game, "red", "Attack")
    with_dice(game, Attack("red-1", "blue-1"), (6, 6, 6, 6), (6, 6))
    return game


def test_each_order_is_a_step_in_words_with_its_dice_camera_and_arrows(tmp_path):
    view = StepView(((10.0, 10.0), (30.0, 35.0)), (((1.0, 2.0),), ((3.0, 4.0), (5.0, 6.0))))
    script = reopened(whole(skirmish(), views={1: view}), tmp_path)
    move, shot = script.lesson.steps
    assert move.do == ("Archers: march wheel 5, ahead 2.5",)
    assert (move.look, move.point, move.arrows) == (view.look, ((1, 2),), (((3, 4), (5, 6)),))
    assert (shot.do, shot.dice) == (("end", "Archers: attack Light Infantry"), ("6 6 6 6", "6 6"))
    assert "4 figures lost" in shot.say
    assert move.ask == "Drag Archers onto the ghost."
    assert script.played_steps[0].task.directed.plan.ghosts[0].block == skirmish().state.units["red-1"].block


def test_the_referees_orders_have_directions(tmp_path):
    game = skirmish()
    game.give(SetRouted("red-1", True))
    for order in Shift((Spot("blue-1", Pose(9, 9, 45), 4),)), SetFigures("blue-1", 3), Refresh("red-1"):
        game.give(order)
    game.give(Concede(Side.RED))
    script = reopened(whole(game), tmp_path)
    assert table_of(script.state_at(len(script.events))) == table_of(game.state)


def test_a_cut_step_is_not_shown_but_the_next_still_follows_from_it(tmp_path):
    lesson = whole(game := skirmish())
    script = reopened(with_steps(lesson, 0, 1, [replace(lesson.steps[0], cut=True)]), tmp_path)
    (shot,) = script.played_steps
    assert script.state_at(shot.start).units["red-1"].block == game.state.units["red-1"].block
    with pytest.raises(BadInput, match="at least one step"):
        with_steps(script.lesson, 1, 1, [])


def test_merged_steps_give_both_orders_and_ask_for_the_last(tmp_path):
    lesson = whole(game := skirmish())
    script = reopened(with_steps(lesson, 0, 2, [merged(*lesson.steps)]), tmp_path)
    (both,) = script.played_steps
    assert both.task.directed.order == Attack("red-1", "blue-1")
    assert table_of(script.state_at(both.end)) == table_of(game.state)


def test_a_recorded_lesson_can_be_taken_over_saved_and_packed_again(tmp_path):
    script = reopened(whole(fought("chainmail", 1), 25), tmp_path)
    game = script.battle_at(script.played_steps[2].end)
    write_save(tmp_path / "save.json", Game(game, {}))
    assert read_save(tmp_path / "save.json").battle.state == game.state
    (tmp_path / "again.sandtable").write_bytes(pack_file(tmp_path / "mine.sandtable")[0])
    assert read_lesson(tmp_path / "again.sandtable").steps == script.lesson.steps


def test_a_stretch_in_which_nothing_happens_is_no_lesson():
    game = skirmish()
    first = len(game.history)
    game.give(EndPhase())
    with pytest.raises(BadInput, match="Nothing happened"):
        whole(game, first)


@pytest.mark.parametrize(
    ("direction", "fault"),
    [("Archers: march sideways 2", "read like"), ('order {"order": "fly"}', "no order")],
)
def test_a_faulty_direction_is_explained(direction, fault):
    with pytest.raises(BadInput, match=fault):
        directed_order(skirmish().state, direction)
