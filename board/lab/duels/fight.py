"""Fighting a batch of duels to the end.

They all go through three stages together: the approach, the turn in which contact is made, and the
melee. So each turn's work is done only for duels that need it, and finished ones are dropped.
"""

from collections.abc import Callable

import numpy as np

from board.lab.duels import combat
from board.lab.duels.casting import repertoire
from board.lab.duels.conditions import Conditions
from board.lab.duels.dice import Dice
from board.lab.duels.matchup import matchup
from board.lab.duels.muster import draw_starts, muster
from board.lab.duels.state import Duels, joined
from board.lab.duels.turn import DuelObserver, DuelTurn
from board.lab.win_record import WinRecord
from rules.book_of_war import modifiers
from rules.book_of_war.troops import BookOfWarTroop

Action = Callable[[DuelTurn, Duels], None]


class DuelRun:
    """Fights duels between two types, and counts the results."""

    def __init__(
        self,
        pair: tuple[BookOfWarTroop, BookOfWarTroop],
        conditions: Conditions,
        dice: Dice,
        observer: DuelObserver | None = None,
    ) -> None:
        self.pair, self.conditions, self.dice = pair, conditions, dice
        self.matchup = matchup(*pair, conditions.assumed)
        first, second = self.matchup.sides
        turn = DuelTurn(
            self.matchup.positions, first, second, dice, conditions.flank_chance, observer or DuelObserver()
        )
        self.turns = turn, turn.other
        self._spells = [repertoire(duel_turn) for duel_turn in self.turns]
        self._charging: tuple[list[Duels], list[Duels]] = [], []
        self._wins, self._draws = [0, 0], 0

    def run(self, number: int) -> WinRecord:
        starts, counts = draw_starts(self.matchup.positions, self.conditions, number, self.dice)
        return self.finish(muster(self.pair, self.matchup, self.conditions, starts, counts, self.dice))

    def finish(self, ready: list[Duels]) -> WinRecord:
        """`ready` holds, for each side, the duels in which it is to move."""
        nobody = ready[0].only(np.zeros(len(ready[0]), bool))
        self._alternate(ready, self._approach)
        charged = [
            self.play(turn, joined([nobody, *self._charging[turn.own.side]]), charge) for turn in self.turns
        ]
        self._alternate(charged[::-1], lambda turn, duels: self.play(turn, duels, fight_on))
        return WinRecord(self._wins[0], self._wins[1], self._draws)

    def _alternate(self, ready: list[Duels], ordinary: Callable[[DuelTurn, Duels], Duels]) -> None:
        duels = joined([self._take_turn(self.turns[0], ready[0], ordinary), ready[1]])
        side = 1
        while len(duels):
            duels = self._take_turn(self.turns[side], duels, ordinary)
            side = 1 - side

    def _take_turn(self, turn: DuelTurn, duels: Duels, ordinary: Callable[[DuelTurn, Duels], Duels]) -> Duels:
        done = []
        for spell in self._spells[turn.own.side]:
            if len(duels) and (wanted := spell.wanted(turn, duels)).any():
                casting, duels = duels.split(wanted)
                done.append(self.play(turn, casting, spell.cast))
        return joined([*done, ordinary(turn, duels)])

    def _approach(self, turn: DuelTurn, duels: Duels) -> Duels:
        charges = turn.own.plan.charges.take(duels.spot)
        if charges.any():
            charging, duels = duels.split(charges)
            self._charging[turn.own.side].append(charging)
        return self.play(turn, duels, advance)

    def play(self, turn: DuelTurn, duels: Duels, action: Action) -> Duels:
        """One whole turn. Returns the duels that go on."""
        if not len(duels):
            return duels
        own, enemy = turn.units(duels)
        turn.observer.began(turn, duels)
        before, unhurt = enemy.figures, enemy.strength
        action(turn, duels)
        if enemy.strength is not unhurt:
            combat.test_morale(turn, duels, before)
        if turn.enemy.heals:
            combat.regenerate(turn, duels)
        duels.turns = duels.turns + 1
        standing, facing = own.strength > 0, enemy.strength > 0
        going = standing & facing & (duels.turns < turn.positions.assumed.turn_limit)
        won, lost = (len(duels) - int(np.count_nonzero(alive)) for alive in (facing, standing))
        self._wins[turn.own.side] += won
        self._wins[turn.enemy.side] += lost
        self._draws += len(duels) - won - lost - int(np.count_nonzero(going))
        return duels.only(going)


def _move(turn: DuelTurn, duels: Duels) -> None:
    start, duels.spot = duels.spot, turn.own.plan.to.take(duels.spot)
    turn.observer.moved(turn, duels, start)


def advance(turn: DuelTurn, duels: Duels) -> None:
    """A turn that ends out of contact."""
    start, side = duels.spot, turn.own
    _move(turn, duels)
    if side.shoots:
        combat.shoot(turn, duels, start)
    if side.thrusts:
        figures = combat.fighters(turn, duels, combat.front(turn.enemy, turn.units(duels)[1]))
        combat.attack(turn, duels, figures * side.plan.thrusts.take(start), side.melee_faces.at(start))


def charge(turn: DuelTurn, duels: Duels) -> None:
    """The turn in which contact is made, front to front."""
    start, side = duels.spot, turn.own
    _move(turn, duels)
    if turn.enemy.troops.pikes and not modifiers.takes_rear(side.troops, opening=True):
        combat.pike_strike(turn.other, duels)
    figures = combat.fighters(turn, duels, combat.front(turn.enemy, turn.units(duels)[1]))
    combat.attack(turn, duels, figures, side.opening_faces.at(start))
    if side.troops.has("melee-shot"):
        combat.shoot(turn, duels, start)


def fight_on(turn: DuelTurn, duels: Duels) -> None:
    """A turn that begins in contact."""
    enemy = turn.units(duels)[1]
    if turn.positions.assumed.lapping:
        edge = combat.perimeter(turn.enemy, enemy)
        combat.lap_round(turn, duels, edge)
    else:
        edge = combat.front(turn.enemy, enemy)
    combat.attack(turn, duels, combat.fighters(turn, duels, edge), turn.own.melee_faces.at(duels.spot))
    if turn.own.troops.has("melee-shot"):
        combat.shoot(turn, duels, duels.spot)
