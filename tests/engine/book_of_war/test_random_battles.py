"""Seeded battles between armies drawn from the whole roster of each edition."""

import random

import pytest

from board.bot.player import fight
from board.bot.reckless import Reckless
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.files.scenarios import Scenario
from board.table.sides import Side
from tests.table_kit import assert_sound

UNITS = 5


def random_battle(rules, seed):
    """The roster is dealt out in turn, so that a few seeds running field every type."""
    referee, chance = REFEREES[rules], random.Random(seed)
    deck = random.Random(seed // 7).sample(referee.roster, len(referee.roster))
    dealt = (deck[(seed % 7 * 2 * UNITS + place) % len(deck)] for place in range(2 * UNITS))

    def recruits(troops):
        leaders = [extra.word for extra in referee.extras(troops)]
        figures = 1 if troops.solo else max(1, min(12, int(chance.randint(40, 120) / troops.cost)))
        led = leaders and chance.random() < 0.25
        return Recruits(referee.equipped(troops, [chance.choice(leaders)]) if led else troops, figures)

    armies = {
        side: Army(side.label, referee, tuple(recruits(next(dealt)) for _ in range(UNITS))) for side in Side
    }
    return Battle(Scenario("Random", referee, (48.0, 30.0), armies, {"weather": "on"}, 12).opening(seed))


def assert_lawful(state):
    for unit in state.units.values():
        troops = state.troop(unit)
        assert unit.hits < troops.health
        assert not (unit.routed and (troops.solo or unit.leader))
        assert not (unit.hidden and (unit.count("revealed") or state.foes(unit)))
        for member in filter(None, (unit, unit.leader)):
            assert all(member.count("used", it.word) <= it.uses for it in state.troop(member).gifts)


def play_out(game, bot=Reckless):
    for _ in fight(game, {side: bot() for side in Side}):
        assert_lawful(game.state)
        assert len(game.history) < 2000
        if game.history[-1].events and game.history[-1].events[-1].cues:
            assert_sound(game)
    assert_sound(game)
    assert Battle(game.opening, game.history).state == game.state


@pytest.mark.parametrize(
    ("rules", "seed"),
    [("book-of-war", 0), ("book-of-war", 1), *(("book-of-war-2023", it) for it in range(7))],
)
def test_a_battle_keeps_the_invariants_and_ends(rules, seed):
    game = random_battle(rules, seed)
    play_out(game)
    assert game.state.result


def test_those_battles_field_every_type():
    openings = [random_battle("book-of-war-2023", seed).opening for seed in range(7)]
    assert len({troops.bearer for it in openings for troops in it.setup.troops.values()}) == 44 + 21
