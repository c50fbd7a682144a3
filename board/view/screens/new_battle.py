"""The new-battle screen: rules, options, map, armies, and who plays each side."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect, Surface

from board.armies.roster import unit_lines
from board.engine.battle import HUMAN
from board.engine.state import State
from board.files.armies import Army
from board.files.kinds import FileKind
from board.table.errors import BadInput
from board.table.sides import Side
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.armies.roster import draw_name, draw_troop_icon
from board.view.pen import ButtonStyle, Pen
from board.view.picture import thumbnail
from board.view.routes import Callback
from board.view.screens.new_battle_form import NewBattleForm
from board.view.start_battle import start_scenario
from board.view.widgets.drop_downs import DropDown, DropDowns, OptionsDialog
from board.view.widgets.messages import show_messages

ROW = 46


class NewBattleScreen(Screen):
    """Sets up a battle from a map and two army lists."""

    def __init__(self, app: App, rules: str, army: Army | None = None, back: Callback | None = None) -> None:
        """`army` comes from the builder, to which `back` returns."""
        super().__init__(app)
        self.back = back or app.link(routes.ToMenu())
        self.choices = NewBattleForm(rules, dict.fromkeys(Side, HUMAN) | app.seats)
        if army:
            self.choices.field(army)
        self.seed = app.new_seed()
        self.widgets = DropDowns(app, self._choose, self._add_file)
        self._picture_for = 0, 0
        self._changed()

    def _changed(self) -> None:
        self.scenario = self.choices.scenario()
        self._picture: Surface | None = None
        self.opening: State | None = None
        self.problem = ""
        try:
            self.opening = self.scenario.opening(self.seed)
        except BadInput as error:
            self.problem = str(error)
        self.widgets.invalidate()

    def _roll_again(self) -> None:
        self.seed += 1
        self._changed()

    def _add_file(self, drop_down: DropDown, path: Path) -> None:
        try:
            self.choices.add_file(drop_down, path)
        except BadInput as error:
            show_messages(self.app, "That can't be opened", error.lines)
        else:
            if army := self.choices.armies.get(str(path)):
                show_messages(self.app, "Please check this list", army.input_warnings)
        self._changed()

    def _edit(self, army: Army) -> None:
        self.app.go(routes.ToArmyBuilder(army.referee.name, army))

    def _choose(self, drop_down: DropDown, value: str) -> None:
        self.choices.chosen[drop_down.key] = value
        self._changed()

    def intercept(self, event: Event) -> bool:
        return self.widgets.consumes(event)

    def take_file(self, path: Path, kind: FileKind | None) -> bool:
        return self.widgets.take_file(path, kind)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.back()

    def update(self, seconds: float) -> bool:
        return self.widgets.update(seconds)

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(theme.NIGHT)
        area = pen.surface.get_rect().inflate(-pen.px(80), -pen.px(56))
        pen.text("New battle", theme.TITLE, theme.BRASS, topleft=area.topleft)
        buttons = pen.columns(
            Rect(area.right - pen.px(420), area.bottom - pen.px(48), pen.px(420), pen.px(48)), 2, gap=12
        )
        pen.button(buttons[0], "Back", self.back, ButtonStyle.RAISED, style=theme.LARGE)
        start = (
            partial(start_scenario, self.app, self.scenario, self.choices.players(), self.seed)
            if self.opening
            else None
        )
        pen.button(buttons[1], "Begin", start, ButtonStyle.PRIMARY, style=theme.LARGE)
        remark = self.problem or " ".join(self.scenario.warnings[:2]) or self._imbalance()
        pen.paragraph(remark, area.x, buttons[0].y, buttons[0].x - area.x - pen.px(20), colour=theme.ALARM)
        body = Rect(area.x, area.y + pen.px(44), area.width, area.height - pen.px(108))
        self.widgets.begin(pen)
        table, *sides = pen.columns(body, 3, gap=18)
        rest = self._draw_drop_downs(pen, table, "The table", theme.CARD, self.choices.table_drop_downs())
        self._draw_table(pen, self._draw_groups(pen, rest))
        for column, side in zip(sides, Side, strict=True):
            rest = self._draw_drop_downs(
                pen, column, side.label, theme.SIDES[side], self.choices.side_drop_downs(side)
            )
            army = self.scenario.armies[side]
            _draw_army(pen, rest, side, army)
            button = Rect(0, 0, pen.px(150), pen.px(36)).move_to(bottomleft=rest.bottomleft)
            pen.button(button, "Edit this list", partial(self._edit, army), ButtonStyle.RAISED)
        self.widgets.draw(pen)

    def _imbalance(self) -> str:
        least, most = sorted(army.points for army in self.scenario.armies.values())
        return f"The armies are uneven: {most:g} points against {least:g}." if most > 1.1 * least else ""

    def _draw_drop_downs(
        self,
        pen: Pen,
        column: Rect,
        title: str,
        colour: theme.Colour,
        drop_downs: list[DropDown],
    ) -> Rect:
        """Draws a column of drop-down lists. Returns the room left below them."""
        pen.box(column, theme.PANEL, radius=10)
        head = Rect(column.topleft, (column.width, pen.px(44)))
        pen.box(head, colour, radius=10)
        inner = column.inflate(-pen.px(32), 0)
        pen.text(title, theme.TITLE, midleft=(inner.x, head.centery))
        y = head.bottom + pen.px(14)
        for drop_down in drop_downs:
            self.widgets.row(
                pen, Rect(inner.x, y, inner.width, pen.px(ROW - 8)), drop_down, self.choices.value(drop_down)
            )
            y += pen.px(ROW)
        return Rect(inner.x, y + pen.px(6), inner.width, max(1, column.bottom - y - pen.px(22)))

    def _draw_groups(self, pen: Pen, area: Rect) -> Rect:
        """A button for each group of further options. Returns the room left below them."""
        groups, row = self.choices.grouped_drop_downs(), area.move_to(height=pen.px(ROW - 8))
        for cell, (name, drop_downs) in zip(
            pen.columns(row, max(1, len(groups))), groups.items(), strict=False
        ):
            changed = sum(
                self.choices.value(drop_down) != next(iter(drop_down.choices)) for drop_down in drop_downs
            )
            dialog = OptionsDialog(self.app, name, drop_downs, self.choices.value, self._choose)
            pen.button(
                cell,
                f"{name}… ({changed} changed)" if changed else f"{name}…",
                partial(self.app.show, dialog),
                ButtonStyle.RAISED,
            )
        return area.move(0, pen.px(ROW)).clip(area) if groups else area

    def _draw_table(self, pen: Pen, area: Rect) -> None:
        if isinstance(self.scenario.table, tuple):
            button = Rect(area.x, area.bottom - pen.px(36), area.width, pen.px(36))
            pen.button(button, "Roll the terrain again", self._roll_again, ButtonStyle.RAISED)
            area = Rect(area.topleft, (area.width, max(1, area.height - pen.px(46))))
        if self.opening and min(area.size) > 20:
            if self._picture is None or self._picture_for != area.size:
                self._picture, self._picture_for = thumbnail(self.opening, area.size), area.size
            pen.surface.blit(self._picture, self._picture.get_rect(center=area.center))


def _draw_army(pen: Pen, area: Rect, side: Side, army: Army) -> None:
    step = pen.px(42)
    room = max(1, area.height // step - 1)
    for number, unit in enumerate(army.units[:room]):
        row = Rect(area.x, area.y + number * step, area.width, step)
        x = draw_troop_icon(pen, row, unit.troop, side)
        points = pen.text(f"{unit.points:g}", colour=theme.MUTED, midright=row.midright)
        draw_name(pen, Rect(x, row.y, points.x - x - pen.px(8), step), *unit_lines(unit))
    if len(army.units) > room:
        more = f"and {len(army.units) - room} more"
        pen.text(more, colour=theme.MUTED, midleft=(area.x + pen.px(164), area.bottom - pen.px(18)))
    pen.text(f"{army.points:g} points", theme.LARGE, theme.BRASS, bottomright=area.bottomright)
