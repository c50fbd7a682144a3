"""Solos embedded in units: mustered with them, joining, leaving, and being left to stand alone."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from board.engine.adding_units import troop_key
from board.engine.events import Define, Fell, Marched, Put, Remove
from board.engine.movement.collisions import RoomFinder, room_in_sight
from board.engine.movement.engagements import engage, release
from board.engine.movement.leaping import room_near
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerRange, Suggestion
from board.engine.state import State, Unit
from board.games.book_of_war import counters
from board.games.book_of_war.powers.base import BookOfWarPower, spot_on, unit_at
from board.games.book_of_war.queries import (
    barred,
    body_of,
    does,
    field_of,
    move_of,
    pace_of,
    troops_of,
    why_halted,
)
from board.table.block import Block
from board.table.contact import distance, nearest_points
from board.table.geometry import along, bearing, direction
from board.table.march import March
from board.table.route import plan_move
from board.table.zones import in_zone, zone_of
from rules import words
from rules.book_of_war.numbers import NUMBERS

FURTHEST = 12
"""Inches within which room is sought for a solo that comes out of a unit."""
STEP_BACK = 0.5


def embed_listed(play: Play) -> None:
    """Parts each type that an army list gave a leader into its troops and their solo."""
    mustered = play.state
    for unit in mustered.units.values():
        listed = troops_of(mustered, unit)
        if solo := listed.leader:
            troops = replace(listed, name=listed.unit_name, leader=None)
            block = Block(unit.block.pose, 1, 1, solo.base_size)
            rivals = [troops_of(mustered, enemy) for enemy in mustered.army(unit.side.other)]
            shared = any(solo.name == (rival.leader or rival).name for rival in rivals)
            name = f"{unit.side.label} {solo.name}" if shared else solo.name
            key = troop_key(play.state, solo)
            leader = Unit(f"{unit.id}.leader", unit.side, name, key, 1, block)
            led = replace(unit, troop=troops.name, leader=leader)
            play.change(Define(troops.name, troops), Define(key, solo), Put(led))


def _set_down(state: State, host: Unit, leader: Unit, find_room: RoomFinder) -> Unit | None:
    """Behind his unit if it is still there, and otherwise where its front was. He never hides again."""
    pose = host.block.pose
    if host.id in state.units:
        pose = pose.shifted(0, -host.block.depth - STEP_BACK)
    if not state.clock.turn and not in_zone(zone_of(state.setup.terrain, host.side), leader.block.at(pose)):
        pose = host.block.pose
    leader = leader.set(counters.REVEALED, bool(state.clock.turn))
    block = find_room(field_of(state, leader), leader.block.at(pose), FURTHEST)
    return replace(leader, block=block, spent=leader.spent + host.spent) if block else None


def stand_alone(play: Play, host: Unit) -> None:
    """Puts a lost unit's leader on the table. `host` is the unit before it was destroyed or routed."""
    if host.leader is None:
        return
    if solo := _set_down(play.state, host, host.leader, room_near):
        play.tell(solo.side, f"{solo.name} stands alone", Put(solo))
        engage(play, solo.id)
    else:
        play.tell(host.side, f"{host.leader.name} is lost in the press", cues=[Fell(host.leader.id, 1)])


def _way_to(state: State, solo: Unit, host: Unit) -> March:
    """During set-up a solo joins from anywhere."""
    if not state.clock.turn or distance(solo.block, host.block) <= NUMBERS.joining_gap + 1e-6:
        return March(solo.block)
    if distance(solo.block, host.block) <= (pace := pace_of(state, solo)).left + NUMBERS.joining_gap:
        start, end = nearest_points((solo.block.pose.point,), host.block)
        goal = along(end, direction(bearing(end, start)), NUMBERS.joining_gap * 0.9)
        done = plan_move(field_of(state, solo), solo.block, goal, pace, False)
        if not done.charged and distance(done.block, host.block) <= NUMBERS.joining_gap + 1e-6:
            return done
    raise Refusal(
        f"{solo.name} can't get within {words.inches(NUMBERS.joining_gap)} of {host.name} this turn."
    )


class Join(BookOfWarPower):
    key, label = "join", "Join a unit"
    tip = "Inside a unit a solo can't be attacked, and adds its attacks. In 2023 it gives +1 to morale."
    prompts = ("Click the unit to join.",)
    tint = "holy"

    def bearer(self, state: State, unit: Unit) -> Unit | None:
        return unit if troops_of(state, unit).solo else None

    def why_not(self, state: State, unit: Unit, bearer: Unit) -> str | None:
        return (
            f"{unit.name} is in melee, and must leave it first."
            if state.foes(unit)
            else why_halted(state, unit)
        )

    def range_of(self, state: State, unit: Unit) -> PowerRange:
        """During set-up there is no limit."""
        inches = pace_of(state, unit).left + NUMBERS.joining_gap if state.clock.turn else 0.0
        return PowerRange((unit.block.centre,), inches, minor=True)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        host = unit_at(
            state, (other for other in state.army(unit.side) if not troops_of(state, other).solo), use.at
        )
        if host is None:
            raise Refusal("Point at a unit of your own troops.")
        if host.routed or host.leader:
            raise Refusal(
                state.say(host, "{name} {are} routing." if host.routed else "{name} already {have} a leader.")
            )
        done = _way_to(state, unit, host)
        note = f"Join {host.name}"
        if done.cost:
            note += f": {words.inches(done.cost)} spent"
        return PlannedUse(
            partial(self._join, unit, host, done), note, (host.block.frame.outline,), tint=self.tint
        )

    def _join(self, solo: Unit, host: Unit, done: March, play: Play) -> None:
        leader = replace(solo, hidden=False, spent=solo.spent + done.cost)
        cues = [Marched(solo.id, done.track)] if done.track and not solo.hidden else []
        headline, joined = f"{solo.name} joins {host.name}", Put(replace(host, leader=leader))
        play.tell(solo.side, headline, Remove(solo.id), joined, cues=cues)

    def suggest(self, state: State, unit: Unit) -> Iterator[Suggestion]:
        """One that walks, and has neither missiles nor cover, is better off among troops.

        A wizard picks shooters, since they stand still enough for him to cast.
        """
        troops = troops_of(state, unit)
        if unit.hidden or troops.rate or troops.has("flight") or not state.clock.turn:
            return
        for host in state.army(unit.side):
            body = body_of(state, host)
            suits = body.troops.rate if troops.has("wand") else move_of(state, host) <= troops.move * 4 / 3
            if suits and not body.troops.solo:
                with suppress(Refusal):
                    use = Use(unit.id, self.key, spot_on(host))
                    self.measure(state, unit, use)
                    worth = body.troops.price(body.figures) / 10
                    yield Suggestion(use, f"{unit.name} is safer with {host.name}", worth)


class Leave(BookOfWarPower):
    key, label = "leave", "Leader leaves"
    tip = "The solo steps out behind the unit, with whatever is left of its move."

    def bearer(self, state: State, unit: Unit) -> Unit | None:
        return unit.leader

    def why_not(self, state: State, unit: Unit, bearer: Unit) -> str | None:
        return why_halted(state, unit)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        bearer = self.user(state, unit)
        solo = _set_down(state, unit, bearer, room_in_sight)
        if solo is None:
            raise Refusal(f"There is no room for {bearer.name} near {unit.name}.")

        def leave(play: Play) -> None:
            headline = does(state, solo, "step out" if unit.hidden else f"leave {unit.name}")
            play.tell(unit.side, headline, Put(replace(unit, leader=None)), Put(solo))
            release(play, barred)

        return PlannedUse(leave)
