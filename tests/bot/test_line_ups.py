"""How the captain sets its army up."""

import math

import pytest
import shapely

from board.bot.players.captain import Captain
from board.bot.players.general import General
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.orders import EndPhase, Place
from board.files.armies import parse_army
from board.files.scenarios import Scenario
from board.table.contact import distance
from board.table.sides import Side
from board.table.terrain import Terrain
from tests.bench.mirrors import mirror
from tests.bot_kit import orders
from tests.table_kit import BOOK_OF_WAR, patch

CHAINMAIL, MEN = REFEREES["chainmail"], REFEREES["chainmail-man"]


def set_up(referee, red, blue, *pieces):
    """Red is set up by the captain. Blue is set up by the referee, and moves first."""
    armies = {Side.RED: parse_army(red, "Red", referee), Side.BLUE: parse_army(blue, "Blue", referee)}
    terrain = Terrain("Test", *referee.table_size, pieces)
    game = Battle(Scenario("Test", referee, terrain, armies, first=Side.BLUE).opening(1))
    game.give(EndPhase())
    orders(game, Captain())
    return game.state


def least_gap(state):
    return min(
        distance(own.block, other.block) for own in state.army(Side.RED) for other in state.enemies(own)
    )


@pytest.mark.parametrize("rules", REFEREES)
@pytest.mark.parametrize(("bot", "number"), [(General, 0), (Captain, 1), (Captain, 2), (Captain, 3)])
def test_it_finds_a_line_up_that_the_referee_allows(rules, bot, number):
    assert [type(decision.order) for decision in orders(Battle(mirror(rules, number).opening), bot())] == [
        Place
    ]


def test_it_stands_beyond_the_enemys_first_volley():
    """The zones are 24" apart. Longbows shoot 21" after going 6"."""
    assert least_gap(set_up(BOOK_OF_WAR, "7 Longbows\n7 Longbows", "7 Longbows\n7 Longbows")) > 27


def test_it_stands_beyond_the_enemys_first_charge():
    """The zones are 24" apart, and that is the move of light cavalry."""
    assert least_gap(set_up(BOOK_OF_WAR, "8 Light Cavalry", "8 Light Cavalry")) > 24.1


@pytest.mark.parametrize(
    ("referee", "army"), [(BOOK_OF_WAR, "8 Archers\n8 Pikemen"), (MEN, "12 x sword, chain")]
)
def test_nobody_is_set_up_in_a_stream(referee, army):
    streams = [patch("stream", left, 0, left + 3, 36) for left in (4, 41)]
    for own in set_up(referee, army, army, *streams).army(Side.RED):
        inner = shapely.Polygon(own.block.frame.outline).buffer(-0.4)
        assert not any(inner.intersects(shapely.Polygon(stream.outline)) for stream in streams)


def test_cannon_are_set_up_in_the_front_line():
    state = set_up(CHAINMAIL, "10 Light Field Guns\n24 Armored Foot", "20 Heavy Foot")
    fronts = {bool(state.troop(own).crew): own.block.pose.y for own in state.army(Side.RED)}
    guns = [own.block.pose.y for own in state.army(Side.RED) if state.troop(own).crew]
    assert guns == pytest.approx([min(fronts.values())] * 10)


def test_swiss_and_pikes_keep_the_ranks_that_they_need():
    (swiss,) = set_up(CHAINMAIL, "12 Swiss", "20 Heavy Foot").army(Side.RED)
    (pikes,) = set_up(BOOK_OF_WAR, "10 Pikemen", "4 Heavy Cavalry").army(Side.RED)
    assert swiss.block.files in (5, 6)
    assert pikes.block.ranks >= 2


def test_single_men_stand_within_reach_of_a_friends_fight():
    men = [man.block.centre for man in set_up(MEN, "8 x sword, chain", "8 x sword, chain").army(Side.RED)]
    assert all(sorted(math.dist(man, other) for other in men)[1] < 3 for man in men)


def test_a_very_large_battle_is_left_as_the_referee_has_set_it_up():
    armies = {side: parse_army("6 x 10 heavy foot", side.label, MEN) for side in Side}
    game = Battle(Scenario("Test", MEN, Terrain("Test", *MEN.table_size), armies).opening(1))
    assert len(game.state.units) == 120
    assert not orders(game, Captain())
