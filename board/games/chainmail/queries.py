"""Reading the state in Chainmail's terms: troops, options, weather, and the commander's reach."""

import math
from functools import lru_cache

from msgspec.structs import replace

from board.engine.state import Engagement, State, Unit
from board.games.chainmail import counters, hooks
from board.table.block import Arc
from board.table.contact import distance
from rules.chainmail.body import Body, Led
from rules.chainmail.melee import Edge
from rules.chainmail.numbers import NUMBERS
from rules.chainmail.prisoners import guards_for
from rules.chainmail.troops import ChainmailTroop
from rules.pools import Modifier
from rules.profiles import Profile

EDGES: dict[Arc, Edge] = {Arc.FRONT: "front", Arc.LEFT: "flank", Arc.RIGHT: "flank", Arc.REAR: "rear"}
HALT_TEMPLATES = {
    "have gone as far as they can": "{have} gone as far as {they} can",
    "have gone their own way": "{have} gone {their} own way",
    "are demanding their pay": "{are} demanding {their} pay",
    "are ignoring their orders": "{are} ignoring {their} orders",
}
"""The reasons for a halt, as a save holds them, in which more than the first word must agree."""


def as_troops(troop: Profile) -> ChainmailTroop:
    assert isinstance(troop, ChainmailTroop)
    return troop


def troops_of(state: State, unit: Unit) -> ChainmailTroop:
    """As the battle's house rules have them."""
    troops = as_troops(state.troop(unit))
    if troops.nature and state.setup.options.get("hero_hits") == "cumulative":
        return _with_hits_added_up(troops)
    return troops


@lru_cache(maxsize=256)
def _with_hits_added_up(troops: ChainmailTroop) -> ChainmailTroop:
    if troops.creature_traits.hit_rule != "simultaneous":
        return troops
    return replace(troops, nature=replace(troops.creature_traits, hit_rule="cumulative"))


def historical(state: State, unit: Unit, trait: str) -> bool:
    """Whether a unit has a trait that counts only with historical characteristics."""
    return state.setup.options.get("historical") == "on" and troops_of(state, unit).has(trait)


def weather_of(state: State) -> str:
    weather = state.get(counters.WEATHER)
    return weather.label if weather else "clear"


def commanded(state: State, unit: Unit) -> Unit | None:
    """The unit with which this one's commander rides."""
    return next((other for other in state.army(unit.side) if other.get(counters.COMMANDER)), None)


def led(state: State, unit: Unit) -> Led:
    if unit.get(counters.COMMANDER):
        return Led.WITH
    escort = commanded(state, unit)
    return Led.NEAR if escort and distance(unit.block, escort.block) <= NUMBERS.command_range else Led.AWAY


def is_hedgehog(state: State, unit: Unit) -> bool:
    drilled = troops_of(state, unit).has("swiss") or historical(state, unit, "scots")
    return drilled and unit.block.outward and unit.figures >= NUMBERS.hedgehog_figures


def _zeal(state: State, unit: Unit) -> tuple[Modifier, ...]:
    if historical(state, unit, "religious"):
        return (Modifier("Religious order", NUMBERS.religious_morale),)
    supported = historical(state, unit, "flemish") and any(
        troops_of(state, other).mounted and distance(unit.block, other.block) <= NUMBERS.flemish_support
        for other in state.army(unit.side)
    )
    return (Modifier("Horse in support", NUMBERS.flemish_morale),) if supported else ()


def standing(unit: Unit) -> int:
    """Figures that are hit, but not yet taken off, do not count."""
    life = unit.get(counters.LIFE)
    return int(unit.hits < life) if life else unit.figures - unit.hits


def life_per_hit(state: State, unit: Unit) -> int:
    """At 1:1, the life that one hit takes. It is more than 1 for a man with hit points."""
    return math.ceil(unit.get(counters.LIFE) / troops_of(state, unit).hits_to_kill)


def wounds_of(state: State, unit: Unit) -> int:
    """How many it has taken of the hits that kill a figure."""
    if not (life := unit.get(counters.LIFE)):
        return unit.get(counters.WOUNDS)
    return troops_of(state, unit).hits_to_kill - math.ceil((life - unit.hits) / life_per_hit(state, unit))


def prisoners_of(unit: Unit) -> int:
    return sum(unit.get(counters.PRISONERS).values())


def guards_of(unit: Unit) -> int:
    return guards_for(prisoners_of(unit))


def body_of(state: State, unit: Unit) -> Body:
    body = Body(
        id=unit.id,
        name=unit.name,
        troops=troops_of(state, unit),
        figures=standing(unit),
        mustered=unit.mustered,
        files=unit.block.files,
        open_order=unit.block.spread > 0,
        hedgehog=is_hedgehog(state, unit),
        tired=unit.get(counters.TIRED),
        tested=unit.get(counters.TESTED),
        led=led(state, unit),
        zeal=_zeal(state, unit),
        lapping=len(unit.block.laps),
        wounds=wounds_of(state, unit),
        aloft=unit.aloft,
        guards=guards_of(unit),
    )
    for hook in hooks.hooks_on(state, unit):
        body = hook.body(state, unit, body)
    return body


def edge_of(unit: Unit, side: Arc) -> Edge:
    """What it counts as to be attacked on one side."""
    edge = EDGES[Arc.FRONT if unit.block.outward else side]
    return "flank" if edge == "front" and unit.has(counters.CHANGING) else edge


def attacks_in(fight: Engagement) -> list[tuple[str, str]]:
    """Each attacker with its enemy. There are two only if they met on the move, under written orders."""
    attack = fight.attacker, fight.defender
    return [attack, attack[::-1]] if fight.get(counters.MUTUAL) else [attack]


def attackers_in(fight: Engagement) -> list[str]:
    return [attacker for attacker, _ in attacks_in(fight)]


def nearest_enemies(state: State, unit: Unit) -> list[Unit]:
    return sorted(state.enemies(unit), key=lambda enemy: distance(unit.block, enemy.block))


def halt_words(state: State, unit: Unit, reason: str) -> str:
    """The reason for which a unit is halted, as a phrase that agrees with it."""
    if template := HALT_TEMPLATES.get(reason):
        return state.say(unit, template)
    return state.subject(unit).phrase(reason)


def refreshed(unit: Unit) -> Unit:
    """The unit as it begins a turn, with its move and its attacks before it."""
    return replace(counters.DECLARED.after_turn(unit), spent=0.0)
