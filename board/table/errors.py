"""The one error for input that cannot be read, whichever kind of file it came from."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

LONGEST = 1200


class BadInput(Exception):
    """Its text is the whole message for the user: the file or argument, then the cause."""

    def __init__(self, message: str, *further: str) -> None:
        """`further` are any other faults that were found in the same input."""
        self.lines = tuple(map(_one_line, (message, *further)))
        super().__init__(" ".join(self.summary))

    @property
    def summary(self) -> list[str]:
        """As many of the lines as are short enough to read together, and how many more there are."""
        lengths = accumulate(len(line) + 1 for line in self.lines)
        shown = max(1, sum(length < LONGEST - 20 for length in lengths))
        if shown == len(self.lines):
            return list(self.lines)
        return [*self.lines[:shown], f"({len(self.lines) - shown} more.)"]


def _one_line(message: str) -> str:
    """Whatever it quotes from a file, it is printable, and short enough to read."""
    line = "".join(letter if letter.isprintable() else " " for letter in message)
    line = re.sub(r"(?<!\S)(\S{150})\S{4,}(\S{150})", r"\1...\2", line)
    return line if len(line) <= LONGEST else f"{line[:800]}...{line[-397:]}"


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Adds the file or the line to the front of any error."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error.lines[0]}", *error.lines[1:]) from None
