"""What a place is worth for the attacks that could be made from it in later turns."""

import math
from collections.abc import Mapping, Sequence

from board.bot.model.estimator import Effort
from board.bot.model.position import PlacedUnit
from board.bot.scoring.melees import Melees, Party

LATER = 0.55
"""What is left of an attack's worth for each further turn that it would take."""
LANE = 14.0
"""A distant enemy so many inches along the line has a third of its attraction, so that units do not cross."""
JOINING = 0.9
"""The chance that a melee will still be there to join."""
TOKEN = 0.15
"""Even a losing attack is worth so much of the harm that it would do, as something to make for."""
QUARRIES = 2
"""A unit makes for one of so many enemies that look best from where it stands, or for the nearest."""


class Prospects:
    """The later attacks of one unit."""

    def __init__(
        self,
        melees: Melees,
        piece: PlacedUnit,
        enemies: Sequence[PlacedUnit],
        parties: Mapping[str, Party],
        left: Mapping[str, float],
        silence: Mapping[str, float],
        standing: Sequence[PlacedUnit],
    ) -> None:
        """The nearest of the `enemies` is first. `left` is the share of each that this turn will spare."""
        self.melees, self.position, self.doctrine = melees, melees.position, melees.doctrine
        self.parties, self.left, self.silence, self.standing = parties, left, silence, standing
        self._opposite = {enemy: math.exp(-self.position.abreast(piece, enemy) / LANE) for enemy in enemies}
        self.ranked = sorted(enemies, key=lambda enemy: -self._against(piece, enemy)[0])
        self._quarries = list(dict.fromkeys([*self.ranked[:QUARRIES], *enemies[:1]]))

    def best(self, piece: PlacedUnit) -> tuple[float, PlacedUnit | None]:
        """The worth of the best attack that a piece is placed to make later, and on whom."""
        doctrine, best, quarry, soonest = self.doctrine, -1.0, None, math.inf
        for enemy in self._quarries:
            worth, turns = self._against(piece, enemy)
            if worth > best:
                best, quarry = worth, enemy
            if turns < soonest:
                soonest = turns
        pull = doctrine.pull * piece.worth * doctrine.zeal**2 * (soonest if soonest < math.inf else 0.0)
        return max(0.0, best) - pull, quarry

    def _against(self, piece: PlacedUnit, enemy: PlacedUnit) -> tuple[float, float]:
        """The worth of a later attack on one enemy, and the moves that it would take to make."""
        position, doctrine, facts = self.position, self.doctrine, piece.facts
        link, party = position.link(piece, enemy), self.parties.get(enemy.id)
        worth, turns = 0.0, math.inf
        if piece.force.kind.fights and enemy.id not in facts.immune_enemies:
            turns = link.surely
            if party and turns < 2:
                dealt = JOINING * self.melees.joining(enemy, party, piece, position.assault(piece, enemy))
                taken = 0.0
            elif facts.reach and not party:
                dealt, taken = (
                    position.estimator.volley(piece.force, enemy.force, 4, Effort.NONE) * enemy.worth,
                    0.0,
                )
            else:
                turns_to_us = doctrine.coming > 0 and not party
                dealt, taken = position.gain(piece, enemy, frontally=turns_to_us)
            if turns < 1.5 and position.hindered(piece, enemy, self.standing):
                turns += 0.6
            halted = party or enemy.facts.range or enemy.force.routed
            due = turns if halted else max(0.0, turns - doctrine.coming * enemy.facts.move / facts.move)
            worth = max(doctrine.zeal * dealt - taken, TOKEN * dealt) / (
                3 if party and link.surely >= 2 else 1
            )
            worth += self.silence.get(enemy.id, 0.0)
            worth *= LATER ** (0.2 * due if due <= 1 else due - 0.6)
        shoots = facts.range and enemy.id not in position.foes
        if shoots and (volley := position.estimator.volley(piece.force, enemy.force, 3, Effort.NONE)):
            turns = min(turns, link.turns_to_shoot)
            shot = max(link.shot, 0.4 * volley * LATER**link.turns_to_shoot)
            worth = max(worth, doctrine.zeal * enemy.worth * shot)
        if turns > 1:
            worth *= self._opposite[enemy] ** min(1.0, turns - 1)
        return doctrine.next_turn * worth * (1.0 if party else self.left[enemy.id]), turns
