"""Where a draft's units stand. Unlike a battle's opening, it can be laid out while it is still wrong."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from board.engine.assault.issuing import issued
from board.engine.events import changed
from board.engine.orders import Refusal
from board.engine.setting_up import Recruits
from board.engine.siege.damage import with_damage
from board.engine.state import Objective, Setup, State, Unit
from board.files.scenario_objectives import for_armies
from board.files.scenarios import Scenario
from board.table.block import Block
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import Terrain
from board.table.zones import line_up, with_zones
from rules.siege.equipment import Equipment

UnitKey = tuple[Side, int]
"""A side, and a place in its list."""


def terrain_of(scenario: Scenario) -> Terrain:
    assert isinstance(scenario.table, Terrain), "a draft's terrain has been rolled"
    return scenario.table


def zoned_terrain(scenario: Scenario) -> Terrain:
    """With the usual set-up zone for a side that has none of its own."""
    return with_zones(terrain_of(scenario), scenario.referee.zone_depth)


def block_of(scenario: Scenario, unit: Recruits) -> Block:
    troop, figures = unit.troop, unit.figures
    spacing = troop.elbow_room if figures > 1 else 0.0
    base = troop.base_size[0] + spacing, troop.base_size[1] + spacing
    return Block(
        unit.pose or Pose(0, 0), figures, scenario.referee.files_of(troop, figures, unit.files), base
    )


def blocks_of(scenario: Scenario) -> dict[UnitKey, Block]:
    """Each unit in its place, or lined up in its zone, unless it comes by an edge or has no room."""
    units = {(side, place): unit for side in Side for place, unit in enumerate(scenario.armies[side].units)}
    blocks = {key: block_of(scenario, unit) for key, unit in units.items() if unit.pose}
    for side in Side:
        waiting = [key for key in units if key[0] is side and not (units[key].pose or units[key].arrival)]
        if not waiting:
            continue
        barred = frozenset[str]().union(*(scenario.referee.barred(units[key].troop) for key in waiting))
        shapes = [block_of(scenario, units[key]) for key in waiting]
        if placed := line_up(zoned_terrain(scenario), side, shapes, list(blocks.values()), barred):
            blocks |= dict(zip(waiting, placed, strict=True))
    return blocks


def _with_units(scenario: Scenario) -> Iterator[Objective]:
    """The objectives that can be drawn: any unit that one names must exist."""
    armies = {side: army.units for side, army in scenario.armies.items()}
    for objective in scenario.objectives:
        with suppress(Refusal):
            yield for_armies(objective, armies)


def preview_of(scenario: Scenario, blocks: dict[UnitKey, Block]) -> State:
    """A position that is fit to draw, though perhaps not to play."""
    referee, troops = scenario.referee, {}
    units: dict[str, Unit] = {}
    issues: list[tuple[Unit, list[Unit], Equipment]] = []
    for (side, place), block in blocks.items():
        recruits = scenario.armies[side].units[place]
        troop = troops[recruits.troop.name] = recruits.troop
        whole = Unit(
            f"{side}-{place + 1}", side, recruits.name or troop.unit_name, troop.name, block.figures, block
        )
        faint = recruits.hidden or recruits.arrival is not None
        mustered = [replace(unit, hidden=faint) for unit in referee.formation.mustered(whole, troop)]
        units |= {unit.id: unit for unit in mustered}
        issues.append((whole, mustered, recruits.equipment))
    terrain, markers = with_damage(terrain_of(scenario), ())
    with suppress(Refusal):
        terrain, markers = with_damage(terrain, scenario.damage)
    setup = Setup(
        rules=referee.name,
        title=scenario.title,
        terrain=terrain,
        siege=scenario.siege,
        troops=troops,
        options={option.key: next(iter(option.choices)) for option in referee.options}
        | dict(scenario.options),
        armies={side: army.name for side, army in scenario.armies.items()},
        turn_limit=scenario.turn_limit,
        objectives=tuple(_with_units(scenario)),
    )
    equipping = [change for issue in issues for change in issued(*issue)]
    return changed(State(setup, None, units, markers=markers), equipping)
