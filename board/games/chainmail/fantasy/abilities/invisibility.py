"""Invisibility and hiding, and those who see through them."""

import math
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from board.engine.events import Put
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import Aura, PlannedUse, PowerButton, Suggestion
from board.engine.state import Effect, State, Unit
from board.engine.visibility import is_touched
from board.games.chainmail import counters
from board.games.chainmail.fantasy.queries import banish, creature_traits_of, inches_to, nearest_enemy, worth
from board.games.chainmail.fantasy.spells.aiming import laid_on, reach_of
from board.games.chainmail.fantasy.spells.in_force import (
    Spell,
    SpellPlacement,
    SpellSuggestion,
    amend,
    end,
    sealed_off,
    targets_of,
)
from board.games.chainmail.hooks import TableRule, own_rules
from board.games.chainmail.powers import ChainmailPower, PowerTiming, point_of
from board.games.chainmail.scale import scale_of
from board.table.contact import distance
from board.table.geometry import Pose, circle
from board.table.terrain import Ground
from rules.fantasy.tables import GRADES, SPELLS

COVER, CONCEALED, PHANTOM = "cover", "concealed", "phantom"
"""Why a unit is unseen, if not by its own invisibility."""
BRUSH = frozenset({Ground.WOODS, Ground.ROUGH})
DETECTION = "detection"


def _in_cover(state: State, unit: Unit) -> bool:
    return state.survey.ground_at(unit.block.centre) in BRUSH


def _attacking(state: State, unit: Unit) -> bool:
    return bool(unit.get(counters.SHOTS) or unit.get(counters.ACTED) or state.foes(unit))


def appear(play: Play, band: Iterable[Unit], how: str = "") -> None:
    """The same for an illusion as for troops who were really there."""
    unseen = [unit for unit in band if unit.has(counters.UNSEEN) or unit.hidden]
    shown = [Put(replace(unit.without(counters.UNSEEN), hidden=False)) for unit in unseen]
    if hidden := [unit for unit in unseen if unit.hidden]:
        play.tell(hidden[0].side, f"In sight: {_called(hidden)}", *shown, outcome=how)
    else:
        play.change(*shown)


def act_openly(play: Play, unit: Unit) -> None:
    """Its one deed of the turn, which shows where it is."""
    appear(play, [unit])
    play.put(play[unit.id].set(counters.ACTED, True))


def _called(band: list[Unit]) -> str:
    return band[0].name if len(band) == 1 else f"{len(band)} {band[0].group}"


def _maker(state: State, unit: Unit) -> int:
    """The penalty of the grade whose magic hides a unit; a great number if it is no magic-user's work."""
    grades = [effect.about for effect in state.effects if unit.id in effect.targets and effect.secret]
    return min(
        (GRADES[grade].penalty for grade in (*grades, creature_traits_of(state, unit).grade) if grade),
        default=99,
    )


def _pierced(state: State, effect: Effect, unit: Unit) -> bool:
    """Whether a Detection spell finds a unit."""
    if effect.kind != DETECTION or effect.pending or effect.side is unit.side or not effect.pose:
        return False
    grade, eye = GRADES[effect.about], effect.pose.point
    near = inches_to(unit.block, eye) <= grade.reach and not sealed_off(state, eye, unit.block.centre)
    return near and grade.penalty <= _maker(state, unit)


def _is_ringed_by_magic(state: State, unit: Unit) -> bool:
    """Whether a light or a barrier of a caster's own stands round him, and so marks his place."""
    own = (effect for effect in state.effects if effect.use.unit == unit.id and not effect.pending)
    return any(SPELLS[effect.kind].radius and effect.use.at is None for effect in own)


def is_detected(state: State, unit: Unit, cover: bool) -> bool:
    def sight_of(seeker: Unit) -> float:
        ranges = (rule.detection_range(state, seeker, cover) for rule in own_rules(state, seeker))
        return 0.0 if seeker.phantom else max(ranges, default=0.0)

    seekers = ((other, sight_of(other)) for other in state.army(unit.side.other))
    seen = any(inches and distance(unit.block, other.block) <= inches for other, inches in seekers)
    pierced = any(_pierced(state, effect, unit) for effect in state.effects)
    return seen or pierced or _is_ringed_by_magic(state, unit)


def hide(play: Play, band: list[Unit], why: str) -> None:
    marked = [unit.set(counters.UNSEEN, why) for unit in band]
    gone = [replace(unit, hidden=not is_detected(play.state, unit, why == COVER)) for unit in marked]
    outcome = "" if all(unit.hidden for unit in gone) else "but still within the enemy's detection"
    play.tell(band[0].side, f"Out of sight: {_called(band)}", *map(Put, gone), outcome=outcome)


class Detecting(TableRule):
    def detection_range(self, state: State, unit: Unit, in_cover: bool) -> float:
        return creature_traits_of(state, unit).number("detect")


class SharpEyed(TableRule):
    def detection_range(self, state: State, unit: Unit, in_cover: bool) -> float:
        return creature_traits_of(state, unit).number("spy") if in_cover else 0.0


class Unseen(TableRule):
    def watch(self, play: Play, unit: Unit) -> None:
        state = play.state
        if (means := unit.get(counters.UNSEEN)) is None:
            return
        if _attacking(state, unit):
            appear(play, [unit])
        elif unit.hidden and is_touched(state, unit):
            appear(play, [unit], "found by the enemy")
        elif means == COVER and not _in_cover(state, unit):
            appear(play, [unit], "out of cover")
        elif unit.hidden == is_detected(state, unit, means == COVER):
            headline = f"{'Detected' if unit.hidden else 'Out of sight'}: {unit.name}"
            play.tell(unit.side, headline, Put(replace(unit, hidden=not unit.hidden)))


class Vanish(ChainmailPower):
    timing = PowerTiming.MOVE

    def _able(self, state: State, unit: Unit) -> bool:
        covered = creature_traits_of(state, unit).has("invisible") or _in_cover(state, unit)
        return covered and not (
            _attacking(state, unit) or unit.routed or unit.has(counters.UNSEEN) or is_touched(state, unit)
        )

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if unit.has(counters.UNSEEN):
            return PowerButton("vanish", "Appear", state.say(unit, "Lets the enemy see {them}"))
        invisible = creature_traits_of(state, unit).has("invisible")
        why_not = (
            "Not next to an enemy, or after attacking."
            if invisible
            else "Only in woods or rough ground, and not in a fight."
        )
        if _is_ringed_by_magic(state, unit):
            why_not = "Not while his own magic stands round him."
        elif self._able(state, unit):
            why_not = ""
        tip = state.say(unit, "The enemy's player will not see {them} until {they} {attack}, or {are} found")
        return PowerButton("vanish", "Vanish" if invisible else "Hide", tip, why_not=why_not)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        return PlannedUse(partial(self._vanish_or_appear, unit))

    def _vanish_or_appear(self, unit: Unit, play: Play) -> None:
        state, band = play.state, scale_of(play.state).band(play.state, unit)
        if unit.has(counters.UNSEEN):
            appear(play, band)
        else:
            hide(
                play,
                [other for other in band if self._able(state, other)],
                "" if creature_traits_of(state, unit).has("invisible") else COVER,
            )

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """Not with no enemy in sight, or two invisible armies would never meet."""
        if not unit.has(counters.UNSEEN) and state.enemies(unit) and not is_detected(state, unit, False):
            yield Suggestion(
                Use(unit.id, "vanish"), f"{unit.name}: vanish, and so be safe from missiles", 1.0
            )


class Concealment(Spell):
    row = SPELLS["concealment"]
    prompts = ("Click the friendly unit to conceal.",)
    secret = True
    tint = "shadow"
    motif = "cloud"

    def place(self, state: State, caster: Unit, use: Use) -> SpellPlacement:
        placement = laid_on(state, caster, point_of(use), friendly=True)
        if any(state.foes(state.units[name]) for name in placement.targets):
            raise Refusal("Those in melee can't be hidden.")
        return placement

    def land(self, play: Play, effect: Effect) -> Effect | None:
        hide(play, targets_of(play.state, effect), CONCEALED)
        return effect

    def tend(self, play: Play, effect: Effect) -> None:
        if not any(target.get(counters.UNSEEN) == CONCEALED for target in targets_of(play.state, effect)):
            end(play, effect, "the hidden have been seen")

    def undo(self, play: Play, effect: Effect) -> None:
        appear(
            play,
            [target for target in targets_of(play.state, effect) if target.get(counters.UNSEEN) == CONCEALED],
        )

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        for unit in (
            other
            for other in state.army(caster.side)
            if not other.has(counters.UNSEEN) and other.id != caster.id
        ):
            enemy = nearest_enemy(state, unit)
            if (
                enemy
                and distance(unit.block, enemy.block) > 15
                and not creature_traits_of(state, unit).has("invisible")
            ):
                gain = min(self.upkeep_worth, worth(state, unit) * unit.figures / 5)
                yield SpellSuggestion(gain, f"{unit.name} can come on unseen", unit.block.centre)


class DetectionSpell(Spell):
    row = SPELLS[DETECTION]
    tint = "frost"

    def reach(self, state: State, caster: Unit) -> float:
        return reach_of(state, caster)

    def place(self, state: State, caster: Unit, use: Use) -> SpellPlacement:
        return SpellPlacement(
            Pose(*caster.block.centre), (circle(caster.block.centre, min(500, reach_of(state, caster))),)
        )

    def tend(self, play: Play, effect: Effect) -> None:
        """Illusions that it finds are gone, and the enemy's other secret spells are named."""
        for unit in [
            each_unit
            for each_unit in play.state.units.values()
            if each_unit.phantom and _pierced(play.state, effect, each_unit)
        ]:
            banish(play, replace(unit, hidden=False), f"Detection shows up an illusion: {unit.name}")
        for other in [
            each_effect
            for each_effect in play.state.effects
            if each_effect.secret and each_effect.side is not effect.side and each_effect.pose
        ]:
            grade = GRADES[effect.about]
            near = (
                effect.pose and other.pose and math.dist(effect.pose.point, other.pose.point) <= grade.reach
            )
            if (
                near
                and grade.penalty <= GRADES[other.about].penalty
                and not any(target.phantom for target in targets_of(play.state, other))
            ):
                amend(play, other, replace(other, secret=False))
                play.tell(effect.side, f"Detection finds the enemy working {SPELLS[other.kind].name}")

    def shown(self, state: State, effect: Effect) -> Iterable[Aura]:
        if not effect.pose:
            return []
        reach = GRADES[effect.about].reach
        ring = circle(effect.pose.point, 2 if reach == math.inf else reach)
        return [Aura(ring, self.tint, self.row.name, "ripples")]

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        if not (state.enemies(caster) or self.in_force(state)):
            yield SpellSuggestion(self.upkeep_worth, "The enemy must be somewhere")
