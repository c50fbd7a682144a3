"""Past trials: each is one JSON file that holds its armies, table and results, and needs no other."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from board import limits
from board.engine.muster_roll import BLANK_ROLL, MusterRoll
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.files.forms import plainly
from board.files.guard import write_new
from board.files.locations import home, is_file
from board.files.names import find_rules, tidy_name
from board.files.save_checks import check_troops
from board.files.saves import file_name
from board.files.scenarios import read_options
from board.files.sheets import visible
from board.files.text import read_text
from board.lab.trials import findings
from board.lab.trials.deployment import Deployment
from board.lab.trials.ledger import Cause, Loss
from board.lab.trials.record import TrialRecord, TrialTotals
from board.lab.trials.tally import Tally, UnitTotals
from board.lab.trials.trial import GameOutcome, Trial
from board.table.errors import BadInput, blaming
from board.table.terrain import Terrain
from board.table.zones import with_zones
from rules import words
from rules.profiles import Profile
from rules.siege.equipment import Equipment

MARK = "sand-table-trial"
FORMAT = 1
GREATEST_SUM = 1e24
Figures = Annotated[int, Meta(ge=1, le=limits.MOST_FIGURES)]


class _StoredUnit(Struct, omit_defaults=True):
    troop: Profile
    figures: Figures
    files: Figures | None = None
    name: str | None = None
    equipment: Equipment = ()
    muster_roll: MusterRoll = BLANK_ROLL


class _StoredArmy(Struct, omit_defaults=True):
    name: str
    units: Annotated[list[_StoredUnit], Meta(min_length=1, max_length=limits.MOST_UNITS)]
    budget: int | None = None
    troops: str = ""
    types: tuple[Profile, ...] = ()


class _Label(Struct):
    """What a list of past trials needs, which can be read without knowing the game."""

    kind: str
    format: int
    rules: str
    began: Annotated[datetime, Meta(tz=True)]
    title: str
    result: str


class _StoredTrial(_Label):
    army: _StoredArmy
    versus: _StoredArmy | None
    opponents: Annotated[list[_StoredArmy], Meta(min_length=1)]
    seed: int
    bot: str
    against_bot: str
    second_opinion: str
    terrain: Terrain | None
    options: dict[str, str]
    deployment: Deployment | None
    planned: int
    totals: TrialTotals
    games: list[tuple[GameOutcome, ...]]


class PastTrial(NamedTuple):
    """A line in the list of past trials."""

    path: Path
    rules: str
    began: datetime
    title: str
    result: str

    @property
    def date(self) -> str:
        return findings.date_text(self.began)


def trials_folder() -> Path:
    return home() / "trials"


def keep_trial(record: TrialRecord) -> Path:
    """Writes it to a new file. A scenario's trial can't be kept."""
    trial = record.trial
    stored = _StoredTrial(
        MARK,
        FORMAT,
        trial.army.referee.name,
        record.began,
        findings.title_of(trial),
        _result(record),
        _stored(trial.army),
        _stored(trial.versus) if trial.versus else None,
        list(map(_stored, trial.opponents)),
        trial.seed,
        trial.bot,
        trial.against_bot,
        trial.second_opinion,
        trial.terrain,
        dict(trial.options),
        trial.deployment,
        record.planned,
        record.totals,
        record.games,
    )
    name = f"{file_name(trial.army.name)}-{record.began.astimezone():%Y%m%d-%H%M%S}.json"
    return write_new(trials_folder() / "past" / name, msgspec.json.encode(stored))


def _stored(army: Army) -> _StoredArmy:
    units = [
        _StoredUnit(unit.troop, unit.figures, unit.files, unit.name, unit.equipment, unit.muster_roll)
        for unit in army.units
    ]
    return _StoredArmy(army.name, units, army.budget, army.troops, army.types)


def _result(record: TrialRecord) -> str:
    rates = " and ".join(f"{tally.record.win_rate:.0%}" for tally in record.totals.tallies)
    return f"{rates} in {words.count(record.played, 'game')}" + (
        "" if record.played == record.planned else ", stopped"
    )


def past_trials(faults: list[str]) -> list[PastTrial]:
    """The newest first. Why any file can't be read is added to `faults`."""
    found = []
    for path in _files():
        try:
            label = _label_of(path, read_text(path, limits.SAVE_BYTES))
        except BadInput as error:
            faults.append(str(error))
        else:
            title, result = visible(label.title[:300]), visible(label.result[:100])
            found.append(PastTrial(path, visible(label.rules[:60]), label.began, title, result))
    return sorted(found, key=lambda past: past.began, reverse=True)


def _files() -> Iterator[Path]:
    with suppress(OSError):
        yield from sorted((trials_folder() / "past").glob("*.json"))


def find_past_trial(name: str) -> Path:
    """A file, or one of the past trials by its name or by its number in the list."""
    for path in Path(name), trials_folder() / "past" / f"{name}.json":
        if is_file(path):
            return path
    numbered = {f"{number}": past.path for number, past in enumerate(past_trials([]), start=1)}
    if name not in numbered:
        raise BadInput(f'There is no past trial "{name[:60]}". "sandtable past-trials" lists them.')
    return numbered[name]


def _label_of(path: Path, text: str) -> _Label:
    with suppress(msgspec.DecodeError, RecursionError):
        label = msgspec.json.decode(text, type=_Label)
        if label.kind == MARK and label.format > FORMAT:
            raise BadInput(
                f"{path}: this trial is in format {label.format}, from a newer release of Sand Table."
            )
        if label.kind == MARK and 1971 < label.began.year < 3000:
            return label
    raise BadInput(
        f"{path}: this {'trial is cut short or damaged' if MARK in text else 'is not a past trial'}."
    )


def read_past_trial(path: Path) -> TrialRecord:
    text = read_text(path, limits.SAVE_BYTES)
    label = _label_of(path, text)
    with blaming(path):
        referee = find_rules(label.rules)
        try:
            stored = msgspec.json.decode(text, type=_StoredTrial, dec_hook=partial(_read_troop, referee))
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadInput(f"this trial is damaged: {plainly(str(error))}") from None
        record = TrialRecord(
            _trial_of(stored, referee), stored.planned, stored.totals, stored.games, stored.began
        )
        if not _results_fit(record):
            raise BadInput("this trial is damaged: its results do not fit its armies.")
    return record


def _read_troop(referee: Referee, expected: type, fields: object) -> Profile:
    return msgspec.convert(fields, type(referee.roster[0]))


def _trial_of(stored: _StoredTrial, referee: Referee) -> Trial:
    def army_of(army: _StoredArmy) -> Army:
        check_troops(referee, [*army.units, *army.types])
        units = tuple(
            Recruits(
                unit.troop,
                unit.figures,
                unit.files,
                tidy_name(unit.name) if unit.name else None,
                equipment=unit.equipment,
                muster_roll=unit.muster_roll,
            )
            for unit in army.units
        )
        return Army(
            visible(army.name[:100]), referee, units, budget=army.budget, troops=army.troops, types=army.types
        )

    check_troops(referee, [stored.deployment])
    if stored.terrain:
        check_troops(referee, [stored.terrain.pieces, stored.terrain.zones])
        check_troops(referee, [with_zones(stored.terrain, referee.zone_depth)])
    against, *others = map(army_of, stored.opponents)
    return Trial(
        army_of(stored.army),
        against,
        stored.seed,
        visible(stored.bot[:60]),
        visible(stored.against_bot[:60]),
        stored.terrain,
        read_options(stored.options, referee),
        tuple(others),
        deployment=stored.deployment,
        second_opinion=visible(stored.second_opinion[:60]),
        versus=army_of(stored.versus) if stored.versus else None,
    )


def _results_fit(record: TrialRecord) -> bool:
    """Whether every count is possible, and every index names a unit or an opponent that is there."""
    trial, totals = record.trial, record.totals
    versions, opponents = trial.versions, range(len(trial.opponents))
    return (
        all(
            abs(number) <= GREATEST_SUM for number in _numbers_in(msgspec.to_builtins((totals, record.games)))
        )
        and len(totals.tallies) == len(versions)
        and all(map(_tally_fits, versions, totals.tallies))
        and all(len(games) == len(versions) for games in record.games)
        and all(
            game.opponent in opponents and game.score in (0, 0.5, 1)
            for games in record.games
            for game in games
        )
        and all(
            sums.total**2 <= sums.squares * sums.games and 0 <= sums.squares <= sums.games
            for sums in (totals.difference, totals.second_difference)
        )
    )


def _numbers_in(value: object) -> Iterator[float]:
    if isinstance(value, int | float):
        yield value
    elif isinstance(value, dict | list | tuple):
        parts = value.values() if isinstance(value, dict) else value
        for part in parts:
            yield from _numbers_in(part)


def _tally_fits(trial: Trial, tally: Tally) -> bool:
    records = [tally.record, tally.second_opinion]
    for group in tally.by_ground, tally.by_weather, tally.by_start:
        records += group.values()
    records += (totals.record for totals in tally.by_opponent.values())
    return (
        all(count >= 0 for record in records for count in record)
        and (bool(trial.second_opinion) or not tally.second_opinion.games)
        and sorted(tally.by_opponent) == list(range(min(tally.record.games, len(trial.opponents))))
        and _units_fit(trial.army, tally.units, tally.record.games)
        and all(
            _units_fit(trial.opponents[place], totals.enemies, totals.record.games)
            and all(_loss_fits(loss, trial.army, trial.opponents[place]) for loss in totals.losses)
            and all(_loss_fits(loss, trial.opponents[place], trial.army) for loss in totals.enemy_losses)
            for place, totals in tally.by_opponent.items()
        )
    )


def _units_fit(army: Army, totals: UnitTotals, games: int) -> bool:
    counted = 0 < totals.games == games and len(totals.scores) == len(totals.squares) == len(army.units)
    return counted and all(0 <= score.never_fought <= games + 1e-6 for score in totals.scores)


def _loss_fits(loss: Loss, victims: Army, enemies: Army) -> bool:
    killers = victims if loss.cause is Cause.OWN_FIRE else enemies
    named = loss.killer is None or loss.killer in range(len(killers.units))
    return named and loss.victim in range(len(victims.units))
