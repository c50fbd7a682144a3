"""Keeping the list of melees true to the table: who touches whom, and closing gaps left by losses."""

from msgspec.structs import replace

from board.engine.events import SetEngagements
from board.engine.movement.placing import Barred
from board.engine.play import Play
from board.engine.state import Engagement, State, Unit
from board.table.block import ARCS, Arc, Block
from board.table.contact import CLOSE, Touch, distance, skew_touch, touches
from board.table.geometry import direction
from board.table.lapping import regroup


def engagement_of(state: State, unit: Unit, enemy: Unit) -> Engagement | None:
    return next(
        (
            engagement
            for engagement in state.engagements
            if {engagement.attacker, engagement.defender} == {unit.id, enemy.id}
        ),
        None,
    )


def fighters(state: State, unit: Unit, enemy: Unit) -> list[Touch]:
    """The figures of a unit that can fight an enemy with which it is in melee."""
    return touches(unit.block, enemy.block) or [skew_touch(unit.block, enemy.block)]


def sides_engaged(state: State, unit: Unit) -> set[Arc]:
    """The sides on which a unit's ranks are in melee."""
    found = (touch for foe in state.foes(unit) for touch in fighters(state, unit, foe))
    return {touch.own_side for touch in found if touch.figure < unit.block.in_ranks}


def _holds(engagement: Engagement, one: Block, other: Block) -> bool:
    return bool(touches(one, other)) or (engagement.skew and distance(one, other) <= CLOSE)


def engage(play: Play, name: str, charged: str | None = None) -> list[Unit]:
    """Starts a melee with each enemy that a unit's front has newly touched, and returns those enemies."""
    state, unit = play.state, play[name]
    started = []
    for enemy in (state.units[other] for other in state.base_index.within(unit.block.bounds(CLOSE))):
        if enemy.side is unit.side or unit.routed or not state.on_a_level(unit, enemy):
            continue
        if not engagement_of(state, unit, enemy):
            square = any(touch.own_side is Arc.FRONT for touch in touches(unit.block, enemy.block))
            if square or enemy.id == charged:
                started.append(Engagement(unit.id, enemy.id, skew=not square))
    if started:
        play.change(SetEngagements((*state.engagements, *started)))
    return [state.units[engagement.defender] for engagement in started]


def release(play: Play, barred: Barred) -> None:
    """Ends the melees whose units no longer touch, and calls in lapping figures that have nobody to fight."""
    for _ in range(2):  # figures that come back to their ranks may have been all that held a melee
        for unit in [unit for unit in play.state.units.values() if unit.block.laps or any(unit.block.wings)]:
            state = play.state
            foes = [] if unit.routed else [foe.block for foe in state.foes(unit)]
            play.put(unit.on(regroup(state.field(unit, barred(state.troop(unit))), unit.block, foes)))
        fights = play.state.engagements
        held = tuple(
            fight for fight in fights if _holds(fight, play[fight.attacker].block, play[fight.defender].block)
        )
        if held == fights:
            return
        play.change(SetEngagements(held))


def close_up(play: Play, name: str, barred: Barred) -> None:
    """After a unit has shrunk or turned, each enemy that it left out of contact closes by up to a base."""
    if name in play.state.units:
        for foe in play.state.foes(play[name]):
            state, unit = play.state, play[name]
            fight = engagement_of(state, unit, foe)
            if fight is None or foe.routed or _holds(fight, foe.block, unit.block):
                continue
            field = state.field(foe, barred(state.troop(foe)))
            for arc in ARCS:
                way = direction(foe.block.pose.heading + arc.degrees)
                room = field.room_to_slide(foe.block.outlines, way, max(*foe.block.base, *unit.block.base))[0]
                closed = foe.block.moved(way, room)
                if all(_keeps(state, foe.on(closed), other) for other in state.foes(foe)):
                    play.put(foe.on(closed))
                    engage(play, foe.id)
                    break
    release(play, barred)


def _keeps(state: State, unit: Unit, enemy: Unit) -> bool:
    fight = engagement_of(state, unit, enemy)
    return fight is not None and _holds(fight, unit.block, enemy.block)


def after_losses(state: State, unit: Unit, lost: int) -> Unit:
    """Losses come off the back, and then off whichever end keeps the most figures in the fight."""
    foes = state.foes(unit)

    def standing(block: Block) -> tuple[int, int]:
        kept = sum(_keeps(state, unit.on(block), foe) for foe in foes)
        return kept, sum(len(touches(block, foe.block)) for foe in foes)

    blocks = list(dict.fromkeys(unit.block.reduced(lost, end) for end in (Arc.FRONT, Arc.LEFT, Arc.RIGHT)))
    block = max(blocks, key=standing) if blocks[1:] else blocks[0]
    return replace(unit, block=block, lost=unit.lost + lost)
