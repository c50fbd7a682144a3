"""The odds of an attack away from any table."""

from board.engine.book_of_war.situation import as_troops
from board.engine.orders import Refusal
from board.engine.referee import Matchup
from board.table.block import Arc
from rules import words
from rules.book_of_war import attack, odds, terms
from rules.book_of_war.attack import Shot
from rules.book_of_war.effects import Body, Effect
from rules.book_of_war.magic import Bolts, Death
from rules.book_of_war.numbers import FAIR, NUMBERS
from rules.forecast import Forecast


def forecast(matchup: Matchup) -> Forecast:
    """At a range, those with no missiles use a wand, or failing that the death spell."""
    first, second = (
        Body(name, troop.bearer, as_troops(troop), figures, led=bool(as_troops(troop).leader))
        for name, (troop, figures) in (("first", matchup.attackers), ("second", matchup.defenders))
    )
    troops, inches = first.troops, matchup.range
    if inches is None and (troops.attacks or not troops.has("wand")):
        charge = matchup.charge and matchup.arc is Arc.FRONT
        return odds.forecast_in_line(first, second, matchup.arc is Arc.REAR, charge)
    inches, title = inches or 0, first.does(f"shoot at {second.name}")
    effects: list[Effect]
    if troops.rate:
        most, effects = (
            troops.range,
            [*attack.volley(first, second, [Shot(inches)] * first.figures, False, FAIR)],
        )
    elif troops.has("wand"):
        most, effects = NUMBERS.wand_range, [Bolts(first, second, inches)]
    elif troops.has("spells"):
        most, effects = NUMBERS.death_range, [Death(first, second)]
    else:
        raise Refusal(first.does("have no missiles."))
    if inches > most:
        raise Refusal(first.does(f"shoot only as far as {words.inches(most)}."))
    if not troops.rate:
        title = first.does(effects[0].deed)
    elif terms.warded(troops, second.troops):
        return odds.futile(title, second, second.does("are warded against such light missiles"))
    return odds.forecast(title, effects)
