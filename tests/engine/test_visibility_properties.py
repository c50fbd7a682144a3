"""A side learns only what it may know, throughout seeded battles in every rule set."""

import random
from functools import cache
from itertools import takewhile

import pytest
from msgspec import json
from msgspec.structs import replace

from board.engine.door import give
from board.engine.events import SetClock
from board.engine.games import REFEREES, referee_of
from board.engine.orders import EndPhase, Refusal
from board.engine.visibility import hidden_from, secrets_of, view_of
from board.table.sides import Side
from tests.secrets_kit import (
    ALTERATIONS,
    ARMIES,
    carried_out,
    counts_its_dead,
    is_watched_unseen,
    log_of,
    observed,
    opens_orders,
    positions_and_orders,
    previews,
    rewritten,
)

SEEDS = range(5)


@cache
def played(rules):
    steps = (step for seed in SEEDS for step in positions_and_orders(rules, seed))
    return [(state, order) for state, order in steps if not state.asking]


def test_every_rule_set_is_covered():
    assert set(ARMIES) == set(REFEREES)


@pytest.mark.parametrize("rules", ARMIES)
def test_altering_an_undetected_secret_changes_nothing_that_the_enemy_sees(rules):
    luck, compared = random.Random(0), 0
    for state, given in played(rules):
        for side in Side:
            order = given if referee_of(state).acting(state) is side else EndPhase()
            versions = [(alter, made) for alter in ALTERATIONS if (made := alter(state, side.other, luck))]
            if not versions:
                continue
            view = view_of(state, side)
            shown, seen = previews(view, side), observed(state, order, side)
            for alter, altered in versions:
                altered_view = view_of(altered, side)
                assert view == altered_view
                assert shown == previews(altered_view, side)
                if alter is rewritten and opens_orders(state, order):
                    continue
                if seen and (seen_altered := observed(altered, order, side)):
                    assert seen == seen_altered, (alter.__name__, order)
                    compared += 1
    assert compared >= 20


def _in_this_phase(events):
    return takewhile(lambda event: not any(isinstance(change, SetClock) for change in event.changes), events)


@pytest.mark.parametrize("rules", ARMIES)
def test_an_order_that_reveals_nothing_plays_the_same_on_the_view_as_on_the_table(rules):
    compared = 0
    for state, order in played(rules):
        side = referee_of(state).acting(state)
        if not secrets_of(state, side.other) or not (seen := observed(state, order, side)):
            continue
        view = replace(view_of(state, side), seed=state.seed, rolls_made=state.rolls_made)
        if is_watched_unseen(view) or (counts_its_dead(state) and order == EndPhase()):
            continue
        if "refusal" in seen:
            with pytest.raises(Refusal) as refused:
                give(view, order)
            assert str(refused.value) == seen["refusal"]
        else:
            logs = [log_of(_in_this_phase(carried_out(table, order)[1]), side) for table in (state, view)]
            assert logs[0] == logs[1], order
        compared += 1
    assert compared >= 20


@pytest.mark.parametrize("rules", ARMIES)
def test_a_view_names_no_hidden_unit(rules):
    checked = 0
    for state, _ in played(rules):
        for side in Side:
            for unit in hidden_from(state, side):
                assert f'"{unit.id}"'.encode() not in json.encode(replace(view_of(state, side), setup=None))
                checked += 1
    assert checked
