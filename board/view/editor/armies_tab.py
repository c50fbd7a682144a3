"""The editor's second tab: each side's army, its set-up zone, and where its units stand."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
import shapely
from msgspec.structs import replace
from pygame import Event, Rect

from board.armies.character_form import CharacterPlace, character_places
from board.armies.roster import (
    comes_singly,
    own_types,
    unit_name,
)
from board.armies.siege_train import can_bring_equipment
from board.editor.draft import ScenarioDraft
from board.editor.layout import UnitKey, block_of, zoned_terrain
from board.engine.setting_up import Recruits
from board.engine.siege.forming_up import places_on
from board.engine.state import Arrival
from board.files.army_shelf import is_bundled, lists_for, read_from_anywhere
from board.files.locations import ARMIES
from board.files.muster_rolls import roll_number
from board.files.names import tidy_name
from board.limits import MOST_TURNS
from board.table.block import Block
from board.table.edges import TableEdge, home_edge
from board.table.geometry import Point, bounds_of
from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.armies.character_dialog import CharacterDialog
from board.view.armies.roster import draw_troop_icon
from board.view.editor.tab import EditorForm, EditorTab
from board.view.own_types.new_monster import MonsterHost, NewMonsterDialog
from board.view.pen import Pen
from board.view.table.camera import Camera
from board.view.table.figures import draw_ring
from board.view.table.shades import Shade, draw_shades
from board.view.table_tools.handles import REACH, STALK, draw_knob, turn_of
from board.view.table_tools.terrain_tools import CLICK
from board.view.table_tools.troop_picker import pick_troop
from board.view.widgets.controls import Chip
from board.view.widgets.file_picker import FilePicker
from board.view.widgets.list_dialog import ListDialog, ListItem
from board.view.widgets.messages import show_messages
from rules.profiles import Profile
from rules.siege.equipment import PieceKind


class ArmiesTab(EditorTab):
    name = "Armies"

    def __init__(self, app: App, draft: ScenarioDraft, camera: Callable[[], Camera]) -> None:
        super().__init__(app, draft, camera)
        self.side = Side.RED
        self.put_down()

    def put_down(self) -> None:
        self._place: int | None = None
        self._pressed: Point | None = None
        self._zoning = self._turning = False

    @property
    def chosen(self) -> UnitKey | None:
        place = self._place
        return (self.side, place) if place is not None and place < len(self.draft.units(self.side)) else None

    def _choose(self, side: Side, place: int | None = None) -> None:
        self.put_down()
        self.side, self._place = side, place

    @property
    def hint(self) -> str:
        if self._zoning:
            return f"Drag a rectangle for {self.side.label}'s set-up zone. Esc cancels."
        if not self.draft.units(self.side):
            return f"Give {self.side.label} an army list, or add units one by one."
        return "Drag a unit to fix its place, and its knob to turn it. Shift turns by steps."

    # The table

    def _knob(self, block: Block) -> Point:
        return (
            self.camera().elevation.shown(block).pose.at(0, STALK * self.camera().scale / self.camera().inch)
        )

    def handle(self, event: Event) -> bool:
        camera, key = self.camera(), event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and camera.view.collidepoint(event.pos):
            self._press(camera.point(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._pressed:
            self._release(self._pressed, camera.point(event.pos))
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE) and self.chosen:
            self._remove(self.chosen)
        elif key == pygame.K_ESCAPE and (self.chosen or self._zoning):
            self.put_down()
        else:
            return False
        return True

    def _press(self, point: Point) -> None:
        reach = REACH * self.camera().scale / self.camera().inch
        block = self.chosen and self.draft.blocks.get(self.chosen)
        self._turning = bool(block and math.dist(point, self._knob(block)) <= reach)
        if not (self._zoning or self._turning):
            spot = shapely.Point(point)
            gaps = {
                key: spot.distance(shapely.Polygon(self.camera().elevation.shown(each).frame.outline))
                for key, each in self.draft.blocks.items()
            }
            nearest = min(gaps, key=gaps.__getitem__, default=None)
            self._choose(*(nearest if nearest and gaps[nearest] <= reach else (self.side, None)))
        self._pressed = point

    def _dragged(self, start: Point, end: Point) -> Block | None:
        """The chosen unit as a drag would leave it."""
        block, camera = self.chosen and self.draft.blocks.get(self.chosen), self.camera()
        if not block or math.dist(start, end) * camera.inch < CLICK * camera.scale:
            return None
        shown = camera.elevation.shown(block)
        if self._turning:
            return block.spun(turn_of(shown.centre, start, end))
        centre = camera.elevation.place_at(shown.moved((end[0] - start[0], end[1] - start[1])).centre)
        moved = block.moved((centre[0] - block.centre[0], centre[1] - block.centre[1]))
        castle = camera.elevation.castle
        if castle and (top := castle.top_under(moved)):
            return next(places_on(castle, moved, top, centre), moved) if block.figures > 1 else moved
        return moved

    def _release(self, start: Point, end: Point) -> None:
        self._pressed = None
        if self._zoning:
            self._zoning = False
            self.draft.set_zone(self.side, bounds_of((start, end)))
        elif self.chosen and (block := self._dragged(start, end)):
            self.draft.place_unit(self.chosen, block.pose, block.files)

    def draw_on_table(self, pen: Pen) -> None:
        camera, colour = self.camera(), theme.SIDES[self.side]
        start, end = self._pressed, camera.point(self.app.pointer)
        if start and self._zoning:
            draw_shades(pen, camera, [Shade(shapely.box(*bounds_of((start, end))), colour, 90, theme.CREAM)])
        elif start and (ghost := self._dragged(start, end)):
            draw_shades(pen, camera, [Shade(shapely.Polygon(ghost.frame.outline), colour, 150, theme.CREAM)])
            self._draw_knob(pen, ghost)
        elif self.chosen and (block := self.draft.blocks.get(self.chosen)):
            draw_ring(pen, camera, block, theme.BRASS)
            self._draw_knob(pen, block)

    def _draw_knob(self, pen: Pen, block: Block) -> None:
        camera = self.camera()
        draw_knob(
            pen, camera.pixel(camera.elevation.shown(block).pose.point), camera.pixel(self._knob(block))
        )

    # The panel

    def use_list(self, path: Path) -> None:
        def read() -> None:
            army = read_from_anywhere(path, self.draft.scenario.referee)
            self.draft.set_army(self.side, army)
            show_messages(self.app, "Please check this list", army.input_warnings)

        self.put_down()
        self.attempt(read)

    def _choose_list(self) -> None:
        self.put_down()
        lists = lists_for(self.draft.scenario.referee)
        items = [
            ListItem(
                lists[key].name,
                partial(self.draft.set_army, self.side, lists[key]),
                f"{lists[key].points:g} points",
                "Bundled lists" if is_bundled(key) else "Your lists",
            )
            for key in sorted(lists, key=lambda key: (is_bundled(key), lists[key].points))
        ]
        picker = FilePicker(self.app, "Open an army list", ARMIES.suffixes, self.use_list)
        extras = {"From a file…": partial(self.app.show, picker)}
        self.app.show(ListDialog(self.app, f"{self.side.label}'s army", items, extras))

    def _choose_troops(self) -> None:
        scenario = self.draft.scenario
        own = own_types(scenario.armies[self.side])
        pick_troop(self.app, f"Add a unit to {self.side.label}", scenario.referee, own, self._add)

    def _new_monster(self) -> None:
        draft = self.draft
        host = MonsterHost(
            stored=lambda troop: draft.renew(troop) if troop else None,
            add=lambda units: self._choose(*draft.add_units(self.side, units)),
            fielded=lambda: [unit.troop for side in Side for unit in draft.units(side)],
        )
        self.put_down()
        self.app.show(NewMonsterDialog(self.app, draft.scenario.referee, host))

    def _open_character(self, old: CharacterPlace | None = None) -> None:
        """A new one, unless `old` is one to change."""
        draft, side = self.draft, self.side

        def change(units: list[Recruits], chosen: int | None) -> None:
            draft.put_units(side, units)
            self._choose(side, chosen)

        self.app.show(
            CharacterDialog(self.app, draft.scenario.referee, draft.units(side), change, self._place, old)
        )

    def _add(self, troop: Profile) -> None:
        self.attempt(lambda: self._choose(*self.draft.add_unit(self.side, troop)))

    def _remove(self, key: UnitKey) -> None:
        self.put_down()
        self.draft.remove_unit(key)

    def _draw_zone(self) -> None:
        self.put_down()
        self._zoning = True

    def fill(self, form: EditorForm) -> None:
        draft, side = self.draft, self.side
        for cell, each in zip(form.pen.columns(form.row(40), 2), Side, strict=True):
            form.pen.hotspot(cell, each.label, partial(self._choose, each))
            colour = theme.SIDES[each]
            form.pen.box(
                cell, *((colour, 7, theme.CREAM) if each is side else (theme.mix(colour, theme.PANEL, 0.6),))
            )
            label = f"{each.label}: {draft.scenario.armies[each].points:g} points"
            form.pen.text(label, theme.STRONG, width=cell.width - 8, center=cell.center)
        form.buttons({"Army list…": self._choose_list, "Add a unit…": self._choose_troops})
        form.buttons({"New monster…": self._new_monster, "New character…": self._open_character})
        has_zone = any(zone.side is side for zone in draft.terrain.zones)
        usual = partial(draft.set_zone, side, None) if has_zone else None
        form.buttons(
            {"Draw the zone": self._draw_zone, "Usual zone": usual}, "Draw the zone" if self._zoning else ""
        )
        if draft.units(side):
            ways = {"By its player": False, "As shown": True}
            fixed = draft.is_fixed(side)
            form.choice(
                "Set up",
                (
                    Chip(label, way == fixed, partial(draft.set_fixed, side, way))
                    for label, way in ways.items()
                ),
            )
        for place in range(len(draft.units(side))):
            self._draw_unit(form.pen, form.row(), (side, place))
            if (side, place) == self.chosen:
                self._inspect(form, (side, place))

    def _draw_unit(self, pen: Pen, row: Rect, key: UnitKey) -> None:
        if row.colliderect(pen.surface.get_clip()):
            unit, is_chosen = self.draft.unit(key), key == self.chosen
            hovered = pen.hotspot(
                row, unit_name(unit), partial(self._choose, key[0], None if is_chosen else key[1])
            )
            pen.box(
                row,
                theme.RAISED if hovered or is_chosen else theme.CARD,
                rim=theme.BRASS if is_chosen else None,
            )
            x = draw_troop_icon(pen, row, unit.troop, key[0])
            price = f"{unit.points:g}"
            if unit.arrival:
                price = f"turn {unit.arrival.turn} · {price}"
            note = pen.text(price, theme.SMALL, theme.MUTED, midright=(row.right - pen.px(8), row.centery))
            pen.text(unit_name(unit), width=note.x - x - pen.px(6), midleft=(x, row.centery))

    def _inspect(self, form: EditorForm, key: UnitKey) -> None:
        unit = self.draft.unit(key)

        def change(**fields: object) -> None:
            self.attempt(partial(self.draft.change_unit, key, **fields))

        form.text("Name", unit.name or "", lambda name: change(name=tidy_name(name) or None))
        if not comes_singly(unit.troop):
            files = block_of(self.draft.scenario, unit).files
            form.number("Figures", "figures", unit.figures, lambda figures: change(figures=figures))
            form.number("Files", "files", files, lambda files: change(files=files))
        if number := roll_number(unit):
            label, changed = number.label, number.changed
            form.number(label, label.lower(), number.value, lambda value: change(**changed(value)._asdict()))
        for old, title in character_places(self.draft.units(key[0]), key[1]).items():
            form.buttons({f"{title}…": partial(self._open_character, old)})
        if can_bring_equipment(unit.troop):
            self._inspect_equipment(form, key)
        hiding = {"In sight": False, "In ambush": True}
        form.choice(
            "Seen",
            (Chip(label, way == unit.hidden, partial(change, hidden=way)) for label, way in hiding.items()),
        )
        self._inspect_arrival(form, key)
        form.buttons({"Remove the unit": partial(self._remove, key)})
        form.row(4)

    def _inspect_equipment(self, form: EditorForm, key: UnitKey) -> None:
        equipment = self.draft.unit(key).equipment

        def give(kind: PieceKind, count: int) -> None:
            self.attempt(partial(self.draft.set_pieces, key, kind, count))

        for kind in PieceKind.LADDER, PieceKind.MANTLET:
            form.number(f"{kind}s".capitalize(), f"{kind}s", equipment.count(kind), partial(give, kind))
        form.choice(
            "Pushes",
            [
                Chip(kind.capitalize(), kind in equipment, partial(give, kind, int(kind not in equipment)))
                for kind in (PieceKind.RAM, PieceKind.SIEGE_TOWER)
            ],
        )

    def _inspect_arrival(self, form: EditorForm, key: UnitKey) -> None:
        unit, arrive = self.draft.unit(key), partial(self.draft.set_arrival, key)
        home = home_edge(zoned_terrain(self.draft.scenario), key[0])
        arrival = unit.arrival or Arrival(min(2, self.draft.scenario.turn_limit), edge=home)
        form.choice(
            "Comes",
            [
                Chip("At the start", not unit.arrival, partial(arrive, None)),
                Chip("Later", bool(unit.arrival), partial(arrive, arrival)),
            ],
        )
        if not unit.arrival:
            return
        if not (arrival.edge or unit.pose):
            arrival = replace(arrival, edge=home)

        def change(**fields: object) -> None:
            arrive(replace(arrival, **fields))

        form.number(
            "In turn", "turns to wait", arrival.turn, lambda turn: change(turn=max(1, min(turn, MOST_TURNS)))
        )
        rolls = {"No roll": 0} | {f"{face}+": face for face in range(2, 7)}
        form.choice(
            "Needs",
            (Chip(label, roll == arrival.roll, partial(change, roll=roll)) for label, roll in rolls.items()),
        )
        edges = {edge.capitalize(): edge for edge in TableEdge} | {"Its own place": None}
        form.choice(
            "By",
            (Chip(label, edge is arrival.edge, partial(change, edge=edge)) for label, edge in edges.items()),
        )
