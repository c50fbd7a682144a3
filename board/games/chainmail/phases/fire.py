"""The artillery and missile phases. All their fire is simultaneous, so the dead come off at the end."""

from collections.abc import Iterator

from msgspec.structs import replace

from board.engine.display import Action, Sighting
from board.engine.events import Put, Swept
from board.engine.orders import Aim, Attack, Command, FightAll, Order, Refusal
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail.counters import Mark
from board.games.chainmail.mass.measure.artillery import (
    AimedEngine,
    best_aim,
    could_hit,
    shot_forecast,
    sweep,
    why_not_there,
    why_silent,
)
from board.games.chainmail.mass.measure.volley import loose, measure_volley, volley_at, why_no_shot
from board.games.chainmail.mass.resolve.losses import aftermath, hit, settle_fire
from board.games.chainmail.queries import nearest_enemies, troops_of
from board.table.geometry import Point
from rules import words

LOB = "lob"


def gun_targets(state: State, unit: Unit, patient: bool = False) -> Iterator[Unit]:
    if not why_silent(state, unit, patient):
        yield from (enemy for enemy in state.enemies(unit) if best_aim(state, unit, enemy))


def bow_targets(state: State, unit: Unit, patient: bool = False) -> Iterator[Unit]:
    """The nearest first."""
    if not why_no_shot(state, unit, patient):
        yield from (enemy for enemy in nearest_enemies(state, unit) if volley_at(state, unit, enemy, patient))


def aim_at(state: State, unit: Unit, target: Unit, patient: bool = False) -> AimedEngine:
    if target.side is unit.side:
        raise Refusal(state.say(target, "{name} {are} on the same side."))
    reason = why_not_there(state, _lay(state, unit, target.block.centre, patient))
    if laid := best_aim(state, unit, target):
        return laid
    raise Refusal(reason or f"No shot reaches {target.name}: the ground or friends are in the way.")


def _lay(state: State, unit: Unit, point: Point, patient: bool = False) -> AimedEngine:
    engine = troops_of(state, unit).engine
    if (reason := why_silent(state, unit, patient)) or engine is None:
        raise Refusal(reason)
    return AimedEngine(unit, engine, point)


def _toggled(unit: Unit) -> Unit:
    return unit.stamped(Mark.LOBBING, 1 - unit.count(Mark.LOBBING))


def _fires_both_ways(state: State, unit: Unit) -> bool:
    engine = troops_of(state, unit).engine
    return bool(engine and engine.rod_bands and engine.blast_diameter)


class _Firing(Phase):
    attacks = True

    def warning(self, state: State) -> str | None:
        waiting = [unit.name for unit in state.army(self.side(state)) if self.can_act(state, unit)]
        return (
            f"{words.listed(waiting)} can still {'act' if state.setup.has_creatures else 'shoot'}."
            if waiting
            else None
        )


class ArtilleryPhase(_Firing):
    name = "Artillery"
    prompt = "Click an engine, then the spot to aim at."
    button = "End artillery fire"

    def can_act(self, state: State, unit: Unit) -> bool:
        return could_hit(state, unit) or (_fires_both_ways(state, unit) and could_hit(state, _toggled(unit)))

    def sighting(self, state: State, unit: Unit, point: Point) -> Sighting | None:
        if unit.side is not self.side(state) or why_silent(state, unit):
            return None
        laid = _lay(state, unit, point)
        swept, killed = sweep(state, laid)
        if reason := why_not_there(state, laid):
            return Sighting(None, swept, words.inches(laid.inches), reason)
        right, ahead = unit.block.pose.local(point)
        call = f"{words.inches(ahead)} ahead, {words.inches(abs(right))} {'left' if right < 0 else 'right'}"
        note = (
            call if laid.lobbed else f"{words.inches(laid.inches)}: call {'long' if laid.long else 'short'}"
        )
        friends = [state.units[name].name for name in +killed if state.units[name].side is unit.side]
        warning = f"It would hit your own {words.listed(friends)}" if friends else ""
        return Sighting(Aim(unit.id, point), swept, note, warning, shot_forecast(state, laid))

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        if not _fires_both_ways(state, unit):
            return []
        better = not any(gun_targets(state, unit)) and any(gun_targets(state, _toggled(unit)))
        label = "Fire level" if unit.count(Mark.LOBBING) else "Lob the shot"
        tip = "A bombard fires like a cannon, or lobs like a heavy catapult"
        return [Action(label, Command(unit.id, LOB), tip, "Only so can it hit anything" if better else "")]

    def obey(self, play: Play, order: Order) -> None:
        state = play.state
        match order:
            case Aim(name, point):
                _fire(play, _lay(state, self.own(state, name), point))
            case Attack(name, target):
                _fire(play, aim_at(state, self.own(state, name), state.unit(target)))
            case Command(name, what) if what == LOB and _fires_both_ways(state, self.own(state, name)):
                play.put(_toggled(state.units[name]))
            case _:
                super().obey(play, order)


def under_fire(unit: Unit, swept: Swept) -> Unit:
    """It is seen, if it was hidden."""
    unit = replace(unit.stamped(Mark.SHELLED, 1).cleared({Mark.UNSEEN}), hidden=False)
    for figure, stand in enumerate(unit.block.stands):
        unit = unit.marked(Mark.UNDER_FIRE, str(figure)) if stand.centre in swept.struck else unit
    return unit


def _fire(play: Play, laid: AimedEngine) -> None:
    state, unit = play.state, laid.unit
    if reason := why_not_there(state, laid):
        raise Refusal(reason)
    error = play.run(laid.error())
    swept, killed = sweep(state, laid, error)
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
        Put(unit.stamped(Mark.FIRED, state.clock.turn)),
        *(hit(under_fire(play[name], swept), count) for name, count in killed.items()),
        outcome=f"it flies {flight}, and kills {dead}",
        cues=[swept],
    )


class MissilePhase(_Firing):
    name = "Missiles"
    prompt = "Click a unit, then the enemy to shoot.  Tab: next unit"
    button = "End shooting"

    def can_act(self, state: State, unit: Unit) -> bool:
        return any(bow_targets(state, unit))

    def actions(self, state: State) -> list[Action]:
        return [Action("Shoot at will", FightAll(), "Every shot that is left goes at the nearest target")]

    def obey(self, play: Play, order: Order) -> None:
        state = play.state
        match order:
            case Attack(name, target):
                loose(play, measure_volley(state, self.own(state, name), state.unit(target)))
            case FightAll():
                for unit in state.army(self.side(state)):
                    while nearest := next(bow_targets(play.state, play[unit.id]), None):
                        loose(play, measure_volley(play.state, play[unit.id], nearest))
            case _:
                super().obey(play, order)

    def end(self, play: Play) -> None:
        if self.who is Who.SECOND:
            settle_fire(play, list(play.state.units), aloud=True)
            aftermath(play)
