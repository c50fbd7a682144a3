"""Seeded battles between armies drawn from the whole roster of any rule set."""

import random
from collections import Counter

from board.armies.roster import roster_of
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.files.scenarios import Scenario
from board.table.sides import Side

UNITS = 5


def seeds_for(rules):
    """So many, from 0, field every type between them."""
    return -(-len(roster_of(REFEREES[rules])) // (2 * UNITS))


def _recruits(referee, troop, luck):
    extras, taken, words = referee.extras(troop), Counter(), []
    for extra in luck.sample(extras, len(extras)) if luck.random() < 0.5 else ():
        taken[extra.group] += 1
        words += [extra.word] * (taken[extra.group] <= extra.most and luck.random() < 0.6)
    most = 12 if referee.formation.has_ranks else 3
    figures = (
        1 if troop.alone else troop.crew or max(1, min(most, int(luck.randint(30, 100) / (troop.cost or 30))))
    )
    return Recruits(referee.equipped(troop, words) if words else troop, figures)


def random_battle(rules, seed, size=(54.0, 36.0)):
    """The roster is dealt out in turn. Spells, items, options and terrain are drawn at random."""
    referee, luck, roster = REFEREES[rules], random.Random(seed), roster_of(REFEREES[rules])
    shuffle, hand = divmod(seed, seeds_for(rules))
    deck = random.Random(shuffle).sample(roster, len(roster))
    dealt = (deck[(hand * 2 * UNITS + place) % len(deck)] for place in range(2 * UNITS))
    armies = {
        side: Army(side.label, referee, tuple(_recruits(referee, next(dealt), luck) for _ in range(UNITS)))
        for side in Side
    }
    options = {
        option.key: luck.choice(list(option.choices)) for option in referee.options if luck.random() < 0.4
    }
    options |= {option.key: "free" for option in referee.options if option.key == "alignment"}
    return Battle(Scenario("Random", referee, size, armies, options, 10).opening(seed))
