"""Bot battles between random armies, with random terrain and options, checked as they go.

python -m tests.bench.soak [--games 1000] [--seed 1] [--sieges SHARE] [--option KEY=VALUE] [RULES ...]

It prints each fault with its seed, which `--games 1 --seed N` fights again, and exits 1 if there was any.
"""

import argparse
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from board.armies.random_army import usual_figures
from board.armies.roster import roster_of
from board.bot import BOTS
from board.bot.player import fight
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.orders import Refusal
from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.files.saves import Game, read_save, write_save
from board.files.scenarios import Scenario
from board.table.sides import Side
from tests.siege_kit import random_siege
from tests.table_kit import assert_sound

PLAYERS = {"reckless": 6, "captain": 3, "general": 1}
MOST_ORDERS = 3000
TURN_LIMIT = 12


def random_unit(referee, dice):
    """Ordinary and fantastic troops are as likely as each other, and some carry spells or items."""
    roster, fantastic = roster_of(referee), dice.random() < 0.5
    troop = dice.choice(
        [troop_type for troop_type in roster if bool(troop_type.family) == fantastic] or roster
    )
    most = usual_figures(referee, troop)
    figures = troop.crew or dice.randint(
        (most + 2) // 3, most if referee.formation.has_ranks else min(most, 3)
    )
    groups = {}
    for extra in referee.extras(troop) if dice.random() < 0.5 else ():
        groups.setdefault(extra.group, []).append(extra)
    for group in dice.sample(list(groups.values()), min(1, len(groups))):
        chosen = dice.sample(group, min(len(group), group[0].most, 4))
        try:
            troop = referee.equipped(troop, [extra.word for extra in chosen])
        except Refusal:
            break
    return Recruits(troop, figures)


def random_battle(rules, seed, sieges=0.0, **fixed_options):
    """`sieges` is the chance that it is one."""
    referee, dice = REFEREES[rules], random.Random(f"soak {rules} {seed}")
    options = {
        option.key: dice.choice(list(option.choices)) for option in referee.options if dice.random() < 0.5
    }
    options |= {option.key: "free" for option in referee.options if option.key == "alignment"}
    options |= {
        option.key: fixed_options[option.key] for option in referee.options if option.key in fixed_options
    }
    armies = {
        side: Army(side.label, referee, tuple(random_unit(referee, dice) for _ in range(dice.randint(2, 3))))
        for side in Side
    }
    players = dict(zip(Side, dice.choices(list(PLAYERS), list(PLAYERS.values()), k=2), strict=True))
    scenario = Scenario("Soak", referee, referee.table_size, armies, options, TURN_LIMIT)
    if dice.random() < sieges:
        scenario = random_siege(referee, dice, armies, options)
    return Game(Battle(scenario.opening(seed)), players)


def soak(game, folder):
    """Fights a battle to its end, checking the table at each new turn and the save at the last."""
    battle, turn = game.battle, 0
    for _ in fight(battle, {side: BOTS[name]() for side, name in game.players.items()}):
        assert len(battle.history) < MOST_ORDERS, "it does not end"
        if battle.state.clock.turn != turn and not battle.state.asking:
            turn = battle.state.clock.turn
            assert_sound(battle)
    assert_sound(battle)
    write_save(folder / "soak.json", game)
    assert read_save(folder / "soak.json").battle.state == battle.state, "the save is not the battle"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=list(REFEREES))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="the first game's")
    parser.add_argument("--sieges", type=float, default=0.2, help="the share of the games that have a castle")
    parser.add_argument("--option", action="append", default=[], help="for every game that has it")
    asked, faults = parser.parse_args(), 0
    options = dict(option.split("=") for option in asked.option)
    with tempfile.TemporaryDirectory() as folder:
        for rules in asked.rules:
            tally, start = Counter(), time.process_time()
            for seed in range(asked.seed, asked.seed + asked.games):
                try:
                    soak(game := random_battle(rules, seed, asked.sieges, **options), Path(folder))
                    tally[game.battle.state.result.ended_by] += 1
                except Exception:
                    tally["faults"] += 1
                    print(f"FAULT in {rules}, seed {seed}\n{traceback.format_exc(-6)}", flush=True)
            faults += tally["faults"]
            print(
                f"{rules}: {asked.games} games, {tally['faults']} faults, {tally['turn-limit']} at the turn "
                f"limit, {time.process_time() - start:.0f} s",
                flush=True,
            )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
