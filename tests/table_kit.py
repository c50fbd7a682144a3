"""Small tables for tests, and the checks that must hold on any table."""

import itertools

import shapely

from board.engine.battle import Battle
from board.engine.events import Fell, Put
from board.engine.games import REFEREES
from board.engine.orders import Answer, EndPhase, RealDice, SetFigures
from board.engine.setting_up import Recruits
from board.files.armies import Army, parse_units
from board.files.scenarios import Scenario
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import Ground, Piece, Terrain

BOOK_OF_WAR = REFEREES["book-of-war"]


def patch(kind, left, top, right, bottom):
    return Piece(Ground(kind), ((left, top), (right, top), (right, bottom), (left, bottom)))


def unit(line, x, y, heading=0.0, referee=BOOK_OF_WAR) -> Recruits:
    return parse_units(line, referee)[0]._replace(pose=Pose(float(x), float(y), float(heading)))


def battle(
    red, blue, *pieces, seed=1, size=(48.0, 48.0), turn_limit=20, referee=BOOK_OF_WAR, **options
) -> Battle:
    """A battle at the start of Red's first move. Units are red-1, red-2, blue-1 and so on."""
    armies = {
        side: Army(side.label, referee, tuple(units)) for side, units in zip(Side, (red, blue), strict=True)
    }
    scenario = Scenario(
        "Test", referee, Terrain("Test", *size, pieces), armies, options, turn_limit, first=Side.RED
    )
    return Battle(scenario.opening(seed))


def with_dice(game, order, *throws):
    """Gives an order with scripted dice, one tuple for each roll, and returns its events."""
    if not game.state.real_dice:
        game.give(RealDice(True))
    events = list(game.give(order))
    for faces in throws:
        events += game.give(Answer(tuple(faces)))
    return events


def rolls_in(events):
    return [rolled for event in events for rolled in event.rolls]


def phase(game):
    return game.referee.acting(game.state).value, game.referee.phase(game.state).name


def go_to(game, side, name):
    """Ends phases, taking each standing answer, until one side is in the named phase."""
    for _ in range(30):
        asking = game.state.asking
        if not asking and phase(game) == (side, name):
            return
        game.give(
            Answer(() if asking.question.roll else (asking.question.standing,)) if asking else EndPhase()
        )
    raise AssertionError(f"never reached {side} {name}")


def assert_sound(game):
    """Checked with shapely, which the engine does not use for bases."""
    state = game.state
    table = shapely.box(0, 0, state.setup.terrain.width, state.setup.terrain.height)
    owners, bases = [], []
    for each_unit in state.units.values():
        own = [shapely.Polygon(base.shrunk(0.004).outline) for base in each_unit.block.bases]
        assert len(own) == each_unit.figures
        assert shapely.covers(table, own).all(), f"{each_unit.id} is off the table"
        barred = state.survey.area(game.referee.barred(state.troop(each_unit)))
        assert not shapely.intersects(barred, own).any(), f"{each_unit.id} is in impassable ground"
        owners += itertools.repeat(each_unit.id, len(own))
        bases += own
    for one, other in shapely.STRtree(bases).query(bases, predicate="intersects").T if bases else ():
        assert one == other, f"{owners[one]} overlaps {owners[other]}"
    if any(isinstance(entry.order, SetFigures) for entry in game.history):
        return  # the referee has overruled the count
    fallen = sum(cue.figures for event in game.events for cue in event.cues if isinstance(cue, Fell))
    mustered = {fielded.id: fielded.figures for fielded in game.opening.units.values()}
    mustered |= {fielded.leader.id: 1 for fielded in game.opening.units.values() if fielded.leader}
    for change in (put for event in game.events for put in event.changes if isinstance(put, Put)):
        mustered.setdefault(change.unit.id, change.unit.figures)  # conjured during the battle
        if change.unit.leader:
            mustered.setdefault(change.unit.leader.id, 1)
    carried = sum(bool(standing.leader) for standing in state.units.values())
    departed = sum(gone.figures + bool(gone.leader) for gone, _ in state.departed)
    assert len(bases) + carried + departed + fallen == sum(mustered.values())
