"""What a unit's card says in Chainmail."""

from collections.abc import Iterator

from board.engine.display import Badge, Card, Stat, Term
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.counters import FlightKind
from board.games.chainmail.mass.captives import ESCAPING, takes_prisoners
from board.games.chainmail.mass.formations import shape_of
from board.games.chainmail.mass.measure.artillery import turns_to_wait
from board.games.chainmail.mass.measure.volley import rate_of, why_no_shot
from board.games.chainmail.mass.troop_help import HISTORICAL, POLE_ARMS, TRAITS
from board.games.chainmail.queries import body_of, guards_of, halt_words, is_hedgehog, prisoners_of, troops_of
from rules import words
from rules.chainmail.morale import loss_line
from rules.chainmail.prisoners import gives_no_quarter

MORALE = "Its morale rating. After each round of melee, every survivor counts for this much."
SHAPES = {
    "line": "At least as wide as it is deep.",
    "column": "Deeper than it is wide.",
    "square": "It has no flank or rear, moves at half speed, and can't charge.",
}


def card(state: State, unit: Unit) -> Card:
    troops = troops_of(state, unit)
    reach = troops.engine.range_max if troops.engine else troops.range
    stats = [
        Stat("Move", words.inches(troops.move), "Inches a turn. Slow ground and turning use them up faster.")
    ]
    if not troops.wheeled:
        tip = "How far it charges. A charge must reach an enemy, over open ground or downhill."
        stats.append(Stat("Charge", words.inches(troops.charge), tip))
    if reach:
        stats.append(Stat("Range", words.inches(reach), "How far it shoots."))
    fights_as = f"It strikes and is struck as {troops.melee_class.label}, on the melee table."
    swiss = troops.has("swiss")
    stats.append(
        Stat("Class", "Swiss", TRAITS["swiss"]) if swiss else Stat("Class", troops.melee_class, fights_as)
    )
    stats.append(Stat("Morale", f"{body_of(state, unit).rating}", MORALE))
    men = unit.muster_roll.strength(unit.figures * troops.creatures_per_figure(state.setup.options))
    strength = f"{unit.mustered} crew" if troops.engine else words.figures(unit.mustered)
    return Card(
        f"{unit.figures} of {strength}  ·  {men}",
        tuple(stats),
        tuple(_notes(state, unit)),
        tuple(_traits(state, unit)),
    )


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
    held = prisoners_of(unit)
    captives = [Badge(words.count(held, "prisoner"), captives=held)] if held else []
    return crown + captives + [Badge(text) for text, shown in words_shown.items() if shown]


def _notes(state: State, unit: Unit) -> Iterator[Term]:
    troops, halted = troops_of(state, unit), unit.get(counters.HALTED)
    if not troops.wheeled:
        shape = shape_of(unit.block)
        if unit.block.spread:
            yield Term(f"{shape} in open order", f"{SHAPES[shape]} In open order it may enter woods.")
        else:
            yield Term(shape, SHAPES[shape])
    if unit.routed:
        yield Term("fleeing", "It takes no orders until it rallies.")
    if unit.get(counters.TIRED):
        yield Term("tired", "A class lower in melee, and less steady, until it has rested for a turn.")
    if unit.get(counters.COMMANDER):
        yield Term(
            "with the commander", "It adds 1 to every die. If he is lost, the whole army tests morale."
        )
    if held := prisoners_of(unit):
        tip = "Guards neither shoot nor count for morale. If the unit flees or has too few, they escape."
        yield Term(f"{words.count(held, 'prisoner')}, {words.count(guards_of(unit), 'guard')}", tip)
    if unit.spent and halted != ESCAPING:
        spent = words.inches_against(unit.spent, troops.move / 2)
        verb = "charged" if unit.get(counters.CHARGING) else "moved"
        yield Term(f"{verb} {spent}", "What it has spent of this turn's move.")
    if state.foes(unit):
        yield Term("in melee", "It fights a round each turn, and can neither shoot nor be shot at.")
    if unit.get(counters.BLOWN):
        yield Term("can't charge this turn", "Nobody charges two turns running.")
    if halted:
        reason = halt_words(state, unit, halted).removeprefix("are ").removeprefix("is ")
        yield Term(reason, "It takes no orders to move for now.")
    if unit.get(counters.RALLIED):
        yield Term("may turn for nothing", "It has just rallied, so turning costs none of its move.")
    if shooting := _shooting_note(state, unit):
        yield shooting
    if moves := unit.get(counters.MOVES):
        tip = "Turns of unbroken movement tire a unit. See Fatigue, under Rules."
        yield Term(f"{words.count(moves, 'turn')} on the march", tip)


def _shooting_note(state: State, unit: Unit) -> Term | None:
    if engine := troops_of(state, unit).engine:
        wait = turns_to_wait(state, unit, engine)
        tip = f"With a full crew it fires every {words.count(engine.turns_per_shot, 'turn')}."
        return Term(f"ready in {words.count(wait, 'turn')}" if wait else "ready to fire", tip)
    if unit.get(counters.UNLOADED):
        return Term("must reload", "It fires and reloads in alternate turns.")
    if why_no_shot(state, unit):
        return None
    rate = rate_of(state, unit)
    shots = words.count(rate.shots - unit.get(counters.SHOTS), "shot")
    if rate.roll_off:
        return Term(
            f"{shots} on a roll-off", "After more than half a move, it must beat the enemy's die to shoot."
        )
    return Term(shots, "The volleys that it may still shoot this turn.")


def _traits(state: State, unit: Unit) -> Iterator[Term]:
    troops, line = troops_of(state, unit), loss_line(body_of(state, unit))
    if unit.get(counters.TESTED):
        yield Term(
            f"breaks at {line} lost", "It has passed its loss test, and is removed if it loses this many."
        )
    else:
        tip = f"On losing this many it needs {troops.loss_score} on two dice to stay on the field."
        yield Term(f"loss test at {line} lost", tip)
    if troops.pole_arms:
        yield Term("pole arms", POLE_ARMS)
    if takes_prisoners(state) and gives_no_quarter(troops):
        yield Term("no quarter", "They kill their prisoners.")
    for trait, tip in TRAITS.items():
        in_play = not tip.startswith(HISTORICAL) or state.setup.options.get("historical") == "on"
        if troops.has(trait) and trait != "swiss" and in_play:
            yield Term(trait, tip)
