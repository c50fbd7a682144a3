"""Lessons: a scenario with steps, each of which has a caption, and orders and dice for the engine."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

import tomli_w
from msgspec import Meta, Struct, to_builtins

from board.engine.battle import Battle
from board.files.forms import filled, read_toml
from board.files.kinds import FileKind, expecting
from board.files.locations import Location
from board.files.names import tidy_name
from board.files.own_troops import troop_file
from board.files.saves import read_save
from board.files.scenarios import Scenario, scenario_of
from board.files.sheets import visible
from board.files.text import opened
from board.limits import MOST_STEPS
from board.read_file import PACK_SUFFIX
from board.table.errors import BadInput, blaming

LESSONS = Location("lesson", "assets", "lessons", (".toml", PACK_SUFFIX))

Inches = Annotated[float, Meta(ge=0, le=10_000)]
Place = str | tuple[Inches, Inches]
"""A unit's name, or a point on the table."""
Arrow = Annotated[tuple[tuple[Inches, Inches], ...], Meta(min_length=2, max_length=1_000)]
LONGEST_CAPTION, LONGEST_TITLE, MOST_DIRECTIONS = 700, 80, 100
Caption = Annotated[str, Meta(max_length=LONGEST_CAPTION)]


class TenMen(Struct, frozen=True, forbid_unknown_fields=True):
    """One figure's attack on another, man by man."""

    armor: str
    round: Annotated[int, Meta(ge=0)] = 0


class Step(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    say: Caption
    title: Annotated[str, Meta(max_length=LONGEST_TITLE)] = ""
    ask: Caption = ""
    """What a learner is told to do, in order to give the last of `do`."""
    do: Annotated[tuple[str, ...], Meta(max_length=MOST_DIRECTIONS)] = ()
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
    arrows: Annotated[tuple[Arrow, ...], Meta(max_length=100)] = ()
    """Each is drawn through some points on the table."""
    choose: str = ""
    odds: tuple[str, str] | None = None
    duels: Annotated[tuple[tuple[str, str], ...], Meta(max_length=4)] = ()
    ten_men: TenMen | None = None
    many_fights: Annotated[int, Meta(ge=0, le=100_000)] = 0
    worksheet: str = ""
    """A unit whose stat block is shown, with the rule behind each of its numbers."""
    cut: bool = False
    """Its orders are given, but it is not shown."""


class _Script(Struct):
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=MOST_STEPS)]
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 1
    number: int = 0


class _Start(Struct, forbid_unknown_fields=True):
    """What a lesson that begins from a save has, in place of a scenario."""

    start: str
    name: str = ""
    about: str = ""


class Lesson(NamedTuple):
    scenario: Scenario
    steps: tuple[Step, ...]
    seed: int
    number: int
    """Its place in the list of lessons."""
    start: Battle | None = None
    """The battle from whose end it goes on, if it does not begin with its scenario's opening."""


def lesson_from(
    start: Battle, steps: Sequence[Step], title: str, about: str = "", source: str = ""
) -> Lesson:
    """A lesson that goes on from a battle. Its scenario has no armies, and only says what it is."""
    terrain = start.state.setup.terrain
    scenario = Scenario(title, start.referee, terrain, armies={}, about=about, source=source)
    return Lesson(scenario, tuple(steps), seed=1, number=0, start=start)


def read_lesson(path: Path) -> Lesson:
    with opened(path) as main:
        return _lesson_in(main)


def _lesson_in(path: Path) -> Lesson:
    input_warnings: list[str] = []
    with expecting(path, FileKind.LESSON, FileKind.SCENARIO):
        tables = read_toml(path, FileKind.LESSON, input_warnings)
    own = {key: tables.pop(key) for key in _Script.__struct_fields__ if key in tables}
    with blaming(path):
        if "steps" not in own:
            raise BadInput("this is not a lesson: it has no [[steps]].")
        for number, step in enumerate(own["steps"] if isinstance(own["steps"], list) else (), start=1):
            with blaming(f"step {number}"):
                filled(Step, step)
        script = filled(_Script, own)
        if all(step.cut for step in script.steps):
            raise BadInput("every step of this lesson is cut.")
        if "start" in tables:
            head = filled(_Start, tables)
            start = read_save(troop_file(path.parent, head.start)).battle
            if start.state.asking:
                raise BadInput("its save is waiting for an answer. Save the battle between two orders.")
            title = tidy_name(head.name or path.stem)
            return lesson_from(start, script.steps, title, visible(head.about), str(path))
    return Lesson(scenario_of(tables, path, input_warnings), script.steps, script.seed, script.number)


@cache
def bundled_lessons() -> Mapping[str, Lesson]:
    """By name, in the order in which they are best taken."""
    lessons = {name: read_lesson(path) for name, path in LESSONS.bundled().items()}
    return dict(sorted(lessons.items(), key=lambda numbered: numbered[1].number))


def steps_text(steps: Sequence[Step]) -> str:
    """The steps as TOML, to follow a lesson's other keys."""
    return "".join(f"\n[[steps]]\n{tomli_w.dumps(to_builtins(step))}" for step in steps)
