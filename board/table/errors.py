"""The one error for input that cannot be read, whichever kind of file it came from."""

from collections.abc import Iterator
from contextlib import contextmanager


class BadInput(Exception):
    """Its text is the whole message for the user: the file or argument, then the cause."""


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Adds the file or the line to the front of any error."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None
