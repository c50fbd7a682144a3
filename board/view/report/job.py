"""Slow work that says how far it has got, so that a window can stay alive while it is done."""

from collections.abc import Generator

Job = Generator[float, None, bytes]
"""Yields the share that is done, and returns a file's contents."""


def finish(job: Job) -> bytes:
    try:
        while True:
            next(job)
    except StopIteration as finished:
        contents: bytes = finished.value
        return contents
