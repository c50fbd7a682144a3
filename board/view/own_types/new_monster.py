"""The New monster screen: a D&D stat block goes in, and a troop type of the player's own comes out."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from board.armies.monster_draft import MonsterDraft
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.kinds import FileKind
from board.files.my_types import OWN_HEADING, MyTypes, is_used_in, why_not_fielded
from board.files.names import key_of, spellings
from board.files.text import read_text
from board.lab.duels.new_price import LivePrice
from board.table.errors import BadInput
from board.view import theme
from board.view.app import App
from board.view.own_types.result_panel import ResultPanel
from board.view.own_types.saving import ask_to_delete, revise
from board.view.own_types.worksheet_rows import WorksheetRows
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.widgets.arrows import stepper as arrows
from board.view.widgets.arrows import turn_wheel
from board.view.widgets.controls import Scroller
from board.view.widgets.dialog import ChoiceDialog, Dialog
from board.view.widgets.list_dialog import ListDialog, ListItem
from board.view.widgets.text_area import TextArea, clipboard_text
from rules.profiles import Profile

WIDTH, HEIGHT, LEFT, RIGHT, GAP = 1570, 785, 420, 330, 22
SLICE = 0.03
"""The seconds of duelling between frames."""
LONGEST_TEXT = 50_000
HINT = (
    "Paste or type a stat block here: original D&D, AD&D, B/X, Old-School Essentials, Basic Fantasy or "
    "Swords & Wizardry. It needs hit dice or a level, and an armor class."
)
EXAMPLES = (
    '47 Crag Stalkers (AC 4; MV 12"; HD 6+6; #AT 3; D 5-8/5-8/2-12; SD regeneration, keen nose; AL CE)',
    "Sky Lion. AC 5 [14], HD 7, Att 2 × claw (1d4), 1 × bite (2d8), MV 120' (40') / 360' (120') flying",
    "Bone Guard: HD 1; AC 8[11]; Atk 1 weapon (1d6); Move 12; Save 17; Special: undead",
    '60 Household Knights: Fighter 3, AC 2, MV 6", on heavy horse',
    'Dame Oriel: F12, AC -1, hp 61, MV 9", #AT 1, D 1d8+2',
)


class MonsterHost(NamedTuple):
    """The screen that New monster is opened from."""

    stored: Callable[[Profile | None], object]
    """Called after the store has changed, with any type that was kept."""
    add: Callable[[list[Recruits]], object] | None = None
    """Adds units to the army in hand. It may raise BadInput."""
    fielded: Callable[[], Sequence[Profile]] = tuple
    """The types that the armies in hand use."""
    reserved: Sequence[Profile] = ()
    """Those of a troop file that the army names, which would hide any of the store that had their names."""


class NewMonsterDialog(Dialog):
    """It fills the window, over the screen that it was opened from."""

    def __init__(self, app: App, referee: Referee, host: MonsterHost, store: MyTypes | None = None) -> None:
        super().__init__(app)
        self.referee, self.host, self.store = referee, host, store or MyTypes(referee)
        self.price = LivePrice()
        self.text = TextArea("Stat block", HINT, LONGEST_TEXT, self._read)
        self.rows, self.notes = WorksheetRows(app, self._attempt), Scroller()
        self.notice = "" if store else self.store.trouble
        self._examples_shown = self._rows_height = 0
        self._start(MonsterDraft(referee))

    def _start(self, draft: MonsterDraft) -> None:
        self.draft, self.result = draft, ResultPanel(self.app, draft, self.price, self._attempt)
        self.text.show(draft.blocks[0].text if draft.blocks else "")
        self._kept = self._work

    @property
    def _work(self) -> object:
        return self.text.text, dict(self.draft.changes)

    def _read(self) -> None:
        self._attempt(partial(self.draft.set_text, self.text.text))

    def _attempt(self, change: Callback) -> None:
        self.notice = ""
        try:
            change()
        except BadInput as error:
            self.notice = _sentence(str(error))
        self.price.seek(self.draft.troop)

    def take_file(self, path: Path, kind: FileKind | None) -> bool:
        self._attempt(lambda: self.text.replace_all(read_text(path)))
        return True

    def intercept(self, event: Event) -> bool:
        parts = self.rows.scroller, self.notes, self.text
        fits = self.rows.scroller.height <= self._rows_height
        return (fits and turn_wheel(self.app, event)) or any(
            part.consumes(event, self.app.pointer) for part in parts
        )

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._unless_lost(self.close)

    def update(self, seconds: float) -> bool:
        return self.price.work(SLICE)

    def _unless_lost(self, action: Callback) -> None:
        """Asks first if the monster has been changed since it was kept."""
        text = self.text.text.strip()
        if self._work == self._kept or not (self.draft.changes or (text and text not in EXAMPLES)):
            action()
        else:
            actions = {"Go back": None, "Don't keep it": action}
            name = self.draft.troop.name if self.draft.troop else "What you have typed"
            self.app.show(
                ChoiceDialog(self.app, "Leave this monster?", f"{name} has not been kept.", actions)
            )

    # The store

    def _why_not_kept(self) -> str:
        if not self.draft.troop:
            return "Give a stat block first."
        if (cost := self.result.cost) is None:
            return "Its price is being found."
        troop = self.draft.at_cost(cost)
        is_anothers = not self.store.named(troop.name) and is_used_in(troop, self.host.fielded())
        if is_anothers or key_of(troop.name) in spellings(self.host.reserved):
            return f'The army already has a type called "{troop.name}". Rename this one.'
        fault = why_not_fielded(self.referee, troop)
        return fault and f"{fault} Rename it."

    def _keep(self, adding: bool) -> None:
        assert self.result.cost is not None
        draft, stored, troop = (
            self.draft,
            self.draft.to_store(self.result.cost),
            self.draft.at_cost(self.result.cost),
        )
        write = partial(revise, self.app, self.store, partial(self._after_keeping, troop, adding), [stored])
        earlier = self.store.named(stored.name)
        if earlier in (None, stored, draft.original):
            write()
        else:
            text = f"You already have a type called {stored.name}. Lists that name it would get this one."
            actions: dict[str, Callback | None] = {"Rename this one": self.result.rename, "Replace it": write}
            self.app.show(ChoiceDialog(self.app, "Replace your type?", text, actions | {"Cancel": None}))

    def _after_keeping(self, troop: Profile, adding: bool) -> None:
        draft, self._kept = self.draft, self._work
        self._attempt(partial(self.host.stored, troop))
        if adding and self.host.add and not self.notice:
            self._attempt(partial(self.host.add, draft.units(troop)))
        if self.notice:
            self.notice = f"{troop.name} is kept. {self.notice}"
        elif draft.place + 1 < len(draft.blocks):
            self._attempt(partial(draft.turn_to, draft.place + 1))
            self.notice, self._kept = f"{troop.name} is kept. This is the next block.", self._work
        else:
            self.close()

    def _choose_stored(self) -> None:
        items = [
            ListItem(
                troop.name, partial(self._unless_lost, partial(self._open, troop)), f"{troop.cost:g} each"
            )
            for troop in self.store.troops
        ]
        self.app.show(ListDialog(self.app, OWN_HEADING, items))

    def _open(self, stored: Profile) -> None:
        self._attempt(lambda: self._start(MonsterDraft.of(self.referee, stored)))

    def _ask_to_delete(self, stored: Profile) -> None:
        def start_afresh() -> None:
            self._start(MonsterDraft(self.referee))
            self._attempt(partial(self.host.stored, None))
            self.notice = f"{stored.name} is deleted."

        ask_to_delete(self.app, self.store, stored, start_afresh)

    # Drawing

    def draw(self, pen: Pen) -> None:
        area = self.frame(pen, f"New monster for {self.referee.title}", WIDTH, pen.px(HEIGHT))
        body, gap = area.move_to(height=area.height - pen.px(self.BUTTON + 14)), pen.px(GAP)
        left, right = body.move_to(width=pen.px(LEFT)), body.move_to(width=pen.px(RIGHT), right=body.right)
        middle = Rect(left.right + gap, body.y, right.x - left.right - 2 * gap + pen.px(8), body.height)
        self._draw_block(pen, left)
        if troop := self.draft.troop:
            self._rows_height = middle.height
            self.rows.draw(pen, middle, self.draft)
            self.result.draw(pen, right, troop)
        else:
            self._draw_fault(pen, middle.union(right))
        self._draw_foot(pen, Rect(area.x, area.bottom - pen.px(self.BUTTON), area.width, pen.px(self.BUTTON)))

    def _draw_fault(self, pen: Pen, area: Rect) -> None:
        text = "Its numbers will show here, each beside the rule that gave it."
        if self.draft.fault:
            text = f"This block can't be converted: {self.draft.fault}"
        room = area.inflate(-pen.px(200), 0)
        colour = theme.ALARM if self.draft.fault else theme.FAINT
        pen.paragraph(text, room.x, area.y + pen.px(130), room.width, theme.LARGE, colour)

    def _show_example(self) -> None:
        self.text.replace_all(EXAMPLES[self._examples_shown % len(EXAMPLES)])
        self._examples_shown += 1

    def _paste(self) -> None:
        if pasted := clipboard_text():
            self.text.replace_all(pasted)
        else:
            self.notice = "The clipboard holds no text."

    def _draw_block(self, pen: Pen, area: Rect) -> None:
        draft, row = self.draft, area.move_to(height=pen.px(34))
        tools: dict[str, tuple[Callback | None, str]] = {
            "Paste": (self._paste, "The clipboard, in place of this text"),
            "Example": (partial(self._unless_lost, self._show_example), "Each click shows another"),
            "My types…": (
                self._choose_stored if self.store.troops else None,
                "Change or delete one that you have kept",
            ),
        }
        for cell, (label, (action, tip)) in zip(pen.columns(row, len(tools)), tools.items(), strict=True):
            pen.button(cell, label, action, ButtonStyle.RAISED, tip, theme.LABEL)
        box = Rect(area.x, row.bottom + pen.px(8), area.width, pen.px(340))
        self.text.draw(pen, box)
        y = box.bottom + pen.px(8)
        if len(draft.blocks) > 1:
            before, after = (
                partial(self._attempt, partial(draft.turn_to, place))
                if 0 <= place < len(draft.blocks)
                else None
                for place in (draft.place - 1, draft.place + 1)
            )
            which = f"Block {draft.place + 1} of {len(draft.blocks)}"
            arrows(pen, row.move_to(y=y), "block", which, before, after)
            y += row.height + pen.px(8)
        self._draw_notes(pen, Rect(area.x, y, area.width + pen.px(Scroller.BAR), area.bottom - y))

    def _draw_notes(self, pen: Pen, area: Rect) -> None:
        sheet = self.draft.sheet if self.draft.blocks else None
        notes = {"Assumed": sheet.assumed, "Left out": sheet.left_out} if sheet else {}
        if self.draft.warnings:
            notes["In reading"] = self.draft.warnings
        with self.notes.over(pen, area) as inner:
            y, indent = inner.y, pen.px(14)
            for heading, lines in notes.items():
                y = pen.text(heading, theme.HEADING, theme.BRASS, topleft=(inner.x, y + pen.px(4))).bottom
                for line in lines:
                    pen.text("•", theme.SMALL, theme.MUTED, topleft=(inner.x, y))
                    y = pen.paragraph(_sentence(line), inner.x + indent, y, inner.width - indent, theme.SMALL)
                if not lines:
                    y = pen.paragraph("Nothing.", inner.x, y, inner.width, theme.SMALL, theme.MUTED)
                y += pen.px(8)
            self.notes.height = y - inner.y

    def _draw_foot(self, pen: Pen, row: Rect) -> None:
        why_not, draft = self._why_not_kept(), self.draft
        buttons: list[tuple[str, Callback | None, str]] = [
            ("Close", partial(self._unless_lost, self.close), "")
        ]
        if (stored := draft.original) and key_of(stored.name) == key_of(
            draft.troop.name if draft.troop else ""
        ):
            in_use = is_used_in(stored, self.host.fielded())
            delete = None if in_use else partial(self._ask_to_delete, stored)
            buttons.append(("Delete it", delete, "The army has a unit of it." if in_use else ""))
        keep_tip = "Among your own types, for every list, scenario and the lab"
        buttons.append(("Keep it", None if why_not else partial(self._keep, False), why_not or keep_tip))
        if self.host.add:
            if not why_not and draft.troop and not draft.units(draft.troop):
                why_not = "They are too few to make a figure."
            buttons.append(
                ("Keep and add to the army", None if why_not else partial(self._keep, True), why_not)
            )
        x = row.right
        for place, (label, action, tip) in enumerate(reversed(buttons)):
            width = max(pen.px(130), pen.width_of(label, theme.STRONG) + pen.px(40))
            look = ButtonStyle.RAISED if place else ButtonStyle.PRIMARY
            pen.button(Rect(x - width, row.y, width, row.height), label, action, look, tip)
            x -= width + pen.px(10)
        notice = self.notice or (why_not if self.result.cost is not None else "")
        if self.text.overflowed:
            notice = f"The box holds at most {LONGEST_TEXT:,} characters."
        style = pen.fitting(notice, theme.BODY, x - row.x, row.height + pen.px(12))
        top = row.centery - pen.height_of(notice, style, x - row.x) // 2
        pen.paragraph(notice, row.x, top, x - row.x, style, theme.BRASS)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
