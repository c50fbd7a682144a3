"""How one bot scores against another with the same mixed army, on rolled terrain. A draw counts half.

python -m tests.bench.strength captain reckless [--games 400] [--seed 100001] [RULES ...]
"""

import argparse
import math
import sys
import time
from collections import Counter
from functools import partial

from board.bot import BOTS
from board.bot.player import fight
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.files.armies import parse_army
from board.files.scenarios import Scenario
from board.lab.workers import Workers
from board.table.sides import Side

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


def mirrored(rules, seed):
    """Two seeds running use each army, so that the bots have it on both sides of the table."""
    referee, lists = REFEREES[rules], ARMIES[rules]
    army = parse_army(lists[seed // 2 % len(lists)].replace("; ", "\n"), "Mixed", referee)
    return Scenario("Mirror", referee, referee.table_size, dict.fromkeys(Side, army)).opening(seed)


def outcome(rules, seed, bot, against):
    start = time.process_time()
    side, game = list(Side)[seed % 2], Battle(mirrored(rules, seed))
    for _ in fight(game, {side: BOTS[bot](), side.other: BOTS[against]()}):
        pass
    result = game.state.result
    score = {side: 1, None: 0.5, side.other: 0}[result.winner]
    return {
        "score": score,
        "limit": int(result.ended_by == "turn-limit"),
        "turns": game.state.clock.turn,
        "seconds": time.process_time() - start,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", choices=BOTS)
    parser.add_argument("against", choices=BOTS)
    parser.add_argument("rules", nargs="*", default=list(ARMIES))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=100001, help="the first game's")
    parser.add_argument("--jobs", type=int, help="processes; one for each core unless given")
    asked = parser.parse_intermixed_args()
    print("| rules | bot | against | games | score | at the turn limit | mean turns | CPU s a game |")
    print("| --- " * 8 + "|")
    for rules in asked.rules:
        tally, game = Counter(), partial(outcome, rules, bot=asked.bot, against=asked.against)
        with Workers(asked.jobs) as workers:
            for done, scores in enumerate(workers.map(game, range(asked.seed, asked.seed + asked.games)), 1):
                tally.update(scores)
                if done % 50 == 0:
                    print(f"{rules}: {done} games, {dict(tally)}", file=sys.stderr, flush=True)
        score, limit, turns, seconds = (
            tally[key] / asked.games for key in ("score", "limit", "turns", "seconds")
        )
        margin = 1.96 * math.sqrt(score * (1 - score) / asked.games)
        print(
            f"| `{rules}` | `{asked.bot}` | `{asked.against}` | {asked.games} | {score:.1%} ± {margin:.1%} "
            f"| {limit:.1%} | {turns:.1f} | {seconds:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
