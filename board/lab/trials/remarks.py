"""What a trial shows, in sentences. Nothing is claimed that luck could well explain."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from board.armies.roster import unit_name
from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.lab.trials import findings
from board.lab.trials.ledger import Cause
from board.lab.trials.record import TrialTotals
from board.lab.trials.tally import Tally, UnitTotals
from board.lab.trials.trial import Trial
from board.lab.win_record import WinRecord, Z
from rules import words

NOTABLE = 30
"""The games that a unit or a group needs before anything is made of it."""
RISK = 0.05
"""The chance that a trial in which no group differs says that one does."""
IDLE = 0.25
"""A unit is said to be idle if it surely sits out more than this share of its games."""
NOTHING_STANDS_OUT = "No unit, opponent, ground or weather stands out by more than luck could explain."
TOO_FEW = f"It takes {NOTABLE} games before any unit, opponent, ground or weather is singled out."
WITHIN_LUCK = "Luck could explain any gap between the two styles."
PLACES = {"opponent": "against {}", "terrain": "on tables of {}", "weather": "in {} weather"}
CAUSE_PHRASES = {
    Cause.SHOT: "to shooting",
    Cause.MELEE: "in melee",
    Cause.ROUT: "by rout",
    Cause.OWN_FIRE: "to its own side's fire",
    Cause.OTHER: "in other ways",
}


class _Kind(NamedTuple):
    """Units that are alike, which differ only by where they stand. Its figures are for one of them."""

    name: str
    points: float
    destroyed: float
    margin: float
    """Half the 95% interval of `destroyed`."""


def styles_disagree(tally: Tally) -> bool:
    return tally.second_opinion.games > 0 and tally.record.differs_from(tally.second_opinion)


def second_opinion(trial: Trial, tally: Tally) -> str:
    """Empty if none has been given."""
    if not tally.second_opinion.games:
        return ""
    first, second = findings.styles(trial, tally)
    rate, games = f"{second.record.win_rate:.0%}", words.count(second.record.games, "game")
    if styles_disagree(tally):
        return (
            f"The two styles disagree: {trial.army.name} wins {first.record.win_rate:.0%} "
            f"with {first.label}, but {rate} with {second.label}. "
            "The result depends on how the armies are led, so trust neither figure alone."
        )
    return (
        f"A second opinion, with {second.label}, gives {rate} in {games} "
        f"({findings.interval_text(second.record)}). {WITHIN_LUCK}"
    )


def of_comparison(trial: Trial, totals: TrialTotals) -> list[str]:
    """The verdict on two versions of a list, any second opinion of it, and how the two differ."""
    first, second = (version.army for version in trial.versions)
    said = _verdict(trial, totals), _second_verdict(trial, totals), _changes(first, second)
    return list(filter(None, said))


def _verdict(trial: Trial, totals: TrialTotals) -> str:
    """Which of two versions of a list is the better, if that is known."""
    first, second = (version.army.name for version in trial.versions)
    difference = totals.difference
    if not difference.is_clear:
        verdict = "Neither is shown to be better"
    else:
        verdict = f"{first if difference.mean > 0 else second} is the better"
    return (
        f"{verdict}. Over the same {words.count(difference.games, 'game')}, "
        f"{first} less {second} is {findings.difference_text(difference)}."
    )


def comparisons_disagree(totals: TrialTotals) -> bool:
    return totals.second_difference.games > 0 and totals.difference.differs_from(totals.second_difference)


def _second_verdict(trial: Trial, totals: TrialTotals) -> str:
    """The second opinion of the difference between two versions. Empty if none has been given."""
    if not totals.second_difference.games:
        return ""
    style = findings.styles(trial, totals.tallies[0])[1].label
    found = f"With {style}, it is {findings.difference_text(totals.second_difference)}."
    if comparisons_disagree(totals):
        return f"The two styles disagree about the difference. {found}"
    return f"{found} {WITHIN_LUCK}"


def _changes(army: Army, other: Army) -> str:
    """The units that only one of two lists has."""
    own, theirs = (Counter(map(_described, version.units)) for version in (army, other))
    only = ((army.name, own - theirs), (other.name, theirs - own))
    said = [f"Only {name} has {words.listed(list(units.elements()))}." for name, units in only if units]
    return " ".join(said) or "The two lists have the same units."


def _described(unit: Recruits) -> str:
    return f"{unit_name(unit)} in {words.count(unit.files, 'file')}" if unit.files else unit_name(unit)


def how_it_loses(tally: Tally) -> str:
    """Where the points went in the games that were lost. Empty if none was."""
    total, defeats = sum(tally.lost_in_defeats.values()), tally.record.losses
    if not total:
        return ""
    causes = sorted(tally.lost_in_defeats.items(), key=lambda pair: -pair[1])
    shares = [f"{words.percent(points / total)} {CAUSE_PHRASES[cause]}" for cause, points in causes]
    late = f" ({tally.defeats_at_limit:,} at the turn limit)" if tally.defeats_at_limit else ""
    return f"In {words.count(defeats, 'defeat')}{late}, its losses were {words.listed(shares)}."


def displacement(tally: Tally) -> str:
    """Empty if the player's deployment was always kept, or there is none."""
    if not tally.displaced:
        return ""
    return (
        f"In {tally.displaced:,} of {words.count(tally.record.games, 'game')}, some unit could not stand "
        "where your deployment puts it, and stood where there was room."
    )


def highlights(trial: Trial, tally: Tally) -> list[str]:
    """What stands out, in a sentence each."""
    if tally.record.games < NOTABLE:
        return []
    return [
        *_values(trial.army, tally.units),
        *_deadliest(trial, tally),
        *_idle(trial, tally),
        *_groups(trial, tally),
    ]


def why_no_highlights(tally: Tally) -> str:
    return TOO_FEW if tally.record.games < NOTABLE else NOTHING_STANDS_OUT


def _kinds(army: Army, totals: UnitTotals) -> list[_Kind]:
    """The mean of their margins is never less than the margin of their mean."""
    places = defaultdict[Recruits, list[int]](list)
    for place, unit in enumerate(army.units):
        places[Recruits(unit.troop, unit.figures)].append(place)
    means, errors = totals.means, totals.errors
    return [
        _Kind(
            f"each unit of {unit_name(unit)}" if alike[1:] else unit_name(army.units[alike[0]]),
            unit.troop.price(unit.figures),
            fmean(means[place].destroyed for place in alike),
            Z * fmean(errors[place] for place in alike),
        )
        for unit, alike in places.items()
    ]


def _clear_leader(scores: dict[_Kind, tuple[float, float]]) -> _Kind | None:
    """Of several, each with a score and its margin, the one whose interval is above all the others'."""
    if len(scores) < 2:
        return None
    leader = max(scores, key=scores.__getitem__)
    score, margin = scores[leader]
    rivals = (sum(scores[kind]) for kind in scores if kind is not leader)
    return leader if score - margin > max(rivals) + 1e-9 else None


def _values(army: Army, totals: UnitTotals) -> Iterator[str]:
    kinds = [kind for kind in _kinds(army, totals) if kind.points]
    for label, sign in ("Best", 1), ("Worst", -1):
        values = {kind: (sign * kind.destroyed / kind.points, kind.margin / kind.points) for kind in kinds}
        if kind := _clear_leader(values):
            yield f"{label} value: {kind.name}, destroying {kind.destroyed:.0f} points for {kind.points:g}."


def _deadliest(trial: Trial, tally: Tally) -> Iterator[str]:
    if trial.others:
        return
    kinds = _kinds(trial.against, tally.against(0).enemies)
    if kind := _clear_leader({kind: (kind.destroyed, kind.margin) for kind in kinds}):
        yield f"Its deadliest enemy: {kind.name}, destroying {kind.destroyed:.0f} points a game."


def _idle(trial: Trial, tally: Tally) -> Iterator[str]:
    games, idle = tally.record.games, []
    for row in findings.unit_rows(trial.army, tally.units.means):
        sat_out = round(row.never_fought * games)
        if row.points and WinRecord(sat_out, games - sat_out).interval[0] > IDLE:
            idle.append(f"{row.name} in {words.percent(row.never_fought)} of games")
    if idle:
        yield f"Never fought: {words.listed(idle)}."


def _groups(trial: Trial, tally: Tally) -> Iterator[str]:
    """Each is held against the rest of the games. The risk is shared among all that are looked at."""
    looked_at = [
        (group, name, record)
        for group, rows in findings.groups(trial, tally).items()
        for name, record in rows
        if NOTABLE <= record.games <= tally.record.games - NOTABLE
    ]
    for group, name, record in looked_at:
        rest = tally.record.without(record)
        if record.differs_from(rest, RISK / len(looked_at)):
            named = name if group in ("opponent", "start") else name.lower()
            where = PLACES.get(group, "{}").format(named).replace("tables of open", "open tables")
            way = "better" if record.win_rate > rest.win_rate else "worse"
            yield f"It does {way} {where[0].lower()}{where[1:]}: {words.percent(record.win_rate)}."
