"""Volleys, melee and morale. A duel in which something doesn't happen simply rolls no dice for it."""

import numpy as np

from board.lab.duels.dice import SIDES, Flags, Ints, Places
from board.lab.duels.matchup import Duellist
from board.lab.duels.state import Duels, DuelUnits
from board.lab.duels.tactics import WHOLE
from board.lab.duels.turn import DuelTurn, HitSource
from rules.book_of_war import magic, modifiers
from rules.book_of_war.numbers import NUMBERS


def shoot(turn: DuelTurn, duels: Duels, start: Places) -> None:
    """The volley that the plan gives from the spots in which the turn began."""
    troops, target, plan = turn.own.troops, turn.enemy.troops, turn.own.plan
    own, enemy = turn.units(duels)
    figures = own.figures
    if ranks := troops.edition.shooting_ranks:
        figures = np.minimum(figures, ranks * own.frontage)
    dice = figures * troops.rate * plan.volley.take(start) // WHOLE * (enemy.strength > 0)
    successes = turn.dice.successes(dice, plan.faces.take(start))
    if target.solo:
        successes = turn.dice.successes(successes, min(6, modifiers.confirmed_on(target)))
    turn.deal(duels, HitSource.VOLLEY, successes * modifiers.missile_damage(troops, target), dice > 0)


def files_and_ranks(units: DuelUnits) -> tuple[Ints, Ints]:
    figures = units.figures
    files = np.maximum(np.minimum(units.frontage, figures), 1)
    # As `rank_count`. Arrays of floats divide several times as fast as arrays of integers.
    return files, (figures.astype(np.float32) / files.astype(np.float32) + np.float32(0.5)).astype(np.int32)


def front(side: Duellist, units: DuelUnits) -> Ints:
    return np.minimum(units.frontage, units.figures) * side.width


def perimeter(side: Duellist, units: DuelUnits) -> Ints:
    files, ranks = files_and_ranks(units)
    return files * (2 * side.width) + ranks * (2 * side.depth)


def fighters(turn: DuelTurn, duels: Duels, edge: Ints) -> Ints:
    """The figures that touch so long an edge of the enemy."""
    own, enemy = turn.units(duels)
    width = turn.own.width
    figures = np.minimum(np.minimum(own.frontage, own.figures), (edge + (width - 1)) // width)
    return np.minimum(figures, enemy.figures) if turn.enemy.troops.solo else figures


def lap_round(turn: DuelTurn, duels: Duels, edge: Ints) -> None:
    own, _ = turn.units(duels)
    figures = own.figures
    deep = 2 * figures >= 3 * own.frontage  # a second rank counts once it is half full
    lapping = deep & (own.frontage * turn.own.width < edge)
    own.frontage = own.frontage + lapping * np.int32(NUMBERS.lappers_per_turn)
    turn.observer.lapped(turn, duels, lapping)


def attack(turn: DuelTurn, duels: Duels, figures: Ints, faces: Ints | int) -> None:
    """A melee attack by so many figures, with the fear and the breath that go before it."""
    side, (_, enemy) = turn.own, turn.units(duels)
    if side.troops.has("fear"):
        _frighten(turn, duels, figures > 0)
    if side.troops.has("breath"):
        _breathe(turn, duels, figures * (enemy.strength > 0))
    dice = figures * side.melee_dice
    if side.troops.has("fear") or side.troops.has("breath"):
        dice = dice * (enemy.strength > 0)
    if side.hampered.same != 0:
        dice = np.maximum(dice >> side.hampered.at(duels.spot), np.minimum(dice, 1))
    damage = modifiers.melee_damage(side.troops, turn.enemy.troops)
    turn.deal(duels, HitSource.MELEE, _melee_hits(turn, turn.dice.successes(dice, faces), damage), dice > 0)


def _melee_hits(turn: DuelTurn, successes: Ints, damage: int) -> Ints:
    own, enemy = turn.own.troops, turn.enemy.troops
    need = modifiers.paralysis_need(own, enemy) if damage < enemy.health else None
    if not (need or own.has("damage-bonus")):
        return successes * damage
    counts = range(successes.max(initial=0) + 1)
    if not need:
        dealt = [modifiers.melee_hits(own, enemy, each, damage) for each in counts]
        return np.array(dealt, np.int32).take(successes)
    paralysed = turn.dice.successes(successes, SIDES + 1 - need) if need > 1 else successes
    cases, case_of = np.unique(successes * len(counts) + paralysed, return_inverse=True)
    dealt = [
        modifiers.melee_hits(own, enemy, case // len(counts), damage, case % len(counts))
        for case in cases.tolist()
    ]
    return np.array(dealt, np.int32).take(case_of)


def pike_strike(turn: DuelTurn, duels: Duels) -> None:
    """The first strike of pikes that have just been charged. `turn` is from their side."""
    pikes, target = turn.own, turn.enemy
    own, enemy = turn.units(duels)
    ready = pikes.strikes.take(duels.spot)
    flanked = turn.dice.happens(len(duels), turn.flank_chance)
    turn.observer.flanked(turn, ready & flanked)
    shallow, deep = (modifiers.strike_dice(pikes.troops, target.troops, ranks) for ranks in (1, 2))
    each = np.where(files_and_ranks(own)[1] > 1, np.int32(deep), np.int32(shallow))
    dice = fighters(turn, duels, front(target, enemy)) * each * (ready & ~flanked)
    before = enemy.figures
    successes = turn.dice.successes(dice, pikes.strike_faces.at(duels.spot))
    hits = _melee_hits(turn, successes, modifiers.strike_damage(pikes.troops, target.troops))
    turn.deal(duels, HitSource.STRIKE, hits, dice > 0)
    test_morale(turn, duels, before)


def _frighten(turn: DuelTurn, duels: Duels, attacking: Flags) -> None:
    own, enemy = turn.units(duels)
    first = attacking & (own.spent["fear"] == 0) & turn.enemy.troops.tests_morale
    own.spent["fear"] = own.spent["fear"] + first
    routed = first & (turn.dice.totals(len(duels)) < morale_need(turn, duels))
    turn.observer.frightened(turn, duels, first, routed)
    enemy.rout(routed)


def _breathe(turn: DuelTurn, duels: Duels, figures: Ints) -> None:
    (own, enemy), target = turn.units(duels), turn.enemy.troops
    breath = turn.own.troops.ability("breath")
    assert breath is not None
    breathing = (figures > 0) & (own.spent["breath"] < NUMBERS.breaths)
    own.spent["breath"] = own.spent["breath"] + breathing
    ranks = files_and_ranks(enemy)[1]
    covered = np.clip(ranks, 1, magic.breath_covers(target, ranks.max(initial=1)))
    hits = figures * covered * breathing * magic.energy_hits(target, breath.kind, breath.amount)
    if target.solo:
        hits = hits * (turn.dice.totals(len(duels)) < breath.amount)
    turn.deal(duels, HitSource.BREATH, hits, breathing)


def morale_need(turn: DuelTurn, duels: Duels) -> Ints | int:
    """What the enemy's two dice and its figures term must make together, as it now stands."""
    need = turn.enemy.morale_need.at(duels.spot)
    if not turn.positions.assumed.morale_for_ranks:
        return need
    files, ranks = files_and_ranks(turn.units(duels)[1])
    for_ranks: Ints = np.minimum(files, ranks) - 1
    return need - for_ranks


def test_morale(turn: DuelTurn, duels: Duels, before: Ints) -> None:
    """Tests the enemy's morale in each duel where it has fewer figures than `before`."""
    if not turn.enemy.troops.tests_morale:
        return
    _, enemy = turn.units(duels)
    left = enemy.figures
    lost = before - left
    short = morale_need(turn, duels) - turn.dice.totals(len(duels))
    routed = left < short * lost  # that is, left ÷ lost doesn't make up what the dice fell short by
    turn.observer.tested(turn, duels, lost, routed)
    enemy.rout(routed)


def regenerate(turn: DuelTurn, duels: Duels) -> None:
    """Heals the enemy at the end of this turn."""
    _, enemy = turn.units(duels)
    figures = enemy.figures
    healed = np.minimum(figures * turn.enemy.heals, figures * enemy.health - enemy.strength)
    enemy.strength = enemy.strength + healed
    turn.observer.healed(turn, healed)
