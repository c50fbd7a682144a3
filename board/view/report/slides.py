"""A lesson, or some turns of a battle, cut into slides for a page or a GIF."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from board.engine.display import PossibleAttack
from board.engine.events import Event
from board.engine.state import State
from board.lessons.exhibits import Exhibit
from board.lessons.script import PlayedStep, Script
from board.review.record import BattleRecord, Moment, TurnRange
from board.review.remains import Remains, remains_of
from board.table.geometry import Bounds, bounds_of
from board.view.report.stage import MARGIN, ground_covered

MOST_SLIDES = 100
"""Turns that would take more get a slide for each phase, and not for each roll."""


class Slide(NamedTuple):
    title: str
    caption: str
    moments: Sequence[Moment]
    end: State
    remains: Remains
    """Those that lay on the table before it."""
    ground: Bounds
    """What the camera takes in."""
    chosen: str = ""
    odds: PossibleAttack | str | None = None
    step: PlayedStep | None = None
    """For its arrows."""
    exhibit: Exhibit | None = None

    @property
    def log(self) -> list[Event]:
        return [moment.event for moment in self.moments if moment.event.headline and moment.event.side]


class Slideshow(NamedTuple):
    title: str
    slides: list[Slide]


def lesson_slides(script: Script) -> Slideshow:
    terrain, slides = script.opening.setup.terrain, []
    remains: Remains = ()
    counted = 0
    for played in script.played_steps:
        for at in range(counted, played.start):
            remains += remains_of(script.events[at], script.state_at(at), script.state_at(at + 1))
        counted = played.start
        slides.append(
            Slide(
                played.title or script.title,
                played.caption,
                list(script.moments(played)),
                script.state_at(played.end),
                remains,
                bounds_of(played.look, MARGIN) if played.look else (0, 0, terrain.width, terrain.height),
                played.chosen,
                played.odds,
                played,
                played.exhibit,
            )
        )
    return Slideshow(script.title, slides)


def turn_slides(record: BattleRecord, turns: TurnRange) -> Slideshow:
    """An opening slide, and then one for each roll and for the moves between."""
    earlier = [moment for turn in record.turns if turn.number < turns.first for moment in turn.moments]
    moments = record.moments_in(turns)
    start = moments[0].after
    ground = ground_covered((moment.after for moment in moments), start)
    remains = tuple(found for moment in earlier for found in moment.remains)
    slides = [Slide(f"The start of turn {turns.first}", "", (), start, remains, ground)]
    phases = [list(phase) for _, phase in groupby(moments, key=lambda moment: moment.before.clock)]
    groups = [group for phase in phases for group in _by_roll(phase)]
    for group in groups if sum(map(_is_told, groups)) <= MOST_SLIDES else phases:
        told = [moment for moment in group if moment.event.headline and moment.event.side]
        if told:
            first, more = told[0].event, len(told) - 1
            title = f"{first.headline}, and {more} more" if more else first.headline
            caption = first.gist[:1].upper() + first.gist[1:]
            slides.append(Slide(title, caption, group, told[-1].after, remains, ground))
        remains += tuple(found for moment in group for found in moment.remains)
    return Slideshow(f"{record.end.setup.title}, {turns}", slides)


def _is_told(moments: Sequence[Moment]) -> bool:
    return any(moment.event.headline and moment.event.side for moment in moments)


def _by_roll(moments: Sequence[Moment]) -> Iterator[list[Moment]]:
    """Each roll by itself, and the events between two rolls together."""
    for rolled, run in groupby(moments, key=lambda moment: bool(moment.event.rolls)):
        if rolled:
            yield from ([moment] for moment in run)
        else:
            yield list(run)
