"""Asking something slow about the table, frame after frame, without ever waiting for it."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from board.bot.players.background import in_background
from board.engine.state import State

Answer = TypeVar("Answer")


class BackgroundAnswer(Generic[Answer]):
    """Runs one function in the background. Only the latest question is worked on next."""

    def __init__(self, function: Callable[..., Answer]) -> None:
        self._function = function
        self._asked: tuple[State, tuple[object, ...], Future[Answer]] | None = None

    def get(self, view: State, *details: object) -> Answer | None:
        """The answer, or None if it is not ready yet."""
        if self._asked:
            asked_view, asked_details, future = self._asked
            if not future.done():
                return None
            if asked_view is view and asked_details == details:
                return future.result()
        self._asked = view, details, in_background(self._function, view, *details)
        return None
