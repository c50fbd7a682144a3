"""Prisoners under guard: who holds them, and their escape."""

from collections.abc import Iterable
from itertools import count

from board.engine.events import Fell, Put
from board.engine.movement.leaping import room_near
from board.engine.play import Play
from board.engine.state import CAPTURED_FROM, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.ground_costs import THICKETS, barred
from board.games.chainmail.queries import (
    as_troops,
    guards_of,
    nearest_enemies,
    prisoners_of,
    standing,
    troops_of,
)
from board.games.chainmail.scale import scale_of
from board.table.block import Arc, Block
from rules import words
from rules.chainmail import prisoners

FURTHEST = 12.0
"""Inches from their captors within which prisoners who escape look for free ground."""
ESCAPING = "have just escaped"


def takes_prisoners(state: State) -> bool:
    return state.setup.options.get("prisoners") == "on"


def largest(state: State, units: Iterable[Unit]) -> Unit | None:
    """Of those that can take prisoners or be taken, the one with the most figures."""
    able = (unit for unit in units if prisoners.takes_part(troops_of(state, unit)) and not unit.phantom)
    return max(able, key=lambda unit: (standing(unit), unit.id), default=None)


def captor_of(state: State, unit: Unit) -> Unit | None:
    """To whom a unit would surrender: the largest enemy in its melee, or else the nearest."""
    if not (takes_prisoners(state) and largest(state, [unit])):
        return None
    steady = [enemy for enemy in nearest_enemies(state, unit) if not enemy.routed]
    foes = {foe.id for foe in state.foes(unit)}
    near = (largest(state, [enemy]) for enemy in steady)
    return largest(state, (enemy for enemy in steady if enemy.id in foes)) or next(filter(None, near), None)


def hold(state: State, captor: Unit, unit: Unit, figures: int) -> tuple[Unit, Fell, str]:
    """Some of a unit's figures fall into a captor's hands: the captor then, their fall, and a few words."""
    if prisoners.gives_no_quarter(troops_of(state, captor)):
        return captor, Fell(unit.id, figures, slain=True), state.say(captor, "{name} {give} no quarter")
    captor = captor.add(counters.PRISONERS, {unit.troop: figures})
    captor = captor.add(counters.PRISONERS_FROM.of(unit.troop), {unit.id: figures})
    held = words.count(prisoners_of(captor), "prisoner")
    said = state.say(captor, "{name} {hold} {}, with {}", held, words.count(guards_of(captor), "guard"))
    return captor, Fell(unit.id, figures, captured=True), said


def see_to_prisoners(play: Play) -> None:
    """Those escape whose captors have fled, or are too few to guard them."""
    for name in [unit.id for unit in play.state.units.values() if unit.has(counters.PRISONERS)]:
        if (captor := play[name]).routed or guards_of(captor) > captor.figures:
            escape(play, captor)


def escape(play: Play, captor: Unit) -> None:
    """All of a unit's prisoners become a fresh unit of each type. The captor may have left the table."""
    held = captor.get(counters.PRISONERS)
    if captor.id in play.state.units:
        play.put(play[captor.id].without(counters.PRISONERS, *map(counters.PRISONERS_FROM.of, held)))
    for key, figures in held.items():
        state, verb = play.state, "escape" if figures > 1 else "escapes"
        headline = f"{words.count(figures, 'prisoner')} {verb} from {captor.name}"
        unit = _fresh_unit(state, captor, key, figures)
        field = state.field_for(unit.side, unit.id, barred(state.troop(unit)) | THICKETS)
        if troops_of(state, unit).engine:
            play.tell(unit.side, headline, outcome="a crew without an engine, which scatters")
        elif block := room_near(field, unit.block, FURTHEST):
            play.set(counters.id_taken(unit.id), True)
            play.tell(unit.side, headline, Put(unit.on(block)), outcome=f"{unit.name}, ready next turn")
        else:
            play.tell(unit.side, headline, outcome="scattered, for want of ground to form on")


def _fresh_unit(state: State, captor: Unit, key: str, figures: int) -> Unit:
    side, troops = captor.side.other, as_troops(state.setup.troops[key])
    ids = (f"{side}-escaped-{number}" for number in count(1))
    names = (f"Escaped {troops.unit_name}{f' ({number})' if number > 1 else ''}" for number in count(1))
    taken = {unit.name for unit in state.units.values()}
    files = scale_of(state).usual_files(troops, figures)
    unit = Unit(
        next(unit_id for unit_id in ids if not state.get(counters.id_taken(unit_id))),
        side,
        next(name for name in names if name not in taken),
        key,
        figures,
        Block(captor.block.frame.facing(Arc.REAR).pose, figures, files, troops.base_size),
        spent=troops.move,
    )
    unit = unit.set(CAPTURED_FROM, captor.get(counters.PRISONERS_FROM.of(key)))
    return unit.set(counters.HALTED, ESCAPING).set(counters.SULKING, True)
