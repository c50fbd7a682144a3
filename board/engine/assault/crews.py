"""Who carries, pushes and rides siege equipment, and what that does to their move."""

from collections.abc import Collection, Iterable

import shapely
from msgspec.structs import replace

from board.engine.assault.pieces import SiegePiece
from board.engine.assault.stations import crew_stations, rider_stations
from board.engine.events import Marched, Put, PutPiece, changed
from board.engine.games import referee_of
from board.engine.movement.leaping import places_near
from board.engine.play import Play
from board.engine.state import State, Unit, once_a_position
from board.table.block import Block
from board.table.geometry import Point, Pose
from board.table.sweep import overlap
from rules import words
from rules.siege.equipment import PieceKind, speed_with

SEARCH = 12.0
"""Inches within which a man who leaves a piece looks for free ground."""


def in_ranks(state: State) -> bool:
    """False at 1:1."""
    return referee_of(state).formation.has_ranks


def carried_by(state: State, unit: Unit, kind: PieceKind | None = None) -> list[SiegePiece]:
    """The pieces that go where a unit goes; or those of one kind."""
    pieces = (piece for piece in state.equipment.values() if piece.carrier == unit.id)
    return [piece for piece in pieces if kind in (None, piece.kind)]


def ridden_by(state: State, unit: Unit) -> SiegePiece | None:
    """The ladder that a unit is on, or the siege tower that it is in."""
    return next((piece for piece in state.equipment.values() if unit.id in piece.riders), None)


def is_with_equipment(state: State, unit: Unit) -> bool:
    return any(unit.id in (*piece.crew, *piece.riders) for piece in state.equipment.values())


def present(state: State, names: Iterable[str]) -> list[Unit]:
    return [state.units[name] for name in names if name in state.units]


def hands_on(state: State, piece: SiegePiece) -> int:
    """The men or figures who move one piece."""
    crew = present(state, piece.crew)
    if not (crew and in_ranks(state)):
        return len(crew)
    return max(1, crew[0].figures // max(1, len(carried_by(state, crew[0], piece.kind))))


def move_with_equipment(state: State, unit: Unit, move: float) -> float:
    """The inches of a unit's move, given those that it would have with nothing to carry."""
    if not state.equipment:
        return move
    speeds = (speed_with(piece.kind, hands_on(state, piece), move) for piece in carried_by(state, unit))
    return min(speeds, default=move)


def why_too_few(state: State, unit: Unit) -> str | None:
    """Why a carrier can't move what he has."""
    for piece in carried_by(state, unit):
        if hands_on(state, piece) < piece.row.least_crew:
            least = words.figures(piece.row.least_crew) if in_ranks(state) else f"{piece.row.least_crew} men"
            return f"It takes {least} to push the {piece.kind}. {unit.name} can let go of it."
    return None


def why_laden(state: State, unit: Unit) -> str | None:
    """Why a unit can't charge."""
    pieces = state.pieces_with(unit)
    return state.say(unit, "{name} can't charge with a {}.", pieces[0].kind) if pieces else None


def after_whole_move(state: State, unit: Unit) -> Unit:
    """As the referee's, but with nothing left over if it should put down what slows it."""
    moved = referee_of(state).after_whole_move(state, unit)
    return replace(moved, spent=max(moved.spent, state.troop(unit).move))


def leaders_of(state: State, units: Iterable[Unit]) -> list[Unit]:
    """Those to plan for when some men are dragged. A crew goes with its carrier, and so do its riders."""
    carriers = {name: piece.carrier for piece in state.equipment.values() for name in piece.crew}
    names = dict.fromkeys(carriers.get(unit.id, unit.id) for unit in units)
    borne = {name for piece in state.equipment.values() if piece.carrier in names for name in piece.riders}
    return present(state, (name for name in names if name not in borne))


def footprint(state: State, piece: SiegePiece) -> Block:
    """The ground under a piece, as one base."""
    known = state.equipment.get(piece.id) is piece
    return _footprints(state)[piece.id] if known else _ground_under(state, piece)


def _ground_under(state: State, piece: SiegePiece) -> Block:
    return Block(state.pose_of(piece), 1, 1, (piece.row.width, piece.row.depth))


@once_a_position
def _footprints(state: State) -> dict[str, Block]:
    return {name: _ground_under(state, piece) for name, piece in state.equipment.items()}


def crew_at(state: State, point: Point) -> str:
    """The id of whoever has hold of a ram or a siege tower that covers a point, if anybody has."""
    heavy = (piece for piece in state.equipment.values() if piece.kind.is_heavy and piece.crew)
    under = (
        piece
        for piece in heavy
        if shapely.Polygon(footprint(state, piece).outlines[0]).covers(shapely.Point(point))
    )
    return next((piece.carrier for piece in under), "")


def behind(state: State, piece: SiegePiece, unit: Unit) -> Block | None:
    """Where a unit would stand to be the carrier of a ram or a tower, if there is room."""
    block = unit.block.at(piece.pose.shifted(0, -piece.lead))
    manned = replace(piece, crew=(unit.id, *(name for name in piece.crew if name != unit.id)))
    table = changed(state, [PutPiece(manned)])
    in_oil = any(overlap(pool.outline, block.cores[0]) for pool in state.pools)
    return block if not in_oil and referee_of(state).field(table, unit).fits(block) else None


def let_go(play: Play, name: str, leavers: Collection[str]) -> None:
    """Some units leave a piece, which stays where the last order left it."""
    state, piece = play.state, play.state.equipment[name]
    left = piece.without(leavers)
    if piece.kind.is_heavy and left.carrier not in ("", piece.carrier):
        if block := behind(state, left, play[left.carrier]):
            step_to(play, play[left.carrier], block)
        else:
            left = replace(left, crew=())
    play.change(PutPiece(left))
    if not in_ranks(state):
        take_stations(play, name)
        for man in present(play.state, (*piece.crew, *piece.riders)) if piece.kind.is_heavy else ():
            if man.id not in (*left.crew, *left.riders):
                stand_clear(play, man)


def abandon(play: Play, name: str) -> None:
    """Everybody leaves a piece. Men who were in it get out at the nearest free ground."""
    piece = play.state.equipment[name]
    let_go(play, name, (*piece.crew, *piece.riders))


def stand_clear(play: Play, unit: Unit) -> None:
    """Moves a man out of any ram, tower or pool that he is in but does not belong to."""
    state = play.state
    field, level = referee_of(state).field(state, unit), state.level_of(unit)
    taken = [pool.outline for pool in state.pools]
    taken += [footprint(state, piece).cores[0] for piece in state.equipment.values() if piece.kind.is_heavy]

    def is_free(block: Block) -> bool:
        clear = not any(overlap(outline, block.cores[0]) for outline in taken)
        return clear and field.fits(block) and state.level_of(unit.on(block)) == level

    places = (place for place in places_near(unit.block, SEARCH) if _on_his_side(state, unit, place))
    if not is_free(unit.block) and (block := next(filter(is_free, places), None)):
        step_to(play, unit, block)


def _on_his_side(state: State, man: Unit, place: Block) -> bool:
    """Whether no wall lies between a man and a place."""
    castle = state.survey.castle
    return not (castle and place.centre != man.block.centre and castle.parts(place.centre, man.block.centre))


def step_to(play: Play, unit: Unit, block: Block) -> None:
    """Shifts a unit without a line in the log."""
    if block != unit.block:
        track = unit.block.pose, block.pose
        play.tell(unit.side, "", Put(unit.on(block)), cues=[Marched(unit.id, track)])


def take_stations(play: Play, name: str) -> None:
    """At 1:1, puts a piece's riders in their places, and its crew in theirs or as near as there is room."""
    piece = play.state.equipment[name]
    pose = play.state.pose_of(piece)
    stations = rider_stations(piece, pose) | crew_stations(piece, pose)
    waiting = set(stations) - {piece.carrier}
    for man in present(play.state, stations):
        if man.id in waiting:
            aboard = piece.kind is PieceKind.SIEGE_TOWER and man.id in piece.riders
            station = stations[man.id]
            block = man.block.at(station) if aboard else _room_at(play.state, man, pose, station, waiting)
            step_to(play, man, block or man.block)
            waiting.remove(man.id)
    for name in piece.climbers if piece.is_raised else piece.crew[1:]:
        if name in play.state.units:
            stand_clear(play, play[name])


def _room_at(state: State, man: Unit, piece: Pose, station: Pose, leaving: set[str]) -> Block | None:
    """The nearest place to a station, on the piece's side of any wall, once some others have left theirs."""
    if man.block.pose == station:
        return man.block
    others = {name: unit for name, unit in state.units.items() if name == man.id or name not in leaving}
    field, beside = referee_of(state).field(replace(state, units=others), man), man.on(man.block.at(piece))
    places = places_near(man.block.at(station), SEARCH / 3)
    return field.first_free(place for place in places if _on_his_side(state, beside, place))
