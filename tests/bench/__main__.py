"""Runs a benchmark by name, or with no name those of the window.

python -m tests.bench [NAME [ARGUMENT...]]
"""

import ast
import os
import subprocess
import sys
import tempfile
from pathlib import Path

WINDOW = "frames", "footprint"


def benchmarks():
    """Each with the first line of what it says of itself."""
    sources = {path.stem: path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))}
    return {
        name: ast.get_docstring(ast.parse(source)).splitlines()[0]
        for name, source in sources.items()
        if '__name__ == "__main__"' in source
    }


def run(name, arguments=()):
    """In a process of its own, away from the user's saves and settings."""
    with tempfile.TemporaryDirectory() as home:
        environment = {
            "SDL_VIDEODRIVER": "dummy",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
            **os.environ,
            "SANDTABLE_HOME": home,
        }
        return subprocess.call([sys.executable, "-m", f"tests.bench.{name}", *arguments], env=environment)


def main(arguments):
    known = benchmarks()
    if not arguments:
        return max(run(name) for name in WINDOW)
    if arguments[0] in known:
        return run(arguments[0], arguments[1:])
    print(__doc__, *(f"{name:10} {about}" for name, about in known.items()), sep="\n")
    return 0 if arguments[0] in ("-h", "--help") else 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
