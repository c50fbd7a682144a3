"""At 1:1: which weapon a man holds, whom he fights back, and when he mounts and dismounts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from operator import itemgetter

from board.bot.player import Decision
from board.bot.special_orders.risks import free_planner, melee_reach, points_of
from board.bot.special_orders.specialist import Situation, Specialist, UnitPlan
from board.engine.movement.engagements import engagement_of
from board.engine.orders import Command
from board.engine.state import Question, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.man.expected_losses import DuelRound, harms
from board.games.chainmail.man.queries import (
    apart,
    as_man,
    duel_options,
    gear_of,
    is_monstrous,
    quarter_of,
    system_of,
)
from board.games.chainmail.man.resolve.melee_choices import OPPONENT
from board.games.chainmail.man.resolve.move import DISMOUNT, MOUNT, SIDEARM
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.table.contact import distance
from rules.man.first_blow import ATTACKER, DEFENDER
from rules.man.men import Gear
from rules.man.strokes import System
from rules.man.tables import WEAPONS
from rules.profiles import Profile

WORTH_CHANGING = 0.06
"""What a change of weapon must add to his chance of winning."""
LIKELY_FOES = 3


def _round(
    view: State, own: Gear, other: Gear, number: int, attacking: bool, slow: bool = False
) -> tuple[float, float]:
    """The harm that he does and takes in one round, face to face. A rider who attacks charges."""
    pair, man = ((own, other), ATTACKER) if attacking else ((other, own), DEFENDER)
    options, charge = duel_options(view.setup.options), number == 1 and pair[0].mounted
    found = harms(DuelRound(*pair, options, number, charge=charge, slow=man if slow else None))
    return found[man], found[1 - man]


def _chance_to_win(
    view: State, own: Gear, other: Gear, number: int, attacking: bool, slow: bool = False
) -> float:
    """In a duel to the death, from the round with that number on."""
    dealt, taken = _round(view, own, other, number, attacking, slow)
    later_dealt, later_taken = _round(view, own, other, 3, attacking)
    later = later_dealt / (later_dealt + later_taken) if later_dealt + later_taken else 0.5
    return dealt + max(0.0, 1 - dealt - taken) * later


def _gain_before_melee(view: State, unit: Unit, enemy: Unit, attacking: bool) -> float:
    """What his sidearm would add to his chance of winning."""
    own, other = gear_of(view, unit), gear_of(view, enemy)
    changed = _chance_to_win(view, own.swapped(), other, 1, attacking)
    return changed - _chance_to_win(view, own, other, 1, attacking)


def _gain_in_melee(view: State, unit: Unit, foe: Unit) -> float:
    fight, own, other = engagement_of(view, unit, foe), gear_of(view, unit), gear_of(view, foe)
    assert fight
    number, attacking = min(3, fight.rounds + 1), fight.attacker == unit.id
    changed = _chance_to_win(view, own.swapped(), other, number, attacking, slow=True)
    return changed - _chance_to_win(view, own, other, number, attacking)


def _nearest(view: State, unit: Unit, enemies: Iterable[Unit]) -> list[Unit]:
    """The few whom he is likeliest to fight. A monster cares nothing for his weapon."""
    found = sorted(
        (enemy for enemy in enemies if view.on_a_level(unit, enemy)), key=lambda enemy: apart(unit, enemy)
    )
    return [enemy for enemy in found[:LIKELY_FOES] if not is_monstrous(view, enemy)]


class _WeaponChoice(Specialist, ABC):
    purpose: str

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, ChainmailMovePhase) and system_of(situation.view) is System.TABLE

    def serves(self, troop: Profile) -> bool:
        return bool(as_man(troop).gear.sidearm) and not as_man(troop).creature_traits.fantastic

    @abstractmethod
    def gains(self, view: State, unit: Unit) -> list[tuple[float, Unit]]:
        """From changing weapons, against each likely enemy."""

    def change(self, view: State, unit: Unit, gains: list[tuple[float, Unit]]) -> Decision | None:
        if not gains or sum(gain for gain, _ in gains) < WORTH_CHANGING * len(gains):
            return None
        _, enemy = max(gains, key=itemgetter(0))
        weapon = WEAPONS[gear_of(view, unit).sidearm].name
        why = f"{unit.name}: take up the {weapon}, {self.purpose} {enemy.name}"
        return Decision(Command(unit.id, SIDEARM), why)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        change = self.change(situation.view, unit, self.gains(situation.view, unit))
        return UnitPlan([change], complete=False) if change else None


class Sidearms(_WeaponChoice):
    """A man takes up the better weapon for his melee, or for the attack that he is about to make."""

    purpose = "which is better against"

    def gains(self, view: State, unit: Unit) -> list[tuple[float, Unit]]:
        return [(_gain_in_melee(view, unit, foe), foe) for foe in _nearest(view, unit, view.foes(unit))]

    def before_attack(self, view: State, unit: Unit, target: Unit) -> Decision | None:
        if (
            system_of(view) is not System.TABLE
            or not self.serves(view.troop(unit))
            or is_monstrous(view, target)
        ):
            return None
        gain = _gain_before_melee(view, unit, target, True)
        return self.change(view, unit, [(gain, target)])


class OnGuard(_WeaponChoice):
    """Once all have moved, a man who may be attacked takes up the weapon that is better in defence."""

    purpose, comes_last = "to meet an attack by", True

    def gains(self, view: State, unit: Unit) -> list[tuple[float, Unit]]:
        if view.foes(unit):
            return []
        near = (
            enemy
            for enemy in view.enemies(unit)
            if distance(unit.block, enemy.block) <= melee_reach(view, enemy)
        )
        return [(_gain_before_melee(view, unit, enemy, False), enemy) for enemy in _nearest(view, unit, near)]


class Opponents(Specialist):
    """A man who is beset fights back at the enemy whose death would be worth most, and likeliest."""

    question = OPPONENT

    def answer(self, situation: Situation, question: Question) -> tuple[int, str] | None:
        view = situation.view
        unit = view.units.get(question.unit or "")
        foes = {foe.name: foe for foe in view.foes(unit)} if unit else {}
        if unit is None or any(name not in foes for name in question.choices):
            return None

        def appeal(choice: int) -> float:
            foe = foes[question.choices[choice]]
            if quarter_of(foe, unit) == "rear" or is_monstrous(view, foe):
                return 0.0
            dealt, taken = _round(view, gear_of(view, unit), gear_of(view, foe), 2, False)
            return dealt * (points_of(view, foe) + taken * points_of(view, unit))

        best = max(range(len(question.choices)), key=appeal)
        if appeal(best) <= appeal(question.standing):
            return None
        return best, f"{unit.name}: go for {question.choices[best]}, whom he has most to gain by killing"


class Horses(Specialist):
    """A rider dismounts to follow enemies who are all where no horse can go, and mounts for any other."""

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, ChainmailMovePhase)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        mounted = gear_of(view, unit).mounted
        if not (unit.has(counters.LEADS_HORSE) or (mounted and view.survey.castle)):
            return None
        enemies = sorted(view.enemies(unit), key=lambda enemy: apart(unit, enemy))
        if not (enemies and free_planner(situation, unit)) or view.level_of(unit):
            return None
        below = [enemy for enemy in enemies if not view.level_of(enemy)]
        if mounted and not below and apart(unit, enemies[0]) <= melee_reach(view, unit):
            why = f"{unit.name}: dismount, since no horse can get up to {enemies[0].name}"
            return UnitPlan([Decision(Command(unit.id, DISMOUNT), why)], complete=False)
        if not mounted and below and below[0] is enemies[0]:
            why = f"{unit.name}: mount, to ride at {below[0].name}"
            return UnitPlan([Decision(Command(unit.id, MOUNT), why)], complete=False)
        return None
