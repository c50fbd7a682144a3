"""Carrying out a move at 1:1: walking, charging, mounting and changing weapons."""

from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.events import Marched, Put
from board.engine.movement.drag import obstacle_name
from board.engine.orders import Refusal, Walk
from board.engine.play import Play
from board.engine.state import Unit
from board.games.chainmail import counters
from board.games.chainmail.man.measure.pairing import engage, quarry_of
from board.games.chainmail.man.queries import (
    as_man,
    field_of,
    gear_of,
    is_monstrous,
    is_stunned,
    so_many,
)
from board.games.chainmail.man.resolve.free_attacks import leave_melee, run_the_gauntlet
from board.games.chainmail.man.resolve.wounds import rearmed
from board.games.chainmail.man.walking import WALK_PLANNER, moved_to
from board.games.chainmail.scale import UnitFinder
from board.table.march import NOTHING, March
from rules import words
from rules.man.tables import NUMBERS, WEAPONS

SIDEARM, MOUNT, DISMOUNT = "sidearm", "mount", "dismount"
ENGAGED = "has moved into melee, which ends his move"


def arrived(unit: Unit, done: March, charge: bool) -> Unit:
    """A man at the end of a move, with the counters that tell how he came."""
    moved = replace(unit, block=done.block, spent=unit.spent + done.cost)
    if done.inches > NOTHING:
        moved = moved.set(counters.MOVED, True).set(counters.CHARGING, charge)
        moved = moved.set(counters.OFF_ROAD, True) if done.off_road else moved
    return moved


def _arrive(play: Play, name: str, done: March, charge: bool) -> None:
    moved = arrived(play[name], done, charge)
    if done.inches > NOTHING and quarry_of(*moved_to(play.state, moved, done)):
        moved = moved.set(counters.HALTED, ENGAGED)
    play.tell(moved.side, "", Put(moved), cues=[Marched(name, done.track)])
    engage(play, name, charge)


def _walk(play: Play, unit: Unit, walk: Walk) -> March | None:
    """Returns the move, unless he was killed or unhorsed before he could make it."""
    done = WALK_PLANNER.walked(play.state, unit, walk)
    if done.inches > NOTHING:
        leave_melee(play, unit.id)
        if unit.id in play.state.units:
            run_the_gauntlet(play, unit, done)
    if unit.id not in play.state.units or play[unit.id].troop != unit.troop:
        return None
    _arrive(play, unit.id, done, walk.charge)
    return done


def _headline(play: Play, walks: list[tuple[Walk, March]]) -> str:
    men = [play[walk.unit] for walk, _ in walks]
    if len(men) > 1:
        attacking = sum(bool(man.get(counters.HALTED) == ENGAGED) for man in men)
        groups = {man.group for man in men}
        who = (
            f"{len(men)} {men[0].group}"
            if len(groups) == 1 and men[0].group
            else so_many(play.state, len(men))
        )
        return f"{who} {'move' if any(done.inches for _, done in walks) else 'turn'}" + (
            f", {attacking} into melee" if attacking else ""
        )
    (walk, done), quarry = walks[0], quarry_of(play.state, men[0])
    if quarry:
        return f"{men[0].name} {'charges' if walk.charge else 'attacks'} {quarry.name}"
    return f"{men[0].name} {f'moves {words.inches(done.inches)}' if done.inches else 'turns'}"


def change_kit(play: Play, unit: Unit, what: str) -> None:
    """A man takes up his other weapon, mounts or dismounts."""
    state, gear = play.state, gear_of(play.state, unit)
    if is_stunned(state, unit):
        raise Refusal(f"{unit.name} is stunned.")
    if is_monstrous(state, unit):
        raise Refusal(f"{unit.name} can't do that.")
    if what == SIDEARM and gear.sidearm:
        define, armed = rearmed(state, unit, gear.swapped())
        slow = armed.set(counters.SLOW, bool(state.foes(unit)))
        play.tell(unit.side, f"{unit.name} takes up his {WEAPONS[gear.sidearm].name}", define, Put(slow))
        return
    horse = unit.get(counters.LEADS_HORSE)
    if not ((what == MOUNT and horse) or (what == DISMOUNT and gear.mounted)):
        raise Refusal(f"{unit.name} can't do that.")
    share = unit.spent / state.troop(unit).move + NUMBERS.mounting
    if reason := WALK_PLANNER.halt(state, unit) or (state.foes(unit) and f"{unit.name} is in melee."):
        raise Refusal(reason)
    if share > 1 + 1e-6:
        raise Refusal(f"That takes half a turn, and {unit.name} has less left.")
    define, changed_man = rearmed(
        state, unit, as_man(state.setup.troops[horse]).gear if horse else gear.afoot()
    )
    if obstacle := field_of(state, unit).in_the_way(changed_man.block):
        raise Refusal(f"No room for his horse: it would overlap {obstacle_name(state, obstacle)}.")
    changed_man = changed_man.set(counters.LEADS_HORSE, unit.troop if not horse else None).set(
        counters.MOVED, True
    )
    play.tell(
        unit.side, f"{unit.name} {what}s", define, Put(replace(changed_man, spent=share * define.troop.move))
    )
    engage(play, unit.id)


def walk_all(play: Play, walks: Sequence[Walk], own: UnitFinder) -> None:
    """Makes the moves that can be made. It is refused only if none can."""
    made, refusals, told = [], [], len(play.events)
    for walk in walks:
        try:
            if done := _walk(play, own(play.state, walk.unit), walk):
                made.append((walk, done))
        except Refusal as refusal:
            refusals.append(refusal)
    if len(play.events) == told:
        raise refusals[0] if refusals else Refusal("Nobody was chosen.")
    alive = [(walk, done) for walk, done in made if walk.unit in play.state.units]
    for hidden in (False, True):
        if group := [(walk, done) for walk, done in alive if play[walk.unit].hidden is hidden]:
            play.tell(play[group[0][0].unit].side, _headline(play, group), secret=hidden)
