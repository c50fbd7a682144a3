"""What a draft can start from: a table, a scenario, or a battle's present position."""

from collections.abc import Iterator

from msgspec.structs import replace

from board.armies.siege_train import with_equipment
from board.engine.games import referee_of
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.engine.siege.damage import strength_of
from board.engine.state import Reserve, State, Unit
from board.files.armies import Army
from board.files.muster_rolls import with_roll_fitted
from board.files.scenarios import Scenario
from board.table.geometry import Point
from board.table.shaping import feature_at, with_works
from board.table.sides import Side
from board.table.terrain import CastleState, Terrain

TITLE = "My battle"


def no_armies(referee: Referee) -> dict[Side, Army]:
    return {side: Army(side.label, referee, ()) for side in Side}


def blank(referee: Referee) -> Scenario:
    return Scenario(TITLE, referee, Terrain(TITLE, *referee.table_size), no_armies(referee))


def from_scenario(scenario: Scenario, seed: int) -> Scenario:
    """With its terrain rolled, if it has no map."""
    table = scenario.table
    terrain = table if isinstance(table, Terrain) else scenario.referee.random_terrain(*table, seed)
    return scenario._replace(table=terrain, source="", warnings=())


def _as_a_map(view: State) -> Terrain:
    """The table with each gate as it now stands. Its breaches are left to the scenario's damage."""
    terrain = replace(view.setup.terrain, castle_state=CastleState())
    for name in view.setup.terrain.castle_state.gates_worked:
        gate = view.structure(name)
        terrain = with_works(terrain, feature_at(terrain, gate.inside), open=gate.is_open)
    return terrain


def _damage(view: State) -> Iterator[tuple[Point, int]]:
    for structure in view.survey.castle.structures.values() if view.survey.castle else ():
        left = 0 if structure.fallen else strength_of(view, structure)
        if points := structure.defense - structure.damage - left:
            yield structure.inside, points


def from_position(view: State) -> Scenario:
    """The units where they stand, at their present strength, and rested. Magic's own are left out."""
    referee, setup = referee_of(view), view.setup

    def recruits(unit: Unit) -> list[Recruits]:
        troop, block = view.troop(unit), unit.block
        if unit.phantom or troop in referee.conjured:
            return []
        name = None if unit.name == troop.unit_name else unit.name
        files = min(block.files, unit.figures)
        found = [Recruits(troop, unit.figures, files, name, block.pose, hidden=unit.in_ambush)]
        found[0] = with_roll_fitted(found[0]._replace(muster_roll=unit.muster_roll))
        carried = [piece.kind for piece in view.equipment.values() if piece.carrier == unit.id]
        found[0] = with_equipment(referee, found[0], carried)
        if unit.leader:  # he has no place of his own, and so sets up in the zone
            found.append(
                Recruits(
                    view.troop(unit.leader), 1, name=unit.leader.name, muster_roll=unit.leader.muster_roll
                )
            )
        return found

    def reinforcement(reserve: Reserve) -> Recruits:
        turn = max(1, reserve.arrival.turn - max(0, view.clock.turn - 1))
        pose = None if reserve.arrival.edge else reserve.unit.block.pose
        arrival = replace(reserve.arrival, turn=turn)
        return recruits(reserve.unit)[0]._replace(pose=pose, arrival=arrival, equipment=reserve.equipment)

    armies = {}
    for side in Side:
        units = [each for unit in view.army(side) for each in recruits(unit)]
        units += [reinforcement(reserve) for reserve in view.reserves if reserve.unit.side is side]
        armies[side] = Army(setup.armies[side], referee, tuple(units))
    return Scenario(
        f"{setup.title}, turn {view.clock.turn}",
        referee,
        _as_a_map(view),
        armies,
        setup.options,
        setup.turn_limit,
        setup.victory,
        view.clock.first,
        objectives=tuple(replace(objective, unit="") for objective in setup.objectives),
        briefing=setup.briefing,
        briefings=view.briefings,
        siege=setup.siege,
        damage=tuple(_damage(view)),
    )
