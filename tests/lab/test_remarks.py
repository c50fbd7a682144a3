"""What a trial says, and what it must not say, of games whose truth is known."""

import random
from collections import Counter

import pytest

from board.files.armies import parse_army
from board.lab.trials import exports, findings, remarks
from board.lab.trials.field import is_fantastic, random_field
from board.lab.trials.ledger import Cause, Loss, UnitScore
from board.lab.trials.tally import Tally
from board.lab.trials.trial import Trial
from tests.lab.trial_kit import LANCERS, LEVY, TRIAL, YEOMEN, coin_games, fought, made_up


def test_only_a_real_difference_is_remarked_on():
    even, uneven = Tally(), Tally()
    for number in range(200):
        ground = "Woods" if number % 4 else "Hills"
        even = even.plus(made_up(number, number // 4 % 2, ground=ground))
        uneven = uneven.plus(made_up(number, float(ground == "Woods"), ground=ground))
    assert not [lesson for lesson in remarks.highlights(TRIAL, even) if lesson.startswith("It does")]
    assert "It does worse on tables of hills: 0%." in remarks.highlights(TRIAL, uneven)


def said_of(army, earnings, games=200, seed=1):
    """Each unit destroys a random share of twice its mean, and the ground makes no difference."""
    luck, tally = random.Random(seed), Tally()
    for number in range(games):
        units = tuple(UnitScore(mean * luck.expovariate(1)) for mean in earnings)
        game = made_up(number, float(luck.random() < 0.4), ground=luck.choice(["Woods", "Hills", "Open"]))
        tally = tally.plus(game._replace(units=units, first=luck.random() < 0.5, weather=luck.choice("AB")))
    return remarks.highlights(Trial(army, LANCERS, 1), tally)


def test_four_identical_units_get_no_best_and_no_worst_even_if_their_places_in_the_line_differ():
    army = parse_army('3 x 10 pikemen\n10 pikemen, 5 files, "The Guard"', "")
    assert not [line for line in said_of(army, [10, 30, 60, 90]) if "value" in line]


def test_a_unit_that_is_clearly_ahead_is_the_best_and_two_that_are_level_are_not_the_worst():
    army = parse_army("10 pikemen\n10 crossbows\n8 pikemen", "")  # 50, 50 and 40 points
    best, *rest = (line for line in said_of(army, [25, 100, 20]) if "value" in line)
    assert best.startswith("Best value: 10 Crossbows, destroying ") and not rest


def test_a_trial_in_which_nothing_differs_seldom_says_that_anything_does():
    army = parse_army("10 pikemen\n10 crossbows\n8 pikemen", "")
    said = [said_of(army, [50, 50, 40], 120, seed) for seed in range(150)]
    assert sum(map(bool, said)) <= 0.06 * len(said)


def test_defeats_are_put_down_to_their_causes_and_an_idle_unit_is_named():
    tally, units = Tally(), (UnitScore(), UnitScore(never_fought=1), UnitScore(), UnitScore())
    defeat = Loss(0, 1, Cause.ROUT, 60), Loss(3, 1, Cause.MELEE, 30), Loss(0, 3, Cause.OWN_FIRE, 10)
    for number in range(40):
        won = number < 30
        losses = (Loss(0, 0, Cause.SHOT, 5),) if won else defeat
        tally = tally.plus(made_up(number, float(won))._replace(units=units, losses=losses))
    assert remarks.how_it_loses(tally) == (
        "In 10 defeats, its losses were 60% by rout, 30% in melee and 10% to its own side's fire."
    )
    assert "Never fought: 10 Light Infantry (1) in 100% of games." in remarks.highlights(TRIAL, tally)


def test_who_killed_whom_pools_the_units_that_are_alike():
    losses = Loss(1, 1, Cause.MELEE, 8), Loss(2, 2, Cause.MELEE, 12), Loss(0, 0, Cause.ROUT, 15)
    tally = Tally().plus(made_up(1, 0)._replace(losses=losses)).plus(made_up(2, 1))
    assert list(findings.by_pair(findings.own_losses(TRIAL, tally, 0, findings.pooled_names)).items()) == [
        (("2 × 10 Light Infantry", "2 × 5 Medium Cavalry"), {Cause.MELEE: 10}),
        (("12 Pikemen", "2 Heavy Cavalry"), {Cause.ROUT: 7.5}),
    ]


def test_a_second_opinion_fights_a_quarter_of_the_games_again_from_every_start_against_every_opponent():
    trial = TRIAL._replace(others=(YEOMEN,), second_opinion="reckless")
    again = filter(trial.is_restyled, range(1, 65))
    starts = Counter(
        (trial.opponent(number), trial.side(number), trial.goes_first(number)) for number in again
    )
    assert list(starts.values()) == [2] * 8


@pytest.mark.parametrize(("reckless_wins", "disagree"), [(0.5, True), (0.05, False)])
def test_two_styles_are_said_to_disagree_only_when_they_do(reckless_wins, disagree):
    trial = TRIAL._replace(second_opinion="reckless")
    play = coin_games(lambda game: reckless_wins if game.bot == game.against_bot == "reckless" else 0.05)
    totals = fought(trial, 200, play).totals
    found = exports.as_json(trial, totals)
    assert [(row["name"], row["games"]) for row in found["by_style"]] == [("captain", 200), ("reckless", 50)]
    assert found["styles_disagree"] is disagree
    assert remarks.second_opinion(trial, totals.tallies[0]).startswith("The two styles disagree") is disagree
    alone = exports.as_json(TRIAL, fought(TRIAL, 200, play).totals)
    assert all(
        found[key] == alone[key] for key in ("games", "wins", "win_rate", "interval", "units", "by_start")
    )


def test_the_better_of_two_versions_is_named_and_so_is_a_style_that_prefers_the_other():
    other = LEVY._replace(units=LEVY.units[:3])
    trial = TRIAL._replace(versus=other, second_opinion="reckless")
    play = coin_games(lambda game: 0.8 if (len(game.army.units) == 4) == (game.bot == "captain") else 0.3)
    totals = fought(trial, 200, play).totals
    found, (verdict, second, changes) = exports.as_json(trial, totals), remarks.of_comparison(trial, totals)
    assert found["difference"] == pytest.approx(found["win_rate"] - found["versus"]["win_rate"])
    assert 0 < found["difference_interval"][0] < 0.5 < found["difference_interval"][1]
    assert verdict.startswith("The Levy is the better.") and second.startswith("The two styles disagree")
    assert changes == "Only The Levy has 12 Crossbows."


def test_a_field_is_of_the_lists_budget_and_as_ordinary_as_the_list():
    ordinary = parse_army("rules: chainmail\nbudget: 150\n20 heavy foot", "")
    field = random_field(ordinary, 12, 1)
    assert len({army.name for army in field}) == len({army.units for army in field}) == 12
    assert all(140 < army.points <= 150 and not is_fantastic(army) for army in field)
    assert field == random_field(ordinary, 12, 1) != random_field(ordinary, 12, 2)
    assert any(map(is_fantastic, random_field(parse_army("rules: chainmail\nbudget: 150\nHero", ""), 12, 1)))
