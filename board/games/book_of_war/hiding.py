"""Which units are hidden, and how they come to light."""

from functools import lru_cache

from msgspec.structs import replace

from board.engine.events import Put
from board.engine.play import Play
from board.engine.state import State, Unit
from board.engine.visibility import is_touched, reveal
from board.games.book_of_war import counters
from board.games.book_of_war.queries import as_troops, does, going_of, members, troops_of
from board.table.contact import distance
from rules.book_of_war import modifiers
from rules.profiles import Profile


def give_away(play: Play, name: str, how: str) -> None:
    """Reveals a unit for good."""
    unit = play[name]
    if modifiers.can_hide(troops_of(play.state, unit)) and not unit.get(counters.REVEALED):
        play.put(unit.set(counters.REVEALED, True))
    if unit.hidden:
        reveal(play, play[name], how)


def _how_found(state: State, unit: Unit) -> str:
    if state.foes(unit) or is_touched(state, unit):
        return "found by the enemy"
    for enemy in state.army(unit.side.other):
        inches = max(troops_of(state, member).amount("detection") for member in members(enemy))
        if inches and distance(unit.block, enemy.block) <= inches + 1e-6:
            return "detected" if enemy.hidden else f"detected by {enemy.name}"
    return ""


@lru_cache(maxsize=8)
def _types_that_hide(*types: Profile) -> frozenset[Profile]:
    return frozenset(troop for troop in types if modifiers.can_hide(as_troops(troop)))


def after_order(play: Play) -> None:
    """Hides those that have cover, unless an enemy finds them. During set-up nobody is looking yet."""
    hiders = _types_that_hide(*play.state.setup.troops.values())
    for unit in list(play.state.units.values()) if hiders else ():
        state, troops = play.state, troops_of(play.state, unit)
        if unit.in_ambush or troops not in hiders or unit.get(counters.REVEALED):
            continue
        covered = not unit.routed and modifiers.hides(troops, going_of(state, unit).kind)
        if not state.clock.turn:
            play.put(replace(unit, hidden=covered))
        elif covered and (how := _how_found(state, unit)):
            give_away(play, unit.id, how)
        elif covered and not unit.hidden:
            play.tell(unit.side, does(state, unit, "slip out of sight"), Put(replace(unit, hidden=True)))
        elif unit.hidden and not covered:
            reveal(play, unit, "out of cover")
