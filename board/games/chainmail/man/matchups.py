"""The odds of one man's round or shot against another, away from any table."""

from msgspec.structs import replace

from board.engine.branching import TooManyBranches, branches_of
from board.engine.matchup import ATTACKERS, DEFENDERS
from board.engine.orders import Refusal
from board.engine.play import Play
from board.engine.referee import Matchup
from board.engine.state import Engagement, State
from board.games.chainmail import counters, hooks
from board.games.chainmail.man.measure.shot import sight_range
from board.games.chainmail.man.queries import as_man, fighter_of, gear_of, is_monstrous, system_of
from board.games.chainmail.man.resolve.melee import fight_of
from board.games.chainmail.mass.measure.volley import range_at
from board.table.block import Arc
from rules import words
from rules.forecast import Forecast, blended
from rules.man import odds
from rules.man.first_blow import Quarter
from rules.man.shooting import Shot
from rules.man.strokes import System, life_of

QUARTERS: dict[Arc, Quarter] = {Arc.FRONT: "front", Arc.RIGHT: "front", Arc.LEFT: "left", Arc.REAR: "rear"}
MOST_HIT_POINT_ROLLS = 1000


def forecast(state: State, matchup: Matchup) -> Forecast:
    """`state` has the two men laid out. Where they roll hit points, every roll is allowed for."""
    if matchup.attackers[1] > 1 or matchup.defenders[1] > 1:
        raise Refusal('At 1:1 the odds are for one man against another, as in "sword, chain and shield".')

    def come_to_life(play: Play) -> None:
        for unit, name, usual in zip(
            state.units.values(), matchup.names, ("Attacker", "Defender"), strict=True
        ):
            if is_monstrous(state, unit):
                life = as_man(state.troop(unit)).hits_to_kill
            else:
                life = play.run(life_of(unit.id, gear_of(state, unit), system_of(state)))
            play.put(replace(unit, name=name or usual).set(counters.LIFE, life))

    try:
        cases = branches_of(state, come_to_life, MOST_HIT_POINT_ROLLS).ends
    except TooManyBranches:
        raise Refusal("Men of such levels have too many hit points for exact odds. Run a trial.") from None
    if matchup.range is None:
        return blended([(case.chance, _round(case.state, matchup)) for case in cases])
    return blended([(case.chance, _shot(case.state, matchup.range)) for case in cases])


def _round(state: State, matchup: Matchup) -> Forecast:
    fight = fight_of(state, Engagement(ATTACKERS, DEFENDERS))
    bout = fight.bout._replace(quarters=(QUARTERS[matchup.arc], "front"), charged=matchup.charge)
    return odds.fight_forecast(fight._replace(bout=bout))


def _shot(state: State, inches: float) -> Forecast:
    unit, target = state.units[ATTACKERS], state.units[DEFENDERS]
    if not as_man(state.troop(target)).creature_traits.normal_missiles:
        raise Refusal("Normal missiles can't harm the defender.")
    if not gear_of(state, unit).missile:
        raise Refusal("The attacker has no missile weapon.")
    if reason := hooks.why_no_shot(state, unit):
        raise Refusal(reason)
    system = System.TABLE if is_monstrous(state, target) else system_of(state)
    shot = Shot(fighter_of(state, unit), fighter_of(state, target), inches, system=system)
    most = min(range_at(state, unit), sight_range(state))
    if inches > most or shot.band is None:
        raise Refusal(f"He shoots only as far as {words.inches(most)}.")
    return odds.shot_forecast(shot)
