"""The numbers in a caption. Each is named in braces, and comes from what the engine did."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from board.engine.display import PossibleAttack
from board.engine.events import Event, Fell
from board.engine.games import referee_of
from board.engine.state import State, Unit
from board.files.names import key_of
from board.lessons.directions import find_unit
from board.review.campaign_losses import CampaignFate, in_creatures
from board.table.contact import distance
from board.table.errors import BadInput
from rules import words
from rules.book_of_war import numbers as book_of_war
from rules.chainmail import numbers as chainmail
from rules.fantasy import tables as fantasy
from rules.man import tables as man
from rules.pools import TO_ROLL, Check, Contest, Hits, Line, Lookup
from rules.procedure import Rolled
from rules.troop import Troop

LENGTHS = frozenset({"move", "range", "charge"})
"""The columns of a troop type that are inches."""
RULEBOOKS: dict[str, tuple[Struct, ...]] = {
    "book-of-war": (book_of_war.NUMBERS, book_of_war.EDITIONS[2011]),
    "book-of-war-2023": (book_of_war.NUMBERS, book_of_war.EDITIONS[2023]),
    "chainmail": (fantasy.NUMBERS, chainmail.NUMBERS),
    "chainmail-man": (fantasy.NUMBERS, chainmail.NUMBERS, man.NUMBERS),
}


class Facts(NamedTuple):
    """What is known at one point of a lesson."""

    opening: State
    state: State
    events: Sequence[Event] = ()
    """The events of this step."""
    odds: PossibleAttack | str | None = None
    others: Mapping[str, str] = {}

    def fill(self, caption: str) -> str:
        """The caption, with each name in braces replaced by its value."""
        return re.sub(r"\{([^{}]*)\}", lambda found: self._fact(found[1].strip()), " ".join(caption.split()))

    def _fact(self, name: str) -> str:
        if name in self.others:
            return self.others[name]
        subject, _, detail = name.rpartition(".")
        if not subject and " to " in name:
            one, other = (find_unit(self.state, end).block for end in name.split(" to ", 1))
            return words.inches(distance(one, other))
        known = self._about(subject or "1")
        if found := {key_of(key): value for key, value in known.items()}.get(key_of(detail)):
            return found
        raise BadInput(f"{{{name[:80]}}} is not known. There is {words.listed(list(known), 'or')}.")

    def _about(self, subject: str) -> dict[str, str]:
        if subject.isdecimal():
            rolls = [rolled for event in self.events for rolled in event.rolls]
            if len(subject) > 3 or not 0 < int(subject) <= len(rolls):
                raise BadInput(
                    f"a caption speaks of roll {subject}, but has {words.count(len(rolls), 'roll')}."
                )
            return _of_roll(rolls[int(subject) - 1])
        if subject == "odds":
            return _of_odds(self.odds)
        if subject == "rules":
            return _of_rules(self.state)
        if subject.lower() in ("red", "blue"):
            side = next(side for side in self.state.setup.armies if side == subject.lower())
            return {"points": f"{self.state.points(side):g}"}
        return self._of_unit(find_unit(self.opening, subject))

    def _of_unit(self, mustered: Unit) -> dict[str, str]:
        unit, troop = self.state.units.get(mustered.id), self.opening.troop(mustered)
        assert isinstance(troop, Troop)
        facts: dict[str, str] = {}
        for column, value in asdict(troop).items():
            if column in LENGTHS:
                facts |= {column: words.inches(value), f"half_{column}": words.inches(value / 2)}
            elif isinstance(value, int | float) and not isinstance(value, bool):
                facts[column] = f"{value:g}"
        cues = (cue for event in self.events for cue in event.cues)
        lost = sum(cue.figures for cue in cues if isinstance(cue, Fell) and cue.unit == mustered.id)
        facts |= {"figures": f"{unit.figures if unit else 0}", "lost": f"{lost}"}
        each = troop.creatures_per_figure(self.state.setup.options)
        creatures = mustered.muster_roll.head_count or mustered.mustered * each
        facts["creatures"] = f"{creatures}"
        if unit:
            figures = {CampaignFate.FALLEN: unit.mustered - unit.figures, CampaignFate.STANDING: unit.figures}
            wounds = referee_of(self.state).wounds(self.state, unit)
            fallen = in_creatures(figures, each, wounds, creatures)[CampaignFate.FALLEN]
            facts |= {
                "fallen": f"{fallen}",
                "living": f"{creatures - fallen}",
                "files": f"{unit.block.files}",
                "hits": f"{unit.hits}",
                "moved": words.inches(unit.spent),
            }
        return facts


def _of_roll(rolled: Rolled) -> dict[str, str]:
    pool, total = rolled.roll.pools[0], sum(rolled.faces)
    facts = {"dice": f"{len(rolled.faces)}", "hits": f"{rolled.result}", "rolled": f"{total}"}
    facts["total"] = f"{total + pool.bonus}"
    if isinstance(pool, Hits | Check | Lookup):
        facts |= {"score": f"{pool.score}", "need": f"{pool.need}"}
    if isinstance(pool, Contest):
        facts["beat"] = f"{pool.score - 1}"
    if isinstance(pool, Check):
        facts["chance"] = words.percent(rolled.roll.chances().get(1, 0.0))
    return facts | {
        f"bonus{at}": words.signed(modifier.value) for at, modifier in enumerate(pool.modifiers, start=1)
    }


def _of_lines(lines: Sequence[Line]) -> dict[str, str]:
    return {line.label: line.value.removesuffix(TO_ROLL) for line in lines if line.value}


def _of_odds(odds: PossibleAttack | str | None) -> dict[str, str]:
    if odds is None:
        raise BadInput('a caption speaks of the odds, but its step has no "odds".')
    if isinstance(odds, str):
        return {"refusal": odds}
    losses = odds.forecast.loss_odds[0]
    return _of_lines(odds.forecast.lines) | {
        "expected": f"{losses.expected:.1f}",
        "broken": words.percent(losses.broken),
    }


def _of_rules(state: State) -> dict[str, str]:
    referee = referee_of(state)
    numbers = {name: value for table in RULEBOOKS[referee.name] for name, value in asdict(table).items()}
    facts = {
        name: f"{value:g}".replace("-", "−")
        for name, value in numbers.items()
        if isinstance(value, int | float)
    }
    return facts | {"inch": f"{referee.inch_stands_for[0]:g} {referee.inch_stands_for[1]}"}
