"""Fire during movement: pass-through fire, split-move and fire, and weapons hurled at a charge."""

from collections.abc import Sequence

from board.engine.orders import Refusal
from board.engine.play import Play
from board.engine.state import Question, State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.mass.measure.volley import (
    AimedVolley,
    firers_in,
    front_eyes,
    loose,
    measure_volley,
    volley_at,
    why_no_shot,
)
from board.games.chainmail.mass.move_rules import why_halted
from board.games.chainmail.mass.resolve.losses import settle_fire
from board.games.chainmail.queries import body_of, troops_of
from board.table.contact import nearest_points
from board.table.march import Go, Step
from rules import words
from rules.chainmail.missiles import Volley

PASS_THROUGH = "pass-through fire"


def first_half(steps: Sequence[Step]) -> list[Step]:
    """The steps as far as the middle of the ground that they cover; none if they only turn."""
    left = sum(step.inches for step in steps if isinstance(step, Go)) / 2
    half: list[Step] = []
    for step in steps:
        if left <= 0:
            break
        half.append(Go(min(step.inches, left)) if isinstance(step, Go) else step)
        left -= step.inches if isinstance(step, Go) else 0
    return half


def watchers(state: State, mover: Unit) -> list[Unit]:
    """The enemies that could shoot during a unit's move."""
    return [
        enemy
        for enemy in state.enemies(mover)
        if not (enemy.get(counters.MOVED) or enemy.get(counters.SHOT_IN_PASSING) or why_no_shot(state, enemy))
    ]


def _forfeits(state: State, firer: Unit) -> bool:
    return firer.side is not state.clock.first and not why_halted(state, firer)


def called_shots(
    play: Play, midway: State, after: State, name: str, met: str | None = None
) -> list[AimedVolley]:
    """Asks each enemy that could shoot at a unit in mid-move. `met` is the one that it is about to reach.

    The standing answer is to shoot if it is the last chance, but never at the price of the firer's
    own move unless that is about to be lost to melee anyway.
    """
    shots, mover = [], midway.units[name]
    for firer in watchers(midway, mover):
        if aimed := volley_at(midway, firer, mover):
            forfeits = _forfeits(midway, firer)
            last_chance = bool(met) or not volley_at(after, firer, after.units[name])
            text = play.state.say(
                mover,
                "{name} {are} passing {} from {}. Shoot now?",
                words.inches(aimed.volley.inches),
                firer.name,
            )
            text += play.state.say(firer, " {They} would give up {their} own move.") if forfeits else ""
            wise = met == firer.id or (last_chance and not forfeits)
            question = Question(
                firer.side, PASS_THROUGH, text, ("Shoot", "Hold fire"), int(not wise), firer.id
            )
            if play.ask(question) == 0:
                shots.append(aimed)
    return shots


def shoot_in_passing(play: Play, shots: Sequence[AimedVolley]) -> None:
    for aimed in shots:
        firer = play[aimed.volley.firer.id].set(counters.SHOT_IN_PASSING, True)
        play.put(
            firer.set(counters.HALTED, "have shot at passing troops")
            if _forfeits(play.state, firer)
            else firer
        )
        loose(play, aimed, "{name} {shoot} at the passing {}")


def why_no_split(state: State, unit: Unit) -> str | None:
    troops = troops_of(state, unit)
    if not troops.has("split-move"):
        return f"Only horse archers shoot during their move. {unit.name} must wait for the missile phase."
    if unit.get(counters.SPLIT):
        return state.say(unit, "{name} {have} already split {their} move.")
    if unit.spent > troops.move / 2 + 1e-6:
        return state.say(unit, "{name} {have} moved more than half, and must wait for the missile phase.")
    return why_no_shot(state, unit)


def split_fire(play: Play, unit: Unit, target: Unit) -> None:
    """The enemy may shoot back during the pause, and the two fire at the same moment."""
    state = play.state
    if reason := why_no_split(state, unit):
        raise Refusal(reason)
    aimed = measure_volley(state, unit, target)
    replies = called_shots(play, state, state, unit.id, met=target.id)
    play.put(unit.set(counters.SPLIT, unit.spent + troops_of(state, unit).move / 2))
    loose(play, aimed, "{name} {split} {their} move and {shoot} {}")
    shoot_in_passing(play, replies)
    settle_fire(play, [target.id, unit.id])


def hurl_at_charge(play: Play, name: str, met: Sequence[Unit]) -> None:
    """Throwers that were free until this charge reached them throw just before it lands."""
    for thrower in met:
        state, charger = play.state, play[name]
        troops = troops_of(state, thrower)
        armed = troops.weapon == "thrown" and not thrower.get(counters.SHOTS)
        if (
            armed
            and not (thrower.routed or hooks.why_no_shot(state, thrower) or hooks.why_safe(state, charger))
            and len(state.foes(thrower)) == 1
        ):
            firers = firers_in(state, thrower, charger, list(range(thrower.block.files)))
            volley = Volley(
                body_of(state, thrower),
                body_of(state, charger),
                firers,
                0,
            )
            flights = (nearest_points((eye.point,), charger.block) for eye in front_eyes(thrower))
            loose(play, AimedVolley(volley, tuple(flights)), "{name} {hurl} {their} weapons at {}")
    settle_fire(play, [name])
