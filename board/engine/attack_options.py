"""All the ways in which one unit could hurt one enemy now: its ordinary attack, and its powers."""

from contextlib import suppress
from typing import NamedTuple

from board.engine.door import why_not
from board.engine.games import referee_of
from board.engine.orders import Attack, Refusal, Use
from board.engine.powers import PowerButton
from board.engine.state import State, Unit
from rules.forecast import Forecast


class AttackOption(NamedTuple):
    label: str
    order: Attack | Use
    forecast: Forecast | None
    power: PowerButton | None = None
    """None for the ordinary attack. If it has `kinds`, the player must choose one, and then aim it."""


def attack_options(view: State, unit: Unit, enemy: Unit) -> list[AttackOption]:
    """The ordinary attack comes first. A power that is the unit's ordinary attack is not listed again."""
    referee, attack = referee_of(view), Attack(unit.id, enemy.id)
    phase, options = referee.phase(view), []
    if phase.attacks_with(view, unit):
        with suppress(Refusal):
            forecast = referee.prospect(view, unit, enemy).forecast
            if enemy in referee.targets(view, unit) and not why_not(view, attack):
                options.append(AttackOption(forecast.title, attack, forecast))
    ordinary = [option.label for option in options]
    for power, button in phase.ready_powers(view, unit):
        use = power.use_against(view, unit, enemy)
        sighting = phase.aiming(view, use) if use else None
        if (
            use
            and sighting
            and sighting.order
            and not (sighting.forecast and sighting.forecast.title in ordinary)
        ):
            options.append(AttackOption(button.label, use, sighting.forecast, button))
    return options
