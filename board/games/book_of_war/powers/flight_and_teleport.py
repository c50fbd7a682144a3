"""Flight and teleport: moves that pass over everything."""

import dataclasses
import math
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from board.engine.events import Marched, Put, Swept
from board.engine.movement.engagements import engage, release
from board.engine.movement.leaping import STEP, landing, pounce
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Suggestion
from board.engine.state import State, Unit
from board.games.book_of_war import counters, hiding
from board.games.book_of_war.measure.melee import melee_sequence_of
from board.games.book_of_war.phases.attack import prospect, targets
from board.games.book_of_war.powers.base import BookOfWarPower, spot_on, unit_at
from board.games.book_of_war.queries import (
    barred,
    body_of,
    does,
    field_of,
    flies,
    move_of,
    pace_of,
    troops_of,
    uses_left,
    weather_of,
    why_halted,
)
from board.table.block import Block
from board.table.contact import distance, touches
from board.table.geometry import Point
from rules import words
from rules.book_of_war import attack, melee_sequence, odds
from rules.book_of_war.attack import FigureContact
from rules.book_of_war.troops import weather_price
from rules.forecast import Forecast


class Landing(NamedTuple):
    block: Block
    inches: float
    prey: Unit | None = None
    """The enemy against which it comes down."""


class Leap(BookOfWarPower):
    """A move that passes over terrain and units."""

    verb: ClassVar[str]
    least_worth: ClassVar[float]
    """The share of a unit's own points that a bot must expect to gain by it."""

    @abstractmethod
    def reach(self, state: State, unit: Unit) -> float:
        """The longest leap that it can make now, in inches."""

    @abstractmethod
    def paid(self, state: State, unit: Unit, inches: float) -> Unit:
        """The unit once it has paid for a leap of that length."""

    def cue(self, unit: Unit, block: Block) -> Marched | Swept:
        return Marched(unit.id, (unit.block.pose._replace(heading=block.pose.heading), block.pose))

    def landing(self, state: State, unit: Unit, goal: Point) -> Landing:
        """Against the enemy that it is aimed at, if it can get there, and otherwise as near as it can."""
        field, reach, start = field_of(state, unit), self.reach(state, unit), unit.block.centre
        field = dataclasses.replace(field, barred=barred(state.troop(unit)))  # it may come down on a wall
        prey = unit_at(state, state.enemies(unit), goal)
        if prey and (block := pounce(field, unit.block, prey.block, reach, goal)):
            return Landing(
                block, math.dist(start, block.centre), prey if touches(block, prey.block) else None
            )
        if block := landing(field, unit.block, goal, reach):
            return Landing(block, math.dist(start, block.centre))
        raise Refusal(f"There is no room for {unit.name} to come down that way.")

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        assert use.at
        down = self.landing(state, unit, use.at)
        note = self._words(down).capitalize() if down.prey is None else f"{self.label} onto {down.prey.name}"
        leap = partial(self._leap, unit, down)
        return PlannedUse(leap, note, down.block.outlines, partial(self._odds, state, unit, down), self.tint)

    def _words(self, down: Landing) -> str:
        return f"{self.verb} {words.inches(down.inches)}" + (f" onto {down.prey.name}" if down.prey else "")

    def _leap(self, unit: Unit, down: Landing, play: Play) -> None:
        moved = self.paid(play.state, unit, down.inches).on(down.block)
        headline = does(play.state, unit, self._words(down))
        play.tell(unit.side, headline, Put(moved), cues=[self.cue(unit, down.block)])
        release(play, barred)
        hiding.after_order(play)
        if engage(play, unit.id):
            play.put(play[unit.id].set(counters.LEAPT, True).set(counters.CHARGED, True))

    def _odds(self, state: State, unit: Unit, down: Landing) -> Forecast | None:
        if down.prey:
            play = Play(state)
            self._leap(unit, down, play)
            with suppress(Refusal):
                return prospect(play.state, play[unit.id], play[down.prey.id]).forecast
        return None

    def suggest(self, state: State, unit: Unit) -> Iterator[Suggestion]:
        """Onto the enemy in reach against which it stands to gain the most, unless it can attack as it is."""
        if state.foes(unit) or any(targets(state, unit)):
            return
        reach, least = self.reach(state, unit), self.least_worth * state.troop(unit).price(unit.figures)
        near = [
            enemy
            for enemy in state.enemies(unit)
            if distance(unit.block, enemy.block) < reach and not enemy.routed
        ]
        gains = {enemy.id: _gain(state, unit, enemy) for enemy in near}
        worthwhile = [enemy for enemy in near if gains[enemy.id] > least]
        for prey in sorted(worthwhile, key=lambda enemy: -gains[enemy.id]):
            goal = spot_on(prey)
            if pounce(field_of(state, unit), unit.block, prey.block, reach, goal):
                why = does(state, unit, f"{self.verb} onto {prey.name}, the best prey in reach")
                yield Suggestion(Use(unit.id, self.key, goal), why, gains[prey.id])
                return


def _gain(state: State, unit: Unit, prey: Unit) -> float:
    """The worth of its first attack, less half that of the blows that it would take in return."""
    own, theirs, weather = body_of(state, unit), body_of(state, prey), weather_of(state)
    touching = 1 if own.troops.solo or theirs.troops.solo else min(unit.block.files, prey.block.files)
    swoop = melee_sequence_of(state, unit, unit, [FigureContact(theirs)] * touching, prey)._replace(
        opening=True
    )
    answer = attack.melee(theirs, [FigureContact(own)] * touching, True, weather)
    return odds.worth(melee_sequence.effects(swoop), weather) - odds.worth(answer, weather) / 2


class FlightPower(Leap):
    key = verb = "fly"
    label = "Fly"
    tip = "Over anything, to anywhere that it fits. Dragging it does the same."
    prompts = ("Click a place, or an enemy.",)
    tint = "light"
    least_worth = 0.0

    def bearer(self, state: State, unit: Unit) -> Unit | None:
        return unit if flies(state, unit) else None

    def why_not(self, state: State, unit: Unit, bearer: Unit) -> str | None:
        used_up = does(state, unit, "have too little move left.") if self.reach(state, unit) < STEP else None
        return why_halted(state, unit) or used_up

    def reach(self, state: State, unit: Unit) -> float:
        return pace_of(state, unit).left / weather_price(weather_of(state))

    def paid(self, state: State, unit: Unit, inches: float) -> Unit:
        return replace(unit, spent=unit.spent + inches * weather_price(weather_of(state)))


class TeleportPower(Leap):
    key = verb = "teleport"
    label = "Teleport"
    tip = "Once a game, in place of a move. A melee so opened counts as a rear attack."
    prompts = ("Click a place, or an enemy.",)
    least_worth = 0.15

    def bearer(self, state: State, unit: Unit) -> Unit | None:
        return unit if uses_left(state, unit, self.key) else None

    def why_not(self, state: State, unit: Unit, bearer: Unit) -> str | None:
        moved = f"A teleport is a whole move, and {does(state, unit, 'have moved')}." if unit.spent else None
        return why_halted(state, unit) or moved

    def reach(self, state: State, unit: Unit) -> float:
        return troops_of(state, unit).amount(self.key)

    def paid(self, state: State, unit: Unit, inches: float) -> Unit:
        return replace(unit, spent=move_of(state, unit)).add(counters.USED, {self.key: 1})

    def cue(self, unit: Unit, block: Block) -> Marched | Swept:
        return Swept(unit.block.centre, (*unit.block.outlines, *block.outlines), tint=self.tint)
