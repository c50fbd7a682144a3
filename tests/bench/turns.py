"""The processor time that a bot takes over a whole turn for twenty units, against as many.

python -m tests.bench.turns [--games 2] [--turns 5]

The first game's turns are made with no odds remembered, as in a window that has just been opened.
"""

import argparse
import time
from collections import Counter
from statistics import median

from board.bot import BOTS
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.visibility import view_of
from board.files.armies import parse_army
from board.files.scenarios import Scenario
from board.table.sides import Side

UNITS = 20
ARMIES = {
    "book-of-war": (
        "16 Pikemen; 16 Medium Infantry; 12 Archers; 5 Medium Cavalry; 8 Heavy Infantry",
        "18 Light Infantry; 16 Crossbows; 4 Heavy Cavalry; 6 Light Cavalry; 18 Pikemen",
        "10 Longbows; 16 Medium Infantry; 8 Heavy Infantry; 4 Horse Archers; 4 Medium Cavalry",
        "2 x 14 Medium Infantry; 12 Heavy Crossbows; 6 Light Cavalry; 4 Heavy Cavalry",
    ),
    "book-of-war-2023": (
        "16 Pikemen; 16 Medium Foot; 10 Archers; 6 Medium Horse; 8 Heavy Foot",
        "20 Orc Medium Foot; 14 Orc Archers; 8 Goblin Wolf Riders; 4 Ogres; 1 Hill Giants",
        "10 Elf Archers; 14 Dwarf Medium Foot; 2 Men Elite Knights; 6 Light Horse; 1 Wizard, 11th Level",
        "2 x 14 Medium Foot; 12 Crossbows; 5 Horse Archers; 1 Red Dragon",
    ),
    "chainmail": (
        "16 Heavy Foot; 12 Pikemen; 10 Archers; 6 Heavy Horse; 8 Light Horse",
        "12 Armored Foot; 20 Levies; 10 Crossbowmen; 8 Medium Horse; 12 Halberdiers",
        "15 Swiss, 5 files; 16 Light Foot; 8 Longbowmen; 6 Mounted Knights; 6 Light Horse Archers",
        "2 x 14 Heavy Foot; 8 Arquebusiers; 8 Medium Horse; 6 Heavy Horse",
    ),
    "chainmail-man": (
        "4 x sword, chain and shield; 3 x halberd, chain; 3 x short bow, leather; 2 x lance, chain, horse",
        "two-handed sword, plate, leader; 4 x spear, leather; 4 x mace, chain; 3 x light crossbow, chain",
        "4 x battle axe, chain and shield; 3 x pike, leather; 3 x longbow, leather; 2 x sword, plate, horse",
        "3 x flail, plate; 5 x sword, leather and shield; 2 x horse bow, leather, horse; 2 x spear, shield",
    ),
}


def opening(rules, seed):
    """The four mixed armies together, or at 1:1 the first twenty men of them."""
    referee = REFEREES[rules]
    army = parse_army("\n".join(ARMIES[rules]).replace("; ", "\n"), "Host", referee)
    units = (
        [unit._replace(figures=2) for unit in army.units[: UNITS // 2]]
        if not referee.formation.has_ranks
        else army.units
    )
    table = referee.table_size if not referee.formation.has_ranks else (144.0, 48.0)
    state = Scenario("Twenty", referee, table, dict.fromkeys(Side, army._replace(units=units))).opening(seed)
    assert len(state.army(Side.RED)) == UNITS
    return state


def seconds_by_turn(rules, name, seed, turns):
    """Red's, against `reckless`."""
    game, bots = Battle(opening(rules, seed)), {Side.RED: BOTS[name](), Side.BLUE: BOTS["reckless"]()}
    seconds = Counter()
    while not game.state.result and game.state.clock.turn <= turns:
        side, start = game.referee.acting(game.state), time.process_time()
        order = bots[side].decide(view_of(game.state, side)).order
        seconds[game.state.clock.turn] += (time.process_time() - start) * (side is Side.RED)
        game.give(order)
    return [spent for turn, spent in seconds.items() if turn]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=list(ARMIES))
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--turns", type=int, default=5)
    asked = parser.parse_args()
    print("| rules | bot | median s | slowest s |\n| --- | --- | --- | --- |")
    for rules in asked.rules:
        for name in "captain", "general":
            games = (seconds_by_turn(rules, name, seed, asked.turns) for seed in range(1, asked.games + 1))
            turns = [spent for game in games for spent in game]
            print(f"| `{rules}` | `{name}` | {median(turns):.2f} | {max(turns):.2f} |", flush=True)


if __name__ == "__main__":
    main()
