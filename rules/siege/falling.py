"""The dice for those who fall with a wall."""

from rules.pools import Hits
from rules.procedure import Procedure, Roll
from rules.siege.numbers import NUMBERS


def falling(roller: str, figures: int) -> Procedure[int]:
    """The figures that die."""
    saves = Hits(
        dice=figures, score=NUMBERS.fall_kills_up_to + 1, score_label="Lives on", label="Each figure"
    )
    return figures - (yield Roll(roller, "falling", (saves,)))
