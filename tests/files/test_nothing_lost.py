"""A write that fails, or is killed, leaves the last good file."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from board.cli import main
from board.files.saves import file_name, read_save
from board.files.text import write_atomically
from board.table.errors import BadInput

ROOT = Path(__file__).parents[2]
FORMATS = ROOT / "tests/fixtures/formats"
GOOD = b"the last good file"
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions, links or limits")

DUEL = "--against archers --duels 20 --seed 1"
WRITERS = {
    "a.json": "battle mine.toml --seed 1 --red reckless --blue reckless --save",
    "a.png": "render open-field --width 200 -o",
    "a.html": "replay short.json --html",
    "a.csv": f"price pikemen {DUEL} --save",
    "b.png": f"matrix --type pikemen {DUEL} --png",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    sides = "".join(f'[{side}]\nunits = ["4 pikemen"]\n' for side in ("red", "blue"))
    Path("mine.toml").write_text(f'turn_limit = 1\nmap = "open-field"\n{sides}', encoding="utf-8")


def refusal(capsys, command):
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    assert stop.value.code == 2
    return capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_leaves_what_a_command_would_have_replaced(name, capsys, monkeypatch):
    main(f"{WRITERS['a.json']} short.json".split())
    Path(name).write_bytes(GOOD)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert (
        refusal(capsys, f"{WRITERS[name]} {name}")
        == f"sandtable: {name}: can't be written: the disk is full."
    )
    assert Path(name).read_bytes() == GOOD
    assert not list(Path().glob("*.part"))


@posix
def test_a_trial_that_runs_out_of_room_leaves_the_older_table_of_games():
    Path("games.csv").write_bytes(GOOD)
    Path("few.txt").write_text("2 pikemen", encoding="utf-8")
    program = (
        "import resource, board.cli; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); board.cli.main()"
    )
    command = "trial few.txt few.txt --games 4 --jobs 1 --bot reckless --games-csv games.csv"
    run = subprocess.run([sys.executable, "-Bc", program, *command.split()], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (
        2,
        "sandtable: games-unfinished.csv: can't be written: file too large.\n",
    )
    assert Path("games.csv").read_bytes() == GOOD


KILLED = """
import os, sys
from pathlib import Path
from board.files import saves

game = saves.read_save(Path(sys.argv[1]))
os.fsync = lambda file: (os.truncate(file, 1000), os._exit(9))
saves.write_save(Path("game.json"), game)
"""


def test_a_kill_in_the_middle_of_a_save_leaves_the_last_one_and_its_litter_is_swept_up():
    shutil.copy(FORMATS / "save-1.json", "game.json")
    assert subprocess.run([sys.executable, "-c", KILLED, FORMATS / "save-1-man.json"]).returncode == 9
    assert read_save(Path("game.json")).battle.state.setup.title == "The Ford"
    (litter,) = Path().glob("*.part")
    write_atomically(Path("other"), GOOD)
    assert litter.exists(), "another program may still be writing it"
    os.utime(litter, (time.time() - 7200,) * 2)
    write_atomically(Path("other"), GOOD)
    assert not litter.exists()


@posix
@pytest.mark.skipif(os.name != "nt" and os.geteuid() == 0, reason="nothing is read-only to root")
@pytest.mark.parametrize(("locked", "cause"), [("kept/a", "it is read-only"), ("kept", "permission denied")])
def test_what_is_read_only_is_left_alone(locked, cause):
    write_atomically(Path("kept/a"), GOOD)
    Path(locked).chmod(0o500)
    with pytest.raises(BadInput, match=f"kept/a: can't be written: {cause}"):
        write_atomically(Path("kept/a"), b"new")
    Path(locked).chmod(0o700)
    assert Path("kept/a").read_bytes() == GOOD


@posix
def test_a_link_and_the_permissions_of_a_file_are_kept():
    Path("real").write_bytes(GOOD)
    Path("real").chmod(0o600)
    Path("link").symlink_to("real")
    write_atomically(Path("link"), b"new")
    assert Path("link").is_symlink()
    assert (Path("real").read_bytes(), Path("real").stat().st_mode & 0o777) == (b"new", 0o600)


@posix
def test_a_pipe_is_not_replaced_by_a_file():
    os.mkfifo("pipe")
    with pytest.raises(BadInput, match="it is a device"):
        write_atomically(Path("pipe"), GOOD)
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("battle mine.toml --save ./mine.toml", "is the scenario itself"),
        ("battle mine.toml --save .", "it is a folder"),
        ("battle mine.toml --save mine.toml/a.json", "a file has the name of one of its folders"),
        ("price vampire-elder --rules book-of-war-2023 --troops t.csv --save t.csv", "the troop file itself"),
        ("price pikemen --png a --save a", "two different things"),
        ("trial levy a.csv --games-csv a.csv", "is the army list itself"),
    ],
)
def test_an_output_is_checked_before_the_work(capsys, command, complaint):
    shutil.copy(FORMATS / "troops-1.csv", "t.csv")
    shutil.copy(FORMATS / "army-1.csv", "a.csv")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert complaint in refusal(capsys, command)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(("title", "name"), [("Con", "con-1"), ("../a: b?", "a-b"), ("戦" * 70, "戦" * 60)])
def test_a_title_gives_a_name_that_any_system_can_hold(title, name):
    assert file_name(title) == name
