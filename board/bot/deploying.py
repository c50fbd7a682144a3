"""Setting up: the line is shuffled so that each unit faces the enemies and the ground that suit it."""

import math
from collections.abc import Sequence
from itertools import combinations

from board.bot.chart import hides
from board.bot.forming import better_frontage, matchup
from board.bot.player import Decision
from board.bot.sketch import Piece, Sketch
from board.engine.door import why_not
from board.engine.games import referee_of
from board.engine.orders import Place, Spot
from board.engine.state import State
from board.table.geometry import Pose
from board.table.terrain import Ground
from board.table.zones import home_of, zone_of

ACROSS = 7.0
"""An enemy so many inches further to the side is a third as likely to be met."""
AHEAD = 13.0
"""The inches of ground in front of a unit that count."""
SHIFTS = 0.0, -5.0, 5.0
LONGEST = 10
"""Only so many units in the middle of a line change places."""


class _Line:
    def __init__(self, view: State, forming: bool) -> None:
        self.sketch = sketch = Sketch(view)
        terrain = view.setup.terrain
        self.origin = Pose(0, 0, (home_of(terrain, sketch.side) + 180) % 360)
        left, top, right, bottom = zone_of(terrain, sketch.side).bounds
        self.ends = sorted(self.origin.local(corner)[0] for corner in ((left, top), (right, bottom)))
        places = {it: self.origin.local(it.pose.point) for it in sketch.pieces.values()}
        self.front = max(places[it][1] for it in sketch.own)
        row = [it for it in sketch.own if places[it][1] > self.front - 0.01]
        self.row = [
            Piece(
                sketch,
                it.troupe,
                it.pose,
                forming and better_frontage(sketch.lore, it, sketch.enemies[:LONGEST]),
            )
            for it in sorted(row, key=lambda it: places[it][0])
        ]
        self.middle = (self.ends[0] + self.ends[1]) / 2
        self.enemies = [(it, places[it][0]) for it in sketch.enemies]
        self._matchups = {
            (own, enemy): matchup(sketch.lore, own.force._replace(sheltered=False), enemy.troupe.force)
            for own in self.row
            for enemy in sketch.enemies
        }
        self._worths: dict[tuple[Piece, int], float] = {}

    def packed(self, row: Sequence[Piece], shift: float) -> list[float]:
        """How far to the right each unit's middle is."""
        length, room = sum(2 * it.half for it in row), self.ends[1] - self.ends[0]
        gap = min(self.sketch.lore.elbow_room, (room - length) / len(row))
        length += gap * (len(row) - 1)
        start = max(self.ends[0], min(self.ends[1] - length, self.middle + shift - length / 2))
        rights = []
        for piece in row:
            rights.append(start + piece.half)
            start += 2 * piece.half + gap
        return rights

    def worth(self, row: Sequence[Piece], shift: float) -> float:
        places = [
            (piece, round(right / 2)) for piece, right in zip(row, self.packed(row, shift), strict=True)
        ]
        for piece, square in places:
            if (piece, square) not in self._worths:
                self._worths[piece, square] = self._facing(piece, 2 * square) + self._ground(
                    piece, 2 * square
                )
        return sum(self._worths[place] for place in places)

    def _facing(self, piece: Piece, right: float) -> float:
        weights = [(math.exp(-abs(right - theirs) / ACROSS), enemy) for enemy, theirs in self.enemies]
        total = sum(weight for weight, _ in weights) + 0.2
        return sum(weight * self._matchups[piece, enemy] for weight, enemy in weights) / total

    def _ground(self, piece: Piece, right: float) -> float:
        """Shooters want a clear field, and the rest a way forward."""
        chart, (x, y) = self.sketch.chart, self.origin.at(right, self.front - 0.1)
        here, worth = chart.ground_at(x, y), 0.0
        for aside in -0.4, 0.0, 0.4:
            crossing = chart.crossing(x, y, *self.origin.at(right + aside * AHEAD, self.front + AHEAD))
            if piece.troupe.range:
                worth -= 0.25 * hides(crossing, self.sketch.lore.sight, (here, Ground.OPEN))
            else:
                worth -= (
                    0.08
                    * min(2.0, piece.troupe.tariff.cost(AHEAD, crossing) / AHEAD - 1)
                    * (2 - 2 * abs(aside))
                )
        return worth * piece.worth

    def shuffled(self, shift: float) -> list[Piece]:
        row, spare = list(self.row), max(0, len(self.row) - LONGEST) // 2
        most, better = self.worth(row, shift), True
        while better:
            better = False
            for one, other in combinations(range(spare, len(row) - spare), 2):
                tried = list(row)
                tried[one], tried[other] = row[other], row[one]
                if (worth := self.worth(tried, shift)) > most + 0.01:
                    row, most, better = tried, worth, True
        return row


def deployment(view: State) -> Decision | None:
    """New frontages are taken if there is room for them. Single men stay in the groups that they came in."""
    for forming in () if referee_of(view).singly else (True, False):
        line = _Line(view, forming)
        rows = [(line.shuffled(shift), shift) for shift in SHIFTS]
        for row, shift in sorted(rows, key=lambda it: -line.worth(*it)):
            spots = (
                Spot(piece.id, line.origin.shifted(right, line.front), piece.force.files)
                for piece, right in zip(row, line.packed(row, shift), strict=True)
            )
            if not why_not(view, order := Place(tuple(spots))):
                return Decision(
                    order, "Each unit is set opposite the enemies and the ground that suit it best"
                )
    return None
