"""At 1:1, men go up ladders and siege towers, and from them onto the wall."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from board.engine.assault.counters import CLIMBED_UP
from board.engine.assault.crews import (
    after_whole_move,
    footprint,
    in_ranks,
    let_go,
    present,
    ridden_by,
    take_stations,
)
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.wall_faces import holders_at, inches_from, is_climber, step_off, why_not_yet
from board.engine.counters import Labelled
from board.engine.events import Marched, Put, PutPiece
from board.engine.games import referee_of
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Power, PowerButton, Suggestion
from board.engine.siege.walls import castle_of, why_no_whole_move
from board.engine.state import State, Unit, once_a_position
from board.table.contact import distance
from board.table.geometry import Point
from rules import words
from rules.siege.assault import ASSAULT
from rules.siege.equipment import PieceKind

POINTED_AT = 2.0
"""A man who is dropped so near a ladder's head is meant to climb it."""


@once_a_position
def _climbed(state: State) -> Counter[object]:
    """By piece and turn."""
    return Counter(man.get(CLIMBED_UP) for man in state.units.values())


def _places_left(state: State, piece: SiegePiece, on_top: bool = False) -> int:
    """How many more can go up a ladder or a tower this turn."""
    climbed = _climbed(state)[piece.id, state.clock.turn]
    if piece.kind is PieceKind.LADDER:
        return ASSAULT.ladder_climbers - max(climbed, len(piece.climbers))
    room = (
        ASSAULT.tower_top_men - len(piece.top) if on_top else ASSAULT.tower_bridge_men - len(piece.climbers)
    )
    return min(room, ASSAULT.tower_climbers - climbed)


def _goes_on_top(state: State, man: Unit, piece: SiegePiece) -> bool:
    """Those who can shoot take the top of a siege tower, while it has room."""
    shoots = piece.kind is PieceKind.SIEGE_TOWER and state.troop(man).range > 0
    return shoots and _places_left(state, piece, on_top=True) > 0


def _can_get_to(state: State, man: Unit, piece: SiegePiece) -> bool:
    foot, move = footprint(state, piece), state.troop(man).move
    apart = math.dist(man.block.centre, foot.centre)
    if apart > move + foot.depth or state.level_of(man) or ridden_by(state, man):
        return False
    if apart > move and inches_from(man, foot.outlines[0]) > move:
        return False
    return not castle_of(state).parts(man.block.centre, foot.centre)


@once_a_position
def ways_in_reach(state: State, man: Unit) -> list[SiegePiece]:
    """The raised ladders and the siege towers that a man could get to in one move, the nearest first."""
    pieces = (
        piece
        for piece in state.equipment.values()
        if piece.side is man.side and (piece.is_raised or piece.kind is PieceKind.SIEGE_TOWER)
    )
    near = [piece for piece in pieces if not piece.alight and _can_get_to(state, man, piece)]
    return sorted(near, key=lambda piece: math.dist(piece.pose.point, man.block.centre))


def _why_closed(state: State, man: Unit, piece: SiegePiece) -> str:
    if _places_left(state, piece, _goes_on_top(state, man, piece)) <= 0:
        return f"The {piece.kind} has no room for more this turn."
    return why_not_yet(state, piece) if piece.is_raised else ""


def come_over(play: Play, piece: SiegePiece, men: Sequence[Unit]) -> None:
    """Men step from a ladder or a drawbridge onto the nearest free places, as far as there are any."""
    for man in men:
        if block := step_off(play.state, play[man.id], piece):
            left = PutPiece(play.state.equipment[piece.id].without([man.id]))
            cues = [Marched(man.id, (play[man.id].block.pose, block.pose))]
            play.tell(man.side, "", left, Put(play[man.id].on(block)), cues=cues)
            referee_of(play.state).settle(play, man.id)
    take_stations(play, piece.id)


class Climb(Power):
    """A man goes up a ladder or into a siege tower, and the nearest of his band follow him."""

    key = "climb"

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        ways = [] if in_ranks(state) or not is_climber(state, unit) else ways_in_reach(state, unit)
        if not ways:
            return None
        piece = min(ways, key=lambda way: bool(_why_closed(state, unit, way)))
        why_not = _why_closed(state, unit, piece) or why_no_whole_move(state, unit)
        tip = "It takes the whole move, and the nearest of his band follow. You can also drag him onto it."
        return PowerButton(self.key, f"Climb the {piece.kind}", tip, why_not=why_not)

    def _pointed_at(self, state: State, man: Unit, point: Point) -> SiegePiece | None:
        def inches(piece: SiegePiece) -> float:
            return math.dist(point, piece.pose.point if piece.is_raised else footprint(state, piece).centre)

        return min(
            (way for way in ways_in_reach(state, man) if inches(way) <= POINTED_AT), key=inches, default=None
        )

    def dropped_on(self, state: State, unit: Unit, point: Point) -> Use | None:
        piece = self._pointed_at(state, unit, point)
        meant = (
            piece
            and not state.pieces_with(unit)
            and (not piece.is_raised or castle_of(state).level_at(point))
        )
        return Use(unit.id, self.key, point) if meant else None

    def _party(self, state: State, man: Unit, piece: SiegePiece) -> list[Unit]:
        band = [
            friend
            for friend in state.army(man.side)
            if man.group
            and (friend.group, friend.troop) == (man.group, man.troop)
            and friend.id != man.id
            and not state.pieces_with(friend)
            and _can_get_to(state, friend, piece)
        ]
        band.sort(key=lambda friend: distance(friend.block, footprint(state, piece)))
        free = [friend for friend in band if not why_no_whole_move(state, friend)]
        return [man, *free][: _places_left(state, piece, _goes_on_top(state, man, piece))]

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        open_ways = (way for way in ways_in_reach(state, unit) if not _why_closed(state, unit, way))
        piece = self._pointed_at(state, unit, use.at) if use.at else next(open_ways)
        if piece is None:
            raise Refusal(f"{unit.name} can reach no ladder there.")
        if reason := _why_closed(state, unit, piece):
            raise Refusal(reason)
        party, on_top = self._party(state, unit, piece), _goes_on_top(state, unit, piece)
        names = tuple(man.id for man in party)
        who = unit.name + (f" and {len(party) - 1} more" if party[1:] else "")
        held = piece.is_raised and holders_at(state, piece)
        headline = f"{who} {'climb' if party[1:] else 'climbs'} the {piece.kind}"

        def climb(play: Play) -> None:
            for carried in state.pieces_with(unit):
                let_go(play, carried.id, [unit.id])
            reveal_if_hidden(play, held[0].id if held else None)
            for name in names:
                reveal_if_hidden(play, name)
                climbed = Labelled(piece.id, state.clock.turn)
                play.put(after_whole_move(state, play[name]).set(CLIMBED_UP, climbed))
            now = play.state.equipment[piece.id]
            manned = (
                replace(now, top=now.top + names) if on_top else replace(now, climbers=now.climbers + names)
            )
            unopposed = piece.is_raised and not held
            outcome = f"{held[0].name} holds the wall" if held else "nobody bars the way" if unopposed else ""
            play.tell(unit.side, headline, PutPiece(manned), outcome=outcome)
            take_stations(play, piece.id)
            if unopposed:
                come_over(play, piece, present(play.state, manned.climbers))
            else:
                referee_of(state).settle(play, unit.id)

        place = step_off(state, unit, piece) if piece.is_raised and not held else None
        note = f"Climb the {piece.kind}" + (f", with {len(party) - 1} more" if party[1:] else "")
        return PlannedUse(climb, note, block=place or unit.block.at(state.pose_of(piece)), tint="light")

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """The nearest fighting men go first. Bowmen go up only a tower, and its crew once it is there."""
        piece = next(way for way in ways_in_reach(state, unit) if not _why_closed(state, unit, way))
        busy = any(other is not piece or not piece.against for other in state.pieces_with(unit))
        shoots = state.troop(unit).range > 0 and referee_of(state).fire(state, unit) is not None
        if not busy and (not shoots or _goes_on_top(state, unit, piece)):
            worth = 1 / (1 + math.dist(unit.block.centre, piece.pose.point))
            yield Suggestion(Use(unit.id, self.key), f"{unit.name}: climb the {piece.kind}", worth)


class StepOff(Power):
    """The men on a ladder or at a drawbridge go onto a wall that nobody holds."""

    key = "step off"

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        piece = None if in_ranks(state) else ridden_by(state, unit)
        if not (piece and piece.against):
            return None
        enemies = holders_at(state, piece)
        why_not = f"{enemies[0].name} holds the wall, and must be fought." if enemies else ""
        why_not = why_not or why_not_yet(state, piece) or why_no_whole_move(state, unit)
        if not (why_not or step_off(state, unit, piece)):
            why_not = "There is no room on the wall."
        return PowerButton(self.key, "Go onto the wall", "It takes the whole move.", why_not=why_not)

    def dropped_on(self, state: State, unit: Unit, point: Point) -> Use | None:
        return Use(unit.id, self.key) if castle_of(state).level_at(point) else None

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        piece = ridden_by(state, unit)
        assert piece
        fellows = present(state, piece.top if unit.id in piece.top else piece.climbers)
        party = [man for man in fellows if not why_no_whole_move(state, man)]
        who = words.count(len(party), "man goes", "men go") if party[1:] else f"{unit.name} goes"
        headline = f"{who} from the {piece.kind} onto {state.structure(piece.against).name}"

        def cross(play: Play) -> None:
            play.tell(unit.side, headline, *(Put(after_whole_move(state, man)) for man in party))
            come_over(play, piece, party)

        return PlannedUse(cross, headline, block=step_off(state, unit, piece), tint="light")

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        if (piece := ridden_by(state, unit)) and unit.id in piece.climbers:
            yield Suggestion(Use(unit.id, self.key), f"{unit.name}: go onto the wall", 2.0)
