"""Saves: one JSON file that holds a whole battle and needs no other."""

import re
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from board.engine.battle import Battle, Entry
from board.engine.events import Define, Put, SetClock
from board.engine.overrule import MOST_FIGURES
from board.engine.state import State
from board.files.names import find_rules
from board.files.shelves import home
from board.files.text import read_bytes, read_text, write_atomically
from board.table.errors import BadInput, blaming
from board.table.sides import Side

FORMAT = 1
KIND = "sand-table-save"
LARGEST = 200
"""Megabytes."""
HUMAN = "human"


class Game(NamedTuple):
    battle: Battle
    players: Mapping[Side, str]
    """For each side, "human" or a bot's name."""


class _Label(Struct):
    kind: str = ""
    format: int = 0
    about: str = ""


class _Save(Struct):
    kind: str
    format: int
    players: dict[Side, str]
    opening: State
    history: list[Entry]
    about: str = ""
    """For a list of saves, which need not then replay them."""


def write_save(path: Path, game: Game) -> None:
    state = game.battle.state
    stage = (
        state.result.headline
        if state.result
        else f"turn {state.clock.turn}"
        if state.clock.turn
        else "set-up"
    )
    save = _Save(
        KIND,
        FORMAT,
        dict(game.players),
        game.battle.opening,
        game.battle.history,
        f"{state.setup.title}, {stage}",
    )
    write_atomically(path, msgspec.json.encode(save))


def is_save(path: Path) -> bool:
    """Whether a file is meant as a save, sound or not. A Tiled map can be JSON too."""
    text = read_text(path, LARGEST)
    return KIND in text or (path.suffix.lower() == ".json" and '"tilewidth"' not in text)


def about_save(path: Path) -> str:
    """Its battle and how far that has gone, or nothing if it cannot be read."""
    try:
        return msgspec.json.decode(read_bytes(path, LARGEST), type=_Label).about[:200]
    except (BadInput, msgspec.DecodeError, RecursionError):
        return ""


def read_save(path: Path) -> Game:
    text = read_text(path, LARGEST)
    with blaming(path):
        try:
            label = msgspec.json.decode(text, type=_Label)
        except (msgspec.DecodeError, RecursionError):
            raise BadInput(
                "this save is cut short or damaged." if KIND in text else "this is not a save."
            ) from None
        if label.kind != KIND:
            raise BadInput("this is not a Sand Table save.")
        if label.format > FORMAT:
            raise BadInput(f"this save is in format {label.format}, from a newer release of Sand Table.")
        try:
            save = msgspec.json.decode(text, type=_Save)
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadInput(f"this save is damaged: {error}.") from None
        _check(save)
        battle = Battle(save.opening, save.history)
        if any({it.attacker, it.defender} - battle.state.units.keys() for it in battle.state.engagements):
            raise BadInput("this save is damaged: a melee names a unit that is not on the table.")
        return Game(battle, dict.fromkeys(Side, HUMAN) | save.players)


def _check(save: _Save) -> None:
    """What the types alone do not ensure."""
    setup = save.opening.setup
    referee = find_rules(setup.rules)
    changes = [change for entry in save.history for event in entry.events for change in event.changes]
    troops = {*setup.troops, *(it.key for it in changes if isinstance(it, Define))}
    units = [*save.opening.units.values(), *(it.unit for it in changes if isinstance(it, Put))]
    for unit in [*units, *(it.leader for it in units if it.leader)]:
        block = unit.block
        if (
            unit.troop not in troops
            or not 0 < block.files <= block.in_ranks <= MOST_FIGURES
            or min(block.base) <= 0
        ):
            raise BadInput(f"this save is damaged: {unit.name} are not a possible unit.")
    for clock in (it.clock for it in changes if isinstance(it, SetClock)):
        if clock.step >= len(referee.turn if clock.turn else referee.opening):
            raise BadInput("this save is damaged: it names a phase that the game does not have.")
    if (
        setup.rules != referee.name
        or save.opening.seed is None
        or min(setup.terrain.width, setup.terrain.height) <= 0
    ):
        raise BadInput("this save is damaged: it lacks its rules, its seed or its table.")


def saves_folder() -> Path:
    return home() / "saves"


def file_name(title: str) -> str:
    """A name that any system can hold."""
    return re.sub(r"[^\w]+", "-", title).strip("-").lower()[:60] or "battle"


def new_autosave(title: str) -> Path:
    """Each battle has an autosave of its own, so that starting another never discards it."""
    stem = f"{file_name(title)}-{time.strftime('%Y%m%d-%H%M%S')}"
    paths = (
        home() / "autosaves" / f"{stem}{f'-{number}' if number else ''}.json" for number in range(10_000)
    )
    return next(path for path in paths if not path.exists())


def is_autosave(path: Path) -> bool:
    return path.parent.resolve() == (home() / "autosaves").resolve()


def kept_games() -> list[Path]:
    """Saves and autosaves, the newest first."""
    paths = [*saves_folder().glob("*.json"), *(home() / "autosaves").glob("*.json")]
    return sorted(filter(Path.is_file, paths), key=lambda path: path.stat().st_mtime_ns, reverse=True)
