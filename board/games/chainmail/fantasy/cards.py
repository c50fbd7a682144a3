"""A creature explained, and what the supplement adds to a unit's card and label."""

from board.engine.display import Badge, Card
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.fantasy.abilities.leaders import host_of, steadies
from board.games.chainmail.fantasy.spells.in_force import kept_by
from board.games.chainmail.queries import body_of, troops_of, wounds_of
from rules import words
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
    nature = troops.breed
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


def _ability_notes(troops: ChainmailTroop) -> list[str]:
    notes = []
    for name, *terms in map(str.split, troops.breed.abilities):
        if name in UNSAID or (name == "dragon_shot" and not troops.weapon):
            continue
        label = GLOSSARY[name].name.lower()
        notes.append(f"{label} +{terms[-1]}" if name == "magic_sword" else label)
    if troops.weapon and "bow" in troops.breed.arms:
        notes.append("bow")
    return notes


def card(state: State, unit: Unit, plain: Card) -> Card:
    """`plain` is what the game would say of ordinary troops."""
    troops, body = troops_of(state, unit), body_of(state, unit)
    nature, notes = troops.breed, [boon.name.lower() + f" {words.signed(boon.value)}" for boon in body.boons]
    notes += [
        f"{'waiting for' if effect.pending else 'keeping up'} {SPELLS[effect.kind].name}"
        for effect in kept_by(state, unit)
    ]
    notes += [f"carrying {unit.leader.name}"] if unit.leader else []
    if not troops.creature:
        if sword := nature.number("magic_sword"):
            notes.append(f"magic sword +{sword:g}")
        return plain._replace(notes=(*plain.notes, *notes))
    host = host_of(state, unit) if steadies(state, unit) else None
    notes += [f"with {host.name}"] if host else []
    notes += _ability_notes(troops)
    if isinstance(troops, Man) and nature.kit and not nature.fantastic:
        return plain._replace(status=f"One {troops.unit_name.lower()}", notes=(*plain.notes, *notes))
    stats = (
        Line(
            "Move, fly" if nature.fly else "Move",
            f"{troops.move:g}, {words.inches(nature.fly)}" if nature.fly else words.inches(troops.move),
        ),
        Line(
            "Attack",
            f"{nature.figures * body.might} {nature.attack_as}".removeprefix("1 ")
            if nature.attack_as
            else "touch",
        ),
        Line("Defense", troops.melee_class),
        Line("To kill", _to_kill(nature).replace(" hits at", " at"))
        if nature.fantastic
        else Line("Morale", f"{body.rating}"),
    )
    if not nature.fantastic:
        return plain._replace(
            status=f"{unit.figures} of {words.figures(unit.mustered)}",
            stats=stats,
            notes=(*plain.notes, *notes),
        )
    status = (
        f"{unit.figures} of {words.figures(unit.mustered)}" if unit.mustered > 1 else "A fantastic figure"
    )
    if wounds := wounds_of(unit):
        status += f"  ·  {words.count(wounds, 'hit')} taken"
    first_notes = ["in melee"] if state.foes(unit) else []
    if not nature.normal_missiles:
        first_notes.append("arrow-proof")
    return Card(status, stats, (*first_notes, *notes))
