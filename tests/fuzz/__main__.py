"""Fuzzes the file readers: `python -m tests.fuzz army save --seconds 600`.

A case follows from its reader and its number. `--case N` runs one again, and keeps its file.
"""

import os
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path

import click

from tests.fuzz.readers import READERS, furnish, try_case

PATIENCE = 8
"""Seconds of processor time for one case."""
MEMORY = 4 * 2**30


class TooSlow(BaseException):
    pass


def _give_up(*_):
    raise TooSlow


def _watch(seconds):
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGPROF, _give_up)
        signal.setitimer(signal.ITIMER_PROF, seconds)


def fuzz(name, first, seconds, folder):
    """Prints each fault the first time that it is met, and returns how many kinds there were."""
    faults, accepted, end = Counter(), 0, time.process_time() + seconds
    for number in count(first):
        try:
            _watch(PATIENCE)
            accepted += try_case(name, number, folder)
        except (Exception, TooSlow) as error:
            frames = traceback.extract_tb(error.__traceback__)
            frame = [
                summary
                for summary in frames
                if "site-packages" not in summary.filename and summary.name != "_give_up"
            ][-1]
            fault = f"{type(error).__name__} at {os.path.relpath(frame.filename)}:{frame.lineno}"
            faults[fault] += 1
            if faults[fault] in (1, 10):
                click.echo(f"{name} --case {number}: {fault}: {ascii(str(error))[:300]}")
        finally:
            _watch(0)
        if time.process_time() > end:
            break
    click.echo(f"{name}: {number + 1 - first:,} cases, {accepted:,} accepted, {faults.total():,} faults")
    return len(faults)


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(READERS)))
@click.option("--seconds", default=600, help="Of processor time, for each reader.")
@click.option("--first", default=0, help="The number of the first case.")
@click.option("--case", type=int)
def main(names, seconds, first, case):
    warnings.simplefilter("error", RuntimeWarning)
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    if case is not None:
        furnish(folder := Path(tempfile.mkdtemp(prefix="fuzz-")))
        click.echo(f"The file is in {folder}.")
        click.echo("Accepted." if try_case(names[0], case, folder) else "Refused.")
        return
    with tempfile.TemporaryDirectory() as scratch:
        furnish(folder := Path(scratch))
        sys.exit(any([fuzz(name, first, seconds, folder) for name in names or READERS]))  # noqa: C419


if __name__ == "__main__":
    main()
