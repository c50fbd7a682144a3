"""The bundled lessons, each run once, and small lessons written on the spot."""

from functools import cache

from board.files.lessons import LESSONS, read_lesson
from board.lessons.script import Script

NAMES = list(LESSONS.bundled())
TABLE = """
map = "open-field"
first = "red"
red.units = [{ unit = "6 Archers, 6 files", at = [10, 20] }, { unit = "4 Heavy Cavalry", at = [20, 20] }]
blue.units = [{ unit = "10 Pikemen, 5 files", at = [10, 14] }, { unit = "8 Light Infantry", at = [20, 12] }]
"""


@cache
def script_of(name) -> Script:
    return Script(read_lesson(LESSONS.bundled()[name]))


def written(folder, *steps, table=TABLE) -> Script:
    path = folder / "mine.toml"
    path.write_text(table + "".join(f"\n[[steps]]\n{step}\n" for step in steps), encoding="utf-8")
    return Script(read_lesson(path))
