"""What mattered in a battle, in a few sentences."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from board.engine.events import Fell, Marched, Plotted, Swept
from board.engine.state import Unit
from board.lab.trials.ledger import DamageLedger
from board.review.luck import luck_of, throws_in
from board.review.record import BattleRecord, Moment, RecordedTurn, Viewer
from board.table.sides import Side
from rules import words

MOST_EVENTS = 6
"""The most events that are reported of one turn."""
SPELL_WEIGHT = 10
"""The weight, in points, of a spell that kills nobody."""
LONG_ODDS = 0.1
"""A roll is worth a mention if the chance of one so extreme is less than this."""


class Remark(NamedTuple):
    """A sentence of a battle report, and the side that it is about."""

    side: Side | None
    text: str
    title: str = ""


def _sentence(moment: Moment) -> str:
    text = ": ".join(filter(None, (moment.event.headline, moment.event.outcome)))
    return text if text.endswith(("!", ".")) else f"{text}."


def _struck(moment: Moment) -> list[Unit]:
    """For each figure under a blast, its unit."""
    points = [at for cue in moment.event.cues if isinstance(cue, Swept) for at in cue.struck]
    names = (moment.before.base_index.nearest(at, 0.1) for at in points)
    return [moment.before.units[name] for name in names if name]


def _weight(moment: Moment) -> float:
    """How much an event matters, in points. A blast counts even if its dead are taken off later."""
    swept = [cue for cue in moment.event.cues if isinstance(cue, Swept)]
    blast = sum(moment.before.troop(unit).cost for unit in _struck(moment))
    magic = any(cue.tint != "fire" and not cue.struck for cue in swept)
    return max(sum(map(abs, moment.costs.values())), blast, SPELL_WEIGHT if magic else 0)


def _cause(moment: Moment, side: Side, moments: Sequence[Moment]) -> Moment | None:
    """For losses that are taken off with no dice, the enemy's last blow at a side's fallen in that turn."""
    fallen = {cue.unit for cue in moment.event.cues if isinstance(cue, Fell)}
    victims = fallen & {unit.id for unit in moment.before.army(side)}
    earlier = takewhile(lambda other: other is not moment, moments)
    this_turn = [other for other in earlier if other.after.clock.turn == moment.after.clock.turn]
    for other in reversed(this_turn):
        were, are = other.before.units, other.after.units
        hurt = _hits(other) and any(are.get(name) != were.get(name) for name in victims)
        if hurt or victims & {unit.id for unit in _struck(other)}:
            return other
    return None


def _points(points: float) -> str:
    return words.count(round(points, 1), "point")


def losses_in(turn: RecordedTurn) -> str:
    """A sentence that gives each side's losses in a turn."""
    losses = [
        f"{side.label} loses {words.figures(fallen)}"
        for side in Side
        if (fallen := sum(moment.fallen(side) for moment in turn.moments))
    ]
    return f"{words.listed(losses)}." if losses else "No figure falls."


def key_events_of(turn: RecordedTurn) -> list[Remark]:
    """A turn's costliest events, in order; or if nothing was hurt its rolls, or else its moves."""
    logged = [
        moment
        for moment in turn.moments
        if moment.event.headline and moment.event.side and not moment.after.result
    ]
    harmful = [moment for moment in logged if _weight(moment) or _hits(moment)]
    rolled = [moment for moment in logged if any(throws_in(moment))]
    moved = [
        moment for moment in logged if any(isinstance(cue, Marched | Plotted) for cue in moment.event.cues)
    ]
    candidates = list(enumerate(harmful or rolled or moved))
    chosen = sorted(
        candidates, key=lambda numbered: (_weight(numbered[1]), _hits(numbered[1])), reverse=True
    )[:MOST_EVENTS]
    return [Remark(moment.event.side, _sentence(moment)) for _, moment in sorted(chosen)]


def _hits(moment: Moment) -> int:
    return sum(throw.result for throw in throws_in(moment) if throw.attack)


def highlights(record: BattleRecord) -> list[Remark]:
    logged = [moment for moment in record.moments if moment.event.headline and moment.event.side]
    found = (
        _first_blood(logged),
        _heaviest_loss(record.moments),
        _turning_point(record),
        _longest_odds(logged),
        _deadliest(record),
    )
    return [remark for remark in found if remark]


def _dated(moment: Moment) -> str:
    return f"Turn {moment.after.clock.turn}. {_sentence(moment)}"


def _first_blood(logged: Sequence[Moment]) -> Remark | None:
    moment = next(
        (other for other in logged if _hits(other) or _struck(other) or any(map(other.fallen, Side))), None
    )
    return Remark(moment.event.side, _dated(moment), "First blood") if moment else None


def _heaviest_loss(moments: Sequence[Moment]) -> Remark | None:
    blows = [(moment, side) for moment in moments for side, cost in moment.costs.items() if cost > 0]
    if not blows:
        return None
    moment, side = max(blows, key=lambda blow: blow[0].costs[blow[1]])
    cause = None if moment.event.rolls else _cause(moment, side, moments)
    story = [
        f"Turn {moment.after.clock.turn}.",
        *(_sentence(other) for other in (cause, moment) if other and other.event.headline),
    ]
    story.append(f"That cost {side.label} {_points(moment.costs[side])}.")
    return Remark(side, " ".join(story), "The heaviest loss")


def _turning_point(record: BattleRecord) -> Remark | None:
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
    shares = f"{words.percent(own[at])} of its army standing against {words.percent(other[at])}"
    if words.percent(own[at]) == words.percent(other[at]):
        shares = f"{words.percent(own[at])} of its army standing against a little less"
    text = (
        f"Turn {record.turns[at].number}. {winner.label} {'came from behind' if comeback else 'went ahead'} "
        f"for good, with {shares}."
    )
    return Remark(winner, text, "The turning point")


def _longest_odds(logged: Sequence[Moment]) -> Remark | None:
    odds = [
        (float(tail.sum()), moment, throw.side, how)
        for moment in logged
        for throw in throws_in(moment)
        for tail, how in ((throw.chances[throw.result :], "well"), (throw.chances[: throw.result + 1], "ill"))
    ]
    if not odds or (longest := min(odds, key=lambda odd: odd[0]))[0] >= LONG_ODDS:
        return None
    chance, moment, side, how = longest
    text = f"{_dated(moment)} {side.label}'s dice fall so {how} about once in {1 / chance:,.0f} throws."
    return Remark(side, text, "The longest odds")


def _deadliest(record: BattleRecord) -> Remark | None:
    """The unit that destroyed most. It is withheld from a viewer to whom it could betray an illusion."""
    if record.has_secrets and record.viewer is not Viewer.REFEREE:
        return None
    ledger = DamageLedger(record.battle.opening, record.battle.events)
    units, destroyed = ledger.fielded, ledger.destroyed()
    best = max(
        (unit for unit in units.values() if destroyed.get(unit.id)),
        key=lambda unit: destroyed[unit.id],
        default=None,
    )
    if best is None:
        return None
    name = f"{best.side.label}'s {best.name.removeprefix(best.side.label + ' ')}"
    luck = luck_of(
        throw
        for moment in record.moments
        for throw in throws_in(moment)
        if throw.attack and throw.roller == best.id
    )
    dice = ""
    if luck.got:
        expected = words.average(luck.expected)
        dice = f", with {words.count(luck.got, 'hit')} where {expected} were to be expected"
    return Remark(best.side, f"{name} destroyed {_points(destroyed[best.id])}{dice}.", "The deadliest")
