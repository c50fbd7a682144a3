"""The odds command counts all that it is given, or says that it does not."""

import json

import pytest

from board.cli import main

MASS, MAN, LATER = (("--rules", name) for name in ("chainmail", "chainmail-man", "book-of-war-2023"))


@pytest.fixture
def odds(capsys):
    """The answer, with what was warned of."""

    def run(*arguments):
        main(["odds", *map(str, arguments), "--json"])
        printed = capsys.readouterr()
        return json.loads(printed.out) | {"warned": printed.err}

    return run


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        # Three ranks shoot: 15 figures, two dice each, at 4+.
        (["20 archers, 5 files", "60 light infantry", "--range", 5], 15),
        (["20 archers", "60 light infantry", "--range", 5], 20),
        # Only those in contact fight, at 4+.
        (["12 light infantry, 4 files", "20 light infantry"], 2),
        (["12 light infantry", "20 light infantry, 5 files"], 2.5),
        (["12 light infantry, 6 files", "20 light infantry, 10 files", "--arc", "flank"], 1),
        # Two ranks shoot, at 2+.
        (["12 arquebusiers, 3 files", "20 light foot", "--range", 5, *MASS], 5),
        # A die for each figure in contact, at 6.
        (["12 armored foot, 3 files", "12 armored foot, 6 files", *MASS], 3 / 6),
        # Rain is -1 to shoot.
        (["6 archers", "60 light infantry", "--range", 5, "--option", "weather=rain"], 4),
        (["armored foot x1, magic sword", "1 armored foot", *MASS], 11 / 36),
        (["sword, magic sword", "unarmed, plate and shield", *MAN], 6 / 36),
        (
            [
                "sword, magic sword",
                "unarmed, plate and shield",
                *MAN,
                "--option",
                "magic_sword_man=third_die",
            ],
            0.5,
        ),
        # A hero must beat 10.
        (["hero", "earth elemental", *MASS], 3 / 36),
        (["hero", "earth elemental", *MAN], 3 / 36),
        (["8 armored foot", "djinn", *MASS], 0),
    ],
)
def test_expected_losses(odds, arguments, expected):
    found = odds(*arguments)
    assert found["expected_losses"] == pytest.approx(expected)
    assert not found["warned"]


def test_hit_points_are_allowed_for_under_d20(odds):
    shot = ["longbow", "sword", *MAN, "--range", 3, "--option", "man_combat=d20"]
    # A hit is 10 or more against no armor. It kills if one die matches or beats another.
    assert odds(*shot)["broken"] == pytest.approx(11 / 20 * 21 / 36)


def test_orcs_shun_daylight_as_they_do_on_the_table(odds):
    fight = ["6 orcs", "20 light foot", *MASS]
    assert odds(*fight)["expected_losses"] == pytest.approx(6 / 6)
    assert odds(*fight, "--option", "light=dim")["expected_losses"] == pytest.approx(6 / 3)


@pytest.mark.parametrize(
    ("arguments", "part"),
    [
        (["6 archers", "6 pikemen", "--range", 5, "--charge"], "--charge"),
        (["6 archers", "6 pikemen", "--range", 5, "--arc", "rear"], "--arc rear"),
        (["6 archers", "6 pikemen, 2 files", "--range", 5], "defenders' frontage"),
        (["6 archers, 9 files", "6 pikemen"], "can't fill 9 files"),
        (["6 archers # and 3 more", "6 pikemen"], "comment"),
        (["6 light foot", "6 light foot", "--charge", *LATER], "--charge"),
        (["6 light foot", "6 light foot", "--option", "commanders=on", *MASS], "commanders=on"),
        (["hero, 3 files", "giant", *MASS], "files is not used"),
        (["longbow", "sword", "--range", 5, "--charge", *MAN], "--charge"),
        (["ogre", "sword", "--arc", "rear", *MAN], "--arc rear"),
    ],
)
def test_what_makes_no_difference_is_warned_of(odds, arguments, part):
    assert part in odds(*arguments)["warned"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["odds", "6 archers", "6 archers", "--range", "5", "--range", "9"], "--range is given twice"),
        (["odds", "2 x 6 archers", "6 archers"], "is 2 units"),
        (["odds", "6 archers", "6 archers", "--option", "weather"], "KEY=VALUE"),
        (["odds", "6 archers", "6 archers", "--option", "wether=rain"], "Did you mean weather"),
        (["odds", "6 archers", "6 archers", "--range", "5", "--option", "weather=storm"], "can't shoot"),
        (["odds", "13 x sword", "ogre", *MAN], "at most 12"),
        (["battle", "cavalry-clash", "--option", "weather=fog"], "can be off, on, sunny, rain or storm"),
        (["play", "--option", "weather=rain"], "needs a scenario"),
    ],
)
def test_refusals(capsys, arguments, complaint):
    with pytest.raises(SystemExit):
        main(arguments)
    assert complaint in capsys.readouterr().err


def test_a_battle_takes_options_and_its_save_keeps_them(tmp_path, capsys):
    from board.files.saves import read_save

    save = tmp_path / "wet.json"
    bots = ["--red", "reckless", "--blue", "reckless"]
    main(["battle", "cavalry-clash", *bots, "--seed", "1", "--option", "weather=rain", "--save", str(save)])
    assert read_save(save).battle.state.setup.options["weather"] == "rain"
    with pytest.raises(SystemExit):
        main(["play", str(save), "--option", "weather=off"])
    assert "keeps the options" in capsys.readouterr().err
