"""Law and Chaos, which may not serve in one army."""

from collections.abc import Sequence

from board.engine.orders import Refusal
from board.engine.play import Play
from board.engine.state import State
from board.games.chainmail import counters
from board.games.chainmail.fantasy.options import option
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.queries import as_troops
from board.table.sides import Side
from rules.profiles import Profile


def mixed_alignments(troops: Sequence[Profile]) -> str:
    """The complaint, if Law and Chaos serve together."""
    kinds = {
        as_troops(troop).creature_traits.alignment: as_troops(troop).creature_traits.kind for troop in troops
    }
    if {"law", "chaos"} <= kinds.keys():
        return f"{kinds['law']} are of Law and {kinds['chaos']} of Chaos."
    return ""


def refuse_mixed_armies(state: State) -> None:
    if option(state, "alignment") != "enforced":
        return
    for side in Side:
        if mixed := mixed_alignments([state.troop(unit) for unit in state.army(side)]):
            raise Refusal(f"In {side.label}'s army, {mixed} Set the option alignment to free, or part them.")


def note_chaotic_armies(play: Play) -> None:
    for side in Side:
        chaotic = any(
            creature_traits_of(play.state, unit).alignment == "chaos" for unit in play.state.army(side)
        )
        play.set(counters.CHAOS.of(side), chaotic)
