"""A list's tally as named rows, which the terminal, the window, JSON and CSV all show."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from board.armies.roster import unit_name
from board.files.armies import Army
from board.lab.trials.ledger import Cause, Loss, UnitScore
from board.lab.trials.paired import PairedDifference
from board.lab.trials.tally import Tally
from board.lab.trials.trial import Trial
from board.lab.win_record import WinRecord
from rules import words

NAMED_OPPONENTS = 3
Naming = Callable[[Army], list[str]]


class UnitRow(NamedTuple):
    """One unit's cost, and its score in a mean game."""

    name: str
    points: float
    destroyed: float
    lost: float
    routed: float
    never_fought: float


class LossRow(NamedTuple):
    """The points that one unit lost to another in one way, in a mean game against one opponent."""

    unit: str
    by: str | None
    """One of the other army; for its own side's fire, one of its own. None if nobody can be named."""
    cause: Cause
    points: float


class StyleRow(NamedTuple):
    """The list's record under one pair of bots."""

    bot: str
    against_bot: str
    record: WinRecord

    @property
    def name(self) -> str:
        return self.bot if self.bot == self.against_bot else f"{self.bot} against {self.against_bot}"

    @property
    def label(self) -> str:
        """For a sentence or a chart, with any stance in brackets."""
        own, other = (re.sub(r"-(.+)", r" (\1)", bot) for bot in (self.bot, self.against_bot))
        return f"{own} on both sides" if own == other else f"{own} against {other}"


def unit_names(army: Army) -> list[str]:
    """Units that would share a name are numbered."""
    plain = [unit_name(unit) for unit in army.units]
    return [
        f"{name} ({plain[: n + 1].count(name)})" if plain.count(name) > 1 else name
        for n, name in enumerate(plain)
    ]


def pooled_names(army: Army) -> list[str]:
    """Units that would share a name have one for them all, such as "4 × 10 Pikemen"."""
    plain = [unit_name(unit) for unit in army.units]
    return [f"{plain.count(name)} × {name}" if plain.count(name) > 1 else name for name in plain]


def unit_rows(army: Army, unit_scores: Sequence[UnitScore]) -> list[UnitRow]:
    return [
        UnitRow(name, unit.troop.price(unit.figures), *unit_score)
        for name, unit, unit_score in zip(unit_names(army), army.units, unit_scores, strict=False)
    ]


def _loss_rows(own: list[str], theirs: list[str], losses: Iterable[Loss], games: int) -> list[LossRow]:
    """Who killed whom, the greatest loss first. `own` names the victims' units, and `theirs` the enemy's."""
    return [
        LossRow(
            own[victim],
            None if killer is None else (own if cause is Cause.OWN_FIRE else theirs)[killer],
            cause,
            points / games,
        )
        for victim, killer, cause, points in sorted(losses, key=lambda loss: -loss.points)
    ]


def own_losses(trial: Trial, tally: Tally, opponent: int, names: Naming = unit_names) -> list[LossRow]:
    totals = tally.against(opponent)
    return _loss_rows(names(trial.army), names(trial.opponents[opponent]), totals.losses, totals.record.games)


def enemy_losses(trial: Trial, tally: Tally, opponent: int, names: Naming = unit_names) -> list[LossRow]:
    totals = tally.against(opponent)
    return _loss_rows(
        names(trial.opponents[opponent]), names(trial.army), totals.enemy_losses, totals.record.games
    )


def causes_by_unit(trial: Trial, tally: Tally) -> list[dict[Cause, float]]:
    """For each unit of the list, the points that it lost in each way, in a mean game."""
    causes = [dict.fromkeys(Cause, 0.0) for _ in trial.army.units]
    for totals in tally.by_opponent.values():
        for loss in totals.losses:
            causes[loss.victim][loss.cause] += loss.points / tally.record.games
    return causes


def by_pair(rows: Iterable[LossRow]) -> dict[tuple[str, str], dict[Cause, float]]:
    """The losses of each unit to each killer, the greatest first. A killer who is no enemy is described."""
    pairs = defaultdict[tuple[str, str], dict[Cause, float]](lambda: defaultdict(float))
    for row in rows:
        killer = f"its own side's {row.by}" if row.by and row.cause is Cause.OWN_FIRE else row.by
        pairs[row.unit, killer or "nobody"][row.cause] += row.points
    return dict(sorted(pairs.items(), key=lambda pair: -sum(pair[1].values())))


def styles(trial: Trial, tally: Tally) -> list[StyleRow]:
    """The trial's own style, and then that of any second opinion."""
    rows = [StyleRow(trial.bot, trial.against_bot, tally.record)]
    if trial.second_opinion:
        rows.append(StyleRow(trial.second_opinion, trial.second_opinion, tally.second_opinion))
    return rows


def groups(trial: Trial, tally: Tally) -> dict[str, list[tuple[str, WinRecord]]]:
    """The army's record against each opponent, on each ground, in each weather and from each start."""
    return {
        "opponent": [
            (trial.opponents[place].name, tally.against(place).record) for place in sorted(tally.by_opponent)
        ],
        "terrain": _commonest_first(tally.by_ground),
        "weather": _commonest_first(tally.by_weather),
        "start": [row for row in sorted(tally.by_start.items()) if not trial.scenario or row[0] != "As Red"],
    }


def _commonest_first(records: Mapping[str, WinRecord]) -> list[tuple[str, WinRecord]]:
    return sorted(records.items(), key=lambda pair: (-pair[1].games, pair[0]))


def interval_text(record: WinRecord) -> str:
    return "{:.0%} to {:.0%}".format(*record.interval)


def score_line(record: WinRecord) -> str:
    return f"{record.wins:,} won, {record.losses:,} lost, {record.draws:,} drawn"


def wins_in_a_hundred(difference: float) -> str:
    """A difference between two win rates, with its sign."""
    return words.signed(round(100 * difference))


def difference_text(difference: PairedDifference) -> str:
    low, high = map(wins_in_a_hundred, difference.interval)
    return f"{wins_in_a_hundred(difference.mean)} wins in a hundred (95% interval {low} to {high})"


def title_of(trial: Trial) -> str:
    """Who fights whom. Many opponents are only counted."""
    names = [opponent.name for opponent in trial.opponents]
    against = words.listed(names) if len(names) <= NAMED_OPPONENTS else f"{len(names)} opponents"
    return f"{' or '.join(version.army.name for version in trial.versions)} against {against}"


def date_text(moment: datetime) -> str:
    """In local time."""
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"
