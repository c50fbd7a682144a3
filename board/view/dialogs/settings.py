"""The settings: the window, the size of text, the speed of animation, sound and the standing answers."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from board.engine.games import REFEREES
from board.engine.referee import Referee
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.sound import Noise
from board.view.widgets.controls import Chip, chips
from board.view.widgets.dialog import Dialog

TEXT_SIZES = {"Normal": 1.0, "Large": 1.1, "Largest": 1.2}
TROOP_STYLES = {"Miniatures": False, "Counters": True}
PACES = {"Slow": 0.6, "Usual": 1.0, "Fast": 2.0, "Instant": 1000.0}
VOLUMES = {"Quiet": 0.25, "Moderate": 0.5, "Loud": 1.0}
ROW, CHIP, NAMES = 52, 36, 170


class SettingsDialog(Dialog):
    """Changes the player's preferences, and stores each change at once."""

    def __init__(self, app: App, referee: Referee) -> None:
        super().__init__(app)
        self.referee = referee
        """The game whose standing answers are shown."""
        self._trouble = ""
        self._sizes = app.window.sizes_that_fit()

    def _set(self, name: str, value: object) -> None:
        setattr(self.app.preferences, name, value)
        self._trouble = self.app.preferences.keep()

    def _toggle(self, kind: str) -> None:
        asked = self.app.preferences.asked  # a battle in progress holds this very set
        asked.symmetric_difference_update({kind})
        self._set("asked", asked)

    def _choices(self, name: str, values: Mapping[str, float]) -> list[Chip]:
        now = getattr(self.app.preferences, name)
        return [Chip(label, value == now, partial(self._set, name, value)) for label, value in values.items()]

    def _set_volume(self, volume: float) -> None:
        self.app.preferences.muted = False
        self._set("volume", volume)
        self.app.speaker.play([Noise.DICE])

    def _volumes(self) -> list[Chip]:
        muted, now = self.app.preferences.muted, self.app.preferences.volume
        volumes = (
            Chip(label, volume == now and not muted, partial(self._set_volume, volume))
            for label, volume in VOLUMES.items()
        )
        return [Chip("Off", muted, partial(self._set, "muted", True), "M"), *volumes]

    def _windows(self) -> list[Chip]:
        app, full = self.app, self.app.preferences.full_screen
        sizes = [
            Chip(f"{size[0]} × {size[1]}", size == app.window.size and not full, partial(app.resize, size))
            for size in self._sizes
        ]
        return [*sizes, Chip("Full screen", full, app.toggle_full_screen, "F11")]

    def draw(self, pen: Pen) -> None:
        games = [
            Chip(referee.title, referee is self.referee, partial(setattr, self, "referee", referee))
            for referee in REFEREES.values()
        ]
        rows = {
            "Window": self._windows(),
            "Troops": self._choices("counters", TROOP_STYLES),
            "Text size": self._choices("lettering", TEXT_SIZES),
            "Animation": self._choices("pace", PACES),
            "Sound": self._volumes(),
            "Standing answers": games,
        }
        questions = max(len(referee.questions) for referee in REFEREES.values())
        area = self.frame(pen, "Settings", 960, pen.px(len(rows) * ROW + questions * (CHIP + 6) + 110))
        x, y, width = area.x + pen.px(NAMES), area.y, area.width - pen.px(NAMES)
        for name, row in rows.items():
            pen.text(name, theme.STRONG, width=pen.px(NAMES - 10), midleft=(area.x, y + pen.px(CHIP / 2)))
            y = chips(pen, x, y, width, row, CHIP) + pen.px(ROW - CHIP)
        about = "Unless you are asked, the referee makes the usual choice for you."
        y = pen.paragraph(about, x, y - pen.px(6), width, colour=theme.MUTED) + pen.px(8)
        for kind, label in self.referee.questions.items():
            self._draw_switch(pen, Rect(x, y, width, pen.px(CHIP)), label, kind)
            y += pen.px(CHIP + 6)
        foot = Rect(area.right - pen.px(200), area.y, pen.px(200), area.height)
        note = f"Not remembered. {self._trouble}" if self._trouble else "Settings are remembered."
        colour = theme.ALARM if self._trouble else theme.MUTED
        middle = area.bottom - pen.px(self.BUTTON / 2)
        pen.text(note, theme.SMALL, colour, foot.x - area.x - pen.px(12), midleft=(area.x, middle))
        self.buttons(pen, foot, {"Done": self.close})

    def _draw_switch(self, pen: Pen, row: Rect, label: str, kind: str) -> None:
        on, pointed = kind in self.app.preferences.asked, pen.hotspot(row, label, partial(self._toggle, kind))
        pen.box(row, theme.RAISED if pointed else theme.CARD)
        track = Rect(0, 0, pen.px(44), pen.px(22)).move_to(midleft=(row.x + pen.px(10), row.centery))
        pen.box(track, theme.BRASS if on else theme.NIGHT, radius=99)
        knob = Rect(track.right - track.height if on else track.x, track.y, track.height, track.height)
        pen.box(knob.inflate(-pen.px(6), -pen.px(6)), theme.NIGHT if on else theme.MUTED, radius=99)
        pen.text(
            label, colour=theme.CREAM if on else theme.MUTED, midleft=(track.right + pen.px(12), row.centery)
        )
