"""What a figure does to the troops round it: a hero's example, a wizard's presence, and fear."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.events import Marched, Put
from board.engine.movement.leaping import room_near
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.options import option
from board.games.chainmail.fantasy.queries import creature_traits_of, within
from board.games.chainmail.hooks import TableRule, own_rules
from board.games.chainmail.mass.measure.melee import melee_of
from board.games.chainmail.mass.resolve.losses import present
from board.games.chainmail.queries import body_of, standing, troops_of
from board.games.chainmail.scale import scale_of
from board.table.contact import distance
from board.table.geometry import Point
from rules.chainmail import morale
from rules.chainmail.body import Body, Boon
from rules.fantasy.abilities import is_fearless
from rules.fantasy.combat import can_hurt
from rules.fantasy.tables import NUMBERS
from rules.grammar import Subject, say


def steadies(state: State, unit: Unit) -> bool:
    """Whether a figure adds to the morale of the troops that it is with."""
    return any(rule.steadies for rule in own_rules(state, unit))


def _inspires(state: State, unit: Unit) -> bool:
    return any(rule.inspires for rule in own_rules(state, unit))


def _is_leader(state: State, unit: Unit) -> bool:
    return steadies(state, unit) and not (unit.aloft or unit.phantom or unit.hidden)


def host_of(state: State, leader: Unit) -> Unit | None:
    """In a mass battle, the unit that a figure is with: the nearest that he stands beside."""
    if not scale_of(state).formation.has_ranks or leader.aloft:
        return None
    near = (
        unit
        for unit in within(state, leader, NUMBERS.with_unit)
        if unit.side is leader.side and not unit.aloft
    )
    troops = [
        unit
        for unit in near
        if standing(unit) and not (creature_traits_of(state, unit).fantastic or unit.phantom)
    ]
    return min(troops, key=lambda troop: distance(troop.block, leader.block), default=None)


def leaders_of(state: State, unit: Unit) -> list[Unit]:
    scale = scale_of(state)
    near = (other for other in state.army(unit.side) if _is_leader(state, other) and other.id != unit.id)
    beside = [other for other in near if distance(other.block, unit.block) <= scale.beside + 1e-6]
    return [
        other
        for other in beside
        if not scale.formation.has_ranks or ((host := host_of(state, other)) and host.id == unit.id)
    ]


def _can_hurt_any(state: State, unit: Unit, enemies: Sequence[Unit]) -> bool:
    return any(can_hurt(body_of(state, unit), body_of(state, enemy)) for enemy in enemies)


class LedByHero(TableRule):
    def body(self, state: State, unit: Unit, body: Body) -> Body:
        def boon(leader: Unit) -> Boon:
            nature = creature_traits_of(state, leader)
            value = int(option(state, "super_hero_bonus")) if "super_hero" in nature.row else 1
            return Boon(f"With {leader.name}", value, _inspires(state, leader))

        leaders = [] if body.nature.fantastic else leaders_of(state, unit)
        best = max(map(boon, leaders), key=lambda other: (other.melee, other.value), default=None)
        return body._replace(boons=(*body.boons, best)) if best else body

    def has_moved(self, play: Play, unit: Unit, before: State, track: Sequence[Point]) -> None:
        """A hero who has not been moved himself keeps his place beside his unit."""
        was = before.units[unit.id]
        heroes = [leader for leader in leaders_of(before, was) if _inspires(before, leader)]
        for hero in present(play, [other.id for other in heroes if scale_of(before).formation.has_ranks]):
            if hero.block == before.units[hero.id].block and not (
                play.state.foes(hero) or creature_traits_of(before, hero).grade
            ):
                _follow(play, hero, was, unit)


def _follow(play: Play, hero: Unit, was: Unit, host: Unit) -> None:
    state, turn = play.state, host.block.pose.heading - was.block.pose.heading
    place = host.block.pose.shifted(*was.block.pose.local(hero.block.pose.point))
    wanted = hero.block.at(place._replace(heading=(hero.block.pose.heading + turn) % 360))
    scale = scale_of(state)
    block = room_near(scale.field(state, hero), wanted, 2 * scale.beside)
    inches = math.dist(hero.block.centre, block.centre) if block else math.inf
    forced = host.get(counters.DRIVEN) or host.routed
    if block and (
        forced
        or (
            inches + hero.spent <= troops_of(state, hero).charge + 1
            and not scale.movement.planner.halt(state, hero)
        )
    ):
        moved = replace(hero, block=block, spent=hero.spent + inches).set(counters.MOVED, True)
        play.tell(hero.side, "", Put(moved), cues=[Marched(hero.id, (hero.block.pose, block.pose))])
        scale.engage(play, hero.id)


class Steadying(TableRule):
    steadies = True


class Inspiring(Steadying):
    """He is the last of his unit to die."""

    inspires = True

    def why_safe(self, state: State, unit: Unit) -> str | None:
        host = host_of(state, unit)
        return (
            f"are with {host.name}, and will be the last of them to die" if host and not host.hidden else None
        )

    def shields(self, state: State, unit: Unit, enemy: Unit) -> bool:
        host = host_of(state, unit)
        return bool(
            host and not creature_traits_of(state, enemy).fantastic and host in melee_of(state, unit.id)
        )

    def why_stay(self, state: State, unit: Unit) -> str | None:
        """He goes with troops who have fighting ahead of them, until a monster is near."""
        host = host_of(state, unit)
        if host is None or host.routed or state.foes(host) or troops_of(state, host).shooters:
            return None
        monsters = [
            other
            for other in within(state, unit, troops_of(state, unit).charge)
            if other.side is not unit.side and creature_traits_of(state, other).fantastic
        ]
        enemies = state.enemies(unit)
        if _can_hurt_any(state, unit, monsters) or (enemies and not _can_hurt_any(state, host, enemies)):
            return None
        return f"go with {host.name}"


class Fearsome(TableRule):
    def all_have_moved(self, play: Play, unit: Unit) -> None:
        """A unit tests at most once a turn, and once in the battle for each kind of creature."""
        scale, own = scale_of(play.state), creature_traits_of(play.state, unit)
        inches, kind = own.number("fear"), own.fear_kind

        def daunted(enemy: Unit) -> bool:
            nature = creature_traits_of(play.state, enemy)
            calm = nature.fantastic or is_fearless(nature) or enemy.routed or enemy.hidden
            faced = kind in enemy.get(counters.FEARED) or unit.id in enemy.get(counters.FEARED)
            return enemy.side is not unit.side and not (calm or faced or enemy.get(counters.FEAR_TESTED))

        near = [] if unit.hidden else [other.id for other in within(play.state, unit, inches)]
        for enemy in filter(daunted, present(play, near)):
            band = scale.band(play.state, enemy)
            feared = {kind, unit.id}  # the id says who earns the credit if they run
            play.put(*(each.add(counters.FEARED, feared).set(counters.FEAR_TESTED, True) for each in band))
            band = [play[other.id] for other in band if other.id in near]
            subject = Subject(enemy.group) if enemy.group else play.state.subject(enemy)
            headline = say(subject, "{name} {face} the terror of {}", unit.name)
            if play.run(morale.loss_test(scale.morale_body(play.state, band), "fear")):
                play.tell(enemy.side, headline, outcome=say(subject, "{they} {stand}"))
            else:
                scale.give_way(play, band, headline)


def foresee_fear(play: Play, mover: Unit) -> None:
    """The tests that a unit and the enemies that it has met will take. Nobody else's bear on its odds."""
    concerned = {mover.id, *(foe.id for foe in play.state.foes(mover))}
    fearsome = [
        unit.id for unit in play.state.units.values() if creature_traits_of(play.state, unit).has("fear")
    ]
    for name in fearsome:
        bystanders = (unit for unit in play.state.units.values() if unit.id not in concerned)
        play.put(*(unit.add(counters.FEARED, {name}) for unit in bystanders))
    for unit in present(play, fearsome):
        Fearsome().all_have_moved(play, unit)
