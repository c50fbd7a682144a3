"""The few things that the supplement must do differently in a mass battle and at 1:1."""

import math
from collections.abc import Sequence

from board.engine.movement import engagements
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Move, MoveTogether, Order, Walks
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import ground_costs
from board.games.chainmail.man import morale, queries
from board.games.chainmail.man.measure import pairing, shot
from board.games.chainmail.man.queries import so_many
from board.games.chainmail.man.resolve import move as resolve_move
from board.games.chainmail.man.resolve import wounds
from board.games.chainmail.man.walking import WALK_PLANNER
from board.games.chainmail.mass.measure.volley import why_no_shot
from board.games.chainmail.mass.move_rules import MASS_DRAG
from board.games.chainmail.mass.resolve import losses
from board.games.chainmail.mass.resolve.move import measured
from board.games.chainmail.phases.melee import MassMovePhase
from board.games.chainmail.queries import body_of
from board.table.march import March
from board.table.obstacles import Obstacles
from rules.chainmail.body import Body
from rules.chainmail.troops import ChainmailTroop
from rules.fantasy.creatures import as_one
from rules.fantasy.tables import NUMBERS
from rules.man.men import Man
from rules.profiles import Profile


class Scale:
    """That of a mass battle."""

    marching: MovePlanner = MASS_DRAG
    moving: type[Phase] = MassMovePhase
    beside = NUMBERS.with_unit
    """Inches within which a hero is with his troops."""

    def sized(self, troops: ChainmailTroop) -> ChainmailTroop:
        return troops

    def barred(self, troop: Profile) -> frozenset[str]:
        return ground_costs.barred(troop)

    def field(self, state: State, unit: Unit) -> Obstacles:
        return self.marching.field(state, unit)

    def band(self, state: State, unit: Unit) -> list[Unit]:
        """What the supplement means by a unit."""
        return [unit]

    def nerve(self, state: State, band: Sequence[Unit]) -> Body:
        return body_of(state, band[0])

    def why_no_shot(self, state: State, unit: Unit) -> str | None:
        return why_no_shot(state, unit)

    def moves_in(self, order: Order) -> list[tuple[str, Order]]:
        """Each unit's own part of an order to move."""
        moves = order.moves if isinstance(order, MoveTogether) else [order] if isinstance(order, Move) else []
        return [(move.unit, move) for move in moves]

    def joined(self, moves: Sequence[Order]) -> Order:
        return MoveTogether(tuple(move for move in moves if isinstance(move, Move)))

    def measured(self, state: State, unit: Unit, move: Order) -> March:
        assert isinstance(move, Move)
        return measured(state, unit, move)

    def march(self, play: Play, unit: Unit, move: Order) -> None:
        """Carries out a move that the rules compel."""
        self.moving(Who(int(unit.side is not play.state.clock.first))).obey(play, move)

    def engage(self, play: Play, name: str) -> None:
        engagements.engage(play, name)

    def part(self, play: Play) -> None:
        """Ends the melees of those who are no longer near enough."""
        engagements.release(play, ground_costs.barred)

    def clear_dead(self, play: Play, names: Sequence[str]) -> None:
        losses.settle_fire(play, names, aloud=True)

    def give_way(self, play: Play, band: Sequence[Unit], headline: str) -> None:
        losses.give_way(play, band[0], headline)

    def judge(self, play: Play) -> None:
        """Ends the battle if a side has nobody left."""
        losses.aftermath(play)


class ManScale(Scale):
    marching = WALK_PLANNER
    moving = resolve_move.ManMovePhase
    beside = NUMBERS.with_men

    def sized(self, troops: ChainmailTroop) -> ChainmailTroop:
        return troops if isinstance(troops, Man) else as_one(troops)

    def barred(self, troop: Profile) -> frozenset[str]:
        return queries.barred(troop)

    def band(self, state: State, unit: Unit) -> list[Unit]:
        """Those mustered with a man, the nearest first."""
        own = [
            other
            for other in state.army(unit.side)
            if other.id == unit.id or (unit.group and other.group == unit.group)
        ]
        return sorted(own, key=lambda other: math.dist(other.block.centre, unit.block.centre))

    def nerve(self, state: State, band: Sequence[Unit]) -> Body:
        return morale.nerve_of(state, band)

    def why_no_shot(self, state: State, unit: Unit) -> str | None:
        return shot.why_no_shot(state, unit)

    def moves_in(self, order: Order) -> list[tuple[str, Order]]:
        return [(walk.unit, Walks((walk,))) for walk in order.walks] if isinstance(order, Walks) else []

    def joined(self, moves: Sequence[Order]) -> Order:
        return Walks(tuple(walk for move in moves if isinstance(move, Walks) for walk in move.walks))

    def measured(self, state: State, unit: Unit, move: Order) -> March:
        assert isinstance(move, Walks)
        return WALK_PLANNER.walked(state, unit, move.walks[0])

    def engage(self, play: Play, name: str) -> None:
        pairing.engage(play, name)

    def part(self, play: Play) -> None:
        pairing.part(play)

    def clear_dead(self, play: Play, names: Sequence[str]) -> None:
        wounds.bury(play)
        losses.forget_hits(play, names)

    def give_way(self, play: Play, band: Sequence[Unit], headline: str) -> None:
        morale.take_flight(play, band, headline, f"{so_many(play.state, len(band), 'flee')} the field")

    def judge(self, play: Play) -> None:
        morale.see_who_is_left(play)


MASS, ONE_TO_ONE = Scale(), ManScale()


def scale_of(state: State) -> Scale:
    return ONE_TO_ONE if isinstance(next(iter(state.setup.troops.values())), Man) else MASS
