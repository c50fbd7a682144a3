"""Measuring a volley file by file, and loosing it."""

import math
from contextlib import suppress
from typing import NamedTuple

from board.engine.assault.shelter import most_shooters
from board.engine.display import PossibleAttack
from board.engine.events import Flew
from board.engine.orders import Refusal
from board.engine.play import Play
from board.engine.siege.cover import (
    could_block,
    eyes_toward,
    lobs_over_wall,
    nearest_in_arc,
    shelter_of,
    sight_in,
    why_out_of_sight,
)
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.ground_costs import SIGHT
from board.games.chainmail.mass.resolve.blows import losses_in_words
from board.games.chainmail.mass.resolve.losses import hurt
from board.games.chainmail.mass.retreat import REFORMING
from board.games.chainmail.queries import body_of, guards_of, standing, troops_of
from board.table.block import Block
from board.table.contact import distance
from board.table.geometry import Point, Pose, bearing, direction
from board.table.sight import edges_in_arc
from rules import words
from rules.chainmail import missiles, odds
from rules.chainmail.missiles import Cover, Rate, Volley
from rules.chainmail.numbers import GOING, NUMBERS
from rules.fantasy.abilities import firers_of, worth_of
from rules.fantasy.tables import NUMBERS as FANTASY
from rules.siege.shelter import Shelter

Flight = tuple[Point, Point]


class AimedVolley(NamedTuple):
    volley: Volley
    flights: tuple[Flight, ...]


def rate_of(state: State, unit: Unit) -> Rate:
    troops = troops_of(state, unit)
    if not troops.missile:
        return Rate(0)
    share = unit.spent / (troops.move * hooks.speed_of(state, unit) or 1)
    return missiles.rate_of_fire(troops.missile, max(share, 1e-9 * unit.get(counters.MOVED)))


def why_no_shot(state: State, unit: Unit, patient: bool = False) -> str | None:
    """Why a unit can shoot at nothing just now. The `patient` do not mind that it must reload."""
    if not troops_of(state, unit).missile:
        return state.say(unit, "{name} {have} no missiles, and must be in contact to attack.")
    reasons = (
        (unit.routed, "have fled, and can't shoot"),
        (unit.get(counters.HALTED) == REFORMING, "are re-forming, and can't shoot"),
        (unit.get(counters.SULKING), "will do nothing this turn"),
        (state.foes(unit), "are in melee, and can't shoot"),
        (unit.get(counters.CHARGING), "have charged, and chargers do not shoot"),
        (
            not patient and unit.get(counters.SHOTS) >= rate_of(state, unit).shots,
            "have no shot left this turn",
        ),
        (not patient and unit.get(counters.UNLOADED), "must spend a turn reloading"),
    )
    own = next((state.subject(unit).does(f"{reason}.") for holds, reason in reasons if holds), None)
    return own or hooks.why_no_shot(state, unit)


def range_at(state: State, unit: Unit, target: Unit | None = None) -> float:
    """How far it can shoot now, over the ground or at one target."""
    climb = FANTASY.air_range if target and target.aloft and not unit.aloft else 0
    return max(0.0, troops_of(state, unit).range * hooks.range_of(state, unit) - climb)


def looks(state: State, unit: Unit, eye: Pose) -> list[Pose]:
    """The ways in which one figure looks. Each covers the arc of foot, and together they cover its own."""
    if not troops_of(state, unit).mounted:
        return [eye]
    furthest = NUMBERS.horse_left_arc - NUMBERS.arc
    turns = [min(furthest, 2 * NUMBERS.arc * n) for n in range(math.ceil(furthest / (2 * NUMBERS.arc)) + 1)]
    return [eye.shifted(0, 0, -turn) for turn in turns]


def front_eyes(unit: Unit) -> list[Pose]:
    return [base.pose for base in unit.block.bases[: unit.block.files]]


def _flights(
    state: State, unit: Unit, eyes: dict[int, Pose], target: Block, blind: bool = False
) -> dict[int, Flight]:
    """By file, from each eye to the nearest part of a target in range: that it can see, unless `blind`."""
    looking = [(file, look) for file, eye in eyes.items() for look in looks(state, unit, eye)]
    ways, inches = tuple(look for _, look in looking), range_at(state, unit)
    if blind:
        marks = tuple(nearest_in_arc(look, NUMBERS.arc, target) for look in ways)
    else:
        marks = sight_in(state, SIGHT).nearest_seen(ways, NUMBERS.arc, inches, target)
    flights: dict[int, Flight] = {}
    for (file, look), mark in zip(looking, marks, strict=True):
        if not mark or (blind and math.dist(look.point, mark) > inches + 1e-6):
            continue
        if file not in flights or math.dist(look.point, mark) < math.dist(*flights[file]):
            flights[file] = look.point, mark
    return flights


def _between(state: State, unit: Unit, target: Unit, flight: Flight) -> list[Unit]:
    crossed = (
        state.units[name] for name in state.base_index.across(*flight) if name not in (unit.id, target.id)
    )
    standing_there = (other for other in crossed if not (other.hidden or other.aloft or target.aloft))
    return [other for other in standing_there if could_block(state, other, unit, target)]


def _clear_flights(state: State, unit: Unit, target: Unit, eyes: dict[int, Pose]) -> dict[int, Flight]:
    """Past the units in the way, to one of the figures at the target's corners."""
    block, clear = target.block, dict[int, Flight]()
    for figure in sorted({0, block.files - 1, max(0, block.in_ranks - block.files), block.in_ranks - 1}):
        if blocked := {file: eye for file, eye in eyes.items() if file not in clear}:
            flights = _flights(state, unit, blocked, Block(block.bases[figure].pose, 1, 1, block.base))
            clear |= {file: way for file, way in flights.items() if not _between(state, unit, target, way)}
    return clear


def _behind_a_wall(state: State, point: Point, toward: Point) -> bool:
    way = direction(bearing(point, toward))
    stretches = state.survey.stretches((point, point), way, min(NUMBERS.wall_reach, math.dist(point, toward)))
    return any(
        GOING[stretch.kind].soft_cover and not GOING[stretch.kind].overhead_cover for stretch in stretches
    )


def _roofed(state: State, target: Unit) -> bool:
    return GOING[state.survey.ground_at(target.block.centre)].overhead_cover


def firers_in(state: State, unit: Unit, target: Unit, files: list[int]) -> int:
    block, height = unit.block, state.survey.height_at
    ranks = block.ranks if height(block.centre) > height(target.block.centre) else NUMBERS.shooting_ranks
    firers = sum(file + rank * block.files < block.in_ranks for file in files for rank in range(ranks))
    firers = max(0, min(firers, unit.figures - guards_of(unit), most_shooters(state, unit)))
    body = body_of(state, unit) if state.setup.has_creatures else None
    return firers_of(body.nature, max(1, min(firers, unit.figures - body.numb))) if body else firers


def _aimed(state: State, unit: Unit, target: Unit, flights: dict[int, Flight], indirect: bool) -> AimedVolley:
    start, end = min(flights.values(), key=lambda flight: math.dist(*flight))
    cover: Cover = (
        "more" if _roofed(state, target) else "half" if _behind_a_wall(state, end, start) else "none"
    )
    if shelter := shelter_of(state, unit, target):
        cover = "more" if shelter is Shelter.FULL or cover == "more" else "half"
    firer, aimed_at = body_of(state, unit), body_of(state, target)
    volley = Volley(
        firer=firer,
        target=aimed_at,
        worth=worth_of(firer, aimed_at),
        firers=firers_in(state, unit, target, list(flights)),
        inches=math.dist(start, end),
        cover=cover,
        indirect=indirect,
        rest=_behind_a_wall(state, start, end),
        roll_off=rate_of(state, unit).roll_off,
        number=unit.get(counters.SHOTS) + 1,
    )
    return AimedVolley(volley, tuple(flights.values()))


def check_target(state: State, unit: Unit, target: Unit) -> None:
    if target.hidden:
        raise Refusal("That unit is not on the table.")
    if target.side is unit.side:
        raise Refusal(state.say(target, "{name} {are} on the same side."))
    if state.foes(target):
        raise Refusal(state.say(target, "{name} {are} in melee, and nobody may shoot into one."))
    if not standing(target):
        raise Refusal(f"Every figure of {target.name} is already hit.")
    longest, inches = range_at(state, unit, target), distance(unit.block, target.block)
    if inches > longest + 1e-6:
        away, most = words.inches_against(inches, longest), words.inches(longest)
        raise Refusal(
            state.say(
                target,
                "{name} {are} out of range: {} away, and {}.",
                away,
                state.say(unit, "{name} {shoot} {}", most),
            )
        )


def _why_unseen(state: State, unit: Unit, target: Unit) -> str:
    eyes = [look for eye in front_eyes(unit) for look in looks(state, unit, eye)]
    if not any(edges_in_arc(eye, NUMBERS.arc, target.block) for eye in eyes):
        left = NUMBERS.horse_left_arc if troops_of(state, unit).mounted else NUMBERS.arc
        return state.say(
            target,
            "{name} {are} outside the arc: {}° to the left and {}° to the right.",
            f"{left:g}",
            f"{NUMBERS.arc:g}",
        )
    return f"{unit.name} can't see any of {target.name} that is in range."


def _why_not_overhead(state: State, unit: Unit, target: Unit) -> str | None:
    troops = troops_of(state, unit)
    if not troops.missile or troops.missile.kind != "bow":
        return "only bows can shoot over them"
    if troops_of(state, target).missile_armor == "full":
        return "indirect fire can't hurt full armor"
    return "indirect fire can't reach into woods" if _roofed(state, target) else None


def why_sheltered(state: State, unit: Unit, target: Unit) -> str | None:
    """Only a gun pierces arrow slits and mantlets."""
    missile = troops_of(state, unit).missile
    if shelter_of(state, unit, target) is Shelter.FULL and not (missile and missile.kind == "arquebus"):
        return state.say(target, "{name} {are} in full cover, which only a gun can pierce.")
    return why_out_of_sight(state, unit, target)


def measure_volley(state: State, unit: Unit, target: Unit, patient: bool = False) -> AimedVolley:
    """Direct or indirect, whichever kills more."""
    if reason := why_no_shot(state, unit, patient):
        raise Refusal(reason)
    check_target(state, unit, target)
    if reason := hooks.why_safe(state, target) or why_sheltered(state, unit, target):
        raise Refusal(reason)
    eyes = eyes_toward(state, unit, front_eyes(unit), target.block.centre)
    overhead, no_loft = (
        missiles.indirect_range(troops_of(state, unit)),
        _why_not_overhead(state, unit, target),
    )
    in_the_air = state.survey.castle is not None and (unit.aloft or target.aloft)
    seen = _flights(state, unit, dict(enumerate(eyes)), target.block, blind=in_the_air)
    if not (seen or no_loft) and lobs_over_wall(state, unit, target, SIGHT):
        over = _flights(state, unit, dict(enumerate(eyes)), target.block, blind=True).items()
        if near_enough := {file: flight for file, flight in over if math.dist(*flight) <= overhead + 1e-6}:
            return _aimed(state, unit, target, near_enough, indirect=True)
    if not seen:
        raise Refusal(_why_unseen(state, unit, target))
    blocked, lofted = {}, {}
    for file, flight in seen.items():
        if between := _between(state, unit, target, flight):
            blocked[file] = eyes[file]
        near = not no_loft and math.dist(*flight) <= overhead + 1e-6
        if near and all(distance(unit.block, other.block) > NUMBERS.indirect_gap for other in between):
            lofted[file] = flight
    clear = _clear_flights(state, unit, target, blocked)
    direct = {file: clear.get(file, seen[file]) for file in seen if file in clear or file not in blocked}
    ways = [_aimed(state, unit, target, fire, fire is lofted) for fire in (direct, lofted) if fire]
    if not ways:
        limits = f"indirect fire needs them over {words.inches(NUMBERS.indirect_gap)} away"
        limits += f" and the target within {words.inches(overhead)}"
        raise Refusal(f"Other troops are in the way, and {no_loft or limits}.")
    best = max(ways, key=lambda way: missiles.expected_kills(way.volley))
    if not missiles.expected_kills(best.volley):
        raise Refusal(
            f"{words.count(best.volley.firers, 'firer is', 'firers are')} too few to hurt {target.name}."
        )
    return best


def volley_at(state: State, unit: Unit, target: Unit, patient: bool = False) -> AimedVolley | None:
    with suppress(Refusal):
        return measure_volley(state, unit, target, patient)
    return None


def volley_prospect(aimed: AimedVolley) -> PossibleAttack:
    volley = aimed.volley
    bands = [band.range_max for band in missiles.ARQUEBUS]
    note = words.inches_against(volley.inches, *bands) + ("  indirect" if volley.indirect else "")
    line = min(aimed.flights, key=lambda flight: math.dist(*flight))
    return PossibleAttack(odds.volley_forecast(f"Shoot at {volley.target.name}", volley), line, note)


def loose(play: Play, aimed: AimedVolley, deed: str = "{name} {shoot} {}") -> None:
    """Rolls a volley and marks its hits. Whoever calls it decides when the dead come off.

    `deed` is its headline's template, with `{}` for the target.
    """
    volley = aimed.volley
    killed = play.run(missiles.shoot(volley))
    unit, missile = play[volley.firer.id].add(counters.SHOTS, 1), volley.firer.troops.missile
    if killed is None:
        play.put(unit)
        play.tell(
            unit.side,
            play.state.say(unit, "{name} {try} to shoot on the move"),
            outcome=play.state.say(unit, "{they} {lose} the roll-off"),
        )
        return
    play.put(unit.set(counters.UNLOADED, bool(missile and missile.reloads)))
    put = hurt(play.state, play[volley.target.id], killed)
    outcome = ("halved by cover, " if volley.halved else "") + losses_in_words(
        play.state, play[volley.target.id], put.unit, killed
    )
    headline = play.state.say(unit, deed, volley.target.name) + (" indirectly" if volley.indirect else "")
    play.tell(unit.side, headline, put, outcome=outcome, cues=[Flew(aimed.flights)])


def reloaded(state: State, unit: Unit) -> Unit:
    """At the end of a turn."""
    busy = (
        unit.get(counters.SHOTS) or unit.get(counters.FOUGHT) or unit.routed or rate_of(state, unit).roll_off
    )
    return unit if busy else unit.without(counters.UNLOADED)
