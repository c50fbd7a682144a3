"""One troop type: its numbers, which can be changed, and its fair price."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from board.files.game_files import files_for
from board.files.my_types import why_not_fielded, why_not_named
from board.files.names import key_of
from board.files.type_forms import NumberField
from board.games.book_of_war.troop_file import cells_of, with_range_to_suit
from board.lab.duels.live_duels import LiveDuels
from board.lab.duels.price import PriceSearch
from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.own_types.abilities_dialog import AbilitiesDialog
from board.view.own_types.name_dialog import TypeNameDialog
from board.view.own_types.saving import ask_to_delete, revise
from board.view.pen import ButtonStyle, Pen
from board.view.table.portraits import draw_portrait
from board.view.widgets.arrows import chooser, stepped, stepper
from board.view.widgets.controls import Chip
from rules.book_of_war.troops import ALIGNMENTS, LIMITS, BookOfWarTroop, troops_from

SOLO_TIP = "One individual: never tests morale, ignores armor, and only one enemy figure can fight it."


class TypePanel:
    """The side panel for a picked troop type."""

    def __init__(self, app: App, live_table: LiveDuels, name: str, pick: Callable[[str], object]) -> None:
        self.app, self.live_table, self.names, self.pick = app, live_table, (name,), pick
        self.form = files_for(live_table.referee).troop_schema().form
        self._last: PriceSearch | None = None
        """What is shown, dimmed, while a new price is sought."""

    @property
    def troops(self) -> BookOfWarTroop:
        return self.live_table.named(self.names[0])

    def change(self, **cells: str) -> None:
        revise(self.app, self.live_table.store, self.live_table.reload, [self._with(cells)])

    def _with(self, cells: dict[str, str]) -> BookOfWarTroop:
        old = self.troops
        new = troops_from(with_range_to_suit(cells_of(old) | cells, cells), old.year)
        return replace(new, figure=old.figure, picture=old.picture, stat_block=old.stat_block)

    def _step(self, field: NumberField, way: int) -> None:
        value = stepped(getattr(self.troops, field.column), way * field.step, field.least, field.most)
        self.change(**{field.column: f"{value:g}"})

    def _copy(self, name: str) -> None:
        def show_it() -> None:
            self.live_table.reload()
            self.pick(name)

        copy = self._with({"name": name, "aliases": "", "singular": ""})
        revise(self.app, self.live_table.store, show_it, [copy])

    def _why_not_named(self, name: str) -> str:
        if any(key_of(troop.name) == key_of(name) for troop in self.live_table.troop_set.roster):
            return "There is already a type of that name."
        return why_not_fielded(self.live_table.referee, self._with({"name": name, "aliases": ""}))

    def _choose_abilities(self) -> None:
        def solo() -> Chip:
            is_solo = self.troops.solo
            return Chip("Solo", is_solo, partial(self.change, solo="no" if is_solo else "yes"), SOLO_TIP)

        def change(cell: str) -> None:
            self.change(abilities=cell)

        name, fields = self.troops.name, self.form.abilities
        self.app.show(AbilitiesDialog(self.app, name, fields, lambda: self.troops.abilities, change, solo))

    def draw(self, pen: Pen, area: Rect) -> None:
        troops, app = self.troops, self.app
        face = draw_portrait(pen, troops, Side.RED, 38, topleft=area.topleft)
        x = face.right + pen.px(10)
        pen.text(troops.name, theme.TITLE, width=area.right - x, midleft=(x, face.centery))
        y = self._draw_numbers(pen, Rect(area.x, face.bottom + pen.px(6), area.width, 0), troops)
        left, right = pen.columns(Rect(area.x, y, area.width, pen.px(34)), 2, gap=8)
        leanings = {alignment.capitalize(): alignment for alignment in ALIGNMENTS}
        chooser(
            pen,
            left,
            "alignment",
            leanings,
            troops.alignment,
            lambda alignment: self.change(alignment=alignment),
        )
        pen.button(right, "Abilities…", self._choose_abilities, ButtonStyle.RAISED)
        names = [str(ability).replace("-", " ") for ability in troops.gifts]
        abilities = ", ".join(["solo", *names] if troops.solo else names)
        y = left.bottom + pen.px(6)
        pen.text(
            abilities.capitalize() or "No abilities",
            theme.SMALL,
            theme.MUTED,
            area.width,
            topleft=(area.x, y),
        )
        buttons = pen.columns(Rect(area.x, area.bottom - pen.px(42), area.width, pen.px(42)), 2, gap=8)
        naming = partial(TypeNameDialog, app, f"{troops.name} II", self._why_not_named, self._copy)
        pen.button(buttons[0], "Copy as a new type", lambda: app.show(naming()), ButtonStyle.RAISED)
        self._draw_undoing(pen, buttons[1], troops)
        if troops in self.live_table.troop_set.own and why_not_named(self.live_table.referee, troops.name):
            y += pen.px(22)
            note = "Only for the lab. Copy it to use it in a list."
            pen.text(note, theme.SMALL, theme.BRASS, area.width, topleft=(area.x, y))
        y += pen.px(34)
        self._draw_price(pen, Rect(area.x, y, area.width, buttons[0].y - y - pen.px(12)), troops)

    def _draw_numbers(self, pen: Pen, area: Rect, troops: BookOfWarTroop) -> int:
        listed = self.live_table.listed(troops.name)
        fields = {
            field.column: field
            for field in (*self.form.fields, self.form.cost)
            if isinstance(field, NumberField)
        }
        for place, column in enumerate(LIMITS):
            field = fields[column]
            line = Rect(area.x, area.y + place // 3 * pen.px(60) + pen.px(20), area.width, pen.px(34))
            cell, value = pen.columns(line, 3, gap=8)[place % 3], getattr(troops, column)
            book = getattr(listed or troops, column)
            label = column.capitalize()
            if book != value:
                label += f" (was {book:g})"
            pen.text(label, theme.SMALL, theme.MUTED, cell.width, bottomleft=(cell.x + pen.px(2), cell.y))
            is_least = stepped(value, -field.step, field.least, field.most) >= value
            less = None if is_least else partial(self._step, field, -1)
            more = partial(self._step, field, 1) if value < field.most else None
            shown = f"{value:g}{field.unit}"
            stepper(pen, cell, column, shown, less, more, theme.CREAM if book == value else theme.BRASS)
        return cell.bottom + pen.px(12)

    def _draw_undoing(self, pen: Pen, rect: Rect, troops: BookOfWarTroop) -> None:
        store, reload = self.live_table.store, self.live_table.reload
        if listed := self.live_table.listed(troops.name):
            reset = partial(revise, self.app, store, reload, dropped=self.names) if troops != listed else None
            pen.button(
                rect,
                "Back to the book",
                reset,
                ButtonStyle.RAISED,
                "" if reset else "It is as the book has it.",
            )
        else:
            ask = partial(ask_to_delete, self.app, store, troops, reload)
            pen.button(rect, "Delete", ask, ButtonStyle.RAISED)

    def _draw_price(self, pen: Pen, area: Rect, troops: BookOfWarTroop) -> None:
        price_search = self.live_table.price_search
        self._last = price_search if price_search and price_search.found else self._last
        pen.box(area, theme.CARD, radius=10)
        inner = area.inflate(-pen.px(28), -pen.px(20))
        pen.text("Fair price", theme.HEADING, theme.BRASS, topleft=inner.topleft)
        if (shown := self._last) is None:
            pen.text("Duelling…", colour=theme.MUTED, center=area.center)
            return
        fresh, price = shown is price_search, shown.price
        colour = theme.CREAM if fresh else theme.FAINT
        figure = pen.text(f"{price:g}", theme.BANNER, colour, topleft=(inner.x, inner.y + pen.px(18)))
        take = Rect(0, 0, pen.px(140), pen.px(34)).move_to(midright=(inner.right, figure.centery))
        taking = partial(self.change, cost=f"{price:g}") if fresh and price != troops.cost else None
        pen.button(take, "Use this price", taking, ButtonStyle.PRIMARY)
        verdict = f"Wins {shown.record.win_rate:.1%} against the historical types."
        if shown.beyond_price:
            verdict = f"No price is fair: it wins {shown.record.win_rate:.0%} even at this."
        y = pen.text(verdict, theme.SMALL, theme.MUTED, inner.width, topleft=figure.bottomleft).bottom
        plot = Rect(inner.x + pen.px(40), y + pen.px(16), inner.width - pen.px(50), 0)
        plot.height = inner.bottom - plot.y - pen.px(22)
        _draw_curve(pen, plot, shown, troops.cost, colour)


def _draw_curve(pen: Pen, plot: Rect, price_search: PriceSearch, cost: float, colour: theme.Colour) -> None:
    """The win rate at each price tried, with the fair price and the present cost marked."""
    curve = dict(sorted(price_search.curve.items()))
    least, most = min(curve), max(curve)

    def across(price: float) -> int:
        return plot.x + round(plot.width * (price - least) / (most - least or 1))

    for rate in 0, 0.5, 1:
        y = plot.bottom - round(plot.height * rate)
        pygame.draw.line(
            pen.surface, theme.FAINT if rate == 0.5 else theme.RAISED, (plot.x, y), (plot.right, y)
        )
        pen.text(f"{rate:.0%}", theme.SMALL, theme.FAINT, midright=(plot.x - pen.px(6), y))
    x = across(price_search.price)
    pygame.draw.line(pen.surface, theme.BRASS, (x, plot.y), (x, plot.bottom))
    points = {
        price: (across(price), plot.bottom - plot.height * record.win_rate) for price, record in curve.items()
    }
    if len(points) > 1:
        pygame.draw.aalines(pen.surface, colour, False, list(points.values()))
    for price, point in points.items():
        pygame.draw.aacircle(pen.surface, theme.ALARM if price == cost else colour, point, pen.px(3.5))
        near = Rect(0, 0, pen.px(16), pen.px(16)).move_to(center=point)
        pen.hotspot(near, f"At {price:g}", None, f"At {price:g} it wins {curve[price].win_rate:.1%}")
    if cost in points:
        x, height = points[cost]
        pen.text("now", theme.SMALL, theme.ALARM, bottomleft=(x + pen.px(3), round(height) - pen.px(1)))
    labelled: list[int] = []
    for price in price_search.price, least, most, *curve:
        if all(abs(across(price) - label_x) > pen.px(36) for label_x in labelled):
            tint = theme.MUTED if labelled else theme.BRASS
            labelled.append(across(price))
            pen.text(f"{price:g}", theme.SMALL, tint, midtop=(labelled[-1], plot.bottom + pen.px(3)))
