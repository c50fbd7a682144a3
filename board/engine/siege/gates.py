"""Opening and shutting a gate."""

from collections.abc import Iterable

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from board.engine.events import Put, SetCastle
from board.engine.games import referee_of
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Power, PowerButton, Suggestion
from board.engine.siege.walls import NEAR, castle_of, why_no_whole_move
from board.engine.state import State, Unit
from board.table.castle.structure import Structure
from board.table.terrain import Ground


def gate_at_hand(state: State, unit: Unit) -> Structure | None:
    """The gate whose inner face a unit touches."""
    faces = () if state.level_of(unit) or unit.aloft else castle_of(state).faces_touched(unit.block)
    return next((face.structure for face in faces if face.inner and face.structure.kind is Ground.GATE), None)


def standing_in(state: State, area: BaseGeometry) -> list[Unit]:
    """The units on the ground with any base over an area."""
    near = (state.units[name] for name in state.base_index.within(area.bounds))
    return [unit for unit in near if any(area.intersects(shapely.Polygon(core)) for core in unit.block.cores)]


class WorkGate(Power):
    key = "gate"

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if unit.phantom or unit.aloft or state.troop(unit).crew or state.level_of(unit):
            return None
        near = (face.structure for face in castle_of(state).inner_faces_near(unit.block, NEAR))
        touched = gate_at_hand(state, unit)
        if (gate := touched or next((each for each in near if each.kind is Ground.GATE), None)) is None:
            return None
        label = "Shut the gate" if gate.is_open else "Open the gate"
        why_not = (
            why_no_whole_move(state, unit) if touched else "It is worked by those who touch its inner side."
        )
        return PowerButton(self.key, label, "It takes the whole move.", why_not=why_not)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        gate = gate_at_hand(state, unit)
        assert gate
        if gate.is_open and (found := standing_in(state, gate.area.buffer(-0.01))):
            raise Refusal(state.say(found[0], "{name} {stand} in the gateway."))
        pieces = (
            piece.outline_at(state.pose_of(piece))
            for piece in state.equipment.values()
            if piece.kind.is_heavy
        )
        if gate.is_open and any(
            gate.area.buffer(-0.01).intersects(shapely.Polygon(outline)) for outline in pieces
        ):
            raise Refusal("Siege equipment stands in the gateway.")
        was = state.setup.terrain.castle_state
        now = SetCastle(replace(was, gates_worked=tuple(sorted({*was.gates_worked} ^ {gate.id}))))
        headline = state.say(unit, "{name} {shut} {}" if gate.is_open else "{name} {open} {}", gate.name)

        def work(play: Play) -> None:
            reveal_if_hidden(play, unit.id)
            play.tell(unit.side, headline, now, Put(referee_of(state).after_whole_move(state, play[unit.id])))

        return PlannedUse(work, headline, (gate.outline,), tint="light")

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """An attacker who is inside lets the rest in."""
        gate = gate_at_hand(state, unit)
        if gate and not gate.is_open and unit.side is not state.setup.siege.holder:
            yield Suggestion(
                Use(unit.id, self.key), f"{unit.name}: open the gate to the army", state.points(unit.side)
            )
