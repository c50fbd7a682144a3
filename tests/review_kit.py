"""Short battles whose every die is known, for replays and reports."""

from msgspec.structs import replace

from board.engine.battle import HUMAN, Battle
from board.engine.orders import Attack, Concede, EndPhase, Move
from board.files.saves import Game
from board.table.march import Go
from board.table.sides import Side
from tests.table_kit import battle, unit, with_dice


def game_of(fought) -> Game:
    return Game(fought, dict.fromkeys(Side, HUMAN))


def skirmish(red="Bowmen") -> Battle:
    """Red's 6 dice on 4+ give 5 hits; Blue holds on a 9, and advances. Then 2 hits, and Blue routs."""
    fought = battle(
        [unit("3 Archers", 12, 18)._replace(name=red)],
        [unit("9 Light Infantry, 5 files", 12, 12, 180)],
        size=(24, 24),
    )
    fought.give(EndPhase())
    with_dice(fought, Attack("red-1", "blue-1"), (6, 6, 5, 4, 4, 1), (5, 4))
    fought.give(Move("blue-1", (Go(2),)))
    fought.give(EndPhase())
    fought.give(EndPhase())
    with_dice(fought, Attack("red-1", "blue-1"), (6, 6, 1, 1, 1, 1), (1, 1), (1, 1))
    return fought


def ambush(over=False) -> Battle:
    """Red's hidden Lurkers creep forward."""
    reds = [unit("4 Pikemen", 6, 20), unit('5 Archers, "Lurkers"', 18, 20)]
    opening = battle(reds, [unit("4 Pikemen", 6, 4, 180)], size=(24, 24)).opening
    fought = Battle(
        replace(opening, units=opening.units | {"red-2": replace(opening.units["red-2"], hidden=True)})
    )
    fought.give(Move("red-2", (Go(3),)))
    fought.give(Move("red-1", (Go(1),)))
    if over:
        fought.give(Concede(Side.BLUE))
    return fought
