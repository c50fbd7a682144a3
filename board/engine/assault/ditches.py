"""Filling a strip of ditch, so that a ram or a siege tower can cross."""

import math
from collections.abc import Iterable

import shapely

from board.engine.assault.counters import FILLED, FILLING
from board.engine.assault.crews import after_whole_move, carried_by, footprint
from board.engine.assault.wall_faces import is_climber
from board.engine.counters import Labelled
from board.engine.events import Put, SetPieces
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Power, PowerButton, Suggestion
from board.engine.siege.walls import why_no_whole_move
from board.engine.state import State, Unit
from board.table.contact import distance
from board.table.geometry import Outline, Pose
from board.table.terrain import Ground, Piece
from rules import words
from rules.siege.assault import ASSAULT
from rules.siege.numbers import NUMBERS

DITCHES = frozenset({Ground.GULLY, Ground.STREAM, Ground.RIVER})
AT_THE_BRINK = 1.0
"""Inches from a ditch within which a party works on it."""
WIDEST = 8.0
"""Inches beyond which water is no ditch."""
MARGIN = 0.2
"""Inches of the banks, and to each side, that the filling covers too."""


def strip_before(state: State, unit: Unit) -> Outline | None:
    """The strip of ditch straight ahead of a unit, or of what it pushes. It is wide enough for both."""
    heavy = (footprint(state, piece).pose for piece in carried_by(state, unit) if piece.kind.is_heavy)
    front = next(heavy, unit.block.pose)
    if not state.survey.any_within(unit.block.bounds(AT_THE_BRINK + ASSAULT.fill_width), DITCHES):
        return None
    half = max(ASSAULT.fill_width, unit.block.width) / 2 + MARGIN
    stretches = state.survey.stretches((front.at(-half, 0), front.at(half, 0)), front.forward, 2 * WIDEST)
    ditches = sorted(stretch for stretch in stretches if stretch.kind in DITCHES)
    if not ditches or ditches[0].start > AT_THE_BRINK or ditches[0].end > WIDEST:
        return None
    start, end = ditches[0].start - MARGIN, ditches[0].end + MARGIN
    return Pose(*front.at(0, end), front.heading).box(2 * half, end - start)


def _name_of(state: State, strip: Outline) -> str:
    """Work goes on at a strip that has been begun nearby."""
    centre = shapely.Polygon(strip).centroid
    for marker in state.markers:
        if marker.kind.startswith(FILLING.key):
            name = marker.kind.removeprefix(FILLING.key)
            x, _, y = name.partition(",")
            if math.dist((float(x), float(y)), (centre.x, centre.y)) <= ASSAULT.fill_width / 2:
                return name
    return f"{centre.x:.1f},{centre.y:.1f}"


def _party(state: State, unit: Unit) -> list[Unit]:
    """A unit, and as many free friends close by as it needs."""
    party = [unit]
    for friend in sorted(state.army(unit.side), key=lambda friend: distance(friend.block, unit.block)):
        enough = sum(member.figures for member in party) >= NUMBERS.work_party
        if enough or distance(friend.block, unit.block) > ASSAULT.fill_width:
            break
        if friend is not unit and is_climber(state, friend) and not why_no_whole_move(state, friend):
            party.append(friend)
    return party


class FillDitch(Power):
    key = "fill ditch"

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        wheels = any(piece.kind.is_heavy and piece.side is unit.side for piece in state.equipment.values())
        able = wheels and is_climber(state, unit) and not state.level_of(unit)
        if not (able and (strip := strip_before(state, unit))):
            return None
        name, why_not = _name_of(state, strip), why_no_whole_move(state, unit)
        if any(friend.get(FILLED) == (name, state.clock.turn) for friend in state.army(unit.side)):
            why_not = "A party has already worked here this turn."
        elif not why_not and sum(member.figures for member in _party(state, unit)) < NUMBERS.work_party:
            why_not = f"It needs {words.figures(NUMBERS.work_party)} who have not moved."
        label = f"Fill the ditch ({state.get(FILLING.of(name)) + 1} of {NUMBERS.work_turns})"
        tip = "The strip straight ahead. It takes the whole move."
        return PowerButton(self.key, label, tip, why_not=why_not)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        strip = strip_before(state, unit)
        assert strip
        name = _name_of(state, strip)
        turns, worked = state.get(FILLING.of(name)) + 1, Labelled(name, state.clock.turn)

        def fill(play: Play) -> None:
            reveal_if_hidden(play, unit.id)
            party = [
                Put(after_whole_move(state, play[man.id]).set(FILLED, worked)) for man in _party(state, unit)
            ]
            play.set(FILLING.of(name), turns % NUMBERS.work_turns)
            headline = state.say(unit, "{name} {work} to fill the ditch")
            if turns < NUMBERS.work_turns:
                play.tell(unit.side, headline, *party, outcome=f"{turns} of {NUMBERS.work_turns} turns")
            else:
                filled = SetPieces((*state.setup.terrain.pieces, Piece(Ground.OPEN, strip)))
                play.tell(unit.side, headline, *party, filled, outcome="it can now be crossed")

        return PlannedUse(fill, outlines=(strip,))

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        if any(piece.kind.is_heavy and not piece.against for piece in carried_by(state, unit)):
            yield Suggestion(Use(unit.id, self.key), f"{unit.name}: fill the ditch in the way", 1.0)
