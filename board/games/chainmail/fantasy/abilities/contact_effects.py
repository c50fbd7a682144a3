"""What comes of meeting a creature: being driven back, being paralysed, and the strength of its element."""

from collections.abc import Iterable, Sequence
from functools import partial

import shapely

from board.engine.events import Put
from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerButton, Suggestion
from board.engine.state import Question, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.queries import (
    creature_traits_of,
    cut_short,
    drive_back,
    near_ground,
    within,
)
from board.games.chainmail.hooks import TableRule
from board.games.chainmail.mass.resolve.blows import driven_by
from board.games.chainmail.mass.resolve.losses import hit, present
from board.games.chainmail.powers import ChainmailPower, PowerTiming
from board.games.chainmail.queries import standing, troops_of
from board.games.chainmail.scale import scale_of
from board.table.block import Block
from board.table.geometry import Point, bounds_of
from board.table.march import March
from board.table.terrain import Ground
from rules import words
from rules.chainmail.body import Body
from rules.chainmail.melee import Blow
from rules.fantasy.combat import may_withdraw
from rules.fantasy.tables import NUMBERS

WITHDRAWING = "withdrawing"
WOODS = frozenset({Ground.WOODS})
WATER = frozenset({Ground.RIVER, Ground.STREAM, Ground.POND, Ground.FORD})


def _kill_chance(blows: Iterable[Blow]) -> float:
    return sum(blow.roll.chances().get(2, 0.0) for blow in blows if blow.roll and blow.contested)


class Contesting(TableRule):
    """The lesser results of the Fantasy Combat Table."""

    def has_fought(self, play: Play, unit: Unit, struck: Sequence[tuple[Blow, int]]) -> None:
        state = play.state
        if (driver := driven_by(struck, unit.id)) is not None:
            enemy = state.units.get(driver)
            drive_back(play, unit, enemy.block.centre if enemy else unit.block.pose.point)
            return
        at_him = [
            (blow, result) for blow, result in struck if blow.contested and blow.contact.target.id == unit.id
        ]
        foes = [foe for foe in state.foes(unit) if not driven_by(struck, foe.id)]
        if (
            foes
            and at_him
            and not any(result for _, result in at_him)
            and may_withdraw(creature_traits_of(state, unit))
        ):
            own = _kill_chance(blow for blow, _ in struck if blow.contact.striker.id == unit.id)
            theirs = _kill_chance(blow for blow, _ in at_him)
            text = f"{unit.name} may break off. Each round he kills {words.percent(own)}"
            text += f" and dies {words.percent(min(1, theirs))}."
            if play.ask(
                Question(
                    unit.side, WITHDRAWING, text, ("Fight on", "Withdraw"), int(theirs > 2 * own), unit.id
                )
            ):
                drive_back(play, unit, foes[0].block.centre, verb="withdraw")


def numb_in(state: State, unit: Unit) -> int:
    lasting = (figures for until, figures in unit.get(counters.NUMB).items() if until >= state.clock.turn)
    return min(unit.figures, unit.get(counters.FROZEN) + sum(lasting))


class Abandon(ChainmailPower):
    timing = PowerTiming.MOVE

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        frozen = min(unit.figures, unit.get(counters.FROZEN))
        tip = f"Gives up {words.figures(frozen)} for lost, so that the rest can move"
        return PowerButton("abandon", "Leave them", tip) if frozen < unit.figures else None

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        return PlannedUse(partial(self._abandon, unit))

    def _abandon(self, unit: Unit, play: Play) -> None:
        left = hit(unit.without(counters.FROZEN), unit.get(counters.FROZEN))
        play.tell(unit.side, play.state.say(unit, "{name} {leave} {their} paralysed behind"), left)
        scale_of(play.state).clear_dead(play, [unit.id])

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        if not state.foes(unit) and 5 * unit.get(counters.FROZEN) <= unit.figures:
            yield Suggestion(Use(unit.id, "abandon"), "The rest are needed elsewhere", 1.0)


class Paralysed(TableRule):
    def body(self, state: State, unit: Unit, body: Body) -> Body:
        numb = numb_in(state, unit)
        if not numb:
            return body
        if numb == unit.figures and not body.helpless:
            body = body._replace(helpless="Paralysed")
        return body._replace(numb=numb)

    def why_still(self, state: State, unit: Unit) -> str | None:
        if unit.get(counters.DAZED) >= max(1, state.clock.turn):
            return "are still in flight"
        return "can't move while paralysed" if numb_in(state, unit) else None

    def why_no_shot(self, state: State, unit: Unit) -> str | None:
        return "can't shoot while paralysed" if numb_in(state, unit) == unit.figures else None

    def powers(self, state: State, unit: Unit) -> Iterable[ChainmailPower]:
        return [Abandon()] if unit.get(counters.FROZEN) else []

    def watch(self, play: Play, unit: Unit) -> None:
        """The touch of a friendly elf, hero or wizard ends the paralysis."""
        if not unit.get(counters.FROZEN):
            return
        state = play.state
        friends = (other for other in within(state, unit, NUMBERS.touch) if other.side is unit.side)
        healers = (
            friend
            for friend in friends
            if creature_traits_of(state, friend).kin in ("elf", "hero", "wizard") and not friend.phantom
        )
        if healer := next(healers, None):
            headline = f"{'A friend' if healer.hidden else healer.name} lifts the paralysis from {unit.name}"
            play.tell(unit.side, headline, Put(unit.without(counters.FROZEN)))

    def badge(self, state: State, unit: Unit) -> str:
        numb = numb_in(state, unit)
        return "" if not numb else "paralysed" if numb == unit.figures else f"{numb} paralysed"


class Chilling(TableRule):
    def has_moved(self, play: Play, unit: Unit, before: State, track: Sequence[Point]) -> None:
        if unit.aloft or unit.phantom:
            return
        state, reach = play.state, NUMBERS.touch + unit.block.width / 2
        way = shapely.Point(track[-1]) if unit.get(counters.FLEW) else shapely.LineString(track)
        for men in (state.units[name] for name in state.base_index.within(bounds_of(track, reach))):
            if men.side is not unit.side and not (troops_of(state, men).creature or men.aloft):
                touched = sum(
                    way.distance(shapely.Polygon(stand.outline)) <= reach for stand in men.block.stands
                )
                if touched > men.get(counters.FROZEN):
                    frozen = Put(men.set(counters.FROZEN, touched))
                    play.tell(
                        unit.side,
                        f"The chill of {unit.name} falls on {men.name}",
                        frozen,
                        outcome=f"{touched} paralysed",
                    )


class Paralysing(TableRule):
    def has_fought(self, play: Play, unit: Unit, struck: Sequence[tuple[Blow, int]]) -> None:
        left = standing(unit)
        for foe in present(play, [other.id for other in play.state.foes(unit)]):
            touched = (
                0
                if creature_traits_of(play.state, foe).fantastic
                else min(left, foe.figures - numb_in(play.state, foe))
            )
            if touched:
                numbed = Put(foe.add(counters.NUMB, {play.state.clock.turn + 1: touched}))
                play.tell(
                    unit.side,
                    f"The touch of {unit.name} falls on {foe.name}",
                    numbed,
                    outcome=f"{touched} paralysed for a turn",
                )
                left -= touched


class Woodland(TableRule):
    def body(self, state: State, unit: Unit, body: Body) -> Body:
        return (
            body._replace(might=2)
            if near_ground(state, unit.block.centre, WOODS, NUMBERS.wood_reach)
            else body
        )


class WaterBound(TableRule):
    def body(self, state: State, unit: Unit, body: Body) -> Body:
        return body._replace(in_water=near_ground(state, unit.block.centre, WATER, unit.block.width / 2))

    def speed(self, state: State, unit: Unit) -> float:
        wet = near_ground(state, unit.block.centre, WATER, unit.block.width / 2)
        return NUMBERS.water_move / (troops_of(state, unit).move or NUMBERS.water_move) if wet else 1.0

    def diverts(self, state: State, unit: Unit, done: March) -> tuple[March, str] | None:
        def dry(block: Block) -> bool:
            return not near_ground(state, block.centre, WATER, NUMBERS.water_reach)

        return (
            None if dry(unit.block) else cut_short(state, unit, done, dry, "It can't go further from water")
        )
