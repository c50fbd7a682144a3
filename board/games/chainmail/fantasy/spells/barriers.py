"""Circles that some creatures cannot cross."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from board.engine.events import Marched, Put
from board.engine.movement.leaping import STEP
from board.engine.play import Play
from board.engine.state import Effect, State, Unit
from board.games.chainmail.fantasy.queries import (
    creature_traits_of,
    cut_short,
    inches_to,
    is_evil,
    within,
    worth,
)
from board.games.chainmail.fantasy.spells.in_force import SHELL, Spell, SpellSuggestion, amend, end
from board.games.chainmail.scale import scale_of
from board.table.block import Block
from board.table.geometry import Point, Pose, bearing, direction
from board.table.march import March
from rules.fantasy.tables import NUMBERS, SPELLS

WAYS_OUT = (0, 30, -30, 60, -60, 90, -90, 135, -135, 180)
"""Degrees from straight out, to try in turn."""


class Barrier(Spell):
    def keeps_out(self, state: State, unit: Unit) -> bool:
        raise NotImplementedError

    def _centres(self, state: State, unit: Unit) -> list[Point]:
        """Of the circles that keep a unit out."""
        held = (
            effect
            for effect in self.in_force(state)
            if effect.use.unit != unit.id and self.keeps_out(state, unit)
        )
        return [effect.pose.point for effect in held if effect.pose]

    def _inside(self, block: Block, centres: Iterable[Point]) -> bool:
        return any(inches_to(block, centre) < self.row.radius - 1e-6 for centre in centres)

    def diverts(self, state: State, unit: Unit, done: March) -> tuple[March, str] | None:
        centres = self._centres(state, unit)
        if not centres or self._inside(unit.block, centres):
            return None
        return cut_short(
            state, unit, done, lambda block: self._inside(block, centres), f"Stopped by {self.row.name}"
        )

    def parted(self, state: State, unit: Unit, enemy: Unit) -> bool:
        return self._inside(enemy.block, self._centres(state, unit))

    def watch(self, play: Play, unit: Unit) -> None:
        """Those inside are put at its edge."""
        centres = self._centres(play.state, unit)
        if not self._inside(unit.block, centres):
            return
        scale = scale_of(play.state)
        out = bearing(
            min(centres, key=lambda centre: math.dist(centre, unit.block.centre)), unit.block.centre
        )
        furthest = round((2 * self.row.radius + unit.block.width + unit.block.depth) / STEP)
        places = (
            unit.block.moved(direction(out + turn), STEP * step)
            for turn in WAYS_OUT
            for step in range(1, furthest)
        )
        field = scale.field(play.state, unit)
        if block := next(
            (place for place in places if not self._inside(place, centres) and field.fits(place)), None
        ):
            cues = [Marched(unit.id, (unit.block.pose, block.pose))]
            play.tell(
                unit.side,
                play.state.say(unit, "{name} {are} thrust out of {}", self.row.name),
                Put(unit.on(block)),
                cues=cues,
            )
            scale.part(play)


class ProtectionFromEvil(Barrier):
    row = SPELLS["protection_from_evil"]
    tint = "holy"
    motif = "runes"
    upkeep_worth = 14.0

    def keeps_out(self, state: State, unit: Unit) -> bool:
        return is_evil(state, unit)

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        evil = [unit for unit in within(state, caster, 2 * self.row.radius) if is_evil(state, unit)]
        threat = sum(
            worth(state, unit) * unit.figures * (-1 if unit.side is caster.side else 1) for unit in evil
        )
        yield SpellSuggestion(min(self.upkeep_worth + 6, threat / 4), "evil is near")


class AntiMagicShell(Barrier):
    row = SPELLS[SHELL]
    tint = "frost"
    motif = "dome"

    def keeps_out(self, state: State, unit: Unit) -> bool:
        return creature_traits_of(state, unit).kin == "elemental"

    def tend(self, play: Play, effect: Effect) -> None:
        if caster := play.state.units.get(effect.use.unit):
            amend(play, effect, replace(effect, pose=Pose(*caster.block.centre)))
        else:
            end(play, effect, "its caster is gone")

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        near = (
            unit for unit in within(state, caster, NUMBERS.bolt_range / 2) if unit.side is not caster.side
        )
        if any(self.keeps_out(state, unit) for unit in near) and not self.in_force(state):
            yield SpellSuggestion(25.0, "an elemental is near")
