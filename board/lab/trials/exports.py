"""A trial's results as JSON and as CSV. The keys and the columns are promised in the manual."""

from collections.abc import Iterable, Iterator, Sequence

from board.files import sheets
from board.lab.trials import findings, remarks
from board.lab.trials.paired import PairedDifference
from board.lab.trials.record import TrialTotals
from board.lab.trials.tally import Tally
from board.lab.trials.trial import GameOutcome, Trial
from board.lab.win_record import WinRecord

RECORD_COLUMNS = ("games", "wins", "losses", "draws", "win_rate", "low", "high")
UNIT_COLUMNS = ("points", "destroyed", "lost", "routed", "never_fought")
COLUMNS = ("group", "army", "name", *RECORD_COLUMNS, *UNIT_COLUMNS, "against", "by", "cause")
GAME_COLUMNS = (
    *("game", "seed", "against", "side", "first", "result", "turns", "ended_by"),
    *("terrain", "weather", "points_left", "enemy_points_left"),
)


def record_json(record: WinRecord) -> dict[str, object]:
    return {
        "games": record.games,
        **record._asdict(),
        "win_rate": record.win_rate,
        "interval": list(record.interval),
    }


def as_json(trial: Trial, totals: TrialTotals) -> dict[str, object]:
    """The army's results. Those of another version of it are under "versus"."""
    first, *others = map(_list_json, trial.versions, totals.tallies)
    if not others:
        return first
    by_style = zip(findings.styles(trial, totals.tallies[0]), _differences(totals), strict=False)
    return first | {
        "versus": others[0],
        **_difference_json(totals.difference),
        "difference_by_style": [
            {"name": style.name, "games": difference.games, **_difference_json(difference)}
            for style, difference in by_style
        ],
        "styles_disagree_on_difference": remarks.comparisons_disagree(totals),
    }


def _differences(totals: TrialTotals) -> tuple[PairedDifference, PairedDifference]:
    return totals.difference, totals.second_difference


def _difference_json(difference: PairedDifference) -> dict[str, object]:
    return {"difference": difference.mean, "difference_interval": list(difference.interval)}


def _list_json(trial: Trial, tally: Tally) -> dict[str, object]:
    named = {
        group: [{"name": name, **record_json(record)} for name, record in rows]
        for group, rows in findings.groups(trial, tally).items()
    }
    for place, opponent in enumerate(named["opponent"]):
        enemies = findings.unit_rows(trial.opponents[place], tally.against(place).enemies.means)
        opponent["units"] = [row._asdict() for row in enemies]
        opponent["lost_to"] = [row._asdict() for row in findings.own_losses(trial, tally, place)]
        opponent["enemy_lost_to"] = [row._asdict() for row in findings.enemy_losses(trial, tally, place)]
    units = zip(
        findings.unit_rows(trial.army, tally.units.means), findings.causes_by_unit(trial, tally), strict=False
    )
    return {
        **record_json(tally.record),
        **({"scenario": trial.scenario.title} if trial.scenario else {}),
        "army": trial.army.name,
        "rules": trial.army.referee.name,
        "seed": trial.seed,
        "mean_turns": tally.turns / max(1, tally.record.games),
        "turn_limit_games": tally.timed_out,
        **({"displaced_games": tally.displaced} if trial.deployment else {}),
        "units": [row._asdict() | {"lost_by": causes} for row, causes in units],
        **{f"by_{group}": rows for group, rows in named.items()},
        "by_style": [
            {"name": row.name, "bot": row.bot, "against_bot": row.against_bot, **record_json(row.record)}
            for row in findings.styles(trial, tally)
        ],
        "styles_disagree": remarks.styles_disagree(tally),
        "highlights": remarks.highlights(trial, tally),
    }


def as_csv(trial: Trial, totals: TrialTotals) -> str:
    """One table: the `group` column says what kind of thing each row is about."""
    rows = [row for pair in zip(trial.versions, totals.tallies, strict=True) for row in _list_rows(*pair)]
    if trial.versus:
        for style, difference in zip(
            findings.styles(trial, totals.tallies[0]), _differences(totals), strict=False
        ):
            low, high = difference.interval
            rows.append(
                {"group": "difference", "army": trial.army.name, "name": style.name}
                | {"games": difference.games, "win_rate": difference.mean, "low": low, "high": high}
            )
    return csv_text([COLUMNS, *([row.get(column, "") for column in COLUMNS] for row in rows)])


def _list_rows(trial: Trial, tally: Tally) -> Iterator[dict[str, object]]:
    army = trial.army.name
    styles = [(row.name, row.record) for row in findings.styles(trial, tally)]
    records = {"all": [("All games", tally.record)], **findings.groups(trial, tally), "style": styles}
    for group, rows in records.items():
        for name, record in rows:
            numbers = zip(
                RECORD_COLUMNS, (record.games, *record, record.win_rate, *record.interval), strict=True
            )
            yield {"group": group, "army": army, "name": name, **dict(numbers)}
    for row in findings.unit_rows(trial.army, tally.units.means):
        yield {"group": "unit", "army": army, **row._asdict()}
    for place, enemy in enumerate(trial.opponents):
        for row in findings.unit_rows(enemy, tally.against(place).enemies.means):
            yield {"group": "enemy unit", "army": enemy.name, **row._asdict(), "against": army}
        for group, victims, killers, losses in (
            ("loss", army, enemy.name, findings.own_losses(trial, tally, place)),
            ("enemy loss", enemy.name, army, findings.enemy_losses(trial, tally, place)),
        ):
            for unit, by, cause, points in losses:
                about = {"group": group, "army": victims, "name": unit, "against": killers}
                yield {**about, "lost": points, "by": by or "", "cause": cause.value}


def game_columns(trial: Trial) -> tuple[str, ...]:
    return (*GAME_COLUMNS, "army") if trial.versus else GAME_COLUMNS


def game_rows(trial: Trial, games: Sequence[GameOutcome]) -> list[tuple[object, ...]]:
    """A row for one game as each version of the list fought it."""
    return [
        (
            *(game.number, game.seed, trial.opponents[game.opponent].name, game.side),
            *("yes" if game.first else "no", game.result, game.turns),
            *("turn-limit" if game.timed_out else "victory", game.ground, game.weather, *game.standing),
            *([version.army.name] if trial.versus else []),
        )
        for version, game in zip(trial.versions, games, strict=True)
    ]


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    return sheets.csv_text(
        [round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in rows
    )
