"""The siege rules' test castle: a curtain along y = 12, two towers and a gate, and a bailey to the north."""

from msgspec.structs import replace

from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.orders import RealDice
from board.engine.state import SiegeTerms
from board.files.armies import Army
from board.files.scenarios import Scenario
from board.table.sides import Side
from board.table.terrain import Terrain, Works
from tests import table_kit
from tests.table_kit import patch


def part(kind, left, top, right, bottom, **works):
    return replace(patch(kind, left, top, right, bottom), works=Works(**works))


def castle(*more, wall="curtain", gate=None, **works):
    """Its sections are centred on x = 3, 9, 15, 33, 39 and 45. Stairs go up from (5, 8) to (5, 11)."""
    pieces = (
        part("bailey", 0, 0, 48, 11),
        part("tower", 18, 10, 22, 14),
        part(wall, 0, 11, 48, 13, **works),
        part("tower", 26, 10, 30, 14),
        part("gate", 22, 11, 26, 13, **gate or {}),
        part("stairs", 4, 8, 6, 11),
        *more,
    )
    return Terrain("Test castle", 48.0, 48.0, pieces)


def siege(rules, red, blue, terrain=None, terms=None, damage=(), real_dice=True, **options):
    """At the start of Red's first move. A unit is a line of a list, with x, y and heading."""
    referee = REFEREES[rules]
    armies = {
        side: Army(side.label, referee, tuple(table_kit.unit(*unit, referee=referee) for unit in units))
        for side, units in zip(Side, (red, blue), strict=True)
    }
    scenario = Scenario("Siege", referee, terrain or castle(), armies, options, 40, first=Side.RED)
    game = Battle(scenario._replace(siege=terms or SiegeTerms(), damage=damage).opening(1))
    if real_dice:
        game.give(RealDice(True))
    return game


def at(game, x, y=12):
    """The structure at a point."""
    return game.state.survey.castle.structure_at((x, y))
