"""The miniature that stands for a new type, and the dialog that chooses another."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect

from board.files.figure_words import catalogue, meanings_in, vocabulary
from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.miniatures.recipes import slots_for
from board.view.miniatures.sprites import SPRITES
from board.view.pen import Pen
from board.view.table.portraits import BACKGROUNDS, HEADING
from board.view.table.standing import miniature_of
from board.view.widgets.controls import Chip, chips
from board.view.widgets.dialog import Dialog
from rules.profiles import Profile

ENGINES = ("gun", "bombard", "catapult", "trebuchet", "wagon")
PREVIEW, LABEL = 260, 100
INCH_SHARE = 0.42
"""An inch of the table, as a share of the preview's height."""


def draw_figure(pen: Pen, rect: Rect, troop: Profile) -> None:
    """As large as will fit."""
    pen.box(rect, BACKGROUNDS[Side.RED], radius=10)
    miniature = miniature_of(troop, Side.RED)._replace(base=1.0)
    if sprite := SPRITES.get(miniature, HEADING, rect.height * INCH_SHARE, wait=not pen.live):
        with pen.within(rect.inflate(-4, -4)):
            pen.surface.blit(sprite.picture, sprite.picture.get_rect(center=rect.center))


def _choices() -> dict[str, list[str]]:
    """For each slot of a miniature, the words that fill it."""
    words = catalogue()["words"]

    def filling(slot: str) -> list[str]:
        return [word for word, row in words.items() if slot in row and row.keys() <= {slot, *WITH_SLOT}]

    return {
        "body": sorted(body for body in catalogue()["bodies"] if body not in ENGINES),
        "weapon": filling("weapon"),
        "armor": filling("armor"),
        "mount": ["afoot", *catalogue()["mounts"]],
    }


WITH_SLOT = ("aliases", "held", "shield", "bow_size")
"""What else a word for a weapon or an armor may set."""


class FigureDialog(Dialog):
    """Each click takes effect at once."""

    def __init__(self, app: App, troop: Callable[[], Profile], change: Callable[[str], object]) -> None:
        """`change` takes the words for a troop file's `figure` column."""
        super().__init__(app)
        self.troop, self.change = troop, change
        self._height = 0

    def _choose(self, slot: str, word: str) -> None:
        troop = self.troop()
        written = [] if troop.names_picture else meanings_in(troop.figure)
        self.change(" ".join([*(other for other, slots in written if slots and slot not in slots), word]))

    def _chips(self, slot: str, words: list[str]) -> Iterator[Chip]:
        shown = slots_for(self.troop().figure_words)
        for word in words:
            is_shown = all(shown.get(key) == value for key, value in vocabulary()[word].items())
            if word == "bow":
                is_shown &= shown.get("bow_size") != vocabulary()["longbow"]["bow_size"]
            yield Chip(word.replace("-", " ").capitalize(), is_shown, partial(self._choose, slot, word))

    def draw(self, pen: Pen) -> None:
        troop = self.troop()
        height = max(self._height, pen.px(PREVIEW))
        area = self.frame(pen, f"The figure for {troop.name}", 1240, height + pen.px(self.BUTTON + 8))
        draw_figure(pen, Rect(area.topleft, (pen.px(PREVIEW), pen.px(PREVIEW))), troop)
        x, y = area.x + pen.px(PREVIEW + 24), area.y
        for slot, words in _choices().items():
            pen.text(slot.capitalize(), colour=theme.MUTED, midleft=(x, y + pen.px(15)))
            left = x + pen.px(LABEL)
            y = chips(pen, left, y, area.right - left, self._chips(slot, words)) + pen.px(16)
        if self._height != y - area.y:
            self._height = y - area.y
            self.app.draw_again()
        self.buttons(pen, area, {"Done": self.close})
