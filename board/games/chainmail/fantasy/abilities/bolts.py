"""A wizard's fire balls and lightning bolts."""

import math
from collections.abc import Iterator
from functools import partial

from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerButton, PowerRange
from board.engine.state import State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.fantasy.abilities.area_attacks import BURSTS, AreaAttack, line_toward
from board.games.chainmail.fantasy.blasts import (
    Blast,
    unleash,
)
from board.games.chainmail.fantasy.options import option
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.fantasy.spells.magic_users import spend_magic, why_no_magic
from board.games.chainmail.powers import PowerTiming, kind_of, point_of
from board.table.geometry import Point, Pose, circle
from rules import dice, words
from rules.fantasy.combat import penalty_of
from rules.fantasy.tables import NUMBERS

MISJUDGED = 0.12
"""The share by which a bot may miscall a distance."""


class FireBall(AreaAttack):
    timing = PowerTiming.MAGIC
    key, noun, least = "fire_ball", "fire ball", 1.0

    def reach(self, state: State, unit: Unit) -> float:
        return NUMBERS.bolt_range

    def range_of(self, state: State, unit: Unit) -> PowerRange:
        return super().range_of(state, unit)._replace(nearer=(self.least,))

    def blast(self, state: State, unit: Unit, at: Point) -> Blast:
        self._check_range(state, unit, at, self.least)
        return Blast(
            unit,
            circle(at, BURSTS["Heavy Catapult"] / 2),
            at,
            peril="fire_ball",
            delivery="fire_ball",
            easier=penalty_of(creature_traits_of(state, unit)),
        )

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        label, why_not = (
            self.noun.capitalize(),
            why_no_magic(state, unit) or hooks.why_no_shot(state, unit) or "",
        )
        if option(state, "wizard_aim") == "measured":
            return PowerButton(
                self.key,
                label,
                "It needs no casting roll",
                (f"Click where the {self.noun} should fall.",),
                why_not=why_not,
            )
        calls = tuple(
            (f"{self.key}/{number}", words.inches(number))
            for number in range(round(self.least), round(NUMBERS.bolt_range) + 1)
        )
        tip = "Call the distance by eye, before anything is measured. Then point out the line."
        return PowerButton(self.key, label, tip, ("Click to point out the line.",), calls, why_not)

    def _called(self, unit: Unit, use: Use) -> Point:
        return line_toward(unit, point_of(use)).at(0, int(kind_of(use))) if kind_of(use) else point_of(use)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        """A called distance is not measured, and so has no template and no odds."""
        if called := kind_of(use):
            return PlannedUse(
                partial(self.launch, unit, use), f'{self.noun.capitalize()}, called at {called}"'
            )
        return super().measure(state, unit, use)

    def launch(self, unit: Unit, use: Use, play: Play) -> None:
        at = self._called(unit, use)
        spend_magic(play, unit)
        thrown = words.one(self.noun) if self.key == "fire_ball" else self.noun
        headline = play.state.say(
            unit, "{name} {throw} {} {}", thrown, words.inches(math.dist(unit.block.centre, at))
        )
        unleash(play, self.blast(play.state, play[unit.id], at), headline)

    def order_at(self, state: State, unit: Unit, at: Point) -> Use:
        """A bot can measure, so it is made to misjudge."""
        if option(state, "wizard_aim") == "measured":
            return Use(unit.id, self.key, at)
        (face,) = dice.throw([21], 0, state.clock.turn, unit.id, round(at[0]), round(at[1]))
        guess = math.dist(unit.block.centre, at) * (1 + MISJUDGED * (face - 11) / 10)
        return Use(unit.id, f"{self.key}/{round(min(NUMBERS.bolt_range, max(self.least, guess)))}", at)


class Lightning(FireBall):
    key, noun, least = "lightning", "lightning", NUMBERS.lightning_length

    def blast(self, state: State, unit: Unit, at: Point) -> Blast:
        self._check_range(state, unit, at, self.least)
        head = Pose(*at, line_toward(unit, at).heading)
        strip = head.box(NUMBERS.lightning_width, NUMBERS.lightning_length)
        middle, easier = head.at(0, -self.least / 2), penalty_of(creature_traits_of(state, unit))
        return Blast(unit, strip, middle, "lightning", delivery="lightning", tint="holy", easier=easier)

    def aiming_points(self, state: State, unit: Unit, enemy: Unit) -> Iterator[Point]:
        for at in super().aiming_points(state, unit, enemy):
            beyond = math.dist(unit.block.centre, at) + self.least / 2
            yield line_toward(unit, at).at(0, min(NUMBERS.bolt_range, max(self.least, beyond)))
