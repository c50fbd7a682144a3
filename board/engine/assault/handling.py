"""Taking up a piece of equipment, letting go of it, and smashing one that the enemy has left."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from board.engine.assault.crews import (
    after_whole_move,
    behind,
    carried_by,
    footprint,
    in_ranks,
    is_with_equipment,
    let_go,
    present,
    step_to,
    take_stations,
)
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.wall_faces import face_before, in_oil, inches_from, is_climber
from board.engine.assault.wrecking import piece_name, wreck
from board.engine.events import Assaulted, PutPiece
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Power, PowerButton, Suggestion
from board.engine.siege.walls import why_no_whole_move
from board.engine.state import State, Unit
from board.table.contact import distance
from rules import words
from rules.siege.equipment import PieceKind, equipment_phrases, why_not_brought

AT_HAND = 1.0
"""Inches from a piece, or from its crew, within which a unit can take hold of it."""
TOUCHING = 0.1
WITH_ITS_CREW = 8.0
"""The most inches from the front of a piece to the last of its crew."""


def _is_at_hand(state: State, unit: Unit, piece: SiegePiece) -> bool:
    if math.dist(unit.block.centre, piece.pose.point) > unit.block.width + unit.block.depth + WITH_ITS_CREW:
        return False
    near = inches_from(unit, footprint(state, piece).outlines[0]) <= AT_HAND or any(
        distance(unit.block, man.block) <= AT_HAND for man in present(state, piece.crew)
    )
    castle = state.survey.castle
    return near and not (castle and castle.parts(unit.block.centre, footprint(state, piece).centre))


def wants_hands(state: State, piece: SiegePiece) -> bool:
    """Whether more could take hold of a piece."""
    most = 1 if in_ranks(state) else piece.row.most_crew
    return len(piece.crew) < most and not (
        piece.alight or (piece.riders and piece.is_raised) or in_oil(state, piece)
    )


def pieces_at_hand(state: State, unit: Unit) -> list[SiegePiece]:
    """What a unit would take up: one piece for a man, and all of one kind that it may have for a block."""
    if not is_climber(state, unit) or state.level_of(unit):
        return []
    if not in_ranks(state) and is_with_equipment(state, unit):
        return []
    own = (piece for piece in state.equipment.values() if piece.side is unit.side)
    near = [piece for piece in own if wants_hands(state, piece) and _is_at_hand(state, unit, piece)]
    near.sort(key=lambda piece: (piece.is_raised, inches_from(unit, footprint(state, piece).outlines[0])))
    if not in_ranks(state):
        return near[:1]
    taken: list[SiegePiece] = []
    for piece in near:
        kinds = tuple(other.kind for other in (*carried_by(state, unit), *taken, piece))
        alike = not taken or piece.kind is taken[0].kind
        if alike and not why_not_brought(state.troop(unit), unit.figures, kinds, in_ranks=True):
            taken.append(piece)
    return taken


def _what(pieces: Iterable[SiegePiece]) -> str:
    kinds = [piece.kind for piece in pieces]
    return words.listed(equipment_phrases(kinds)) if kinds[1:] else f"the {kinds[0]}"


class TakeUp(Power):
    """A man who takes up a ladder that has been thrown down raises it again."""

    key = "take up"

    def _lies_at_a_wall(self, state: State, piece: SiegePiece) -> bool:
        fallen = piece.kind is PieceKind.LADDER and not (piece.against or piece.crew or in_ranks(state))
        return fallen and face_before(state, piece, piece.pose) is not None

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if not (pieces := pieces_at_hand(state, unit)):
            return None
        piece = pieces[0]
        why_not = state.say(unit, "{name} {are} in melee.") if state.foes(unit) else ""
        if self._lies_at_a_wall(state, piece):
            tip = "It takes the whole move, and is climbed next turn."
            return PowerButton(self.key, "Raise the ladder", tip, why_not=why_no_whole_move(state, unit))
        if piece.kind.is_heavy and not (piece.crew or why_not or behind(state, piece, unit)):
            why_not = f"There is no room behind the {piece.kind}."
        deed = "Help with" if piece.crew else "Push" if piece.kind.is_heavy else "Take up"
        return PowerButton(self.key, f"{deed} {_what(pieces)}", "It costs no move.", why_not=why_not)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        pieces = pieces_at_hand(state, unit)

        def raise_again(play: Play) -> None:
            face = face_before(state, pieces[0], pieces[0].pose)
            assert face
            raised = PutPiece(replace(pieces[0], against=face.structure.id, since=state.clock.turn))
            play.put(after_whole_move(state, unit))
            cues = [Assaulted("raise", pieces[0].pose)]
            play.tell(unit.side, f"{unit.name} raises the ladder again", raised, cues=cues)

        def take(play: Play) -> None:
            for piece in pieces:
                if block := piece.kind.is_heavy and not piece.crew and behind(state, piece, unit):
                    step_to(play, unit, block)
                against = piece.against if piece.kind.is_heavy else ""
                play.change(PutPiece(replace(piece, crew=(*piece.crew, unit.id), against=against)))
                if not in_ranks(state):
                    take_stations(play, piece.id)
            play.tell(
                unit.side, state.say(unit, "{name} {take} hold of {}", _what(pieces)), secret=unit.hidden
            )

        return PlannedUse(raise_again if self._lies_at_a_wall(state, pieces[0]) else take)

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """Only a fallen ladder: whether to carry anything is a matter for a bot's plan."""
        if self._lies_at_a_wall(state, pieces_at_hand(state, unit)[0]):
            yield Suggestion(Use(unit.id, self.key), f"{unit.name}: raise the ladder again", 0.01)


class LetGo(Power):
    """The heaviest that it has, or all of one kind."""

    key = "let go"

    def _pieces(self, state: State, unit: Unit) -> list[SiegePiece]:
        held = sorted(state.pieces_with(unit), key=lambda piece: list(PieceKind).index(piece.kind))
        return [piece for piece in held if piece.kind is held[0].kind]

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        pieces = self._pieces(state, unit)
        return PowerButton(self.key, f"Let go of {_what(pieces)}", "It costs no move.") if pieces else None

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        pieces = self._pieces(state, unit)

        def leave(play: Play) -> None:
            play.tell(unit.side, state.say(unit, "{name} {let} go of {}", _what(pieces)), secret=unit.hidden)
            for piece in pieces:
                let_go(play, piece.id, [unit.id])

        return PlannedUse(leave)


class Smash(Power):
    key = "smash"

    def _piece(self, state: State, unit: Unit) -> SiegePiece | None:
        if unit.aloft or unit.phantom or state.level_of(unit) or state.troop(unit).crew:
            return None
        for piece in state.equipment.values():
            left = piece.side is not unit.side and piece.row.defense and not (piece.crew or piece.riders)
            if left and inches_from(unit, footprint(state, piece).outlines[0]) <= TOUCHING:
                return piece if _is_at_hand(state, unit, piece) else None
        return None

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if (piece := self._piece(state, unit)) is None:
            return None
        why_not = why_no_whole_move(state, unit)
        return PowerButton(self.key, f"Smash the {piece.kind}", "It takes the whole move.", why_not=why_not)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        if (piece := self._piece(state, unit)) is None:
            raise Refusal("There is nothing there to smash.")

        def smash(play: Play) -> None:
            reveal_if_hidden(play, unit.id)
            play.put(after_whole_move(state, play[unit.id]))
            wreck(play, unit.side, piece.id, state.say(unit, "{name} {smash} {}", piece_name(piece)))

        return PlannedUse(smash)

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        if piece := self._piece(state, unit):
            yield Suggestion(Use(unit.id, self.key), f"{unit.name}: smash the {piece.kind}", piece.row.points)
