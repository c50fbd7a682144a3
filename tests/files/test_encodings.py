import json

import pytest

from board.cli import main
from board.read_file import Unreadable, decode

NAMES = {
    "cp1252": ("L’armée d’été", "Windows-1252"),
    "cp1251": ("Дружина князя", "Windows-1251"),
    "cp932": ("徳川軍 一番隊", "Shift JIS"),
}


@pytest.mark.parametrize("encoding", NAMES)
def test_a_code_page_is_read_and_named(encoding):
    name, label = NAMES[encoding]
    text, (warning,) = decode(f"name: {name}\r\n8 Pikemen\r\n".encode(encoding))
    assert text == f"name: {name}\n8 Pikemen\n"
    assert label in warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["8 Pikemen", "name: Łódź 徳川\n8 Pikemen\n", "\x1b[1m8 Pikemen\x1b[0m"])
def test_unicode_is_read_without_a_warning(encoding, text):
    assert decode(text.encode(encoding)) == (text, ())


def test_a_lone_accent_at_the_very_end_is_kept():
    text = "8 Pikemen\n" * 249 + "8 Archers, Café"
    assert decode(text.encode("cp1252")).text == text


def test_xml_is_read_in_the_encoding_that_it_declares():
    text = '<?xml version="1.0" encoding="windows-1250"?><map name="Łęczyca"/>'
    assert decode(text.encode("cp1250"), declares_encoding=True).text == text


def test_a_picture_is_not_text():
    with pytest.raises(Unreadable, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0")


def test_the_encoding_taken_is_told_on_stderr_and_in_json(tmp_path, capsys):
    path = tmp_path / "raid.toml"
    sides = "".join(f'[{side}]\nunits = ["2 Light Infantry"]\n' for side in ("red", "blue"))
    path.write_bytes(f'name = "Дружина князя"\nmap = "random"\nturn_limit = 1\n{sides}'.encode("cp1251"))
    main(["battle", str(path), "--seed", "1", "--json"])
    printed = capsys.readouterr()
    (warning,) = json.loads(printed.out)["warnings"]
    assert "raid.toml" in warning
    assert "Windows-1251" in warning
    assert warning in printed.err
