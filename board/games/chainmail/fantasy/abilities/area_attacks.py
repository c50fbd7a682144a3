"""Fire balls, lightning, dragon's breath and giants' rocks."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

import shapely
from msgspec.structs import replace

from board.bot.siege.layout import bars_the_way
from board.engine.display import PossibleAttack
from board.engine.events import Delivery, Put
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerButton, PowerRange, Suggestion, Tint
from board.engine.siege.damage import is_burning, strength_of, target_name
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.fantasy.abilities.invisibility import act_openly
from board.games.chainmail.fantasy.blasts import (
    Blast,
    blast_forecast,
    caught,
    gain_of,
    struck_by_blast,
    swept_by,
    unleash,
)
from board.games.chainmail.fantasy.options import option
from board.games.chainmail.fantasy.queries import creature_traits_of, within
from board.games.chainmail.fantasy.spells.magic_users import held_worth, spend_magic, why_no_magic
from board.games.chainmail.hooks import TableRule
from board.games.chainmail.mass.measure.artillery import circle
from board.games.chainmail.powers import ChainmailPower, PowerTiming, kind_of, point_of, why_busy
from board.games.chainmail.siege.monsters import is_breaking_in
from board.table.castle.structure import Structure
from board.table.geometry import Outline, Point, Pose, bearing
from rules import dice, words
from rules.chainmail import artillery
from rules.chainmail.troops import ROSTER
from rules.fantasy.combat import penalty_of
from rules.fantasy.tables import NUMBERS
from rules.procedure import chances_of

BURSTS = {troop.name: troop.engine.blast_diameter for troop in ROSTER if troop.engine}
BREATHS: dict[str, Tint] = {
    "fire": "fire",
    "frost": "frost",
    "acid": "poison",
    "gas": "poison",
    "lightning": "holy",
}
REKINDLING = "must rekindle"
BREACH, LIGHTING = 0.1, 0.5
"""To a bot, a breach is worth this share of its army; and a fire, this share of a breach."""
MISJUDGED = 0.12
"""The share by which a bot may miscall a distance."""


def _line(unit: Unit, toward: Point) -> Pose:
    return Pose(*unit.block.centre, bearing(unit.block.centre, toward))


def _why_no_shot(state: State, unit: Unit) -> str:
    return hooks.why_no_shot(state, unit) or ""


class AreaAttack(ChainmailPower):
    """A power that strikes every figure under a template, which is its `Blast`."""

    key: str
    noun: str

    @abstractmethod
    def reach(self, state: State, unit: Unit) -> float:
        """Its range in inches."""

    @abstractmethod
    def blast(self, state: State, unit: Unit, at: Point) -> Blast:
        """What it covers if it flies true. Raises Refusal if it can't be aimed there."""

    def distance_thrown(self, state: State, unit: Unit, at: Point) -> float:
        """How far it goes, in inches."""
        return math.dist(unit.block.centre, at)

    def falls(self, state: State, unit: Unit, at: Point) -> list[tuple[Blast, float]]:
        """Each way that it may fall, with its chance."""
        return [(self.blast(state, unit, at), 1.0)]

    def _check_range(self, state: State, unit: Unit, at: Point, least: float = 0.0) -> None:
        inches, most = math.dist(unit.block.centre, at), self.reach(state, unit)
        if not least - 1e-6 <= inches <= most + 1e-6:
            raise Refusal(
                f"Too near: the least is {words.inches(least)}."
                if inches < least
                else f"Out of range: the most is {words.inches(most)}."
            )

    @abstractmethod
    def launch(self, unit: Unit, use: Use, play: Play) -> None:
        """Throws or breathes it."""

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        at, title = point_of(use), self.noun.capitalize()
        swept = swept_by(state, blast := self.blast(state, unit, at))
        own = {stand.centre for friend in state.army(unit.side) for stand in friend.block.stands}
        forecast = blast_forecast(state, title, self.falls(state, unit, at))
        warning = ""
        if own.intersection(swept.struck):
            warning = "It would hit your own side"
        elif forecast is None:
            warning = "It would touch nobody in sight"
        note = f"{title}: {words.inches(self.distance_thrown(state, unit, at))}"
        launch = partial(self.launch, unit, use)
        return PlannedUse(launch, note, swept.deadly, lambda: forecast, blast.tint, swept.struck, warning)

    def aiming_points(self, state: State, unit: Unit, enemy: Unit) -> Iterator[Point]:
        """Places worth aiming at."""
        near = min(
            (stand.centre for stand in enemy.block.stands),
            key=lambda point: math.dist(point, unit.block.centre),
        )
        return iter(dict.fromkeys((enemy.block.centre, near)))

    def best_at(self, state: State, unit: Unit, enemy: Unit) -> tuple[float, Point] | None:
        """The most points that it could gain on an enemy, and where to aim. None if it gains nothing."""
        found = []
        for at in self.aiming_points(state, unit, enemy):
            with suppress(Refusal):
                found.append((gain_of(state, self.blast(state, unit, at)), at))
        return max((scored for scored in found if scored[0] > 0), default=None)

    def in_range(self, state: State, unit: Unit) -> list[Unit]:
        near = within(state, unit, self.reach(state, unit))
        return [other for other in near if other.side is not unit.side and not other.hidden]

    def holds_up_phase(self, state: State, unit: Unit) -> bool:
        return bool(self.in_range(state, unit)) or any(self.structure_aims(state, unit))

    def structure_aims(self, state: State, unit: Unit) -> Iterator[tuple[Structure, Blast, Point]]:
        """Each of the enemy's structures that it could harm without touching a friend, and where to aim."""
        castle, friends = state.survey.castle, {friend.id for friend in state.army(unit.side)}
        if castle is None or unit.side is state.setup.siege.holder:
            return
        for structure in castle.near(shapely.Point(unit.block.centre), self.reach(state, unit)):
            with suppress(Refusal):
                blast = self.blast(state, unit, structure.centre)
                if struck_by_blast(state, blast) is structure and friends.isdisjoint(caught(state, blast)):
                    yield structure, blast, structure.centre

    def order_at(self, state: State, unit: Unit, at: Point) -> Use:
        return Use(unit.id, self.key, at)

    def use_against(self, state: State, unit: Unit, enemy: Unit) -> Use | None:
        best = self.best_at(state, unit, enemy)
        forecast = blast_forecast(state, "", self.falls(state, unit, best[1])) if best else None
        if (
            best
            and forecast
            and any(unit_odds.unit == enemy.name and unit_odds.expected for unit_odds in forecast.loss_odds)
        ):
            return self.order_at(state, unit, best[1])
        return None

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        if is_breaking_in(state, unit):
            return
        for enemy in self.in_range(state, unit):
            if (best := self.best_at(state, unit, enemy)) and (gain := best[0] - held_worth(state, unit)) > 0:
                yield Suggestion(
                    self.order_at(state, unit, best[1]), f"Its {self.noun} can reach {enemy.name}", gain
                )
        for structure, blast, at in self.structure_aims(state, unit):
            lights = (
                blast.siege_damage.sets_wood_alight and structure.burns and not is_burning(state, structure)
            )
            share = max(
                LIGHTING if lights else 0.0, blast.siege_damage.damage / strength_of(state, structure)
            )
            gain = share * BREACH * state.points(unit.side) - held_worth(state, unit)
            if gain > 0 and bars_the_way(state, unit, structure):
                yield Suggestion(
                    self.order_at(state, unit, at),
                    f"Its {self.noun} can reach {target_name(structure)}",
                    gain,
                )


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
        label, why_not = self.noun.capitalize(), why_no_magic(state, unit) or _why_no_shot(state, unit)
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
        return _line(unit, point_of(use)).at(0, int(kind_of(use))) if kind_of(use) else point_of(use)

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
        head = Pose(*at, _line(unit, at).heading)
        strip = head.box(NUMBERS.lightning_width, NUMBERS.lightning_length)
        middle, easier = head.at(0, -self.least / 2), penalty_of(creature_traits_of(state, unit))
        return Blast(unit, strip, middle, "lightning", delivery="lightning", tint="holy", easier=easier)

    def aiming_points(self, state: State, unit: Unit, enemy: Unit) -> Iterator[Point]:
        for at in super().aiming_points(state, unit, enemy):
            beyond = math.dist(unit.block.centre, at) + self.least / 2
            yield _line(unit, at).at(0, min(NUMBERS.bolt_range, max(self.least, beyond)))


class DragonBreath(AreaAttack):
    timing = PowerTiming.MISSILES
    key = noun = "breath"

    def reach(self, state: State, unit: Unit) -> float:
        return creature_traits_of(state, unit).number("breath")

    def range_of(self, state: State, unit: Unit) -> PowerRange:
        """From its mouth, whichever way it turns its head."""
        return PowerRange(circle(unit.block.centre, unit.block.depth / 2), self.reach(state, unit))

    def distance_thrown(self, state: State, unit: Unit, at: Point) -> float:
        return self.reach(state, unit)

    def blast(self, state: State, unit: Unit, at: Point) -> Blast:
        kind, length = creature_traits_of(state, unit).word("breath"), self.reach(state, unit)
        mouth = _line(unit, at).shifted(0, unit.block.depth / 2)
        near, far = NUMBERS.breath_mouth / 2, NUMBERS.breath_end / 2
        outline: Outline = (
            mouth.at(-near, 0),
            mouth.at(-far, length),
            mouth.at(far, length),
            mouth.at(near, 0),
        )
        if kind == "lightning":
            outline = mouth.shifted(0, length).box(NUMBERS.lightning_width, NUMBERS.lightning_length)
        delivery: Delivery = "lightning" if kind == "lightning" else "breath"
        return Blast(unit, outline, at, "dragon_fire", delivery, BREATHS[kind])

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        left = NUMBERS.breaths - unit.get(counters.BREATHS)
        why_not = why_busy(state, unit)
        if not (why_not or left):
            why_not = "It must stand on the ground for a turn to rekindle."
        why_not = why_not or _why_no_shot(state, unit)
        return PowerButton(
            self.key,
            f"Breathe ({left})",
            "It kills nearly all that it touches",
            ("Click the way to breathe.",),
            why_not=why_not,
        )

    def launch(self, unit: Unit, use: Use, play: Play) -> None:
        act_openly(play, unit)
        play.put(play[unit.id].add(counters.BREATHS, 1))
        kind = creature_traits_of(play.state, unit).word("breath")
        unleash(
            play,
            self.blast(play.state, unit, point_of(use)),
            play.state.say(unit, "{name} {breathe} {}", kind),
        )


class Rock(AreaAttack):
    timing = PowerTiming.MAGIC
    key = noun = "rock"

    def reach(self, state: State, unit: Unit) -> float:
        return creature_traits_of(state, unit).number("rocks")

    def _falling(self, unit: Unit, at: Point, error: float) -> Blast:
        spot = _line(unit, at).at(0, math.dist(unit.block.centre, at) + error)
        return Blast(unit, circle(spot, BURSTS["Light Catapult"] / 2), spot, "rock", "stone")

    def blast(self, state: State, unit: Unit, at: Point) -> Blast:
        self._check_range(state, unit, at)
        return self._falling(unit, at, 0)

    def falls(self, state: State, unit: Unit, at: Point) -> list[tuple[Blast, float]]:
        errors = chances_of(partial(artillery.scatter, unit.id))
        return [(self._falling(unit, at, error), chance) for error, chance in errors.items()]

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        why_not = why_busy(state, unit)
        if not why_not and unit.get(counters.MOVED):
            why_not = "It can't throw in a turn when it has moved."
        why_not = why_not or _why_no_shot(state, unit)
        return PowerButton(
            self.key,
            "Throw a rock",
            "As a light catapult",
            ("Click where the rock should fall.",),
            why_not=why_not,
        )

    def launch(self, unit: Unit, use: Use, play: Play) -> None:
        act_openly(play, unit)
        error = play.run(artillery.scatter(unit.id))
        flight = f"{words.inches(abs(error))} {'short' if error < 0 else 'long'}" if error else "true"
        unleash(
            play,
            self._falling(unit, point_of(use), error),
            play.state.say(unit, "{name} {throw} a rock"),
            f"it flies {flight}",
        )


class Breathing(TableRule):
    def move_begins(self, play: Play, unit: Unit) -> None:
        """After its last breath it must land, and stay still for a turn."""
        if unit.get(counters.BREATHS) >= NUMBERS.breaths and not play.state.foes(unit):
            down = replace(unit, aloft=False).set(counters.HALTED, REKINDLING)
            play.tell(
                unit.side,
                play.state.say(
                    unit, "{name} {land} to rekindle" if unit.aloft else "{name} {stand} to rekindle"
                ),
                Put(down),
            )

    def turn_ends(self, play: Play, unit: Unit) -> None:
        if unit.get(counters.HALTED) == REKINDLING:
            play.tell(
                unit.side,
                play.state.say(unit, "{name} {have} breath again"),
                Put(unit.without(counters.BREATHS)),
            )


def ready_area_attacks(state: State, unit: Unit) -> list[AreaAttack]:
    """What a unit could throw or breathe from where it stands."""
    powers = hooks.powers_of(state, unit, [PowerTiming.MAGIC])
    attacks = (power for power in powers if isinstance(power, AreaAttack))
    return [attack for attack in attacks if (button := attack.offer(state, unit)) and not button.why_not]


def possible_area_attack(state: State, unit: Unit, attack: AreaAttack, target: Unit) -> PossibleAttack:
    best = attack.best_at(state, unit, target)
    title = f"{attack.noun.capitalize()}, if aimed true"
    if forecast := best and blast_forecast(state, title, attack.falls(state, unit, best[1])):
        return PossibleAttack(forecast)
    raise Refusal(
        state.say(unit, "{name} can't harm {} with {their} {} from there.", target.name, attack.noun)
    )
