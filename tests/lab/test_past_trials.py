"""Keeping a trial, and reopening it."""

import json
import random
from pathlib import Path

import pytest

from board.engine.games import REFEREES
from board.files.armies import parse_army
from board.files.scenarios import find_map
from board.lab.trials import exports, remarks
from board.lab.trials.deployment import deployment_in
from board.lab.trials.past_trials import keep_trial, past_trials, read_past_trial
from board.lab.trials.trial import Trial, game_of, set_up_battle
from board.table.errors import BadInput
from board.table.sides import Side
from tests.lab.trial_kit import fought

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "formats" / "trial-1.json"
LISTS = {
    "book-of-war": '4 pikemen, 2 files, "The Guard"\nCrossbows, 17 creatures, with Odo (cleric 3)',
    "book-of-war-2023": "4 heavy foot, led by Lord, 9th level\n2 archers",
    "chainmail": "Hero, magic sword\n6 orcs, bows, 2 ladders",
    "chainmail-man": "2 x sword, chain and shield\n1 x spear, leather",
}


def small_trial(rules):
    army = parse_army(LISTS[rules], "Mine", REFEREES[rules])
    half = army._replace(units=army.units[:1])
    trial = Trial(
        army,
        half,
        5,
        "reckless",
        "reckless",
        find_map("hill-and-woods").terrain,
        {"weather": "off"} if rules != "chainmail-man" else {},
    )
    deployment = deployment_in(set_up_battle(trial), Side.RED)
    return trial._replace(versus=half, others=(army,), second_opinion="sentry", deployment=deployment)


@pytest.mark.parametrize("rules", REFEREES)
def test_a_kept_trial_reopens_whole_and_its_games_can_be_fought_again(rules):
    record = fought(small_trial(rules), 2)
    reopened = read_past_trial(keep_trial(record))
    assert reopened == record
    assert record.games[1][0].ended_as(game_of(reopened.trial, 2).battle.state)


def test_a_trial_in_the_first_format_opens_with_its_results():
    record = read_past_trial(FORMAT_1)
    found = exports.as_json(record.trial, record.totals)
    assert (found["army"], found["games"], found["versus"]["games"], len(record.games)) == ("Mine", 4, 4, 4)
    assert [unit["name"] for unit in found["units"]] == ["The Guard (4 Pikemen)", "2 Crossbows"]
    assert found["wins"] == sum(games[0].result == "win" for games in record.games)
    assert record.trial.deployment.spots and found["by_opponent"][1]["lost_to"]


def test_a_file_that_cannot_be_read_is_named_and_the_rest_are_listed_newest_first():
    record = read_past_trial(FORMAT_1)
    older = keep_trial(record)
    record.began = record.began.replace(year=record.began.year + 1)
    newer, twin = keep_trial(record), keep_trial(record)
    twin.write_bytes(twin.read_bytes()[:500])
    faults = []
    assert [past.path for past in past_trials(faults)] == [newer, older]
    assert faults == [f"{twin}: this trial is cut short or damaged."]
    newer.write_text(newer.read_text(encoding="utf-8").replace('"format":1', '"format":2'), encoding="utf-8")
    with pytest.raises(BadInput, match="newer release"):
        read_past_trial(newer)


def test_an_edited_trial_is_refused_or_else_can_be_reported(tmp_path):
    luck, path, refused = random.Random(1), tmp_path / "edited.json", 0
    for _ in range(300):
        whole = json.loads(FORMAT_1.read_bytes())
        holder, key = whole, luck.choice(["totals", "totals", "games", "army", "opponents", "deployment"])
        while isinstance(inner := holder[key], dict | list) and inner and luck.random() < 0.9:
            holder, key = inner, luck.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        holder[key] = luck.choice([-1, 0, 7, 1e300, None, "", [], {}])
        path.write_text(json.dumps(whole), encoding="utf-8")
        try:
            record = read_past_trial(path)
        except BadInput as error:
            refused += str(error).startswith(f"{path}: ")
            continue
        exports.as_json(record.trial, record.totals)
        exports.as_csv(record.trial, record.totals)
        if record.trial.versus:
            remarks.of_comparison(record.trial, record.totals)
    assert refused > 150
