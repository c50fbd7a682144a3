"""The choices on the new-battle screen, and the scenario that they add up to."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from board.bot import BOTS
from board.engine.games import REFEREES
from board.engine.referee import Referee
from board.files.armies import Army, read_army
from board.files.saves import HUMAN
from board.files.scenarios import TURN_LIMIT, Scenario
from board.files.shelves import ARMIES, MAPS, Shelf
from board.table.errors import BadInput
from board.table.sides import Side
from board.table.tiled import read_map

OPEN_FILE = "From a file…"
SIZES = {
    f"Random terrain, {feet}×{deep} feet": (feet * 12.0, deep * 12.0)
    for feet, deep in ((3, 3), (4, 3), (6, 4), (8, 4))
}
SMALL_TABLE = 48
"""Inches across."""
TURN_LIMITS = (6, 10, 15, TURN_LIMIT, 30, 50)


class Pick(NamedTuple):
    """One drop-down list."""

    key: str
    label: str
    choices: dict[str, str]
    """Each value with its label."""
    shelf: Shelf | None = None
    """The kind of file that may be opened in place of these choices."""


class MusterRoll:
    def __init__(self, rules: str, players: dict[Side, str]) -> None:
        self.chosen = {"rules": rules, "turns": f"{TURN_LIMIT}"}
        self.chosen |= {"red army": "levy", "blue army": "lancers"} | {
            f"{side} player": name for side, name in players.items()
        }
        self.maps = {name: read_map(path) for name, path in MAPS.bundled().items()}
        self._armies: dict[str, dict[str, Army]] = {}

    @property
    def referee(self) -> Referee:
        return REFEREES[self.chosen["rules"]]

    @property
    def armies(self) -> dict[str, Army]:
        """The lists that the chosen rules can field, their own first."""
        referee = self.referee
        if referee.name not in self._armies:
            bundled = {name: read_army(path) for name, path in ARMIES.bundled().items()}
            found = {name: army for name, army in bundled.items() if army.referee is referee}
            for name in (name for name, army in bundled.items() if army.referee.name in referee.also_plays):
                with suppress(BadInput):
                    found[name] = read_army(ARMIES.find(name), referee)
            self._armies[referee.name] = found
        return self._armies[referee.name]

    def value(self, pick: Pick) -> str:
        """A choice that the present rules do not offer gives way to one that they do."""
        chosen = self.chosen.get(pick.key, self._usual_map() if pick.shelf is MAPS else "")
        return (
            chosen
            if chosen in pick.choices
            else list(pick.choices)[min(pick.key == "blue army", len(pick.choices) - 1)]
        )

    def _usual_map(self) -> str:
        """Until a map is chosen, a game that wants a big table gets one."""
        width, height = self.referee.table_size
        big = (label for label, size in SIZES.items() if size == (width, height) and width > SMALL_TABLE)
        return next(big, "hill-and-woods")

    def table_picks(self) -> list[Pick]:
        maps = {
            key: f'{it.terrain.name}, {it.terrain.width:g}×{it.terrain.height:g}"'
            for key, it in self.maps.items()
        }
        return [
            Pick("rules", "Rules", {name: referee.title for name, referee in REFEREES.items()}),
            Pick("map", "Map", maps | {label: label for label in SIZES}, MAPS),
            Pick("turns", "Turn limit", {f"{turns}": f"{turns} turns" for turns in TURN_LIMITS}),
            *(Pick(option.key, option.label, dict(option.choices)) for option in self.referee.options),
        ]

    def side_picks(self, side: Side) -> list[Pick]:
        armies = {key: f"{it.name}, {it.points:g} points" for key, it in self.armies.items()}
        players = {HUMAN: "A person"} | {name: f"The computer ({name})" for name in BOTS}
        return [Pick(f"{side} army", "Army", armies, ARMIES), Pick(f"{side} player", "Played by", players)]

    def add_file(self, pick: Pick, path: Path) -> None:
        if pick.shelf is MAPS:
            self.maps[str(path)] = read_map(path)
        else:
            self.armies[str(path)] = read_army(path, self.referee)
        self.chosen[pick.key] = str(path)

    def _values(self) -> dict[str, str]:
        picks = [*self.table_picks(), *self.side_picks(Side.RED), *self.side_picks(Side.BLUE)]
        return {pick.key: self.value(pick) for pick in picks}

    def players(self) -> dict[Side, str]:
        return {side: self._values()[f"{side} player"] for side in Side}

    def scenario(self) -> Scenario:
        values = self._values()
        armies = {side: self.armies[values[f"{side} army"]] for side in Side}
        reading = self.maps.get(values["map"])
        return Scenario(
            title=" against ".join(army.name for army in armies.values()),
            referee=self.referee,
            table=reading.terrain if reading else SIZES[values["map"]],
            armies=armies,
            options={option.key: values[option.key] for option in self.referee.options},
            turn_limit=int(values["turns"]),
            warnings=(
                *(reading.warnings if reading else ()),
                *armies[Side.RED].warnings,
                *armies[Side.BLUE].warnings,
            ),
        )
