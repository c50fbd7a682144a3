"""What each spell would gain in a turn, in points. The same sums say when to cast, keep up and counter it."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from board.bot.model.estimator import Force, estimator_of
from board.bot.special_orders.risks import (
    Hazards,
    active_enemies,
    exchange,
    gap_to,
    melee_reach,
    on_table,
    points_of,
    volley_worth,
)
from board.bot.special_orders.sightings import VanishedUnit
from board.engine.state import Effect, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy import light
from board.games.chainmail.fantasy.queries import creature_traits_of, is_evil
from board.games.chainmail.fantasy.spells.aiming import reach_of, toward_the_enemy
from board.games.chainmail.fantasy.spells.elemental import ELEMENTALS
from board.games.chainmail.fantasy.spells.in_force import SHELL, SpellSuggestion, spell_of, targets_of
from board.games.chainmail.hooks import own_rules
from board.games.chainmail.queries import as_troops, troops_of
from board.games.chainmail.scale import scale_of
from board.games.chainmail.special_orders.fear import Terror
from board.table.block import Arc
from board.table.contact import distance
from board.table.geometry import between
from board.table.terrain import Ground
from rules.fantasy.creatures import CREATURES
from rules.fantasy.tables import GRADES, NUMBERS, SPELLS

BLINDED = 0.3
"""The share of its points that a unit loses for each turn that it cannot see."""
FOUND = 0.15
"""The share of a hidden enemy's points that it is worth to find him."""
SOMEWHERE = 6.0
"""What it is worth to look for an enemy of whom nothing is known."""
LIKELY = 0.5
"""The chance that what could happen next turn will."""
LOOSE_ELEMENTAL = 0.4
"""The share of his points that a conjurer risks by letting his elemental go."""
TIED_UP = 0.03
"""The share of them that an elemental must gain in a turn, to be worth keeping him from all else."""


class Caster:
    """A magic-user of either side, as one side sees his position."""

    def __init__(self, view: State, unit: Unit, vanished: Sequence[VanishedUnit] = ()) -> None:
        self.view, self.unit, self.vanished = view, unit, vanished
        self.enemies = active_enemies(view, unit)
        self.friends = [friend for friend in view.army(unit.side) if not (friend.routed or friend.phantom)]

    @cached_property
    def hazards(self) -> Hazards:
        return Hazards(self.view, self.unit)

    def castings(self, spell: str) -> list[SpellSuggestion]:
        """The ways of casting a spell that would gain anything, the best first."""
        found = (
            CASTINGS[spell](self)
            if spell in CASTINGS
            else spell_of(self.view, spell).suggest(self.view, self.unit)
        )
        return sorted((casting for casting in found if casting.worth > 0), key=lambda casting: -casting.worth)

    def upkeep(self, effect: Effect) -> float:
        """What it is worth that one of his spells lasts for another turn."""
        if effect.kind in UPKEEP and not (
            effect.pending and effect.kind in ("conjure_elemental", "phantasmal_forces")
        ):
            return max(0.0, UPKEEP[effect.kind](self, effect))
        if effect.kind in CASTINGS:
            return max((casting.worth for casting in self.castings(effect.kind)), default=0.0)
        return spell_of(self.view, effect.kind).upkeep_worth

    def has_cast(self, spell: str) -> bool:
        return any(effect.kind == spell and effect.side is self.unit.side for effect in self.view.effects)

    def menace(self, enemy: Unit) -> float:
        """The most that an enemy could gain on his side in its next turn."""
        view, gains = self.view, [0.0]
        reach, shot = melee_reach(view, enemy), estimator_of(view).kind_of(view, enemy).range
        for friend in self.friends:
            gap = distance(enemy.block, friend.block)
            if gap <= reach and not (friend.hidden or friend.aloft):
                gains.append(exchange(view, enemy, friend, charge=True).gain)
            if gap <= shot and not friend.hidden:
                gains.append(volley_worth(view, enemy, friend))
        return max(gains)


def _blind(view: State, units: Iterable[Unit]) -> float:
    """The points of those who can't see in the dark."""
    return sum(
        points_of(view, unit)
        for unit in units
        if not any(rule.sees_in_dark for rule in own_rules(view, unit))
    )


def _gain_in_the_dark(caster: Caster) -> float:
    view = caster.view
    if view.setup.options.get("light") == "night":
        return 0.0
    return BLINDED * (_blind(view, view.enemies(caster.unit)) - _blind(view, caster.friends))


def _darkness(caster: Caster) -> Iterator[SpellSuggestion]:
    """It takes two turns to fall, so it is begun less readily than it is kept up."""
    yield SpellSuggestion(LIKELY * _gain_in_the_dark(caster), "the enemy needs the light more")


def _wizard_light(caster: Caster) -> Iterator[SpellSuggestion]:
    view, centre = caster.view, caster.unit.block.centre
    falling = any(effect.kind == light.DARKNESS for effect in view.effects)
    if not (falling or light.sky(view) is light.Light.DARK):
        return
    radius = SPELLS[light.WIZARD_LIGHT].radius
    own, theirs = (
        [unit for unit in units if gap_to(unit, centre) <= radius]
        for units in (caster.friends, view.enemies(caster.unit))
    )
    if any(gap_to(enemy, centre) <= 2 * radius for enemy in view.enemies(caster.unit)):
        yield SpellSuggestion(
            BLINDED * (_blind(view, own) - _blind(view, theirs)), "our troops need the light"
        )


def _detection(caster: Caster) -> Iterator[SpellSuggestion]:
    view, unit = caster.view, caster.unit
    own = GRADES[creature_traits_of(view, unit).grade].penalty

    def findable(enemy: Unit) -> bool:
        grade = creature_traits_of(view, enemy).grade
        near = gap_to(enemy, unit.block.centre) <= reach_of(view, unit)
        return near and not (grade and GRADES[grade].penalty < own)

    unseen = [missing.unit for missing in caster.vanished if not missing.keeping]
    unseen += [enemy for enemy in view.enemies(unit) if enemy.has(counters.UNSEEN)]
    if sought := [enemy for enemy in unseen if findable(enemy)]:
        worth = FOUND * sum(points_of(view, enemy) for enemy in sought)
        yield SpellSuggestion(worth, f"it will show where {sought[0].name} went")
    elif not (unseen or view.enemies(unit)):
        yield SpellSuggestion(SOMEWHERE, "the enemy must be somewhere")


def _shielded(caster: Caster, friend: Unit) -> float:
    return Hazards(caster.view, friend).by_shot(friend.block.centre)


def _concealment(caster: Caster) -> Iterator[SpellSuggestion]:
    view = caster.view
    for friend in caster.friends:
        hides = friend.has(counters.UNSEEN) or creature_traits_of(view, friend).has("invisible")
        if not (hides or view.foes(friend) or estimator_of(view).kind_of(view, friend).range):
            why = view.say(friend, "{name} {are} under fire, and can come on unseen")
            yield SpellSuggestion(_shielded(caster, friend), why, friend.block.centre)


def _elemental_worth(caster: Caster, force: Force, near: Unit) -> float:
    """What it would gain on the best enemy for it, less for each turn that it takes to get there."""
    view, estimator = caster.view, estimator_of(caster.view)
    if light.sky(view) is light.Light.DARK:
        return 0.0
    nature, gains = as_troops(force.kind.troop).creature_traits, [0.0]
    for enemy in view.enemies(caster.unit):
        won, _ = estimator.duel(force, Arc.FRONT, False, estimator.force(view, enemy))
        turns = distance(near.block, enemy.block) / max(force.kind.move, nature.fly)
        gains.append(won * points_of(view, enemy) * LIKELY ** max(0.0, turns - 1))
    return max(gains)


def _elemental(caster: Caster) -> Iterator[SpellSuggestion]:
    """Once it is up he must stand, and can throw nothing. So it must outdo his throws from now on."""
    view, unit, estimator = caster.view, caster.unit, estimator_of(caster.view)
    at = toward_the_enemy(view, unit, SPELLS["conjure_elemental"].radius - 1)
    for name in ELEMENTALS if at else ():
        kind = estimator.kind(scale_of(view).sized(CREATURES[name]), estimator.conditions(view))
        force = Force(kind, 1, 1, mustered=1)
        worth = _elemental_worth(caster, force, unit) - LOOSE_ELEMENTAL * caster.hazards.at(unit.block.centre)
        yield SpellSuggestion(
            LIKELY * worth - TIED_UP * points_of(view, unit),
            "it can fight while he keeps out of reach",
            at,
            name,
        )


def _elemental_upkeep(caster: Caster, effect: Effect) -> float:
    view = caster.view
    fights = (
        _elemental_worth(caster, estimator_of(view).force(view, each), each)
        for each in targets_of(view, effect)
    )
    return sum(fights) + LOOSE_ELEMENTAL * points_of(view, caster.unit)


def _kept_off(caster: Caster, kept_out: Callable[[Unit], bool], radius: float) -> float:
    """The harm in melee that a circle round him would spare those in it."""
    view, centre = caster.view, caster.unit.block.centre
    if not (barred := [enemy for enemy in view.enemies(caster.unit) if kept_out(enemy)]):
        return 0.0
    inside = [friend for friend in caster.friends if gap_to(friend, centre) < radius - 1]
    if any(kept_out(friend) for friend in inside if friend.id != caster.unit.id):
        return 0.0
    return sum(Hazards(view, friend, barred).in_melee(friend.block.centre) for friend in inside)


def _protection(caster: Caster) -> Iterator[SpellSuggestion]:
    worth = _kept_off(caster, lambda unit: is_evil(caster.view, unit), SPELLS["protection_from_evil"].radius)
    yield SpellSuggestion(LIKELY * worth, "it will keep the evil creatures off")


def _shell(caster: Caster) -> Iterator[SpellSuggestion]:
    """It stops his own magic too, so it is only for an elemental."""
    view = caster.view
    worth = _kept_off(
        caster, lambda unit: creature_traits_of(view, unit).kin == "elemental", SPELLS[SHELL].radius
    )
    yield SpellSuggestion(worth, "it will keep the elemental off")


def _levitate(caster: Caster) -> Iterator[SpellSuggestion]:
    centre = caster.unit.block.centre
    saved = caster.hazards.in_melee(centre) - caster.hazards.in_melee(centre, aloft=True)
    yield SpellSuggestion(LIKELY * saved, "he is about to be caught", centre)


def _band_size(view: State, unit: Unit) -> int:
    """At 1:1 a spell falls on a man's whole group."""
    return min(len(scale_of(view).band(view, unit)), NUMBERS.spell_figures)


def _haste(caster: Caster) -> Iterator[SpellSuggestion]:
    view = caster.view
    for friend in caster.friends:
        reach = melee_reach(view, friend)
        if view.foes(friend) or spell_of(view, "haste").holds(view, friend):
            continue
        for enemy in caster.enemies:
            if reach < distance(friend.block, enemy.block) <= reach * NUMBERS.haste:
                gain = exchange(view, friend, enemy, charge=True).gain * _band_size(view, friend)
                why = f"it will bring {friend.group or friend.name} to {enemy.name} a turn sooner"
                yield SpellSuggestion(LIKELY * gain, why, friend.block.centre)


def _slowness(caster: Caster) -> Iterator[SpellSuggestion]:
    view = caster.view
    for enemy in caster.enemies:
        reach = melee_reach(view, enemy)
        spared = [
            exchange(view, enemy, friend, charge=True).gain
            for friend in caster.friends
            if reach * NUMBERS.slowness < distance(friend.block, enemy.block) <= reach
        ]
        if spared and not spell_of(view, "slowness").holds(view, enemy):
            why = f"it will keep {enemy.group or enemy.name} from charging"
            yield SpellSuggestion(LIKELY * max(spared) * _band_size(view, enemy), why, enemy.block.centre)


def _confusion(caster: Caster) -> Iterator[SpellSuggestion]:
    view = caster.view
    for enemy in caster.enemies:
        if not (creature_traits_of(view, enemy).grade or spell_of(view, "confusion").holds(view, enemy)):
            why = f"it will spoil the next attack of {enemy.group or enemy.name}"
            yield SpellSuggestion(
                LIKELY * caster.menace(enemy) * _band_size(view, enemy), why, enemy.block.centre
            )


def _phantasm(caster: Caster) -> Iterator[SpellSuggestion]:
    view, here = caster.view, caster.unit.block.centre
    terror = Terror(view, caster.unit, CREATURES["Dragon"].creature_traits)
    for enemy, _ in terror.fresh:
        share = terror.inches / 2 / max(0.1, math.dist(here, enemy.block.centre))
        at = on_table(view, between(enemy.block.centre, here, share))
        yield SpellSuggestion(
            LIKELY * terror.at(at), f"a false dragon may frighten {enemy.name}", at, "Dragon"
        )


def _phantasm_upkeep(caster: Caster, effect: Effect) -> float:
    view = caster.view
    terrors = (Terror(view, phantom) for phantom in targets_of(view, effect))
    return LIKELY * sum(worth for terror in terrors for _, worth in terror.fresh)


def _false_woods(caster: Caster) -> Iterator[SpellSuggestion]:
    view, radius = caster.view, SPELLS["hallucinatory_terrain"].radius
    for enemy in caster.enemies if not caster.has_cast("hallucinatory_terrain") else ():
        if troops_of(view, enemy).shooters:
            at = enemy.block.pose.at(0, radius + 2)
            yield SpellSuggestion(
                caster.menace(enemy), f"false woods will blind {enemy.name}", at, Ground.WOODS
            )


def _moving_terrain(caster: Caster) -> Iterator[SpellSuggestion]:
    view = caster.view
    for casting in spell_of(view, "moving_terrain").suggest(view, caster.unit):
        for enemy in caster.enemies:
            if enemy.block.centre == casting.at:
                yield casting._replace(worth=LIKELY * caster.menace(enemy))


CASTINGS: dict[str, Callable[[Caster], Iterable[SpellSuggestion]]] = {
    SHELL: _shell,
    "concealment": _concealment,
    "confusion": _confusion,
    "conjure_elemental": _elemental,
    "darkness": _darkness,
    "detection": _detection,
    "hallucinatory_terrain": _false_woods,
    "haste": _haste,
    "levitate": _levitate,
    "moving_terrain": _moving_terrain,
    "phantasmal_forces": _phantasm,
    "protection_from_evil": _protection,
    "slowness": _slowness,
    "wizard_light": _wizard_light,
}
"""A spell that is not here is worth what its own `suggest` says."""

UPKEEP: dict[str, Callable[[Caster, Effect], float]] = {
    "concealment": lambda caster, effect: sum(
        _shielded(caster, each) for each in targets_of(caster.view, effect)
    ),
    "conjure_elemental": _elemental_upkeep,
    "darkness": lambda caster, effect: _gain_in_the_dark(caster),
    "phantasmal_forces": _phantasm_upkeep,
}
"""A spell that is not here is worth as much to keep up as to cast."""
