"""Long jobs on every core: a process pool that keeps order, holds little, and can be stopped at once.

    with Workers(jobs) as workers:
        for result in workers.map(function, tasks):
            ...

Processes are spawned on every system, so `function` must be importable and each task picklable.
"""

import _thread
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from multiprocessing.connection import Connection
from typing import Generic, Self, TypeVar

from board.table.errors import BadInput

Task = TypeVar("Task")
Result = TypeVar("Result")

AHEAD = 8
"""Tasks handed out for each process, so that one slow task leaves no core idle."""
MOST_JOBS = 61
"""The most that Windows allows a pool."""
COLLECT_EVERY = 8.0
"""Processor seconds. A full garbage collection costs a third of a small battle."""


class Stopped(Exception):
    """The work was called off, or one of its processes was killed."""


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(MOST_JOBS, len(usable(0)) if usable else os.cpu_count() or 1)


def collect_seldom() -> None:
    """Makes the garbage collector run less often: a battle makes many small objects and few cycles."""
    gc.set_threshold(100_000, 10, 10)


class Workers:
    """A pool of processes, used as a context manager."""

    def __init__(self, jobs: int | None = None, always_spawn: bool = False) -> None:
        """The default is a job for each core. A single job runs in this process, unless `always_spawn`."""
        self.jobs = min(jobs or cores(), MOST_JOBS)
        self._stopped = self._interrupted = False
        self._exits = ExitStack()
        self._pool: ProcessPoolExecutor | None = None
        if self.jobs > 1 or always_spawn:
            context = multiprocessing.get_context("spawn")
            self._stop_receiver, self._stop_sender = context.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(self.jobs, context, _start_worker, (self._stop_receiver,))

    def __enter__(self) -> Self:
        self._exits.enter_context(_on_ctrl_c(self._interrupt))
        return self

    def __exit__(self, *_: object) -> None:
        with self._exits:
            self.stop()
            if self._pool:
                self._pool.shutdown(cancel_futures=True)
                self._stop_receiver.close()

    def _interrupt(self, *_: object) -> None:
        """Raised just anywhere, Ctrl+C could hang the pool or be lost in pymunk. `map` raises it instead."""
        self._interrupted = True
        self.stop()

    def stop(self) -> None:
        """Abandons the tasks in hand, so that `map` raises `Stopped`. Any thread may call it."""
        was_stopped, self._stopped = self._stopped, True
        if self._pool and not was_stopped:
            self._stop_sender.close()

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """The results in the order of the tasks, which are drawn only a few ahead."""
        waiting: deque[Future[Result]] = deque()
        try:
            for task in tasks:
                if self._stopped:
                    raise Stopped
                if self._pool is None:
                    yield function(task)
                    continue
                # A new process inherits deafness to Ctrl+C, and so can't be caught half started.
                with _on_ctrl_c(signal.SIG_IGN) if len(waiting) < self.jobs else nullcontext():
                    waiting.append(self._pool.submit(_work, function, task))
                if len(waiting) >= AHEAD * self.jobs:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except (Stopped, BrokenProcessPool):
            if self._interrupted:
                raise KeyboardInterrupt from None
            raise Stopped("" if self._stopped else "A worker process was killed.") from None


class BackgroundJob(Generic[Result]):
    """A job that runs while the window stays live. `latest` is the last thing that it has yielded."""

    def __init__(self, job: Callable[[Workers], Iterable[Result]], jobs: int | None = None) -> None:
        self.latest: Result | None = None
        self.error = ""
        """Why it could not go on, in a player's words."""
        self.began = time.monotonic()
        self._workers = Workers(jobs, always_spawn=True)
        self._thread = threading.Thread(target=self._run, args=(job,), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """What it has so far is kept."""
        self._workers.stop()

    def wait(self) -> None:
        self._thread.join()

    def _run(self, job: Callable[[Workers], Iterable[Result]]) -> None:
        try:
            with self._workers as workers:
                for result in job(workers):
                    self.latest = result
        except (BadInput, Stopped) as error:
            self.error = str(error)
        except Exception as error:
            if threading.main_thread().is_alive():  # if not, the pool has closed with the program
                self.error = f"The work stopped on a fault in Sand Table: {error!r}"
                raise


@contextmanager
def _on_ctrl_c(handler: Callable[..., None] | signal.Handlers) -> Iterator[None]:
    may_choose = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGINT, handler) if may_choose else None
    try:
        yield
    finally:
        if before is not None:
            signal.signal(signal.SIGINT, before)


class _WorkerState:
    """The state of a worker process."""

    called_off = False
    busy = False
    collected_at: float | None = None


def _start_worker(line: Connection) -> None:
    collect_seldom()
    signal.signal(signal.SIGINT, _on_interrupt)
    threading.Thread(target=_listen, args=(line,), daemon=True).start()


def _on_interrupt(*_: object) -> None:
    """Stops a task that has been called off. Ctrl+C is ignored, as the parent handles it."""
    if _WorkerState.called_off and _WorkerState.busy:
        raise Stopped


def _listen(line: Connection) -> None:
    """Waits for the pipe to close, as when the parent stops the work or dies, and interrupts the task."""
    with suppress(EOFError, OSError):
        line.recv_bytes()
    _WorkerState.called_off = True
    # An interrupt that lands in a callback from C is lost, and sent again.
    sys.unraisablehook = lambda _: None
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive():
        _thread.interrupt_main()
        parent.join(0.05)
    os._exit(1)


def _free_cycles() -> None:
    """A battle's table holds large arrays in cycles, which are still young as it ends.

    What the first task loaded is not searched again.
    """
    last = _WorkerState.collected_at
    if last is None or time.process_time() - last > COLLECT_EVERY:
        gc.collect()
        _WorkerState.collected_at = time.process_time()
    else:
        gc.collect(1)
    if last is None:
        gc.freeze()


def _work(function: Callable[[Task], Result], task: Task) -> Result:
    try:
        _WorkerState.busy = True
        if not _WorkerState.called_off:
            result = function(task)
            _free_cycles()
        if _WorkerState.called_off:
            raise Stopped
        return result
    finally:
        _WorkerState.busy = False
