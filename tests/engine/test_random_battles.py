"""Seeded battles between armies drawn from the whole roster of each rule set."""

import pytest

from board.bot.player import fight
from board.bot.players.reckless import Reckless
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.files.save_checks import check_battle
from board.games.book_of_war import counters
from board.table.sides import Side
from tests.random_kit import random_battle, seeds_for
from tests.table_kit import assert_sound


def assert_book_of_war_lawful(state):
    for unit in state.units.values():
        troops = state.troop(unit)
        assert unit.hits < troops.health
        assert not (unit.routed and (troops.solo or unit.leader))
        assert not (unit.hidden and (unit.get(counters.REVEALED) or state.foes(unit)))
        for member in filter(None, (unit, unit.leader)):
            assert all(
                member.get(counters.USED).get(gift.word, 0) <= gift.uses for gift in state.troop(member).gifts
            )


@pytest.mark.parametrize(
    ("rules", "seed"), [(referee, seed) for referee in REFEREES for seed in range(seeds_for(referee))]
)
def test_a_battle_keeps_the_invariants_and_ends(rules, seed):
    game = random_battle(rules, seed)
    for _ in fight(game, {side: Reckless() for side in Side}):
        assert len(game.history) < 2000
        if rules.startswith("book-of-war"):
            assert_book_of_war_lawful(game.state)
        if game.history[-1].events and game.history[-1].events[-1].cues:
            assert_sound(game)
    assert_sound(game)
    assert game.state.result
    assert Battle(game.opening, game.history).state == game.state
    check_battle(game.referee, game.opening, game.history)  # so that its save would open


@pytest.mark.parametrize("rules", REFEREES)
def test_those_battles_field_every_type(rules):
    openings = [random_battle(rules, seed).opening for seed in range(seeds_for(rules))]
    fielded = {troops.unit_name for opening in openings for troops in opening.setup.troops.values()}
    assert fielded >= {troop.unit_name for troop in REFEREES[rules].roster}
