"""The few options of one unit that are worth playing out."""

import math
from collections.abc import Iterable, Iterator, Sequence

from board.bot.model.position import PlacedUnit
from board.bot.moves.options import MoveOption
from board.bot.moves.tactics import tactics_of
from board.bot.moves.to_orders import BuiltOrder, OrderBuilder
from board.bot.scoring.score import MoveScorer
from board.engine.events import Put, changed

ATTACKS, LIKELIEST, VARIED = 5, 4, 7
"""So many attacks, so many of the best-looking moves, and so many that are unlike those."""
RESTLESS = 0.004
"""The share of its worth that it costs a unit to move at all."""
FACING = 3.0
"""Two places that face at right angles are as unlike as two that are about so many inches apart."""
FOLLOWED = 2
"""An attack is also tried behind those of so many friends, who may get to the same enemy first."""


class Shortlist:
    """The first option is to stand."""

    def __init__(self, rated: Sequence[tuple[float, MoveOption]]) -> None:
        self.scores, self.options = [score for score, _ in rated], [option for _, option in rated]
        self.detour: BuiltOrder | None = None
        """An order for one of them, which can't be made again from its option."""

    @property
    def favourite(self) -> MoveOption:
        """The one that the rules of thumb make the most of."""
        return self.options[self.scores.index(max(self.scores))]

    def prefer(self, made: BuiltOrder) -> None:
        self.detour = made
        self.scores.append(max(self.scores) + RESTLESS * made.option.piece.worth)
        self.options.append(made.option)

    def drop(self, option: MoveOption) -> None:
        place = self.options.index(option)
        del self.scores[place], self.options[place]


def shortlist(
    scorer: MoveScorer, builder: OrderBuilder, options: Sequence[MoveOption], earlier: Iterable[Shortlist]
) -> Shortlist:
    """The scorer must be focused on the unit. `earlier` are the lists of those who move before it."""
    builder.check_shots(options[0], scorer)
    standing, *rated = scorer.rated(options)
    rated.sort(key=lambda scored: -scored[0])
    moves = [scored for scored in rated if not scored[1].target]
    attacks = [scored for scored in rated if scored[1].target]
    if scorer.position.referee.formation.has_ranks:
        rivals = [
            option
            for found in earlier
            for option in found.options
            if option.end and option.piece.force.files == option.end.force.files
        ]
        attacks = scorer.rated(
            list(_real_attacks(builder, [option for _, option in attacks[: ATTACKS + 2]], rivals))
        )
        attacks.sort(key=lambda scored: -scored[0])
    cost = RESTLESS * builder.piece.worth
    kept = [
        (score - cost, option) for score, option in (*attacks[: ATTACKS + 1], *_varied(standing[1], moves))
    ]
    return Shortlist([standing, *kept])


def _real_attacks(
    builder: OrderBuilder, attacks: Sequence[MoveOption], rivals: Sequence[MoveOption]
) -> Iterator[MoveOption]:
    """Each as the referee measures it: alone, and with a friend in the place that it would have taken."""
    for attack in attacks:
        if not (made := builder.order_for(attack)):
            continue
        yield made.option
        if attack.piece is not builder.piece:
            continue
        end, view = made.option.place, builder.view
        ahead = [
            rival.place for rival in rivals if rival.target is attack.target and rival.place.clear_of(end) < 0
        ]
        for friend in ahead[:FOLLOWED]:
            unit = friend.facts.unit
            crowded = changed(view, [Put(unit.on(unit.block.at(friend.pose)))])
            second = tactics_of(view).orders(builder.position, crowded, builder.unit, builder.planner, 1)
            if also := second.order_for(attack):
                yield also.option


def _unlike(one: PlacedUnit, other: PlacedUnit) -> float:
    return one.apart(other) + FACING * math.hypot(one.fx - other.fx, one.fy - other.fy)


def _varied(
    standing: MoveOption, moves: Sequence[tuple[float, MoveOption]]
) -> list[tuple[float, MoveOption]]:
    """The best of some moves, which come best first; and then each time the one least like those taken."""
    taken, rest = list(moves[:LIKELIEST]), list(moves[LIKELIEST:])
    places = [standing.piece, *(option.piece for _, option in taken)]
    apart = [min(_unlike(option.piece, place) for place in places) for _, option in rest]
    for _ in range(min(VARIED, len(rest))):
        furthest = max(range(len(rest)), key=lambda at: apart[at] * (1.5 - at / len(rest)))
        taken.append(rest[furthest])
        apart = [
            min(least, _unlike(option.piece, rest[furthest][1].piece))
            for least, (_, option) in zip(apart, rest, strict=True)
        ]
    return taken
