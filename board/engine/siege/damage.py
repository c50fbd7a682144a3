"""What befalls a structure: damage, fire, and its fall."""

from collections import Counter
from collections.abc import Iterable

import shapely
from msgspec.structs import replace

from board.engine.counters import Count, Markers, On, TurnNumber
from board.engine.events import Cue, Fell, Marched, Put, Remove, SetCastle, SetMarkers
from board.engine.games import referee_of
from board.engine.movement.leaping import places_near
from board.engine.orders import Refusal
from board.engine.play import Play
from board.engine.state import State, Unit
from board.table.block import Block
from board.table.castle.castle import TOUCH
from board.table.castle.structure import Structure
from board.table.geometry import Point, gap
from board.table.sides import Side
from board.table.survey import survey
from board.table.terrain import MASONRY, CastleState, Ground, Terrain
from rules.siege.falling import falling
from rules.siege.numbers import NUMBERS

DAMAGE_TAKEN = Count("damage/", on=On.TABLE)
"""For each structure: what it has taken, besides any that the map gives it."""
ABATIS_DAMAGE = Count("abatis damage/", on=On.TABLE)
LIT = TurnNumber("lit/", on=On.TABLE)
"""For each structure that is burning, or whose abatis is: the turn on which it caught fire."""
FURTHEST = 24.0
"""Inches within which those who come down from a wall look for free ground."""


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def strength_of(state: State, structure: Structure) -> int:
    """What is left of its defense; or, in a breach, of its abatis."""
    if structure.fallen:
        return (
            NUMBERS.abatis_defense - state.get(ABATIS_DAMAGE.of(structure.id)) if structure.has_abatis else 0
        )
    return max(0, structure.defense - structure.damage - state.get(DAMAGE_TAKEN.of(structure.id)))


def with_damage(terrain: Terrain, damage: Iterable[tuple[Point, int]]) -> tuple[Terrain, Markers]:
    """A table and its counters as a battle begins, once the structures at some points are damaged."""
    taken = Counter[Structure]()
    for point, points in damage:
        castle = survey(terrain).castle
        if not (structure := castle and castle.structure_at(point)):
            raise Refusal(f"There is no wall, tower or gate to damage at ({point[0]:g}, {point[1]:g}).")
        taken[structure] += points
    if fallen := tuple(each.id for each, points in taken.items() if each.damage + points >= each.defense):
        terrain = replace(terrain, castle_state=CastleState(breached=fallen))
    return terrain, tuple(marker for each in taken for marker in DAMAGE_TAKEN.of(each.id).write(taken[each]))


def target_name(structure: Structure) -> str:
    """What a blow at a structure strikes."""
    return f"the abatis in {structure.name}" if structure.has_abatis else structure.name


def can_be_damaged(structure: Structure) -> bool:
    return structure.has_abatis or not structure.fallen


def is_burning(state: State, structure: Structure) -> bool:
    return state.has(LIT.of(structure.id))


def last_turn_of(state: State, structure: Structure) -> int:
    """For one that is burning. It must be left in the turn after it is lit, and then burns down."""
    return state.get(LIT.of(structure.id)) + 1 + NUMBERS.wood_burn_turns


def units_on(state: State, structure: Structure) -> dict[str, list[int]]:
    """By unit, the numbers of the figures that stand on a structure's top."""
    castle, found = state.survey.castle, {}
    assert castle
    for name in state.base_index.within(structure.area.bounds) if structure.level else ():
        unit = state.units[name]
        bases = enumerate(unit.block.bases)
        if figures := [number for number, base in bases if castle.structure_at(base.centre) is structure]:
            found[name] = [] if unit.aloft else figures
    return found


def figures_touching(state: State, unit: Unit) -> dict[Structure, int]:
    """For each structure or abatis that could be damaged, how many of a unit's figures are against it."""
    castle, found = state.survey.castle, {}
    assert castle
    for structure in castle.touched_by(unit.block):
        if can_be_damaged(structure) and not structure.is_open:
            area = castle.abatis_of(structure) if structure.fallen else structure.area
            # A base that only meets the corner of a structure is against its neighbour.
            edges = [shapely.Polygon(base.shrunk(-TOUCH).outline) & area for base in unit.block.bases]
            if figures := sum(edge.area > 4 * TOUCH**2 for edge in edges):
                found[structure] = figures
    return found


def damage(play: Play, side: Side, name: str, points: int, headline: str, cues: Iterable[Cue] = ()) -> None:
    """Takes points off the structure that has an id, or off its abatis. At 0 it falls."""
    structure = play.state.structure(name)
    counter = (ABATIS_DAMAGE if structure.fallen else DAMAGE_TAKEN).of(name)
    left = max(0, strength_of(play.state, structure) - points)
    whole = NUMBERS.abatis_defense if structure.fallen else structure.defense
    markers = SetMarkers(play.state.add(counter, points).markers)
    outcome = f"{points} damage, leaving {left} of {whole}"
    play.tell(side, headline, markers, outcome=outcome, cues=cues)
    if not left:
        destroy(play, side, name, "falls")


def ignite(play: Play, side: Side, name: str) -> None:
    """Sets a structure alight if it is of wood, or an abatis."""
    state, structure = play.state, play.state.structure(name)
    wooden = structure.has_abatis or (structure.burns and not structure.fallen)
    if wooden and not is_burning(state, structure):
        play.set(LIT.of(name), state.clock.turn)
        outcome = f"it must be left next turn, and is gone after turn {last_turn_of(play.state, structure)}"
        play.tell(side, f"{capitalised(target_name(structure))} catches fire", outcome=outcome)


def burn(play: Play) -> None:
    """At the end of a turn, fire kills those who have not left it, and consumes what has burnt out."""
    castle = play.state.survey.castle
    for name in castle.structures if castle else ():
        state = play.state
        if (
            not is_burning(state, structure := state.structure(name))
            or state.get(LIT.of(name)) == state.clock.turn
        ):
            continue
        for unit_id, figures in units_on(state, structure).items():
            if figures:
                headline = state.say(play[unit_id], "{name} {are} caught in the fire on {}", structure.name)
                referee_of(state).kill(play, play[unit_id], len(figures), headline)
        if state.clock.turn >= last_turn_of(state, structure):
            destroy(play, state.setup.siege.holder.other, name, "burns down")


def destroy(play: Play, side: Side, name: str, deed: str) -> None:
    """A structure becomes a breach, or its abatis is swept away. Those on top fall with it."""
    state, structure = play.state, play.state.structure(name)
    was, on_top = state.setup.terrain.castle_state, units_on(state, structure)
    if structure.fallen:
        now = replace(was, blocked=tuple(other for other in was.blocked if other != name))
    else:
        now = replace(was, breached=(*was.breached, name))
    cleared = SetMarkers(state.without(LIT.of(name), ABATIS_DAMAGE.of(name)).markers)
    outcome = "the breach is open again" if structure.fallen else "it is now a breach"
    play.tell(side, f"{capitalised(target_name(structure))} {deed}", SetCastle(now), cleared, outcome=outcome)
    for unit_id, figures in on_top.items():
        if unit_id in play.state.units:
            _fall(play, play[unit_id], len(figures), structure)
    for unit_id in state.base_index.within(structure.area.bounds):
        if unit_id in play.state.units and state.level_of(state.units[unit_id]):
            _find_footing(play, play[unit_id], structure, fell=unit_id in on_top)


def _fall(play: Play, unit: Unit, figures: int, structure: Structure) -> None:
    if figures:
        dead = play.run(falling(unit.id, figures))
        headline = play.state.say(unit, "{name} {fall} with {}", structure.name)
        referee_of(play.state).kill(play, unit, dead, headline)


def _find_footing(play: Play, unit: Unit, structure: Structure, fell: bool) -> None:
    """A unit stays up only if none of it fell, and it can still stand where it is."""
    if fell or not referee_of(play.state).field(play.state, unit).fits(unit.block):
        set_down_inside(play, unit, structure)


def place_inside(state: State, unit: Unit, structure: Structure, by_choice: bool = False) -> Block | None:
    """The nearest free ground in the bailey behind a structure, facing it.

    A unit that comes down `by_choice` faces away, and takes no account of hidden troops.
    """
    castle, block = state.survey.castle, unit.block.unlapped()
    assert castle
    field = state.field_for(
        unit.side, unit.id, referee_of(state).barred(state.troop(unit)) | MASONRY | {Ground.STAIRS}
    )
    inner = [face for face in castle.faces(structure) if face.inner]
    if face := min(inner, key=lambda face: gap((block.centre,), face.ends), default=None):
        foot = face.pose.shifted(face.pose.local(block.centre)[0], 0)
        block = block.at(foot.shifted(0, block.depth) if by_choice else foot.shifted(0, 0, 180))
    places = places_near(block, FURTHEST)
    return (field.known if by_choice else field).first_free(
        place for place in places if not castle.bailey or castle.is_inside(place.centre)
    )


def set_down_inside(play: Play, unit: Unit, structure: Structure) -> None:
    """Puts a unit that has lost its wall on the ground behind it. With no room there, it is lost."""
    state, referee = play.state, referee_of(play.state)
    if block := place_inside(state, unit, structure):
        cues = [Marched(unit.id, (unit.block.pose, block.pose))]
        play.tell(unit.side, state.say(unit, "{name} {come} down inside"), Put(unit.on(block)), cues=cues)
    else:
        headline = state.say(unit, "{name} {find} no room inside, and {surrender}")
        referee.dismiss(play, [unit])
        gone = [Fell(member.id, member.figures) for member in (unit, unit.leader) if member]
        play.tell(unit.side, headline, Remove(unit.id), cues=gone)
    referee.settle(play, unit.id)
