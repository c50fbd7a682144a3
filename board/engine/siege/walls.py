"""What troops do on a castle's walls: going up and coming down, and keeping down behind the battlements."""

from dataclasses import replace as amended

import shapely

from board.engine.events import Marched, Put
from board.engine.games import referee_of
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Power, PowerButton
from board.engine.siege import counters
from board.engine.siege.cover import is_down
from board.engine.siege.damage import place_inside
from board.engine.siege.forming_up import places_on
from board.engine.state import State, Unit
from board.table.block import Block
from board.table.castle.castle import TOUCH, Castle
from board.table.castle.structure import Structure
from board.table.contact import distance
from board.table.geometry import Point
from rules.siege.assault import ASSAULT

NEAR = 3.0
"""A unit comes down, or goes up, within so many inches of where it was."""


def castle_of(state: State) -> Castle:
    """In a battle that is known to have one."""
    assert state.survey.castle
    return state.survey.castle


def why_no_whole_move(state: State, unit: Unit) -> str:
    """Why a unit can't give its whole move to something."""
    rules = referee_of(state).phase(state).drag_rules
    if reason := rules and rules.why_fixed(state, unit):
        return reason
    if state.foes(unit):
        return state.say(unit, "{name} {are} in melee.")
    return (
        state.say(unit, "That takes a whole move, and {name} {have} begun {their} own.") if unit.spent else ""
    )


def place_on(state: State, unit: Unit, structure: Structure, near: Point) -> Block | None:
    """The free place on a wall or a tower that is nearest a point, among the troops that a unit can see."""
    referee, castle = referee_of(state), castle_of(state)
    field = state.field_for(unit.side, unit.id, referee.barred(state.troop(unit))).known
    field = amended(field, barred=referee.barred(state.troop(unit)))
    places = places_on(castle, unit.block, structure, near)
    return field.first_free(place for place in places if castle.level_at(place.centre) == structure.level)


def tops_touched(state: State, unit: Unit) -> list[Structure]:
    """The walls and towers to which a unit in ranks could pass with no equipment."""
    castle = castle_of(state)
    if top := castle.top_under(unit.block):
        # One on a tower may be anywhere on it; one on a run must have come up to the tower.
        near = castle.touched_by(unit.block) if top.is_wall else castle.near(top.area, TOUCH)
        return [other for other in near if other.level and other.is_wall != top.is_wall]
    faces = castle.faces_touched(unit.block)
    return [face.structure for face in faces if face.inner and face.structure.level]


class ChangeLevel(Power):
    """In ranks, a unit goes up a wall from inside, comes down, or passes between a wall and a tower."""

    key = "change level"

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        raised = state.level_of(unit) > 0
        climbs = state.troop(unit).man_sized and referee_of(state).formation.has_ranks and not unit.aloft
        if not climbs:
            return None
        if not (raised or tops_touched(state, unit)):
            near = any(face.structure.level for face in castle_of(state).inner_faces_near(unit.block, NEAR))
            why_not = "First drag it up against the wall. It can go up in its next move."
            return PowerButton(self.key, "Go up", "", why_not=why_not) if near else None
        label, prompt = (
            ("Come down", "Click the ground inside, or a wall or tower that adjoins.")
            if raised
            else ("Go up", "Click the wall or tower.")
        )
        tip = "It takes the whole move. You can also drag the unit there."
        return PowerButton(self.key, label, tip, (prompt,), why_not=why_no_whole_move(state, unit))

    def dropped_on(self, state: State, unit: Unit, point: Point) -> Use | None:
        castle = castle_of(state)
        level, structure = castle.level_at(point), castle.structure_at(point)
        if structure and level:  # one that has yet to reach it marches there
            leaves = any(top.run == structure.run for top in tops_touched(state, unit))
        else:
            leaves = state.level_of(unit) > 0 and castle.is_inside(point)
        return Use(unit.id, self.key, point) if leaves else None

    def _place(self, state: State, unit: Unit, point: Point) -> tuple[Block, str]:
        castle = castle_of(state)
        structure, top = castle.structure_at(point), castle.top_under(unit.block)
        if not (structure and structure.level):
            if not (top and castle.is_inside(point)):
                raise Refusal(
                    "Point at the ground inside the castle." if top else "Point at a wall or a tower."
                )
            block = place_inside(state, unit, top, by_choice=True)
            if not block or distance(block, unit.block) > NEAR:
                raise Refusal(state.say(unit, "There is no room for {name} at the foot of {}.", top.name))
            return block, state.say(unit, "{name} {come} down from {}", top.name)
        touched = [other for other in tops_touched(state, unit) if other.run == structure.run]
        if not touched:
            raise Refusal(state.say(unit, "{name} must first touch {} from inside.", structure.name))
        block = place_on(state, unit, touched[0], point)
        if block and distance(block, unit.block) > NEAR:
            block = place_on(state, unit, touched[0], unit.block.centre)
        if not block or distance(block, unit.block) > NEAR:
            raise Refusal(state.say(unit, "There is no room for {name} on {}.", touched[0].name))
        run = castle.run_of(touched[0])
        for enemy in state.enemies(unit):
            on_it = shapely.intersects_xy(run, *enemy.block.centre)
            if on_it and (not structure.is_wall or distance(enemy.block, block) <= ASSAULT.held_within):
                raise Refusal(
                    state.say(enemy, "{name} {hold} {}, and must be driven off it.", touched[0].name)
                )
        return block, state.say(unit, "{name} {go} onto {}", touched[0].name)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        assert use.at
        block, headline = self._place(state, unit, use.at)
        if state.field(unit, frozenset()).hidden_under(block):
            raise Refusal("Somebody is there.")

        def go(play: Play) -> None:
            referee = referee_of(state)
            moved = referee.after_whole_move(state, unit).on(block).without(counters.DOWN)
            play.tell(unit.side, headline, Put(moved), cues=[Marched(unit.id, (unit.block.pose, block.pose))])
            referee.settle(play, unit.id)

        return PlannedUse(go, f"{headline}: the whole move", block.outlines, tint="light", block=block)


class KeepDown(Power):
    key = "keep down"

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if not state.level_of(unit) or unit.aloft or not state.troop(unit).man_sized:
            return None
        tip = "Those who keep down can't be seen from below, and can neither shoot nor drop anything."
        why_not = state.say(unit, "{name} {are} in melee.") if state.foes(unit) else ""
        return PowerButton(
            self.key, "Stand up" if is_down(state, unit) else "Keep down", tip, why_not=why_not
        )

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        down = not is_down(state, unit)
        headline = state.say(
            unit, "{name} {keep} down behind the battlements" if down else "{name} {stand} up"
        )
        return PlannedUse(lambda play: play.tell(unit.side, headline, Put(unit.set(counters.DOWN, down))))
