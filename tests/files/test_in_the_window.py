"""The window says of a bad file what the command line says, and goes on."""

import shutil
from pathlib import Path

import pygame
import pytest

from board.cli import main
from board.files.saves import saves_folder
from board.view.dialogs.load import ROWS
from tests.view.player import Player

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
SAVE = (FORMATS / "save-1.json").read_bytes()
BAD = {
    "short.json": SAVE[:9000],
    "newer.json": SAVE.replace(b'"format":1', b'"format":99'),
    "lost.toml": b'map = "gone.tmx"\nred.army = "levy"\nblue.army = "levy"',
    "picture.png": (FORMATS.parent / "maps/terrain.png").read_bytes(),
}


def complaint(capsys, *arguments):
    with pytest.raises(SystemExit):
        main([str(argument) for argument in arguments])
    return capsys.readouterr().err.removeprefix("sandtable: ").strip()


def test_a_bad_file_that_is_picked_or_dropped_on_the_load_list(capsys):
    saves_folder().mkdir(parents=True)
    for name, contents in BAD.items():
        (saves_folder() / name).write_bytes(contents)
    player = Player()
    player.press("Load")
    player.press("short")
    assert player.top.text == complaint(capsys, "play", saves_folder() / "short.json")
    for name in BAD:
        player.press("OK")
        player.send(pygame.DROPFILE, file=str(saves_folder() / name))
        assert player.top.text == complaint(capsys, "play", saves_folder() / name)
    player.press("OK")
    player.send(pygame.DROPFILE, file=str(FORMATS / "save-1-fantasy.json"))
    assert player.state.effects


def test_a_bad_file_that_is_dropped_on_the_army_builder(capsys, tmp_path):
    player = Player()
    player.press("Armies")
    for name, contents in (BAD | {"typo.txt": b"12 pikemen\n8 hevy infantry"}).items():
        (tmp_path / name).write_bytes(contents)
        player.send(pygame.DROPFILE, file=str(tmp_path / name))
        command = "play" if name.endswith((".json", ".toml")) else "army"
        assert player.top.text == complaint(capsys, command, tmp_path / name)
        player.press("OK")


def test_a_map_that_is_picked_as_a_save(capsys):
    saves_folder().mkdir(parents=True)
    shutil.copy(FORMATS.parent / "maps/08-json.tmj", saves_folder() / "map.json")
    player = Player()
    player.press("Load")
    player.press("map")
    assert player.top.text == complaint(capsys, "play", saves_folder() / "map.json")


def test_a_long_list_of_saves_turns_its_pages():
    saves_folder().mkdir(parents=True)
    for number in range(ROWS + 3):
        shutil.copy(FORMATS / "save-1.json", saves_folder() / f"game {number}.json")
    player = Player()
    player.press("Load")
    first = set(player.labels)
    player.press("Older")
    assert len({label for label in first | set(player.labels) if label.startswith("game")}) == ROWS + 3
    assert "Newer" in player.labels and "Older" not in player.labels
