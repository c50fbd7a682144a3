"""The editor's last tab: the title, the rules and their options, the turns, and who plays."""

from collections.abc import Callable
from functools import partial

from board import limits
from board.bot import DEFAULT_BOT
from board.editor.draft import ScenarioDraft
from board.engine.battle import HUMAN
from board.engine.games import REFEREES
from board.files.names import tidy_name
from board.files.sheets import visible
from board.lab.trials.conditions import WEATHER
from board.table.sides import Side
from board.view.app import App
from board.view.editor.tab import EditorForm, EditorTab
from board.view.table.camera import Camera
from board.view.widgets.controls import Chip
from board.view.widgets.drop_downs import DropDown, OptionsDialog
from board.view.widgets.list_dialog import ListDialog, ListItem


def _briefing(text: str) -> str:
    return "\n".join(filter(None, map(visible, text.split("\n"))))


class BattleTab(EditorTab):
    name = "Battle"

    def __init__(self, app: App, draft: ScenarioDraft, camera: Callable[[], Camera]) -> None:
        super().__init__(app, draft, camera)
        self.players = dict.fromkeys(Side, HUMAN) | app.seats

    @property
    def hint(self) -> str:
        return "Name the battle, and set its rules. Play starts it at once."

    def _choose_rules(self) -> None:
        scenario = self.draft.scenario
        note = "clears the armies" if any(army.units for army in scenario.armies.values()) else ""
        items = [
            ListItem(
                game.title, partial(self.draft.set_rules, game), "" if game is scenario.referee else note
            )
            for game in REFEREES.values()
        ]
        self.app.show(ListDialog(self.app, "Rules", items))

    def _value(self, option: DropDown) -> str:
        return self.draft.scenario.options.get(option.key, next(iter(option.choices)))

    def _set_option(self, option: DropDown, value: str) -> None:
        self.draft.change(options={**self.draft.scenario.options, option.key: value})

    def _set_turns(self, turns: int) -> None:
        self.draft.change(turn_limit=max(1, min(turns, limits.MOST_TURNS)))

    def _brief(self, side: Side, text: str) -> None:
        self.draft.change(briefings={**self.draft.scenario.briefings, side: _briefing(text)})

    def fill(self, form: EditorForm) -> None:
        scenario, change = self.draft.scenario, self.draft.change
        form.text("Title", scenario.title, lambda title: change(title=tidy_name(title) or scenario.title))
        form.text("On the menu", scenario.about, lambda about: change(about=visible(about)))
        form.picked("Rules", scenario.referee.title, self._choose_rules)
        form.number("Turn limit", "turns", scenario.turn_limit, self._set_turns)
        firsts = {"Rolled": None} | {side.label: side for side in Side}
        form.choice(
            "Goes first",
            (
                Chip(label, side is scenario.first, partial(change, first=side))
                for label, side in firsts.items()
            ),
        )
        self._fill_options(form)
        form.heading("Briefings")
        form.text("For both", scenario.briefing, lambda text: change(briefing=_briefing(text)))
        for side in Side:
            form.text(f"{side.label} only", scenario.briefings.get(side, ""), partial(self._brief, side))
        form.heading("When you press Play")
        for side in Side:
            is_person = self.players[side] == HUMAN
            seat = partial(self.players.__setitem__, side)
            person, computer = partial(seat, HUMAN), partial(seat, DEFAULT_BOT)
            form.choice(
                side.label,
                [Chip("A person", is_person, person), Chip("The computer", not is_person, computer)],
            )

    def _fill_options(self, form: EditorForm) -> None:
        options = [
            DropDown(option.key, option.label, dict(option.choices), group=option.group)
            for option in sorted(self.draft.scenario.referee.options, key=lambda option: option.group)
        ]
        for weather in (option for option in options if option.key == WEATHER):
            form.choice(
                weather.label,
                (
                    Chip(label, value == self._value(weather), partial(self._set_option, weather, value))
                    for value, label in weather.choices.items()
                ),
            )
        changed = sum(self._value(option) != next(iter(option.choices)) for option in options)
        dialog = OptionsDialog(self.app, "Options", options, self._value, self._set_option)
        form.buttons(
            {f"Options… ({changed} changed)" if changed else "Options…": partial(self.app.show, dialog)}
        )
