"""One cell of the table: how it goes by ground, weather and budget, and the way to the real table."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from board.bot import DEFAULT_BOT
from board.engine.battle import HUMAN
from board.files.scenarios import Scenario
from board.lab.duels.conditions import Conditions
from board.lab.duels.live_duels import Breakdown, LiveDuels
from board.lab.duels.live_table import LiveBattleTable, LiveTable
from board.lab.duels.staging import staged_battle, staged_duel
from board.table.errors import BadInput
from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.lab.colours import shade
from board.view.lab.duel_story import DuelStoryDialog
from board.view.pen import ButtonStyle, Pen
from board.view.start_battle import start_scenario
from board.view.table.portraits import draw_portrait
from board.view.widgets.dialog import ChoiceDialog, show_message

ROW = 26


class MatchupPanel:
    """The side panel for a picked cell."""

    def __init__(self, app: App, live_table: LiveTable, first: str, second: str) -> None:
        self.app, self.live_table, self.names = app, live_table, (first, second)
        self.held: dict[str, str] = {}
        """The bar that has been clicked under each heading. The duel told or set up keeps to those."""

    def draw(self, pen: Pen, area: Rect) -> None:
        live_table = self.live_table
        record, y = live_table.table.record(*self.names), area.y
        for side, name, rate in zip(Side, self.names, (record.win_rate, 1 - record.win_rate), strict=True):
            face = draw_portrait(pen, live_table.troops[name], side, 38, topleft=(area.x, y))
            share = f"{rate:.1%}" if record.games else ""
            end = pen.text(share, theme.LARGE, theme.BRASS, midright=(area.right, face.centery))
            x = face.right + pen.px(10)
            pen.text(name, theme.TITLE, width=end.x - x - pen.px(8), midleft=(x, face.centery))
            y += pen.px(46)
        if record.games:
            drawn = f", {record.draws:,} drawn" if record.draws else ""
            count = f"± {100 * record.margin:.1f} from {live_table.counted(record.games)}"
            pen.text(
                count + drawn, theme.SMALL, theme.MUTED, area.width, topright=(area.right, y - pen.px(4))
            )
        button = Rect(area.x, area.bottom - pen.px(42), area.width, pen.px(42))
        pen.button(button, "Set it up on the table", self._set_up, ButtonStyle.PRIMARY)
        if isinstance(live_table, LiveDuels) and (breakdown := live_table.breakdown):
            telling = partial(self._tell, breakdown)
            pen.button(button.move(0, -pen.px(50)), "Tell one duel", telling, ButtonStyle.RAISED)
            y = self._draw_bars(pen, Rect(area.x, y + pen.px(18), area.width, 0), breakdown)
            hint = "Click a bar to choose it for the two buttons below."
            pen.text(hint, theme.SMALL, theme.FAINT, area.width, topleft=(area.x, y))

    def _draw_bars(self, pen: Pen, area: Rect, breakdown: Breakdown) -> int:
        y, left, right = area.y, area.x + pen.px(92), area.right - pen.px(52)
        for heading, cases in breakdown.cases.items():
            pen.text(f"By {heading.lower()}", theme.HEADING, theme.BRASS, topleft=(area.x, y))
            y += pen.px(ROW)
            for label in cases:
                row, held = Rect(area.x, y, area.width, pen.px(ROW)), self.held.get(heading) == label
                if pen.hotspot(row, label, partial(self._hold, heading, label)) or held:
                    pen.box(row.inflate(pen.px(10), 0), theme.CARD, 5, theme.BRASS if held else None)
                pen.text(label, midleft=(area.x + pen.px(4), row.centery))
                track = Rect(left, y + pen.px(6), right - left, pen.px(ROW - 12))
                pen.surface.fill(theme.NIGHT, track)
                if record := breakdown.records.get(label):
                    rate = record.win_rate
                    pen.surface.fill(shade(rate), (track.topleft, (round(track.width * rate), track.height)))
                    pen.text(f"{rate:.0%}", theme.STRONG, midright=(area.right - pen.px(4), row.centery))
                pygame.draw.line(pen.surface, theme.FAINT, (track.centerx, y), (track.centerx, row.bottom))
                y = row.bottom
            y += pen.px(8)
        return y

    def _hold(self, heading: str, label: str) -> None:
        if self.held.pop(heading, None) != label:
            self.held[heading] = label

    def _conditions(self, breakdown: Breakdown) -> Conditions:
        conditions = breakdown.conditions
        for heading, label in self.held.items():
            part = heading.lower()
            conditions = conditions._replace(**{part: getattr(breakdown.cases[heading][label], part)})
        return conditions

    def _tell(self, breakdown: Breakdown) -> None:
        self._trying(
            lambda: self.app.show(DuelStoryDialog(self.app, breakdown.pair, self._conditions(breakdown)))
        )

    def _scenario(self) -> Scenario:
        live_table = self.live_table
        if isinstance(live_table, LiveDuels) and live_table.breakdown:
            return staged_duel(live_table.breakdown.pair, self._conditions(live_table.breakdown))
        assert isinstance(live_table, LiveBattleTable)
        first, second = (live_table.troops[name] for name in self.names)
        return staged_battle((first, second), live_table.budget, live_table.referee)

    def _set_up(self) -> None:
        self._trying(lambda: self._offer(self._scenario()))

    def _offer(self, scenario: Scenario) -> None:
        def play(red: str, blue: str) -> None:
            self.live_table.close()
            start_scenario(self.app, scenario, {Side.RED: red, Side.BLUE: blue})

        sides = [
            f"{side.label} has {sum(unit.figures for unit in army.units)} {army.name} "
            f"({army.points:g} points)."
            for side, army in scenario.armies.items()
        ]
        actions = {
            "Two players": partial(play, HUMAN, HUMAN),
            "Play Red": partial(play, HUMAN, DEFAULT_BOT),
            "Play Blue": partial(play, DEFAULT_BOT, HUMAN),
            "Watch": partial(play, DEFAULT_BOT, DEFAULT_BOT),
            "Cancel": None,
        }
        self.app.show(ChoiceDialog(self.app, "Set it up on the table", " ".join(sides), actions))

    def _trying(self, action: Callable[[], object]) -> None:
        try:
            action()
        except BadInput as error:
            show_message(self.app, "That can't be fought", str(error))
