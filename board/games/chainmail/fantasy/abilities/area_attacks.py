"""What fire balls, lightning, breath and rocks have in common: each is aimed, and strikes an area."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

import shapely

from board.bot.siege.layout import bars_the_way
from board.engine.display import PossibleAttack
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Suggestion
from board.engine.siege.damage import is_burning, strength_of, target_name
from board.engine.state import State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.fantasy.blasts import (
    Blast,
    blast_forecast,
    caught,
    gain_of,
    struck_by_blast,
    swept_by,
)
from board.games.chainmail.fantasy.queries import within
from board.games.chainmail.fantasy.spells.magic_users import held_worth
from board.games.chainmail.powers import ChainmailPower, PowerTiming, point_of
from board.games.chainmail.siege.monsters import is_breaking_in
from board.table.castle.structure import Structure
from board.table.geometry import Point, Pose, bearing
from rules import words
from rules.chainmail.troops import ROSTER

BURSTS = {troop.name: troop.engine.blast_diameter for troop in ROSTER if troop.engine}
BREACH, LIGHTING = 0.1, 0.5
"""To a bot, a breach is worth this share of its army; and a fire, this share of a breach."""


def line_toward(unit: Unit, toward: Point) -> Pose:
    return Pose(*unit.block.centre, bearing(unit.block.centre, toward))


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
