"""The editor's third tab: what each side must do to win."""

import math
from collections.abc import Callable
from functools import partial

import pygame
import shapely
from pygame import Event

from board import limits
from board.armies.roster import unit_name
from board.editor.draft import OBJECTIVE_RADIUS, ScenarioDraft
from board.editor.layout import zoned_terrain
from board.engine.state import Objective, ObjectiveKind
from board.files.names import tidy_name
from board.table.edges import TableEdge, home_edge
from board.table.geometry import Point
from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.editor.tab import EditorForm, EditorTab
from board.view.pen import Pen
from board.view.table.camera import Camera
from board.view.table.shades import Shade, draw_shades
from board.view.widgets.controls import Chip
from board.view.widgets.list_dialog import ListDialog, ListItem

VICTORIES = {
    "points": ("More points", "At the turn limit, the side with more points standing wins."),
    "rout": ("A draw", "At the turn limit, the battle is a draw."),
    "objective": ("Defender", "At the turn limit, the side that has no objective wins."),
}


class ObjectivesTab(EditorTab):
    name = "Objectives"

    def __init__(self, app: App, draft: ScenarioDraft, camera: Callable[[], Camera]) -> None:
        super().__init__(app, draft, camera)
        self.put_down()

    def put_down(self) -> None:
        self._number: int | None = None
        self._placing = False
        self._pressed: Point | None = None

    @property
    def chosen(self) -> int | None:
        number = self._number
        return number if number is not None and number < len(self.draft.scenario.objectives) else None

    def _choose(self, number: int | None) -> None:
        self.put_down()
        self._number = number

    @property
    def hint(self) -> str:
        if self._placing:
            return "Click the place that is to be held. Esc cancels."
        return "A side wins by beating the enemy's army, or by an objective. Drag a circle to move it."

    def handle(self, event: Event) -> bool:
        camera, key = self.camera(), event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and camera.view.collidepoint(event.pos):
            self._press(camera.point(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._pressed:
            if self.chosen is not None:
                self.draft.change_objective(self.chosen, at=self._dragged_to(self.chosen))
            self._pressed = None
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE) and self.chosen is not None:
            self._remove(self.chosen)
        elif key == pygame.K_ESCAPE and (self._placing or self.chosen is not None):
            self.put_down()
        else:
            return False
        return True

    def _press(self, point: Point) -> None:
        if self._placing:
            self._add(Objective("the objective", Side.RED, self.draft.on_table(point), OBJECTIVE_RADIUS))
            return
        objectives = enumerate(self.draft.scenario.objectives)
        under = [
            number
            for number, each in objectives
            if each.kind == "hold" and math.dist(each.at, point) <= each.radius
        ]
        self._choose(under[-1] if under else None)
        self._pressed = point

    def _dragged_to(self, number: int) -> Point:
        at, start = self.draft.scenario.objectives[number].at, self._pressed
        end = self.camera().point(self.app.pointer)
        if start is None or start == end:
            return at
        return self.draft.on_table((at[0] + end[0] - start[0], at[1] + end[1] - start[1]))

    def draw_on_table(self, pen: Pen) -> None:
        camera = self.camera()
        if self._placing:
            circle = shapely.Point(camera.point(self.app.pointer)).buffer(OBJECTIVE_RADIUS)
        elif self.chosen is not None and self.draft.scenario.objectives[self.chosen].kind == "hold":
            radius = self.draft.scenario.objectives[self.chosen].radius
            circle = shapely.Point(self._dragged_to(self.chosen)).buffer(radius)
        else:
            return
        draw_shades(pen, camera, [Shade(circle, theme.BRASS, 60, theme.BRASS)])

    def _place(self) -> None:
        self.put_down()
        self._placing = True

    def _add(self, objective: Objective) -> None:
        self.attempt(lambda: self._choose(self.draft.add_objective(objective)))

    def _add_exit(self) -> None:
        """For half of Red's army, by Blue's edge."""
        scenario = self.draft.scenario
        edge = home_edge(zoned_terrain(scenario), Side.BLUE)
        points = float(max(1, scenario.armies[Side.RED].points // 2))
        self._add(Objective(f"the {edge} edge", Side.RED, kind="exit", edge=edge, points=points))

    def _pick_unit(self, kind: ObjectiveKind) -> None:
        items = [
            ListItem(
                unit_name(unit),
                partial(self._add, Objective(unit.name or unit.troop.unit_name, side, kind=kind)),
                heading=f"{side.label} must {kind}",
            )
            for side in Side
            for unit in self.draft.units(side.other if kind == "slay" else side)
        ]
        self.app.show(ListDialog(self.app, "Which unit?", items))

    def _remove(self, number: int) -> None:
        self.put_down()
        self.draft.remove_objective(number)

    def fill(self, form: EditorForm) -> None:
        scenario = self.draft.scenario
        self.fill_mission(form)
        form.heading("Add an objective")
        form.buttons(
            {"Hold a place": self._place, "Exit by an edge": self._add_exit},
            "Hold a place" if self._placing else "",
        )
        has_units = any(self.draft.units(side) for side in Side)
        kinds: dict[str, ObjectiveKind] = {"Slay a unit…": "slay", "Protect a unit…": "protect"}
        form.buttons(
            {label: partial(self._pick_unit, kind) if has_units else None for label, kind in kinds.items()}
        )
        if scenario.objectives:
            form.heading("Objectives")
        for number, objective in enumerate(scenario.objectives):
            verb = "exit by" if objective.edge else objective.kind
            label = f"{number + 1}. {objective.side.label}: {verb} {objective.name}"
            is_chosen = number == self.chosen
            form.buttons(
                {label: partial(self._choose, None if is_chosen else number)}, label if is_chosen else ""
            )
            if is_chosen:
                if objective.kind in ("hold", "exit"):
                    self._inspect(form, number)
                form.buttons({"Remove the objective": partial(self._remove, number)})
        form.heading("If time runs out")
        form.choice(
            "Winner",
            (
                Chip(label, victory == scenario.victory, partial(self.draft.change, victory=victory))
                for victory, (label, _) in VICTORIES.items()
            ),
        )
        form.note(VICTORIES[scenario.victory][1])

    def _inspect(self, form: EditorForm, number: int) -> None:
        objective, change = (
            self.draft.scenario.objectives[number],
            partial(self.draft.change_objective, number),
        )
        form.choice(
            "For", (Chip(side.label, side is objective.side, partial(change, side=side)) for side in Side)
        )
        if objective.edge:
            edges = (
                Chip(
                    edge.capitalize(),
                    edge is objective.edge,
                    partial(change, edge=edge, name=f"the {edge} edge"),
                )
                for edge in TableEdge
            )
            form.choice("Edge", edges)
            form.number(
                "Points",
                "points",
                round(objective.points),
                lambda points: change(points=float(max(1, points))),
                10,
            )
            return
        form.text("Name", objective.name, lambda name: change(name=tidy_name(name) or objective.name))
        form.number(
            "Radius",
            "inches of radius",
            math.ceil(objective.radius),
            lambda inches: change(radius=float(max(1, min(inches, limits.ROLLED_INCHES)))),
        )
        form.number(
            "Turns held",
            "turns held",
            objective.turns,
            lambda turns: change(turns=max(1, min(turns, limits.MOST_TURNS))),
        )
