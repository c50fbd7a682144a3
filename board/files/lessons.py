"""Lessons: a scenario with steps, each of which has a caption, and orders and dice for the engine."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from board.files.forms import filled, read_toml
from board.files.kinds import FileKind, expecting
from board.files.locations import Location
from board.files.scenarios import Scenario, scenario_of
from board.files.text import opened
from board.limits import MOST_STEPS
from board.read_file import PACK_SUFFIX
from board.table.errors import BadInput, blaming

LESSONS = Location("lesson", "assets", "lessons", (".toml", PACK_SUFFIX))

Inches = Annotated[float, Meta(ge=0, le=10_000)]
Place = str | tuple[Inches, Inches]
"""A unit's name, or a point on the table."""
Caption = Annotated[str, Meta(max_length=700)]


class TenMen(Struct, frozen=True, forbid_unknown_fields=True):
    """One figure's attack on another, man by man."""

    armor: str
    round: Annotated[int, Meta(ge=0)] = 0


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    say: Caption
    title: Annotated[str, Meta(max_length=80)] = ""
    ask: Caption = ""
    """What a learner is told to do, in order to give the last of `do`."""
    do: Annotated[tuple[str, ...], Meta(max_length=100)] = ()
    dice: tuple[str, ...] = ()
    """The faces of each roll in turn."""
    answers: tuple[str, ...] = ()
    until: str = ""
    """The log entry that has these words, and all that follows it, wait for the next step."""
    expect: tuple[str, ...] = ()
    """Words that the step's log must have."""
    look: tuple[Place, ...] | None = None
    """None leaves the camera where it is, and nothing at all shows the whole table."""
    point: tuple[Place, ...] = ()
    choose: str = ""
    odds: tuple[str, str] | None = None
    duels: Annotated[tuple[tuple[str, str], ...], Meta(max_length=4)] = ()
    ten_men: TenMen | None = None
    many_fights: Annotated[int, Meta(ge=0, le=100_000)] = 0


class _Script(Struct):
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=MOST_STEPS)]
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 1
    number: int = 0


class Lesson(NamedTuple):
    scenario: Scenario
    steps: tuple[Step, ...]
    seed: int
    number: int
    """Its place in the list of lessons."""


def read_lesson(path: Path) -> Lesson:
    with opened(path) as main:
        return _lesson_in(main)


def _lesson_in(path: Path) -> Lesson:
    doubts: list[str] = []
    with expecting(path, FileKind.LESSON, FileKind.SCENARIO):
        tables = read_toml(path, FileKind.LESSON, doubts)
    own = {key: tables.pop(key) for key in _Script.__struct_fields__ if key in tables}
    with blaming(path):
        if "steps" not in own:
            raise BadInput("this is not a lesson: it has no [[steps]].")
        for number, step in enumerate(own["steps"] if isinstance(own["steps"], list) else (), start=1):
            with blaming(f"step {number}"):
                filled(Step, step)
        script = filled(_Script, own)
    return Lesson(scenario_of(tables, path, doubts), script.steps, script.seed, script.number)


@cache
def bundled_lessons() -> Mapping[str, Lesson]:
    """By name, in the order in which they are best taken."""
    lessons = {name: read_lesson(path) for name, path in LESSONS.bundled().items()}
    return dict(sorted(lessons.items(), key=lambda numbered: numbered[1].number))
