"""What a unit's card says in Chainmail."""

from board.engine.display import Badge, Card
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.counters import FlightKind
from board.games.chainmail.mass.formations import shape_of
from board.games.chainmail.mass.measure.artillery import turns_to_wait
from board.games.chainmail.mass.measure.volley import rate_of, why_no_shot
from board.games.chainmail.queries import body_of, halt_words, is_hedgehog, troops_of
from rules import words
from rules.chainmail.morale import loss_line
from rules.pools import Line


def card(state: State, unit: Unit) -> Card:
    troops = troops_of(state, unit)
    reach = troops.engine.range_max if troops.engine else troops.range
    stats = (
        Line("Move", words.inches(troops.move)),
        Line("Range", words.inches(reach)) if reach else Line("Charge", words.inches(troops.charge)),
        Line("Class", "Swiss" if troops.has("swiss") else troops.melee_class),
        Line("Morale", f"{body_of(state, unit).rating}"),
    )
    men = unit.figures * int(state.setup.options["men_per_figure"])
    strength = f"{unit.mustered} crew" if troops.engine else words.figures(unit.mustered)
    return Card(f"{unit.figures} of {strength}  ·  {men} men", stats, _notes(state, unit))


def badges(state: State, unit: Unit) -> list[Badge]:
    flight = unit.get(counters.FLIGHTS)
    words_shown = {
        "retreating" if flight and flight.label is FlightKind.RETREAT else "routed": unit.routed,
        f"{unit.hits} hit": unit.hits,
        "hedgehog": is_hedgehog(state, unit),
        "re-forming": unit.has(counters.CHANGING),
        "tired": unit.get(counters.TIRED),
    }
    crown = [Badge("commander", "crown", "mounted plate heater lord")] if unit.get(counters.COMMANDER) else []
    return crown + [Badge(text) for text, shown in words_shown.items() if shown]


def _notes(state: State, unit: Unit) -> tuple[str, ...]:
    troops, halted = troops_of(state, unit), unit.get(counters.HALTED)
    notes = [] if troops.wheeled else [shape_of(unit.block) + (" in open order" if unit.block.spread else "")]
    notes += ["with the commander"] if unit.get(counters.COMMANDER) else []
    if unit.spent:
        spent = words.inches_against(unit.spent, troops.move / 2)
        notes.append(f"{'charged' if unit.get(counters.CHARGING) else 'moved'} {spent}")
    notes += (["in melee"] if state.foes(unit) else []) + (
        ["can't charge this turn"] if unit.get(counters.BLOWN) else []
    )
    if halted:
        notes.append(halt_words(state, unit, halted).removeprefix("are ").removeprefix("is "))
    notes += ["may turn for nothing"] if unit.get(counters.RALLIED) else []
    if troops.engine:
        wait = turns_to_wait(state, unit, troops.engine)
        notes.append(f"ready in {words.count(wait, 'turn')}" if wait else "ready to fire")
    elif unit.get(counters.UNLOADED):
        notes.append("must reload")
    elif not why_no_shot(state, unit):
        rate = rate_of(state, unit)
        notes.append(
            words.count(rate.shots - unit.get(counters.SHOTS), "shot")
            + (" on a roll-off" if rate.roll_off else "")
        )
    if moves := unit.get(counters.MOVES):
        notes.append(f"{words.count(moves, 'turn')} on the march")
    line = loss_line(body_of(state, unit))
    return *notes, f"{'breaks' if unit.get(counters.TESTED) else 'loss test'} at {line} lost"
