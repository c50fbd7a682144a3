"""The swaps that are tried on a list, and the search among them."""

import random

import pytest

from board.armies.random_army import random_army, usual_budget
from board.engine.games import REFEREES
from board.files.armies import parse_army
from board.files.army_text import army_text
from board.lab.trials.ledger import UnitScore
from board.lab.trials.swap_search import improve, retest
from board.lab.trials.swaps import swaps
from board.lab.workers import Workers
from board.table.terrain import Terrain
from tests.lab.trial_kit import LEVY, TRIAL, coin_games, made_up

OPEN_TRIAL = TRIAL._replace(terrain=Terrain("", 48, 36, ()))


@pytest.mark.parametrize("referee", REFEREES.values(), ids=list(REFEREES))
def test_swaps_are_distinct_and_within_the_budget(referee):
    army = random_army(referee, usual_budget(referee), 3)
    found = swaps(army, army.budget, [UnitScore()] * len(army.units), 24, 1)
    assert len({swap.army.units for swap in found} - {army.units}) == 24
    assert all(0.7 * army.points < swap.army.points <= army.budget for swap in found)


def test_swaps_try_items_and_spells_and_pay_for_them():
    army = parse_army("rules: chainmail\nHero\nSeer\n15 dwarves", "")
    found = {swap.change: army_text(swap.army) for swap in swaps(army, 100, [UnitScore()] * 3, 999, 1)}
    sword = found["Add “magic sword” to Hero, and cut 15 Dwarves to 10"]  # 10 points, at 2 a dwarf
    assert "Hero, magic sword\n" in sword and "10 Dwarves" in sword
    assert "Seer, darkness\n" in found["Change “haste” to “darkness” for Seer"]
    assert not [change for change in found if "Orcs" in change or change.startswith("Do without")]


def search(chance, seed, seeds=None):
    """With a coin for each game, whose bias is known."""

    def play(task):
        trial, number = task
        if seeds is not None:
            seeds.append(trial.seed)
        won = random.Random(f"{trial.seed} {number} {army_text(trial.army)}").random()
        return made_up(number, float(won < chance(trial.army)), len(trial.army.units))

    *_, last = improve(OPEN_TRIAL._replace(seed=seed), 200, 100, Workers(1), play)
    assert last.played == last.planned
    return last


def test_a_swap_that_truly_wins_more_is_found_and_proved_on_seeds_not_used_to_choose_it():
    def chance(army):
        return 0.9 if any(other.troop.mounted for other in army.units) else 0.3

    seeds = []
    best = search(chance, 1, seeds).verdicts[0]
    assert best.holds_up and chance(best.swap.army) == 0.9
    assert set(seeds[-400:]).isdisjoint(seeds[:-400])


def test_swaps_that_change_nothing_are_not_proposed_for_being_lucky():
    found = [search(lambda army: 0.5, seed).verdicts for seed in range(4)]
    assert sum(verdict.holds_up for verdicts in found for verdict in verdicts) <= 1


def test_no_swap_touches_a_locked_unit_even_to_spend_its_change():
    found = swaps(LEVY, 230, [UnitScore()] * 4, 999, 1, locked={0, 1})
    assert len(found) > 10 and all(swap.army.units[:2] == LEVY.units[:2] for swap in found)


def test_candidates_show_as_they_are_played_and_a_doubtful_swap_is_tested_on_new_seeds():
    games = []

    def play(task):
        games.append((task[0].seed, task[1]))
        return coin_games(lambda trial: 0.5 if trial.army == LEVY else 0.6)(task)

    steps = list(improve(OPEN_TRIAL, 200, 40, Workers(1), play))
    running = [sum(not swap.dropped for swap in step.candidates) for step in steps]
    assert list(dict.fromkeys(running)) == [0, 24, 8, 3]
    first_heat = [step for step, count in zip(steps, running, strict=True) if count == 24]
    assert [sum(swap.record.games for swap in step.candidates) for step in first_heat] == list(range(1, 97))
    found, met = steps[-1], set(games)
    doubtful = next(verdict for verdict in found.verdicts if verdict.is_doubtful)
    games.clear()
    for _ in range(5):
        *_, found = retest(OPEN_TRIAL, found, doubtful.swap, Workers(1), play)
    assert met.isdisjoint(games) and found.played == found.planned and found.unchanged.games == 1280
    assert {verdict.record.games: verdict.holds_up for verdict in found.verdicts}[1280]
    assert sorted(verdict.record.games for verdict in found.verdicts) == [40, 40, 1280]
