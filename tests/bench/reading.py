"""What reading a file costs at its usual size and at ten times that: `python -m tests.bench.reading`."""

import json
import tempfile
import time
import tracemalloc
from pathlib import Path

from board.files.armies import read_army
from board.files.lessons import read_lesson
from board.files.saves import read_save
from board.files.scenarios import read_scenario
from board.games.book_of_war.troop_file import read_troops
from board.lessons.script import Script
from board.table.tiled import read_map

SAVE = Path(__file__).parents[1] / "fixtures/formats/save-1-fantasy.json"
MAP = '<map width="240" height="240" tilewidth="32" tileheight="32">{}</map>'
WOOD = '<object type="woods" x="{}" y="{}" width="90" height="60"><ellipse/></object>'
TILES = '<tileset firstgid="1" tilewidth="32" tileheight="32"><tile id="0" type="woods"/></tileset>'


def scenario(units):
    def side(name, y):
        places = (
            f'{{unit = "4 pikemen", at = [{5 + n % 40 * 5}, {y + n // 40 * 5}]}}' for n in range(units // 2)
        )
        return f"[{name}]\nunits = [{', '.join(places)}]\n"

    return 'map = "bare.tmx"\n' + side("red", 150) + side("blue", 20)


def save(orders):
    written = json.loads(SAVE.read_bytes())
    written["history"] = (written["history"] * orders)[:orders]
    return json.dumps(written)


def shapes(count):
    woods = "".join(WOOD.format(n % 50 * 140, n // 50 * 140) for n in range(count))
    return MAP.format(f"<objectgroup>{woods}</objectgroup>")


def tiles(cells):
    rows = cells // 120
    data = ",".join("01"[(n % 120 // 6 + n // 720) % 3 == 0] for n in range(cells))
    layer = f'<layer width="120" height="{rows}"><data encoding="csv">{data}</data></layer>'
    return f'<map width="120" height="{rows}" tilewidth="32" tileheight="32">{TILES}{layer}</map>'


CASES = {
    "army list, units": (20, lambda n: '12 Pikemen, 6 files, "The Guard"\n' * n, read_army),
    "army CSV, units": (20, lambda n: "type,figures,files\n" + "Pikemen,12,6\n" * n, read_army),
    "troop file, types": (
        50,
        lambda n: "name,cost,move,armor,health" + "".join(f"\nType {number},5,9,4,1" for number in range(n)),
        lambda path: read_troops(path, 2023),
    ),
    "scenario, units": (40, scenario, lambda path: read_scenario(path).opening(1)),
    "lesson, steps": (
        10,
        lambda n: scenario(4) + '[[steps]]\nsay = "On."\n' * n,
        lambda path: Script(read_lesson(path)),
    ),
    "save, orders": (200, save, read_save),
    "map, shapes": (50, shapes, read_map),
    "map, tiles": (3600, tiles, read_map),
}


def cost(read, path):
    """The least processor time of three runs, and the peak of Python's own memory."""
    times = []
    for _ in range(3):
        start = time.process_time()
        read(path)
        times.append(time.process_time() - start)
    tracemalloc.start()
    read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{min(times) * 1000:.1f} ms, {'under ' * (peak < 5e4)}{max(peak / 1e6, 0.1):.1f} MB"


def main():
    print("| file | usual size | cost | at ten times the size |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        Path(folder, "bare.tmx").write_text(MAP.format(""), encoding="utf-8")
        for name, (usual, make, read) in CASES.items():
            costs = []
            for size in usual, 10 * usual:
                path.write_text(make(size), encoding="utf-8")
                costs.append(cost(read, path))
            kind, noun = name.split(", ")
            print(f"| {kind} | {usual:,} {noun} | {' | '.join(costs)} |")


if __name__ == "__main__":
    main()
