"""One duel, told blow by blow."""

from pygame import Event

from board.lab.duels.conditions import Conditions
from board.lab.duels.narration import narrate
from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.controls import Scroller
from board.view.widgets.dialog import Dialog
from rules.book_of_war.troops import BookOfWarTroop

WIDTH, HEIGHT, TURNS = 1060, 660, 86


class DuelStoryDialog(Dialog):
    """Shows the narration of one duel."""

    def __init__(self, app: App, pair: tuple[BookOfWarTroop, BookOfWarTroop], conditions: Conditions) -> None:
        super().__init__(app)
        self.pair, self.conditions, self.seed = pair, conditions, app.new_seed() - 1
        self._another()

    def _another(self) -> None:
        self.seed += 1
        self.story, self.scroller = narrate(*self.pair, self.conditions, self.seed), Scroller()

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def draw(self, pen: Pen) -> None:
        area = self.frame(pen, f"{self.pair[0].name} against {self.pair[1].name}", WIDTH, pen.px(HEIGHT))
        self.buttons(pen, area, {"Another duel": self._another, "Close": self.close})
        page = area.move_to(height=area.height - pen.px(self.BUTTON + 14))
        x, width = page.x + pen.px(TURNS), page.width - pen.px(TURNS + Scroller.BAR)
        heights = [
            pen.height_of(sentence.text, theme.BODY, width) + pen.px(5) for sentence in self.story.sentences
        ]
        with self.scroller.over(pen, page, sum(heights)) as inner:
            y, last = inner.y, 0
            for (turn, side, text), height in zip(self.story.sentences, heights, strict=True):
                if page.top - height < y < page.bottom:
                    if turn and turn != last:
                        pen.paragraph(f"Turn {turn}", page.x, y, pen.px(TURNS), colour=theme.MUTED)
                    if side is not None:
                        stripe = x - pen.px(12), y, pen.px(4), height - pen.px(5)
                        pen.surface.fill(theme.SIDES[list(Side)[side]], stripe)
                    pen.paragraph(text, x, y, width, colour=theme.BRASS if side is None else theme.CREAM)
                y, last = y + height, turn
