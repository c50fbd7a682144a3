"""Where a unit may go, and what it pays for ground and for turning."""

import shapely

from board.engine.assault.crews import move_with_equipment
from board.engine.state import State, Unit, once_a_position
from board.games.chainmail import counters, hooks
from board.games.chainmail.queries import as_troops, troops_of
from board.table.block import Block
from board.table.obstacles import Obstacles
from board.table.pace import ROADS, Drill, Pace
from board.table.sight import SightRules
from board.table.terrain import MASONRY, RAMPARTS, Ground
from rules.chainmail.numbers import GOING, MANEUVERS, NUMBERS
from rules.chainmail.troops import ChainmailTroop
from rules.profiles import Profile
from rules.siege.numbers import NUMBERS as SIEGE

TURNS = (45, MANEUVERS["oblique_45"]), (90, MANEUVERS["face_90"]), (180, MANEUVERS["about_face_180"])
NO_CHARGE = 1e6
"""The price of an inch that a charge cannot cross."""
SIGHT = SightRules(
    dense=frozenset(kind for kind, going in GOING.items() if going.sight == "dense"),
    depth=NUMBERS.wood_edge,
    solid=frozenset(kind for kind, going in GOING.items() if going.sight == "solid"),
)


def _barred_to(*whom: str) -> frozenset[str]:
    return frozenset(kind for kind, going in GOING.items() if going.barred_to in whom)


IMPASSABLE, THICKETS, TO_WHEELS = (
    _barred_to("all"),
    _barred_to("formed"),
    _barred_to("all", "formed", "engines"),
)


def barred(troop: Profile) -> frozenset[str]:
    """In any formation."""
    troops = as_troops(troop)
    return (TO_WHEELS if troops.wheeled else IMPASSABLE) | heights_barred(troops)


def heights_barred(troops: ChainmailTroop) -> frozenset[str]:
    """Only man-sized figures on foot go up on walls. An engine may be set up on a tower, and a flier land."""
    nature = troops.creature_traits
    if troops.engine:
        return RAMPARTS
    grounded = troops.wheeled or not troops.man_sized
    return MASONRY | {Ground.STAIRS} if grounded and not nature.fly else frozenset()


def in_thicket(state: State, block: Block) -> bool:
    if not state.survey.any_within(block.extent, THICKETS):
        return False
    woods = state.survey.area(THICKETS)
    return any(woods.intersects(shapely.polygons(part.shrunk(0.01).outline)) for part in block.parts)


@once_a_position
def field_of(state: State, unit: Unit) -> Obstacles:
    """Formed troops that have been driven into a wood may find their way out. Monsters keep no ranks."""
    loose = unit.block.spread or troops_of(state, unit).creature_traits.row or in_thicket(state, unit.block)
    return state.field(unit, barred(state.troop(unit)) | (frozenset() if loose else THICKETS))


def _slowness(state: State, unit: Unit) -> float:
    speed = NUMBERS.square_speed if unit.block.outward else 1.0
    return 1 / (speed * (NUMBERS.mud_speed if state.get(counters.MUD) else 1))


def pace_for(state: State, unit: Unit, inches: float, road: float = 0.0, control: float = 0.0) -> Pace:
    troops, slowness = troops_of(state, unit), _slowness(state, unit)

    def price(ground: Ground, uphill: bool) -> float:
        return slowness * (GOING[ground].cost_per_inch if uphill or ground is not Ground.HILL else 1)

    speed = hooks.speed_of(state, unit)
    move = move_with_equipment(state, unit, troops.move)
    share = 0 if unit.get(counters.RALLIED) else move * speed * troops.training
    drill = Drill(
        turns=tuple((degrees, moves * share) for degrees, moves in TURNS),
        turned=unit.get(counters.TURNED),
        fees={
            Ground(kind): min(rule.crossing, troops.move * speed)
            for kind, rule in GOING.items()
            if rule.crossing
        },
        road=road,
        control=control,
    )
    sidestep = SIEGE.along_wall if state.level_of(unit) else 0
    return Pace(left=max(0.0, inches), price=price, facing=0, sidestep=sidestep, drill=drill)


@once_a_position
def pace_of(state: State, unit: Unit) -> Pace:
    troops = troops_of(state, unit)
    on_road = not unit.get(counters.OFF_ROAD) and state.survey.ground_at(unit.block.pose.point) in ROADS
    most = unit.get(counters.SPLIT) or move_with_equipment(state, unit, troops.move)
    road = troops.road_bonus if on_road and most == troops.move and not unit.get(counters.SPLIT) else 0.0
    return pace_for(
        state, unit, (most + road) * hooks.speed_of(state, unit) - unit.spent, road, NUMBERS.control
    )


@once_a_position
def charge_pace(state: State, unit: Unit) -> Pace:
    slowness = _slowness(state, unit)

    def price(ground: Ground, uphill: bool) -> float:
        downhill = ground is Ground.HILL and not uphill
        return slowness if GOING[ground].charge_allowed or downhill else NO_CHARGE

    drill = Drill(turns=((NUMBERS.charge_bend, 0.0),), control=NUMBERS.control)
    left = max(0.0, troops_of(state, unit).charge * hooks.speed_of(state, unit) - unit.spent)
    return Pace(left=left, price=price, facing=0, sidestep=0, drill=drill)
