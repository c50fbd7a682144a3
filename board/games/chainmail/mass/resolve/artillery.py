"""Aiming and firing catapults and cannon."""

from collections.abc import Iterator

from msgspec.structs import replace

from board.engine.events import Put, Swept
from board.engine.orders import Refusal
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.mass.measure.artillery import (
    AimedEngine,
    best_aim,
    laid_on,
    struck_by,
    sweep,
    why_not_there,
    why_silent,
)
from board.games.chainmail.mass.resolve.losses import hit
from board.games.chainmail.queries import troops_of
from board.games.chainmail.siege.bombardment import strike
from board.table.castle.structure import Structure
from board.table.geometry import Point
from rules import words


def gun_targets(state: State, unit: Unit, patient: bool = False) -> Iterator[Unit]:
    if not why_silent(state, unit, patient):
        yield from (enemy for enemy in state.enemies(unit) if best_aim(state, unit, enemy))


def aim_at(state: State, unit: Unit, target: Unit, patient: bool = False) -> AimedEngine:
    if target.side is unit.side:
        raise Refusal(state.say(target, "{name} {are} on the same side."))
    reason = why_not_there(state, aimed_at_point(state, unit, target.block.centre, patient))
    if laid := best_aim(state, unit, target):
        return laid
    raise Refusal(reason or f"No shot reaches {target.name}: the ground or friends are in the way.")


def aimed_at_point(state: State, unit: Unit, point: Point, patient: bool = False) -> AimedEngine:
    engine = troops_of(state, unit).engine
    if (reason := why_silent(state, unit, patient)) or engine is None:
        raise Refusal(reason)
    return laid_on(state, unit, engine, point)


def switched_mode(unit: Unit) -> Unit:
    """A bombard that lobs is set to fire level, and the other way about."""
    return unit.set(counters.LOBBING, not unit.get(counters.LOBBING))


def fires_both_ways(state: State, unit: Unit) -> bool:
    engine = troops_of(state, unit).engine
    return bool(engine and engine.rod_bands and engine.blast_diameter)


def under_fire(unit: Unit, swept: Swept) -> Unit:
    """It is seen, if it was hidden."""
    unit = replace(unit.set(counters.SHELLED, True).without(counters.UNSEEN), hidden=False)
    for figure, stand in enumerate(unit.block.stands):
        unit = unit.add(counters.UNDER_FIRE, {figure}) if stand.centre in swept.struck else unit
    return unit


def fire_engine(play: Play, laid: AimedEngine) -> None:
    state, unit = play.state, laid.unit
    if reason := why_not_there(state, laid):
        raise Refusal(reason)
    error = play.run(laid.error())
    (swept, killed), struck = sweep(state, laid, error), struck_by(state, laid, error)
    spot = laid.line.at(0, laid.inches + error) if laid.lobbed and isinstance(struck, Structure) else ()
    ways = ("long", "short") if laid.lobbed else ("to the right", "to the left")
    flight = f"{words.inches(abs(error))} {ways[error < 0]}" if error else "true"
    dead = (
        words.listed([f"{count} of {play[name].name}" for name, count in killed.items() if count]) or "nobody"
    )
    call = (
        f"at {words.inches(laid.inches)}" if laid.lobbed else f"{'long' if laid.long else 'short'}, as called"
    )
    play.tell(
        unit.side,
        f"The {unit.name} fires {call}",
        Put(unit.set(counters.FIRED, state.clock.turn).set(counters.RANGED_IN, spot)),
        *(hit(under_fire(play[name], swept), count) for name, count in killed.items()),
        outcome=f"it flies {flight}, and kills {dead}",
        cues=[swept],
    )
    if struck:
        strike(play, unit.side, struck, laid.engine.siege_damage)
