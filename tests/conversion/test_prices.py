"""The cost that a new type is given."""

import pytest

from board.lab.duels import new_price
from tests.duel_kit import troops


@pytest.fixture
def priced(monkeypatch):
    """From few duels, and so past the cache of prices."""
    monkeypatch.setattr(new_price, "PRICE_DUELS", 200)
    return lambda troop: new_price._price.__wrapped__(troop)


def test_a_troll_costs_about_the_authors_sixty_points_in_2011_too(priced):
    troll = troops("Ogres", 2011, health=6, move=12, attacks=2, abilities="giant;regeneration")
    assert priced(troll).points == pytest.approx(60, rel=0.2)


def test_troops_like_those_of_the_basic_game_duel_as_they_do(priced):
    price = priced(troops("Zombies", 2011))
    assert price.points == pytest.approx(6, abs=1)  # as the author published
    assert "lap round" not in price.method
