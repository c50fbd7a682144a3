"""A trial's tally as named rows, which the terminal, the window, JSON and CSV all show."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from board.armies.roster import unit_name
from board.files import sheets
from board.files.armies import Army
from board.lab.trials.ledger import UnitScore
from board.lab.trials.tally import Tally
from board.lab.trials.trial import GameOutcome, Trial
from board.lab.win_record import WinRecord
from rules import words

RECORD_COLUMNS = ("games", "wins", "losses", "draws", "win_rate", "low", "high")
UNIT_COLUMNS = ("points", "destroyed", "lost", "routed")
GAME_COLUMNS = (
    *("game", "seed", "against", "side", "first", "result", "turns", "ended_by"),
    *("terrain", "weather", "points_left", "enemy_points_left"),
)
NOTABLE = 30
"""The games that a group needs before anything is made of it."""


class UnitRow(NamedTuple):
    """One unit's cost, and its score in a mean game."""

    name: str
    points: float
    destroyed: float
    lost: float
    routed: float


def unit_rows(army: Army, unit_scores: Sequence[UnitScore]) -> list[UnitRow]:
    """A row for each unit of a list. Units that would share a name are numbered."""
    plain = [unit_name(unit) for unit in army.units]
    names = [
        f"{name} ({plain[: n + 1].count(name)})" if plain.count(name) > 1 else name
        for n, name in enumerate(plain)
    ]
    return [
        UnitRow(name, unit.troop.price(unit.figures), *unit_score)
        for name, unit, unit_score in zip(names, army.units, unit_scores, strict=False)
    ]


def groups(trial: Trial, tally: Tally) -> dict[str, list[tuple[str, WinRecord]]]:
    """The army's record against each opponent, on each ground, in each weather and from each start."""
    return {
        "opponent": [
            (trial.opponents[place].name, record) for place, record in sorted(tally.by_opponent.items())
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


def highlights(trial: Trial, tally: Tally) -> list[str]:
    """What stands out, in a sentence each. A group counts only if its interval misses the whole rate."""
    if tally.record.games < NOTABLE:
        return []
    said = []
    units = sorted(
        (row for row in unit_rows(trial.army, tally.units) if row.points),
        key=lambda row: row.destroyed / row.points,
    )
    if len(units) > 1:
        for label, unit in (("Best", units[-1]), ("Worst", units[0])):
            said.append(
                f"{label} value: {unit.name}, destroying {unit.destroyed:.0f} points for {unit.points:g}."
            )
    phrases = {"opponent": "against {}", "terrain": "on tables of {}", "weather": "in {} weather"}
    for group, rows in groups(trial, tally).items():
        for name, record in rows:
            low, high = record.interval
            if record.games >= NOTABLE and not low <= tally.record.win_rate <= high:
                named = name if group in ("opponent", "start") else name.lower()
                where = phrases.get(group, "{}").format(named).replace("tables of open", "open tables")
                way = "better" if low > tally.record.win_rate else "worse"
                said.append(f"It does {way} {where[0].lower()}{where[1:]}: {words.percent(record.win_rate)}.")
    return said


def record_json(record: WinRecord) -> dict[str, object]:
    return {
        "games": record.games,
        **record._asdict(),
        "win_rate": record.win_rate,
        "interval": list(record.interval),
    }


def as_json(trial: Trial, tally: Tally) -> dict[str, object]:
    named = {
        group: [{"name": name, **record_json(record)} for name, record in rows]
        for group, rows in groups(trial, tally).items()
    }
    for place, opponent in enumerate(named["opponent"]):
        opponent["units"] = [row._asdict() for row in unit_rows(trial.opponents[place], tally.enemies(place))]
    return {
        **record_json(tally.record),
        **({"scenario": trial.scenario.title} if trial.scenario else {}),
        "army": trial.army.name,
        "rules": trial.army.referee.name,
        "seed": trial.seed,
        "mean_turns": tally.turns / max(1, tally.record.games),
        "turn_limit_games": tally.timed_out,
        "units": [row._asdict() for row in unit_rows(trial.army, tally.units)],
        **{f"by_{group}": rows for group, rows in named.items()},
    }


def as_csv(trial: Trial, tally: Tally) -> str:
    """One table: the `group` column says what kind of thing each row is about."""
    rows: list[Sequence[object]] = [("group", "army", "name", *RECORD_COLUMNS, *UNIT_COLUMNS)]
    for group, records in {"all": [("All games", tally.record)], **groups(trial, tally)}.items():
        for name, record in records:
            numbers = record.games, *record, record.win_rate, *record.interval
            rows.append((group, trial.army.name, name, *numbers, *[""] * len(UNIT_COLUMNS)))
    sides = [("unit", trial.army, tally.units)]
    sides += [("enemy unit", army, tally.enemies(place)) for place, army in enumerate(trial.opponents)]
    for group, army, unit_scores in sides:
        rows += [
            (group, army.name, row.name, *[""] * len(RECORD_COLUMNS), *row[1:])
            for row in unit_rows(army, unit_scores)
        ]
    return csv_text(rows)


def game_row(trial: Trial, game: GameOutcome) -> tuple[object, ...]:
    return (
        *(game.number, game.seed, trial.opponents[game.opponent].name, game.side),
        *("yes" if game.first else "no", game.result, game.turns),
        *("turn-limit" if game.timed_out else "victory", game.ground, game.weather, *game.standing),
    )


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    return sheets.csv_text(
        [round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in rows
    )
