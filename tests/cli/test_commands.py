import csv
import json
import os
import subprocess
import sys
from math import comb
from pathlib import Path

import pygame
import pytest

from board.cli import main

MAPS = Path(__file__).parents[1] / "fixtures" / "maps"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        main([str(argument) for argument in arguments])
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in arguments else printed

    return run


def test_scenarios(run):
    listed = {row["name"]: row["rules"] for row in run("scenarios", "--json")}
    assert listed["pikes-and-crossbows"] == listed["cavalry-clash"] == "book-of-war"


@pytest.mark.parametrize("compiled", [False, True])
def test_the_first_battle_explains_its_wait(compiled, monkeypatch, capsys):
    monkeypatch.setattr("board.bot.simulator.cache.is_compiled", lambda: compiled)
    main(["battle", "cavalry-clash", "--seed", "1", "--json"])
    printed = capsys.readouterr()
    assert json.loads(printed.out)
    assert ("The first time" in printed.err) is not compiled


def test_a_battle_is_saved_replayed_and_drawn(run, tmp_path):
    save = tmp_path / "a bättle.json"
    result = run("battle", "cavalry-clash", "--seed", 1, "--red", "reckless", "--save", save, "--json")
    assert result["winner"] in ("red", "blue", "draw")
    assert result["ended_by"] in ("victory", "turn-limit")
    assert run("replay", save, "--json") == result
    assert "test morale" in run("replay", save)
    written = json.loads(save.read_bytes())
    del written["history"][3:]
    save.write_text(json.dumps(written))
    assert run("replay", save, "--json")["winner"] is None
    run("render", save, "-o", tmp_path / "out.png")
    assert pygame.image.load(tmp_path / "out.png").width == 1600


@pytest.mark.parametrize("subject", ["pikes-and-crossbows", "old-pasture", MAPS / "08-json.tmj"])
def test_render(run, tmp_path, subject):
    run("render", subject, "-o", tmp_path / "out.png", "--width", 500)
    red, green, blue, _ = pygame.transform.average_color(pygame.image.load(tmp_path / "out.png"))
    assert green > max(red, blue)


def test_map(run):
    with (MAPS / "expected.csv").open(encoding="utf-8") as file:
        probes = [row[1:] for row in csv.reader(file) if row[0] == "01-plain.tmx"]
    found = run("map", MAPS / "01-plain.tmx", *(f"--at={x},{y}" for x, y, _ in probes), "--json")
    at = [{"x": float(x), "y": float(y), "terrain": terrain} for x, y, terrain in probes]
    assert found == {"width": 48, "height": 36, "at": at, "warnings": []}


def test_army(run, tmp_path):
    (tmp_path / "list.txt").write_text('25 pikemen, "[bold]x[/]"\n15 crossbows')
    found = run("army", tmp_path / "list.txt", "--json")
    assert (found["points"], found["warnings"]) == (200, [])
    assert [(row["type"], row["figures"]) for row in found["units"]] == [("Pikemen", 25), ("Crossbows", 15)]
    assert "[bold]x[/]" in run("army", tmp_path / "list.txt")


@pytest.mark.parametrize(
    ("arguments", "dice", "chance"),
    [
        (["14 crossbows", "20 light infantry", "--range", 9], 14, 1 / 2),
        (["7 archers", "20 medium infantry", "--range", 8], 14, 1 / 6),
        (["3 light cavalry", "9 heavy infantry", "--arc", "rear"], 6, 1 / 3),
        (["3 light cavalry", "9 pikemen", "--arc", "flank", "--charge"], 6, 1 / 2),
    ],
)
def test_odds_are_binomial(run, arguments, dice, chance):
    found = run("odds", *arguments, "--json")
    assert found["losses"] == pytest.approx(
        [comb(dice, k) * chance**k * (1 - chance) ** (dice - k) for k in range(dice + 1)]
    )
    assert found["expected_losses"] == pytest.approx(dice * chance)


def test_odds_of_a_charge_on_pikes_count_their_strike(run):
    # One pikeman's two dice each hit on 3+ and must both miss; the swordsman then hits on 4+.
    found = run("odds", "1 light infantry", "1 pikeman", "--charge", "--json")
    assert found["expected_losses"] == pytest.approx((1 / 3) ** 2 / 2)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["battle", "nowhere"], "nowhere: there is no such file or bundled scenario"),
        (["battle", "cavalry-clash", "--red", "human"], 'no bot called "human"'),
        (["battle", "cavalry-clash", "--seed", "x"], "--seed"),
        (["replay", "."], "it is a folder"),
        (["map", "millbrook", "--at", "1"], "two numbers"),
        (["map", "millbrook", "--at", "99,1"], "off the table"),
        (["army", "levy", "--rules", "go"], 'unknown rules "go"'),
        (["odds", "3 pikemen", "3 archers", "--range", "2"], "no missiles"),
        (["odds", "3 archers", "3 archers", "--range", "16"], 'only as far as 15"'),
        (["odds", "3 archers", "3 archers", "--range", "nan"], "--range"),
        (["render", "millbrook", "-o", "x.txt"], "must end in .png"),
        (["play", "ambush", "--rules", "chainmail"], "a battle of chainmail-man"),
        (["dance"], "No such command"),
    ],
)
def test_bad_input_exits_2_with_one_plain_message(capsys, arguments, complaint):
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    printed = capsys.readouterr()
    assert (stopped.value.code, printed.out, printed.err.count("\n")) == (2, "", 1)
    assert complaint in printed.err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_names_the_commands_that_work(tmp_path):
    env = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith(("SDL_", "DISPLAY", "WAYLAND", "XDG"))
    }

    def run(*arguments):
        command = [sys.executable, "main.py", *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)

    window = run()
    assert (window.returncode, window.stdout) == (2, "")
    assert "no display" in window.stderr
    assert "battle, replay, render" in window.stderr
    assert run("render", "cavalry-clash", "-o", tmp_path / "a.png").returncode == 0


def test_chainmail_odds_give_both_sides_losses_and_the_morale_results(run):
    odds = run("odds", "2 heavy horse", "8 heavy foot", "--rules", "chainmail", "--charge", "--json")
    # Two riders have 3 dice and 1 for impetus each, at 5+. Eight foot have 1 die per 4, at 6.
    assert odds["losses"] == pytest.approx([comb(8, k) * 2 ** (8 - k) / 3**8 for k in range(9)])
    assert odds["attackers"]["expected_losses"] == pytest.approx(2 / 6)
    assert sum(odds["results"].values()) == pytest.approx(1)


def test_odds_for_creatures_and_for_types_of_ones_own(run):
    # On the Fantasy Combat Table a wizard kills a giant by beating 11 on two dice.
    assert run("odds", "wizard", "giant", "--rules", "chainmail", "--json")["losses"][1] == pytest.approx(
        1 / 36
    )
    troops = MAPS.parent / "formats" / "troops-1.csv"
    sides = "3 forêt archers", "20 light foot", "--rules", "book-of-war-2023"
    # Three figures roll two dice each, and hit light foot on 4 or more.
    assert run("odds", *sides, "--troops", troops, "--range", 5, "--json")[
        "expected_losses"
    ] == pytest.approx(3)


def test_help_loads_neither_the_rules_nor_any_large_library():
    program = "import sys, board.cli; board.cli.main(['--help']); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert "Commands:" in printed and "..." not in printed.partition("Commands:")[2]
    assert not {"numpy", "pygame", "shapely", "rich", "board.engine"} & set(printed.split())


def test_odds_at_one_to_one_include_the_blows_struck_back_and_each_parry(run):
    sword = "sword, chain and shield"
    found = run("odds", sword, sword, "--rules", "chainmail-man", "--json")
    assert found["losses"] == pytest.approx([26 / 36, 10 / 36])
    assert found["attackers"]["expected_losses"] == pytest.approx(26 / 36 * 10 / 36)
    assert found["parries"]["If Defender parries"]["expected_losses"] == pytest.approx(3 / 36)
    shot = run("odds", "longbow", sword, "--rules", "chainmail-man", "--range", '7"', "--json")
    assert shot["expected_losses"] == pytest.approx(15 / 36)
