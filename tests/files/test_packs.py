"""One file that holds a whole scenario, and reaches nothing outside itself."""

import json
import shutil
import zipfile
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from board import limits
from board.cli import main
from board.engine.games import REFEREES
from board.files.lessons import LESSONS, read_lesson
from board.files.locations import MAPS, SCENARIOS
from board.files.own_troops import read_own_troops
from board.files.packs import map_of, pack_file, pack_scenario
from board.files.scenarios import read_scenario
from board.table.errors import BadInput
from board.table.sides import Side
from tests.view.player import Player

FIXTURES = Path(__file__).parents[1] / "fixtures"
PLAIN = '[red]\nunits = ["4 Pikemen"]\n[blue]\nunits = ["4 Archers"]\n'
TROOPS = "name,cost,move,armor,health,figure\nBog Men,7,9,5,1,bog.png\n"


def units(scenario):
    return [army.units for army in scenario.armies.values()]


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as pack:
        for name, data in files.items():
            pack.writestr(name, data)
    return path


def club_folder(folder, troops_line="troops: ../types/bog.csv"):
    """A scenario whose files lie in several folders, as a game master might keep them."""
    shutil.copytree(FIXTURES / "maps", folder / "maps")
    for name, text in {
        "types/bog.csv": TROOPS,
        "lists/fen.txt": f"name: Fen Folk\n{troops_line}\n6 Bog Men\n",
        "games/fen.toml": 'map = "../maps/10-zstd-tiles.tmx"\n'
        '[red]\narmy = "../lists/fen.txt"\n[blue]\narmy = "levy"\n',
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    Image.new("RGBA", (8, 12), "green").save(folder / "types" / "bog.png")
    return folder / "games" / "fen.toml"


@pytest.mark.parametrize("whole_path", [False, True])
def test_a_pack_needs_none_of_the_files_that_it_was_made_from(whole_path, tmp_path):
    club, pack = tmp_path / "club", tmp_path / "Für dich.sandtable"
    source = club_folder(club, f"troops: {club.as_posix() if whole_path else '..'}/types/bog.csv")
    original = read_scenario(source)
    main(["pack", str(source), "-o", str(pack)])
    shutil.rmtree(club)
    again = read_scenario(pack)
    assert (again.title, again.table, units(again)) == ("fen", original.table, units(original))
    assert again.table.art
    with zipfile.ZipFile(pack) as contents:
        assert not any(club.as_posix().encode() in contents.read(name) for name in contents.namelist())
    assert sorted(tmp_path.glob("*.*")) == [pack]


@pytest.mark.parametrize("name", SCENARIOS.bundled())
def test_a_ready_battle_is_the_same_when_packed_from_its_file_or_from_memory(name, tmp_path):
    source, pack = SCENARIOS.bundled()[name], tmp_path / "a.sandtable"
    data, original = pack_file(source)
    for packed in data, pack_scenario(original, map_of(source)):
        pack.write_bytes(packed)
        assert read_scenario(pack).opening(1) == original.opening(1)


@pytest.mark.parametrize("rules", ["chainmail", "chainmail-man"])
def test_creatures_of_a_players_own_are_packed_from_memory(rules, tmp_path):
    own = read_own_troops(FIXTURES / "formats", "creatures-1.csv", REFEREES[rules])
    shutil.copy(FIXTURES / "formats" / "creatures-1.csv", tmp_path)
    lines = json.dumps([f"1 {troop.name}" for troop in own])
    text = f'rules = "{rules}"\ntroops = "creatures-1.csv"\n[red]\nunits = {lines}\n'
    (tmp_path / "a.toml").write_text(f'{text}[blue]\nunits = ["Wizard, lightning"]', encoding="utf-8")
    scenario = read_scenario(tmp_path / "a.toml")
    (pack := tmp_path / "a.sandtable").write_bytes(pack_scenario(scenario))
    assert units(read_scenario(pack)) == units(scenario)


def test_a_pack_can_be_edited_and_packed_again_with_its_own_types(tmp_path):
    pack = tmp_path / "fen.sandtable"
    pack.write_bytes(pack_file(club_folder(tmp_path))[0])
    scenario = read_scenario(pack)
    scenario = scenario._replace(table=replace(scenario.table, name="The Fen"))
    pack.write_bytes(pack_scenario(scenario, map_of(pack)))
    again = read_scenario(pack)
    assert (again.table, units(again)) == (scenario.table, units(scenario))


def test_a_lesson_is_packed_too(tmp_path):
    main(["pack", "first-turn", "-o", str(pack := tmp_path / "first.sandtable")])
    lesson, again = read_lesson(LESSONS.find("first-turn")), read_lesson(pack)
    assert (again.steps, again.scenario.opening(1)) == (lesson.steps, lesson.scenario.opening(1))


@pytest.mark.parametrize(("name", "red"), [("pack-1", "Bog Men"), ("pack-1-editor", "Bog Men")])
def test_the_first_format_opens(name, red):
    scenario = read_scenario(FIXTURES / "formats" / f"{name}.sandtable")
    (bog_men,) = scenario.armies[Side.RED].units
    assert (bog_men.troop.name, bog_men.troop.cost, bog_men.figures) == (red, 7, 6)
    assert scenario.table.art
    assert not scenario.warnings


@pytest.mark.parametrize(
    "name", ["../outside.tmx", "{folder}/outside.tmx", "millbrook", "bundled:millbrook", "..\\outside.tmx"]
)
def test_a_pack_reaches_no_map_outside_itself(name, tmp_path):
    shutil.copy(MAPS.find("open-field"), tmp_path / "outside.tmx")
    pack = zipped(tmp_path / "a.sandtable", {"a.toml": f"map = '{name.format(folder=tmp_path)}'\n{PLAIN}"})
    with pytest.raises(BadInput, match=r"outside the pack|no such file in the pack"):
        read_scenario(pack)


def test_nor_does_a_map_in_it_reach_a_picture_outside(tmp_path):
    Image.new("RGB", (8, 8)).save(private := tmp_path / "private.png")
    images = (
        f'<imagelayer name="a"><image source="{name}"/></imagelayer>' for name in (private, "../private.png")
    )
    table = f'<map width="30" height="30" tilewidth="8" tileheight="8">{"".join(images)}</map>'
    files = {"a.toml": f'map = "a.tmx"\n{PLAIN}', "a.tmx": table}
    pack = zipped(tmp_path / "a.sandtable", files)
    assert read_scenario(pack).table.art is None
    for data in pack_file(pack)[0], pack_scenario(read_scenario(pack), map_of(pack)):
        assert b"private.png" not in data
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match="names a picture by its full path"):
        pack_file(tmp_path / "a.toml")


def test_a_table_whose_map_has_gone_is_saved_as_a_new_map_only_if_that_is_asked_for(tmp_path):
    source = club_folder(tmp_path)
    scenario, source_map = read_scenario(source), map_of(source)
    source_map.unlink()
    with pytest.raises(BadInput, match="can no longer be read"):
        pack_scenario(scenario, source_map)
    (pack := tmp_path / "a.sandtable").write_bytes(pack_scenario(scenario))
    table = read_scenario(pack).table
    assert table.art
    assert [piece.kind for piece in table.pieces] == [piece.kind for piece in scenario.table.pieces]


def test_a_folder_zipped_by_hand_opens(tmp_path):
    files = {
        "Game/": "",
        "Game/a.toml": PLAIN.replace('units = ["4 Pikemen"]', 'army = "Röd.txt"'),
        "Game/ro\u0308d.TXT": "9 Pikemen",
        "__MACOSX/Game/._a.toml": "\0",
    }
    assert units(read_scenario(zipped(tmp_path / "a.sandtable", files)))[0][0].figures == 9


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.txt": ""}, "holds no scenario or lesson"),
        ({"a.toml": PLAIN, "b.toml": PLAIN}, "holds both 'a.toml' and 'b.toml'"),
        ({"a.toml": " " * (limits.TEXT_BYTES + 1)}, "larger than the limit of 1 MB"),
        ({str(number): "" for number in range(limits.PACK_FILES + 1)}, "at most 5,000 files"),
    ],
)
def test_a_bad_pack_is_refused_by_name(files, cause, tmp_path):
    with pytest.raises(BadInput, match=rf"a\.sandtable.*{cause}"):
        read_scenario(zipped(tmp_path / "a.sandtable", files))


def test_a_pack_that_is_cut_short_oddly_compressed_or_too_large_is_refused(tmp_path, monkeypatch):
    pack = zipped(tmp_path / "a.sandtable", {"a.toml": PLAIN}, zipfile.ZIP_BZIP2)
    with pytest.raises(BadInput, match="compressed in an unusual way"):
        read_scenario(pack)
    pack.write_bytes(pack.read_bytes()[:-30])
    with pytest.raises(BadInput, match="cut short"):
        read_scenario(pack)
    monkeypatch.setattr(limits, "PACK_CONTENT_BYTES", 2 * limits.MEGABYTE)
    with pytest.raises(BadInput, match="more than the limit of 2 MB"):
        read_scenario(zipped(pack, {"a.toml": PLAIN, "b": bytes(2 * limits.MEGABYTE)}))


def test_pack_replaces_another_pack_only_by_force(tmp_path, capsys):
    pack = zipped(tmp_path / "a.sandtable", {"a.toml": PLAIN})
    with pytest.raises(SystemExit):
        main(["pack", "ambush", "-o", str(pack)])
    assert "--force" in capsys.readouterr().err
    assert read_scenario(pack).title == "a"
    main(["pack", "ambush", "-o", str(pack), "--force"])
    assert read_scenario(pack).title == read_scenario(SCENARIOS.find("ambush")).title


def test_a_players_own_scenarios_are_listed_named_and_on_the_menu(capsys):
    SCENARIOS.own_folder.mkdir(parents=True)
    zipped(SCENARIOS.own_folder / "ambush.sandtable", {"a.toml": f'name = "My Ambush"\n{PLAIN}'})
    (SCENARIOS.own_folder / "broken.toml").write_text("[red", encoding="utf-8")
    main(["scenarios", "--json"])
    printed = capsys.readouterr()
    listed = {row["name"]: row for row in json.loads(printed.out)}
    assert (listed["ambush"]["title"], listed["ambush"]["own"], listed["bundled:ambush"]["own"]) == (
        "My Ambush",
        True,
        False,
    )
    assert "broken.toml" in printed.err
    player = Player()
    player.press("My Ambush")
    assert player.state.setup.title == "My Ambush"


def test_a_pack_can_be_dropped_on_the_window_and_drawn(tmp_path):
    pack = FIXTURES / "formats" / "pack-1.sandtable"
    player = Player()
    player.send(pygame.DROPFILE, file=str(pack))
    assert player.state.setup.armies[Side.RED] == "Fen Folk"
    main(["render", str(pack), "-o", str(tmp_path / "a.png"), "--width", "200", "--style", "counters"])
    assert Image.open(tmp_path / "a.png").width == 200


def test_a_scenarios_trial_gives_reds_share(tmp_path, capsys):
    text = 'size = [24, 24]\nfirst = "blue"\n[red]\nunits = ["12 Heavy Cavalry"]\n'
    text += '[blue]\nunits = ["1 Light Infantry"]\n'
    pack = str(zipped(tmp_path / "a.sandtable", {"a.toml": text}))
    main(["trial", "--scenario", pack, "--games", "4", "--seed", "1", "--jobs", "1", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["scenario"], found["wins"], found["win_rate"]) == ("a", 4, 1)
    assert found["interval"] == pytest.approx([4 / (4 + 1.96**2), 1], abs=0.001)  # Wilson's
    assert [(row["name"], row["games"]) for row in found["by_start"]] == [("Going second", 4)]
    with pytest.raises(SystemExit):
        main(["trial", "levy", "--scenario", pack])
    assert "has its own armies" in capsys.readouterr().err
