"""Charges at the pause: horse that charges if charged, and chargers that aim again."""

from collections.abc import Iterable, Mapping, Sequence

from board.engine.events import Put
from board.engine.orders import WrittenOrder
from board.engine.play import Play
from board.engine.state import State, Unit
from board.engine.visibility import view_of
from board.games.chainmail import counters, hooks
from board.games.chainmail.fantasy.abilities.invisibility import appear
from board.games.chainmail.ground_costs import charge_pace
from board.games.chainmail.queries import refreshed, troops_of
from board.games.chainmail.scale import Scale
from board.games.chainmail.written.course import Stage, TimedCourse, paced
from board.games.chainmail.written.mover import Mover
from board.games.chainmail.written.plot import Plotter
from board.games.chainmail.written.scales import Encounter, among
from board.table.contact import distance
from board.table.march import March
from rules import words
from rules.chainmail.written_orders import WRITTEN


def why_no_guard(state: State, scale: Scale, unit: Unit, ward: Unit | None = None) -> str | None:
    """Why a unit can't be told to charge if it, or a ward, is charged."""
    if not troops_of(state, unit).mounted:
        return "Only horse can be told to charge if charged."
    free = not (state.foes(unit) or scale.movement.planner.why_fixed(state, unit))
    if not (free and scale.can_charge(state, unit)):
        return state.say(unit, "{name} can't charge this turn.")
    if ward and ward.side is not unit.side:
        return state.say(unit, "{name} can guard only a friend.")
    if ward and (inches := distance(unit.block, ward.block)) > WRITTEN.ward_within + 1e-6:
        away, most = words.inches_against(inches, WRITTEN.ward_within), words.inches(WRITTEN.ward_within)
        return state.say(ward, "{name} {are} {} away. A ward must be within {}.", away, most)
    return None


def countercharge(
    play: Play,
    plotter: Plotter,
    movers: Sequence[Mover],
    orders: Mapping[str, WrittenOrder],
    encounters: Sequence[Encounter],
) -> None:
    """Sets off each guard whose ward is being charged."""
    state, going = play.state, []
    chargers = [mover for mover in movers if mover.charging and not mover.hidden]
    for guard in (mover for mover in movers if orders[mover.name].ward):
        unit, ward = state.units[guard.name], orders[guard.name].ward
        met = {name for encounter in encounters if ward in encounter.sides for name in encounter.sides}
        threats = [
            enemy
            for enemy in chargers
            if enemy.side is not guard.side and (enemy.target == ward or enemy.name in met)
        ]
        if threats and not why_no_guard(state, plotter.scale, unit):
            view = view_of(state, guard.side)
            for enemy in sorted(threats, key=lambda enemy: round(distance(guard.block, enemy.block), 6)):
                if way := _way_at(view, plotter, guard, enemy, _friends(guard, movers)):
                    going.append((guard, enemy))
                    _run(view, plotter, guard, way, WRITTEN.countercharge_share)
                    break
    for guard, enemy in going:
        guard.charging, guard.target, guard.stopped = True, enemy.name, False
        appear(play, [play[guard.name]])
        unit = play[guard.name].set(counters.CHARGING, True).set(counters.UNDER_WAY, True)
        play.tell(
            unit.side, state.say(unit, "{name} {countercharge} {}", state.units[enemy.name].name), Put(unit)
        )


def aim_again(state: State, plotter: Plotter, chargers: Iterable[Mover], movers: Sequence[Mover]) -> None:
    """Each bends toward where its target now is, round its friends if possible, or else runs straight on."""
    by_name = {mover.name: mover for mover in movers}
    for charger in chargers:
        target = by_name.get(charger.target)
        if target and not target.hidden and target.block.pose == target.began.pose:
            continue
        view, way = view_of(state, charger.side), None
        if target and not (
            target.hidden or hooks.parted(state, state.units[charger.name], state.units[target.name])
        ):
            way = _way_at(view, plotter, charger, target, _friends(charger, movers))
            way = way or _way_at(view, plotter, charger, target, [])
        _run(view, plotter, charger, way or March(charger.block), 1.0)


def _friends(mover: Mover, movers: Sequence[Mover]) -> list[str]:
    return [other.name for other in movers if other.side is mover.side and not other.aloft]


def _way_at(view: State, plotter: Plotter, mover: Mover, enemy: Mover, others: Sequence[str]) -> March | None:
    table = among(view, [enemy.name, *others])
    return plotter.written.charge_way(
        table, view.units[mover.name], view.units[enemy.name], mover.first_facing
    )


def _run(view: State, plotter: Plotter, mover: Mover, way: March, share: float) -> None:
    unit = view.units[mover.name]
    start = Stage(unit.block, unit.spent, WRITTEN.pause_at)
    stages, _ = plotter.charge_stages(among(view, ()), unit, way, share=share)
    mover.follow(TimedCourse([start, *paced(stages, start, charge_pace(view, refreshed(unit)).left)]))
