"""Every place that the window can go to, with what it needs to open there.

A screen opens another with `app.go(route)`, or gives a button `app.link(route)`, and never imports it.

To add a screen:

1. Write a subclass of `Screen`.
2. Add a route for it here, and list that in `Route`.
3. Add its case to `router.open_route`. mypy fails until you have.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from board.engine.games import DEFAULT_RULES
from board.files.armies import Army
from board.files.guard import GuardedFile
from board.files.joust_saves import JoustGame
from board.files.lessons import Lesson
from board.files.saves import Game, Saved
from board.files.scenarios import Scenario
from board.lessons.recording import Retake
from board.lessons.script import Script
from board.review.record import Viewer

Callback = Callable[[], object]
"""What a button does."""


class KeptBuilder(Protocol):
    """An army builder that the trials screen can return to, as the player left it."""

    trials: "KeptTrials | None"

    def resume(self) -> None:
        """Shows the builder again."""

    def show_swap(self, before: Army, after: Army) -> None:
        """Shows the builder, with a change to the list that a trial proposed."""

    def protect_list(self, action: Callback) -> None:
        """Calls `action`, first asking the player if that would lose the list."""


class KeptTrials(Protocol):
    """A trials screen that the army builder can return to, with its opponents and its seed."""

    builder: KeptBuilder | None

    def resume_with(self, army: Army) -> bool:
        """Shows the trials again, for this list. Returns False instead if they are of another game."""


@dataclass(frozen=True)
class ToMenu:
    """The main menu."""


@dataclass(frozen=True)
class ToNewBattle:
    """The form that sets up a battle. Red fields `army`, and `back` is what the Back button does."""

    rules: str = DEFAULT_RULES
    army: Army | None = None
    back: Callback | None = None


@dataclass(frozen=True)
class ToBattle:
    """A battle to play. Without `autosave`, it gets a new file. With `retake`, it records that step."""

    game: Game
    autosave: Path | None = None
    retake: Retake | None = None


@dataclass(frozen=True)
class ToReplay:
    """A battle to watch. Leaving it returns to whatever was on the screen, or else to the menu."""

    game: Game
    viewer: Viewer | None = None
    running: bool = False


@dataclass(frozen=True)
class ToArmyBuilder:
    """The army builder, with `army` open in it."""

    rules: str = DEFAULT_RULES
    army: Army | None = None


@dataclass(frozen=True)
class ToProposedSwap:
    """A new army builder, showing a change that `trials` proposed."""

    before: Army
    after: Army
    trials: KeptTrials


@dataclass(frozen=True)
class ToTrials:
    """The trials. `army` comes from `builder`, to which Back returns. `past` is a trial to reopen."""

    rules: str = DEFAULT_RULES
    army: Army | None = None
    builder: KeptBuilder | None = None
    past: Path | None = None


@dataclass(frozen=True)
class ToLab:
    """Win tables and fair prices. `troops` is a file of the player's own types."""

    rules: str = DEFAULT_RULES
    troops: Path | None = None


@dataclass(frozen=True)
class ToEditor:
    """The scenario editor, on `scenario` or the file of a `draft`. With neither, on the latest draft."""

    rules: str = DEFAULT_RULES
    scenario: Scenario | None = None
    draft: Path | None = None
    source_map: Path | None = None
    """The Tiled map that the scenario's table was read from."""


@dataclass(frozen=True)
class ToLessons:
    """The list of lessons."""


@dataclass(frozen=True)
class ToLesson:
    """One lesson. With `playing`, the player makes the moves instead of watching them."""

    script: Script
    playing: bool = False


@dataclass(frozen=True)
class ToLessonEditor:
    """The steps of a recorded lesson. Without `file`, it gets a new one. `back` returns to its battle."""

    lesson: Lesson
    file: GuardedFile | None = None
    step: int = 0
    back: Callback | None = None


@dataclass(frozen=True)
class ToJoust:
    """The form that enters knights for a joust; or a `game` to go on with, and its autosave if it has one."""

    game: JoustGame | None = None
    autosave: Path | None = None


@dataclass(frozen=True)
class ToDroppedFile:
    """Whichever screen takes a file that was dropped on the window."""

    path: Path


@dataclass(frozen=True)
class ToCrash:
    """The report of an unexpected error."""

    error: Exception


@dataclass(frozen=True)
class ToExit:
    """Out of the program, after a question about each battle that is not on disk."""


Route = (
    ToMenu
    | ToNewBattle
    | ToBattle
    | ToReplay
    | ToArmyBuilder
    | ToProposedSwap
    | ToTrials
    | ToLab
    | ToEditor
    | ToLessons
    | ToLesson
    | ToLessonEditor
    | ToJoust
    | ToDroppedFile
    | ToCrash
    | ToExit
)


def resuming(game: Saved, autosave: Path | None) -> Route:
    return ToJoust(game, autosave) if isinstance(game, JoustGame) else ToBattle(game, autosave)
