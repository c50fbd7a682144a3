"""The builder's right-hand column: a troop type explained, and the chosen unit's controls."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from pygame import Rect

from board.armies.character_form import CharacterPlace, character_places
from board.armies.draft import Draft
from board.armies.equipment import Offer, offers
from board.armies.random_army import usual_figures
from board.armies.roster import comes_singly, type_name
from board.armies.siege_train import PIECE_TIPS, can_bring_equipment
from board.engine.setting_up import Recruits
from board.files.muster_rolls import roll_number
from board.view import theme
from board.view.app import App
from board.view.armies.character_dialog import CharacterDialog
from board.view.armies.formation_preview import block_of
from board.view.armies.roster import draw_troop_icon
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.widgets.controls import Chip, Scroller, chips, stepper
from board.view.widgets.text_prompt import TextPrompt, ask_number
from rules import words
from rules.profiles import Profile
from rules.siege.equipment import PieceKind

UNFOLDED = 16
"""A longer group of choices shows only those taken, until it is opened."""
GLOSSES = {
    "Points": "for each",
    "Armor": "the score that hits them",
    "Health": "hits to remove a figure",
    "Attacks": "melee dice for each figure",
    "Damage": "for each hit",
    "Morale rating": "weighed after a melee",
}
EMPTY = "Point at a troop type to read about it, and click to add a unit of it. Click a unit to change it."


class UnitInspector:
    """Describes the troop type under the pointer, or edits the chosen unit."""

    def __init__(
        self, app: App, draft: Draft, own: Sequence[Profile], edit: Callable[[Callback], object]
    ) -> None:
        """`edit` carries out a change to the draft."""
        self.app, self.draft, self.edit = app, draft, edit
        self.referee, self.scroller = draft.army.referee, Scroller()
        self._unfolded: set[str] = set()
        self._about = cache(self.referee.about)
        self._offers = cache(partial(offers, self.referee, own=own))

    def _edit_action(self, change: Callable[..., object], *first: object) -> Callable[..., object]:
        return lambda *more: self.edit(partial(change, *first, *more))

    def draw(self, pen: Pen, area: Rect, hovered: Profile | None) -> None:
        place, unit = self.draft.chosen, self.draft.unit
        if hovered:
            usual = usual_figures(self.referee, hovered)
            number = "one" if hovered.crew or usual == 1 else f"{usual}"
            y = self._draw_title(
                pen, area, hovered, f"Click to add {number}, for {hovered.price(usual):g} points"
            )
            with Scroller().over(pen, Rect(area.x, y, area.width + pen.px(8), area.bottom - y)) as inner:
                self._draw_about(pen, inner, y, hovered)
        elif unit and place is not None:
            y = self._draw_title(pen, area, unit.troop, self._summary(unit))
            y = self._draw_controls(pen, Rect(area.x, y, area.width, pen.px(36)), place, unit)
            with self.scroller.over(pen, Rect(area.x, y, area.width + pen.px(8), area.bottom - y)) as inner:
                y = self._draw_roll(pen, inner, place, unit)
                y = self._draw_offers(pen, inner, y, place, unit.troop)
                if can_bring_equipment(unit.troop):
                    y = self._draw_siege_equipment(pen, inner, y, place, unit)
                self.scroller.height = self._draw_about(pen, inner, y, unit.troop) - inner.y
        else:
            pen.paragraph(EMPTY, area.x, area.y, area.width, colour=theme.MUTED)

    def _summary(self, unit: Recruits) -> str:
        block, points = block_of(self.referee, unit), words.count(unit.points, "point")
        if comes_singly(unit.troop) or not self.referee.formation.has_ranks:
            return points
        return f"{points}  ·  {words.count(block.ranks, 'rank')}  ·  {words.inches(block.width)} wide"

    def _draw_title(self, pen: Pen, area: Rect, troop: Profile, line: str) -> int:
        head = Rect(area.x - pen.px(4), area.y - pen.px(4), area.width, pen.px(60))
        x = draw_troop_icon(pen, head, troop)
        pen.text(type_name(troop), theme.LARGE, width=area.right - x, topleft=(x, area.y))
        pen.text(line, colour=theme.BRASS, width=area.right - x, topleft=(x, area.y + pen.px(28)))
        return head.bottom + pen.px(10)

    def _draw_controls(self, pen: Pen, row: Rect, place: int, unit: Recruits) -> int:
        draft, troop = self.draft, unit.troop
        if not troop.alone:
            numbers = {
                "crew" if troop.crew else "figures": (unit.figures, self._edit_action(draft.resize, place))
            }
            if not troop.crew:
                numbers["files"] = (
                    block_of(self.referee, unit).files,
                    self._edit_action(draft.set_files, place),
                )
            for cell, (noun, (value, change)) in zip(
                pen.columns(row, 2, gap=16), numbers.items(), strict=False
            ):
                pen.text(noun.capitalize(), colour=theme.MUTED, midleft=cell.midleft)
                field = Rect(0, 0, pen.px(122), cell.height).move_to(topright=cell.topright)
                typed = partial(ask_number, self.app, noun.capitalize(), value, change, 4)
                stepper(pen, field, noun, value, change, typed)
            row = row.move(0, pen.px(44))
        naming = partial(
            TextPrompt,
            self.app,
            "The unit's name",
            unit.name or "",
            self._edit_action(draft.name_unit, place),
        )
        actions: dict[str, tuple[Callback | None, str]] = {
            "Split": (
                self._edit_action(draft.split, place) if unit.figures > 1 and not troop.crew else None,
                "Into two halves",
            ),
            "Repeat": (self._edit_action(draft.repeat, place), "Add another like it"),
            "Name…": (lambda: self.app.show(naming()), ""),
            "Remove": (self._edit_action(draft.remove, place), "Delete"),
        }
        for cell, (label, (action, tip)) in zip(pen.columns(row, len(actions)), actions.items(), strict=True):
            pen.button(cell, label, action, ButtonStyle.RAISED, tip)
        return row.bottom + pen.px(14)

    def _take(self, place: int, offer: Offer) -> None:
        self.draft.equip(place, offer.troop())

    def open_character(self, old: CharacterPlace | None = None) -> None:
        """A new one, unless `old` is one to change."""
        draft = self.draft
        change = self._edit_action(draft.set_units)
        self.app.show(CharacterDialog(self.app, self.referee, draft.army.units, change, draft.chosen, old))

    def _draw_roll(self, pen: Pen, area: Rect, place: int, unit: Recruits) -> int:
        """What a campaign knows of it: its head count or hit points, and its characters."""
        y = area.y
        if number := roll_number(unit):

            def change(value: int) -> None:
                self.edit(partial(self.draft.put, place, number.changed(value)))

            row = Rect(area.x, y, area.width, pen.px(30))
            label = pen.text(number.label, colour=theme.MUTED, midleft=row.midleft)
            pen.hotspot(
                label,
                f"About {number.label}",
                None,
                "For a campaign. The result gives the losses in these terms.",
            )
            typed = partial(ask_number, self.app, number.label, number.value, change, 5)
            field = row.move_to(width=pen.px(150), right=row.right)
            stepper(pen, field, number.label.lower(), number.value, change, typed)
            y = row.bottom + pen.px(8)
        if characters := character_places(self.draft.army.units, place):
            row_of_chips = (
                Chip(f"{label}…", False, partial(self.open_character, old), "Change or remove this character")
                for old, label in characters.items()
            )
            y = chips(pen, area.x, y, area.width, row_of_chips, height=27) + pen.px(8)
        return y

    def _draw_offers(self, pen: Pen, area: Rect, y: int, place: int, troop: Profile) -> int:
        for heading, offered in self._offers(troop).items():
            y = pen.text(heading, theme.SMALL, theme.MUTED, topleft=(area.x, y)).bottom + pen.px(3)
            long, folded = len(offered) > UNFOLDED, heading not in self._unfolded
            row = [
                Chip(offer.label, offer.taken, self._edit_action(self._take, place, offer), offer.tip)
                for offer in offered
                if offer.taken or not (long and folded)
            ]
            fold = partial(self._unfolded.symmetric_difference_update, {heading})
            if long:
                row.append(Chip("Choose…" if folded else "Show less", False, fold))
            y = chips(pen, area.x, y, area.width, row, height=27) + pen.px(8)
        return y

    def _draw_siege_equipment(self, pen: Pen, area: Rect, y: int, place: int, unit: Recruits) -> int:
        def setter(kind: PieceKind) -> Callable[..., object]:
            return self._edit_action(self.draft.set_pieces, place, kind)

        y = pen.text("Siege equipment", theme.SMALL, theme.MUTED, topleft=(area.x, y)).bottom + pen.px(3)
        heavy = [
            Chip(kind.capitalize(), taken, partial(setter(kind), int(not taken)), PIECE_TIPS[kind])
            for kind in (PieceKind.RAM, PieceKind.SIEGE_TOWER)
            for taken in [kind in unit.equipment]
        ]
        row = Rect(
            area.x, chips(pen, area.x, y, area.width, heavy, height=27) + pen.px(4), area.width, pen.px(30)
        )
        for cell, kind in zip(
            pen.columns(row, 2, gap=16), (PieceKind.LADDER, PieceKind.MANTLET), strict=True
        ):
            noun, count = f"{kind}s", unit.equipment.count(kind)
            label = pen.text(noun.capitalize(), colour=theme.MUTED, midleft=cell.midleft)
            pen.hotspot(label, f"About {noun}", None, PIECE_TIPS[kind])
            field = Rect(0, 0, pen.px(110), cell.height).move_to(topright=cell.topright)
            typed = partial(ask_number, self.app, noun.capitalize(), count, setter(kind), 3)
            stepper(pen, field, noun, count, setter(kind), typed)
        return row.bottom + pen.px(12)

    def _draw_about(self, pen: Pen, area: Rect, y: int, troop: Profile) -> int:
        for number, line in enumerate(other for other in self._about(troop) if other.value):
            row = Rect(area.x, y, area.width, pen.px(27))
            pen.box(row, theme.PANEL if number % 2 else theme.CARD, radius=4)
            label = pen.text(
                line.label,
                colour=theme.MUTED,
                width=row.width * 2 // 3,
                midleft=(row.x + pen.px(8), row.centery),
            )
            right = row.right - pen.px(8)
            value = pen.text(
                line.value, theme.STRONG, width=right - label.right - pen.px(8), midright=(right, row.centery)
            )
            gloss, x = GLOSSES.get(line.label, ""), max(label.right + pen.px(12), row.x + pen.px(90))
            if x + pen.width_of(gloss, theme.SMALL) < value.x:
                pen.text(gloss, theme.SMALL, theme.FAINT, midleft=(x, row.centery))
            y = row.bottom
        for line in (other for other in self._about(troop) if not other.value):
            y = pen.paragraph(line.label, area.x, y + pen.px(8), area.width)
        return y
