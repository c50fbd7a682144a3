"""Compiling with numba, and declaring the records that compiled code works on.

Compiled code allocates nothing and uses no fast math, so that it is quick and repeats itself exactly.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol, TypeVar, cast, get_type_hints

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from board.bot.simulator.cache import CACHE

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., object])
Record = TypeVar("Record")

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
numba.config.CACHE_DIR = str(CACHE)  # type: ignore[attr-defined]


def compiled(function: Function) -> Function:
    """For a function that kernels call. Called from Python, it runs as it is written."""
    return register_jitable(**_OPTIONS)(function)


def inlined(function: Function) -> Function:
    """As `compiled`, for one that returns records in a tuple, which numba would copy."""
    return cast(Function, numba.njit(function, inline="always"))


def kernel(function: Function) -> Function:
    """For a function that Python calls. It is compiled when first used, and kept on disk."""
    return cast(Function, numba.njit(function, cache=True, **_OPTIONS))


class Records(Protocol[Record]):
    """An array of records, whose fields compiled code reads as attributes."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int | tuple[int, ...]) -> Record: ...

    def __setitem__(self, index: int | tuple[int, ...], record: Record) -> None: ...


@cache
def dtype_of(record: type) -> np.dtype[np.void]:
    """The layout of a class's fields. One that is `Annotated` gives its own."""
    fields = get_type_hints(record, include_extras=True).items()
    return np.dtype([(name, *getattr(kind, "__metadata__", (kind,))) for name, kind in fields], align=True)


def blank(record: type, *shape: int) -> Any:
    """An array of zeroed records. It is `Records` to compiled code, and a numpy array to Python."""
    return np.zeros(shape, dtype_of(record))
