"""A creature explained, and what the supplement adds to a unit's card and label."""

from board.engine.display import Badge, Card
from board.engine.state import State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.counters import Mark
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


def about(troops: ChainmailTroop) -> list[Line]:
    nature, reach = troops.breed, troops.range * bool(troops.weapon)
    attack = (
        f"{nature.figures} × " * (nature.figures > 1) + Class(nature.attack_as).label
        if nature.attack_as
        else "no blows"
    )
    numbers = {
        "Points": f"{troops.cost:g}",
        "Move, charge": f"{troops.move:g}, {words.inches(troops.charge)}",
        "Flies": words.inches(nature.fly) * bool(nature.fly),
        "Range": words.inches(reach) * bool(reach),
        "Attacks as": attack,
        "Defends as": troops.melee_class.label,
        "To kill": _to_kill(nature) * nature.fantastic,
        "Morale rating": f"{troops.morale_rating}" * (not isinstance(troops, Man)),
        "Loss test": f"{troops.loss_score}+, at 1/{troops.loss_divisor} lost" * (not nature.fantastic),
        "Alignment": nature.alignment.title().replace(" ", " or "),
    }
    told = ["Normal missiles can't harm it."] * (not nature.normal_missiles)
    for name, *terms in map(str.split, nature.abilities):
        told.append(f"{GLOSSARY[name].name}: {GLOSSARY[name].about.format(*terms)}")
    if nature.grade:
        known = words.listed([SPELLS[spell].name for spell in nature.spells])
        told.append(f"Spells, of up to {GRADES[nature.grade].spells_known}: {known}.")
    return [*(Line(*stat) for stat in numbers.items() if stat[1]), *map(Line, told)]


def badges(state: State, unit: Unit) -> list[Badge]:
    texts = [hook.badge(state, unit) for hook in hooks.hooks_on(state, unit)]
    texts += [words.count(unit.count(Mark.WOUNDS), "hit")] * bool(unit.count(Mark.WOUNDS))
    texts += ["casting"] * bool(kept_by(state, unit))
    return [Badge(text) for text in texts if text]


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
    notes += [
        GLOSSARY[ability.split()[0]].name.lower()
        + f" +{ability.split()[-1]}" * ability.startswith("magic_sword")
        for ability in nature.abilities
        if ability not in UNSAID and (troops.weapon or not ability.startswith("dragon_shot"))
    ]
    notes += ["bow"] * bool(troops.weapon and "bow" in nature.arms)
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
    hurt = f"  ·  {words.count(wounds_of(unit), 'hit')} taken" * bool(wounds_of(unit))
    status = (
        f"{unit.figures} of {words.figures(unit.mustered)}" if unit.mustered > 1 else "A fantastic figure"
    )
    state_notes = ["in melee"] * bool(state.foes(unit)) + ["arrow-proof"] * (not nature.normal_missiles)
    return Card(status + hurt, stats, (*state_notes, *notes))
