"""Past a limit, the refusal is quick and takes little memory."""

import base64
import json
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from board import limits

ROOT = Path(__file__).parents[2]
SAVE = (ROOT / "tests/fixtures/formats/save-1.json").read_text(encoding="utf-8")
SIDES = '[red]\narmy = "levy"\n[blue]\narmy = "levy"\n'
MAP = '<map width="10" height="10" tilewidth="32" tileheight="32">{}</map>'
TMJ = '{"width": 10, "height": 10, "tilewidth": 32, "tileheight": 32, "layers": [%s]}'
TROOPS = "name,cost,move,armor,health"
LAUGHS = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(12))


def bomb():
    """A gigabyte of zeros, cut short at what matters."""
    packer = zlib.compressobj()
    start, more = (packer.compress(bytes(10**6)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    data = base64.b64encode(start + more * 1000).decode()
    return f'<layer width="10" height="10"><data encoding="base64" compression="zlib">{data}</data></layer>'


def crowded():
    save = json.loads(SAVE)
    unit = save["opening"]["units"]["red-1"]
    save["opening"]["units"] |= {f"{n}": unit | {"id": f"{n}"} for n in range(5001)}
    return json.dumps(save)


# For each command and file: a maker of its text, or its size; and the complaint.
TOO_MUCH = {
    "army huge.txt": (10**10, "limit of 1 MB"),
    "army long.txt": (lambda: "1 pikeman\n" * 90_000, "line 251: an army holds at most 250 units"),
    "army wide.txt": (lambda: "1 pikeman" + " x1 (" * 190_000, "longer than 500 characters"),
    "army quoted.txt": (lambda: "„" * 300_000, "longer than 500 characters"),
    "army figures.txt": (lambda: "1001 pikemen", "from 1 to 1000"),
    "army men.txt": (lambda: "rules: chainmail-man\n251 x sword", "at most 250 men"),
    "army rows.csv": (lambda: "type,figures\n" + "pikemen,1\n" * 90_000, "at most 250 units"),
    "army columns.csv": (lambda: "type,figures" + ",a" * 100_000, "at most 100 columns"),
    "matrix --troops types.csv": (
        lambda: TROOPS + "".join(f"\nT{n},1,6,4,1" for n in range(50_000)),
        "at most 500 troop types",
    ),
    "battle nested.toml": (lambda: "a = " + "[" * 900_000, "nested too deeply"),
    "battle dotted.toml": (lambda: "a" + ".a" * 400_000 + " = 1", "nested too deeply"),
    "battle table.toml": (lambda: "size = [1e9, 36]\n" + SIDES, '"size 1" must be at most 240'),
    "battle turns.toml": (lambda: "turn_limit = 1001\n" + SIDES, "at most 1000"),
    "battle units.toml": (lambda: SIDES + "units = [" + '"1 pikeman",' * 20_000 + "]", "at most 250 units"),
    "battle host.toml": (lambda: SIDES + 'units = ["240 x 1000 pikemen"]', "do not fit"),
    "lesson --text steps.toml": (lambda: SIDES + '[[steps]]\nsay = ""\n' * 201, "at most 200"),
    "replay huge.json": (10**10, "limit of 200 MB"),
    "replay nested.json": (lambda: SAVE[:-1] + ',"a":' + "[" * 10**6, "damaged"),
    "replay orders.json": (
        lambda: SAVE.replace(
            '"history":[', '"history":[' + '{"order":{"order":"begin"},"events":[]},' * 10**5
        ),
        "at most 100,000 orders",
    ),
    "replay units.json": (crowded, "at most 5,000 units"),
    "replay dice.json": (lambda: SAVE.replace('"dice":', '"dice":90000'), "damaged"),
    "map huge.tmx": (10**10, "limit of 32 MB"),
    "map entities.tmx": (
        lambda: f'<!DOCTYPE m [<!ENTITY a0 "a">{LAUGHS}]>' + MAP.format("&a12;"),
        "entities",
    ),
    "map bomb.tmx": (lambda: MAP.format(bomb()), "more cells than the 100"),
    "map tags.tmx": (lambda: MAP.format("<a/>" * 7_000_000), "500,000 XML tags"),
    "map lists.tmj": (lambda: TMJ % ("{}," * 9_000_000), "500,000 XML tags or JSON objects"),
    "map cells.tmj": (
        lambda: TMJ % f'{{"type": "tilelayer", "data": [{"1," * 3_000_000}1]}}',
        "1,000,000 cells",
    ),
    "map points.tmx": (
        lambda: MAP.format(
            f'<objectgroup><object><polygon points="{"1,1 " * 10**6}"/></object></objectgroup>'
        ),
        "too many points",
    ),
}

CAPPED = """
import io, json, resource, sys
from contextlib import redirect_stderr
from board.cli import main
import board.files.lessons, board.lessons.script, board.cli.win_tables

pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 400_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for command in sys.argv[1:]:
    with redirect_stderr(io.StringIO()) as printed:
        try:
            main(command.split())
        except SystemExit as stop:
            print(json.dumps([stop.code, printed.getvalue()]), flush=True)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with the resource module and /proc")
def test_all_are_refused_within_400_mb_and_30_processor_seconds_together(tmp_path, monkeypatch):
    for command, (contents, _) in TOO_MUCH.items():
        with (tmp_path / command.split()[-1]).open("wb") as file:
            file.write(contents().encode()) if callable(contents) else file.truncate(contents)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    run = subprocess.run([sys.executable, "-c", CAPPED, *TOO_MUCH], cwd=tmp_path, capture_output=True)
    for path in tmp_path.glob("*.*"):
        path.unlink()
    answers = [json.loads(line) for line in run.stdout.splitlines()]
    assert run.returncode == 0, (list(TOO_MUCH)[len(answers)], run.stderr[-500:])
    for (command, (_, complaint)), (code, message) in zip(TOO_MUCH.items(), answers, strict=True):
        assert code == 2 and message.startswith(f"sandtable: {command.split()[-1]}: ")
        assert complaint in message


def test_the_manual_gives_every_limit():
    table = (ROOT / "docs/files.md").read_text(encoding="utf-8").partition("## Limits")[2]
    for name in set(filter(str.isupper, vars(limits))) - {"MEGABYTE"}:
        most = getattr(getattr(limits, name), "most", getattr(limits, name))
        assert (f"{most // 10**6} MB" if name.endswith("BYTES") else f"{most:,}") in table, name
