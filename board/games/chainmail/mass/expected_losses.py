"""What one attack or test does in a mass battle, summed from the rules themselves, and cached."""

import math
from collections import defaultdict
from functools import lru_cache, partial
from itertools import product

from board.bot.model.estimator import (
    BANDS,
    CACHE_SIZE,
    Damage,
    Effort,
    Force,
    TroopFacts,
)
from board.bot.simulator.compiled import compiled
from board.games.chainmail.estimator import open_to_magic, shots_of
from board.games.chainmail.influences import influences_of, strikes_blindly
from board.games.chainmail.queries import EDGES, as_troops
from board.table.block import Arc
from rules.chainmail import melee, missiles, morale, odds
from rules.chainmail.body import Body
from rules.chainmail.numbers import NUMBERS
from rules.fantasy import combat
from rules.fantasy.abilities import firers_of, is_fearless, worth_of
from rules.procedure import chances_of

BURST = Damage(4.0, 4.0)
"""The figures that an engine's shot, or a wizard's, usually kills."""
WIDER = 0.5
"""What it adds to its chance of lapping round that a unit is far the wider."""


def body_of(force: Force, figures: int) -> Body:
    troops = as_troops(force.kind.troop)
    body = Body(
        "",
        "",
        troops,
        figures,
        force.mustered,
        force.files,
        force.loose,
        force.hedgehog,
        tired=force.tired,
        tested=force.tested,
    )
    return influences_of(force.kind).on(body)


@lru_cache(maxsize=CACHE_SIZE)
def _as_fighter(force: Force) -> Force:
    """Without what has no bearing on blows, so that more forces share one cached answer."""
    figures = min(force.figures, force.files * max(NUMBERS.pole_arm_ranks, NUMBERS.swiss_ranks))
    figures = force.figures if force.kind.troop.family else figures
    plain = Force(force.kind, figures, force.files, mustered=figures)
    return plain._replace(tired=force.tired, loose=force.loose, hedgehog=force.hedgehog)


def blow(
    striker: Force, target: Force, figures: int, arc: Arc, attacking: bool, impetus: bool, standing: bool
) -> Damage:
    """What so many figures kill in a round. The last three are as in `melee.Contact`."""
    if not figures or strikes_blindly(striker.kind, target.kind):
        return Damage()
    standing = standing and as_troops(striker.kind.troop).mounted
    edge = EDGES[target.struck_on(arc)]
    return _blow(_as_fighter(striker), _as_fighter(target), figures, edge, attacking, impetus, standing)


@lru_cache(maxsize=CACHE_SIZE)
def _blow(
    striker: Force,
    target: Force,
    figures: int,
    edge: melee.Edge,
    attacking: bool,
    impetus: bool,
    standing: bool,
) -> Damage:
    bodies = body_of(striker, striker.figures), body_of(target, target.figures)
    contact = melee.Contact(*bodies, figures, edge, attacking, impetus, standing)
    per_unit = striker.kind.options["extra_dice"] == "unit"
    if striker.kind.troop.family or target.kind.troop.family:
        return _on_creature(contact.target, combat.blows([contact], combat.CombatOptions(per_unit)))
    roll = melee.blow(contact, per_unit).roll
    return Damage.of(roll.chances()) if roll else Damage()


def _on_creature(body: Body, blows: list[melee.Blow]) -> Damage:
    """A hit that is added up is a part of a figure."""
    if body.nature.hit_rule != "cumulative":
        return Damage.of(odds.losses_of(body, blows))
    each, hits = body.troops.hits_to_kill, defaultdict[int, float](float)
    for count, chance in odds.hits_on(body, blows).items():
        hits[min(count, each * body.figures)] += chance
    return Damage.of(hits, 1 / each)


def shot(shooters: Force, target: Force, band: int, effort: Effort) -> tuple[Damage, float]:
    """What a turn's shooting kills, and the share of turns in which it can be done."""
    troops = as_troops(shooters.kind.troop)
    if troops.creature_traits.grade:
        return Damage(1.0, 0.01) if as_troops(target.kind.troop).alone else BURST, open_to_magic(target)
    if troops.engine:
        return BURST, 0.0 if effort or not shooters.kind.range else 1 / troops.engine.turns_per_shot
    if not (troops.missile and as_troops(target.kind.troop).creature_traits.normal_missiles):
        return Damage(), 0.0
    firers = min(shooters.figures, shooters.files * NUMBERS.shooting_ranks)
    shots, often = shots_of(shooters.kind, effort)
    return _volleys(shooters.kind, firers, shots, target.kind, band, target.sheltered), often


@lru_cache(maxsize=CACHE_SIZE)
def _volleys(
    shooters: TroopFacts, figures: int, shots: int, target: TroopFacts, band: int, sheltered: bool
) -> Damage:
    """Hits that must come at once are added up over a unit's shots, and what is left over is lost."""
    own, other = body_of(Force(shooters, figures, figures), figures), body_of(Force(target, 1, 1), 1)
    inches, firers = shooters.range * band / BANDS, firers_of(own.nature, figures)
    volley = missiles.Volley(
        own, other, firers, inches, "more" if sheltered else "none", worth=worth_of(own, other)
    )
    each, hits = other.troops.hits_to_kill, defaultdict[int, float](float)
    for results in product(volley.roll.chances().items(), repeat=shots):
        count = sum(volley.hits(result) for result, _ in results)
        lost = count % each if other.nature.hit_rule == "simultaneous" else 0
        hits[count - lost] += math.prod(chance for _, chance in results)
    return Damage.of(hits, 1 / each)


def stands_against(target: Force, charger: Force, arc: Arc) -> float:
    """The chance that a force stands to meet a charge."""
    return _stands_against(_as_fighter(target), _as_fighter(charger), EDGES[target.struck_on(arc)])


@lru_cache(maxsize=CACHE_SIZE)
def _stands_against(target: Force, charger: Force, edge: melee.Edge) -> float:
    test = morale.charge_test(body_of(target, target.figures), body_of(charger, charger.figures), edge)
    return next(test).chances().get(1, 0.0) if test else 1.0


@lru_cache(maxsize=CACHE_SIZE)
def survives(force: Force, figures: int) -> float:
    """The chance that a force stays on the field with so many left."""
    if figures <= 0:
        return 0.0
    return chances_of(partial(morale.survives_losses, body_of(force, figures))).get(True, 0.0)


@lru_cache(maxsize=CACHE_SIZE)
def rallies_at_bay(force: Force) -> float:
    """The chance that a fleeing force turns to fight when it is caught."""
    return chances_of(partial(morale.rallies_at_bay, body_of(force, force.figures))).get(True, 0.0)


@lru_cache(maxsize=CACHE_SIZE)
def steadiness(kind: TroopFacts) -> tuple[float, float]:
    """The chances of passing a loss test, and of rallying at bay."""
    force = Force(kind, 12, 12, mustered=12)
    body = body_of(force, force.figures)
    tests = not (body.nature.fantastic or is_fearless(body.nature))
    return chances_of(partial(morale.loss_test, body)).get(True, 0.0) if tests else 1.0, rallies_at_bay(force)


@compiled
def morale_lead(worth: float, figures: float, kills: float, die: float) -> float:
    """How far one side is ahead in post-melee morale, before any doubling.

    The first three are by how much it leads in the ratings of its survivors, in their number, and in kills.
    """
    return worth + figures + kills * die


@compiled
def lapping(
    spare: float, base: float, reach: float, width: float, depth: float, rank: float
) -> tuple[float, float]:
    """The `spare` figures that get round an enemy, and those of his whose flanks they touch, who reply.

    The rest are inches: a figure's base and how far it may go, the enemy's width and depth, and one `rank`.
    """
    flanks = min(max(0.0, spare), 2 * min(depth, reach + base) / base)
    rear = min(max(0.0, spare) - flanks, min(width, 2 * max(reach - depth, 0.0)) / base)
    return flanks + rear, min(flanks * base, 2 * (depth - rank)) / rank


def laps_first(width: float, enemy_width: float) -> float:
    """The chance that a unit gets round its enemy, and not he round it. The first to move has his pick."""
    return 0.5 + WIDER * (width - enemy_width) / (width + enemy_width)
