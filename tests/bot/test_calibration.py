"""The bots' estimates are held to what the engine does with its dice, in every game."""

from collections import defaultdict
from functools import cache
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np
import pytest
from msgspec.structs import replace

from board.bot.model.estimator import Assault, Effort
from board.bot.model.rollout.run import Conduct, Plans, rollout_for
from board.bot.moves.options import MoveOption
from board.bot.moves.tactics import rough_position, tactics_of
from board.bot.scoring.doctrine import doctrine_of
from board.bot.scoring.melees import Melees
from board.engine.door import give
from board.engine.events import Fell
from board.engine.games import REFEREES
from board.engine.orders import Answer, Attack, EndPhase
from board.engine.play import Play
from board.engine.visibility import view_of
from board.games.book_of_war.counters import WEATHER
from board.table.sides import Side
from tests.table_kit import battle, go_to, patch, unit

SEEDS, ROLLOUTS = 60, 1000
ERRORS = 3
"""An estimate may be so many standard errors from the engine's mean, and then off by the following."""
FIGURES, SHARE, CHANCE = 0.1, 0.1, 0.08
OLD, NEW, MASS, MEN = "book-of-war", "book-of-war-2023", "chainmail", "chainmail-man"
HILL, WOOD = patch("hill", 12, 20, 36, 42), patch("woods", 12, 20, 36, 30.5)


class Case(NamedTuple):
    """Each red unit attacks blue-1, or shoots at it. A unit is a line of a list, then x, y and heading."""

    rules: str
    red: tuple
    blue: tuple
    ground: tuple = ()
    weather: str = ""
    shoots: bool = False
    rounds: int = 1

    @property
    def turns(self):
        """Those that a rollout plays out after Red's. In Book of War, Blue strikes back in its own."""
        return int(self.rules in (OLD, NEW) and not self.shoots) + self.rounds - 1


def ahead(line, inches=3):
    return line, 24, 30 + inches, 0


def waiting(line, x=24):
    return line, x, 30, 180


CASES = {
    "foot": Case(OLD, (ahead("10 Light Infantry, 5 files"),), (waiting("10 Medium Infantry, 5 files"),)),
    "pikes": Case(OLD, (ahead("5 Heavy Cavalry, 3 files"),), (waiting("12 Pikemen, 4 files"),)),
    "pikes on a hill": Case(
        OLD, (ahead("5 Heavy Cavalry, 3 files", 2),), (waiting("12 Pikemen, 4 files"),), (HILL,)
    ),
    "horse in a storm": Case(
        OLD, (ahead("4 Medium Cavalry, 4 files"),), (waiting("12 Light Infantry, 6 files"),), weather="storm"
    ),
    "front and rear": Case(
        OLD,
        (ahead("8 Medium Infantry, 4 files"), ("8 Medium Infantry, 4 files", 24, 24, 180)),
        (waiting("16 Heavy Infantry, 4 files"),),
    ),
    "long range": Case(OLD, (ahead("10 Archers", 12),), (waiting("12 Light Infantry"),), shoots=True),
    "pikes in the sun": Case(NEW, (ahead("5 Medium Horse, 3 files"),), (waiting("12 Pikemen, 4 files"),)),
    "pikes in the rain": Case(
        NEW, (ahead("5 Medium Horse, 3 files"),), (waiting("12 Pikemen, 4 files"),), weather="rain"
    ),
    "ogres": Case(NEW, (ahead("4 Ogres, 2 files"),), (waiting("12 Medium Foot, 4 files"),)),
    "bows in the rain": Case(
        NEW, (ahead("10 Archers", 6),), (waiting("12 Medium Foot"),), weather="rain", shoots=True
    ),
    "charge": Case(MASS, (ahead("6 Heavy Horse, 6 files", 17),), (waiting("18 Heavy Foot, 6 files"),)),
    "pursuit": Case(MASS, (ahead("6 Heavy Horse, 6 files", 4),), (waiting("18 Heavy Foot, 6 files"),)),
    "hedge of pikes": Case(MASS, (ahead("12 Heavy Foot, 6 files"),), (waiting("12 Pikemen, 6 files"),)),
    "no charge uphill": Case(
        MASS,
        (ahead("6 Heavy Horse, 6 files", 4),),
        (waiting("12 Heavy Foot, 6 files"),),
        (patch("hill", 12, 14, 36, 33),),
    ),
    "two on one": Case(
        MASS,
        (ahead("12 Heavy Foot, 4 files"), ("8 Heavy Foot, 4 files", 30, 28, 270)),
        (waiting("12 Heavy Foot, 3 files"),),
    ),
    "a neighbour joins in": Case(
        MASS,
        (ahead("10 Armored Foot, 5 files"),),
        (waiting("10 Armored Foot, 5 files"), ("8 Armored Foot, 4 files", 29, 32.2, 270)),
    ),
    "the seam": Case(
        MASS,
        (ahead("16 Heavy Foot, 8 files"),),
        (waiting("12 Armored Foot, 4 files"), waiting("12 Armored Foot, 4 files", 28)),
    ),
    "the wider laps round": Case(
        MASS, (ahead("14 Armored Foot, 5 files"),), (waiting("14 Armored Foot, 7 files"),), rounds=2
    ),
    "equal fronts lap round": Case(
        MASS, (ahead("15 Heavy Foot, 5 files"),), (waiting("12 Armored Foot, 5 files"),), rounds=2
    ),
    "fire on the way in": Case(
        MASS, (ahead("12 Heavy Foot, 6 files", 8),), (waiting("12 Archers, 6 files"),)
    ),
    "horse bows to the left": Case(
        MASS, (("8 Light Horse Archers", 24, 40, 90),), (waiting("16 Heavy Foot"),), shoots=True
    ),
    "bows into a wood": Case(
        MASS, (ahead("10 Archers", 8),), (waiting("16 Light Foot"),), (WOOD,), shoots=True
    ),
    "duel": Case(MEN, (ahead("sword, chain and shield", 6),), (waiting("halberd, chain"),)),
    "from behind": Case(MEN, (("mace, chain", 24, 23, 180),), (waiting("sword, chain"),)),
    "ganging up": Case(
        MEN, (ahead("mace, chain", 6), ("mace, chain", 24, 23, 180)), (waiting("sword, plate"),)
    ),
    "longbow": Case(MEN, (ahead("longbow, leather", 10),), (waiting("sword, chain"),), shoots=True),
}


@cache
def opening(name):
    """At the start of Red's move, with a reserve on each side so that the battle goes on."""
    case = CASES[name]
    referee = REFEREES[case.rules]
    spare = "dagger" if case.rules == MEN else "1 Heavy Foot"
    red, blue = ([unit(*placed, referee) for placed in army] for army in (case.red, case.blue))
    red, blue = [*red, unit(spare, 94, 70, 0, referee)], [*blue, unit(spare, 94, 2, 180, referee)]
    options = {"man_morale": "off"} if case.rules == MEN else {}
    game = battle(red, blue, *case.ground, size=(96.0, 72.0), referee=referee, **options)
    go_to(game, "red", "Move")
    play = Play(game.state)
    if case.weather:
        play.set(WEATHER, case.weather)
    return play.state


@cache
def attacks(name):
    """The rough position, and each attack as the referee has measured it."""
    view = view_of(opening(name), Side.RED)
    position, planner = rough_position(view), REFEREES[view.setup.rules].phase(view).drag_rules
    target, built = position.pieces["blue-1"], []
    for piece in () if CASES[name].shoots else position.own[:-1]:
        link = position.link(piece, target)
        option = MoveOption(piece, (), Effort.MORE, target, Assault(piece.force, link.arc, link.charge))
        built.append(tactics_of(view).orders(position, view, piece.facts.unit, planner, 1).order_for(option))
    return position, built


def fought(name, seed):
    """The figures of each unit that one round kills, and the units that it breaks."""
    state, referee = replace(opening(name), seed=seed), REFEREES[CASES[name].rules]
    orders, slain, turn = [made.order for made in attacks(name)[1]], defaultdict(int), state.clock.turn
    fled = set()
    while state.clock.turn < turn + CASES[name].rounds:
        phase = referee.phase(state)
        if state.asking:
            order = Answer((state.asking.question.standing,))
        elif orders:
            order = orders.pop(0)
        else:
            army = [
                one for one in state.army(phase.side(state)) if phase.attacks and phase.can_act(state, one)
            ]
            army = [one for one in army if one.id == "red-1" or state.foes(one)]
            aimed = (Attack(one.id, target.id) for one in army for target in referee.targets(state, one))
            order = next(aimed, EndPhase())
        state, events = give(state, order)
        for cue in (cue for event in events for cue in event.cues if isinstance(cue, Fell) and cue.slain):
            slain[cue.unit] += cue.figures
        fled |= {one.id for one in state.units.values() if one.routed}
    for one in state.units.values():
        slain[one.id] += one.hits / getattr(state.troop(one), "health", 1)
    names = opening(name).units
    return {key: (slain[key], key not in state.units or key in fled) for key in names}


@cache
def results(name):
    return [fought(name, seed) for seed in range(SEEDS)]


def assert_calibrated(name, estimates):
    """`estimates` has the figures expected to fall and the chance of breaking, by unit."""
    assert any(result[key][0] for result in results(name) for key in estimates)
    for key, (fallen, broken) in estimates.items():
        dead, fled = zip(*(result[key] for result in results(name)), strict=True)
        error = ERRORS / SEEDS**0.5
        if fallen is not None:
            assert fallen == pytest.approx(fmean(dead), abs=error * stdev(dead) + FIGURES + SHARE * fallen), (
                key
            )
        if broken is not None:
            assert broken == pytest.approx(fmean(fled), abs=error * stdev(map(float, fled)) + CHANCE), key


def estimated(name):
    position, built = attacks(name)
    if CASES[name].shoots:
        shooters, target = position.pieces["red-1"], position.pieces["blue-1"]
        link = position.link(shooters, target)
        kills = link.aim * position.estimator.shot(shooters.force, target.force, link.band, Effort.NONE).mean
        return {target.id: (kills, None)}
    melees = Melees(position, doctrine_of("captain", CASES[name].rules))
    fates = melees.fates([made.option for made in built], CASES[name].rounds)
    assert len(fates) == len(CASES[name].red) + len(CASES[name].blue)
    return {piece.id: (fate.fallen, fate.broken) for piece, fate in fates}


def played_out(name):
    position, built = attacks(name)
    options = [made.option for made in built] or [MoveOption(position.own[0])]
    rollout = rollout_for(CASES[name].rules)(
        position, position.own[:-1], position.enemies[:-1], options, (1, 0, 0)
    )
    rollout.position.enemy_comes = False
    plan = np.arange(len(options)).repeat(ROLLOUTS).reshape(-1, ROLLOUTS)
    rollout.losses(Plans(plan, np.full(ROLLOUTS, Conduct.HOLD), ROLLOUTS, 1), CASES[name].turns)
    rows, units = rollout.rows, rollout.units
    figures = units.figures * (units.present if CASES[name].rules == MEN else 1)
    return {
        key: (float(rows.figures[row] - figures[row].mean()), 1 - units.present[row].mean())
        for key, row in rows.row.items()
    }


@pytest.mark.parametrize("name", CASES)
def test_the_rollouts_do_what_the_engine_does(name):
    estimates = played_out(name)
    if name == "pursuit":  # a rollout takes off those who run, and prices them as if ridden down
        estimates["blue-1"] = None, estimates["blue-1"][1]
    assert_calibrated(name, estimates)


@pytest.mark.parametrize("name", CASES)
def test_the_estimator_expects_what_the_engine_does(name):
    assert_calibrated(name, estimated(name))
