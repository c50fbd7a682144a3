"""The result of a battle, with what became of each unit."""

from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Event, Rect

from board.engine.battle import Battle
from board.engine.state import State, Unit
from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.battle.sitting import Sitting
from board.view.pen import Pen
from board.view.screens.dialog import Deed, Dialog
from board.view.screens.navigation import new_seed, show_battle, show_menu
from board.view.screens.pause import SaveAs
from board.view.table.figures import base_sprite

ROW = 30
ROWS = 12


def _rows(opening: State, side: Side) -> list[list[Unit]]:
    """Single figures that were mustered together share a row."""
    rows: dict[str, list[Unit]] = {}
    for unit in opening.army(side):
        rows.setdefault(unit.group or unit.id, []).append(unit)
    return list(rows.values())


def fate_of(units: list[Unit], end: State) -> str:
    left = [end.units[unit.id] for unit in units if unit.id in end.units]
    began = sum(end.units.get(unit.id, unit).mustered for unit in units)
    if not left:
        return f"all {began} dead or fled" if began > 1 else "dead or fled"
    return f"{sum(unit.figures for unit in left)} of {began} {'routing' if left[0].routed else 'standing'}"


class ResultScreen(Dialog):
    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app)
        self.sitting, self.top = sitting, 0
        self.rows = max(len(_rows(sitting.battle.opening, side)) for side in Side)

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.top = max(0, min(self.top - event.y, self.rows - ROWS))
        super().handle(event)

    def _again(self) -> None:
        battle = Battle(replace(self.sitting.battle.opening, seed=new_seed(self.app)))
        show_battle(self.app, self.sitting.game._replace(battle=battle))

    def draw(self, pen: Pen) -> None:
        app, end = self.app, self.sitting.view
        assert end.result is not None
        area = self.frame(pen, end.setup.title, 860, pen.px(244) + min(self.rows, ROWS) * pen.px(ROW))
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
        for column, side in zip(pen.columns(armies, 2, gap=36), Side, strict=True):
            self._draw_army(pen, column, side)
        deeds: dict[str, Deed] = {
            "Main menu": partial(show_menu, app),
            "Fight it again": self._again,
            "Look at the table": self.close,
            "Save…": lambda: app.show(SaveAs(app, self.sitting)),
        }
        self.buttons(pen, area, deeds)

    def _draw_army(self, pen: Pen, column: Rect, side: Side) -> None:
        opening, end = self.sitting.battle.opening, self.sitting.view
        pen.text(
            f"{side.label}: {end.setup.armies[side]}",
            theme.HEADING,
            width=column.width,
            topleft=column.topleft,
        )
        points = f"{end.points(side):g} of {opening.points(side):g} points standing"
        pen.text(points, colour=theme.BRASS, topleft=(column.x, column.y + pen.px(24)))
        for row, units in enumerate(_rows(opening, side)[self.top : self.top + ROWS]):
            unit = units[0]
            y = column.y + pen.px(70) + row * pen.px(ROW)
            beaten = all(it.id not in end.units or end.units[it.id].routed for it in units)
            sprite = base_sprite(opening.troop(unit).look, side, (pen.px(24), pen.px(24)), 0, beaten)
            pen.surface.blit(sprite, sprite.get_rect(midleft=(column.x, y)))
            colour = theme.MUTED if beaten else theme.CREAM
            fate = pen.text(fate_of(units, end), theme.SMALL, colour, midright=(column.right, y))
            pen.text(
                unit.group or unit.name,
                theme.BODY,
                colour,
                fate.x - column.x - pen.px(44),
                midleft=(column.x + pen.px(34), y),
            )
