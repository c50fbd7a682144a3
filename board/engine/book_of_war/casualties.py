"""Landing blows, and what follows from losses: morale, rout and rally."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.book_of_war.situation import Mark, barred, field_of, pace_of, troops_of
from board.engine.engagements import after_losses, close_up, release
from board.engine.events import Cue, Fell, Marched, Put, Remove
from board.engine.play import Play
from board.engine.state import State, Unit
from board.table.block import Arc, Block
from board.table.flight import flee
from board.table.geometry import bearing, turn_between
from board.table.zones import home_of
from rules import words
from rules.book_of_war import attack, morale
from rules.book_of_war.attack import Blow
from rules.book_of_war.numbers import NUMBERS


def land(play: Play, attacker: Unit, headline: str, blow: Blow, cues: Sequence[Cue]) -> None:
    harm = play.run(attack.land(blow))
    target = play[blow.target.id]
    fell = [Fell(target.id, harm.lost)] if harm.lost else []
    if harm.lost == target.figures:
        outcome = f"{target.name} are wiped out"
        play.tell(attacker.side, headline, Remove(target.id), outcome=outcome, cues=[*cues, *fell])
    else:
        hurt = replace(after_losses(play.state, target, harm.lost), hits=harm.hits)
        outcome = f"{words.figures(harm.lost)} lost" if harm.lost else "no losses"
        still = "still " * (hurt.hits == target.hits and not harm.lost)
        outcome += f", {words.count(harm.hits, 'hit')} {still}marked" if harm.hits else ""
        play.tell(attacker.side, headline, Put(hurt), outcome=outcome, cues=[*cues, *fell])
    close_up(play, target.id, barred)


def take_morale_test(play: Play, unit: Unit, lost: int, purpose: str = "morale") -> None:
    """Tests a unit for some of its losses, which then count no more."""
    tested = replace(unit, lost=unit.lost - lost)
    if unit.routed or not lost:
        play.put(tested)
    elif play.run(
        morale.steady(unit.id, troops_of(play.state, unit), purpose, morale.figures_term(unit.figures, lost))
    ):
        play.tell(unit.side, f"{unit.name} test morale", Put(tested), outcome="they hold")
    else:
        routed = replace(tested, routed=True, block=_turned_about(play.state, unit))
        play.tell(unit.side, f"{unit.name} test morale", Put(routed), outcome="they rout!")
        close_up(play, unit.id, barred)


def _turned_about(state: State, unit: Unit) -> Block:
    """As it stands, if enemies wedged against a partial rank leave no room."""
    field, block = field_of(state, unit), unit.block
    whole = block.formed(block.files).faced(Arc.REAR)
    backed = whole.at(whole.pose.shifted(0, -block.base[1]))
    return next(filter(field.fits, (whole, backed)), block)


def run_for_home(play: Play, unit: Unit) -> None:
    state = play.state
    done, home = flee(
        field_of(state, unit), unit.block, home_of(state.setup.terrain, unit.side), pace_of(state, unit)
    )
    ran = unit.on(done.block).marked(Mark.RAN)
    ran = ran.marked(Mark.STUCK) if done.inches < NUMBERS.rout_gain - 1e-6 else ran.cleared({Mark.STUCK})
    cues = [Marched(unit.id, done.track)]
    if home or ran.count(Mark.STUCK) >= NUMBERS.rout_turns:
        fate = "flee the table" if home else "have no way out, and scatter"
        play.tell(
            unit.side, f"{unit.name} {fate}", Remove(unit.id), cues=[*cues, Fell(unit.id, unit.figures)]
        )
    else:
        fate = "are trapped" if ran.count(Mark.STUCK) else f"run {words.inches(done.inches)} for home"
        play.tell(unit.side, f"{unit.name} {fate}", Put(replace(ran, spent=done.cost)), cues=cues)
    release(play, barred)


def try_to_rally(play: Play, unit: Unit) -> None:
    state = play.state
    if not unit.routed or not unit.count(Mark.RAN) or state.foes(unit):
        return
    headline = f"{unit.name} try to rally"
    if play.run(morale.steady(unit.id, troops_of(state, unit), "rally")):
        rallied = replace(
            unit.cleared({Mark.RAN, Mark.STUCK}), routed=False, block=_facing_the_enemy(state, unit)
        )
        play.tell(unit.side, headline, Put(rallied.marked(Mark.RALLIED)), outcome="they rally!")
    else:
        play.tell(unit.side, headline, outcome="they run on")


def _facing_the_enemy(state: State, unit: Unit) -> Block:
    block = unit.block
    centres = [enemy.block.centre for enemy in state.army(unit.side.other)]
    nearest = min(
        centres, key=lambda centre: math.dist(centre, block.centre), default=block.pose.at(0, -block.depth)
    )
    turns = turn_between(block.pose.heading, bearing(block.centre, nearest)), 180
    return next(filter(field_of(state, unit).fits, map(block.spun, turns)), block)
