"""Setting up for Chainmail: any formation for nothing, and the commander with any unit."""

from board.engine.chainmail.commanders import SUMMON, commander_actions, summon
from board.engine.chainmail.formations import ORDERS, SHAPES, changes_open_to, reshaped
from board.engine.chainmail.going import barred, in_thicket
from board.engine.chainmail.situation import troops_of
from board.engine.events import Put, changed
from board.engine.orders import Command, Order, Refusal
from board.engine.placing import InZone, spot
from board.engine.play import Play
from board.engine.referee import Action, Who
from board.engine.setting_up import SetUp
from board.engine.state import State, Unit
from board.table.block import Block


class _InOrder(InZone):
    def check(self, state: State, unit: Unit, block: Block) -> None:
        super().check(state, unit, block)
        if not (block.spread or troops_of(state, unit).breed.row) and in_thicket(state, block):
            raise Refusal(f"{unit.name} must take open order to stand in the woods.")


class Deploying(SetUp):
    def __init__(self, who: Who) -> None:
        super().__init__(who, barred)
        self.handling = _InOrder(barred)

    def obey(self, play: Play, order: Order) -> None:
        state = play.state
        match order:
            case Command(name, what) if what == SUMMON:
                summon(play, self.own(state, name))
            case Command(name, what) if what in (*SHAPES, *ORDERS):
                unit = self.own(state, name)
                block = self.handling.kept_in(state, unit, [reshaped(state, unit, what)])[0]
                play.change(*self.handling.placed(changed(state, [Put(unit.on(block))]), [spot(unit, block)]))
            case _:
                super().obey(play, order)

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        formations = [Action(it.capitalize(), Command(unit.id, it)) for it in changes_open_to(state, unit)]
        return [*super().unit_actions(state, unit), *formations, *commander_actions(state, unit)]
