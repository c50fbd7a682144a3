"""What is said of a unit on its card and its label, and of a troop type in the army builder."""

from collections.abc import Iterator

from board.engine.display import Card, Stat, Term
from board.engine.movement.drag import ground_name
from board.engine.state import State, Unit
from board.games.book_of_war import counters
from board.games.book_of_war.guide import BookOfWarGuide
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
from board.table.terrain import Ground
from rules import words
from rules.book_of_war import modifiers
from rules.book_of_war.abilities import Elf
from rules.book_of_war.ability_hooks import BookOfWarAbility
from rules.book_of_war.numbers import NUMBERS
from rules.book_of_war.troops import ALIGNMENTS, BookOfWarTroop
from rules.pools import Line

TIPS = {
    "Move": "Inches a turn on open ground. Slow ground and turning use them up faster.",
    "Flies": "Inches a turn in the air, whatever the ground below.",
    "Armor": "The score that an attacker's die needs to hit it.",
    "Health": "The hits that remove one figure. It is also added to morale.",
    "Attacks": "The dice that each figure rolls in melee.",
    "Damage": "The hits that each successful die deals.",
    "Range": f"How far it shoots. Beyond half of this it has {words.signed(NUMBERS.long_range)} to hit.",
}
MOVING = (
    "Shooters roll all their dice after standing still, half after up to half a move, and none after more."
)


def about_solo(troops: BookOfWarTroop) -> str:
    """What it means for this type to be a solo."""
    hits = f"hits any armor on {troops.solo_score}+" if troops.solo_score > 1 else "never misses"
    return f"Solo: {hits} and never tests morale. One figure at most can fight it. It may join a unit."


def _abilities_of(troops: BookOfWarTroop) -> tuple[BookOfWarAbility, ...]:
    """Those that it is given, and the one that an elf has by its name."""
    return (*troops.gifts, Elf()) if troops.elven and not troops.has(Elf.word) else troops.gifts


def card(state: State, unit: Unit) -> Card:
    troops = troops_of(state, unit)
    numbers = {
        "Flies" if flies(state, unit) else "Move": words.inches(move_of(state, unit)),
        "Armor": f"{troops.armor}",
        "Health": f"{troops.health}",
    }
    if not troops.rate or troops.attacks != 1:
        numbers["Attacks"] = f"{troops.attacks}"
    if troops.damage > 1:
        numbers["Damage"] = f"{troops.damage}"
    if troops.rate:
        numbers["Range"] = words.inches(troops.range)
    stats = tuple(Stat(label, value, TIPS[label]) for label, value in numbers.items())
    strength = unit.muster_roll.strength(unit.figures * troops.creatures_per_figure())
    status = f"{unit.figures} of {words.figures(unit.mustered)}  ·  {strength}"
    traits = [Term("solo", about_solo(troops))] if troops.solo else []
    if morale_bonus := ALIGNMENTS[troops.alignment] * troops.edition.alignment_morale:
        traits.append(Term(troops.alignment, f"{words.signed(morale_bonus)} to morale."))
    traits += _abilities(state, unit)
    if unit.leader:
        tip = "The leader adds his attacks. His abilities follow."
        if troops.edition.leader_morale:
            tip = f"{words.signed(troops.edition.leader_morale)} to morale. {tip}"
        traits += [Term(f"led by {unit.leader.name}", tip), *_abilities(state, unit.leader)]
    return Card("One figure" if troops.solo else status, stats, tuple(_notes(state, unit)), tuple(traits))


def _abilities(state: State, member: Unit) -> list[Term]:
    terms, troops = [], troops_of(state, member)
    for ability in _abilities_of(troops):
        name = str(ability).replace("-", " ")
        if ability.uses:
            name = name.removesuffix(f" {ability.uses}") + f" ({uses_left(state, member, ability.word)} left)"
        spent = ability.hides("woods") and (member.get(counters.REVEALED) or member.id not in state.units)
        if not spent:
            terms.append(Term(name, ability.about(troops.edition)))
    return terms


def _notes(state: State, unit: Unit) -> Iterator[Term]:
    troops, weather, in_the_open = troops_of(state, unit), weather_of(state), on_open_ground(state, unit)
    if unit.routed:
        yield Term("routing", "It runs for its own edge, and takes no orders until it rallies.")
    elif unit.spent:
        moved = words.inches_against(unit.spent, move_of(state, unit) / 2)
        yield Term(f"moved {moved}", MOVING if troops.rate else "What it has spent of this turn's move.")
    else:
        yield Term("stood still", MOVING if troops.rate else "It has spent none of this turn's move.")
    if unit.hidden:
        yield Term("hidden", "The enemy does not see it on the table.")
    if state.foes(unit):
        yield Term("in melee", "It fights those that it touches, and can neither shoot nor be shot at.")
    elif troops.rate and unit.spent and not unit.routed:
        if not hurried(state, unit, unit):
            yield Term("half dice", MOVING)
        elif not unit.get(counters.ATTACKED):
            yield Term("no shot", MOVING)
    if unit.get(counters.ATTACKED):
        yield Term("has attacked", "A unit attacks once a turn.")
    if unit.hits:
        yield Term(f"{words.count(unit.hits, 'hit')} marked", f"A figure is removed at {troops.health}.")
    if not in_the_open:
        going = going_of(state, unit)
        on_hill = height_of(state, unit) and going.shooting
        effects = BookOfWarGuide().ground(state, Ground.HILL if on_hill else Ground(going.kind))
        yield Term("on a hill" if on_hill else f"in {ground_name(going.kind)}", " ".join(effects))
    if not modifiers.can_strike(troops, in_the_open, weather):
        if troops.pikes:
            yield Term("no first strike", "The ground or the weather keeps its pikes from striking first.")
    elif not unit.routed:
        reach = f" It can also attack from {words.inches(troops.reach)} away." if troops.reach else ""
        yield Term("strikes first", f"An enemy that touches its front is struck at once.{reach}")
    if modifiers.hampered(troops, in_the_open, weather):
        yield Term("half melee dice", "It needs open ground and fair weather to fight at full strength.")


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
        lines.append(Line(about_solo(troops)))
    lines += [Line(f"{ability.label}: {ability.about(troops.edition)}") for ability in _abilities_of(troops)]
    return lines + ([Line(f"Led by {troops.leader.name}.")] if troops.leader else [])
