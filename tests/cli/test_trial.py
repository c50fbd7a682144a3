import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from board.cli import main

MAIN = Path(__file__).parents[2] / "main.py"
QUICK = ("--bot", "reckless", "--against-bot", "reckless", "--seed", "7")


@pytest.fixture
def trial(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("foot.txt").write_text("8 pikemen\n4 crossbows\n", encoding="utf-8")
    Path("horse.txt").write_text("3 medium cavalry\n", encoding="utf-8")

    def run(*arguments):
        main(["trial", *QUICK, *map(str, arguments)])
        return capsys.readouterr().out

    return run


def test_a_seed_gives_the_same_result_for_any_number_of_jobs(trial):
    one, three = (trial("foot.txt", "horse.txt", "--games", 8, "--jobs", jobs, "--json") for jobs in (1, 3))
    assert one == three
    found = json.loads(one)
    assert found["games"] == found["wins"] + found["losses"] + found["draws"] == 8
    assert found["interval"][0] <= found["win_rate"] == (found["wins"] + found["draws"] / 2) / 8
    assert [(row["name"], row["points"]) for row in found["units"]] == [
        ("8 Pikemen", 40),
        ("4 Crossbows", 20),
    ]
    assert (
        sum(row["games"] for row in found["by_terrain"])
        == sum(row["games"] for row in found["by_weather"])
        == 8
    )


def test_a_gauntlets_games_are_listed_and_any_one_can_be_saved(trial, capsys):
    armies = "foot.txt", "horse.txt", "foot.txt", "--map", "open-field", "--option", "weather=rain"
    rows = list(
        csv.DictReader(
            trial(*armies, "--games", 2, "--jobs", 1, "--csv", "--games-csv", "g.csv").splitlines()
        )
    )
    assert [
        (row["name"], row["games"]) for row in rows if row["group"] in ("opponent", "terrain", "weather")
    ] == [
        ("horse", "2"),
        ("foot", "2"),
        ("Open", "4"),
        ("Rain", "4"),
    ]
    third = list(csv.DictReader(Path("g.csv").read_text(encoding="utf-8").splitlines()))[2]
    trial(*armies, "--game", 3, "--save", "third.json")
    main(["replay", "third.json", "--json"])
    replayed = json.loads(capsys.readouterr().out)
    assert (replayed["seed"], replayed["turns"]) == (int(third["seed"]), int(third["turns"]))
    assert (replayed["winner"] == third["side"]) == (third["result"] == "win")


def test_the_report_for_people_names_each_unit(trial):
    report = trial("foot.txt", "horse.txt", "--games", 2, "--jobs", 1)
    assert all(
        phrase in report for phrase in ("2 games, seed 7", "95% interval", "8 Pikemen", "3 Medium Cavalry")
    )


def test_a_random_army_is_printed_as_a_list_that_can_be_checked(capsys, tmp_path):
    main(["random-army", "--rules", "chainmail", "--budget", "250", "--seed", "1"])
    (tmp_path / "list.txt").write_text(capsys.readouterr().out, encoding="utf-8")
    main(["army", str(tmp_path / "list.txt"), "--json"])
    assert 240 < json.loads(capsys.readouterr().out)["points"] <= 250


@pytest.mark.skipif(os.name == "nt", reason="sends the signal to a process group")
def test_an_interrupted_trial_reports_the_games_that_it_fought(trial):
    command = [sys.executable, MAIN, "trial", "foot.txt", "horse.txt", *QUICK, "--json", "--jobs", "2"]
    command += ["--games", "100000000", "--games-csv", "g.csv"]
    games = Path("g.csv")
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as job:
        while job.poll() is None and not (games.exists() and games.read_bytes().count(b"\n") > 2):
            time.sleep(0.05)
        for _ in range(2):
            os.killpg(job.pid, signal.SIGINT)
        printed, warned = job.communicate(timeout=120)
    found = json.loads(printed)
    assert found["interrupted"] and found["games"] == games.read_bytes().count(b"\n") - 1 >= 2
    assert job.returncode == 130 and b"Traceback" not in warned


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("levy", "Missing argument"),
        ("levy nobody", "no such file or bundled army"),
        ("levy feudal-host", "for chainmail, not book-of-war"),
        ("levy levy --games 0", "--games"),
        ("levy levy --bot napoleon", 'no bot called "napoleon"'),
        ("levy levy --option weather", "KEY=VALUE"),
        ("levy levy --option weather=snow", 'not "snow"'),
        ("levy levy --save x.json", "--game"),
        ("levy levy --csv --json", "not both"),
        ("levy levy --jobs 1 --games-csv foot.txt/g.csv", "can't be written"),
        ("foot.txt horse.txt --jobs 1 --games 1 --improve --budget 3", "within 3 points"),
    ],
)
def test_bad_input_gets_one_plain_message(trial, capsys, arguments, message):
    with pytest.raises(SystemExit) as stop:
        trial(*arguments.split())
    assert stop.value.code == 2 and message in capsys.readouterr().err
