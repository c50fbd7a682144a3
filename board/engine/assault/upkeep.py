"""Keeping siege equipment true to the table after each order: who is with it, and what it has come to."""

import math

from msgspec.structs import replace

from board.engine.assault.counters import STORMING
from board.engine.assault.crews import (
    abandon,
    after_whole_move,
    carried_by,
    in_ranks,
    let_go,
    present,
    step_to,
    take_stations,
)
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.storming import go_over_if_unopposed
from board.engine.assault.wall_faces import face_before, face_met, holders_at, squared_up
from board.engine.assault.wall_fights import ascent_of, wall_fights
from board.engine.assault.wrecking import piece_name, throw_down, wreck
from board.engine.events import Assaulted, PutPiece
from board.engine.games import referee_of
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.play import Play
from board.engine.siege.damage import set_down_inside
from board.engine.state import State, Unit
from board.table.castle.structure import WallFace
from rules import words
from rules.siege.assault import ASSAULT
from rules.siege.equipment import PieceKind

ASTRAY = 4.0
"""Inches from where he was beyond which a man who has been shifted has left his piece."""


def settle_assault(play: Play, before: State) -> None:
    """`before` is the table as the order found it."""
    for name in list(play.state.equipment):
        _lose_the_wall(play, name)
    for name in list(play.state.equipment):
        _follow_the_carrier(play, before, name)
        _lose_men(play, before, name)
    castle = play.state.survey.castle
    if castle is None or not play.state.clock.turn:
        return
    for name in dict.fromkeys(piece.carrier for piece in play.state.equipment.values()):
        if name in play.state.units and _has_moved(before, play[name]):
            _come_to_the_wall(play, play[name])
    for name in list(play.state.units) if in_ranks(play.state) else ():
        if name in play.state.units:
            _see_to_ranks(play, play[name])
    if any(unit.hidden for unit in play.state.units.values()):
        for name in _fighting_at_walls(play.state):
            reveal_if_hidden(play, name)


def _fighting_at_walls(state: State) -> list[str]:
    names = [unit.id for fight in wall_fights(state) for unit in (fight.attacker, fight.defender)]
    for piece in () if in_ranks(state) else state.equipment.values():
        if piece.against and piece.climbers and (enemies := holders_at(state, piece)):
            names += [*piece.climbers, *(enemy.id for enemy in enemies)]
    return names


def _has_moved(before: State, unit: Unit) -> bool:
    """Whether a unit is elsewhere. Before the first turn, everybody is."""
    was = before.units.get(unit.id)
    return was is None or was.block.pose != unit.block.pose or not before.clock.turn


def _lose_the_wall(play: Play, name: str) -> None:
    """What becomes of a piece when its structure falls, or a gate is opened."""
    piece, castle = play.state.equipment[name], play.state.survey.castle
    structure = castle.structures.get(piece.against) if castle else None
    if not piece.against or (structure and structure.stands):
        return
    if piece.kind.is_heavy and structure and structure.fallen:
        abandon(play, name)
        wreck(play, piece.side, name, f"{piece_name(piece)} is dragged clear of the breach")
    elif piece.is_raised:
        down = replace(piece, against="", climbers=(), since=play.state.clock.turn)
        cues = [Assaulted("topple", piece.pose)]
        play.tell(piece.side, f"{piece_name(piece)} falls with the wall", PutPiece(down), cues=cues)
        throw_down(play, piece, ASSAULT.ladder_climbers)
    else:
        play.change(PutPiece(_withdrawn(play.state, piece)))


def _withdrawn(state: State, piece: SiegePiece) -> SiegePiece:
    """No longer at a wall. Single men stay in a tower that moves."""
    return replace(piece, against="", climbers=() if in_ranks(state) else piece.climbers)


def _can_carry(state: State, piece: SiegePiece, unit: Unit) -> bool:
    if unit.routed or unit.aloft or state.level_of(unit):
        return False
    moved = piece.kind.is_heavy and state.pose_of(piece) != piece.pose
    return not moved or referee_of(state).field(state, unit).fits(unit.block)


def _follow_the_carrier(play: Play, before: State, name: str) -> None:
    state, piece = play.state, play.state.equipment[name]
    carrier = state.units.get(piece.carrier)
    if carrier is None:
        return
    if not _can_carry(state, piece, carrier):
        let_go(play, name, [carrier.id])
        return
    moved = _has_moved(before, carrier)
    if piece.against and moved and not _is_still_at_the_wall(state, before, piece, carrier):
        piece = _withdrawn(state, piece)
    piece = replace(piece, pose=state.pose_of(piece))
    if piece != state.equipment[name]:
        play.change(PutPiece(piece))
    if moved and not in_ranks(state):
        for man in present(state, piece.crew[1:]) if carrier.spent else ():
            play.put(replace(after_whole_move(state, man), spent=max(man.spent, carrier.spent)))
        take_stations(play, name)


def _is_still_at_the_wall(state: State, before: State, piece: SiegePiece, carrier: Unit) -> bool:
    """Losses may shift a unit's front a little, and a new carrier steps into place. Neither is a move."""
    was = before.units.get(carrier.id)
    shrunk = was is not None and was.figures > carrier.figures and was.spent == carrier.spent
    newly_manned = before.equipment.get(piece.id, piece).carrier != carrier.id
    return (shrunk or newly_manned) and face_met(state, piece, carrier.block) is not None


def _lose_men(play: Play, before: State, name: str) -> None:
    """The dead leave a piece, and those who have walked off or been drawn into melee."""
    state, piece = play.state, play.state.equipment[name]
    members = *piece.crew, *piece.riders
    was, carrier = before.equipment.get(name, piece), state.units.get(piece.carrier)
    stood = carrier is None or not _has_moved(before, carrier)
    leavers = [member for member in members if member not in state.units]
    for unit in present(state, members):
        old = before.units.get(unit.id, unit)
        follower = unit.id != piece.carrier and unit.id in (*was.crew, *was.riders)
        walked = old.block.centre != unit.block.centre and (
            unit.spent > old.spent or math.dist(old.block.centre, unit.block.centre) > ASTRAY
        )
        boarded = unit.id in piece.riders and unit.id not in was.riders
        fighting = unit.id in piece.crew and state.foes(unit) and (piece.kind.is_heavy or not in_ranks(state))
        if fighting or (follower and stood and walked and not boarded) or state.level_of(unit):
            leavers.append(unit.id)
    if leavers:
        let_go(play, name, leavers)


def _come_to_the_wall(play: Play, unit: Unit) -> None:
    """A unit whose ladders, ram or tower have met a wall is squared up to it, and puts them to use."""
    state = play.state
    pieces = [piece for piece in carried_by(state, unit) if piece.kind is not PieceKind.MANTLET]
    if not pieces or pieces[0].against or state.foes(unit):
        return
    if face := face_met(state, pieces[0], unit.block):
        reveal_if_hidden(play, unit.id)
        step_to(play, play[unit.id], squared_up(play.state, play[unit.id], pieces[0], face))
        if pieces[0].kind.is_heavy:
            _set_against(play, play[unit.id], pieces[0], face)
        else:
            _raise_ladders(play, play[unit.id], pieces)


def _set_against(play: Play, unit: Unit, piece: SiegePiece, face: WallFace) -> None:
    state, pose = play.state, play.state.pose_of(piece)
    set_down = PutPiece(replace(piece, pose=pose, against=face.structure.id, since=state.clock.turn))
    if piece.kind is PieceKind.RAM:
        headline = f"{piece_name(piece)} comes up to {face.structure.name}"
        play.tell(unit.side, headline, set_down, outcome="it strikes from next turn")
    else:
        headline = f"{piece_name(piece)} drops its bridge on {face.structure.name}"
        cues = [Assaulted("drawbridge", pose)]
        play.tell(unit.side, headline, set_down, outcome="it can be crossed from next turn", cues=cues)
    if not in_ranks(state):
        take_stations(play, piece.id)


def _raise_ladders(play: Play, unit: Unit, ladders: list[SiegePiece]) -> None:
    """One to a file. At 1:1 the carriers are then free, and anybody may climb."""
    state, raised = play.state, []
    for ladder in ladders[: unit.block.files]:
        among = min(len(ladders), unit.block.files)
        pose = ladder.pose_with(unit.block, ladders.index(ladder), among)
        if face := face_before(state, ladder, pose):
            crew = ladder.crew if in_ranks(state) else ()
            raised.append(
                replace(ladder, pose=pose, crew=crew, against=face.structure.id, since=state.clock.turn)
            )
    if raised:
        what = words.count(len(raised), "ladder") if raised[1:] else "a ladder"
        play.tell(
            unit.side,
            state.say(unit, "{name} {raise} {} against {}", what, state.structure(raised[0].against).name),
            *map(PutPiece, raised),
            outcome="climbing begins next turn",
            cues=[Assaulted("raise", ladder.pose) for ladder in raised],
        )


def _see_to_ranks(play: Play, unit: Unit) -> None:
    """Routers come down from a wall, and climbers who have nobody left against them go up."""
    state = play.state
    top = state.survey.castle and state.survey.castle.top_under(unit.block)
    if top and unit.routed and not unit.aloft:
        set_down_inside(play, unit, top)
    elif ascent := ascent_of(state, unit):
        go_over_if_unopposed(play, unit, ascent)
    elif unit.has(STORMING):
        play.put(unit.without(STORMING))
