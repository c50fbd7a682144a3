"""Landing blows, and what follows from losses: morale, rout and rally."""

import dataclasses
import math
from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.events import Cue, Fell, Marched, Put, Remove
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.movement.engagements import after_losses, close_up, release
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.book_of_war import counters
from board.games.book_of_war.powers.leaders import stand_alone
from board.games.book_of_war.queries import (
    barred,
    body_of,
    does,
    field_of,
    pace_of,
    troops_of,
    weather_of,
)
from board.table.block import Arc, Block
from board.table.flee_path import flee
from board.table.geometry import bearing, turn_between
from board.table.sides import Side
from board.table.zones import home_of
from rules import words
from rules.book_of_war import modifiers, morale
from rules.book_of_war.attack import AttackDice
from rules.book_of_war.effects import AttackEffect, Combatant
from rules.book_of_war.magic import Fright
from rules.book_of_war.numbers import NUMBERS
from rules.pools import Modifier


def land(play: Play, side: Side, effect: AttackEffect, cues: Sequence[Cue]) -> None:
    """Plays one effect of an attack by a side."""
    target = play[effect.target.id]
    before, headline = body_of(play.state, target), effect.by.does(effect.deed)
    after = play.run(effect.befall(before))
    lost = before.figures - after.figures
    cues = [*cues, Fell(target.id, lost, slain=True)] if lost else cues
    if not after.figures:
        outcome = before.does("are slain" if before.troops.solo else "are wiped out")
        play.tell(side, headline, Remove(target.id), outcome=outcome, cues=cues)
        stand_alone(play, target)
    elif isinstance(effect, Fright):
        _hold_or_rout(play, side, headline, target, not after.routed)
    else:
        hurt = replace(after_losses(play.state, target, lost), hits=after.hits)
        if lost:
            outcome = f"{words.figures(lost)} lost"
        else:
            outcome = "unharmed" if after == before and before.troops.solo else "no losses"
        outcome = _damage_words(effect, before, after) + outcome + _marked_words(before, after)
        play.tell(side, headline, Put(hurt), outcome=outcome, cues=cues)
    close_up(play, target.id, barred)


def _damage_words(effect: AttackEffect, before: Combatant, after: Combatant) -> str:
    """The damage done, where a hit does more than 1 and so the dice alone do not show it."""
    damage = (before.figures - after.figures) * before.troops.health + after.hits - before.hits
    if damage and isinstance(effect, AttackDice) and (effect.hits(2) > 2 or effect.paralysis_need):
        return f"{damage} damage with paralysis, so " if effect.paralysis_need else f"{damage} damage, so "
    return ""


def _marked_words(before: Combatant, after: Combatant) -> str:
    if not after.hits:
        return ""
    hits = words.count(after.hits, "hit")
    if after == before:
        return f", {hits} still marked"
    return (
        f", {hits} marked in all" if before.hits and after.figures == before.figures else f", {hits} marked"
    )


def _passes_morale(play: Play, unit: Unit, purpose: str, *more: Modifier) -> bool:
    troops, weather = troops_of(play.state, unit), weather_of(play.state)
    return play.run(
        morale.passes_test(unit.id, troops, purpose, *more, weather=weather, led=bool(unit.leader))
    )


def _hold_or_rout(play: Play, side: Side, headline: str, unit: Unit, holds: bool) -> None:
    if holds:
        play.tell(side, headline, Put(unit), outcome=play.state.say(unit, "{they} {hold}"))
        return
    field, places = field_of(play.state, unit), _turned_about(unit.block)
    routed = replace(unit, routed=True, leader=None, block=field.first_free(places) or unit.block)
    play.tell(side, headline, Put(routed), outcome=play.state.say(unit, "{they} {rout}!"))
    close_up(play, unit.id, barred)
    stand_alone(play, unit)


def take_morale_test(play: Play, unit: Unit, lost: int, purpose: str = "morale") -> None:
    """Tests a unit for some of its losses, which then count no more."""
    tested = replace(unit, lost=unit.lost - lost)
    if unit.routed or not lost or not troops_of(play.state, unit).tests_morale:
        play.put(tested)
    else:
        holds = _passes_morale(play, unit, purpose, morale.figures_term(unit.figures, lost))
        _hold_or_rout(play, unit.side, play.state.say(unit, "{name} {test} morale"), tested, holds)


def regenerate(play: Play, unit: Unit) -> None:
    if healed := min(unit.hits, modifiers.healed(troops_of(play.state, unit), unit.figures)):
        healing = Put(replace(unit, hits=unit.hits - healed))
        outcome = f"{words.count(healed, 'hit')} healed"
        play.tell(unit.side, does(play.state, unit, "regenerate"), healing, outcome=outcome)


def _turned_about(block: Block) -> list[Block]:
    """The places that a block might take on facing about, the best first."""
    whole = block.unlapped().faced(Arc.REAR)
    return [whole, whole.at(whole.pose.shifted(0, -block.base[1]))]


def run_for_home(play: Play, unit: Unit) -> None:
    """Moves a routing unit toward its own edge, and removes it if it gets there or stays trapped."""
    state = play.state
    # If they swerved round a hidden friend, the enemy would see where it was.
    hidden = frozenset(other.id for other in state.units.values() if other.hidden)
    field = dataclasses.replace(field_of(state, unit), hidden=hidden)
    done, home = flee(field, unit.block, home_of(state.setup.terrain, unit.side), pace_of(state, unit))
    ran = unit.on(done.block).set(counters.RAN, True)
    ran = (
        ran.add(counters.STUCK, 1) if done.inches < NUMBERS.rout_gain - 1e-6 else ran.without(counters.STUCK)
    )
    cues = [Marched(unit.id, done.track)]
    if home or ran.get(counters.STUCK) >= NUMBERS.rout_turns:
        fate = "{name} {flee} the table" if home else "{name} {have} no way out, and {scatter}"
        play.tell(
            unit.side, state.say(unit, fate), Remove(unit.id), cues=[*cues, Fell(unit.id, unit.figures)]
        )
    else:
        fate = "are trapped" if ran.get(counters.STUCK) else f"run {words.inches(done.inches)} for home"
        play.tell(unit.side, state.subject(unit).does(fate), Put(replace(ran, spent=done.cost)), cues=cues)
    reveal_if_hidden(play, done.obstacle and done.obstacle.block)
    release(play, barred)


def try_to_rally(play: Play, unit: Unit) -> None:
    state = play.state
    if not unit.routed or not unit.get(counters.RAN) or state.foes(unit):
        return
    headline = play.state.say(unit, "{name} {try} to rally")
    if _passes_morale(play, unit, "rally"):
        field, places = field_of(state, unit), _facing_the_enemy(state, unit)
        rallied = replace(
            unit.without(counters.RAN, counters.STUCK),
            routed=False,
            block=field.first_free(places) or unit.block,
        )
        play.tell(
            unit.side,
            headline,
            Put(rallied.set(counters.RALLIED, True)),
            outcome=play.state.say(unit, "{they} {rally}!"),
        )
    else:
        play.tell(unit.side, headline, outcome=play.state.say(unit, "{they} {run} on"))


def _facing_the_enemy(state: State, unit: Unit) -> list[Block]:
    """The places that a unit might take on turning toward the nearest enemy, the best first."""
    block = unit.block
    centres = [enemy.block.centre for enemy in state.enemies(unit)]
    nearest = min(
        centres, key=lambda centre: math.dist(centre, block.centre), default=block.pose.at(0, -block.depth)
    )
    turns = turn_between(block.pose.heading, bearing(block.centre, nearest)), 180
    return [block.spun(turn) for turn in turns]
