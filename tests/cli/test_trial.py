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
from board.files.saves import read_save
from board.lab.trials import paired
from tests.lab.trial_kit import coin_games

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
        ("levy levy --option weather=on --option weather=off", "given twice"),
        ("levy levy --stance hold", "for the captain"),
        ("levy levy --bot captain --stance dither", "hold, advance or rush"),
        ("levy levy --second-opinion reckless", "needs another bot"),
        ("levy levy --versus feudal-host", "for chainmail, not book-of-war"),
        ("levy levy --versus levy --improve", "--versus is for a plain trial"),
        ("levy levy --lock 1", "--lock is for --improve"),
        ("levy levy --improve --lock dragons", "1 for 12 Pikemen"),
        ("foot.txt levy --improve --lock 1 --lock crossbows --jobs 1", "nothing to change"),
        ("levy levy --deployment foot.txt", "not a scenario"),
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


def test_two_versions_fight_the_same_games_as_each_would_alone(trial):
    Path("more.txt").write_text("8 pikemen\n8 crossbows\n", encoding="utf-8")
    common = "horse.txt", "--games", 4, "--jobs", 1, "--json", "--second-opinion", "off"
    first, second = (json.loads(trial(name, *common)) for name in ("foot.txt", "more.txt"))
    both = json.loads(trial("foot.txt", *common, "--versus", "more.txt", "--games-csv", "g.csv"))
    assert first.items() <= both.items() and both["versus"].items() <= second.items()
    low, high = both["difference_interval"]
    assert low < both["difference"] == first["win_rate"] - second["win_rate"] < high
    rows = list(csv.DictReader(Path("g.csv").read_text(encoding="utf-8").splitlines()))
    assert [row["army"] for row in rows] == ["foot", "more"] * 4 and rows[0]["seed"] == rows[1]["seed"]


def test_a_list_compared_with_itself_differs_by_nothing(trial):
    report = trial("foot.txt", "horse.txt", "--versus", "foot.txt", "--games", 2, "--jobs", 1)
    assert "Neither is shown to be better" in report and "foot less foot (other version) is +0 wins" in report


def test_a_past_trial_gives_the_same_report_after_its_lists_have_gone(trial, capsys):
    report = trial("foot.txt", "--field", 2, "--games", 1, "--jobs", 1, "--json")
    trial("foot.txt", "horse.txt", "--games", 1, "--jobs", 1, "--no-keep")
    Path("foot.txt").unlink()
    main(["past-trials", "--json"])
    (listed,) = json.loads(capsys.readouterr().out)
    for name in "1", listed["name"]:
        main(["past-trials", name, "--json"])
        assert capsys.readouterr().out == report
    assert [
        sum(unit["points"] for unit in row["units"]) <= 60 for row in json.loads(report)["by_opponent"]
    ] == [True] * 2


def test_a_stance_and_a_deployment_reach_the_game(trial):
    places = '{ unit = "8 pikemen", at = [10, 32] }, { unit = "4 crossbows", at = [40, 33] }'
    Path("mine.toml").write_text(
        f'[red]\nunits = [{places}]\n[blue]\nunits = ["2 archers"]', encoding="utf-8"
    )
    asked = "--bot captain --stance Hold --deployment mine.toml --map open-field --option Weather=FALSE"
    trial("foot.txt", "horse.txt", *asked.split(), "--game", 1, "--save", "one.json")
    battle, players = read_save(Path("one.json"))
    start = next(state for state, _ in battle.steps if state.clock.turn)
    assert players["red"] == "captain-hold" and start.setup.options["weather"] == "off"
    assert start.units["red-2"].block.pose.point == pytest.approx((40, 33))


def test_improve_leaves_a_locked_unit_alone_and_goes_on_with_a_doubtful_swap(trial, monkeypatch):
    monkeypatch.setattr(paired, "outcome_of", lambda *task: coin_games(lambda _: 0.5)(task))
    asked = "--improve --lock pikeman --retest 2 --games 20 --jobs 1 --map open-field --json"
    found = json.loads(trial("foot.txt", "horse.txt", *asked.split()))
    assert len(found["candidates"]) == found["tried"] > 3
    assert all("\n8 Pikemen\n" in swap["list"] for swap in found["swaps"])
    assert all(swap["games"] == 80 or swap["gain"] <= 0 or swap["holds_up"] for swap in found["swaps"])
    assert found["games"] == max(swap["games"] for swap in found["swaps"]) > 20
