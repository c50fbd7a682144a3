"""The army builder: the roster, the list with its points and its blocks, and the chosen unit."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect
from pygame_gui.elements import UITextEntryLine

from board.armies.draft import Draft
from board.armies.roster import comes_singly, own_types, unit_name
from board.engine.games import DEFAULT_RULES, REFEREES
from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.files.kinds import FileKind
from board.files.my_types import with_my_types
from board.table.errors import BadInput
from board.table.sides import Side
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.armies.formation_preview import FormationPreview
from board.view.armies.inspector import UnitInspector
from board.view.armies.list_commands import ListCommands
from board.view.armies.roster import RosterPanel, draw_troop_icon
from board.view.own_types.new_monster import MonsterHost, NewMonsterDialog
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.widgets.controls import Scroller, rules_tabs, sign_button, stepper
from board.view.widgets.layer import WidgetLayer
from board.view.widgets.text_prompt import TextPrompt, ask_number, text_line
from rules import words
from rules.profiles import Profile

ROSTER, INSPECTOR = 380, 420
"""The widths of the outer columns."""
ROW = 40
EMPTY = "Click a troop type on the left to add a unit, or open a list, paste one, or roll a random army."
DELETING = pygame.K_DELETE, pygame.K_BACKSPACE
"""A Mac's Delete key is Backspace."""


class BuilderScreen(Screen):
    """Edits one army list at a time."""

    def __init__(self, app: App, rules: str = DEFAULT_RULES, trials: routes.KeptTrials | None = None) -> None:
        """Opens on any list that was left unsaved. `trials` is the screen that the player came from."""
        super().__init__(app)
        self.commands = ListCommands(app, Draft.blank(REFEREES[rules]))
        try:
            if unsaved := Draft.left_unsaved():
                self.commands.draft, self.commands.notice = unsaved, "This is the list that you left unsaved."
        except BadInput as error:
            self.commands.notice = f"Your unsaved list can't be read: {error}"
        self.widgets, self.units, self.preview = WidgetLayer(), Scroller(), FormationPreview()
        self.search: UITextEntryLine | None = None
        self.trials = trials
        """Kept, so that a changed list meets the same opponents on the same seed."""
        if trials:
            trials.builder = self
        self._lay_out()

    @property
    def draft(self) -> Draft:
        return self.commands.draft

    def _lay_out(self) -> None:
        """Rebuilds the columns for a newly opened list."""
        draft, referee = self.draft, self.draft.army.referee
        own = with_my_types(referee, own_types(draft.army))
        self.roster = RosterPanel(referee, own, lambda troop: self.commands.edit(partial(draft.add, troop)))
        self.inspector = UnitInspector(self.app, draft, own, self.commands.edit)
        self.units.offset, self._in_view = 0, draft.chosen
        self.widgets.invalidate()

    def _new_monster(self) -> None:
        draft = self.draft
        in_file = own_types(draft.army._replace(types=()))

        def stored(troop: Profile | None) -> None:
            if troop:
                self.commands.edit(partial(draft.renew, troop))
            self._lay_out()

        def add(units: list[Recruits]) -> None:
            draft.change(draft.army._replace(units=(*draft.army.units, *units)))
            self.commands.edit(partial(setattr, draft, "chosen", len(draft.army.units) - 1))

        host = MonsterHost(stored, add, lambda: [unit.troop for unit in draft.army.units], in_file)
        self.app.show(NewMonsterDialog(self.app, draft.army.referee, host))

    def open(self, army: Army | None) -> None:
        """Shows the builder, and opens `army` in it after asking about any unsaved list."""
        self.app.show(self)
        if army and army[:3] != self.draft.army[:3]:
            self.commands.replace_draft(Draft.of(army))

    def resume(self) -> None:
        self.app.show(self)

    def show_swap(self, before: Army, after: Army) -> None:
        self.app.show(self)
        self.commands.take_swap(before, after)

    def protect_list(self, action: Callback) -> None:
        if self.commands.at_risk:
            self.leave(action)
        else:
            action()

    def leave(self, action: Callback) -> None:
        self.app.show(self)  # which closes any dialog
        self.commands.confirm_discard(action)

    def _go_on(self, screen: Callback) -> None:
        """Takes the list to another screen. It asks to save only if there is no backup."""
        if self.commands.at_risk:
            self.commands.confirm_discard(screen)
        else:
            screen()

    def _fight(self) -> None:
        army = self.draft.army
        self.app.go(routes.ToNewBattle(army.referee.name, army, self.resume))

    def _try_out(self) -> None:
        army = self.draft.army
        if not (self.trials and self.trials.resume_with(army)):
            self.app.go(routes.ToTrials(army.referee.name, army, self))

    def intercept(self, event: Event) -> bool:
        if any(
            scroller.consumes(event, self.app.pointer)
            for scroller in (self.roster.scroller, self.units, self.inspector.scroller)
        ):
            return True
        if not self.search or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
            return False
        if event.type == pygame.TEXTINPUT and not self.search.is_focused:
            self.widgets.focus(self.search)
        command = event.type == pygame.KEYDOWN and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META)
        used = not (command and not self.roster.search) and self.widgets.consumes(event)
        self.roster.look_for(self.search.get_text())
        if event.type == pygame.KEYDOWN and event.key == pygame.K_RETURN and self.roster.search:
            for troop in self.roster.shown()[:1]:
                self.roster.add(troop)
                self._clear_search()
        return used

    def _clear_search(self) -> None:
        self.roster.look_for("")
        if self.search:
            self.search.set_text("")

    def take_file(self, path: Path, kind: FileKind | None) -> bool:
        if kind not in (FileKind.ARMY, None):
            return False
        self.app.show(self)  # which closes any dialog
        self.commands.open(path)
        return True

    def handle(self, event: Event) -> None:
        commands, draft = self.commands, self.draft
        if event.type != pygame.KEYDOWN:
            return
        if event.key == pygame.K_ESCAPE:
            if self.roster.search:
                self._clear_search()
            else:
                self.leave(self.app.link(routes.ToMenu()))
        elif event.key in DELETING and draft.chosen is not None:
            commands.edit(partial(draft.remove, draft.chosen))
        elif event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            keys = {tip[-1].lower(): action for action, tip in self._tools().values() if "Ctrl+" in tip}
            if action := keys.get(pygame.key.name(event.key)):
                action()

    def update(self, seconds: float) -> bool:
        return self.widgets.update(seconds)

    def _tools(self) -> dict[str, tuple[Callback | None, str]]:
        """Each button with its tip, which ends in its key if it has one."""
        commands, draft = self.commands, self.draft
        listed = bool(draft.army.units)
        return {
            "New": (partial(commands.new, commands.referee), "An empty list: Ctrl+N"),
            "Open…": (commands.choose, "Ctrl+O"),
            "Save": (commands.save if listed else None, "Among your own lists: Ctrl+S"),
            "Duplicate": (commands.duplicate if listed else None, "Go on with a copy of this list: Ctrl+D"),
            "Copy": (commands.copy if listed else None, "The list as text, to the clipboard: Ctrl+C"),
            "Paste": (commands.paste, "A typed list, or a spreadsheet's cells: Ctrl+V"),
            "Random": (commands.roll, "A random army that fills the budget: Ctrl+R"),
            "Undo": (partial(commands.edit, draft.undo) if draft.can_undo else None, "Ctrl+Z"),
            "Redo": (partial(commands.edit, draft.redo) if draft.can_redo else None, "Ctrl+Y"),
        }

    def draw(self, pen: Pen) -> None:
        if self.inspector.draft is not self.draft:
            self._lay_out()
        pen.surface.fill(theme.NIGHT)
        area, gap = pen.surface.get_rect().inflate(-pen.px(40), -pen.px(32)), pen.px(14)
        rules_tabs(pen, area, "Armies", self.commands.referee, self.commands.new)
        body = Rect(area.x, area.y + pen.px(50), area.width, area.height - pen.px(112))
        left = body.move_to(width=pen.px(ROSTER))
        right = body.move_to(width=pen.px(INSPECTOR), right=body.right)
        middle = Rect(left.right + gap, body.y, right.x - left.right - 2 * gap, body.height)
        for column in left, middle, right:
            pen.box(column, theme.PANEL, radius=10)
            column.inflate_ip(-2 * gap, -2 * gap)
        if manager := self.widgets.rebuild_if_needed(pen):
            field = left.move_to(height=pen.px(38))
            self.search = text_line(manager, field, self.roster.search, "Search by name or ability")
        makers = pen.columns(left.move_to(height=pen.px(38), bottom=left.bottom), 2)
        pen.button(makers[0], "New monster…", self._new_monster, ButtonStyle.RAISED, "From a D&D stat block")
        by_name = self.inspector.open_character
        pen.button(makers[1], "New character…", by_name, ButtonStyle.RAISED, "Of any class and level")
        self.roster.draw(pen, left.inflate(0, -2 * pen.px(48)))
        self._draw_list(pen, middle)
        self.inspector.draw(pen, right, self.roster.hovered)
        self._draw_foot(pen, Rect(area.x, area.bottom - pen.px(48), area.width, pen.px(48)))
        self.widgets.draw(pen)

    def _draw_list(self, pen: Pen, area: Rect) -> None:
        draft, tools = self.draft, self._tools()
        row = area.move_to(height=pen.px(38))
        for cell, (label, (action, tip)) in zip(pen.columns(row, len(tools), 5), tools.items(), strict=True):
            pen.button(cell, label, action, ButtonStyle.RAISED, tip, theme.LABEL)
        y = self._draw_heading(pen, row.move(0, pen.px(50)))
        preview = area.move_to(height=area.height * 3 // 10, bottom=area.bottom)
        listed, step = Rect(area.x, y, area.width + pen.px(8), preview.y - y - pen.px(10)), pen.px(ROW)
        if draft.chosen is not None and draft.chosen != self._in_view:
            self.units.reveal(draft.chosen * step, (draft.chosen + 1) * step)
        self._in_view = draft.chosen
        for place, cell in self.units.rows(pen, listed, len(draft.army.units), step):
            self._draw_unit(pen, cell, place)
        if not draft.army.units:
            pen.paragraph(EMPTY, area.x, y + pen.px(10), area.width, colour=theme.MUTED)
        self.preview.draw(pen, preview, draft.army, draft.chosen, partial(setattr, draft, "chosen"))

    def _draw_heading(self, pen: Pen, row: Rect) -> int:
        commands, army = self.commands, self.draft.army
        field, budget = row.move_to(width=pen.px(150), right=row.right), army.budget or 0

        def set_budget(points: int) -> None:
            commands.edit(partial(self.draft.set_budget, points))

        typed = partial(ask_number, self.app, "The budget, or 0 for none", budget, set_budget)
        stepper(
            pen,
            field,
            "points",
            budget,
            set_budget,
            typed,
            step=50 if commands.referee.formation.has_ranks else 10,
        )
        label = pen.text("Budget", colour=theme.MUTED, midright=(field.x - pen.px(10), row.centery))
        name = pen.text(army.name, theme.TITLE, width=label.x - row.x - pen.px(180), midleft=row.midleft)
        pen.hotspot(name, "Rename", self._rename)
        name = Rect(0, 0, pen.px(80), pen.px(28)).move_to(midleft=(name.right + pen.px(12), row.centery))
        pen.button(name, "Rename", self._rename, style=theme.LABEL)
        state = "not saved" if self.draft.edited else "saved" if self.draft.path else ""
        pen.text(state, theme.SMALL, theme.MUTED, midleft=(name.right + pen.px(12), row.centery))
        bar, over = Rect(row.x, row.bottom + pen.px(8), row.width, pen.px(28)), army.points - budget
        fill = theme.SIDES[Side.RED] if budget and over > 0 else theme.mix(theme.BRASS, theme.NIGHT, 0.55)
        pen.box(bar, theme.NIGHT)
        pen.box(bar.move_to(width=round(bar.width * min(1, army.points / budget)) if budget else 0), fill)
        left = f"  ·  {over:g} over" if over > 0 else f"  ·  {abs(over):g} to spend"
        units = words.count(len(army.units), "unit")
        total = f"{units}  ·  {army.points:g} points"
        pen.text(total + left if budget else total, theme.STRONG, center=bar.center)
        return bar.bottom + pen.px(10)

    def _rename(self) -> None:
        def rename(name: str) -> None:
            self.commands.edit(partial(self.draft.rename, name))

        self.app.show(TextPrompt(self.app, "The list's name", self.draft.army.name, rename))

    def _draw_unit(self, pen: Pen, row: Rect, place: int) -> None:
        draft, unit = self.draft, self.draft.army.units[place]
        hovered = pen.hotspot(row, f"Unit {place + 1}:", partial(setattr, draft, "chosen", place))
        pen.box(
            row, theme.RAISED if hovered else theme.CARD, rim=theme.BRASS if place == draft.chosen else None
        )
        x = draw_troop_icon(pen, row, unit.troop)
        cell = Rect(0, 0, pen.px(28), pen.px(28)).move_to(midright=(row.right - pen.px(5), row.centery))
        sign_button(
            pen,
            cell,
            "×",
            f"Drop unit {place + 1}:",
            partial(self.commands.edit, partial(draft.remove, place)),
            "Remove",
        )
        if not comes_singly(unit.troop):
            for sign, way in (("+", 1), ("−", -1)):
                change = partial(self.commands.edit, partial(draft.resize, place, unit.figures + way))
                at = cell.move(-pen.px(44 if way > 0 else 76), 0)
                sign_button(pen, at, sign, f"Unit {place + 1} {sign}", change)
        price = f"{unit.points:g}"
        points = pen.text(price, colour=theme.BRASS, midright=(cell.x - pen.px(92), row.centery))
        pen.text(unit_name(unit), theme.STRONG, width=points.x - x - pen.px(10), midleft=(x, row.centery))

    def _draw_foot(self, pen: Pen, row: Rect) -> None:
        army = self.draft.army
        cells = pen.columns(row.move_to(width=pen.px(600), right=row.right), 3, gap=12)
        pen.button(
            cells[0],
            "Back",
            partial(self.leave, self.app.link(routes.ToMenu())),
            ButtonStyle.RAISED,
            style=theme.LARGE,
        )
        for cell, label, action, tip in (
            (cells[1], "Run a trial", self._try_out, "Have the computer fight it many times"),
            (cells[2], "Fight a battle", self._fight, "Lead it yourself"),
        ):
            going = partial(self._go_on, action) if army.units else None
            pen.button(
                cell, label, going, ButtonStyle.PRIMARY, tip if going else "Add a unit first", theme.LARGE
            )
        remark, width = self.commands.notice or " ".join(army.warnings), cells[0].x - row.x - pen.px(20)
        colour = theme.BRASS if self.commands.notice else theme.ALARM
        for number, line in enumerate(pen.wrap(remark, theme.BODY, width)[:2]):
            pen.text(
                line,
                colour=colour,
                width=width,
                topleft=(row.x, row.y + number * pen.line_height(theme.BODY)),
            )
