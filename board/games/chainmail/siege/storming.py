"""The fight for a wall at mass scale: up ladders or stairs, over a drawbridge, or along a rampart."""

from functools import partial

from board.engine.assault.storming import go_over
from board.engine.assault.wall_fights import WallFight, ascent_of, wall_fights
from board.engine.events import Clashed
from board.engine.play import Play
from board.engine.siege.damage import set_down_inside
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.fatigue import count_round
from board.games.chainmail.mass.resolve.blows import losses_in_words, terms_of
from board.games.chainmail.mass.resolve.losses import hit, hurt, present, take_off_dead
from board.games.chainmail.queries import body_of
from rules.chainmail.storm import Storm, storm_forecast, storm_round
from rules.forecast import Forecast
from rules.siege.ways import WayUp


def storms_waiting(state: State, unit: Unit | None = None) -> list[WallFight]:
    """Those not yet fought this turn: all of them, or one unit's."""
    return [
        fight
        for fight in wall_fights(state)
        if (unit is None or unit.id in (fight.attacker.id, fight.defender.id))
        and _place_of(fight) not in fight.attacker.get(counters.STORMED)
        and not hooks.parted(state, fight.attacker, fight.defender)
    ]


def _place_of(fight: WallFight) -> str:
    """A unit has one round a turn in each place, whoever comes to meet it there."""
    if fight.way is not WayUp.RAMPART:
        return "up"
    return "left" if fight.attacker.block.pose.local(fight.defender.block.centre)[0] < 0 else "right"


def storm_between(state: State, unit: Unit, enemy: Unit) -> WallFight | None:
    return next((fight for fight in storms_waiting(state, unit) if fight.enemy_of(unit).id == enemy.id), None)


def _storm_of(state: State, fight: WallFight) -> Storm:
    attacker, defender = map(partial(body_of, state), (fight.attacker, fight.defender))
    return Storm(attacker, defender, fight.way, fight.abreast, terms_of(state))


def forecast_of_storm(state: State, fight: WallFight) -> Forecast:
    return storm_forecast(_storm_of(state, fight))


def fight_storm(play: Play, fight: WallFight) -> None:
    state, attacker, defender = play.state, fight.attacker, fight.defender
    ascent = ascent_of(state, attacker)
    result = play.run(storm_round(_storm_of(state, fight)))
    taken = hurt(state, attacker.add(counters.STORMED, {_place_of(fight)}), result.attacker_hits)
    taken = hit(taken.unit, result.thrown_down)
    dealt = hurt(state, defender, result.defender_hits)
    own = losses_in_words(state, attacker, taken.unit, result.attacker_hits + result.thrown_down)
    outcome = f"{defender.name}, {losses_in_words(state, defender, dealt.unit, result.defender_hits)}"
    outcome += f"; {attacker.name}, {own}"
    if ascent and result.won:
        outcome += ". " + state.say(attacker, "{name} {win} the wall!")
    elif ascent:
        outcome += ". " + state.say(defender, "{name} {hold} the wall")
    headline = state.say(attacker, "{name} {fight} {} for the wall", defender.name)
    play.tell(attacker.side, headline, taken, dealt, outcome=outcome, cues=[Clashed(fight.points)])
    take_off_dead(play, [attacker.id, defender.id])
    for unit in present(play, [attacker.id, defender.id]):
        if not unit.get(counters.FOUGHT):
            count_round(play, unit)
    if ascent and result.won:
        for loser in present(play, [defender.id]):
            set_down_inside(play, loser, ascent.structure)
        for winner in present(play, [attacker.id]):
            go_over(play, winner, ascent)
