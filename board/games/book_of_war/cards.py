"""What is said of a unit on its card and its label, and of a troop type in the army builder."""

from board.engine.display import Card
from board.engine.movement.drag import ground_name
from board.engine.state import State, Unit
from board.games.book_of_war.queries import (
    BookOfWarMark,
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

PLAIN_TO_SEE = "mounted", "pikes", "flight"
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
    parts = ["A solo" if troops.solo else status, troops.alignment * bool(ALIGNMENTS[troops.alignment])]
    notes = _notes(state, unit) + _abilities(state, unit)
    if troops.rate and troops.attacks != 1:
        notes.append(f"{troops.attacks} attacks in melee")
    if unit.leader:
        notes += [f"led by {unit.leader.name}", *_abilities(state, unit.leader)]
    return Card("  ·  ".join(filter(None, parts)), tuple(stats), tuple(notes))


def _abilities(state: State, member: Unit) -> list[str]:
    notes = []
    for ability in troops_of(state, member).gifts:
        name = str(ability).replace("-", " ")
        if ability.uses:
            name = name.removesuffix(f" {ability.uses}") + f" ({uses_left(state, member, ability.word)} left)"
        spent = ability.hides("woods") and (
            member.count(BookOfWarMark.REVEALED) or member.id not in state.units
        )
        notes += [name] * (ability.word not in PLAIN_TO_SEE and not spent)
    return notes


def _notes(state: State, unit: Unit) -> list[str]:
    troops, weather, footing = troops_of(state, unit), weather_of(state), on_open_ground(state, unit)
    moved = f"moved {words.inches_against(unit.spent, move_of(state, unit) / 2)}"
    notes = ["routing" if unit.routed else moved if unit.spent else "stood still"]
    notes += ["hidden"] * unit.hidden
    if state.foes(unit):
        notes.append("in melee")
    elif troops.rate and unit.spent and not unit.routed:
        notes += (
            ["no shot"] * (not unit.count(BookOfWarMark.ATTACKED))
            if hurried(state, unit, unit)
            else ["half dice"]
        )
    if unit.count(BookOfWarMark.ATTACKED):
        notes.append("has attacked")
    if unit.hits:
        notes.append(f"{words.count(unit.hits, 'hit')} marked")
    if not footing:
        going = going_of(state, unit)
        notes.append(
            "on a hill" if height_of(state, unit) and going.shooting else f"in {ground_name(going.kind)}"
        )
    if not modifiers.can_strike(troops, footing, weather):
        notes += ["no strike"] * troops.pikes
    elif not unit.routed:
        notes.append(
            "strike first at chargers" + f", reach {words.inches(troops.reach)}" * bool(troops.reach)
        )
    return notes + ["half melee dice"] * modifiers.hampered(troops, footing, weather)


def about(troops: BookOfWarTroop) -> list[Line]:
    lines = [
        Line("Points", f"{troops.cost:g}"),
        Line("Move", words.inches(troops.move)),
        Line("Armor", f"{troops.armor}"),
        Line("Health", f"{troops.health}"),
        Line("Attacks", f"{troops.attacks}"),
    ]
    lines += [Line("Damage", f"{troops.damage}")] * (troops.damage > 1)
    lines += [Line("Missiles", f"{words.dice(troops.rate)}, {words.inches(troops.range)}")] * bool(
        troops.rate
    )
    if spirit := ALIGNMENTS[troops.alignment] * troops.edition.alignment_morale:
        lines.append(Line(f"{troops.alignment.capitalize()}: {words.signed(spirit)} to morale."))
    lines += [Line(SOLO)] * troops.solo
    lines += [Line(f"{gift.label}: {gift.about(troops.edition)}") for gift in troops.gifts]
    return lines + ([Line(f"Led by {troops.leader.name}.")] if troops.leader else [])
