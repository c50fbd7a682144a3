"""Reading the state in Book of War's terms: troops, markers, weather, ground and pace."""

from enum import StrEnum

from msgspec.structs import replace

from board.engine.state import State, Unit
from board.table.field import Field
from board.table.march import Pace
from board.table.sight import SightRules
from rules.book_of_war.attack import Body
from rules.book_of_war.numbers import EDITIONS, FAIR, GOING, NUMBERS, Going, Weather
from rules.book_of_war.troops import Troops, price_of
from rules.profiles import Profile


class Mark(StrEnum):
    BEGAN_IN_MELEE = "began in melee"
    CHARGED = "charged"
    FILES_CHANGED = "files changed"
    ATTACKED = "attacked"
    STRUCK = "struck"
    """About the enemy that the pikes have struck this turn."""
    RAN = "ran"
    STUCK = "stuck"
    RALLIED = "rallied"
    WEATHER = "weather"
    """On the table, about the weather's name."""


FOR_ONE_TURN = frozenset({Mark.BEGAN_IN_MELEE, Mark.CHARGED, Mark.FILES_CHANGED, Mark.ATTACKED, Mark.STRUCK})
IMPASSABLE = frozenset(kind for kind, going in GOING.items() if going.price is None)
SIGHT = SightRules(
    dense=frozenset(kind for kind, going in GOING.items() if going.sight == "dense"),
    depth=NUMBERS.dense_depth,
    solid=frozenset(kind for kind, going in GOING.items() if going.sight == "solid"),
)


def as_troops(troop: Profile) -> Troops:
    assert isinstance(troop, Troops)
    return troop


def troops_of(state: State, unit: Unit) -> Troops:
    return as_troops(state.troop(unit))


def body_of(state: State, unit: Unit) -> Body:
    return Body(unit.id, unit.name, troops_of(state, unit), unit.figures, unit.hits, unit.lost, unit.routed)


def weather_of(state: State) -> Weather:
    marker = state.marker(Mark.WEATHER)
    return EDITIONS[2011].weather(marker.about) if marker else FAIR


def going_of(state: State, unit: Unit) -> Going:
    return GOING[state.survey.ground_at(unit.block.footing)]


def height_of(state: State, unit: Unit) -> int:
    return state.survey.height_at(unit.block.footing)


def on_open_ground(state: State, unit: Unit) -> bool:
    return going_of(state, unit).open and not height_of(state, unit)


def barred(troop: Profile) -> frozenset[str]:
    return IMPASSABLE


def field_of(state: State, unit: Unit) -> Field:
    return state.field(unit, IMPASSABLE)


def pace_of(state: State, unit: Unit) -> Pace:
    troops, weather = troops_of(state, unit), weather_of(state)
    return Pace(
        left=troops.move - unit.spent,
        price=lambda kind, uphill: price_of(kind, uphill, troops, weather),
        facing=troops.move * NUMBERS.facing_share,
        sidestep=NUMBERS.sidestep_price,
        least=0 if unit.spent else NUMBERS.least_move,
        reach=troops.reach,
    )


def refreshed(unit: Unit) -> Unit:
    return replace(unit.cleared(FOR_ONE_TURN), spent=0.0)
