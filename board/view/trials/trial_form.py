"""The left-hand column of the trials screen: which armies, on what table, led by whom, and how often."""

from functools import partial
from pathlib import Path

from pygame import Event, Rect

from board.armies.roster import allowance
from board.bot import BOTS, DEFAULT_BOT, with_stance
from board.bot.scripts import Stance
from board.files.armies import Army
from board.files.locations import ARMIES, MAPS, SCENARIOS
from board.files.saves import saves_folder
from board.lab.trials.conditions import WEATHER
from board.lab.trials.deployment import Deployment, read_deployment
from board.lab.trials.field import FIELD_GAMES, random_field
from board.lab.trials.trial import Trial, other_style
from board.table.errors import BadInput
from board.table.terrain import Terrain
from board.view import theme
from board.view.app import App
from board.view.pen import ButtonStyle, Pen
from board.view.screens.new_battle_form import IN_HAND, NewBattleForm
from board.view.trials.set_up_screen import SetUpScreen
from board.view.widgets.controls import Scroller, tick_row
from board.view.widgets.dialog import show_message
from board.view.widgets.drop_downs import DropDown, DropDowns, OptionsDialog
from board.view.widgets.file_picker import FilePicker
from board.view.widgets.messages import show_messages
from board.view.widgets.text_prompt import ask_number

ROW = 40
LABEL = 126
GAMES = (FIELD_GAMES, 100, 200, 400, 1000, 4000, 10_000)
USUAL_GAMES = 200
FIELD_SIZE = 10
ARMY, VERSUS, SET_UP, SECOND_OPINION = "red army", "list to compare with", "set-up", "second opinion"
"""The keys of drop-down lists."""
NONE, USUAL, ROLLED, OWN, BY_HAND, FROM_FILE = "none", "usual", "rolled", "own", "by hand", "from a file"
FIELD, EARLIER, PAST = "field", "earlier", "past"
STANCES = {
    Stance.HOLD: "Hold: keep the ground",
    Stance.ADVANCE: "Advance: go forward in line",
    Stance.RUSH: "Rush: close at full speed",
}
STANCE_BOTS = {with_stance(stance): stance for stance in Stance}


class TrialForm:
    """The choices that make up a trial, and their widgets."""

    def __init__(self, app: App, rules: str, army: Army | None) -> None:
        self.app, self.seed = app, app.new_seed()
        self.choices = NewBattleForm(rules, {})
        self.choices.chosen |= {"games": f"{USUAL_GAMES}", "bot": DEFAULT_BOT, "against bot": DEFAULT_BOT}
        self.choices.chosen |= {"map": ROLLED, WEATHER: "on", VERSUS: NONE}
        if army:
            self.choices.field(army)
        self.opponents = [self.choices.value(DropDown("blue army", "", self.choices.army_labels(), ARMIES))]
        self.deployment: Deployment | None = None
        self._unlisted: dict[str, tuple[Army, str]] = {}
        """Lists that have no file, each with a word on where it came from."""
        self._past_table: Terrain | None = None
        self._games = set(GAMES)
        self.widgets, self.scroller = DropDowns(app, self._choose, self._add_file), Scroller()

    def _army(self, key: str) -> Army:
        return self._unlisted[key][0] if key in self._unlisted else self.choices.armies[key]

    def _army_labels(self) -> dict[str, str]:
        unlisted = {
            key: f"{army.name}, {army.points:g} points ({whence})"
            for key, (army, whence) in self._unlisted.items()
        }
        return unlisted | self.choices.army_labels()

    def _drop_downs(self) -> dict[str, DropDown]:
        bots = {name: name.capitalize().replace("-", ": ") for name in BOTS}
        plain_bots = {name: label for name, label in bots.items() if name not in STANCE_BOTS}
        stances = {NONE: "Only the captain takes one"}
        if self.choices.chosen["bot"] == "captain":
            stances = {
                NONE: "As the captain sees fit",
                **{stance.value: STANCES[stance] for stance in Stance},
            }
        set_ups = {NONE: "By the computer"} | ({OWN: "Your own"} if self.deployment else {})
        set_ups |= {BY_HAND: "By hand…", FROM_FILE: "From a save or a scenario…"}
        tables = {ROLLED: "Rolled for each game"} | (
            {PAST: f"{self._past_table.name} (past trial)"} if self._past_table else {}
        )
        seconds = {USUAL: "Another style of play", NONE: "None"} | {
            name: f"{label} on both sides" for name, label in plain_bots.items()
        }
        armies = self._army_labels()
        drop_downs = [
            DropDown(ARMY, "Army", armies, ARMIES),
            DropDown(VERSUS, "Compare with", {NONE: "No other list", **armies}, ARMIES),
            DropDown(SET_UP, "Set-up", set_ups),
            DropDown("bot", "Led by", plain_bots),
            DropDown("stance", "Stance", stances),
            DropDown("against bot", "Enemy led by", bots),
            DropDown(SECOND_OPINION, "Second opinion", seconds),
            DropDown("map", "Table", tables | self.choices.map_labels(), MAPS),
            DropDown(
                "games", "Games", {f"{games}": f"{games:,} against each" for games in sorted(self._games)}
            ),
        ]
        return {drop_down.key: drop_down for drop_down in drop_downs}

    def _values(self) -> dict[str, str]:
        return {key: self.choices.value(drop_down) for key, drop_down in self._drop_downs().items()}

    @property
    def army(self) -> Army:
        return self._army(self._values()[ARMY])

    @property
    def games(self) -> int:
        """Against each opponent."""
        return int(self._values()["games"])

    def trial(self) -> Trial:
        """With no opponent ticked, the army meets itself."""
        values, army = self._values(), self.army
        opponents = [self._army(key) for key in self.opponents if key != FIELD]
        if FIELD in self.opponents:
            opponents += random_field(army, FIELD_SIZE, self.seed)
        against, *others = opponents or [army]
        bot = values["bot"] if values["stance"] == NONE else with_stance(Stance(values["stance"]))
        against_bot, second = values["against bot"], values[SECOND_OPINION]
        if second == USUAL or second == bot == against_bot:
            second = other_style(bot, against_bot)
        tables = {key: reading.terrain for key, reading in self.choices.maps.items()} | {
            PAST: self._past_table
        }
        return Trial(
            army,
            against,
            self.seed,
            bot,
            against_bot,
            tables.get(values["map"]),
            self.choices.options(),
            tuple(others),
            deployment=self.deployment if values[SET_UP] == OWN else None,
            second_opinion="" if second == NONE else second,
            versus=None if values[VERSUS] == NONE else self._army(values[VERSUS]),
        )

    def checked_trial(self) -> Trial | None:
        """The trial that the form describes, or None after showing why it can't be set up."""
        try:
            (trial := self.trial()).check()
        except BadInput as error:
            show_message(self.app, "That trial can't be set up", str(error))
            return None
        return trial

    def remark(self) -> str:
        """Any warning about the list, or about opponents of another size."""
        army = self.army
        opponents = (self._army(key) for key in self.opponents if key != FIELD)
        uneven = [
            f"{other.name} has {other.points:g} points against your {army.points:g}."
            for other in opponents
            if not 1 / 1.1 <= other.points / (army.points or 1) <= 1.1
        ]
        return " ".join([*army.warnings, *uneven][:2])

    def take(self, army: Army) -> None:
        """Puts a list from the builder on trial. The one that it replaces can be compared with it."""
        if self.army.units != army.units:
            self._unlisted[EARLIER] = self.army, "earlier"
        self.choices.armies[IN_HAND], self.choices.chosen[ARMY] = army, IN_HAND
        self.widgets.invalidate()

    def fill_in(self, trial: Trial, planned: int) -> None:
        """Makes the choices of a past trial."""
        self._unlisted = {key: entry for key, entry in self._unlisted.items() if key == EARLIER}
        self.seed, self.deployment, self._past_table = trial.seed, trial.deployment, trial.terrain
        self.opponents = [self._key_for(army) for army in trial.opponents]
        games, stance = max(1, planned // len(trial.opponents)), STANCE_BOTS.get(trial.bot)
        self._games.add(games)
        for option in self.choices.referee.options:
            self.choices.chosen.pop(option.key, None)
        self.choices.chosen |= {WEATHER: "on", **trial.options} | {
            ARMY: self._key_for(trial.army),
            VERSUS: self._key_for(trial.versus) if trial.versus else NONE,
            SET_UP: OWN if trial.deployment else NONE,
            "bot": "captain" if stance else trial.bot,
            "stance": stance or NONE,
            "against bot": trial.against_bot,
            SECOND_OPINION: trial.second_opinion or NONE,
            "map": PAST if trial.terrain else ROLLED,
            "games": f"{games}",
        }
        self.widgets.invalidate()

    def _key_for(self, army: Army) -> str:
        """That of the same list, if it is still offered. Otherwise it is offered from now on."""
        for key in self._army_labels():
            if (self._army(key).name, self._army(key).units) == (army.name, army.units):
                return key
        self._unlisted[key := f"{PAST} {len(self._unlisted)}"] = army, "past trial"
        return key

    def _choose(self, drop_down: DropDown, value: str) -> None:
        if drop_down.key == SET_UP and value == BY_HAND:
            self._set_up_by_hand()
        elif drop_down.key == SET_UP and value == FROM_FILE:
            suffixes = (".json", *SCENARIOS.suffixes)
            title = "Open a save or a scenario"
            self.app.show(FilePicker(self.app, title, suffixes, self._read_deployment, saves_folder()))
        else:
            self.choices.chosen[drop_down.key] = value
        if drop_down.key == ARMY:
            self._put_deployment_aside()

    def _put_deployment_aside(self) -> None:
        """It was made for another army. It can still be chosen."""
        self.choices.chosen[SET_UP] = NONE

    def _set_up_by_hand(self) -> None:
        if trial := self.checked_trial():
            self.app.show(SetUpScreen(self.app, trial, self.app.screens[0], self._take_deployment))

    def _take_deployment(self, deployment: Deployment) -> None:
        self.deployment, self.choices.chosen[SET_UP] = deployment, OWN
        self.widgets.invalidate()

    def _read_deployment(self, path: Path) -> None:
        warnings: list[str] = []
        try:
            self._take_deployment(read_deployment(path, self.army, warnings))
        except BadInput as error:
            show_messages(self.app, "That can't be used", error.lines)
        else:
            show_messages(self.app, "Please check this set-up", warnings)

    def _add_file(self, drop_down: DropDown, path: Path) -> None:
        try:
            self.choices.add_file(drop_down, path)
        except BadInput as error:
            show_messages(self.app, "That can't be opened", error.lines)
        else:
            self._choose(drop_down, str(path))
            if army := self.choices.armies.get(str(path)):
                show_messages(self.app, "Please check this list", army.input_warnings)
        self.widgets.invalidate()

    def _toggle(self, key: str) -> None:
        """A field has many opponents, so the usual games against each are fewer while it is ticked."""
        ticking = key not in self.opponents
        self.opponents = (
            [*self.opponents, key] if ticking else [other for other in self.opponents if other != key]
        )
        before, after = (USUAL_GAMES, FIELD_GAMES) if ticking else (FIELD_GAMES, USUAL_GAMES)
        if key == FIELD and self.games == before:
            self.choices.chosen["games"] = f"{after}"
            self.widgets.invalidate()

    def consumes(self, event: Event) -> bool:
        return self.widgets.consumes(event) or (
            not self.widgets.is_open and self.scroller.consumes(event, self.app.pointer)
        )

    def draw(self, pen: Pen, area: Rect) -> None:
        """Draws all but the drop-down lists, which `widgets` draws last, since they open over everything."""
        self.widgets.begin(pen)
        row = area.move_to(height=pen.px(ROW - 5))
        for drop_down in self._drop_downs().values():
            self.widgets.row(pen, row, drop_down, self.choices.value(drop_down), LABEL)
            row = row.move(0, pen.px(ROW))
        y = row.bottom + pen.px(26)
        pen.text("Against", theme.HEADING, theme.BRASS, midleft=(area.x, y))
        ticked = len(self.opponents) + (FIELD_SIZE - 1 if FIELD in self.opponents else 0)
        note = (
            f"{ticked} opponents, {ticked * self.games:,} games"
            if ticked > 1
            else "Tick several for a gauntlet"
        )
        pen.text(note, theme.SMALL, theme.MUTED, midright=(area.right, y))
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
        field = f"A field of {FIELD_SIZE} random lists, {allowance(self.army):g} points"
        labels = [(FIELD, field), *self._army_labels().items()]
        for number, row in self.scroller.rows(pen, area, len(labels), pen.px(34)):
            key, label = labels[number]
            tick_row(pen, row, f"Against {label}", label, key in self.opponents, partial(self._toggle, key))
