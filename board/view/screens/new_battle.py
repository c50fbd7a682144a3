"""The new-battle screen: rules, options, map, armies, and who plays each side."""

from functools import partial
from pathlib import Path

import pygame
import pygame_gui
from pygame import Event, Rect, Surface
from pygame_gui.elements import UIDropDownMenu

from board.engine.state import State
from board.files.armies import Army
from board.files.saves import HUMAN
from board.table.errors import BadInput
from board.table.sides import Side
from board.view import theme
from board.view.app import App, Screen
from board.view.pen import Look, Pen
from board.view.picture import thumbnail
from board.view.screens.dialog import tell
from board.view.screens.muster_roll import OPEN_FILE, MusterRoll, Pick
from board.view.screens.navigation import begin, new_seed, show_menu
from board.view.screens.widgets import FilePicker, Form
from board.view.table.figures import base_sprite

ROW = 46
LABEL = 130


class NewBattle(Screen):
    def __init__(self, app: App, rules: str) -> None:
        super().__init__(app)
        self.roll = MusterRoll(rules, dict.fromkeys(Side, HUMAN) | app.seats)
        self.seed = new_seed(app)
        self.form = Form()
        self.menus: dict[UIDropDownMenu, Pick] = {}
        self._picture_for = 0, 0
        self._changed()

    def _changed(self) -> None:
        self.scenario = self.roll.scenario()
        self._picture: Surface | None = None
        self.opening: State | None = None
        self.problem = ""
        try:
            self.opening = self.scenario.opening(self.seed)
        except BadInput as error:
            self.problem = str(error)
        self.form.stale()

    def _roll_again(self) -> None:
        self.seed += 1
        self._changed()

    def _add_file(self, pick: Pick, path: Path) -> None:
        try:
            self.roll.add_file(pick, path)
        except BadInput as error:
            tell(self.app, "That can't be opened", str(error))
        self._changed()

    def intercept(self, event: Event) -> bool:
        if event.type == pygame_gui.UI_DROP_DOWN_MENU_CHANGED and (pick := self.menus.get(event.ui_element)):
            if pick.shelf and event.selected_option_id == OPEN_FILE:
                title = f"Open {'a map' if pick.key == 'map' else 'an army list'}"
                self.app.show(FilePicker(self.app, title, pick.shelf.suffixes, partial(self._add_file, pick)))
            else:
                self.roll.chosen[pick.key] = event.selected_option_id
            self._changed()
        dropped = event.type == pygame_gui.UI_SELECTION_LIST_DROPPED_SELECTION
        if dropped and event.ui_element.get_single_selection() is None:
            self.form.stale()  # or a click on the present choice would leave the list open
        return self.form.uses(event)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            show_menu(self.app)

    def update(self, seconds: float) -> bool:
        return self.form.update(seconds)

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(theme.NIGHT)
        area = pen.surface.get_rect().inflate(-pen.px(80), -pen.px(56))
        pen.text("New battle", theme.TITLE, theme.BRASS, topleft=area.topleft)
        buttons = pen.columns(
            Rect(area.right - pen.px(420), area.bottom - pen.px(48), pen.px(420), pen.px(48)), 2, gap=12
        )
        pen.button(buttons[0], "Back", partial(show_menu, self.app), Look.RAISED, style=theme.LARGE)
        start = (
            partial(begin, self.app, self.scenario, self.roll.players(), self.seed) if self.opening else None
        )
        pen.button(buttons[1], "Begin", start, Look.PRIMARY, style=theme.LARGE)
        remark = self.problem or " ".join(self.scenario.warnings[:2]) or self._imbalance()
        pen.paragraph(remark, area.x, buttons[0].y, buttons[0].x - area.x - pen.px(20), colour=theme.ALARM)
        body = Rect(area.x, area.y + pen.px(44), area.width, area.height - pen.px(108))
        manager = self.form.renewed(pen)
        if manager:
            self.menus = {}
        table, *sides = pen.columns(body, 3, gap=18)
        rest = self._draw_picks(pen, table, "The table", theme.CARD, self.roll.table_picks(), manager)
        self._draw_table(pen, rest)
        for column, side in zip(sides, Side, strict=True):
            rest = self._draw_picks(
                pen, column, side.label, theme.SIDES[side], self.roll.side_picks(side), manager
            )
            _draw_army(pen, rest, side, self.scenario.armies[side])
        self.form.draw(pen)

    def _imbalance(self) -> str:
        least, most = sorted(army.points for army in self.scenario.armies.values())
        return f"The armies are uneven: {most:g} points against {least:g}." if most > 1.1 * least else ""

    def _draw_picks(
        self,
        pen: Pen,
        column: Rect,
        title: str,
        colour: theme.Colour,
        picks: list[Pick],
        manager: pygame_gui.UIManager | None,
    ) -> Rect:
        """Returns the room left below them."""
        pen.box(column, theme.PANEL, radius=10)
        head = Rect(column.topleft, (column.width, pen.px(44)))
        pen.box(head, colour, radius=10)
        inner = column.inflate(-pen.px(32), 0)
        pen.text(title, theme.TITLE, midleft=(inner.x, head.centery))
        y = head.bottom + pen.px(14)
        for pick in picks:
            field = Rect(inner.x + pen.px(LABEL), y, inner.width - pen.px(LABEL), pen.px(ROW - 8))
            pen.text(
                pick.label, colour=theme.MUTED, width=pen.px(LABEL - 8), midleft=(inner.x, field.centery)
            )
            if manager:
                choices = pick.choices | ({OPEN_FILE: OPEN_FILE} if pick.shelf else {})
                value = self.roll.value(pick)
                options: list[str | tuple[str, str]] = [(label, key) for key, label in choices.items()]
                self.menus[UIDropDownMenu(options, (choices[value], value), field, manager)] = pick
            y += pen.px(ROW)
        return Rect(inner.x, y + pen.px(6), inner.width, max(1, column.bottom - y - pen.px(22)))

    def _draw_table(self, pen: Pen, area: Rect) -> None:
        if isinstance(self.scenario.table, tuple):
            button = Rect(area.x, area.bottom - pen.px(36), area.width, pen.px(36))
            pen.button(button, "Roll the terrain again", self._roll_again, Look.RAISED)
            area = Rect(area.topleft, (area.width, max(1, area.height - pen.px(46))))
        if self.opening and min(area.size) > 20:
            if self._picture is None or self._picture_for != area.size:
                self._picture, self._picture_for = thumbnail(self.opening, area.size), area.size
            pen.surface.blit(self._picture, self._picture.get_rect(center=area.center))


def _draw_army(pen: Pen, area: Rect, side: Side, army: Army) -> None:
    step = pen.px(42)
    room = max(1, area.height // step - 1)
    for row, unit in enumerate(army.units[:room]):
        y = area.y + row * step + step // 2
        sprite = base_sprite(unit.troop.look, side, (pen.px(34), pen.px(34)), 0)
        pen.surface.blit(sprite, sprite.get_rect(midleft=(area.x, y)))
        points = pen.text(f"{unit.troop.price(unit.figures):g}", colour=theme.MUTED, midright=(area.right, y))
        kind = (
            f"{unit.troop.name}, {unit.figures} crew"
            if unit.troop.crew
            else f"{unit.figures} {unit.troop.name}"
        )
        name = kind + (f", {unit.name}" if unit.name else "")
        pen.text(name, theme.STRONG, width=points.x - area.x - pen.px(56), midleft=(area.x + pen.px(48), y))
    if len(army.units) > room:
        pen.text(f"and {len(army.units) - room} more", colour=theme.MUTED, bottomleft=area.bottomleft)
    pen.text(f"{army.points:g} points", theme.LARGE, theme.BRASS, bottomright=area.bottomright)
