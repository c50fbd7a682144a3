"""The roster: both armies, with each unit's strength and what it may still do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from board.engine.state import Unit
from board.engine.visibility import view_of
from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.battle.controller import BattleController
from board.view.battle.previews import Previews
from board.view.pen import Pen
from board.view.widgets.controls import Scroller
from board.view.widgets.dialog import Dialog
from rules import words

WIDTH, ROW, MOST_ROWS = 1440, 38, 16


class RosterRow(NamedTuple):
    """A unit, or the men who were mustered together."""

    name: str
    figures: int
    mustered: int
    status: str
    on_table: tuple[str, ...]
    """The ids of those of its units that the viewer can see."""
    ready: bool = False


def roster_rows(controller: BattleController, side: Side) -> list[RosterRow]:
    """An army as the player at the screen knows it. What has gone out of sight is as it was last seen."""
    previews, known = controller.previews, controller.playback.counted.army(side)
    carriers = {unit.leader.id: unit for unit in known if unit.leader}
    away = {unit.id: "marched off" for unit, _ in previews.view.departed}
    away |= {reserve.unit.id: "still to come" for reserve in previews.view.reserves}
    known += [unit for unit in previews.view.off_table if unit.side is side]
    now = {unit.id: unit for unit in (*known, *(unit.leader for unit in known if unit.leader))}
    listed = view_of(controller.battle.opening, controller.playback.viewer).army(side)
    groups: dict[str, list[Unit]] = {}
    for unit in ({unit.id: unit for unit in listed} | now).values():
        groups.setdefault(unit.group or unit.id, []).append(unit)
    rows = []
    for units in groups.values():
        left = [now[unit.id] for unit in units if unit.id in now]
        seen = [previews.view.units[unit.id] for unit in left if unit.id in previews.view.units]
        ready = [unit for unit in seen if unit.id in previews.ready and not previews.view.result]
        if seen:
            status = _status(previews, seen, ready)
        elif left and (carrier := carriers.get(left[0].id)):
            status, seen = f"with {carrier.name}", [carrier]
        else:
            status = away.get(left[0].id, "out of sight") if left else "lost"
        figures, mustered = sum(unit.figures for unit in left), sum(unit.mustered for unit in units)
        ids = tuple(unit.id for unit in seen if unit.id in previews.view.units)
        rows.append(RosterRow(units[0].group or units[0].name, figures, mustered, status, ids, bool(ready)))
    return rows


def _status(previews: Previews, units: Sequence[Unit], ready: Sequence[Unit]) -> str:
    view, parts = previews.view, []
    if ready:
        options = _options(previews, ready[0], alone=len(units) == 1)
        parts.append(f"{len(ready)} {options}" if len(units) > 1 else options)
    elif units[0].side is previews.phase.side(view) and not view.result:
        parts.append("nothing to do now")
    if fighting := sum(bool(view.foes(unit)) for unit in units):
        parts.append(f"{fighting} in melee" if len(units) > 1 else "in melee")
    if len(units) == 1:
        parts += [badge.text for badge in previews.referee.badges(view, units[0])]
    marks = {"hidden": units[0].hidden, "illusion": units[0].phantom, "aloft": units[0].aloft}
    return "  ·  ".join([*parts, *(mark for mark, shown in marks.items() if shown)])


def _options(previews: Previews, unit: Unit, alone: bool) -> str:
    """What a unit that can act may do in this phase."""
    view, phase = previews.view, previews.phase
    if not view.clock.turn:
        return "may be placed"
    options = []
    if phase.drag_rules and not phase.drag_rules.why_fixed(view, unit):
        inches = previews.referee.pace(view, unit).left
        options.append(f"move {words.inches(inches)}" if alone else "move")
    if phase.attacks_with(view, unit) and previews.targets(unit.id):
        options.append("fight" if view.foes(unit) else "shoot")
    if powers := [power.label for power in previews.powers(unit.id) if not power.why_not]:
        options.append(f"“{powers[0]}”" if len(powers) == 1 else f"use {len(powers)} powers")
    return f"may {words.listed(options or ['act'], 'or')}"


class RosterDialog(Dialog):
    """A click on a row closes it, and calls `go_to` with the row's units."""

    closes_on_outside_click = True

    def __init__(
        self, app: App, controller: BattleController, go_to: Callable[[Sequence[str]], object]
    ) -> None:
        super().__init__(app)
        self.state, self.go_to = controller.playback.counted, go_to
        self.rows = {side: roster_rows(controller, side) for side in Side}
        self.scrollers = {side: Scroller() for side in Side}

    def intercept(self, event: Event) -> bool:
        return any(scroller.consumes(event, self.app.pointer) for scroller in self.scrollers.values())

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_u, pygame.K_RETURN):
            self.close()
        super().handle(event)

    def draw(self, pen: Pen) -> None:
        step = pen.px(ROW)
        height = min(MOST_ROWS, max(map(len, self.rows.values()))) * step
        area = self.frame(pen, "The armies", WIDTH, height + pen.px(self.BUTTON + 58))
        for column, (side, rows) in zip(pen.columns(area, len(Side), gap=24), self.rows.items(), strict=True):
            head, pad = column.move_to(height=pen.px(38)), pen.px(12)
            pen.box(head, theme.SIDES[side])
            points = pen.text(
                f"{round(self.state.points(side), 1):g} points", midright=(head.right - pad, head.centery)
            )
            title = f"{side.label}: {self.state.setup.armies[side]}"
            pen.text(
                title, theme.HEADING, width=points.x - head.x - 2 * pad, midleft=(head.x + pad, head.centery)
            )
            listed = Rect(head.x, head.bottom + pen.px(6), head.width + pen.px(Scroller.BAR), height)
            for number, cell in self.scrollers[side].rows(pen, listed, len(rows), step):
                self._draw_row(pen, cell, side, rows[number])
        self.buttons(pen, area, {"Close": self.close})

    def _draw_row(self, pen: Pen, cell: Rect, side: Side, row: RosterRow) -> None:
        action = self.closing(partial(self.go_to, row.on_table)) if row.on_table else None
        pointed = pen.hotspot(cell, row.name, action)
        pen.box(cell, theme.RAISED if pointed and action else theme.CARD)
        colour, pad = theme.CREAM if row.on_table else theme.FAINT, pen.px(12)
        bar = Rect(cell.x + pen.px(232), 0, pen.px(56), pen.px(9)).move_to(centery=cell.centery)
        pen.text(
            row.name, theme.STRONG, colour, bar.x - cell.x - 2 * pad, midleft=(cell.x + pad, cell.centery)
        )
        pen.box(bar, theme.NIGHT, radius=99)
        pen.box(
            bar.move_to(width=bar.width * min(row.figures, row.mustered) // row.mustered),
            theme.SIDES[side],
            radius=99,
        )
        strength = f"{row.figures} of {row.mustered}"
        pen.text(strength, theme.SMALL, colour, pen.px(66), midleft=(bar.right + pen.px(8), cell.centery))
        x = bar.right + pen.px(80)
        colour = theme.BRASS if row.ready else theme.MUTED
        pen.text(row.status, theme.SMALL, colour, cell.right - x - pad, midleft=(x, cell.centery))
