"""The bots' half of each `Formation`: its geometry, its candidate moves, its orders and its set-up."""

from collections.abc import Callable
from typing import NamedTuple

from board.bot.model.formation_positions import LoosePosition, RanksPosition
from board.bot.model.position import RoughPosition
from board.bot.moves.block_moves import BlockMoves
from board.bot.moves.deployment import deploy_loose, deploy_ranks
from board.bot.moves.figure_moves import FigureMoves
from board.bot.moves.options import MoveOptions
from board.bot.moves.to_orders import BlockOrders, FigureOrders, OrderBuilder
from board.bot.player import Decision
from board.bot.scoring.doctrine import Doctrine
from board.engine.formation import Formation, Loose, Ranks
from board.engine.games import referee_of
from board.engine.state import State


class FormationTactics(NamedTuple):
    position: type[RoughPosition]
    moves: type[MoveOptions]
    orders: type[OrderBuilder]
    deploy: Callable[[RoughPosition, Doctrine], Decision | None]


TACTICS: dict[type[Formation], FormationTactics] = {
    Ranks: FormationTactics(RanksPosition, BlockMoves, BlockOrders, deploy_ranks),
    Loose: FormationTactics(LoosePosition, FigureMoves, FigureOrders, deploy_loose),
}


def tactics_of(view: State) -> FormationTactics:
    return TACTICS[type(referee_of(view).formation)]


def rough_position(view: State) -> RoughPosition:
    return tactics_of(view).position(view)
