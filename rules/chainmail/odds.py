"""The exact odds of a volley and of a round of melee, summed from the rolls that are made in play."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from rules import words
from rules.chainmail import melee, missiles, morale, post_melee
from rules.chainmail.body import Body
from rules.chainmail.melee import Blow, Contact, Edge
from rules.chainmail.missiles import Volley
from rules.chainmail.post_melee import SideAfterBlows
from rules.fantasy.abilities import is_fearless
from rules.forecast import Forecast, LossOdds
from rules.grammar import say
from rules.pools import Line
from rules.procedure import chances_of

FATE = "broken or dead"
Losses = Mapping[int, float]


def loss_odds_of(body: Body, losses: Losses) -> LossOdds:
    """With the chance that the unit is then removed, by the loss test or without one."""
    broken = sum(
        chance
        * chances_of(partial(morale.survives_losses, body._replace(figures=body.figures - lost))).get(
            False, 0
        )
        for lost, chance in losses.items()
    )
    return LossOdds(
        body.name,
        tuple(losses.get(lost, 0.0) for lost in range(max(losses) + 1)),
        broken,
        "killed" if body.nature.fantastic else FATE,
    )


def killed_by(body: Body, hits: Losses) -> Losses:
    losses: dict[int, float] = defaultdict(float)
    for count, chance in hits.items():
        losses[body.dead_of(count)] += chance
    return losses


def marked_by(body: Body, hits: Losses) -> float:
    """As in `LossOdds`. Only a creature whose hits are added up keeps any."""
    if body.nature.hit_rule != "cumulative":
        return 0.0
    each = body.troops.hits_to_kill
    kept = sum(
        chance * ((body.wounds + count) % each)
        for count, chance in hits.items()
        if body.dead_of(count) < body.figures
    )
    return (kept - body.wounds) / each


def _volley_hits(volley: Volley) -> Losses:
    hits: dict[int, float] = defaultdict(float)
    for count, chance in chances_of(partial(missiles.shoot, volley)).items():
        hits[count or 0] += chance
    return hits


def volley_forecast(title: str, volley: Volley) -> Forecast:
    lines = volley.roll.lines()
    if volley.roll_off:
        chance = chances_of(partial(missiles.wins_roll_off, volley.firer.id))[True]
        lines.insert(0, Line("Moved over half: roll-off to shoot", words.percent(chance)))
    target, hits = volley.target, _volley_hits(volley)
    found = loss_odds_of(target, killed_by(target, hits))._replace(marked=marked_by(target, hits))
    return Forecast(title, tuple(lines), (found,))


def _hits(body: Body, blows: Sequence[Blow], every: Sequence[Blow]) -> Losses:
    """From some of `every` blow of a round."""
    hits = np.ones(1)
    for blow in (other for other in blows if other.contact.target.id == body.id):
        chances, struck = blow.hit_chances(), _stands(blow.contact.striker, every) if blow.late else 1.0
        more = np.bincount(list(chances), weights=list(chances.values())) * struck
        more[0] += 1 - struck
        hits = np.convolve(hits, more)
    return {count: float(chance) for count, chance in enumerate(hits) if chance > 0}


def _stands(body: Body, blows: Sequence[Blow]) -> float:
    """The chance that a figure is neither killed nor driven back before its late blow."""
    early = [blow for blow in blows if not blow.late and blow.contact.target.id == body.id]
    unmoved = math.prod(blow.roll.chances().get(0, 0.0) for blow in early if blow.roll and blow.contested)
    hits = _hits(body, [blow for blow in early if not blow.contested], blows)
    return unmoved * sum(chance for count, chance in hits.items() if not body.dead_of(count))


def hits_on(body: Body, blows: Sequence[Blow]) -> Losses:
    return _hits(body, blows, blows)


def losses_of(body: Body, blows: Sequence[Blow]) -> Losses:
    return killed_by(body, hits_on(body, blows))


def blow_lines(blows: Sequence[Blow]) -> tuple[list[Line], list[Line]]:
    """In full, and in brief. A striker's rolls that are alike are shown once."""
    lines, brief = [], []
    alike = Counter((blow.contact.striker.id, blow.heading, blow.gist, tuple(blow.lines())) for blow in blows)
    for (_, heading, gist, working), times in alike.items():
        if times > 1:
            heading += f" ({times} rolls)"
        lines += [Line(heading, total=True), *(line._replace(total=False) for line in working)]
        brief.append(Line(heading, gist))
    return lines, brief


def _standings(bodies: Sequence[Body], losses: Mapping[str, Losses]) -> dict[SideAfterBlows, float]:
    """The sum needs only a side's totals, which keeps a melee of many units quick to work out."""
    standings = {SideAfterBlows(0, 0, 0): 1.0}
    for body in bodies:
        after: dict[SideAfterBlows, float] = defaultdict(float)
        for (lost, survivors, worth), chance in standings.items():
            for more, share in losses[body.id].items():
                left = body.counted(more)
                after[SideAfterBlows(lost + more, survivors + left, worth + left * body.rating)] += (
                    chance * share
                )
        standings = {standing: chance for standing, chance in after.items() if chance > 1e-12}
    return standings


def _results(
    sides: Sequence[Sequence[Body]], names: Sequence[str], losses: Mapping[str, Losses]
) -> dict[str, float]:
    results: dict[str, float] = defaultdict(float)
    dice = [post_melee.morale_die(bodies).chances() for bodies in sides]
    first, second = (_standings(bodies, losses) for bodies in sides)
    for one, chance in first.items():
        for other, share in second.items():
            if not (one.survivors and other.survivors):
                dead = [name for name, blows in zip(names, (one, other), strict=True) if not blows.survivors]
                results[f"{words.listed(dead)} wiped out"] += chance * share
                continue
            for die, part in dice[other.lost < one.lost].items():
                loser, row, _ = post_melee.verdict(one, other, die)
                result = "Both fight on" if row.result == "continues" else f"{names[loser]} {row.words}"
                if all(is_fearless(body.nature) for body in sides[loser]):
                    result = "Both fight on"
                results[result] += chance * share * part
    return results


def weighs_morale(bodies: Sequence[Body]) -> bool:
    """A fight among fantastic figures alone is settled by their own table."""
    return not all(body.nature.fantastic for body in bodies)


def _test_lines(charges: Sequence[Contact]) -> list[Line]:
    lines = []
    for charge in charges:
        if test := morale.charge_test(charge.target, charge.striker, charge.edge, charge.both_charging):
            chance = words.percent(next(test).chances().get(1, 0.0))
            lines.append(Line(say(charge.target.subject, "{name} {stand} the charge"), chance))
    return lines


def melee_forecast(
    title: str,
    sides: tuple[Sequence[Body], Sequence[Body]],
    names: tuple[str, str],
    blows: Sequence[Blow],
    charges: Sequence[Contact] = (),
    fleeing: frozenset[str] = frozenset(),
) -> Forecast:
    """The losses and the morale result if all stand to fight, and those that are `fleeing` do not rally.

    The second side's loss odds come first.
    """
    lines = _test_lines(charges)
    for body in (body for side in sides for body in side if body.id in fleeing):
        chance = chances_of(partial(morale.rallies_at_bay, body)).get(True, 0.0)
        lines.append(Line(say(body.subject, "{name} {turn} and {fight}"), words.percent(chance)))
    if lines:
        lines.append(Line("Otherwise:" if fleeing else "If they stand:"))
    full, short = blow_lines(blows)
    brief, lines = (*lines, *short), lines + full
    bodies = [*sides[1], *sides[0]]
    losses = {body.id: losses_of(body, blows) for body in bodies}
    steady = [[body for body in side if body.id not in fleeing] for side in sides]
    results = sorted(
        _results(steady, names, losses).items() if all(steady) and weighs_morale(bodies) else (),
        key=lambda outcome: -outcome[1],
    )
    return Forecast(
        title,
        tuple(lines),
        tuple(loss_odds_of(other, losses[other.id]) for other in bodies),
        tuple(results),
        brief,
    )


def forecast_in_line(
    attacker: Body,
    target: Body,
    edge: Edge,
    charge: bool,
    blows: Callable[[Sequence[Contact]], list[Blow]] = melee.blows,
) -> Forecast:
    """A first round with every figure fighting, and neither side caught standing."""
    attack = Contact(attacker, target, attacker.figures, edge, attacking=True, impetus=charge)
    reply = [] if edge == "rear" else [Contact(target, attacker, target.figures)]
    names = (attacker.name, target.name) if attacker.name != target.name else ("Attackers", "Defenders")
    title, sides = f"{attacker.name} against {target.name}", ([attacker], [target])
    forecast = melee_forecast(title, sides, names, blows([attack, *reply]), [attack] if charge else [])
    if not (attacker.troops.pole_arms or target.troops.pole_arms):
        return forecast
    shallow = Line("In a single rank, pole arms have none of the benefits of depth")
    return forecast._replace(lines=(shallow, *forecast.lines))
