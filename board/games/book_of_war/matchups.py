"""The odds of an attack away from any table."""

from board.engine.matchup import ATTACKERS, DEFENDERS
from board.engine.movement.engagements import fighters
from board.engine.orders import Refusal
from board.engine.referee import Matchup
from board.engine.state import State, Unit
from board.games.book_of_war.queries import body_of, edition_of
from board.table.block import Arc
from rules import words
from rules.book_of_war import attack, modifiers, odds
from rules.book_of_war.attack import FigureShot
from rules.book_of_war.effects import AttackEffect, Combatant
from rules.book_of_war.magic import Bolts, DeathSpell
from rules.book_of_war.numbers import FAIR, NUMBERS, Weather
from rules.forecast import Forecast


def forecast(state: State, matchup: Matchup) -> Forecast:
    """The odds between the two units laid out in `state`. One with no melee attack uses its wand."""
    unit, target = state.units[ATTACKERS], state.units[DEFENDERS]
    first, second = (body_of(state, fighter) for fighter in (unit, target))
    first, second = (body._replace(led=bool(body.troops.leader)) for body in (first, second))
    choice = state.setup.options["weather"]
    weather = FAIR if choice in ("on", "off") else edition_of(state).weather(choice)
    if matchup.range is not None or (first.troops.has("wand") and not first.troops.attacks):
        return _ranged_attack(state, first, second, matchup.range or 0, weather)
    fighting = first.figures, second.figures
    if any(matchup.files):
        fighting = _touching(state, unit, target), _touching(state, target, unit)
    charge = matchup.charge and matchup.arc is Arc.FRONT
    return odds.forecast_in_line(first, second, fighting, matchup.arc is Arc.REAR, charge, weather)


def _touching(state: State, unit: Unit, enemy: Unit) -> int:
    return len({touch.figure for touch in fighters(state, unit, enemy)})


def _ranged_attack(
    state: State, first: Combatant, second: Combatant, inches: float, weather: Weather
) -> Forecast:
    """The odds at a range: of missiles, or else a wand, or else the death spell."""
    members = [first]
    if leader := first.troops.leader:
        members.append(Combatant(first.id, leader.name, leader, 1))
    if shooters := [body for body in members if body.troops.rate]:
        return _volley(state, shooters, second, inches, weather)
    effect: AttackEffect
    if first.troops.has("wand"):
        most, effect = NUMBERS.wand_range, Bolts(first, second, inches)
    elif first.troops.has("spells"):
        most, effect = NUMBERS.death_range, DeathSpell(first, second)
    else:
        raise Refusal(first.does("have no missiles."))
    if inches > most:
        raise Refusal(first.does(f"shoot only as far as {words.inches(most)}."))
    return odds.forecast(first.does(effect.deed), [effect], weather)


def _volley(
    state: State, shooters: list[Combatant], target: Combatant, inches: float, weather: Weather
) -> Forecast:
    """The odds of a volley by a unit and its leader, or whichever of them can shoot."""
    first, extreme = shooters[0], state.setup.options["extreme_range"] == "on"
    longest = max(attack.longest_shot(body.troops, extreme) for body in shooters)
    if inches > longest:
        raise Refusal(first.does(f"shoot only as far as {words.inches(longest)}."))
    shooters = [body for body in shooters if inches <= attack.longest_shot(body.troops, extreme)]
    shooters = [body for body in shooters if not modifiers.weather_stops_shot(body.troops, weather)]
    if not shooters:
        raise Refusal(f"{first.name} can't shoot in the {weather.name}.")
    blows = []
    for body in shooters:
        ranks = body.troops.edition.shooting_ranks
        figures = min(body.figures, body.files * ranks) if ranks else body.figures
        blows += attack.volley(body, target, [FigureShot(inches)] * figures, False, weather)
    title = first.does(f"shoot at {target.name}")
    if not blows:
        return odds.futile(title, target, target.does(modifiers.warded(shooters[0].troops, target.troops)))
    return odds.forecast(title, blows, weather)
