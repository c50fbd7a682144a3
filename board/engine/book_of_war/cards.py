"""What a unit's card says in Book of War."""

from board.engine.book_of_war.situation import Mark, going_of, height_of, on_open_ground, troops_of
from board.engine.handling import ground_name
from board.engine.referee import Card
from board.engine.state import State, Unit
from rules import words
from rules.book_of_war.numbers import NUMBERS
from rules.pools import Line


def card(state: State, unit: Unit) -> Card:
    troops = troops_of(state, unit)
    stats = [
        Line("Move", words.inches(troops.move)),
        Line("Armor", f"{troops.armor}"),
        Line("Health", f"{troops.health}"),
        Line("Range", words.inches(troops.range)) if troops.rate else Line("Attacks", f"{troops.attacks}"),
    ]
    men = unit.figures * NUMBERS.men_per_figure
    return Card(
        f"{unit.figures} of {words.figures(unit.mustered)}  ·  {men} men", tuple(stats), _notes(state, unit)
    )


def _notes(state: State, unit: Unit) -> tuple[str, ...]:
    troops, foes = troops_of(state, unit), state.foes(unit)
    notes = [
        "routing" if unit.routed else f"moved {words.inches(unit.spent)}" if unit.spent else "stood still"
    ]
    if foes:
        notes.append("in melee")
    elif troops.rate and unit.spent and not unit.routed:
        notes.append("no shot" if unit.spent > troops.move / 2 + 1e-6 else "half dice")
    if unit.count(Mark.ATTACKED):
        notes.append("has attacked")
    if unit.hits:
        notes.append(f"{words.count(unit.hits, 'hit')} marked")
    if not on_open_ground(state, unit):
        going = going_of(state, unit)
        notes.append(
            "on a hill" if height_of(state, unit) and going.shooting else f"in {ground_name(going.kind)}"
        )
        notes += ["no strike"] * troops.pikes + ["half melee dice"] * troops.mounted
    elif troops.pikes and not unit.routed:
        notes.append(f"strike first at chargers, reach {words.inches(troops.reach)}")
    return tuple(notes)
