"""The left-hand column of the trials screen: which armies, on what table, led by whom, and how often."""

from functools import partial
from pathlib import Path

from pygame import Event, Rect

from board.bot import BOTS, DEFAULT_BOT
from board.files.armies import Army
from board.files.locations import ARMIES, MAPS
from board.lab.trials.conditions import WEATHER
from board.lab.trials.trial import Trial
from board.table.errors import BadInput
from board.view import theme
from board.view.app import App
from board.view.pen import ButtonStyle, Pen
from board.view.screens.new_battle_form import IN_HAND, NewBattleForm
from board.view.widgets.controls import Scroller
from board.view.widgets.drop_downs import DropDown, DropDowns, OptionsDialog
from board.view.widgets.messages import show_messages
from board.view.widgets.text_prompt import ask_number

ROW = 42
LABEL = 112
ROLLED = "rolled"
GAMES = (20, 100, 200, 400, 1000, 4000, 10_000)
ARMY = "red army"


class TrialForm:
    """The choices that make up a trial, and their widgets."""

    def __init__(self, app: App, rules: str, army: Army | None) -> None:
        self.app, self.seed = app, app.new_seed()
        self.choices = NewBattleForm(rules, {})
        self.choices.chosen |= {"games": "200", "bot": DEFAULT_BOT, "against bot": DEFAULT_BOT}
        self.choices.chosen |= {"map": ROLLED, WEATHER: "on"}
        if army:
            self.choices.field(army)
        self.opponents = [self.choices.value(DropDown("blue army", "", self.choices.army_labels(), ARMIES))]
        self.widgets, self.scroller = DropDowns(app, self._choose, self._add_file), Scroller()

    def _drop_downs(self) -> dict[str, DropDown]:
        bots = {name: name.capitalize() for name in BOTS}
        drop_downs = [
            DropDown(ARMY, "Army", self.choices.army_labels(), ARMIES),
            DropDown("bot", "Led by", bots),
            DropDown("against bot", "Enemy led by", bots),
            DropDown("map", "Table", {ROLLED: "Rolled for each game", **self.choices.map_labels()}, MAPS),
            DropDown("games", "Games", {f"{games}": f"{games:,} against each" for games in GAMES}),
        ]
        return {drop_down.key: drop_down for drop_down in drop_downs}

    def _value(self, key: str) -> str:
        return self.choices.value(self._drop_downs()[key])

    @property
    def games(self) -> int:
        return int(self._value("games")) * len(self.opponents)

    def trial(self) -> Trial:
        armies, reading = self.choices.armies, self.choices.maps.get(self._value("map"))
        against, *others = (armies[key] for key in self.opponents)
        return Trial(
            armies[self._value(ARMY)],
            against,
            self.seed,
            self._value("bot"),
            self._value("against bot"),
            reading.terrain if reading else None,
            self.choices.options(),
            tuple(others),
        )

    def take(self, army: Army) -> None:
        """Makes a list from the builder the army on trial."""
        self.choices.armies[IN_HAND], self.choices.chosen[ARMY] = army, IN_HAND
        self.widgets.invalidate()

    def _choose(self, drop_down: DropDown, value: str) -> None:
        self.choices.chosen[drop_down.key] = value

    def _add_file(self, drop_down: DropDown, path: Path) -> None:
        try:
            self.choices.add_file(drop_down, path)
        except BadInput as error:
            show_messages(self.app, "That can't be opened", error.lines)
        else:
            if army := self.choices.armies.get(str(path)):
                show_messages(self.app, "Please check this list", army.input_warnings)
        self.widgets.invalidate()

    def _toggle(self, key: str) -> None:
        if key in self.opponents:
            self.opponents.remove(key)
        else:
            self.opponents.append(key)

    def consumes(self, event: Event) -> bool:
        return self.widgets.consumes(event) or (
            not self.widgets.is_open and self.scroller.consumes(event, self.app.pointer)
        )

    def draw(self, pen: Pen, area: Rect) -> None:
        """Draws all but the drop-down lists, which `widgets` draws last, since they open over everything."""
        self.widgets.begin(pen)
        row = area.move_to(height=pen.px(ROW - 6))
        for drop_down in self._drop_downs().values():
            self.widgets.row(pen, row, drop_down, self.choices.value(drop_down), LABEL)
            row = row.move(0, pen.px(ROW))
        y = row.bottom + pen.px(26)
        pen.text("Against", theme.HEADING, theme.BRASS, midleft=(area.x, y))
        pen.text("Tick several for a gauntlet", theme.SMALL, theme.MUTED, midright=(area.right, y))
        y += pen.px(18)
        self._draw_opponents(pen, Rect(area.x, y, area.width + pen.px(10), area.bottom - y))
        dialog = OptionsDialog(
            self.app, "Options", self.choices.option_drop_downs(), self.choices.value, self._choose
        )
        reseed = partial(ask_number, self.app, "The seed", self.seed, partial(setattr, self, "seed"), 18)
        left, right = pen.columns(row, 2)
        pen.button(left, "Weather and options…", partial(self.app.show, dialog), ButtonStyle.RAISED)
        pen.button(
            right, f"Seed {self.seed}", reseed, ButtonStyle.RAISED, "The same seed gives the same games"
        )

    def _draw_opponents(self, pen: Pen, area: Rect) -> None:
        labels = list(self.choices.army_labels().items())
        for number, row in self.scroller.rows(pen, area, len(labels), pen.px(36)):
            key, label = labels[number]
            hovered = pen.hotspot(row, f"Against {label}", partial(self._toggle, key))
            pen.box(row, theme.RAISED if hovered else theme.CARD)
            tick = Rect(0, 0, pen.px(18), pen.px(18)).move_to(midleft=(row.x + pen.px(9), row.centery))
            pen.box(tick, theme.BRASS if key in self.opponents else theme.NIGHT, radius=4, rim=theme.FAINT)
            x = tick.right + pen.px(10)
            pen.text(label, width=row.right - x - pen.px(6), midleft=(x, row.centery))
