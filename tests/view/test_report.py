"""The battle report and the GIF, from the command line."""

import base64
import io
import json
import os
import shutil
import subprocess
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image, ImageSequence

from board.cli import main
from board.engine.battle import Battle
from board.files.saves import write_save
from board.table.sides import Side
from board.view.table.bases import RIMS
from tests.review_kit import ambush, game_of, skirmish

HOSTILE = '<script>document.title="x"</script> $\\frac$ {{7*7}} & Ωmega'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += f" {data}"

    def picture(self, alt):
        source = next(attributes["src"] for _, attributes in self.tags if attributes.get("alt") == alt)
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(source.partition(",")[2]))), int)


def saved(folder, fought):
    write_save(folder / "save.json", game_of(fought))
    return str(folder / "save.json")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    main(["replay", saved(folder, skirmish(HOSTILE)), "--html", str(folder / "report.html")])
    return folder / "report.html"


def test_the_report_is_one_page_that_needs_nothing_else(report):
    page = Page(report.read_text(encoding="utf-8"))
    assert all(attributes["src"].startswith("data:") for _, attributes in page.tags if "src" in attributes)
    assert not any(tag in ("script", "link") or "href" in attributes for tag, attributes in page.tags)
    text = " ".join(page.text.split())
    assert "Red wins in turn 2." in text and "Hits 7 6.0" in text and "routing 9 36 7 2 –" in text


def test_a_name_from_a_users_file_stays_text(report):
    assert f"{HOSTILE} shoot Light Infantry" in Page(report.read_text(encoding="utf-8")).text


def test_each_turn_has_a_picture_with_its_arrows(report):
    def pixels_of(alt, ink):
        return (abs(page.picture(f"The table after {alt}") - ink).max(axis=2) < 16).sum()

    page, red_arrow = Page(report.read_text(encoding="utf-8")), (255, 122, 104)
    assert pixels_of("turn 1", red_arrow) > 50 + pixels_of("the set-up", red_arrow)
    assert page.picture("The table after turn 2").size


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_browser_shows_the_name_as_text(report, tmp_path):
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --dump-dom"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = ["chromium", *flags.split(), f"--user-data-dir={tmp_path}", report.as_uri()]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    assert "<title>Test: a battle report</title>" in shown and "&lt;script&gt;" in shown


def test_an_unfinished_battle_keeps_its_secrets_unless_asked(tmp_path, capsys):
    save, page = saved(tmp_path, ambush()), tmp_path / "report.html"
    main(["replay", save])
    main(["replay", save, "--html", str(page)])
    assert "Lurkers" not in capsys.readouterr().out + page.read_text(encoding="utf-8")
    main(["replay", save, "--as", "red"])
    assert 'Lurkers advance 3"' in capsys.readouterr().out


def test_a_picture_of_an_unfinished_battle_leaves_out_what_is_hidden(tmp_path):
    def reds_on_the_right(fought):
        main(["render", saved(tmp_path, fought), "-o", str(tmp_path / "it.png"), "--width", "400"])
        pixels = np.asarray(Image.open(tmp_path / "it.png").convert("RGB"), int)[:, 240:370]
        return (pixels[..., 0] > pixels[..., 1] + 60).sum()

    assert reds_on_the_right(ambush()) == 0 < reds_on_the_right(ambush(over=True))


def test_the_gif_shows_the_battle_from_its_start_to_its_end(tmp_path, capsys):
    main(["replay", saved(tmp_path, skirmish()), "--gif", str(tmp_path / "it.gif"), "--json"])
    assert json.loads(capsys.readouterr().out)["winner"] == "red"
    with Image.open(tmp_path / "it.gif") as gif:
        assert gif.info["loop"] == 0
        frames = [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]
    blue = [(abs(frame[:-70] - RIMS[Side.BLUE]).max(axis=2) < 30).sum() for frame in frames]
    assert len(frames) > 20 and blue[0] > 2 * blue[len(blue) // 2] > 0  # five of Blue's nine have gone


def test_a_battle_that_has_only_begun_has_a_gif_too(tmp_path):
    main(["replay", saved(tmp_path, Battle(skirmish().opening)), "--gif", str(tmp_path / "it.gif")])
    with Image.open(tmp_path / "it.gif") as gif:
        assert gif.n_frames == 2


def test_a_report_is_never_written_over_its_save(tmp_path, capsys):
    save = saved(tmp_path, skirmish())
    before = (tmp_path / "save.json").read_bytes()
    with pytest.raises(SystemExit, match="2"):
        main(["replay", save, "--html", save])
    assert "the save itself" in capsys.readouterr().err and (tmp_path / "save.json").read_bytes() == before


def test_a_save_whose_dice_are_damaged_is_refused(tmp_path, capsys):
    save, path = saved(tmp_path, skirmish()), tmp_path / "save.json"
    path.write_bytes(path.read_bytes().replace(b"[6,6,5,4,4,1]", b"[6]"))
    with pytest.raises(SystemExit, match="2"):
        main(["replay", save, "--html", str(tmp_path / "report.html")])
    assert "save.json: this save is damaged" in capsys.readouterr().err
