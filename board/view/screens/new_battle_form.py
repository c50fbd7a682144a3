"""The choices on the new-battle screen, and the scenario that they add up to."""

from pathlib import Path

from board.armies.roster import allowance
from board.bot import BOTS, DEFAULT_BOT
from board.engine.battle import HUMAN
from board.engine.games import REFEREES
from board.engine.missions import MISSIONS
from board.engine.referee import Option, Referee
from board.files.armies import Army
from board.files.army_shelf import is_bundled, lists_for, read_from_anywhere
from board.files.locations import ARMIES, MAPS
from board.files.scenarios import TURN_LIMIT, Scenario, find_map
from board.lab.trials.conditions import WEATHER
from board.lab.trials.field import is_fantastic
from board.table.sides import Side
from board.table.tiled import read_map
from board.view.widgets.drop_downs import DropDown

IN_HAND = "in hand"
"""The key of a list that comes straight from the builder."""
SIZES = {
    f"Random terrain, {feet}×{deep} feet": (feet * 12.0, deep * 12.0)
    for feet, deep in ((3, 3), (4, 3), (6, 4), (8, 4))
}
SMALL_TABLE = 48
"""Inches across."""
OPTION_ROWS = 3
TURN_LIMITS = (6, 10, 15, TURN_LIMIT, 30, 50)


def _unlikeness(army: Army, other: Army) -> tuple[bool, bool, float]:
    """A sort key for opponents: near in points first, and then alike in having monsters."""
    gap = abs(army.points - other.points)
    return gap > other.points / 4, is_fantastic(army) != is_fantastic(other), gap


def _drop_down_of(option: Option) -> DropDown:
    return DropDown(option.key, option.label, dict(option.choices), group=option.group)


class NewBattleForm:
    """The chosen rules, map, options, armies and players. It draws nothing."""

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
            self._armies[referee.name] = lists_for(referee)
        return self._armies[referee.name]

    def field(self, army: Army) -> None:
        """Red takes a list from the builder, against the computer and its nearest match."""
        rivals = [
            key
            for key, other in self.armies.items()
            if other.units != army.units and other.referee is army.referee
        ]
        self.armies[IN_HAND] = army
        self.chosen |= {"red army": IN_HAND, "blue player": DEFAULT_BOT}
        self.chosen["blue army"] = min(
            rivals, key=lambda key: _unlikeness(self.armies[key], army), default=IN_HAND
        )

    def value(self, drop_down: DropDown) -> str:
        """The chosen value, or a default if the present rules do not offer it."""
        chosen = self.chosen.get(drop_down.key, self._usual_map() if drop_down.location is MAPS else "")
        if chosen in drop_down.choices:
            return chosen
        usual = [
            key for key in drop_down.choices if drop_down.location is not ARMIES or is_bundled(key)
        ] or list(drop_down.choices)
        return usual[1] if drop_down.key == "blue army" and len(usual) > 1 else usual[0]

    def _usual_map(self) -> str:
        """Until a map is chosen, a game that wants a big table gets one."""
        width, height = self.referee.table_size
        big = (label for label, size in SIZES.items() if size == (width, height) and width > SMALL_TABLE)
        return next(big, "hill-and-woods")

    def map_labels(self) -> dict[str, str]:
        return {
            key: f'{reading.terrain.name}, {reading.terrain.width:g}×{reading.terrain.height:g}"'
            for key, reading in self.maps.items()
        }

    def table_drop_downs(self) -> list[DropDown]:
        return [
            DropDown("rules", "Rules", {name: referee.title for name, referee in REFEREES.items()}),
            DropDown("map", "Map", self.map_labels() | {label: label for label in SIZES}, MAPS),
            DropDown("mission", "Mission", {key: mission.title for key, mission in MISSIONS.items()}),
            DropDown("turns", "Turn limit", {f"{turns}": f"{turns} turns" for turns in TURN_LIMITS}),
            *(drop_down for drop_down in self.option_drop_downs() if not drop_down.group),
        ]

    def option_drop_downs(self) -> list[DropDown]:
        """The game's options. If too many have no group, the last go under "More rules"."""
        drop_downs = sorted(
            map(_drop_down_of, self.referee.options), key=lambda option: (option.group, option.key != WEATHER)
        )
        crowded = sum(not drop_down.group for drop_down in drop_downs) > OPTION_ROWS + 1
        return [
            option._replace(group="More rules")
            if crowded and row >= OPTION_ROWS and not option.group
            else option
            for row, option in enumerate(drop_downs)
        ]

    def grouped_drop_downs(self) -> dict[str, list[DropDown]]:
        """The options that matter only in some battles, by heading."""
        groups: dict[str, list[DropDown]] = {}
        for drop_down in (option for option in self.option_drop_downs() if option.group):
            groups.setdefault(drop_down.group, []).append(drop_down)
        return groups

    def options(self) -> dict[str, str]:
        return {drop_down.key: self.value(drop_down) for drop_down in self.option_drop_downs()}

    def army_labels(self) -> dict[str, str]:
        """Each list's label: the player's own first, then by size, ordinary before fantastic."""

        def place(key: str) -> tuple[bool, float, bool]:
            return is_bundled(key), allowance(self.armies[key]), is_fantastic(self.armies[key])

        marks = {
            key: "" if is_bundled(key) else " (in hand)" if key == IN_HAND else " (yours)"
            for key in self.armies
        }
        return {
            key: f"{self.armies[key].name}, {self.armies[key].points:g} points{marks[key]}"
            for key in sorted(marks, key=place)
        }

    def side_drop_downs(self, side: Side) -> list[DropDown]:
        armies = self.army_labels()
        players = {HUMAN: "A person"} | {name: f"The computer ({name})" for name in BOTS}
        return [
            DropDown(f"{side} army", "Army", armies, ARMIES),
            DropDown(f"{side} player", "Played by", players),
        ]

    def add_file(self, drop_down: DropDown, path: Path) -> None:
        if drop_down.location is MAPS:
            self.maps[str(path)] = find_map(str(path))
        else:
            self.armies[str(path)] = read_from_anywhere(path, self.referee)
        self.chosen[drop_down.key] = str(path)

    def _values(self) -> dict[str, str]:
        drop_downs = [
            *self.table_drop_downs(),
            *self.side_drop_downs(Side.RED),
            *self.side_drop_downs(Side.BLUE),
        ]
        return {drop_down.key: self.value(drop_down) for drop_down in drop_downs}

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
            options=self.options(),
            turn_limit=int(values["turns"]),
            mission=values["mission"],
            warnings=(
                *(reading.warnings if reading else ()),
                *armies[Side.RED].warnings,
                *armies[Side.BLUE].warnings,
            ),
        )
