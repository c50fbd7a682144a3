"""Saves: one JSON file that holds a whole battle and needs no other."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from board.engine.battle import HUMAN, Battle, HistoryEntry
from board.engine.referee import Referee
from board.engine.state import State
from board.files.forms import plainly
from board.files.guard import unused_path
from board.files.joust_saves import JoustGame, encode_joust, read_joust
from board.files.kinds import JOUST_MARK, SAVE_MARK, FileKind, expecting, kind_of
from board.files.locations import home
from board.files.names import find_rules
from board.files.save_checks import check_battle, damaged, with_every_option
from board.files.save_migration import from_format_1
from board.files.sheets import visible
from board.files.text import read_text, write_atomically
from board.limits import MEGABYTE, MOST_ORDERS, SAVE_BYTES
from board.table.errors import BadInput, blaming
from board.table.sides import Side
from rules.profiles import Profile

FORMAT = 2
DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
"""Windows lets no file have such a name."""


class Game(NamedTuple):
    battle: Battle
    players: Mapping[Side, str]
    """For each side, "human" or a bot's name."""

    @property
    def title(self) -> str:
        return self.battle.opening.setup.title


Saved = Game | JoustGame
"""Whatever a save can hold."""


class _Label(Struct):
    kind: str = ""
    format: int = 0
    about: str = ""


class _Save(Struct):
    kind: str
    format: int
    players: dict[Side, str]
    opening: State
    history: list[HistoryEntry]
    about: str = ""
    """A summary, so that saves can be listed without being replayed."""


class _RulesOfSetup(Struct):
    rules: str


class _RulesOfOpening(Struct):
    setup: _RulesOfSetup


class _RulesOfSave(Struct):
    """Just enough of a save to tell its game, which must be known before its troop types can be read."""

    opening: _RulesOfOpening


Encoded = list[tuple[HistoryEntry, msgspec.Raw]]
"""A history as it was last written. With it, saving again encodes only the new orders."""


def write_save(path: Path, game: Saved) -> None:
    with blaming(path):
        data = encode_save(game)
    write_atomically(path, data)


def encode_save(game: Saved, encoded: Encoded | None = None) -> bytes:
    if isinstance(game, JoustGame):
        return encode_joust(game)
    history, encoded = game.battle.history, [] if encoded is None else encoded
    changed = (at for at, (old, _) in enumerate(encoded) if at == len(history) or history[at] is not old)
    same = next(changed, len(encoded))
    encoded[same:] = [(entry, msgspec.Raw(msgspec.json.encode(entry))) for entry in history[same:]]
    entries = cast(list[HistoryEntry], [raw for _, raw in encoded])
    data = msgspec.json.encode(
        _Save(SAVE_MARK, FORMAT, dict(game.players), game.battle.opening, entries, _about(game.battle.state))
    )
    if len(data) > SAVE_BYTES or len(history) > MOST_ORDERS:
        most = f"{SAVE_BYTES // MEGABYTE} MB and {MOST_ORDERS:,} orders"
        raise BadInput(f"can't be written: a save holds at most {most}.")
    return data


class _OrderSource(Struct):
    human: bool = False


class _PlayersOfSave(Struct):
    """Who played a save, which can be read without replaying it."""

    players: dict[Side, str]
    history: list[_OrderSource]


def may_hold_a_persons_battle(path: Path) -> bool:
    """Whether it is a save in which a person has a seat or gave an order, or is too damaged to tell."""
    if (kind := kind_of(path)) is not FileKind.SAVE:
        return kind is FileKind.JOUST
    try:
        save = msgspec.json.decode(read_text(path, SAVE_BYTES), type=_PlayersOfSave)
    except (BadInput, msgspec.DecodeError, RecursionError):
        return True
    seated = any(save.players.get(side, HUMAN) == HUMAN for side in Side)
    return seated or any(entry.human for entry in save.history)


def _about(state: State) -> str:
    stage = f"turn {state.clock.turn}" if state.clock.turn else "set-up"
    return f"{state.setup.title}, {state.result.headline if state.result else stage}"


def is_save(path: Path) -> bool:
    """Whether a file is meant as a save, sound or not. A Tiled map can be JSON too."""
    kind = kind_of(path)
    return kind in (FileKind.SAVE, FileKind.JOUST) if kind else path.suffix.lower() == ".json"


def about_save(path: Path) -> str:
    """Its battle and how far that has gone, or nothing if it cannot be read."""
    try:
        return visible(_label_of(read_text(path, SAVE_BYTES), JOUST_MARK).about[:200]) or "A battle"
    except BadInput:
        return ""


def read_saved(path: Path) -> Saved:
    """A battle or a joust."""
    return read_joust(path) if kind_of(path) is FileKind.JOUST else read_save(path)


def read_save(path: Path) -> Game:
    with expecting(path, FileKind.SAVE):
        text = read_text(path, SAVE_BYTES)
        with blaming(path):
            if (number := _label_of(text).format) > FORMAT:
                raise BadInput(f"this save is in format {number}, from a newer release of Sand Table.")
            return _game_of(text, number)


def _label_of(text: str, also: str = SAVE_MARK) -> _Label:
    """`also` is the mark of another kind of save that will do."""
    try:
        label = msgspec.json.decode(text, type=_Label)
    except (msgspec.DecodeError, RecursionError):
        if text.lstrip()[:1] == "{" and (SAVE_MARK in text or not text.rstrip().endswith("}")):
            raise BadInput("this save is cut short or damaged.") from None
        label = _Label()
    if label.kind not in (SAVE_MARK, also):
        raise BadInput("this is not a Sand Table save." if text.strip() else "the file is empty.")
    return label


def _game_of(text: str, format_number: int) -> Game:
    if text.count('"events"') > MOST_ORDERS:
        raise BadInput(f"a save holds at most {MOST_ORDERS:,} orders.")
    try:
        data = from_format_1(text) if format_number < 2 else text
        referee = find_rules(msgspec.json.decode(data, type=_RulesOfSave).opening.setup.rules)
        save = msgspec.json.decode(data, type=_Save, dec_hook=partial(_read_troop, referee))
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(plainly(str(error)).removesuffix(".")) from None
    opening = save.opening
    check_battle(referee, opening, save.history)
    opening = replace(opening, setup=with_every_option(opening.setup, referee))
    return Game(Battle(opening, save.history), dict.fromkeys(Side, HUMAN) | save.players)


def _read_troop(referee: Referee, expected: type, fields: object) -> Profile:
    """Decodes a `Profile` as the class that the game's roster is made of."""
    try:
        return msgspec.convert(fields, type(referee.roster[0]))
    except msgspec.ValidationError as error:
        fault = plainly(str(error)).removesuffix(".")
        raise damaged(f"it holds an impossible troop type of {referee.name}: {fault}") from None


def saves_folder() -> Path:
    return home() / "saves"


def file_name(title: str) -> str:
    """A name that any system can hold."""
    name = re.sub(r"[^\w]+", "-", title).strip("-").lower()[:60] or "battle"
    name = name.encode()[:180].decode(errors="ignore")
    return f"{name}-1" if DEVICES.fullmatch(name) else name


def new_autosave(title: str) -> Path:
    """Each battle has an autosave of its own, so that starting another never discards it."""
    return unused_path(home() / "autosaves" / f"{file_name(title)}-{time.strftime('%Y%m%d-%H%M%S')}.json")


def is_autosave(path: Path) -> bool:
    return path.parent.resolve() == (home() / "autosaves").resolve()


def kept_games() -> list[Path]:
    """Saves and autosaves, the newest first."""
    written: dict[Path, int] = {}
    with suppress(OSError):
        for path in chain(saves_folder().glob("*.json"), (home() / "autosaves").glob("*.json")):
            with suppress(OSError):  # it may have just been removed
                if path.is_file():
                    written[path] = path.stat().st_mtime_ns
    return sorted(written, key=written.__getitem__, reverse=True)
