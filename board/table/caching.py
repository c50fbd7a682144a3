"""Caching a measurement on the frozen thing that was measured."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class cached(Generic[Value]):  # noqa: N801
    """`functools.cached_property` without the lock that makes its first use slow in Python 3.11."""

    def __init__(self, measure: Callable[[Any], Value]) -> None:
        self._measure, self._name = measure, measure.__name__
        self.__doc__ = measure.__doc__

    def __get__(self, thing: Any, owner: type | None = None) -> Value:
        if thing is None:
            return self  # type: ignore[return-value]
        value = thing.__dict__[self._name] = self._measure(thing)
        return value
