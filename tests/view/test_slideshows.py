"""Lessons and turns taken away, as a page to step through and as a GIF."""

import json

import pygame
import pytest
from PIL import Image, ImageSequence

from board.cli import main
from board.files.saves import write_save
from board.review.record import BattleRecord, TurnRange
from board.view import routes
from board.view.report.export_dialog import ExportDialog
from board.view.report.slides import turn_slides
from tests.lesson_kit import TABLE
from tests.review_kit import ambush, game_of, skirmish
from tests.view.player import Player
from tests.view.test_lessons_window import Learner
from tests.view.test_report import HOSTILE, Page

CAPTION = " ".join(["word"] * 40)


def run(*words):
    """The exit status."""
    try:
        main([str(word) for word in words])
    except SystemExit as stopped:
        return stopped.code
    return 0


@pytest.fixture
def lesson(tmp_path):
    plain = HOSTILE.replace("{{7*7}}", "")
    steps = f"[[steps]]\nsay = {json.dumps(plain)}\n"
    steps += f'[[steps]]\ndo = ["end", "Archers: shoot Pikemen"]\nsay = "{CAPTION}"'
    (tmp_path / "mine.toml").write_text(f"name = {json.dumps(plain)}{TABLE}{steps}", encoding="utf-8")
    return tmp_path / "mine.toml"


def saved(tmp_path, battle):
    write_save(tmp_path / "save.json", game_of(battle))
    return tmp_path / "save.json"


def test_a_lessons_page_needs_no_other_file_and_its_text_stays_text(lesson, tmp_path):
    assert not run("lesson", lesson, "--html", tmp_path / "out.html")
    page = Page((tmp_path / "out.html").read_text(encoding="utf-8"))
    assert [tag["id"] for name, tag in page.tags if name == "section"] == ["step-1", "step-2"]
    links = [tag[key] for _, tag in page.tags for key in ("src", "href") if key in tag]
    assert all(link.startswith(("data:", "#step-")) for link in links)
    assert [name for name, _ in page.tags].count("script") == 1
    assert '<script>document.title="x"</script>' in page.text and "Archers shoot Pikemen" in page.text


def test_a_lessons_gif_holds_a_caption_for_as_long_as_it_takes_to_read(lesson, tmp_path):
    assert not run("lesson", lesson, "--gif", tmp_path / "out.gif")
    with Image.open(tmp_path / "out.gif") as gif:
        held = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert held[-1] >= 40 / 200 * 60_000 and len(held) > 2  # 200 words a minute


def test_a_lesson_is_not_written_over_itself(lesson):
    before = lesson.read_bytes()
    assert run("lesson", lesson, "--html", lesson) and lesson.read_bytes() == before


def test_a_range_of_turns_has_a_slide_for_each_of_its_rolls_and_no_others():
    battle = skirmish()
    turn, rolls = 0, []
    for event in battle.events:
        turn = int(event.headline[5:]) if event.headline.startswith("Turn ") else turn
        if turn == 2 and event.rolls:
            rolls.append(event)
    slides = turn_slides(BattleRecord(battle), TurnRange(2, 2)).slides
    assert rolls and [slide.log for slide in slides if any(event.rolls for event in slide.log)] == [
        [event] for event in rolls
    ]


def test_the_printed_log_keeps_to_the_turns(tmp_path, capsys):
    assert not run("replay", saved(tmp_path, skirmish()), "--turns", "2")
    printed = capsys.readouterr().out
    assert "Turn 2" in printed and "Turn 1" not in printed and "Turn 3" not in printed


@pytest.mark.parametrize(
    ("turns", "complaint"), [("2-1", "earlier turn first"), ("1-99", "has only turns 1 to"), ("x", "as in 3")]
)
def test_turns_that_were_not_played_are_refused(tmp_path, capsys, turns, complaint):
    assert run("replay", saved(tmp_path, skirmish()), "--turns", turns, "--html", tmp_path / "out.html")
    assert complaint in capsys.readouterr().err and not (tmp_path / "out.html").exists()


def test_the_turns_of_an_unfinished_battle_keep_its_secrets():
    battle = ambush()
    hidden = {unit.id for unit in battle.state.units.values() if unit.hidden}
    slides = turn_slides(BattleRecord(battle), TurnRange(1, battle.state.clock.turn)).slides
    assert hidden and not any(hidden & set(slide.end.units) for slide in slides)
    assert not any(event.secret for slide in slides for event in slide.log)


def finish(player):
    while isinstance(player.top, ExportDialog):
        player.wait()


def test_turns_are_exported_from_a_replay(home):
    player = Player()
    player.app.go(routes.ToReplay(game_of(skirmish())))
    player.wait()
    player.key(pygame.K_PAGEDOWN)
    player.press("Export turns")
    player.press("Page to step through")
    finish(player)
    (page,) = (home / "reports").glob("*turn*.html")
    assert "The start of turn" in page.read_text(encoding="utf-8")


def test_a_lesson_is_exported_from_its_screen(home):
    learner = Learner("pikes", playing=False)
    learner.press("Export")
    learner.press("Page to step through")
    finish(learner)
    (page,) = (home / "reports").glob("*.html")
    assert page.read_text(encoding="utf-8").count("<section") == len(learner.screen.script.played_steps)
