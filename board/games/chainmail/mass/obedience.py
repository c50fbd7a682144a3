"""Knights and mercenaries: the dice that open the turn, and the moves that they then make unbidden."""

from contextlib import suppress

from msgspec.structs import replace

from board.engine.events import Put
from board.engine.orders import Move, Refusal
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.counters import Urge
from board.games.chainmail.ground_costs import SIGHT
from board.games.chainmail.mass.measure.volley import volley_at
from board.games.chainmail.mass.move_rules import CHARGING, MASS_DRAG
from board.games.chainmail.mass.resolve.losses import present, remove
from board.games.chainmail.mass.resolve.move import advance
from board.games.chainmail.queries import historical, nearest_enemies, troops_of
from board.games.chainmail.written.option import dictate
from board.table.charging import plan_approach
from board.table.contact import distance
from board.table.sight import sight
from rules.chainmail import conduct
from rules.chainmail.numbers import NUMBERS

UNPAID = "are demanding their pay"


def note_advance(before: State, unit: Unit, after: Unit) -> Unit:
    """Marks whether a move has brought a unit closer to the enemy, which knights cannot bear to watch."""
    enemies = nearest_enemies(before, unit)
    closer = any(
        distance(after.block, enemy.block) < distance(unit.block, enemy.block) - 1e-6 for enemy in enemies[:1]
    )
    return after.set(counters.ADVANCING, closer)


def _sees_friends_advance(state: State, unit: Unit) -> bool:
    friends = [
        other.block.centre
        for other in state.army(unit.side)
        if other.id != unit.id and not other.routed and (state.foes(other) or other.get(counters.ADVANCING))
    ]
    return bool(friends) and bool(sight(state.survey, SIGHT).sees(unit.block.centre, friends).any())


def roll_obedience(play: Play) -> None:
    for unit in present(play, play.state.units):
        state = play.state
        if unit.routed or state.foes(unit) or unit.has(counters.HALTED):
            continue
        if historical(state, unit, "mercenary") and not unit.get(counters.COMMANDER):
            _roll_for_mercenaries(play, unit)
        elif historical(state, unit, "knights") and not historical(state, unit, "religious"):
            _roll_for_knights(play, unit)


def _roll_for_knights(play: Play, unit: Unit) -> None:
    if _sees_friends_advance(play.state, unit):
        play.put(unit.set(counters.UNRULY, Urge.ATTACK))
    elif play.run(conduct.knights_obey(unit.id)):
        play.tell(
            unit.side,
            play.state.say(unit, "{name} {roll} for obedience"),
            outcome=play.state.say(unit, "{they} will obey"),
        )
    else:
        unruly = Put(unit.set(counters.UNRULY, Urge.CHARGE))
        play.tell(
            unit.side,
            play.state.say(unit, "{name} {roll} for obedience"),
            unruly,
            outcome=play.state.say(unit, "{they} will charge anyone in reach"),
        )


def _roll_for_mercenaries(play: Play, unit: Unit) -> None:
    turn, headline = play.state.clock.turn, play.state.say(unit, "{name} {roll} for obedience")
    if unit.get(counters.UNPAID) > turn:
        play.put(unit.set(counters.HALTED, UNPAID).set(counters.SULKING, True))
        return
    mood = play.run(conduct.mercenary_mood(unit.id))
    if mood == "desert":
        remove(play, unit, headline, play.state.say(unit, "{they} {march} off the field!"))
        return
    unpaid = unit.set(counters.HALTED, UNPAID).set(counters.UNPAID, turn + NUMBERS.pay_turns)
    after, outcome = {
        "obey": (unit, play.state.say(unit, "{they} will obey")),
        "idle": (
            unit.set(counters.HALTED, "are ignoring their orders"),
            play.state.say(unit, "{they} {do} nothing this turn"),
        ),
        "unpaid": (
            unpaid,
            play.state.say(unit, "{they} {stand} for {} turns, demanding pay", NUMBERS.pay_turns),
        ),
        "attack": (
            unit.set(counters.UNRULY, Urge.ATTACK),
            play.state.say(unit, "{they} {go} for the nearest enemy"),
        ),
        "bribed": (
            replace(unit, side=unit.side.other),
            play.state.say(unit, "{they} {are} bribed, and {change} sides!"),
        ),
    }[mood]
    idle = after.set(counters.SULKING, mood in ("idle", "unpaid"))
    play.tell(unit.side, headline, Put(idle), outcome=outcome)


def _quarry(state: State, unit: Unit) -> list[Unit]:
    enemies = nearest_enemies(state, unit)
    if not troops_of(state, unit).has("knights"):
        return enemies[:1]

    def disdain(enemy: Unit) -> int:
        shooting = volley_at(state, enemy, unit, patient=True) is not None
        return conduct.disdain(troops_of(state, enemy), shooting)

    return sorted(enemies, key=disdain)


def _unbidden(state: State, unit: Unit, at_any_distance: bool) -> Move | None:
    quarry, reach = _quarry(state, unit), troops_of(state, unit).charge
    marching = MASS_DRAG if at_any_distance else CHARGING
    if marching.why_fixed(state, unit):
        return None
    for enemy in quarry:
        plan = marching.charge(state, unit, enemy.id) if distance(unit.block, enemy.block) <= reach else None
        if plan and isinstance(plan.order, Move):
            return plan.order
    if not (at_any_distance and quarry):
        return None
    field, pace = MASS_DRAG.field(state, unit).known, MASS_DRAG.pace(state, unit)
    done = plan_approach(field, unit.block, quarry[0].id, pace)
    return Move(unit.id, done.asked) if done.steps else None


def move_unbidden(play: Play, unit: Unit) -> None:
    urge = unit.get(counters.UNRULY)
    if urge and (move := _unbidden(play.state, unit, urge is Urge.ATTACK)):
        play.tell(unit.side, f"{unit.name} will not wait for orders")
        if not dictate(play, unit, move):
            with suppress(Refusal):
                advance(play, unit, move)
        for moved in present(play, [unit.id]):
            play.put(moved.set(counters.ADVANCING, True).set(counters.HALTED, "have gone their own way"))
