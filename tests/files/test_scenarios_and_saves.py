import json
from pathlib import Path

import msgspec
import pytest

from board.bot.player import fight
from board.bot.reckless import Reckless
from board.engine.battle import Battle
from board.engine.orders import EndPhase
from board.engine.state import Objective
from board.files.saves import Game, read_save, write_save
from board.files.scenarios import read_scenario
from board.table.errors import BadInput
from board.table.sides import Side
from tests.table_kit import assert_sound

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
SIDES = '[red]\narmy = "levy"\n[blue]\nunits = ["4 heavy cavalry"]\n'


@pytest.fixture
def opening(tmp_path):
    def opening(text):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return read_scenario(tmp_path / "mine.toml").opening(1)

    return opening


def test_a_scenario_in_format_1_opens_whole():
    state = read_scenario(FORMATS / "scenario-1.toml").opening(1)
    setup = state.setup
    assert (setup.title, setup.turn_limit, setup.victory, setup.first) == ("The Ford", 8, "rout", Side.BLUE)
    assert setup.options == {"weather": "rain", "extreme_range": "on"}
    assert [(it.name, it.figures) for it in state.army(Side.RED)] == [("The Guard", 12), ("Crossbows", 15)]
    assert state.units["blue-1"].block.pose == (20, 5, 170)
    assert setup.deployed == (Side.BLUE,)


def holds(read, written):
    """Whether everything that was written has been read. A later release may know more fields."""
    if isinstance(written, dict):
        return all(key in read and holds(read[key], value) for key, value in written.items())
    if isinstance(written, list):
        return len(read) == len(written) and all(map(holds, read, written))
    return read == written


@pytest.mark.parametrize("game", ["", "-2023", "-chainmail", "-man"])
def test_a_save_in_format_1_opens_whole_and_can_be_played_on(game):
    path = FORMATS / f"save-1{game}.json"
    saved, written = read_save(path).battle, json.loads(path.read_text(encoding="utf-8"))
    assert holds(json.loads(msgspec.json.encode(saved.history)), written["history"])
    assert saved.state.result.winner == written["history"][-1]["events"][-1]["side"]
    assert_sound(saved)
    unfinished = Battle(saved.opening, saved.history[:3])
    for _ in fight(unfinished, {side: Reckless() for side in Side}):
        assert_sound(unfinished)


def test_chainmail_scenarios_in_format_1_open_whole():
    mass, men = (
        read_scenario(FORMATS / f"scenario-1-{game}.toml").opening(1) for game in ("chainmail", "man")
    )
    assert [it.figures for it in mass.units.values()] == [12, 10, 4, 6, 12]
    assert (mass.setup.options["men_per_figure"], mass.setup.options["commanders"]) == ("10", "on")
    assert (len(men.units), men.setup.objectives) == (7, (Objective("the well", Side.RED, (24, 16), 2, 2),))


def test_victory_by_rout_alone_makes_the_turn_limit_a_draw(opening):
    game = Battle(opening('turn_limit = 1\nvictory = "rout"\n' + SIDES))
    while not game.state.result:
        game.give(EndPhase())
    assert game.state.result.winner is None


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("name = ", "not a scenario in TOML"),
        ('[red]\narmy = "levy"', '"blue" is missing'),
        ("turnlimit = 3\n" + SIDES, 'unknown key "turnlimit". Did you mean turn_limit'),
        ("turn_limit = 0\n" + SIDES, "turn_limit"),
        ("format = 2\n" + SIDES, "newer release"),
        ('map = "nowhere.tmx"\n' + SIDES, "nowhere.tmx: there is no such file"),
        (SIDES + "[options]\nfog = true", 'unknown option "fog"'),
        (SIDES + '[options]\nweather = "snow"', 'not "snow"'),
        (SIDES.replace("heavy cavalry", "dragoons"), 'blue unit 1: unknown troop type "dragoons"'),
        (SIDES.replace('"4 heavy cavalry"', '{unit = "4 archers", at = [99, 3]}'), "edge of the table"),
        (SIDES.replace('"4 heavy cavalry"', '{unit = "4 archers", at = [9, 3]}, ' * 2), "overlap Archers"),
        (SIDES.replace("4 heavy cavalry", "3 x 100 heavy cavalry"), "do not fit in its set-up zone"),
    ],
)
def test_a_bad_scenario_names_the_file_and_the_cause(opening, text, complaint):
    with pytest.raises(BadInput, match=f"mine.toml: .*{complaint}"):
        opening(text)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace('"format":1', '"format":7'), "newer release"),
        (lambda text: text.replace('"files":', '"files":-'), "not a possible unit"),
        (lambda text: text.replace('"step":1,', '"step":99,'), "a phase that the game does not have"),
        (lambda text: text.replace('"side":"red"', '"side":"green"'), "damaged"),
        (lambda text: '{"hello": 1}', "not a Sand Table save"),
        (lambda text: "", "the file is empty"),
    ],
)
def test_a_bad_save_names_the_file_and_the_cause(tmp_path, spoil, complaint):
    (tmp_path / "bad.json").write_text(
        spoil((FORMATS / "save-1.json").read_text(encoding="utf-8")), encoding="utf-8"
    )
    with pytest.raises(BadInput, match=f"bad.json: .*{complaint}"):
        read_save(tmp_path / "bad.json")


def test_a_save_that_fails_leaves_the_last_good_one(tmp_path, opening, monkeypatch):
    path, game = tmp_path / "saves" / "game.json", Game(Battle(opening(SIDES)), {})
    write_save(path, game)
    good = path.read_bytes()
    game.battle.give(EndPhase())

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BadInput, match="the disk is full"):
        write_save(path, game)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [good]
