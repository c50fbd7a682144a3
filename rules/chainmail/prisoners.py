"""Prisoners: how many a side gives up as it falls back from a melee, and the guards that they need."""

import math
from collections.abc import Sequence

from rules import words
from rules.chainmail.body import Body
from rules.chainmail.numbers import NUMBERS, PACKAGE
from rules.chainmail.post_melee import PostMeleeRow
from rules.chainmail.troops import ChainmailTroop
from rules.pools import Line, Total
from rules.procedure import Procedure, Roll
from rules.tables import read_rows

LOSER_DIE = {
    (row["winner"], row["loser"]): int(row["loser_die"]) for row in read_rows(PACKAGE, "prisoners.csv")
}
"""By the arms of the winner and the loser: whether the loser's die is added, taken away or not counted."""
MORE = {"retreat": NUMBERS.retreat_prisoners, "rout": NUMBERS.rout_prisoners}


def _arm(bodies: Sequence[Body]) -> str:
    arms = {"horse" if body.troops.mounted else "foot" for body in bodies}
    return arms.pop() if len(arms) == 1 else "mixed"


def _die(bodies: Sequence[Body], label: str) -> Roll:
    return Roll(bodies[0].id, "prisoners", (Total(dice=1, label=label),))


def taken(
    winners: Sequence[Body], losers: Sequence[Body], result: PostMeleeRow
) -> Procedure[tuple[int, list[Line]]]:
    """The figures that the losers give up, if they have so many, and the sum line by line."""
    won = yield _die(winners, "The winner's die")
    lost = yield _die(losers, "The loser's die")
    arms = _arm(winners), _arm(losers)
    sign, more = LOSER_DIE.get(arms, LOSER_DIE["mixed", "mixed"]), MORE.get(result.result, 0)
    lines = [Line("The winner's die", f"{won}")]
    if sign:
        lines.append(Line(f"The loser's, as {arms[0]} have beaten {arms[1]}", words.signed(sign * lost)))
    if more:
        lines.append(Line(f"For a {result.result}", words.signed(more)))
    total = max(0, won + sign * lost) + more
    return total, [*lines, Line("Prisoners", f"{total}", total=True)]


def guards_for(prisoners: int) -> int:
    return math.ceil(prisoners / NUMBERS.prisoners_per_guard)


def gives_no_quarter(troops: ChainmailTroop) -> bool:
    """Swiss, Landsknechte and Turks kill their prisoners."""
    return troops.has("swiss") or troops.has("turks")


def takes_part(troops: ChainmailTroop) -> bool:
    """Fantastic figures neither take prisoners nor are taken."""
    nature = troops.creature_traits
    return not (nature.fantastic or nature.has("conjured") or troops.has("wagon"))
