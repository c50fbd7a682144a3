"""Conjuring an elemental, and losing hold of it."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from board.engine.events import Put, SetEngagements
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.state import Effect, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.abilities.compulsions import WILFUL, go_for
from board.games.chainmail.fantasy.abilities.contact_effects import WATER
from board.games.chainmail.fantasy.queries import banish, bring_in, near_ground, nearest_enemy, recruit
from board.games.chainmail.fantasy.spells.aiming import room_for, toward_the_enemy
from board.games.chainmail.fantasy.spells.in_force import (
    Spell,
    SpellPlacement,
    SpellSuggestion,
    amend,
    amended,
    end,
    targets_of,
)
from board.games.chainmail.powers import kind_of, point_of
from board.games.chainmail.scale import scale_of
from board.table.block import Block
from board.table.geometry import Pose
from rules import words
from rules.chainmail.body import Body
from rules.chainmail.troops import ChainmailTroop
from rules.fantasy.creatures import CREATURES
from rules.fantasy.tables import NUMBERS, SPELLS

ELEMENTALS = [creature.name for creature in CREATURES.values() if creature.creature_traits.kin == "elemental"]


class ConjureElemental(Spell):
    """Once its effect is no longer `kept`, the elemental is loose."""

    row = SPELLS["conjure_elemental"]
    prompts = ('Click where it should rise, within 6" of him.',)
    upkeep_worth = 45.0

    def kinds(self, state: State, caster: Unit) -> list[tuple[str, str]]:
        return [(name, name) for name in ELEMENTALS]

    def reach(self, state: State, caster: Unit) -> float:
        return self.row.radius

    def _risen(self, state: State, caster: Unit, use: Use) -> tuple[ChainmailTroop, Block]:
        troops, at = scale_of(state).sized(CREATURES[kind_of(use)]), point_of(use)
        if any(unit.troop == troops.name and not unit.phantom for unit in state.units.values()):
            raise Refusal(f"There is already {words.one(troops.name.lower())}.")
        if math.dist(at, caster.block.centre) > self.row.radius:
            raise Refusal(f"It must rise within {words.inches(self.row.radius)} of him.")
        if troops.creature_traits.has("of_water") and not near_ground(state, at, WATER, NUMBERS.water_reach):
            raise Refusal(f"It must rise within {words.inches(NUMBERS.water_reach)} of water.")
        return troops, room_for(state, caster, troops, 1, at)

    def place(self, state: State, caster: Unit, use: Use) -> SpellPlacement:
        troops, block = self._risen(state, caster, use)
        return SpellPlacement(Pose(*block.centre), (block.frame.outline,), note=troops.name)

    def land(self, play: Play, effect: Effect) -> Effect | None:
        troops, block = self._risen(play.state, play[effect.use.unit], effect.use)
        define, unit = recruit(play.state, effect.side, troops, block)
        bring_in(
            play, define, replace(unit, aloft=troops.creature_traits.has("of_air")), f"{unit.name} rises"
        )
        return replace(effect, targets=(unit.id,))

    def _binding(self, state: State, unit: Unit) -> Effect | None:
        return next((effect for effect in self.in_force(state) if unit.id in effect.targets), None)

    def body(self, state: State, unit: Unit, body: Body) -> Body:
        fresh = (effect := self._binding(state, unit)) and effect.since == state.clock.turn
        return body._replace(helpless="It has only just risen") if fresh else body

    def tend(self, play: Play, effect: Effect) -> None:
        if not (found := targets_of(play.state, effect)):
            end(play, effect, "the elemental is gone")
        elif (
            not effect.kept
            and not play.state.foes(found[0])
            and (quarry := self._quarry(play.state, effect, found[0]))
        ):
            self._set_against(play, effect, found[0], quarry)
        else:
            amend(play, effect, replace(effect, pose=Pose(*found[0].block.centre)))

    def _quarry(self, state: State, effect: Effect, unit: Unit) -> Unit | None:
        others = (other for other in state.units.values() if other.id != unit.id and not other.hidden)
        conjurer = state.units.get(effect.use.unit)
        nearest = min(
            others, key=lambda other: math.dist(other.block.centre, unit.block.centre), default=None
        )
        return conjurer if conjurer and not conjurer.hidden else nearest

    def _set_against(self, play: Play, effect: Effect, unit: Unit, quarry: Unit) -> None:
        """A loose elemental is shown in the colours of its quarry's enemy."""
        side = quarry.side.other
        if unit.side is not side:
            fights = tuple(
                engagement
                for engagement in play.state.engagements
                if unit.id not in (engagement.attacker, engagement.defender)
            )
            play.change(SetEngagements(fights), Put(replace(unit, side=side)))
        amend(play, effect, replace(effect, side=side, pose=Pose(*unit.block.centre)))

    def slip(self, play: Play, effect: Effect, why: str) -> None:
        loose = replace(effect, kept=False)
        play.tell(effect.side, "The elemental breaks loose", amended(play.state, effect, loose), outcome=why)
        for unit in targets_of(play.state, effect):
            if quarry := self._quarry(play.state, loose, unit):
                self._set_against(play, loose, unit, quarry)
            play.put(play[unit.id].set(counters.HALTED, WILFUL))

    def move_begins(self, play: Play, unit: Unit) -> None:
        effect = self._binding(play.state, unit)
        if effect and not effect.kept:
            quarry = self._quarry(play.state, effect, unit)
            if quarry and quarry.side is not unit.side and not play.state.foes(unit):
                go_for(play, unit, quarry, f"it is loose, and hunts {quarry.name}", however_far=True)
            play.put(*(target.set(counters.HALTED, WILFUL) for target in targets_of(play.state, effect)))

    def badge(self, state: State, unit: Unit) -> str:
        return "loose" if (effect := self._binding(state, unit)) and not effect.kept else ""

    def undo(self, play: Play, effect: Effect) -> None:
        for unit in targets_of(play.state, effect):
            banish(play, unit, play.state.say(unit, "{name} {are} sent back"))

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        enemy, at = nearest_enemy(state, caster), toward_the_enemy(state, caster, self.row.radius - 1)
        if enemy and math.dist(enemy.block.centre, caster.block.centre) > NUMBERS.bolt_range:
            yield from (
                SpellSuggestion(20.0 - rank, "it can fight while he is out of range", at, name)
                for rank, name in enumerate(ELEMENTALS[:3])
            )
