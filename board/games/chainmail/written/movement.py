"""The movement of a simultaneous turn, from the opening of the orders to the last squaring up."""

from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.assault.crews import carried_by
from board.engine.counters import Inches, Labelled
from board.engine.events import Put, SetEngagements, changed
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.movement.engagements import engagement_of
from board.engine.orders import Refusal, WrittenOrder
from board.engine.play import Play
from board.engine.state import Unit
from board.games.chainmail import counters
from board.games.chainmail.mass.commanders import summon
from board.games.chainmail.mass.obedience import note_advance
from board.games.chainmail.mass.retreat import next_flight, run
from board.games.chainmail.written import opening
from board.games.chainmail.written.charges import aim_again, countercharge
from board.games.chainmail.written.clock import ClockMeeting, MeetingKind, MoveClock
from board.games.chainmail.written.fire import (
    aims_at_the_pause,
    holds_fire,
    note_who_may_shoot,
    shoot_together,
)
from board.games.chainmail.written.fliers import landings
from board.games.chainmail.written.log import Hindrance, encounter_words, tell_hindrances, tell_motion
from board.games.chainmail.written.mover import Mover
from board.games.chainmail.written.plot import Plot, Plotter, moves_last
from board.games.chainmail.written.scales import Encounter
from board.games.chainmail.written.squaring import melee_from
from board.table.contact import meets_front
from board.table.march import NOTHING
from rules.chainmail.written_orders import WRITTEN

LOST_GROUND = 0.02
"""The share of its move that a unit must lose by waiting, for the log to say so."""


class SimultaneousMove:
    """The clock moves the `Mover`s. The table is brought up to date only when a rule needs it."""

    def __init__(self, play: Play, plotter: Plotter) -> None:
        self.play, self.plotter, self.written = play, plotter, plotter.written
        self.clock = MoveClock([], plotter.written.distances)
        self.orders: dict[str, WrittenOrder] = {}
        self.encounters: list[Encounter] = []
        self._engaged = 0
        """How many of the encounters are on the table."""
        self._hindrances: list[Hindrance] = []
        self._plots: dict[str, Plot] = {}

    @property
    def movers(self) -> list[Mover]:
        return self.clock.movers

    def carry_out(self) -> None:
        play, before = self.play, self.play.state
        self._open()
        for step in self._first_half, self._pause, self._second_half, self._last_deeds:
            if not play.state.result:
                step()
        if self.written.scale.formation.has_ranks:
            moved = (
                unit for unit in play.state.units.values() if unit.get(counters.UNDER_WAY) and not unit.routed
            )
            play.put(
                *(
                    note_advance(before, before.units[unit.id], unit)
                    for unit in moved
                    if unit.id in before.units
                )
            )

    def _open(self) -> None:
        play = self.play
        self.orders, self._plots = opening.read_out(play, self.plotter)
        for name, order in self.orders.items():
            opening.do_deeds(play, self.plotter, name, order.before)
        for name in opening.by_lot(play.state, play.state.units):
            order = self.orders.setdefault(name, WrittenOrder(name))
            if order.moves and moves_last(play.state, play[name]):
                order = self._put_off(order)
            self.movers.append(opening.mover_for(play, self.plotter, order, self._plots.get(name)))
        self.written.set_off(play, self.movers)
        for mover in self.movers:
            if mover.name in play.state.units:
                opening.set_off(play, mover)
        self.written.scale.judge(play)
        self._catch_up()

    def _put_off(self, order: WrittenOrder) -> WrittenOrder:
        """Leaves the move of a carrier until the end. His crew do not count as standing meanwhile."""
        play, name = self.play, order.unit
        crew = {man for piece in carried_by(play.state, play[name]) for man in piece.crew}
        play.put(*(play[man].set(counters.UNDER_WAY, True) for man in sorted(crew)))
        del self._plots[name]
        self.orders[name] = replace(order, moves=(), pause=None, after=order.moves + order.after)
        return self.orders[name]

    def _first_half(self) -> None:
        self._run_until(WRITTEN.pause_at)
        self._show()

    def _pause(self) -> None:
        play = self.play
        shoot_together(
            play, self.written, aims_at_the_pause(play.state, self.movers, self.orders), self.orders, False
        )
        self._catch_up()
        if not play.state.result:
            chargers = [mover for mover in self.movers if mover.charging and not mover.stopped]
            countercharge(play, self.plotter, self.movers, self.orders, self.encounters)
            self._catch_up()
            aim_again(play.state, self.plotter, chargers, self.movers)

    def _second_half(self) -> None:
        play = self.play
        self._run_until(1.0)
        if play.state.result:
            return
        self._note_shortfalls()
        table = changed(play.state, [Put(self._as_it_stands(mover)) for mover in self.movers])
        landed = landings(table, [mover for mover in self.movers if mover.aloft])
        for flier, flown in landed.items():
            flier.place = flier.place._replace(block=flown.block)
            flier.trail[1:] = [(1.0, flown.block.pose)]
        self._show()
        self._run_on([mover for mover in self.movers if mover.fleeing and not mover.stopped])
        self.written.come_to_grips(play, self.encounters, self.movers)
        for flier, flown in landed.items():
            if flown.quarry and {flier.name, flown.quarry.id} <= play.state.units.keys():
                unit = replace(play[flier.name], aloft=flown.aloft)
                play.tell(
                    unit.side, play.state.say(unit, "{name} {fall} on {}", flown.quarry.name), Put(unit)
                )
                self.written.scale.engage(play, unit.id)

    def _last_deeds(self) -> None:
        """What waits until all have stopped: it is not done by a unit that is in melee by then."""
        play = self.play
        if play.state.equipment:  # a ram that is pushed now draws passing fire, but not from these
            holding = (unit for unit in play.state.units.values() if holds_fire(unit, self.orders[unit.id]))
            play.put(*(unit.set(counters.SHOT_IN_PASSING, True) for unit in holding))
        for name, order in self.orders.items():
            if order.after and name in play.state.units and play.state.foes(play[name]):
                opening.give_up(play, play[name], play.state.say(play[name], "{They} {are} in melee."))
            else:
                opening.do_deeds(play, self.plotter, name, order.after)
        for name, order in self.orders.items():
            if order.commander and name in play.state.units:
                try:
                    summon(play, play[name])
                except Refusal as refusal:
                    unit = play[name]
                    play.tell(
                        unit.side,
                        "The commander can't make his ride",
                        outcome=str(refusal),
                        secret=unit.hidden,
                    )
        self.written.scale.judge(play)

    # Meetings

    def _run_until(self, end: float) -> None:
        for meetings in self.clock.run_until(end):
            self._meet(meetings)
            if self.play.state.result:
                return

    def _meet(self, meetings: Sequence[ClockMeeting]) -> None:
        """All the meetings of one moment. Shots and flights come first, and may leave nobody to meet."""
        aims: dict[Mover, list[Mover]] = {}
        for _, firer, enemy in (meeting for meeting in meetings if meeting.kind is MeetingKind.CLOSE_SHOT):
            aims.setdefault(firer, []).append(enemy)
        if aims:
            self._show()
            shoot_together(self.play, self.written, aims, self.orders, close=True)
            self._catch_up()
        touches = [
            meeting for meeting in meetings if meeting.kind in (MeetingKind.CONTACT, MeetingKind.FRIEND)
        ]
        pairs = [pair for _, one, other in touches for pair in ((one, other), (other, one))]
        blocked = {mover for mover, other in pairs if mover.fleeing and meets_front(mover.block, other.block)}
        blocked = {mover for mover in blocked if not mover.stopped}
        self._run_on([mover for mover in self.movers if mover in blocked])
        live = set(self.movers) - blocked
        self._stop([meeting for meeting in meetings if {meeting.mover, meeting.other} <= live])

    def _stop(self, meetings: Sequence[ClockMeeting]) -> None:
        state, stopping = self.play.state, list[Mover]()
        for kind, one, other in meetings:
            if kind is MeetingKind.CONTACT and (
                met := self.written.encounter(state, one, other, self.clock.now)
            ):
                self.encounters.append(met)
                self._hindrances += encounter_words(met, one, other, self.written.scale.formation.has_ranks)
                stopping += one, other
                for mover in (mover for mover in (one, other) if met.attackers and not mover.stopped):
                    mover.caught_changing = mover.change_in_hand
        for kind, one, other in (meeting for meeting in meetings if meeting.mover not in stopping):
            if kind is MeetingKind.CONTROL:
                self._hindrances.append(Hindrance(one.name, "{name} can't slip past {}", other.name))
            elif kind is MeetingKind.FRIEND:
                template = "{name} {run} into {}, which ends {their} charge"
                self._hindrances.append(Hindrance(one.name, template, other.name, "charge into friends"))
            if kind in (MeetingKind.CONTROL, MeetingKind.FRIEND):
                stopping.append(one)
        for mover in stopping:
            mover.stopped = True

    def _run_on(self, fleeing: Sequence[Mover]) -> None:
        """Flights that have met something are finished one at a time, by the ordinary rules."""
        if not fleeing:
            return
        self._show()
        for mover in fleeing:
            mover.stopped = True
            if unit := self.play.state.units.get(mover.name):
                flight = next_flight(self.play.state, unit)
                if (left := flight.inches - mover.place.spent) > NOTHING and unit.block == mover.block:
                    run(self.play, unit, flight._replace(heading=unit.block.pose.heading, inches=left))
        self.written.scale.judge(self.play)
        self._catch_up()

    def _note_shortfalls(self) -> None:
        for mover in (mover for mover in self.movers if not mover.stopped):
            if mover.charging:
                template = "{name} {charge}, and {meet} nobody"
                self._hindrances.append(Hindrance(mover.name, template, of_several="charge, and meet nobody"))
            elif mover.change_due:
                template = "{name} {have} no room to turn or re-form beside {}"
                self._hindrances.append(Hindrance(mover.name, template, mover.held_by, "are held up"))
            elif mover.course.end.time - mover.time > LOST_GROUND:
                template = "{name} {are} held up by {}"
                self._hindrances.append(Hindrance(mover.name, template, mover.held_by, "are held up"))

    # Keeping the table and the clock in step

    def _as_it_stands(self, mover: Mover) -> Unit:
        unit, place = self.play[mover.name], mover.place
        if place.spent > unit.spent + 1e-9:
            unit = (
                replace(unit, spent=place.spent)
                .set(counters.MOVED, True)
                .add(counters.CLIMBED, place.climbed)
            )
            unit = unit.without(counters.RALLIED).add(counters.DRIVEN, mover.fleeing)
        return self._with_change(unit.on(place.block), mover)

    def _with_change(self, unit: Unit, mover: Mover) -> Unit:
        """A unit that is attacked as it re-forms, or needs another turn for it, still has that to pay."""
        plot, caught = self._plots.get(unit.id), mover.caught_changing
        later = plot.last.unit.get(counters.CHANGING) if plot and plot.last else None
        if caught and caught.change:
            owed = caught.spent - mover.place.spent + (later.amount if later else 0.0)
            return unit.set(counters.CHANGING, Labelled(caught.change, max(1 / Inches.steps, owed)))
        return unit.set(counters.CHANGING, later) if later and mover.has_arrived else unit

    def _show(self) -> None:
        """Brings the table up to the clock."""
        play, now = self.play, self.clock.now
        stood = {mover: self._as_it_stands(mover) for mover in self.movers}
        tell_motion(
            play,
            [
                (unit, [*mover.trail, (now, unit.block.pose)])
                for mover, unit in stood.items()
                if unit != play[mover.name]
            ],
        )
        fresh, self._engaged = self.encounters[self._engaged :], len(self.encounters)
        fresh = [met for met in fresh if met.sides.keys() <= play.state.units.keys()]
        for name in (name for met in fresh for name in met.sides):
            reveal_if_hidden(play, name)
        new = (
            met
            for met in fresh
            if met.attackers and not engagement_of(play.state, *map(play.__getitem__, met.sides))
        )
        if melees := [melee_from(met) for met in new]:
            play.change(SetEngagements((*play.state.engagements, *melees)))
        tell_hindrances(play, self._hindrances)
        self._hindrances = []
        self._catch_up()

    def _catch_up(self) -> None:
        """Brings the clock up to the table, after the rules have been at it."""
        state = self.play.state
        self.movers[:] = [mover for mover in self.movers if mover.name in state.units]
        newcomers = state.units.keys() - {mover.name for mover in self.movers}
        self.movers.extend(
            opening.standing_mover(state, state.units[name]) for name in opening.by_lot(state, newcomers)
        )
        for mover in self.movers:
            unit = state.units[mover.name]
            mover.adopt(unit.block)
            mover.hidden, mover.trail = unit.hidden, [(self.clock.now, unit.block.pose)]
            mover.stopped |= unit.routed and not mover.fleeing
            note_who_may_shoot(state, mover, self.orders.setdefault(mover.name, WrittenOrder(mover.name)))
