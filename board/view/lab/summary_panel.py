"""What the panel says while nothing is picked."""

from pygame import Rect

from board.lab.duels.live_duels import LiveDuels
from board.lab.duels.live_table import LiveTable
from board.view import theme
from board.view.lab.colours import shade
from board.view.pen import Pen

DUELS = (
    "Each cell is how often the row beats the column, when the two spend the same points and meet head on.",
    "Click a cell to see it by ground and budget, or to set it up on the table.",
    "Click a type's name to change its numbers and find its fair price.",
)
BATTLES = (
    "Each cell is how often the row beats the column, in whole battles of one unit a side at equal points.",
    "The computer leads both, so this measures its tactics as well as the prices.",
    "Click a cell to set it up on the table.",
)


class SummaryPanel:
    """The side panel that explains the table, and lists the dominated types."""

    names: tuple[str, ...] = ()

    def __init__(self, live_table: LiveTable) -> None:
        self.live_table = live_table

    def draw(self, pen: Pen, area: Rect) -> None:
        y = pen.text("The win table", theme.TITLE, theme.BRASS, topleft=area.topleft).bottom + pen.px(8)
        for text in DUELS if isinstance(self.live_table, LiveDuels) else BATTLES:
            y = pen.paragraph(text, area.x, y, area.width) + pen.px(10)
        y = _draw_key(pen, Rect(area.x, y + pen.px(4), area.width, pen.px(14))) + pen.px(22)
        if self.live_table.full and self.live_table.table.decisive:
            self._draw_dominated(pen, Rect(area.x, y, area.width, area.bottom - y))

    def _draw_dominated(self, pen: Pen, area: Rect) -> None:
        dominated, types = self.live_table.dominated, len(self.live_table.table.rows)
        y = pen.text("Dominated types", theme.HEADING, theme.BRASS, topleft=area.topleft).bottom + pen.px(4)
        text = "None. No type does as well as another against everything."
        if dominated:
            text = f"Another does as well against the rest. {types - len(dominated)} of {types} survive."
        y = pen.paragraph(text, area.x, y, area.width, theme.SMALL, theme.MUTED) + pen.px(8)
        step, half = pen.px(25), area.width // 2
        room = max(1, (area.bottom - y) // step - 1)
        for name, by in list(dominated.items())[:room]:
            pen.text(name, theme.STRONG, width=half - pen.px(8), topleft=(area.x, y))
            pen.text(f"by {by}", colour=theme.MUTED, width=half, topleft=(area.x + half, y))
            y += step
        if len(dominated) > room:
            pen.text(f"and {len(dominated) - room} more", colour=theme.MUTED, topleft=(area.x, y))


def _draw_key(pen: Pen, bar: Rect) -> int:
    for x in range(bar.width):
        pen.surface.fill(shade(x / bar.width), (bar.x + x, bar.y, 1, bar.height))
    pen.text("The row loses", theme.SMALL, theme.MUTED, topleft=bar.bottomleft)
    pen.text("Even", theme.SMALL, theme.MUTED, midtop=bar.midbottom)
    return pen.text("The row wins", theme.SMALL, theme.MUTED, topright=bar.bottomright).bottom
