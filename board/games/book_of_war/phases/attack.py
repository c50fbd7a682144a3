"""The attack phase: each unit of the active side fights or shoots once."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from board.engine.assault.parapet import CatchRam, is_above
from board.engine.assault.rams import swing_rams
from board.engine.display import Action, PossibleAttack
from board.engine.events import Clashed, Cue, Delivery, Flew, Put, Swept
from board.engine.movement.engagements import close_up, engage
from board.engine.orders import Attack, FightAll, Order, Refusal
from board.engine.phases import Phase
from board.engine.play import Play
from board.engine.powers import Power, Suggestion
from board.engine.state import Question, State, Unit, once_a_position
from board.games.book_of_war import counters
from board.games.book_of_war.casualties import land
from board.games.book_of_war.hiding import give_away
from board.games.book_of_war.measure.melee import clash_points, lapped, melee_effects, opponents
from board.games.book_of_war.measure.volley import longest_shot, measure_volley, why_no_shot
from board.games.book_of_war.powers.battering import BatterPower
from board.games.book_of_war.powers.parapet import OilPower, RockPower
from board.games.book_of_war.powers.spells import AttackSpell, DeathPower, Drier, MoveEarth, WandPower, Wetter
from board.games.book_of_war.queries import (
    added_to_member,
    barred,
    body_of,
    does,
    field_of,
    may_have_powers,
    members,
    troops_of,
    uses_left,
    weather_of,
)
from board.table.contact import CLOSE
from rules import words
from rules.book_of_war import modifiers, odds
from rules.book_of_war.effects import AttackEffect, spared
from rules.book_of_war.magic import BreathAttack, Fright
from rules.book_of_war.numbers import NUMBERS

LAPPING = "lapping"
BREATHING = "breathing"
WAND, DEATH = WandPower(), DeathPower()
TINTS = {"cold": "frost", "acid": "poison", "poison": "poison", "lightning": "light"}


class MeasuredAttack(NamedTuple):
    effects: Sequence[AttackEffect]
    cue: Clashed | Flew


def why_no_attack(state: State, unit: Unit) -> str | None:
    if unit.routed:
        return state.say(unit, "{name} {are} routing, and can't attack.")
    return does(state, unit, "have already attacked this turn.") if unit.get(counters.ATTACKED) else None


def magic_of(state: State, unit: Unit) -> AttackSpell | None:
    """How a unit with no missiles attacks from afar: with its wand, or failing that the death spell."""
    if troops_of(state, unit).rate or not may_have_powers(state, unit):
        return None
    return next((power for power in (WAND, DEATH) if power.bearer(state, unit) is unit), None)


def _magic_at(state: State, unit: Unit, target: Unit) -> AttackSpell | None:
    """The magic that a plain order to attack means, if it does not mean blows or missiles."""
    return None if troops_of(state, unit).attacks and target in state.foes(unit) else magic_of(state, unit)


@once_a_position
def measure(state: State, unit: Unit, target: Unit) -> MeasuredAttack:
    """A melee attack if any figure can fight the target, and otherwise a volley."""
    if target.side is unit.side:
        raise Refusal(does(state, target, "are on the same side."))
    if target.hidden:
        raise Refusal("A hidden unit can't be attacked.")
    if reason := why_no_attack(state, unit):
        raise Refusal(reason)
    if magic := _magic_at(state, unit, target):
        if reason := magic.why_not(state, unit, unit):
            raise Refusal(reason)
        effect, line = magic.aimed(state, unit, unit, target)
        return MeasuredAttack([effect], Flew((line,)))
    fights = opponents(state, unit, target.id)
    if any(foe.id == target.id for foe, _ in fights.values()) or target in state.foes(unit):
        if target.get(counters.FOUGHT):
            raise Refusal(f"Only one figure a turn can fight {target.name}, and one has.")
        effects = melee_effects(state, unit, target, fights)
        proof = modifiers.warded(troops_of(state, unit), troops_of(state, target), missile=False)
        if proof and not any(effect.target.id == target.id for effect in effects):
            raise Refusal(does(state, target, f"{proof}."))
        return MeasuredAttack(effects, Clashed(clash_points(unit, list(fights))))
    if reach := troops_of(state, unit).reach:
        ahead = f"is within {words.inches(reach)} straight ahead"
        raise Refusal(f"Pikes fight only an enemy that touches them or {ahead}.")
    volley = measure_volley(state, unit, target)
    return MeasuredAttack(volley.blows, Flew(volley.flights))


@once_a_position
def _within_reach(state: State, unit: Unit) -> list[Unit]:
    """The enemies against whom an attack is worth measuring."""
    if why_no_attack(state, unit):
        return []
    fought = {foe.id for foe, _ in opponents(state, unit).values()} | {foe.id for foe in state.foes(unit)}
    shooters = [member for member in members(unit) if troops_of(state, member).rate]
    ranges = [longest_shot(state, member) for member in shooters if not why_no_shot(state, unit, member)]
    near = fought.union(state.units if magic_of(state, unit) else ())
    near.update(state.base_index.within(unit.block.bounds(max(ranges) + CLOSE)) if ranges else ())
    return [enemy for enemy in state.enemies(unit) if enemy.id in near] if near else []


def targets(state: State, unit: Unit) -> Iterator[Unit]:
    """The enemies that a unit can attack now with some chance of hurting them."""
    return (enemy for enemy in _within_reach(state, unit) if _can_hurt(state, unit, enemy))


@once_a_position
def _can_hurt(state: State, unit: Unit, enemy: Unit) -> bool:
    try:
        return any(effect.can_hurt for effect in measure(state, unit, enemy).effects)
    except Refusal:
        return False


def prospect(state: State, unit: Unit, target: Unit) -> PossibleAttack:
    """The odds of an attack, and its line of fire. Raises the attack's refusal."""
    (effects, cue), weather = measure(state, unit, target), weather_of(state)
    if not effects:
        raise Refusal(does(state, unit, f"have no attack to make on {target.name}."))
    if isinstance(cue, Clashed):
        names = list(dict.fromkeys(effect.target.name for effect in effects))
        return PossibleAttack(odds.forecast(f"Fight {words.listed(names)}", effects, weather))
    line = min(cue.flights, key=lambda flight: math.dist(flight[0], unit.block.pose.point))
    reach, inches = effects[0].by.troops.range, math.dist(*line)
    if magic := _magic_at(state, unit, target):
        return PossibleAttack(
            odds.forecast(f"{magic.label} against {target.name}", effects, weather),
            line,
            words.inches_against(inches, NUMBERS.wand_true_range, NUMBERS.wand_near_range),
        )
    if inches > reach + 1e-6:
        band = "extreme"
    elif inches > reach / 2 + 1e-6:
        band = "long"
    else:
        band = "short"
    return PossibleAttack(
        odds.forecast(f"Shoot at {target.name}", effects, weather),
        line,
        f"{words.inches_against(inches, reach / 2, reach)}  {band} range",
    )


class AttackPhase(Phase):
    name = "Attack"
    prompt = "Click a unit, then the enemy to attack.  Tab: next unit"
    button = "End attacks"
    attacks = True
    usable_powers = WAND, DEATH, MoveEarth(), Wetter(), Drier()
    siege_powers = BatterPower(), OilPower(), RockPower(), CatchRam()

    def powers_of(self, state: State, unit: Unit) -> Sequence[Power]:
        return self.usable_powers if may_have_powers(state, unit) else ()

    def begin(self, play: Play) -> None:
        swing_rams(play, self.side(play.state))
        for name in [other.id for other in play.state.army(self.side(play.state)) if play.state.foes(other)]:
            unit = play[name]
            block = lapped(play.state, unit, field_of(play.state, unit))
            if more := len(block.laps) - len(unit.block.laps):
                text = f"Should {unit.name} lap round the enemy with {words.count(more, 'spare figure')}?"
                if (
                    play.ask(Question(unit.side, LAPPING, text, ("Lap round", "Keep ranks"), unit=unit.id))
                    == 0
                ):
                    play.tell(
                        unit.side,
                        play.state.say(unit, "{name} {lap} round with {}", words.figures(more)),
                        Put(unit.on(block)),
                    )
                    close_up(play, unit.id, barred)
                    engage(play, unit.id)

    def _idle_attacker(self, state: State, unit: Unit) -> Unit | None:
        """The unit if it has a target, or its leader if his wand has."""
        if any(targets(state, unit)):
            return unit
        wand = may_have_powers(state, unit) and WAND.offer(state, unit)
        if wand and not wand.why_not and any(WAND.suggest(state, unit)):
            return WAND.user(state, unit)
        return None

    def can_act(self, state: State, unit: Unit) -> bool:
        """A wand needs a target, but there is always weather to cast a spell on."""
        spells = (power is not WAND for power, _ in self.ready_powers(state, unit))
        return any(spells) or self._idle_attacker(state, unit) is not None

    def idle(self, state: State) -> bool:
        """Those in melee are asked first, since a volley is slow to measure."""
        army = sorted(state.army(self.side(state)), key=lambda unit: not state.foes(unit))
        return not any(self.can_act(state, unit) for unit in army)

    def suggest(self, state: State, unit: Unit) -> list[Suggestion]:
        """A solo's magic must be worth more than the attack that it replaces."""
        suggestions = list(super().suggest(state, unit))
        if not suggestions or unit.leader or (is_above(state, unit) and not troops_of(state, unit).solo):
            return suggestions
        plain = (
            measure(state, unit, target).effects
            for target in targets(state, unit)
            if not _magic_at(state, unit, target)
        )
        best = max((odds.worth(effects, weather_of(state)) for effects in plain), default=0)
        return [suggestion for suggestion in suggestions if suggestion.worth > best]

    def _next_melee(self, state: State) -> Attack | None:
        for unit in state.army(self.side(state)):
            if opponents(state, unit) and (target := next(targets(state, unit), None)):
                return Attack(unit.id, target.id)
        return None

    def warning(self, state: State) -> str | None:
        found = (self._idle_attacker(state, unit) for unit in state.army(self.side(state)))
        waiting = [unit.name for unit in found if unit]
        return f"{words.listed(waiting)} can still attack." if waiting else None

    def actions(self, state: State) -> list[Action]:
        return [Action("Resolve all melees", FightAll())] if self._next_melee(state) else []

    def obey(self, play: Play, order: Order) -> None:
        match order:
            case Attack(name, target):
                _attack(play, self.own(play.state, name), play.state.unit(target))
            case FightAll():
                if not self._next_melee(play.state):
                    raise Refusal("No melee is waiting to be fought.")
                while melee := self._next_melee(play.state):
                    self.obey(play, melee)
            case _:
                super().obey(play, order)


def _attack(play: Play, unit: Unit, target: Unit) -> None:
    state = play.state
    effects, cue = measure(state, unit, target)
    if not any(effect.can_hurt for effect in effects):
        raise Refusal(
            state.say(unit, "{name} can't hit {} from there: {they} would need more than a 6.", target.name)
        )
    if magic := _magic_at(state, unit, target):
        magic.against(state, unit, target).carry_out(play)
        return
    rides_on = isinstance(cue, Flew) and troops_of(state, unit).has("split-move")
    play.put(unit.set(counters.ATTACKED, True).set(counters.SHOT, rides_on))
    give_away(play, unit.id, "by attacking")
    cues: list[Cue] = [cue]
    for effect in effects:
        victim = play.state.units.get(effect.target.id)
        if victim is None or spared(effect, body_of(play.state, victim)):
            continue
        member = unit.leader if unit.leader and effect.by.troops.solo else unit
        if member is not unit:
            play.put(added_to_member(play[unit.id], member, counters.ATTACKED, True))
        if isinstance(effect, Fright):
            play.put(added_to_member(play[unit.id], member, counters.FACED, {victim.id}))
            land(play, unit.side, effect, [])
        elif isinstance(effect, BreathAttack):
            _breathe(play, unit, member, effect)
        else:
            if isinstance(cue, Clashed) and effect.target.troops.solo:
                play.put(victim.set(counters.FOUGHT, True))
            land(play, unit.side, effect, cues)
            cues = []


def _breathe(play: Play, unit: Unit, member: Unit, breath: BreathAttack) -> None:
    left = words.count(uses_left(play.state, member, "breath"), "breath")
    text = play.state.say(member, "Should {name} {}? {They} {have} {} left.", breath.deed, left)
    if play.ask(Question(unit.side, BREATHING, text, ("Breathe", "Save it"), unit=unit.id)) == 0:
        play.put(added_to_member(play[unit.id], member, counters.USED, {"breath": 1}))
        start, bases = unit.block.pose.point, play[breath.target.id].block.bases
        covered = sorted(bases, key=lambda base: math.dist(base.centre, start))[: breath.covered]
        tint = TINTS.get(breath.breath.kind, "fire")
        delivery: Delivery = "lightning" if breath.breath.kind == "lightning" else "breath"
        swept = Swept(start, tuple(base.outline for base in covered), tint=tint, delivery=delivery)
        land(play, unit.side, breath, [swept])
