"""Taking prisoners from a side that is to fall back from a melee."""

from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.events import Put
from board.engine.movement.engagements import after_losses
from board.engine.play import Play
from board.engine.state import Unit
from board.games.chainmail.mass.captives import hold, largest, takes_prisoners
from board.games.chainmail.mass.resolve.losses import remove
from board.games.chainmail.queries import body_of
from rules import words
from rules.chainmail import prisoners
from rules.chainmail.post_melee import PostMeleeRow


def take_prisoners(play: Play, winners: Sequence[Unit], losers: Sequence[Unit], result: PostMeleeRow) -> None:
    """The largest losing unit gives them up to the largest winning one."""
    state = play.state
    captor, unit = largest(state, winners), largest(state, losers)
    if not (takes_prisoners(state) and captor and unit):
        return
    bodies = (
        [body_of(state, each) for each in sorted(side, key=lambda each: each is not first)]
        for side, first in ((winners, captor), (losers, unit))
    )
    count, lines = play.run(prisoners.taken(next(bodies), next(bodies), result))
    figures = min(count, unit.figures)
    if not figures:
        play.tell(captor.side, state.say(captor, "{name} {capture} nobody"), working=lines)
        return
    captor, fell, outcome = hold(state, captor, unit, figures)
    headline = state.say(captor, "{name} {capture} {} from {}", words.figures(figures), unit.name)
    if figures == unit.figures:
        play.tell(captor.side, headline, Put(captor), outcome=outcome, working=lines)
        remove(play, unit, f"No figure of {unit.name} is left", fallen=[fell])
    else:
        left = Put(replace(after_losses(state, unit, figures), lost=0))
        play.tell(captor.side, headline, Put(captor), left, outcome=outcome, cues=[fell], working=lines)
