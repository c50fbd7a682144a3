"""An ent's trees."""

from collections.abc import Iterable

from board.engine.chainmail.hooks import Hook, ability
from board.engine.chainmail.marks import Mark
from board.engine.fantasy.arts import Art, Stage, grants
from board.engine.fantasy.scales import scale_of
from board.engine.fantasy.situation import banish, bring_in, nature_of, near_ground, recruit, vacancy, within
from board.engine.fantasy.touches import WOODS
from board.engine.leaping import room_near
from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import Ploy, Power
from board.engine.state import State, Unit
from board.table.block import Block
from rules.fantasy.creatures import CREATURES
from rules.fantasy.tables import NUMBERS

ROUSE = "rouse"


def _near(state: State, unit: Unit, ability: str) -> list[Unit]:
    return [
        it
        for it in within(state, unit, NUMBERS.wood_reach)
        if it.side is unit.side and nature_of(state, it).has(ability)
    ]


class Rouse(Art):
    stage = Stage.MOVE

    def offer(self, state: State, unit: Unit) -> Power | None:
        reasons = (
            (
                not near_ground(state, unit.block.centre, WOODS, NUMBERS.wood_reach),
                "There is no wood near enough.",
            ),
            (len(_near(state, unit, "roused")) >= NUMBERS.trees, "He has roused all that he can."),
            (unit.count(Mark.ACTED), "Once a turn."),
        )
        why_not = next((reason for holds, reason in reasons if holds), "")
        return Power(ROUSE, "Rouse trees", "They fight as ents while they stay near him", why_not=why_not)

    def use(self, play: Play, unit: Unit, use: Use) -> None:
        scale = scale_of(play.state)
        troops = scale.sized(CREATURES["Tree"])
        play.put(unit.stamped(Mark.ACTED, 1))
        for side in (-1, 1)[: NUMBERS.trees - len(_near(play.state, unit, "roused"))]:
            beside = Block(unit.block.pose.shifted(side * unit.block.width, 0), 1, 1, troops.base_size)
            if block := room_near(vacancy(play.state, troops), beside, NUMBERS.wood_reach / 2):
                bring_in(
                    play, *recruit(play.state, unit.side, troops, block), f"A tree wakes for {unit.name}"
                )

    def ploys(self, state: State, unit: Unit) -> Iterable[Ploy]:
        if any(it.side is not unit.side for it in within(state, unit, 2 * NUMBERS.wood_reach)):
            yield Ploy(Use(unit.id, ROUSE), "The enemy is near the wood", 10.0)


grants("rouse_trees", Rouse())


@ability("roused")
class Roused(Hook):
    def turn_ends(self, play: Play, unit: Unit) -> None:
        if not _near(play.state, unit, "rouse_trees"):
            banish(play, unit, f"{unit.name} fall asleep", "no ent is near")
