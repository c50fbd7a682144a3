"""Carrying out on the table what a blow or a shot has done to a man, and changes to his kit."""

from collections.abc import Iterable

from msgspec.structs import replace

from board.engine.events import Change, Cue, Define, Put, Remove
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.man.queries import as_man, life_left, so_many
from board.games.chainmail.mass.resolve.losses import fall_of
from board.table.block import Block
from board.table.sides import Side
from rules import words
from rules.man.men import Gear, described, man_with
from rules.man.strokes import Fate


def rearmed(state: State, unit: Unit, gear: Gear) -> tuple[Define, Unit]:
    """The man with another kit, at the price that was paid for him. His base keeps its centre."""
    was = as_man(state.troop(unit))
    man = replace(was, gear=gear) if was.creature else man_with(gear, was.cost)
    if was.nature and not was.creature:  # he keeps his magic sword
        man = replace(man, nature=was.nature, name=man.name + was.name.removeprefix(described(was.gear)))
    key, depth = f"{man.name} ({described(gear) if was.creature else f'{man.cost:g}'})", man.base_size[1]
    block = Block(unit.block.pose.shifted(0, (depth - unit.block.depth) / 2), 1, 1, man.base_size)
    return Define(key, man), replace(unit, troop=key, block=block)


def _changes(state: State, unit: Unit, fate: Fate, at_once: bool) -> list[Change]:
    if fate.dead and at_once:
        return [Remove(unit.id)]
    hurt = replace(unit, hits=unit.hits + (life_left(unit) if fate.dead else fate.wounds))
    if fate.stunned:
        hurt = hurt.set(counters.STUNNED, state.clock.turn + fate.stunned)
    if not (fate.broke or fate.fell):
        return [Put(hurt)] if hurt != unit else []
    gear = as_man(state.troop(unit)).gear
    gear = gear.broken() if fate.broke else gear
    return [(pair := rearmed(state, hurt, gear.afoot() if fate.fell else gear))[0], Put(pair[1])]


def _telling(unit: Unit, fate: Fate) -> str:
    if fate.dead:
        return f"{unit.name} is killed"
    parts = [f"takes {words.count(fate.wounds, 'wound')}"] if fate.wounds else []
    parts += (["has his weapon broken"] if fate.broke else []) + (["is unhorsed"] if fate.fell else [])
    parts += [f"lies stunned for {words.count(fate.stunned, 'turn')}"] if fate.stunned else []
    return f"{unit.name} {words.listed(parts)}" if parts else ""


def befall(
    play: Play,
    side: Side,
    headline: str,
    fates: Iterable[tuple[Unit, Fate]],
    cues: Iterable[Cue],
    preface: str = "",
    at_once: bool = True,
) -> None:
    """Unless `at_once`, the dead stay on the table to make their own shots."""
    changes: list[Change] = []
    told, shown = [], list(cues)
    for unit, fate in fates:
        changes += _changes(play.state, unit, fate, at_once)
        told.append(_telling(unit, fate))
        if fate.dead and at_once:
            shown += fall_of(unit, slain=True)
    outcome = "; ".join(filter(None, told)) or "no harm done"
    play.tell(side, headline, *changes, preface=preface, outcome=outcome, cues=shown)


def bury(play: Play) -> None:
    for side in Side:
        if dead := [unit for unit in play.state.army(side) if not life_left(unit)]:
            cues = [fell for unit in dead for fell in fall_of(unit, slain=True)]
            who = so_many(play.state, len(dead), "fall") if dead[1:] else f"{dead[0].name} falls"
            play.tell(side, who, *(Remove(unit.id) for unit in dead), cues=cues)
