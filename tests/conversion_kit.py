"""Converting one stat block, for the tests."""

from pathlib import Path

from board.engine.games import REFEREES
from board.files.conversions import convert_file
from board.files.game_files import files_for

SAMPLES = Path(__file__).parent / "fixtures" / "stat-blocks"
WORKED_CASES = (SAMPLES / "worked-cases.txt").read_text(encoding="utf-8").strip().split("\n\n")


def conversions(text, rules="book-of-war-2023"):
    found, faults = convert_file(text, files_for(REFEREES[rules]).troop_schema(), [])
    assert faults == []
    return found


def converted(text, rules="book-of-war-2023"):
    (conversion,) = conversions(text, rules)
    return conversion.troop


def numbers(troop):
    return troop.health, troop.armor, troop.move, troop.attacks, troop.damage


def abilities(troop):
    return set(map(str, troop.gifts))
