"""An ent's trees."""

from collections.abc import Iterable
from functools import partial

from board.engine.movement.leaping import room_near
from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerButton, Suggestion
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.abilities.contact_effects import WOODS
from board.games.chainmail.fantasy.queries import (
    banish,
    bring_in,
    creature_traits_of,
    near_ground,
    recruit,
    vacancy,
    within,
)
from board.games.chainmail.hooks import TableRule
from board.games.chainmail.powers import ChainmailPower, PowerTiming
from board.games.chainmail.scale import scale_of
from board.table.block import Block
from rules.fantasy.creatures import CREATURES
from rules.fantasy.tables import NUMBERS

ROUSE = "rouse"


def _near(state: State, unit: Unit, ability: str) -> list[Unit]:
    return [
        other
        for other in within(state, unit, NUMBERS.wood_reach)
        if other.side is unit.side and creature_traits_of(state, other).has(ability)
    ]


class Rouse(ChainmailPower):
    timing = PowerTiming.MOVE

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        reasons = (
            (
                not near_ground(state, unit.block.centre, WOODS, NUMBERS.wood_reach),
                "There is no wood near enough.",
            ),
            (len(_near(state, unit, "roused")) >= NUMBERS.trees, "He has roused all that he can."),
            (unit.get(counters.ACTED), "Once a turn."),
        )
        why_not = next((reason for holds, reason in reasons if holds), "")
        return PowerButton(
            ROUSE, "Rouse trees", "They fight as ents while they stay near him", why_not=why_not
        )

    def reach(self, state: State, unit: Unit) -> float:
        return NUMBERS.wood_reach

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        return PlannedUse(partial(self._rouse, unit))

    def _rouse(self, unit: Unit, play: Play) -> None:
        scale = scale_of(play.state)
        troops = scale.sized(CREATURES["Tree"])
        play.put(unit.set(counters.ACTED, True))
        for side in (-1, 1)[: NUMBERS.trees - len(_near(play.state, unit, "roused"))]:
            beside = Block(unit.block.pose.shifted(side * unit.block.width, 0), 1, 1, troops.base_size)
            if block := room_near(vacancy(play.state, unit.side, troops), beside, NUMBERS.wood_reach / 2):
                bring_in(
                    play, *recruit(play.state, unit.side, troops, block), f"A tree wakes for {unit.name}"
                )

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        if any(other.side is not unit.side for other in within(state, unit, 2 * NUMBERS.wood_reach)):
            yield Suggestion(Use(unit.id, ROUSE), "The enemy is near the wood", 10.0)


class Roused(TableRule):
    def turn_ends(self, play: Play, unit: Unit) -> None:
        if not _near(play.state, unit, "rouse_trees"):
            banish(play, unit, play.state.say(unit, "{name} {fall} asleep"), "no ent is near")
