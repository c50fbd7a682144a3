import json
import re
from itertools import islice, permutations
from pathlib import Path

import msgspec
import pytest

from board.bot.player import fight
from board.bot.players.reckless import Reckless
from board.engine.battle import Battle
from board.engine.orders import Answer, EndPhase, LineUp
from board.engine.state import Objective
from board.engine.visibility import view_of
from board.files.armies import read_army
from board.files.lessons import read_lesson
from board.files.saves import Game, encode_save, read_save, write_save
from board.files.scenarios import find_map, read_scenario
from board.games.book_of_war.troop_file import read_troops
from board.lessons.script import Script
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
    assert [(unit.name, unit.figures) for unit in state.army(Side.RED)] == [
        ("The Guard", 12),
        ("Crossbows", 15),
    ]
    assert state.units["blue-1"].block.pose == (20, 5, 170)
    assert setup.deployed == (Side.BLUE,)


def without_phase_indexes(written):
    """Format 2 has keys in their place, which test_save_migration.py checks."""
    return json.loads(re.sub(r'"step": -?\d+, ', "", json.dumps(written)))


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
    assert holds(json.loads(msgspec.json.encode(saved.history)), without_phase_indexes(written["history"]))
    assert saved.state.result.winner == next(holders(written["history"], "winner"))["winner"]
    assert_sound(saved)
    unfinished = Battle(saved.opening, saved.history[:3])
    for _ in fight(unfinished, {side: Reckless() for side in Side}):
        assert_sound(unfinished)


def test_chainmail_scenarios_in_format_1_open_whole():
    mass, men = (
        read_scenario(FORMATS / f"scenario-1-{game}.toml").opening(1) for game in ("chainmail", "man")
    )
    assert [unit.figures for unit in mass.units.values()] == [12, 10, 4, 6, 12]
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
        (lambda text: text.replace('"files":', '"wings":[-1,2],"files":'), "not a possible unit"),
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


def test_a_save_that_reuses_the_last_ones_work_is_the_same_after_undo_and_new_orders(tmp_path, opening):
    game, encoded = Game(Battle(opening(SIDES)), {}), []
    for undone, orders in (0, [EndPhase(), EndPhase()]), (1, [LineUp()]), (2, []), (0, [LineUp()]):
        for _ in range(undone):
            game.battle.undo()
        for order in orders:
            game.battle.give(order)
        write_save(tmp_path / "afresh.json", game)
        assert encode_save(game, encoded) == (tmp_path / "afresh.json").read_bytes()


def test_a_fantasy_save_in_format_1_keeps_its_spells_and_secrets_and_plays_on():
    path = FORMATS / "save-1-fantasy.json"
    saved, written = read_save(path).battle, json.loads(path.read_bytes())
    assert holds(json.loads(msgspec.json.encode(saved.history)), without_phase_indexes(written["history"]))
    state = saved.state
    assert len([effect for effect in state.effects if not effect.pending]) >= 2
    assert any(
        unit.hidden and unit.id not in view_of(state, unit.side.other).units for unit in state.units.values()
    )
    for _ in islice(fight(saved, {side: Reckless() for side in Side}), 10):
        assert_sound(saved)


def test_a_save_in_format_1_keeps_its_tile_art_and_the_question_in_hand():
    saved = read_save(FORMATS / "save-1-tiles.json").battle
    assert (
        saved.state.setup.terrain.art.pictures[0].file == (FORMATS.parent / "maps/terrain.png").read_bytes()
    )
    sides = saved.state.asking.question.roll.sides
    rolls = [roll for event in saved.give(Answer((1,) * len(sides))) for roll in event.rolls]
    assert rolls[0].faces == (1,) * len(sides)


def test_a_lesson_in_format_1_opens_whole():
    script = Script(read_lesson(FORMATS / "lesson-1.toml"))
    assert (script.lesson.seed, script.lesson.number, script.played_steps[2].task.ask) == (5, 7, "Shoot.")
    # Six dice that need 4 or more average three hits, and two of 6 5 3 2 1 1 are hits.
    assert [step.caption for step in script.played_steps] == [
        'The Levy stand 7" away.',
        "A volley fells 3.0 figures on average.",
        "6 dice give 2 hits.",
        "They hold.",
    ]


def holders(tree, key):
    if isinstance(tree, dict | list):
        if isinstance(tree, dict) and key in tree:
            yield tree
        for value in tree.values() if isinstance(tree, dict) else tree:
            yield from holders(value, key)


@pytest.mark.parametrize(
    ("game", "key", "value", "complaint"),
    [
        ("-2023", "leader/troop", "Nobody", "does not describe the troops of Lord"),
        ("-2023", "leader/figures", 0, "Lord, 12th Level, which is not a possible unit"),
        ("-2023", "health", 0, "not a possible troop type"),
        ("-fantasy", "effects/kind", "wish", "a spell that the game does not have"),
        ("-fantasy", "effects/unit", "red-99", "a spell names a unit that was never in the battle"),
        ("-fantasy", "effects/about", "", "does not give its caster's grade"),
        ("-fantasy", "grade", "", "not a possible troop type"),
        ("-fantasy", "spells", ["wish"], "not a possible troop type"),
        ("-fantasy", "abilities", ["detect"], "not a possible troop type"),
        ("-fantasy", "outline", [[0, 0], [1, 1]], "no proper outline"),
        ("-chainmail", "defender", "blue-99", "a melee names a unit that is not on the table"),
        ("-chainmail", "setup/rules", "book-of-war", "damaged"),
        ("-chainmail", "options/men_per_figure", "many", 'the option "men_per_figure"'),
        ("-man", "hand", "spoon", "not a possible troop type"),
        ("-man", "faces", [7, 7], "faces do not match its dice"),
        ("", "pose", [1e300, 0, 0], "greater than 10,000,000"),
        ("", "width", 0, "a table of an impossible size"),
        ("", "title", "\0", "a character that can't be shown"),
        ("-tiles", "tiles/width", 7000, "tile art that can't be drawn"),
        ("-tiles", "file", "AAAA", "tile art that can't be drawn"),
        ("", "seed", None, "no seed"),
    ],
)
def test_a_save_must_agree_with_itself(tmp_path, game, key, value, complaint):
    save, (outer, _, key) = json.loads((FORMATS / f"save-1{game}.json").read_bytes()), key.rpartition("/")
    for holder in list(holders([other[outer] for other in holders(save, outer)] if outer else save, key)):
        holder[key] = value
    (tmp_path / "bad.json").write_text(json.dumps(save), encoding="utf-8")
    with pytest.raises(BadInput, match=f"bad.json: .*{complaint}"):
        read_save(tmp_path / "bad.json")


def test_a_save_may_be_reformatted_and_lack_a_newer_option(tmp_path):
    save = json.loads((FORMATS / "save-1.json").read_bytes())
    del save["opening"]["setup"]["options"]["extreme_range"]
    (tmp_path / "a.json").write_text(json.dumps(save, indent=2), encoding="utf-16")
    assert read_save(tmp_path / "a.json").battle.state.setup.options["extreme_range"] == "off"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "the file is empty"),
        ("name = “Ford”\n" + SIDES, "Use straight quotation marks"),
        ("name = Ford\n" + SIDES, "Text goes in quotation marks"),
        ('map = "C:\\maps\\a.tmx"\n' + SIDES, "write / for each"),
        ('map = "a\\new.tmx"\n' + SIDES, "write / for each"),
        (SIDES[:-4], "It may be cut short"),
        (SIDES.replace("[red]", "[Red]"), 'unknown key "Red". Did you mean red'),
        (SIDES + "turn_limit = 3", '"turn_limit" belongs at the top'),
        (SIDES + "[options]\nbudget = 3", '"budget" belongs at the top'),
        (SIDES + "flag = 3", 'unknown key "flag" in "blue". The keys are name, army, briefing and units'),
        ('turn_limit = "3"\n' + SIDES, '"turn_limit" must be a whole number, not text'),
        ('first = "green"\n' + SIDES, 'It can be "red" or "blue"'),
        ("size = [48]\n" + SIDES, '"size" must hold exactly 2 items'),
        (SIDES + "[options]\nweather = true\nWeather = false", "given twice"),
    ],
)
def test_a_scenarios_fault_is_in_plain_words(opening, text, complaint):
    with pytest.raises(BadInput, match=f"mine.toml: .*{complaint}"):
        opening(text)


KINDS = {
    "a save": (FORMATS / "save-1.json", read_save),
    "a scenario": (FORMATS / "scenario-1.toml", read_scenario),
    "a lesson": (FORMATS / "lesson-1.toml", read_lesson),
    "an army list": (FORMATS / "army-1.txt", read_army),
    "a troop file": (FORMATS / "troops-1.csv", lambda path: read_troops(path, 2023)),
    "a map": (FORMATS.parent / "maps/08-json.tmj", lambda path: find_map(str(path))),
}


@pytest.mark.parametrize(("given", "wanted"), list(permutations(KINDS, 2)))
def test_a_file_of_the_wrong_kind_is_called_what_it_is(given, wanted):
    said = "not a lesson" if (given, wanted) == ("a scenario", "a lesson") else f"{given}, not {wanted}"
    with pytest.raises(BadInput, match=f"{KINDS[given][0].name}: this is {said}"):
        KINDS[wanted][1](KINDS[given][0])
