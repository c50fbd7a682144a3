"""What mattered in a battle, in a few sentences."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from board.engine.events import Marched
from board.lab.review.luck import luck_of, throws_in
from board.lab.review.record import Moment, Record, Turn
from board.table.sides import Side
from rules import words

MOST_DEEDS = 5
"""Told of one turn."""
LONG_ODDS = 0.1
"""A roll is worth a mention if the chance of one so extreme is less than this."""


class Remark(NamedTuple):
    side: Side | None
    text: str
    title: str = ""


def _sentence(moment: Moment) -> str:
    text = ": ".join(filter(None, (moment.event.headline, moment.event.outcome)))
    return text if text.endswith(("!", ".")) else f"{text}."


def _weight(moment: Moment) -> float:
    return sum(map(abs, moment.costs.values()))


def _points(points: float) -> str:
    return words.count(round(points, 1), "point")


def toll_of(turn: Turn) -> str:
    tolls = [
        f"{side.label} loses {words.figures(fallen)}"
        for side in Side
        if (fallen := sum(moment.fallen(side) for moment in turn.moments))
    ]
    return f"{words.listed(tolls)}." if tolls else "No figure falls."


def deeds_of(turn: Turn) -> list[Remark]:
    """The costliest events, in their order. A bloodless turn has its rolls, or else its moves."""
    told = [it for it in turn.moments if it.event.headline and it.event.side and not it.after.result]
    harmful = [it for it in told if _weight(it) or _hits(it)]
    rolled = [it for it in told if any(throws_in(it))]
    moved = [it for it in told if any(isinstance(cue, Marched) for cue in it.event.cues)]
    worthy = list(enumerate(harmful or rolled or moved))
    chosen = sorted(worthy, key=lambda it: (_weight(it[1]), _hits(it[1])), reverse=True)[:MOST_DEEDS]
    return [Remark(moment.event.side, _sentence(moment)) for _, moment in sorted(chosen)]


def _hits(moment: Moment) -> int:
    return sum(throw.result for throw in throws_in(moment) if throw.attack)


def highlights(record: Record) -> list[Remark]:
    told = [it for it in record.moments if it.event.headline and it.event.side]
    found = _first_blood(told), _heaviest(told), _turning_point(record), _longest_odds(told), _deadliest(told)
    return [remark for remark in found if remark]


def _dated(moment: Moment) -> str:
    return f"Turn {moment.after.clock.turn}. {_sentence(moment)}"


def _first_blood(told: Sequence[Moment]) -> Remark | None:
    moment = next((it for it in told if _hits(it) or any(map(it.fallen, Side))), None)
    return Remark(moment.event.side, _dated(moment), "First blood") if moment else None


def _heaviest(told: Sequence[Moment]) -> Remark | None:
    blows = [(moment, side) for moment in told for side, cost in moment.costs.items() if cost > 0]
    if not blows:
        return None
    moment, side = max(blows, key=lambda blow: blow[0].costs[blow[1]])
    text = f"{_dated(moment)} That cost {side.label} {_points(moment.costs[side])}."
    return Remark(side, text, "The heaviest loss")


def _turning_point(record: Record) -> Remark | None:
    """The turn from which the winner always had the greater share of its army standing."""
    winner = record.end.result.winner if record.end.result else None
    if winner is None:
        return None
    own, other = (
        [points / (line[0] or 1) for points in line] for line in map(record.strength, (winner, winner.other))
    )
    if own[-1] <= other[-1]:
        return Remark(winner, f"{winner.label} won without the better of the fighting.", "Against the run")
    at = 1 + max((at for at in range(len(own)) if own[at] <= other[at]), default=-1)
    comeback = any(mine < theirs for mine, theirs in zip(own[:at], other, strict=False))
    text = (
        f"Turn {record.turns[at].number}. {winner.label} {'came from behind' if comeback else 'went ahead'} "
        f"for good, with {own[at]:.0%} of its army standing against {other[at]:.0%}."
    )
    return Remark(winner, text, "The turning point")


def _longest_odds(told: Sequence[Moment]) -> Remark | None:
    odds = [
        (float(tail.sum()), moment, throw.side, how)
        for moment in told
        for throw in throws_in(moment)
        for tail, how in ((throw.chances[throw.result :], "well"), (throw.chances[: throw.result + 1], "ill"))
    ]
    if not odds or (longest := min(odds, key=lambda it: it[0]))[0] >= LONG_ODDS:
        return None
    chance, moment, side, how = longest
    text = f"{_dated(moment)} {side.label}'s dice fall so {how} about once in {1 / chance:,.0f} throws."
    return Remark(side, text, "The longest odds")


def _deadliest(told: Sequence[Moment]) -> Remark | None:
    attacks = [
        (it.before.units[throw.roller], throw) for it in told for throw in throws_in(it) if throw.attack
    ]
    hits = Counter[str]()
    for unit, throw in attacks:
        hits[unit.id] += throw.result
    if not hits.total():
        return None
    best = max((unit for unit, _ in attacks), key=lambda unit: hits[unit.id])
    luck = luck_of(throw for unit, throw in attacks if unit.id == best.id)
    text = (
        f"{best.side.label}'s {best.name.removeprefix(best.side.label + ' ')}: "
        f"{words.count(luck.got, 'hit')}, where {luck.expected:.1f} were to be expected."
    )
    return Remark(best.side, text, "The deadliest")
