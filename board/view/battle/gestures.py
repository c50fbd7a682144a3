"""The mouse on the table: clicking units, dragging them, turning them, aiming and measuring."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from board.engine.display import Focus
from board.engine.movement.block_planning import BlockPlanner
from board.engine.movement.drag import Drag, DragPlan, Ghost
from board.engine.movement.drag_odds import outlook, plan_and_outlook
from board.engine.orders import Attack, Use
from board.engine.powers import PowerButton
from board.engine.state import Unit
from board.files.preferences import Preferences
from board.table.block import Block
from board.table.geometry import Point, along, bearing, direction, turn_between
from board.view.battle.attack_menu import AttackMenu, menu_for
from board.view.battle.background_answer import BackgroundAnswer
from board.view.battle.chosen_line import comrades_of
from board.view.battle.controller import BattleController
from board.view.battle.previews import DragPreview
from board.view.battle.selection import CLICK_SLACK, Pixel, Selection
from board.view.table.camera import Camera
from board.view.table.picking import UnitGrip, grip_on, shown_bases

SNAP_DEGREES = 15
CROWD, CROWD_STEP = 10, 0.4
"""More units than this are planned for afresh only when the pointer has gone so many inches."""


class DragKind(Enum):
    """What the mouse was pressed on, and so what a drag does."""

    UNIT = auto()
    HANDLE = auto()
    BOX = auto()
    RULER = auto()


@dataclass
class MousePress:
    """A press of the left button that has not yet been released."""

    gesture: DragKind
    seen: Point
    """Where on the picture of the table it was, in inches."""
    start: Point
    """And where on the plan."""
    unit: str | None = None
    handle: int = 0
    moved: bool = False
    waypoints: tuple[Point, ...] = ()
    """As offsets from where the unit stands."""
    ghost: Point | None = None
    """If it is the ghost of a written order that is in hand, its offset from the unit."""
    grip: UnitGrip = field(default_factory=UnitGrip)
    target: Point = (0.0, 0.0)
    """The place at which it would now drop its unit."""


class AimedPower(NamedTuple):
    """A power that is being aimed."""

    power: PowerButton
    use: Use

    @property
    def prompt(self) -> str:
        return self.power.prompts[self.use.at is not None]

    def aimed(self, point: Point) -> Use:
        return replace(self.use, to=point) if self.use.at else replace(self.use, at=point)


class Gestures(Selection):
    """Turns presses, drags and releases into selections, plans and orders."""

    def __init__(self, controller: BattleController, camera: Camera, preferences: Preferences) -> None:
        super().__init__(controller, camera, preferences)
        self.measuring = False
        self.ruler: tuple[Point, Point] | None = None
        self.mouse_press: MousePress | None = None
        self.plan: DragPlan | None = None
        self.drag_preview: DragPreview | None = None
        """What would follow from the plan."""
        self.preview_stale = False
        self.aimed_power: AimedPower | None = None
        self.pointed_button = ""
        """The label of the button under the pointer."""
        self._menu: tuple[object, AttackMenu] | None = None
        self._slow_odds, self._crowd_plan = BackgroundAnswer(outlook), BackgroundAnswer(plan_and_outlook)
        self._planned_for: object = None
        self._pointer: Pixel | None = None

    @property
    def takes_waypoints(self) -> bool:
        """Whether one unit in ranks is being dragged on a march."""
        press = self.mouse_press
        dragging = press is not None and press.moved and press.gesture is DragKind.UNIT
        return dragging and self.unit is not None and isinstance(self.drag_rules, BlockPlanner)

    def add_waypoint(self, pixel: Pixel) -> None:
        if press := self.mouse_press:
            x, y = self._dragged_to(press, pixel)
            press.waypoints += (along((x - press.start[0], y - press.start[1]), press.ghost or (0, 0), 1),)
            self._planned_for = None

    def drop_waypoint(self) -> None:
        if press := self.mouse_press:
            press.waypoints, self._planned_for = press.waypoints[:-1], None

    @property
    def attack_menu(self) -> AttackMenu | None:
        """The open menu. It closes when the position or the chosen unit changes."""
        if self._menu and (self._menu[0] != (self.controller.previews, self.chosen) or self.aimed_power):
            self._menu = None
        return self._menu[1] if self._menu else None

    @property
    def summing(self) -> bool:
        """Whether the odds of the drag are still being worked out."""
        return bool(self.drag_preview and self.drag_preview.summing)

    @property
    def focus(self) -> Focus | None:
        view = self.controller.view
        return (
            None
            if view.result
            else self.controller.phase.focus(view, None if self.controller.watching else self.unit)
        )

    def aim(self, pixel: Pixel) -> Point | None:
        """The point at which the chosen unit would be aimed. A click on a friend chooses it instead."""
        unit, pointed = self.unit, self.unit_at(pixel)
        free = not (self.refereeing or self.measuring) and self.camera.view.collidepoint(pixel)
        if not (free and unit and self.commands(unit)):
            return None
        return (
            None
            if pointed and pointed.side is unit.side and not self.aimed_power
            else self.camera.place(pixel)
        )

    def use_power(self, unit: Unit, power: PowerButton, key: str) -> None:
        """Uses a power at once, or starts aiming it if it needs a point."""
        self.aimed_power, self.measuring = (
            AimedPower(power, Use(unit.id, key)) if power.prompts else None,
            False,
        )
        if not power.prompts:
            self.controller.give(Use(unit.id, key))

    def _point_power(self, aimed_power: AimedPower, point: Point) -> None:
        use = aimed_power.aimed(point)
        sighting = self.controller.phase.aiming(self.controller.view, use)
        if sighting and not sighting.order:
            self.controller.say(sighting.warning)
        elif len(aimed_power.power.prompts) > 1 and use.to is None:
            self.aimed_power = aimed_power._replace(use=use)
        elif self.controller.give(use):
            self.aimed_power = None

    def handles(self) -> list[Point]:
        return [] if self.aimed_power else super().handles()

    def press(self, pixel: Pixel) -> None:
        seen, unit, handle = self.camera.point(pixel), self.unit_at(pixel), self.handle_at(pixel)
        self.close_menu()
        if self.aimed_power and (aim := self.aim(pixel)):
            self._point_power(self.aimed_power, aim)
        elif self.measuring:
            start = self._snapped(self.camera.place(pixel))
            self.mouse_press, self.ruler = MousePress(DragKind.RULER, seen, start), None
        elif handle is not None:
            unit = self.units[0]
            self.mouse_press = self._hold(DragKind.HANDLE, seen, unit, self.ghosts.get(unit.id, unit.block))
            self.mouse_press.handle = handle
        elif unit and self.ghost_at(pixel):
            ghost = self.ghosts[unit.id]
            self.mouse_press = self._hold(DragKind.UNIT, seen, unit, ghost)
            self.mouse_press.ghost = along(ghost.pose.point, unit.block.pose.point, -1)
        elif unit:
            self.mouse_press = self._hold(DragKind.UNIT, seen, unit, unit.block)
        else:
            self.mouse_press = MousePress(DragKind.BOX, seen, seen)

    def _hold(self, gesture: DragKind, seen: Point, unit: Unit, block: Block) -> MousePress:
        grip = grip_on(self.camera.elevation, block, seen)
        return MousePress(gesture, seen, along(seen, grip.lift, 1), unit.id, grip=grip)

    def _dragged_to(self, mouse_press: MousePress, pixel: Pixel) -> Point:
        """Where the pointer is on the plan. A unit keeps to its level while it is wheeled, or with Shift."""
        if mouse_press.gesture is DragKind.RULER:
            return self.camera.place(pixel)
        keep_level = mouse_press.gesture is not DragKind.UNIT or self._keeps_facing()
        point, mouse_press.target = mouse_press.grip.follow(
            self.camera.elevation, self.camera.point(pixel), keep_level
        )
        return point

    def _keeps_facing(self) -> bool:
        return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)

    def move(self, pixel: Pixel, hurry: bool = False) -> None:
        """Called once a frame rather than for each event, since planning is the costly part.

        In a hurry, the odds are left for the first frame in which the pointer has not moved, and
        whatever is too slow for a frame is asked of another process.
        """
        mouse_press = self.mouse_press
        if self.aimed_power and self.chosen != [self.aimed_power.use.unit]:
            self.aimed_power = None
        if mouse_press is None or not (
            mouse_press.moved or math.dist(self.camera.pixel(mouse_press.seen), pixel) > CLICK_SLACK
        ):
            return
        if not mouse_press.moved and mouse_press.unit and mouse_press.unit not in self.chosen:
            self.chosen = [mouse_press.unit]
        mouse_press.moved, self.controller.notice = True, ""
        point = self._dragged_to(mouse_press, pixel)
        moving, self._pointer = hurry and pixel != self._pointer, pixel
        if mouse_press.gesture is DragKind.RULER:
            self.ruler = mouse_press.start, self._snapped(point)
        elif unit := self.controller.view.units.get(mouse_press.unit or ""):
            self._follow(mouse_press, unit, point, hurry, moving)
        refused = (
            self.drag_preview and self.drag_preview.refusal
        )  # and must not seem to be allowed between pauses
        if self.plan and self.preview_stale and self._planned_for and (refused or not moving):
            self.drag_preview, self.preview_stale = self.controller.previews.preview_drag(self.plan), False
            if refusal := self.drag_preview.refusal:
                self.plan = DragPlan(None, self.plan.ghosts, warning=refusal)
        if hurry and self.drag_preview and self.summing and not self.preview_stale:
            forecasts = self._slow_odds.get(self.controller.view, self.plan)
            if forecasts is not None:
                self.drag_preview = DragPreview(self.drag_preview.state, forecasts)

    def _follow(self, mouse_press: MousePress, unit: Unit, point: Point, hurry: bool, moving: bool) -> None:
        """Plans the drag. A crowd is slow to plan for, so its ghosts slide until its routes are found."""
        crowd, keep_facing = len(self.chosen) > CROWD, self._keeps_facing()
        asked = (round(point[0] / CROWD_STEP), round(point[1] / CROWD_STEP)) if crowd else point, keep_facing
        if self._planned_for == asked:
            return
        if crowd and hurry and mouse_press.gesture is DragKind.UNIT and not self.why_fixed(unit):
            if not moving and self._take_crowd_plan(mouse_press, unit, point, keep_facing):
                self._planned_for = asked
                return
            offset = point[0] - mouse_press.start[0], point[1] - mouse_press.start[1]
            ghosts = self.ghosts if mouse_press.ghost else {}
            slid = (Ghost(other.id, ghosts.get(other.id, other.block).moved(offset)) for other in self.units)
            self.plan = DragPlan(None, tuple(slid))
            self._planned_for = None
        else:
            self.plan, self._planned_for = self._plan(mouse_press, unit, point, keep_facing), asked
        self.preview_stale = self.plan is not None

    def _take_crowd_plan(self, mouse_press: MousePress, unit: Unit, point: Point, keep_facing: bool) -> bool:
        """Takes up a crowd's plan and its odds, if they are ready."""
        if self.refereeing:
            self.plan = self._plan(mouse_press, unit, point, keep_facing)
            return True
        units, drag = self._drag(mouse_press, unit, point, keep_facing)
        view = self.controller.view
        if answer := self._crowd_plan.get(view, [mover.id for mover in units], drag):
            self.plan, self.drag_preview, self.preview_stale = answer[0], DragPreview(view, answer[1]), False
        return answer is not None

    def _snapped(self, point: Point) -> Point:
        return (float(round(point[0])), float(round(point[1]))) if self.preferences.snap else point

    def _plan(self, mouse_press: MousePress, unit: Unit, point: Point, keep_facing: bool) -> DragPlan | None:
        view, drag_rules = self.controller.view, self.drag_rules
        alone = (
            mouse_press.gesture is DragKind.UNIT and self.unit and self.commands(unit) and not self.refereeing
        )
        if alone and (dropped := self.controller.phase.drop(view, unit, mouse_press.target)):
            return dropped
        if drag_rules is None and self.controller.phase.attacks and self.commands(unit):
            return None  # dragging onto an enemy attacks it
        if (reason := self.why_fixed(unit)) or drag_rules is None:
            return DragPlan(None, (), warning=reason or "")
        if mouse_press.gesture is DragKind.HANDLE:
            block = self.line.outline or self.ghosts.get(unit.id, unit.block)
            pivot, heading = drag_rules.pivot(block, mouse_press.handle), block.pose.heading
            degrees = turn_between(bearing(pivot, mouse_press.start), bearing(pivot, point))
            if self.preferences.snap:
                degrees = round((heading + degrees) / SNAP_DEGREES) * SNAP_DEGREES - heading
            if self.line.outline:
                return drag_rules.wheel_line(view, self.units, degrees)
            return drag_rules.turn(view, unit, degrees)
        return drag_rules.drag(view, *self._drag(mouse_press, unit, point, keep_facing))

    def _drag(
        self, mouse_press: MousePress, unit: Unit, point: Point, keep_facing: bool
    ) -> tuple[list[Unit], Drag]:
        """The units that would move, with the one in hand first, and what is asked of them."""
        x, y = unit.block.pose.point
        # To the tenth of an inch that is shown, so that a drag of 12" is not a pixel over half a move.
        inches = round(math.dist(mouse_press.start, point), 1)
        held = along((x, y), mouse_press.ghost or (0, 0), 1)
        goal = self._snapped(along(held, direction(bearing(mouse_press.start, point)), inches))
        others = [other for other in self.units if other is not unit and not self.why_fixed(other)]
        assisted = self.controller.referee.formation.has_ranks and not keep_facing
        offset, from_ghost = (goal[0] - x, goal[1] - y), mouse_press.ghost is not None
        drag = Drag(offset, mouse_press.target, keep_facing, assisted, mouse_press.waypoints, from_ghost)
        return [unit, *others], drag

    def release(self, pixel: Pixel, double: bool = False) -> None:
        self.move(pixel)
        mouse_press, plan = self.mouse_press, self.plan
        self.cancel_drag()
        if mouse_press is None or mouse_press.gesture is DragKind.RULER:
            return
        mine, aim = self.unit, self.aim(pixel)
        if mine and aim and (sighting := self.controller.phase.sighting(self.controller.view, mine, aim)):
            if sighting.order:
                self.controller.give(sighting.order)
            else:
                self.controller.say(sighting.warning)
        elif plan and plan.order:
            if self.controller.give(plan.order) and plan.warning:
                self.controller.say(f"{plan.warning}.")
        elif plan:
            self.controller.say(plan.warning)
        elif mouse_press.gesture is DragKind.BOX:
            self._choose_within(mouse_press.start, self.camera.point(pixel) if mouse_press.moved else None)
        elif mouse_press.gesture is DragKind.UNIT and (unit := self.unit_at(pixel)):
            self._click(unit, double and not mouse_press.moved)

    def cancel_drag(self) -> None:
        self.mouse_press = self.plan = self.drag_preview = self._planned_for = None
        self.preview_stale = False

    def _adding(self) -> bool:
        return bool(pygame.key.get_mods() & (pygame.KMOD_SHIFT | pygame.KMOD_CTRL | pygame.KMOD_META))

    def _click(self, unit: Unit, double: bool) -> None:
        mine = self.unit
        attacking = (
            mine and self.controller.phase.attacks_with(self.controller.view, mine) and not self.refereeing
        )
        if self._open_menu(unit):
            return
        if attacking and mine and self.commands(mine) and unit.side is not mine.side:
            self.controller.give(Attack(mine.id, unit.id))
        elif double and self._adding() and all(other.side is unit.side for other in self.units):
            self.chosen = list(dict.fromkeys([*self.chosen, *comrades_of(self.controller.view, unit)]))
        elif self._adding() and all(other.side is unit.side for other in self.units):
            others = [name for name in self.chosen if name != unit.id]
            self.chosen = others if unit.id in self.chosen else [*others, unit.id]
        elif (double and self.drag_rules) or (unit.group and self.chosen == [unit.id]):
            self.chosen = comrades_of(self.controller.view, unit)
        else:
            self.chosen = [unit.id]

    def _open_menu(self, enemy: Unit) -> bool:
        """Opens the menu of what could hurt a unit, if it is an enemy and there is a choice to make."""
        controller = self.controller
        if self.refereeing or not controller.players_turn or enemy.side is controller.acting:
            return False
        mine = self.unit if self.unit and self.commands(self.unit) else None
        if menu := menu_for(controller.previews, mine, enemy):
            self.chosen = self.chosen if mine else [enemy.id]
            self._menu = (controller.previews, list(self.chosen)), menu
        return menu is not None

    def close_menu(self) -> None:
        self._menu = None

    def _choose_within(self, corner: Point, opposite: Point | None) -> None:
        view, found = self.controller.view, []
        if opposite:
            (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
            boxed = (view.units[name] for name in shown_bases(view).within((left, top, right, bottom)))
            found = [unit.id for unit in boxed if self.refereeing or self.commands(unit)]
        self.chosen = list(dict.fromkeys([*self.chosen, *found])) if self._adding() else found
