"""A unit in ranks goes up a wall: by ladders or a siege tower, or from inside against those who hold it."""

from collections.abc import Iterable

from msgspec.structs import replace

from board.engine.assault.counters import STORMING
from board.engine.assault.crews import (
    after_whole_move,
    in_ranks,
    let_go,
)
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.wall_faces import in_oil, is_climber, why_not_yet
from board.engine.assault.wall_fights import Ascent, ascent_by, ascent_of, holders_against
from board.engine.events import Marched, Put, PutPiece
from board.engine.games import referee_of
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Power, PowerButton, Suggestion
from board.engine.siege.damage import place_inside
from board.engine.siege.walls import castle_of, place_on, tops_touched, why_no_whole_move
from board.engine.state import State, Unit
from board.table.block import Block
from board.table.castle.castle import TOUCH
from board.table.geometry import Point, between, gap
from rules.siege.equipment import PieceKind
from rules.siege.ways import WayUp

ALONG_THE_WALL = 6.0
"""Inches from where it came over within which a unit in ranks must find room."""


def place_over(state: State, unit: Unit, ascent: Ascent) -> Block | None:
    """Where a unit would stand on the wall that it is climbing; or, with no room there, just inside it."""
    near = between(ascent.heads[0][0], ascent.heads[-1][-1]) if ascent.pieces else unit.block.centre

    def is_free(block: Block | None) -> bool:
        close = block is not None and gap((near,), block.outlines[0]) <= ALONG_THE_WALL
        return bool(block and close and not state.field(unit, frozenset()).hidden_under(block))

    if is_free(on_top := place_on(state, unit, ascent.structure, near)):
        return on_top
    inside = place_inside(state, unit, ascent.structure, by_choice=True) if ascent.pieces else None
    return inside if is_free(inside) else None


def go_over(play: Play, unit: Unit, ascent: Ascent) -> None:
    """Puts a unit over the top, if there is room. It leaves its equipment behind."""
    if block := place_over(play.state, unit, ascent):
        for piece in play.state.pieces_with(unit):
            let_go(play, piece.id, [unit.id])
        play.tell(
            unit.side,
            play.state.say(unit, "{name} {come} over the top of {}", ascent.structure.name),
            Put(unit.on(block).without(STORMING)),
            cues=[Marched(unit.id, (unit.block.pose, block.pose))],
        )
        referee_of(play.state).settle(play, unit.id)


def go_over_if_unopposed(play: Play, unit: Unit, ascent: Ascent) -> None:
    state = play.state
    usable = not ascent.pieces or not all(in_oil(state, piece) for piece in ascent.pieces)
    if usable and not (state.foes(unit) or holders_against(state, unit, ascent)):
        go_over(play, unit, ascent)


def _ways_at_hand(state: State, unit: Unit) -> list[SiegePiece]:
    """A unit's own raised ladders or lowered bridge, and any ladders left standing along its front."""
    return [
        piece
        for piece in state.equipment.values()
        if piece.against
        and piece.kind is not PieceKind.RAM
        and piece.side is unit.side
        and (
            piece.carrier == unit.id
            or (
                piece.is_raised and not piece.crew and gap((piece.pose.point,), unit.block.front) <= 2 * TOUCH
            )
        )
    ]


def ascent_open_to(state: State, unit: Unit) -> Ascent | None:
    """By its equipment; or else up a top that it touches from inside, if enemies hold that."""
    if not state.level_of(unit) and (pieces := _ways_at_hand(state, unit)):
        return ascent_by(state, pieces)
    for top in tops_touched(state, unit):
        ascent = Ascent(WayUp.STAIRS, top, (unit.block.outlines[0],))
        if top.level > state.level_of(unit) and holders_against(state, unit, ascent):
            return ascent
    return None


def begin_ascent(play: Play, unit: Unit, ascent: Ascent) -> None:
    play.change(*(PutPiece(replace(piece, crew=(unit.id,), climbers=(unit.id,))) for piece in ascent.pieces))
    play.put(unit if ascent.pieces else unit.set(STORMING, ascent.structure.id))


class StormWall(Power):
    """A unit in ranks climbs, as its whole move."""

    key = "storm"

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if not (in_ranks(state) and is_climber(state, unit)) or ascent_of(state, unit):
            return None
        if (ascent := ascent_open_to(state, unit)) is None:
            return None
        labels = {WayUp.LADDERS: "Climb the ladders", WayUp.DRAWBRIDGE: "Cross the bridge"}
        reasons = [why_not_yet(state, piece) for piece in ascent.pieces]
        why_not = reasons[0] if reasons and all(reasons) else why_no_whole_move(state, unit)
        tip = "It takes the whole move. Drag the unit onto the wall to see the odds first."
        return PowerButton(self.key, labels.get(ascent.way, "Storm the wall"), tip, why_not=why_not)

    def dropped_on(self, state: State, unit: Unit, point: Point) -> Use | None:
        return Use(unit.id, self.key) if castle_of(state).level_at(point) > state.level_of(unit) else None

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        ascent = ascent_open_to(state, unit)
        assert ascent
        name, enemies = ascent.structure.name, holders_against(state, unit, ascent)
        block = None if enemies else place_over(state, unit, ascent)
        if not (enemies or block):
            raise Refusal(state.say(unit, "There is no room for {name} on {}.", name))

        def climb(play: Play) -> None:
            for met in unit, *enemies[:1]:
                reveal_if_hidden(play, met.id)
            begin_ascent(play, after_whole_move(state, play[unit.id]), ascent)
            if enemies:
                held = state.say(enemies[0], "{name} {hold} it")
                play.tell(unit.side, state.say(unit, "{name} {storm} {}", name), outcome=held)
            else:
                go_over(play, play[unit.id], ascent)

        note = f"Storm {name}, against {enemies[0].name}" if enemies else f"Go up {name}: nobody holds it"
        return PlannedUse(climb, note, (ascent.structure.outline,), tint="light", block=block)

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        ascent = ascent_open_to(state, unit)
        if (
            ascent
            and ascent.pieces
            and (holders_against(state, unit, ascent) or place_over(state, unit, ascent))
        ):
            yield Suggestion(Use(unit.id, self.key), f"{unit.name}: storm {ascent.structure.name}", 1.0)
