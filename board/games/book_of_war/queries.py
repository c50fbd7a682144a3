"""Reading the state in Book of War's terms: troops, weather, ground and pace."""

from collections.abc import Callable
from functools import cache, lru_cache

from msgspec.structs import replace

from board.engine.assault.crews import move_with_equipment, why_too_few
from board.engine.counters import Cumulative, Value
from board.engine.state import State, Unit, once_a_position
from board.games.book_of_war import counters
from board.table.march import Pace
from board.table.obstacles import Obstacles
from board.table.sight import SightRules
from board.table.terrain import MASONRY, Ground
from rules import words
from rules.book_of_war.effects import Combatant
from rules.book_of_war.numbers import FAIR, GOING, NUMBERS, Edition, GroundPrice, Weather
from rules.book_of_war.troops import BookOfWarTroop, price_of, rank_count, weather_price
from rules.profiles import Profile

IMPASSABLE = frozenset(kind for kind, going in GOING.items() if going.price is None)
KEPT_OFF_WALLS = IMPASSABLE | MASONRY
PLAIN = frozenset({"mounted", "pikes", "split-move"})
SIGHT = SightRules(
    dense=frozenset(kind for kind, going in GOING.items() if going.sight == "dense"),
    depth=NUMBERS.dense_depth,
    solid=frozenset(kind for kind, going in GOING.items() if going.sight == "solid"),
)


def as_troops(troop: Profile) -> BookOfWarTroop:
    assert isinstance(troop, BookOfWarTroop)
    return troop


def troops_of(state: State, unit: Unit) -> BookOfWarTroop:
    troops = state.setup.troops[unit.troop]
    assert isinstance(troops, BookOfWarTroop)
    return troops


@once_a_position
def body_of(state: State, unit: Unit) -> Combatant:
    """A unit as the rules see it."""
    ranks = rank_count(unit.block.in_ranks, unit.block.files)
    troops, led = troops_of(state, unit), unit.leader is not None
    return Combatant(
        unit.id,
        unit.name,
        troops,
        unit.figures,
        unit.hits,
        unit.lost,
        unit.routed,
        led,
        ranks,
        unit.block.files,
        unit.mustered,
    )


def does(state: State, unit: Unit, predicate: str) -> str:
    """The unit's name, and a verb that agrees with it."""
    return state.subject(unit).does(predicate)


def members(unit: Unit) -> list[Unit]:
    """A unit and any solo embedded in it."""
    return [unit, unit.leader] if unit.leader else [unit]


def member_body(state: State, unit: Unit, member: Unit) -> Combatant:
    """A unit or its leader as the rules see it. A leader's dice are rolled in his unit's name."""
    body = body_of(state, member)
    return body if member is unit else body._replace(id=unit.id)


def may_have_powers(state: State, unit: Unit) -> bool:
    """False for plain troops, which spares asking each power about them."""
    troops = troops_of(state, unit)
    return bool(troops.solo or unit.leader) or not PLAIN.issuperset(troops.ability_words)


def added_to_member(unit: Unit, member: Unit, counter: Cumulative[Value], more: Value) -> Unit:
    """The unit, after adding to a counter on one of its members: itself or its leader."""
    if unit.leader and unit.leader.id == member.id:
        return replace(unit, leader=unit.leader.add(counter, more))
    return unit.add(counter, more)


def uses_left(state: State, member: Unit, word: str) -> int:
    ability = troops_of(state, member).ability(word)
    return ability.uses - member.get(counters.USED).get(word, 0) if ability else 0


def edition_of(state: State) -> Edition:
    return as_troops(next(iter(state.setup.troops.values()))).edition


def weather_of(state: State) -> Weather:
    name = state.get(counters.WEATHER)
    return edition_of(state).weather(name) if name else FAIR


def weather_words(weather: Weather) -> str:
    """The weather's name and its effects."""
    effects = ["slow going"] if weather.bad else []
    if weather.stops_shooting:
        effects.append("no shooting")
    elif weather.shooting:
        effects.append(f"{words.signed(weather.shooting)} to shoot")
    return f"{weather.name}: {', and '.join(effects)}" if effects else weather.name


def going_of(state: State, unit: Unit) -> GroundPrice:
    return GOING[state.survey.ground_at(unit.block.footing)]


def height_of(state: State, unit: Unit) -> int:
    return state.survey.height_at(unit.block.footing)


def on_open_ground(state: State, unit: Unit) -> bool:
    return going_of(state, unit).open and not height_of(state, unit)


def barred(troop: Profile) -> frozenset[str]:
    """Only man-sized figures on foot go up on walls, unless they fly."""
    return IMPASSABLE if troop.man_sized or as_troops(troop).has("flight") else KEPT_OFF_WALLS


def field_of(state: State, unit: Unit) -> Obstacles:
    return state.field(unit, barred(state.troop(unit)))


def flies(state: State, unit: Unit) -> bool:
    return troops_of(state, unit).has("flight") and (unit.leader is None or flies(state, unit.leader))


def move_of(state: State, unit: Unit) -> float:
    """The inches of a full move. A unit and its leader go at the slower rate."""
    profiles, aloft = [troops_of(state, member) for member in members(unit)], flies(state, unit)
    return min([profile.amount("flight") if aloft else profile.move for profile in profiles])


def hurried(state: State, unit: Unit, member: Unit) -> bool:
    """Whether a unit, or its leader, has made more than half a move."""
    if member.id == unit.id:
        return unit.spent > move_of(state, unit) / 2 + 1e-6
    return unit.spent + member.spent > move_of(state, member) / 2 + 1e-6


@lru_cache(maxsize=256)
def _prices(troops: BookOfWarTroop, weather: Weather, aloft: bool) -> Callable[[Ground, bool], float]:
    return cache(
        lambda kind, uphill: weather_price(weather) if aloft else price_of(kind, uphill, troops, weather)
    )


@once_a_position
def pace_of(state: State, unit: Unit) -> Pace:
    """What a unit has left to move, and what moving costs. A leader's walk to join it counts too."""
    troops, weather = troops_of(state, unit), weather_of(state)
    move, aloft = move_with_equipment(state, unit, move_of(state, unit)), flies(state, unit)
    return Pace(
        left=max(0.0, move - sum(member.spent for member in members(unit))),
        price=_prices(troops, weather, aloft),
        facing=0 if aloft else move * NUMBERS.facing_share,
        sidestep=1 if aloft else NUMBERS.sidestep_price,
        least=0 if unit.spent else NUMBERS.least_move,
        reach=troops.reach,
    )


def why_halted(state: State, unit: Unit) -> str | None:
    if unit.routed:
        return state.say(unit, "{name} {are} routing, and {take} no orders until {they} {rally}.")
    if unit.get(counters.CHARGED):
        return does(state, unit, "have charged, which ends the move.")
    return why_too_few(state, unit)


def refreshed(unit: Unit) -> Unit:
    """The unit ready for a new turn."""
    return replace(
        counters.DECLARED.after_turn(unit), spent=0.0, leader=unit.leader and refreshed(unit.leader)
    )
