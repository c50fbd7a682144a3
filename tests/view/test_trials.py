"""The trials screen, driven with the mouse. Games are coin tosses, unless a test needs a real one."""

import pygame
import pytest

from board.lab import workers
from board.lab.trials import paired
from board.lab.trials.past_trials import past_trials
from board.lab.trials.trial import game_of
from board.lab.workers import Workers
from board.view import routes
from board.view.trials.set_up_screen import SetUpScreen
from tests.lab.trial_kit import LEVY, coin_games
from tests.view.player import Player


class ListBuilder(Player):
    def __init__(self):
        super().__init__(size=(1024, 576))
        self.app.go(routes.ToTrials("book-of-war"))
        self.wait()

    def choose(self, choices):
        for key, label in choices.items():
            self.pick(self.screen.form.widgets, key, label)

    def do(self, *labels):
        """Presses each, and waits for any games that it begins."""
        for label in labels:
            self.press(label)
            for job in getattr(self.screen, "jobs", ()):
                job.wait()
            self.wait()


@pytest.fixture
def player(monkeypatch):
    play = coin_games(lambda trial: 0.3 if trial.army.units == LEVY.units else 0.6)
    monkeypatch.setattr(paired, "outcome_of", lambda *task: play(task))
    monkeypatch.setattr(workers, "Workers", lambda *_, **__: Workers(1))  # no other process has the coins
    return ListBuilder()


def test_a_comparison_is_kept_and_reopens_with_its_choices_and_its_figures(player):
    player.choose({"list to compare with": "The Yeomen", "stance": "Rush", "games": "100 "})
    player.do("Run the trial", "Show The Yeomen", "Units", "Losses", "Opponents", "Games", "Where the two")
    fought = player.screen.results.record
    assert (fought.trial.bot, fought.played, fought.totals.second_difference.games) == (
        "captain-rush",
        100,
        25,
    )
    assert fought.totals.difference.interval[1] < 0
    listed = {int(label.split()[-1].rstrip(".")) for label in player.labels if label.startswith("Watch game")}
    assert listed and all(fought.games[n - 1][0].score != fought.games[n - 1][1].score for n in listed)
    player.do("Back", "Trials", "Chainmail", "Past trials", "Reopen The Levy or The Yeomen")
    assert player.screen.results.record.totals == fought.totals
    again = player.screen.form.trial()
    assert (again, player.screen.form.games) == (fought.trial, 100)
    player.do("Past trials", "Delete", "Delete it")
    assert not past_trials([])


def test_a_field_is_ten_more_opponents_with_fewer_games_against_each(player):
    player.do("Against A field")
    assert (len(player.screen.form.trial().opponents), player.screen.form.games) == (11, 20)
    player.do("Against A field")
    assert (len(player.screen.form.trial().opponents), player.screen.form.games) == (1, 200)


def test_a_locked_unit_is_left_alone_and_a_doubtful_swap_is_given_twice_the_games(player):
    player.choose({"games": "20 ", "map": "Open"})
    player.do("Lock units", "Lock 12 Crossbows", "Done", "Improve this list")
    search, crossbows = player.screen.proposals.search, player.screen.form.army.units[3]
    assert search.candidates and all(crossbows in tried.swap.army.units for tried in search.candidates)
    player.do("Test it further")
    assert sorted(verdict.record.games for verdict in player.screen.proposals.search.verdicts) == [20, 20, 40]


def test_a_unit_dragged_in_the_set_up_begins_the_game_there(player):
    player.choose({"bot": "Reckless", "against bot": "Reckless", "map": "Open", "set-up": "By hand"})
    assert isinstance(player.screen, SetUpScreen)
    player.drag(player.on("red-4"), player.pixel(6, 33))
    player.key(pygame.K_ESCAPE)
    placed = player.state.units["red-4"].block
    assert placed.centre == pytest.approx((6, 33), abs=3)
    player.do("Use this set-up")
    battle = game_of(player.screen.form.trial(), 1).battle
    start = next(state for state, _ in battle.steps if state.clock.turn)
    assert start.units["red-4"].block.centre == pytest.approx(placed.centre)
