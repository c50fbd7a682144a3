"""What the lab screen shows: a win table that fills in while it is looked at."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from board.bot import DEFAULT_BOT
from board.engine.referee import Referee
from board.files.my_types import OWN_HEADING, MyTypes, my_types
from board.lab.duels import battles
from board.lab.duels.table import WinTable
from board.lab.workers import BackgroundJob
from rules.profiles import Profile

CLASSES = ("Light Foot", "Heavy Foot", "Armored Foot", "Light Horse", "Medium Horse", "Heavy Horse")
CHAMPIONS = (
    "Hero",
    "Super Hero",
    "Wizard",
    "Wraith",
    "True Troll",
    "Balrog",
    "Giant",
    "Ent",
    "Dragon",
    "Roc",
)
"""Those with a line of their own on the Fantasy Combat Table, and the true troll."""

Group = tuple[Sequence[Profile], Sequence[Profile]]
"""The rows and the columns of a table."""


class LiveTable:
    """A win table that fills in through repeated calls of `work`."""

    noun = "duel"

    def __init__(self, referee: Referee, store: MyTypes, seed: int) -> None:
        self.referee, self.store, self.seed = referee, store, seed
        self.group = next(iter(self.groups()))
        self.troops: dict[str, Profile] = {}
        self.table = WinTable((), ())
        self.dominated: dict[str, str] = {}
        """Once the table is full, each dominated type and what outdoes it."""
        self.problem = ""
        self.full = False

    def groups(self) -> Mapping[str, Group]:
        raise NotImplementedError

    @property
    def planned(self) -> int:
        """The number of games planned for each pair."""
        raise NotImplementedError

    @property
    def method(self) -> str:
        raise NotImplementedError

    def work(self, seconds: float) -> bool:
        """Spends about so long, and says whether there is more to do."""
        raise NotImplementedError

    def reload(self) -> None:
        """Takes in a change to the store."""
        self.lay_out(self.group if self.group in self.groups() else next(iter(self.groups())))

    def close(self) -> None:
        """Stops whatever goes on by itself."""

    def lay_out(self, group: str) -> None:
        """Starts an empty table."""
        rows, columns = self.groups()[group]
        self.group, self.troops = group, {troop.name: troop for troop in (*rows, *columns)}
        self.table = WinTable((row.name for row in rows), (column.name for column in columns))
        self.dominated, self.problem, self.full = {}, "", False

    @property
    def fought(self) -> int:
        return sum(self.table.record(*pairing).games for pairing in self.table.pairings)

    def counted(self, games: int) -> str:
        """A number of its games in words, as "1,200 duels"."""
        return f"1 {self.noun}" if games == 1 else f"{games:,} {self.noun}s"

    def conclude(self) -> None:
        self.dominated, self.full = dict(self.table.dominated()), True


class LiveBattleTable(LiveTable):
    """A live table of whole battles, which are fought in other processes."""

    noun = "battle"

    def __init__(self, store: MyTypes, seed: int) -> None:
        super().__init__(store.referee, store, seed)
        self.budget = battles.BUDGET
        self._job: BackgroundJob[int] | None = None
        self.lay_out(self.group)

    def groups(self) -> Mapping[str, Group]:
        roster, every = self.referee.roster, battles.soldiers(self.referee)
        groups = {
            "The six classes": [troop for troop in every if troop.name in CLASSES],
            "All historical": every,
            "Fantastic peoples": [troop for troop in roster if troop.family and not troop.alone],
            "Heroes and monsters": [troop for troop in roster if troop.name in CHAMPIONS],
        }
        own = {OWN_HEADING: (mine, groups["The six classes"])} if (mine := my_types(self.referee)) else {}
        return {**{name: (troops, troops) for name, troops in groups.items()}, **own}

    @property
    def planned(self) -> int:
        return battles.BATTLES

    @property
    def method(self) -> str:
        return battles.method(self.planned, self.budget, DEFAULT_BOT)

    def lay_out(self, group: str) -> None:
        self.close()
        super().lay_out(group)
        terms = self.table, list(self.troops.values()), self.referee, self.budget, DEFAULT_BOT, self.planned
        self._job = BackgroundJob(lambda workers: battles.fill_by_battles(*terms, self.seed, workers))

    def work(self, seconds: float) -> bool:
        if self._job and self._job.running:
            time.sleep(seconds)  # the battles need the processor more than the screen does
        elif self._job:
            self.problem, self._job = self._job.error, None
            self.conclude()
        return self._job is not None

    def close(self) -> None:
        if self._job:
            self._job.stop()


def run_for(seconds: float, jobs: list[Iterator[object]]) -> None:
    """Takes a step of each job in turn, and drops those that are finished."""
    end = time.perf_counter() + seconds
    while jobs:
        job = jobs.pop(0)
        with suppress(StopIteration):
            next(job)
            jobs.append(job)
        if time.perf_counter() >= end:
            return
