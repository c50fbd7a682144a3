"""Blocking a breach with an abatis, and pulling one down."""

from collections.abc import Iterable

from msgspec.structs import replace

from board.engine.counters import Labelled
from board.engine.events import Put, SetCastle
from board.engine.games import referee_of
from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Power, PowerButton, Suggestion
from board.engine.siege import counters
from board.engine.siege.damage import destroy
from board.engine.siege.gates import standing_in
from board.engine.siege.walls import castle_of, why_no_whole_move
from board.engine.state import State, Unit
from board.table.castle.structure import Structure
from board.table.contact import distance
from board.table.sides import Side
from rules import words
from rules.siege.numbers import NUMBERS


def breach_at_hand(state: State, unit: Unit) -> Structure | None:
    """The breach that a unit touches and could work in: to block it for the holder, and else to clear it."""
    troop, clearing = state.troop(unit), unit.side is not state.setup.siege.holder
    if not troop.man_sized or unit.phantom or unit.aloft or unit.routed or state.level_of(unit):
        return None
    touched = castle_of(state).touched_by(unit.block)
    return next((each for each in touched if each.fallen and each.has_abatis == clearing), None)


def _party(state: State, unit: Unit, breach: Structure) -> list[Unit]:
    """A unit, and as many free friends in the same breach as it needs."""
    party = [unit]
    for friend in sorted(state.army(unit.side), key=lambda friend: distance(friend.block, unit.block)):
        enough = sum(member.figures for member in party) >= NUMBERS.work_party
        if not enough and friend is not unit and breach_at_hand(state, friend) is breach:
            party += [] if why_no_whole_move(state, friend) else [friend]
    return party


def _attackers_in(state: State, breach: Structure) -> list[Unit]:
    inside = standing_in(state, breach.area.buffer(-0.01))
    return [unit for unit in inside if unit.side is not state.setup.siege.holder and not unit.hidden]


class WorkOnAbatis(Power):
    key = "abatis"

    def _why_not(self, state: State, unit: Unit, breach: Structure) -> str:
        if state.has(counters.WORKERS.of(breach.id)):
            return "A party is already at work here."
        if reason := why_no_whole_move(state, unit):
            return reason
        if sum(member.figures for member in _party(state, unit, breach)) < NUMBERS.work_party:
            return f"It needs {words.figures(NUMBERS.work_party)} who touch the breach, and have not moved."
        if breach.has_abatis:
            return ""
        if attackers := _attackers_in(state, breach):
            return state.say(attackers[0], "{name} {are} in the breach.")
        on_its_line = [
            each for each in standing_in(state, castle_of(state).abatis_of(breach)) if not each.hidden
        ]
        return state.say(on_its_line[0], "{name} {stand} where it would go.") if on_its_line else ""

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if (breach := breach_at_hand(state, unit)) is None:
            return None
        done = state.get(counters.WORK_DONE.of(breach.id))
        label = (
            f"{'Pull down' if breach.has_abatis else 'Build an'} abatis ({done + 1} of {NUMBERS.work_turns})"
        )
        tip = f"{words.figures(NUMBERS.work_party)} do nothing else for {NUMBERS.work_turns} turns."
        return PowerButton(self.key, label, tip, why_not=self._why_not(state, unit, breach))

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        breach, referee = breach_at_hand(state, unit), referee_of(state)
        assert breach
        party, work = _party(state, unit, breach), Labelled(breach.id, state.clock.turn)
        deed = "pull down the abatis in" if breach.has_abatis else "block"

        def begin(play: Play) -> None:
            puts = [
                Put(referee.after_whole_move(state, member).set(counters.AT_WORK, work)) for member in party
            ]
            play.set(counters.WORKERS.of(breach.id), sum(member.figures for member in party))
            others = f"with {words.listed([member.name for member in party[1:]])}" if party[1:] else ""
            play.tell(
                unit.side, state.say(unit, "{name} {work} to {} {}", deed, breach.name), *puts, outcome=others
            )

        return PlannedUse(begin)

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        worth = state.troop(unit).price(unit.figures)
        yield Suggestion(Use(unit.id, self.key), f"{unit.name}: work on the abatis", worth)


def finish_work(play: Play) -> None:
    """At the end of a turn, counts the work in each breach."""
    castle = castle_of(play.state)
    for name in [structure.id for structure in castle.structures.values() if structure.fallen]:
        state, breach = play.state, play.state.structure(name)
        done, set_to_work = state.get(counters.WORK_DONE.of(name)), state.get(counters.WORKERS.of(name))
        party = [
            unit for unit in state.units.values() if unit.get(counters.AT_WORK) == (name, state.clock.turn)
        ]
        left = sum(unit.figures for unit in party if not (state.foes(unit) or unit.routed))
        worked = left >= (set_to_work if breach.has_abatis else NUMBERS.work_party) > 0
        undone = not worked if breach.has_abatis else bool(_attackers_in(state, breach))
        side = state.setup.siege.holder.other if breach.has_abatis else state.setup.siege.holder
        play.set(counters.WORKERS.of(name), 0)
        if undone:
            play.set(counters.WORK_DONE.of(name), 0)
            if done or set_to_work:
                play.tell(side, f"The work on the abatis in {breach.name} is lost")
        elif worked:
            _count_a_turn(play, side, breach, done + 1)


def _count_a_turn(play: Play, side: Side, breach: Structure, turns: int) -> None:
    state, done = play.state, counters.WORK_DONE.of(breach.id)
    in_the_way = not breach.has_abatis and standing_in(state, castle_of(state).abatis_of(breach))
    if turns < NUMBERS.work_turns or in_the_way:
        play.set(done, min(turns, NUMBERS.work_turns - 1))
        return
    play.set(done, 0)
    if breach.has_abatis:
        destroy(play, side, breach.id, "is pulled down")
    else:
        was = state.setup.terrain.castle_state
        blocked = SetCastle(replace(was, blocked=(*was.blocked, breach.id)))
        play.tell(side, f"An abatis now blocks the breach in {breach.name}", blocked)
