"""The computer knight, who chooses at random from the equilibrium for the ride."""

import random

from rules.joust.ride import Course, Joust
from rules.joust.strategy import equilibrium


def choose_course(joust: Joust, knight: int, luck: random.Random) -> Course:
    """He sees only the rides so far, never the other knight's choice."""
    mix = equilibrium(joust.shaken(knight), joust.shaken(1 - knight))
    return luck.choices(list(mix), list(mix.values()))[0]
