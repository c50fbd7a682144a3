"""Measuring melees: which units make up each, and which figures strike whom."""

from collections import Counter
from collections.abc import Sequence

from board.engine.movement.engagements import engagement_of, fighters
from board.engine.state import Engagement, State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.mass.resolve.blows import terms_of
from board.games.chainmail.queries import attackers_in, attacks_in, body_of, edge_of, troops_of
from board.table.block import Arc
from board.table.contact import Touch
from board.table.geometry import Point
from board.table.sides import Side
from rules.chainmail import melee, odds
from rules.chainmail.melee import Blow, Contact, Edge
from rules.fantasy import combat
from rules.forecast import Forecast
from rules.pools import Line


def melee_of(state: State, name: str) -> list[Unit]:
    """Every unit that a chain of contacts links to one."""
    found = [name]
    for member in found:
        found += [foe.id for foe in state.foes(state.units[member]) if foe.id not in found]
    return [unit for unit in state.units.values() if unit.id in found]


def waiting(state: State, units: Sequence[Unit] | None = None) -> list[Engagement]:
    """The contacts, among some units or all, that have not been fought this turn."""
    names = state.units.keys() if units is None else {unit.id for unit in units}
    return [
        engagement
        for engagement in state.engagements
        if engagement.fought != state.clock.turn and engagement.attacker in names
    ]


def chargers_in(state: State, fight: Engagement) -> list[str]:
    """Those that have charged into a melee that is yet to be fought."""
    fresh = [] if fight.rounds else attackers_in(fight)
    return [name for name in fresh if state.units[name].get(counters.CHARGING)]


def charges(state: State, units: Sequence[Unit]) -> list[Contact]:
    """The charges that have yet to be stood against, each on the edge that most of its figures touch."""
    found = []
    for fight in waiting(state, units):
        chargers = chargers_in(state, fight)
        for name, enemy in attacks_in(fight):
            charger, target = state.units[name], state.units[enemy]
            if name in chargers and not target.routed and name not in target.get(counters.FACED_CHARGE):
                sides = Counter(touch.enemy_side for touch in fighters(state, charger, target))
                edge = edge_of(target, sides.most_common(1)[0][0])
                bodies = body_of(state, charger), body_of(state, target)
                found.append(Contact(*bodies, 0, edge, both_charging=enemy in chargers))
    return found


def _opponents(state: State, unit: Unit) -> dict[int, tuple[str, Edge]]:
    """For each figure that strikes, its enemy and the edge struck. It fights to its front if it can."""
    if unit.routed:
        return {}
    fresh = [foe for foe in state.foes(unit) if engagement_of(state, unit, foe) in waiting(state)]
    options = [(touch, foe) for foe in fresh for touch in fighters(state, unit, foe)]
    options = [(touch, foe) for touch, foe in options if not hooks.shielded(state, foe, unit)]
    found: dict[int, tuple[str, Edge]] = {}
    fantastic = troops_of(state, unit).creature_traits.fantastic

    def keenness(option: tuple[Touch, Unit]) -> tuple[bool, bool]:
        return fantastic and bool(troops_of(state, option[1]).creature_traits.row), option[
            0
        ].own_side is Arc.FRONT

    for touch, foe in sorted(options, key=keenness):
        if troops_of(state, foe).creature_traits.fantastic or (fantastic and touch.own_side is not Arc.FRONT):
            found[touch.figure] = foe.id, "front"  # a fantastic figure has no flank or rear
        elif touch.own_side is Arc.FRONT or unit.block.outward:
            found[touch.figure] = foe.id, "rear" if foe.routed else edge_of(foe, touch.enemy_side)
        elif touch.own_side is not Arc.REAR:
            found[touch.figure] = foe.id, "rear" if foe.routed else "front"
    return found


def contacts_of(state: State, unit: Unit) -> list[Contact]:
    body, found = body_of(state, unit), []
    halted = not (unit.get(counters.MOVED) or unit.get(counters.UNDER_WAY))
    for (name, edge), figures in Counter(_opponents(state, unit).values()).items():
        foe = state.units[name]
        if (fight := engagement_of(state, unit, foe)) and not hooks.parted(state, unit, foe):
            attacking = unit.id in attackers_in(fight)
            impetus, standing = unit.id in chargers_in(state, fight), halted and not fight.rounds
            found.append(
                Contact(
                    body, body_of(state, foe), figures, edge, attacking, impetus, standing, not fight.rounds
                )
            )
    return found


def blows_in(state: State, units: Sequence[Unit]) -> list[Blow]:
    """The attackers' first."""
    contacts = [contact for unit in units for contact in contacts_of(state, unit)]
    contacts.sort(key=lambda contact: not contact.attacking)
    terms = terms_of(state)
    if any(troops_of(state, unit).nature for unit in units) or any(
        contact.striker.helpless or contact.striker.numb for contact in contacts
    ):
        return combat.blows(contacts, terms)
    return melee.blows(contacts, terms.per_unit)


def clash_points(state: State, blow: Blow) -> tuple[Point, ...]:
    unit, contact = state.units[blow.contact.striker.id], blow.contact
    struck = _opponents(state, unit).items()
    return tuple(
        unit.block.bases[figure].pose.point
        for figure, foe in struck
        if foe == (contact.target.id, contact.edge)
    )


def _called(units: Sequence[Unit], side: Side) -> str:
    own = [unit.name for unit in units if unit.side is side]
    unique = len(own) == 1 and sum(unit.name == own[0] for unit in units) == 1
    return own[0] if unique else f"{side.label}'s troops"


def melee_forecast(state: State, unit: Unit) -> Forecast:
    """The next round of a unit's melee, from its side's point of view."""
    units = melee_of(state, unit.id)
    own, enemy = (
        [body_of(state, other) for other in units if other.side is side]
        for side in (unit.side, unit.side.other)
    )
    names = _called(units, unit.side), _called(units, unit.side.other)
    title = " against ".join(names)
    fleeing = frozenset(other.id for other in units if other.routed)
    forecast = odds.melee_forecast(
        title, (own, enemy), names, blows_in(state, units), charges(state, units), fleeing
    )
    if state.setup.options.get("prisoners") == "on":
        return forecast._replace(lines=(*forecast.lines, Line("Not counted: any prisoners")))
    return forecast
