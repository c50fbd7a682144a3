import pytest

from board.view.miniatures.sprites import SPRITES


@pytest.fixture(autouse=True)
def no_sprites_in_the_background(monkeypatch):
    """Keeps the window's tests quick and repeatable. One that looks at figures calls `SPRITES.finish`."""
    monkeypatch.setattr(SPRITES, "threaded", False)
    SPRITES.cancel()
