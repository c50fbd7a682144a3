"""What is said of a unit on its card and its label, and of a troop type in the army builder."""

from board.engine.display import Card
from board.engine.movement.drag import ground_name
from board.engine.state import State, Unit
from board.games.book_of_war import counters
from board.games.book_of_war.queries import (
    flies,
    going_of,
    height_of,
    hurried,
    move_of,
    on_open_ground,
    troops_of,
    uses_left,
    weather_of,
)
from rules import words
from rules.book_of_war import modifiers
from rules.book_of_war.numbers import NUMBERS
from rules.book_of_war.troops import ALIGNMENTS, BookOfWarTroop
from rules.pools import Line

SHOWN_ELSEWHERE = "mounted", "pikes", "flight"
"""Abilities that the rest of the card already shows."""
SOLO = "Solo: never misses and never tests morale. One figure at most can fight it. It may join a unit."


def card(state: State, unit: Unit) -> Card:
    troops = troops_of(state, unit)
    stats = [
        Line("Flies" if flies(state, unit) else "Move", words.inches(move_of(state, unit))),
        Line("Armor", f"{troops.armor}"),
        Line("Health", f"{troops.health}"),
    ]
    if not troops.rate:
        stats.append(Line("Attacks", f"{troops.attacks}"))
    if troops.damage > 1:
        stats.append(Line("Damage", f"{troops.damage}"))
    if troops.rate:
        stats.append(Line("Range", words.inches(troops.range)))
    status = (
        f"{unit.figures} of {words.figures(unit.mustered)}  ·  {unit.figures * NUMBERS.men_per_figure} men"
    )
    parts = ["A solo" if troops.solo else status]
    if ALIGNMENTS[troops.alignment]:
        parts.append(troops.alignment)
    notes = _notes(state, unit) + _abilities(state, unit)
    if troops.rate and troops.attacks != 1:
        notes.append(f"{troops.attacks} attacks in melee")
    if unit.leader:
        notes += [f"led by {unit.leader.name}", *_abilities(state, unit.leader)]
    return Card("  ·  ".join(parts), tuple(stats), tuple(notes))


def _abilities(state: State, member: Unit) -> list[str]:
    notes = []
    for ability in troops_of(state, member).gifts:
        name = str(ability).replace("-", " ")
        if ability.uses:
            name = name.removesuffix(f" {ability.uses}") + f" ({uses_left(state, member, ability.word)} left)"
        spent = ability.hides("woods") and (member.get(counters.REVEALED) or member.id not in state.units)
        if ability.word not in SHOWN_ELSEWHERE and not spent:
            notes.append(name)
    return notes


def _notes(state: State, unit: Unit) -> list[str]:
    troops, weather, in_the_open = troops_of(state, unit), weather_of(state), on_open_ground(state, unit)
    moved = f"moved {words.inches_against(unit.spent, move_of(state, unit) / 2)}"
    notes = ["routing" if unit.routed else moved if unit.spent else "stood still"]
    if unit.hidden:
        notes.append("hidden")
    if state.foes(unit):
        notes.append("in melee")
    elif troops.rate and unit.spent and not unit.routed:
        if not hurried(state, unit, unit):
            notes.append("half dice")
        elif not unit.get(counters.ATTACKED):
            notes.append("no shot")
    if unit.get(counters.ATTACKED):
        notes.append("has attacked")
    if unit.hits:
        notes.append(f"{words.count(unit.hits, 'hit')} marked")
    if not in_the_open:
        going = going_of(state, unit)
        notes.append(
            "on a hill" if height_of(state, unit) and going.shooting else f"in {ground_name(going.kind)}"
        )
    if not modifiers.can_strike(troops, in_the_open, weather):
        if troops.pikes:
            notes.append("no strike")
    elif not unit.routed:
        reach = f", reach {words.inches(troops.reach)}" if troops.reach else ""
        notes.append(f"strike first at chargers{reach}")
    if modifiers.hampered(troops, in_the_open, weather):
        notes.append("half melee dice")
    return notes


def about(troops: BookOfWarTroop) -> list[Line]:
    """A troop type's numbers and abilities, for the army builder."""
    lines = [
        Line("Points", f"{troops.cost:g}"),
        Line("Move", words.inches(troops.move)),
        Line("Armor", f"{troops.armor}"),
        Line("Health", f"{troops.health}"),
        Line("Attacks", f"{troops.attacks}"),
    ]
    if troops.damage > 1:
        lines.append(Line("Damage", f"{troops.damage}"))
    if troops.rate:
        lines.append(Line("Missiles", f"{words.dice(troops.rate)}, {words.inches(troops.range)}"))
    if morale_bonus := ALIGNMENTS[troops.alignment] * troops.edition.alignment_morale:
        lines.append(Line(f"{troops.alignment.capitalize()}: {words.signed(morale_bonus)} to morale."))
    if troops.solo:
        lines.append(Line(SOLO))
    lines += [Line(f"{ability.label}: {ability.about(troops.edition)}") for ability in troops.gifts]
    return lines + ([Line(f"Led by {troops.leader.name}.")] if troops.leader else [])
