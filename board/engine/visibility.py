"""What a side may know: its view of the table, who sees an event, and hidden units coming to light.

Whatever is drawn, printed, asked or refused is made from what this module gives out. A viewer is given
as the sides whose secrets are kept from it: the enemy for a player, and both for an onlooker.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from typing import Protocol

from msgspec.structs import replace

from board.engine.counters import SECRET, Marker
from board.engine.events import Change, Event, Put, Remove
from board.engine.orders import EndPhase
from board.engine.state import Asking, Effect, Question, Setup, State, Unit
from board.table.contact import CLOSE, distance
from board.table.sides import Side


def secrets_of(state: State, side: Side) -> set[object]:
    """What a side keeps from the other: its secret forces, and its marks and orders."""
    marks = (marker.kind for marker in state.markers if _is_kept_by(marker, side))
    return {*secret_forces_of(state, side), *marks}


def secret_forces_of(state: State, side: Side) -> set[object]:
    """The secrets that might give a side an attack: hidden units, illusions, reserves and spells."""
    units = [unit.id for unit in state.units.values() if (unit.hidden or unit.phantom) and unit.side is side]
    spells = [(effect.use, effect.since) for effect in state.effects if effect.secret and effect.side is side]
    reserves = [reserve.unit.id for reserve in state.reserves if reserve.unit.side is side]
    return {*units, *reserves, *spells}


def _is_kept_by(marker: Marker, side: Side) -> bool:
    return marker.kind.startswith(SECRET) and marker.kind.endswith(f"/{side}")


def has_secrets(state: State) -> bool:
    return any(secrets_of(state, side) for side in Side)


def hidden_from(state: State, side: Side) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.hidden and unit.side is not side]


def never_seen(state: State) -> list[Unit]:
    """The reserves and the ambushers, of both sides."""
    ambushers = [unit for unit in state.units.values() if unit.in_ambush and unit.hidden]
    return [*(reserve.unit for reserve in state.reserves), *ambushers]


# The table


def view_of(state: State, side: Side | None = None) -> State:
    """The table as a side knows it, on which orders can be tried. With no side, all but the dice to come."""
    view = replace(state, seed=None, before=None, rolls_made={})
    if side and state.asking:
        view = replace(view, asking=_asking_as_seen(state, state.asking, side))
    if side and side.other in state.briefings:
        view = replace(view, briefings={own: text for own, text in state.briefings.items() if own is side})
    if side is None or not secrets_of(state, side.other):
        view.share_measurements(state)
        return view
    hidden = {unit.id for unit in hidden_from(state, side)}
    reserves = tuple(reserve for reserve in state.reserves if reserve.unit.side is side)
    troops_hidden = len(reserves) < len(state.reserves) or any(
        not state.units[name].phantom for name in hidden
    )
    effects = (_effect_as_seen(effect, side, hidden) for effect in state.effects)
    return replace(
        view,
        setup=_setup_as_seen(state, side),
        units={
            name: unit if unit.side is side else _disguised(unit)
            for name, unit in state.units.items()
            if name not in hidden
        },
        markers=tuple(
            marker
            for marker in state.markers
            if marker.kind not in hidden and not _is_kept_by(marker, side.other)
        ),
        engagements=tuple(
            fight for fight in state.engagements if hidden.isdisjoint((fight.attacker, fight.defender))
        ),
        effects=tuple(effect for effect in effects if effect),
        equipment={
            name: piece.without(hidden)
            for name, piece in state.equipment.items()
            if piece.carrier not in hidden
        },
        reserves=reserves,
        written={name: order for name, order in state.written.items() if state.units[name].side is side},
        partly_hidden=(*state.partly_hidden, side.other) if troops_hidden else state.partly_hidden,
    )


def public_view(state: State) -> State:
    """What both sides know, which is what an onlooker sees."""
    return view_of(view_of(state, Side.RED), Side.BLUE)


def _setup_as_seen(state: State, side: Side) -> Setup:
    """Without the troop types of which the enemy has yet to show a unit."""
    setup = state.setup
    waiting = Counter(unit.troop for unit in never_seen(state) if unit.side is not side)
    secret = {key for key, count in setup.unseen_types.items() if waiting[key] == count}
    if not secret:
        return setup
    seen = replace(
        setup,
        troops={key: troop for key, troop in setup.troops.items() if key not in secret},
        unseen_types={key: count for key, count in setup.unseen_types.items() if key not in secret},
    )
    # The same rules must be in force on the view as on the table.
    seen.__dict__["has_creatures"] = setup.has_creatures
    return seen if seen.troops else setup


def _disguised(unit: Unit) -> Unit:
    return replace(unit, phantom=False) if unit.phantom else unit


def _asking_as_seen(state: State, asking: Asking, side: Side) -> Asking:
    """Without the order that is held up. Of the other side's question, only whose it is."""
    question = asking.question
    open_roll = question.roll is not None and not is_about_hidden_unit(state, question)
    if question.side is not side and not open_roll:
        question = Question(question.side, kind="", text="")
    return Asking(question, EndPhase(), answers=(), told=0)


def _effect_as_seen(effect: Effect, side: Side, hidden: set[str]) -> Effect | None:
    if effect.side is side:
        return effect
    if effect.secret or not hidden.isdisjoint(effect.targets):
        return None
    if effect.use.unit not in hidden:
        return effect
    aimed = effect.use.at is not None  # otherwise it lies where its caster is
    return replace(
        effect, use=replace(effect.use, unit=""), pose=effect.pose if aimed else None, caster_unknown=True
    )


def as_set_up(opening: State, begun: State) -> State:
    """A scenario's opening, with those units hidden that are so as soon as the battle has begun."""
    hidden = {name: unit for name, unit in begun.units.items() if unit.hidden}
    return replace(opening, units=opening.units | hidden) if hidden else opening


def as_mustered(opening: State, now: State, kept_by: Collection[Side]) -> State:
    """The opening, without the reserves and ambushers that a viewer has yet to see. It is for counting."""
    unseen = {unit.id for unit in never_seen(now) if unit.side in kept_by}
    if not unseen:
        return opening
    return replace(
        opening,
        units={name: unit for name, unit in opening.units.items() if name not in unseen},
        reserves=tuple(reserve for reserve in opening.reserves if reserve.unit.id not in unseen),
    )


class LastSeen:
    """The units that have gone out of a viewer's sight, each as it was. They count as hidden, not lost."""

    def __init__(self, opening: State, kept_by: Collection[Side]) -> None:
        self._kept_by = kept_by
        self._in_sight = {name: unit for name, unit in opening.units.items() if not self._is_hidden(unit)}
        self._out_of_sight: dict[str, Unit] = {}

    def _is_hidden(self, unit: Unit) -> bool:
        return unit.hidden and unit.side in self._kept_by

    def after(self, events: Iterable[Event]) -> "LastSeen":
        later = copy(self)
        later._in_sight, later._out_of_sight = dict(self._in_sight), dict(self._out_of_sight)
        for event in events:
            later._follow(event.changes)
        return later

    def _follow(self, changes: Iterable[Change]) -> None:
        for change in changes:
            match change:
                case Put(unit) if self._is_hidden(unit):
                    if unit.id in self._in_sight:
                        self._out_of_sight[unit.id] = _disguised(self._in_sight.pop(unit.id))
                case Put(unit):
                    self._in_sight[unit.id] = unit
                    self._out_of_sight.pop(unit.id, None)
                    if unit.leader:
                        self._out_of_sight.pop(unit.leader.id, None)
                case Remove(name):
                    self._in_sight.pop(name, None)

    def added_to(self, view: State) -> State:
        """The view with these units put back. It is for counting points, not for drawing."""
        return replace(view, units=self._out_of_sight | view.units) if self._out_of_sight else view


# Events and questions


def keeper_of(state: State, changes: Iterable[Change]) -> Side | None:
    """The side whose secret an event is, if it changes only units that are hidden before and after."""
    units = [change.unit for change in changes if isinstance(change, Put)]
    unseen = all(unit.hidden and state.units.get(unit.id, unit).hidden for unit in units)
    return units[0].side if units and unseen else None


def can_see(event: Event, kept_by: Collection[Side]) -> bool:
    return event.secret not in kept_by


def as_seen(event: Event, kept_by: Collection[Side]) -> Event:
    """An event for playing back. A secret one keeps only its changes, which a view then hides."""
    return event if can_see(event, kept_by) else Event(changes=event.changes)


def is_about_hidden_unit(state: State, question: Question) -> bool:
    unit = state.units.get(question.unit or "")
    return unit is not None and unit.hidden


def would_betray(state: State, question: Question, in_hand: Side | None) -> bool:
    """Whether to pause for a question would tell of a hidden unit. `in_hand` is the side giving orders."""
    return question.side is not in_hand and is_about_hidden_unit(state, question)


def reason_would_betray(reason: str, side: Side, states: Sequence[State], events: Iterable[Event]) -> bool:
    """Whether a side's reason for an order must be kept from the enemy. `states` are before and after it."""
    names = (unit.name for state in states for unit in hidden_from(state, side.other))
    return any(event.secret for event in events) or any(name in reason for name in names)


# Coming to light


class Narrator(Protocol):
    """The part of a `Play` that revealing needs."""

    def tell(self, side: Side | None, headline: str, *changes: Change, outcome: str = "") -> None: ...


def is_routine_sighting(event: Event) -> bool:
    """Whether an event says only that a unit came into sight or went out of it, with no reason to give."""
    return event.headline.startswith(("In sight: ", "Out of sight: ")) and not (event.outcome or event.rolls)


def reveal(play: Narrator, unit: Unit, how: str = "") -> None:
    play.tell(unit.side, f"In sight: {unit.name}", Put(replace(unit, hidden=False)), outcome=how)


def is_touched(state: State, unit: Unit) -> bool:
    """Whether an enemy has walked into a unit, or it into an enemy."""
    near = (state.units[name] for name in state.base_index.within(unit.block.bounds(2 * CLOSE)))
    return any(
        other.side is not unit.side and distance(unit.block, other.block) <= 2 * CLOSE for other in near
    )


def hidden_one_by_one(state: State, side: Side, seeker: str) -> Iterable[tuple[Unit, State]]:
    """Each unit that is hidden from a side, nearest a seeker first, on a table with no further one.

    The first of these tables on which an order fails names the unit that is in its way.
    """
    seekers = [state.units[seeker]] if seeker in state.units else state.army(side)

    def remoteness(unit: Unit) -> float:
        return min((distance(unit.block, other.block) for other in seekers), default=math.inf)

    hidden = sorted(hidden_from(state, side), key=remoteness)
    for count, unit in enumerate(hidden, start=1):
        further = {other.id for other in hidden[count:]}
        units = {name: other for name, other in state.units.items() if name not in further}
        yield unit, replace(state, units=units)
