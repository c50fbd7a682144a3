"""What may befall a man as he moves: blows at his back as he leaves a melee, and shots on the way."""

from contextlib import suppress

from board.engine.events import Clashed, Put, changed
from board.engine.movement.engagements import engagement_of
from board.engine.orders import Refusal
from board.engine.play import Play
from board.engine.state import Question, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.man.measure.pairing import quarry_of
from board.games.chainmail.man.measure.shot import AimedShot, aim, loose, why_no_shot
from board.games.chainmail.man.queries import (
    apart,
    as_man,
    fighter_of,
    gear_of,
    is_monstrous,
    is_stunned,
    system_of,
)
from board.games.chainmail.man.resolve.wounds import befall
from board.games.chainmail.man.walking import WALK_PLANNER, moved_to
from board.games.chainmail.mass.pass_through_fire import PASS_THROUGH
from board.table.march import March
from board.table.walk import partway
from rules import words
from rules.man import odds
from rules.man.melee import parting_blow
from rules.man.tables import NUMBERS


def leave_melee(play: Play, name: str) -> None:
    for foe in play.state.foes(play[name])[: NUMBERS.most_strikers]:
        state = play.state
        fight = name in state.units and engagement_of(state, foe, play[name])
        able = not (is_stunned(state, foe) or is_monstrous(state, foe))
        if fight and able and gear_of(state, foe).hand and not is_monstrous(state, play[name]):
            men = fighter_of(state, foe), fighter_of(state, play[name])
            fate = play.run(parting_blow(*men, system_of(state), fight.rounds, f"parting from {name}"))
            headline = f"{foe.name} strikes at {play[name].name} as he leaves"
            befall(play, foe.side, headline, [(play[name], fate)], [Clashed((play[name].block.centre,))])


def run_the_gauntlet(play: Play, unit: Unit, done: March) -> None:
    """Men who have stood still may shoot at the middle of an enemy's move, and throwers as he closes."""
    state, midway = play.state, unit.on(partway(done, 0.5))
    quarry = quarry_of(*moved_to(state, unit, done))
    for watcher in sorted(state.enemies(unit), key=lambda enemy: apart(enemy, unit)):
        man = as_man(state.troop(watcher))
        hurls = watcher is quarry and man.weapon == "thrown"
        still = not (watcher.get(counters.MOVED) or watcher.get(counters.SHOT_IN_PASSING))
        if man.missile and still and (hurls or apart(watcher, midway) < man.range + unit.block.depth + 1):
            passing = play[unit.id].on(done.block if hurls else midway.block)
            if aimed := _aim_in_passing(play.state, watcher, passing, hurls):
                _offer(play, watcher, aimed, quarry)
        if unit.id not in play.state.units or play[unit.id].troop != unit.troop:
            return


def _aim_in_passing(state: State, watcher: Unit, passing: Unit, closing: bool) -> AimedShot | None:
    if not why_no_shot(state, watcher):
        with suppress(Refusal):
            aimed = aim(changed(state, [Put(passing)]), watcher, passing, closing)
            return aimed if odds.shot_worth(aimed.shot) else None
    return None


def _offer(play: Play, watcher: Unit, aimed: AimedShot, quarry: Unit | None) -> None:
    """The standing answer is to shoot at a man who is about to be safe in melee."""
    forfeits = watcher.side is not play.state.clock.first and not WALK_PLANNER.why_fixed(play.state, watcher)
    text = f"{aimed.shot.target.name} is passing {words.inches(aimed.shot.inches)} from {watcher.name}."
    text += " Shoot now?" + (" He would give up his own move." if forfeits else "")
    question = Question(watcher.side, PASS_THROUGH, text, ("Shoot", "Hold fire"), int(not quarry), watcher.id)
    if not play.ask(question):
        halted = watcher.set(counters.HALTED, "has shot at a passing enemy" if forfeits else None)
        play.put(halted.set(counters.SHOT_IN_PASSING, True))
        loose(play, aimed, "shoots at the oncoming", at_once=True)
