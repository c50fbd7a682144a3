"""The attacks that the simulator lists are held to those that the referee can find."""

from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from board.bot import BOTS
from board.bot.moves.choices import STAND
from board.bot.moves.to_orders import builder_for
from board.bot.players.captain import Captain
from board.engine.battle import Battle
from board.engine.games import referee_of
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Move
from board.engine.visibility import view_of
from board.table.march import Go
from tests.bench.mirrors import mirror
from tests.bot_kit import foes
from tests.table_kit import battle, patch, unit


def builder_of(state, name):
    planner = referee_of(state).phase(state).drag_rules
    return builder_for(Captain().choices(state, state.units[name]), planner)


def attacks_on(builder, name):
    choices = builder.choices
    moves = map(choices.move, range(1, len(choices.scores)))
    row, files = choices.simulation.rows[name], builder.unit.block.files
    return [
        move
        for move in moves
        if move.target == row and not move.goes_round and (move.face or move.files == files)
    ]


def moves_begun(rules, number):
    """The table at the start of each move of a battle between two reckless bots."""
    game, bot, clock = Battle(mirror(rules, number).opening), BOTS["reckless"](), None
    while game.state.clock.turn < 7 and not game.state.result:
        state = game.state
        moving = isinstance(game.referee.phase(state).drag_rules, MovePlanner) and not state.asking
        if moving and state.clock != clock:
            clock = state.clock
            yield state
        game.give(bot.decide(view_of(state, game.referee.acting(state))).order)


@pytest.mark.parametrize("rules", ["book-of-war", "chainmail"])
def test_it_finds_most_of_the_referees_attacks_and_few_that_cannot_be_made(rules):
    found, works = Counter(), Counter()
    for state in (state for number in (5, 7, 13, 29, 35, 37) for state in moves_begun(rules, number)):
        side = referee_of(state).acting(state)
        free = (each for each in state.army(side) if not (each.routed or state.foes(each)))
        for one, enemy in product(free, state.army(side.other)):
            builder = builder_of(state, one.id)
            if builder.planner.why_fixed(state, one):
                continue
            listed, plan = attacks_on(builder, enemy.id), builder.planner.charge(state, one, enemy.id)
            if plan and plan.order:
                found[bool(listed)] += 1
            works.update(bool(builder.order_for(move)) for move in listed)
    assert found[True] > max(30, 5 * found[False])
    assert works[True] > 5 * works[False]


def test_a_block_steps_aside_to_get_by_a_friend_that_its_flank_would_clip():
    red = [unit("8 Medium Infantry, 4 files", 24, 40), unit("8 Medium Infantry, 4 files", 26.7, 37.5)]
    game = battle(red, [unit("8 Medium Infantry, 4 files", 23.5, 34, 180)])
    builder = builder_of(game.state, "red-1")
    game.give(builder.order_for(attacks_on(builder, "blue-1")[0]).order)
    assert foes(game, "red-1") == ["blue-1"]


@pytest.mark.parametrize(("edge", "threatens"), [(18, True), (23, False)])
def test_an_enemy_with_one_end_in_a_marsh_is_known_to_be_slow(edge, threatens):
    """Blue's front runs from 21 to 27, and he is 7" off with a move of 9"."""
    red, blue = (
        [unit("16 Medium Infantry, 8 files", 24, 40)],
        [unit("16 Medium Infantry, 8 files", 24, 33, 180)],
    )
    game = battle(red, blue, patch("marsh", 10, 28, edge, 40))
    assert (builder_of(game.state, "red-1").choices.features(STAND).chargers > 0) == threatens


def test_shooters_stop_at_half_of_their_move_if_the_ground_proves_dearer_than_was_thought():
    red, blue = [unit("8 Archers", 24, 40)], [unit("8 Light Infantry", 24, 24, 180)]
    game = battle(red, blue, patch("rough", 10, 36, 40, 38), weather="off")
    builder = builder_of(game.state, "red-1")
    hoped = replace(builder.choices.move(STAND), inches=5.9, cost=5.9, mark=1)
    game.give(builder.order_for(hoped).order)
    assert 5.9 < game.state.units["red-1"].spent <= 6


def test_shooters_with_a_hairs_breadth_of_their_half_move_left_are_given_no_empty_order():
    game = battle([unit("8 Archers", 24, 40)], [unit("8 Light Infantry", 24, 24, 180)], weather="off")
    game.give(Move("red-1", (Go(5.996),)))
    builder = builder_of(game.state, "red-1")
    assert builder.order_for(replace(builder.choices.move(STAND), inches=1.0, cost=0.002, mark=1)) is None
