"""A ram's blows, and what it is likely to do."""

import math

from msgspec.structs import replace

from board.engine.assault.crews import hands_on
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.wrecking import piece_name
from board.engine.events import Assaulted, PutPiece
from board.engine.play import Play
from board.engine.siege.damage import damage, strength_of
from board.engine.state import State
from board.table.sides import Side
from rules import words
from rules.forecast import Forecast
from rules.pools import Line
from rules.siege.assault import ASSAULT
from rules.siege.equipment import PieceKind


def is_at_work(state: State, piece: SiegePiece) -> bool:
    """Whether a piece is a ram that is due to strike this turn, unless it is caught."""
    if piece.kind is not PieceKind.RAM or not piece.against or piece.since >= state.clock.turn:
        return False
    return hands_on(state, piece) >= piece.row.least_crew and state.structure(piece.against).stands


def swing_rams(play: Play, side: Side) -> None:
    for name in [piece.id for piece in play.state.equipment.values() if piece.side is side]:
        state, piece = play.state, play.state.equipment[name]
        if not is_at_work(state, piece):
            continue
        if not piece.caught:
            headline = f"{piece_name(piece)} strikes {state.structure(piece.against).name}"
            damage(play, side, piece.against, ASSAULT.ram_damage, headline, [Assaulted("ram", piece.pose)])
        elif state.setup.siege.ram_caught == "freed":
            freed = replace(piece, caught=piece.caught - 1)
            outcome = "" if freed.caught else "it is free again"
            play.tell(side, f"{piece_name(piece)} is held fast", PutPiece(freed), outcome=outcome)


def ram_forecast(state: State, piece: SiegePiece) -> Forecast:
    """For one that is against a structure."""
    structure = state.structure(piece.against)
    left = strength_of(state, structure)
    lines = (
        Line("Strength left", str(left)),
        Line("A blow each turn", f"{ASSAULT.ram_damage} off"),
        Line("It falls after", words.count(math.ceil(left / ASSAULT.ram_damage), "blow"), total=True),
        Line(f"The garrison may catch it each turn, on {ASSAULT.ram_caught_on}+"),
    )
    return Forecast(f"Batter {structure.name}", lines, ())
