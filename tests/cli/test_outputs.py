"""What a command may replace: an earlier output, but never its input, and a person's battle only by force."""

import json
import shutil
from itertools import islice
from pathlib import Path

import pytest
from PIL import Image

from board.cli import main
from board.files.lessons import LESSONS
from board.files.locations import ARMIES, MAPS, SCENARIOS
from board.files.scenarios import read_scenario
from board.lab.trials import record

BATTLE = "battle sc.toml --seed 1 --red reckless --blue reckless"
TRIAL = "trial mine.txt mine.txt --seed 1 --jobs 1 --bot reckless --against-bot reckless --games 2"
DUEL = "--against archers --duels 20 --seed 1"
FILES = {
    "mine.txt": "2 pikemen\n",
    "lurk.txt": "rules: book-of-war-2023\ntroops: monsters.csv\n6 Bog Lurkers\n",
    "monsters.csv": "name,cost,move,armor,health\nBog Lurkers,7,9,5,2\n",
    "sc.toml": 'map="open-field"\nturn_limit=1\n[red]\narmy="mine.txt"\n[blue]\narmy="mine.txt"\n',
    "home/armies/named.txt": "3 archers\n",
    "tiles.tsx": '<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">'
    '<image source="tiles.png" width="8" height="8"/></tileset>',
    "field.tmx": '<map orientation="orthogonal" width="24" height="24" tilewidth="8" tileheight="8">'
    '<tileset firstgid="1" source="tiles.tsx"/><layer name="art" width="24" height="24">'
    f'<data encoding="csv">{",".join(["1"] * 576)}</data></layer></map>',
}


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("home/armies").mkdir(parents=True)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    Image.new("RGB", (8, 8), "green").save("tiles.png")


def refusal(capsys, command):
    """The message of a command that must be refused, and must change no file."""
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    assert stop.value.code == 2
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before
    return capsys.readouterr().err


@pytest.mark.parametrize(
    "command",
    [
        f"{BATTLE} --save mine.txt",
        "trial lurk.txt lurk.txt --games 1 --games-csv monsters.csv",
        "trial named levy --games 1 --games-csv home/armies/named.txt",
        f"{TRIAL} --map field.tmx --games-csv tiles.tsx",
        "render field.tmx --width 200 -o tiles.png",
        "matrix --rules book-of-war-2023 --troops monsters.csv --png monsters.csv",
    ],
)
def test_no_command_replaces_a_file_that_it_read_even_by_force(capsys, command):
    assert "this command reads" in refusal(capsys, f"{command} --force")


@pytest.mark.parametrize(
    "command",
    [
        f"{BATTLE} --save",
        f"{TRIAL} --games-csv",
        f"{TRIAL} --game 1 --save",
        f"price pikemen {DUEL} --save",
        f"matrix --type pikemen {DUEL} --png",
    ],
)
def test_a_persons_battle_is_replaced_only_by_force(capsys, command):
    shutil.copy(Path(__file__).parents[1] / "fixtures/formats/save-1.json", "played.json")
    save = json.loads(Path("played.json").read_bytes())
    Path("played.json").write_text(json.dumps(save | {"players": {"red": "human"}}), encoding="utf-8")
    before = Path("played.json").read_bytes()
    assert "--force" in refusal(capsys, f"{command} played.json")
    main(f"{command} played.json --force".split())
    assert Path("played.json").read_bytes() != before


def test_a_bots_battle_is_replaced_unless_a_person_gave_an_order_in_it_or_it_is_damaged(capsys):
    for _ in range(2):
        main(f"{BATTLE} --save a.json".split())
    text = Path("a.json").read_text(encoding="utf-8")
    save = json.loads(text)
    save["history"][-1]["human"] = True
    for kept in json.dumps(save), text[:-100]:
        Path("a.json").write_text(kept, encoding="utf-8")
        assert "--force" in refusal(capsys, f"{BATTLE} --save a.json")


def test_an_interrupted_trial_leaves_a_finished_ones_rows(capsys, monkeypatch):
    for _ in range(2):
        main(f"{TRIAL} --games-csv games.csv".split())
    finished, outcomes = Path("games.csv").read_bytes(), record.paired_outcomes
    assert finished.count(b"\n") == 3 and not Path("games-unfinished.csv").exists()

    def interrupted(*arguments):
        yield from islice(outcomes(*arguments), 1)
        raise KeyboardInterrupt

    monkeypatch.setattr(record, "paired_outcomes", interrupted)
    with pytest.raises(SystemExit):
        main(f"{TRIAL} --games-csv games.csv".split())
    assert Path("games.csv").read_bytes() == finished
    assert Path("games-unfinished.csv").read_bytes().count(b"\n") == 2
    assert "games-unfinished.csv" in capsys.readouterr().err


@pytest.mark.parametrize(("refusals", "saved"), [(3, True), (100, False)])
def test_a_save_waits_for_a_file_that_another_program_has_open(capsys, monkeypatch, refusals, saved):
    replace, left = Path.replace, [PermissionError(13, "Access is denied")] * refusals

    def held(scratch, target):
        if left:
            raise left.pop()
        return replace(scratch, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    if saved:
        main(f"{BATTLE} --save a.json".split())
    else:
        assert "access is denied" in refusal(capsys, f"{BATTLE} --save a.json")
    assert Path("a.json").exists() is saved


@pytest.mark.parametrize(
    ("shelf", "folder"), [(ARMIES, "armies"), (SCENARIOS, "scenarios"), (MAPS, "maps"), (LESSONS, "lessons")]
)
def test_a_players_own_file_comes_before_a_bundled_one_of_its_name(home, shelf, folder):
    name, bundled = next(iter(shelf.bundled().items()))
    own = home / folder / f"{name.replace('-', ' ').title()}{bundled.suffix.upper()}"
    own.parent.mkdir(exist_ok=True)
    own.write_text("mine", encoding="utf-8")
    assert shelf.find(name).samefile(own)
    assert shelf.find(f"bundled:{name}") == bundled


def test_a_ready_battle_keeps_its_own_armies_and_map(home):
    for shelf in ARMIES, MAPS:
        shelf.own_folder.mkdir(exist_ok=True)
        for path in shelf.bundled().values():
            (shelf.own_folder / path.name).write_text("not to be read", encoding="utf-8")
    assert all(read_scenario(path).title for path in SCENARIOS.bundled().values())
