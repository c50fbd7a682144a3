"""One melee's turn: the tests before the blows, the blows, post-melee morale, and continued charges."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from board.engine.events import Marched, Put, SetEngagements
from board.engine.movement.engagements import engage, sides_engaged
from board.engine.play import Play
from board.engine.state import Question, State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.fatigue import count_round
from board.games.chainmail.ground_costs import charge_pace, field_of
from board.games.chainmail.mass.measure.melee import (
    blows_in,
    chargers_in,
    charges,
    clash_points,
    melee_of,
    waiting,
)
from board.games.chainmail.mass.resolve.blows import trade_blows
from board.games.chainmail.mass.resolve.losses import give_way, present, surrender, take_off_dead
from board.games.chainmail.mass.resolve.prisoners import take_prisoners
from board.games.chainmail.mass.retreat import fall_back, flee, flee_again, rally, way_back
from board.games.chainmail.queries import attackers_in, body_of, historical, troops_of
from board.table.block import Arc
from board.table.contact import distance
from board.table.march import Go, march
from board.table.sides import Side
from rules import words
from rules.chainmail import morale, odds, post_melee
from rules.chainmail.melee import Contact
from rules.chainmail.numbers import NUMBERS
from rules.chainmail.post_melee import ROUT, Party, PostMeleeRow
from rules.fantasy.abilities import is_fearless
from rules.grammar import Subject

REFUSING = "refusing melee"


def fight(play: Play, name: str, continued: bool = False) -> None:
    """Fights a round of the melee that a unit is in, and any that continued charges lead to."""
    state = play.state
    units = melee_of(state, name)
    names = [unit.id for unit in units]
    fresh = {name for engagement in waiting(state, units) for name in chargers_in(state, engagement)}
    chargers = [name for name in names if name in fresh]
    _rally_at_bay(play, names)
    if not continued:
        _refuse_melee(play, names)
    _stand_against_charges(play, names)
    for unit in present(play, names):  # those who have left may have held several melees together
        if waiting(play.state, melee := melee_of(play.state, unit.id)):
            _round(play, melee)
    for charger in present(play, chargers):
        if _charge_on(play, charger):
            fight(play, charger.id, continued=True)


def come_to_blows(play: Play, name: str) -> None:
    """For the odds of a move: the start of `fight`, up to a round that the unit is sure to have."""
    if not play.state.foes(play[name]):
        return
    names = [unit.id for unit in melee_of(play.state, name)]
    _refuse_melee(play, names)
    _stand_against_charges(play, names)
    while name in play.state.units and play[name].get(counters.CHARGING) and _charge_on(play, play[name]):
        _stand_against_charges(play, [unit.id for unit in melee_of(play.state, name)])


def _rally_at_bay(play: Play, names: Sequence[str]) -> None:
    for unit in present(play, names):
        if unit.routed:
            headline = play.state.say(unit, "{name} {are} caught before {they} can rally")
            if play.run(morale.rallies_at_bay(body_of(play.state, unit))):
                rally(play, unit, headline, play.state.say(unit, "{they} {turn} and {fight}!"))
            else:
                play.tell(
                    unit.side,
                    headline,
                    outcome=play.state.say(unit, "{they} {are} struck from behind, and can't strike back"),
                )


def _in_a_mixed_line(state: State, unit: Unit) -> bool:
    def is_foot(other: Unit, shooters: bool) -> bool:
        troops = troops_of(state, other)
        return (
            not (troops.mounted or troops.wheeled or troops.alone or other.routed)
            and troops.shooters == shooters
        )

    return is_foot(unit, shooters=True) and any(
        is_foot(each_unit, shooters=False) and distance(unit.block, each_unit.block) <= NUMBERS.mixed_line_gap
        for each_unit in state.army(unit.side)
    )


def _refuse_melee(play: Play, names: Sequence[str]) -> None:
    for unit in present(play, names):
        state = play.state
        fights = [
            engagement
            for engagement in state.engagements
            if unit.id in (engagement.attacker, engagement.defender)
        ]
        sprung = fights and all(
            unit.id not in attackers_in(engagement) and not engagement.rounds for engagement in fights
        )
        if sprung and _in_a_mixed_line(state, unit) and sides_engaged(state, unit) == {Arc.FRONT}:
            step = words.inches(NUMBERS.refuse_step)
            text = play.state.say(unit, "{name} {stand} in a mixed line. Step back {} to refuse melee?", step)
            if not play.ask(Question(unit.side, REFUSING, text, ("Step back", "Stand"), unit=unit.id)):
                fall_back(
                    play, unit, NUMBERS.refuse_step, way_back(state, unit), "refuse melee, and step back"
                )


def _stand_against_charges(play: Play, names: Sequence[str]) -> None:
    """Two that have charged each other both test before either runs."""
    while due := charges(play.state, list(present(play, names))):
        state, pair = play.state, {due[0].striker.id, due[0].target.id}
        together = (charge for charge in due if {charge.striker.id, charge.target.id} == pair)
        running = [charge.target.id for charge in together if _runs_from(play, charge)]
        for unit in present(play, running):
            flee(play, unit, NUMBERS.charge_flight, way_back(state, state.units[unit.id]), rout=False)


def _runs_from(play: Play, charge: Contact) -> bool:
    """Takes the test. A unit that fails against foot does not run, but is gone at once."""
    charger, unit = charge.striker, play[charge.target.id].add(counters.FACED_CHARGE, {charge.striker.id})
    play.put(unit)
    if not (test := morale.charge_test(charge.target, charger, charge.edge, charge.both_charging)):
        return False
    headline = play.state.say(unit, "{name} {face} the charge of {}", charger.name)
    if play.run(test):
        play.tell(unit.side, headline, outcome=play.state.say(unit, "{they} {stand}"))
    elif charger.troops.mounted:
        play.tell(unit.side, headline, outcome=play.state.say(unit, "{they} {turn} and {run}!"))
        return True
    else:
        give_way(play, unit, headline)
    return False


def _round(play: Play, units: Sequence[Unit]) -> None:
    state, names = play.state, [unit.id for unit in units]
    fights = waiting(state, units)
    struck = trade_blows(play, blows_in(state, units), partial(clash_points, state))
    fought = (
        replace(engagement, rounds=engagement.rounds + 1, fought=state.clock.turn)
        if engagement in fights
        else engagement
        for engagement in state.engagements
    )
    play.change(SetEngagements(tuple(fought)))
    steady = [play[unit.id] for unit in units if not unit.routed]
    parties = [_party(play.state, side, steady) for side in Side]
    ways = {unit.id: way_back(state, unit) for unit in units}
    take_off_dead(play, names)
    weighed = all(party.bodies for party in parties) and odds.weighs_morale(
        [body_of(state, other) for other in units]
    )
    verdict = _weigh(play, parties) if weighed else None
    for unit in present(
        play,
        dict.fromkeys(name for engagement in fights for name in (engagement.attacker, engagement.defender)),
    ):
        count_round(play, unit)
    for unit in present(play, [unit.id for unit in units if unit.routed]):
        flee_again(play, unit)
    hooks.have_fought(play, names, struck)
    if verdict:
        winners, losers = (
            [body.id for body in parties[party].bodies] for party in (1 - verdict.loser, verdict.loser)
        )
        if verdict.result.moves_back:
            take_prisoners(play, list(present(play, winners)), list(_yielding(play, losers)), verdict.result)
        for unit in _yielding(play, losers):
            _yield_ground(play, unit, verdict.result, ways[unit.id])


def _yielding(play: Play, names: Sequence[str]) -> Iterator[Unit]:
    for unit in present(play, names):
        if not (unit.routed or is_fearless(troops_of(play.state, unit).creature_traits)):
            yield unit


def _party(state: State, side: Side, units: Sequence[Unit]) -> Party:
    own = [unit for unit in units if unit.side is side]
    bodies = [body_of(state, unit) for unit in own if unit.hits < unit.figures]
    return Party(side.label, bodies, sum(unit.hits for unit in own))


def _weigh(play: Play, parties: Sequence[Party]) -> post_melee.PostMeleeVerdict:
    verdict, lines = play.run(post_melee.weigh(parties[0], parties[1]))
    even, loser = verdict.result.result == "continues", list(Side)[verdict.loser]
    beaten = parties[verdict.loser].bodies
    losers = beaten[0].subject if len(beaten) == 1 else Subject(words.listed([body.name for body in beaten]))
    outcome = (Subject("both sides") if even else losers).does(verdict.result.words)
    if not even and all(is_fearless(body.nature) for body in parties[verdict.loser].bodies):
        outcome = f"{losers.name} would {verdict.result.words}, but for being fearless"
    outcome = f"gap {verdict.gap}, so {outcome}"
    play.tell(None if even else loser.other, "Morale after the melee", outcome=outcome, working=lines)
    return verdict


def _yield_ground(play: Play, unit: Unit, result: PostMeleeRow, heading: float) -> None:
    if result.result == "surrender" and historical(play.state, unit, "religious"):
        result = ROUT
    if result.result == "surrender":
        surrender(play, unit, play.state.say(unit, "{name} {surrender}"))
    elif result.result == "fall_back":
        fall_back(play, unit, result.moves_back * troops_of(play.state, unit).move, heading)
    elif result.result != "continues":
        flee(play, unit, result.moves_back, heading, rout=result.result == "rout")


def _charge_on(play: Play, unit: Unit) -> bool:
    """A charger that has nobody left to fight goes on. Returns whether it has met an enemy."""
    if unit.get(counters.DRIVEN) or unit.routed or play.state.foes(unit):
        return False
    state, pace = play.state, charge_pace(play.state, unit)
    done = march(field_of(state, unit), unit.block, [Go(pace.left)], pace)
    if not (done.steps or done.charged):
        return False
    into = f" into {play[done.charged].name}" if done.charged else ""
    play.tell(
        unit.side,
        play.state.say(unit, "{name} {charge} on {}{}", words.inches(done.inches), into),
        Put(replace(unit, block=done.block, spent=unit.spent + done.cost)),
        cues=[Marched(unit.id, done.track)],
    )
    return any(not hooks.parted(play.state, unit, foe) for foe in engage(play, unit.id, done.charged))
