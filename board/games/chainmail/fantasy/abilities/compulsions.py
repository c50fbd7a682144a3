"""What creatures do unbidden: old hatreds, tribal brawls, and a dragon's pride."""

import math
from contextlib import suppress

from board.engine.movement.leaping import pounce
from board.engine.orders import Order, Refusal, Use
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.abilities.flying import FLY, Flown, flight_to, fly, why_no_flight, wing_of
from board.games.chainmail.fantasy.options import option
from board.games.chainmail.fantasy.queries import creature_traits_of, drive_back, within
from board.games.chainmail.hooks import TableRule
from board.games.chainmail.mass.resolve.blows import driven_by, terms_of, trade_blows
from board.games.chainmail.mass.resolve.losses import present
from board.games.chainmail.queries import body_of, troops_of
from board.games.chainmail.scale import scale_of
from board.games.chainmail.written.option import dictate
from board.table.contact import distance
from board.table.geometry import between
from rules.chainmail.melee import Contact
from rules.fantasy import combat
from rules.fantasy.tables import NUMBERS, PREY
from rules.pools import Check
from rules.procedure import Roll

WILFUL = "will take no orders"


def _way_at(state: State, unit: Unit, enemy: Unit, however_far: bool) -> Order | Flown | None:
    marching = scale_of(state).movement.planner
    walking = not marching.why_fixed(state, unit)
    near = walking and distance(unit.block, enemy.block) <= marching.charge_reach(state, unit)
    if near and unit.aloft == enemy.aloft and (plan := marching.charge(state, unit, enemy.id)) and plan.order:
        return plan.order
    if not why_no_flight(state, unit):
        with suppress(Refusal):
            flown = flight_to(state, unit, enemy.block.centre)
            return flown if flown.quarry or however_far else None
    return (
        marching.order_for(unit, marching.approach(state, unit, enemy.id))
        if walking and however_far
        else None
    )


def go_for(play: Play, unit: Unit, enemy: Unit, why: str, however_far: bool = False) -> bool:
    """Returns False if it has no way to do so."""
    if (way := _way_at(play.state, unit, enemy, however_far)) is None:
        return False
    play.tell(unit.side, f"{unit.name} will not wait for orders", outcome=why, secret=unit.hidden)
    written = dictate(play, unit, Use(unit.id, FLY, enemy.block.centre) if isinstance(way, Flown) else way)
    if isinstance(way, Flown) and not written:
        fly(play, unit, way)
    elif not (isinstance(way, Flown) or written):
        with suppress(Refusal):
            scale_of(play.state).movement.move(play, way)
    play.put(*(other.set(counters.HALTED, WILFUL) for other in present(play, [unit.id])))
    return True


def quarrel(play: Play, one: Unit, other: Unit) -> None:
    """One round between friends, with their front ranks."""
    state, pair = play.state, (one, other)
    contacts = [
        Contact(body_of(state, a), body_of(state, b), a.block.files, attacking=a is one)
        for a, b in (pair, pair[::-1])
    ]
    blows = combat.blows(contacts, terms_of(state))
    struck = trade_blows(play, blows, lambda _: (between(one.block.centre, other.block.centre),))
    scale_of(state).clear_dead(play, [one.id, other.id])
    for unit in present(play, [each_unit.id for each_unit in pair if driven_by(struck, each_unit.id)]):
        drive_back(play, unit, pair[unit.id == one.id].block.centre)


class Hating(TableRule):
    def move_begins(self, play: Play, unit: Unit) -> None:
        state, kin = play.state, creature_traits_of(play.state, unit).word("hate")
        near = (
            [] if state.foes(unit) or unit.phantom else within(state, unit, troops_of(state, unit).charge + 3)
        )
        hated = [
            other
            for other in near
            if other.side is not unit.side
            and not other.hidden
            and creature_traits_of(state, other).kin == kin
        ]
        for enemy in sorted(hated, key=lambda other: math.dist(other.block.centre, unit.block.centre))[:2]:
            if go_for(play, unit, enemy, play.state.say(unit, "{they} {hate} {}", enemy.group or enemy.name)):
                return


class Tribal(TableRule):
    def all_have_moved(self, play: Play, unit: Unit) -> None:
        scale, tribe = scale_of(play.state), creature_traits_of(play.state, unit).number("tribe")
        near = [
            each_unit.id
            for each_unit in within(play.state, unit, troops_of(play.state, unit).charge)
            if each_unit.side is unit.side
        ]
        for other in present(play, near):
            if unit.id not in play.state.units:
                return
            state, unit = play.state, play[unit.id]
            rival = creature_traits_of(state, other).number("tribe") not in (0, tribe)
            occupied = any(
                state.foes(each_unit) or each_unit.routed or each_unit.hidden or each_unit.phantom
                for each_unit in (unit, other)
            )
            if rival and not (occupied or other.group or other.id in unit.get(counters.HUNTED)):
                for own, rivals in (unit, other), (other, unit):
                    play.put(
                        *(
                            each_unit.add(counters.HUNTED, {rivals.group or rivals.id})
                            for each_unit in scale.band(play.state, own)
                        )
                    )
                peace = play.throw(
                    Roll(unit.id, f"tribal feud/{other.id}", (Check(dice=1, score=NUMBERS.brawl_score),))
                )
                headline = f"{unit.group or unit.name} and {other.group or other.name} are of rival tribes"
                play.tell(unit.side, headline, outcome="the peace is kept" if peace else "there is a brawl!")
                if not peace:
                    quarrel(play, play[unit.id], play[other.id])


class Proud(TableRule):
    def move_begins(self, play: Play, unit: Unit) -> None:
        state = play.state
        if option(state, "dragon_pride") == "off" or unit.phantom or state.foes(unit):
            return
        flying = not why_no_flight(state, unit)
        inches = wing_of(state, unit) if flying else troops_of(state, unit).charge
        seen = (
            other
            for other in within(state, unit, inches)
            if creature_traits_of(state, other).kin in PREY and not other.hidden
        )
        for prey in sorted(seen, key=lambda other: PREY.index(creature_traits_of(state, other).kin)):
            why = f"its pride can't bear {prey.name}"
            if prey.side is not unit.side:
                if go_for(play, unit, prey, why):
                    return
            elif flying or not scale_of(state).movement.planner.why_fixed(state, unit):
                block = pounce(scale_of(state).field(state, unit), unit.block, prey.block, inches)
                if block and not prey.phantom:
                    flown = Flown(block, prey.aloft and flying, None, 0)
                    fly(
                        play,
                        unit.set(counters.HALTED, WILFUL),
                        flown,
                        play.state.say(unit, "{name} {turn} on {}", prey.name),
                    )
                    quarrel(play, play[unit.id], prey)
                    return
