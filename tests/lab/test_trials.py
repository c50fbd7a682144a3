import csv
import io
import pickle
from collections import Counter

import pytest
from msgspec.structs import replace

from board.armies.random_army import random_army, usual_budget
from board.engine.events import Event, Put, Remove, SetEffects
from board.engine.games import REFEREES
from board.engine.orders import Aim, Attack, EndPhase, Move, RealDice, Use
from board.engine.state import Effect
from board.files.armies import parse_army
from board.lab.trials import exports
from board.lab.trials.conditions import ground_of
from board.lab.trials.ledger import Cause, DamageLedger, Loss, UnitScore
from board.lab.trials.record import TrialTotals
from board.lab.trials.tally import Tally
from board.lab.trials.trial import Trial, game_of, outcome_of
from board.lab.win_record import WinRecord
from board.table.pace import Go
from board.table.sides import Side
from board.table.terrain import Ground, Piece, Terrain
from rules.procedure import Roll, Rolled
from tests.lab.trial_kit import LEVY, TRIAL, YEOMEN, made_up
from tests.table_kit import battle, go_to, unit, with_dice


def test_each_opponent_is_met_from_both_sides_going_first_and_second_on_its_own_table():
    gauntlet = TRIAL._replace(others=(YEOMEN,))
    starts, tables = Counter(), set()
    for state in map(gauntlet.opening, range(1, 9)):
        side = next(each_side for each_side in Side if state.setup.armies[each_side] == "The Levy")
        starts[state.setup.armies[side.other], side, state.setup.first is side] += 1
        tables.add((state.seed, state.setup.terrain.pieces))
        assert (state.setup.turn_limit, state.setup.options["weather"]) == (20, "on")
    assert len(starts) == len(tables) == 8


def test_an_army_too_big_for_the_usual_table_gets_a_bigger_one():
    horde = parse_army("6 x 100 light infantry", "Horde")
    assert Trial(horde, LEVY, 1).opening(1).setup.terrain.width > 48


@pytest.mark.parametrize("referee", REFEREES.values(), ids=list(REFEREES))
def test_the_units_losses_add_up_to_the_points_that_left_the_table(referee):
    first, second = (random_army(referee, usual_budget(referee) // 3, seed) for seed in (1, 2))
    game = outcome_of(Trial(first, second, 5), 2)
    sides = (first, game.units, game.enemies), (second, game.enemies, game.units)
    for (army, own, enemy), standing in zip(sides, game.standing, strict=True):
        lost = sum(unit_score.lost for unit_score in own)
        assert lost == pytest.approx(army.points - standing)
        assert lost / 2 <= sum(unit_score.destroyed for unit_score in enemy) <= lost + 1e-6
    for scores, losses, killers in (
        (game.units, game.losses, game.enemies),
        (game.enemies, game.enemy_losses, game.units),
    ):
        for place, score in enumerate(scores):
            assert sum(loss.points for loss in losses if loss.victim == place) == pytest.approx(score.lost)
        for place, score in enumerate(killers):
            kills = [
                loss.points for loss in losses if loss.killer == place and loss.cause is not Cause.OWN_FIRE
            ]
            assert sum(kills) == pytest.approx(score.destroyed)
            assert not (kills and score.never_fought == 1)


def test_a_game_opened_to_be_watched_is_the_game_that_was_counted():
    counted, state = outcome_of(TRIAL, 2), game_of(TRIAL, 2).battle.state
    assert (counted.turns, counted.seed) == (state.clock.turn, state.seed)
    assert counted.score == {Side.BLUE: 1, None: 0.5, Side.RED: 0}[state.result.winner]


def test_a_loss_is_shared_by_those_whose_dice_caused_it_and_a_rally_takes_back_the_rout():
    opening = TRIAL.opening(1)
    horse = opening.units["blue-2"]  # 5 medium cavalry at 13 points

    def struck(by, change):
        return Event("", Side.RED, (Rolled(Roll(by, "shoot", ()), ()),), changes=(change,))

    four = horse.on(replace(horse.block, figures=4, files=4))
    events = [
        struck("red-4", Put(replace(horse, hits=1))),
        struck("red-1", Put(four)),
        Event("", Side.BLUE, changes=(Put(replace(four, routed=True)),)),
    ]
    routing = DamageLedger(opening, events)
    assert [unit_score.destroyed for unit_score in routing.unit_scores(Side.RED, 4)] == [32.5, 0, 0, 32.5]
    assert routing.unit_scores(Side.BLUE, 4)[1] == UnitScore(0, 65, 1, never_fought=1)
    events += [Event(changes=(Put(four),)), struck("red-2", Remove(horse.id))]
    assert [
        unit_score.destroyed for unit_score in DamageLedger(opening, events).unit_scores(Side.RED, 4)
    ] == [
        6.5,
        52,
        0,
        6.5,
    ]


def fought_ledger(rules, red, blue, *orders):
    """Each army is lines with a place on the table, and each order comes with the faces of its dice."""
    referee = REFEREES[rules]
    armies = [
        [unit(line, x, y, heading, referee) for line, x, y in lines]
        for lines, heading in ((red, 0), (blue, 180))
    ]
    fought = battle(*armies, referee=referee, **({"wizard_aim": "measured"} if rules == "chainmail" else {}))
    for phase, order, *dice in orders:
        go_to(fought, *phase)
        with_dice(fought, order, *dice)
    return DamageLedger(fought.opening, fought.events), fought.state


def ledger_of(rules, red, blue, *orders):
    ledger, state = fought_ledger(rules, red, blue, *orders)
    return ledger.unit_scores(Side.RED, len(red)), ledger.unit_scores(Side.BLUE, len(blue)), state


def test_the_dead_are_shot_or_fall_in_melee_and_those_who_then_run_are_lost_by_rout():
    red = [("6 archers, 6 files", 20, 20), ("2 heavy cavalry", 40, 14), ("6 pikemen", 5, 40)]
    blue = [("5 light infantry", 20, 12), ("1 light infantry", 40, 12), ("6 pikemen", 5, 2)]
    ledger, state = fought_ledger(
        "book-of-war",
        red,
        blue,
        (("red", "Move"), Move("red-2", (Go(2),))),
        (("red", "Attack"), Attack("red-1", "blue-1"), [6, 6, *[1] * 10]),
        (("red", "Attack"), Attack("red-2", "blue-2"), [6] * 4, [1, 1]),
    )
    each = state.setup.troops["Light Infantry"].cost
    assert set(ledger.losses(Side.BLUE)) == {
        Loss(0, 0, Cause.SHOT, 2 * each),
        Loss(0, 0, Cause.ROUT, 3 * each),
        Loss(1, 1, Cause.MELEE, each),
    }
    never_fought = [[score.never_fought for score in ledger.unit_scores(side, 3)] for side in Side]
    assert never_fought == [[0, 0, 1], [1, 0, 1]]


def test_those_who_flee_in_terror_are_credited_to_what_they_feared():
    move = ("red", "Move"), RealDice(True)
    red, blue = [("Wraith", 20, 16), ("6 heavy foot", 40, 40)], [("6 light foot", 20, 12), ("Hero", 44, 2)]
    ledger, _ = fought_ledger("chainmail", red, blue, move, (("blue", "Move"), EndPhase(), [1, 1]))
    assert ledger.losses(Side.BLUE) == (Loss(0, 0, Cause.ROUT, 6),)


def test_a_gun_that_kills_its_own_side_is_named_and_earns_nothing_by_it():
    red = [("1 light catapult", 24, 34), ("60 heavy foot, 10 files", 24, 8)]
    shot = ("red", "Artillery"), Aim("red-1", (24, 10))
    ledger, state = fought_ledger(
        "chainmail", red, [("6 light foot", 34, 12)], shot, (("red", "Move"), RealDice(False))
    )
    dead = 60 - state.units["red-2"].figures
    assert dead and ledger.losses(Side.RED) == (Loss(1, 0, Cause.OWN_FIRE, dead * 2),)
    assert [(score.destroyed, score.never_fought) for score in ledger.unit_scores(Side.RED, 2)] == [
        (0, 0),
        (0, 1),
    ]


def test_a_solo_who_joins_a_unit_or_leaves_one_is_not_lost():
    red = [
        ("Lord, 9th level", 10, 24),
        ("6 heavy foot", 12, 22),
        ("6 archers, led by Lord, 12th level", 30, 22),
    ]
    join, leave = Use("red-1", "join", (12, 22.2)), Use("red-3", "leave")
    own, _, state = ledger_of(
        "book-of-war-2023", red, [("6 archers", 20, 2)], (("red", "Move"), join), (("red", "Move"), leave)
    )
    assert state.units["red-2"].leader and "red-3.leader" in state.units
    assert own == (UnitScore(never_fought=1),) * 3


def test_the_dead_of_a_fire_ball_are_credited_to_its_wizard():
    red = [("10 heavy foot", 24, 16), ("Wizard", 10, 28)]  # too far off to cause fear
    throw = ("red", "Artillery"), Use("red-2", "fire_ball", (20, 9.5))
    own, enemy, state = ledger_of(
        "chainmail", red, [("60 orcs, 10 files", 20, 10)], throw, (("red", "Move"), RealDice(False))
    )
    assert enemy[0].lost == 120 - state.points(Side.BLUE) > 0
    assert [unit_score.destroyed for unit_score in own] == [0, enemy[0].lost]


def test_what_a_summoned_creature_destroys_is_credited_to_its_master():
    opening = TRIAL.opening(1)
    servant, horse = replace(opening.units["red-1"], id="red-1001"), opening.units["blue-2"]
    spell = Effect("conjure", Side.RED, Use("red-3", "conjure"), 1, targets=(servant.id,))
    events = [
        Event(changes=(Put(servant),)),
        Event(changes=(SetEffects((spell,)),)),
        Event("", Side.RED, (Rolled(Roll(servant.id, "melee", ()), ()),), changes=(Remove(horse.id),)),
        Event(changes=(Remove(servant.id),)),
    ]
    assert DamageLedger(opening, events).unit_scores(Side.RED, 4) == (
        UnitScore(never_fought=1),
        UnitScore(never_fought=1),
        UnitScore(65),
        UnitScore(never_fought=1),
    )


def test_a_table_is_named_for_the_ground_that_covers_most_of_it():
    def ground(*strips):
        pieces = [Piece(kind, ((x, 12), (x + wide, 12), (x + wide, 24), (x, 24))) for kind, x, wide in strips]
        return ground_of(TRIAL._replace(terrain=Terrain("", 48, 36, tuple(pieces))).opening(1))

    assert ground((Ground.WOODS, 0, 5)) == "Open"  # 60 of 1,728 square inches
    assert ground((Ground.WOODS, 0, 10), (Ground.HILL, 20, 8), (Ground.HILL, 21, 6)) == "Woods"


def test_a_tally_gives_means_and_wilsons_interval_and_does_not_grow():
    tally = Tally()
    for number in range(263):
        tally = tally.plus(made_up(number, float(number < 81)))
    assert tally.record.interval == pytest.approx((0.2553, 0.3662), abs=5e-5)  # Newcombe (1998), 81 of 263
    assert tally.units.means[0] == pytest.approx((10, 4 * 81 / 263, 131 / 263, 0))
    size = len(pickle.dumps(tally))
    for number in range(3000):
        tally = tally.plus(made_up(number, 0.5))
    assert tally.record == WinRecord(81, 182, 3000)
    assert len(pickle.dumps(tally)) < size + 50


def test_a_name_stays_text_in_a_spreadsheet():
    army = parse_army('name: =1+1\n8 pikemen, "@SUM(A1), x"', "")
    text = exports.as_csv(Trial(army, army, 1), TrialTotals((Tally().plus(made_up(1, 1, units=1)),)))
    row = next(row for row in csv.DictReader(io.StringIO(text)) if row["group"] == "unit")
    assert (row["army"], row["name"], row["points"]) == ("'=1+1", "'@SUM(A1), x (8 Pikemen)", "40.0")
