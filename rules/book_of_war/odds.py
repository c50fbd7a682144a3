"""The exact odds of an attack, summed from the same procedures that are rolled in play."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from rules import words
from rules.book_of_war import melee_sequence as book_of_war_melee_sequence
from rules.book_of_war import modifiers, morale
from rules.book_of_war.attack import FigureContact, pike_strike
from rules.book_of_war.effects import AttackEffect, Combatant, spared
from rules.book_of_war.melee_sequence import MeleeSequence
from rules.book_of_war.numbers import FAIR, Weather
from rules.book_of_war.troops import BookOfWarTroop
from rules.forecast import Forecast, LossOdds, summed_loss_odds
from rules.pools import Line
from rules.procedure import Procedure, chances_of

NEGLIGIBLE = 1e-17
"""A chance too small to change a sum of floats."""
HARDY = 3
"""From this health up, an attack often marks hits and removes nobody, so its hits are shown too."""

Fates = dict[Combatant, float]
"""The chance of each condition that a unit may be left in."""


def _then(fates: Fates, step: Callable[[Combatant], Procedure[Combatant]]) -> Fates:
    after: Fates = defaultdict(float)
    for body, share in fates.items():
        for outcome, chance in chances_of(partial(step, body)).items():
            after[outcome] += share * chance
    return after


def _suffer(effect: AttackEffect, body: Combatant) -> Procedure[Combatant]:
    return body if spared(effect, body) else (yield from effect.befall(body))


@lru_cache(maxsize=4096)
def _holds(troops: BookOfWarTroop, left: int, lost: int, weather: Weather, led: bool) -> dict[bool, float]:
    shock = morale.figures_term(left, lost)
    return chances_of(partial(morale.passes_test, "", troops, "morale", shock, weather=weather, led=led))


def _tested(fates: Fates, weather: Weather) -> Fates:
    after: Fates = defaultdict(float)
    for body, share in fates.items():
        if not body.figures or not body.lost or body.routed:
            after[body] += share
            continue
        for holds, chance in _holds(body.troops, body.figures, body.lost, weather, body.led).items():
            after[body if holds else body._replace(routed=True)] += share * chance
    return after


def fates_of(target: Combatant, effects: Sequence[AttackEffect], weather: Weather) -> Fates:
    """After an attack, and the morale test that follows if nothing else hits this turn."""
    fates = {target: 1.0}
    for effect in effects:
        if effect.target.id == target.id:
            fates = _then(fates, partial(_suffer, effect))
    return _tested(fates, weather)


def _loss_odds_of(target: Combatant, fates: Fates) -> LossOdds:
    fate = "slain" if target.troops.solo else "wiped out" if target.routed else "routed or dead"
    outcomes = (
        ((target.figures - unit.figures, not unit.figures or unit.routed > target.routed), chance)
        for unit, chance in fates.items()
    )
    hits = sum(chance * unit.hits for unit, chance in fates.items()) - target.hits
    return summed_loss_odds(target.name, outcomes, fate)._replace(marked=hits / target.troops.health)


def _targets(effects: Sequence[AttackEffect]) -> list[Combatant]:
    return list({effect.target.id: effect.target for effect in effects}.values())


def forecast(title: str, effects: Sequence[AttackEffect], weather: Weather = FAIR) -> Forecast:
    lines, loss_odds = [], []
    for target in _targets(effects):
        fates, health = fates_of(target, effects, weather), target.troops.health
        loss_odds.append(_loss_odds_of(target, fates))
        lines += [line for effect in effects if effect.target.id == target.id for line in effect.lines()]
        if health > 1:
            marked = f" ({target.hits} marked)" if target.hits else ""
            lines.append(Line(f"Hits to remove a figure{marked}", f"{health}"))
        if health >= HARDY:
            hits = (loss_odds[-1].expected + loss_odds[-1].marked) * health
            lines.append(Line("Hits to expect", words.average(abs(hits))))
    return Forecast(title, tuple(lines), tuple(loss_odds))


def worth(effects: Sequence[AttackEffect], weather: Weather) -> float:
    """The points that an attack can be expected to cost the enemy. Marked hits count as part of a figure."""

    def standing(body: Combatant) -> float:
        return 0 if body.routed else body.troops.cost * (body.figures - body.hits / body.troops.health)

    return sum(
        chance * (standing(target) - standing(after))
        for target in _targets(effects)
        for after, chance in fates_of(target, effects, weather).items()
    )


def futile(title: str, target: Combatant, why: str) -> Forecast:
    return Forecast(title, (Line(why),), (_loss_odds_of(target, {target: 1.0}),))


def forecast_in_line(
    attacker: Combatant,
    target: Combatant,
    touching: tuple[int, int],
    rear: bool,
    charge: bool,
    weather: Weather,
) -> Forecast:
    """A melee attack on open ground, after any pike strike that it provokes.

    `touching` is how many figures of each are in contact. `charge` is a charge on the target's front,
    which a flier makes on the wing.
    """
    opening = charge and attacker.troops.has("flight")

    def attack_by(body: Combatant) -> list[AttackEffect]:
        contacts = [FigureContact(target, rear)] * (
            1 if target.troops.solo else min(body.figures, touching[0])
        )
        own = MeleeSequence(body, contacts, target, weather=weather, opening=opening)
        if solo := body.troops.leader:
            leader = Combatant(body.id, solo.name, solo, 1)
            return book_of_war_melee_sequence.effects(
                own, MeleeSequence(leader, contacts[:1], target, weather=weather)
            )
        return book_of_war_melee_sequence.effects(own)

    title = attacker.does(f"fight {target.name}")
    if not (effects := attack_by(attacker)):
        proof = modifiers.warded(attacker.troops, target.troops, missile=False)
        return futile(title, target, target.does(proof) if proof else attacker.does("have no melee attack"))
    plain = forecast(title, effects, weather)
    if not (charge and modifiers.can_strike(target.troops, True, weather)) or modifiers.takes_rear(
        attacker.troops, opening
    ):
        return plain
    pikes = pike_strike(target, attacker, touching[1], weather)
    if not pikes.damage:
        return plain
    struck, fates = fates_of(attacker, [pikes], weather), defaultdict[Combatant, float](float)
    for body, share in struck.items():
        if body.routed or not body.figures:
            fates[target] += share
        elif share > NEGLIGIBLE:
            for outcome, chance in fates_of(target, attack_by(body), weather).items():
                fates[outcome] += share * chance
    lines = Line("The pikes strike first"), *pikes.lines(), Line("Then, if none fall"), *plain.lines
    return Forecast(title, lines, (_loss_odds_of(target, fates), _loss_odds_of(attacker, struck)))
