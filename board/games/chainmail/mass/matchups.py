"""The odds of a volley or a round of melee away from any table."""

from functools import partial

from board.engine.events import Put, SetEngagements, changed
from board.engine.matchup import ATTACKERS, DEFENDERS
from board.engine.orders import Refusal
from board.engine.referee import Matchup
from board.engine.state import Engagement, State
from board.games.chainmail import counters, hooks
from board.games.chainmail.mass.measure.melee import melee_forecast
from board.games.chainmail.mass.measure.volley import firers_in, range_at
from board.games.chainmail.mass.resolve.blows import terms_of
from board.games.chainmail.queries import EDGES, body_of
from rules import words
from rules.chainmail import odds
from rules.chainmail.missiles import Volley
from rules.fantasy import combat
from rules.fantasy.abilities import worth_of
from rules.forecast import Forecast
from rules.grammar import say


def forecast(state: State, matchup: Matchup) -> Forecast:
    """`state` has the two units laid out."""
    if matchup.range is None:
        return _melee(state, matchup)
    if matchup.charge:
        raise Refusal("Chargers do not shoot. Give --range or --charge, not both.")
    return _volley(state, matchup.range)


def _melee(state: State, matchup: Matchup) -> Forecast:
    unit, target = state.units[ATTACKERS], state.units[DEFENDERS]
    first, second = body_of(state, unit), body_of(state, target)
    if matchup.charge and not first.troops.charge:
        raise Refusal(f"{first.name} can't charge.")
    if matchup.charge and (reason := hooks.why_no_charge(state, unit)):
        raise Refusal(reason)
    if not any(matchup.files):
        edge = "front" if second.nature.fantastic else EDGES[matchup.arc]
        blows = partial(combat.blows, terms=terms_of(state))
        return odds.forecast_in_line(first, second, edge, matchup.charge, blows)
    unit = unit.set(counters.MOVED, True).set(counters.CHARGING, matchup.charge)
    meeting = (
        Put(unit),
        Put(target.set(counters.MOVED, True)),
        SetEngagements((Engagement(unit.id, target.id),)),
    )
    return melee_forecast(changed(state, meeting), unit)


def _volley(state: State, inches: float) -> Forecast:
    unit, target = state.units[ATTACKERS], state.units[DEFENDERS]
    first, second = body_of(state, unit), body_of(state, target)
    if first.troops.engine:
        raise Refusal("What artillery kills depends on where the figures stand. Aim it on the table.")
    if not first.troops.missile:
        raise Refusal(say(first.subject, "{name} {have} no missiles."))
    if reason := hooks.why_no_shot(state, unit):
        raise Refusal(reason)
    if inches > (most := range_at(state, unit)):
        raise Refusal(say(first.subject, "{name} {shoot} only as far as {}.", words.inches(most)))
    if not second.nature.normal_missiles:
        raise Refusal(f"Normal missiles can't harm {second.name}.")
    firers = firers_in(state, unit, target, list(range(unit.block.files)))
    volley = Volley(first, second, firers, inches, worth=worth_of(first, second))
    return odds.volley_forecast(say(first.subject, "{name} {shoot} at {}", second.name), volley)
