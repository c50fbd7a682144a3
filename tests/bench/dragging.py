"""How long a frame takes while units are dragged at 1920 by 1080, in some ready battles.

python -m tests.bench.dragging
"""

import math
import os
import statistics
import tempfile
import time

os.environ["SDL_VIDEODRIVER"] = "dummy"

from board.engine.battle import Battle
from board.engine.orders import Answer
from board.files.saves import HUMAN, Game
from board.files.scenarios import read_scenario
from board.files.shelves import SCENARIOS
from board.table.sides import Side
from tests.view.player import Player

DRAGS = (
    ("battle-of-millbrook", "Crossbows", "one unit, with its field of fire"),
    ("battle-of-millbrook", "", "the whole army"),
    ("crecy", "", "one unit"),
    ("gatehouse", "Captain", "one man"),
    ("gatehouse", "Red Swordsman", "fourteen men"),
)


def frames(name: str, prefix: str, single: bool) -> list[float]:
    scenario = read_scenario(SCENARIOS.find(name))._replace(first=Side.RED)
    battle = Battle(scenario.opening(1))
    while battle.state.asking:
        battle.give(Answer((battle.state.asking.question.standing,)))
    player = Player(Game(battle, dict.fromkeys(Side, HUMAN)), (1920, 1080))
    units = [it for it in battle.state.army(Side.RED) if it.name.startswith(prefix)][: 1 if single else None]
    player.screen.hand.chosen = [unit.id for unit in units]
    pose, times = units[0].block.pose, []
    player.hold(player.on(units[0].id), player.pixel(*pose.at(0, 2)))
    for step in range(200):
        started = time.process_time()
        player.point(player.pixel(*pose.at(5 * math.sin(step / 15), 2 + step / 20)), (1, 0, 0))
        times.append(1000 * (time.process_time() - started))
    return times


def main() -> None:
    print("| battle | dragging | median ms | 99th percentile ms |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as os.environ["SANDTABLE_HOME"]:
        for name, prefix, what in DRAGS:
            times = frames(name, prefix, what.startswith("one"))
            worst = statistics.quantiles(times, n=100)[-1]
            print(f"| `{name}` | {what} | {statistics.median(times):.0f} | {worst:.0f} |", flush=True)


if __name__ == "__main__":
    main()
