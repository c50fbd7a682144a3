"""The bots' estimates are held to what the engine does with its dice, in every game."""

import math
from collections import defaultdict
from functools import cache
from itertools import islice, repeat
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np
import pytest
from msgspec.structs import replace

from board.bot.model.estimator import BANDS, Effort, Front, Melee, estimator_of
from board.bot.moves.choices import Choices
from board.bot.moves.to_orders import builder_for
from board.bot.simulator.dice import MODULUS
from board.bot.simulator.networks import NO_NETWORK, Player, weights_of
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import simulate
from board.engine.door import give
from board.engine.events import Fell
from board.engine.games import REFEREES
from board.engine.orders import Answer, Attack, EndPhase
from board.engine.play import Play
from board.engine.visibility import view_of
from board.games.book_of_war.counters import WEATHER
from board.games.chainmail.man.estimator import round_of
from board.games.chainmail.man.expected_losses import harms_if_parrying
from board.table.block import ARCS
from board.table.contact import distance
from board.table.sides import Side
from rules.man.odds import SETBACK
from tests.table_kit import battle, go_to, patch, unit

SEEDS, ROLLOUTS = 60, 1000
ERRORS = 3
"""An estimate may be so many standard errors from the engine's mean, and then off by the following."""
FIGURES, SHARE, CHANCE = 0.1, 0.1, 0.08
OLD, NEW, MASS, MEN = "book-of-war", "book-of-war-2023", "chainmail", "chainmail-man"
STANDING = weights_of({"stays": 99})
ATTACKING = weights_of(
    {"attacks": 99, "contact": 20, "charges": 5, "spent": -5, "goes_round": -99, "widens": -99, "stays": 1}
)
HILL, WOOD = patch("hill", 12, 20, 36, 42), patch("woods", 12, 20, 36, 30.5)
DIM, NIGHT = (("light", "dim"),), (("light", "night"),)


class Case(NamedTuple):
    """Each red unit attacks blue-1, or shoots at it. A unit is a line of a list, then x, y and heading."""

    rules: str
    red: tuple
    blue: tuple
    ground: tuple = ()
    weather: str = ""
    shoots: bool = False
    rounds: int = 1
    options: tuple = ()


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
    "extreme range": Case(
        OLD,
        (ahead("12 Archers, 12 files", 19),),
        (waiting("24 Light Infantry"),),
        shoots=True,
        options=(("extreme_range", "on"),),
    ),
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
    "one pike die": Case(
        MASS,
        (ahead("20 Heavy Foot, 10 files"),),
        (waiting("20 Pikemen, 10 files"),),
        options=(("extra_dice", "unit"),),
    ),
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
    "hobbits' stones": Case(
        MASS, (ahead("10 Hobbits, 10 files", 8),), (waiting("30 Heavy Foot"),), shoots=True
    ),
    "orcs by day": Case(MASS, (ahead("20 Orcs, 10 files"),), (waiting("30 Light Foot, 10 files"),)),
    "orcs in dim light": Case(
        MASS, (ahead("20 Orcs, 10 files"),), (waiting("20 Light Foot, 10 files"),), options=DIM
    ),
    "orcs by night": Case(
        MASS, (ahead("20 Orcs, 10 files"),), (waiting("20 Armored Foot, 10 files"),), options=NIGHT
    ),
    "the commander's unit": Case(
        MASS,
        (ahead("20 Heavy Foot, 10 files"),),
        (waiting("20 Heavy Foot, 10 files"),),
        options=(("commanders", "on"),),
    ),
    "an orc by day": Case(MEN, (ahead("Orcs", 6),), (waiting("dagger, no armor"),)),
    "an orc by night": Case(MEN, (ahead("Orcs", 6),), (waiting("halberd, no armor"),), options=NIGHT),
    "duel": Case(MEN, (ahead("sword, chain and shield", 6),), (waiting("halberd, chain"),)),
    "from behind": Case(MEN, (("mace, chain", 24, 23, 180),), (waiting("sword, chain"),)),
    "ganging up": Case(
        MEN, (ahead("mace, chain", 6), ("mace, chain", 24, 23, 180)), (waiting("sword, plate"),)
    ),
    "d20": Case(
        MEN, (ahead("dagger, plate", 6),), (waiting("two-handed sword"),), options=(("man_combat", "d20"),)
    ),
    "class dice": Case(
        MEN,
        (ahead("dagger, plate", 6),),
        (waiting("two-handed sword"),),
        options=(("man_combat", "class-dice"),),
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
    options = dict(case.options) | ({"man_morale": "off"} if case.rules == MEN else {})
    game = battle(red, blue, *case.ground, size=(96.0, 72.0), referee=referee, **options)
    go_to(game, "red", "Move")
    play = Play(game.state)
    if case.weather:
        play.set(WEATHER, case.weather)
    return play.state


def weights(name):
    return STANDING if CASES[name].shoots else ATTACKING


@cache
def attacks(name):
    """The order for each attack that the simulator makes."""
    view = view_of(opening(name), Side.RED)
    simulation, planner = simulate(view), REFEREES[view.setup.rules].phase(view).drag_rules
    choices = (
        Choices(simulation, Scratch(), one, NO_NETWORK, weights(name)) for one in view.army(Side.RED)[:-1]
    )
    return list(filter(None, (builder_for(each, planner).best()[1].order for each in choices)))


def fought(name, seed):
    """The figures of each unit that one round kills, and the units that it breaks."""
    state, referee = replace(opening(name), seed=seed), REFEREES[CASES[name].rules]
    orders, slain, turn = list(attacks(name)), defaultdict(int), state.clock.turn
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
    for one in state.units.values() if "man_combat" not in dict(CASES[name].options) else ():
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
    view, case = view_of(opening(name), Side.RED), CASES[name]
    estimator, simulation = estimator_of(view), simulate(view)
    forces = {key: estimator.force(view, one) for key, one in view.units.items()}
    if case.shoots:
        inches = distance(view.units["red-1"].block, view.units["blue-1"].block)
        band, sheltered = math.ceil(BANDS * inches / forces["red-1"].kind.range), bool(case.ground)
        shot = estimator.shot(
            forces["red-1"], forces["blue-1"]._replace(sheltered=sheltered), band, Effort.NONE
        )
        return {"blue-1": (shot.mean, None)}
    batch = simulation.copies(1)
    batch.clocks["dice_held"] = True
    Scratch().move(simulation, batch, simulation.side, Player(NO_NETWORK, ATTACKING))
    contacts, pieces = batch.contacts[0], batch.pieces[0]
    rows = np.flatnonzero(pieces["foes"]).tolist()
    fronts = tuple(
        Front(
            rows.index(one),
            rows.index(other),
            ARCS[met["side"]],
            bool(met["charge"]),
            True,
            met["figures"] * pieces[one]["base_width"],
        )
        for one, other in np.argwhere(contacts["began"])
        for met in [contacts[one, other]]
    )
    keys = [simulation.names[row] for row in rows]
    melee = Melee(
        tuple(forces[key]._replace(sheltered=bool(case.ground)) for key in keys),
        len(case.red),
        fronts,
        case.rounds,
    )
    return {key: (fate.fallen, fate.broken) for key, fate in zip(keys, estimator.combat(melee), strict=True)}


def played_out(name):
    simulation, scratch, case = simulate(view_of(opening(name), Side.RED)), Scratch(), CASES[name]
    batch, dice = simulation.copies(ROLLOUTS), np.random.default_rng(1)
    pieces, fled = batch.pieces, False
    pieces["luck"] = dice.integers(1, MODULUS, pieces.shape)
    for phase, side in enumerate(islice(simulation.moves_to_make(batch, repeat(0)), 2 * case.rounds + 1)):
        fled |= pieces["routed"] | ~pieces["present"]
        if phase < 2 * case.rounds:
            scratch.move(simulation, batch, side, Player(NO_NETWORK, STANDING if phase else weights(name)))
    fallen = simulation.pieces["figures"] - pieces["figures"].mean(axis=0)
    keys = [
        key
        for side, army in (("red", case.red), ("blue", case.blue))
        for key in (f"{side}-{at + 1}" for at in range(len(army)))
    ]
    return {key: (fallen[simulation.rows[key]], fled[:, simulation.rows[key]].mean()) for key in keys}


@pytest.mark.parametrize("name", CASES)
def test_the_simulator_does_what_the_engine_does(name):
    assert_calibrated(name, played_out(name))


@pytest.mark.parametrize("name", [name for name in CASES if name not in ("pursuit", "a neighbour joins in")])
def test_the_estimator_expects_what_the_engine_does(name):
    """It follows only those who are in contact, for as long as they stay so."""
    assert_calibrated(name, estimated(name))


def men_under(own="longbow, leather", enemy="sword, plate", **options):
    referee = REFEREES[MEN]
    red, blue = unit(*ahead(own, 14), referee), unit(*waiting(enemy), referee)
    state = battle([red], [blue], referee=referee, **options).state
    return estimator_of(state), *(estimator_of(state).force(state, one) for one in state.units.values())


@pytest.mark.parametrize(("combat", "kills"), [("d20", 5 / 20 * 21 / 36), ("class-dice", 1 / 6)])
def test_the_estimator_plays_the_combat_system_of_the_battle(combat, kills):
    """Plate is hit on 16 of a d20, and a d6 of damage then matches a d6 of hit points; or on 1 of a d6."""
    estimator, archer, knight = men_under(man_combat=combat)
    assert estimator.unanswered(archer, knight, rear=False) == pytest.approx(kills)
    assert estimator.shot(archer, knight, 1, Effort.HALF).mean == pytest.approx(kills)


def test_the_estimator_knows_that_nobody_shoots_beyond_eight_inches_at_night():
    assert [men_under(light=light)[1].kind.range for light in ("day", "night")] == [21, 8]


@pytest.mark.parametrize(
    ("choice", "kills", "dies"),
    [("lower", 21 / 36, 15 / 36 * 26 / 36), ("higher", 10 / 36 * 21 / 36, 26 / 36)],
)
def test_the_estimator_knows_who_has_the_first_blow_in_a_later_round(choice, kills, dies):
    """Against no armor a sword needs 7, and a morning star, which is two classes longer, needs 6."""
    estimator, *men = men_under("sword, no armor", "morning star, no armor", later_first_blow=choice)
    assert estimator.later_round(*men) == pytest.approx((kills, dies))


@pytest.mark.parametrize(("choice", "breaks"), [("exact", 5 / 36), ("any_saved", 11 / 36)])
def test_the_estimator_knows_when_a_parry_breaks_a_sword(choice, breaks):
    """A pole arm needs 6, and 8 once parried. It breaks the sword on a 6, or on a 6 or a 7."""
    _, *men = men_under("sword, no armor", "pole arm, no armor", parry_break=choice)
    assert harms_if_parrying(round_of(*men, 2), 0)[1] == pytest.approx(15 / 36 + SETBACK * breaks)


def test_the_estimator_knows_that_shots_carry_half_as_far_again_at_extreme_range():
    view = view_of(opening("extreme range"), Side.RED)
    assert estimator_of(view).kind_of(view, view.units["red-1"]).range == 15 * 1.5
