"""The ready battles of each game, as cards on the menu."""

import math
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect, Surface

from board.bot import DEFAULT_BOT
from board.engine.battle import HUMAN
from board.engine.games import DEFAULT_RULES
from board.engine.referee import Referee
from board.engine.state import State
from board.files.forms import read_toml
from board.files.locations import SCENARIOS
from board.files.names import find_rules
from board.files.scenario_shelf import own_scenarios
from board.files.scenarios import Scenario, read_scenario
from board.table.errors import BadInput
from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.pen import ButtonStyle, Pen
from board.view.picture import thumbnail
from board.view.start_battle import start_scenario
from board.view.widgets.controls import Scroller
from board.view.widgets.messages import show_messages

FIRST = "pikes-and-crossbows"
"""The battle for a newcomer, which heads the list."""
CARD, GAP, PAD, BUTTON = 250, 14, 14, 36
SHORT_CARD = 226
"""Three rows of these leave room for the top of a fourth, to show that there are more."""
NARROWEST = 520


class ReadyBattle(NamedTuple):
    """A scenario, with its opening position for the thumbnail."""

    scenario: Scenario
    opening: State
    is_own: bool = False


def _is_for(path: Path, referee: Referee) -> bool:
    return find_rules(read_toml(path, "scenario").get("rules", DEFAULT_RULES)) is referee


@cache
def ready_battles(referee: Referee) -> list[ReadyBattle]:
    """One game's bundled scenarios, the historical ones first."""
    paths = sorted(SCENARIOS.bundled().values(), key=lambda path: path.stem != FIRST)
    scenarios = (read_scenario(path) for path in paths if _is_for(path, referee))
    return sorted(
        (ReadyBattle(scenario, scenario.opening(0)) for scenario in scenarios),
        key=lambda ready: ready.opening.setup.has_creatures,
    )


def own_battles(faults: list[str]) -> list[ReadyBattle]:
    """The player's own scenarios. For each that can't be read or set up, the reason is added to `faults`."""
    battles = []
    for scenario in own_scenarios(faults).values():
        try:
            battles.append(ReadyBattle(scenario, scenario.opening(0), is_own=True))
        except BadInput as error:
            faults.append(str(error))
    return battles


class Gallery:
    """The menu's scrolling cards of ready battles."""

    def __init__(self, app: App) -> None:
        self.app, self.scroller = app, Scroller()
        self._faults: list[str] = []
        self._own = own_battles(self._faults)
        self._pictures: dict[str, tuple[tuple[int, int], Surface]] = {}
        self._wanted: list[tuple[ReadyBattle, tuple[int, int]]] = []

    def draw(self, pen: Pen, area: Rect, referee: Referee) -> None:
        """Missing pictures are painted one to a frame, so that the menu opens without waiting for them."""
        for (scenario, opening, _), size in self._wanted[:1]:
            self._pictures[scenario.source] = size, thumbnail(opening, size)
        if self._faults:
            title = f"{len(self._faults)} of your scenarios can't be opened"
            strip = Rect(area.topleft, (area.width, pen.px(BUTTON)))
            pen.button(strip, f"{title}. See why", partial(show_messages, self.app, title, self._faults))
            area = area.clip(area.move(0, pen.px(BUTTON + GAP)))
        own = [battle for battle in self._own if battle.scenario.referee is referee]
        battles, step = [*own, *ready_battles(referee)], pen.px(CARD + GAP)
        across = (
            1 if len(battles) * step <= area.height + pen.px(GAP) else max(1, area.width // pen.px(NARROWEST))
        )
        step, self._wanted = pen.px((CARD if across == 1 else SHORT_CARD) + GAP), []
        with self.scroller.over(pen, area, math.ceil(len(battles) / across) * step - pen.px(GAP)) as inner:
            cells = pen.columns(Rect(inner.topleft, (inner.width, step - pen.px(GAP))), across, GAP)
            for number, battle in enumerate(battles):
                if (card := cells[number % across].move(0, number // across * step)).colliderect(area):
                    self._draw_card(pen, card, battle, wide=across == 1 and card.width > pen.px(900))

    def _draw_card(self, pen: Pen, card: Rect, battle: ReadyBattle, wide: bool) -> None:
        scenario, people = battle.scenario, dict.fromkeys(Side, HUMAN)
        pointed = pen.hotspot(
            card, scenario.title, partial(start_scenario, self.app, scenario, people | self.app.seats)
        )
        pen.box(card, theme.CARD, radius=10, rim=theme.BRASS if pointed else None)
        inside = card.inflate(-2 * pen.px(PAD), -2 * pen.px(PAD))
        frame = Rect(inside.topleft, (pen.px(333), inside.height))
        if not wide:
            frame = Rect(inside.x, inside.y + pen.px(34), pen.px(180), inside.height - pen.px(BUTTON + 42))
        self._draw_picture(pen, frame, battle)
        x = frame.right + pen.px(24 if wide else 14)
        left, width = x if wide else inside.x, inside.right - x
        room = inside.right - left
        if battle.is_own or battle.opening.setup.has_creatures:
            room -= pen.tag(
                "Your own" if battle.is_own else "Fantasy",
                theme.RAISED,
                theme.BRASS,
                topright=inside.topright,
            ).width
        pen.text(scenario.title, theme.TITLE, width=room, topleft=(left, inside.y))
        y = inside.y + pen.px(34)
        armies = [f"{side.label}: {army.name} ({army.points:g})" for side, army in scenario.armies.items()]
        for line in ["  ·  ".join(armies)] if wide else armies:
            y = pen.text(line, theme.SMALL, theme.BRASS, width, topleft=(x, y)).y + pen.line_height(
                theme.SMALL
            )
        row = Rect(
            left, inside.bottom - pen.px(BUTTON), min(inside.right - left, pen.px(690)), pen.px(BUTTON)
        )
        style = pen.fitting(scenario.about, theme.BODY, width, row.top - y - pen.px(8))
        pen.paragraph(scenario.about, x, y + pen.px(4), width, style, theme.MUTED)
        self._draw_buttons(pen, row, scenario)

    def _draw_picture(self, pen: Pen, frame: Rect, battle: ReadyBattle) -> None:
        pen.box(frame, theme.PANEL, radius=4)
        size, picture = self._pictures.get(battle.scenario.source, (None, None))
        if picture and size == frame.size:
            pen.surface.blit(picture, picture.get_rect(center=frame.center))
        else:
            self._wanted.append((battle, frame.size))
            self.app.draw_again()

    def _draw_buttons(self, pen: Pen, row: Rect, scenario: Scenario) -> None:
        people = dict.fromkeys(Side, HUMAN)
        first = Rect(row.topleft, (round(row.width * 0.23), row.height))
        pen.button(
            first, "Two players", partial(start_scenario, self.app, scenario, people), ButtonStyle.PRIMARY
        )
        rest = Rect(first.right + pen.px(8), row.y, row.width - first.width - pen.px(8), row.height)
        for cell, side in zip(pen.columns(rest, 2, gap=8), Side, strict=True):
            against = partial(start_scenario, self.app, scenario, people | {side.other: DEFAULT_BOT})
            pen.button(cell, f"{side.label} against the computer", against, ButtonStyle.RAISED)
