"""The scenarios that the player has saved or been given."""

from pathlib import Path

from board.files.locations import SCENARIOS
from board.files.scenarios import Scenario, read_scenario
from board.table.errors import BadInput


def own_scenarios(faults: list[str]) -> dict[Path, Scenario]:
    """Those in the player's folder. For each that can't be read, the reason is added to `faults`."""
    found = {}
    for path in SCENARIOS.own():
        try:
            found[path] = read_scenario(path)
        except BadInput as error:
            faults.append(str(error))
    return found
