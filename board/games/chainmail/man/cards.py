"""What a man's card and label say."""

from collections.abc import Iterator

from board.engine.display import Badge, Card, Stat, Term
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.man.queries import as_man, is_above, is_stunned, life_left, so_many, system_of
from board.games.chainmail.man.troop_help import CLASS, TRAITS, about_level
from rules import words
from rules.man.strokes import System
from rules.man.tables import MELEE, NUMBERS


def badges(state: State, unit: Unit) -> list[Badge]:
    life = unit.get(counters.LIFE)
    texts = (
        "hit" if not life_left(unit) else (f"{life_left(unit)}/{life}" if life > 1 and unit.hits > 0 else ""),
        "stunned" if is_stunned(state, unit) else "",
        "rallying" if unit.get(counters.RALLYING) >= max(1, state.clock.turn) else "",
    )
    return [Badge(text) for text in texts if text]


def card(state: State, unit: Unit) -> Card:
    man, life = as_man(state.troop(unit)), unit.get(counters.LIFE)
    weapon_class = f"class {MELEE[man.gear.hand]['class']}" if man.gear.hand else "none"
    stats = [
        Stat("Move", words.inches(man.move), "How far he goes in a move. He turns for nothing."),
        Stat("Charge", words.inches(man.charge), "How far he goes in a charge."),
        Stat("Weapon", weapon_class, CLASS),
    ]
    if man.range:
        stats.append(
            Stat("Range", words.inches(man.range), "How far he shoots. Nearer shots kill more easily.")
        )
    if life:
        stats.append(
            Stat("Life", f"{life_left(unit)} of {life}", "The wounds or hit points that he has left.")
        )
    traits = tuple(Term(trait, tip) for trait, tip in TRAITS.items() if getattr(man.gear, trait))
    if man.gear.men > 1 and system_of(state) is System.TABLE:
        traits += (Term(f"counts as {man.gear.men} men", about_level(man.gear)),)
    return Card(man.melee_class.label, tuple(stats), tuple(_notes(state, unit)), traits)


def _notes(state: State, unit: Unit) -> Iterator[Term]:
    if is_stunned(state, unit):
        yield Term(f"stunned until turn {unit.get(counters.STUNNED) + 1}", "He can't move, strike or parry.")
    if foes := state.foes(unit):
        enemy = foes[0].name if len(foes) == 1 else so_many(state, len(foes))
        yield Term(f"fighting {enemy}", f"Enemies within {words.inches(NUMBERS.melee_range)} fight.")
    if is_above(state, unit):
        yield Term("above", "He strikes first at men below him, and shoots over their heads.")
    if unit.spent:
        moved = words.inches_against(unit.spent, as_man(state.troop(unit)).move / 2)
        yield Term(f"moved {moved}", "What he has spent of this turn's move.")
    if unit.get(counters.UNLOADED):
        yield Term("must reload", "He fires and reloads in alternate turns.")
    if unit.get(counters.BLOWN):
        yield Term("charged last turn", "Nobody charges two turns running.")
    if unit.has(counters.LEADS_HORSE):
        yield Term("leads his horse", "He has dismounted, and may mount again.")
