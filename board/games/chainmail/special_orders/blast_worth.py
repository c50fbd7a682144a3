"""What a throw or a breath is worth, with the troops who would run as well as those who would die."""

from board.bot.moves.missions import importance
from board.bot.special_orders.risks import points_of
from board.engine.state import State, Unit
from board.games.chainmail.fantasy.abilities.area_attacks import AreaAttack
from board.games.chainmail.fantasy.blasts import blast_forecast
from board.table.geometry import Point


def best_blast(view: State, attack: AreaAttack, unit: Unit, enemy: Unit) -> tuple[float, Point] | None:
    """The points that it should gain on an enemy, and where to aim. None if it gains nothing."""
    if not (best := attack.best_at(view, unit, enemy)):
        return None
    killed, at = best
    forecast = blast_forecast(view, "", attack.falls(view, unit, at)) if enemy.figures > 1 else None
    scattered = sum(
        odds.broken * max(0.0, 1 - odds.expected / enemy.figures)
        for odds in (forecast.loss_odds if forecast else ())
        if odds.unit == enemy.name
    )
    return killed * importance(view, enemy) + scattered * points_of(view, enemy), at
