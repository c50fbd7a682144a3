"""Fire during a simultaneous move: at the pause, and at an enemy on the point of contact."""

from collections.abc import Mapping, Sequence

from board.engine.orders import WrittenOrder
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.abilities.invisibility import appear
from board.games.chainmail.queries import troops_of
from board.games.chainmail.written.mover import Mover
from board.games.chainmail.written.scales import Shooter, WrittenScale
from board.table.contact import distance

Aims = Mapping[Mover, Sequence[Mover]]
"""Those who may shoot, each with the enemies at which it may."""


def holds_fire(unit: Unit, order: WrittenOrder) -> bool:
    """Hidden troops keep their secret unless they are given a target, and horse on guard keeps its charge."""
    return order.hold_fire or bool(order.ward) or (unit.hidden and not order.fire_at)


def note_who_may_shoot(state: State, mover: Mover, order: WrittenOrder) -> None:
    unit = state.units[mover.name]
    troops = troops_of(state, unit)
    ready = bool(troops.missile) and not (
        holds_fire(unit, order) or unit.get(counters.SHOTS) or mover.charging
    )
    mover.watches = ready and not (unit.get(counters.MOVED) or unit.get(counters.UNDER_WAY) or order.after)
    mover.hurls = ready and troops.weapon == "thrown"


def aims_at_the_pause(state: State, movers: Sequence[Mover], orders: Mapping[str, WrittenOrder]) -> Aims:
    """Split-movers may shoot at anyone, and troops that stand only at an enemy that has moved."""
    aims = {}
    for mover in movers:
        order = orders[mover.name]
        splitting = order.pause is not None and not order.hold_fire
        if splitting or mover.watches:
            enemies = (other for other in movers if other.side is not mover.side and not other.hidden)
            aims[mover] = [
                enemy for enemy in enemies if splitting or state.units[enemy.name].get(counters.MOVED)
            ]
    return aims


def shoot_together(
    play: Play, written: WrittenScale, aims: Aims, orders: Mapping[str, WrittenOrder], close: bool
) -> None:
    """Every shot is measured from the same position. Then the dead come off, and then the tests are taken."""
    state, shots = play.state, list[tuple[str, str, Shooter]]()
    for firer, enemies in aims.items():
        unit = state.units[firer.name]
        if not unit.get(counters.SHOT_IN_PASSING):
            for enemy in _by_preference(state, firer, enemies, orders[firer.name].fire_at):
                if shooter := written.shooter(state, unit, state.units[enemy.name], close):
                    shots.append((firer.name, enemy.name, shooter))
                    break
    for name, _, shooter in shots:
        appear(play, [play[name]])
        play.put(play[name].set(counters.SHOT_IN_PASSING, True))
        shooter(play)
    if shots:
        written.scale.clear_dead(play, list(dict.fromkeys(target for _, target, _ in shots)))
        written.scale.judge(play)


def _by_preference(state: State, firer: Mover, enemies: Sequence[Mover], named: str) -> list[Mover]:
    """The named enemy, then those that are charging the firer, and then the rest: the nearest first."""
    inches = {enemy: round(distance(firer.block, enemy.block), 6) for enemy in enemies}
    longest = troops_of(state, state.units[firer.name]).range
    return sorted(
        (enemy for enemy in enemies if inches[enemy] <= longest),
        key=lambda enemy: (
            enemy.name != named,
            not (enemy.charging and enemy.target == firer.name),
            inches[enemy],
        ),
    )
