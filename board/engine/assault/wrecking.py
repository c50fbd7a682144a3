"""What befalls siege equipment: damage, fire, and its end."""

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from board.engine.assault.crews import abandon, footprint, present
from board.engine.assault.pieces import SiegePiece
from board.engine.events import Assaulted, Cue, PutPiece, RemovePiece
from board.engine.games import referee_of
from board.engine.play import Play
from board.engine.state import State
from board.table.sides import Side
from rules.siege.assault import ASSAULT
from rules.siege.falling import falling
from rules.siege.numbers import NUMBERS


def piece_name(piece: SiegePiece) -> str:
    return f"{piece.side.label}'s {piece.kind}"


def piece_strength(piece: SiegePiece) -> int:
    return max(0, piece.row.defense - piece.damage)


def area_of(state: State, piece: SiegePiece) -> shapely.Polygon:
    return shapely.Polygon(footprint(state, piece).outlines[0])


def pieces_under(state: State, shape: BaseGeometry) -> list[SiegePiece]:
    """The pieces that a shape touches, leaving out ladders, which nothing harms."""
    pieces = (piece for piece in state.equipment.values() if piece.row.defense)
    return [piece for piece in pieces if shape.intersects(area_of(state, piece))]


def damage_piece(play: Play, side: Side, name: str, points: int, headline: str, *cues: Cue) -> None:
    piece = play.state.equipment[name]
    hurt = replace(piece, damage=piece.damage + points)
    outcome = f"{points} damage, leaving {piece_strength(hurt)} of {piece.row.defense}"
    play.tell(side, headline, PutPiece(hurt), outcome=outcome, cues=cues)
    if not piece_strength(hurt):
        wreck(play, side, name, f"{piece_name(piece)} is wrecked")


def last_turn_alight(piece: SiegePiece) -> int:
    """It burns down from the end of the turn after it is lit."""
    return piece.alight + 1 + NUMBERS.wood_burn_turns


def ignite_piece(play: Play, side: Side, name: str) -> None:
    piece = play.state.equipment[name]
    if piece.row.defense and not piece.alight:
        lit = replace(piece, alight=play.state.clock.turn)
        outcome = f"it is of no more use, and is gone after turn {last_turn_alight(lit)}"
        play.tell(side, f"{piece_name(piece)} catches fire", PutPiece(lit), outcome=outcome)
        abandon(play, name)


def wreck(play: Play, side: Side, name: str, headline: str) -> None:
    """Takes a piece off the table. Men who ride in it fall, as they would with a wall."""
    piece = play.state.equipment[name]
    play.tell(side, headline, RemovePiece(name), cues=[Assaulted("wreck", play.state.pose_of(piece))])
    throw_down(play, piece, ASSAULT.tower_abreast)


def throw_down(play: Play, piece: SiegePiece, figures: int) -> None:
    """The riders of a piece roll for their fall. Of a unit in ranks, so many figures were on it."""
    for unit in present(play.state, piece.riders):
        dead = play.run(falling(unit.id, min(figures, unit.figures)))
        headline = play.state.say(unit, "{name} {fall} with the {}", piece.kind)
        referee_of(play.state).kill(play, unit, dead, headline)


def burn_equipment(play: Play) -> None:
    """As a turn ends."""
    for piece in list(play.state.equipment.values()):
        if piece.alight and play.state.clock.turn >= last_turn_alight(piece):
            wreck(play, piece.side.other, piece.id, f"{piece_name(piece)} burns down")
