"""A troop file's `figure` column chooses a type's miniature, by words or by a picture."""

import io

import pytest
from PIL import Image

from board.engine.games import REFEREES
from board.files.own_troops import read_own_troops
from board.games.book_of_war.troop_file import read_troops, write_troops

GREEN = (0, 200, 0, 255)
BOOK_OF_WAR = "name,cost,move,armor,health,{}\nRaiders,5,9,5,1,{}\n"
CHAINMAIL = "name,like,{}\nRaiders,Ogres,{}\n"


def read(folder, cell, rules="book-of-war-2023", heading="figure"):
    text = CHAINMAIL if rules.startswith("chainmail") else BOOK_OF_WAR
    (folder / "own.csv").write_text(text.format(heading, cell), encoding="utf-8")
    warnings = []
    (troop,) = read_own_troops(folder, "own.csv", REFEREES[rules], warnings)
    return troop, warnings


def draw(path, size=(40, 60)):
    picture = Image.new("RGBA", (size[0] + 20, size[1] + 20))
    picture.paste(GREEN, (10, 10, size[0] + 10, size[1] + 10))
    picture.save(path)


@pytest.mark.parametrize("rules", ["book-of-war-2023", "chainmail", "chainmail-man"])
def test_the_words_come_last_and_so_have_the_last_say(tmp_path, rules):
    troop, warnings = read(tmp_path, "Orcs with battle axe", rules, "Figure")
    assert troop.figure_words.endswith("Orcs with battle axe") and not warnings


def test_an_unknown_word_is_warned_of_and_the_type_is_kept(tmp_path):
    _, (warning,) = read(tmp_path, "orc halbred")
    assert warning.startswith('own.csv: Raiders: no miniature has the word "halbred". Did you mean halberd')


@pytest.mark.parametrize("heading", ["figures", "figure"])
def test_a_number_is_still_the_figures_that_a_creature_fights_as(tmp_path, heading):
    troop, warnings = read(tmp_path, "3", "chainmail", heading)
    assert (troop.nature.figures, troop.figure, warnings) == (3, "", [])


def test_a_column_of_figures_is_not_taken_for_a_misspelling(tmp_path):
    assert read(tmp_path, "12", heading="Figures")[1] == ['own.csv: the column "Figures" is not used.']


def test_a_picture_is_trimmed_and_shrunk_and_its_name_chooses_no_model(tmp_path):
    draw(tmp_path / "Dragon.PNG", (400, 800))
    troop, warnings = read(tmp_path, "Dragon.PNG")
    picture = Image.open(io.BytesIO(troop.picture))
    assert (picture.size, picture.getpixel((0, 0)), warnings) == ((96, 192), GREEN, [])
    assert "Dragon" not in troop.figure_words


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.png", "there is no such file"),
        ("text.png", "it is not a whole PNG picture"),
        ("cut.png", "it is not a whole PNG picture"),
        ("orc.jpg", "only a PNG picture can be"),
        ("wide.png", "it is more than 4,096 pixels across"),
        ("../private.png", "it is not in the troop file's folder"),
    ],
)
def test_a_picture_that_cannot_be_used_is_named_with_its_cause(tmp_path, name, cause):
    folder = tmp_path / "army"
    folder.mkdir()
    draw(tmp_path / "private.png")
    draw(folder / "wide.png", (5000, 1))
    (folder / "text.png").write_text("orc")
    (folder / "cut.png").write_bytes((tmp_path / "private.png").read_bytes()[:70])
    troop, warnings = read(folder, name)
    assert not troop.picture and warnings == [f'own.csv: Raiders: "{name}" is not shown, since {cause}.']


def test_the_lab_writes_the_column_back(tmp_path):
    draw(tmp_path / "raider.png")
    troop, _ = read(tmp_path, "raider.png")
    write_troops(tmp_path / "again.csv", [troop])
    assert read_troops(tmp_path / "again.csv", 2023).troops == (troop,)
