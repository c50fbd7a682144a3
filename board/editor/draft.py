"""A scenario that is being edited: every change to it, with undo."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import shapely
from msgspec.structs import replace

from board import limits
from board.armies.random_army import usual_figures
from board.armies.siege_train import with_equipment, with_pieces
from board.editor.layout import UnitKey, blocks_of, preview_of, terrain_of
from board.editor.starts import no_armies
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.engine.state import Arrival, Objective
from board.files.armies import Army, check_size
from board.files.muster_rolls import with_roll_fitted
from board.files.my_types import renewed
from board.files.scenarios import Scenario
from board.files.units import TroopCatalogue
from board.table.block import Block
from board.table.castle.building import structures_in
from board.table.castle.laying_out import castle_grounds
from board.table.castle.structure import Structure
from board.table.errors import BadInput
from board.table.geometry import Bounds, Point, Pose
from board.table.sides import Side
from board.table.survey import survey
from board.table.terrain import Terrain, Zone, ring_of
from rules.profiles import Profile
from rules.siege.equipment import PieceKind

_Version = tuple[Scenario, Path | None]

LEAST_ZONE = 1.0
"""Inches each way."""
OBJECTIVE_RADIUS = 3.0


class ScenarioDraft:
    """It may be unplayable for a while: `problem` says why. A change past a limit raises BadInput."""

    def __init__(
        self, scenario: Scenario, changed: Callable[[], object] = lambda: None, source_map: Path | None = None
    ) -> None:
        self._changed = changed
        self._past: list[_Version] = []
        self._undone: list[_Version] = []
        self.source_map = source_map
        """The Tiled map that the table came from. Saving edits a copy, and so keeps what play ignores."""
        self._show(scenario)

    def _show(self, scenario: Scenario) -> None:
        self.scenario, self.blocks = scenario, blocks_of(scenario)
        self.preview = preview_of(scenario, self.blocks)
        self.problem = _problem_of(scenario)

    def change(self, **fields: Any) -> None:
        """Sets some of the scenario's fields, as one step that can be undone."""
        self._record(self.scenario._replace(**fields), self.source_map)

    def _record(self, scenario: Scenario, source_map: Path | None) -> None:
        if (scenario, source_map) != (self.scenario, self.source_map):
            self._past.append((self.scenario, self.source_map))
            self._undone.clear()
            self.source_map = source_map
            self._show(scenario)
            self._changed()

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        self._step(self._past, self._undone)

    def redo(self) -> None:
        self._step(self._undone, self._past)

    def _step(self, source: list[_Version], target: list[_Version]) -> None:
        if source:
            target.append((self.scenario, self.source_map))
            scenario, self.source_map = source.pop()
            self._show(scenario)
            self._changed()

    # The table

    @property
    def terrain(self) -> Terrain:
        return terrain_of(self.scenario)

    def set_terrain(self, terrain: Terrain, carried: Callable[[Point], Point] = lambda point: point) -> None:
        """Damage is `carried` with its wall, and goes when that does."""
        if structures_in(terrain) > limits.STRUCTURES.most:
            raise BadInput(
                f"A table holds at most {limits.STRUCTURES.most} sections of wall, towers and gates."
            )
        damage = ((carried(point), points) for point, points in self.scenario.damage)
        castle = survey(terrain).castle if self.scenario.damage else None
        standing = (
            castle.near(shapely.box(0, 0, terrain.width, terrain.height).buffer(-0.01)) if castle else []
        )
        self.change(
            table=terrain,
            damage=tuple(each for each in damage if castle and castle.structure_at(each[0]) in standing),
        )

    def roll_terrain(self, seed: int) -> None:
        old, least, most = self.terrain, limits.LEAST_ROLLED_INCHES, limits.ROLLED_INCHES
        if not all(least <= inches <= most for inches in (old.width, old.height)):
            raise BadInput(f"Terrain is rolled only for a table of {least} to {most} inches each way.")
        rolled = self.scenario.referee.random_terrain(old.width, old.height, seed)
        self.use_table(replace(rolled, zones=old.zones))

    def use_table(self, terrain: Terrain, source_map: Path | None = None) -> None:
        """Another table altogether."""
        self._record(self.scenario._replace(table=terrain, damage=()), source_map)

    def resize(self, width: float, height: float) -> None:
        """Everything stays where it is, measured from the top left corner."""
        least, most = limits.LEAST_ROLLED_INCHES, limits.TABLE_INCHES
        width, height = (float(max(least, min(most, inches))) for inches in (width, height))
        self.set_terrain(replace(self.terrain, width=width, height=height))

    def on_table(self, point: Point) -> Point:
        """The nearest point of the table."""
        terrain = self.terrain
        return round(max(0.0, min(terrain.width, point[0])), 2), round(
            max(0.0, min(terrain.height, point[1])), 2
        )

    def set_zone(self, side: Side, bounds: Bounds | None) -> None:
        """A side's set-up zone. With none, it has the usual strip."""
        zones = [zone for zone in self.terrain.zones if zone.side is not side]
        if bounds:
            (left, top), (right, bottom) = self.on_table(bounds[:2]), self.on_table(bounds[2:])
            if min(right - left, bottom - top) < LEAST_ZONE:
                return
            zones.append(Zone(side, ((left, top), (right, top), (right, bottom), (left, bottom))))
        self.set_terrain(replace(self.terrain, zones=tuple(zones)))

    def set_rules(self, referee: Referee) -> None:
        """Troops and options belong to one game, so they go."""
        if referee is not self.scenario.referee:
            self.change(referee=referee, armies=no_armies(referee), options={})

    # The castle

    def damage_to(self, structure: Structure) -> int:
        """What the scenario adds to any that the map gives it."""
        return sum(
            points for at, points in self.scenario.damage if shapely.intersects_xy(structure.area, *at)
        )

    def set_damage(self, structure: Structure, points: int) -> None:
        damage = [
            each for each in self.scenario.damage if not shapely.intersects_xy(structure.area, *each[0])
        ]
        if (points := min(points, structure.defense - structure.damage)) > 0:
            damage.append((structure.inside, points))
        self.change(damage=tuple(damage))

    def set_siege(self, **fields: Any) -> None:
        self.change(siege=replace(self.scenario.siege, **fields))

    def besiege(self, holder: Side) -> None:
        """The holder sets up in the castle, and the other side comes from the far edge to take it."""
        grounds = castle_grounds(self.terrain)
        if not grounds:
            raise BadInput("A siege needs a castle that has a bailey.")
        zones = tuple(Zone(holder, ring_of(area.exterior)) for area in grounds)
        siege = replace(self.scenario.siege, holder=holder)
        self.change(table=replace(self.terrain, zones=zones), siege=siege, mission="siege")

    # The armies

    def units(self, side: Side) -> tuple[Recruits, ...]:
        return self.scenario.armies[side].units

    def unit(self, key: UnitKey) -> Recruits:
        return self.units(key[0])[key[1]]

    def set_army(self, side: Side, army: Army) -> None:
        self.change(armies={**self.scenario.armies, side: army})

    def _set_units(self, side: Side, units: list[Recruits]) -> None:
        check_size(units, self.scenario.referee)
        self.set_army(side, self.scenario.armies[side]._replace(units=tuple(units)))

    def add_unit(self, side: Side, troop: Profile) -> UnitKey:
        return self.add_units(side, [Recruits(troop, usual_figures(self.scenario.referee, troop))])

    def add_units(self, side: Side, new: Sequence[Recruits]) -> UnitKey:
        """Returns the last."""
        self.put_units(side, [*self.units(side), *new])
        return side, len(self.units(side)) - 1

    def put_units(self, side: Side, units: list[Recruits]) -> None:
        """Any that are new stand in the side's zone. If the others have fixed places, so have they."""
        check_size(units, self.scenario.referee)
        if self.is_fixed(side):
            blocks = self._blocks_with(side, units)
            units = [
                unit if unit.arrival else _placed(unit, blocks.get((side, place)))
                for place, unit in enumerate(units)
            ]
        self._set_units(side, units)

    def renew(self, changed: Profile) -> None:
        """Gives its new numbers to each unit of a type of the player's own."""
        catalogue = TroopCatalogue(self.scenario.referee, [changed])
        armies = self.scenario.armies.items()
        self.change(
            armies={
                side: army._replace(units=renewed(army.units, changed, catalogue)) for side, army in armies
            }
        )

    def remove_unit(self, key: UnitKey) -> None:
        side, place = key
        self._set_units(side, [unit for at, unit in enumerate(self.units(side)) if at != place])

    def change_unit(self, key: UnitKey, **fields: Any) -> None:
        units = list(self.units(key[0]))
        unit = units[key[1]]._replace(**fields)
        figures = max(1, min(unit.figures, limits.MOST_FIGURES))
        files = None if unit.files is None else max(1, min(unit.files, figures))
        sized = with_roll_fitted(unit._replace(figures=figures, files=files))
        units[key[1]] = with_equipment(self.scenario.referee, sized, unit.equipment)
        self._set_units(key[0], units)

    def set_pieces(self, key: UnitKey, kind: PieceKind, count: int) -> None:
        """Gives a unit so many of one kind of siege equipment."""
        self.change_unit(
            key, equipment=with_pieces(self.scenario.referee, self.unit(key), kind, count).equipment
        )

    def set_arrival(self, key: UnitKey, arrival: Arrival | None) -> None:
        """A unit that comes by an edge loses its place, and one that no longer does is given one."""
        side, place = key
        units = list(self.units(side))
        units[place] = units[place]._replace(arrival=None)
        if arrival and arrival.edge:
            units[place] = units[place]._replace(pose=None)
        elif arrival or self.is_fixed(side):
            units[place] = _placed(units[place], self._blocks_with(side, units).get(key))
        else:
            units[place] = units[place]._replace(pose=None)
        units[place] = units[place]._replace(arrival=arrival)
        self._set_units(side, units)

    def _blocks_with(self, side: Side, units: list[Recruits]) -> dict[UnitKey, Block]:
        army = self.scenario.armies[side]._replace(units=tuple(units))
        return blocks_of(self.scenario._replace(armies={**self.scenario.armies, side: army}))

    def is_fixed(self, side: Side) -> bool:
        """Whether the scenario places the side's units, instead of leaving that to its player."""
        return any(unit.pose and not unit.arrival for unit in self.units(side))

    def _as_shown(self, side: Side) -> list[Recruits]:
        return [_placed(unit, self.blocks.get((side, place))) for place, unit in enumerate(self.units(side))]

    def set_fixed(self, side: Side, fixed: bool) -> None:
        free = [unit if unit.arrival else unit._replace(pose=None) for unit in self.units(side)]
        self._set_units(side, self._as_shown(side) if fixed else free)

    def place_unit(self, key: UnitKey, pose: Pose, files: int | None = None) -> None:
        """Unless it comes later, this fixes the rest of the side too, which would otherwise close up."""
        units = list(self.units(key[0])) if self.unit(key).arrival else self._as_shown(key[0])
        units[key[1]] = units[key[1]]._replace(
            pose=Pose(*self.on_table(pose.point), round(pose.heading, 1) % 360),
            files=files or units[key[1]].files,
        )
        self._set_units(key[0], units)

    # Objectives

    def add_objective(self, objective: Objective) -> int:
        objectives = self.scenario.objectives
        if len(objectives) >= limits.MOST_OBJECTIVES:
            raise BadInput(f"A scenario holds at most {limits.MOST_OBJECTIVES} objectives.")
        self.change(objectives=(*objectives, objective))
        return len(objectives)

    def change_objective(self, number: int, **fields: Any) -> None:
        objectives = list(self.scenario.objectives)
        objectives[number] = replace(objectives[number], **fields)
        self.change(objectives=tuple(objectives))

    def remove_objective(self, number: int) -> None:
        objectives = tuple(each for at, each in enumerate(self.scenario.objectives) if at != number)
        self.change(objectives=objectives)


def _placed(unit: Recruits, block: Block | None) -> Recruits:
    return unit._replace(pose=block.pose, files=block.files) if block and not unit.pose else unit


def _problem_of(scenario: Scenario) -> str:
    """Why the scenario can't be played as it is, or nothing."""
    terrain = terrain_of(scenario)
    for side in Side:
        if not scenario.armies[side].units:
            return f"{side.label} has no army yet."
    for objective in scenario.objectives:
        if objective.at[0] > terrain.width or objective.at[1] > terrain.height:
            return f"The table is too small to hold {objective.name}."
    try:
        setup = scenario.opening(0).setup
    except BadInput as error:
        return str(error)
    holder = scenario.siege.holder
    if scenario.mission == "siege" and setup.objectives[-1].side is holder:
        return f"{holder.label} holds the castle, but {holder.other.label} sets up nearer to it."
    if setup.victory == "objective" and not setup.objectives:
        return "The defender can win at the turn limit only if the other side has an objective."
    return ""
