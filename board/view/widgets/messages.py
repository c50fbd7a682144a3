"""A dialog that shows any number of warnings or errors, each as a paragraph of its own."""

import re
from collections.abc import Sequence

from pygame import Event, Rect

from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.controls import Scroller
from board.view.widgets.dialog import ChoiceDialog

WIDTH, MOST_HEIGHT, GAP = 820, 520, 10


class MessagesDialog(ChoiceDialog):
    """A scrolling list of warnings or errors, with an OK button."""

    def __init__(self, app: App, title: str, messages: Sequence[str]) -> None:
        super().__init__(app, title, "\n".join(messages), {"OK": None})
        self.messages = [re.sub("^line ", "Line ", message) for message in messages]
        self.scroller = Scroller()

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def draw(self, pen: Pen) -> None:
        width = pen.px(WIDTH) - 2 * pen.px(self.PAD)
        heights = [pen.height_of(message, theme.BODY, width) + pen.px(GAP) for message in self.messages]
        shown = min(sum(heights), pen.px(MOST_HEIGHT))
        area = self.frame(pen, self.title, WIDTH, shown + pen.px(self.BUTTON + 14))
        listed = Rect(area.x, area.y, area.width + pen.px(Scroller.BAR), shown)
        with self.scroller.over(pen, listed, sum(heights)) as inner:
            top = inner.y
            for message, height in zip(self.messages, heights, strict=True):
                if listed.top - height < top < listed.bottom:
                    pen.paragraph(message, inner.x, top, width)
                top += height
        self.buttons(pen, area, self.actions)


def show_messages(app: App, title: str, messages: Sequence[str]) -> None:
    """Shows the messages in a dialog, if there are any."""
    if messages:
        app.show(MessagesDialog(app, title, messages))
