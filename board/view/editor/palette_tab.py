"""What the Terrain and Castle tabs share: a palette, and the properties of a chosen part of a castle."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

import shapely
from pygame import Event

from board.editor.draft import ScenarioDraft
from board.engine.siege.damage import capitalised
from board.table.castle.building import defense_of, usual_defenses
from board.table.castle.laying_out import span_of
from board.table.castle.structure import Structure
from board.table.shaping import shape_of
from board.table.survey import survey
from board.table.terrain import RAMPARTS, STRUCTURE_KINDS, Ground, Piece, Terrain
from board.view import theme
from board.view.app import App
from board.view.editor.tab import EditorForm, EditorTab
from board.view.pen import Pen
from board.view.table.camera import Camera
from board.view.table.shades import Shade, draw_shades
from board.view.table_tools.palettes import PaletteItem
from board.view.table_tools.terrain_tools import Carrying, TerrainTools
from rules.siege.numbers import NUMBERS

BROADEST, MOST_STRENGTH, MOST_STORES = 4, 999, 99


class PaletteTab(EditorTab):
    items: ClassVar[Sequence[PaletteItem]]

    def __init__(self, app: App, draft: ScenarioDraft, camera: Callable[[], Camera]) -> None:
        super().__init__(app, draft, camera)
        self.tools = TerrainTools(app, camera, lambda: draft.terrain, self._change, self.items)

    def _change(self, terrain: Terrain, carried: Carrying) -> None:
        self.attempt(partial(self.draft.set_terrain, terrain, carried))

    @property
    def hint(self) -> str:
        return self.tools.hint

    def put_down(self) -> None:
        self.tools.put_down()

    def intercept(self, event: Event) -> bool:
        return self.tools.intercept(event)

    def handle(self, event: Event) -> bool:
        return self.tools.handle(event)

    @property
    def _part(self) -> Piece | None:
        """The wall, tower or gate that is chosen by itself."""
        pieces = self.tools.chosen_pieces
        return pieces[0] if len(pieces) == 1 and pieces[0].kind in STRUCTURE_KINDS else None

    def _section(self, part: Piece) -> Structure | None:
        """The section of a part that was clicked. A wall may have none, if towers cover it."""
        castle, clicked = survey(self.draft.terrain).castle, shapely.Point(self.tools.clicked)
        near = castle.near(shape_of(part).buffer(-0.1)) if castle else []
        own = (structure for structure in near if structure.kind is part.kind)
        return min(own, key=lambda structure: structure.area.distance(clicked), default=None)

    def draw_on_table(self, pen: Pen) -> None:
        if (part := self._part) and part.kind in RAMPARTS and (section := self._section(part)):
            draw_shades(pen, self.camera(), [Shade(section.area, theme.BRASS, 90, theme.BRASS)])
        self.tools.draw_on_table(pen)

    def fill_palette(self, form: EditorForm, across: int) -> None:
        form.y = self.tools.draw_palette(form.pen, form.area.move_to(y=form.y), across)
        if part := self._part:
            self._fill_strength(form, part)
            self._fill_build(form, part)

    def _set_defense(self, defense: int) -> None:
        self.tools.set_works(defense=max(1, min(defense, MOST_STRENGTH)))

    def _set_damage(self, section: Structure, points: int) -> None:
        if points < section.damage:
            self.tools.set_works(damage=max(0, points))
        else:
            self.draft.set_damage(section, points - section.damage)

    def _fill_strength(self, form: EditorForm, part: Piece) -> None:
        (least, most), each = usual_defenses(part), " for each section" if part.kind in RAMPARTS else ""
        form.number("Strength", "points of strength", defense_of(part), self._set_defense)
        form.note(f"The book gives {least} to {most}{each}.")
        if section := self._section(part):
            damage = min(section.defense, section.damage + self.draft.damage_to(section))
            form.number("Damage", "points of damage", damage, partial(self._set_damage, section))
            left = section.defense - damage
            begins = f"begins with {left} of {section.defense}" if left else "begins as a breach"
            form.note(f"{capitalised(section.name)} {begins}.")

    def _fill_build(self, form: EditorForm, part: Piece) -> None:
        works, change = part.works, self.tools.set_works

        def stock(key: str, count: int) -> None:
            change(**{key: max(0, min(count, MOST_STORES))})

        if part.kind in RAMPARTS:
            breadth = round(span_of(shape_of(part)).breadth)
            form.number("Breadth", "inches broad", breadth, self._set_breadth)
        else:
            form.either("Built of", ("Stone", "Wood"), works.wood, lambda wood: change(wood=wood, defense=0))
        if part.kind is Ground.GATE:
            form.either("Doors", ("Shut", "Open"), works.open, lambda is_open: change(open=is_open))
            return
        if part.kind is Ground.TOWER:
            form.either("Height", ("Tall", "Low"), works.level == 1, lambda low: change(level=int(low)))
        form.either("Cover", ("Battlements", "Arrow slits"), works.slits, lambda slits: change(slits=slits))
        rocks = NUMBERS.rocks if works.rocks is None else works.rocks
        form.number("Rocks", "rocks", rocks, partial(stock, "rocks"))
        form.number("Pots of oil", "pots of oil", works.oil, partial(stock, "oil"))

    def _set_breadth(self, inches: int) -> None:
        if part := self._part:
            longest = span_of(shape_of(part)).length - 0.5
            self.tools.set_breadth(max(1, min(inches, BROADEST, longest)))
