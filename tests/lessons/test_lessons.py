"""Lessons as scripts: their captions against the rules and the engine, and faults in a lesson's file."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from board.cli import main
from board.engine.battle import Battle
from board.engine.orders import Answer, Attack, EndPhase, RealDice
from board.files.lessons import LESSONS, read_lesson
from board.lessons.judging import fault_in
from board.lessons.script import log_line
from board.table.errors import BadInput
from rules.figure.fight import ARMORS, fight
from tests.lesson_kit import NAMES, TABLE, script_of, written

NUMBER = r"\d[\d,]*(?:\.\d+)?(?<!,)"


def numbers_in(text):
    """Dice are named by number, as in "d20", and the scale as "1:1"."""
    return re.findall(NUMBER, re.sub(r"\b\d?d\d+|1:1", "", text))


@pytest.mark.parametrize("name", NAMES)
def test_no_caption_has_a_number_of_its_own(name):
    for step in read_lesson(LESSONS.bundled()[name]).steps:
        assert not numbers_in(re.sub(r"\{.*?\}", "", f"{step.title} {step.ask} {step.say}"))


@pytest.mark.parametrize("name", NAMES)
def test_a_lessons_orders_and_dice_give_the_same_battle_at_the_table(name):
    """Its dice are entered as real ones, so nothing but the one door is involved."""
    script = script_of(name)
    assert not script.unscripted
    assert not any(re.search("real dice|Referee", event.headline) for event in script.events)
    game = Battle(script.opening, script.history[:1])
    game.give(RealDice(True))
    choices = [choice for step in script.lesson.steps[1:] for choice in step.answers]
    for entry in script.history[1:]:
        throws = [rolled.faces for event in entry.events for rolled in event.rolls]
        game.give(entry.order)
        while asking := game.state.asking:
            offered = asking.question.choices
            if asking.question.roll:
                game.give(Answer(throws.pop(0)))
            elif choices and choices[0] in offered:
                game.give(Answer((offered.index(choices.pop(0)),)))
            else:
                game.give(Answer((asking.question.standing,)))
        assert not throws
    assert game.state.units == script.state_at(len(script.events)).units


@pytest.mark.parametrize("name", NAMES)
def test_a_captions_figures_for_a_roll_are_those_in_the_log(name):
    script = script_of(name)
    for step, played in zip(script.lesson.steps, script.played_steps, strict=True):
        parts = re.split(r"\{(.*?)\}", " ".join(step.say.split()))
        filled = re.fullmatch("(.+?)".join(map(re.escape, parts[::2])), played.caption).groups()
        rolls = [(event, roll) for event in script.events[played.start : played.end] for roll in event.rolls]
        for placeholder, value in zip(parts[1::2], filled, strict=True):
            if found := re.fullmatch(r"(?:(\d)\.)?(dice|rolled|hits|need|total|score)", placeholder):
                event, rolled = rolls[int(found[1] or 1) - 1]
                card = " ".join([log_line(event), *(line.value for line in rolled.roll.lines())])
                counted = {"dice": len(rolled.faces), "rolled": sum(rolled.faces)}
                wording = {"hits": rf"\b{value} hit", "need": rf"\b{value}\+", "total": rf"= {value}\b"}
                if found[2] in counted:
                    assert int(value) == counted[found[2]]
                else:
                    assert re.search(wording.get(found[2], rf"\b{value}\b"), card), (placeholder, card)


# From the author's reports and articles. Of the 36 throws of two dice, 10 make 9, 26 make 6 and 33 make 4.
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("first-game", "200 points in all"),
        ("first-game", "hold only on 9 or more: a chance of 28%"),
        ("first-game", "lose 2, and have 10 left"),
        ("first-game", "hold on 4 or more, a chance of 92%. They roll 3"),
        ("first-game", "a die for each figure in front: 6 dice"),
        ("second-game", "score 1 hit. Horse have a health of 2, so no figure is lost"),
        ("second-game", "it removes a figure, and the Horse Archers are down to 4"),
        ("second-game", "hit plate on 5 or more"),
        ("second-game", "hold on 6 or more, a chance of 72%. They roll 5"),
        ("pikes", "20 here. At +2 against horse, even plate is hit on 4"),
        ("one-figure", "on 13 or more with a d20"),
        ("one-figure", "15 blows"),
        ("one-figure", "37% of a figure in leather, 27% in mail and 18% in plate"),
        ("one-figure", "50%, 33% and 17%"),
    ],
)
def test_captions_give_the_published_figures(name, words):
    assert any(words in played.caption for played in script_of(name).played_steps)


@pytest.mark.parametrize("name", ["archery", "second-game"])
def test_bows_are_shown_unable_to_hit_plate_at_long_range(name):
    odds = next(played.odds for played in script_of(name).played_steps if played.odds)
    assert odds.forecast.loss_odds[0].losses == (1.0,)


def test_each_of_the_trinity_beats_the_next():
    played = script_of("trinity").played_steps[-1]
    rates = [100 * duel.win_rate for duel in played.exhibit.duels]
    assert all(rate > 50 for rate in rates)
    assert rates == pytest.approx([62, 52, 55], abs=12)  # the author's, whose own runs differ by that much
    assert numbers_in(played.caption) == [f"{rate:.0f}" for rate in rates]


@pytest.mark.parametrize("name", ["first-game", "second-game"])
def test_a_reported_game_is_called_a_reconstruction_and_can_be_taken_over_at_its_end(name):
    script = script_of(name)
    assert "Reconstruction" in script.title and script.state_at(len(script.events)).result
    assert not script.battle_at(len(script.events)).state.result


def test_ten_men_take_wounds_that_add_up_and_step_into_gaps():
    misses = [12, 6] * 4
    faces = [5] + [1] * 9 + [13, 3, *misses, 20, 2, *misses, 13, 1, *misses]
    fought = fight(ARMORS["leather"], iter(faces))
    assert [(blow.foe, blow.left) for blow in fought.blows if blow.file == 0] == [(0, 2), (0, 0), (5, 0)]
    assert fought.felled == 2


def test_many_fights_fell_as_many_men_as_arithmetic_says():
    def felled(blows, left, hit):
        """By one attacker, against a foe with so many hit points, or a fresh one with None."""
        if not blows:
            return 0
        if left is None:
            return sum(felled(blows, points, hit) for points in range(1, 7)) / 6
        wounds = (
            1 + felled(blows - 1, None, hit) if number >= left else felled(blows - 1, left - number, hit)
            for number in range(1, 7)
        )
        return (1 - hit) * felled(blows - 1, left, hit) + hit * sum(wounds) / 6

    tallies = next(
        played.exhibit for played in script_of("one-figure").played_steps if played.title.startswith("Many")
    ).tallies
    exact = [float(5 * felled(3, None, Fraction(faces, 20)) / 10) for faces in (8, 6, 4)]
    assert [tally.share for tally in tallies] == pytest.approx(exact, abs=0.006)


def test_a_step_can_hold_back_the_rest_of_an_order(tmp_path):
    shot = 'say = "{hits}"\ndo = ["end", "Archers: shoot Pikemen"]\ndice = ["6 6 6 6 6 6 1 1 1 1 1 1", "1 2"]'
    script = written(tmp_path, f'{shot}\nuntil = "test morale"', 'say = "{rolled} of {need}"')
    assert [played.caption for played in script.played_steps] == ["6", "3 of 9"]
    assert not script.state_at(script.played_steps[0].end).units["blue-1"].routed
    assert script.battle_at(script.played_steps[0].end).state.units["blue-1"].routed


def test_a_learner_who_stops_short_of_a_charge_is_told_so(tmp_path):
    script = written(tmp_path, 'say = ""\nask = "Go"\ndo = ["Heavy Cavalry: charge Light Infantry"]')
    task = script.played_steps[0].task
    state = script.state_at(task.at)
    short = written(tmp_path, 'say = ""\ndo = ["Heavy Cavalry: advance 7"]').history[-1].order
    assert "does not reach Light Infantry" in fault_in(state, short, task.directed)
    assert "Drag Heavy Cavalry onto Light Infantry" in fault_in(state, EndPhase(), task.directed)


def test_a_learner_who_shoots_at_another_target_is_told_which(tmp_path):
    script = written(tmp_path, 'say = ""\nask = "Go"\ndo = ["end", "Archers: shoot Pikemen"]')
    task = script.played_steps[0].task
    fault = fault_in(script.state_at(task.at), Attack("red-1", "blue-2"), task.directed)
    assert fault.endswith("Choose Archers and then click Pikemen.")


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('do = ["end"]', "say"),
        ('say = ""\ncolour = 1', "colour"),
        ('say = ""\ndo = ["Archers: dance"]', "not a direction"),
        ('say = ""\ndo = ["Arcers: advance 1"]', "Did you mean Archers?"),
        ('say = ""\ndo = ["Pikemen: advance 1"]', "It is Red's turn"),
        ('say = ""\ndo = ["Archers: shoot Pikemen"]', "can't be done in the move phase"),
        ('say = ""\ndo = ["Archers: press Fly"]', '"Face left"'),
        ('say = ""\ndo = ["Archers: use fireball"]', "can use nothing"),
        ('say = ""\ndo = ["skip to red lunch"]', "Move, Attack, Split move and Morale"),
        ('say = ""\ndo = ["end", "Archers: shoot Pikemen"]\ndice = ["6 6"]', "takes 12 dice of 1 to 6"),
        ('say = ""\ndice = ["6"]', "no roll for the dice"),
        ('say = ""\nanswers = ["Yes"]', "no question"),
        (
            'say = ""\ndo = ["Archers: advance 1"]\nexpect = ["rout"]',
            'the log reads: Turn 1 / Archers advance 1"',
        ),
        ('say = ""\nuntil = "morale"', "does not bring"),
        ('say = ""\nask = "Go"', "needs an order"),
        ('say = "{hits}"', "has 0 rolls"),
        ('say = "{Archers.__class__}"', "is not known"),
        ('say = "{odds.expected}"', 'no "odds"'),
        ('say = ""\nlook = [[nan, 1]]', "look"),
        ('say = ""\nduels = [["Pikemen", "Tanks"]]', "unknown troop type"),
        ('say = ""\nten_men = { armor = "silk" }', "leather, mail or plate"),
    ],
)
def test_a_fault_names_the_file_the_step_and_the_cause(tmp_path, step, cause):
    with pytest.raises(BadInput, match=rf"mine\.toml: step 1: .*{re.escape(cause)}"):
        written(tmp_path, step)


@pytest.mark.parametrize("text", [TABLE, "steps = 3\n" + TABLE, "steps = []\n" + TABLE, "[[steps", "\0\1"])
def test_a_file_that_is_no_lesson_exits_with_2(tmp_path, capsys, text):
    (tmp_path / "bad.toml").write_text(text, encoding="utf-8")
    with pytest.raises(SystemExit, match="2"):
        main(["lesson", str(tmp_path / "bad.toml"), "--text"])
    assert "bad.toml" in capsys.readouterr().err


def test_the_command_lists_the_lessons_and_prints_one(capsys):
    main(["lesson", "--text"])
    listed = capsys.readouterr().out
    assert listed.index("first-turn") < listed.index("archery")
    main(["lesson", "First Turn", "--text"])
    assert "[6 4 3 2 1] 2 hits on 4+" in capsys.readouterr().out


def test_the_manuals_lesson_runs(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "demonstrating.md").read_text(encoding="utf-8")
    script = written(tmp_path, table=re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert [numbers_in(played.caption) for played in script.played_steps] == [
        ["5", "7"],
        ["4", "2"],
        ["5", "8"],
    ]
    assert all(f"`{name}`" in manual for name in NAMES)
