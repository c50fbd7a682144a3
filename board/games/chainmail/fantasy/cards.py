"""A creature explained, and what the supplement adds to a unit's card and label."""

from collections.abc import Iterator

from board.engine.display import Badge, Card, Stat, Term
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.fantasy.abilities.leaders import host_of, steadies
from board.games.chainmail.fantasy.spells.in_force import kept_by
from board.games.chainmail.mass.cards import MORALE
from board.games.chainmail.queries import body_of, troops_of, wounds_of
from rules import words
from rules.chainmail.body import Body
from rules.chainmail.troops import ChainmailTroop, Class
from rules.fantasy.abilities import GLOSSARY
from rules.fantasy.tables import GRADES, SPELLS
from rules.fantasy.traits import CreatureTraits
from rules.man.men import Man
from rules.pools import Line

UNSAID = {"mounted", "magic", "fly", "craven", "ranger"}
"""Abilities that the rest of the card makes plain."""


def _to_kill(nature: CreatureTraits) -> str:
    hits = words.count(nature.hits_to_kill, "hit")
    return {"immune": "immune", "simultaneous": f"{hits} at once"}.get(nature.hit_rule, hits)


def _attacks_as(nature: CreatureTraits) -> str:
    if not nature.attack_as:
        return "no blows"
    label = Class(nature.attack_as).label
    return f"{nature.figures} × {label}" if nature.figures > 1 else label


def about(troops: ChainmailTroop) -> list[Line]:
    """A creature's numbers, and then each of its abilities explained."""
    nature = troops.creature_traits
    lines = [
        Line("Points", f"{troops.cost:g}"),
        Line("Move, charge", f"{troops.move:g}, {words.inches(troops.charge)}"),
    ]
    if nature.fly:
        lines.append(Line("Flies", words.inches(nature.fly)))
    if troops.weapon and troops.range:
        lines.append(Line("Range", words.inches(troops.range)))
    lines += [Line("Attacks as", _attacks_as(nature)), Line("Defends as", troops.melee_class.label)]
    if nature.fantastic:
        lines.append(Line("To kill", _to_kill(nature)))
    if not isinstance(troops, Man):
        lines.append(Line("Morale rating", f"{troops.morale_rating}"))
    if not nature.fantastic:
        lines.append(Line("Loss test", f"{troops.loss_score}+, at 1/{troops.loss_divisor} lost"))
    lines.append(Line("Alignment", nature.alignment.title().replace(" ", " or ")))
    if not nature.normal_missiles:
        lines.append(Line("Normal missiles can't harm it."))
    for name, *terms in map(str.split, nature.abilities):
        lines.append(Line(f"{GLOSSARY[name].name}: {GLOSSARY[name].about.format(*terms)}"))
    if nature.grade:
        known = words.listed([SPELLS[spell].name for spell in nature.spells])
        lines.append(Line(f"Spells, of up to {GRADES[nature.grade].spells_known}: {known}."))
    return lines


def badges(state: State, unit: Unit) -> list[Badge]:
    texts = [hook.badge(state, unit) for hook in hooks.hooks_on(state, unit)]
    if wounds := unit.get(counters.WOUNDS):
        texts.append(words.count(wounds, "hit"))
    if kept_by(state, unit):
        texts.append("casting")
    return [Badge(text) for text in texts if text]


def _abilities(troops: ChainmailTroop) -> Iterator[Term]:
    if not troops.creature_traits.normal_missiles:
        yield Term("arrow-proof", "Normal missiles can't harm it.")
    for name, *terms in map(str.split, troops.creature_traits.abilities):
        if name in UNSAID or (name == "dragon_shot" and not troops.weapon):
            continue
        label, tip = GLOSSARY[name].name.lower(), GLOSSARY[name].about.format(*terms)
        yield Term(f"{label} +{terms[-1]}" if name == "magic_sword" else label, tip)
    if troops.creature and troops.weapon and "bow" in troops.creature_traits.arms:
        yield Term("bow", f"It shoots up to {words.inches(troops.range)}.")


def _notes(state: State, unit: Unit) -> Iterator[Term]:
    for boon in body_of(state, unit).boons:
        rolls = [name for name, helps in (("melee", boon.melee), ("missile", boon.missiles)) if helps]
        tip = f"Added to each of its {words.listed(rolls or ['morale'])} dice."
        yield Term(f"{boon.name.lower()} {words.signed(boon.value)}", tip)
    for effect in kept_by(state, unit):
        spell = SPELLS[effect.kind]
        yield Term(f"{'waiting for' if effect.pending else 'keeping up'} {spell.name}", spell.about)
    if unit.leader:
        yield Term(f"carrying {unit.leader.name}", "Its passenger is off the table until he is set down.")
    if troops_of(state, unit).creature and steadies(state, unit) and (host := host_of(state, unit)):
        yield Term(f"with {host.name}", "He is near enough to lead these troops.")


def _stats(troops: ChainmailTroop, body: Body) -> tuple[Stat, ...]:
    nature = troops.creature_traits
    move = Stat(
        "Move", words.inches(troops.move), f"Inches a turn. It charges {words.inches(troops.charge)}."
    )
    if nature.fly:
        move = Stat(
            "Move, fly",
            f"{troops.move:g}, {words.inches(nature.fly)}",
            "Inches a turn on foot, and in the air.",
        )
    attack = Stat("Attack", "touch", "It strikes no blows. Its abilities say what its touch does.")
    if nature.attack_as:
        figures = nature.figures * body.might
        tip = f"Against normal troops, each fights as {figures} {Class(nature.attack_as).label}."
        attack = Stat("Attack", f"{figures} {nature.attack_as}".removeprefix("1 "), tip)
    defense = Stat("Defense", troops.melee_class, f"Normal troops strike it as {troops.melee_class.label}.")
    if not nature.fantastic:
        return move, attack, defense, Stat("Morale", f"{body.rating}", MORALE)
    tip = "The hits that normal troops need. Other monsters roll on the Fantasy Combat Table instead."
    return move, attack, defense, Stat("To kill", _to_kill(nature).replace(" hits at", " at"), tip)


def card(state: State, unit: Unit, plain: Card) -> Card:
    """`plain` is what the game would say of ordinary troops."""
    troops = troops_of(state, unit)
    nature, notes, abilities = troops.creature_traits, tuple(_notes(state, unit)), tuple(_abilities(troops))
    card = plain._replace(notes=plain.notes + notes, traits=plain.traits + abilities)
    if not troops.creature:
        return card
    if isinstance(troops, Man) and nature.kit and not nature.fantastic:
        return card._replace(status=f"One {troops.unit_name.lower()}")
    status, stats = f"{unit.figures} of {words.figures(unit.mustered)}", _stats(troops, body_of(state, unit))
    if not nature.fantastic:
        return card._replace(status=status, stats=stats)
    if unit.mustered == 1:
        status = "A fantastic figure"
    if wounds := wounds_of(state, unit):
        status += f"  ·  {words.count(wounds, 'hit')} taken"
    if state.foes(unit):
        notes = Term("in melee", "It fights a round each turn."), *notes
    return Card(status, stats, notes, abilities)
