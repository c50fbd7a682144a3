"""One man's shot at another: measuring it, and loosing it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from board.engine.assault.shelter import height_of
from board.engine.events import Flew
from board.engine.orders import Refusal
from board.engine.play import Play
from board.engine.siege.cover import could_block, lobs_over_wall, shelter_of, sight_in
from board.engine.state import Question, State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.ground_costs import SIGHT
from board.games.chainmail.man.queries import (
    apart,
    as_man,
    fighter_of,
    gear_of,
    in_reach,
    is_above,
    is_monstrous,
    is_stunned,
    life_left,
    off_the_nose,
    system_of,
)
from board.games.chainmail.man.resolve.melee_choices import RIDERS
from board.games.chainmail.man.resolve.wounds import befall
from board.games.chainmail.mass.measure.volley import range_at, rate_of, why_sheltered
from board.table.contact import distance
from board.table.geometry import Point, Pose, bearing, between
from board.table.terrain import Ground
from rules import words
from rules.chainmail.numbers import GOING
from rules.chainmail.numbers import NUMBERS as MASS
from rules.man import odds
from rules.man.shooting import Cover, Shot, reach_of, shoot
from rules.man.strokes import System
from rules.man.tables import NUMBERS
from rules.siege.shelter import Shelter

WALL, HEDGE = frozenset({Ground.WALL}), frozenset({Ground.HEDGE})


class AimedShot(NamedTuple):
    shot: Shot
    line: tuple[Point, Point]


def sight_range(state: State) -> float:
    """Where there are creatures, the supplement's darkness takes the place of this."""
    moonlit = state.setup.options["light"] == "night" and not state.setup.has_creatures
    return NUMBERS.night_sight if moonlit else 1e4


def why_no_shot(state: State, unit: Unit, patient: bool = False) -> str | None:
    """The `patient` do not mind that he must reload."""
    if not gear_of(state, unit).missile:
        return (
            f"{unit.name} has no missiles, and must come within {words.inches(NUMBERS.melee_range)} to fight."
        )
    reasons = (
        (is_stunned(state, unit), "is stunned"),
        (unit.get(counters.RALLYING) >= max(1, state.clock.turn), "is rallying, and can't shoot"),
        (unit.get(counters.CHARGING), "has charged, and chargers do not shoot"),
        (
            not patient and unit.get(counters.SHOTS) >= rate_of(state, unit).shots,
            "has no shot left this turn",
        ),
        (not patient and unit.get(counters.UNLOADED), "must spend a turn reloading"),
    )
    reason = next((reason for holds, reason in reasons if holds), None)
    reason = reason or ("is in melee, and can't shoot" if in_reach(state, unit) else None)
    return state.subject(unit).does(f"{reason}.") if reason else hooks.why_no_shot(state, unit)


def over_wall(state: State, unit: Unit) -> float:
    return NUMBERS.over_wall_from_above if is_above(state, unit) else NUMBERS.over_wall


def _cover(state: State, unit: Unit, target: Unit) -> Cover:
    """Raises Refusal if the ground hides him. A man close up to a wall sees, and is seen, over it."""
    eye, mark, inches = unit.block.centre, target.block.centre, apart(unit, target)
    if state.survey.castle and (unit.aloft or target.aloft):
        return "none"
    near, far = over_wall(state, unit) / inches, 1 - over_wall(state, target) / inches
    walled = near < far and state.survey.meets(WALL, between(eye, mark, near), between(eye, mark, far))
    # The shot runs between the edges of their bases, for a man just inside a wood.
    ends = between(eye, mark, 0.5 / inches), between(mark, eye, 0.5 / inches)
    if height_of(state, unit) or height_of(state, target):
        ends, walled = (eye, mark), False
    if walled or not sight_in(state, SIGHT).sees(ends[0], [ends[1]])[0]:
        raise Refusal(
            f"{unit.name} can't see {target.name}: {'a wall' if walled else 'the terrain'} is in the way."
        )
    if shelter := shelter_of(state, unit, target):
        return "hard" if shelter is Shelter.FULL else "soft"
    close_by = between(eye, mark, max(far, 0.5))
    if state.survey.meets(WALL, close_by, mark):
        return "hard"
    if state.survey.meets(HEDGE, close_by, mark):
        return "soft"
    return "soft" if GOING[state.survey.ground_at(mark)].soft_cover else "none"


def sees_over_wall(state: State, unit: Unit, target: Unit) -> bool:
    """Whether he is close up to a wall, with his target in sight beyond it, however far off."""
    eye = unit.block.centre
    near = between(eye, target.block.centre, min(1.0, over_wall(state, unit) / apart(unit, target)))
    with suppress(Refusal):
        return state.survey.meets(WALL, eye, near) and bool(_cover(state, unit, target))
    return False


def _men_between(state: State, unit: Unit, target: Unit) -> list[Unit]:
    """None if he has a clear line to either side of his target, or shoots from above their heads."""
    eye, lines = unit.block.centre, []
    facing = Pose(*target.block.centre, bearing(eye, target.block.centre))
    for aside in 0, 0.4, -0.4:
        lines.append(
            [
                state.units[name]
                for name in state.base_index.across(eye, facing.at(aside, 0))
                if name not in (unit.id, target.id)
                and not (state.units[name].hidden or state.units[name].aloft or target.aloft)
                and could_block(state, state.units[name], unit, target)
            ]
        )
        if not lines[-1] or (
            is_above(state, unit) and not any(is_above(state, other) for other in lines[-1])
        ):
            return []
    return lines[0]


def aim(state: State, unit: Unit, target: Unit, closing: bool = False) -> AimedShot:
    """For a man who is free to shoot. Raises Refusal if he has no shot at this target.

    A target that is `closing` is on the point of reaching melee, but is not yet in it.
    """
    man, inches, degrees = (
        as_man(state.troop(unit)),
        distance(unit.block, target.block),
        off_the_nose(unit, target),
    )
    if target.side is unit.side or not life_left(target):
        raise Refusal(f"{target.name} is {'on the same side' if life_left(target) else 'already hit'}.")
    if reason := "That unit is not on the table." if target.hidden else hooks.why_safe(state, target):
        raise Refusal(reason)
    if inches > min(most := range_at(state, unit, target), sight_range(state)) + 1e-6:
        limit = (
            f"{unit.name} shoots {words.inches(most)}" if inches > most else "it is too dark to see so far"
        )
        away = words.inches_against(inches, most, sight_range(state))
        raise Refusal(f"{target.name} is {away} away, and {limit}.")
    if not -(MASS.horse_left_arc if man.mounted else MASS.arc) - 1e-6 <= degrees <= MASS.arc + 1e-6:
        raise Refusal(
            state.say(
                unit, "{} is outside the arc. {name} can turn, for nothing, in {their} move.", target.name
            )
        )
    if not closing and in_reach(state, target):
        raise Refusal(f"{target.name} is in melee, and can't be shot at.")
    if reason := why_sheltered(state, unit, target):
        raise Refusal(reason)
    lofted = man.missile and man.missile.kind == "bow" and inches <= reach_of(man.gear.missile, True) + 1e-6
    over_a_wall = False
    try:
        cover, screens = _cover(state, unit, target), _men_between(state, unit, target)
    except Refusal:
        if not (lofted and lobs_over_wall(state, unit, target, SIGHT)):
            raise
        cover, screens, over_a_wall = "none", [], True
    if screens:
        clear = all(distance(unit.block, screen.block) > MASS.indirect_gap for screen in screens)
        if not (lofted and clear) or GOING[state.survey.ground_at(target.block.centre)].overhead_cover:
            raise Refusal(f"{screens[0].name} is in the way.")
    shot = Shot(
        fighter_of(state, unit),
        fighter_of(state, target),
        inches,
        cover,
        indirect=bool(screens) or over_a_wall,
        system=System.TABLE if is_monstrous(state, target) else system_of(state),
        roll_off=rate_of(state, unit).roll_off,
        number=unit.get(counters.SHOTS) + 1,
    )
    shots = [shot] if as_man(state.troop(target)).creature else choices_of(shot)
    return AimedShot(
        max(shots, key=odds.shot_worth) if shots[1:] else shots[0], (unit.block.centre, target.block.centre)
    )


def choices_of(shot: Shot) -> list[Shot]:
    """At the man, and at his horse if he has one."""
    mounted = shot.target.gear.mounted and shot.system is System.TABLE
    return [shot._replace(at_horse=horse) for horse in (False, True)[: 1 + mounted]]


def shots_of(state: State, unit: Unit, patient: bool = False) -> Iterator[AimedShot]:
    """Those that could do harm, the nearest first."""
    if not why_no_shot(state, unit, patient):
        near = (
            state.units[name]
            for name in state.base_index.within(unit.block.bounds(as_man(state.troop(unit)).range))
        )
        for enemy in sorted(
            (other for other in near if other.side is not unit.side), key=lambda other: apart(unit, other)
        ):
            with suppress(Refusal):
                if odds.shot_worth((aimed := aim(state, unit, enemy)).shot):
                    yield aimed


def measure(state: State, unit: Unit, target: Unit, patient: bool = False) -> AimedShot:
    if reason := why_no_shot(state, unit, patient):
        raise Refusal(reason)
    return aim(state, unit, target)


def loose(play: Play, aimed: AimedShot, verb: str = "shoots", at_once: bool = False) -> None:
    shot = aimed.shot
    unit, target = play[shot.shooter.id], play[shot.target.id]
    if not odds.shot_worth(shot):
        raise Refusal(f"{unit.name} can't hurt {target.name} from there.")
    open_to = [choice for choice in choices_of(shot) if odds.shot_worth(choice)]
    if len(open_to) > 1 and not as_man(play.state.troop(target)).creature:
        text = f"Does {unit.name} shoot at {target.name}, or at his horse?"
        shot = open_to[
            play.ask(
                Question(unit.side, RIDERS, text, ("The rider", "The horse"), int(shot.at_horse), unit.id)
            )
        ]
    fate, missile = play.run(shoot(shot)), as_man(play.state.troop(unit)).missile
    unloaded = fate is not None and bool(missile and missile.reloads)
    play.put(unit.add(counters.SHOTS, 1).set(counters.UNLOADED, unloaded))
    if fate is None:
        play.tell(unit.side, f"{unit.name} tries to shoot on the move", outcome="he loses the roll-off")
    else:
        headline = f"{unit.name} {verb} {target.name}" + ("'s horse" if shot.at_horse else "")
        befall(play, unit.side, headline, [(target, fate)], [Flew((aimed.line,))], at_once=at_once)
