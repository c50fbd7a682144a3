"""Fear, breath, the wand and the spells: their numbers, and the effect that each has on a unit."""

from typing import NamedTuple

from rules import words
from rules.book_of_war import morale
from rules.book_of_war.ability_hooks import BookOfWarAbility
from rules.book_of_war.effects import Combatant
from rules.book_of_war.numbers import NUMBERS, Edition, Weather
from rules.book_of_war.troops import BookOfWarTroop
from rules.grammar import say
from rules.pools import Check, Line, Total
from rules.procedure import Procedure, Roll

BOLT = "lightning"


def energy_hits(target: BookOfWarTroop, kind: str, hits: int) -> int:
    """What one figure takes from a breath or a bolt."""
    return 0 if target.withstands(kind) else min(hits, target.health)


def breath_covers(target: BookOfWarTroop, ranks: int) -> int:
    """The figures that one attacking figure's breath covers."""
    return max(1, min(ranks, int(NUMBERS.breath_depth / target.base_size[1])))


def bolt_sides(inches: float) -> int:
    """The sides of the two dice by which a bolt strays: |both - (sides + 1)| inches. 0 if it flies true."""
    if inches <= NUMBERS.wand_true_range:
        return 0
    return NUMBERS.wand_near_sides if inches <= NUMBERS.wand_near_range else NUMBERS.wand_far_sides


def mortal(target: BookOfWarTroop) -> bool:
    """Whether the death spell can harm them."""
    return not (target.solo or target.has("undead")) and target.health <= NUMBERS.death_health


def weather_after(edition: Edition, weather: Weather, step: int) -> Weather | None:
    """One step wetter (+1) or drier (-1), if the weather can go that way."""
    place = [other.name for other in edition.weathers].index(weather.name) + step
    return edition.weathers[place] if 0 <= place < len(edition.weathers) else None


def _save(score: int) -> Check:
    return Check(dice=2, label="Saving throw", score=score)


def _scorched(target: Combatant, hits: int, save: int) -> Procedure[Combatant]:
    """A solo may save against it all."""
    saved = target.troops.solo and (yield Roll(target.id, "saving throw", (_save(save),)))
    return target if saved else target.hurt(hits)


def _saving_lines(target: Combatant, save: int) -> list[Line]:
    return [Line("A solo saves, on 2 dice", f"{save}+")] if target.troops.solo else []


class Fright(NamedTuple):
    by: Combatant
    target: Combatant
    weather: Weather

    @property
    def deed(self) -> str:
        return f"menace {self.target.name}"

    @property
    def can_hurt(self) -> bool:
        return self.target.troops.tests_morale and not self.target.routed

    def lines(self) -> list[Line]:
        check = morale.check(self.target.troops, weather=self.weather, led=self.target.led)
        return [
            Line(
                say(self.target.subject, "Fear: {they} {stand}, on 2 dice"),
                f"{check.need}+" if check.need > 2 else "any roll",
            )
        ]

    def befall(self, target: Combatant) -> Procedure[Combatant]:
        stands = yield from morale.passes_test(
            target.id, target.troops, "fear", weather=self.weather, led=target.led
        )
        return target._replace(routed=not stands)


class BreathAttack(NamedTuple):
    by: Combatant
    target: Combatant
    breath: BookOfWarAbility
    breathers: int

    @property
    def deed(self) -> str:
        kind = "fire and poison" if self.breath.kind == "multi" else self.breath.kind
        return f"breathe {kind} on {self.target.name}"

    @property
    def covered(self) -> int:
        return min(self.target.figures, self.breathers * breath_covers(self.target.troops, self.target.ranks))

    @property
    def each(self) -> int:
        return energy_hits(self.target.troops, self.breath.kind, self.breath.amount)

    @property
    def can_hurt(self) -> bool:
        return self.each > 0

    def lines(self) -> list[Line]:
        covers = Line(
            f"Breath covers {words.figures(self.covered)}", words.count(self.covered * self.each, "hit")
        )
        return [covers, *_saving_lines(self.target, self.breath.amount)]

    def befall(self, target: Combatant) -> Procedure[Combatant]:
        return _scorched(target, self.covered * self.each, self.breath.amount)


class Bolts(NamedTuple):
    """A turn's use of a wand. Each bolt meets the depth that the one before has left."""

    by: Combatant
    target: Combatant
    inches: float

    @property
    def deed(self) -> str:
        return f"aim a wand at {self.target.name}"

    @property
    def each(self) -> int:
        return energy_hits(self.target.troops, BOLT, NUMBERS.wand_hits)

    @property
    def can_hurt(self) -> bool:
        return self.each > 0

    def _landing(self, target: Combatant, sides: int) -> range:
        """The totals of two dice with which a bolt strays by no more than half the target's depth."""
        leeway = min(sides - 1, int(target.depth / 2 + 1e-9))
        return range(sides + 1 - leeway, sides + 2 + leeway)

    def _aim(self, target: Combatant, sides: int) -> Line:
        landing = self._landing(target, sides)
        totals = f"{landing[0]} to {landing[-1]}" if len(landing) > 1 else f"exactly {landing[0]}"
        return Line(f"{words.inches(target.depth)} deep: lands, on 2d{sides}", totals)

    def lines(self) -> list[Line]:
        sides = bolt_sides(self.inches)
        return [
            Line(f"{NUMBERS.wand_bolts} lightning bolts", f"{words.count(self.each, 'hit')} each"),
            self._aim(self.target, sides)
            if sides
            else Line(f"Within {words.inches(NUMBERS.wand_true_range)}", "all land"),
            *_saving_lines(self.target, NUMBERS.wand_save),
        ]

    def befall(self, target: Combatant) -> Procedure[Combatant]:
        sides = bolt_sides(self.inches)
        for _ in range(NUMBERS.wand_bolts):
            if sides and target.figures:
                pool = Total(dice=2, sides=sides, label=f"Bolt needs {self._aim(target, sides).value}, rolls")
                if (yield Roll(self.by.id, "lightning bolt", (pool,))) not in self._landing(target, sides):
                    continue
            if target.figures:
                target = yield from _scorched(target, self.each, NUMBERS.wand_save)
        return target


class DeathSpell(NamedTuple):
    by: Combatant
    target: Combatant

    @property
    def deed(self) -> str:
        return f"cast death on {self.target.name}"

    @property
    def can_hurt(self) -> bool:
        return mortal(self.target.troops)

    def lines(self) -> list[Line]:
        return [Line("Death, with no roll", words.count(NUMBERS.death_hits * self.can_hurt, "hit"))]

    def befall(self, target: Combatant) -> Procedure[Combatant]:
        yield from ()
        return target.hurt(NUMBERS.death_hits * self.can_hurt)
