"""The store of sprites is bounded, and never keeps the window waiting."""

import threading

import pytest

from board.table.sides import Side
from board.view.miniatures.recipes import Miniature
from board.view.miniatures.sprites import SpriteStore

ARCHER = Miniature("bow", Side.RED)


def test_headings_and_zooms_that_are_nearly_alike_share_a_sprite():
    store = SpriteStore()
    assert store.get(ARCHER, 359, 16) is store.get(ARCHER, 3, 16.4)
    assert store.get(ARCHER, 12, 16) is not store.get(ARCHER, 0, 16)
    assert store.made == 2


def test_the_nearest_sprite_stands_in_at_the_right_size_until_the_true_one_is_made():
    store = SpriteStore()
    store.threaded = False
    assert store.get(ARCHER, 0, 32, wait=False) is None
    small = store.get(ARCHER, 0, 16)
    stand_in = store.get(ARCHER, 0, 32, wait=False)
    assert not stand_in.final and stand_in.picture.height == pytest.approx(2 * small.picture.height, abs=1)
    assert store.get(ARCHER._replace(side=Side.BLUE), 0, 32, wait=False) is None
    store.finish()
    assert store.get(ARCHER, 0, 32, wait=False).final


def test_an_ordered_sprite_is_made_off_the_main_thread():
    store, makers = SpriteStore(), []
    store.on_made = lambda: makers.append(threading.current_thread().name)
    store.get(ARCHER, 0, 16, wait=False)
    store.finish()
    assert makers == ["sprites"]


def test_a_full_store_drops_the_sprite_that_was_used_longest_ago():
    store = SpriteStore(most_bytes=9000)
    favourite = store.get(ARCHER, 0, 16)
    for heading in range(45, 360, 45):
        store.get(ARCHER, heading, 16)
        assert store.get(ARCHER, 0, 16) is favourite and store.bytes <= 9000
    assert not store.get(ARCHER, 45, 16, wait=False, order=False).final
