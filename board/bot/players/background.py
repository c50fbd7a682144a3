"""Bots that answer in a process of their own, so that a window stays live meanwhile.

One process serves the whole program. It is started when first wanted, and ends with its parent. If it
can't be started, or is killed, the thinking is done in a thread instead.
"""

import itertools
import multiprocessing
import pickle
import signal
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from typing import Any, TypeVar

from msgspec.structs import replace

from board.bot import BOTS
from board.bot.player import Bot, Decision
from board.bot.players.hint import Hint, hint_for
from board.bot.players.memory import Memory
from board.bot.simulator.cache import is_compiled
from board.engine.state import State
from board.table.terrain import Terrain

Reply = TypeVar("Reply")
REMEMBERED = 8
"""How many bots are kept. The least recently used is dropped."""


class _BotHost:
    """The bots and the surveyed terrain, kept between requests in whichever process answers them."""

    def __init__(self) -> None:
        self._bots: dict[int, Bot] = {}
        self._terrain: Terrain | None = None

    def decide(self, view: State, name: str, seat: int, memory: Memory) -> Decision:
        bot = self._bots.pop(seat, None)
        if bot is None:
            bot = BOTS[name]()
            bot.recall(memory.with_views(self._with_surveyed_terrain))
        self._bots[seat] = bot
        if len(self._bots) > REMEMBERED:
            del self._bots[next(iter(self._bots))]
        return bot.decide(view)

    def call(self, view: State, function: Callable[..., Reply], *details: object) -> Reply:
        return function(view, *details)

    def answer(self, request: bytes) -> Any:
        task, view, details = pickle.loads(request)  # only ever made by `_ask`, in this program
        return task(self, self._with_surveyed_terrain(view), *details)

    def _with_surveyed_terrain(self, view: State) -> State:
        """The terrain that is kept has been surveyed already."""
        if self._terrain is None or view.setup.terrain != self._terrain:
            self._terrain = view.setup.terrain
        return replace(view, setup=replace(view.setup, terrain=self._terrain))


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    host = _BotHost()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(host.answer(pipe.recv_bytes()))


class _BotProcess:
    """Carries one request at a time to the process and back, in a thread that waits for it."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "bots")
        self._pipe: Connection | None = None
        self._local_host: _BotHost | None = None

    def send(self, request: bytes) -> Any:
        if self._local_host is None:
            try:
                pipe = self._pipe = self._pipe or self._start()
                pipe.send_bytes(request)
                return pipe.recv()
            except (EOFError, OSError):
                self._local_host = _BotHost()
        return self._local_host.answer(request)

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs:
            context.Process(target=_serve, args=(theirs,), daemon=True).start()
        return ours


_process = _BotProcess()
_seats = itertools.count()


def _without_art(view: State) -> State:
    return replace(view, setup=replace(view.setup, terrain=replace(view.setup.terrain, art=None)))


def _ask(task: Callable[..., Reply], view: State, *details: object) -> Future[Reply]:
    return _process.thread.submit(_process.send, pickle.dumps((task, _without_art(view), details)))


class BackgroundBots:
    """One bot, which takes up a battle from a memory of it. After an undo, make another."""

    def __init__(self, name: str, memory: Memory) -> None:
        self.name, self._seat = name, next(_seats)
        self._memory = memory.with_views(_without_art)

    def ponder(self, view: State) -> Future[Decision]:
        memory, self._memory = self._memory, Memory()
        return _ask(_BotHost.decide, view, self.name, self._seat, memory)


def in_background(function: Callable[..., Reply], view: State, *details: object) -> Future[Reply]:
    """Calls a module's function on a view, in the bots' process."""
    return _ask(_BotHost.call, view, function, *details)


def ask_for_hint(view: State) -> Future[Hint]:
    return in_background(hint_for, view)


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    resolve_name("board.bot.simulator.prepare:prepare")()


def prepare_in_background() -> None:
    """The first time that the program runs, compiles the bots' simulator while the player looks about."""
    if not is_compiled():
        with suppress(OSError):
            multiprocessing.get_context("spawn").Process(target=_prepare, daemon=True).start()
