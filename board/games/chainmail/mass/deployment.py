"""Setting up for Chainmail: any formation for nothing, and the commander with any unit."""

from board.engine.display import Action
from board.engine.events import Put, changed
from board.engine.movement.placing import InZone, spot
from board.engine.orders import Command, Order, Refusal
from board.engine.phases import Who
from board.engine.play import Play
from board.engine.setting_up import SetUpPhase
from board.engine.state import State, Unit
from board.games.chainmail.formation_changes import COMMANDED_CHANGES
from board.games.chainmail.ground_costs import barred, in_thicket
from board.games.chainmail.mass.commanders import SUMMON, commander_actions, summon
from board.games.chainmail.mass.formations import changes_open_to, reshaped
from board.games.chainmail.queries import troops_of
from board.table.block import Block


class _InOrder(InZone):
    def check(self, state: State, unit: Unit, block: Block) -> None:
        super().check(state, unit, block)
        if not (block.spread or troops_of(state, unit).creature_traits.row) and in_thicket(state, block):
            raise Refusal(f"{unit.name} must take open order to stand in the woods.")


class MassSetUpPhase(SetUpPhase):
    def __init__(self, who: Who) -> None:
        super().__init__(who, barred)
        self.drag_rules = _InOrder(barred)

    def obey(self, play: Play, order: Order) -> None:
        state = play.state
        match order:
            case Command(name, what) if what == SUMMON:
                summon(play, self.own(state, name))
            case Command(name, what) if what in COMMANDED_CHANGES:
                unit = self.own(state, name)
                block = self.drag_rules.kept_in(
                    state, unit, [reshaped(state, unit, COMMANDED_CHANGES[what])]
                )[0]
                play.change(
                    *self.drag_rules.placed(changed(state, [Put(unit.on(block))]), [spot(unit, block)])
                )
            case _:
                super().obey(play, order)

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        formations = [
            Action(change.capitalize(), Command(unit.id, change.value))
            for change in changes_open_to(state, unit)
        ]
        return [*super().unit_actions(state, unit), *formations, *commander_actions(state, unit)]
