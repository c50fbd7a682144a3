"""When the captain gives a battle up."""

import pytest
from msgspec.structs import replace

from board.bot import BOTS
from board.bot.players.hint import hint_for
from board.engine.games import REFEREES
from board.engine.orders import Concede
from board.engine.state import Objective
from board.engine.visibility import view_of
from board.table.sides import Side
from tests.table_kit import BOOK_OF_WAR, battle, unit


def after_losses(left, referee=BOOK_OF_WAR, troops="10 Light Infantry", **changes):
    """Red's view when it had five such units, as Blue has; and when it has so many left, in the next turn."""
    red, blue = (
        [unit(troops, 6 + 9 * place, y, heading, referee) for place in range(5)]
        for y, heading in ((40, 0), (8, 180))
    )
    before = view_of(battle(red, blue, referee=referee).state, Side.RED)
    before = replace(before, setup=replace(before.setup, **changes))
    kept = *before.army(Side.RED)[:left], *before.army(Side.BLUE)
    return before, replace(
        before, units={each.id: each for each in kept}, clock=replace(before.clock, turn=2)
    )


def concedes(name, views):
    bot = BOTS[name]()
    return [bot.decide(view).order for view in views][-1] == Concede(Side.RED)


@pytest.mark.parametrize(("left", "given_up"), [(1, True), (3, False)])
@pytest.mark.parametrize("name", ["captain", "general"])
def test_it_concedes_once_it_is_spent_and_outmatched(name, left, given_up):
    assert concedes(name, after_losses(left)) == given_up


def test_a_small_army_that_is_still_whole_fights():
    assert not concedes("captain", after_losses(1)[1:])


def test_it_fights_on_for_an_objective():
    hill = Objective("hold", Side.RED, at=(6, 40), radius=3)
    assert not concedes("captain", after_losses(1, objectives=(hill,)))


def test_single_men_fight_on():
    assert not concedes("captain", after_losses(1, REFEREES["chainmail-man"], "sword, chain"))


@pytest.mark.parametrize("name", ["reckless", "sentry"])
def test_the_lesser_bots_fight_to_the_end(name):
    assert not concedes(name, after_losses(1))


def test_a_hint_is_never_to_concede():
    assert Concede(Side.RED) not in [decision.order for decision in hint_for(after_losses(1)[1]).decisions]
