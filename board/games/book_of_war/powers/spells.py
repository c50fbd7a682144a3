"""The wand and the three spells. Each takes the place of its user's attack."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import ClassVar

from board.engine.events import Delivery, Swept
from board.engine.movement.engagements import release
from board.engine.movement.move_terrain import piece_at, shifted
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerRange, Suggestion
from board.engine.state import State, Unit
from board.games.book_of_war import counters
from board.games.book_of_war.casualties import land
from board.games.book_of_war.hiding import give_away
from board.games.book_of_war.powers.base import BookOfWarPower, spot_on, unit_at
from board.games.book_of_war.queries import (
    SIGHT,
    added_to_member,
    barred,
    body_of,
    does,
    edition_of,
    hurried,
    member_body,
    members,
    on_open_ground,
    troops_of,
    uses_left,
    weather_of,
    weather_words,
)
from board.table.contact import distance
from board.table.geometry import Outline, Point, Pose, along, bearing, between, direction, nearest_on_outline
from board.table.sight import sight
from board.table.terrain import Ground
from rules import words
from rules.book_of_war import magic, modifiers, odds
from rules.book_of_war.effects import AttackEffect, Combatant
from rules.book_of_war.numbers import NUMBERS, Weather

HINDRANCE_COST = 0.2
"""What a bot takes one hindrance, such as half dice or −1 to hit, to cost: a share of the unit's points."""
LEAST_GAIN = 15
"""The points that a bot must expect to gain before it spends a spell on the weather or the ground."""


class MagicPower(BookOfWarPower):
    sources: ClassVar[tuple[str, ...]] = ("spells",)
    """The abilities that it can draw on, the cheapest first."""

    def _source(self, state: State, member: Unit) -> str | None:
        return next((word for word in self.sources if uses_left(state, member, word)), None)

    def bearer(self, state: State, unit: Unit) -> Unit | None:
        for member in members(unit):
            if any(map(troops_of(state, member).has, self.sources)) and self._source(state, member):
                return member
        return None

    def why_not(self, state: State, unit: Unit, bearer: Unit) -> str | None:
        if unit.routed:
            return state.say(unit, "{name} {are} routing.")
        if bearer.get(counters.ATTACKED):
            return does(state, bearer, "have already attacked or cast this turn.")
        if hurried(state, unit, bearer):
            return does(state, bearer, "have moved more than half, and can't work magic.")
        return None

    def spend(self, play: Play, unit: Unit, bearer: Unit) -> None:
        unit = added_to_member(unit, bearer, counters.ATTACKED, True)
        source = self._source(play.state, bearer)
        play.put(added_to_member(unit, bearer, counters.USED, {source: 1}) if source else unit)
        give_away(play, unit.id, "by working magic")


def all_round(unit: Unit) -> tuple[Pose, Pose]:
    """Two eyes that see 90° to each side, and so everything between them."""
    return unit.block.pose, unit.block.pose.shifted(0, 0, 180)


def _line_to(state: State, unit: Unit, target: Unit, most: float) -> tuple[Point, Point]:
    """To the nearest part of a target that can be seen."""
    if (inches := distance(unit.block, target.block)) > most + 1e-6:
        away = f"{words.inches_against(inches, most)} away, and the magic carries {words.inches(most)}"
        raise Refusal(does(state, target, f"are out of range: {away}."))
    start, looking = unit.block.pose.point, sight(state.survey, SIGHT)
    seen = list(filter(None, looking.nearest_seen(tuple(all_round(unit)), 90, most, target.block)))
    if not seen:
        raise Refusal(does(state, unit, f"can see no part of {target.name} within {words.inches(most)}."))
    return start, min(seen, key=lambda point: math.dist(start, point))


def _zigzag(start: Point, end: Point) -> Outline:
    """A bolt of lightning, as a thin outline."""
    kinks, across = max(2, round(math.dist(start, end) / 1.2)), direction(bearing(start, end) + 90)
    spine = [
        along(between(start, end, number / kinks), across, 0.25 * (-1) ** number)
        for number in range(1, kinks)
    ]
    return start, *spine, end, *(along(point, across, 0.14) for point in reversed(spine))


class AttackSpell(MagicPower):
    """Magic that is aimed at an enemy."""

    bands: ClassVar[tuple[float, ...]]
    """The inches at which each band of its range ends."""
    delivery: ClassVar[Delivery] = "spell"
    prompts = ("Click the enemy to strike.",)

    @abstractmethod
    def effect(self, caster: Combatant, target: Combatant, inches: float) -> AttackEffect: ...

    @abstractmethod
    def proof(self, target: Combatant) -> str:
        """What is said of a target that it cannot harm."""

    def range_of(self, state: State, unit: Unit) -> PowerRange:
        return PowerRange((unit.block.pose.point,), self.bands[-1], self.bands[-2::-1])

    def use_against(self, state: State, unit: Unit, enemy: Unit) -> Use | None:
        return Use(unit.id, self.key, spot_on(enemy))

    def marks(self, line: tuple[Point, Point], target: Unit) -> tuple[Outline, ...]:
        return target.block.outlines

    def aimed(
        self, state: State, unit: Unit, bearer: Unit, target: Unit
    ) -> tuple[AttackEffect, tuple[Point, Point]]:
        line = _line_to(state, unit, target, self.bands[-1])
        effect = self.effect(member_body(state, unit, bearer), body_of(state, target), math.dist(*line))
        if not effect.can_hurt:
            raise Refusal(does(state, target, self.proof(effect.target)))
        return effect, line

    def against(self, state: State, unit: Unit, target: Unit) -> PlannedUse:
        """Plans its use on one enemy."""
        bearer = self.user(state, unit)
        effect, line = self.aimed(state, unit, bearer, target)
        marks, title = self.marks(line, target), f"{self.label} against {target.name}"

        def strike(play: Play) -> None:
            self.spend(play, unit, bearer)
            land(play, unit.side, effect, [Swept(line[0], marks, tint=self.tint, delivery=self.delivery)])

        note = f"{target.name}: {words.inches(math.dist(*line))}"
        return PlannedUse(
            strike, note, marks, partial(odds.forecast, title, [effect], weather_of(state)), self.tint
        )

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        if target := unit_at(state, state.enemies(unit), use.at):
            return self.against(state, unit, target)
        raise Refusal("Point at an enemy.")

    def suggest(self, state: State, unit: Unit) -> Iterator[Suggestion]:
        bearer = self.user(state, unit)
        for target in state.enemies(unit):
            with suppress(Refusal):
                if worth := odds.worth([self.aimed(state, unit, bearer, target)[0]], weather_of(state)):
                    why = f"{self.label} should cost {target.name} about {worth:.0f} points"
                    yield Suggestion(Use(unit.id, self.key, spot_on(target)), why, worth)


class WandPower(AttackSpell):
    key, label = "wand", "Wand"
    tip = f"{NUMBERS.wand_bolts} lightning bolts, out to {words.inches(NUMBERS.wand_range)}. Nearer is surer."
    sources = ()
    bands = NUMBERS.wand_true_range, NUMBERS.wand_near_range, NUMBERS.wand_range
    tint, delivery = "light", "lightning"

    def proof(self, target: Combatant) -> str:
        return "are immune to lightning."

    def bearer(self, state: State, unit: Unit) -> Unit | None:
        return next((member for member in members(unit) if troops_of(state, member).has(self.key)), None)

    def effect(self, caster: Combatant, target: Combatant, inches: float) -> AttackEffect:
        return magic.Bolts(caster, target, round(inches, 6))

    def marks(self, line: tuple[Point, Point], target: Unit) -> tuple[Outline, ...]:
        return (_zigzag(*line),)


class DeathPower(AttackSpell):
    key, label = "death", "Death"
    tip = (
        f"A spell: {NUMBERS.death_hits} sure hits on troops of health {NUMBERS.death_health} or less, "
        f"within {words.inches(NUMBERS.death_range)}."
    )
    bands = (NUMBERS.death_range,)
    tint = "shadow"

    def proof(self, target: Combatant) -> str:
        return "are dead already." if target.troops.has("undead") else "are too mighty for the death spell."

    def effect(self, caster: Combatant, target: Combatant, inches: float) -> AttackEffect:
        return magic.DeathSpell(caster, target)


class ControlWeather(MagicPower):
    sources = "weather-control", "spells"
    step: ClassVar[int]

    def _next(self, state: State) -> Weather | None:
        return magic.weather_after(edition_of(state), weather_of(state), self.step)

    def why_not(self, state: State, unit: Unit, bearer: Unit) -> str | None:
        at_an_end = None if self._next(state) else f"The weather can get no {self.key}."
        return super().why_not(state, unit, bearer) or at_an_end

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        weather, bearer = self._next(state), self.user(state, unit)
        assert weather

        def control(play: Play) -> None:
            self.spend(play, unit, bearer)
            play.set(counters.WEATHER, weather.name)
            play.tell(unit.side, does(state, bearer, "control the weather"), outcome=weather_words(weather))

        return PlannedUse(control)

    def suggest(self, state: State, unit: Unit) -> Iterator[Suggestion]:
        now, then = weather_of(state), self._next(state)
        assert then
        worth = 0.0
        for other in state.units.values():
            if other.routed:
                continue
            troops = troops_of(state, other)
            worse = modifiers.hindrances(troops, then) - modifiers.hindrances(troops, now)
            worth += (
                HINDRANCE_COST * worse * troops.price(other.figures) * (-1 if other.side is unit.side else 1)
            )
        if worth > LEAST_GAIN:
            yield Suggestion(Use(unit.id, self.key), f"{self.label} would hinder the enemy more", worth)


class Wetter(ControlWeather):
    key, label, step = "wetter", "Wetter weather", 1
    tip = "Control weather: one step from sun to cloud, or from cloud to rain."


class Drier(ControlWeather):
    key, label, step = "drier", "Drier weather", -1
    tip = "Control weather: one step from rain to cloud, or from cloud to sun."


class MoveEarth(MagicPower):
    key, label = "earth", "Move earth"
    tip = (
        f"A spell: shifts a hill within {words.inches(NUMBERS.earth_range)} "
        f"by up to {words.inches(NUMBERS.earth_shift)}."
    )
    prompts = "Click the hill.", "Click where that spot is to go."

    def range_of(self, state: State, unit: Unit) -> PowerRange:
        return PowerRange((unit.block.pose.point,), NUMBERS.earth_range)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        assert use.at
        at, to, bearer = use.at, use.to or use.at, self.user(state, unit)
        hill = piece_at(state, at, {Ground.HILL})
        if hill is None:
            raise Refusal("Point at a hill.")
        if math.dist(unit.block.pose.point, at) > NUMBERS.earth_range:
            raise Refusal(f"The spell carries only {words.inches(NUMBERS.earth_range)}.")

        def move(play: Play) -> None:
            self.spend(play, unit, bearer)
            done = shifted(play.state, hill, at, to, NUMBERS.earth_shift, barred)
            headline = does(state, bearer, f"move a hill {words.inches(done.inches)}")
            play.tell(unit.side, headline, *done.changes, cues=[Swept(at, (done.outline,), tint=self.tint)])
            release(play, barred)

        if use.to is None:
            return PlannedUse(move, "This hill", (hill.outline,))
        planned = shifted(state, hill, at, to, NUMBERS.earth_shift, barred)
        return PlannedUse(move, f"Move the hill {words.inches(planned.inches)}", (planned.outline,))

    def suggest(self, state: State, unit: Unit) -> Iterator[Suggestion]:
        """Under enemy horse or pikes that are fighting on open ground."""
        hills = [piece for piece in state.setup.terrain.pieces if piece.kind is Ground.HILL]
        for enemy in state.enemies(unit):
            troops, feet, weather = troops_of(state, enemy), enemy.block.footing, weather_of(state)
            spoilt = modifiers.hampered(troops, False, weather) > modifiers.hampered(
                troops, on_open_ground(state, enemy), weather
            )
            worth = HINDRANCE_COST * troops.price(enemy.figures)
            if not (spoilt and state.foes(enemy) and worth > LEAST_GAIN):
                continue
            for hill in hills:
                rim = nearest_on_outline(feet, hill.outline)
                inside = along(rim, direction(bearing(feet, rim)), 1)
                if math.dist(inside, feet) <= NUMBERS.earth_shift:
                    with suppress(Refusal):
                        use = Use(unit.id, self.key, inside, feet)
                        self.measure(state, unit, use)
                        yield Suggestion(
                            use, state.say(enemy, "On a hill {name} would roll half {their} dice"), worth
                        )
