"""The battles on which bots are measured: the same army on both sides, as a trial would set it out."""

import random
from typing import NamedTuple

from board.armies.random_army import DEAREST_SHARE, random_army, usual_budget, usual_figures
from board.armies.roster import Role, comes_singly, role_of, roster_of
from board.engine.games import REFEREES
from board.engine.missions import PITCHED_BATTLE
from board.engine.setting_up import Recruits
from board.engine.state import State
from board.files.armies import Army
from board.files.scenarios import Scenario
from board.lab.trials.trial import Trial
from board.table.sides import Side

UNSEEN = 100_000
"""Mirrors from this number on are kept for measuring. Nothing is fitted or tuned on them."""
MIXED = "mixed"
ONE_TYPE = {"foot": Role.FOOT, "shot": Role.SHOT, "horse": Role.HORSE}
KINDS = MIXED, *ONE_TYPE
MOST_MEN = 24


class Mirror(NamedTuple):
    kind: str
    army: Army
    opening: State


def kind_of(number):
    """Every other army is mixed, and the rest take the kinds of one troop type in turn."""
    return list(ONE_TYPE)[number // 2 % len(ONE_TYPE)] if number % 2 else MIXED


def one_type_army(referee, role, number):
    """The usual budget, spent on two to six equal units of one type."""
    dice, budget = random.Random(f"one type {number}"), usual_budget(referee)
    types = [
        troop
        for troop in roster_of(referee)
        if role_of(troop) is role and not comes_singly(troop) and troop.cost <= budget * DEAREST_SHARE
    ]
    troop = dice.choice([troop for troop in types if not troop.family] or types)
    figures = int(budget // troop.cost)
    if not referee.formation.has_ranks:
        figures = min(figures, MOST_MEN)
    units = max(2, min(6, round(figures / usual_figures(referee, troop) * dice.uniform(0.7, 1.3))))
    return Army(troop.name, referee, (Recruits(troop, figures // units),) * units)


def mirror(rules, number, mission=PITCHED_BATTLE, **options):
    """The army, the terrain and the dice all follow from the number."""
    referee, kind = REFEREES[rules], kind_of(number)
    if kind == MIXED:
        army = random_army(referee, usual_budget(referee), number)
    else:
        army = one_type_army(referee, ONE_TYPE[kind], number)
    opening = Trial(army, army, number, options=options).opening(1)
    if mission != PITCHED_BATTLE:
        armies, setup = dict.fromkeys(Side, army), opening.setup
        opening = Scenario(army.name, referee, setup.terrain, armies, setup.options, mission=mission).opening(
            number
        )
    return Mirror(kind, army, opening)
