"""Names in any common script are legible."""

import pygame
import pytest
from matplotlib.figure import Figure

from board.view import theme
from board.view.lab.charts import _add_fallback_fonts
from board.view.typefaces import text_runs, typeface
from board.view.widgets.text_prompt import TextPrompt
from tests.view.player import Player

NAMES = ["Łucznicy", "Стража", "Φρουρά", "화랑", "الحرس", "המכבים", "ทหารเสือ", "राजपूत", "虎豹骑", "さむらい"]
NAMES += ["সেনা", "படை", "Գունդ", "ჯარი", "ሠራዊት", "🐉", "⚔"]


def pixels(picture):
    return pygame.image.tobytes(picture, "RGBA")


@pytest.mark.parametrize("name", NAMES)
def test_no_letter_of_a_name_is_drawn_as_a_box(name):
    face = typeface(theme.REGULAR, 18)
    box = pixels(face.render("\U0010fffd", theme.CREAM))
    assert all(run.fallback for run in text_runs(name))
    assert all(pixels(face.render(letter, theme.CREAM)) != box for letter in name)


def test_a_hebrew_name_reads_from_the_right_within_an_english_line():
    first, second = "גדוד", "צפון"
    runs = text_runs(f"8 {first} 12 {second}: 3 hits")
    assert "".join(run.text for run in runs) == f"8 {second} 12 {first}: 3 hits"
    assert {run.text for run in runs if run.right_to_left} == {first, second, " "}


@pytest.mark.parametrize("text", ["", "\0", "\u200d", "a\u200bb", "\u0301", "⚔\ufe0f", "\u202eabc", "a\tb"])
def test_invisible_characters_break_nothing(text):
    face = typeface(theme.REGULAR, 18)
    assert face.render(text, theme.CREAM).width == face.width(text)


def test_a_text_box_takes_and_shows_any_script():
    shown = set()
    for name in "화랑", "군대", "ทห", "เส", "🐉🐉", "🐎🐎":
        player, typed = Player(), []
        player.app.show(TextPrompt(player.app, "Name", "", typed.append))
        player.wait()
        player.send(pygame.TEXTINPUT, text=name)
        player.wait()
        shown.add(pixels(player.app.surface.subsurface(player.top.line.rect)))
        player.key(pygame.K_RETURN)
        assert typed == [name]
    assert len(shown) == 6


@pytest.mark.filterwarnings("error:Glyph")
def test_a_chart_has_every_letter():
    figure = Figure()
    _add_fallback_fonts([figure.text(0, 0, " ".join(NAMES))])
    figure.draw_without_rendering()
