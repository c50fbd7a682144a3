"""Bringing more figures into a melee: lapping round the enemy, and nearby units joining in."""

from board.engine.events import Marched, Put
from board.engine.movement.engagements import engage, engagement_of
from board.engine.movement.planning import march_words
from board.engine.play import Play
from board.engine.state import Question, State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.ground_costs import field_of, pace_for
from board.games.chainmail.mass.measure.melee import melee_of
from board.games.chainmail.mass.move_rules import why_halted
from board.games.chainmail.mass.resolve.move import arrived, dares
from board.games.chainmail.queries import body_of, is_hedgehog, nearest_enemies, troops_of
from board.table.charging import plan_charge
from board.table.contact import distance
from board.table.lapping import lap_round, lap_wings
from board.table.march import March, march
from rules import words
from rules.chainmail.numbers import NUMBERS
from rules.fantasy import combat

LAPPING, JOINING = "lapping", "joining"


def offer_to_lap(play: Play, unit: Unit) -> None:
    state, troops = play.state, troops_of(play.state, unit)
    ranked = (foe for foe in state.foes(unit) if not troops_of(state, foe).alone)
    fought = [
        foe.block for foe in ranked if (engagement := engagement_of(state, unit, foe)) and engagement.rounds
    ]
    if not fought or unit.routed or unit.block.outward or troops.wheeled:
        return
    field, inches = field_of(state, unit), troops.move * NUMBERS.lap_moves
    block = lap_wings(field, lap_round(field, unit.block, fought, unit.figures, inches), fought, inches)
    if more := len(block.laps) - len(unit.block.laps):
        text = f"Should {unit.name} lap round the enemy with {words.count(more, 'spare figure')}?"
        # Pole arms are safe from the front only while they keep their depth.
        question = Question(
            unit.side, LAPPING, text, ("Lap round", "Keep ranks"), int(troops.pole_arms), unit.id
        )
        if not play.ask(question):
            play.tell(
                unit.side,
                play.state.say(unit, "{name} {lap} round with {}", words.figures(more)),
                Put(unit.on(block)),
            )
            engage(play, unit.id)


def _way_to_join(state: State, unit: Unit) -> March | None:
    troops = troops_of(state, unit)
    if (
        why_halted(state, unit)
        or troops.wheeled
        or unit.aloft
        or unit.phantom
        or unit.get(counters.CHARGING)
        or is_hedgehog(state, unit)
        or unit.spent > troops.move / 2 + 1e-6
    ):
        return None
    if state.engagements:
        for enemy in nearest_enemies(state, unit):
            if distance(unit.block, enemy.block) > NUMBERS.join_move:
                break
            melee = melee_of(state, enemy.id) if state.foes(enemy) else []
            near = any(distance(unit.block, other.block) <= NUMBERS.join_within for other in melee)
            if near and not hooks.parted(state, unit, enemy):
                pace = pace_for(state, unit, NUMBERS.join_move)
                if done := plan_charge(field_of(state, unit).known, unit.block, enemy.id, pace):
                    return done
    return None


def offer_to_join(play: Play, unit: Unit) -> None:
    state = play.state
    if (done := _way_to_join(state, unit)) and done.charged:
        enemy, keen = (
            state.units[done.charged],
            not (
                troops_of(state, unit).shooters or troops_of(state, unit).creature_traits.grade or unit.hidden
            ),
        )
        keen = keen and combat.can_hurt(body_of(state, unit), body_of(state, enemy))
        text = play.state.say(
            unit, "{name} {are} near enough to join the melee against {}. Should {they}?", enemy.name
        )
        question = Question(unit.side, JOINING, text, ("Join", "Stay out"), int(not keen), unit.id)
        if not play.ask(question) and dares(play, unit):
            headline = play.state.say(unit, "{name} {join} the melee against {}", enemy.name)
            if (field := field_of(state, unit)).hidden:
                done = march(field, unit.block, done.asked, pace_for(state, unit, NUMBERS.join_move))
            if not done.charged:
                headline = march_words(state, unit, done)
            play.tell(
                unit.side, headline, Put(arrived(state, unit, done)), cues=[Marched(unit.id, done.track)]
            )
            engage(play, unit.id, done.charged)
