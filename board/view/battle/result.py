"""The result of a battle, with what became of each unit: in figures, or in a campaign's terms."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Event, Rect

from board.engine.battle import Battle
from board.engine.state import POINTS_FORFEITED
from board.review.campaign_losses import (
    USUAL_FATES,
    ArmyLosses,
    CampaignFate,
    army_losses,
    is_from_a_campaign,
)
from board.review.record import BattleRecord
from board.review.unit_results import UnitResult, unit_results
from board.table.sides import Side
from board.view import routes, theme
from board.view.app import App
from board.view.battle.controller import BattleController
from board.view.battle.pause import saving
from board.view.battle.survivors_dialog import SurvivorsDialog
from board.view.pen import ButtonStyle, Pen
from board.view.report.export_dialog import GIF, REPORT, export
from board.view.routes import Callback
from board.view.table.portraits import portrait_of
from board.view.theme import Colour, TextStyle
from board.view.widgets.controls import Chip, Scroller, chips
from board.view.widgets.dialog import Dialog
from rules.profiles import Profile

ROW = 30
ROWS = 11
COUNT_WIDTH = 68
FIGURES, CREATURES = "On the table", "After the battle"
TIPS = {FIGURES: "In figures", CREATURES: "In creatures, with what became of each character"}


class ResultRow(NamedTuple):
    name: str
    troop: Profile | None
    """None for a character among the men of the unit above."""
    counts: Sequence[int]
    remark: str
    beaten: bool


class ResultColumn(NamedTuple):
    """One side's part of a tab."""

    summary: str
    headings: Sequence[str]
    rows: list[ResultRow]


def _in_figures(battle: Battle, side: Side, results: Sequence[UnitResult]) -> ResultColumn:
    points = f"{battle.state.points(side):g} of {battle.opening.points(side):g} points standing"
    if forfeited := battle.state.get(POINTS_FORFEITED.of(side)):
        points += f", after {forfeited:g} for its baggage"
    rows = [
        ResultRow(row.name, row.troop, (row.killed, row.fled, row.standing), row.remark, row.beaten)
        for row in results
    ]
    return ResultColumn(points, ("Killed", "Fled", "Standing"), rows)


def _in_creatures(losses: ArmyLosses) -> ResultColumn:
    def rows() -> Iterator[ResultRow]:
        for unit in losses.units:
            beaten = not unit.counts[CampaignFate.STANDING]
            if unit.individual:
                yield ResultRow(unit.name, unit.troop, (), unit.individual.outcome, beaten)
                continue
            counts = [unit.counts[fate] for fate in USUAL_FATES]
            yield ResultRow(unit.name, unit.troop, counts, unit.remark, beaten)
            for man in unit.characters:
                yield ResultRow(man.title, None, (), man.outcome, man.fate is not CampaignFate.STANDING)

    return ResultColumn(losses.summary, [fate.capitalize() for fate in USUAL_FATES], list(rows()))


class ResultDialog(Dialog):
    """Shows who won and each unit's fate, with buttons for what to do next."""

    def __init__(self, app: App, controller: BattleController) -> None:
        super().__init__(app)
        self.controller, self.scroller, battle = controller, Scroller(), controller.battle
        self.record = record = BattleRecord(battle)
        self.tabs = {
            FIGURES: {side: _in_figures(battle, side, unit_results(record, side)) for side in Side},
            CREATURES: {side: _in_creatures(army_losses(record, side)) for side in Side},
        }
        self.tab = CREATURES if is_from_a_campaign(battle.opening) else FIGURES
        longest = max(len(column.rows) for tab in self.tabs.values() for column in tab.values())
        self.rows_shown = min(longest, ROWS)

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def _again(self) -> None:
        battle = Battle(replace(self.controller.battle.opening, seed=self.app.new_seed()))
        self.app.link_away(routes.ToBattle(self.controller.game._replace(battle=battle)))()

    def _save_survivors(self) -> None:
        """It opens on the player's own side, or else on the winner."""
        people = [side for side in Side if not self.controller.is_bot(side)]
        result = self.record.end.result
        side = people[0] if len(people) == 1 else (result and result.winner) or Side.RED
        self.app.show(SurvivorsDialog(self.app, self.record, side))

    def draw(self, pen: Pen) -> None:
        app, end = self.app, self.controller.view
        assert end.result is not None
        area = self.frame(pen, end.setup.title, 1000, pen.px(312) + self.rows_shown * pen.px(ROW))
        self._draw_tabs(pen, area)
        banner = Rect(area.topleft, (area.width, pen.px(104)))
        pen.box(banner, theme.SIDES[end.result.winner], radius=10)
        pen.text(end.result.headline, theme.BANNER, center=(banner.centerx, banner.y + pen.px(40)))
        reason = f"Turn {end.clock.turn}. {end.result.reason}"
        pen.text(
            reason,
            theme.STRONG,
            width=banner.width - pen.px(20),
            center=(banner.centerx, banner.y + pen.px(82)),
        )
        armies = Rect(area.x, banner.bottom + pen.px(16), area.width, 0)
        columns, step = self.tabs[self.tab], pen.px(ROW)
        for cell, side in zip(pen.columns(armies, 2, gap=36), Side, strict=True):
            _draw_heading(pen, cell, f"{side.label}: {end.setup.armies[side]}", columns[side])
        listed = Rect(
            area.x, armies.y + pen.px(73), area.width + pen.px(Scroller.BAR), self.rows_shown * step
        )
        longest = max(len(column.rows) for column in columns.values())
        for number, line in self.scroller.rows(pen, listed, longest, step):
            for cell, side in zip(pen.columns(line, 2, gap=36), Side, strict=True):
                if number < len(columns[side].rows):
                    _draw_row(pen, cell, side, columns[side].rows[number])
        actions: dict[str, Callback] = {
            "Main menu": app.link_away(routes.ToMenu()),
            "Fight it again": self._again,
            "Look at the table": self.close,
            "Save…": lambda: app.show(saving(app, self.controller)),
        }
        self.buttons(pen, area, actions)
        looking_back: dict[str, Callback] = {
            "Replay": app.link_away(routes.ToReplay(self.controller.game)),
            "Battle report": partial(export, app, self.record, REPORT),
            "Animated GIF": partial(export, app, self.record, GIF),
            "Save the survivors…": self._save_survivors,
        }
        row = Rect(area.x, area.bottom - pen.px(2 * self.BUTTON + 10), area.width, pen.px(self.BUTTON))
        for cell, (label, action) in zip(
            pen.columns(row, len(looking_back), gap=10), looking_back.items(), strict=True
        ):
            pen.button(cell, label, action, ButtonStyle.RAISED)

    def _draw_tabs(self, pen: Pen, area: Rect) -> None:
        """At the right of the title."""
        tabs = [
            Chip(tab, tab == self.tab, partial(setattr, self, "tab", tab), TIPS[tab]) for tab in self.tabs
        ]
        width = sum(pen.width_of(tab, theme.LABEL) + pen.px(25) for tab in self.tabs)
        pen.fill(Rect(area.right - width, area.y - pen.px(50), width, pen.px(40)), theme.PANEL)
        chips(pen, area.right - width + pen.px(5), area.y - pen.px(45), width, tabs)


def _draw_heading(pen: Pen, cell: Rect, army: str, column: ResultColumn) -> None:
    pen.text(army, theme.HEADING, width=cell.width, topleft=cell.topleft)
    pen.text(column.summary, colour=theme.BRASS, width=cell.width, topleft=(cell.x, cell.y + pen.px(24)))
    row = Rect(cell.x, cell.y + pen.px(48), cell.width, pen.px(22))
    _draw_counts(pen, row, column.headings, theme.SMALL, theme.MUTED)
    pen.fill(Rect(row.bottomleft, (row.width, 1)), theme.FAINT)


def _draw_counts(pen: Pen, row: Rect, texts: Sequence[str], style: TextStyle, colour: Colour) -> int:
    """Draws the columns at the right of a row. Returns the x at which they begin."""
    width = pen.px(COUNT_WIDTH * pen.lettering)
    left = row.right - width * len(texts)
    for number, text in enumerate(texts):
        pen.text(text, style, colour, width, center=(left + width * number + width // 2, row.centery))
    return left


def _draw_row(pen: Pen, cell: Rect, side: Side, row: ResultRow) -> None:
    if row.troop:
        sprite = portrait_of(pen, row.troop, side, pen.px(26), row.beaten)
        pen.surface.blit(sprite, sprite.get_rect(midleft=cell.midleft))
    colour, x = theme.MUTED if row.beaten else theme.CREAM, cell.x + pen.px(34 if row.troop else 46)
    counts = [f"{count:,}" if count else "–" for count in row.counts]
    right = _draw_counts(pen, cell, counts, theme.STRONG, colour) if counts else cell.right - pen.px(6)
    if row.remark:
        right = pen.text(row.remark, theme.SMALL, theme.BRASS, midright=(right, cell.centery)).x
    style = theme.BODY if row.troop else theme.SMALL
    pen.text(row.name, style, colour, right - x - pen.px(10), midleft=(x, cell.centery))
