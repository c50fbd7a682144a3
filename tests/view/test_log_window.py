"""The log folds routine entries, and shows where an entry happened."""

import pygame

from board.engine.events import Event
from board.review.event_place import place_of
from board.review.record import Viewer
from board.table.sides import Side
from board.view import routes
from board.view.battle.log import Fold, newest_first
from tests.review_kit import ambush, game_of, skirmish
from tests.view.player import Player

LOG = [
    Event("Turn 1"),
    Event("Out of sight: Wizard", Side.RED),
    Event("Archers advance", Side.RED),
    Event("In sight: Wizard", Side.RED),
    Event("In sight: Elves", Side.BLUE, outcome="found by the enemy"),
    Event("Turn 2"),
    Event("Out of sight: Wizard", Side.RED),
]


def test_a_turns_routine_sightings_are_one_row_but_a_discovery_or_a_lone_one_stays():
    fold = Fold((LOG[1], LOG[3]))
    assert list(newest_first(LOG))[::-1] == [LOG[0], fold, LOG[2], *LOG[4:]]
    assert list(newest_first(LOG, unfolded=LOG[1]))[::-1] == [LOG[0], fold, *LOG[1:]]


def test_an_entry_shows_its_units_where_they_stood_then():
    fought = skirmish()
    first_volley = next(event for event in fought.events if event.headline.startswith("Bowmen shoot"))
    place = place_of(first_volley, fought, Viewer.REFEREE)
    assert {unit.id: unit.block.pose.y for unit in place.units} == {"red-1": 18, "blue-1": 12}
    assert place.paths


def test_an_entry_never_shows_the_place_of_a_hidden_unit():
    fought = ambush()
    creep = next(event for event in fought.events if "Lurkers" in event.headline)
    assert place_of(creep, fought, Viewer.BLUE) is None
    assert place_of(creep, fought, Viewer.RED).units[0].block.pose.point == (18, 17)


def test_a_click_on_an_entry_dims_the_rest_of_the_table_until_it_is_closed():
    player = Player(game_of(skirmish()), size=(1600, 900))
    player.settle()
    player.press("Look at the table")

    def corner():
        player.wait()
        return player.app.surface.get_at(player.pixel(2.5, 20.5))

    plain = corner()
    player.press("Light Infantry advance")
    assert corner().g < 0.7 * plain.g
    player.press("Light Infantry advance")
    assert corner() == plain


def test_a_replays_log_shows_the_place_too():
    player = Player(size=(1600, 900))
    player.app.go(routes.ToReplay(game_of(skirmish())))
    player.key(pygame.K_END)
    player.press("Light Infantry advance")
    assert [unit.id for unit in player.top.log_marker.place.units] == ["blue-1"]
