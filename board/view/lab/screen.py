"""The pricing lab: a live win table, and a panel for whatever is picked in it."""

import time
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from board.engine.games import DEFAULT_RULES, REFEREES
from board.engine.referee import Referee
from board.files.guard import unused_path
from board.files.kinds import FileKind
from board.files.locations import home
from board.files.my_types import OWN_HEADING, MyTypes
from board.files.names import key_of
from board.files.sheets import csv_text
from board.files.text import write_atomically
from board.files.workbooks import SHEET_SUFFIXES
from board.games.book_of_war.troop_file import write_troops
from board.lab.duels.live_duels import HISTORICAL, LiveDuels
from board.lab.duels.live_table import LiveBattleTable, LiveTable
from board.lab.duels.table import WinCell
from board.lab.duels.troop_set import TroopSet, year_of
from board.table.errors import BadInput
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.lab.heat_map import HeatMap
from board.view.lab.matchup_panel import MatchupPanel
from board.view.lab.summary_panel import SummaryPanel
from board.view.lab.toolbar import draw_toolbar
from board.view.lab.type_panel import TypePanel
from board.view.own_types.new_monster import MonsterHost, NewMonsterDialog
from board.view.own_types.saving import revise
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.widgets.arrows import turn_wheel
from board.view.widgets.dialog import ChoiceDialog, show_message
from board.view.widgets.file_picker import FilePicker
from board.view.widgets.messages import show_messages
from rules import words
from rules.profiles import Profile

BAR, PANEL, PAD = 56, 410, 20
SLICE = 0.05
"""The seconds of duelling between frames."""
GAMES = [referee for referee in REFEREES.values() if referee.formation.has_ranks]


class LabScreen(Screen):
    """The pricing lab."""

    live_table: LiveTable
    panel: SummaryPanel | MatchupPanel | TypePanel

    def __init__(self, app: App, rules: str = DEFAULT_RULES, troops: Path | None = None) -> None:
        """`troops` is a file of the player's own types, to be opened at once."""
        super().__init__(app)
        self.heat_map = HeatMap(app, self._pick_cell, self._pick_type)
        self._to_open = troops
        self._begin(REFEREES[rules] if REFEREES[rules] in GAMES else GAMES[0])

    def _begin(self, referee: Referee) -> None:
        store = MyTypes(referee)
        self._unreadable = store.trouble
        self.live_table = (LiveDuels if year_of(referee) else LiveBattleTable)(store, self.app.new_seed())
        self.panel = SummaryPanel(self.live_table)

    def _switch(self, referee: Referee) -> None:
        self.live_table.close()
        self._begin(referee)

    def leave(self, action: Callback) -> None:
        self.live_table.close()
        action()

    def _leave(self) -> None:
        self.leave(self.app.link(routes.ToMenu()))

    def _regroup(self, group: str) -> None:
        self._unpick()
        self.live_table.lay_out(group)

    def _unpick(self) -> None:
        self.panel = SummaryPanel(self.live_table)
        if isinstance(self.live_table, LiveDuels):
            self.live_table.clear_selection()

    def _pick_cell(self, row: str, column: str) -> None:
        self.panel = MatchupPanel(self.app, self.live_table, row, column)
        if isinstance(self.live_table, LiveDuels):
            self.live_table.examine(row, column)

    def _pick_type(self, name: str) -> None:
        if isinstance(self.live_table, LiveDuels):
            if name not in self.live_table.table.rows:
                self.live_table.lay_out(OWN_HEADING if self.live_table.listed(name) is None else HISTORICAL)
            self.panel = TypePanel(self.app, self.live_table, name, self._pick_type)
            self.live_table.search_price(name)

    def _open(self, live_table: LiveDuels, path: Path) -> None:
        def take() -> None:
            revise(self.app, live_table.store, show_them, troops)

        def show_them() -> None:
            live_table.reload()
            own = [troop for troop in troops if troop in live_table.troop_set.own]
            self._regroup(OWN_HEADING if own else live_table.group)
            notes = warnings if own else (*warnings, "Every type in it is as the book has it.")
            show_messages(self.app, f"Opened {path.name}", notes)

        try:
            _, troops, warnings = TroopSet.of(live_table.troop_set.year, path)
        except BadInput as error:
            show_message(self.app, "That can't be opened", str(error))
            return
        coming = {key_of(troop.name): troop for troop in troops}
        if lost := [
            troop.name for troop in live_table.troop_set.own if coming.get(key_of(troop.name), troop) != troop
        ]:
            if len(lost) > 5:
                lost[5:] = [f"{len(lost) - 5} more"]
            named = words.listed(lost)
            text = f"{path.name} has other numbers for {named} than you have in the lab."
            self.app.show(
                ChoiceDialog(self.app, "Replace your types?", text, {"Replace them": take, "Cancel": None})
            )
        else:
            take()

    def _new_monster(self) -> None:
        def show(kept: Profile | None) -> None:
            self._unpick()
            self.live_table.reload()
            if kept:
                self._regroup(OWN_HEADING)
                self._pick_type(kept.name)

        self.app.show(
            NewMonsterDialog(self.app, self.live_table.referee, MonsterHost(show), self.live_table.store)
        )

    def _export(self) -> None:
        from board.view.lab.charts import save_heat_map

        live_table = self.live_table
        folder = home() / "lab" / time.strftime(f"{live_table.referee.name} %Y-%m-%d %H.%M.%S")
        folder = unused_path(folder)
        costs = {name: troop.cost for name, troop in live_table.troops.items()}
        try:
            write_atomically(
                folder / "table.csv",
                csv_text([WinCell._fields, *live_table.table.results()]).encode("utf-8-sig"),
            )
            save_heat_map(
                folder / "table.png",
                live_table.table,
                costs,
                live_table.referee.title,
                f"{live_table.method}.",
            )
            if isinstance(live_table, LiveDuels):
                write_troops(folder / "troops.csv", live_table.troop_set.named(list(live_table.troops)))
        except BadInput as error:
            show_message(self.app, "That can't be saved", str(error))
        else:
            show_message(self.app, "Saved", f"The table is in {folder}, as a spreadsheet and as a picture.")

    def take_file(self, path: Path, kind: FileKind | None) -> bool:
        if kind is not FileKind.TROOPS:
            return False
        if not isinstance(self.live_table, LiveDuels):
            self._switch(REFEREES[DEFAULT_RULES])
        assert isinstance(self.live_table, LiveDuels)
        self._open(self.live_table, path)
        return True

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            if self.panel.names:
                self._unpick()
            else:
                self._leave()
        elif event.type == pygame.MOUSEWHEEL and not turn_wheel(self.app, event):
            self.heat_map.scrolled -= 3 * event.y

    def update(self, seconds: float) -> bool:
        if self._unreadable:
            show_message(self.app, "Trouble with your types", self._unreadable)
            self._unreadable = ""
        elif self._to_open and isinstance(self.live_table, LiveDuels):
            path, self._to_open = self._to_open, None
            self._open(self.live_table, path)
        return self.live_table.work(SLICE)

    def draw(self, pen: Pen) -> None:
        live_table, screen, pad = self.live_table, pen.surface.get_rect(), pen.px(PAD)
        if isinstance(self.panel, TypePanel) and not self.panel.live_table.price_search:
            self._unpick()  # its type has been deleted
        pen.surface.fill(theme.NIGHT)
        self._draw_bar(pen, Rect(0, 0, screen.width, pen.px(BAR)))
        side = Rect(screen.right - pen.px(PANEL), pen.px(BAR), pen.px(PANEL), screen.height - pen.px(BAR))
        pen.surface.fill(theme.PANEL, side)
        self.panel.draw(pen, side.inflate(-2 * pad, -pen.px(28)))
        tools = Rect(pad, side.y + pen.px(6), side.x - 2 * pad, pen.px(56))
        draw_toolbar(pen, tools, live_table, self._regroup)
        foot = Rect(pad, screen.bottom - pen.px(32), tools.width, pen.px(26))
        changed = (
            {troop.name for troop in live_table.troop_set.own} if isinstance(live_table, LiveDuels) else set()
        )
        area = Rect(pad, tools.bottom + pen.px(8), tools.width, foot.y - tools.bottom - pen.px(10))
        self.heat_map.draw(pen, area, live_table, self.panel.names, changed)
        self._draw_progress(pen, foot, bool(changed.intersection(live_table.table.rows)))

    def _draw_bar(self, pen: Pen, bar: Rect) -> None:
        live_table, app = self.live_table, self.app
        pen.surface.fill(theme.PANEL, bar)
        x = pen.text(
            "Pricing lab", theme.TITLE, theme.BRASS, midleft=(pen.px(PAD), bar.centery)
        ).right + pen.px(26)
        for game in GAMES:
            tab = Rect(x, pen.px(10), pen.width_of(game.title, theme.STRONG) + pen.px(30), pen.px(36))
            look = ButtonStyle.PRIMARY if game is live_table.referee else ButtonStyle.PLAIN
            pen.button(tab, game.title, partial(self._switch, game), look)
            x = tab.right + pen.px(8)
        row = Rect(bar.right - pen.px(PANEL - PAD), pen.px(10), pen.px(PANEL - 2 * PAD), pen.px(36))
        opener, saver, leaver = pen.columns(row, 3, gap=8)
        maker = Rect(0, 0, pen.px(150), row.height).move_to(topright=(opener.x - pen.px(8), row.y))
        if not isinstance(live_table, LiveDuels):
            maker.right = opener.right
        pen.button(maker, "New monster…", self._new_monster, ButtonStyle.RAISED, "From a D&D stat block")
        if isinstance(live_table, LiveDuels):
            picker = partial(
                FilePicker,
                app,
                "Open troop types",
                (*SHEET_SUFFIXES, ".txt"),
                partial(self._open, live_table),
            )
            tip = "A CSV file of your own, or one from the author's simulator"
            pen.button(opener, "Open types…", lambda: app.show(picker()), ButtonStyle.RAISED, tip)
        saving = self._export if live_table.fought else None
        pen.button(saver, "Save table", saving, ButtonStyle.RAISED, "As a spreadsheet and as a picture")
        pen.button(leaver, "Menu", self._leave, ButtonStyle.RAISED)

    def _draw_progress(self, pen: Pen, foot: Rect, starred: bool) -> None:
        live_table, fought = self.live_table, self.live_table.fought
        if live_table.problem:
            pen.text(live_table.problem, colour=theme.ALARM, width=foot.width, midleft=foot.midleft)
            return
        text = f"{live_table.counted(fought)}."
        if live_table.full:
            text += f" Every cell is right to within {100 * live_table.table.margin:.1f} points."
        if starred:
            text += "  * Your own numbers."
        pen.text(text, theme.SMALL, theme.MUTED, midleft=foot.midleft)
        if not live_table.full:
            track = Rect(0, 0, pen.px(260), pen.px(8)).move_to(midright=foot.midright)
            share = fought / (live_table.planned * len(live_table.table.pairings))
            pen.box(track, theme.CARD)
            pen.box(Rect(track.topleft, (round(track.width * share), track.height)), theme.BRASS)
